CREATE TABLE webhooks (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
    url text NOT NULL,
    events text[] NOT NULL,
    description text,
    -- Not a digest, since it signs.
    secret text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX ON webhooks (tenant_id, created_at, id);

-- One event for one webhook: the outbox, the lease, the retry schedule and the log.
CREATE TABLE deliveries (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    tenant_id uuid NOT NULL DEFAULT current_tenant(),
    webhook_id uuid NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    type text NOT NULL,
    data jsonb NOT NULL,
    state text NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'delivered', 'failed')),
    attempts jsonb NOT NULL DEFAULT '[]',
    -- Its place in the schedule, which a redelivery starts again.
    tries int NOT NULL DEFAULT 0,
    lease uuid,
    -- The end of a delay or of a lease.
    due_at timestamptz DEFAULT now() CHECK ((due_at IS NOT NULL) = (state = 'pending')),
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    finished_at timestamptz
) WITH (autovacuum_vacuum_scale_factor = 0.01);
CREATE INDEX ON deliveries (webhook_id, created_at, id);
CREATE INDEX ON deliveries (webhook_id, due_at) WHERE state = 'pending';
CREATE INDEX ON deliveries (webhook_id) WHERE lease IS NOT NULL;
CREATE INDEX ON deliveries (finished_at) WHERE finished_at IS NOT NULL;
