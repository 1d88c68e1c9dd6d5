CREATE FUNCTION current_tenant() RETURNS uuid LANGUAGE sql STABLE PARALLEL SAFE
RETURN nullif(current_setting('pagehound.tenant', true), '')::uuid;

-- A transaction that names no groups acts for the whole tenant.
CREATE FUNCTION may_see(restricted_to text[]) RETURNS boolean LANGUAGE sql STABLE PARALLEL SAFE
RETURN restricted_to = '{}'
    OR coalesce(restricted_to && nullif(current_setting('pagehound.groups', true), '')::text[], true);

CREATE TABLE tenants (
    tenant_id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    name text NOT NULL UNIQUE,
    requests_per_minute bigint,
    queued_jobs bigint,
    stored_bytes bigint,
    tokens_per_day bigint,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE api_keys (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    tenant_id uuid NOT NULL REFERENCES tenants,
    digest bytea NOT NULL UNIQUE,
    hint text NOT NULL,
    name text,
    created_at timestamptz NOT NULL DEFAULT now(),
    scopes text[] NOT NULL,
    groups text[] NOT NULL,
    expires_at timestamptz,
    revoked_at timestamptz
);

-- Unlogged, since a count that a crash resets is not worth a write to disk for each request.
CREATE UNLOGGED TABLE requests_made (
    tenant_id uuid PRIMARY KEY,
    since timestamptz NOT NULL,
    requests bigint NOT NULL
);

-- When Postgres last came back from a crash, which empties unlogged tables.
CREATE UNLOGGED TABLE last_recovery (
    is_only_row boolean PRIMARY KEY DEFAULT true,
    noticed_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE tokens_spent (
    tenant_id uuid DEFAULT current_tenant(),
    day date,
    shard int,
    tokens bigint NOT NULL,
    PRIMARY KEY (tenant_id, day, shard)
);

CREATE TABLE audit_log (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    tenant_id uuid NOT NULL DEFAULT current_tenant(),
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    actor text NOT NULL,
    action text NOT NULL,
    resources uuid[] NOT NULL
);
CREATE INDEX ON audit_log (tenant_id, created_at, id);
CREATE INDEX ON audit_log USING brin (created_at);

-- Columns that hold a model's or a document's words are json, since jsonb and text refuse NUL.

-- The bytes that one or more of a tenant's documents share, and the job of reading them.
CREATE TABLE contents (
    id uuid PRIMARY KEY,
    tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
    fingerprint text NOT NULL,
    size bigint NOT NULL,
    state text NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'processing', 'ready', 'failed')),
    reading int NOT NULL DEFAULT 1,
    revision int,
    -- A pass that fails may have written objects, so its number is not given to the next.
    revisions_begun int NOT NULL DEFAULT 0,
    progress json,
    error json,
    warnings text[] NOT NULL DEFAULT '{}',
    traceparent text,
    started_at timestamptz,
    finished_at timestamptz,
    UNIQUE (tenant_id, fingerprint)
);
CREATE INDEX ON contents (tenant_id, state);

CREATE TABLE revisions (
    content_id uuid REFERENCES contents ON DELETE CASCADE,
    revision int,
    tenant_id uuid NOT NULL DEFAULT current_tenant(),
    page_count int NOT NULL,
    passes json NOT NULL,
    unreadable_pages int[] NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (content_id, revision)
);

CREATE TABLE documents (
    id uuid PRIMARY KEY,
    tenant_id uuid NOT NULL DEFAULT current_tenant(),
    content_id uuid NOT NULL REFERENCES contents,
    name text NOT NULL,
    name_codes bigint[] NOT NULL,
    groups text[] NOT NULL,
    external_id text,
    metadata jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX ON documents (tenant_id, created_at, id);
CREATE INDEX ON documents (tenant_id, external_id) WHERE external_id IS NOT NULL;
CREATE INDEX ON documents (content_id);
CREATE POLICY own_groups ON documents AS RESTRICTIVE USING (may_see(groups));

CREATE TABLE questions (
    id uuid PRIMARY KEY,
    tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
    question text NOT NULL,
    answer_type json,
    document_ids uuid[] NOT NULL,
    collection_id uuid,
    filter jsonb NOT NULL DEFAULT '{}',
    -- A collection is searched with the asker's groups. Null is all of them.
    asker_groups text[],
    follows uuid,
    earlier json NOT NULL DEFAULT '[]',
    batch_id uuid,
    -- Its place in the batch, row by row.
    cell int,
    early boolean NOT NULL,
    budget jsonb NOT NULL,
    seed bigint NOT NULL,
    priority smallint NOT NULL,
    deadline timestamptz NOT NULL,
    external_id text,
    metadata jsonb NOT NULL,
    state text NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled')),
    progress json,
    result json,
    error json,
    model_calls int NOT NULL DEFAULT 0,
    input_tokens bigint NOT NULL DEFAULT 0,
    output_tokens bigint NOT NULL DEFAULT 0,
    last_event int NOT NULL DEFAULT 0,
    open_round int,
    round_started_at timestamptz,
    traceparent text,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    started_at timestamptz,
    finished_at timestamptz
);
CREATE INDEX ON questions (tenant_id, created_at, id) WHERE batch_id IS NULL;
CREATE INDEX ON questions (tenant_id, state, created_at, id) WHERE batch_id IS NULL;
CREATE INDEX ON questions (tenant_id, external_id) WHERE external_id IS NOT NULL;
CREATE INDEX ON questions (deadline) WHERE finished_at IS NULL;

-- Every document that a question may have seen: waiting, access and erasure rest on it.
-- A row outlives its document, since the question's own words may still be for those groups only.
CREATE TABLE question_documents (
    document_id uuid,
    question_id uuid REFERENCES questions ON DELETE CASCADE,
    tenant_id uuid NOT NULL DEFAULT current_tenant(),
    groups text[] NOT NULL,
    PRIMARY KEY (document_id, question_id)
);
CREATE INDEX ON question_documents (question_id);
-- The policy runs for each row that a list passes over, so it looks only at restricted documents.
CREATE INDEX ON question_documents (question_id) WHERE groups <> '{}';
CREATE POLICY own_groups ON questions AS RESTRICTIVE
USING (coalesce(
    (SELECT bool_and(may_see(groups)) FROM question_documents WHERE question_id = questions.id AND groups <> '{}'),
    true));

-- Each page's similarity to the question, stored again only when documents are brought in.
-- A version holds only what was added to it.
CREATE TABLE priors (
    question_id uuid REFERENCES questions ON DELETE CASCADE,
    since_version int,
    tenant_id uuid NOT NULL DEFAULT current_tenant(),
    similarity float8[] NOT NULL,
    page_counts int[] NOT NULL,
    PRIMARY KEY (question_id, since_version)
);

CREATE TABLE versions (
    question_id uuid REFERENCES questions ON DELETE CASCADE,
    version int,
    tenant_id uuid NOT NULL DEFAULT current_tenant(),
    step text NOT NULL,
    next_step text,
    ends_round boolean NOT NULL,
    state json NOT NULL,
    trace_key text,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (question_id, version)
);

CREATE TABLE events (
    question_id uuid REFERENCES questions ON DELETE CASCADE,
    id int,
    tenant_id uuid NOT NULL DEFAULT current_tenant(),
    type text NOT NULL,
    data json NOT NULL,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (question_id, id)
);

CREATE TABLE model_replies (
    question_id uuid REFERENCES questions ON DELETE CASCADE,
    version int,
    request_digest bytea,
    tenant_id uuid NOT NULL DEFAULT current_tenant(),
    status smallint NOT NULL,
    body bytea NOT NULL,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (question_id, version, request_digest)
);

-- The outbox, the lease and the retry schedule. A row goes when its step commits.
CREATE TABLE steps (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tenant_id uuid NOT NULL DEFAULT current_tenant(),
    content_id uuid REFERENCES contents ON DELETE CASCADE,
    question_id uuid REFERENCES questions ON DELETE CASCADE,
    job_id uuid GENERATED ALWAYS AS (coalesce(question_id, content_id)) STORED NOT NULL,
    name text NOT NULL,
    position int NOT NULL,
    role text NOT NULL,
    priority smallint NOT NULL,
    -- When its job began. Older jobs go first, so that a backlog yields answers steadily and not all at the end.
    turn timestamptz NOT NULL,
    state text NOT NULL CHECK (state IN ('waiting', 'delayed', 'ready', 'queued', 'running')),
    failures int NOT NULL DEFAULT 0,
    lost_leases int NOT NULL DEFAULT 0,
    waits int NOT NULL DEFAULT 0,
    lease uuid,
    -- When it is to be looked at again: the end of a delay or a lease, or of the patience for a message.
    due_at timestamptz,
    ready_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    traceparent text,
    UNIQUE (job_id, name, position)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
CREATE INDEX ON steps (role, tenant_id, priority DESC, turn, id) WHERE state = 'ready';
CREATE INDEX ON steps (role, tenant_id) WHERE state IN ('queued', 'running');
CREATE INDEX ON steps (tenant_id, job_id);
CREATE INDEX ON steps (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ON steps (content_id) WHERE content_id IS NOT NULL;
CREATE INDEX ON steps (question_id) WHERE question_id IS NOT NULL;

CREATE TABLE idempotency_keys (
    tenant_id uuid DEFAULT current_tenant(),
    key text,
    request_digest bytea NOT NULL,
    resource_id uuid NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, key)
);
CREATE INDEX ON idempotency_keys (created_at);

-- Prefixes in the object store that are to be emptied.
CREATE TABLE sweeps (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tenant_id uuid NOT NULL DEFAULT current_tenant(),
    prefix text NOT NULL CHECK (starts_with(prefix, tenant_id::text || '/')),
    due_at timestamptz NOT NULL
);
CREATE INDEX ON sweeps (due_at);

-- Running totals for metrics, about no tenant in particular. Shards keep commits from queueing on one row.
CREATE TABLE totals (
    name text,
    labels jsonb,
    shard int,
    value float8 NOT NULL,
    PRIMARY KEY (name, labels, shard)
);
