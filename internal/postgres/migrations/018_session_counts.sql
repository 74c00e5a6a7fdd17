-- +goose Up

-- A Session's Attempts that made no Transition, so that an audit need not read them all to count them.
ALTER TABLE session_positions
    ADD COLUMN rejected bigint NOT NULL DEFAULT 0,
    ADD COLUMN retries  bigint NOT NULL DEFAULT 0;

CREATE INDEX session_attempts_refused ON session_attempts (session_id, id) WHERE version IS NULL;

-- +goose StatementBegin

-- What the record of such an Attempt adds to each count. One record can stand for a whole flood.
-- It is searched as text, because Postgres cannot parse JSON that quotes a zero byte. A
-- client's own text cannot match, since every quotation mark in it is escaped.
CREATE FUNCTION refusal_counts(record bytea, OUT rejected bigint, OUT retries bigint) LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN is_retry THEN 0 ELSE coalesce(substring(body FROM '"count":([0-9]+)')::bigint, 1) END, is_retry::int::bigint
    FROM encode(record, 'escape') body, LATERAL (SELECT strpos(body, '"status":"replayed"') > 0 AS is_retry) kind
$$;

-- Postgres does the counting, so that new Attempts and those stored before are counted in one way.
CREATE FUNCTION count_refusal() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    UPDATE session_positions p SET rejected = p.rejected + added.rejected, retries = p.retries + added.retries
    FROM refusal_counts(NEW.record) added WHERE p.session_id = NEW.session_id;
    RETURN NULL;
END $$;

-- +goose StatementEnd

CREATE TRIGGER counted AFTER INSERT ON session_attempts FOR EACH ROW WHEN (NEW.version IS NULL) EXECUTE FUNCTION count_refusal();

UPDATE session_positions p SET rejected = sums.rejected, retries = sums.retries
FROM (
    SELECT session_id, sum(added.rejected) AS rejected, sum(added.retries) AS retries
    FROM session_attempts, refusal_counts(record) added WHERE version IS NULL GROUP BY session_id
) sums
WHERE sums.session_id = p.session_id;

-- +goose Down
DROP FUNCTION count_refusal, refusal_counts CASCADE;
DROP INDEX session_attempts_refused;
ALTER TABLE session_positions DROP COLUMN rejected, DROP COLUMN retries;
