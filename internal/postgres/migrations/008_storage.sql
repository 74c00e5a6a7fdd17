-- +goose Up

-- What each Owner stores, by kind. Only the triggers below write here.
CREATE TABLE storage_use (
    owner_id bigint NOT NULL REFERENCES owners,
    kind     text NOT NULL CHECK (kind IN ('rooms', 'shared_rooms', 'matches', 'sessions', 'strays')),
    bytes    bigint NOT NULL,
    PRIMARY KEY (owner_id, kind)
) WITH (fillfactor = 50);

-- A Room's size up to a seq and a Refusal's id. Nodes measure the rest in the background,
-- so a commit writes nothing here. settled says that it had finished when it was last measured.
--
-- The row outlives its Room, to say that the code was pruned. Marking it changes no indexed
-- column, and so needs no new page on a full disk. cleared says that the Record's rows have gone too.
CREATE TABLE room_sizes (
    room_id  bigint PRIMARY KEY,
    code     text NOT NULL CONSTRAINT code_never_reused UNIQUE,
    owner_id bigint NOT NULL,
    kind     text NOT NULL DEFAULT 'rooms',
    bytes    bigint NOT NULL DEFAULT 0,
    seq      bigint NOT NULL DEFAULT 0,
    refusal  bigint NOT NULL DEFAULT 0,
    settled  boolean NOT NULL DEFAULT false,
    pruned   boolean NOT NULL DEFAULT false,
    cleared  boolean NOT NULL DEFAULT false
) WITH (fillfactor = 70);
CREATE INDEX room_sizes_unsettled ON room_sizes (room_id) WHERE NOT settled;

-- The same for a Session, up to a version and an Attempt's id.
CREATE TABLE session_sizes (
    session_id bigint PRIMARY KEY REFERENCES sessions,
    owner_id   bigint NOT NULL,
    kind       text NOT NULL DEFAULT 'sessions',
    bytes      bigint NOT NULL DEFAULT 0,
    version    bigint NOT NULL DEFAULT 0,
    attempt    bigint NOT NULL DEFAULT 0,
    settled    boolean NOT NULL DEFAULT false
) WITH (fillfactor = 70);
CREATE INDEX session_sizes_unsettled ON session_sizes (session_id) WHERE NOT settled;

-- A node writes here, and empties it again, to learn whether a full disk has room.
CREATE UNLOGGED TABLE disk_probe (
    filler bytea NOT NULL
);

-- +goose StatementBegin

CREATE FUNCTION add_storage(owner bigint, what text, amount bigint) RETURNS void LANGUAGE sql AS $$
    INSERT INTO storage_use AS u SELECT owner, what, amount WHERE amount <> 0
    ON CONFLICT (owner_id, kind) DO UPDATE SET bytes = u.bytes + amount
$$;

CREATE FUNCTION count_size() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.kind = OLD.kind THEN
        PERFORM add_storage(NEW.owner_id, NEW.kind, NEW.bytes - OLD.bytes);
    ELSE
        PERFORM add_storage(OLD.owner_id, OLD.kind, -OLD.bytes), add_storage(NEW.owner_id, NEW.kind, NEW.bytes);
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER counted AFTER UPDATE OF bytes, kind ON room_sizes FOR EACH ROW EXECUTE FUNCTION count_size();
CREATE TRIGGER counted AFTER UPDATE OF bytes ON session_sizes FOR EACH ROW EXECUTE FUNCTION count_size();

-- Whatever changes several of the sums takes this lock first, so that no two can deadlock.
CREATE FUNCTION lock_sizes() RETURNS void LANGUAGE sql AS $$
    SELECT pg_advisory_xact_lock('storage_use'::regclass::oid::bigint)
$$;

-- A pruned Room still costs the 200 bytes of its row in room_sizes.
CREATE FUNCTION track_room() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'INSERT' THEN
        INSERT INTO room_sizes (room_id, code, owner_id) VALUES (NEW.id, NEW.code, NEW.owner_id);
    ELSE
        PERFORM lock_sizes();
        UPDATE room_sizes SET pruned = true, kind = 'rooms', bytes = 200 WHERE room_id = OLD.id;
    END IF;
    RETURN OLD;
END $$;
CREATE TRIGGER tracked AFTER INSERT ON rooms FOR EACH ROW EXECUTE FUNCTION track_room();
CREATE TRIGGER marked_pruned BEFORE DELETE ON rooms FOR EACH ROW EXECUTE FUNCTION track_room();

CREATE FUNCTION track_session() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO session_sizes (session_id, owner_id) VALUES (NEW.session_id, NEW.owner_id);
    RETURN NULL;
END $$;
CREATE TRIGGER tracked AFTER INSERT ON session_positions FOR EACH ROW EXECUTE FUNCTION track_session();

-- What pruning leaves of a Session is measured again from the start.
CREATE FUNCTION remeasure_session() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM lock_sizes();
    UPDATE session_sizes SET bytes = 0, version = 0, attempt = 0, settled = false WHERE session_id = NEW.session_id;
    RETURN NULL;
END $$;
CREATE TRIGGER remeasure AFTER UPDATE OF pruned ON session_positions FOR EACH ROW WHEN (NEW.pruned AND NOT OLD.pruned)
    EXECUTE FUNCTION remeasure_session();

CREATE FUNCTION match_size(m matches) RETURNS bigint LANGUAGE sql AS $$
    SELECT 400 + octet_length(m.declaration::text) + octet_length(m.method::text) + octet_length(m.seed)
$$;
CREATE FUNCTION count_match() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM add_storage(OLD.owner_id, 'matches', -match_size(OLD)) WHERE TG_OP <> 'INSERT';
    PERFORM add_storage(NEW.owner_id, 'matches', match_size(NEW)) WHERE TG_OP <> 'DELETE';
    RETURN NULL;
END $$;
CREATE TRIGGER counted AFTER INSERT OR DELETE OR UPDATE OF declaration, method, seed ON matches
    FOR EACH ROW EXECUTE FUNCTION count_match();

-- These run once for a statement, since an Owner deletes all their strays at once.
CREATE FUNCTION count_strays() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM add_storage(owner_id, 'strays', TG_ARGV[0]::bigint * sum(80 + octet_length(body))) FROM changed GROUP BY owner_id;
    RETURN NULL;
END $$;
CREATE TRIGGER added AFTER INSERT ON stray_attempts REFERENCING NEW TABLE AS changed EXECUTE FUNCTION count_strays(1);
CREATE TRIGGER removed AFTER DELETE ON stray_attempts REFERENCING OLD TABLE AS changed EXECUTE FUNCTION count_strays('-1');

-- +goose StatementEnd

-- Rooms and Sessions that are here already start at nothing, and the nodes measure them like any others.
INSERT INTO room_sizes (room_id, code, owner_id) SELECT id, code, owner_id FROM rooms;
INSERT INTO session_sizes (session_id, owner_id) SELECT id, owner_id FROM sessions;
SELECT add_storage(owner_id, 'matches', sum(match_size(matches))::bigint) FROM matches GROUP BY owner_id;
SELECT add_storage(owner_id, 'strays', sum(80 + octet_length(body))) FROM stray_attempts GROUP BY owner_id;

-- +goose Down
DROP FUNCTION count_strays, count_match, match_size, remeasure_session, track_session, track_room,
    lock_sizes, count_size, add_storage CASCADE;
DROP TABLE disk_probe, session_sizes, room_sizes, storage_use;
