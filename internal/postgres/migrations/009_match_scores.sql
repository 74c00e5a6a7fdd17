-- +goose Up

ALTER TABLE matches
    ADD COLUMN agent_id   bigint REFERENCES agents, -- if a token limited to that Agent declared it
    ADD COLUMN runner_key bytea,                    -- the hash of the request's resume_key alone
    ADD COLUMN folder     bytea,                    -- the hash of the request's folder
    ADD COLUMN last_deal  bigint;                   -- set with ended_at: no later deal counts

-- A Room that is pruned or deleted leaves its row with no code. So the match is
-- known to be no longer whole, and the Room's number cannot be played again.
ALTER TABLE match_rooms
    ALTER COLUMN code DROP NOT NULL,
    DROP CONSTRAINT match_rooms_code_fkey,
    ADD CONSTRAINT match_rooms_code_fkey FOREIGN KEY (code) REFERENCES rooms (code) ON DELETE SET NULL,
    DROP CONSTRAINT match_rooms_match_id_fkey,
    ADD CONSTRAINT match_rooms_match_id_fkey FOREIGN KEY (match_id) REFERENCES matches ON DELETE CASCADE;
CREATE INDEX match_rooms_by_code ON match_rooms (code);
CREATE INDEX match_rooms_pruned ON match_rooms (match_id) WHERE code IS NULL;

-- Pruning used to leave no trace, except that it takes a match's first Room first.
INSERT INTO match_rooms (match_id, number) SELECT id, 0 FROM matches WHERE ended_at IS NOT NULL ON CONFLICT DO NOTHING;

-- The next two tables are a cache, and no part of the Record. Either may be emptied at any moment.

-- The values of consecutive deals, each in all its rotations.
CREATE TABLE match_values (
    match_id   bigint NOT NULL REFERENCES matches ON DELETE CASCADE,
    version    text NOT NULL,
    first_deal bigint NOT NULL,
    hands      bytea NOT NULL,
    PRIMARY KEY (match_id, version, first_deal)
);

-- The sum of a match's first deals.
CREATE TABLE match_sums (
    match_id bigint NOT NULL REFERENCES matches ON DELETE CASCADE,
    version  text NOT NULL,
    deals    bigint NOT NULL,
    sum      bytea NOT NULL,
    stopped  text NOT NULL, -- why the next deal can never count, or ''
    PRIMARY KEY (match_id, version)
);

-- +goose StatementBegin
CREATE FUNCTION drop_match_scores() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM match_values WHERE match_id = NEW.match_id;
    DELETE FROM match_sums WHERE match_id = NEW.match_id;
    RETURN NULL;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER scores_go_with_rooms AFTER UPDATE OF code ON match_rooms
    FOR EACH ROW WHEN (NEW.code IS NULL) EXECUTE FUNCTION drop_match_scores();

-- +goose Down
DROP TRIGGER scores_go_with_rooms ON match_rooms;
DROP FUNCTION drop_match_scores;
DROP TABLE match_sums, match_values;
DROP INDEX match_rooms_by_code, match_rooms_pruned;
DELETE FROM match_rooms WHERE code IS NULL;
ALTER TABLE match_rooms
    ALTER COLUMN code SET NOT NULL,
    DROP CONSTRAINT match_rooms_code_fkey,
    ADD CONSTRAINT match_rooms_code_fkey FOREIGN KEY (code) REFERENCES rooms (code) ON DELETE CASCADE,
    DROP CONSTRAINT match_rooms_match_id_fkey,
    ADD CONSTRAINT match_rooms_match_id_fkey FOREIGN KEY (match_id) REFERENCES matches;
ALTER TABLE matches DROP COLUMN agent_id, DROP COLUMN runner_key, DROP COLUMN folder, DROP COLUMN last_deal;
