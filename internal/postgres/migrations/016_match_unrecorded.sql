-- +goose Up

-- What a match's runner says of the answers that never became Attempts, as a list with an item for each entrant.
ALTER TABLE matches ADD COLUMN unrecorded jsonb;

-- +goose Down
ALTER TABLE matches DROP unrecorded;
