-- +goose Up

-- How many rows the match has in match_rooms. Counting them at every look-up was quadratic in a long match.
ALTER TABLE matches ADD COLUMN rooms_opened bigint NOT NULL DEFAULT 0;
UPDATE matches SET rooms_opened = (SELECT count(*) FROM match_rooms WHERE match_id = matches.id);

-- An Owner's own Rooms, without the thousands that their matches and leagues may have.
CREATE INDEX rooms_made_directly ON rooms (owner_id, id) WHERE match_options IS NULL;

-- +goose Down
DROP INDEX rooms_made_directly;
ALTER TABLE matches DROP COLUMN rooms_opened;
