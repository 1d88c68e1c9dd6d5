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
