--
-- PostgreSQL database dump
--

\restrict bHeZTPJytq6TDRCEyncEH4zYXwivNCiLOk3v7holWQi6DI4ecXzCKAzA26VWscX

-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = on;

--
-- Name: vector; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;


--
-- Name: EXTENSION vector; Type: COMMENT; Schema: -; Owner: -
--

COMMENT ON EXTENSION vector IS 'vector data type and ivfflat and hnsw access methods';


--
-- Name: add_to_totals(jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.add_to_totals(additions jsonb) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    INSERT INTO totals
    SELECT name, labels, pg_backend_pid() % 16, sum(value)
    FROM jsonb_to_recordset(additions) AS (name text, labels jsonb, value float8)
    GROUP BY name, labels ORDER BY name, labels  -- one order for everyone, so no deadlock
    ON CONFLICT (name, labels, shard) DO UPDATE SET value = totals.value + excluded.value
$$;


--
-- Name: batches_to_settle(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.batches_to_settle() RETURNS TABLE(tenant_id uuid, id uuid)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    SELECT tenant_id, id FROM batches WHERE finished_at IS NULL AND (
        NOT EXISTS (SELECT FROM questions WHERE batch_id = batches.id AND state IN ('queued', 'running'))
        OR state = 'queued' AND EXISTS (SELECT FROM questions WHERE batch_id = batches.id AND state = 'running'))
$$;


--
-- Name: claim_deliveries(integer, integer, uuid[], double precision); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.claim_deliveries(room integer, places integer, sending uuid[], lease_seconds double precision) RETURNS TABLE(id uuid, tenant_id uuid, lease uuid, type text, data jsonb, created_at timestamp with time zone, url text, secret text)
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    SET jit TO 'off'
    AS $$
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


--
-- Name: claim_step(bigint, double precision); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.claim_step(step_id bigint, lease_seconds double precision) RETURNS json
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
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


--
-- Name: close_session(bytea); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.close_session(session bytea) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    DELETE FROM sessions WHERE digest = session
$$;


--
-- Name: contents_with(text[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.contents_with(lexemes text[]) RETURNS TABLE(lexeme text, contents uuid[])
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    SET enable_seqscan TO 'off'
    AS $$
    SELECT lexeme, ARRAY(SELECT content_id FROM catalogue
                         WHERE words @@ lexeme::tsquery AND tenant_id = (SELECT current_tenant()))
    FROM unnest(lexemes) lexeme
$$;


--
-- Name: count_request(uuid); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.count_request(tenant uuid) RETURNS integer
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    WITH limited AS (SELECT requests_per_minute FROM tenants WHERE tenant_id = tenant AND requests_per_minute > 0)
    INSERT INTO requests_made AS made SELECT tenant, now(), 1 FROM limited
    ON CONFLICT (tenant_id) DO UPDATE
    SET requests = CASE WHEN made.since > now() - interval '1 minute' THEN made.requests + 1 ELSE 1 END,
        since = CASE WHEN made.since > now() - interval '1 minute' THEN made.since ELSE now() END
    RETURNING CASE WHEN requests > (SELECT requests_per_minute FROM limited)
                   THEN ceil(60 - extract(epoch FROM now() - since))::int END
$$;


--
-- Name: current_tenant(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.current_tenant() RETURNS uuid
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN (NULLIF(current_setting('pagehound.tenant'::text, true), ''::text))::uuid;


--
-- Name: expired_jobs(double precision, double precision); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.expired_jobs(question_days double precision, document_days double precision) RETURNS TABLE(kind text, tenant_id uuid, id uuid)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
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


--
-- Name: forget_old_rows(double precision); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forget_old_rows(audit_days double precision) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    DELETE FROM idempotency_keys WHERE created_at < now() - interval '7 days';
    DELETE FROM sessions WHERE expires_at < now();
    DELETE FROM tokens_spent WHERE day < current_date - 1;
    DELETE FROM deliveries WHERE finished_at < now() - interval '30 days';
    DELETE FROM audit_log WHERE created_at < now() - audit_days * interval '1 day'
$$;


--
-- Name: hold_step(uuid, uuid, bigint, uuid, boolean); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.hold_step(tenant uuid, job uuid, step_id bigint, held uuid, finish boolean) RETURNS boolean
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    PERFORM set_config('pagehound.tenant', tenant::text, true);
    PERFORM FROM questions WHERE id = job FOR NO KEY UPDATE;
    IF NOT FOUND THEN PERFORM FROM contents WHERE id = job FOR NO KEY UPDATE; END IF;
    IF finish THEN DELETE FROM steps WHERE id = step_id AND lease = held;
    ELSE PERFORM FROM steps WHERE id = step_id AND lease = held FOR UPDATE; END IF;
    RETURN FOUND;
END
$$;


--
-- Name: holder_of_key(bytea); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.holder_of_key(key_digest bytea) RETURNS TABLE(id uuid, tenant_id uuid, scopes text[], groups text[])
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    SELECT id, tenant_id, scopes, groups FROM api_keys
    WHERE digest = key_digest AND revoked_at IS NULL AND coalesce(expires_at > now(), true)
$$;


--
-- Name: holder_of_session(bytea); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.holder_of_session(session bytea) RETURNS TABLE(id uuid, tenant_id uuid, scopes text[], groups text[])
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    SELECT holder.* FROM sessions JOIN api_keys ON api_keys.id = key_id, holder_of_key(api_keys.digest) holder
    WHERE sessions.digest = session AND NOT is_link AND sessions.expires_at > now()
$$;


--
-- Name: jobs_at_work(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.jobs_at_work() RETURNS bigint
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    SELECT (SELECT count(*) FROM contents WHERE tenant_id = current_tenant() AND state IN ('queued', 'processing'))
         + (SELECT count(*) FROM batches WHERE tenant_id = current_tenant() AND finished_at IS NULL)
         + (SELECT count(*) FROM questions
            WHERE tenant_id = current_tenant() AND state IN ('queued', 'running') AND batch_id IS NULL)
$$;


--
-- Name: keep_labels(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.keep_labels() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM labels WHERE owner_id = OLD.id;
    INSERT INTO labels SELECT NEW.tenant_id, md5(key || ':' || value)::uuid, NEW.id FROM jsonb_each_text(NEW.metadata);
    RETURN NULL;
END
$$;


--
-- Name: may_see(text[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.may_see(restricted_to text[]) RETURNS boolean
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN ((restricted_to = '{}'::text[]) OR COALESCE((restricted_to && (NULLIF(current_setting('pagehound.groups'::text, true), ''::text))::text[]), true));


--
-- Name: open_session(bytea, bytea, interval); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.open_session(credential bytea, session bytea, lifetime interval) RETURNS boolean
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    WITH link AS (DELETE FROM sessions WHERE digest = credential AND is_link AND expires_at > now() RETURNING key_id)
    INSERT INTO sessions SELECT session, id, false, now() + lifetime FROM holder_of_key(coalesce(
        (SELECT digest FROM api_keys WHERE id = (SELECT key_id FROM link)), credential))
    RETURNING true
$$;


--
-- Name: overdue_questions(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.overdue_questions() RETURNS TABLE(tenant_id uuid, id uuid, deadline timestamp with time zone)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    SELECT tenant_id, id, deadline FROM questions WHERE finished_at IS NULL AND deadline < now()
    ORDER BY deadline LIMIT 200
$$;


--
-- Name: read_backlog(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.read_backlog() RETURNS TABLE(role text, depth bigint, running bigint, age double precision)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    SELECT role, count(*) FILTER (WHERE state <> 'running'), count(*) FILTER (WHERE state = 'running'),
           coalesce(extract(epoch FROM now() - min(ready_at) FILTER (WHERE state <> 'running')), 0)::float8
    FROM steps WHERE state IN ('ready', 'queued', 'running') GROUP BY role
$$;


--
-- Name: read_totals(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.read_totals() RETURNS TABLE(name text, labels jsonb, value double precision)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    SELECT name, labels, sum(value) FROM totals GROUP BY name, labels
$$;


--
-- Name: release_steps(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.release_steps(for_role text) RETURNS TABLE(id bigint, role text, traceparent text)
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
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


--
-- Name: renew_leases(bigint[], uuid[], double precision); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.renew_leases(step_ids bigint[], leases uuid[], lease_seconds double precision) RETURNS SETOF uuid
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    UPDATE steps SET due_at = now() + lease_seconds * interval '1 second'
    WHERE id IN (SELECT id FROM steps WHERE id = ANY (step_ids) AND lease = ANY (leases) FOR UPDATE SKIP LOCKED);
    SELECT lease FROM steps WHERE id = ANY (step_ids) AND lease = ANY (leases)
$$;


--
-- Name: revive_steps(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.revive_steps() RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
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


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: sweeps; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sweeps (
    id bigint NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    prefix text NOT NULL,
    due_at timestamp with time zone NOT NULL,
    CONSTRAINT sweeps_check CHECK (starts_with(prefix, ((tenant_id)::text || '/'::text)))
);

ALTER TABLE ONLY public.sweeps FORCE ROW LEVEL SECURITY;


--
-- Name: take_sweeps(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.take_sweeps() RETURNS SETOF public.sweeps
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    UPDATE sweeps SET due_at = now() + interval '1 minute'
    WHERE id IN (SELECT id FROM sweeps WHERE due_at < now() ORDER BY due_at LIMIT 50 FOR UPDATE SKIP LOCKED)
    RETURNING *
$$;


--
-- Name: tenant_named(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.tenant_named(tenant_name text) RETURNS uuid
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    SELECT tenant_id FROM tenants WHERE name = tenant_name
$$;


--
-- Name: unclaimed_steps(text, integer); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.unclaimed_steps(for_role text, messages integer) RETURNS TABLE(id bigint, role text, traceparent text)
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    WITH overdue AS (
        SELECT id FROM steps WHERE state = 'queued' AND role = for_role AND due_at < now() FOR UPDATE SKIP LOCKED
    )
    UPDATE steps SET due_at = now() + interval '5 seconds'
    WHERE id IN (SELECT id FROM overdue)
    AND (SELECT count(*) FROM steps WHERE state = 'queued' AND role = for_role) > messages
    RETURNING id, role, traceparent
$$;


--
-- Name: versions_of(uuid); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.versions_of(question uuid) RETURNS TABLE(version integer, next_step text, ends_round boolean, state json, trace_key text, similarity double precision[], page_counts integer[])
    LANGUAGE sql STABLE
    AS $$
    SELECT version, next_step, ends_round, state, trace_key, similarity, page_counts
    FROM versions LEFT JOIN LATERAL (
        SELECT similarity, page_counts FROM priors WHERE question_id = question AND since_version <= version
        ORDER BY since_version DESC LIMIT 1) latest ON true
    WHERE question_id = question
$$;


--
-- Name: api_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.api_keys (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    tenant_id uuid NOT NULL,
    digest bytea NOT NULL,
    hint text NOT NULL,
    name text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    scopes text[] NOT NULL,
    groups text[] NOT NULL,
    expires_at timestamp with time zone,
    revoked_at timestamp with time zone
);

ALTER TABLE ONLY public.api_keys FORCE ROW LEVEL SECURITY;


--
-- Name: audit_log; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audit_log (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    resources uuid[] NOT NULL
);

ALTER TABLE ONLY public.audit_log FORCE ROW LEVEL SECURITY;


--
-- Name: batch_documents; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.batch_documents (
    batch_id uuid NOT NULL,
    "position" integer NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    document_id uuid NOT NULL,
    groups text[] NOT NULL
);

ALTER TABLE ONLY public.batch_documents FORCE ROW LEVEL SECURITY;


--
-- Name: batches; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.batches (
    id uuid NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    name text,
    questions json NOT NULL,
    external_id text,
    metadata jsonb NOT NULL,
    state text DEFAULT 'queued'::text NOT NULL,
    traceparent text,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    CONSTRAINT batches_state_check CHECK ((state = ANY (ARRAY['queued'::text, 'running'::text, 'done'::text, 'failed'::text, 'cancelled'::text])))
);

ALTER TABLE ONLY public.batches FORCE ROW LEVEL SECURITY;


--
-- Name: catalogue; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.catalogue (
    content_id uuid NOT NULL,
    first_page integer NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    page_count integer NOT NULL,
    words tsvector NOT NULL,
    embedder text NOT NULL,
    vectors public.halfvec[] NOT NULL,
    sketches bit varying[] NOT NULL
);
ALTER TABLE ONLY public.catalogue ALTER COLUMN words SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.catalogue ALTER COLUMN vectors SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.catalogue ALTER COLUMN sketches SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.catalogue FORCE ROW LEVEL SECURITY;


--
-- Name: collection_documents; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.collection_documents (
    collection_id uuid NOT NULL,
    document_id uuid NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL
);

ALTER TABLE ONLY public.collection_documents FORCE ROW LEVEL SECURITY;


--
-- Name: collections; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.collections (
    id uuid NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    name text NOT NULL,
    description text,
    external_id text,
    metadata jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);

ALTER TABLE ONLY public.collections FORCE ROW LEVEL SECURITY;


--
-- Name: contents; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.contents (
    id uuid NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    fingerprint text NOT NULL,
    size bigint NOT NULL,
    state text DEFAULT 'queued'::text NOT NULL,
    reading integer DEFAULT 1 NOT NULL,
    revision integer,
    revisions_begun integer DEFAULT 0 NOT NULL,
    progress json,
    error json,
    warnings text[] DEFAULT '{}'::text[] NOT NULL,
    traceparent text,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    CONSTRAINT contents_state_check CHECK ((state = ANY (ARRAY['queued'::text, 'processing'::text, 'ready'::text, 'failed'::text])))
);

ALTER TABLE ONLY public.contents FORCE ROW LEVEL SECURITY;


--
-- Name: deliveries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.deliveries (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    webhook_id uuid NOT NULL,
    type text NOT NULL,
    data jsonb NOT NULL,
    state text DEFAULT 'pending'::text NOT NULL,
    attempts jsonb DEFAULT '[]'::jsonb NOT NULL,
    tries integer DEFAULT 0 NOT NULL,
    lease uuid,
    due_at timestamp with time zone DEFAULT now(),
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    finished_at timestamp with time zone,
    CONSTRAINT deliveries_check CHECK (((due_at IS NOT NULL) = (state = 'pending'::text))),
    CONSTRAINT deliveries_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'delivered'::text, 'failed'::text])))
)
WITH (autovacuum_vacuum_scale_factor='0.01');

ALTER TABLE ONLY public.deliveries FORCE ROW LEVEL SECURITY;


--
-- Name: documents; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.documents (
    id uuid NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    content_id uuid NOT NULL,
    name text NOT NULL,
    name_codes bigint[] NOT NULL,
    groups text[] NOT NULL,
    external_id text,
    metadata jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);

ALTER TABLE ONLY public.documents FORCE ROW LEVEL SECURITY;


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    question_id uuid NOT NULL,
    id integer NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    type text NOT NULL,
    data json NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);

ALTER TABLE ONLY public.events FORCE ROW LEVEL SECURITY;


--
-- Name: idempotency_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.idempotency_keys (
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    key text NOT NULL,
    request_digest bytea NOT NULL,
    resource_id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE ONLY public.idempotency_keys FORCE ROW LEVEL SECURITY;


--
-- Name: labels; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.labels (
    tenant_id uuid NOT NULL,
    pair uuid NOT NULL,
    owner_id uuid NOT NULL
);

ALTER TABLE ONLY public.labels FORCE ROW LEVEL SECURITY;


--
-- Name: last_recovery; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.last_recovery (
    is_only_row boolean DEFAULT true NOT NULL,
    noticed_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.migrations (
    name text NOT NULL,
    applied_at timestamp with time zone DEFAULT now()
);


--
-- Name: model_replies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.model_replies (
    question_id uuid NOT NULL,
    version integer NOT NULL,
    request_digest bytea NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    status smallint NOT NULL,
    body bytea NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);

ALTER TABLE ONLY public.model_replies FORCE ROW LEVEL SECURITY;


--
-- Name: priors; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.priors (
    question_id uuid NOT NULL,
    since_version integer NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    similarity double precision[] NOT NULL,
    page_counts integer[] NOT NULL
);

ALTER TABLE ONLY public.priors FORCE ROW LEVEL SECURITY;


--
-- Name: question_documents; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.question_documents (
    document_id uuid NOT NULL,
    question_id uuid NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    groups text[] NOT NULL
);

ALTER TABLE ONLY public.question_documents FORCE ROW LEVEL SECURITY;


--
-- Name: questions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.questions (
    id uuid NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    question text NOT NULL,
    answer_type json,
    document_ids uuid[] NOT NULL,
    collection_id uuid,
    filter jsonb DEFAULT '{}'::jsonb NOT NULL,
    asker_groups text[],
    follows uuid,
    earlier json DEFAULT '[]'::json NOT NULL,
    batch_id uuid,
    cell integer,
    early boolean NOT NULL,
    budget jsonb NOT NULL,
    seed bigint NOT NULL,
    priority smallint NOT NULL,
    deadline timestamp with time zone NOT NULL,
    external_id text,
    metadata jsonb NOT NULL,
    state text DEFAULT 'queued'::text NOT NULL,
    progress json,
    result json,
    error json,
    model_calls integer DEFAULT 0 NOT NULL,
    input_tokens bigint DEFAULT 0 NOT NULL,
    output_tokens bigint DEFAULT 0 NOT NULL,
    last_event integer DEFAULT 0 NOT NULL,
    open_round integer,
    round_started_at timestamp with time zone,
    traceparent text,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    CONSTRAINT questions_state_check CHECK ((state = ANY (ARRAY['queued'::text, 'running'::text, 'done'::text, 'failed'::text, 'cancelled'::text])))
);

ALTER TABLE ONLY public.questions FORCE ROW LEVEL SECURITY;


--
-- Name: requests_made; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.requests_made (
    tenant_id uuid NOT NULL,
    since timestamp with time zone NOT NULL,
    requests bigint NOT NULL
);

ALTER TABLE ONLY public.requests_made FORCE ROW LEVEL SECURITY;


--
-- Name: revisions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.revisions (
    content_id uuid NOT NULL,
    revision integer NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    page_count integer NOT NULL,
    passes json NOT NULL,
    unreadable_pages integer[] NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE ONLY public.revisions FORCE ROW LEVEL SECURITY;


--
-- Name: sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sessions (
    digest bytea NOT NULL,
    key_id uuid NOT NULL,
    is_link boolean NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: steps; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.steps (
    id bigint NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    content_id uuid,
    question_id uuid,
    job_id uuid GENERATED ALWAYS AS (COALESCE(question_id, content_id)) STORED NOT NULL,
    name text NOT NULL,
    "position" integer NOT NULL,
    role text NOT NULL,
    priority smallint NOT NULL,
    turn timestamp with time zone NOT NULL,
    state text NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    lost_leases integer DEFAULT 0 NOT NULL,
    waits integer DEFAULT 0 NOT NULL,
    lease uuid,
    due_at timestamp with time zone,
    ready_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    traceparent text,
    CONSTRAINT steps_state_check CHECK ((state = ANY (ARRAY['waiting'::text, 'delayed'::text, 'ready'::text, 'queued'::text, 'running'::text])))
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');

ALTER TABLE ONLY public.steps FORCE ROW LEVEL SECURITY;


--
-- Name: steps_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.steps ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.steps_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: sweeps_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.sweeps ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.sweeps_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: tenants; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tenants (
    tenant_id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    requests_per_minute bigint,
    queued_jobs bigint,
    stored_bytes bigint,
    tokens_per_day bigint,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE ONLY public.tenants FORCE ROW LEVEL SECURITY;


--
-- Name: tokens_spent; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens_spent (
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    day date NOT NULL,
    shard integer NOT NULL,
    tokens bigint NOT NULL
);

ALTER TABLE ONLY public.tokens_spent FORCE ROW LEVEL SECURITY;


--
-- Name: totals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.totals (
    name text NOT NULL,
    labels jsonb NOT NULL,
    shard integer NOT NULL,
    value double precision NOT NULL
);


--
-- Name: versions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.versions (
    question_id uuid NOT NULL,
    version integer NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    step text NOT NULL,
    next_step text,
    ends_round boolean NOT NULL,
    state json NOT NULL,
    trace_key text,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);

ALTER TABLE ONLY public.versions FORCE ROW LEVEL SECURITY;


--
-- Name: webhooks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.webhooks (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    url text NOT NULL,
    events text[] NOT NULL,
    description text,
    secret text NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);

ALTER TABLE ONLY public.webhooks FORCE ROW LEVEL SECURITY;


--
-- Data for Name: api_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.api_keys (id, tenant_id, digest, hint, name, created_at, scopes, groups, expires_at, revoked_at) FROM stdin;
c28e1dc5-ae25-4852-8051-fb01a40ddac0	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	\\x92c22b1f74d69bbac59ce6d57a43797f54705e71948212c1506b7a427c341a40	ph_Yt30Ew	\N	2027-01-04 15:38:03.436598+00	{admin}	{}	\N	\N
\.


--
-- Data for Name: audit_log; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.audit_log (id, tenant_id, created_at, actor, action, resources) FROM stdin;
e8bd346a-ff25-419e-bf6a-8321cc3d2cd5	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:03.549726+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	upload_document	{ddd89317-74b5-43ff-a315-3e8e105f2e90}
68e9c2db-0788-4c3f-aa9d-74f9b0aac3d0	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:03.563238+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_document	{ddd89317-74b5-43ff-a315-3e8e105f2e90}
64ac754a-4706-4b7e-998c-1988ddcb843d	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:04.4139+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	upload_document	{3509efc8-3a64-4172-a6f2-0c0c691da7e5}
5ed07c69-fbe2-451b-aa46-b89bbb14c994	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:04.420794+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_document	{3509efc8-3a64-4172-a6f2-0c0c691da7e5}
63ddd81c-bb04-4bd8-9d39-5cb90bf11e24	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:05.037622+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	submit_question	{a8c79008-65df-4f76-9a31-e1d5f02a2627,3509efc8-3a64-4172-a6f2-0c0c691da7e5}
74738e38-ae1e-4c45-9a0f-fca41abfa79a	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:05.04422+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_question	{a8c79008-65df-4f76-9a31-e1d5f02a2627}
97ceaa90-9334-4aa3-a100-a405406457be	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:05.887069+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	submit_question	{196716d2-da81-4b8d-ad07-cc34606a06c3,a8c79008-65df-4f76-9a31-e1d5f02a2627,3509efc8-3a64-4172-a6f2-0c0c691da7e5}
add75bea-9894-42b7-b056-1fa14526a81f	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:05.892851+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_question	{196716d2-da81-4b8d-ad07-cc34606a06c3}
87043b8f-70ed-4ef2-886f-98bc2c4db96f	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:06.164951+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	create_collection	{f462ddaf-6145-4b3a-b6da-b3113e6b0918,ddd89317-74b5-43ff-a315-3e8e105f2e90,3509efc8-3a64-4172-a6f2-0c0c691da7e5}
e4adade9-ba08-4d58-a33b-9c503b652c9d	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:06.175004+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	submit_batch	{3509efc8-3a64-4172-a6f2-0c0c691da7e5,45af4f6e-2245-43ab-b4c9-949dae1e411e}
199a8369-9f9e-4d90-8343-870c0966b4b3	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:06.182706+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_batch	{45af4f6e-2245-43ab-b4c9-949dae1e411e}
3d8d9bcf-9392-4510-964a-6fdef9270e07	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:06.620142+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	list_documents	{3509efc8-3a64-4172-a6f2-0c0c691da7e5,ddd89317-74b5-43ff-a315-3e8e105f2e90}
b3d9041a-ca46-4c13-b77b-0d97fad43fa1	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:06.623915+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_file	{3509efc8-3a64-4172-a6f2-0c0c691da7e5}
03fa0bd1-21c2-4b62-9ecc-e955f6d7012d	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:06.639422+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_page_image	{3509efc8-3a64-4172-a6f2-0c0c691da7e5}
378bd6a9-a4df-47e8-b27e-b3ba915acd4f	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:06.975803+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_file	{ddd89317-74b5-43ff-a315-3e8e105f2e90}
75d002b6-d585-47e6-842f-708c32dcd73e	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:06.982534+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_page_image	{ddd89317-74b5-43ff-a315-3e8e105f2e90}
ba471864-4406-4bbb-afb2-229ba78f95d3	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.011393+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	list_questions	{196716d2-da81-4b8d-ad07-cc34606a06c3,a8c79008-65df-4f76-9a31-e1d5f02a2627}
86859f01-e1ba-4038-8989-06b5f3d7e887	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.015626+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	list_batches	{45af4f6e-2245-43ab-b4c9-949dae1e411e}
442ef1c8-d6fc-452e-a721-ed806d26fe82	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.018334+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_document	{3509efc8-3a64-4172-a6f2-0c0c691da7e5}
a0019236-5f55-410d-a30b-3da72b8efdf6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.021007+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_outline	{3509efc8-3a64-4172-a6f2-0c0c691da7e5}
d09ca554-bca5-4387-9288-2106ac70c9e4	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.02377+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_page_text	{3509efc8-3a64-4172-a6f2-0c0c691da7e5}
7eeda85d-20f0-4012-a362-be5dee05b553	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.026473+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_page_text	{3509efc8-3a64-4172-a6f2-0c0c691da7e5}
b712774f-dbaf-4607-a466-407a82e404f5	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.028939+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_page_text	{3509efc8-3a64-4172-a6f2-0c0c691da7e5}
1c54c6af-940a-41b8-a266-4df757457e64	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.031349+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_document	{ddd89317-74b5-43ff-a315-3e8e105f2e90}
d52a7898-b144-4be8-b5b3-9f676fa725ce	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.033605+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_outline	{ddd89317-74b5-43ff-a315-3e8e105f2e90}
047bbf4e-b724-45ed-b9fd-0eacb32ab058	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.036002+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_page_text	{ddd89317-74b5-43ff-a315-3e8e105f2e90}
af24b3b7-8776-44b7-81d0-232777fa8e7e	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.038779+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_question	{196716d2-da81-4b8d-ad07-cc34606a06c3}
95cf47d0-d5a6-4775-8a7a-032a71906c5d	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.042692+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_rounds	{196716d2-da81-4b8d-ad07-cc34606a06c3}
8c2bdf51-57d1-4d91-a547-afca838685c6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.045234+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_question	{a8c79008-65df-4f76-9a31-e1d5f02a2627}
164ebeff-de83-434d-9a80-80e72fa1a422	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.048325+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_rounds	{a8c79008-65df-4f76-9a31-e1d5f02a2627}
434c041f-bedb-4833-b1f8-f35197e8a689	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.051416+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	list_collections	{}
c845513e-c95c-44b3-86c7-4dd0b617f2a1	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.054384+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	get_batch	{45af4f6e-2245-43ab-b4c9-949dae1e411e}
e29f51bc-3b27-4e03-b350-89f15bf73bf1	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.057901+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	list_cells	{45af4f6e-2245-43ab-b4c9-949dae1e411e}
151d2bce-4527-4735-b947-836d9cc773ae	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.061065+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	stream_events	{196716d2-da81-4b8d-ad07-cc34606a06c3}
367c5cda-3d6b-4357-a913-55ba3c8a006c	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04 15:38:07.066542+00	key:c28e1dc5-ae25-4852-8051-fb01a40ddac0	stream_events	{a8c79008-65df-4f76-9a31-e1d5f02a2627}
\.


--
-- Data for Name: batch_documents; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.batch_documents (batch_id, "position", tenant_id, document_id, groups) FROM stdin;
45af4f6e-2245-43ab-b4c9-949dae1e411e	0	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	3509efc8-3a64-4172-a6f2-0c0c691da7e5	{}
\.


--
-- Data for Name: batches; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.batches (id, tenant_id, name, questions, external_id, metadata, state, traceparent, created_at, started_at, finished_at) FROM stdin;
45af4f6e-2245-43ab-b4c9-949dae1e411e	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	\N	[{"question": "Case 15: how wide is the dam?", "name": null, "answer_type": null}]	\N	{}	done	00-cfaaecbee8838b8c6a3e287517030df2-e42f5c2f9ae73105-03	2027-01-04 15:38:06.170776+00	2027-01-04 15:38:06.183421+00	2027-01-04 15:38:06.597619+00
\.


--
-- Data for Name: catalogue; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.catalogue (content_id, first_page, tenant_id, page_count, words, embedder, vectors, sketches) FROM stdin;
8b89f2bb-1fa3-4afb-850b-727f813a593b	0	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	1	'f1bb0e41b':1 'f29b32830':1 'f38e02934':1 'f68d05cd9':1 'fa5df6c82':1 'fb0ba798a':1 'p1bb0e41b':1 'p29b32830':1 'p38e02934':1 'p68d05cd9':1 'pa5df6c82':1 'pb0ba798a':1	29cc05f055a2ebe3/384	{"[-0.016296387,0.07702637,-0.017303467,0.004398346,-0.02520752,-0.03050232,0.01159668,0.014602661,-0.08001709,0.05911255,-0.00969696,0.048706055,0.03250122,-0.02949524,0.010803223,-0.04849243,-0.054504395,0.02909851,-0.11981201,-0.02720642,0.08538818,-0.06427002,0.016403198,-0.07312012,-0.011299133,0.0473938,-0.02279663,-0.018707275,0.026992798,-0.016204834,0.01890564,-0.053588867,-0.05380249,-0.02720642,0.030807495,-0.064819336,0.06347656,0.048309326,-0.023406982,-0.05899048,0.02999878,0.076171875,0.032714844,-0.06048584,0.051696777,0.03930664,-0.019607544,-0.04348755,0.049591064,-0.00069999695,0.053894043,0.09051514,0.025894165,0.10601807,0.039886475,0.025497437,0.00059986115,-0.06161499,0.007896423,-0.09838867,-0.011497498,-0.03829956,0.06060791,0.036712646,-0.09362793,-0.026397705,-0.04849243,0.12359619,-0.1038208,0.008102417,0.03768921,-0.009803772,-0.02659607,-0.03781128,-0.008201599,0.031204224,0.040008545,0.11468506,-0.08068848,-0.051513672,-0.06958008,0.016494751,-0.024002075,0.03439331,-0.027999878,0.02609253,0.07489014,-0.030593872,0.045196533,-0.0025997162,0.015296936,0.12432861,-0.062927246,0.04458618,0.02619934,-0.024902344,-0.09088135,-0.052001953,-0.021102905,-0.057006836,0.0011997223,0.00069999695,0.03338623,0.024398804,-0.018997192,0.009300232,-0.0027008057,0.10229492,-0.022399902,0.0546875,0.042999268,-0.07977295,0.0056991577,0.06149292,0.011703491,-0.0008997917,-0.02909851,-0.042907715,-0.07208252,-0.013198853,-0.018600464,0.018005371,-0.061401367,-0.010902405,0.04800415,-0.0010995865,-0.008300781,-0.028198242,0.016799927,-0.059814453,0.0051994324,-0.026306152,0.025405884,0.15991211,-0.02999878,0.022003174,0.016098022,0.049194336,0.09851074,-0.036895752,-0.0023002625,-0.060791016,0.07800293,-0.031585693,0.022705078,0.0073013306,-0.08807373,0.006401062,-0.095825195,-0.037994385,-0.06500244,-0.053710938,0.02420044,0.020202637,0.0847168,-0.09338379,0.016799927,0.007896423,0.08538818,0.05331421,0.0037002563,0.08758545,-0.08282471,-0.026794434,0.0052986145,-0.015098572,0.0748291,-0.05731201,0.039886475,-0.016204834,0.06878662,-0.00920105,0.0070991516,-0.01360321,0.00969696,-0.04748535,-0.010498047,-0.018096924,0.030303955,0.065979004,0.05758667,-0.032806396,0.077819824,-0.039489746,-0.0748291,0.021102905,0.021102905,0.03640747,-0.05279541,-0.008903503,0.049591064,-0.014099121,0.076171875,-0.030197144,0.031707764,-0.031311035,-0.05050659,-0.05911255,-0.015098572,-0.084106445,-0.017807007,0.057800293,-0.13635254,0.02760315,0.031402588,-0.022903442,0.058410645,-0.024093628,-0.10888672,0.074279785,-0.017593384,-0.0037002563,0.018600464,-0.08001709,0.05230713,-0.016693115,0.0035991669,0.012298584,-0.014297485,0.091674805,0.0010004044,-0.042388916,-0.050109863,-0.011497498,-0.0473938,-0.0035991669,-0.10638428,0.027999878,-0.030303955,0.049102783,-0.007499695,-0.00080013275,0.012199402,0.062927246,0.037506104,0.04019165,-0.016098022,0.02319336,-0.02619934,-0.06100464,0.056884766,-0.048797607,-0.02760315,-0.0030994415,0.09307861,0.051208496,0.016906738,0.0051002502,-0.08642578,-0.017807007,0.022705078,0.045196533,0.0030994415,0.068481445,0.057495117,-0.018295288,-0.08850098,-0.0692749,0.08068848,-0.080078125,0.03970337,-0.029006958,-0.070129395,0.032104492,0.028305054,0.026901245,-0.057006836,-0.12261963,0.0119018555,0.06750488,-0.05758667,0.003200531,-0.011299133,0.011299133,-0.0513916,0.018707275,0.032989502,-0.038513184,0.006801605,-0.059692383,-0.016296387,0.094177246,-0.0256958,-0.012802124,-0.020599365,0.031402588,-0.004600525,-0.06311035,-0.042510986,0.036499023,0.02709961,-0.08557129,-0.021896362,-0.020996094,0.072387695,0.08087158,0.0020008087,0.036193848,-0.04510498,0.004501343,0.099975586,0.05279541,0.008201599,-0.009902954,-0.027496338,0.049804688,-0.10461426,-0.07312012,-0.011398315,-0.02520752,-0.002500534,-0.05709839,0.075683594,0.004501343,-0.022399902,-0.02420044,-0.048309326,-0.003200531,0.08190918,0.00080013275,0.037200928,-0.05331421,-0.0015001297,0.024902344,0.058288574,0.02520752,0.015602112,0.07702637,-0.042785645,-0.03439331,-0.0143966675,0.0335083,-0.037109375,-0.09887695,-0.009803772,-0.02420044,-0.03768921,0.004501343,0.0368042,0.0054016113,-0.053588867,-0.022903442,-0.012702942,0.0027008057,0.004299164,0.049804688,-0.029800415,0.059692383,-0.055908203,-0.0059013367,-0.14233398,-0.02859497,0.08532715,-0.000100016594,0.12683105,0.016204834,-0.02909851,0.076293945,-0.0005002022,0.07659912,0.11602783,-0.0055007935,-0.022598267,0.021896362,-0.045684814,0.03100586,0.011497498,0.047210693,0.022705078,-0.0074005127,0.10961914,0.06008911,0.047912598,-0.014198303,0.107177734,-0.06439209,-0.016296387,0.05429077,0.019805908,0.054901123,-0.07867432,0.0018997192,0.02609253,-0.097595215]"}	{010100110101101001001010010010100010110011101100101111111010001100010110000111000101011010110110000011110101011011100000010010001010110111100010110100001110111111001010101010100011101001110010101000000101101001001010110110000001010011110100100011110011111000101001110011010101101001000100011000111101111001000000110000111001111100010000011100011101000010110101100101111011101001110110}
e8abae85-42d8-45ec-b47d-f5f32e29dfd5	0	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	3	'f1bb0e41b':1 'f48299514':1 'f6716f641':1 'f84e9bbee':1 'fb0ba798a':1 'fb7864c1d':1 'p1bb0e41b':1 'p2b77e3e2':2,3 'p48299514':1 'p6716f641':1 'pb0ba798a':1 'pb7864c1d':1	29cc05f055a2ebe3/384	{"[0.04348755,0.06109619,-0.036193848,-0.07397461,-0.037902832,-0.0066986084,0.016296387,0.0102005005,-0.09991455,-0.05731201,0.047302246,-0.02079773,-0.04269409,0.0037994385,-0.0065994263,-0.020706177,-0.032592773,-0.018203735,-0.09588623,-0.0184021,0.06567383,0.0119018555,-0.03250122,-0.06109619,-0.045898438,0.07281494,0.006099701,-0.031402588,0.05230713,-0.109680176,0.038085938,-0.0184021,-0.026504517,0.04550171,0.04159546,0.0030994415,0.0149002075,0.06359863,-0.02180481,0.035705566,-0.012397766,0.06518555,-0.025497437,-0.021606445,0.07861328,0.018295288,0.10168457,-0.0070991516,-0.000100016594,-0.0041007996,0.046203613,0.059692383,0.05709839,0.105773926,0.0084991455,0.07092285,0.029907227,-0.033691406,-0.07702637,-0.026504517,0.017196655,-0.011001587,0.00040006638,0.0546875,-0.012001038,0.010696411,-0.09100342,0.097229004,-0.044708252,0.009002686,0.036102295,0.032287598,0.010002136,-0.073913574,-0.01360321,0.017303467,0.01309967,0.05731201,0.0030002594,-0.048614502,-0.06060791,-0.036987305,-0.0519104,-0.040008545,0.037200928,-0.042114258,0.0869751,0.011398315,0.0010995865,-0.006099701,-0.034484863,0.02670288,-0.064086914,0.05050659,0.064819336,0.010902405,-0.10797119,-0.09637451,-0.022506714,-0.016693115,0.0069007874,0.009300232,0.00289917,0.06567383,-0.058013916,0.057403564,0.020492554,0.13049316,-0.015403748,0.0011997223,0.01159668,-0.0184021,-0.00630188,0.02619934,-0.041809082,-0.031585693,-0.039489746,-0.044006348,-0.088378906,0.004398346,0.0368042,-0.054595947,-0.10119629,0.021896362,0.037994385,0.07647705,-0.05340576,-0.1026001,0.0519104,-0.12585449,0.09197998,-0.054107666,-0.057495117,0.07421875,-0.05859375,0.0018997192,0.020492554,0.08441162,0.021896362,-0.007598877,-0.021896362,-0.070373535,0.058502197,-0.055389404,0.017700195,0.004901886,-0.0960083,0.031707764,0.010101318,-0.03781128,0.0149002075,0.004501343,-0.0368042,-0.0017995834,0.035186768,-0.05090332,0.095214844,-0.021896362,0.04168701,0.039886475,-0.02760315,0.031402588,-0.052001953,0.02609253,-0.03491211,-0.025604248,0.04058838,-0.0034999847,-0.029296875,0.031402588,0.0637207,-0.03491211,-0.0440979,0.046905518,-0.034484863,-0.013198853,-0.013702393,-0.009597778,0.03491211,0.059509277,0.024398804,0.006198883,0.08709717,-0.020996094,-0.015602112,-0.035003662,0.048309326,0.075683594,-0.02709961,-0.0362854,-0.00029993057,-0.012001038,0.08807373,0.010398865,0.050689697,-0.03149414,0.012802124,-0.019805908,0.025100708,-0.080078125,-0.012001038,0.031585693,-0.08392334,0.021392822,0.029296875,-0.0051994324,0.027496338,0.0010995865,-0.049804688,0.10662842,0.0034008026,-0.003900528,0.051208496,-0.0513916,-0.052612305,-0.049804688,0.06878662,-0.046295166,0.0102005005,0.0070991516,-0.008399963,-0.039794922,-0.08392334,-0.024307251,-0.024093628,-0.00630188,-0.08557129,0.045288086,-0.08648682,0.03781128,0.0070991516,0.08630371,-0.060394287,0.059387207,-0.029296875,0.090026855,-0.0012998581,0.06732178,-0.062286377,-0.059387207,0.046813965,-0.07019043,0.027404785,-0.024505615,0.103027344,0.018096924,0.05731201,-0.004600525,-0.09527588,-0.04360962,-0.012397766,-0.041412354,0.024398804,0.05670166,0.025894165,0.0368042,-0.11029053,-0.058410645,0.038391113,-0.08441162,0.09552002,-0.02760315,-0.04058838,0.049713135,-0.0102005005,0.08898926,-0.0020008087,-0.1282959,0.031204224,0.014701843,-0.028701782,0.016799927,-0.04071045,0.06829834,-0.11608887,0.022994995,0.06817627,-0.031097412,0.14050293,-0.083618164,0.02949524,0.014602661,0.019500732,-0.015197754,0.029403687,0.015899658,-0.090270996,-0.013198853,-0.08337402,0.030395508,0.03579712,-0.119628906,-0.05899048,-0.073791504,0.07489014,0.06567383,-0.014602661,0.004600525,-0.027893066,-0.04989624,0.00630188,0.0032997131,0.04510498,-0.03768921,0.033111572,0.03250122,-0.07507324,0.0102005005,0.043792725,-0.027297974,0.041809082,-0.11767578,0.13745117,-0.012901306,-0.036193848,0.000100016594,-0.07867432,0.072021484,0.030899048,0.01159668,0.05441284,-0.030700684,0.040496826,0.011299133,0.109680176,0.0027008057,-0.0059013367,0.035095215,-0.07519531,-0.053985596,0.0017004013,-0.034088135,-0.053009033,-0.021606445,0.00029993057,-0.04348755,-0.020401001,-0.028198242,0.045013428,0.019607544,-0.00289917,0.045196533,-0.019500732,0.010002136,-0.015792847,-0,-0.022705078,0.06768799,-0.06201172,-0.044708252,-0.008598328,-0.0066986084,0.08380127,0.007701874,0.11407471,0.06048584,-0.034606934,0.05429077,0.019302368,0.02609253,-0.0119018555,-0.02029419,0.004501343,0.055908203,0.0015001297,0.09741211,-0.04321289,0.043792725,0.05770874,-0.0073013306,0.08258057,0.03338623,-0.0025997162,0.025894165,0.09680176,0.004699707,-0.006401062,0.09942627,-0.010299683,0.026901245,-0.09631348,-0.031402588,0.013801575,-0.030303955]","[-0.009399414,-0.033203125,0.051513672,0.04598999,-0.07220459,0.026000977,0.0041007996,0.0546875,0.006198883,0.02960205,-0.03930664,0.0440979,0.01890564,-0.0020999908,0.031311035,0.019805908,-0.02709961,0.043304443,-0.016098022,-0.018005371,0.010696411,0.0025997162,0.022399902,-0.044006348,0.036193848,0.0059013367,0.10369873,0.0055999756,0.08300781,0.051513672,-0.039886475,0.051513672,0.04849243,-0.010498047,0.0236969,-0.008300781,-0.097229004,-0.054595947,0.039001465,-0.025299072,0.010299683,0.013298035,-0.0012998581,-0.014701843,-0.10107422,-0.008598328,0.15759277,-0.0335083,-0.0143966675,0.012397766,0.008003235,0.019500732,-0.012496948,0.007896423,-0.011497498,-0.009300232,0.011703491,0.0637207,-0.033294678,0.040985107,0.0869751,0.075683594,0.019302368,-0.0184021,0.006500244,0.0059013367,0.064575195,0.038604736,-0.055114746,-0.042510986,-0.007598877,0.012901306,0.08001709,-0.023406982,-0.058410645,0.028503418,0.033691406,0.019607544,-0.031402588,-0.09136963,-0.02520752,-0.06958008,0.006401062,-0.01499939,-0.032196045,-0.036193848,0.07879639,0.058288574,0.052001953,-0.028503418,0.0836792,0.0184021,-0.024505615,-0.04348755,0.009498596,0.07281494,-0.03201294,0.06060791,-0.06689453,0.020202637,0.00289917,0.08691406,0.061706543,0.01789856,-0.039093018,0.0018997192,-0.03768921,0.00289917,-0.021606445,-0.024002075,0.080322266,-0.050811768,0.0184021,-0.031204224,0.01890564,-0.06921387,-0.028305054,0.0071983337,0.056793213,0.124572754,0.031585693,0.033813477,-0.006198883,0.022903442,0.02279663,0.030303955,0.036712646,0.006099701,0.03869629,-0.019104004,0.036102295,-0.08502197,0.01499939,0.013900757,-0.039611816,0.08709717,-0.04348755,-0.06317139,-0.074523926,-0.05178833,0.04699707,0.038513184,-0.084472656,-0.07531738,-0.032592773,0.09613037,0.0149002075,-0.022994995,0.0073013306,-0.058502197,0.05621338,-0.016296387,0.009300232,0.0020999908,0.02319336,-0.0065994263,0.00069999695,-0.06427002,-0.024505615,0.013999939,-0.08929443,0.00080013275,0.02949524,0.039398193,-0.07067871,-0.020599365,0.010902405,0.023406982,0.05230713,-0.040985107,-0.032196045,0.0513916,0.012802124,-0.0037994385,-0.05480957,0.07141113,0.1295166,0.028305054,-0.031311035,0.00969696,0.018203735,0.06518555,-0.020401001,-0.08251953,-0.018203735,-0.010398865,-0.029205322,-0.042999268,0.05218506,-0.0034999847,-0.01260376,-0.0059013367,0.012397766,0.07891846,0.05770874,-0.009399414,-0.06842041,-0.09387207,-0.06542969,-0.0030994415,0.00289917,-0.067871094,0.08917236,0.0637207,0.052886963,-0.02670288,-0.1237793,-0.060699463,0.019302368,0.024902344,-0.07159424,0.034606934,-0.07910156,0.11468506,-0.02909851,-0.078125,0.05609131,-0.062286377,-0.05819702,-0.027694702,-0.02330017,0.003900528,-0.009902954,0.022994995,-0.024307251,0.016296387,-0.091796875,0.01550293,0.028503418,-0.06021118,-0.06689453,-0.022903442,-0.023101807,-0.041503906,0.017700195,-0.04699707,-0.016693115,0.037994385,0.04260254,-0.12042236,0.021194458,0.090270996,0.0703125,-0.0836792,-0.053710938,-0.004901886,0.039215088,0.03289795,-0.060394287,-0.024795532,0.0040016174,-0.09942627,0.035491943,-0.05569458,-0.019897461,-0.02279663,-0.037994385,-0.12231445,-0.029800415,0.04019165,0.04989624,-0.07159424,-0.036102295,0.07458496,-0.025802612,-0.013397217,0.026397705,-0.06738281,-0.09698486,-0.078186035,-0.02709961,-0.028900146,-0.07861328,0.004299164,-0.04940796,-0.03540039,0.0184021,-0.01210022,0.004600525,0.006500244,0.070129395,-0.007701874,0.04888916,-0.010002136,-0.07067871,0.012199402,-0.068481445,0.018798828,0.034088135,-0.015403748,0.09710693,-0.07598877,0.047302246,0.03050232,-0.01499939,0.018600464,0.016906738,-0.070373535,0.06652832,-0.0552063,-0.097229004,-0.05218506,-0.046203613,-0.11608887,0.044708252,-0.045196533,-0.007598877,-0.07128906,0.068725586,-0.066589355,-0.016494751,0.055603027,-0.064575195,0.077819824,0.03491211,0.1315918,0.027999878,0.015899658,0.038513184,-0.0010995865,-0.034606934,0.018493652,-0.006000519,-0.055511475,-0.027893066,0.018096924,-0.008399963,0.045013428,-0.0071983337,-0.0041007996,0.006401062,0.103881836,0.0054016113,-0.122802734,0.008003235,0.08331299,0.058410645,0.022903442,-0.043914795,-0.023498535,0.08258057,0.01789856,0.0066986084,-0.06341553,0.06567383,0.025497437,-0.014503479,0.13964844,-0.02079773,-0.012702942,0.011299133,0.00630188,0.04638672,-0.046295166,0.07550049,-0.040802002,0.07739258,0.03338623,-0.062683105,0.072021484,0.053100586,0.015602112,-0.045806885,0.009101868,0.017593384,-0.043395996,0.04031372,-0.016799927,-0.01739502,-0.101501465,-0.05960083,-0.054901123,0.027893066,0.05670166,-0.034698486,0.003200531,0.15283203,0.002500534,-0.02330017,0.07940674,0.060394287,0.1138916,-0.051086426,0.020492554]","[-0.009399414,-0.033203125,0.051513672,0.04598999,-0.07220459,0.026000977,0.0041007996,0.0546875,0.006198883,0.02960205,-0.03930664,0.0440979,0.01890564,-0.0020999908,0.031311035,0.019805908,-0.02709961,0.043304443,-0.016098022,-0.018005371,0.010696411,0.0025997162,0.022399902,-0.044006348,0.036193848,0.0059013367,0.10369873,0.0055999756,0.08300781,0.051513672,-0.039886475,0.051513672,0.04849243,-0.010498047,0.0236969,-0.008300781,-0.097229004,-0.054595947,0.039001465,-0.025299072,0.010299683,0.013298035,-0.0012998581,-0.014701843,-0.10107422,-0.008598328,0.15759277,-0.0335083,-0.0143966675,0.012397766,0.008003235,0.019500732,-0.012496948,0.007896423,-0.011497498,-0.009300232,0.011703491,0.0637207,-0.033294678,0.040985107,0.0869751,0.075683594,0.019302368,-0.0184021,0.006500244,0.0059013367,0.064575195,0.038604736,-0.055114746,-0.042510986,-0.007598877,0.012901306,0.08001709,-0.023406982,-0.058410645,0.028503418,0.033691406,0.019607544,-0.031402588,-0.09136963,-0.02520752,-0.06958008,0.006401062,-0.01499939,-0.032196045,-0.036193848,0.07879639,0.058288574,0.052001953,-0.028503418,0.0836792,0.0184021,-0.024505615,-0.04348755,0.009498596,0.07281494,-0.03201294,0.06060791,-0.06689453,0.020202637,0.00289917,0.08691406,0.061706543,0.01789856,-0.039093018,0.0018997192,-0.03768921,0.00289917,-0.021606445,-0.024002075,0.080322266,-0.050811768,0.0184021,-0.031204224,0.01890564,-0.06921387,-0.028305054,0.0071983337,0.056793213,0.124572754,0.031585693,0.033813477,-0.006198883,0.022903442,0.02279663,0.030303955,0.036712646,0.006099701,0.03869629,-0.019104004,0.036102295,-0.08502197,0.01499939,0.013900757,-0.039611816,0.08709717,-0.04348755,-0.06317139,-0.074523926,-0.05178833,0.04699707,0.038513184,-0.084472656,-0.07531738,-0.032592773,0.09613037,0.0149002075,-0.022994995,0.0073013306,-0.058502197,0.05621338,-0.016296387,0.009300232,0.0020999908,0.02319336,-0.0065994263,0.00069999695,-0.06427002,-0.024505615,0.013999939,-0.08929443,0.00080013275,0.02949524,0.039398193,-0.07067871,-0.020599365,0.010902405,0.023406982,0.05230713,-0.040985107,-0.032196045,0.0513916,0.012802124,-0.0037994385,-0.05480957,0.07141113,0.1295166,0.028305054,-0.031311035,0.00969696,0.018203735,0.06518555,-0.020401001,-0.08251953,-0.018203735,-0.010398865,-0.029205322,-0.042999268,0.05218506,-0.0034999847,-0.01260376,-0.0059013367,0.012397766,0.07891846,0.05770874,-0.009399414,-0.06842041,-0.09387207,-0.06542969,-0.0030994415,0.00289917,-0.067871094,0.08917236,0.0637207,0.052886963,-0.02670288,-0.1237793,-0.060699463,0.019302368,0.024902344,-0.07159424,0.034606934,-0.07910156,0.11468506,-0.02909851,-0.078125,0.05609131,-0.062286377,-0.05819702,-0.027694702,-0.02330017,0.003900528,-0.009902954,0.022994995,-0.024307251,0.016296387,-0.091796875,0.01550293,0.028503418,-0.06021118,-0.06689453,-0.022903442,-0.023101807,-0.041503906,0.017700195,-0.04699707,-0.016693115,0.037994385,0.04260254,-0.12042236,0.021194458,0.090270996,0.0703125,-0.0836792,-0.053710938,-0.004901886,0.039215088,0.03289795,-0.060394287,-0.024795532,0.0040016174,-0.09942627,0.035491943,-0.05569458,-0.019897461,-0.02279663,-0.037994385,-0.12231445,-0.029800415,0.04019165,0.04989624,-0.07159424,-0.036102295,0.07458496,-0.025802612,-0.013397217,0.026397705,-0.06738281,-0.09698486,-0.078186035,-0.02709961,-0.028900146,-0.07861328,0.004299164,-0.04940796,-0.03540039,0.0184021,-0.01210022,0.004600525,0.006500244,0.070129395,-0.007701874,0.04888916,-0.010002136,-0.07067871,0.012199402,-0.068481445,0.018798828,0.034088135,-0.015403748,0.09710693,-0.07598877,0.047302246,0.03050232,-0.01499939,0.018600464,0.016906738,-0.070373535,0.06652832,-0.0552063,-0.097229004,-0.05218506,-0.046203613,-0.11608887,0.044708252,-0.045196533,-0.007598877,-0.07128906,0.068725586,-0.066589355,-0.016494751,0.055603027,-0.064575195,0.077819824,0.03491211,0.1315918,0.027999878,0.015899658,0.038513184,-0.0010995865,-0.034606934,0.018493652,-0.006000519,-0.055511475,-0.027893066,0.018096924,-0.008399963,0.045013428,-0.0071983337,-0.0041007996,0.006401062,0.103881836,0.0054016113,-0.122802734,0.008003235,0.08331299,0.058410645,0.022903442,-0.043914795,-0.023498535,0.08258057,0.01789856,0.0066986084,-0.06341553,0.06567383,0.025497437,-0.014503479,0.13964844,-0.02079773,-0.012702942,0.011299133,0.00630188,0.04638672,-0.046295166,0.07550049,-0.040802002,0.07739258,0.03338623,-0.062683105,0.072021484,0.053100586,0.015602112,-0.045806885,0.009101868,0.017593384,-0.043395996,0.04031372,-0.016799927,-0.01739502,-0.101501465,-0.05960083,-0.054901123,0.027893066,0.05670166,-0.034698486,0.003200531,0.15283203,0.002500534,-0.02330017,0.07940674,0.060394287,0.1138916,-0.051086426,0.020492554]"}	{110000110010010000001100011010100111110101001110001111111000101101010111100111100000101110010111000011110111011001000001100111001010010111100010110110110010101101010010011001000011111000110000111010100101101101101000101100000001011101010100101011100000111100101001010011010101101011101100011000110100111011011010100101111011110100100010001101010001000011110111001111011011011101010010,001101111101101101001110111111011010001011000010011101001101111011110001100111000010001110110011010111110101001010100111110111111010110100001100011010101110100101110011100110011101110000001000111000001011100011010100100001010101100000100110111000110010100000011001001000000100101110100101101011011010000010001001011111100100010100111011110011101101001110101101110110100000110111011101,001101111101101101001110111111011010001011000010011101001101111011110001100111000010001110110011010111110101001010100111110111111010110100001100011010101110100101110011100110011101110000001000111000001011100011010100100001010101100000100110111000110010100000011001001000000100101110100101101011011010000010001001011111100100010100111011110011101101001110101101110110100000110111011101}
\.


--
-- Data for Name: collection_documents; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.collection_documents (collection_id, document_id, tenant_id) FROM stdin;
f462ddaf-6145-4b3a-b6da-b3113e6b0918	3509efc8-3a64-4172-a6f2-0c0c691da7e5	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6
f462ddaf-6145-4b3a-b6da-b3113e6b0918	ddd89317-74b5-43ff-a315-3e8e105f2e90	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6
\.


--
-- Data for Name: collections; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.collections (id, tenant_id, name, description, external_id, metadata, created_at) FROM stdin;
f462ddaf-6145-4b3a-b6da-b3113e6b0918	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	dams	\N	\N	{}	2027-01-04 15:38:06.161888+00
\.


--
-- Data for Name: contents; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.contents (id, tenant_id, fingerprint, size, state, reading, revision, revisions_begun, progress, error, warnings, traceparent, started_at, finished_at) FROM stdin;
8b89f2bb-1fa3-4afb-850b-727f813a593b	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	bc9ff9fa759542639e6d9304ecef4a5f00603dc194f400e4ec5e4210d2ef7a70	30	ready	1	2	2	\N	\N	{}	00-dfd2dd2d218d3a2ee8464d88858264c8-77a62d656f8983c0-03	2027-01-04 15:38:04.222254+00	2027-01-04 15:38:04.387451+00
e8abae85-42d8-45ec-b47d-f5f32e29dfd5	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	084d910a3628fe7f7f17d4bd7b9662569c0cf8579b98552ba608f693f4496608	2243	ready	1	2	2	\N	\N	{}	00-570236258fc22b1185ed46f9622dca7e-c2b8af115d7ad281-03	2027-01-04 15:38:04.429412+00	2027-01-04 15:38:05.023258+00
\.


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.deliveries (id, tenant_id, webhook_id, type, data, state, attempts, tries, lease, due_at, created_at, finished_at) FROM stdin;
\.


--
-- Data for Name: documents; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.documents (id, tenant_id, content_id, name, name_codes, groups, external_id, metadata, created_at) FROM stdin;
ddd89317-74b5-43ff-a315-3e8e105f2e90	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	8b89f2bb-1fa3-4afb-850b-727f813a593b	dams.csv	{4286250477}	{engineers}	\N	{}	2027-01-04 15:38:03.546859+00
3509efc8-3a64-4172-a6f2-0c0c691da7e5	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	e8abae85-42d8-45ec-b47d-f5f32e29dfd5	dam-1.pdf	{2212294583,4286250477}	{}	\N	{"year": 2025}	2027-01-04 15:38:04.411425+00
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (question_id, id, tenant_id, type, data, created_at) FROM stdin;
a8c79008-65df-4f76-9a31-e1d5f02a2627	1	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	queued	{"state": "queued"}	2027-01-04 15:38:05.036968+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	2	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	progress	{"round": 1, "step": "select", "message": "Round 1: reading pages 1-3"}	2027-01-04 15:38:05.145404+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	3	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	progress	{"round": 1, "step": "explore", "message": "Looked for the exact words \\u201cspillway\\u201d: 0 found"}	2027-01-04 15:38:05.340304+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	4	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	round	{"round": 1, "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": [], "dead_ends": []}}}	2027-01-04 15:38:05.563995+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	5	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	progress	{"round": 1, "step": "reflect", "message": "Not settled yet: Weighed."}	2027-01-04 15:38:05.720821+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	progress	{"round": 2, "step": "select", "message": "Round 2: reading pages 1-3"}	2027-01-04 15:38:05.767748+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	7	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	progress	{"round": 2, "step": "explore", "message": "Looked for the exact words \\u201cspillway\\u201d: 0 found"}	2027-01-04 15:38:05.792228+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	8	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	round	{"round": 2, "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": ["width of the dam"], "dead_ends": []}}}	2027-01-04 15:38:05.848262+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	9	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	done	{"state": "done", "result": {"status": "answered", "answer": "101", "fields": [], "citations": [{"id": "e1", "document": "dam-1.pdf", "document_id": "3509efc8-3a64-4172-a6f2-0c0c691da7e5", "revision": 2, "page": 1, "page_label": null, "location": null, "kind": "text", "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "fact": null, "table": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "reason": null, "best_guess": null, "coverage": null, "warnings": [], "model": "scripted", "rounds": 2, "usage": {"model_calls": 8, "input_tokens": 8000, "output_tokens": 800}}, "error": null}	2027-01-04 15:38:05.875228+00
196716d2-da81-4b8d-ad07-cc34606a06c3	1	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	queued	{"state": "queued"}	2027-01-04 15:38:05.886705+00
196716d2-da81-4b8d-ad07-cc34606a06c3	2	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	progress	{"round": 1, "step": "select", "message": "Round 1: reading pages 1-3"}	2027-01-04 15:38:05.92999+00
196716d2-da81-4b8d-ad07-cc34606a06c3	3	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	progress	{"round": 1, "step": "explore", "message": "Looked for the exact words \\u201cspillway\\u201d: 0 found"}	2027-01-04 15:38:05.964187+00
196716d2-da81-4b8d-ad07-cc34606a06c3	4	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	round	{"round": 1, "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": ["Case 15: how wide is the dam? Case 15: how wide is the dam?"], "dead_ends": []}}}	2027-01-04 15:38:06.013746+00
196716d2-da81-4b8d-ad07-cc34606a06c3	5	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	progress	{"round": 1, "step": "reflect", "message": "Not settled yet: Weighed."}	2027-01-04 15:38:06.032916+00
196716d2-da81-4b8d-ad07-cc34606a06c3	6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	progress	{"round": 2, "step": "select", "message": "Round 2: reading pages 1-3"}	2027-01-04 15:38:06.052593+00
196716d2-da81-4b8d-ad07-cc34606a06c3	7	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	progress	{"round": 2, "step": "explore", "message": "Looked for the exact words \\u201cspillway\\u201d: 0 found"}	2027-01-04 15:38:06.078971+00
196716d2-da81-4b8d-ad07-cc34606a06c3	8	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	round	{"round": 2, "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": ["Case 15: how wide is the dam? Case 15: how wide is the dam?", "width of the dam"], "dead_ends": []}}}	2027-01-04 15:38:06.127549+00
196716d2-da81-4b8d-ad07-cc34606a06c3	9	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	done	{"state": "done", "result": {"status": "answered", "answer": {"value": 101, "unit": null, "scale": "ones"}, "fields": [], "citations": [{"id": "e1", "document": "dam-1.pdf", "document_id": "3509efc8-3a64-4172-a6f2-0c0c691da7e5", "revision": 2, "page": 1, "page_label": null, "location": null, "kind": "text", "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "fact": null, "table": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "reason": null, "best_guess": null, "coverage": null, "warnings": [], "model": "scripted", "rounds": 2, "usage": {"model_calls": 8, "input_tokens": 8000, "output_tokens": 800}}, "error": null}	2027-01-04 15:38:06.15374+00
d961f0be-85de-400a-b3bc-191e0063d5ce	1	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	queued	{"state": "queued"}	2027-01-04 15:38:06.172976+00
d961f0be-85de-400a-b3bc-191e0063d5ce	2	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	progress	{"round": 1, "step": "select", "message": "Round 1: reading pages 1-3"}	2027-01-04 15:38:06.206226+00
d961f0be-85de-400a-b3bc-191e0063d5ce	3	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	progress	{"round": 1, "step": "explore", "message": "Looked for the exact words \\u201cspillway\\u201d: 0 found"}	2027-01-04 15:38:06.228768+00
d961f0be-85de-400a-b3bc-191e0063d5ce	4	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	round	{"round": 1, "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": [], "dead_ends": []}}}	2027-01-04 15:38:06.274427+00
d961f0be-85de-400a-b3bc-191e0063d5ce	5	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	progress	{"round": 1, "step": "reflect", "message": "Not settled yet: Weighed."}	2027-01-04 15:38:06.293377+00
d961f0be-85de-400a-b3bc-191e0063d5ce	6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	progress	{"round": 2, "step": "select", "message": "Round 2: reading pages 1-3"}	2027-01-04 15:38:06.314242+00
d961f0be-85de-400a-b3bc-191e0063d5ce	7	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	progress	{"round": 2, "step": "explore", "message": "Looked for the exact words \\u201cspillway\\u201d: 0 found"}	2027-01-04 15:38:06.337462+00
d961f0be-85de-400a-b3bc-191e0063d5ce	8	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	round	{"round": 2, "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": ["width of the dam"], "dead_ends": []}}}	2027-01-04 15:38:06.385932+00
d961f0be-85de-400a-b3bc-191e0063d5ce	9	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	done	{"state": "done", "result": {"status": "answered", "answer": "101", "fields": [], "citations": [{"id": "e1", "document": "dam-1.pdf", "document_id": "3509efc8-3a64-4172-a6f2-0c0c691da7e5", "revision": 2, "page": 1, "page_label": null, "location": null, "kind": "text", "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "fact": null, "table": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "reason": null, "best_guess": null, "coverage": null, "warnings": [], "model": "scripted", "rounds": 2, "usage": {"model_calls": 8, "input_tokens": 8000, "output_tokens": 800}}, "error": null}	2027-01-04 15:38:06.407474+00
\.


--
-- Data for Name: idempotency_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.idempotency_keys (tenant_id, key, request_digest, resource_id, created_at) FROM stdin;
\.


--
-- Data for Name: labels; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.labels (tenant_id, pair, owner_id) FROM stdin;
e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	76ec36a8-d052-1051-5cec-0962990791a4	3509efc8-3a64-4172-a6f2-0c0c691da7e5
\.


--
-- Data for Name: last_recovery; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.last_recovery (is_only_row, noticed_at) FROM stdin;
t	2027-01-04 15:37:59.203973+00
\.


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.migrations (name, applied_at) FROM stdin;
0001_tables.sql	2027-01-04 15:37:55.914371+00
0002_webhooks.sql	2027-01-04 15:37:55.914371+00
0003_collections.sql	2027-01-04 15:37:55.914371+00
0004_batches.sql	2027-01-04 15:37:55.914371+00
0005_sessions.sql	2027-01-04 15:37:55.914371+00
0006_labels.sql	2027-01-04 15:37:55.914371+00
\.


--
-- Data for Name: model_replies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.model_replies (question_id, version, request_digest, tenant_id, status, body, created_at) FROM stdin;
a8c79008-65df-4f76-9a31-e1d5f02a2627	2	\\xfe2b3db6a499e9d67b6143eca62d8c48e7a8d09e954234b1d9b60411b7530230	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a202266696e645f6578616374222c2022617267756d656e7473223a20227b5c22746578745c223a205c227370696c6c7761795c227d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:05.327475+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	2	\\x226e94266114a2caa482d80c0d19d4702d1913c35026b40e9b61b9cfee1716fd	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a20227265706f7274222c2022617267756d656e7473223a20227b5c2271756f7465735c223a205b7b5c22646f63756d656e745c223a20312c205c22706167655c223a20312c205c2271756f74655c223a205c2244616d203120697320313031206d657472657320776964655c222c205c22666163745c223a205c2241732071756f7465642e5c227d5d7d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:05.354067+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	3	\\x82b9e513b926bd7e28599dc0288ba233197fc946e4bb8accb947dc78be309ab9	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c226b6565705c223a205b5c2265315c225d2c205c22726561736f6e696e675c223a205b7b5c22737465705c223a205c225468652065766964656e6365207374617465732069742e5c222c205c2265766964656e63655c223a205b5c2265315c225d7d5d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:05.523455+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	5	\\x6e88086e404b3d7d9093cf8e6b82278a7f6d6fdfa7cc04f06c0e3fd6830e3815	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c22616e616c797369735c223a205c22576569676865642e5c222c205c226465636973696f6e5c223a205c226578706c6f72655c222c205c22616e737765725c223a206e756c6c2c205c2265766964656e63655c223a205b5d2c205c22717565726965735c223a205b5c227769647468206f66207468652064616d5c225d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:05.707846+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	7	\\xc03db0aad3095dad07c1f0bae865cfec1f50a0c55bd2247f4350b52641de06df	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a202266696e645f6578616374222c2022617267756d656e7473223a20227b5c22746578745c223a205c227370696c6c7761795c227d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:05.78781+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	7	\\x96e5ff00caf3c2ea0712a4c46b0d5f1702beae39ebe47934cf643968eaff6c24	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a20227265706f7274222c2022617267756d656e7473223a20227b5c2271756f7465735c223a205b7b5c22646f63756d656e745c223a20312c205c22706167655c223a20312c205c2271756f74655c223a205c2244616d203120697320313031206d657472657320776964655c222c205c22666163745c223a205c2241732071756f7465642e5c227d5d7d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:05.803736+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	8	\\x7b39e0320d1579d0d8876bf34f15ca43376d33db883bcd23933ad9ea762445bf	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c226b6565705c223a205b5c2265315c225d2c205c22726561736f6e696e675c223a205b7b5c22737465705c223a205c225468652065766964656e6365207374617465732069742e5c222c205c2265766964656e63655c223a205b5c2265315c225d7d5d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:05.836078+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	10	\\x5dbbb84935a26780adf8ca8ce07313b9ee42ef35c4b756eaf8cf527784d37f2c	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c22616e616c797369735c223a205c22576569676865642e5c222c205c226465636973696f6e5c223a205c22616e737765725c222c205c22616e737765725c223a205c223130315c222c205c2265766964656e63655c223a205b5c2265315c225d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:05.867493+00
196716d2-da81-4b8d-ad07-cc34606a06c3	2	\\xd131455bbdd83544cb51171ef493ddbc6d0fb0eade6ccca1633e58533c47e630	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a202266696e645f6578616374222c2022617267756d656e7473223a20227b5c22746578745c223a205c227370696c6c7761795c227d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:05.958756+00
196716d2-da81-4b8d-ad07-cc34606a06c3	2	\\xf05cb3277c0bf3752d91ad14f46aa1d13876282f60b6c061bca810912b43a3dd	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a20227265706f7274222c2022617267756d656e7473223a20227b5c2271756f7465735c223a205b7b5c22646f63756d656e745c223a20312c205c22706167655c223a20312c205c2271756f74655c223a205c2244616d203120697320313031206d657472657320776964655c222c205c22666163745c223a205c2241732071756f7465642e5c227d5d7d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:05.975403+00
196716d2-da81-4b8d-ad07-cc34606a06c3	3	\\xea243e3376f2f3cde38877273d1dcf3a3df177e908992a6a68728f01b1ca149a	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c226b6565705c223a205b5c2265315c225d2c205c22726561736f6e696e675c223a205b7b5c22737465705c223a205c225468652065766964656e6365207374617465732069742e5c222c205c2265766964656e63655c223a205b5c2265315c225d7d5d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:06.001596+00
196716d2-da81-4b8d-ad07-cc34606a06c3	5	\\xa314ddbdef8d2646c645cc164f88b8fe1e076a16455fe7c81e5fe111c4a7333f	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c22616e616c797369735c223a205c22576569676865642e5c222c205c226465636973696f6e5c223a205c226578706c6f72655c222c205c22616e737765725c223a206e756c6c2c205c2265766964656e63655c223a205b5d2c205c22717565726965735c223a205b5c227769647468206f66207468652064616d5c225d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:06.028845+00
196716d2-da81-4b8d-ad07-cc34606a06c3	7	\\x91d75f9ba1cadc1e12eb46c6db8795ebc800391347f99db011ace69ec8002414	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a202266696e645f6578616374222c2022617267756d656e7473223a20227b5c22746578745c223a205c227370696c6c7761795c227d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:06.072491+00
196716d2-da81-4b8d-ad07-cc34606a06c3	7	\\x65d3162aa27f37c798d69bb1595940dfe96da466db3b4513dc4b4457f5dab35a	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a20227265706f7274222c2022617267756d656e7473223a20227b5c2271756f7465735c223a205b7b5c22646f63756d656e745c223a20312c205c22706167655c223a20312c205c2271756f74655c223a205c2244616d203120697320313031206d657472657320776964655c222c205c22666163745c223a205c2241732071756f7465642e5c227d5d7d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:06.089565+00
196716d2-da81-4b8d-ad07-cc34606a06c3	8	\\x3890f44ea2cc881b1ed07d96195b0f351d2295338ce4404f45acb0e1355a8be5	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c226b6565705c223a205b5c2265315c225d2c205c22726561736f6e696e675c223a205b7b5c22737465705c223a205c225468652065766964656e6365207374617465732069742e5c222c205c2265766964656e63655c223a205b5c2265315c225d7d5d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:06.116156+00
196716d2-da81-4b8d-ad07-cc34606a06c3	10	\\x3c248cddd928b03e6dd953d17847faf19bf0ec9ee987837ffe8c40bbefc5a82c	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c22616e616c797369735c223a205c22576569676865642e5c222c205c226465636973696f6e5c223a205c22616e737765725c222c205c22616e737765725c223a205c223130315c222c205c2265766964656e63655c223a205b5c2265315c225d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:06.14529+00
d961f0be-85de-400a-b3bc-191e0063d5ce	5	\\x6e88086e404b3d7d9093cf8e6b82278a7f6d6fdfa7cc04f06c0e3fd6830e3815	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c22616e616c797369735c223a205c22576569676865642e5c222c205c226465636973696f6e5c223a205c226578706c6f72655c222c205c22616e737765725c223a206e756c6c2c205c2265766964656e63655c223a205b5d2c205c22717565726965735c223a205b5c227769647468206f66207468652064616d5c225d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:06.289068+00
d961f0be-85de-400a-b3bc-191e0063d5ce	10	\\x5dbbb84935a26780adf8ca8ce07313b9ee42ef35c4b756eaf8cf527784d37f2c	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c22616e616c797369735c223a205c22576569676865642e5c222c205c226465636973696f6e5c223a205c22616e737765725c222c205c22616e737765725c223a205c223130315c222c205c2265766964656e63655c223a205b5c2265315c225d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:06.400797+00
d961f0be-85de-400a-b3bc-191e0063d5ce	2	\\xfe2b3db6a499e9d67b6143eca62d8c48e7a8d09e954234b1d9b60411b7530230	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a202266696e645f6578616374222c2022617267756d656e7473223a20227b5c22746578745c223a205c227370696c6c7761795c227d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:06.224587+00
d961f0be-85de-400a-b3bc-191e0063d5ce	7	\\xc03db0aad3095dad07c1f0bae865cfec1f50a0c55bd2247f4350b52641de06df	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a202266696e645f6578616374222c2022617267756d656e7473223a20227b5c22746578745c223a205c227370696c6c7761795c227d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:06.333019+00
d961f0be-85de-400a-b3bc-191e0063d5ce	2	\\x226e94266114a2caa482d80c0d19d4702d1913c35026b40e9b61b9cfee1716fd	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a20227265706f7274222c2022617267756d656e7473223a20227b5c2271756f7465735c223a205b7b5c22646f63756d656e745c223a20312c205c22706167655c223a20312c205c2271756f74655c223a205c2244616d203120697320313031206d657472657320776964655c222c205c22666163745c223a205c2241732071756f7465642e5c227d5d7d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:06.23884+00
d961f0be-85de-400a-b3bc-191e0063d5ce	7	\\x96e5ff00caf3c2ea0712a4c46b0d5f1702beae39ebe47934cf643968eaff6c24	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a20227265706f7274222c2022617267756d656e7473223a20227b5c2271756f7465735c223a205b7b5c22646f63756d656e745c223a20312c205c22706167655c223a20312c205c2271756f74655c223a205c2244616d203120697320313031206d657472657320776964655c222c205c22666163745c223a205c2241732071756f7465642e5c227d5d7d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:06.348627+00
d961f0be-85de-400a-b3bc-191e0063d5ce	3	\\x82b9e513b926bd7e28599dc0288ba233197fc946e4bb8accb947dc78be309ab9	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c226b6565705c223a205b5c2265315c225d2c205c22726561736f6e696e675c223a205b7b5c22737465705c223a205c225468652065766964656e6365207374617465732069742e5c222c205c2265766964656e63655c223a205b5c2265315c225d7d5d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:06.263189+00
d961f0be-85de-400a-b3bc-191e0063d5ce	8	\\x7b39e0320d1579d0d8876bf34f15ca43376d33db883bcd23933ad9ea762445bf	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c226b6565705c223a205b5c2265315c225d2c205c22726561736f6e696e675c223a205b7b5c22737465705c223a205c225468652065766964656e6365207374617465732069742e5c222c205c2265766964656e63655c223a205b5c2265315c225d7d5d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-04 15:38:06.373561+00
\.


--
-- Data for Name: priors; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.priors (question_id, since_version, tenant_id, similarity, page_counts) FROM stdin;
a8c79008-65df-4f76-9a31-e1d5f02a2627	1	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	{0.8089,0.101,0.0675}	{3}
196716d2-da81-4b8d-ad07-cc34606a06c3	1	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	{0.8089,0.101,0.0675}	{3}
d961f0be-85de-400a-b3bc-191e0063d5ce	1	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	{0.8089,0.101,0.0675}	{3}
\.


--
-- Data for Name: question_documents; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.question_documents (document_id, question_id, tenant_id, groups) FROM stdin;
3509efc8-3a64-4172-a6f2-0c0c691da7e5	a8c79008-65df-4f76-9a31-e1d5f02a2627	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	{}
3509efc8-3a64-4172-a6f2-0c0c691da7e5	196716d2-da81-4b8d-ad07-cc34606a06c3	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	{}
3509efc8-3a64-4172-a6f2-0c0c691da7e5	d961f0be-85de-400a-b3bc-191e0063d5ce	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	{}
\.


--
-- Data for Name: questions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.questions (id, tenant_id, question, answer_type, document_ids, collection_id, filter, asker_groups, follows, earlier, batch_id, cell, early, budget, seed, priority, deadline, external_id, metadata, state, progress, result, error, model_calls, input_tokens, output_tokens, last_event, open_round, round_started_at, traceparent, created_at, started_at, finished_at) FROM stdin;
a8c79008-65df-4f76-9a31-e1d5f02a2627	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	Case 15: how wide is the dam?	\N	{3509efc8-3a64-4172-a6f2-0c0c691da7e5}	\N	{}	\N	\N	[]	\N	\N	f	{"rounds": 3, "tokens": 200000, "seconds": 900, "model_calls": 60}	0	0	2027-01-05 15:38:05.032916+00	case-15	{}	done	\N	{"status": "answered", "answer": "101", "fields": [], "citations": [{"id": "e1", "document": "dam-1.pdf", "document_id": "3509efc8-3a64-4172-a6f2-0c0c691da7e5", "revision": 2, "page": 1, "page_label": null, "location": null, "kind": "text", "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "fact": null, "table": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "reason": null, "best_guess": null, "coverage": null, "warnings": [], "model": "scripted", "rounds": 2, "usage": {"model_calls": 8, "input_tokens": 8000, "output_tokens": 800}}	\N	8	8000	800	9	\N	2027-01-04 15:38:05.726243+00	00-a8240d47a09225e0fc59c54834a327db-7443433fdb271145-03	2027-01-04 15:38:05.033861+00	2027-01-04 15:38:05.053132+00	2027-01-04 15:38:05.873344+00
196716d2-da81-4b8d-ad07-cc34606a06c3	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	Case 15: how wide is the dam?	{"type": "number", "unit": null, "scale": null}	{3509efc8-3a64-4172-a6f2-0c0c691da7e5}	\N	{}	\N	a8c79008-65df-4f76-9a31-e1d5f02a2627	[]	\N	\N	f	{"rounds": 3, "tokens": 200000, "seconds": 900, "model_calls": 60}	0	0	2027-01-05 15:38:05.884461+00	\N	{}	done	\N	{"status": "answered", "answer": {"value": 101, "unit": null, "scale": "ones"}, "fields": [], "citations": [{"id": "e1", "document": "dam-1.pdf", "document_id": "3509efc8-3a64-4172-a6f2-0c0c691da7e5", "revision": 2, "page": 1, "page_label": null, "location": null, "kind": "text", "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "fact": null, "table": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "reason": null, "best_guess": null, "coverage": null, "warnings": [], "model": "scripted", "rounds": 2, "usage": {"model_calls": 8, "input_tokens": 8000, "output_tokens": 800}}	\N	8	8000	800	9	\N	2027-01-04 15:38:06.03613+00	00-79bc988befa5ee08c0c3f5ad8503dd6d-fdbaba6e6657fdcb-03	2027-01-04 15:38:05.885001+00	2027-01-04 15:38:05.895005+00	2027-01-04 15:38:06.151896+00
d961f0be-85de-400a-b3bc-191e0063d5ce	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	Case 15: how wide is the dam?	\N	{3509efc8-3a64-4172-a6f2-0c0c691da7e5}	\N	{}	\N	\N	[]	45af4f6e-2245-43ab-b4c9-949dae1e411e	0	f	{"rounds": 3, "tokens": 200000, "seconds": 900, "model_calls": 60}	0	-100	2027-01-11 15:38:06.168911+00	\N	{}	done	\N	{"status": "answered", "answer": "101", "fields": [], "citations": [{"id": "e1", "document": "dam-1.pdf", "document_id": "3509efc8-3a64-4172-a6f2-0c0c691da7e5", "revision": 2, "page": 1, "page_label": null, "location": null, "kind": "text", "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "fact": null, "table": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "reason": null, "best_guess": null, "coverage": null, "warnings": [], "model": "scripted", "rounds": 2, "usage": {"model_calls": 8, "input_tokens": 8000, "output_tokens": 800}}	\N	8	8000	800	9	\N	2027-01-04 15:38:06.296625+00	00-cfaaecbee8838b8c6a3e287517030df2-e42f5c2f9ae73105-03	2027-01-04 15:38:06.170621+00	2027-01-04 15:38:06.183421+00	2027-01-04 15:38:06.405539+00
\.


--
-- Data for Name: requests_made; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.requests_made (tenant_id, since, requests) FROM stdin;
\.


--
-- Data for Name: revisions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.revisions (content_id, revision, tenant_id, page_count, passes, unreadable_pages, created_at) FROM stdin;
8b89f2bb-1fa3-4afb-850b-727f813a593b	1	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	1	{"text": "pagehound 0.1.0"}	{}	2027-01-04 15:38:04.3077+00
8b89f2bb-1fa3-4afb-850b-727f813a593b	2	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	1	{"text": "pagehound 0.1.0"}	{}	2027-01-04 15:38:04.339748+00
e8abae85-42d8-45ec-b47d-f5f32e29dfd5	1	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	3	{"text": "pypdfium2 5.16.1"}	{}	2027-01-04 15:38:04.470616+00
e8abae85-42d8-45ec-b47d-f5f32e29dfd5	2	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	3	{"text": "pypdfium2 5.16.1", "layout": "MinerU flash (docvortex 0.6.4)"}	{}	2027-01-04 15:38:05.010589+00
\.


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sessions (digest, key_id, is_link, expires_at) FROM stdin;
\.


--
-- Data for Name: steps; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.steps (id, tenant_id, content_id, question_id, name, "position", role, priority, turn, state, failures, lost_leases, waits, lease, due_at, ready_at, traceparent) FROM stdin;
\.


--
-- Data for Name: sweeps; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sweeps (id, tenant_id, prefix, due_at) FROM stdin;
3	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/8b89f2bb-1fa3-4afb-850b-727f813a593b/drafts/1-text	2027-01-04 15:38:09.3077+00
4	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/8b89f2bb-1fa3-4afb-850b-727f813a593b/drafts/1-text	2027-01-04 15:48:04.3077+00
6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/8b89f2bb-1fa3-4afb-850b-727f813a593b/drafts/1-layout	2027-01-04 15:38:09.339748+00
7	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/8b89f2bb-1fa3-4afb-850b-727f813a593b/drafts/1-layout	2027-01-04 15:48:04.339748+00
10	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5/drafts/1-text	2027-01-04 15:38:09.470616+00
11	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5/drafts/1-text	2027-01-04 15:48:04.470616+00
13	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5/drafts/1-layout	2027-01-04 15:38:10.010589+00
14	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5/drafts/1-layout	2027-01-04 15:48:05.010589+00
\.


--
-- Data for Name: tenants; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tenants (tenant_id, name, requests_per_minute, queued_jobs, stored_bytes, tokens_per_day, created_at) FROM stdin;
e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	stored	\N	\N	\N	\N	2027-01-04 15:38:03.436598+00
\.


--
-- Data for Name: tokens_spent; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens_spent (tenant_id, day, shard, tokens) FROM stdin;
e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04	0	8800
e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04	5	4400
e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04	6	6600
e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	2027-01-04	10	6600
\.


--
-- Data for Name: totals; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.totals (name, labels, shard, value) FROM stdin;
pagehound_step_seconds	{"role": "ingestion", "step": "layout:plan"}	14	0.017286818999309617
pagehound_step_seconds	{"role": "ingestion", "step": "text:join"}	14	0.059511645000384306
pagehound_step_seconds	{"role": "ingestion", "step": "text:part"}	14	0.028379256000334863
pagehound_step_seconds	{"role": "ingestion", "step": "text:plan"}	14	0.6516689889995178
pagehound_step_seconds	{"le": "0.01", "role": "ingestion", "step": "layout:plan"}	14	1
pagehound_step_seconds	{"le": "0.03", "role": "ingestion", "step": "layout:plan"}	14	1
pagehound_step_seconds	{"le": "0.03", "role": "ingestion", "step": "text:join"}	14	1
pagehound_step_seconds	{"le": "0.03", "role": "ingestion", "step": "text:part"}	14	2
pagehound_step_seconds	{"le": "0.03", "role": "ingestion", "step": "text:plan"}	14	1
pagehound_step_seconds	{"le": "0.1", "role": "ingestion", "step": "text:join"}	14	1
pagehound_step_seconds	{"le": "1", "role": "ingestion", "step": "text:plan"}	14	1
pagehound_documents	{"outcome": "ready"}	12	2
pagehound_step_seconds	{"role": "belief", "step": "start"}	2	0.010993820000294363
pagehound_step_seconds	{"le": "0.03", "role": "belief", "step": "start"}	2	1
pagehound_step_seconds	{"le": "0.3", "role": "reflector", "step": "reflect"}	10	1
pagehound_step_seconds	{"role": "explorer", "step": "explore"}	0	0.19705792800050403
pagehound_step_seconds	{"le": "0.3", "role": "explorer", "step": "explore"}	0	1
pagehound_model_tokens	{"role": "explorer", "type": "input"}	0	12000
pagehound_model_tokens	{"role": "explorer", "type": "output"}	0	1200
pagehound_model_calls	{"role": "refiner"}	6	6
pagehound_model_tokens	{"role": "refiner", "type": "input"}	6	6000
pagehound_model_tokens	{"role": "refiner", "type": "output"}	6	600
pagehound_model_calls	{"role": "reflector"}	10	6
pagehound_step_seconds	{"role": "captioning", "step": "captions:plan"}	12	0.012074925999513653
pagehound_step_seconds	{"role": "captioning", "step": "visual:plan"}	12	0.008133133000228554
pagehound_step_seconds	{"le": "0.01", "role": "captioning", "step": "captions:plan"}	12	2
pagehound_step_seconds	{"le": "0.01", "role": "captioning", "step": "visual:plan"}	12	2
pagehound_model_tokens	{"role": "reflector", "type": "input"}	10	6000
pagehound_model_tokens	{"role": "reflector", "type": "output"}	10	600
pagehound_questions	{"outcome": "answered"}	10	3
pagehound_step_seconds	{"le": "0.3", "role": "refiner", "step": "refine"}	6	1
pagehound_step_seconds	{"role": "ingestion", "step": "layout:join"}	14	0.029796292999890284
pagehound_step_seconds	{"role": "ingestion", "step": "layout:part"}	14	0.508032003000153
pagehound_step_seconds	{"le": "0.03", "role": "ingestion", "step": "layout:join"}	14	2
pagehound_step_seconds	{"le": "1", "role": "ingestion", "step": "layout:part"}	14	1
pagehound_step_seconds	{"role": "reflector", "step": "reflect"}	10	0.2509758589994817
pagehound_step_seconds	{"le": "0.03", "role": "reflector", "step": "reflect"}	10	5
pagehound_step_seconds	{"role": "explorer", "step": "explore"}	5	0.194573123999362
pagehound_step_seconds	{"le": "0.1", "role": "explorer", "step": "explore"}	5	5
pagehound_step_seconds	{"role": "refiner", "step": "refine"}	6	0.2267530880008053
pagehound_step_seconds	{"le": "0.03", "role": "refiner", "step": "refine"}	6	5
pagehound_step_seconds	{"role": "belief", "step": "select"}	9	0.14110148699819547
pagehound_step_seconds	{"role": "belief", "step": "start"}	9	0.005881950000002689
pagehound_step_seconds	{"role": "belief", "step": "update"}	9	0.016217900999436097
pagehound_step_seconds	{"le": "0.01", "role": "belief", "step": "start"}	9	1
pagehound_step_seconds	{"le": "0.01", "role": "belief", "step": "update"}	9	3
pagehound_step_seconds	{"le": "0.03", "role": "belief", "step": "select"}	9	2
pagehound_step_seconds	{"le": "0.1", "role": "belief", "step": "select"}	9	2
pagehound_model_calls	{"role": "explorer"}	0	12
\.


--
-- Data for Name: versions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.versions (question_id, version, tenant_id, step, next_step, ends_round, state, trace_key, created_at) FROM stdin;
a8c79008-65df-4f76-9a31-e1d5f02a2627	0	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	start	select	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":0,"queries":[],"guidance":null,"beliefs":{"alpha_gains":{},"beta_gains":{}},"selected":[],"likely":[],"read":[],"useful":[],"irrelevant":[],"memory":{"evidence":[],"reasoning":[],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":0,"allowance":null,"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0},"seconds_spent":0.0,"models":[],"warnings":[],"result":null}	\N	2027-01-04 15:38:05.058801+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	1	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	select	explore	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":1,"queries":["Case 15: how wide is the dam?"],"guidance":null,"beliefs":{"alpha_gains":{},"beta_gains":{}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[],"useful":[],"irrelevant":[],"memory":{"evidence":[],"reasoning":[],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":0,"allowance":null,"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0},"seconds_spent":0.05579695599953993,"models":[],"warnings":[],"result":null}	\N	2027-01-04 15:38:05.155009+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	2	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	explore	refine	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":1,"queries":["Case 15: how wide is the dam?"],"guidance":null,"beliefs":{"alpha_gains":{},"beta_gains":{}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[],"memory":{"evidence":[],"reasoning":[],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":2,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":2,"input_tokens":2000,"output_tokens":200},"seconds_spent":0.2377606329991977,"models":["scripted"],"warnings":[],"result":null}	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/questions/a8c79008-65df-4f76-9a31-e1d5f02a2627/traces/2-6ff52dbb-e05b-42ce-877f-bd4201b89870.json	2027-01-04 15:38:05.36524+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	3	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	refine	update	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":1,"queries":["Case 15: how wide is the dam?"],"guidance":null,"beliefs":{"alpha_gains":{},"beta_gains":{}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[[1,1]],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":2,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":3,"input_tokens":3000,"output_tokens":300},"seconds_spent":0.3605831869990652,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:05.53405+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	4	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	update	reflect	t	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":1,"queries":["Case 15: how wide is the dam?"],"guidance":null,"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":1.0,"2":1.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[[1,1]],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":2,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":3,"input_tokens":3000,"output_tokens":300},"seconds_spent":0.3607976139992388,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:05.563248+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	5	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	reflect	select	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":1,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":1.0,"2":1.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[[1,1]],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":2,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":4,"input_tokens":4000,"output_tokens":400},"seconds_spent":0.49725093799952447,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:05.72393+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	select	explore	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":2,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":1.0,"2":1.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":2,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":4,"input_tokens":4000,"output_tokens":400},"seconds_spent":0.508683958999427,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:05.76974+00
196716d2-da81-4b8d-ad07-cc34606a06c3	4	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	update	reflect	t	{"question":"Case 15: how wide is the dam?","answer_type":{"type":"number","unit":null,"scale":null},"earlier":[{"question":"Case 15: how wide is the dam?","answer":"101"}],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":1,"queries":["Case 15: how wide is the dam?","Case 15: how wide is the dam? Case 15: how wide is the dam?"],"guidance":null,"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":3.0,"2":3.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":["Case 15: how wide is the dam? Case 15: how wide is the dam?"],"dead_ends":[]}},"evidence_issued":4,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":3,"input_tokens":3000,"output_tokens":300},"seconds_spent":0.0713327310004388,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:06.013097+00
196716d2-da81-4b8d-ad07-cc34606a06c3	6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	select	explore	f	{"question":"Case 15: how wide is the dam?","answer_type":{"type":"number","unit":null,"scale":null},"earlier":[{"question":"Case 15: how wide is the dam?","answer":"101"}],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":2,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":3.0,"2":3.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":["Case 15: how wide is the dam? Case 15: how wide is the dam?"],"dead_ends":[]}},"evidence_issued":4,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":4,"input_tokens":4000,"output_tokens":400},"seconds_spent":0.09464652500082593,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:06.054969+00
196716d2-da81-4b8d-ad07-cc34606a06c3	9	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	update	reflect	t	{"question":"Case 15: how wide is the dam?","answer_type":{"type":"number","unit":null,"scale":null},"earlier":[{"question":"Case 15: how wide is the dam?","answer":"101"}],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":2,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":4.0,"2":4.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":["Case 15: how wide is the dam? Case 15: how wide is the dam?","width of the dam"],"dead_ends":[]}},"evidence_issued":5,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":7,"input_tokens":7000,"output_tokens":700},"seconds_spent":0.1387185280000267,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:06.126877+00
d961f0be-85de-400a-b3bc-191e0063d5ce	0	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	start	select	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":0,"queries":[],"guidance":null,"beliefs":{"alpha_gains":{},"beta_gains":{}},"selected":[],"likely":[],"read":[],"useful":[],"irrelevant":[],"memory":{"evidence":[],"reasoning":[],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":0,"allowance":null,"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0},"seconds_spent":0.0,"models":[],"warnings":[],"result":null}	\N	2027-01-04 15:38:06.186125+00
d961f0be-85de-400a-b3bc-191e0063d5ce	1	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	select	explore	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":1,"queries":["Case 15: how wide is the dam?"],"guidance":null,"beliefs":{"alpha_gains":{},"beta_gains":{}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[],"useful":[],"irrelevant":[],"memory":{"evidence":[],"reasoning":[],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":0,"allowance":null,"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0},"seconds_spent":0.014479311000286543,"models":[],"warnings":[],"result":null}	\N	2027-01-04 15:38:06.208291+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	7	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	explore	refine	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":2,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":1.0,"2":1.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":3,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":6,"input_tokens":6000,"output_tokens":600},"seconds_spent":0.5397381949996998,"models":["scripted"],"warnings":[],"result":null}	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/questions/a8c79008-65df-4f76-9a31-e1d5f02a2627/traces/7-a71bd017-f9a8-481a-8e9e-a02fb76a1dfc.json	2027-01-04 15:38:05.816869+00
196716d2-da81-4b8d-ad07-cc34606a06c3	2	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	explore	refine	f	{"question":"Case 15: how wide is the dam?","answer_type":{"type":"number","unit":null,"scale":null},"earlier":[{"question":"Case 15: how wide is the dam?","answer":"101"}],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":1,"queries":["Case 15: how wide is the dam?","Case 15: how wide is the dam? Case 15: how wide is the dam?"],"guidance":null,"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":2.0,"2":2.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":4,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":2,"input_tokens":2000,"output_tokens":200},"seconds_spent":0.05951847600044857,"models":["scripted"],"warnings":[],"result":null}	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/questions/196716d2-da81-4b8d-ad07-cc34606a06c3/traces/2-00c955ec-b5af-481c-bb97-0a360689e0b0.json	2027-01-04 15:38:05.983831+00
196716d2-da81-4b8d-ad07-cc34606a06c3	7	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	explore	refine	f	{"question":"Case 15: how wide is the dam?","answer_type":{"type":"number","unit":null,"scale":null},"earlier":[{"question":"Case 15: how wide is the dam?","answer":"101"}],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":2,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":3.0,"2":3.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":["Case 15: how wide is the dam? Case 15: how wide is the dam?"],"dead_ends":[]}},"evidence_issued":5,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":6,"input_tokens":6000,"output_tokens":600},"seconds_spent":0.12690041800033214,"models":["scripted"],"warnings":[],"result":null}	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/questions/196716d2-da81-4b8d-ad07-cc34606a06c3/traces/7-e0fe2db3-cea6-48c9-9e2e-c9ef3c557066.json	2027-01-04 15:38:06.097903+00
d961f0be-85de-400a-b3bc-191e0063d5ce	2	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	explore	refine	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":1,"queries":["Case 15: how wide is the dam?"],"guidance":null,"beliefs":{"alpha_gains":{},"beta_gains":{}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[],"memory":{"evidence":[],"reasoning":[],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":2,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":2,"input_tokens":2000,"output_tokens":200},"seconds_spent":0.042469989999517566,"models":["scripted"],"warnings":[],"result":null}	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/questions/d961f0be-85de-400a-b3bc-191e0063d5ce/traces/2-e6ba203f-4535-4acf-be6b-be5c8e95a6fa.json	2027-01-04 15:38:06.246311+00
d961f0be-85de-400a-b3bc-191e0063d5ce	7	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	explore	refine	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":2,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":1.0,"2":1.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":3,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":6,"input_tokens":6000,"output_tokens":600},"seconds_spent":0.10897718100022757,"models":["scripted"],"warnings":[],"result":null}	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/questions/d961f0be-85de-400a-b3bc-191e0063d5ce/traces/7-cd9d6c52-a35d-4c80-8b7a-8a156b499df6.json	2027-01-04 15:38:06.356677+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	8	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	refine	update	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":2,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":1.0,"2":1.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":["width of the dam"],"dead_ends":[]}},"evidence_issued":3,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":7,"input_tokens":7000,"output_tokens":700},"seconds_spent":0.552776081999582,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:05.839778+00
196716d2-da81-4b8d-ad07-cc34606a06c3	3	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	refine	update	f	{"question":"Case 15: how wide is the dam?","answer_type":{"type":"number","unit":null,"scale":null},"earlier":[{"question":"Case 15: how wide is the dam?","answer":"101"}],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":1,"queries":["Case 15: how wide is the dam?","Case 15: how wide is the dam? Case 15: how wide is the dam?"],"guidance":null,"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":2.0,"2":2.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":["Case 15: how wide is the dam? Case 15: how wide is the dam?"],"dead_ends":[]}},"evidence_issued":4,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":3,"input_tokens":3000,"output_tokens":300},"seconds_spent":0.07126875600079075,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:06.005204+00
196716d2-da81-4b8d-ad07-cc34606a06c3	8	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	refine	update	f	{"question":"Case 15: how wide is the dam?","answer_type":{"type":"number","unit":null,"scale":null},"earlier":[{"question":"Case 15: how wide is the dam?","answer":"101"}],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":2,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":3.0,"2":3.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":["Case 15: how wide is the dam? Case 15: how wide is the dam?","width of the dam"],"dead_ends":[]}},"evidence_issued":5,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":7,"input_tokens":7000,"output_tokens":700},"seconds_spent":0.1386516490001668,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:06.119654+00
d961f0be-85de-400a-b3bc-191e0063d5ce	3	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	refine	update	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":1,"queries":["Case 15: how wide is the dam?"],"guidance":null,"beliefs":{"alpha_gains":{},"beta_gains":{}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[[1,1]],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":2,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":3,"input_tokens":3000,"output_tokens":300},"seconds_spent":0.05341808199955267,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:06.266525+00
d961f0be-85de-400a-b3bc-191e0063d5ce	8	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	refine	update	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":2,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":1.0,"2":1.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":["width of the dam"],"dead_ends":[]}},"evidence_issued":3,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":7,"input_tokens":7000,"output_tokens":700},"seconds_spent":0.1205856960004894,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:06.377465+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	9	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	update	reflect	t	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":2,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":2.0,"2":2.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":["width of the dam"],"dead_ends":[]}},"evidence_issued":3,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":7,"input_tokens":7000,"output_tokens":700},"seconds_spent":0.5528438819992516,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:05.847456+00
196716d2-da81-4b8d-ad07-cc34606a06c3	0	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	start	select	f	{"question":"Case 15: how wide is the dam?","answer_type":{"type":"number","unit":null,"scale":null},"earlier":[{"question":"Case 15: how wide is the dam?","answer":"101"}],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":0,"queries":[],"guidance":null,"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":2.0,"2":2.0}},"selected":[],"likely":[],"read":[],"useful":[],"irrelevant":[],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":3,"allowance":null,"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0},"seconds_spent":0.0,"models":[],"warnings":[],"result":null}	\N	2027-01-04 15:38:05.897834+00
196716d2-da81-4b8d-ad07-cc34606a06c3	1	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	select	explore	f	{"question":"Case 15: how wide is the dam?","answer_type":{"type":"number","unit":null,"scale":null},"earlier":[{"question":"Case 15: how wide is the dam?","answer":"101"}],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":1,"queries":["Case 15: how wide is the dam?","Case 15: how wide is the dam? Case 15: how wide is the dam?"],"guidance":null,"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":2.0,"2":2.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[],"useful":[],"irrelevant":[],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":3,"allowance":null,"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0},"seconds_spent":0.025850119000097038,"models":[],"warnings":[],"result":null}	\N	2027-01-04 15:38:05.932551+00
d961f0be-85de-400a-b3bc-191e0063d5ce	4	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	update	reflect	t	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":1,"queries":["Case 15: how wide is the dam?"],"guidance":null,"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":1.0,"2":1.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[[1,1]],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":2,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":3,"input_tokens":3000,"output_tokens":300},"seconds_spent":0.05349026899966702,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:06.27376+00
d961f0be-85de-400a-b3bc-191e0063d5ce	6	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	select	explore	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":2,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":1.0,"2":1.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":2,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":4,"input_tokens":4000,"output_tokens":400},"seconds_spent":0.07911814999988565,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:06.31669+00
a8c79008-65df-4f76-9a31-e1d5f02a2627	10	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	reflect	\N	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":2,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":2.0,"2":2.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":["width of the dam"],"dead_ends":[]}},"evidence_issued":3,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":8,"input_tokens":8000,"output_tokens":800},"seconds_spent":0.5668053059989688,"models":["scripted"],"warnings":[],"result":{"status":"answered","answer":"101","fields":[],"citations":[{"id":"e1","document":"dam-1.pdf","document_id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","revision":2,"page":1,"page_label":null,"location":null,"kind":"text","quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"fact":null,"table":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"reason":null,"best_guess":null,"coverage":null,"warnings":[],"model":"scripted","rounds":2,"usage":{"model_calls":8,"input_tokens":8000,"output_tokens":800}}}	\N	2027-01-04 15:38:05.872525+00
196716d2-da81-4b8d-ad07-cc34606a06c3	5	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	reflect	select	f	{"question":"Case 15: how wide is the dam?","answer_type":{"type":"number","unit":null,"scale":null},"earlier":[{"question":"Case 15: how wide is the dam?","answer":"101"}],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":1,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":3.0,"2":3.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":["Case 15: how wide is the dam? Case 15: how wide is the dam?"],"dead_ends":[]}},"evidence_issued":4,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":4,"input_tokens":4000,"output_tokens":400},"seconds_spent":0.08454018900010851,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:06.034676+00
196716d2-da81-4b8d-ad07-cc34606a06c3	10	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	reflect	\N	f	{"question":"Case 15: how wide is the dam?","answer_type":{"type":"number","unit":null,"scale":null},"earlier":[{"question":"Case 15: how wide is the dam?","answer":"101"}],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":2,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":4.0,"2":4.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":["Case 15: how wide is the dam? Case 15: how wide is the dam?","width of the dam"],"dead_ends":[]}},"evidence_issued":5,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":8,"input_tokens":8000,"output_tokens":800},"seconds_spent":0.15312735499992414,"models":["scripted"],"warnings":[],"result":{"status":"answered","answer":{"value":101,"unit":null,"scale":"ones"},"fields":[],"citations":[{"id":"e1","document":"dam-1.pdf","document_id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","revision":2,"page":1,"page_label":null,"location":null,"kind":"text","quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"fact":null,"table":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"reason":null,"best_guess":null,"coverage":null,"warnings":[],"model":"scripted","rounds":2,"usage":{"model_calls":8,"input_tokens":8000,"output_tokens":800}}}	\N	2027-01-04 15:38:06.151032+00
d961f0be-85de-400a-b3bc-191e0063d5ce	5	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	reflect	select	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":1,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":1.0,"2":1.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[[1,1]],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":[],"dead_ends":[]}},"evidence_issued":2,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":4,"input_tokens":4000,"output_tokens":400},"seconds_spent":0.06701976400017884,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:06.295342+00
d961f0be-85de-400a-b3bc-191e0063d5ce	9	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	update	reflect	t	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":2,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":2.0,"2":2.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":["width of the dam"],"dead_ends":[]}},"evidence_issued":3,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":7,"input_tokens":7000,"output_tokens":700},"seconds_spent":0.1206474580003487,"models":["scripted"],"warnings":[],"result":null}	\N	2027-01-04 15:38:06.385244+00
d961f0be-85de-400a-b3bc-191e0063d5ce	10	e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6	reflect	\N	f	{"question":"Case 15: how wide is the dam?","answer_type":null,"earlier":[],"documents":[{"id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","name":"dam-1.pdf","revision":2,"prefix":"e4ca19f6-585c-4acb-a9d4-c9cdd634d6f6/contents/e8abae85-42d8-45ec-b47d-f5f32e29dfd5"}],"compared":null,"seed":0,"budget":{"rounds":3,"model_calls":60,"tokens":200000,"seconds":900.0},"without":[],"round":2,"queries":["width of the dam"],"guidance":{"problem":"missing","advice":"Weighed.","revisit":[]},"beliefs":{"alpha_gains":{"0":1.0,"1":0.75,"2":0.5625},"beta_gains":{"1":2.0,"2":2.0}},"selected":[[1,1],[1,2],[1,3]],"likely":[[1,1]],"read":[[1,1],[1,2],[1,3]],"useful":[],"irrelevant":[[1,2],[1,3]],"memory":{"evidence":[{"id":"e1","kind":"text","fact":"As quoted.","document":1,"page":1,"page_label":null,"quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"table":null,"pages":[],"tally":null,"answer":null,"confidence":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"episodic":{"findings":"","needs":[],"queries":["width of the dam"],"dead_ends":[]}},"evidence_issued":3,"allowance":{"images":12,"characters":70000},"usage":{"model_calls":8,"input_tokens":8000,"output_tokens":800},"seconds_spent":0.13238190399988525,"models":["scripted"],"warnings":[],"result":{"status":"answered","answer":"101","fields":[],"citations":[{"id":"e1","document":"dam-1.pdf","document_id":"3509efc8-3a64-4172-a6f2-0c0c691da7e5","revision":2,"page":1,"page_label":null,"location":null,"kind":"text","quote":"Dam 1 is 101 metres wide","boxes":[[0.121,0.1551,0.3596,0.1717]],"fact":null,"table":null}],"reasoning":[{"step":"The evidence states it.","evidence":["e1"],"calculation":null,"counted":[],"value":null}],"reason":null,"best_guess":null,"coverage":null,"warnings":[],"model":"scripted","rounds":2,"usage":{"model_calls":8,"input_tokens":8000,"output_tokens":800}}}	\N	2027-01-04 15:38:06.404851+00
\.


--
-- Data for Name: webhooks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.webhooks (id, tenant_id, url, events, description, secret, created_at) FROM stdin;
\.


--
-- Name: steps_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.steps_id_seq', 48, true);


--
-- Name: sweeps_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.sweeps_id_seq', 14, true);


--
-- Name: api_keys api_keys_digest_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_digest_key UNIQUE (digest);


--
-- Name: api_keys api_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);


--
-- Name: audit_log audit_log_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (id);


--
-- Name: batch_documents batch_documents_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batch_documents
    ADD CONSTRAINT batch_documents_pkey PRIMARY KEY (batch_id, "position");


--
-- Name: batches batches_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);


--
-- Name: catalogue catalogue_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.catalogue
    ADD CONSTRAINT catalogue_pkey PRIMARY KEY (content_id, first_page);


--
-- Name: collection_documents collection_documents_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.collection_documents
    ADD CONSTRAINT collection_documents_pkey PRIMARY KEY (collection_id, document_id);


--
-- Name: collections collections_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.collections
    ADD CONSTRAINT collections_pkey PRIMARY KEY (id);


--
-- Name: collections collections_tenant_id_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.collections
    ADD CONSTRAINT collections_tenant_id_name_key UNIQUE (tenant_id, name);


--
-- Name: contents contents_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.contents
    ADD CONSTRAINT contents_pkey PRIMARY KEY (id);


--
-- Name: contents contents_tenant_id_fingerprint_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.contents
    ADD CONSTRAINT contents_tenant_id_fingerprint_key UNIQUE (tenant_id, fingerprint);


--
-- Name: deliveries deliveries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);


--
-- Name: documents documents_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (id);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (question_id, id);


--
-- Name: idempotency_keys idempotency_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (tenant_id, key);


--
-- Name: labels labels_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.labels
    ADD CONSTRAINT labels_pkey PRIMARY KEY (owner_id, pair);


--
-- Name: last_recovery last_recovery_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.last_recovery
    ADD CONSTRAINT last_recovery_pkey PRIMARY KEY (is_only_row);


--
-- Name: migrations migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);


--
-- Name: model_replies model_replies_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.model_replies
    ADD CONSTRAINT model_replies_pkey PRIMARY KEY (question_id, version, request_digest);


--
-- Name: priors priors_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.priors
    ADD CONSTRAINT priors_pkey PRIMARY KEY (question_id, since_version);


--
-- Name: question_documents question_documents_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.question_documents
    ADD CONSTRAINT question_documents_pkey PRIMARY KEY (document_id, question_id);


--
-- Name: questions questions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_pkey PRIMARY KEY (id);


--
-- Name: requests_made requests_made_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.requests_made
    ADD CONSTRAINT requests_made_pkey PRIMARY KEY (tenant_id);


--
-- Name: revisions revisions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (content_id, revision);


--
-- Name: sessions sessions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (digest);


--
-- Name: steps steps_job_id_name_position_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.steps
    ADD CONSTRAINT steps_job_id_name_position_key UNIQUE (job_id, name, "position");


--
-- Name: steps steps_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (id);


--
-- Name: sweeps sweeps_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT sweeps_pkey PRIMARY KEY (id);


--
-- Name: tenants tenants_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tenants
    ADD CONSTRAINT tenants_name_key UNIQUE (name);


--
-- Name: tenants tenants_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (tenant_id);


--
-- Name: tokens_spent tokens_spent_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens_spent
    ADD CONSTRAINT tokens_spent_pkey PRIMARY KEY (tenant_id, day, shard);


--
-- Name: totals totals_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.totals
    ADD CONSTRAINT totals_pkey PRIMARY KEY (name, labels, shard);


--
-- Name: versions versions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (question_id, version);


--
-- Name: webhooks webhooks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);


--
-- Name: audit_log_created_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX audit_log_created_at_idx ON public.audit_log USING brin (created_at);


--
-- Name: audit_log_tenant_id_created_at_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX audit_log_tenant_id_created_at_id_idx ON public.audit_log USING btree (tenant_id, created_at, id);


--
-- Name: batch_documents_batch_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX batch_documents_batch_id_idx ON public.batch_documents USING btree (batch_id) WHERE (groups <> '{}'::text[]);


--
-- Name: batch_documents_document_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX batch_documents_document_id_idx ON public.batch_documents USING btree (document_id);


--
-- Name: batches_tenant_id_created_at_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX batches_tenant_id_created_at_id_idx ON public.batches USING btree (tenant_id, created_at, id);


--
-- Name: batches_tenant_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX batches_tenant_id_idx ON public.batches USING btree (tenant_id) WHERE (finished_at IS NULL);


--
-- Name: catalogue_words; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX catalogue_words ON public.catalogue USING gin (words) WITH (gin_pending_list_limit='512');


--
-- Name: collection_documents_document_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX collection_documents_document_id_idx ON public.collection_documents USING btree (document_id);


--
-- Name: collections_tenant_id_created_at_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX collections_tenant_id_created_at_id_idx ON public.collections USING btree (tenant_id, created_at, id);


--
-- Name: contents_tenant_id_state_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX contents_tenant_id_state_idx ON public.contents USING btree (tenant_id, state);


--
-- Name: deliveries_finished_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX deliveries_finished_at_idx ON public.deliveries USING btree (finished_at) WHERE (finished_at IS NOT NULL);


--
-- Name: deliveries_webhook_id_created_at_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX deliveries_webhook_id_created_at_id_idx ON public.deliveries USING btree (webhook_id, created_at, id);


--
-- Name: deliveries_webhook_id_due_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX deliveries_webhook_id_due_at_idx ON public.deliveries USING btree (webhook_id, due_at) WHERE (state = 'pending'::text);


--
-- Name: deliveries_webhook_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX deliveries_webhook_id_idx ON public.deliveries USING btree (webhook_id) WHERE (lease IS NOT NULL);


--
-- Name: documents_content_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX documents_content_id_idx ON public.documents USING btree (content_id);


--
-- Name: documents_tenant_id_created_at_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX documents_tenant_id_created_at_id_idx ON public.documents USING btree (tenant_id, created_at, id);


--
-- Name: documents_tenant_id_external_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX documents_tenant_id_external_id_idx ON public.documents USING btree (tenant_id, external_id) WHERE (external_id IS NOT NULL);


--
-- Name: idempotency_keys_created_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX idempotency_keys_created_at_idx ON public.idempotency_keys USING btree (created_at);


--
-- Name: labels_tenant_id_pair_owner_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX labels_tenant_id_pair_owner_id_idx ON public.labels USING btree (tenant_id, pair, owner_id);


--
-- Name: question_documents_question_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX question_documents_question_id_idx ON public.question_documents USING btree (question_id);


--
-- Name: question_documents_question_id_idx1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX question_documents_question_id_idx1 ON public.question_documents USING btree (question_id) WHERE (groups <> '{}'::text[]);


--
-- Name: questions_batch_id_cell_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX questions_batch_id_cell_idx ON public.questions USING btree (batch_id, cell) WHERE (batch_id IS NOT NULL);


--
-- Name: questions_batch_id_state_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX questions_batch_id_state_idx ON public.questions USING btree (batch_id, state) WHERE (batch_id IS NOT NULL);


--
-- Name: questions_deadline_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX questions_deadline_idx ON public.questions USING btree (deadline) WHERE (finished_at IS NULL);


--
-- Name: questions_tenant_id_created_at_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX questions_tenant_id_created_at_id_idx ON public.questions USING btree (tenant_id, created_at, id) WHERE (batch_id IS NULL);


--
-- Name: questions_tenant_id_external_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX questions_tenant_id_external_id_idx ON public.questions USING btree (tenant_id, external_id) WHERE (external_id IS NOT NULL);


--
-- Name: questions_tenant_id_state_created_at_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX questions_tenant_id_state_created_at_id_idx ON public.questions USING btree (tenant_id, state, created_at, id) WHERE (batch_id IS NULL);


--
-- Name: sessions_expires_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sessions_expires_at_idx ON public.sessions USING btree (expires_at);


--
-- Name: steps_content_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX steps_content_id_idx ON public.steps USING btree (content_id) WHERE (content_id IS NOT NULL);


--
-- Name: steps_due_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX steps_due_at_idx ON public.steps USING btree (due_at) WHERE (due_at IS NOT NULL);


--
-- Name: steps_question_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX steps_question_id_idx ON public.steps USING btree (question_id) WHERE (question_id IS NOT NULL);


--
-- Name: steps_role_tenant_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX steps_role_tenant_id_idx ON public.steps USING btree (role, tenant_id) WHERE (state = ANY (ARRAY['queued'::text, 'running'::text]));


--
-- Name: steps_role_tenant_id_priority_turn_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX steps_role_tenant_id_priority_turn_id_idx ON public.steps USING btree (role, tenant_id, priority DESC, turn, id) WHERE (state = 'ready'::text);


--
-- Name: steps_tenant_id_job_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX steps_tenant_id_job_id_idx ON public.steps USING btree (tenant_id, job_id);


--
-- Name: sweeps_due_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sweeps_due_at_idx ON public.sweeps USING btree (due_at);


--
-- Name: webhooks_tenant_id_created_at_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX webhooks_tenant_id_created_at_id_idx ON public.webhooks USING btree (tenant_id, created_at, id);


--
-- Name: batches labelled; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER labelled AFTER INSERT ON public.batches FOR EACH ROW WHEN ((new.metadata <> '{}'::jsonb)) EXECUTE FUNCTION public.keep_labels();


--
-- Name: collections labelled; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER labelled AFTER INSERT ON public.collections FOR EACH ROW WHEN ((new.metadata <> '{}'::jsonb)) EXECUTE FUNCTION public.keep_labels();


--
-- Name: documents labelled; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER labelled AFTER INSERT ON public.documents FOR EACH ROW WHEN ((new.metadata <> '{}'::jsonb)) EXECUTE FUNCTION public.keep_labels();


--
-- Name: questions labelled; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER labelled AFTER INSERT ON public.questions FOR EACH ROW WHEN ((new.metadata <> '{}'::jsonb)) EXECUTE FUNCTION public.keep_labels();


--
-- Name: batches relabelled; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER relabelled AFTER UPDATE OF metadata ON public.batches FOR EACH ROW EXECUTE FUNCTION public.keep_labels();


--
-- Name: collections relabelled; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER relabelled AFTER UPDATE OF metadata ON public.collections FOR EACH ROW EXECUTE FUNCTION public.keep_labels();


--
-- Name: documents relabelled; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER relabelled AFTER UPDATE OF metadata ON public.documents FOR EACH ROW EXECUTE FUNCTION public.keep_labels();


--
-- Name: questions relabelled; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER relabelled AFTER UPDATE OF metadata ON public.questions FOR EACH ROW EXECUTE FUNCTION public.keep_labels();


--
-- Name: batches unlabelled; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER unlabelled AFTER DELETE ON public.batches FOR EACH ROW WHEN ((old.metadata <> '{}'::jsonb)) EXECUTE FUNCTION public.keep_labels();


--
-- Name: collections unlabelled; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER unlabelled AFTER DELETE ON public.collections FOR EACH ROW WHEN ((old.metadata <> '{}'::jsonb)) EXECUTE FUNCTION public.keep_labels();


--
-- Name: documents unlabelled; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER unlabelled AFTER DELETE ON public.documents FOR EACH ROW WHEN ((old.metadata <> '{}'::jsonb)) EXECUTE FUNCTION public.keep_labels();


--
-- Name: questions unlabelled; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER unlabelled AFTER DELETE ON public.questions FOR EACH ROW WHEN ((old.metadata <> '{}'::jsonb)) EXECUTE FUNCTION public.keep_labels();


--
-- Name: api_keys api_keys_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id);


--
-- Name: batch_documents batch_documents_batch_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batch_documents
    ADD CONSTRAINT batch_documents_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;


--
-- Name: batches batches_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id);


--
-- Name: catalogue catalogue_content_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.catalogue
    ADD CONSTRAINT catalogue_content_id_fkey FOREIGN KEY (content_id) REFERENCES public.contents(id) ON DELETE CASCADE;


--
-- Name: collection_documents collection_documents_collection_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.collection_documents
    ADD CONSTRAINT collection_documents_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES public.collections(id) ON DELETE CASCADE;


--
-- Name: collection_documents collection_documents_document_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.collection_documents
    ADD CONSTRAINT collection_documents_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.documents(id) ON DELETE CASCADE;


--
-- Name: collections collections_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.collections
    ADD CONSTRAINT collections_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id);


--
-- Name: contents contents_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.contents
    ADD CONSTRAINT contents_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id);


--
-- Name: deliveries deliveries_webhook_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES public.webhooks(id) ON DELETE CASCADE;


--
-- Name: documents documents_content_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_content_id_fkey FOREIGN KEY (content_id) REFERENCES public.contents(id);


--
-- Name: events events_question_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_question_id_fkey FOREIGN KEY (question_id) REFERENCES public.questions(id) ON DELETE CASCADE;


--
-- Name: model_replies model_replies_question_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.model_replies
    ADD CONSTRAINT model_replies_question_id_fkey FOREIGN KEY (question_id) REFERENCES public.questions(id) ON DELETE CASCADE;


--
-- Name: priors priors_question_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.priors
    ADD CONSTRAINT priors_question_id_fkey FOREIGN KEY (question_id) REFERENCES public.questions(id) ON DELETE CASCADE;


--
-- Name: question_documents question_documents_question_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.question_documents
    ADD CONSTRAINT question_documents_question_id_fkey FOREIGN KEY (question_id) REFERENCES public.questions(id) ON DELETE CASCADE;


--
-- Name: questions questions_batch_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;


--
-- Name: questions questions_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id);


--
-- Name: revisions revisions_content_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_content_id_fkey FOREIGN KEY (content_id) REFERENCES public.contents(id) ON DELETE CASCADE;


--
-- Name: sessions sessions_key_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_key_id_fkey FOREIGN KEY (key_id) REFERENCES public.api_keys(id) ON DELETE CASCADE;


--
-- Name: steps steps_content_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.steps
    ADD CONSTRAINT steps_content_id_fkey FOREIGN KEY (content_id) REFERENCES public.contents(id) ON DELETE CASCADE;


--
-- Name: steps steps_question_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.steps
    ADD CONSTRAINT steps_question_id_fkey FOREIGN KEY (question_id) REFERENCES public.questions(id) ON DELETE CASCADE;


--
-- Name: versions versions_question_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_question_id_fkey FOREIGN KEY (question_id) REFERENCES public.questions(id) ON DELETE CASCADE;


--
-- Name: webhooks webhooks_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id);


--
-- Name: api_keys; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.api_keys ENABLE ROW LEVEL SECURITY;

--
-- Name: audit_log; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.audit_log ENABLE ROW LEVEL SECURITY;

--
-- Name: batch_documents; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.batch_documents ENABLE ROW LEVEL SECURITY;

--
-- Name: batches; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.batches ENABLE ROW LEVEL SECURITY;

--
-- Name: catalogue; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.catalogue ENABLE ROW LEVEL SECURITY;

--
-- Name: collection_documents; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.collection_documents ENABLE ROW LEVEL SECURITY;

--
-- Name: collections; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.collections ENABLE ROW LEVEL SECURITY;

--
-- Name: contents; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.contents ENABLE ROW LEVEL SECURITY;

--
-- Name: deliveries; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.deliveries ENABLE ROW LEVEL SECURITY;

--
-- Name: documents; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.documents ENABLE ROW LEVEL SECURITY;

--
-- Name: events; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.events ENABLE ROW LEVEL SECURITY;

--
-- Name: idempotency_keys; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.idempotency_keys ENABLE ROW LEVEL SECURITY;

--
-- Name: labels; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.labels ENABLE ROW LEVEL SECURITY;

--
-- Name: model_replies; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.model_replies ENABLE ROW LEVEL SECURITY;

--
-- Name: batches own_groups; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_groups ON public.batches AS RESTRICTIVE USING (COALESCE(( SELECT bool_and(public.may_see(batch_documents.groups)) AS bool_and
   FROM public.batch_documents
  WHERE ((batch_documents.batch_id = batches.id) AND (batch_documents.groups <> '{}'::text[]))), true));


--
-- Name: documents own_groups; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_groups ON public.documents AS RESTRICTIVE USING (public.may_see(groups));


--
-- Name: questions own_groups; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_groups ON public.questions AS RESTRICTIVE USING (COALESCE(( SELECT bool_and(public.may_see(question_documents.groups)) AS bool_and
   FROM public.question_documents
  WHERE ((question_documents.question_id = questions.id) AND (question_documents.groups <> '{}'::text[]))), true));


--
-- Name: api_keys own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.api_keys USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: audit_log own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.audit_log USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: batch_documents own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.batch_documents USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: batches own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.batches USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: catalogue own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.catalogue USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: collection_documents own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.collection_documents USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: collections own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.collections USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: contents own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.contents USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: deliveries own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.deliveries USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: documents own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.documents USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: events own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.events USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: idempotency_keys own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.idempotency_keys USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: labels own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.labels USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: model_replies own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.model_replies USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: priors own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.priors USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: question_documents own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.question_documents USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: questions own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.questions USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: requests_made own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.requests_made USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: revisions own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.revisions USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: steps own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.steps USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: sweeps own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.sweeps USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: tenants own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.tenants USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: tokens_spent own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.tokens_spent USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: versions own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.versions USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: webhooks own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.webhooks USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


--
-- Name: api_keys owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.api_keys TO pagehound_owner USING (true);


--
-- Name: audit_log owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.audit_log TO pagehound_owner USING (true);


--
-- Name: batch_documents owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.batch_documents TO pagehound_owner USING (true);


--
-- Name: batches owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.batches TO pagehound_owner USING (true);


--
-- Name: catalogue owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.catalogue TO pagehound_owner USING (true);


--
-- Name: collection_documents owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.collection_documents TO pagehound_owner USING (true);


--
-- Name: collections owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.collections TO pagehound_owner USING (true);


--
-- Name: contents owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.contents TO pagehound_owner USING (true);


--
-- Name: deliveries owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.deliveries TO pagehound_owner USING (true);


--
-- Name: documents owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.documents TO pagehound_owner USING (true);


--
-- Name: events owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.events TO pagehound_owner USING (true);


--
-- Name: idempotency_keys owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.idempotency_keys TO pagehound_owner USING (true);


--
-- Name: labels owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.labels TO pagehound_owner USING (true);


--
-- Name: model_replies owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.model_replies TO pagehound_owner USING (true);


--
-- Name: priors owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.priors TO pagehound_owner USING (true);


--
-- Name: question_documents owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.question_documents TO pagehound_owner USING (true);


--
-- Name: questions owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.questions TO pagehound_owner USING (true);


--
-- Name: requests_made owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.requests_made TO pagehound_owner USING (true);


--
-- Name: revisions owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.revisions TO pagehound_owner USING (true);


--
-- Name: steps owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.steps TO pagehound_owner USING (true);


--
-- Name: sweeps owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.sweeps TO pagehound_owner USING (true);


--
-- Name: tenants owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.tenants TO pagehound_owner USING (true);


--
-- Name: tokens_spent owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.tokens_spent TO pagehound_owner USING (true);


--
-- Name: versions owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.versions TO pagehound_owner USING (true);


--
-- Name: webhooks owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.webhooks TO pagehound_owner USING (true);


--
-- Name: priors; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.priors ENABLE ROW LEVEL SECURITY;

--
-- Name: question_documents; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.question_documents ENABLE ROW LEVEL SECURITY;

--
-- Name: questions; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.questions ENABLE ROW LEVEL SECURITY;

--
-- Name: requests_made; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.requests_made ENABLE ROW LEVEL SECURITY;

--
-- Name: revisions; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.revisions ENABLE ROW LEVEL SECURITY;

--
-- Name: steps; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.steps ENABLE ROW LEVEL SECURITY;

--
-- Name: sweeps; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.sweeps ENABLE ROW LEVEL SECURITY;

--
-- Name: tenants; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.tenants ENABLE ROW LEVEL SECURITY;

--
-- Name: tokens_spent; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.tokens_spent ENABLE ROW LEVEL SECURITY;

--
-- Name: versions; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.versions ENABLE ROW LEVEL SECURITY;

--
-- Name: webhooks; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.webhooks ENABLE ROW LEVEL SECURITY;

--
-- PostgreSQL database dump complete
--

\unrestrict bHeZTPJytq6TDRCEyncEH4zYXwivNCiLOk3v7holWQi6DI4ecXzCKAzA26VWscX

