-- A browser's stand-in for a key, or a link that can be swapped for one, once.
CREATE TABLE sessions (
    digest bytea PRIMARY KEY,
    key_id uuid NOT NULL REFERENCES api_keys ON DELETE CASCADE,
    is_link boolean NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON sessions (expires_at);
