-- An index of `key:value` pairs for lists. Row-level security would switch off an index on the metadata itself.
CREATE TABLE labels (
    tenant_id uuid NOT NULL,
    pair uuid,
    owner_id uuid,
    PRIMARY KEY (owner_id, pair)
);
CREATE INDEX ON labels (tenant_id, pair, owner_id);

CREATE FUNCTION keep_labels() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM labels WHERE owner_id = OLD.id;
    INSERT INTO labels SELECT NEW.tenant_id, md5(key || ':' || value)::uuid, NEW.id FROM jsonb_each_text(NEW.metadata);
    RETURN NULL;
END
$$;

DO $$
DECLARE owner text;
BEGIN
    FOREACH owner IN ARRAY ARRAY['documents', 'questions', 'collections', 'batches'] LOOP
        EXECUTE format(
            'CREATE TRIGGER labelled AFTER INSERT ON %1$I FOR EACH ROW WHEN (NEW.metadata <> ''{}'')
             EXECUTE FUNCTION keep_labels();
             CREATE TRIGGER relabelled AFTER UPDATE OF metadata ON %1$I FOR EACH ROW EXECUTE FUNCTION keep_labels();
             CREATE TRIGGER unlabelled AFTER DELETE ON %1$I FOR EACH ROW WHEN (OLD.metadata <> ''{}'')
             EXECUTE FUNCTION keep_labels()', owner);
    END LOOP;
END
$$;
