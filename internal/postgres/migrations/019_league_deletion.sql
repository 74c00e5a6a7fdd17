-- +goose Up

-- An Owner's list of leagues has those whose invitations they have accepted.
CREATE INDEX invitations_accepted_to_leagues ON invitations (owner_id) WHERE kind = 'league' AND agent_id IS NULL;

-- +goose StatementBegin

-- What count_league_row has charged for a league's own rows.
CREATE FUNCTION league_size(league bigint) RETURNS bigint LANGUAGE sql AS $$
    SELECT 1000 * (1
        + (SELECT count(*) FROM league_entries WHERE league_id = league)
        + (SELECT count(*) FROM league_pairs WHERE league_id = league))
$$;

-- A league takes its rows and its invitations with it. Its Rooms must have gone first.
CREATE FUNCTION drop_league_rows() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM add_storage(OLD.owner_id, 'matches', -league_size(OLD.id));
    DELETE FROM league_pairs WHERE league_id = OLD.id;
    DELETE FROM league_entries WHERE league_id = OLD.id;
    DELETE FROM invitations WHERE kind = 'league' AND code = OLD.code;
    RETURN OLD;
END $$;

-- +goose StatementEnd

CREATE TRIGGER emptied BEFORE DELETE ON leagues FOR EACH ROW EXECUTE FUNCTION drop_league_rows();

-- +goose Down
DROP FUNCTION drop_league_rows, league_size CASCADE;
DROP INDEX invitations_accepted_to_leagues;
