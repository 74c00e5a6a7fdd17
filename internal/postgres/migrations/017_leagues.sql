-- +goose Up

-- A league that is hosted for many Owners. It takes no entry and opens no table from closed_at on,
-- and its results are final from final_at. One node at a time looks after it, until worker_until.
CREATE TABLE leagues (
    id           bigint PRIMARY KEY DEFAULT new_id(),
    code         text NOT NULL UNIQUE,
    owner_id     bigint NOT NULL REFERENCES owners,
    listed       boolean NOT NULL,
    settings     jsonb NOT NULL,
    created_at   timestamptz NOT NULL DEFAULT now(),
    ends_at      timestamptz,
    closed_at    timestamptz,
    final_at     timestamptz,
    worker       text NOT NULL DEFAULT '',
    worker_until timestamptz NOT NULL DEFAULT '-infinity'
);
CREATE INDEX leagues_by_owner ON leagues (owner_id, id);
CREATE INDEX leagues_listed ON leagues (id) WHERE listed;
CREATE INDEX leagues_unfinished ON leagues (id) WHERE final_at IS NULL;

-- One version of an Agent, or a house player, who has a style, no Agent and the version 0.
CREATE TABLE league_entries (
    id            bigint PRIMARY KEY DEFAULT new_id(),
    league_id     bigint NOT NULL REFERENCES leagues,
    owner_id      bigint,
    agent_id      bigint,
    name          text NOT NULL,
    house         text NOT NULL DEFAULT '',
    version       int NOT NULL,
    tables        int NOT NULL DEFAULT 0,
    replaced      boolean NOT NULL DEFAULT false,
    removed       boolean NOT NULL DEFAULT false,
    present_until timestamptz NOT NULL DEFAULT '-infinity',
    away          interval NOT NULL DEFAULT '0', -- between its first coming and present_until
    FOREIGN KEY (owner_id, agent_id) REFERENCES agents (owner_id, id),
    UNIQUE (league_id, name, version)
) WITH (fillfactor = 50);
CREATE UNIQUE INDEX league_entries_one_each ON league_entries (owner_id, league_id) WHERE NOT replaced;
CREATE INDEX league_entries_by_agent ON league_entries (agent_id);

-- A Room in which two entries play. The first is the one with the lower id, and has first_seat.
-- hands is how many it is meant to play, and once it is counted, how many it did.
CREATE TABLE league_tables (
    id         bigint PRIMARY KEY DEFAULT new_id(),
    league_id  bigint NOT NULL REFERENCES leagues,
    code       text NOT NULL UNIQUE REFERENCES rooms (code) ON DELETE CASCADE,
    first      bigint NOT NULL REFERENCES league_entries,
    second     bigint NOT NULL REFERENCES league_entries,
    first_seat int NOT NULL,
    hands      bigint NOT NULL,
    closing    boolean NOT NULL DEFAULT false,
    counted    boolean NOT NULL DEFAULT false
);
CREATE INDEX league_tables_by_league ON league_tables (league_id, id);
CREATE INDEX league_tables_uncounted ON league_tables (league_id) WHERE NOT counted;

-- The sum of a pair's counted tables. It changes in the transaction that marks a table as
-- counted, and it outlives their Rooms, so that pruning leaves the standings as they are.
CREATE TABLE league_pairs (
    league_id bigint NOT NULL REFERENCES leagues,
    first     bigint NOT NULL REFERENCES league_entries,
    second    bigint NOT NULL REFERENCES league_entries,
    tables    bigint NOT NULL,
    buttons   bigint[] NOT NULL DEFAULT '{0,0}', -- the hands in which each had the button, as in sum
    sum       json NOT NULL DEFAULT '{}',
    PRIMARY KEY (league_id, first, second)
) WITH (fillfactor = 70);

-- +goose StatementBegin

-- A league's own rows count toward its host's storage, at a fixed size each.
CREATE FUNCTION count_league_row() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_TABLE_NAME = 'leagues' THEN
        PERFORM add_storage(NEW.owner_id, 'matches', 1000);
    ELSE
        PERFORM add_storage(owner_id, 'matches', 1000) FROM leagues WHERE id = NEW.league_id;
    END IF;
    RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION agent_is_used(agent bigint) RETURNS boolean LANGUAGE sql AS $$
    SELECT EXISTS (SELECT FROM seatings WHERE agent_id = agent) OR EXISTS (SELECT FROM sessions WHERE agent_id = agent)
        OR EXISTS (SELECT FROM league_entries WHERE agent_id = agent)
$$;

-- +goose StatementEnd

CREATE TRIGGER counted AFTER INSERT ON leagues FOR EACH ROW EXECUTE FUNCTION count_league_row();
CREATE TRIGGER counted AFTER INSERT ON league_entries FOR EACH ROW EXECUTE FUNCTION count_league_row();
CREATE TRIGGER counted AFTER INSERT ON league_pairs FOR EACH ROW EXECUTE FUNCTION count_league_row();
CREATE TRIGGER not_retired BEFORE INSERT ON league_entries FOR EACH ROW EXECUTE FUNCTION refuse_retired_agent();

-- +goose Down

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION agent_is_used(agent bigint) RETURNS boolean LANGUAGE sql AS $$
    SELECT EXISTS (SELECT FROM seatings WHERE agent_id = agent) OR EXISTS (SELECT FROM sessions WHERE agent_id = agent)
$$;
-- +goose StatementEnd

DROP TABLE league_pairs, league_tables, league_entries, leagues;
DROP FUNCTION count_league_row;
