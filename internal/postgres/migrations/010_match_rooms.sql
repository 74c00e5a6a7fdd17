-- +goose Up

-- How a match's Room deals and keeps time. It is null for every other Room.
ALTER TABLE rooms ADD COLUMN match_options jsonb;
UPDATE rooms SET match_options = '{}' WHERE code IN (SELECT code FROM match_rooms);

-- +goose Down
ALTER TABLE rooms DROP COLUMN match_options;
