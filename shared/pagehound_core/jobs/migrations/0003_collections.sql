CREATE TABLE collections (
    id uuid PRIMARY KEY,
    tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
    name text NOT NULL,
    description text,
    external_id text,
    metadata jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    UNIQUE (tenant_id, name)
);
CREATE INDEX ON collections (tenant_id, created_at, id);

CREATE TABLE collection_documents (
    collection_id uuid REFERENCES collections ON DELETE CASCADE,
    document_id uuid REFERENCES documents ON DELETE CASCADE,
    tenant_id uuid NOT NULL DEFAULT current_tenant(),
    PRIMARY KEY (collection_id, document_id)
);
CREATE INDEX ON collection_documents (document_id);

-- The latest revision of each content, a row for each stretch of pages.
CREATE TABLE catalogue (
    content_id uuid REFERENCES contents ON DELETE CASCADE,
    first_page int,
    tenant_id uuid NOT NULL DEFAULT current_tenant(),
    page_count int NOT NULL,
    -- Checksums of terms. A position is a page of the stretch.
    words tsvector NOT NULL,
    embedder text NOT NULL,
    vectors halfvec[] NOT NULL,
    -- The vectors' signs: a sixteenth of their size, and so quick enough to compare for every page.
    sketches varbit[] NOT NULL,
    PRIMARY KEY (content_id, first_page)
);
ALTER TABLE catalogue
    ALTER words SET STORAGE EXTERNAL, ALTER vectors SET STORAGE EXTERNAL, ALTER sketches SET STORAGE EXTERNAL;
CREATE INDEX catalogue_words ON catalogue USING gin (words) WITH (gin_pending_list_limit = 512);
