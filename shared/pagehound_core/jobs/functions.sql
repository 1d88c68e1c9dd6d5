-- What must run before a tenant is known, or across tenants. Those that are SECURITY DEFINER are the only ways past
-- row-level security.
-- They hold no data, so `pagehound migrate` replaces them on every run.

CREATE OR REPLACE FUNCTION holder_of_key(key_digest bytea)
RETURNS TABLE (id uuid, tenant_id uuid, scopes text[], groups text[])
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT id, tenant_id, scopes, groups FROM api_keys
    WHERE digest = key_digest AND revoked_at IS NULL AND coalesce(expires_at > now(), true)
$$;

-- `credential` is the digest of a key, or of a link, which this uses up.
CREATE OR REPLACE FUNCTION open_session(credential bytea, session bytea, lifetime interval) RETURNS boolean
LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
    WITH link AS (DELETE FROM sessions WHERE digest = credential AND is_link AND expires_at > now() RETURNING key_id)
    INSERT INTO sessions SELECT session, id, false, now() + lifetime FROM holder_of_key(coalesce(
        (SELECT digest FROM api_keys WHERE id = (SELECT key_id FROM link)), credential))
    RETURNING true
$$;

CREATE OR REPLACE FUNCTION holder_of_session(session bytea)
RETURNS TABLE (id uuid, tenant_id uuid, scopes text[], groups text[])
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT holder.* FROM sessions JOIN api_keys ON api_keys.id = key_id, holder_of_key(api_keys.digest) holder
    WHERE sessions.digest = session AND NOT is_link AND sessions.expires_at > now()
$$;

CREATE OR REPLACE FUNCTION close_session(session bytea) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
    DELETE FROM sessions WHERE digest = session
$$;

CREATE OR REPLACE FUNCTION tenant_named(tenant_name text) RETURNS uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT tenant_id FROM tenants WHERE name = tenant_name
$$;

-- Gives the seconds to wait, if the tenant is over its rate.
CREATE OR REPLACE FUNCTION count_request(tenant uuid) RETURNS int
LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
    WITH limited AS (SELECT requests_per_minute FROM tenants WHERE tenant_id = tenant AND requests_per_minute > 0)
    INSERT INTO requests_made AS made SELECT tenant, now(), 1 FROM limited
    ON CONFLICT (tenant_id) DO UPDATE
    SET requests = CASE WHEN made.since > now() - interval '1 minute' THEN made.requests + 1 ELSE 1 END,
        since = CASE WHEN made.since > now() - interval '1 minute' THEN made.since ELSE now() END
    RETURNING CASE WHEN requests > (SELECT requests_per_minute FROM limited)
                   THEN ceil(60 - extract(epoch FROM now() - since))::int END
$$;

-- Queues stay shallow, so that order is decided here: by priority, then for the least-served tenant.
-- A tenant with no step at work goes before all, since each tenant sets its own priorities.
-- Their depth follows the number of steps running, which is the role's capacity whenever there is a backlog.
CREATE OR REPLACE FUNCTION release_steps(for_role text) RETURNS TABLE (id bigint, role text, traceparent text)
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET plan_cache_mode = force_generic_plan AS $$
#variable_conflict use_column
BEGIN
    IF NOT EXISTS (SELECT FROM steps WHERE state = 'ready' AND role = for_role) THEN RETURN; END IF;
    RETURN QUERY
    WITH RECURSIVE waiting_tenants (tenant_id) AS (
        (SELECT tenant_id FROM steps WHERE state = 'ready' AND role = for_role ORDER BY tenant_id LIMIT 1)
        UNION ALL
        SELECT (SELECT tenant_id FROM steps WHERE state = 'ready' AND role = for_role AND tenant_id > w.tenant_id
                ORDER BY tenant_id LIMIT 1)
        FROM waiting_tenants w WHERE w.tenant_id IS NOT NULL
    ), served AS (
        SELECT tenant_id, count(*) AS active, count(*) FILTER (WHERE state = 'queued') AS queued
        FROM steps WHERE state IN ('queued', 'running') AND role = for_role GROUP BY tenant_id
    ), role_load AS (
        SELECT coalesce(sum(queued), 0) AS queued, coalesce(sum(active - queued), 0) AS running FROM served
    ), chosen AS (
        SELECT own.id
        FROM role_load, waiting_tenants LEFT JOIN served USING (tenant_id), LATERAL (
            SELECT id, priority, turn FROM steps
            WHERE state = 'ready' AND role = for_role AND tenant_id = waiting_tenants.tenant_id
            ORDER BY priority DESC, turn, id
            LIMIT greatest(greatest(1, floor(role_load.running / 3)) - coalesce(served.queued, 0), 0)
            FOR UPDATE SKIP LOCKED
        ) own
        WINDOW in_turn AS (PARTITION BY waiting_tenants.tenant_id ORDER BY own.priority DESC, own.turn, own.id)
        ORDER BY coalesce(served.active, 0) + row_number() OVER in_turn > 1, own.priority DESC,
                 coalesce(served.active, 0) + row_number() OVER in_turn, own.id
        LIMIT (SELECT greatest(greatest(16, running) - queued, 0) FROM role_load)
    )
    UPDATE steps SET state = 'queued', due_at = now() + interval '5 seconds'
    WHERE id = ANY (ARRAY(SELECT id FROM chosen))
    RETURNING id, role, traceparent;
END
$$;

CREATE OR REPLACE FUNCTION versions_of(question uuid)
RETURNS TABLE (version int, next_step text, ends_round boolean, state json, trace_key text, similarity float8[],
               page_counts int[])
LANGUAGE sql STABLE AS $$
    SELECT version, next_step, ends_round, state, trace_key, similarity, page_counts
    FROM versions LEFT JOIN LATERAL (
        SELECT similarity, page_counts FROM priors WHERE question_id = question AND since_version <= version
        ORDER BY since_version DESC LIMIT 1) latest ON true
    WHERE question_id = question
$$;

-- With the version that the step starts from, and the steps that take its place in the queue, in one round trip.
-- It does not wait for the disk: a claim that a crash undoes has paid for nothing, and can commit nothing.
CREATE OR REPLACE FUNCTION claim_step(step_id bigint, lease_seconds float8) RETURNS json
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET plan_cache_mode = force_generic_plan AS $$
DECLARE claimed steps;
BEGIN
    PERFORM set_config('synchronous_commit', 'off', true);
    UPDATE steps SET state = 'running', lease = gen_random_uuid(), due_at = now() + lease_seconds * interval '1 second'
    WHERE id = step_id AND state = 'queued' RETURNING * INTO claimed;
    IF NOT FOUND THEN RETURN NULL; END IF;
    RETURN json_build_object(
        'step', claimed, 'waited', extract(epoch FROM now() - claimed.ready_at),
        'version', (SELECT row_to_json(last) FROM versions_of(claimed.question_id) last
                    WHERE version = claimed.position - 1),
        'released', (SELECT json_agg(step) FROM release_steps(claimed.role) step));
END
$$;

-- Binds the transaction to the step's tenant, and locks its job and then its row. False if the lease is gone.
CREATE OR REPLACE FUNCTION hold_step(tenant uuid, job uuid, step_id bigint, held uuid, finish boolean) RETURNS boolean
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    PERFORM set_config('pagehound.tenant', tenant::text, true);
    PERFORM FROM questions WHERE id = job FOR NO KEY UPDATE;
    IF NOT FOUND THEN PERFORM FROM contents WHERE id = job FOR NO KEY UPDATE; END IF;
    IF finish THEN DELETE FROM steps WHERE id = step_id AND lease = held;
    ELSE PERFORM FROM steps WHERE id = step_id AND lease = held FOR UPDATE; END IF;
    RETURN FOUND;
END
$$;

-- Gives the leases that are still held. One whose row is locked is being committed, and need not wait for that.
CREATE OR REPLACE FUNCTION renew_leases(step_ids bigint[], leases uuid[], lease_seconds float8) RETURNS SETOF uuid
LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
    UPDATE steps SET due_at = now() + lease_seconds * interval '1 second'
    WHERE id IN (SELECT id FROM steps WHERE id = ANY (step_ids) AND lease = ANY (leases) FOR UPDATE SKIP LOCKED);
    SELECT lease FROM steps WHERE id = ANY (step_ids) AND lease = ANY (leases)
$$;

-- Makes ready the steps whose delay is over or whose worker has gone silent.
-- Steps that keep dying come back at random times, so that a poison step does not take its neighbours with it.
-- No lease could be renewed while Postgres was down, so workers get some time after it is back.
CREATE OR REPLACE FUNCTION revive_steps() RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
    INSERT INTO last_recovery DEFAULT VALUES ON CONFLICT DO NOTHING;
    UPDATE steps
    SET state = CASE WHEN state = 'running' AND lost_leases >= 2 THEN 'delayed' ELSE 'ready' END,
        due_at = CASE WHEN state = 'running' AND lost_leases >= 2
                      THEN now() + random() * (lost_leases - 1) ^ 2 * interval '10 seconds' END,
        lease = NULL, ready_at = now(), lost_leases = lost_leases + (state = 'running')::int
    WHERE id IN (
        SELECT id FROM steps
        WHERE due_at < now()
        AND (state = 'delayed' OR state = 'running' AND now() - interval '10 seconds' >
             greatest(pg_postmaster_start_time(), (SELECT noticed_at FROM last_recovery)))
        FOR UPDATE SKIP LOCKED)
$$;

-- The unclaimed steps of a role whose queue holds fewer messages than it should.
CREATE OR REPLACE FUNCTION unclaimed_steps(for_role text, messages int)
RETURNS TABLE (id bigint, role text, traceparent text)
LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
    WITH overdue AS (
        SELECT id FROM steps WHERE state = 'queued' AND role = for_role AND due_at < now() FOR UPDATE SKIP LOCKED
    )
    UPDATE steps SET due_at = now() + interval '5 seconds'
    WHERE id IN (SELECT id FROM overdue)
    AND (SELECT count(*) FROM steps WHERE state = 'queued' AND role = for_role) > messages
    RETURNING id, role, traceparent
$$;

CREATE OR REPLACE FUNCTION overdue_questions() RETURNS TABLE (tenant_id uuid, id uuid, deadline timestamptz)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT tenant_id, id, deadline FROM questions WHERE finished_at IS NULL AND deadline < now()
    ORDER BY deadline LIMIT 200
$$;

-- Each is put off for a minute, in case its sweeper dies.
CREATE OR REPLACE FUNCTION take_sweeps() RETURNS SETOF sweeps
LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
    UPDATE sweeps SET due_at = now() + interval '1 minute'
    WHERE id IN (SELECT id FROM sweeps WHERE due_at < now() ORDER BY due_at LIMIT 50 FOR UPDATE SKIP LOCKED)
    RETURNING *
$$;

-- Each webhook has its own few places, so a slow or flooded one holds up only itself.
-- `sending` has a tenant's id for each of the caller's attempts in flight, of which some may be to deleted webhooks.
-- The least-served tenant goes first, and none gets more than 64.
CREATE OR REPLACE FUNCTION claim_deliveries(room int, places int, sending uuid[], lease_seconds float8)
RETURNS TABLE (id uuid, tenant_id uuid, lease uuid, type text, data jsonb, created_at timestamptz, url text, secret text)
LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp SET jit = off AS $$
    WITH RECURSIVE owed (webhook_id) AS (
        (SELECT webhook_id FROM deliveries WHERE state = 'pending' ORDER BY webhook_id LIMIT 1)
        UNION ALL
        SELECT (SELECT webhook_id FROM deliveries WHERE state = 'pending' AND webhook_id > owed.webhook_id
                ORDER BY webhook_id LIMIT 1)
        FROM owed WHERE webhook_id IS NOT NULL
    ), in_flight AS MATERIALIZED (
        SELECT webhook_id, count(*) AS of_webhook FROM deliveries WHERE lease IS NOT NULL AND due_at > now()
        GROUP BY webhook_id
    ), ranked AS (
        SELECT due.id, due.due_at, cardinality(array_positions(sending, due.tenant_id))
               + row_number() OVER (PARTITION BY due.tenant_id ORDER BY coalesce(of_webhook, 0), due.due_at) AS place
        FROM owed LEFT JOIN in_flight USING (webhook_id), LATERAL (
            SELECT id, tenant_id, due_at FROM deliveries
            WHERE state = 'pending' AND webhook_id = owed.webhook_id AND due_at <= now()
            ORDER BY due_at LIMIT greatest(places - coalesce(of_webhook, 0), 0) FOR UPDATE SKIP LOCKED
        ) due
    )
    UPDATE deliveries SET lease = gen_random_uuid(), due_at = now() + lease_seconds * interval '1 second'
    FROM webhooks WHERE webhooks.id = webhook_id
    AND deliveries.id = ANY (ARRAY(SELECT id FROM ranked WHERE place <= 64 ORDER BY place, due_at LIMIT room))
    RETURNING deliveries.id, deliveries.tenant_id, lease, type, data, deliveries.created_at, url, secret
$$;

CREATE OR REPLACE FUNCTION forget_old_rows(audit_days float8) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
    DELETE FROM idempotency_keys WHERE created_at < now() - interval '7 days';
    DELETE FROM sessions WHERE expires_at < now();
    DELETE FROM tokens_spent WHERE day < current_date - 1;
    DELETE FROM deliveries WHERE finished_at < now() - interval '30 days';
    DELETE FROM audit_log WHERE created_at < now() - audit_days * interval '1 day'
$$;

CREATE OR REPLACE FUNCTION expired_jobs(question_days float8, document_days float8)
RETURNS TABLE (kind text, tenant_id uuid, id uuid)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    (SELECT 'question', tenants.tenant_id, id FROM tenants, LATERAL (
         SELECT id FROM questions WHERE tenant_id = tenants.tenant_id AND finished_at IS NOT NULL AND batch_id IS NULL
         AND created_at < now() - question_days * interval '1 day' LIMIT 200) old)
    UNION ALL
    (SELECT 'batch', tenants.tenant_id, id FROM tenants, LATERAL (
         SELECT id FROM batches WHERE tenant_id = tenants.tenant_id AND finished_at IS NOT NULL
         AND created_at < now() - question_days * interval '1 day' LIMIT 200) old)
    UNION ALL
    (SELECT 'document', tenants.tenant_id, id FROM tenants, LATERAL (
         SELECT id FROM documents WHERE tenant_id = tenants.tenant_id
         AND created_at < now() - document_days * interval '1 day' LIMIT 200) old)
$$;

CREATE OR REPLACE FUNCTION add_to_totals(additions jsonb) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
    INSERT INTO totals
    SELECT name, labels, pg_backend_pid() % 16, sum(value)
    FROM jsonb_to_recordset(additions) AS (name text, labels jsonb, value float8)
    GROUP BY name, labels ORDER BY name, labels  -- one order for everyone, so no deadlock
    ON CONFLICT (name, labels, shard) DO UPDATE SET value = totals.value + excluded.value
$$;

CREATE OR REPLACE FUNCTION read_totals() RETURNS TABLE (name text, labels jsonb, value float8)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT name, labels, sum(value) FROM totals GROUP BY name, labels
$$;

CREATE OR REPLACE FUNCTION read_backlog() RETURNS TABLE (role text, depth bigint, running bigint, age float8)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT role, count(*) FILTER (WHERE state <> 'running'), count(*) FILTER (WHERE state = 'running'),
           coalesce(extract(epoch FROM now() - min(ready_at) FILTER (WHERE state <> 'running')), 0)::float8
    FROM steps WHERE state IN ('ready', 'queued', 'running') GROUP BY role
$$;

-- Under row-level security Postgres will not use a text index, since `@@` is not marked leakproof.
-- It gives only ids, which the caller joins to the documents that it may see.
CREATE OR REPLACE FUNCTION contents_with(lexemes text[]) RETURNS TABLE (lexeme text, contents uuid[])
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp SET enable_seqscan = off AS $$
    SELECT lexeme, ARRAY(SELECT content_id FROM catalogue
                         WHERE words @@ lexeme::tsquery AND tenant_id = (SELECT current_tenant()))
    FROM unnest(lexemes) lexeme
$$;

CREATE OR REPLACE FUNCTION batches_to_settle() RETURNS TABLE (tenant_id uuid, id uuid)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT tenant_id, id FROM batches WHERE finished_at IS NULL AND (
        NOT EXISTS (SELECT FROM questions WHERE batch_id = batches.id AND state IN ('queued', 'running'))
        OR state = 'queued' AND EXISTS (SELECT FROM questions WHERE batch_id = batches.id AND state = 'running'))
$$;

-- Of all the tenant's groups. A batch is one job, however many cells it has.
CREATE OR REPLACE FUNCTION jobs_at_work() RETURNS bigint
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT (SELECT count(*) FROM contents WHERE tenant_id = current_tenant() AND state IN ('queued', 'processing'))
         + (SELECT count(*) FROM batches WHERE tenant_id = current_tenant() AND finished_at IS NULL)
         + (SELECT count(*) FROM questions
            WHERE tenant_id = current_tenant() AND state IN ('queued', 'running') AND batch_id IS NULL)
$$;
