--
-- PostgreSQL database dump
--

\restrict 4XHGYOpyrth9sWy32Xo0mCgzJNDEG5t5IbJKW509OMrReOKAItErLvZxwAXuLaG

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
-- Name: add_to_totals(jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.add_to_totals(additions jsonb) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    INSERT INTO totals
    SELECT name, labels, pg_backend_pid() % 16, value
    FROM jsonb_to_recordset(additions) AS (name text, labels jsonb, value float8)
    ORDER BY name, labels  -- one order for everyone, so no deadlock
    ON CONFLICT (name, labels, shard) DO UPDATE SET value = totals.value + excluded.value
$$;


--
-- Name: current_tenant(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.current_tenant() RETURNS uuid
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN (NULLIF(current_setting('pagehound.tenant'::text, true), ''::text))::uuid;


SET default_tablespace = '';

SET default_table_access_method = heap;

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
-- Name: claim_step(bigint, double precision); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.claim_step(step_id bigint, lease_seconds double precision) RETURNS SETOF public.steps
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    UPDATE steps SET state = 'running', lease = gen_random_uuid(), due_at = now() + lease_seconds * interval '1 second'
    WHERE id = step_id AND state = 'queued'
    RETURNING *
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
-- Name: expired_jobs(double precision, double precision); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.expired_jobs(question_days double precision, document_days double precision) RETURNS TABLE(kind text, tenant_id uuid, id uuid)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    (SELECT 'question', tenants.tenant_id, id FROM tenants, LATERAL (
         SELECT id FROM questions WHERE tenant_id = tenants.tenant_id AND finished_at IS NOT NULL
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
    DELETE FROM tokens_spent WHERE day < current_date - 1;
    DELETE FROM audit_log WHERE created_at < now() - audit_days * interval '1 day'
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
-- Name: may_see(text[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.may_see(restricted_to text[]) RETURNS boolean
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN ((restricted_to = '{}'::text[]) OR COALESCE((restricted_to && (NULLIF(current_setting('pagehound.groups'::text, true), ''::text))::text[]), true));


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
            LIMIT greatest(greatest(2, floor(role_load.running / 2)) - coalesce(served.queued, 0), 0)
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
    UPDATE steps
    SET state = CASE WHEN state = 'running' AND lost_leases >= 2 THEN 'delayed' ELSE 'ready' END,
        due_at = CASE WHEN state = 'running' AND lost_leases >= 2
                      THEN now() + random() * (lost_leases - 1) ^ 2 * interval '10 seconds' END,
        lease = NULL, ready_at = now(), lost_leases = lost_leases + (state = 'running')::int
    WHERE id IN (
        SELECT id FROM steps
        WHERE due_at < now()
        AND (state = 'delayed' OR state = 'running' AND pg_postmaster_start_time() < now() - interval '10 seconds')
        FOR UPDATE SKIP LOCKED)
$$;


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
-- Name: documents; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.documents (
    id uuid NOT NULL,
    tenant_id uuid DEFAULT public.current_tenant() NOT NULL,
    content_id uuid NOT NULL,
    name text NOT NULL,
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
    document_ids uuid[] NOT NULL,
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
-- Data for Name: api_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.api_keys (id, tenant_id, digest, hint, name, created_at, scopes, groups, expires_at, revoked_at) FROM stdin;
f095ba8b-454c-429a-bec5-039f028f0d24	443cd8e7-824e-44c9-93bd-f8b6bc36d056	\\x4a464620e919ec47f9643cd15fccd34ed80bade1183c0788f77376cbd9fc2917	ph_yhRXqX	\N	2027-01-02 18:03:13.88708+00	{admin}	{}	\N	\N
\.


--
-- Data for Name: audit_log; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.audit_log (id, tenant_id, created_at, actor, action, resources) FROM stdin;
152247fb-b65f-4604-8496-d4d5d70ebb06	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:13.935073+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	upload_document	{d736bf67-a044-4082-bd6d-26b037d74d21}
42bd8d87-8964-472e-9db5-637e0aab987d	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:13.945242+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_document	{d736bf67-a044-4082-bd6d-26b037d74d21}
29166941-2376-4bcf-a9b2-17da4f57da12	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:14.652563+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	upload_document	{e697394c-d079-4674-a25c-04e944d6a782}
954525e4-29d1-4fa5-8e65-018844d53867	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:14.658799+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_document	{e697394c-d079-4674-a25c-04e944d6a782}
75719dee-1181-471c-8ce7-f6c2ed8ff56d	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:15.114172+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	submit_question	{cfb73509-3923-490e-8867-c32868a84dbe,e697394c-d079-4674-a25c-04e944d6a782}
b9e072a8-c6b4-48cd-a5b5-40ba93a59e8d	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:15.121385+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_question	{cfb73509-3923-490e-8867-c32868a84dbe}
84ddc65a-80ed-46c0-b8da-3ea8ff4705d8	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.445119+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	list_documents	{e697394c-d079-4674-a25c-04e944d6a782,d736bf67-a044-4082-bd6d-26b037d74d21}
fd619716-2139-4032-b59a-93f7f4460dc6	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.449137+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_file	{e697394c-d079-4674-a25c-04e944d6a782}
2641190a-de41-411a-b167-736e53a2418e	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.462091+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_page_image	{e697394c-d079-4674-a25c-04e944d6a782}
eefccb47-fe52-4aba-bdcd-dfab32380c3e	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.683958+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_file	{d736bf67-a044-4082-bd6d-26b037d74d21}
d5a3ba20-02c0-4d56-a639-ad1e524881fa	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.693672+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_page_image	{d736bf67-a044-4082-bd6d-26b037d74d21}
862454e7-a425-480d-a7c7-18b9b7ff787f	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.713386+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	list_questions	{cfb73509-3923-490e-8867-c32868a84dbe}
671ad28c-c86b-4b54-a8b6-fd608ed2d86c	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.715921+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_document	{e697394c-d079-4674-a25c-04e944d6a782}
333221df-67f8-440b-ae6e-274a15c4a31a	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.718329+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_outline	{e697394c-d079-4674-a25c-04e944d6a782}
139dddd7-16fb-4a8f-b352-d656cb453038	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.720777+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_page_text	{e697394c-d079-4674-a25c-04e944d6a782}
abf5e7d7-2550-4085-985a-503243bdcd57	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.722974+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_page_text	{e697394c-d079-4674-a25c-04e944d6a782}
e5929e5c-fc72-4091-af3a-e7329a829a53	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.725004+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_page_text	{e697394c-d079-4674-a25c-04e944d6a782}
c8c1393f-ac5f-43c8-b770-623881f3270a	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.726859+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_document	{d736bf67-a044-4082-bd6d-26b037d74d21}
9fe98bf0-7894-4576-809d-1df34ef281ca	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.728584+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_outline	{d736bf67-a044-4082-bd6d-26b037d74d21}
ee160fff-42d9-4914-a4aa-4bb9fecffeb5	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.730369+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_page_text	{d736bf67-a044-4082-bd6d-26b037d74d21}
620dd663-d1f9-49f8-a2ce-e56bd0d777f5	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.732644+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_question	{cfb73509-3923-490e-8867-c32868a84dbe}
9e5a8554-0b42-4a64-ae88-4e43b5400ed4	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.735741+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	get_rounds	{cfb73509-3923-490e-8867-c32868a84dbe}
f986a55a-fe70-44b9-a140-d8ac0650bf96	443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02 18:03:16.738391+00	key:f095ba8b-454c-429a-bec5-039f028f0d24	stream_events	{cfb73509-3923-490e-8867-c32868a84dbe}
\.


--
-- Data for Name: contents; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.contents (id, tenant_id, fingerprint, size, state, reading, revision, revisions_begun, progress, error, warnings, traceparent, started_at, finished_at) FROM stdin;
e3e6ec72-be4c-45c0-8628-80f69b4f9452	443cd8e7-824e-44c9-93bd-f8b6bc36d056	bc9ff9fa759542639e6d9304ecef4a5f00603dc194f400e4ec5e4210d2ef7a70	30	ready	1	2	2	\N	\N	{}	00-baa3ac40b5cfae5b4fbe83da1614c237-5787ae560478cd4c-03	2027-01-02 18:03:14.354712+00	2027-01-02 18:03:14.623277+00
09cb8e6d-ac4d-441e-b387-8fdc2200ea94	443cd8e7-824e-44c9-93bd-f8b6bc36d056	084d910a3628fe7f7f17d4bd7b9662569c0cf8579b98552ba608f693f4496608	2243	ready	1	2	2	\N	\N	{}	00-3eaa4acce361926bf79ae2e70fa7163a-9310b0bb33f72f5a-03	2027-01-02 18:03:14.676198+00	2027-01-02 18:03:15.101358+00
\.


--
-- Data for Name: documents; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.documents (id, tenant_id, content_id, name, groups, external_id, metadata, created_at) FROM stdin;
d736bf67-a044-4082-bd6d-26b037d74d21	443cd8e7-824e-44c9-93bd-f8b6bc36d056	e3e6ec72-be4c-45c0-8628-80f69b4f9452	dams.csv	{engineers}	\N	{}	2027-01-02 18:03:13.933463+00
e697394c-d079-4674-a25c-04e944d6a782	443cd8e7-824e-44c9-93bd-f8b6bc36d056	09cb8e6d-ac4d-441e-b387-8fdc2200ea94	dam-1.pdf	{}	\N	{"year": 2025}	2027-01-02 18:03:14.651594+00
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (question_id, id, tenant_id, type, data, created_at) FROM stdin;
cfb73509-3923-490e-8867-c32868a84dbe	1	443cd8e7-824e-44c9-93bd-f8b6bc36d056	queued	{"state": "queued"}	2027-01-02 18:03:15.113726+00
cfb73509-3923-490e-8867-c32868a84dbe	2	443cd8e7-824e-44c9-93bd-f8b6bc36d056	progress	{"round": 1, "step": "select", "message": "Round 1: reading pages 1-3"}	2027-01-02 18:03:15.758908+00
cfb73509-3923-490e-8867-c32868a84dbe	3	443cd8e7-824e-44c9-93bd-f8b6bc36d056	progress	{"round": 1, "step": "explore", "message": "Looked for the exact words \\u201cspillway\\u201d: 0 found"}	2027-01-02 18:03:15.922042+00
cfb73509-3923-490e-8867-c32868a84dbe	4	443cd8e7-824e-44c9-93bd-f8b6bc36d056	round	{"round": 1, "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": [], "dead_ends": []}}}	2027-01-02 18:03:16.09789+00
cfb73509-3923-490e-8867-c32868a84dbe	5	443cd8e7-824e-44c9-93bd-f8b6bc36d056	progress	{"round": 1, "step": "reflect", "message": "Not settled yet: Weighed."}	2027-01-02 18:03:16.205818+00
cfb73509-3923-490e-8867-c32868a84dbe	6	443cd8e7-824e-44c9-93bd-f8b6bc36d056	progress	{"round": 2, "step": "select", "message": "Round 2: reading pages 1-3"}	2027-01-02 18:03:16.253613+00
cfb73509-3923-490e-8867-c32868a84dbe	7	443cd8e7-824e-44c9-93bd-f8b6bc36d056	progress	{"round": 2, "step": "explore", "message": "Looked for the exact words \\u201cspillway\\u201d: 0 found"}	2027-01-02 18:03:16.301084+00
cfb73509-3923-490e-8867-c32868a84dbe	8	443cd8e7-824e-44c9-93bd-f8b6bc36d056	round	{"round": 2, "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": ["width of the dam"], "dead_ends": []}}}	2027-01-02 18:03:16.399204+00
cfb73509-3923-490e-8867-c32868a84dbe	9	443cd8e7-824e-44c9-93bd-f8b6bc36d056	done	{"state": "done", "result": {"status": "answered", "answer": "101", "citations": [{"id": "e1", "document": "dam-1.pdf", "document_id": "e697394c-d079-4674-a25c-04e944d6a782", "revision": 2, "page": 1, "page_label": null, "location": null, "kind": "text", "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "fact": null, "table": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "reason": null, "best_guess": null, "coverage": null, "warnings": [], "model": "scripted", "rounds": 2, "usage": {"model_calls": 8, "input_tokens": 8000, "output_tokens": 800}}, "error": null}	2027-01-02 18:03:16.425847+00
\.


--
-- Data for Name: idempotency_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.idempotency_keys (tenant_id, key, request_digest, resource_id, created_at) FROM stdin;
\.


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.migrations (name, applied_at) FROM stdin;
0001_tables.sql	2027-01-02 18:03:06.986977+00
\.


--
-- Data for Name: model_replies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.model_replies (question_id, version, request_digest, tenant_id, status, body, created_at) FROM stdin;
cfb73509-3923-490e-8867-c32868a84dbe	2	\\xfe2b3db6a499e9d67b6143eca62d8c48e7a8d09e954234b1d9b60411b7530230	443cd8e7-824e-44c9-93bd-f8b6bc36d056	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a202266696e645f6578616374222c2022617267756d656e7473223a20227b5c22746578745c223a205c227370696c6c7761795c227d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-02 18:03:15.912+00
cfb73509-3923-490e-8867-c32868a84dbe	2	\\x226e94266114a2caa482d80c0d19d4702d1913c35026b40e9b61b9cfee1716fd	443cd8e7-824e-44c9-93bd-f8b6bc36d056	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a20227265706f7274222c2022617267756d656e7473223a20227b5c2271756f7465735c223a205b7b5c22646f63756d656e745c223a20312c205c22706167655c223a20312c205c2271756f74655c223a205c2244616d203120697320313031206d657472657320776964655c222c205c22666163745c223a205c2241732071756f7465642e5c227d5d7d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-02 18:03:15.934255+00
cfb73509-3923-490e-8867-c32868a84dbe	3	\\x82b9e513b926bd7e28599dc0288ba233197fc946e4bb8accb947dc78be309ab9	443cd8e7-824e-44c9-93bd-f8b6bc36d056	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c226b6565705c223a205b5c2265315c225d2c205c22726561736f6e696e675c223a205b7b5c22737465705c223a205c225468652065766964656e6365207374617465732069742e5c222c205c2265766964656e63655c223a205b5c2265315c225d7d5d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-02 18:03:16.064503+00
cfb73509-3923-490e-8867-c32868a84dbe	5	\\xa145fe040d5dbefef1ceb65f32fdad6c2adc7c450681796d5342a9c1ade285ba	443cd8e7-824e-44c9-93bd-f8b6bc36d056	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c22616e616c797369735c223a205c22576569676865642e5c222c205c226465636973696f6e5c223a205c226578706c6f72655c222c205c22616e737765725c223a206e756c6c2c205c2265766964656e63655c223a205b5d2c205c22717565726965735c223a205b5c227769647468206f66207468652064616d5c225d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-02 18:03:16.196502+00
cfb73509-3923-490e-8867-c32868a84dbe	7	\\xc03db0aad3095dad07c1f0bae865cfec1f50a0c55bd2247f4350b52641de06df	443cd8e7-824e-44c9-93bd-f8b6bc36d056	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a202266696e645f6578616374222c2022617267756d656e7473223a20227b5c22746578745c223a205c227370696c6c7761795c227d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-02 18:03:16.294569+00
cfb73509-3923-490e-8867-c32868a84dbe	7	\\x96e5ff00caf3c2ea0712a4c46b0d5f1702beae39ebe47934cf643968eaff6c24	443cd8e7-824e-44c9-93bd-f8b6bc36d056	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a2022746f6f6c5f63616c6c73222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a206e756c6c2c2022746f6f6c5f63616c6c73223a205b7b226964223a202263616c6c5f30222c202274797065223a202266756e6374696f6e222c202266756e6374696f6e223a207b226e616d65223a20227265706f7274222c2022617267756d656e7473223a20227b5c2271756f7465735c223a205b7b5c22646f63756d656e745c223a20312c205c22706167655c223a20312c205c2271756f74655c223a205c2244616d203120697320313031206d657472657320776964655c222c205c22666163745c223a205c2241732071756f7465642e5c227d5d7d227d7d5d7d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-02 18:03:16.317515+00
cfb73509-3923-490e-8867-c32868a84dbe	8	\\x7b39e0320d1579d0d8876bf34f15ca43376d33db883bcd23933ad9ea762445bf	443cd8e7-824e-44c9-93bd-f8b6bc36d056	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c226b6565705c223a205b5c2265315c225d2c205c22726561736f6e696e675c223a205b7b5c22737465705c223a205c225468652065766964656e6365207374617465732069742e5c222c205c2265766964656e63655c223a205b5c2265315c225d7d5d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-02 18:03:16.376167+00
cfb73509-3923-490e-8867-c32868a84dbe	10	\\x33bb4ae5bd87ed8261fcfa582ce78bccec4940f599dccc88f9880fae509923d0	443cd8e7-824e-44c9-93bd-f8b6bc36d056	200	\\x7b226964223a20227363726970746564222c20226f626a656374223a2022636861742e636f6d706c6574696f6e222c202263726561746564223a20312c20226d6f64656c223a20227363726970746564222c202263686f69636573223a205b7b22696e646578223a20302c202266696e6973685f726561736f6e223a202273746f70222c20226d657373616765223a207b22726f6c65223a2022617373697374616e74222c2022636f6e74656e74223a20227b5c22616e616c797369735c223a205c22576569676865642e5c222c205c226465636973696f6e5c223a205c22616e737765725c222c205c22616e737765725c223a205c223130315c222c205c2265766964656e63655c223a205b5c2265315c225d7d227d7d5d2c20227573616765223a207b2270726f6d70745f746f6b656e73223a20313030302c2022636f6d706c6574696f6e5f746f6b656e73223a203130302c2022746f74616c5f746f6b656e73223a20313130307d7d	2027-01-02 18:03:16.419449+00
\.


--
-- Data for Name: priors; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.priors (question_id, tenant_id, similarity, page_counts) FROM stdin;
cfb73509-3923-490e-8867-c32868a84dbe	443cd8e7-824e-44c9-93bd-f8b6bc36d056	{0.8569,0.1173,0.0802}	{3}
\.


--
-- Data for Name: question_documents; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.question_documents (document_id, question_id, tenant_id, groups) FROM stdin;
e697394c-d079-4674-a25c-04e944d6a782	cfb73509-3923-490e-8867-c32868a84dbe	443cd8e7-824e-44c9-93bd-f8b6bc36d056	{}
\.


--
-- Data for Name: questions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.questions (id, tenant_id, question, document_ids, early, budget, seed, priority, deadline, external_id, metadata, state, progress, result, error, last_event, open_round, round_started_at, traceparent, created_at, started_at, finished_at) FROM stdin;
cfb73509-3923-490e-8867-c32868a84dbe	443cd8e7-824e-44c9-93bd-f8b6bc36d056	Case 15: how wide is the dam?	{e697394c-d079-4674-a25c-04e944d6a782}	f	{"rounds": 3, "tokens": 200000, "seconds": 900, "model_calls": 60}	0	0	2027-01-03 18:03:15.110573+00	case-15	{}	done	\N	{"status": "answered", "answer": "101", "citations": [{"id": "e1", "document": "dam-1.pdf", "document_id": "e697394c-d079-4674-a25c-04e944d6a782", "revision": 2, "page": 1, "page_label": null, "location": null, "kind": "text", "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "fact": null, "table": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "reason": null, "best_guess": null, "coverage": null, "warnings": [], "model": "scripted", "rounds": 2, "usage": {"model_calls": 8, "input_tokens": 8000, "output_tokens": 800}}	\N	9	\N	2027-01-02 18:03:16.211354+00	00-6e9af8709c84671e3ad3282e1f4d3600-cbb2ec5760d0ae6c-03	2027-01-02 18:03:15.11197+00	2027-01-02 18:03:15.129911+00	2027-01-02 18:03:16.424466+00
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
e3e6ec72-be4c-45c0-8628-80f69b4f9452	1	443cd8e7-824e-44c9-93bd-f8b6bc36d056	1	{"text": "pagehound 0.1.0"}	{}	2027-01-02 18:03:14.520087+00
e3e6ec72-be4c-45c0-8628-80f69b4f9452	2	443cd8e7-824e-44c9-93bd-f8b6bc36d056	1	{"text": "pagehound 0.1.0"}	{}	2027-01-02 18:03:14.580305+00
09cb8e6d-ac4d-441e-b387-8fdc2200ea94	1	443cd8e7-824e-44c9-93bd-f8b6bc36d056	3	{"text": "pypdfium2 5.16.1"}	{}	2027-01-02 18:03:14.723942+00
09cb8e6d-ac4d-441e-b387-8fdc2200ea94	2	443cd8e7-824e-44c9-93bd-f8b6bc36d056	3	{"text": "pypdfium2 5.16.1", "layout": "MinerU flash (docvortex 0.6.4)"}	{}	2027-01-02 18:03:15.087095+00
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
3	443cd8e7-824e-44c9-93bd-f8b6bc36d056	443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/e3e6ec72-be4c-45c0-8628-80f69b4f9452/drafts/1-text	2027-01-02 18:03:19.520087+00
4	443cd8e7-824e-44c9-93bd-f8b6bc36d056	443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/e3e6ec72-be4c-45c0-8628-80f69b4f9452/drafts/1-text	2027-01-02 18:13:14.520087+00
6	443cd8e7-824e-44c9-93bd-f8b6bc36d056	443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/e3e6ec72-be4c-45c0-8628-80f69b4f9452/drafts/1-layout	2027-01-02 18:03:19.580305+00
7	443cd8e7-824e-44c9-93bd-f8b6bc36d056	443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/e3e6ec72-be4c-45c0-8628-80f69b4f9452/drafts/1-layout	2027-01-02 18:13:14.580305+00
10	443cd8e7-824e-44c9-93bd-f8b6bc36d056	443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/09cb8e6d-ac4d-441e-b387-8fdc2200ea94/drafts/1-text	2027-01-02 18:03:19.723942+00
11	443cd8e7-824e-44c9-93bd-f8b6bc36d056	443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/09cb8e6d-ac4d-441e-b387-8fdc2200ea94/drafts/1-text	2027-01-02 18:13:14.723942+00
13	443cd8e7-824e-44c9-93bd-f8b6bc36d056	443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/09cb8e6d-ac4d-441e-b387-8fdc2200ea94/drafts/1-layout	2027-01-02 18:03:20.087095+00
14	443cd8e7-824e-44c9-93bd-f8b6bc36d056	443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/09cb8e6d-ac4d-441e-b387-8fdc2200ea94/drafts/1-layout	2027-01-02 18:13:15.087095+00
\.


--
-- Data for Name: tenants; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tenants (tenant_id, name, requests_per_minute, queued_jobs, stored_bytes, tokens_per_day, created_at) FROM stdin;
443cd8e7-824e-44c9-93bd-f8b6bc36d056	stored	\N	\N	\N	\N	2027-01-02 18:03:13.88708+00
\.


--
-- Data for Name: tokens_spent; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens_spent (tenant_id, day, shard, tokens) FROM stdin;
443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02	14	4400
443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02	0	2200
443cd8e7-824e-44c9-93bd-f8b6bc36d056	2027-01-02	4	2200
\.


--
-- Data for Name: totals; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.totals (name, labels, shard, value) FROM stdin;
pagehound_step_seconds	{"le": "1", "role": "ingestion", "step": "text:plan"}	0	1
pagehound_step_seconds	{"le": "0.3", "role": "ingestion", "step": "text:join"}	0	1
pagehound_step_seconds	{"le": "0.03", "role": "ingestion", "step": "layout:plan"}	0	1
pagehound_step_seconds	{"role": "ingestion", "step": "text:plan"}	0	0.411578610000106
pagehound_step_seconds	{"le": "0.03", "role": "ingestion", "step": "text:plan"}	0	1
pagehound_step_seconds	{"role": "ingestion", "step": "text:part"}	0	0.028646267000112857
pagehound_step_seconds	{"le": "0.03", "role": "ingestion", "step": "text:part"}	0	2
pagehound_step_seconds	{"role": "ingestion", "step": "text:join"}	0	0.15090152299944748
pagehound_step_seconds	{"le": "0.03", "role": "ingestion", "step": "text:join"}	0	1
pagehound_step_seconds	{"role": "ingestion", "step": "layout:plan"}	0	0.020748658999764302
pagehound_step_seconds	{"le": "0.01", "role": "ingestion", "step": "layout:plan"}	0	1
pagehound_step_seconds	{"role": "ingestion", "step": "layout:part"}	0	0.3206289569998262
pagehound_step_seconds	{"le": "1", "role": "ingestion", "step": "layout:part"}	0	1
pagehound_step_seconds	{"role": "ingestion", "step": "layout:join"}	0	0.03634322699963377
pagehound_step_seconds	{"le": "0.03", "role": "ingestion", "step": "layout:join"}	0	2
pagehound_step_seconds	{"role": "captioning", "step": "captions:plan"}	3	0.004211440999824845
pagehound_step_seconds	{"le": "0.01", "role": "captioning", "step": "captions:plan"}	3	2
pagehound_documents	{"outcome": "ready"}	3	2
pagehound_step_seconds	{"role": "captioning", "step": "visual:plan"}	3	0.008594226999775856
pagehound_step_seconds	{"le": "0.01", "role": "captioning", "step": "visual:plan"}	3	2
pagehound_step_seconds	{"role": "belief", "step": "start"}	12	0.005896718999792938
pagehound_step_seconds	{"le": "0.01", "role": "belief", "step": "start"}	12	1
pagehound_step_seconds	{"le": "1", "role": "belief", "step": "select"}	12	1
pagehound_step_seconds	{"le": "0.3", "role": "explorer", "step": "explore"}	14	1
pagehound_step_seconds	{"le": "0.3", "role": "refiner", "step": "refine"}	0	1
pagehound_step_seconds	{"le": "0.3", "role": "reflector", "step": "reflect"}	4	1
pagehound_step_seconds	{"role": "belief", "step": "select"}	12	0.6440311740007019
pagehound_step_seconds	{"le": "0.03", "role": "belief", "step": "select"}	12	1
pagehound_model_calls	{"role": "explorer"}	14	4
pagehound_model_tokens	{"role": "explorer", "type": "input"}	14	4000
pagehound_model_tokens	{"role": "explorer", "type": "output"}	14	400
pagehound_step_seconds	{"role": "explorer", "step": "explore"}	14	0.2232194799989884
pagehound_step_seconds	{"le": "0.1", "role": "explorer", "step": "explore"}	14	1
pagehound_model_calls	{"role": "refiner"}	0	2
pagehound_model_tokens	{"role": "refiner", "type": "input"}	0	2000
pagehound_model_tokens	{"role": "refiner", "type": "output"}	0	200
pagehound_step_seconds	{"role": "refiner", "step": "refine"}	0	0.14130933100022958
pagehound_step_seconds	{"le": "0.1", "role": "refiner", "step": "refine"}	0	1
pagehound_step_seconds	{"role": "belief", "step": "update"}	12	0.007503660999645945
pagehound_step_seconds	{"le": "0.01", "role": "belief", "step": "update"}	12	2
pagehound_model_calls	{"role": "reflector"}	4	2
pagehound_model_tokens	{"role": "reflector", "type": "input"}	4	2000
pagehound_model_tokens	{"role": "reflector", "type": "output"}	4	200
pagehound_questions	{"outcome": "answered"}	4	1
pagehound_step_seconds	{"role": "reflector", "step": "reflect"}	4	0.12104748399997334
pagehound_step_seconds	{"le": "0.03", "role": "reflector", "step": "reflect"}	4	1
\.


--
-- Data for Name: versions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.versions (question_id, version, tenant_id, step, next_step, ends_round, state, trace_key, created_at) FROM stdin;
cfb73509-3923-490e-8867-c32868a84dbe	0	443cd8e7-824e-44c9-93bd-f8b6bc36d056	start	select	f	{"question": "Case 15: how wide is the dam?", "documents": [{"id": "e697394c-d079-4674-a25c-04e944d6a782", "name": "dam-1.pdf", "revision": 2, "prefix": "443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/09cb8e6d-ac4d-441e-b387-8fdc2200ea94"}], "seed": 0, "budget": {"rounds": 3, "model_calls": 60, "tokens": 200000, "seconds": 900.0}, "without": [], "round": 0, "queries": [], "guidance": null, "beliefs": {"alpha_gains": {}, "beta_gains": {}}, "selected": [], "likely": [], "read": [], "useful": [], "irrelevant": [], "memory": {"evidence": [], "reasoning": [], "episodic": {"findings": "", "needs": [], "queries": [], "dead_ends": []}}, "evidence_issued": 0, "allowance": null, "usage": {"model_calls": 0, "input_tokens": 0, "output_tokens": 0}, "seconds_spent": 0.0, "models": [], "warnings": [], "result": null}	\N	2027-01-02 18:03:15.133871+00
cfb73509-3923-490e-8867-c32868a84dbe	1	443cd8e7-824e-44c9-93bd-f8b6bc36d056	select	explore	f	{"question": "Case 15: how wide is the dam?", "documents": [{"id": "e697394c-d079-4674-a25c-04e944d6a782", "name": "dam-1.pdf", "revision": 2, "prefix": "443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/09cb8e6d-ac4d-441e-b387-8fdc2200ea94"}], "seed": 0, "budget": {"rounds": 3, "model_calls": 60, "tokens": 200000, "seconds": 900.0}, "without": [], "round": 1, "queries": ["Case 15: how wide is the dam?"], "guidance": null, "beliefs": {"alpha_gains": {}, "beta_gains": {}}, "selected": [[1, 1], [1, 2], [1, 3]], "likely": [[1, 1]], "read": [], "useful": [], "irrelevant": [], "memory": {"evidence": [], "reasoning": [], "episodic": {"findings": "", "needs": [], "queries": [], "dead_ends": []}}, "evidence_issued": 0, "allowance": null, "usage": {"model_calls": 0, "input_tokens": 0, "output_tokens": 0}, "seconds_spent": 0.6058944860005795, "models": [], "warnings": [], "result": null}	\N	2027-01-02 18:03:15.768568+00
cfb73509-3923-490e-8867-c32868a84dbe	2	443cd8e7-824e-44c9-93bd-f8b6bc36d056	explore	refine	f	{"question": "Case 15: how wide is the dam?", "documents": [{"id": "e697394c-d079-4674-a25c-04e944d6a782", "name": "dam-1.pdf", "revision": 2, "prefix": "443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/09cb8e6d-ac4d-441e-b387-8fdc2200ea94"}], "seed": 0, "budget": {"rounds": 3, "model_calls": 60, "tokens": 200000, "seconds": 900.0}, "without": [], "round": 1, "queries": ["Case 15: how wide is the dam?"], "guidance": null, "beliefs": {"alpha_gains": {}, "beta_gains": {}}, "selected": [[1, 1], [1, 2], [1, 3]], "likely": [[1, 1]], "read": [[1, 1], [1, 2], [1, 3]], "useful": [], "irrelevant": [], "memory": {"evidence": [], "reasoning": [], "episodic": {"findings": "", "needs": [], "queries": [], "dead_ends": []}}, "evidence_issued": 2, "allowance": {"images": 12, "characters": 70000}, "usage": {"model_calls": 2, "input_tokens": 2000, "output_tokens": 200}, "seconds_spent": 0.7537990260007064, "models": ["scripted"], "warnings": [], "result": null}	443cd8e7-824e-44c9-93bd-f8b6bc36d056/questions/cfb73509-3923-490e-8867-c32868a84dbe/traces/2-ecb9a58c-fbfb-4103-8d19-8f07963a7c78.json	2027-01-02 18:03:15.944526+00
cfb73509-3923-490e-8867-c32868a84dbe	3	443cd8e7-824e-44c9-93bd-f8b6bc36d056	refine	update	f	{"question": "Case 15: how wide is the dam?", "documents": [{"id": "e697394c-d079-4674-a25c-04e944d6a782", "name": "dam-1.pdf", "revision": 2, "prefix": "443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/09cb8e6d-ac4d-441e-b387-8fdc2200ea94"}], "seed": 0, "budget": {"rounds": 3, "model_calls": 60, "tokens": 200000, "seconds": 900.0}, "without": [], "round": 1, "queries": ["Case 15: how wide is the dam?"], "guidance": null, "beliefs": {"alpha_gains": {}, "beta_gains": {}}, "selected": [[1, 1], [1, 2], [1, 3]], "likely": [[1, 1]], "read": [[1, 1], [1, 2], [1, 3]], "useful": [[1, 1]], "irrelevant": [[1, 2], [1, 3]], "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": [], "dead_ends": []}}, "evidence_issued": 2, "allowance": {"images": 12, "characters": 70000}, "usage": {"model_calls": 3, "input_tokens": 3000, "output_tokens": 300}, "seconds_spent": 0.8506946130009965, "models": ["scripted"], "warnings": [], "result": null}	\N	2027-01-02 18:03:16.074177+00
cfb73509-3923-490e-8867-c32868a84dbe	4	443cd8e7-824e-44c9-93bd-f8b6bc36d056	update	reflect	t	{"question": "Case 15: how wide is the dam?", "documents": [{"id": "e697394c-d079-4674-a25c-04e944d6a782", "name": "dam-1.pdf", "revision": 2, "prefix": "443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/09cb8e6d-ac4d-441e-b387-8fdc2200ea94"}], "seed": 0, "budget": {"rounds": 3, "model_calls": 60, "tokens": 200000, "seconds": 900.0}, "without": [], "round": 1, "queries": ["Case 15: how wide is the dam?"], "guidance": null, "beliefs": {"alpha_gains": {"0": 1.0, "1": 0.75, "2": 0.5625}, "beta_gains": {"1": 1.0, "2": 1.0}}, "selected": [[1, 1], [1, 2], [1, 3]], "likely": [[1, 1]], "read": [[1, 1], [1, 2], [1, 3]], "useful": [[1, 1]], "irrelevant": [[1, 2], [1, 3]], "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": [], "dead_ends": []}}, "evidence_issued": 2, "allowance": {"images": 12, "characters": 70000}, "usage": {"model_calls": 3, "input_tokens": 3000, "output_tokens": 300}, "seconds_spent": 0.8509344630010673, "models": ["scripted"], "warnings": [], "result": null}	\N	2027-01-02 18:03:16.097363+00
cfb73509-3923-490e-8867-c32868a84dbe	5	443cd8e7-824e-44c9-93bd-f8b6bc36d056	reflect	select	f	{"question": "Case 15: how wide is the dam?", "documents": [{"id": "e697394c-d079-4674-a25c-04e944d6a782", "name": "dam-1.pdf", "revision": 2, "prefix": "443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/09cb8e6d-ac4d-441e-b387-8fdc2200ea94"}], "seed": 0, "budget": {"rounds": 3, "model_calls": 60, "tokens": 200000, "seconds": 900.0}, "without": [], "round": 1, "queries": ["width of the dam"], "guidance": {"problem": "missing", "advice": "Weighed.", "revisit": []}, "beliefs": {"alpha_gains": {"0": 1.0, "1": 0.75, "2": 0.5625}, "beta_gains": {"1": 1.0, "2": 1.0}}, "selected": [[1, 1], [1, 2], [1, 3]], "likely": [[1, 1]], "read": [[1, 1], [1, 2], [1, 3]], "useful": [[1, 1]], "irrelevant": [[1, 2], [1, 3]], "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": [], "dead_ends": []}}, "evidence_issued": 2, "allowance": {"images": 12, "characters": 70000}, "usage": {"model_calls": 4, "input_tokens": 4000, "output_tokens": 400}, "seconds_spent": 0.9423246680007651, "models": ["scripted"], "warnings": [], "result": null}	\N	2027-01-02 18:03:16.209899+00
cfb73509-3923-490e-8867-c32868a84dbe	6	443cd8e7-824e-44c9-93bd-f8b6bc36d056	select	explore	f	{"question": "Case 15: how wide is the dam?", "documents": [{"id": "e697394c-d079-4674-a25c-04e944d6a782", "name": "dam-1.pdf", "revision": 2, "prefix": "443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/09cb8e6d-ac4d-441e-b387-8fdc2200ea94"}], "seed": 0, "budget": {"rounds": 3, "model_calls": 60, "tokens": 200000, "seconds": 900.0}, "without": [], "round": 2, "queries": ["width of the dam"], "guidance": {"problem": "missing", "advice": "Weighed.", "revisit": []}, "beliefs": {"alpha_gains": {"0": 1.0, "1": 0.75, "2": 0.5625}, "beta_gains": {"1": 1.0, "2": 1.0}}, "selected": [[1, 1], [1, 2], [1, 3]], "likely": [[1, 1]], "read": [[1, 1], [1, 2], [1, 3]], "useful": [], "irrelevant": [], "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": [], "dead_ends": []}}, "evidence_issued": 2, "allowance": {"images": 12, "characters": 70000}, "usage": {"model_calls": 4, "input_tokens": 4000, "output_tokens": 400}, "seconds_spent": 0.9627732060007475, "models": ["scripted"], "warnings": [], "result": null}	\N	2027-01-02 18:03:16.26083+00
cfb73509-3923-490e-8867-c32868a84dbe	9	443cd8e7-824e-44c9-93bd-f8b6bc36d056	update	reflect	t	{"question": "Case 15: how wide is the dam?", "documents": [{"id": "e697394c-d079-4674-a25c-04e944d6a782", "name": "dam-1.pdf", "revision": 2, "prefix": "443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/09cb8e6d-ac4d-441e-b387-8fdc2200ea94"}], "seed": 0, "budget": {"rounds": 3, "model_calls": 60, "tokens": 200000, "seconds": 900.0}, "without": [], "round": 2, "queries": ["width of the dam"], "guidance": {"problem": "missing", "advice": "Weighed.", "revisit": []}, "beliefs": {"alpha_gains": {"0": 1.0, "1": 0.75, "2": 0.5625}, "beta_gains": {"1": 2.0, "2": 2.0}}, "selected": [[1, 1], [1, 2], [1, 3]], "likely": [[1, 1]], "read": [[1, 1], [1, 2], [1, 3]], "useful": [], "irrelevant": [[1, 2], [1, 3]], "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": ["width of the dam"], "dead_ends": []}}, "evidence_issued": 3, "allowance": {"images": 12, "characters": 70000}, "usage": {"model_calls": 7, "input_tokens": 7000, "output_tokens": 700}, "seconds_spent": 1.040083291000883, "models": ["scripted"], "warnings": [], "result": null}	\N	2027-01-02 18:03:16.398682+00
cfb73509-3923-490e-8867-c32868a84dbe	7	443cd8e7-824e-44c9-93bd-f8b6bc36d056	explore	refine	f	{"question": "Case 15: how wide is the dam?", "documents": [{"id": "e697394c-d079-4674-a25c-04e944d6a782", "name": "dam-1.pdf", "revision": 2, "prefix": "443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/09cb8e6d-ac4d-441e-b387-8fdc2200ea94"}], "seed": 0, "budget": {"rounds": 3, "model_calls": 60, "tokens": 200000, "seconds": 900.0}, "without": [], "round": 2, "queries": ["width of the dam"], "guidance": {"problem": "missing", "advice": "Weighed.", "revisit": []}, "beliefs": {"alpha_gains": {"0": 1.0, "1": 0.75, "2": 0.5625}, "beta_gains": {"1": 1.0, "2": 1.0}}, "selected": [[1, 1], [1, 2], [1, 3]], "likely": [[1, 1]], "read": [[1, 1], [1, 2], [1, 3]], "useful": [], "irrelevant": [], "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": [], "dead_ends": []}}, "evidence_issued": 3, "allowance": {"images": 12, "characters": 70000}, "usage": {"model_calls": 6, "input_tokens": 6000, "output_tokens": 600}, "seconds_spent": 1.0103280950006592, "models": ["scripted"], "warnings": [], "result": null}	443cd8e7-824e-44c9-93bd-f8b6bc36d056/questions/cfb73509-3923-490e-8867-c32868a84dbe/traces/7-8acd829c-8b56-4ba3-aff6-1ca3469a8732.json	2027-01-02 18:03:16.336248+00
cfb73509-3923-490e-8867-c32868a84dbe	8	443cd8e7-824e-44c9-93bd-f8b6bc36d056	refine	update	f	{"question": "Case 15: how wide is the dam?", "documents": [{"id": "e697394c-d079-4674-a25c-04e944d6a782", "name": "dam-1.pdf", "revision": 2, "prefix": "443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/09cb8e6d-ac4d-441e-b387-8fdc2200ea94"}], "seed": 0, "budget": {"rounds": 3, "model_calls": 60, "tokens": 200000, "seconds": 900.0}, "without": [], "round": 2, "queries": ["width of the dam"], "guidance": {"problem": "missing", "advice": "Weighed.", "revisit": []}, "beliefs": {"alpha_gains": {"0": 1.0, "1": 0.75, "2": 0.5625}, "beta_gains": {"1": 1.0, "2": 1.0}}, "selected": [[1, 1], [1, 2], [1, 3]], "likely": [[1, 1]], "read": [[1, 1], [1, 2], [1, 3]], "useful": [], "irrelevant": [[1, 2], [1, 3]], "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": ["width of the dam"], "dead_ends": []}}, "evidence_issued": 3, "allowance": {"images": 12, "characters": 70000}, "usage": {"model_calls": 7, "input_tokens": 7000, "output_tokens": 700}, "seconds_spent": 1.0400115630009168, "models": ["scripted"], "warnings": [], "result": null}	\N	2027-01-02 18:03:16.386471+00
cfb73509-3923-490e-8867-c32868a84dbe	10	443cd8e7-824e-44c9-93bd-f8b6bc36d056	reflect	\N	f	{"question": "Case 15: how wide is the dam?", "documents": [{"id": "e697394c-d079-4674-a25c-04e944d6a782", "name": "dam-1.pdf", "revision": 2, "prefix": "443cd8e7-824e-44c9-93bd-f8b6bc36d056/contents/09cb8e6d-ac4d-441e-b387-8fdc2200ea94"}], "seed": 0, "budget": {"rounds": 3, "model_calls": 60, "tokens": 200000, "seconds": 900.0}, "without": [], "round": 2, "queries": ["width of the dam"], "guidance": {"problem": "missing", "advice": "Weighed.", "revisit": []}, "beliefs": {"alpha_gains": {"0": 1.0, "1": 0.75, "2": 0.5625}, "beta_gains": {"1": 2.0, "2": 2.0}}, "selected": [[1, 1], [1, 2], [1, 3]], "likely": [[1, 1]], "read": [[1, 1], [1, 2], [1, 3]], "useful": [], "irrelevant": [[1, 2], [1, 3]], "memory": {"evidence": [{"id": "e1", "kind": "text", "fact": "As quoted.", "document": 1, "page": 1, "page_label": null, "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "table": null, "pages": [], "tally": null, "answer": null, "confidence": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "episodic": {"findings": "", "needs": [], "queries": ["width of the dam"], "dead_ends": []}}, "evidence_issued": 3, "allowance": {"images": 12, "characters": 70000}, "usage": {"model_calls": 8, "input_tokens": 8000, "output_tokens": 800}, "seconds_spent": 1.0537291710006684, "models": ["scripted"], "warnings": [], "result": {"status": "answered", "answer": "101", "citations": [{"id": "e1", "document": "dam-1.pdf", "document_id": "e697394c-d079-4674-a25c-04e944d6a782", "revision": 2, "page": 1, "page_label": null, "location": null, "kind": "text", "quote": "Dam 1 is 101 metres wide", "boxes": [[0.121, 0.1551, 0.3596, 0.1717]], "fact": null, "table": null}], "reasoning": [{"step": "The evidence states it.", "evidence": ["e1"], "calculation": null, "counted": [], "value": null}], "reason": null, "best_guess": null, "coverage": null, "warnings": [], "model": "scripted", "rounds": 2, "usage": {"model_calls": 8, "input_tokens": 8000, "output_tokens": 800}}}	\N	2027-01-02 18:03:16.423764+00
\.


--
-- Name: steps_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.steps_id_seq', 26, true);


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
    ADD CONSTRAINT priors_pkey PRIMARY KEY (question_id);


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
-- Name: audit_log_created_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX audit_log_created_at_idx ON public.audit_log USING brin (created_at);


--
-- Name: audit_log_tenant_id_created_at_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX audit_log_tenant_id_created_at_id_idx ON public.audit_log USING btree (tenant_id, created_at, id);


--
-- Name: contents_tenant_id_state_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX contents_tenant_id_state_idx ON public.contents USING btree (tenant_id, state);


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
-- Name: question_documents_question_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX question_documents_question_id_idx ON public.question_documents USING btree (question_id);


--
-- Name: question_documents_question_id_idx1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX question_documents_question_id_idx1 ON public.question_documents USING btree (question_id) WHERE (groups <> '{}'::text[]);


--
-- Name: questions_deadline_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX questions_deadline_idx ON public.questions USING btree (deadline) WHERE (finished_at IS NULL);


--
-- Name: questions_tenant_id_created_at_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX questions_tenant_id_created_at_id_idx ON public.questions USING btree (tenant_id, created_at, id);


--
-- Name: questions_tenant_id_external_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX questions_tenant_id_external_id_idx ON public.questions USING btree (tenant_id, external_id) WHERE (external_id IS NOT NULL);


--
-- Name: questions_tenant_id_state_created_at_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX questions_tenant_id_state_created_at_id_idx ON public.questions USING btree (tenant_id, state, created_at, id);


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
-- Name: api_keys api_keys_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id);


--
-- Name: contents contents_tenant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.contents
    ADD CONSTRAINT contents_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id);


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
-- Name: api_keys; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.api_keys ENABLE ROW LEVEL SECURITY;

--
-- Name: audit_log; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.audit_log ENABLE ROW LEVEL SECURITY;

--
-- Name: contents; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.contents ENABLE ROW LEVEL SECURITY;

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
-- Name: model_replies; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.model_replies ENABLE ROW LEVEL SECURITY;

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
-- Name: contents own_tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY own_tenant ON public.contents USING ((tenant_id = ( SELECT public.current_tenant() AS current_tenant)));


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
-- Name: api_keys owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.api_keys TO pagehound_owner USING (true);


--
-- Name: audit_log owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.audit_log TO pagehound_owner USING (true);


--
-- Name: contents owner; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY owner ON public.contents TO pagehound_owner USING (true);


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
-- PostgreSQL database dump complete
--

\unrestrict 4XHGYOpyrth9sWy32Xo0mCgzJNDEG5t5IbJKW509OMrReOKAItErLvZxwAXuLaG

