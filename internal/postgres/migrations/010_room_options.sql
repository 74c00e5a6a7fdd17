-- +goose Up

-- How a match's Room deals and keeps time. It is null for every other Room.
ALTER TABLE rooms ADD COLUMN match_options jsonb;
UPDATE rooms SET match_options = '{}' WHERE code IN (SELECT code FROM match_rooms);

-- When the operator last revoked the Owner. House players do not play on alone in Rooms made before then.
ALTER TABLE owners ADD COLUMN revoked_at timestamptz;

-- +goose Down
ALTER TABLE owners DROP COLUMN revoked_at;
ALTER TABLE rooms DROP COLUMN match_options;
