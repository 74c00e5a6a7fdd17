-- +goose Up

-- published lets strangers see an ended Session's cards. pruned says that its audit is gone.
ALTER TABLE session_positions
    ADD COLUMN published boolean NOT NULL DEFAULT false,
    ADD COLUMN pruned    boolean NOT NULL DEFAULT false,
    ADD CONSTRAINT pruned_after_end CHECK (NOT pruned OR status <> 'active');

-- These Sessions were already public, and links to them keep working.
UPDATE session_positions p SET published = true
FROM sessions s
WHERE s.id = p.session_id AND p.status <> 'active' AND s.mode = 'simulation' AND s.game = 'holdem';

-- +goose StatementBegin

-- Marking a Session as pruned is the only way to remove any of its Record. Its
-- Transitions stay as empty rows, because the ledger's entries name them as their
-- causes. The last one stays whole, since it holds the final Observation.
CREATE FUNCTION prune_session() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM session_attempts WHERE session_id = NEW.session_id;
    UPDATE session_transitions SET state = '{}', events = '[]' WHERE session_id = NEW.session_id AND version < NEW.version;
    RETURN NULL;
END $$;

-- +goose StatementEnd

CREATE TRIGGER prune AFTER UPDATE OF pruned ON session_positions FOR EACH ROW WHEN (NEW.pruned AND NOT OLD.pruned)
    EXECUTE FUNCTION prune_session();
CREATE TRIGGER stays_pruned BEFORE UPDATE OF pruned ON session_positions FOR EACH ROW WHEN (OLD.pruned AND NOT NEW.pruned)
    EXECUTE FUNCTION refuse_change('a pruned audit cannot come back');
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON session_transitions WHEN (pg_trigger_depth() = 0)
    EXECUTE FUNCTION refuse_change('the Record is append-only');
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON session_attempts WHEN (pg_trigger_depth() = 0)
    EXECUTE FUNCTION refuse_change('the Record is append-only');

-- +goose Down
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON session_attempts
    EXECUTE FUNCTION refuse_change('the Record is append-only');
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON session_transitions
    EXECUTE FUNCTION refuse_change('the Record is append-only');
DROP FUNCTION prune_session CASCADE;
ALTER TABLE session_positions DROP COLUMN published, DROP COLUMN pruned CASCADE;
