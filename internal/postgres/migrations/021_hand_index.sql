-- +goose Up

-- What a list of hands is sorted and filtered by, for a run of consecutive hands of a Room or of a match.
-- It is a cache and no part of the Record, so it may be emptied at any moment. A change to the
-- format of body, which is in hub/handlist/block.go, needs a migration that empties it.
CREATE TABLE hand_index (
    room_id   bigint REFERENCES rooms ON DELETE CASCADE,
    match_id  bigint REFERENCES matches ON DELETE CASCADE,
    first     bigint NOT NULL,
    last      bigint NOT NULL,
    most_pot  bigint NOT NULL,
    most_won  bigint NOT NULL,
    most_lost bigint NOT NULL,
    names     text[] NOT NULL,
    body      bytea NOT NULL,
    CHECK (num_nonnulls(room_id, match_id) = 1)
);
CREATE UNIQUE INDEX hand_index_by_room ON hand_index (room_id, first, last) WHERE room_id IS NOT NULL;
CREATE UNIQUE INDEX hand_index_by_match ON hand_index (match_id, first, last) WHERE match_id IS NOT NULL;
-- The bodies are packed already, and decompressing them would be most of the cost of a search.
ALTER TABLE hand_index ALTER body SET STORAGE EXTERNAL;

-- +goose StatementBegin
CREATE FUNCTION drop_match_hand_index() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM hand_index WHERE match_id = NEW.match_id;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER hand_index_goes_with_rooms AFTER UPDATE OF code ON match_rooms
    FOR EACH ROW WHEN (NEW.code IS NULL) EXECUTE FUNCTION drop_match_hand_index();

-- +goose Down
DROP FUNCTION drop_match_hand_index CASCADE;
DROP TABLE hand_index;
