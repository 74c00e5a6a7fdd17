-- +goose Up

-- What a match declared before play. Its results are derived, and never stored.
CREATE TABLE matches (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name        text NOT NULL UNIQUE, -- the id that its Owner sees
    owner_id    bigint NOT NULL REFERENCES owners,
    declaration jsonb NOT NULL,
    method      jsonb NOT NULL,
    seed        text NOT NULL,
    resume_key  bytea,
    created_at  timestamptz NOT NULL DEFAULT now(),
    ended_at    timestamptz
);
CREATE INDEX matches_by_owner ON matches (owner_id, id);
CREATE UNIQUE INDEX matches_to_resume ON matches (owner_id, resume_key) WHERE ended_at IS NULL;

-- Each number gets one Room for good, so a bad run cannot be swapped for another.
CREATE TABLE match_rooms (
    match_id bigint NOT NULL REFERENCES matches,
    number   bigint NOT NULL,
    code     text NOT NULL REFERENCES rooms (code) ON DELETE CASCADE,
    PRIMARY KEY (match_id, number)
);

-- +goose Down
DROP TABLE match_rooms, matches;
