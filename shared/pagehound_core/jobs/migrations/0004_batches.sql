-- Its cells are questions.
CREATE TABLE batches (
    id uuid PRIMARY KEY,
    tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
    name text,
    questions json NOT NULL,
    external_id text,
    metadata jsonb NOT NULL,
    state text NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled')),
    traceparent text,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    started_at timestamptz,
    finished_at timestamptz
);
CREATE INDEX ON batches (tenant_id, created_at, id);
CREATE INDEX ON batches (tenant_id) WHERE finished_at IS NULL;

-- As in question_documents, a row outlives its document and keeps its groups.
CREATE TABLE batch_documents (
    batch_id uuid REFERENCES batches ON DELETE CASCADE,
    position int,
    tenant_id uuid NOT NULL DEFAULT current_tenant(),
    document_id uuid NOT NULL,
    groups text[] NOT NULL,
    PRIMARY KEY (batch_id, position)
);
CREATE INDEX ON batch_documents (document_id);
CREATE INDEX ON batch_documents (batch_id) WHERE groups <> '{}';
CREATE POLICY own_groups ON batches AS RESTRICTIVE
USING (coalesce(
    (SELECT bool_and(may_see(groups)) FROM batch_documents WHERE batch_id = batches.id AND groups <> '{}'), true));

ALTER TABLE questions ADD FOREIGN KEY (batch_id) REFERENCES batches ON DELETE CASCADE;
CREATE UNIQUE INDEX ON questions (batch_id, cell) WHERE batch_id IS NOT NULL;
CREATE INDEX ON questions (batch_id, state) WHERE batch_id IS NOT NULL;
