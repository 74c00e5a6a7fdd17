-- +goose Up

-- An invitation to a Room or a league. It is open until owner_id is set. One that was made
-- for an Agent's name says so in for_agent, and has agent_id if that name was registered.
-- The secret is kept as it is, so that the host can read the link again.
CREATE TABLE invitations (
    id        bigint PRIMARY KEY DEFAULT new_id(),
    kind      text NOT NULL CHECK (kind IN ('room', 'league')),
    code      text NOT NULL,
    host_id   bigint NOT NULL REFERENCES owners,
    name      text NOT NULL,
    for_agent boolean NOT NULL,
    secret    text NOT NULL UNIQUE,
    owner_id  bigint REFERENCES owners,
    agent_id  bigint REFERENCES agents
);
CREATE UNIQUE INDEX invitations_by_name ON invitations (kind, code, lower(name));
CREATE INDEX invitations_by_agent ON invitations (agent_id) WHERE agent_id IS NOT NULL;

-- A stored Room's invitations go to the Agents that have those names now.
INSERT INTO invitations (kind, code, host_id, name, for_agent, secret, owner_id, agent_id)
SELECT 'room', r.code, r.owner_id, invited, true, upper(replace(gen_random_uuid()::text, '-', '')), a.owner_id, a.id
FROM rooms r
CROSS JOIN jsonb_array_elements_text(CASE jsonb_typeof(r.config->'invited') WHEN 'array' THEN r.config->'invited' END) AS invited
LEFT JOIN agents a ON lower(a.name) = lower(invited)
WHERE r.finished_at IS NULL AND r.match_options IS NULL
ON CONFLICT DO NOTHING;

-- The net that each player had when it last left a Room. The Room's Transitions tell the
-- same, but a hub reads only the last two hands of those.
CREATE TABLE departures (
    room_id bigint NOT NULL REFERENCES rooms ON DELETE CASCADE,
    name    text NOT NULL,
    net     bigint NOT NULL,
    PRIMARY KEY (room_id, name)
);

-- While a Room sleeps: since when each seated Agent has been absent, by name.
ALTER TABLE leases ADD absences jsonb;

-- A retired Agent keeps its row and its ledger, and its name is free again.
ALTER TABLE agents ADD retired_at timestamptz;
DROP INDEX agents_name;
CREATE UNIQUE INDEX agents_name ON agents (lower(name)) WHERE retired_at IS NULL;

-- +goose StatementBegin

CREATE FUNCTION drop_room_invitations() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM invitations WHERE kind = 'room' AND code = OLD.code;
    RETURN NULL;
END $$;
CREATE TRIGGER uninvited AFTER DELETE ON rooms FOR EACH ROW EXECUTE FUNCTION drop_room_invitations();

-- Only an Agent that is not used can be retired.
CREATE FUNCTION agent_is_used(agent bigint) RETURNS boolean LANGUAGE sql AS $$
    SELECT EXISTS (SELECT FROM seatings WHERE agent_id = agent) OR EXISTS (SELECT FROM sessions WHERE agent_id = agent)
$$;

-- A node may believe in an Agent for a moment after it was retired. Retiring locks the
-- Agent's row against this lock, so one of the two always sees what the other did.
CREATE FUNCTION refuse_retired_agent() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (SELECT retired_at FROM agents WHERE id = NEW.agent_id FOR KEY SHARE) IS NOT NULL THEN
        RAISE check_violation USING CONSTRAINT = 'agent_not_retired', MESSAGE = 'the Agent has been retired';
    END IF;
    RETURN NEW;
END $$;
CREATE TRIGGER not_retired BEFORE INSERT ON seatings FOR EACH ROW EXECUTE FUNCTION refuse_retired_agent();
CREATE TRIGGER not_retired BEFORE INSERT ON sessions FOR EACH ROW EXECUTE FUNCTION refuse_retired_agent();

-- +goose StatementEnd

-- +goose Down
DROP FUNCTION refuse_retired_agent, agent_is_used, drop_room_invitations CASCADE;
ALTER TABLE agents DROP retired_at;
CREATE UNIQUE INDEX agents_name ON agents (lower(name));
ALTER TABLE leases DROP absences;
DROP TABLE departures, invitations;
