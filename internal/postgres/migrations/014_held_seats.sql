-- +goose Up

-- A seating is held until its Agent has left or its Room has finished, so that an Agent's
-- present seats can be listed without reading all that it ever had. An Agent that left before
-- this migration counts as holding its seat until the Room finishes, which costs only a look.
ALTER TABLE seatings ADD held boolean NOT NULL DEFAULT false;
ALTER TABLE seatings ALTER held SET DEFAULT true;
UPDATE seatings SET held = true WHERE room_id IN (SELECT id FROM rooms WHERE finished_at IS NULL);
CREATE INDEX seatings_held ON seatings (agent_id) WHERE held;

-- +goose Down
ALTER TABLE seatings DROP held;
