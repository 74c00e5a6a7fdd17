-- +goose Up

-- A match's cached values count toward its Owner's storage.

-- +goose StatementBegin

CREATE FUNCTION count_match_values() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM add_storage(owner_id, 'matches', -100 - octet_length(OLD.hands)) FROM matches WHERE id = OLD.match_id;
    PERFORM add_storage(owner_id, 'matches', 100 + octet_length(NEW.hands)) FROM matches WHERE id = NEW.match_id;
    RETURN NULL;
END $$;

-- A cascade would remove the values too late to find their Owner, and TRUNCATE would not count them at all.
CREATE FUNCTION delete_match_values() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'TRUNCATE' THEN
        DELETE FROM match_values;
    ELSE
        DELETE FROM match_values WHERE match_id = OLD.id;
    END IF;
    RETURN OLD;
END $$;

-- +goose StatementEnd

CREATE TRIGGER counted AFTER INSERT OR UPDATE OR DELETE ON match_values FOR EACH ROW EXECUTE FUNCTION count_match_values();
CREATE TRIGGER values_first BEFORE DELETE ON matches FOR EACH ROW EXECUTE FUNCTION delete_match_values();
CREATE TRIGGER values_first BEFORE TRUNCATE ON match_values EXECUTE FUNCTION delete_match_values();

-- +goose Down
DELETE FROM match_values;
DROP FUNCTION delete_match_values, count_match_values CASCADE;
