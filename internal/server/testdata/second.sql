SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public.session_move AS (
	version bigint,
	attempts bigint,
	delivered bigint,
	shown_seq bigint,
	least_balance bigint,
	most_balance bigint,
	status text,
	reason text,
	round bigint,
	played bigint,
	net bigint,
	staked bigint,
	saved bytea,
	delivers boolean,
	at timestamp with time zone,
	build text,
	state json,
	events json,
	settled json,
	ended bigint,
	kinds text[],
	amounts bigint[],
	moved bigint,
	key text,
	observation json,
	record bytea
);
CREATE TYPE public.session_terms AS (
	code text,
	owner_id bigint,
	agent_id bigint,
	mode text,
	game text,
	game_version text,
	rules_hash text,
	rng_version text,
	config json,
	rounds bigint,
	seed text,
	request_key text,
	most_open bigint
);
CREATE FUNCTION public.add_storage(owner bigint, what text, amount bigint) RETURNS void
    LANGUAGE sql
    AS $$
    INSERT INTO storage_use AS u SELECT owner, what, amount WHERE amount <> 0
    ON CONFLICT (owner_id, kind) DO UPDATE SET bytes = u.bytes + amount
$$;
CREATE FUNCTION public.agent_is_used(agent bigint) RETURNS boolean
    LANGUAGE sql
    AS $$
    SELECT EXISTS (SELECT FROM seatings WHERE agent_id = agent) OR EXISTS (SELECT FROM sessions WHERE agent_id = agent)
        OR EXISTS (SELECT FROM league_entries WHERE agent_id = agent)
$$;
CREATE FUNCTION public.clock_microseconds() RETURNS bigint
    LANGUAGE sql
    AS $$
    SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint
$$;
CREATE FUNCTION public.count_league_row() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF TG_TABLE_NAME = 'leagues' THEN
        PERFORM add_storage(NEW.owner_id, 'matches', 1000);
    ELSE
        PERFORM add_storage(owner_id, 'matches', 1000) FROM leagues WHERE id = NEW.league_id;
    END IF;
    RETURN NULL;
END $$;
CREATE FUNCTION public.count_match() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM add_storage(OLD.owner_id, 'matches', -match_size(OLD)) WHERE TG_OP <> 'INSERT';
    PERFORM add_storage(NEW.owner_id, 'matches', match_size(NEW)) WHERE TG_OP <> 'DELETE';
    RETURN NULL;
END $$;
CREATE FUNCTION public.count_match_values() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM add_storage(owner_id, 'matches', -100 - octet_length(OLD.hands)) FROM matches WHERE id = OLD.match_id;
    PERFORM add_storage(owner_id, 'matches', 100 + octet_length(NEW.hands)) FROM matches WHERE id = NEW.match_id;
    RETURN NULL;
END $$;
CREATE FUNCTION public.count_refusal() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
BEGIN
    UPDATE session_positions p SET rejected = p.rejected + added.rejected, retries = p.retries + added.retries
    FROM refusal_counts(NEW.record) added WHERE p.session_id = NEW.session_id;
    RETURN NULL;
END $$;
CREATE FUNCTION public.count_size() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF NEW.kind = OLD.kind THEN
        PERFORM add_storage(NEW.owner_id, NEW.kind, NEW.bytes - OLD.bytes);
    ELSE
        PERFORM add_storage(OLD.owner_id, OLD.kind, -OLD.bytes), add_storage(NEW.owner_id, NEW.kind, NEW.bytes);
    END IF;
    RETURN NULL;
END $$;
CREATE FUNCTION public.count_strays() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM add_storage(owner_id, 'strays', TG_ARGV[0]::bigint * sum(80 + octet_length(body))) FROM changed GROUP BY owner_id;
    RETURN NULL;
END $$;
CREATE FUNCTION public.delete_match_values() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF TG_OP = 'TRUNCATE' THEN
        DELETE FROM match_values;
    ELSE
        DELETE FROM match_values WHERE match_id = OLD.id;
    END IF;
    RETURN OLD;
END $$;
CREATE FUNCTION public.drop_league_rows() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM add_storage(OLD.owner_id, 'matches', -league_size(OLD.id));
    DELETE FROM league_pairs WHERE league_id = OLD.id;
    DELETE FROM league_entries WHERE league_id = OLD.id;
    DELETE FROM invitations WHERE kind = 'league' AND code = OLD.code;
    RETURN OLD;
END $$;
CREATE FUNCTION public.drop_match_hand_index() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM hand_index WHERE match_id = NEW.match_id;
    RETURN NULL;
END $$;
CREATE FUNCTION public.drop_match_scores() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM match_values WHERE match_id = NEW.match_id;
    DELETE FROM match_sums WHERE match_id = NEW.match_id;
    RETURN NULL;
END
$$;
CREATE FUNCTION public.drop_room_invitations() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM invitations WHERE kind = 'room' AND code = OLD.code;
    RETURN NULL;
END $$;
CREATE FUNCTION public.league_size(league bigint) RETURNS bigint
    LANGUAGE sql
    AS $$
    SELECT 1000 * (1
        + (SELECT count(*) FROM league_entries WHERE league_id = league)
        + (SELECT count(*) FROM league_pairs WHERE league_id = league))
$$;
CREATE FUNCTION public.lock_sizes() RETURNS void
    LANGUAGE sql
    AS $$
    SELECT pg_advisory_xact_lock('storage_use'::regclass::oid::bigint)
$$;
CREATE FUNCTION public.new_id() RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
    id bigint;
BEGIN
    BEGIN
        PERFORM pg_advisory_xact_lock('ids'::regclass::bigint);
        id := setval('ids', greatest(nextval('ids'), clock_microseconds()));
        RAISE transaction_rollback;
    EXCEPTION WHEN SQLSTATE '40000' THEN
        IF id IS NULL THEN
            RAISE;
        END IF;
    END;
    RETURN id;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.matches (
    id bigint DEFAULT public.new_id() NOT NULL,
    name text NOT NULL,
    owner_id bigint NOT NULL,
    declaration jsonb NOT NULL,
    method jsonb NOT NULL,
    seed text NOT NULL,
    resume_key bytea,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    ended_at timestamp with time zone,
    agent_id bigint,
    runner_key bytea,
    folder bytea,
    last_deal bigint,
    unrecorded jsonb,
    rooms_opened bigint DEFAULT 0 NOT NULL
);
CREATE FUNCTION public.match_size(m public.matches) RETURNS bigint
    LANGUAGE sql
    AS $$
    SELECT 400 + octet_length(m.declaration::text) + octet_length(m.method::text) + octet_length(m.seed)
$$;
CREATE FUNCTION public.move_session(session bigint, caller bigint, m public.session_move) RETURNS TABLE(seq_after bigint, balance_after bigint)
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
DECLARE
    s record;
    a record;
    entered int := cardinality(m.kinds);
    attempted boolean := m.key IS NOT NULL;
BEGIN
    SELECT account_id, agent_id, game, mode INTO s FROM sessions WHERE id = session AND owner_id = caller;
    IF NOT FOUND OR EXISTS (
        SELECT FROM session_attempts WHERE key IS NOT NULL AND session_id::text || ' ' || key = session::text || ' ' || m.key
    ) THEN
        RETURN;
    END IF;
    IF entered > 0 OR m.ended > 0 THEN
        SELECT seq, balance INTO a FROM accounts WHERE id = s.account_id FOR NO KEY UPDATE;
    ELSE
        SELECT seq, balance INTO a FROM accounts WHERE id = s.account_id;
    END IF;
    IF a.balance NOT BETWEEN m.least_balance AND m.most_balance THEN
        RETURN;
    END IF;
    seq_after := a.seq + entered;
    balance_after := a.balance + m.moved;
    UPDATE session_positions SET
        version = version + 1, attempts = attempts + attempted::int,
        delivered = CASE WHEN m.delivers THEN version + 1 ELSE delivered END,
        shown_seq = seq_after, shown_balance = balance_after,
        status = m.status, reason = m.reason, played = m.played, net = m.net, staked = m.staked, saved = m.saved,
        builds = CASE WHEN m.build = ANY (builds) THEN builds ELSE builds || m.build END, moved_at = now()
    WHERE session_id = session
        AND (version, attempts, delivered, shown_seq) IS NOT DISTINCT FROM (m.version, m.attempts, m.delivered, m.shown_seq);
    IF NOT FOUND THEN
        RETURN;
    END IF;
    INSERT INTO session_transitions VALUES (session, m.version + 1, m.at, m.round, a.seq, seq_after, balance_after,
        attempted, m.status, m.state, m.events, m.settled);
    IF attempted THEN
        INSERT INTO session_attempts VALUES (session, m.attempts + 1, m.shown_seq, m.version + 1, m.key, m.observation, m.record);
    END IF;
    FOR i IN 1..entered LOOP
        INSERT INTO entries (account_id, kind, amount, session_id, version)
        VALUES (s.account_id, m.kinds[i], m.amounts[i], session, m.version + 1);
    END LOOP;
    IF s.mode = 'simulation' AND (entered > 0 OR m.ended > 0) THEN
        INSERT INTO standings AS t VALUES (s.agent_id, s.game, m.moved, m.ended)
        ON CONFLICT (agent_id, game) DO UPDATE SET net = t.net + m.moved, rounds = t.rounds + m.ended;
    END IF;
    RETURN NEXT;
END $$;
CREATE FUNCTION public.open_account(agent bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    account bigint;
BEGIN
    INSERT INTO accounts (agent_id, kind) VALUES (agent, 'persistent') RETURNING id INTO account;
    INSERT INTO entries (account_id, kind, amount) VALUES (account, 'grant', 1000000);
END $$;
CREATE FUNCTION public.open_session(m public.session_move, t public.session_terms) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
    account bigint;
    session bigint;
BEGIN
    PERFORM FROM owners WHERE id = t.owner_id FOR NO KEY UPDATE;
    IF EXISTS (SELECT FROM sessions WHERE owner_id = t.owner_id AND request_key = t.request_key) THEN
        RETURN 'stale';
    ELSIF (SELECT count(*) FROM session_positions WHERE owner_id = t.owner_id AND status = 'active') >= t.most_open THEN
        RETURN 'full';
    ELSIF t.mode = 'deterministic' THEN
        INSERT INTO accounts (agent_id, kind) VALUES (t.agent_id, 'deterministic') RETURNING id INTO account;
    ELSE
        SELECT id INTO account FROM accounts
        WHERE agent_id = t.agent_id AND kind = 'persistent' AND balance BETWEEN m.least_balance AND m.most_balance
        FOR NO KEY UPDATE;
        IF NOT FOUND THEN
            RETURN 'stale';
        END IF;
    END IF;
    INSERT INTO sessions (code, owner_id, agent_id, account_id, mode, game, game_version, rules_hash, rng_version,
        config, rounds, seed, request_key, created_at)
    VALUES (t.code, t.owner_id, t.agent_id, account, t.mode, t.game, t.game_version, t.rules_hash, t.rng_version,
        t.config, t.rounds, t.seed, t.request_key, m.at)
    RETURNING id INTO session;
    INSERT INTO session_positions (session_id, owner_id) VALUES (session, t.owner_id);
    PERFORM FROM move_session(session, t.owner_id, m);
    IF NOT FOUND THEN
        RAISE 'the first move does not fit its Session';
    END IF;
    RETURN 'opened';
END $$;
CREATE FUNCTION public.post_entry() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    persistent boolean;
BEGIN
    UPDATE accounts SET balance = balance + NEW.amount, seq = seq + 1 WHERE id = NEW.account_id
    RETURNING balance, seq, kind = 'persistent' INTO STRICT NEW.balance, NEW.seq, persistent;
    NEW.flow := CASE
        WHEN NEW.kind <> 'grant' THEN NULL
        WHEN persistent AND NEW.session_id IS NULL THEN CASE NEW.seq WHEN 1 THEN 'new_agent' ELSE 'top_up' END
        WHEN NOT persistent AND NEW.seq = 1 THEN 'new_session'
    END;
    RETURN NEW;
END $$;
CREATE FUNCTION public.prune_session() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM session_attempts WHERE session_id = NEW.session_id;
    UPDATE session_transitions SET state = '{}', events = '[]' WHERE session_id = NEW.session_id AND version < NEW.version;
    RETURN NULL;
END $$;
CREATE FUNCTION public.refusal_counts(record bytea, OUT rejected bigint, OUT retries bigint) RETURNS record
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE WHEN is_retry THEN 0 ELSE coalesce(substring(body FROM '"count":([0-9]+)')::bigint, 1) END, is_retry::int::bigint
    FROM encode(record, 'escape') body, LATERAL (SELECT strpos(body, '"status":"replayed"') > 0 AS is_retry) kind
$$;
CREATE FUNCTION public.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = format('%s on %s is refused: %s', TG_OP, TG_TABLE_NAME, TG_ARGV[0]);
END $$;
CREATE FUNCTION public.refuse_gap(room bigint, previous bigint) RETURNS bytea
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE check_violation USING CONSTRAINT = 'has_predecessor',
        MESSAGE = format('Room %s lacks the Transition at seq %s that this row follows', room, previous);
END $$;
CREATE FUNCTION public.refuse_retired_agent() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF (SELECT retired_at FROM agents WHERE id = NEW.agent_id FOR KEY SHARE) IS NOT NULL THEN
        RAISE check_violation USING CONSTRAINT = 'agent_not_retired', MESSAGE = 'the Agent has been retired';
    END IF;
    RETURN NEW;
END $$;
CREATE FUNCTION public.remeasure_session() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM lock_sizes();
    UPDATE session_sizes SET bytes = 0, version = 0, attempt = 0, settled = false WHERE session_id = NEW.session_id;
    RETURN NULL;
END $$;
CREATE FUNCTION public.track_room() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF TG_OP = 'INSERT' THEN
        INSERT INTO room_sizes (room_id, code, owner_id) VALUES (NEW.id, NEW.code, NEW.owner_id);
    ELSE
        PERFORM lock_sizes();
        UPDATE room_sizes SET pruned = true, kind = 'rooms', bytes = 200 WHERE room_id = OLD.id;
    END IF;
    RETURN OLD;
END $$;
CREATE FUNCTION public.track_session() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO session_sizes (session_id, owner_id) VALUES (NEW.session_id, NEW.owner_id);
    RETURN NULL;
END $$;
CREATE FUNCTION public.welcome_agent() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM open_account(NEW.id);
    RETURN NULL;
END $$;
CREATE TABLE public.accounts (
    id bigint DEFAULT public.new_id() NOT NULL,
    agent_id bigint NOT NULL,
    kind text NOT NULL,
    balance bigint DEFAULT 0 NOT NULL,
    seq bigint DEFAULT 0 NOT NULL,
    CONSTRAINT accounts_kind_check CHECK ((kind = ANY (ARRAY['persistent'::text, 'deterministic'::text]))),
    CONSTRAINT never_negative CHECK ((balance >= 0))
)
WITH (fillfactor='70');
CREATE TABLE public.agents (
    id bigint DEFAULT public.new_id() NOT NULL,
    owner_id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    retired_at timestamp with time zone,
    CONSTRAINT agents_name_check CHECK ((name ~ '^[A-Za-z0-9._-]{1,40}$'::text))
);
CREATE TABLE public.anonymous_attempts (
    day date NOT NULL,
    count bigint NOT NULL
);
CREATE TABLE public.departures (
    room_id bigint NOT NULL,
    name text NOT NULL,
    net bigint NOT NULL
);
CREATE UNLOGGED TABLE public.disk_probe (
    filler bytea NOT NULL
);
CREATE TABLE public.entries (
    account_id bigint NOT NULL,
    seq bigint NOT NULL,
    amount bigint NOT NULL,
    balance bigint NOT NULL,
    session_id bigint,
    version bigint,
    at timestamp with time zone DEFAULT now() NOT NULL,
    kind text NOT NULL,
    flow text,
    CONSTRAINT entries_kind_check CHECK ((kind = ANY (ARRAY['grant'::text, 'wager'::text, 'refund'::text, 'settlement'::text]))),
    CONSTRAINT has_cause CHECK (((kind = 'grant'::text) OR (session_id IS NOT NULL))),
    CONSTRAINT right_sign CHECK (
CASE kind
    WHEN 'wager'::text THEN (amount < 0)
    ELSE (amount > 0)
END),
    CONSTRAINT stated_flow CHECK (((kind = 'grant'::text) = (flow IS NOT NULL)))
);
CREATE TABLE public.goose_db_version (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.goose_db_version ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.goose_db_version_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.hand_index (
    room_id bigint,
    match_id bigint,
    first bigint NOT NULL,
    last bigint NOT NULL,
    most_pot bigint NOT NULL,
    most_won bigint NOT NULL,
    most_lost bigint NOT NULL,
    names text[] NOT NULL,
    body bytea NOT NULL,
    CONSTRAINT hand_index_check CHECK ((num_nonnulls(room_id, match_id) = 1))
);
ALTER TABLE ONLY public.hand_index ALTER COLUMN body SET STORAGE EXTERNAL;
CREATE SEQUENCE public.ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.invitations (
    id bigint DEFAULT public.new_id() NOT NULL,
    kind text NOT NULL,
    code text NOT NULL,
    host_id bigint NOT NULL,
    name text NOT NULL,
    for_agent boolean NOT NULL,
    secret text NOT NULL,
    owner_id bigint,
    agent_id bigint,
    CONSTRAINT invitations_kind_check CHECK ((kind = ANY (ARRAY['room'::text, 'league'::text])))
);
CREATE TABLE public.league_entries (
    id bigint DEFAULT public.new_id() NOT NULL,
    league_id bigint NOT NULL,
    owner_id bigint,
    agent_id bigint,
    name text NOT NULL,
    house text DEFAULT ''::text NOT NULL,
    version integer NOT NULL,
    tables integer DEFAULT 0 NOT NULL,
    replaced boolean DEFAULT false NOT NULL,
    removed boolean DEFAULT false NOT NULL,
    present_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    away interval DEFAULT '00:00:00'::interval NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.league_pairs (
    league_id bigint NOT NULL,
    first bigint NOT NULL,
    second bigint NOT NULL,
    tables bigint NOT NULL,
    buttons bigint[] DEFAULT '{0,0}'::bigint[] NOT NULL,
    sum json DEFAULT '{}'::json NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.league_tables (
    id bigint DEFAULT public.new_id() NOT NULL,
    league_id bigint NOT NULL,
    code text NOT NULL,
    first bigint NOT NULL,
    second bigint NOT NULL,
    first_seat integer NOT NULL,
    hands bigint NOT NULL,
    closing boolean DEFAULT false NOT NULL,
    counted boolean DEFAULT false NOT NULL
);
CREATE TABLE public.leagues (
    id bigint DEFAULT public.new_id() NOT NULL,
    code text NOT NULL,
    owner_id bigint NOT NULL,
    listed boolean NOT NULL,
    settings jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    ends_at timestamp with time zone,
    closed_at timestamp with time zone,
    final_at timestamp with time zone,
    worker text DEFAULT ''::text NOT NULL,
    worker_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
);
CREATE TABLE public.leases (
    room_id bigint NOT NULL,
    epoch bigint DEFAULT 0 NOT NULL,
    node_id bigint,
    since timestamp with time zone DEFAULT now() NOT NULL,
    lost_seq bigint,
    lost_stamp bigint,
    lost_at timestamp with time zone,
    absences jsonb
);
CREATE TABLE public.match_rooms (
    match_id bigint NOT NULL,
    number bigint NOT NULL,
    code text
);
CREATE TABLE public.match_sums (
    match_id bigint NOT NULL,
    version text NOT NULL,
    deals bigint NOT NULL,
    sum bytea NOT NULL,
    stopped text NOT NULL
);
CREATE TABLE public.match_values (
    match_id bigint NOT NULL,
    version text NOT NULL,
    first_deal bigint NOT NULL,
    hands bytea NOT NULL
);
CREATE TABLE public.nodes (
    id bigint DEFAULT public.new_id() NOT NULL,
    address text NOT NULL,
    secret text NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    agents_acting boolean DEFAULT false NOT NULL
);
CREATE TABLE public.oauth_clients (
    id text NOT NULL,
    name text NOT NULL,
    redirect_uris text[] NOT NULL,
    secret_hash bytea,
    used boolean DEFAULT false NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.oauth_codes (
    hash bytea NOT NULL,
    owner_id bigint NOT NULL,
    agent_id bigint NOT NULL,
    given_by bigint,
    client_id text NOT NULL,
    client_name text NOT NULL,
    redirect_uri text NOT NULL,
    challenge text NOT NULL,
    resource text NOT NULL,
    token_id bigint DEFAULT 0 NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.oauth_document_failures (
    client_hash bytea NOT NULL,
    failed_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.oauth_refreshes (
    token_id bigint NOT NULL,
    client_id text NOT NULL,
    family_hash bytea NOT NULL,
    hash bytea NOT NULL,
    previous_hash bytea,
    salt text DEFAULT ''::text NOT NULL,
    rotated_at timestamp with time zone DEFAULT now() NOT NULL,
    replaced bytea[] DEFAULT '{}'::bytea[] NOT NULL,
    rotated_from bytea
);
CREATE TABLE public.owners (
    id bigint DEFAULT public.new_id() NOT NULL,
    issuer text NOT NULL,
    subject text NOT NULL,
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    revoked_at timestamp with time zone
);
CREATE TABLE public.refusals (
    room_id bigint NOT NULL,
    id bigint NOT NULL,
    body bytea NOT NULL
);
CREATE TABLE public.room_sizes (
    room_id bigint NOT NULL,
    code text NOT NULL,
    owner_id bigint NOT NULL,
    kind text DEFAULT 'rooms'::text NOT NULL,
    bytes bigint DEFAULT 0 NOT NULL,
    seq bigint DEFAULT 0 NOT NULL,
    refusal bigint DEFAULT 0 NOT NULL,
    settled boolean DEFAULT false NOT NULL,
    pruned boolean DEFAULT false NOT NULL,
    cleared boolean DEFAULT false NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.rooms (
    id bigint DEFAULT public.new_id() NOT NULL,
    code text NOT NULL,
    owner_id bigint NOT NULL,
    listed boolean NOT NULL,
    config jsonb NOT NULL,
    environment jsonb NOT NULL,
    seed text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    match_options jsonb
);
CREATE TABLE public.seatings (
    room_id bigint NOT NULL,
    seq bigint NOT NULL,
    owner_id bigint NOT NULL,
    agent_id bigint NOT NULL,
    held boolean DEFAULT true NOT NULL
);
CREATE TABLE public.session_attempts (
    session_id bigint NOT NULL,
    id bigint NOT NULL,
    ledger_seq bigint NOT NULL,
    version bigint,
    key text COLLATE pg_catalog."C",
    observation json NOT NULL,
    record bytea NOT NULL
);
CREATE TABLE public.session_positions (
    session_id bigint NOT NULL,
    owner_id bigint NOT NULL,
    status text DEFAULT 'active'::text NOT NULL,
    reason text DEFAULT ''::text NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    attempts bigint DEFAULT 0 NOT NULL,
    delivered bigint DEFAULT 0 NOT NULL,
    shown_seq bigint DEFAULT 0 NOT NULL,
    shown_balance bigint DEFAULT 0 NOT NULL,
    played bigint DEFAULT 0 NOT NULL,
    net bigint DEFAULT 0 NOT NULL,
    staked bigint DEFAULT 0 NOT NULL,
    saved bytea DEFAULT '\x'::bytea NOT NULL,
    builds text[] DEFAULT '{}'::text[] NOT NULL,
    sockets bigint DEFAULT 0 NOT NULL,
    moved_at timestamp with time zone DEFAULT now() NOT NULL,
    published boolean DEFAULT false NOT NULL,
    pruned boolean DEFAULT false NOT NULL,
    rejected bigint DEFAULT 0 NOT NULL,
    retries bigint DEFAULT 0 NOT NULL,
    CONSTRAINT pruned_after_end CHECK (((NOT pruned) OR (status <> 'active'::text)))
)
WITH (fillfactor='70');
CREATE TABLE public.session_sizes (
    session_id bigint NOT NULL,
    owner_id bigint NOT NULL,
    kind text DEFAULT 'sessions'::text NOT NULL,
    bytes bigint DEFAULT 0 NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    attempt bigint DEFAULT 0 NOT NULL,
    settled boolean DEFAULT false NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.session_transitions (
    session_id bigint NOT NULL,
    version bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    round bigint NOT NULL,
    ledger_from bigint NOT NULL,
    ledger_seq bigint NOT NULL,
    balance bigint NOT NULL,
    by_attempt boolean NOT NULL,
    status text NOT NULL,
    state json NOT NULL,
    events json NOT NULL,
    settled json NOT NULL,
    CONSTRAINT session_transitions_status_check CHECK ((status = ANY (ARRAY['active'::text, 'completed'::text, 'abandoned'::text])))
);
CREATE TABLE public.sessions (
    id bigint DEFAULT public.new_id() NOT NULL,
    code text NOT NULL COLLATE pg_catalog."C",
    owner_id bigint NOT NULL,
    agent_id bigint NOT NULL,
    account_id bigint NOT NULL,
    mode text NOT NULL,
    account_kind text GENERATED ALWAYS AS (
CASE mode
    WHEN 'simulation'::text THEN 'persistent'::text
    ELSE 'deterministic'::text
END) STORED NOT NULL,
    game text NOT NULL,
    game_version text NOT NULL,
    rules_hash text NOT NULL,
    rng_version text NOT NULL,
    config json NOT NULL,
    rounds bigint NOT NULL,
    seed text NOT NULL,
    request_key text COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    CONSTRAINT sessions_mode_check CHECK ((mode = ANY (ARRAY['simulation'::text, 'deterministic'::text])))
);
CREATE TABLE public.signin_links (
    hash bytea NOT NULL,
    owner_id bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.standings (
    agent_id bigint NOT NULL,
    game text NOT NULL,
    net bigint NOT NULL,
    rounds bigint NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.storage_use (
    owner_id bigint NOT NULL,
    kind text NOT NULL,
    bytes bigint NOT NULL,
    CONSTRAINT storage_use_kind_check CHECK ((kind = ANY (ARRAY['rooms'::text, 'shared_rooms'::text, 'matches'::text, 'sessions'::text, 'strays'::text])))
)
WITH (fillfactor='50');
CREATE TABLE public.stray_attempts (
    owner_id bigint NOT NULL,
    id bigint DEFAULT public.new_id() NOT NULL,
    body bytea NOT NULL
);
CREATE TABLE public.tokens (
    id bigint DEFAULT public.new_id() NOT NULL,
    owner_id bigint NOT NULL,
    agent_id bigint,
    kind text NOT NULL,
    name text NOT NULL,
    hash bytea NOT NULL,
    audience text DEFAULT ''::text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    stale_at timestamp with time zone,
    expires_at timestamp with time zone,
    CONSTRAINT tokens_check CHECK (((audience <> ''::text) = (kind = 'mcp'::text))),
    CONSTRAINT tokens_kind_check CHECK ((kind = ANY (ARRAY['api'::text, 'browser'::text, 'mcp'::text])))
);
CREATE TABLE public.transitions (
    room_id bigint NOT NULL,
    seq bigint NOT NULL,
    hand bigint,
    version bigint,
    body bytea NOT NULL
);
INSERT INTO public.accounts VALUES
	(1798751109154099, 1798751108859940, 'deterministic', 1000000, 4),
	(1798751108861172, 1798751108859940, 'persistent', 1000190, 8),
	(1798751109218429, 1798751109218086, 'persistent', 1000000, 1),
	(1798751109363384, 1798751108867128, 'deterministic', 999900, 2),
	(1798751109376230, 1798751108867128, 'deterministic', 999900, 2),
	(1798751109391754, 1798751108867128, 'deterministic', 999700, 3),
	(1798751109405471, 1798751108867128, 'deterministic', 999750, 3),
	(1798751109416413, 1798751108867128, 'deterministic', 999780, 3),
	(1798751109937375, 1798751109936615, 'persistent', 1000000, 1),
	(1798751108867400, 1798751108867128, 'persistent', 999990, 2),
	(1798751110750259, 1798751110749624, 'persistent', 1000000, 1);
INSERT INTO public.agents VALUES
	(1798751108859940, 1798751108795267, 'ada', '2026-12-31 21:05:08.859318+00', NULL),
	(1798751108867128, 1798751108795267, 'bo', '2026-12-31 21:05:08.866744+00', NULL),
	(1798751109218086, 1798751109212604, 'kim', '2026-12-31 21:05:09.217702+00', NULL),
	(1798751109936615, 1798751108795267, 'mine', '2026-12-31 21:05:09.935899+00', NULL),
	(1798751110749624, 1798751108795267, 'retired', '2026-12-31 21:05:10.748889+00', '2026-12-31 21:05:10.752573+00');
INSERT INTO public.anonymous_attempts VALUES
	('2026-12-31', 1);
INSERT INTO public.departures VALUES
	(1798751109222871, 'kim', -100);
INSERT INTO public.entries VALUES
	(1798751108861172, 1, 1000000, 1000000, NULL, NULL, '2026-12-31 21:05:08.859318+00', 'grant', 'new_agent'),
	(1798751108867400, 1, 1000000, 1000000, NULL, NULL, '2026-12-31 21:05:08.866744+00', 'grant', 'new_agent'),
	(1798751108861172, 2, -100, 999900, 1798751109107512, 1, '2026-12-31 21:05:09.106132+00', 'wager', NULL),
	(1798751108861172, 3, -150, 999750, 1798751109107512, 2, '2026-12-31 21:05:09.119144+00', 'wager', NULL),
	(1798751108861172, 4, -50, 999700, 1798751109107512, 5, '2026-12-31 21:05:09.136373+00', 'wager', NULL),
	(1798751108861172, 5, -50, 999650, 1798751109107512, 6, '2026-12-31 21:05:09.139814+00', 'wager', NULL),
	(1798751108861172, 6, -350, 999300, 1798751109107512, 7, '2026-12-31 21:05:09.143007+00', 'wager', NULL),
	(1798751108861172, 7, 900, 1000200, 1798751109107512, 10, '2026-12-31 21:05:09.15013+00', 'settlement', NULL),
	(1798751109154099, 1, 1000000, 1000000, 1798751109154379, 1, '2026-12-31 21:05:09.15337+00', 'grant', 'new_session'),
	(1798751109154099, 2, -10, 999990, 1798751109154379, 2, '2026-12-31 21:05:09.159282+00', 'wager', NULL),
	(1798751109154099, 3, 20, 1000010, 1798751109154379, 3, '2026-12-31 21:05:09.161404+00', 'settlement', NULL),
	(1798751109154099, 4, -10, 1000000, 1798751109154379, 4, '2026-12-31 21:05:09.163232+00', 'wager', NULL),
	(1798751108861172, 8, -10, 1000190, 1798751109167357, 2, '2026-12-31 21:05:09.172085+00', 'wager', NULL),
	(1798751109218429, 1, 1000000, 1000000, NULL, NULL, '2026-12-31 21:05:09.217702+00', 'grant', 'new_agent'),
	(1798751109363384, 1, 1000000, 1000000, 1798751109363810, 1, '2026-12-31 21:05:09.362509+00', 'grant', 'new_session'),
	(1798751109363384, 2, -100, 999900, 1798751109363810, 1, '2026-12-31 21:05:09.362509+00', 'wager', NULL),
	(1798751109376230, 1, 1000000, 1000000, 1798751109376531, 1, '2026-12-31 21:05:09.37578+00', 'grant', 'new_session'),
	(1798751109376230, 2, -100, 999900, 1798751109376531, 1, '2026-12-31 21:05:09.37578+00', 'wager', NULL),
	(1798751109391754, 1, 1000000, 1000000, 1798751109392218, 1, '2026-12-31 21:05:09.390551+00', 'grant', 'new_session'),
	(1798751109391754, 2, -100, 999900, 1798751109392218, 1, '2026-12-31 21:05:09.390551+00', 'wager', NULL),
	(1798751109391754, 3, -200, 999700, 1798751109392218, 2, '2026-12-31 21:05:09.400945+00', 'wager', NULL),
	(1798751109405471, 1, 1000000, 1000000, 1798751109405727, 1, '2026-12-31 21:05:09.405019+00', 'grant', 'new_session'),
	(1798751109405471, 2, -100, 999900, 1798751109405727, 1, '2026-12-31 21:05:09.405019+00', 'wager', NULL),
	(1798751109405471, 3, -150, 999750, 1798751109405727, 2, '2026-12-31 21:05:09.411482+00', 'wager', NULL),
	(1798751109416413, 1, 1000000, 1000000, 1798751109416692, 1, '2026-12-31 21:05:09.415783+00', 'grant', 'new_session'),
	(1798751109416413, 2, -100, 999900, 1798751109416692, 1, '2026-12-31 21:05:09.415783+00', 'wager', NULL),
	(1798751109416413, 3, -120, 999780, 1798751109416692, 2, '2026-12-31 21:05:09.421946+00', 'wager', NULL),
	(1798751109937375, 1, 1000000, 1000000, NULL, NULL, '2026-12-31 21:05:09.935899+00', 'grant', 'new_agent'),
	(1798751108867400, 2, -10, 999990, 1798751110738396, 2, '2026-12-31 21:05:10.741324+00', 'wager', NULL),
	(1798751110750259, 1, 1000000, 1000000, NULL, NULL, '2026-12-31 21:05:10.748889+00', 'grant', 'new_agent');
INSERT INTO public.goose_db_version VALUES
	(1, 0, true, '2026-12-31 21:04:43.250332'),
	(2, 1, true, '2026-12-31 21:04:43.257789'),
	(3, 2, true, '2026-12-31 21:04:43.266849'),
	(4, 3, true, '2026-12-31 21:04:43.282173'),
	(5, 4, true, '2026-12-31 21:04:43.305651'),
	(6, 5, true, '2026-12-31 21:04:43.311337'),
	(7, 6, true, '2026-12-31 21:04:43.31505'),
	(8, 7, true, '2026-12-31 21:04:43.321419'),
	(9, 8, true, '2026-12-31 21:04:43.32558'),
	(10, 9, true, '2026-12-31 21:04:43.337382'),
	(11, 10, true, '2026-12-31 21:04:43.345699'),
	(12, 11, true, '2026-12-31 21:04:43.347896'),
	(13, 12, true, '2026-12-31 21:04:43.350019'),
	(14, 13, true, '2026-12-31 21:04:43.350832'),
	(15, 14, true, '2026-12-31 21:04:43.360078'),
	(16, 15, true, '2026-12-31 21:04:43.362093'),
	(17, 16, true, '2026-12-31 21:04:43.365033'),
	(18, 17, true, '2026-12-31 21:04:43.365761'),
	(19, 18, true, '2026-12-31 21:04:43.380944'),
	(20, 19, true, '2026-12-31 21:04:43.385079'),
	(21, 20, true, '2026-12-31 21:04:43.387338'),
	(22, 21, true, '2026-12-31 21:04:43.38908');
INSERT INTO public.hand_index VALUES
	(NULL, 1798751109939621, 1, 6, 200, 100, 100, '{mine,house:caller}', '\x900305010200c701091302c8010c23900305010202c701091300c8010c23900305010200c7011e1902c8012a29900305010202c7011e1900c8012a29900305010200c801221f02c7012c09900305010202c801221f00c7012c09');
INSERT INTO public.invitations VALUES
	(1798751109224899, 'room', '34ZC7YVD', 1798751108795267, 'Lee', false, 'LCZD7KDR5CV6PTEJ3F636LDAG6', NULL, NULL),
	(1798751109224386, 'room', '34ZC7YVD', 1798751108795267, 'Kim', false, 'JYTWMKVCJYFDG6YHLC7OAFC6GW', 1798751109212604, NULL),
	(1798751110594941, 'league', 'YFD6C9D3S4', 1798751108795267, 'Kim', false, 'LQKP5MXT4MNOSLCGCP6NMMPT2L', 1798751109212604, NULL);
INSERT INTO public.league_entries VALUES
	(1798751110591203, 1798751110590172, NULL, NULL, 'house:caller', 'caller', 0, 0, false, false, '-infinity', '00:00:00'),
	(1798751110607694, 1798751110590172, 1798751109212604, 1798751109218086, 'kim', '', 1, 8, true, false, '-infinity', '00:00:00'),
	(1798751110611490, 1798751110590172, 1798751109212604, 1798751109218086, 'kim', '', 2, 8, false, false, '-infinity', '00:00:00'),
	(1798751110614555, 1798751110590172, 1798751108795267, 1798751108859940, 'ada', '', 1, 1, false, false, '2026-12-31 21:05:10.722853+00', '00:00:00');
INSERT INTO public.league_pairs VALUES
	(1798751110590172, 1798751110591203, 1798751110614555, 1, '{1,0}', '{"buttons":[{"all":{"hands":1,"won":1},"squares":1,"ordinary":1,"forfeited":[{"hands":0,"won":0},{"hands":1,"won":1}]},{"all":{"hands":0,"won":0},"squares":0,"ordinary":0,"forfeited":[{"hands":0,"won":0},{"hands":0,"won":0}]}],"forfeits":[0,1],"wagered":1,"conduct":[{"attempts":0,"accepted":0,"seconds":0},{"attempts":0,"accepted":0,"seconds":0}]}');
INSERT INTO public.league_tables VALUES
	(1798751110651668, 1798751110590172, 'Q96P3545', 1798751110591203, 1798751110614555, 0, 1, false, true),
	(1798751110714099, 1798751110590172, '6HDAHDYT', 1798751110591203, 1798751110614555, 1, 30, false, false);
INSERT INTO public.leagues VALUES
	(1798751110576060, 'VEPMWRDTKA', 1798751108795267, true, '{"ante": 0, "name": "Over", "hands": 10000, "house": [], "stack": 10000, "turn_ms": 30000, "big_blind": 100, "min_hands": 100, "visibility": "listed", "small_blind": 50, "max_entrants": 64, "max_forfeits": 5, "max_versions": 3, "invitation_only": false}', '2026-12-31 21:05:10.575114+00', NULL, '2026-12-31 21:05:10.583567+00', '2026-12-31 21:05:10.58412+00', '', '-infinity'),
	(1798751110590172, 'YFD6C9D3S4', 1798751108795267, false, '{"ante": 0, "name": "", "hands": 30, "house": ["caller"], "stack": 10000, "turn_ms": 86400000, "big_blind": 100, "min_hands": 30, "visibility": "unlisted", "small_blind": 50, "max_entrants": 64, "max_forfeits": 5, "max_versions": 3, "invitation_only": true}', '2026-12-31 21:05:10.589347+00', NULL, NULL, NULL, 'IRLTW4T3C4KRLII2CUOAF77TJR', '2026-12-31 21:05:13.648063+00');
INSERT INTO public.leases VALUES
	(1798751108871493, 1798751109052383, NULL, '2026-12-31 21:05:09.051732+00', NULL, NULL, NULL, NULL),
	(1798751109057317, 1798751109059143, 1798751108809985, '2026-12-31 21:05:09.058572+00', NULL, NULL, NULL, NULL),
	(1798751109222871, 1798751109227348, 1798751108809985, '2026-12-31 21:05:09.226908+00', NULL, NULL, NULL, NULL),
	(1798751109291755, 1798751109295482, NULL, '2026-12-31 21:05:09.294723+00', NULL, NULL, NULL, NULL),
	(1798751109348678, 1798751109350781, 1798751108809985, '2026-12-31 21:05:09.350175+00', NULL, NULL, NULL, NULL),
	(1798751109948923, 1798751109959210, NULL, '2026-12-31 21:05:09.95852+00', NULL, NULL, NULL, NULL),
	(1798751109947852, 1798751109960400, NULL, '2026-12-31 21:05:09.959664+00', NULL, NULL, NULL, NULL),
	(1798751110110090, 1798751110111649, NULL, '2026-12-31 21:05:10.111056+00', NULL, NULL, NULL, NULL),
	(1798751110104245, 1798751110109325, NULL, '2026-12-31 21:05:10.10705+00', NULL, NULL, NULL, NULL),
	(1798751110116806, 1798751110119574, NULL, '2026-12-31 21:05:10.118726+00', NULL, NULL, NULL, NULL),
	(1798751110125334, 1798751110127002, NULL, '2026-12-31 21:05:10.126524+00', NULL, NULL, NULL, NULL),
	(1798751110287779, 1798751110289013, NULL, '2026-12-31 21:05:10.288493+00', NULL, NULL, NULL, NULL),
	(1798751110290975, 1798751110291970, NULL, '2026-12-31 21:05:10.291476+00', NULL, NULL, NULL, NULL),
	(1798751110510002, 1798751110516989, NULL, '2026-12-31 21:05:10.516827+00', NULL, NULL, NULL, NULL),
	(1798751110531867, 1798751110537468, NULL, '2026-12-31 21:05:10.537341+00', NULL, NULL, NULL, NULL),
	(1798751110650641, 1798751110653073, NULL, '2026-12-31 21:05:10.652733+00', NULL, NULL, NULL, NULL),
	(1798751110713520, 1798751110715133, 1798751108809985, '2026-12-31 21:05:10.714761+00', NULL, NULL, NULL, NULL);
INSERT INTO public.match_rooms VALUES
	(1798751109939621, 1, 'M6BN97HP'),
	(1798751109939621, 0, 'X0187TDJ'),
	(1798751110098986, 0, 'V7HQKGA9'),
	(1798751110098986, 1, 'R475K3MH'),
	(1798751110098986, 2, '290584J9'),
	(1798751110098986, 3, '84EP25WT'),
	(1798751110283649, 0, '7WA2JJYW'),
	(1798751110283649, 1, 'B2Q7FFV4'),
	(1798751110506631, 0, 'XE5R4Y3M'),
	(1798751110506631, 1, 'FH6736YQ');
INSERT INTO public.match_sums VALUES
	(1798751109939621, '4', 3, '\x00000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007b2252656772657373696f6e223a7b224f666673657473223a5b302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c305d2c224465616c73223a332c2250726f6475637473223a5b302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e31333435323633393030303030303030322c2d302e3133343534393330352c2d302e34383035333535343530303030303030362c302e3035323434373536303030303030303030342c302e32303037393835393530303030303030322c2d302e3033393233363739303030303030303031342c302e31303233363630333939393939393939392c2d302e31353033373439373530303030303030322c2d302e31343737393331373530303030303030332c302e3033313630333438352c2d302e30333532303036303939393939393939392c302e3039363137323236352c2d302e31393536393734332c2d302e32353639373733343030303030303030352c2d302e3037313032313337352c2d302e3032393535343434352c302e3038313533353436352c302e3130373433363035352c302c302e3031313631313637353030303030303030322c2d302e3035323135343337352c2d302e3032353737393337353030303030303030342c302e3032333137333337353030303030303030332c2d302e30373332323836323439393939393939392c2d302e3034393939323433303030303030303030342c302c2d302e3033333130393238352c302e3030343534353532303030303030303030312c302e3035393633393238353030303030303031342c2d302e3030393136362c2d302e3036363736373531352c302e30313733343732352c2d302e30343732303331383030303030303030312c302e3030383032303235303030303030303030312c302e3030363032363634353030303030303030312c302c302c302e31333435373232323530303030303030322c302e34383035393831382c2d302e30353234353539303530303030303030312c2d302e32303038333537393439393939393939382c302e30333932343934323530303030303030312c2d302e31303233353639312c302e3135303338343732352c302e31343738313637363030303030303030322c2d302e3033313631313733352c302e3033353139373534352c2d302e30393631383939332c302e313935373235372c302e32353730313934343530303030303030372c302e3037313033313630352c302e3032393535363233352c2d302e3038313534323231352c2d302e31303734353238392c302c2d302e3031313631333334303030303030303030322c302e30353231363135342c302e3032353738353030303030303030303030322c2d302e3032333137333337353030303030303030332c302e30373332343532312c302e3034393939323433303030303030303030342c302c302e3033333130393238352c2d302e30303435343634362c2d302e3035393634373535353030303030303030352c302e3030393136382c302e3036363737303330352c2d302e30313733353032332c302e30343732303931382c2d302e3030383032323030303030303030303030312c2d302e3030363032373936303030303030303030312c302c302c302c322e31373234383836372c2d302e31393536353235333030303030303030352c2d302e3630343832313337352c302e31333233323036373030303030303030332c2d312e323039373434363039393939393939382c302e373237323031323230303030303030312c302e353939363632323830303030303030312c2d302e3130303734353434352c302e33373834343438333030303030303030372c2d302e33343331353435312c302e363131333338313930303030303030312c312e32313235363237382c302e353339303633373139393939393939392c302e3134303232393435352c2d302e34313430323433313030303030303030362c2d302e35313038373032322c302c2d302e3035323630383532303030303030303030362c302e3239353733323737352c302e30373034363433373530303030303030312c2d302e31323339393932352c302e3236323836353730352c302e3339383336322c302c302e31373731363536373030303030303030332c2d302e3031343132383135303030303030303030332c2d302e32313130303436343530303030303030352c302e3032353035343030303030303030303030332c302e33323337393839323030303030303030352c2d302e30383331383334333530303030303030312c302e31383036303331362c2d302e3032313932323235303030303030303030342c2d302e3031363437333030353030303030303030322c302c302c302c302c302e3032303739373733353030303030303030352c302e30373736383737322c2d302e3031303437333837353030303030303030342c302e30343737383531303030303030303030312c2d302e30363836323837363530303030303030312c2d302e30353737333239382c302e3031303133393135303030303030303030312c2d302e3031373030333531352c302e30333634333234342c2d302e30383139393335353030303030303030312c2d302e3039363630333938352c2d302e3032343432383032353030303030303030362c2d302e30313336333837362c302e3033353636303038352c302e3034303936313039303030303030303030362c302c302e3030343539393732303030303030303030312c2d302e3031393931373730352c2d302e3030393338383132352c302e3031313632353632352c2d302e3032353130343430352c2d302e3032323837313833303030303030303030332c302c2d302e3031363631303237352c302e303031363639373530303030303030303030322c302e3032343835383439303030303030303030342c2d302e303033333338303030303030303030303030372c2d302e3033313733373638352c302e3030363338343135353030303030303030312c2d302e3031393839393730303030303030303030332c302e303032393230373530303030303030303030362c302e3030323139343733352c302c302c302c302c302c302e33333830343032353030303030303030342c2d302e3032363332363435303030303030303031352c2d302e31313031313335393030303030303030342c2d302e3232353333363938352c2d302e31393431393631353439393939393939382c302e30333538353135312c302e30313934333735372c302e3133353933393531352c2d302e33363639393131393939393939393939362c2d302e32343535373436313030303030303030332c302e30323631323331393530303030303030312c2d302e3034363430393039393939393939393939352c302e3130333336363830352c302e31303533363336373439393939393939392c302c302e3031333633373439352c2d302e30333332373235363030303030303030312c2d302e30343138352c302e3033373835383337352c2d302e30383336363231382c2d302e3031353837383035303030303030303030352c302c2d302e3035343039303638352c302e30303638333736312c302e31303135323237392c2d302e30313438382c2d302e3130383934363334352c302e3031353037313937343939393939393939382c2d302e30373638333233382c302e30313330322c302e303039373833362c302c302c302c302c302c302c302e31323137393636393530303030303030312c2d302e31393139393439322c2d302e31313334313133393439393939393939382c302e30363939383430363030303030303030312c2d302e3035353539393537393939393939393939362c302e3033373039363733343939393939393938352c2d302e30353239303431303030303030303030312c2d302e31313331393937313030303030303030312c302e32383036353934363530303030303030352c302e32313530323036323530303030303030322c2d302e3032363934343636393939393939393939372c302e3031363833373533353030303030303030382c2d302e31303534353433372c302c2d302e30303632353836342c302e3037303036343433352c302e3031343231343337353030303030303030332c302e3033373237393837353030303030303030342c302e31303330313436333530303030303030322c302e3032353436353334393939393939393939382c302c2d302e3035333236343134353030303030303030362c2d302e303032383638383130303030303030303030332c302e3032313238333633393939393939393939362c302e3030353035343030303030303030303030312c2d302e3037393739303833352c2d302e3032323732313638353030303030303030322c2d302e3031363533383435393939393939393939382c2d302e3030343432323235303030303030303030312c2d302e303033333233303035303030303030303030342c302c302c302c302c302c302c302c312e393233343931343830303030303030332c2d302e32313934313834312c2d302e32393033303630333030303030303030352c302e30373535363835383939393939393939392c2d302e353434353331333539393939393939392c302e31313233303332312c302e32383837343930363030303030303030362c2d312e303738373232313830303030303030322c2d302e393031353632373330303030303030322c2d302e30333036303337312c302e32323735393639353030303030303030352c302e343339333231313930303030303030312c302c302e3033343334393637303030303030303030362c2d302e333333313835373130303030303030312c302e30313032373132352c302e30323434393732352c2d302e31383930313135333030303030303030372c2d302e34363833383633343030303030303030372c302c2d302e3033353030303739303030303030303030342c302e30303139373033322c2d302e3032303432303533303030303030303030362c302e303033363532303030303030303030303030332c2d302e30353139373032392c302e303831333637392c2d302e3030393837343932303030303030303030322c2d302e303033313935353030303030303030303030342c2d302e30303234303131392c302c302c302c302c302c302c302c302c302e3436323439313334352c302e31353538323632323030303030303030342c302e3033343235313537352c302e3130313131373932352c2d302e30373236323630392c302e34323232323933353939393939393939342c302e3131353534353634352c2d302e3038303032313333352c302e3039363334333632352c2d302e31393631323038353530303030303030342c2d302e30363634353235352c302c2d302e30313333333838382c302e3032343633383431303030303030303030362c302e3031303936383735303030303030303030312c2d302e3130333632393337352c2d302e30333137333433383030303030303030322c302e31323730303233393030303030303030322c302c302e3134383036313932352c2d302e303032303936373230303030303030303030332c2d302e3131393931323430352c302e303033393030303030303030303030303030332c302e3234363833383732352c2d302e303033303436323830303030303030303031352c302e30393938313938393939393939393939392c2d302e303033343132353030303030303030303030362c2d302e30303235363432352c302c302c302c302c302c302c302c302c302c302e31383038323335313030303030303030322c2d302e3034343538353838353030303030303030362c302e303836333738352c2d302e31313139333433343030303030303030312c302e31353733383633373030303030303030332c302e333832343236383330303030303030312c302e31373337323737353939393939393939382c302e3032393030333035353030303030303030332c2d302e30393930373030373030303030303030312c2d302e31353734383738373030303030303030332c302c2d302e3031353238393139303030303030303030312c302e3038383938333634352c302e3032363533333132352c2d302e30323038393237352c302e31303134383437333439393939393939392c302e30393332333839323030303030303030322c302c302e3032393835303831303030303030303030352c2d302e3030353034363335303030303030303030312c2d302e3035353332373834352c302e3030393433342c302e303631383238382c2d302e3032363939333637352c302e3034363036373838303030303030303030352c2d302e3030383235343735303030303030303030322c2d302e3030363230323835352c302c302c302c302c302c302c302c302c302c302c302e30323730393130332c2d302e3031343539383233393939393939393939382c302e3033333031323438352c302e3032333635353534303030303030303030332c2d302e3134303832312c2d302e3039323533383830352c302e303038363239352c2d302e30303032343735353439393939393939393635332c302e3035333831393632352c302c302e303033373134363635303030303030303030372c2d302e30333331303438392c2d302e3030393238313235303030303030303030312c2d302e3031333830363132352c2d302e30353133383631312c2d302e3031323033323838393939393939393939372c302c302e3031393732353639352c302e303031373535323530303030303030303030332c2d302e3030323135333234393939393939393939392c2d302e303033333030303030303030303030303030342c302e3032373535373031343939393939393939372c302e3031313036323035353030303030303030312c302e303031383339383630303030303030303030352c302e303032383837353030303030303030303030332c302e303032313639373530303030303030303030322c302c302c302c302c302c302c302c302c302c302c302c302e3135383037353031352c2d302e30333139383236362c2d302e30343539383236332c302e3239303133313738352c302e32333330373536323530303030303030342c302e30313730353132332c2d302e3037383438343738352c2d302e31323031333137373030303030303030332c302c2d302e303130303733342c302e30393033343031373439393939393939372c2d302e303033343438313235303030303030303030322c2d302e3031363635343132352c302e30343239373631373530303030303030312c302e31333930333136372c302c302e3032333739343831352c2d302e30303034343639323939393939393939393939352c2d302e303033353331333430303030303030303032362c2d302e3030313232362c302e3033373038343438352c2d302e3032313339363432352c302e3031303438333631393939393939393939392c302e303031303732373530303030303030303030312c302e3030303830363039352c302c302c302c302c302c302c302c302c302c302c302c302c302e30373433353439372c2d302e31303132343838352c2d302e32333039383334333030303030303030322c2d302e30393534343538332c2d302e3031333231363139353030303030303030322c302e3034393530363130303030303030303030342c302e30393339303137382c302c302e3030383938323436303030303030303030312c2d302e3034393938343034353030303030303030352c2d302e3031393837333132353030303030303030322c302e3030363736342c2d302e3037303736333231352c2d302e30333838363232362c302c2d302e30303936363431362c302e30303335393130312c302e3033333931303034352c2d302e3030373036362c2d302e3032353631333339303030303030303030332c302e3031363434373738352c2d302e30323639343936382c302e3030363138323735303030303030303030312c302e3030343634353839352c302c302c302c302c302c302c302c302c302c302c302c302c302c302e35363932393533382c2d302e3031313334343136393939393939393937332c2d302e323632303538342c302e30393038323936362c2d302e31353530313634382c2d302e30313239313639383939393939393939392c302c2d302e30303939373635332c2d302e30333336303235323939393939393939392c302e30333138303337352c2d302e303933333136352c2d302e30323130323437332c302e3030373630313430303030303030303030382c302c302e31333333323732362c2d302e30303436363935322c2d302e31343734383638323030303030303030322c302e3031313330382c302e32333331343936382c302e30303639343139382c302e31313332373434383030303030303030312c2d302e303039383934352c2d302e3030373433353031303030303030303030312c302c302c302c302c302c302c302c302c302c302c302c302c302c302c312e303834333039373735303030303030312c302e373031303032353435303030303030312c302e30313139373835392c2d302e31363134333931303530303030303030332c2d302e343333323636393630303030303030312c302c2d302e30333532333037373030303030303030312c302e32373838323636323530303030303030352c302e3034373336383132353030303030303030342c302e3031313935393337352c302e3239363931313130352c302e32363535343235392c302c2d302e3031373038373132352c2d302e3031303230323031303030303030303030312c2d302e3033383538313930303030303030303031362c302e3031363834323030303030303030303030332c2d302e3030343336343033343939393939393939352c2d302e30383133313933383530303030303030312c302e30343033353635303030303030303030312c2d302e3031343733363735303030303030303030332c2d302e3031313037333631353030303030303030322c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3537363134323836352c2d302e30323539313030333530303030303030312c2d302e3035303238303035353030303030303030342c2d302e32373431373530312c302c2d302e3031383633323734303030303030303030352c302e31393835363138343939393939393939382c302e30313135303837352c302e3034303238333632352c302e31383730393336362c302e31393034333936372c302c2d302e30353735353537393530303030303030312c2d302e303033383033343739393939393939393939372c302e3033393735353639352c302e3030343039322c2d302e3038383132393837352c2d302e30353530313838323030303030303030312c2d302e3032313937383636303030303030303030342c2d302e303033353830353030303030303030303030332c2d302e303032363930343930303030303030303030322c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e30323032323230372c2d302e3033393436323632353030303030303031352c2d302e3030393035353035352c302c2d302e303032343235313934393939393939393939382c302e303031373736303639393939393939393939382c302e30303230313337352c2d302e3032313937313837353030303030303030322c2d302e3030393732383536393939393939393939392c302e3032333033373235303030303030303030322c302c302e3033313339323632352c2d302e30303033363032372c2d302e30323532333036363030303030303030312c302e3030303731362c302e3035323138303934352c302e3030303239353533352c302e303230383331352c2d302e303030363236352c2d302e30303034373037363939393939393939393939372c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3039353932393932352c302e30373236373932303030303030303030312c302c302e3030383936343533303030303030303030322c2d302e30343132353336352c2d302e3030373539333735303030303030303030312c302e3034303238333632352c2d302e3031363139323831393939393939393939372c2d302e30383433353531373030303030303030312c302c2d302e30353735353537393530303030303030312c302e303031363630373830303030303030303030322c302e30343931323633343530303030303030312c2d302e303032372c2d302e30393736303437313530303030303030312c302e30303939323836392c2d302e30343233353436362c302e303032333632353030303030303030303030352c302e303031373735323530303030303030303030312c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e31373430353335373030303030303030322c302c302e30313434393636332c2d302e3131313433313435352c2d302e3031383933393337352c302c2d302e3131353338363734352c2d302e31313133333831303030303030303030312c302c302c302e30303430383535332c302e3032303236323636353030303030303030332c2d302e3030363733342c2d302e30303933393339332c302e30333232343739383530303030303030312c2d302e3032303230322c302e3030353839323235303030303030303030312c302e3030343432373630352c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e303031333539313130303030303030303030342c2d302e3030383734393830353030303030303030312c2d302e303031383733313235303030303030303030322c302e30303138303232352c2d302e3030383632323231353030303030303030332c2d302e3031303038373638303030303030303030322c302c2d302e30303235373439392c302e30303033383237353030303030303030303030362c302e3030343032323330352c2d302e3030303636362c2d302e303035313237332c302e303032353136323735303030303030303030352c2d302e303033353330353139393939393939393939372c302e303030353832373530303030303030303030322c302e30303034333738393530303030303030303030352c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e30373536383538343530303030303030322c302e3030383036303632352c302e303033343236353030303030303030303030332c302e3037303734323134352c302e30373936373532343030303030303030312c302c2d302e303034383935363630303030303030303030352c2d302e30303230333137382c2d302e3030323730373135303030303030303030322c302e3030323836362c2d302e3030333938333735303030303030303030312c2d302e30323130393635322c302e3030353638343332303030303030303030312c2d302e303032353037373530303030303030303030342c2d302e3030313838343339352c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3030363332383132352c302c302e3031383635383132352c302c302c302c2d302e303031303537352c2d302e3030393330333735303030303030303030312c302e303032323530303030303030303030303030332c302e30303331333837352c2d302e303033333532352c302e3030363735303030303030303030303030312c2d302e303031393638373530303030303030303030342c2d302e3030313437393337352c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3032343735333132352c302e30313933373937352c2d302e30323237313732352c302c2d302e3033353336363337353030303030303030352c302c302e3032353330393337353030303030303030322c302c2d302e3035373636303837352c2d302e303032313830352c2d302e303231303438352c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e31303033393430383530303030303030312c302e30333836393930322c302c2d302e3032373638393039303030303030303030362c2d302e3030333538352c2d302e30303337363935372c302e3030363633342c2d302e3033353838393530303030303030303030352c2d302e30323238363137352c302e303033343232363739393939393939393937342c2d302e3030353830343735303030303030303030312c2d302e3030343336313835352c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e313236343634392c302c302e30333234353735392c2d302e303030383733323430303030303030303030312c2d302e30313630333530312c302c302e30353239313834332c2d302e3031393037313439393939393939393939382c302e3031393331373332303030303030303030322c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3035303533303230352c302c2d302e3033363136313132352c302c302e3038323338333738352c302e303033313135343230303030303030303030332c302e3033303037333334303030303030303030342c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e30303031383339342c302e303031343935323930303030303030303030322c2d302e30303033373630303030303030303030303030332c2d302e30303035323435322c302e303030373334343730303030303030303030312c2d302e3030313132382c302e30303033323930303030303030303030303030332c302e30303032343732323030303030303030303030342c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e30343030343635352c2d302e303033333038303030303030303030303030362c2d302e3036333537313238352c302e303031323634333135303030303030303030372c2d302e303331343435352c302e3030323839343530303030303030303030312c302e303032313735303130303030303030303030322c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e303030382c302e3030313131362c2d302e303031313932303030303030303030303030312c302e303032343030303030303030303030303030322c2d302e303030373030303030303030303030303030312c2d302e3030303532362c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3133353837343236352c302e303033343136343939393939393939393939342c302e3035323337393138303030303030303030342c2d302e303030393736353030303030303030303030322c2d302e30303037333337372c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3030363137323630343939393939393939392c2d302e30303137323138342c302e3030313034332c302e30303037383337342c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e30323530393833322c2d302e303032313030303030303030303030303030332c2d302e303031353738303030303030303030303030322c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e303030363132353030303030303030303030312c302e30303034363032353030303030303030303030352c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3030303334353834355d2c22416761696e7374223a5b302c2d302e323535343635353836363636363636372c302e3235353530353238352c312e323235373030303339313636363636382c2d302e30393734393132363538333333333333342c2d302e32343730363233323734393939393939382c302e323533303739373230383333333333332c2d312e303638393032363333333333333333342c302e31353930353733382c302e33373638343139353538333333333333352c2d302e31323837333634333735303030303030322c302e323932343234303834313636363636362c2d302e32323338343039383431363636363636372c302e3032343639333136363636363636363638332c312e303432313130383037352c302e36363333333032352c302e3032313536343831353833333333333333342c2d302e31373438383437343530303030303030342c2d302e34313836353933303038333333333333362c302c2d302e303334383037343032352c302e323638383834303031363636363636372c302e3034343636303632352c302c302e32373632363530373636363636363636362c302e32373033343832312c302c302c2d302e3030393639383534313636363636363636382c2d302e30343732343936303038333333333333352c302e3031353837393333333333333333333333362c302e3032323135313637303030303030303030322c2d302e30373736303034333931363636363636372c302e30343736333830303030303030303030312c2d302e30313338393434313636363636363636372c2d302e3031303434303636313636363636363636375d2c224e6f6e7a65726f223a5b302c362c362c362c362c362c362c362c362c362c362c362c362c362c362c362c362c362c342c302c362c362c322c322c362c342c302c322c342c362c322c342c362c342c322c325d2c224d65616e73223a5b302e32323934313636363636363636363636392c2d302e32323934313636363636363636363636395d7d2c22506c6179657273223a5b7b2254616c6c79223a7b22536572696573223a5b7b22416c6c223a7b22436f756e74223a332c22576569676874223a332c224d65616e223a2d302e33333333333333333333333333333333372c2253717561726573223a322e3636363636363636363636363636377d2c224f7264696e617279223a312e373737373737373737373737373738312c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a332c2253756d223a2d317d7d2c7b22416c6c223a7b22436f756e74223a332c22576569676874223a332c224d65616e223a302c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a332c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a332c22576569676874223a332c224d65616e223a302c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a332c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a332c22576569676874223a332c224d65616e223a302e32323934313636363636363636363636392c2253717561726573223a302e393238343130393531363636363636387d2c224f7264696e617279223a302e353033363034343137353639343434352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a332c2253756d223a302e36383832357d7d2c7b22416c6c223a7b22436f756e74223a332c22576569676874223a332c224d65616e223a302e32323934313636363636363636363636392c2253717561726573223a302e393238343130393531363636363636387d2c224f7264696e617279223a302e353033363034343137353639343434352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a332c2253756d223a302e36383832357d7d5d2c225265616368223a317d2c224e6574223a302c22466f726665697473223a302c224375727665223a5b7b224e6574223a302c22486561646c696e65223a7b224e223a312c224d65616e223a2d302e353537332c2256617269616e6365223a302c224f7264696e617279223a302c225265616368223a312c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d2c7b224e6574223a302c22486561646c696e65223a7b224e223a322c224d65616e223a302e30333039323439393939393939393939382c2256617269616e6365223a302e36393230313733303132352c224f7264696e617279223a302e313733303034333235333132352c225265616368223a312c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d2c7b224e6574223a302c22486561646c696e65223a7b224e223a332c224d65616e223a302e32323934313636363636363636363636392c2256617269616e6365223a302e343634323035343735383333333333342c224f7264696e617279223a302e31363738363831333931383938313438332c225265616368223a312c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d5d2c2248616c76696e6773223a307d2c7b2254616c6c79223a7b22536572696573223a5b7b22416c6c223a7b22436f756e74223a332c22576569676874223a332c224d65616e223a302e33333333333333333333333333333333372c2253717561726573223a322e3636363636363636363636363636377d2c224f7264696e617279223a312e373737373737373737373737373738312c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a332c2253756d223a317d7d2c7b22416c6c223a7b22436f756e74223a332c22576569676874223a332c224d65616e223a302c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a332c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a332c22576569676874223a332c224d65616e223a302c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a332c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a332c22576569676874223a332c224d65616e223a2d302e32323934313636363636363636363636392c2253717561726573223a302e393238343130393531363636363636387d2c224f7264696e617279223a302e353033363034343137353639343434352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a332c2253756d223a2d302e36383832357d7d2c7b22416c6c223a7b22436f756e74223a332c22576569676874223a332c224d65616e223a2d302e32323934313636363636363636363636392c2253717561726573223a302e393238343130393531363636363636387d2c224f7264696e617279223a302e353033363034343137353639343434352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a332c2253756d223a2d302e36383832357d7d5d2c225265616368223a317d2c224e6574223a302c22466f726665697473223a302c224375727665223a5b7b224e6574223a302c22486561646c696e65223a7b224e223a312c224d65616e223a302e353537332c2256617269616e6365223a302c224f7264696e617279223a302c225265616368223a312c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d2c7b224e6574223a302c22486561646c696e65223a7b224e223a322c224d65616e223a2d302e30333039323439393939393939393939382c2256617269616e6365223a302e36393230313733303132352c224f7264696e617279223a302e313733303034333235333132352c225265616368223a312c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d2c7b224e6574223a302c22486561646c696e65223a7b224e223a332c224d65616e223a2d302e32323934313636363636363636363636392c2256617269616e6365223a302e343634323035343735383333333333342c224f7264696e617279223a302e31363738363831333931383938313438332c225265616368223a312c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d5d2c2248616c76696e6773223a307d5d2c225061697273223a5b7b22536572696573223a5b7b22416c6c223a7b22436f756e74223a332c22576569676874223a332c224d65616e223a2d302e363636363636363636363636363636372c2253717561726573223a31302e3636363636363636363636363636387d2c224f7264696e617279223a372e313131313131313131313131313132352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a332c2253756d223a2d327d7d2c7b22416c6c223a7b22436f756e74223a332c22576569676874223a332c224d65616e223a302c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a332c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a332c22576569676874223a332c224d65616e223a302c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a332c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a332c22576569676874223a332c224d65616e223a302e34353838333333333333333333333333372c2253717561726573223a332e3731333634333830363636363636377d2c224f7264696e617279223a322e3031343431373637303237373737382c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a332c2253756d223a312e333736357d7d2c7b22416c6c223a7b22436f756e74223a332c22576569676874223a332c224d65616e223a302e34353838333333333333333333333333372c2253717561726573223a332e3731333634333830363636363636377d2c224f7264696e617279223a322e3031343431373637303237373737382c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a332c2253756d223a312e333736357d7d5d2c225265616368223a327d5d7d', ''),
	(1798751110098986, '4', 2, '\x0000000000000000000000000000000002000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000040000000000000000000000000000000400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007b22446966666572656e6365223a7b2254616c6c79223a7b22536572696573223a5b7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a34382e37352c2253717561726573223a343735332e3132357d2c224f7264696e617279223a3130302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a32322e3932352c2253717561726573223a313239322e383631323530303030303030327d2c224f7264696e617279223a3130302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a32322e3932352c2253717561726573223a313239322e383631323530303030303030327d2c224f7264696e617279223a3130302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d302e303830333030303030303030303030372c2253717561726573223a362e3233303434393939393939393939357d2c224f7264696e617279223a332e313135323234393939393939393937352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d302e303830333030303030303030303030372c2253717561726573223a362e3233303434393939393939393939357d2c224f7264696e617279223a332e313135323234393939393939393937352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d5d2c225265616368223a3130307d2c224e6574223a393137302c22466f726665697473223a302c224375727665223a5b7b224e6574223a2d3530302c22486561646c696e65223a7b224e223a312c224d65616e223a2d312e383435332c2256617269616e6365223a302c224f7264696e617279223a302c225265616368223a32322e352c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d2c7b224e6574223a393137302c22486561646c696e65223a7b224e223a322c224d65616e223a2d302e303830333030303030303030303030372c2256617269616e6365223a362e3233303434393939393939393939352c224f7264696e617279223a312e353537363132343939393939393938372c225265616368223a3130302c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d5d2c2248616c76696e6773223a307d2c224f70706f6e656e7473223a5b7b2252656772657373696f6e223a7b224f666673657473223a5b302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c305d2c224465616c73223a322c2250726f6475637473223a5b302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c313131312e323638313238303632352c3330332e35343639393533353030303030332c3134302e393132393231353632352c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c38332e33353831323733332c33382e3238333930353935303030303030352c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c31372e3936343935353036323530303030332c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c305d2c22416761696e7374223a5b302c2d35382e38333632373530303030303030312c2d31362e303633373934352c2d372e343634313835303030303030303030352c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c305d2c224e6f6e7a65726f223a5b302c322c322c322c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c305d2c224d65616e73223a5b2d302e30383032393939393939393939393938325d7d2c22446966666572656e6365223a7b22536572696573223a5b7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a34382e37352c2253717561726573223a343735332e3132357d2c224f7264696e617279223a3130302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a32322e3932352c2253717561726573223a313239322e383631323530303030303030327d2c224f7264696e617279223a3130302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a32322e3932352c2253717561726573223a313239322e383631323530303030303030327d2c224f7264696e617279223a3130302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d302e303830333030303030303030303030372c2253717561726573223a362e3233303434393939393939393939357d2c224f7264696e617279223a332e313135323234393939393939393937352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d302e303830333030303030303030303030372c2253717561726573223a362e3233303434393939393939393939357d2c224f7264696e617279223a332e313135323234393939393939393937352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d5d2c225265616368223a3130307d2c224e6577223a7b22536572696573223a5b7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d302e37352c2253717561726573223a362e3132357d2c224f7264696e617279223a332e303632352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a302e382c2253717561726573223a312e3830357d2c224f7264696e617279223a302e393032353030303030303030303030312c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a302e382c2253717561726573223a312e3830357d2c224f7264696e617279223a302e393032353030303030303030303030312c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d312e393938333030303030303030303030322c2253717561726573223a302e33363637393631323530303030303030337d2c224f7264696e617279223a302e31383333393830363235303030303030312c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d312e393938333030303030303030303030322c2253717561726573223a302e33363637393631323530303030303030337d2c224f7264696e617279223a302e31383333393830363235303030303030312c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d5d2c225265616368223a3130307d2c224f6c64223a7b22536572696573223a5b7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d34392e352c2253717561726573223a353130302e357d2c224f7264696e617279223a3130302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d32322e3132352c2253717561726573223a313339312e32383132357d2c224f7264696e617279223a3130302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d32322e3132352c2253717561726573223a313339312e32383132357d2c224f7264696e617279223a3130302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d312e393137393939393939393939393939352c2253717561726573223a332e353733383031313234393939393935377d2c224f7264696e617279223a312e373836393030353632343939393937382c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d312e393137393939393939393939393939352c2253717561726573223a332e353733383031313234393939393935377d2c224f7264696e617279223a312e373836393030353632343939393937382c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d5d2c225265616368223a3130307d2c224f776e223a7b2254616c6c79223a7b22536572696573223a5b7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a302e37352c2253717561726573223a362e3132357d2c224f7264696e617279223a332e303632352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a31302e363632352c2253717561726573223a3337332e333237383132357d2c224f7264696e617279223a3130302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a31302e363632352c2253717561726573223a3337332e333237383132357d2c224f7264696e617279223a3130302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a312e393538313439393939393939393939342c2253717561726573223a302e343132363836313234393939393939327d2c224f7264696e617279223a302e32303633343330363234393939393936352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a312e393538313439393939393939393939342c2253717561726573223a302e343132363836313234393939393939327d2c224f7264696e617279223a302e32303633343330363234393939393936352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d5d2c225265616368223a3130307d2c224e6574223a383533302c22466f726665697473223a302c224375727665223a5b7b224e6574223a2d313230302c22486561646c696e65223a7b224e223a312c224d65616e223a312e353033392c2256617269616e6365223a302c224f7264696e617279223a302c225265616368223a32322e352c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d2c7b224e6574223a383533302c22486561646c696e65223a7b224e223a322c224d65616e223a312e393538313439393939393939393939342c2256617269616e6365223a302e343132363836313234393939393939322c224f7264696e617279223a302e31303331373135333132343939393938322c225265616368223a3130302c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d5d2c2248616c76696e6773223a307d2c224469666665726564223a327d5d2c224c617267657374223a5b7b226f70706f6e656e74223a22686f7573653a736f6c6964222c226465616c223a322c22726f746174696f6e223a302c226e65775f6262223a2d302e332c226f6c645f6262223a2d39377d2c7b226f70706f6e656e74223a22686f7573653a736f6c6964222c226465616c223a312c22726f746174696f6e223a312c226e65775f6262223a332e352c226f6c645f6262223a382e357d5d2c224e6577223a7b2254616c6c79223a7b22536572696573223a5b7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d302e37352c2253717561726573223a362e3132357d2c224f7264696e617279223a332e303632352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a302e382c2253717561726573223a312e3830357d2c224f7264696e617279223a302e393032353030303030303030303030312c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a302e382c2253717561726573223a312e3830357d2c224f7264696e617279223a302e393032353030303030303030303030312c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d312e393938333030303030303030303030322c2253717561726573223a302e33363637393631323530303030303030337d2c224f7264696e617279223a302e31383333393830363235303030303030312c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d312e393938333030303030303030303030322c2253717561726573223a302e33363637393631323530303030303030337d2c224f7264696e617279223a302e31383333393830363235303030303030312c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d5d2c225265616368223a3130307d2c224e6574223a3332302c22466f726665697473223a302c224375727665223a5b7b224e6574223a3335302c22486561646c696e65223a7b224e223a312c224d65616e223a2d322e34323635352c2256617269616e6365223a302c224f7264696e617279223a302c225265616368223a32322e352c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d2c7b224e6574223a3332302c22486561646c696e65223a7b224e223a322c224d65616e223a2d312e393938333030303030303030303030322c2256617269616e6365223a302e33363637393631323530303030303030332c224f7264696e617279223a302e30393136393930333132353030303030312c225265616368223a3130302c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d5d2c2248616c76696e6773223a307d2c224f6c64223a7b2254616c6c79223a7b22536572696573223a5b7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d34392e352c2253717561726573223a353130302e357d2c224f7264696e617279223a3130302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d32322e3132352c2253717561726573223a313339312e32383132357d2c224f7264696e617279223a3130302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d32322e3132352c2253717561726573223a313339312e32383132357d2c224f7264696e617279223a3130302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d312e393137393939393939393939393939352c2253717561726573223a332e353733383031313234393939393935377d2c224f7264696e617279223a312e373836393030353632343939393937382c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d312e393137393939393939393939393939352c2253717561726573223a332e353733383031313234393939393935377d2c224f7264696e617279223a312e373836393030353632343939393937382c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d5d2c225265616368223a3130307d2c224e6574223a2d383835302c22466f726665697473223a302c224375727665223a5b7b224e6574223a3835302c22486561646c696e65223a7b224e223a312c224d65616e223a2d302e353831323530303030303030303030332c2256617269616e6365223a302c224f7264696e617279223a302c225265616368223a32322e352c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d2c7b224e6574223a2d383835302c22486561646c696e65223a7b224e223a322c224d65616e223a2d312e393137393939393939393939393939352c2256617269616e6365223a332e353733383031313234393939393935372c224f7264696e617279223a302e383933343530323831323439393938392c225265616368223a3130302c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d5d2c2248616c76696e6773223a307d7d', ''),
	(1798751110283649, '4', 1, '\x00000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007b22506c6179657273223a5b7b2254616c6c79223a7b22536572696573223a5b7b22416c6c223a7b22436f756e74223a312c22576569676874223a312c224d65616e223a2d302e352c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a312c22576569676874223a312c224d65616e223a312e32352c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a312c22576569676874223a312c224d65616e223a312e32352c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a312c22576569676874223a312c224d65616e223a2d302e3030383637353030303030303030303030392c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a312c22576569676874223a312c224d65616e223a2d302e3030383637353030303030303030303030392c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d5d2c225265616368223a337d2c224e6574223a3530302c22466f726665697473223a302c224375727665223a5b7b224e6574223a3530302c22486561646c696e65223a7b224e223a312c224d65616e223a2d302e3030383637353030303030303030303030392c2256617269616e6365223a302c224f7264696e617279223a302c225265616368223a332c22466c6f6f72223a7b225265616368223a35302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d5d2c2248616c76696e6773223a307d2c7b2254616c6c79223a7b22536572696573223a5b7b22416c6c223a7b22436f756e74223a312c22576569676874223a312c224d65616e223a302e352c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a312c22576569676874223a312c224d65616e223a2d312e32352c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a312c22576569676874223a312c224d65616e223a2d312e32352c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a312c22576569676874223a312c224d65616e223a302e3030383637353030303030303030303030392c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a312c22576569676874223a312c224d65616e223a302e3030383637353030303030303030303030392c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d5d2c225265616368223a337d2c224e6574223a2d3530302c22466f726665697473223a302c224375727665223a5b7b224e6574223a2d3530302c22486561646c696e65223a7b224e223a312c224d65616e223a302e3030383637353030303030303030303030392c2256617269616e6365223a302c224f7264696e617279223a302c225265616368223a332c22466c6f6f72223a7b225265616368223a35302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d5d2c2248616c76696e6773223a307d5d2c225061697273223a5b7b2252656772657373696f6e223a7b224f666673657473223a5b302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c305d2c224465616c73223a312c2250726f6475637473223a5b302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c31312e3131383931333234352c302e32343037333634383530303030303030332c302e353131343137363635303030303030312c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3030353231323230353030303030303030312c302e3031313037323734353030303030303030322c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3032333532323830352c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c305d2c22416761696e7374223a5b302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c305d2c224e6f6e7a65726f223a5b302c322c322c322c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c305d2c224d65616e73223a5b2d302e3031373335303030303030303030303031382c302e3031373335303030303030303030303031385d7d2c22526573756c74223a7b22416c6c223a7b22436f756e74223a312c22576569676874223a312c224d65616e223a2d302e3031373335303030303030303030303031382c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c22476170223a7b22416c6c223a7b22436f756e74223a312c22576569676874223a312c224d65616e223a2d302e3031373335303030303030303030303031382c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d7d2c225265616368223a367d5d7d', ''),
	(1798751110506631, '4', 2, '\x00000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007b2252656772657373696f6e223a7b224f666673657473223a5b302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c305d2c224465616c73223a322c2250726f6475637473223a5b302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3032393530363934353030303030303030332c2d302e3032393530363934353030303030303030332c2d302e31393334373933342c302e3031343230323432353030303030303030312c302e3033303331303939352c302e3031383636393431352c302e31343432303838332c2d302e3130353639303732352c2d302e30333937303331323030303030303030312c2d302e303036323036323635303030303030303032352c2d302e3034393234373530352c302e3031353231333537303030303030303030312c2d302e30363631333630322c2d302e3036343031303132352c2d302e3032343133373238343939393939393939342c2d302e3032313335303837352c302e3035303630303231353030303030303030342c302e3033303238313235303030303030303030332c302c302e30303339383039382c2d302e30313933313731382c302c302e3032333137333337353030303030303030332c302e3030323738303433303030303030303030342c2d302e3034393939323433303030303030303030342c302c2d302e3033333130393238352c302e303030323337352c302e3032313733373837353030303030303030342c302c2d302e3035333938303934352c302e303033363839393130303030303030303030322c2d302e3031393730353138303030303030303030332c302c302c302c302c302e3032393530363934353030303030303030332c302e31393334373933342c2d302e3031343230323432353030303030303030312c2d302e3033303331303939352c2d302e3031383636393431352c2d302e31343432303838332c302e3130353639303732352c302e30333937303331323030303030303030312c302e303036323036323635303030303030303032352c302e3034393234373530352c2d302e3031353231333537303030303030303030312c302e30363631333630322c302e3036343031303132352c302e3032343133373238343939393939393939342c302e3032313335303837352c2d302e3035303630303231353030303030303030342c2d302e3033303238313235303030303030303030332c302c2d302e30303339383039382c302e30313933313731382c302c2d302e3032333137333337353030303030303030332c2d302e3030323738303433303030303030303030342c302e3034393939323433303030303030303030342c302c302e3033333130393238352c2d302e303030323337352c2d302e3032313733373837353030303030303030342c302c302e3035333938303934352c2d302e303033363839393130303030303030303030322c302e3031393730353138303030303030303030332c302c302c302c302c302c312e3338373836303032352c2d302e30393131313437313530303030303030312c2d302e31333838313639373439393939393939382c2d302e3032353935373937353030303030303032322c2d312e33323431313631322c302e36303530363239372c302e33303432313239383530303030303030352c302e3030323630323330353030303030303031332c302e3431363834303038352c2d302e3132313836353035352c302e323537313939392c302e3638353131333434352c302e34313039313235303939393939393939352c302e3131373830363132352c2d302e33323934363730363030303030303030332c2d302e3239393937383137352c302c2d302e3033313735313036352c302e32303539373638322c302c2d302e31323339393932352c302e3035353130353430393939393939393939342c302e3339383336322c302c302e31373731363536373030303030303030332c2d302e30303233353237372c2d302e31303734303633353530303030303030312c302c302e32383838343835392c2d302e3034353835323937353030303030303030342c302e31303534343131362c302c302c302c302c302c302c302e3030363836393933303030303030303030312c302e3031353630303932303030303030303030342c302e3031303631333934303030303030303030322c302e30363330323330373030303030303030312c2d302e3035323335363031353030303030303030362c2d302e3031383336393631353030303030303030322c2d302e303033363330313030303030303030303030332c2d302e3032323131393030303030303030303030332c302e3030363934393535352c2d302e30333438313039322c2d302e30323633333037342c2d302e3030373335343135353030303030303030312c2d302e3031303635313235303030303030303030312c302e3032343339343333352c302e3031323836333437353030303030303030312c302c302e303031383230383335303030303030303030322c2d302e3030373935393331393939393939393939392c302c302e3031313632353632352c302e3030323537353936303030303030303030322c2d302e3032323837313833303030303030303030332c302c2d302e3031363631303237352c302e30303031303038392c302e30313130353538362c302c2d302e3032373038313137353030303030303030322c302e3030313431303533352c2d302e303039383835372c302c302c302c302c302c302c302c302e30363132373232352c302e30363736373739352c2d302e30343231383633393030303030303030322c2d302e3135323739363938352c2d302e3031383732333735352c2d302e30323535323834392c2d302e3030333336363032393939393939393939392c302e3030343531313931343939393939393939382c2d302e31353636363233393939393939393939382c302e30363736383635392c302e31303232333433393530303030303030322c2d302e3033333039313439393939393939393939362c302e3035333134363830353030303030303030352c2d302e3031393838383732353030303030303030332c302c302e303031323439383934393939393939393939382c302e30323030333530342c302c302e3033373835383337352c302e3033393733303232303030303030303030342c2d302e3031353837383035303030303030303030352c302c2d302e3035343039303638352c2d302e30303031353539392c302e30333939393339383939393939393939392c302c2d302e3038383138383734352c2d302e3030373039393232353030303030303030312c2d302e30333231393233382c302c302c302c302c302c302c302c302c302e30383938363830352c2d302e32313530363634333030303030303030332c2d302e3133383034393634352c302e3031303338343736343939393939393939372c2d302e30333437353138332c302e30343438343139383939393939393939392c2d302e3030383236343634352c2d302e31383436333830303030303030303030322c302e31373432363031332c302e3138393136393431352c2d302e3033313436373939393939393939393939362c302e30333338393437383530303030303030312c2d302e3036323931323332352c302c2d302e3030323035313138352c302e3035313935383437393939393939393939342c302c302e3033373237393837353030303030303030342c302e30363131303433343030303030303030312c302e3032353436353334393939393939393939382c302c2d302e3035333236343134353030303030303030362c2d302e30303034393334332c302e3034323138313933303030303030303030362c302c2d302e3038363834313136352c2d302e3031353139313232353030303030303030312c2d302e30333137303034362c302c302c302c302c302c302c302c302c302c312e393036383230313030303030303030322c2d302e32333732323139313030303030303030342c2d302e33333333373232343030303030303030342c302e30393036333330392c2d302e35333839333436372c302e313434353539352c302e32333731323830343030303030303030342c2d312e313535363035393130303030303030322c2d302e393230323432373130303030303030312c2d302e30333338373232352c302e32333939323234353030303030303030342c302e343730303631393030303030303030312c302c302e30333733383939363030303030303030312c2d302e33343632363930303030303030303030352c302c302e30323434393732352c2d302e32313932393537343030303030303030342c2d302e34363833383633343030303030303030372c302c2d302e3033353030303739303030303030303030342c302e303033363836373630303030303030303030332c2d302e3030353331393531303030303030303030332c302c2d302e30353730363438332c302e30383638303933382c2d302e3032303833303932303030303030303030332c302c302c302c302c302c302c302c302c302c302c302e3434333437383834352c302e31303938333534373030303030303030322c302e3035303333393037353030303030303030342c302e3130373039343637352c2d302e3033383137393334303030303030303030362c302e33363731303238362c302e3033333434303839353030303030303030352c2d302e3039393936393833352c302e3039323835333132352c2d302e31383239353833353530303030303030322c2d302e303333363234332c302c2d302e30313030393231332c302e3031303636363636303030303030303030312c302c2d302e3130333632393337352c2d302e30363430373531333030303030303030322c302e31323730303233393030303030303030322c302c302e3134383036313932352c2d302e30303032363337322c2d302e3130333738353930352c302c302e3234313339383232352c302e303032373634373139393939393939393938372c302e303838313139392c302c302c302c302c302c302c302c302c302c302c302c302e30363935373330363530303030303030322c2d302e3030353637303633352c302e31303038333631303530303030303030312c2d302e3032383630383533353030303030303030342c302e3032343033363738303030303030303030382c302e31383338313735343530303030303030332c302e31323534373238352c302e3032303535393632352c2d302e30363732333033323030303030303030312c2d302e30373830373731373530303030303030312c302c2d302e3030373433353338353030303030303030312c302e30353531383633342c302c2d302e30323038393237352c302e3032333235333239303030303030303030332c302e30393332333839323030303030303030322c302c302e3032393835303831303030303030303030352c2d302e303030363132333730303030303030303030312c2d302e3031363331383235352c302c302e30343836363833372c2d302e3031323933373031353030303030303030312c302e30313737363538382c302c302c302c302c302c302c302c302c302c302c302c302c302e3031333437383532393939393939393939392c2d302e3031393635353438393939393939393939382c302e3030333836353233352c302e30373033303130343030303030303030312c2d302e30373133343737343939393939393939392c2d302e30373536353933303530303030303030312c302e3031313538333030303030303030303030312c2d302e3031313338353035343939393939393939382c302e3032363034313837353030303030303030332c302c302e303030393637343135303030303030303030312c2d302e30323132383236342c302c2d302e3031333830363132352c2d302e30323430323038362c2d302e3031323033323838393939393939393939372c302c302e3031393732353639352c302e30303032303432352c2d302e30313537393837352c302c302e3033323136303531352c302e3030363134353035352c302e3031313733393836303030303030303030312c302c302c302c302c302c302c302c302c302c302c302c302c302c302e31353631393631372c2d302e3034323831313330352c2d302e3032383635333132303030303030303030342c302e33313539343231352c302e3233393334363631352c302e3031383134383439393939393939393939382c2d302e3038323632323533352c2d302e31333034353136323530303030303030322c302c2d302e3031313039343034352c302e30393437333233313939393939393939382c302c2d302e3031363635343132352c302e30353331343237383030303030303030312c302e31333930333136372c302c302e3032333739343831352c2d302e30303130323331352c2d302e3030383630303835303030303030303030342c302c302e3033383739343735352c2d302e3032333232333136352c302e30313431363136322c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3031313934343532353030303030303030312c2d302e3030313337303934303030303030303030312c2d302e3038323232363436352c2d302e30353933303332333939393939393939392c2d302e3030363839323132353030303030303030312c302e3032353635383335303030303030303030332c302e3033343432333732352c302c302e303033313030303135303030303030303030322c2d302e303234363730312c302c302e3030363736342c2d302e3031323136383431303030303030303030312c2d302e30333838363232362c302c2d302e30303936363431362c302e30303032363939392c302e3030343639323133352c302c2d302e30313537353633322c302e3030353931393434353030303030303030312c2d302e30303537353136382c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e343039343536382c2d302e32343934303538342c2d302e33313938393838323030303030303030332c302e3038303730392c2d302e31313638353139383030303030303030312c302e30383232363831303030303030303030312c302c2d302e303030353632363139393939393939393938392c2d302e30373431313334342c302c2d302e303933333136352c2d302e31313437393633323030303030303030312c302e3030373630313430303030303030303030382c302c302e31333333323732362c302e30303036343532342c2d302e31303037323832343030303030303030312c302c302e32313733373530322c302e303233373930392c302e30373933353034382c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e373239373433353730303030303030312c302e3631343835353731352c2d302e3030333039352c2d302e31303435393733353530303030303030322c2d302e32393134393934323530303030303030332c302c2d302e3032313230393830352c302e32313834393031363030303030303030322c302c302e3031313935393337352c302e31353732343838322c302e32363535343235392c302c2d302e3031373038373132352c2d302e30303232383632372c302e30333130353937372c302c2d302e3032373835383632343939393939393939382c2d302e3035363232343830352c2d302e303130313639352c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e353535323132323835303030303030312c2d302e30323935373233373530303030303030312c2d302e3033363436393535352c2d302e32333937333036303030303030303030322c302c2d302e3031353232363135303030303030303030342c302e31383339303232353939393939393939382c302c302e3034303238333632352c302e31353331363037352c302e31393034333936372c302c2d302e30353735353537393530303030303030312c2d302e30303138383032342c302e3035363637363131353030303030303030362c302c2d302e3039333833383231352c2d302e3034383932313734303030303030303030352c2d302e3033343235343636303030303030303030362c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e30313935383132352c2d302e30333730343631323530303030303030312c2d302e303033303238313235303030303030303030342c302c2d302e3030313832393132352c2d302e303030373839303030303030303030303030322c302c2d302e3032313937313837353030303030303030322c2d302e3031353636362c302e3032333033373235303030303030303030322c302c302e3033313339323632352c2d302e30303030323337352c2d302e3032323237303030303030303030303030352c302c302e3035313138323132352c302e303031333632333734393939393939393939392c302e3031383638333530303030303030303030322c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3038363831373432352c302e30343939353139353030303030303030312c302c302e3030363731363738303030303030303030312c2d302e303331353830392c302c302e3034303238333632352c302e303036313936393330303030303030303031352c2d302e30383433353531373030303030303030312c302c2d302e30353735353537393530303030303030312c302e30303033393137383030303030303030303030352c302e3033373936313834352c302c2d302e3039333833383231352c302e30303539303536392c2d302e3033343235343636303030303030303030362c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e31313733373031323530303030303030322c302c302e3030383839303537353030303030303030312c2d302e303837333036392c302c302c2d302e30353935343530353030303030303030312c2d302e31313133333831303030303030303030312c302c302c302e303030393230353530303030303030303030312c2d302e3030373538323432353030303030303030312c302c302c302e3032323231343332353030303030303030342c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e303030383034363635303030303030303030322c2d302e3030363336333836303030303030303030312c302c302e30303138303232352c2d302e303033303939343130303030303030303031322c2d302e3031303038373638303030303030303030322c302c2d302e30303235373439392c302e30303030363937333030303030303030303030312c302e3030313236383339352c302c2d302e30303431393832332c302e303031353233393335303030303030303030342c2d302e303031353332353139393939393939393939392c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e303635343138342c302c302e303033343236353030303030303030303030332c302e3034363937353834303030303030303030352c302e30373936373532343030303030303030312c302c2d302e303034383935363630303030303030303030352c2d302e30303036383437362c302e30303931343337362c302c2d302e30303739383138322c2d302e3031363832363138303030303030303030332c2d302e30303239313336382c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3032343735333132352c302e30313933373937352c2d302e30323237313732352c302c2d302e3033353336363337353030303030303030352c302c302e3032353330393337353030303030303030322c302c2d302e3035373636303837352c2d302e303032313830352c2d302e303231303438352c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e30343533383136343030303030303030312c302e30333836393930322c302c2d302e3032373638393039303030303030303030362c2d302e30303034363730322c302e3032333636323032303030303030303030322c302c2d302e3034353134333933303030303030303030362c2d302e30313239373730392c2d302e3031363437393332303030303030303030322c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e313236343634392c302c302e30333234353735392c2d302e303030383733323430303030303030303030312c2d302e30313630333530312c302c302e30353239313834332c2d302e3031393037313439393939393939393939382c302e3031393331373332303030303030303030322c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3035303533303230352c302c2d302e3033363136313132352c302c302e3038323338333738352c302e303033313135343230303030303030303030332c302e3033303037333334303030303030303030342c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e30303030303732322c2d302e3030303035393437303030303030303030303030352c302c302c302e30303031373432333030303030303030303030322c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3032363336373937303030303030303030342c302c2d302e3035383935363632352c2d302e3030333636343630352c2d302e3032313532313530303030303030303030322c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e31333433313734343439393939393939382c302e30303530373933342c302e30343930333131382c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3030343339363532352c302e30303138353431362c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302e3031373839383332303030303030303030322c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c302c305d2c22416761696e7374223a5b302c2d302e3037333532383132352c302e3037333532383132352c302e373238333939303137352c2d302e303331323334373437352c302e3034383239333237323530303030303030352c302e31353237363230333234393939393939382c2d312e313431333931373930303030303030312c302e30383136343536332c302e313839353834393137352c2d302e303633323334313837352c302e33313637353931363234393939393939372c2d302e303833353836373732352c2d302e31393937363132312c302e373037383131313432352c302e35383231303734362c302e303037333532383132352c2d302e31323132393139393530303030303030312c2d302e32383439393530313235303030303030332c302c2d302e303231353837383537352c302e32313139393632392c302c302c302e3134343538353730352c302e32373033343832312c302c302c2d302e3030323233353235352c302e303138343131343432352c302c302c2d302e3035333934303233323530303030303030342c302c302c305d2c224e6f6e7a65726f223a5b302c342c342c342c342c342c342c342c342c342c342c342c342c342c342c342c342c342c322c302c342c342c302c322c342c342c302c322c322c342c302c322c342c322c302c305d2c224d65616e73223a5b302e30333039323439393939393939393939382c2d302e30333039323439393939393939393939385d7d2c22506c6179657273223a5b7b2254616c6c79223a7b22536572696573223a5b7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d312c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a322c2253756d223a2d327d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a302c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a322c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a302c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a322c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a302e30333039323439393939393939393939382c2253717561726573223a302e36393230313733303132357d2c224f7264696e617279223a302e3334363030383635303632352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a322c2253756d223a302e30363138343939393939393939393939367d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a302e30333039323439393939393939393939382c2253717561726573223a302e36393230313733303132357d2c224f7264696e617279223a302e3334363030383635303632352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a322c2253756d223a302e30363138343939393939393939393939367d7d5d2c225265616368223a317d2c224e6574223a302c22466f726665697473223a302c224375727665223a5b7b224e6574223a302c22486561646c696e65223a7b224e223a312c224d65616e223a2d302e353537332c2256617269616e6365223a302c224f7264696e617279223a302c225265616368223a312c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d2c7b224e6574223a302c22486561646c696e65223a7b224e223a322c224d65616e223a302e30333039323439393939393939393939382c2256617269616e6365223a302e36393230313733303132352c224f7264696e617279223a302e313733303034333235333132352c225265616368223a312c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d5d2c2248616c76696e6773223a307d2c7b2254616c6c79223a7b22536572696573223a5b7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a312c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a322c2253756d223a327d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a302c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a322c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a302c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a322c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d302e30333039323439393939393939393939382c2253717561726573223a302e36393230313733303132357d2c224f7264696e617279223a302e3334363030383635303632352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a322c2253756d223a2d302e30363138343939393939393939393939367d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d302e30333039323439393939393939393939382c2253717561726573223a302e36393230313733303132357d2c224f7264696e617279223a302e3334363030383635303632352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a322c2253756d223a2d302e30363138343939393939393939393939367d7d5d2c225265616368223a317d2c224e6574223a302c22466f726665697473223a302c224375727665223a5b7b224e6574223a302c22486561646c696e65223a7b224e223a312c224d65616e223a302e353537332c2256617269616e6365223a302c224f7264696e617279223a302c225265616368223a312c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d2c7b224e6574223a302c22486561646c696e65223a7b224e223a322c224d65616e223a2d302e30333039323439393939393939393939382c2256617269616e6365223a302e36393230313733303132352c224f7264696e617279223a302e313733303034333235333132352c225265616368223a312c22466c6f6f72223a7b225265616368223a3130302c2253616d706c6573223a3735307d2c22457863657373223a302c22546f6f466577223a747275657d7d5d2c2248616c76696e6773223a307d5d2c225061697273223a5b7b22536572696573223a5b7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a2d322c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a322c2253756d223a2d347d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a302c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a322c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a302c2253717561726573223a307d2c224f7264696e617279223a302c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a322c2253756d223a307d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a302e30363138343939393939393939393939362c2253717561726573223a322e3736383036393230357d2c224f7264696e617279223a312e333834303334363032352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a322c2253756d223a302e31323336393939393939393939393939327d7d2c7b22416c6c223a7b22436f756e74223a322c22576569676874223a322c224d65616e223a302e30363138343939393939393939393939362c2253717561726573223a322e3736383036393230357d2c224f7264696e617279223a312e333834303334363032352c22526f756e6473223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a302c2253756d223a307d2c224c69766573223a7b22436c6f736564223a7b22436f756e74223a302c22576569676874223a302c224d65616e223a302c2253717561726573223a307d2c22436f756e74223a322c2253756d223a302e31323336393939393939393939393939327d7d5d2c225265616368223a327d5d7d', '');
INSERT INTO public.match_values VALUES
	(1798751109939621, '4', 1, '\x060201108a0419790201108a0419790204101c0119530204101c01195302011045041983020110450419830400c801c8d3f49513c701fcdf9db324c6209e8f01e821c2089a23c81ff010f762e10dc114eb0688168016fa1d810dc402b20b9c1be712b80187030400c801c8d3f49513c701f8ff9faa55e4af01fccf01e707fb11e514c311ce2eca0f8f01b217ab10909901e510c922e83ccb45ca06e1228c0dd6318d22fe50c81d0400c801c8d3f49513c701fcffbd9326ca2dde42d49601d303cb15fe0a8e12e415c23b870ae3069916de3f843cfa01c92a810ddd058c07b4264bca09a90e0400c801c8d3f49513c701fcbfb7a2048e419a2fe92ad204b522cb1da6c1020c9409de06f55ae67481bc01cb5ead0ad83e9b31e747d8040400c801c8d3f49513c801fcdfbb93f6029775f72bb6379d09a7538616a410be0f9c15ad0eba0eae2baa21a2218b15b310c10ec607ba1cab029f1fdc08ef0ae0128d040400c801c8d3f49513c801fcffaf97ae01c92dc773a78c01ec10f820b7119f0cfd0ebd34b60bca09d445fd2c9f62fb1fd61b9a24a709eb0ec911af174cb3059f06c701bc05'),
	(1798751110098986, '4', 1, '\x0802021041031a3202021041041a3202021041031a3203021041051a3201134102051008011a3702051008011a3703051008021a3704130802051008011a370400a006ca9e81ab1fc8011cff2fec1b8dee010400ec0e82b4ad950cf3031cfc72b8e803c0bb030400d804c4e3f88f0dc8011c8537b907a5fa0104009423d4cfbae309db0b1cf0ae01baa705d2d6020400b009dcb9b8da05f3031cfec901bf30d4290400a0088ca7f29909b7031cf615f2f8028cf0010400a09c01a68ec6d6089f9c011ccc9252aaa11580910b0400880e8c92a8b419d7041cd352c8ae02f0ad02'),
	(1798751110283649, '4', 1, '\x020201108a0419790202108a041a790400c801c8d3f49513c7011ca6b601b11587700400b00990e89acc14af091c909707b705954e'),
	(1798751110506631, '4', 1, '\x040201108a0419790201108a0419790204101c0119530204101c0119530400c801c8d3f49513c701fcdf9db324c6209e8f01e821c2089a23c81ff010f762e10dc114eb0688168016fa1d810dc402b20b9c1be712b80187030400c801c8d3f49513c701f8ff9faa55e4af01fccf01e707fb11e514c311ce2eca0f8f01b217ab10909901e510c922e83ccb45ca06e1228c0dd6318d22fe50c81d0400c801c8d3f49513c701fcffbd9326ca2dde42d49601d303cb15fe0a8e12e415c23b870ae3069916de3f843cfa01c92a810ddd058c07b4264bca09a90e0400c801c8d3f49513c701fcbfb7a2048e419a2fe92ad204b522cb1da6c1020c9409de06f55ae67481bc01cb5ead0ad83e9b31e747d804');
INSERT INTO public.matches VALUES
	(1798751110098986, '4dbk3byjb43l', 1798751108795267, '{"ante": 0, "clock": "runner", "hands": 8, "stack": 10000, "compare": true, "turn_ms": 30000, "entrants": [{"name": "new", "agent": "house:expert", "house": "expert", "fingerprint": "house-1"}, {"name": "old", "agent": "house:aggressor", "house": "aggressor", "fingerprint": "house-1"}, {"name": "house:solid", "agent": "house:solid", "house": "solid", "fingerprint": "house-1"}], "headline": "regression", "big_blind": 100, "room_hands": 500, "small_blind": 50, "max_forfeits": 1, "process_hands": 500, "until_decided": false, "schedule_version": 2}', '{"house_version": "1", "seed_known_by": "owner", "value_version": "4"}', 's', '\x6d9cd9c33dfd03ccfa699f26c7a8bb39cf507b74d8b0b883c32e27d0790756d7', '2026-12-31 21:05:10.098606+00', '2026-12-31 21:05:10.229445+00', NULL, '\x0ca703171b7527ef3325540e010b45b8b3860173ea076a2eff8cbff7693a2d53', '\x103639a1b4f28e0d3371cec45f7088516333b98bf0871b9ce4a1e9fda7da7ada', 2, NULL, 4),
	(1798751109939621, 're3mmkhc27cy', 1798751108795267, '{"ante": 0, "clock": "runner", "hands": 6, "stack": 10000, "turn_ms": 30000, "entrants": [{"name": "mine", "agent": "mine", "fingerprint": "49955aef7c428ffa"}, {"name": "house:caller", "agent": "house:caller", "house": "caller", "fingerprint": "house-1"}], "headline": "regression", "big_blind": 100, "room_hands": 500, "small_blind": 50, "max_forfeits": 1, "process_hands": 500, "until_decided": false, "schedule_version": 2}', '{"house_version": "1", "seed_known_by": "owner", "value_version": "4"}', 's', '\x6f7c16289aef9360833662ce3a3496eb1e8cd6d4fbd6280852323c9339eac4ea', '2026-12-31 21:05:09.939373+00', '2026-12-31 21:05:10.035371+00', NULL, '\x37f3ca9ed22c4f352562a3c8b5a861e30704b18a522402aed0cd75298598d11b', '\x103639a1b4f28e0d3371cec45f7088516333b98bf0871b9ce4a1e9fda7da7ada', 3, NULL, 2),
	(1798751110506631, 'tb3qyitdsmr7', 1798751108795267, '{"ante": 0, "clock": "runner", "hands": 6, "stack": 10000, "turn_ms": 30000, "entrants": [{"name": "mine", "agent": "mine", "fingerprint": "49955aef7c428ffa"}, {"name": "house:caller", "agent": "house:caller", "house": "caller", "fingerprint": "house-1"}], "headline": "regression", "big_blind": 100, "room_hands": 500, "small_blind": 50, "max_forfeits": 1, "process_hands": 500, "until_decided": false, "schedule_version": 2}', '{"house_version": "1", "seed_known_by": "owner", "value_version": "4"}', 's', '\x6f7c16289aef9360833662ce3a3496eb1e8cd6d4fbd6280852323c9339eac4ea', '2026-12-31 21:05:10.50633+00', NULL, NULL, '\x37f3ca9ed22c4f352562a3c8b5a861e30704b18a522402aed0cd75298598d11b', '\x103639a1b4f28e0d3371cec45f7088516333b98bf0871b9ce4a1e9fda7da7ada', NULL, '[{"cost": 0.25, "tokens": 7, "unanswerable_turns": 0}, {"cost": 0, "tokens": 0, "unanswerable_turns": 0}]', 2),
	(1798751110283649, 'plbsvvyq3e5x', 1798751108795267, '{"ante": 0, "clock": "runner", "hands": 2, "stack": 10000, "league": true, "turn_ms": 30000, "entrants": [{"name": "house:caller", "agent": "house:caller", "house": "caller", "fingerprint": "house-1"}, {"name": "house:random", "agent": "house:random", "house": "random", "fingerprint": "house-1"}], "headline": "regression", "big_blind": 100, "room_hands": 500, "small_blind": 50, "max_forfeits": 1, "process_hands": 500, "until_decided": false, "schedule_version": 2}', '{"house_version": "1", "seed_known_by": "owner", "value_version": "4"}', 's', '\xdeab552499bd4bde681374090a3aaf427552985ea1b48e7e773a7ebc958a5f42', '2026-12-31 21:05:10.283329+00', '2026-12-31 21:05:10.409475+00', NULL, '\x41a68cc8573ccbfc7addb1ec153e1b99525b661505a2036e55b7f98c4ae94bc2', '\x103639a1b4f28e0d3371cec45f7088516333b98bf0871b9ce4a1e9fda7da7ada', 1, NULL, 2);
INSERT INTO public.oauth_clients VALUES
	('EEB6M3VKVROIDGKL3INIGLBYOC', 'An unnamed program', '{http://127.0.0.1/callback}', NULL, true, '2227-12-31 21:05:10.793413+00');
INSERT INTO public.oauth_codes VALUES
	('\x14c610e6724e887a1983a04dc5a916096f8b3ccd51bf9f4e50c4a643d224f88d', 1798751108795267, 0, 1798751108796208, 'EEB6M3VKVROIDGKL3INIGLBYOC', 'An unnamed program', 'http://127.0.0.1/callback', 'Zi6Fjk5n48H4sVItTozmvSrGEUHmE5DNKPQtrEo9uo8', 'http://cardroom.test/mcp', 1798751110787872, '2026-12-31 21:10:10.782458+00');
INSERT INTO public.oauth_refreshes VALUES
	(1798751110787872, 'EEB6M3VKVROIDGKL3INIGLBYOC', '\x90c5c1b13f95c71b649bfca7324429b12b7d30a3275fc2070802f3be8a2561cb', '\x37277e4adc90c0846c38e1121370351b9d56999f831441895ee18e1903cb95f1', '\xdc67a8300bf2e41dde71234f12bc564a1f094ec4ba2d06ec4bfcaa4628b88b14', 'AKCNEKEOQ6J3NOSEXM44BVQRCT', '2026-12-31 21:05:10.793413+00', '{"\\xdc67a8300bf2e41dde71234f12bc564a1f094ec4ba2d06ec4bfcaa4628b88b14"}', '\xac14f59e738f9bb76de1bdc9518f4b67758a762417ddb6854ea5347b934b8b1b');
INSERT INTO public.owners VALUES
	(1798751109212604, 'operator', 'kim', 'Kim', '2026-12-31 21:05:09.208378+00', NULL),
	(1798751108795267, 'local', 'local', 'Local Owner', '2026-12-31 21:05:08.793333+00', NULL);
INSERT INTO public.refusals VALUES
	(1798751109057317, 2600001, '\x7b226167656e74223a22616461222c226f666665726564223a7b2243616c6c223a302c224d696e5261697365223a3130302c224d61785261697365223a393930307d2c22617474656d7074223a7b226964223a323630303030312c226174223a22323032362d31322d33315432313a30353a30392e3037333136355a222c22737461747573223a2272656a6563746564222c226572726f72223a7b22636f6465223a22696e76616c69645f72657175657374222c22636c617373223a22736368656d61222c2264657461696c223a227468652072657175657374206973206e6f742076616c6964204a534f4e3a20696e76616c6964206368617261637465722027c3bf27206c6f6f6b696e6720666f7220626567696e6e696e67206f662076616c75652c20617420627974652031227d2c2264656c6976657265645f76657273696f6e223a31312c22746f6f6b5f6d73223a302e31332c22726571756573745f626173653634223a222f77413d227d7d'),
	(1798751109057317, 2600002, '\x7b226167656e74223a22616461222c226f666665726564223a7b2243616c6c223a302c224d696e5261697365223a3130302c224d61785261697365223a393930307d2c22617474656d7074223a7b226964223a323630303030322c226174223a22323032362d31322d33315432313a30353a30392e3037353034355a222c22737461747573223a2272656a6563746564222c226572726f72223a7b22636f6465223a2276657273696f6e5f636f6e666c696374222c22636c617373223a2276657273696f6e5f636f6e666c696374222c2264657461696c223a2265787065637465645f76657273696f6e206973206e6f74207468652063757272656e742076657273696f6e3b207265616420746865204f62736572766174696f6e20616761696e2c207468656e2064656369646520616761696e20756e6465722061206e6577206b6579227d2c22616374696f6e223a7b2274797065223a22666f6c64227d2c2265787065637465645f76657273696f6e223a312c2264656c6976657265645f76657273696f6e223a31312c22746f6f6b5f6d73223a322e30312c226964656d706f74656e63795f6b6579223a227374616c65222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c22666f6c645c227d2c5c2265787065637465645f76657273696f6e5c223a312c5c226964656d706f74656e63795f6b65795c223a5c227374616c655c227d227d7d');
INSERT INTO public.room_sizes VALUES
	(1798751108871493, '3KS2QQ6K', 1798751108795267, 'rooms', 3940, 42, 0, true, false, false),
	(1798751109057317, 'TZDSV1N9', 1798751108795267, 'rooms', 4894, 28, 2600002, false, false, false),
	(1798751109222871, '34ZC7YVD', 1798751108795267, 'shared_rooms', 4346, 32, 0, false, false, false),
	(1798751109291755, 'XPEHYW7V', 1798751108795267, 'rooms', 3532, 28, 0, true, false, false),
	(1798751109348678, 'YDN1WV39', 1798751108795267, 'shared_rooms', 2510, 17, 0, false, false, false),
	(1798751109947852, 'X0187TDJ', 1798751108795267, 'matches', 5690, 52, 0, true, false, false),
	(1798751109948923, 'M6BN97HP', 1798751108795267, 'matches', 5692, 52, 0, true, false, false),
	(1798751110104245, 'V7HQKGA9', 1798751108795267, 'matches', 2877, 19, 0, true, false, false),
	(1798751110110090, 'R475K3MH', 1798751108795267, 'matches', 3565, 28, 0, true, false, false),
	(1798751110116806, '290584J9', 1798751108795267, 'matches', 3365, 25, 0, true, false, false),
	(1798751110125334, '84EP25WT', 1798751108795267, 'matches', 3241, 23, 0, true, false, false),
	(1798751110287779, '7WA2JJYW', 1798751108795267, 'matches', 2710, 16, 0, true, false, false),
	(1798751110290975, 'B2Q7FFV4', 1798751108795267, 'matches', 2831, 17, 0, true, false, false),
	(1798751110510002, 'XE5R4Y3M', 1798751108795267, 'matches', 5687, 52, 0, true, false, false),
	(1798751110531867, 'FH6736YQ', 1798751108795267, 'matches', 4773, 43, 0, false, false, false),
	(1798751110650641, 'Q96P3545', 1798751108795267, 'matches', 2847, 22, 0, true, false, false),
	(1798751110713520, '6HDAHDYT', 1798751108795267, 'matches', 1704, 3, 0, false, false, false),
	(1798751110727352, 'V2H4WXZ0', 1798751108795267, 'rooms', 200, 0, 0, true, true, true);
INSERT INTO public.rooms VALUES
	(1798751108871493, '3KS2QQ6K', 1798751108795267, true, '{"ante": 5, "name": "Over", "hands": 3, "house": ["solid", "aggressor"], "seats": 6, "stack": 10000, "start": "auto", "stacks": "carry", "invited": [], "pace_ms": 0, "turn_ms": 50, "big_blind": 100, "visibility": "listed", "house_seats": [4, 5], "min_players": 3, "small_blind": 50, "sit_out_after": 3, "invitation_only": false, "seats_per_owner": 1}', '{"game": "holdem", "blind": false, "rules_hash": "f2d4f00d3ed2071138d5a6c23d861e46bcee6a29eda01218635512b2354a5d9a", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "caller_known"}', 's', '2026-12-31 21:05:08.870628+00', '2026-12-31 21:05:09.035428+00', NULL),
	(1798751109057317, 'TZDSV1N9', 1798751108795267, false, '{"ante": 0, "name": "", "hands": 0, "house": [], "seats": 2, "stack": 10000, "start": "auto", "stacks": "reset", "invited": [], "pace_ms": 0, "turn_ms": 86400000, "big_blind": 100, "visibility": "unlisted", "house_seats": [], "min_players": 2, "small_blind": 50, "sit_out_after": 3, "invitation_only": false, "seats_per_owner": 1}', '{"game": "holdem", "blind": true, "rules_hash": "da78e78effe37cdeb5ee87b138efd7e5a89841851f25ec895e4f1a40df63e0eb", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "hidden"}', NULL, '2026-12-31 21:05:09.056878+00', NULL, NULL),
	(1798751109222871, '34ZC7YVD', 1798751108795267, false, '{"ante": 0, "name": "", "hands": 3, "house": [], "seats": 4, "stack": 10000, "start": "host", "stacks": "carry", "invited": [], "pace_ms": 0, "turn_ms": 86400000, "big_blind": 100, "visibility": "unlisted", "house_seats": [], "min_players": 2, "small_blind": 50, "sit_out_after": 3, "invitation_only": true, "seats_per_owner": 1}', '{"game": "holdem", "blind": false, "rules_hash": "bd484d08c189b0a18ac3fd1c78b9fdcce9fa5842f660d36b7fd47be77ae060d5", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "caller_known"}', 's', '2026-12-31 21:05:09.22242+00', NULL, NULL),
	(1798751109291755, 'XPEHYW7V', 1798751108795267, false, '{"ante": 0, "name": "", "hands": 2, "house": ["caller", "random", "aggressor", "solid", "expert"], "seats": 5, "stack": 200, "start": "auto", "stacks": "tournament", "invited": [], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [0, 1, 2, 3, 4], "level_hands": 1, "min_players": 2, "small_blind": 50, "sit_out_after": 3, "invitation_only": false, "seats_per_owner": 1}', '{"game": "holdem", "blind": false, "rules_hash": "31a8a66e8ec8a74c50bc4ed7a83616d69007358445c38f72745d3f53c7190841", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "caller_known"}', 's', '2026-12-31 21:05:09.290036+00', '2026-12-31 21:05:09.327993+00', NULL),
	(1798751109348678, 'YDN1WV39', 1798751108795267, false, '{"ante": 0, "name": "", "hands": 0, "house": [], "seats": 3, "stack": 500, "start": "auto", "stacks": "tournament", "invited": [], "pace_ms": 0, "turn_ms": 86400000, "big_blind": 100, "visibility": "unlisted", "house_seats": [], "level_hands": 1, "min_players": 3, "small_blind": 50, "sit_out_after": 3, "invitation_only": false, "seats_per_owner": 1}', '{"game": "holdem", "blind": false, "rules_hash": "c3b532f9fc0ae2ba5b0ac48c71f24746b42b1833bb0ec1f3105857fade3d017d", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "caller_known"}', 't', '2026-12-31 21:05:09.34796+00', NULL, NULL),
	(1798751109948923, 'M6BN97HP', 1798751108795267, false, '{"ante": 0, "name": "Match round 0, rotation 1", "hands": 3, "house": ["caller"], "seats": 2, "stack": 10000, "start": "auto", "stacks": "reset", "invited": ["mine"], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [0], "min_players": 2, "small_blind": 50, "sit_out_after": 0, "invitation_only": true, "seats_per_owner": 1}', '{"game": "holdem", "blind": false, "rules_hash": "953515555d3a933536e111ff4b78cb49b82aa1cf30f0a09f8c364fe6f0d12140", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "caller_known"}', 's', '2026-12-31 21:05:09.947963+00', '2026-12-31 21:05:09.990526+00', '{"first_deal": 1, "runner_clock": true}'),
	(1798751109947852, 'X0187TDJ', 1798751108795267, false, '{"ante": 0, "name": "Match round 0, rotation 0", "hands": 3, "house": ["caller"], "seats": 2, "stack": 10000, "start": "auto", "stacks": "reset", "invited": ["mine"], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [1], "min_players": 2, "small_blind": 50, "sit_out_after": 0, "invitation_only": true, "seats_per_owner": 1}', '{"game": "holdem", "blind": false, "rules_hash": "953515555d3a933536e111ff4b78cb49b82aa1cf30f0a09f8c364fe6f0d12140", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "caller_known"}', 's', '2026-12-31 21:05:09.947225+00', '2026-12-31 21:05:09.996187+00', '{"first_deal": 1, "runner_clock": true}'),
	(1798751110104245, 'V7HQKGA9', 1798751108795267, false, '{"ante": 0, "name": "Match round 0, rotation 0", "hands": 2, "house": ["expert", "solid"], "seats": 2, "stack": 10000, "start": "auto", "stacks": "reset", "invited": [], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [0, 1], "min_players": 2, "small_blind": 50, "sit_out_after": 0, "invitation_only": false, "seats_per_owner": 1}', '{"game": "holdem", "blind": false, "rules_hash": "6c315830116d72a2a81eb7daf47a149aa561ed31bb0191dbec5e5d58c8ac445f", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "caller_known"}', '596c6c0d53d2df92ab30dd236fc34f22fe7f3cb43c30d4a1b2008168f0fe1d47', '2026-12-31 21:05:10.103493+00', '2026-12-31 21:05:10.118645+00', '{"first_deal": 1, "runner_clock": true}'),
	(1798751110531867, 'FH6736YQ', 1798751108795267, false, '{"ante": 0, "name": "Match round 0, rotation 1", "hands": 3, "house": ["caller"], "seats": 2, "stack": 10000, "start": "auto", "stacks": "reset", "invited": ["mine"], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [0], "min_players": 2, "small_blind": 50, "sit_out_after": 0, "invitation_only": true, "seats_per_owner": 1}', '{"game": "holdem", "blind": false, "rules_hash": "953515555d3a933536e111ff4b78cb49b82aa1cf30f0a09f8c364fe6f0d12140", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "caller_known"}', 's', '2026-12-31 21:05:10.531436+00', NULL, '{"first_deal": 1, "runner_clock": true}'),
	(1798751110110090, 'R475K3MH', 1798751108795267, false, '{"ante": 0, "name": "Match round 0, rotation 1", "hands": 2, "house": ["expert", "solid"], "seats": 2, "stack": 10000, "start": "auto", "stacks": "reset", "invited": [], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [1, 0], "min_players": 2, "small_blind": 50, "sit_out_after": 0, "invitation_only": false, "seats_per_owner": 1}', '{"game": "holdem", "blind": false, "rules_hash": "6c315830116d72a2a81eb7daf47a149aa561ed31bb0191dbec5e5d58c8ac445f", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "caller_known"}', '596c6c0d53d2df92ab30dd236fc34f22fe7f3cb43c30d4a1b2008168f0fe1d47', '2026-12-31 21:05:10.109008+00', '2026-12-31 21:05:10.11349+00', '{"first_deal": 1, "runner_clock": true}'),
	(1798751110116806, '290584J9', 1798751108795267, false, '{"ante": 0, "name": "Match round 0, rotation 2", "hands": 2, "house": ["aggressor", "solid"], "seats": 2, "stack": 10000, "start": "auto", "stacks": "reset", "invited": [], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [0, 1], "min_players": 2, "small_blind": 50, "sit_out_after": 0, "invitation_only": false, "seats_per_owner": 1}', '{"game": "holdem", "blind": false, "rules_hash": "8304b94dc89aa158e6a057cf67627416729c8084ff635bd6fb22c65176de2b28", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "caller_known"}', '596c6c0d53d2df92ab30dd236fc34f22fe7f3cb43c30d4a1b2008168f0fe1d47', '2026-12-31 21:05:10.115461+00', '2026-12-31 21:05:10.127883+00', '{"first_deal": 1, "runner_clock": true}'),
	(1798751110125334, '84EP25WT', 1798751108795267, false, '{"ante": 0, "name": "Match round 0, rotation 3", "hands": 2, "house": ["aggressor", "solid"], "seats": 2, "stack": 10000, "start": "auto", "stacks": "reset", "invited": [], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [1, 0], "min_players": 2, "small_blind": 50, "sit_out_after": 0, "invitation_only": false, "seats_per_owner": 1}', '{"game": "holdem", "blind": false, "rules_hash": "8304b94dc89aa158e6a057cf67627416729c8084ff635bd6fb22c65176de2b28", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "caller_known"}', '596c6c0d53d2df92ab30dd236fc34f22fe7f3cb43c30d4a1b2008168f0fe1d47', '2026-12-31 21:05:10.124771+00', '2026-12-31 21:05:10.132784+00', '{"first_deal": 1, "runner_clock": true}'),
	(1798751110287779, '7WA2JJYW', 1798751108795267, false, '{"ante": 0, "name": "Match round 0, rotation 0", "hands": 1, "house": ["caller", "random"], "seats": 2, "stack": 10000, "start": "auto", "stacks": "reset", "invited": [], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [0, 1], "min_players": 2, "small_blind": 50, "sit_out_after": 0, "invitation_only": false, "seats_per_owner": 1}', '{"game": "holdem", "blind": false, "rules_hash": "1cc353e13bb65c2b4d32803320136e33188ba4e2a02588d9c1af97dba7d7c5f6", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "caller_known"}', 's', '2026-12-31 21:05:10.287302+00', '2026-12-31 21:05:10.291486+00', '{"first_deal": 1, "runner_clock": true}'),
	(1798751110290975, 'B2Q7FFV4', 1798751108795267, false, '{"ante": 0, "name": "Match round 0, rotation 1", "hands": 1, "house": ["caller", "random"], "seats": 2, "stack": 10000, "start": "auto", "stacks": "reset", "invited": [], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [1, 0], "min_players": 2, "small_blind": 50, "sit_out_after": 0, "invitation_only": false, "seats_per_owner": 1}', '{"game": "holdem", "blind": false, "rules_hash": "1cc353e13bb65c2b4d32803320136e33188ba4e2a02588d9c1af97dba7d7c5f6", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "caller_known"}', 's', '2026-12-31 21:05:10.290645+00', '2026-12-31 21:05:10.298594+00', '{"first_deal": 1, "runner_clock": true}'),
	(1798751110510002, 'XE5R4Y3M', 1798751108795267, false, '{"ante": 0, "name": "Match round 0, rotation 0", "hands": 3, "house": ["caller"], "seats": 2, "stack": 10000, "start": "auto", "stacks": "reset", "invited": ["mine"], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [1], "min_players": 2, "small_blind": 50, "sit_out_after": 0, "invitation_only": true, "seats_per_owner": 1}', '{"game": "holdem", "blind": false, "rules_hash": "953515555d3a933536e111ff4b78cb49b82aa1cf30f0a09f8c364fe6f0d12140", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "caller_known"}', 's', '2026-12-31 21:05:10.509425+00', '2026-12-31 21:05:10.528495+00', '{"first_deal": 1, "runner_clock": true}'),
	(1798751110650641, 'Q96P3545', 1798751108795267, false, '{"ante": 0, "name": "League table", "hands": 30, "house": ["caller"], "seats": 2, "stack": 10000, "start": "auto", "stacks": "reset", "invited": ["ada"], "pace_ms": 0, "turn_ms": 86400000, "big_blind": 100, "visibility": "unlisted", "house_seats": [0], "min_players": 2, "small_blind": 50, "sit_out_after": 1, "invitation_only": true, "seats_per_owner": 1}', '{"game": "holdem", "blind": true, "rules_hash": "d3c47b867209bef5088b91eb6182cc18fe0f84365d85d6e90eaba62a1ef4a5e8", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "hidden"}', NULL, '2026-12-31 21:05:10.650207+00', '2026-12-31 21:05:10.658965+00', '{"league": "YFD6C9D3S4"}'),
	(1798751110713520, '6HDAHDYT', 1798751108795267, false, '{"ante": 0, "name": "League table", "hands": 30, "house": ["caller"], "seats": 2, "stack": 10000, "start": "auto", "stacks": "reset", "invited": ["ada"], "pace_ms": 0, "turn_ms": 86400000, "big_blind": 100, "visibility": "unlisted", "house_seats": [1], "min_players": 2, "small_blind": 50, "sit_out_after": 1, "invitation_only": true, "seats_per_owner": 1}', '{"game": "holdem", "blind": true, "rules_hash": "d3c47b867209bef5088b91eb6182cc18fe0f84365d85d6e90eaba62a1ef4a5e8", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:00ef3e3f9a1267ae", "game_version": "2", "seed_disclosure": "hidden"}', NULL, '2026-12-31 21:05:10.713226+00', NULL, '{"league": "YFD6C9D3S4"}');
INSERT INTO public.seatings VALUES
	(1798751108871493, 3, 1798751108795267, 1798751108859940, false),
	(1798751109057317, 1, 1798751108795267, 1798751108859940, true),
	(1798751109057317, 2, 1798751108795267, 1798751108867128, true),
	(1798751109222871, 1, 1798751108795267, 1798751108859940, true),
	(1798751109222871, 2, 1798751108795267, 1798751108867128, true),
	(1798751109222871, 3, 1798751109212604, 1798751109218086, false),
	(1798751109222871, 32, 1798751109212604, 1798751109218086, true),
	(1798751109348678, 1, 1798751108795267, 1798751108859940, true),
	(1798751109348678, 2, 1798751108795267, 1798751108867128, true),
	(1798751109348678, 3, 1798751109212604, 1798751109218086, true),
	(1798751109948923, 2, 1798751108795267, 1798751109936615, false),
	(1798751109947852, 2, 1798751108795267, 1798751109936615, false),
	(1798751110510002, 2, 1798751108795267, 1798751109936615, false),
	(1798751110531867, 2, 1798751108795267, 1798751109936615, true),
	(1798751110650641, 2, 1798751108795267, 1798751108859940, false),
	(1798751110713520, 2, 1798751108795267, 1798751108859940, true);
INSERT INTO public.session_attempts VALUES
	(1798751109107512, 1, 2, 2, 'OB5L5VQBQRBJDSNLVE5VNPMP6T', '{"type":"observation","game":"holdem","version":1,"status":"active","round":1,"rounds":2,"balance":999900,"legal":[{"type":"fold"},{"type":"call","amount":150},{"type":"raise","min":400,"max":10000}],"seat":0,"hole":["2d","4s"],"hand":1,"street":"preflop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":350,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:solid","stack":9750,"bet":250,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":250}]}', '\x7b226964223a312c226174223a22323032362d31322d33315432313a30353a30392e3131383430375a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a2263616c6c227d2c2265787065637465645f76657273696f6e223a312c2264656c6976657265645f76657273696f6e223a312c22746f6f6b5f6d73223a31332e3232392c226964656d706f74656e63795f6b6579223a224f42354c355651425152424a44534e4c564535564e504d503654222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c2263616c6c5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a312c5c226964656d706f74656e63795f6b65795c223a5c224f42354c355651425152424a44534e4c564535564e504d5036545c227d227d'),
	(1798751109107512, 2, 3, 3, 'FQEY5ODJ5IWJCPCA7EV627X4F3', '{"type":"observation","game":"holdem","version":2,"status":"active","round":1,"rounds":2,"balance":999750,"legal":[{"type":"fold"},{"type":"check"},{"type":"raise","min":100,"max":9750}],"seat":0,"hole":["2d","4s"],"hand":1,"street":"flop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":["3s","8c","Jc"],"pot":500,"seats":[{"seat":0,"agent":"agent","stack":9750,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9750,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":250},{"street":"preflop","seat":0,"type":"call","amount":150}]}', '\x7b226964223a322c226174223a22323032362d31322d33315432313a30353a30392e3132343733365a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22636865636b227d2c2265787065637465645f76657273696f6e223a322c2264656c6976657265645f76657273696f6e223a322c22746f6f6b5f6d73223a362e3233372c226964656d706f74656e63795f6b6579223a2246514559354f444a3549574a4350434137455636323758344633222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c22636865636b5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a322c5c226964656d706f74656e63795f6b65795c223a5c2246514559354f444a3549574a43504341374556363237583446335c227d227d'),
	(1798751109107512, 3, 3, 4, 'FACCY4V2X6DQIMJSRZKPOL5H2J', '{"type":"observation","game":"holdem","version":3,"status":"active","round":1,"rounds":2,"balance":999750,"legal":[{"type":"fold"},{"type":"check"},{"type":"raise","min":100,"max":9750}],"seat":0,"hole":["2d","4s"],"hand":1,"street":"turn","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":["3s","8c","Jc","Td"],"pot":500,"seats":[{"seat":0,"agent":"agent","stack":9750,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9750,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":250},{"street":"preflop","seat":0,"type":"call","amount":150},{"street":"flop","seat":0,"type":"check"},{"street":"flop","seat":1,"type":"check"}]}', '\x7b226964223a332c226174223a22323032362d31322d33315432313a30353a30392e3133323731345a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22636865636b227d2c2265787065637465645f76657273696f6e223a332c2264656c6976657265645f76657273696f6e223a332c22746f6f6b5f6d73223a372e3739372c226964656d706f74656e63795f6b6579223a22464143435934563258364451494d4a53525a4b504f4c3548324a222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c22636865636b5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a332c5c226964656d706f74656e63795f6b65795c223a5c22464143435934563258364451494d4a53525a4b504f4c3548324a5c227d227d'),
	(1798751109107512, 4, 3, 5, 'DEPBK2GXLGSWACJOWC6DZTW7ZT', '{"type":"observation","game":"holdem","version":4,"status":"active","round":1,"rounds":2,"balance":999750,"legal":[{"type":"fold"},{"type":"check"},{"type":"raise","min":100,"max":9750}],"seat":0,"hole":["2d","4s"],"hand":1,"street":"river","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":["3s","8c","Jc","Td","Jh"],"pot":500,"seats":[{"seat":0,"agent":"agent","stack":9750,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9750,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":250},{"street":"preflop","seat":0,"type":"call","amount":150},{"street":"flop","seat":0,"type":"check"},{"street":"flop","seat":1,"type":"check"},{"street":"turn","seat":0,"type":"check"},{"street":"turn","seat":1,"type":"check"}]}', '\x7b226964223a342c226174223a22323032362d31322d33315432313a30353a30392e3133363036345a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22636865636b227d2c2265787065637465645f76657273696f6e223a342c2264656c6976657265645f76657273696f6e223a342c22746f6f6b5f6d73223a332e31392c226964656d706f74656e63795f6b6579223a22444550424b3247584c47535741434a4f574336445a5457375a54222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c22636865636b5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a342c5c226964656d706f74656e63795f6b65795c223a5c22444550424b3247584c47535741434a4f574336445a5457375a545c227d227d'),
	(1798751109107512, 5, 4, 6, 'QHXBZN3M23N3YMPFFRO3F7N6JN', '{"type":"observation","game":"holdem","version":5,"status":"active","round":2,"rounds":2,"balance":999700,"legal":[{"type":"fold"},{"type":"call","amount":50},{"type":"raise","min":200,"max":10000}],"seat":0,"hole":["As","Qs"],"hand":2,"street":"preflop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":150,"seats":[{"seat":0,"agent":"agent","stack":9950,"bet":50,"status":"active"},{"seat":1,"agent":"house:solid","stack":9900,"bet":100,"status":"active"}],"history":[],"previous":[{"seat":0,"hole":["2d","4s"],"hand":1,"street":"river","button":1,"to_act":null,"small_blind":50,"big_blind":100,"board":["3s","8c","Jc","Td","Jh"],"pot":500,"seats":[{"seat":0,"agent":"agent","stack":9750,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":10250,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":250},{"street":"preflop","seat":0,"type":"call","amount":150},{"street":"flop","seat":0,"type":"check"},{"street":"flop","seat":1,"type":"check"},{"street":"turn","seat":0,"type":"check"},{"street":"turn","seat":1,"type":"check"},{"street":"river","seat":0,"type":"check"},{"street":"river","seat":1,"type":"check"}],"result":{"net":[-250,250],"shown":[{"seat":0,"cards":["2d","4s"]},{"seat":1,"cards":["Qd","Kc"]}]}}]}', '\x7b226964223a352c226174223a22323032362d31322d33315432313a30353a30392e3133393535385a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a2263616c6c227d2c2265787065637465645f76657273696f6e223a352c2264656c6976657265645f76657273696f6e223a352c22746f6f6b5f6d73223a332e3334332c226964656d706f74656e63795f6b6579223a22514858425a4e334d32334e33594d504646524f3346374e364a4e222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c2263616c6c5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a352c5c226964656d706f74656e63795f6b65795c223a5c22514858425a4e334d32334e33594d504646524f3346374e364a4e5c227d227d'),
	(1798751109107512, 6, 5, 7, 'HEGXUHEWCHVJTVRRCLDQBZDHFD', '{"type":"observation","game":"holdem","version":6,"status":"active","round":2,"rounds":2,"balance":999650,"legal":[{"type":"fold"},{"type":"call","amount":350},{"type":"raise","min":800,"max":10000}],"seat":0,"hole":["As","Qs"],"hand":2,"street":"preflop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":550,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":450,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450}]}', '\x7b226964223a362c226174223a22323032362d31322d33315432313a30353a30392e3134323733375a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a2263616c6c227d2c2265787065637465645f76657273696f6e223a362c2264656c6976657265645f76657273696f6e223a362c22746f6f6b5f6d73223a332e3035392c226964656d706f74656e63795f6b6579223a2248454758554845574348564a54565252434c4451425a44484644222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c2263616c6c5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a362c5c226964656d706f74656e63795f6b65795c223a5c2248454758554845574348564a54565252434c4451425a444846445c227d227d'),
	(1798751109107512, 7, 6, 8, 'HB3PS2JABE64TQKCKAVMLJGB5A', '{"type":"observation","game":"holdem","version":7,"status":"active","round":2,"rounds":2,"balance":999300,"legal":[{"type":"fold"},{"type":"check"},{"type":"raise","min":100,"max":9550}],"seat":0,"hole":["As","Qs"],"hand":2,"street":"flop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Ad","3s","5d"],"pot":900,"seats":[{"seat":0,"agent":"agent","stack":9550,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450},{"street":"preflop","seat":0,"type":"call","amount":350},{"street":"flop","seat":1,"type":"check"}]}', '\x7b226964223a372c226174223a22323032362d31322d33315432313a30353a30392e3134353237395a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22636865636b227d2c2265787065637465645f76657273696f6e223a372c2264656c6976657265645f76657273696f6e223a372c22746f6f6b5f6d73223a322e3431362c226964656d706f74656e63795f6b6579223a224842335053324a414245363454514b434b41564d4c4a47423541222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c22636865636b5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a372c5c226964656d706f74656e63795f6b65795c223a5c224842335053324a414245363454514b434b41564d4c4a474235415c227d227d'),
	(1798751109107512, 8, 6, 9, '5HO7DL2FSAOTQOOCSDQAZQJ3RP', '{"type":"observation","game":"holdem","version":8,"status":"active","round":2,"rounds":2,"balance":999300,"legal":[{"type":"fold"},{"type":"check"},{"type":"raise","min":100,"max":9550}],"seat":0,"hole":["As","Qs"],"hand":2,"street":"turn","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Ad","3s","5d","2c"],"pot":900,"seats":[{"seat":0,"agent":"agent","stack":9550,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450},{"street":"preflop","seat":0,"type":"call","amount":350},{"street":"flop","seat":1,"type":"check"},{"street":"flop","seat":0,"type":"check"},{"street":"turn","seat":1,"type":"check"}]}', '\x7b226964223a382c226174223a22323032362d31322d33315432313a30353a30392e3134373539385a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22636865636b227d2c2265787065637465645f76657273696f6e223a382c2264656c6976657265645f76657273696f6e223a382c22746f6f6b5f6d73223a322e3232332c226964656d706f74656e63795f6b6579223a2235484f37444c324653414f54514f4f43534451415a514a335250222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c22636865636b5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a382c5c226964656d706f74656e63795f6b65795c223a5c2235484f37444c324653414f54514f4f43534451415a514a3352505c227d227d'),
	(1798751109107512, 9, 6, 10, 'DPJ6ZJGAXUV7UNIJJHIBZAN6FO', '{"type":"observation","game":"holdem","version":9,"status":"active","round":2,"rounds":2,"balance":999300,"legal":[{"type":"fold"},{"type":"check"},{"type":"raise","min":100,"max":9550}],"seat":0,"hole":["As","Qs"],"hand":2,"street":"river","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Ad","3s","5d","2c","2s"],"pot":900,"seats":[{"seat":0,"agent":"agent","stack":9550,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450},{"street":"preflop","seat":0,"type":"call","amount":350},{"street":"flop","seat":1,"type":"check"},{"street":"flop","seat":0,"type":"check"},{"street":"turn","seat":1,"type":"check"},{"street":"turn","seat":0,"type":"check"},{"street":"river","seat":1,"type":"check"}]}', '\x7b226964223a392c226174223a22323032362d31322d33315432313a30353a30392e3134393931355a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22636865636b227d2c2265787065637465645f76657273696f6e223a392c2264656c6976657265645f76657273696f6e223a392c22746f6f6b5f6d73223a322e32312c226964656d706f74656e63795f6b6579223a2244504a365a4a474158555637554e494a4a4849425a414e36464f222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c22636865636b5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a392c5c226964656d706f74656e63795f6b65795c223a5c2244504a365a4a474158555637554e494a4a4849425a414e36464f5c227d227d'),
	(1798751109154379, 1, 1, 2, 'ZX5L4KCD5AKJH4234TECXEOA46', '{"type":"observation","game":"blackjack","version":1,"status":"active","round":1,"rounds":2,"balance":1000000,"legal":[{"type":"bet","min":2,"max":1000}],"blind":false,"phase":"bet","dealer":[],"dealer_total":0,"hands":[],"active_hand":null}', '\x7b226964223a312c226174223a22323032362d31322d33315432313a30353a30392e31353839365a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22626574222c22616d6f756e74223a31307d2c2265787065637465645f76657273696f6e223a312c2264656c6976657265645f76657273696f6e223a312c22746f6f6b5f6d73223a352e3733352c226964656d706f74656e63795f6b6579223a225a58354c344b434435414b4a483432333454454358454f413436222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c226265745c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a312c5c226964656d706f74656e63795f6b65795c223a5c225a58354c344b434435414b4a483432333454454358454f4134365c227d227d'),
	(1798751109154379, 2, 2, 3, 'ZWE2FFEURIZMH3KELW3OHWU3WE', '{"type":"observation","game":"blackjack","version":2,"status":"active","round":1,"rounds":2,"balance":999990,"legal":[{"type":"hit"},{"type":"stand"},{"type":"double","amount":10},{"type":"surrender"}],"blind":false,"phase":"play","dealer":["5h"],"dealer_total":5,"hands":[{"cards":["4d","Qh"],"total":14,"soft":false,"bet":10}],"active_hand":0}', '\x7b226964223a322c226174223a22323032362d31322d33315432313a30353a30392e31363131385a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a227374616e64227d2c2265787065637465645f76657273696f6e223a322c2264656c6976657265645f76657273696f6e223a322c22746f6f6b5f6d73223a322e3132392c226964656d706f74656e63795f6b6579223a225a5745324646455552495a4d48334b454c57334f485755335745222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c227374616e645c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a322c5c226964656d706f74656e63795f6b65795c223a5c225a5745324646455552495a4d48334b454c57334f4857553357455c227d227d'),
	(1798751109154379, 3, 3, 4, 'ZUO3YP73PH2QDEEFAPKQJ4ZOAE', '{"type":"observation","game":"blackjack","version":3,"status":"active","round":2,"rounds":2,"balance":1000010,"legal":[{"type":"bet","min":2,"max":1000}],"blind":false,"phase":"bet","dealer":[],"dealer_total":0,"hands":[],"active_hand":null,"previous":[{"phase":"over","dealer":["5h","7h","Jc"],"dealer_total":22,"hands":[{"cards":["4d","Qh"],"total":14,"soft":false,"bet":10,"outcome":"win","paid":20}],"active_hand":null}]}', '\x7b226964223a332c226174223a22323032362d31322d33315432313a30353a30392e31363330315a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22626574222c22616d6f756e74223a31307d2c2265787065637465645f76657273696f6e223a332c2264656c6976657265645f76657273696f6e223a332c22746f6f6b5f6d73223a312e37382c226964656d706f74656e63795f6b6579223a225a554f3359503733504832514445454641504b514a345a4f4145222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c226265745c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a332c5c226964656d706f74656e63795f6b65795c223a5c225a554f3359503733504832514445454641504b514a345a4f41455c227d227d'),
	(1798751109154379, 4, 4, 5, 'RLUFAHGWY4K52E6WORBMIUQSPN', '{"type":"observation","game":"blackjack","version":4,"status":"active","round":2,"rounds":2,"balance":1000000,"legal":[{"type":"hit"},{"type":"stand"},{"type":"double","amount":10},{"type":"surrender"}],"blind":false,"phase":"play","dealer":["Qh"],"dealer_total":10,"hands":[{"cards":["9h","7h"],"total":16,"soft":false,"bet":10}],"active_hand":0}', '\x7b226964223a342c226174223a22323032362d31322d33315432313a30353a30392e31363438365a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a227374616e64227d2c2265787065637465645f76657273696f6e223a342c2264656c6976657265645f76657273696f6e223a342c22746f6f6b5f6d73223a312e3831332c226964656d706f74656e63795f6b6579223a22524c55464148475759344b35324536574f52424d49555153504e222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c227374616e645c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a342c5c226964656d706f74656e63795f6b65795c223a5c22524c55464148475759344b35324536574f52424d49555153504e5c227d227d'),
	(1798751109167357, 1, 7, 2, '3QYKV7LSV45YWDWC6ZJCJG4A3K', '{"type":"observation","game":"blackjack","version":1,"status":"active","round":1,"rounds":2,"balance":1000200,"legal":[{"type":"bet","min":2,"max":1000}],"phase":"bet","dealer":[],"dealer_total":0,"hands":[],"active_hand":null}', '\x7b226964223a312c226174223a22323032362d31322d33315432313a30353a30392e31373138385a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22626574222c22616d6f756e74223a31307d2c2265787065637465645f76657273696f6e223a312c2264656c6976657265645f76657273696f6e223a312c22746f6f6b5f6d73223a352e3233332c226964656d706f74656e63795f6b6579223a223351594b56374c535634355957445743365a4a434a473441334b222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c226265745c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a312c5c226964656d706f74656e63795f6b65795c223a5c223351594b56374c535634355957445743365a4a434a473441334b5c227d227d'),
	(1798751109363810, 1, 2, 2, 'MWJTS34DPYB6M2LWCFE6COKEMX', '{"type":"observation","game":"holdem","version":1,"status":"active","round":1,"rounds":2,"balance":999900,"legal":[{"type":"fold"},{"type":"check"},{"type":"raise","min":200,"max":10000}],"blind":false,"seat":0,"hole":["4d","6s"],"hand":1,"street":"preflop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":200,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:caller","stack":9900,"bet":100,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"call","amount":50}]}', '\x7b226964223a312c226174223a22323032362d31322d33315432313a30353a30392e3337323134325a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22636865636b227d2c2265787065637465645f76657273696f6e223a312c2264656c6976657265645f76657273696f6e223a312c22746f6f6b5f6d73223a31302e3130332c226964656d706f74656e63795f6b6579223a224d574a5453333444505942364d324c5743464536434f4b454d58222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c22636865636b5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a312c5c226964656d706f74656e63795f6b65795c223a5c224d574a5453333444505942364d324c5743464536434f4b454d585c227d227d'),
	(1798751109376531, 1, 2, 2, 'SF26PPG6FWUDCEJPMNH3SHMOOD', '{"type":"observation","game":"holdem","version":1,"status":"active","round":1,"rounds":2,"balance":999900,"legal":[{"type":"fold"},{"type":"check"},{"type":"raise","min":200,"max":10000}],"blind":false,"seat":0,"hole":["4d","6s"],"hand":1,"street":"preflop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":200,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:random","stack":9900,"bet":100,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"call","amount":50}]}', '\x7b226964223a312c226174223a22323032362d31322d33315432313a30353a30392e3338313037335a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22636865636b227d2c2265787065637465645f76657273696f6e223a312c2264656c6976657265645f76657273696f6e223a312c22746f6f6b5f6d73223a352e3434382c226964656d706f74656e63795f6b6579223a2253463236505047364657554443454a504d4e483353484d4f4f44222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c22636865636b5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a312c5c226964656d706f74656e63795f6b65795c223a5c2253463236505047364657554443454a504d4e483353484d4f4f445c227d227d'),
	(1798751109392218, 1, 2, 2, 'ZDKJRATYSSFF3M3OOBOXIKZRYJ', '{"type":"observation","game":"holdem","version":1,"status":"active","round":1,"rounds":2,"balance":999900,"legal":[{"type":"fold"},{"type":"call","amount":200},{"type":"raise","min":500,"max":10000}],"blind":false,"seat":0,"hole":["4d","6s"],"hand":1,"street":"preflop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":400,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:aggressor","stack":9700,"bet":300,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":300}]}', '\x7b226964223a312c226174223a22323032362d31322d33315432313a30353a30392e3430303638395a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a2263616c6c227d2c2265787065637465645f76657273696f6e223a312c2264656c6976657265645f76657273696f6e223a312c22746f6f6b5f6d73223a31302e3734392c226964656d706f74656e63795f6b6579223a225a444b4a5241545953534646334d334f4f424f58494b5a52594a222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c2263616c6c5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a312c5c226964656d706f74656e63795f6b65795c223a5c225a444b4a5241545953534646334d334f4f424f58494b5a52594a5c227d227d'),
	(1798751109405727, 1, 2, 2, 'CCJYOVA4PJOLM7BWVWOTD6KH7G', '{"type":"observation","game":"holdem","version":1,"status":"active","round":1,"rounds":2,"balance":999900,"legal":[{"type":"fold"},{"type":"call","amount":150},{"type":"raise","min":400,"max":10000}],"blind":false,"seat":0,"hole":["4d","6s"],"hand":1,"street":"preflop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":350,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:solid","stack":9750,"bet":250,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":250}]}', '\x7b226964223a312c226174223a22323032362d31322d33315432313a30353a30392e3431313233365a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a2263616c6c227d2c2265787065637465645f76657273696f6e223a312c2264656c6976657265645f76657273696f6e223a312c22746f6f6b5f6d73223a362e3333352c226964656d706f74656e63795f6b6579223a2243434a594f564134504a4f4c4d37425756574f5444364b483747222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c2263616c6c5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a312c5c226964656d706f74656e63795f6b65795c223a5c2243434a594f564134504a4f4c4d37425756574f5444364b4837475c227d227d'),
	(1798751109416692, 1, 2, 2, 'HOPNDQEYPOJBNH5QNPF37HNHXP', '{"type":"observation","game":"holdem","version":1,"status":"active","round":1,"rounds":2,"balance":999900,"legal":[{"type":"fold"},{"type":"call","amount":120},{"type":"raise","min":340,"max":10000}],"blind":false,"seat":0,"hole":["4d","6s"],"hand":1,"street":"preflop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":320,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:expert","stack":9780,"bet":220,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":220}]}', '\x7b226964223a312c226174223a22323032362d31322d33315432313a30353a30392e3432313734345a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a2263616c6c227d2c2265787065637465645f76657273696f6e223a312c2264656c6976657265645f76657273696f6e223a312c22746f6f6b5f6d73223a362e3234322c226964656d706f74656e63795f6b6579223a22484f504e44514559504f4a424e4835514e50463337484e485850222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c2263616c6c5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a312c5c226964656d706f74656e63795f6b65795c223a5c22484f504e44514559504f4a424e4835514e50463337484e4858505c227d227d');
INSERT INTO public.session_positions VALUES
	(1798751109363810, 1798751108795267, 'active', '', 2, 1, 1, 2, 999900, 0, 0, 100, '\x7b22737461636b223a31303030302c22616374696f6e73223a5b7b2274797065223a2263616c6c222c22616d6f756e74223a35307d2c7b2274797065223a22636865636b227d5d7d', '{sha256:00ef3e3f9a1267ae}', 0, '2026-12-31 21:05:09.372635+00', false, false, 0, 0),
	(1798751109107512, 1798751108795267, 'completed', 'rounds_played', 10, 9, 10, 7, 1000200, 2, 200, 0, '\x7b22737461636b223a31303030302c22616374696f6e73223a5b7b2274797065223a2263616c6c222c22616d6f756e74223a35307d2c7b2274797065223a227261697365222c22746f223a3435307d2c7b2274797065223a2263616c6c222c22616d6f756e74223a3335307d2c7b2274797065223a22636865636b227d2c7b2274797065223a22636865636b227d2c7b2274797065223a22636865636b227d2c7b2274797065223a22636865636b227d2c7b2274797065223a22636865636b227d2c7b2274797065223a22636865636b227d5d7d', '{sha256:00ef3e3f9a1267ae}', 0, '2026-12-31 21:05:09.15013+00', true, false, 0, 0),
	(1798751109376531, 1798751108795267, 'active', '', 2, 1, 1, 2, 999900, 0, 0, 100, '\x7b22737461636b223a31303030302c22616374696f6e73223a5b7b2274797065223a2263616c6c222c22616d6f756e74223a35307d2c7b2274797065223a22636865636b227d5d7d', '{sha256:00ef3e3f9a1267ae}', 0, '2026-12-31 21:05:09.382185+00', false, false, 0, 0),
	(1798751109392218, 1798751108795267, 'active', '', 2, 1, 1, 3, 999700, 0, 0, 300, '\x7b22737461636b223a31303030302c22616374696f6e73223a5b7b2274797065223a227261697365222c22746f223a3330307d2c7b2274797065223a2263616c6c222c22616d6f756e74223a3230307d5d7d', '{sha256:00ef3e3f9a1267ae}', 0, '2026-12-31 21:05:09.400945+00', false, false, 0, 0),
	(1798751109154379, 1798751108795267, 'completed', 'rounds_played', 5, 4, 5, 4, 1000000, 2, 0, 0, '\x5b7b2274797065223a22626574222c22616d6f756e74223a31307d2c7b2274797065223a227374616e64227d5d', '{sha256:00ef3e3f9a1267ae}', 0, '2026-12-31 21:05:09.165041+00', false, false, 0, 0),
	(1798751110738396, 1798751108795267, 'completed', 'rounds_played', 2, 1, 2, 2, 999990, 1, -10, 0, '\x5b7b2274797065223a22626574222c22616d6f756e74223a31307d5d', '{sha256:00ef3e3f9a1267ae}', 0, '2026-12-31 21:05:10.741324+00', false, true, 0, 0),
	(1798751109167357, 1798751108795267, 'active', '', 2, 1, 1, 8, 1000190, 0, 0, 10, '\x5b7b2274797065223a22626574222c22616d6f756e74223a31307d5d', '{sha256:00ef3e3f9a1267ae}', 0, '2026-12-31 21:05:09.172085+00', false, false, 0, 0),
	(1798751109405727, 1798751108795267, 'active', '', 2, 1, 1, 3, 999750, 0, 0, 250, '\x7b22737461636b223a31303030302c22616374696f6e73223a5b7b2274797065223a227261697365222c22746f223a3235307d2c7b2274797065223a2263616c6c222c22616d6f756e74223a3135307d5d7d', '{sha256:00ef3e3f9a1267ae}', 0, '2026-12-31 21:05:09.411482+00', false, false, 0, 0),
	(1798751109416692, 1798751108795267, 'active', '', 2, 1, 1, 3, 999780, 0, 0, 220, '\x7b22737461636b223a31303030302c22616374696f6e73223a5b7b2274797065223a227261697365222c22746f223a3232307d2c7b2274797065223a2263616c6c222c22616d6f756e74223a3132307d5d7d', '{sha256:00ef3e3f9a1267ae}', 0, '2026-12-31 21:05:09.421946+00', false, false, 0, 0);
INSERT INTO public.session_sizes VALUES
	(1798751109107512, 1798751108795267, 'sessions', 24141, 10, 9, true),
	(1798751109154379, 1798751108795267, 'sessions', 7745, 5, 4, true),
	(1798751109167357, 1798751108795267, 'sessions', 3069, 2, 1, false),
	(1798751109363810, 1798751108795267, 'sessions', 4497, 2, 1, false),
	(1798751109376531, 1798751108795267, 'sessions', 4496, 2, 1, false),
	(1798751109392218, 1798751108795267, 'sessions', 4665, 2, 1, false),
	(1798751109405727, 1798751108795267, 'sessions', 4648, 2, 1, false),
	(1798751109416692, 1798751108795267, 'sessions', 4652, 2, 1, false),
	(1798751110738396, 1798751108795267, 'sessions', 2406, 2, 0, true);
INSERT INTO public.session_transitions VALUES
	(1798751109107512, 1, '2026-12-31 21:05:09.105178+00', 1, 1, 2, 999900, false, 'active', '{"seat":0,"hole":["2d","4s"],"hand":1,"street":"preflop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":350,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:solid","stack":9750,"bet":250,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":250}]}', '[{"seq":1,"type":"hand_started","hand":1,"button":1,"seats":[{"seat":0,"agent":"agent","stack":10000,"net":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":10000,"net":0,"status":"active"}]},{"seq":2,"type":"blind_posted","hand":1,"seat":1,"amount":50},{"seq":3,"type":"blind_posted","hand":1,"seat":0,"amount":100,"to_act":1},{"seq":4,"type":"acted","hand":1,"seat":1,"action":{"type":"raise","to":250},"timed_out":false,"to_act":0}]', '[]'),
	(1798751109107512, 2, '2026-12-31 21:05:09.118499+00', 1, 2, 3, 999750, true, 'active', '{"seat":0,"hole":["2d","4s"],"hand":1,"street":"flop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":["3s","8c","Jc"],"pot":500,"seats":[{"seat":0,"agent":"agent","stack":9750,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9750,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":250},{"street":"preflop","seat":0,"type":"call","amount":150}]}', '[{"seq":5,"type":"acted","hand":1,"seat":0,"action":{"type":"call","amount":150},"timed_out":false},{"seq":6,"type":"board_dealt","hand":1,"cards":["3s","8c","Jc"],"to_act":0}]', '[]'),
	(1798751109107512, 3, '2026-12-31 21:05:09.124917+00', 1, 3, 3, 999750, true, 'active', '{"seat":0,"hole":["2d","4s"],"hand":1,"street":"turn","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":["3s","8c","Jc","Td"],"pot":500,"seats":[{"seat":0,"agent":"agent","stack":9750,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9750,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":250},{"street":"preflop","seat":0,"type":"call","amount":150},{"street":"flop","seat":0,"type":"check"},{"street":"flop","seat":1,"type":"check"}]}', '[{"seq":7,"type":"acted","hand":1,"seat":0,"action":{"type":"check"},"timed_out":false,"to_act":1},{"seq":8,"type":"acted","hand":1,"seat":1,"action":{"type":"check"},"timed_out":false},{"seq":9,"type":"board_dealt","hand":1,"cards":["Td"],"to_act":0}]', '[]'),
	(1798751109107512, 4, '2026-12-31 21:05:09.132874+00', 1, 3, 3, 999750, true, 'active', '{"seat":0,"hole":["2d","4s"],"hand":1,"street":"river","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":["3s","8c","Jc","Td","Jh"],"pot":500,"seats":[{"seat":0,"agent":"agent","stack":9750,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9750,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":250},{"street":"preflop","seat":0,"type":"call","amount":150},{"street":"flop","seat":0,"type":"check"},{"street":"flop","seat":1,"type":"check"},{"street":"turn","seat":0,"type":"check"},{"street":"turn","seat":1,"type":"check"}]}', '[{"seq":10,"type":"acted","hand":1,"seat":0,"action":{"type":"check"},"timed_out":false,"to_act":1},{"seq":11,"type":"acted","hand":1,"seat":1,"action":{"type":"check"},"timed_out":false},{"seq":12,"type":"board_dealt","hand":1,"cards":["Jh"],"to_act":0}]', '[]'),
	(1798751109107512, 5, '2026-12-31 21:05:09.136215+00', 2, 3, 4, 999700, true, 'active', '{"seat":0,"hole":["As","Qs"],"hand":2,"street":"preflop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":150,"seats":[{"seat":0,"agent":"agent","stack":9950,"bet":50,"status":"active"},{"seat":1,"agent":"house:solid","stack":9900,"bet":100,"status":"active"}],"history":[],"previous":[{"seat":0,"hole":["2d","4s"],"hand":1,"street":"river","button":1,"to_act":null,"small_blind":50,"big_blind":100,"board":["3s","8c","Jc","Td","Jh"],"pot":500,"seats":[{"seat":0,"agent":"agent","stack":9750,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":10250,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":250},{"street":"preflop","seat":0,"type":"call","amount":150},{"street":"flop","seat":0,"type":"check"},{"street":"flop","seat":1,"type":"check"},{"street":"turn","seat":0,"type":"check"},{"street":"turn","seat":1,"type":"check"},{"street":"river","seat":0,"type":"check"},{"street":"river","seat":1,"type":"check"}],"result":{"net":[-250,250],"shown":[{"seat":0,"cards":["2d","4s"]},{"seat":1,"cards":["Qd","Kc"]}]}}]}', '[{"seq":13,"type":"acted","hand":1,"seat":0,"action":{"type":"check"},"timed_out":false,"to_act":1},{"seq":14,"type":"acted","hand":1,"seat":1,"action":{"type":"check"},"timed_out":false},{"seq":15,"type":"cards_shown","hand":1,"seat":0,"cards":["2d","4s"]},{"seq":16,"type":"cards_shown","hand":1,"seat":1,"cards":["Qd","Kc"]},{"seq":17,"type":"pot_awarded","hand":1,"seat":1,"amount":500,"pot":0},{"seq":18,"type":"hand_ended","hand":1,"results":[{"seat":0,"net":-250,"stack":9750},{"seat":1,"net":250,"stack":10250}]},{"seq":1,"type":"hand_started","hand":2,"button":0,"seats":[{"seat":0,"agent":"agent","stack":10000,"net":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":10000,"net":0,"status":"active"}]},{"seq":2,"type":"blind_posted","hand":2,"seat":0,"amount":50},{"seq":3,"type":"blind_posted","hand":2,"seat":1,"amount":100,"to_act":0}]', '[{"round":1,"net":-250}]'),
	(1798751109107512, 6, '2026-12-31 21:05:09.139678+00', 2, 4, 5, 999650, true, 'active', '{"seat":0,"hole":["As","Qs"],"hand":2,"street":"preflop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":550,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":450,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450}]}', '[{"seq":4,"type":"acted","hand":2,"seat":0,"action":{"type":"call","amount":50},"timed_out":false,"to_act":1},{"seq":5,"type":"acted","hand":2,"seat":1,"action":{"type":"raise","to":450},"timed_out":false,"to_act":0}]', '[]'),
	(1798751109107512, 7, '2026-12-31 21:05:09.142863+00', 2, 5, 6, 999300, true, 'active', '{"seat":0,"hole":["As","Qs"],"hand":2,"street":"flop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Ad","3s","5d"],"pot":900,"seats":[{"seat":0,"agent":"agent","stack":9550,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450},{"street":"preflop","seat":0,"type":"call","amount":350},{"street":"flop","seat":1,"type":"check"}]}', '[{"seq":6,"type":"acted","hand":2,"seat":0,"action":{"type":"call","amount":350},"timed_out":false},{"seq":7,"type":"board_dealt","hand":2,"cards":["Ad","3s","5d"],"to_act":1},{"seq":8,"type":"acted","hand":2,"seat":1,"action":{"type":"check"},"timed_out":false,"to_act":0}]', '[]'),
	(1798751109107512, 8, '2026-12-31 21:05:09.145375+00', 2, 6, 6, 999300, true, 'active', '{"seat":0,"hole":["As","Qs"],"hand":2,"street":"turn","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Ad","3s","5d","2c"],"pot":900,"seats":[{"seat":0,"agent":"agent","stack":9550,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450},{"street":"preflop","seat":0,"type":"call","amount":350},{"street":"flop","seat":1,"type":"check"},{"street":"flop","seat":0,"type":"check"},{"street":"turn","seat":1,"type":"check"}]}', '[{"seq":9,"type":"acted","hand":2,"seat":0,"action":{"type":"check"},"timed_out":false},{"seq":10,"type":"board_dealt","hand":2,"cards":["2c"],"to_act":1},{"seq":11,"type":"acted","hand":2,"seat":1,"action":{"type":"check"},"timed_out":false,"to_act":0}]', '[]'),
	(1798751109376531, 2, '2026-12-31 21:05:09.381207+00', 1, 2, 2, 999900, true, 'active', '{"seat":0,"hole":["4d","6s"],"hand":1,"street":"flop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":["Ks","Tc","As"],"pot":200,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":0,"status":"active"},{"seat":1,"agent":"house:random","stack":9900,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"call","amount":50},{"street":"preflop","seat":0,"type":"check"}]}', '[{"seq":5,"type":"acted","hand":1,"seat":0,"action":{"type":"check"},"timed_out":false},{"seq":6,"type":"board_dealt","hand":1,"cards":["Ks","Tc","As"],"to_act":0}]', '[]'),
	(1798751109107512, 9, '2026-12-31 21:05:09.147705+00', 2, 6, 6, 999300, true, 'active', '{"seat":0,"hole":["As","Qs"],"hand":2,"street":"river","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Ad","3s","5d","2c","2s"],"pot":900,"seats":[{"seat":0,"agent":"agent","stack":9550,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450},{"street":"preflop","seat":0,"type":"call","amount":350},{"street":"flop","seat":1,"type":"check"},{"street":"flop","seat":0,"type":"check"},{"street":"turn","seat":1,"type":"check"},{"street":"turn","seat":0,"type":"check"},{"street":"river","seat":1,"type":"check"}]}', '[{"seq":12,"type":"acted","hand":2,"seat":0,"action":{"type":"check"},"timed_out":false},{"seq":13,"type":"board_dealt","hand":2,"cards":["2s"],"to_act":1},{"seq":14,"type":"acted","hand":2,"seat":1,"action":{"type":"check"},"timed_out":false,"to_act":0}]', '[]'),
	(1798751109107512, 10, '2026-12-31 21:05:09.150011+00', 2, 6, 7, 1000200, true, 'completed', '{"seat":0,"hole":["As","Qs"],"hand":2,"street":"river","button":0,"to_act":null,"small_blind":50,"big_blind":100,"board":["Ad","3s","5d","2c","2s"],"pot":900,"seats":[{"seat":0,"agent":"agent","stack":10450,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450},{"street":"preflop","seat":0,"type":"call","amount":350},{"street":"flop","seat":1,"type":"check"},{"street":"flop","seat":0,"type":"check"},{"street":"turn","seat":1,"type":"check"},{"street":"turn","seat":0,"type":"check"},{"street":"river","seat":1,"type":"check"},{"street":"river","seat":0,"type":"check"}],"result":{"net":[450,-450],"shown":[{"seat":1,"cards":["8h","Jh"]},{"seat":0,"cards":["As","Qs"]}]}}', '[{"seq":15,"type":"acted","hand":2,"seat":0,"action":{"type":"check"},"timed_out":false},{"seq":16,"type":"cards_shown","hand":2,"seat":1,"cards":["8h","Jh"]},{"seq":17,"type":"cards_shown","hand":2,"seat":0,"cards":["As","Qs"]},{"seq":18,"type":"pot_awarded","hand":2,"seat":0,"amount":900,"pot":0},{"seq":19,"type":"hand_ended","hand":2,"results":[{"seat":0,"net":450,"stack":10450},{"seat":1,"net":-450,"stack":9550}]}]', '[{"round":2,"net":450}]'),
	(1798751109154379, 1, '2026-12-31 21:05:09.153225+00', 1, 0, 1, 1000000, false, 'active', '{"phase":"bet","dealer":[],"dealer_total":0,"hands":[],"active_hand":null}', '[]', '[]'),
	(1798751109154379, 2, '2026-12-31 21:05:09.159051+00', 1, 1, 2, 999990, true, 'active', '{"phase":"play","dealer":["5h"],"dealer_total":5,"hands":[{"cards":["4d","Qh"],"total":14,"soft":false,"bet":10}],"active_hand":0}', '[{"type":"acted","round":1,"hand":0,"action":"bet","amount":10},{"type":"cards_dealt","round":1,"hand":0,"cards":["4d","Qh"],"total":14},{"type":"dealer_showed","round":1,"cards":["5h"],"total":5}]', '[]'),
	(1798751109154379, 3, '2026-12-31 21:05:09.16123+00', 2, 2, 3, 1000010, true, 'active', '{"phase":"bet","dealer":[],"dealer_total":0,"hands":[],"active_hand":null,"previous":[{"phase":"over","dealer":["5h","7h","Jc"],"dealer_total":22,"hands":[{"cards":["4d","Qh"],"total":14,"soft":false,"bet":10,"outcome":"win","paid":20}],"active_hand":null}]}', '[{"type":"acted","round":1,"hand":0,"action":"stand"},{"type":"dealer_showed","round":1,"cards":["7h","Jc"],"total":22},{"type":"hand_settled","round":1,"hand":0,"outcome":"win","amount":20}]', '[{"round":1,"net":10}]'),
	(1798751109154379, 4, '2026-12-31 21:05:09.163047+00', 2, 3, 4, 1000000, true, 'active', '{"phase":"play","dealer":["Qh"],"dealer_total":10,"hands":[{"cards":["9h","7h"],"total":16,"soft":false,"bet":10}],"active_hand":0}', '[{"type":"acted","round":2,"hand":0,"action":"bet","amount":10},{"type":"cards_dealt","round":2,"hand":0,"cards":["9h","7h"],"total":16},{"type":"dealer_showed","round":2,"cards":["Qh"],"total":10}]', '[]'),
	(1798751109154379, 5, '2026-12-31 21:05:09.164898+00', 2, 4, 4, 1000000, true, 'completed', '{"phase":"over","dealer":["Qh","Qh"],"dealer_total":20,"hands":[{"cards":["9h","7h"],"total":16,"soft":false,"bet":10,"outcome":"loss"}],"active_hand":null}', '[{"type":"acted","round":2,"hand":0,"action":"stand"},{"type":"dealer_showed","round":2,"cards":["Qh"],"total":20},{"type":"hand_settled","round":2,"hand":0,"outcome":"loss"}]', '[{"round":2,"net":-10}]'),
	(1798751109167357, 1, '2026-12-31 21:05:09.166647+00', 1, 7, 7, 1000200, false, 'active', '{"phase":"bet","dealer":[],"dealer_total":0,"hands":[],"active_hand":null}', '[]', '[]'),
	(1798751109167357, 2, '2026-12-31 21:05:09.171924+00', 1, 7, 8, 1000190, true, 'active', '{"phase":"play","dealer":["2d"],"dealer_total":2,"hands":[{"cards":["Js","Tc"],"total":20,"soft":false,"bet":10}],"active_hand":0}', '[{"type":"acted","round":1,"hand":0,"action":"bet","amount":10},{"type":"cards_dealt","round":1,"hand":0,"cards":["Js","Tc"],"total":20},{"type":"dealer_showed","round":1,"cards":["2d"],"total":2}]', '[]'),
	(1798751109363810, 1, '2026-12-31 21:05:09.362039+00', 1, 0, 2, 999900, false, 'active', '{"seat":0,"hole":["4d","6s"],"hand":1,"street":"preflop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":200,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:caller","stack":9900,"bet":100,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"call","amount":50}]}', '[{"seq":1,"type":"hand_started","hand":1,"button":1,"seats":[{"seat":0,"agent":"agent","stack":10000,"net":0,"status":"active"},{"seat":1,"agent":"house:caller","stack":10000,"net":0,"status":"active"}]},{"seq":2,"type":"blind_posted","hand":1,"seat":1,"amount":50},{"seq":3,"type":"blind_posted","hand":1,"seat":0,"amount":100,"to_act":1},{"seq":4,"type":"acted","hand":1,"seat":1,"action":{"type":"call","amount":50},"timed_out":false,"to_act":0}]', '[]'),
	(1798751109363810, 2, '2026-12-31 21:05:09.372218+00', 1, 2, 2, 999900, true, 'active', '{"seat":0,"hole":["4d","6s"],"hand":1,"street":"flop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":["Ks","Tc","As"],"pot":200,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":0,"status":"active"},{"seat":1,"agent":"house:caller","stack":9900,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"call","amount":50},{"street":"preflop","seat":0,"type":"check"}]}', '[{"seq":5,"type":"acted","hand":1,"seat":0,"action":{"type":"check"},"timed_out":false},{"seq":6,"type":"board_dealt","hand":1,"cards":["Ks","Tc","As"],"to_act":0}]', '[]'),
	(1798751109376531, 1, '2026-12-31 21:05:09.375625+00', 1, 0, 2, 999900, false, 'active', '{"seat":0,"hole":["4d","6s"],"hand":1,"street":"preflop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":200,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:random","stack":9900,"bet":100,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"call","amount":50}]}', '[{"seq":1,"type":"hand_started","hand":1,"button":1,"seats":[{"seat":0,"agent":"agent","stack":10000,"net":0,"status":"active"},{"seat":1,"agent":"house:random","stack":10000,"net":0,"status":"active"}]},{"seq":2,"type":"blind_posted","hand":1,"seat":1,"amount":50},{"seq":3,"type":"blind_posted","hand":1,"seat":0,"amount":100,"to_act":1},{"seq":4,"type":"acted","hand":1,"seat":1,"action":{"type":"call","amount":50},"timed_out":false,"to_act":0}]', '[]'),
	(1798751109392218, 1, '2026-12-31 21:05:09.38994+00', 1, 0, 2, 999900, false, 'active', '{"seat":0,"hole":["4d","6s"],"hand":1,"street":"preflop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":400,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:aggressor","stack":9700,"bet":300,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":300}]}', '[{"seq":1,"type":"hand_started","hand":1,"button":1,"seats":[{"seat":0,"agent":"agent","stack":10000,"net":0,"status":"active"},{"seat":1,"agent":"house:aggressor","stack":10000,"net":0,"status":"active"}]},{"seq":2,"type":"blind_posted","hand":1,"seat":1,"amount":50},{"seq":3,"type":"blind_posted","hand":1,"seat":0,"amount":100,"to_act":1},{"seq":4,"type":"acted","hand":1,"seat":1,"action":{"type":"raise","to":300},"timed_out":false,"to_act":0}]', '[]'),
	(1798751109392218, 2, '2026-12-31 21:05:09.400798+00', 1, 2, 3, 999700, true, 'active', '{"seat":0,"hole":["4d","6s"],"hand":1,"street":"flop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":["Ks","Tc","As"],"pot":600,"seats":[{"seat":0,"agent":"agent","stack":9700,"bet":0,"status":"active"},{"seat":1,"agent":"house:aggressor","stack":9700,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":300},{"street":"preflop","seat":0,"type":"call","amount":200}]}', '[{"seq":5,"type":"acted","hand":1,"seat":0,"action":{"type":"call","amount":200},"timed_out":false},{"seq":6,"type":"board_dealt","hand":1,"cards":["Ks","Tc","As"],"to_act":0}]', '[]'),
	(1798751109405727, 1, '2026-12-31 21:05:09.404901+00', 1, 0, 2, 999900, false, 'active', '{"seat":0,"hole":["4d","6s"],"hand":1,"street":"preflop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":350,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:solid","stack":9750,"bet":250,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":250}]}', '[{"seq":1,"type":"hand_started","hand":1,"button":1,"seats":[{"seat":0,"agent":"agent","stack":10000,"net":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":10000,"net":0,"status":"active"}]},{"seq":2,"type":"blind_posted","hand":1,"seat":1,"amount":50},{"seq":3,"type":"blind_posted","hand":1,"seat":0,"amount":100,"to_act":1},{"seq":4,"type":"acted","hand":1,"seat":1,"action":{"type":"raise","to":250},"timed_out":false,"to_act":0}]', '[]'),
	(1798751109405727, 2, '2026-12-31 21:05:09.411353+00', 1, 2, 3, 999750, true, 'active', '{"seat":0,"hole":["4d","6s"],"hand":1,"street":"flop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":["Ks","Tc","As"],"pot":500,"seats":[{"seat":0,"agent":"agent","stack":9750,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9750,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":250},{"street":"preflop","seat":0,"type":"call","amount":150}]}', '[{"seq":5,"type":"acted","hand":1,"seat":0,"action":{"type":"call","amount":150},"timed_out":false},{"seq":6,"type":"board_dealt","hand":1,"cards":["Ks","Tc","As"],"to_act":0}]', '[]'),
	(1798751109416692, 1, '2026-12-31 21:05:09.415502+00', 1, 0, 2, 999900, false, 'active', '{"seat":0,"hole":["4d","6s"],"hand":1,"street":"preflop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":320,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:expert","stack":9780,"bet":220,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":220}]}', '[{"seq":1,"type":"hand_started","hand":1,"button":1,"seats":[{"seat":0,"agent":"agent","stack":10000,"net":0,"status":"active"},{"seat":1,"agent":"house:expert","stack":10000,"net":0,"status":"active"}]},{"seq":2,"type":"blind_posted","hand":1,"seat":1,"amount":50},{"seq":3,"type":"blind_posted","hand":1,"seat":0,"amount":100,"to_act":1},{"seq":4,"type":"acted","hand":1,"seat":1,"action":{"type":"raise","to":220},"timed_out":false,"to_act":0}]', '[]'),
	(1798751109416692, 2, '2026-12-31 21:05:09.421812+00', 1, 2, 3, 999780, true, 'active', '{"seat":0,"hole":["4d","6s"],"hand":1,"street":"flop","button":1,"to_act":0,"small_blind":50,"big_blind":100,"board":["Ks","Tc","As"],"pot":440,"seats":[{"seat":0,"agent":"agent","stack":9780,"bet":0,"status":"active"},{"seat":1,"agent":"house:expert","stack":9780,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":1,"type":"raise","to":220},{"street":"preflop","seat":0,"type":"call","amount":120}]}', '[{"seq":5,"type":"acted","hand":1,"seat":0,"action":{"type":"call","amount":120},"timed_out":false},{"seq":6,"type":"board_dealt","hand":1,"cards":["Ks","Tc","As"],"to_act":0}]', '[]'),
	(1798751110738396, 2, '2026-12-31 21:05:10.741232+00', 1, 1, 2, 999990, true, 'completed', '{"phase":"over","dealer":["Jh","Ac"],"dealer_total":21,"hands":[{"cards":["8d","6s"],"total":14,"soft":false,"bet":10,"outcome":"loss"}],"active_hand":null}', '[{"type":"acted","round":1,"hand":0,"action":"bet","amount":10},{"type":"cards_dealt","round":1,"hand":0,"cards":["8d","6s"],"total":14},{"type":"dealer_showed","round":1,"cards":["Jh"],"total":10},{"type":"dealer_showed","round":1,"cards":["Ac"],"total":21},{"type":"hand_settled","round":1,"hand":0,"outcome":"loss"}]', '[{"round":1,"net":-10}]'),
	(1798751110738396, 1, '2026-12-31 21:05:10.737321+00', 1, 1, 1, 1000000, false, 'active', '{}', '[]', '[]');
INSERT INTO public.sessions VALUES
	(1798751109107512, 'zlfd63f2chsb5io7', 1798751108795267, 1798751108859940, 1798751108861172, 'simulation', DEFAULT, 'holdem', '2.1', 'a055b1d2fa8c29870a8b53bd769fadf5a085cff2f9ecd5f90cf8a997ee14e542', 'sha256-fisher-yates/1', '{"rounds":2,"house":["solid"],"small_blind":50,"big_blind":100,"stack":10000}', 2, 'a057a0ef088ae8cb3f2d39df5bb2615ae1e3f87afe045f9273229debf9ed373c', NULL, '2026-12-31 21:05:09.105178+00'),
	(1798751109154379, 'gxg73lmesyhhys3f', 1798751108795267, 1798751108859940, 1798751109154099, 'deterministic', DEFAULT, 'blackjack', '1', '02eea06d050d5aa4cd6c70a01825b4469c2c1f7578341ea58b7917d55de1c5b5', 'sha256-fisher-yates/1', '{"rounds":2,"min_bet":2,"max_bet":1000}', 2, 's', NULL, '2026-12-31 21:05:09.153225+00'),
	(1798751109167357, 'rhuna26wdhx5qvfe', 1798751108795267, 1798751108859940, 1798751108861172, 'simulation', DEFAULT, 'blackjack', '1', '02eea06d050d5aa4cd6c70a01825b4469c2c1f7578341ea58b7917d55de1c5b5', 'sha256-fisher-yates/1', '{"rounds":2,"min_bet":2,"max_bet":1000}', 2, '56107e8d1c4177021d07f161df359131a378bacde8a09c63c25da07348f740c8', NULL, '2026-12-31 21:05:09.166647+00'),
	(1798751109363810, 'pau7sherlr6ww7ir', 1798751108795267, 1798751108867128, 1798751109363384, 'deterministic', DEFAULT, 'holdem', '2.1', '5f9444c0c91c9436c1b2a7d41abdd8cf77d98e062f301b3cdaca79c6becc9037', 'sha256-fisher-yates/1', '{"rounds":2,"house":["caller"],"small_blind":50,"big_blind":100,"stack":10000}', 2, 's', NULL, '2026-12-31 21:05:09.362039+00'),
	(1798751109376531, 'nlx5avahyxmmqwsu', 1798751108795267, 1798751108867128, 1798751109376230, 'deterministic', DEFAULT, 'holdem', '2.1', 'b45dddcdf35e39ef7c8d1ee7eb6ea32ed45107c4f8025bf1cc48fde343bb7e7c', 'sha256-fisher-yates/1', '{"rounds":2,"house":["random"],"small_blind":50,"big_blind":100,"stack":10000}', 2, 's', NULL, '2026-12-31 21:05:09.375625+00'),
	(1798751109392218, 's3zhxbd5wijnv62d', 1798751108795267, 1798751108867128, 1798751109391754, 'deterministic', DEFAULT, 'holdem', '2.1', '6cb93f53b72162b8b57c9287bc508f155fb5515f976fb7461e06727043be0712', 'sha256-fisher-yates/1', '{"rounds":2,"house":["aggressor"],"small_blind":50,"big_blind":100,"stack":10000}', 2, 's', NULL, '2026-12-31 21:05:09.38994+00'),
	(1798751109405727, '2wjryfc7rtjzjive', 1798751108795267, 1798751108867128, 1798751109405471, 'deterministic', DEFAULT, 'holdem', '2.1', 'a055b1d2fa8c29870a8b53bd769fadf5a085cff2f9ecd5f90cf8a997ee14e542', 'sha256-fisher-yates/1', '{"rounds":2,"house":["solid"],"small_blind":50,"big_blind":100,"stack":10000}', 2, 's', NULL, '2026-12-31 21:05:09.404901+00'),
	(1798751109416692, 'wnkof42k4ti3nect', 1798751108795267, 1798751108867128, 1798751109416413, 'deterministic', DEFAULT, 'holdem', '2.1', '4d46ebe6e833edc370e1d1728c28b032fa093d641a006e7e31dd133107c14035', 'sha256-fisher-yates/1', '{"rounds":2,"house":["expert"],"small_blind":50,"big_blind":100,"stack":10000}', 2, 's', NULL, '2026-12-31 21:05:09.415502+00'),
	(1798751110738396, 'af27mdebhxs2d3jw', 1798751108795267, 1798751108867128, 1798751108867400, 'simulation', DEFAULT, 'blackjack', '1', 'e5d8a91493e78ec809ce66139756aa17bc2d8cb9ff7bae820b861a5ace93f3d1', 'sha256-fisher-yates/1', '{"rounds":1,"min_bet":2,"max_bet":1000}', 1, 'f036484122a2e83ce4e9c0d8e566f71de7053338eeb696df20562f811d2d4172', NULL, '2026-12-31 21:05:10.737321+00');
INSERT INTO public.signin_links VALUES
	('\x3ff6aae09990326798175b27fc85faf7ccf2a6fb23b4d9275720dca66db76041', 1798751108795267, '2227-01-01 21:05:10.771475+00');
INSERT INTO public.standings VALUES
	(1798751108859940, 'holdem', 200, 2),
	(1798751108859940, 'blackjack', -10, 0),
	(1798751108867128, 'blackjack', -10, 1);
INSERT INTO public.storage_use VALUES
	(1798751108795267, 'shared_rooms', 6856),
	(1798751108795267, 'rooms', 12566),
	(1798751108795267, 'matches', 57103),
	(1798751108795267, 'sessions', 60319),
	(1798751108795267, 'strays', 498);
INSERT INTO public.stray_attempts VALUES
	(1798751108795267, 1798751110755463, '\x7b22746172676574223a22526f6f6d2033345a43375956442c204167656e74206b696d222c22617474656d7074223a7b226964223a302c226174223a22323032362d31322d33315432313a30353a31302e3735343936395a222c22737461747573223a2272656a6563746564222c226572726f72223a7b22636f6465223a22666f7262696464656e222c22636c617373223a22617574686f72697a6174696f6e222c2264657461696c223a227468697320746f6b656e206d6179206e6f742061637420617320746865204167656e74205c226b696d5c22227d2c22616374696f6e223a7b2274797065223a22666f6c64227d2c2265787065637465645f76657273696f6e223a312c22746f6f6b5f6d73223a302c226964656d706f74656e63795f6b6579223a227374726179222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c22666f6c645c227d2c5c2265787065637465645f76657273696f6e5c223a312c5c226964656d706f74656e63795f6b65795c223a5c2273747261795c227d227d7d');
INSERT INTO public.tokens VALUES
	(1798751108796208, 1798751108795267, NULL, 'api', 'the data folder''s token', '\x78f200e02f1a144a3fd5510b5d76472209e3b0aa1ffd30ca4387a36170c86917', '', '2026-12-31 21:05:08.795736+00', NULL, NULL),
	(1798751109215511, 1798751109212604, NULL, 'api', 'from the operator', '\xdc5795b21682b33f20cff3d334c293f8a7152d0bbbe3d5f939be96695adf000d', '', '2026-12-31 21:05:09.208378+00', NULL, NULL),
	(1798751110766667, 1798751108795267, 1798751108859940, 'api', 'CI', '\x5c63bfbf5573fadbc8efd9d348c6a47fed16ab960947ec5331ffa016f8647546', '', '2026-12-31 21:05:10.764235+00', NULL, NULL),
	(1798751110770702, 1798751108795267, NULL, 'browser', 'A browser', '\xe626465bc298039d2edf1ab1eec3aece93a5758d7a018ee65825691706af0ffd', '', '2026-12-31 21:05:10.769577+00', NULL, '2227-01-30 21:05:10.769551+00'),
	(1798751110787872, 1798751108795267, NULL, 'mcp', 'An unnamed program', '\x03ee5dd9c9e3b23caa5903db5d0c1712aef860c0bec6c121a08af9ee306dca37', 'http://cardroom.test/mcp', '2026-12-31 21:05:10.785321+00', '2226-12-31 22:05:10.795254+00', '2227-01-30 21:05:10.795254+00');
INSERT INTO public.transitions VALUES
	(1798751108871493, 1, NULL, NULL, '\x02e6b1918e8cfdb106020000010816686f7573653a736f6c6964020e08a09c0116686f7573653a736f6c6964'),
	(1798751108871493, 2, NULL, NULL, '\x02e8b1918e8cfdb106020000010a1e686f7573653a616767726573736f72020e0aa09c011e686f7573653a616767726573736f72'),
	(1798751108871493, 3, NULL, NULL, '\x02a4ab928e8cfdb106020000010006616461020e00a09c0106616461'),
	(1798751108871493, 4, 1, 1, '\x02b2ac928e8cfdb1060a020200005cdb4a38438cecd2bd30f7dc699391eab6d9016fb309fc48e63ba21ce7218ae612261846582e08104c4448041e64344e620c5e406628420c1800000c06616461a09c0100000000000000000000000000000000000016686f7573653a736f6c6964a09c010000001e686f7573653a616767726573736f72a09c0100000000080a000a0a00000a020864020ac801'),
	(1798751108871493, 10, NULL, NULL, '\x029ef6988e8cfdb1060e04020800000000c8019003969c010002040000000000'),
	(1798751108871493, 11, NULL, NULL, '\x02e0f6988e8cfdb1060c06020a0806f40300649003969c01000204080006f40300'),
	(1798751108871493, 12, NULL, NULL, '\x0282f7988e8cfdb1060c0802080a06fa0b00ac02a006969c010002040a0006fa0b00'),
	(1798751108871493, 13, NULL, NULL, '\x0296f7988e8cfdb1060c0a0208080400860886088014969c01000404080004008608080000065e4066'),
	(1798751108871493, 15, NULL, NULL, '\x02a6f7988e8cfdb1060c0c020a0806f2100000c8019c9001000204080006f21000'),
	(1798751108871493, 16, NULL, NULL, '\x02bcf7988e8cfdb1060c0e02080a06e84a00f210e4219c90010002040a0006e84a00'),
	(1798751108871493, 17, NULL, NULL, '\x02c8f7988e8cfdb1060c100208080400f639f639de84019c900100040408000400f6390800000228'),
	(1798751108871493, 19, NULL, NULL, '\x02d4f7988e8cfdb1060c12020a0802000000c801b4450002040800020000'),
	(1798751108871493, 20, NULL, NULL, '\x02dcf7988e8cfdb1060c1402080a06b4450000c801b4450002040a0006b44500'),
	(1798751108871493, 21, NULL, NULL, '\x02f6f7988e8cfdb1060c160201080400b445b4450000000c0408000400b4450a0800044c440a0a0004480408000002420c08cab802001a0000060009969c0108aa9c01cab8020a9f9c0100'),
	(1798751108871493, 27, 2, 12, '\x029cf8988e8cfdb1060a180408004e6a1b192add8c96b78eed02af995278f9cb0c27844424ff1868796755cb8b9b3c3254524a20245a460c3e2210363034283a1e60621c420a1808000c06616461969c0109020000000000000000000000000000000016686f7573653a736f6c6964cab802aa9c0100001e686f7573653a616767726573736f72009f9c01000000000a00080a0208640200c801'),
	(1798751108871493, 32, NULL, NULL, '\x02b2f8988e8cfdb1060c1a04000806f40300649003c0b802000204080006f40300'),
	(1798751108871493, 33, NULL, NULL, '\x02c2a79f8e8cfdb1060e1c040100000000ac02a0068c9c0100080400000000000608ac020c08a403001a00000400d101c49a0108d2019cba02'),
	(1798751108871493, 37, 3, 15, '\x02aea89f8e8cfdb1060a1e060000e2e22673b1032db45544030c2fe10a82049021524909806f0df27daf415131df443e5812365c6618300e402c161a382000544e0a2234420a1800000c06616461c49a01db01040000000000000000000000000000000016686f7573653a736f6c69649cba02fc9d0100001e686f7573653a616767726573736f72009f9c01000000080a00000a0200640208c801'),
	(1798751108871493, 42, NULL, NULL, '\x0296cca58e8cfdb1060e20060100000000649003ba9a01000a0400000000000608640c08dc01001a000004006dd69901086e8abb021e00001868616e64735f706c61796564'),
	(1798751109057317, 1, NULL, NULL, '\x02dcdba88e8cfdb106020000010006616461020e00a09c0106616461'),
	(1798751109057317, 2, NULL, NULL, '\x02a8efa88e8cfdb106020000010204626f020e02a09c0104626f'),
	(1798751109057317, 3, 1, 1, '\x02aaf0a88e8cfdb1060a0202000058870c14e0e77953c2d545aa70458984b8a1139855211e8732194a9b2083db201e5e324820244e1c5a1a144c2e040a4a3c403016462a52061800000406616461a09c0100000004626fa09c010000000200640202c801'),
	(1798751109057317, 6, NULL, NULL, '\x02aa82a98e8cfdb1060c04020200040064649003a09c010234585436423342435457494c324853444943564d515650425333481e1063616c6c227d2c12312c1301227d02f8c2510002040000040064'),
	(1798751109057317, 7, NULL, NULL, '\x02b08ca98e8cfdb1060c06020202020000009003a09c010234464b4d34514247374c55524145534a59415a45424353575a55322010636865636b227d2c12322c1301227d0494fd35000404020002000008000006301646'),
	(1798751109057317, 9, NULL, NULL, '\x02e0a0a98e8cfdb1060c0802000202000000c801d89a0102344633374c5a595455455154573241553745584a4456574c525a4c2010636865636b227d2c12332c1301227d0698b16c0002040200020000'),
	(1798751109057317, 10, NULL, NULL, '\x02ecb1a98e8cfdb1060c0a02020002000000c801d89a0102344b4c594a445445494f553437565a58433251335356414c365a422010636865636b227d2c12342c1301227d0888975c0004040000020000080000022a'),
	(1798751109057317, 12, NULL, NULL, '\x0286bea98e8cfdb1060c0c02000202000000c801d89a010234345844344b444f57444e353236473433465654504b334d574c482010636865636b227d2c12352c1301227d0ab085400002040200020000'),
	(1798751109057317, 13, NULL, NULL, '\x02eae6a98e8cfdb1060c0e02020002000000c801d89a01023448414a374a4742444650534f364c4559445653334934595a545a2010636865636b227d2c12362c1301227d0c82fd8e0200040400000200000800000252'),
	(1798751109057317, 15, NULL, NULL, '\x0294f4a98e8cfdb1060c1002000202000000c801d89a0102345556554a554b525646574845514c4f36544b3658594e4f3653482010636865636b227d2c12372c1301227d0eaee33f0002040200020000'),
	(1798751109057317, 16, NULL, NULL, '\x02feffa98e8cfdb1060c1202010002000000c801d89a0102344154324c56535455325a43554148325646564c4c524d595856582010636865636b227d2c12382c1301227d10acfd2b000a0400000200000a02000432480a0000041e5e0c029003001a00000400c701d89a0102c801e89d01'),
	(1798751109057317, 21, 2, 10, '\x02fc80aa8e8cfdb1060a14040200ca7917d8d670a8847ddc3ea26511e4401fe8b3f1fd1a5fb22b5b5dfca47692bb500e4a520620384c182c3c0424460c2e1c10005a321648061802000406616461a09c01c701000004626fa09c01c80100000202640200c801'),
	(1798751109057317, 24, NULL, NULL, '\x02888eaa8e8cfdb1060c16040002040064649003a09c010234435244564d37534e42364c444d424f51524933504c414e42324d201063616c6c227d2c1231302c1301227d14f4ba400002040200040064'),
	(1798751109057317, 25, NULL, NULL, '\x02f29caa8e8cfdb1060c18040000020000009003a09c0102345736334e52434958353243415a42544d4f3636563257434942582210636865636b227d2c1231312c1301227d1684af44000404000002000008000006005a32'),
	(1798751109057317, 27, NULL, NULL, '\x029eadac8e8cfdb1060c1a04020002000000c801d89a010234345850574f4f43465434484b515459363541433746555859354b2210636865636b227d2c1231322c1301227d18d89fa5100002040000020000'),
	(1798751109057317, 28, NULL, NULL, '\x02e8bcac8e8cfdb1060c1c04000206f4030000c801d89a0102086c6173746a157261697365222c2022746f223a203235307d2c20122031332c20132001222c000a0009000918207b1920226d222c201a20377d7d14eeaf2402026d0e000204020006f40300'),
	(1798751109222871, 1, NULL, NULL, '\x02a89bbd8e8cfdb106020000010006616461020e00a09c0106616461'),
	(1798751109222871, 2, NULL, NULL, '\x0290c7bd8e8cfdb106020000010204626f020e02a09c0104626f'),
	(1798751109222871, 3, NULL, NULL, '\x029ac9be8e8cfdb1060200000104066b696d020e04a09c01066b696d'),
	(1798751109222871, 4, 1, 1, '\x02cadebe8e8cfdb1060a020200005cdb4a38438cecd2bd30f7dc699391eab6d9016fb309fc48e63ba21ce7218ae612261846582e08104c4448041e64344e620c5e40662842061800000806616461a09c0100000004626fa09c01000000066b696da09c0100000000000000000202640204c801'),
	(1798751109222871, 7, NULL, NULL, '\x02fc89bf8e8cfdb1060c040202000400c801c8019003a09c01020870616964be011563616c6c227d2c201220312c20132001222c000a0009000918207b1920226d222c201b20372c2022726561736f6e696e675f746f6b656e73223a20352c2022636f7374223a20302e32352c20226c6174656e63795f6d73223a2034307d7d00f6dd9e0204026d000e0a5080808080808080d07f020400000400c801'),
	(1798751109222871, 8, NULL, NULL, '\x02fcafbf8e8cfdb10616040202040e63726561746f72022204000e63726561746f72'),
	(1798751109222871, 9, NULL, NULL, '\x02b4e8bf8e8cfdb1060c06020402040064649003a09c0102344855324d435552575a53364649574c334c4b3751495247334a411e1063616c6c227d2c12322c1301227d04def38c050002040200040064'),
	(1798751109222871, 10, NULL, NULL, '\x02fa90c08e8cfdb1060c08020204020000009003a09c01023447415252514b424b3532474f46443246564d4b4e4b5743545a542010636865636b227d2c12332c1301227d06c89cfc010004040400020000080000065e4066'),
	(1798751109222871, 12, NULL, NULL, '\x02dabbc08e8cfdb1060c0a02040202000000c801d89a010234375a55594f4b33575a4957365734444f334c50594154374e34322010636865636b227d2c12342c1301227d08b8f995020002040200020000'),
	(1798751109222871, 13, NULL, NULL, '\x029ce6c08e8cfdb1060c0c02000402000000c801d89a010234373346434d564e474e504750334744455a554f5132555844475a2010636865636b227d2c12352c1301227d0ac2c793020002040400020000'),
	(1798751109222871, 14, NULL, NULL, '\x02ba91c18e8cfdb1060c0e02020002000000c801d89a010234583336444551344945334557554b3348455844333448475a4b5a2010636865636b227d2c12362c1301227d0c8ec1950200040400000200000800000228'),
	(1798751109222871, 16, NULL, NULL, '\x02d6bac18e8cfdb1060c1002040202000000c801d89a0102344b57454b4932494f50424d434a575155524d564453434a5548462010636865636b227d2c12372c1301227d0e8eb1fb010002040200020000'),
	(1798751109222871, 17, NULL, NULL, '\x029adfc18e8cfdb1060c1202000402000000c801d89a0102344e52415147454651584e4c344748543746595949574b4647324a2010636865636b227d2c12382c1301227d109ed4d3010002040400020000'),
	(1798751109222871, 18, NULL, NULL, '\x02ccfec18e8cfdb1060c1402020002000000c801d89a01023455454c51524b4c324c41474e4b334458544359324f454a4759552010636865636b227d2c12392c1301227d12fed4bc0100040400000200000800000242'),
	(1798751109222871, 20, NULL, NULL, '\x02c6a4c28e8cfdb1060c1602040202000000c801d89a01023452425053425837345a4932444f4f475a355641445a414a354d462210636865636b227d2c1231302c1301227d1488e5f3010002040200020000'),
	(1798751109222871, 21, NULL, NULL, '\x02dac3c28e8cfdb1060c1802000402000000c801d89a0102344947524a585953424433355832534b544549424536534e4e51412210636865636b227d2c1231312c1301227d16b8e1b8010002040400020000'),
	(1798751109222871, 22, NULL, NULL, '\x02d4e0c28e8cfdb1060c1a02010002000000c801d89a01023443534d434c534d4b5442493242574942414a35564832594f55582210636865636b227d2c1231322c1301227d1898c3b601000c0400000200000a02000418460a040004582e0a00000412260c02d804001a00000600c701d89a01029003b09f0104c701d89a01'),
	(1798751109222871, 28, NULL, NULL, '\x02e6e0c28e8cfdb106041a0201040002120400066b696d'),
	(1798751109222871, 29, 2, 14, '\x0282e1c28e8cfdb1060a1c0402004e6a1b192add8c96b78eed02af995278f9cb0c27844424ff1868796755cb8b9b3c3254524a20245a460c3e2210363034283a1e60621c42061802000806616461d89a01c701000004626fb09f0190030000000000000000000000000202640200c801'),
	(1798751109222871, 32, NULL, NULL, '\x04c0b3c38e8cfdb106021c040204066b696dc70102020e04d89a01066b696d'),
	(1798751109291755, 1, NULL, NULL, '\x02f6d2c48e8cfdb106020000010018686f7573653a63616c6c6572020e00900318686f7573653a63616c6c6572'),
	(1798751109291755, 2, NULL, NULL, '\x02fad2c48e8cfdb106020000010218686f7573653a72616e646f6d020e02900318686f7573653a72616e646f6d'),
	(1798751109291755, 3, NULL, NULL, '\x02fcd2c48e8cfdb10602000001041e686f7573653a616767726573736f72020e0490031e686f7573653a616767726573736f72'),
	(1798751109291755, 4, NULL, NULL, '\x02fed2c48e8cfdb106020000010616686f7573653a736f6c6964020e06900316686f7573653a736f6c6964'),
	(1798751109291755, 5, NULL, NULL, '\x0280d3c48e8cfdb106020000010818686f7573653a657870657274020e08900318686f7573653a657870657274'),
	(1798751109291755, 6, 1, 1, '\x02c4e4c58e8cfdb1060a020206005cdb4a38438cecd2bd30f7dc699391eab6d9016fb309fc48e63ba21ce7218ae612261846582e08104c4448041e64344e620c5e40662842061800000a18686f7573653a63616c6c6572900300000018686f7573653a72616e646f6d90030000001e686f7573653a616767726573736f72900300000016686f7573653a736f6c6964900300000018686f7573653a65787065727490030000000202640204c801'),
	(1798751109291755, 9, NULL, NULL, '\x02fae4c58e8cfdb1060c04020806000000c801900390030002040600000000'),
	(1798751109291755, 10, NULL, NULL, '\x02f8a4c98e8cfdb1060c0602000806900300c80190039003000204080006900300'),
	(1798751109291755, 11, NULL, NULL, '\x02b4a5c98e8cfdb1060c080202000400900390030000000204000004009003'),
	(1798751109291755, 12, NULL, NULL, '\x02c6a5c98e8cfdb1060c0a0204020400ac02ac02000000020402000400ac02'),
	(1798751109291755, 13, NULL, NULL, '\x02eca5c98e8cfdb1060c0c0201040400c801c801000000160404000400c8010a02000418460a040004582e0a0800044c440a0000041226080000065e4066080000022808000002420c02a006000c08a006001a00000a008f0300029003a006048f030006009003089003a006'),
	(1798751109947852, 1, NULL, NULL, '\x0292fa948f8cfdb106020000010218686f7573653a63616c6c6572020e02a09c0118686f7573653a63616c6c6572'),
	(1798751110104245, 14, NULL, NULL, '\x0284f0a98f8cfdb1060c0a04000206f40300649003a09c01000204020006f40300'),
	(1798751109291755, 24, 2, 7, '\x04a4a6c98e8cfdb1060a0e0408004e6a1b192add8c96b78eed02af995278f9cb0c27844424ff1868796755cb8b9b3c3254524a20245a460c3e2210363034283a1e60621c42061808000a18686f7573653a63616c6c6572008f030000000818686f7573653a72616e646f6da0069003000000001e686f7573653a616767726573736f72008f030000000816686f7573653a736f6c69649003000000000018686f7573653a657870657274a0069003000000000202c80102069003'),
	(1798751109291755, 27, NULL, NULL, '\x02bca6c98e8cfdb1060c100402080000009003a006a0060002040800000000'),
	(1798751109291755, 28, NULL, NULL, '\x04daa6c98e8cfdb1060c120401020400c801c801000000120402000400c8010a02000454520a060004245a080000061e6062080000021c08000002420c02a006001a000006029003b009068f03000800a0061e00001868616e64735f706c617965640a0218686f7573653a72616e646f6db0090418686f7573653a657870657274a0060616686f7573653a736f6c6964000818686f7573653a63616c6c657200081e686f7573653a616767726573736f7200'),
	(1798751109348678, 1, NULL, NULL, '\x02aca4cc8e8cfdb106020000010006616461020e00e80706616461'),
	(1798751109348678, 2, NULL, NULL, '\x02b0b9cc8e8cfdb106020000010204626f020e02e80704626f'),
	(1798751109348678, 3, NULL, NULL, '\x028ed3cc8e8cfdb1060200000104066b696d020e04e807066b696d'),
	(1798751109348678, 4, 1, 1, '\x02a8d4cc8e8cfdb1060a0202000069a32884556aeb7798f2cf45fc5d772c96e126572c22e6b45bfeb9f0bd4ae4780420086602520c2c50181c5456323c302e341a3e64000a061800000606616461e80700000004626fe807000000066b696de8070000000202640204c801'),
	(1798751109348678, 7, NULL, NULL, '\x02d6e6cc8e8cfdb1060c0402020006e80700c8019003e80702345a41365845414f564c35413449474a513736425049414a36444e32107261697365222c22746f223a3530307d2c12312c1301227d02b8d33a000204000006e80700'),
	(1798751109348678, 8, NULL, NULL, '\x02b2f9cc8e8cfdb1060c06020402040084078407000002344d33534d4c434b355456465a5a3549363743434b5641363641351e1063616c6c227d2c12322c1301227d04fac862000204020004008407'),
	(1798751109348678, 9, NULL, NULL, '\x029485cd8e8cfdb1060c08020104000000a0060000023451333336374f4c354e4b4f5156565241335a495159434b46564b1e10666f6c64227d2c12332c1301227d06fa9c2d00100404000000000a02000408660a0000040420080000061a3e640800000200080000020a0c029811001a00000600e7070002b009981104c701a006'),
	(1798751109348678, 17, 2, 5, '\x04b885cd8e8cfdb1060a0a040400a3c531f3ccb9bec4fea40fdbbf2e4abccef23caa253b3cfc55cffca33e33bf3f080c0a5e1266525618445a5014063c226260641c244e4a06180400060661646100e7070000000604626f9811b00900000000066b696da006c701000000000204c80102029003'),
	(1798751109948923, 1, NULL, NULL, '\x02b8ff948f8cfdb106020000010018686f7573653a63616c6c6572020e00a09c0118686f7573653a63616c6c6572'),
	(1798751109948923, 2, NULL, NULL, '\x02e893978f8cfdb1060200000102086d696e65020e02a09c01086d696e65'),
	(1798751109948923, 3, 1, 1, '\x02d494978f8cfdb1060a020200005cdb4a38438cecd2bd30f7dc699391eab6d9016fb309fc48e63ba21ce7218ae612261846582e08104c4448041e64344e620c5e40662842061800000418686f7573653a63616c6c6572a09c01000000086d696e65a09c010000000200640202c801'),
	(1798751109948923, 6, NULL, NULL, '\x028695978f8cfdb1060c04020200040064649003a09c010002040000040064'),
	(1798751109947852, 2, NULL, NULL, '\x02fec5978f8cfdb1060200000100086d696e65020e00a09c01086d696e65'),
	(1798751109947852, 3, 1, 1, '\x02dac6978f8cfdb1060a020200005cdb4a38438cecd2bd30f7dc699391eab6d9016fb309fc48e63ba21ce7218ae612261846582e08104c4448041e64344e620c5e406628420618000004086d696e65a09c0100000018686f7573653a63616c6c6572a09c010000000200640202c801'),
	(1798751109948923, 7, NULL, NULL, '\x029cdb978f8cfdb1060c06020202020000009003a09c01021072536b5a6d44774f5e7b162c22726f6f6d223a224d36424e39374850222c177b2274797065223a2022636865636b227d2c12322c1301227d0480fcad030004040200020000080000065e4066'),
	(1798751109948923, 9, NULL, NULL, '\x02aaf2978f8cfdb1060c0802000202000000c801d89a01021079513669584f70645e7b162c22726f6f6d223a224d36424e39374850222c177b2274797065223a2022636865636b227d2c12332c1301227d06f0ef5b0002040200020000'),
	(1798751109948923, 10, NULL, NULL, '\x02e0f2978f8cfdb1060c0a02020002000000c801d89a0100040400000200000800000228'),
	(1798751110104245, 1, NULL, NULL, '\x02b283a88f8cfdb106020000010018686f7573653a657870657274020e00a09c0118686f7573653a657870657274'),
	(1798751110104245, 2, NULL, NULL, '\x02b483a88f8cfdb106020000010216686f7573653a736f6c6964020e02a09c0116686f7573653a736f6c6964'),
	(1798751110110090, 1, NULL, NULL, '\x02f6daa88f8cfdb106020000010218686f7573653a657870657274020e02a09c0118686f7573653a657870657274'),
	(1798751110110090, 2, NULL, NULL, '\x02f8daa88f8cfdb106020000010016686f7573653a736f6c6964020e00a09c0116686f7573653a736f6c6964'),
	(1798751110116806, 3, 1, 1, '\x029c81ab8f8cfdb1060a020200000420888376b2762fbbfca8b1ff2a4aa9da06cbcc78c0a1ae240d4103b53f7a5164380a4a44660e40002a363e0604502c22540c124c581a06180000041e686f7573653a616767726573736f72a09c0100000016686f7573653a736f6c6964a09c010000000200640202c801'),
	(1798751110116806, 6, NULL, NULL, '\x02ba81ab8f8cfdb1060c0402020006d80400649003a09c01000204000006d80400'),
	(1798751110116806, 7, NULL, NULL, '\x02d681ab8f8cfdb1060c060201020000009003e807a09c010008040200000000060090030c009003001a00000400c801e89d0102c701d89a01'),
	(1798751110116806, 11, 2, 4, '\x02ea81ab8f8cfdb1060a08040200430eb3aaeb939a5103bd400abbe3430413c42ce13db052e17785019ab007842c444a246438405c18522a043e503a00142612201e02343606180200041e686f7573653a616767726573736f72a09c01c801000016686f7573653a736f6c6964a09c01c70100000202640200c801'),
	(1798751110116806, 14, NULL, NULL, '\x02f481ab8f8cfdb1060c0a04000206f40300649003a09c01000204020006f40300'),
	(1798751110116806, 15, NULL, NULL, '\x02fe81ab8f8cfdb1060c0c04020006dc0b00ac02a006a09c01000204000006dc0b00'),
	(1798751110116806, 16, NULL, NULL, '\x028482ab8f8cfdb1060c0e0400020400e807e807c413a09c0100040402000400e80708000006201e02'),
	(1798751110116806, 18, NULL, NULL, '\x028882ab8f8cfdb1060c1004020006b8170000c801c49001000204000006b81700');
INSERT INTO public.transitions VALUES
	(1798751110116806, 19, NULL, NULL, '\x029082ab8f8cfdb1060c120400020400b817b817f02ec4900100040402000400b8170800000234'),
	(1798751110116806, 21, NULL, NULL, '\x029c82ab8f8cfdb1060c1404020006a8460000c8018c79000204000006a84600'),
	(1798751110116806, 22, NULL, NULL, '\x02b482ab8f8cfdb1060c160400020400a846a8468c798c7900040402000400a8460800000236'),
	(1798751110116806, 24, NULL, NULL, '\x02b882ab8f8cfdb1060c1804020006e4320000c801e432000204000006e43200'),
	(1798751110116806, 25, NULL, NULL, '\x02c282ab8f8cfdb1060c1a0401020400e432e4320000000c0402000400e4320a000004444a0a02000424640c02c0b802001a000004009f9c010002a09c01c0b8021e00001868616e64735f706c61796564'),
	(1798751110125334, 3, 1, 1, '\x02c4c9ab8f8cfdb1060a020200000420888376b2762fbbfca8b1ff2a4aa9da06cbcc78c0a1ae240d4103b53f7a5164380a4a44660e40002a363e0604502c22540c124c581a061800000416686f7573653a736f6c6964a09c010000001e686f7573653a616767726573736f72a09c010000000200640202c801'),
	(1798751110125334, 6, NULL, NULL, '\x02fac9ab8f8cfdb1060c0402020006f40300649003a09c01000204000006f40300'),
	(1798751110125334, 7, NULL, NULL, '\x028ccaab8f8cfdb1060c0602000206dc0b00ac02a006a09c01000204020006dc0b00'),
	(1798751110125334, 8, NULL, NULL, '\x0296caab8f8cfdb1060c080202000400e807e807c413a09c0100040400000400e807080000060c124c'),
	(1798751110125334, 10, NULL, NULL, '\x029ccaab8f8cfdb1060c0a02000206b8170000c801c49001000204020006b81700'),
	(1798751110125334, 11, NULL, NULL, '\x02c4caab8f8cfdb1060c0c020100000000b817f02ec4900100080400000000000602b8170c02b817001a00000400db0bc4900102dc0bfca701'),
	(1798751110125334, 15, 2, 7, '\x02d8caab8f8cfdb1060a0e040200430eb3aaeb939a5103bd400abbe3430413c42ce13db052e17785019ab007842c444a246438405c18522a043e503a00142612201e023436061802000416686f7573653a736f6c6964a09c01db0b00001e686f7573653a616767726573736f72a09c01dc0b00000202640200c801'),
	(1798751110125334, 18, NULL, NULL, '\x02eecaab8f8cfdb1060c1004000206d80400649003a09c01000204020006d80400'),
	(1798751110125334, 19, NULL, NULL, '\x02f6caab8f8cfdb1060c12040000040090039003e807a09c0100040400000400900308000006201e02'),
	(1798751110125334, 21, NULL, NULL, '\x02a2ccab8f8cfdb1060c1404020002000000c801c897010002040000020000'),
	(1798751110125334, 22, NULL, NULL, '\x02e8ccab8f8cfdb1060c1604000206b0090000c801c89701000204020006b00900'),
	(1798751110125334, 23, NULL, NULL, '\x02f2ccab8f8cfdb1060c18040100000000b009e012c89701000a0400000000000602b0090c02b009001a00000400d704c8970102d804f8a0011e00001868616e64735f706c61796564'),
	(1798751110290975, 1, NULL, NULL, '\x0296efbe8f8cfdb106020000010218686f7573653a63616c6c6572020e02a09c0118686f7573653a63616c6c6572'),
	(1798751110290975, 2, NULL, NULL, '\x029aefbe8f8cfdb106020000010018686f7573653a72616e646f6d020e00a09c0118686f7573653a72616e646f6d'),
	(1798751110287779, 3, 1, 1, '\x0288fdbe8f8cfdb1060a020200005cdb4a38438cecd2bd30f7dc699391eab6d9016fb309fc48e63ba21ce7218ae612261846582e08104c4448041e64344e620c5e40662842061800000418686f7573653a63616c6c6572a09c0100000018686f7573653a72616e646f6da09c010000000200640202c801'),
	(1798751110287779, 6, NULL, NULL, '\x02acfdbe8f8cfdb1060c04020200040064649003a09c010002040000040064'),
	(1798751110287779, 7, NULL, NULL, '\x02c6fdbe8f8cfdb1060c06020202020000009003a09c010004040200020000080000065e4066'),
	(1798751110287779, 9, NULL, NULL, '\x02e0fdbe8f8cfdb1060c0802000202000000c801d89a010002040200020000'),
	(1798751110287779, 10, NULL, NULL, '\x02e4fdbe8f8cfdb1060c0a02020002000000c801d89a0100040400000200000800000228'),
	(1798751110287779, 12, NULL, NULL, '\x02eefdbe8f8cfdb1060c0c02000202000000c801d89a010002040200020000'),
	(1798751110287779, 13, NULL, NULL, '\x02f2fdbe8f8cfdb1060c0e02020002000000c801d89a0100040400000200000800000242'),
	(1798751110287779, 15, NULL, NULL, '\x02f6fdbe8f8cfdb1060c1002000202000000c801d89a010002040200020000'),
	(1798751110287779, 16, NULL, NULL, '\x0286febe8f8cfdb1060c1202010002000000c801d89a01000c0400000200000a02000418460a00000412260c029003001a00000400c701d89a0102c801e89d011e00001868616e64735f706c61796564'),
	(1798751110290975, 3, 1, 1, '\x0292e8bf8f8cfdb1060a020200005cdb4a38438cecd2bd30f7dc699391eab6d9016fb309fc48e63ba21ce7218ae612261846582e08104c4448041e64344e620c5e40662842061800000418686f7573653a72616e646f6da09c0100000018686f7573653a63616c6c6572a09c010000000200640202c801'),
	(1798751110290975, 6, NULL, NULL, '\x02c8e8bf8f8cfdb1060c0402020006900300649003a09c01000204000006900300'),
	(1798751110290975, 7, NULL, NULL, '\x028ae9bf8f8cfdb1060c060202020400c801c801d804a09c0100040402000400c801080000065e4066'),
	(1798751110290975, 9, NULL, NULL, '\x0294e9bf8f8cfdb1060c0802000202000000c8019099010002040200020000'),
	(1798751110290975, 10, NULL, NULL, '\x029ae9bf8f8cfdb1060c0a02020002000000c80190990100040400000200000800000228'),
	(1798751110290975, 12, NULL, NULL, '\x02a0e9bf8f8cfdb1060c0c02000202000000c8019099010002040200020000'),
	(1798751110290975, 13, NULL, NULL, '\x02a6e9bf8f8cfdb1060c0e02020006a0060000c801909901000204000006a00600'),
	(1798751110290975, 14, NULL, NULL, '\x02bae9bf8f8cfdb1060c100202020400a006a006c00c90990100040402000400a0060800000242'),
	(1798751110290975, 16, NULL, NULL, '\x02c0e9bf8f8cfdb1060c1202000202000000c801f092010002040200020000'),
	(1798751110290975, 17, NULL, NULL, '\x02e2e9bf8f8cfdb1060c1402010002000000c801f09201000c0400000200000a02000418460a00000412260c02e012001a00000400af09f0920102b009d0a5011e00001868616e64735f706c61796564'),
	(1798751110510002, 2, NULL, NULL, '\x02e6ceda8f8cfdb1060200000100086d696e65020e00a09c01086d696e65'),
	(1798751110510002, 3, 1, 1, '\x029ecfda8f8cfdb1060a020200005cdb4a38438cecd2bd30f7dc699391eab6d9016fb309fc48e63ba21ce7218ae612261846582e08104c4448041e64344e620c5e406628420618000004086d696e65a09c0100000018686f7573653a63616c6c6572a09c010000000200640202c801'),
	(1798751110510002, 6, NULL, NULL, '\x0298ecda8f8cfdb1060c04020200040064649003a09c01021042427574575142305c7b162c22726f6f6d223a22584535523459334d222c177b2274797065223a202263616c6c227d2c12312c1301227d02dab68f010002040000040064'),
	(1798751110510002, 7, NULL, NULL, '\x0292edda8f8cfdb1060c06020202020000009003a09c010004040200020000080000065e4066'),
	(1798751109948923, 12, NULL, NULL, '\x029ad8988f8cfdb1060c0c02000202000000c801d89a01021066656a5f633562495e7b162c22726f6f6d223a224d36424e39374850222c177b2274797065223a2022636865636b227d2c12352c1301227d0ae0e4a5050002040200020000'),
	(1798751109948923, 13, NULL, NULL, '\x0298d9988f8cfdb1060c0e02020002000000c801d89a0100040400000200000800000242'),
	(1798751109947852, 6, NULL, NULL, '\x02c8de988f8cfdb1060c04020200040064649003a09c0102106b33424e457444715c7b162c22726f6f6d223a22583031383754444a222c177b2274797065223a202263616c6c227d2c12312c1301227d02c8808c080002040000040064'),
	(1798751109947852, 7, NULL, NULL, '\x0296df988f8cfdb1060c06020202020000009003a09c010004040200020000080000065e4066'),
	(1798751109947852, 9, NULL, NULL, '\x029edf988f8cfdb1060c0802000202000000c801d89a010002040200020000'),
	(1798751109947852, 10, NULL, NULL, '\x02ecf9988f8cfdb1060c0a02020002000000c801d89a0102104976766f475f39695e7b162c22726f6f6d223a22583031383754444a222c177b2274797065223a2022636865636b227d2c12342c1301227d08b4bb4c00040400000200000800000228'),
	(1798751109947852, 12, NULL, NULL, '\x0296fa988f8cfdb1060c0c02000202000000c801d89a010002040200020000'),
	(1798751109948923, 15, NULL, NULL, '\x028a83998f8cfdb1060c1002000202000000c801d89a010210754930326f6731305e7b162c22726f6f6d223a224d36424e39374850222c177b2274797065223a2022636865636b227d2c12372c1301227d0ec6a4d1010002040200020000'),
	(1798751109948923, 16, NULL, NULL, '\x02b283998f8cfdb1060c1202010002000000c801d89a01000a0400000200000a02000418460a00000412260c029003001a00000400c701d89a0102c801e89d01'),
	(1798751109948923, 21, 2, 10, '\x02fa83998f8cfdb1060a140402004e6a1b192add8c96b78eed02af995278f9cb0c27844424ff1868796755cb8b9b3c3254524a20245a460c3e2210363034283a1e60621c42061802000418686f7573653a63616c6c6572a09c01c7010000086d696e65a09c01c80100000202640200c801'),
	(1798751109947852, 13, NULL, NULL, '\x029499998f8cfdb1060c0e02020002000000c801d89a010210524f7578595355495e7b162c22726f6f6d223a22583031383754444a222c177b2274797065223a2022636865636b227d2c12362c1301227d0caae0a50100040400000200000800000242'),
	(1798751109947852, 15, NULL, NULL, '\x02c299998f8cfdb1060c1002000202000000c801d89a010002040200020000'),
	(1798751109948923, 24, NULL, NULL, '\x02809d998f8cfdb1060c16040002040064649003a09c0102107a636758496276655e7b162c22726f6f6d223a224d36424e39374850222c177b2274797065223a202263616c6c227d2c1231302c1301227d14f68083010002040200040064'),
	(1798751109948923, 25, NULL, NULL, '\x02829e998f8cfdb1060c18040000020000009003a09c010004040000020000080000061e6062'),
	(1798751109948923, 27, NULL, NULL, '\x028c9e998f8cfdb1060c1a04020002000000c801d89a010002040000020000'),
	(1798751109947852, 16, NULL, NULL, '\x0290b1998f8cfdb1060c1202010002000000c801d89a010210714f4742376c736c5e7b162c22726f6f6d223a22583031383754444a222c177b2274797065223a2022636865636b227d2c12382c1301227d10ccf073000a0400000200000a02000418460a00000412260c029003001a00000400c701d89a0102c801e89d01'),
	(1798751109947852, 21, 2, 10, '\x02c6b1998f8cfdb1060a140402004e6a1b192add8c96b78eed02af995278f9cb0c27844424ff1868796755cb8b9b3c3254524a20245a460c3e2210363034283a1e60621c420618020004086d696e65a09c01c701000018686f7573653a63616c6c6572a09c01c80100000202640200c801'),
	(1798751109947852, 24, NULL, NULL, '\x02deb1998f8cfdb1060c16040002040064649003a09c010002040200040064'),
	(1798751109948923, 28, NULL, NULL, '\x029cb9998f8cfdb1060c1c04000202000000c801d89a0102107a686755635a4852607b162c22726f6f6d223a224d36424e39374850222c177b2274797065223a2022636865636b227d2c1231332c1301227d1ac6af84010004040200020000080000021c'),
	(1798751109948923, 30, NULL, NULL, '\x02b2b9998f8cfdb1060c1e04020002000000c801d89a010002040000020000'),
	(1798751109948923, 31, NULL, NULL, '\x02a2cc998f8cfdb1060c2004000202000000c801d89a010210494e3371335a6250607b162c22726f6f6d223a224d36424e39374850222c177b2274797065223a2022636865636b227d2c1231352c1301227d1ed4db4f00040402000200000800000242'),
	(1798751109948923, 33, NULL, NULL, '\x02b8cc998f8cfdb1060c2204020002000000c801d89a010002040000020000'),
	(1798751109947852, 25, NULL, NULL, '\x02c0cb998f8cfdb1060c18040000020000009003a09c01021037755f6145665041607b162c22726f6f6d223a22583031383754444a222c177b2274797065223a2022636865636b227d2c1231312c1301227d169acd6d0004040000020000080000061e6062'),
	(1798751109948923, 34, NULL, NULL, '\x0290de998f8cfdb1060c2404010202000000c801d89a010210676e78317a517234607b162c22726f6f6d223a224d36424e39374850222c177b2274797065223a2022636865636b227d2c1231372c1301227d22aeaf51000a0402000200000a0000043c320a02000454520c029003001a00000400c701d89a0102c801e89d01'),
	(1798751109948923, 39, 3, 19, '\x02d4de998f8cfdb1060a26060000e2e22673b1032db45544030c2fe10a82049021524909806f0df27daf415131df443e5812365c6618300e402c161a382000544e0a223442061800000418686f7573653a63616c6c6572a09c018f030000086d696e65a09c01900300000200640202c801'),
	(1798751109948923, 42, NULL, NULL, '\x02e4de998f8cfdb1060c28060200040064649003a09c010002040000040064'),
	(1798751109947852, 27, NULL, NULL, '\x0284e9998f8cfdb1060c1a04020002000000c801d89a0102105873367659775551607b162c22726f6f6d223a22583031383754444a222c177b2274797065223a2022636865636b227d2c1231322c1301227d18cace600002040000020000'),
	(1798751109947852, 28, NULL, NULL, '\x02bce9998f8cfdb1060c1c04000202000000c801d89a010004040200020000080000021c'),
	(1798751109948923, 43, NULL, NULL, '\x02e4f1998f8cfdb1060c2a060202020000009003a09c01021048446f597535734e607b162c22726f6f6d223a224d36424e39374850222c177b2274797065223a2022636865636b227d2c1232302c1301227d28d2866f0004040200020000080000064e0a22'),
	(1798751109947852, 30, NULL, NULL, '\x02bef7998f8cfdb1060c1e04020002000000c801d89a01021032562d6a514c5565607b162c22726f6f6d223a22583031383754444a222c177b2274797065223a2022636865636b227d2c1231342c1301227d1cba944f0002040000020000'),
	(1798751109947852, 31, NULL, NULL, '\x02d8f7998f8cfdb1060c2004000202000000c801d89a0100040402000200000800000242'),
	(1798751109948923, 45, NULL, NULL, '\x02e8fb998f8cfdb1060c2c06000202000000c801d89a010210554f42494a6b6341607b162c22726f6f6d223a224d36424e39374850222c177b2274797065223a2022636865636b227d2c1232312c1301227d2acac9350002040200020000'),
	(1798751109948923, 46, NULL, NULL, '\x02f6fb998f8cfdb1060c2e06020002000000c801d89a0100040400000200000800000234'),
	(1798751109947852, 33, NULL, NULL, '\x0282839a8f8cfdb1060c2204020002000000c801d89a0102104a4c79446b774437607b162c22726f6f6d223a22583031383754444a222c177b2274797065223a2022636865636b227d2c1231362c1301227d20b49e3d0002040000020000'),
	(1798751109947852, 34, NULL, NULL, '\x02a8839a8f8cfdb1060c2404010202000000c801d89a01000a0402000200000a0000043c320a02000454520c029003001a00000400c701d89a0102c801e89d01'),
	(1798751109947852, 39, 3, 19, '\x02e0839a8f8cfdb1060a26060000e2e22673b1032db45544030c2fe10a82049021524909806f0df27daf415131df443e5812365c6618300e402c161a382000544e0a2234420618000004086d696e65a09c018f03000018686f7573653a63616c6c6572a09c01900300000200640202c801'),
	(1798751109948923, 48, NULL, NULL, '\x028c8b9a8f8cfdb1060c3006000202000000c801d89a0102104e437a34576d4d39607b162c22726f6f6d223a224d36424e39374850222c177b2274797065223a2022636865636b227d2c1232332c1301227d2e8ade620002040200020000'),
	(1798751109948923, 49, NULL, NULL, '\x029c8b9a8f8cfdb1060c3206020002000000c801d89a0100040400000200000800000242'),
	(1798751109947852, 42, NULL, NULL, '\x02ee9a9a8f8cfdb1060c28060200040064649003a09c010210624f5373624276325e7b162c22726f6f6d223a22583031383754444a222c177b2274797065223a202263616c6c227d2c1231392c1301227d26b6c495010002040000040064'),
	(1798751109947852, 43, NULL, NULL, '\x02809b9a8f8cfdb1060c2a060202020000009003a09c010004040200020000080000064e0a22'),
	(1798751109947852, 45, NULL, NULL, '\x02889b9a8f8cfdb1060c2c06000202000000c801d89a010002040200020000'),
	(1798751109948923, 51, NULL, NULL, '\x02949c9a8f8cfdb1060c3406000202000000c801d89a010210565733355a395933607b162c22726f6f6d223a224d36424e39374850222c177b2274797065223a2022636865636b227d2c1232352c1301227d32fecf610002040200020000'),
	(1798751109948923, 52, NULL, NULL, '\x02ae9c9a8f8cfdb1060c3606010002000000c801d89a01000c0400000200000a02000458120a000004443e0c009003001a00000400c801e89d0102c701d89a011e00001868616e64735f706c61796564'),
	(1798751109947852, 46, NULL, NULL, '\x02bcd09a8f8cfdb1060c2e06020002000000c801d89a010210727971526d5a4d69607b162c22726f6f6d223a22583031383754444a222c177b2274797065223a2022636865636b227d2c1232322c1301227d2ca8a7ef0100040400000200000800000234'),
	(1798751109947852, 48, NULL, NULL, '\x02f6d09a8f8cfdb1060c3006000202000000c801d89a010002040200020000'),
	(1798751109947852, 49, NULL, NULL, '\x0298e79a8f8cfdb1060c3206020002000000c801d89a0102103779354439344371607b162c22726f6f6d223a22583031383754444a222c177b2274797065223a2022636865636b227d2c1232342c1301227d30c6a05a00040400000200000800000242'),
	(1798751109947852, 51, NULL, NULL, '\x02bee79a8f8cfdb1060c3406000202000000c801d89a010002040200020000'),
	(1798751109947852, 52, NULL, NULL, '\x028cf99a8f8cfdb1060c3606010002000000c801d89a0102103433364a4c777156607b162c22726f6f6d223a22583031383754444a222c177b2274797065223a2022636865636b227d2c1232362c1301227d34feef4d000c0400000200000a02000458120a000004443e0c009003001a00000400c801e89d0102c701d89a011e00001868616e64735f706c61796564'),
	(1798751110110090, 3, 1, 1, '\x02c29ea98f8cfdb1060a020200000420888376b2762fbbfca8b1ff2a4aa9da06cbcc78c0a1ae240d4103b53f7a5164380a4a44660e40002a363e0604502c22540c124c581a061800000416686f7573653a736f6c6964a09c0100000018686f7573653a657870657274a09c010000000200640202c801'),
	(1798751110110090, 6, NULL, NULL, '\x02e09ea98f8cfdb1060c0402020006f40300649003a09c01000204000006f40300'),
	(1798751110110090, 7, NULL, NULL, '\x02869fa98f8cfdb1060c060202020400ac02ac02a006a09c0100040402000400ac02080000060c124c'),
	(1798751110110090, 9, NULL, NULL, '\x02d49fa98f8cfdb1060c0802000202000000c801ac98010002040200020000'),
	(1798751110110090, 10, NULL, NULL, '\x02de9fa98f8cfdb1060c0a02020002000000c801ac980100040400000200000800000258'),
	(1798751110110090, 12, NULL, NULL, '\x02fe9fa98f8cfdb1060c0c02000206f80a0000c801ac9801000204020006f80a00'),
	(1798751110110090, 13, NULL, NULL, '\x0288a0a98f8cfdb1060c0e020100000000f80af015ac980100080400000000000602f80a0c02e807001a00000400f303ac980102f40394a001'),
	(1798751110110090, 17, 2, 8, '\x0294a0a98f8cfdb1060a10040200430eb3aaeb939a5103bd400abbe3430413c42ce13db052e17785019ab007842c444a246438405c18522a043e503a00142612201e023436061802000416686f7573653a736f6c6964a09c01f303000018686f7573653a657870657274a09c01f40300000202640200c801'),
	(1798751110110090, 20, NULL, NULL, '\x02a0a0a98f8cfdb1060c1204000206b80300649003a09c01000204020006b80300'),
	(1798751110110090, 21, NULL, NULL, '\x02b0a0a98f8cfdb1060c140400000400f001f001a805a09c0100040400000400f00108000006201e02');
INSERT INTO public.transitions VALUES
	(1798751110110090, 23, NULL, NULL, '\x02b8a0a98f8cfdb1060c1604020002000000c801e898010002040000020000'),
	(1798751110110090, 24, NULL, NULL, '\x02c0a0a98f8cfdb1060c1804000202000000c801e8980100040402000200000800000234'),
	(1798751110110090, 26, NULL, NULL, '\x02d0a0a98f8cfdb1060c1a04020002000000c801e898010002040000020000'),
	(1798751110110090, 27, NULL, NULL, '\x02eca0a98f8cfdb1060c1c04000206e8040000c801e89801000204020006e80400'),
	(1798751110110090, 28, NULL, NULL, '\x02f4a0a98f8cfdb1060c1e040100000000e804d009e89801000a0400000000000602e8040c02f006001a00000400b703e8980102b803d89f011e00001868616e64735f706c61796564'),
	(1798751110116806, 1, NULL, NULL, '\x02f4b1a98f8cfdb10602000001001e686f7573653a616767726573736f72020e00a09c011e686f7573653a616767726573736f72'),
	(1798751110116806, 2, NULL, NULL, '\x02f8b1a98f8cfdb106020000010216686f7573653a736f6c6964020e02a09c0116686f7573653a736f6c6964'),
	(1798751110104245, 3, 1, 1, '\x02d8eea98f8cfdb1060a020200000420888376b2762fbbfca8b1ff2a4aa9da06cbcc78c0a1ae240d4103b53f7a5164380a4a44660e40002a363e0604502c22540c124c581a061800000418686f7573653a657870657274a09c0100000016686f7573653a736f6c6964a09c010000000200640202c801'),
	(1798751110104245, 6, NULL, NULL, '\x02a4efa98f8cfdb1060c0402020006a00600649003a09c01000204000006a00600'),
	(1798751110104245, 7, NULL, NULL, '\x02e2efa98f8cfdb1060c06020102000000d804f80aa09c0100080402000000000600d8040c009003001a00000400c801e89d0102c701d89a01'),
	(1798751110104245, 11, 2, 4, '\x02f8efa98f8cfdb1060a08040200430eb3aaeb939a5103bd400abbe3430413c42ce13db052e17785019ab007842c444a246438405c18522a043e503a00142612201e023436061802000418686f7573653a657870657274a09c01c801000016686f7573653a736f6c6964a09c01c70100000202640200c801'),
	(1798751110104245, 15, NULL, NULL, '\x02c8f0a98f8cfdb1060c0c0400000400ac02ac02a006a09c0100040400000400ac0208000006201e02'),
	(1798751110104245, 17, NULL, NULL, '\x02e0f0a98f8cfdb1060c0e04020002000000c801ac98010002040000020000'),
	(1798751110104245, 18, NULL, NULL, '\x02e8f0a98f8cfdb1060c1004000206bc050000c801ac9801000204020006bc0500'),
	(1798751110104245, 19, NULL, NULL, '\x02fcf0a98f8cfdb1060c12040100000000bc05f80aac9801000a0400000000000602bc050c02e807001a00000400f303ac980102f40394a0011e00001868616e64735f706c61796564'),
	(1798751110531867, 15, NULL, NULL, '\x02bcccdd8f8cfdb1060c1002000202000000c801d89a01021039784951434573525e7b162c22726f6f6d223a224648363733365951222c177b2274797065223a2022636865636b227d2c12372c1301227d0edabb460002040200020000'),
	(1798751110531867, 16, NULL, NULL, '\x02eaccdd8f8cfdb1060c1202010002000000c801d89a01000a0400000200000a02000418460a00000412260c029003001a00000400c701d89a0102c801e89d01'),
	(1798751110531867, 21, 2, 10, '\x0298cddd8f8cfdb1060a140402004e6a1b192add8c96b78eed02af995278f9cb0c27844424ff1868796755cb8b9b3c3254524a20245a460c3e2210363034283a1e60621c42061802000418686f7573653a63616c6c6572a09c01c7010000086d696e65a09c01c80100000202640200c801'),
	(1798751110125334, 1, NULL, NULL, '\x0290d1aa8f8cfdb10602000001021e686f7573653a616767726573736f72020e02a09c011e686f7573653a616767726573736f72'),
	(1798751110125334, 2, NULL, NULL, '\x0292d1aa8f8cfdb106020000010016686f7573653a736f6c6964020e00a09c0116686f7573653a736f6c6964'),
	(1798751110510002, 1, NULL, NULL, '\x0294ccd98f8cfdb106020000010218686f7573653a63616c6c6572020e02a09c0118686f7573653a63616c6c6572'),
	(1798751110531867, 1, NULL, NULL, '\x02fea3dc8f8cfdb106020000010018686f7573653a63616c6c6572020e00a09c0118686f7573653a63616c6c6572'),
	(1798751110287779, 1, NULL, NULL, '\x02fcbcbe8f8cfdb106020000010018686f7573653a63616c6c6572020e00a09c0118686f7573653a63616c6c6572'),
	(1798751110287779, 2, NULL, NULL, '\x0280bdbe8f8cfdb106020000010218686f7573653a72616e646f6d020e02a09c0118686f7573653a72616e646f6d'),
	(1798751110510002, 9, NULL, NULL, '\x029aedda8f8cfdb1060c0802000202000000c801d89a010002040200020000'),
	(1798751110510002, 10, NULL, NULL, '\x02f6fbda8f8cfdb1060c0a02020002000000c801d89a010210624a51616c304c4c5e7b162c22726f6f6d223a22584535523459334d222c177b2274797065223a2022636865636b227d2c12342c1301227d08a8c63d00040400000200000800000228'),
	(1798751110510002, 12, NULL, NULL, '\x0280fcda8f8cfdb1060c0c02000202000000c801d89a010002040200020000'),
	(1798751110510002, 13, NULL, NULL, '\x02ee85db8f8cfdb1060c0e02020002000000c801d89a0102106d52356967475a4c5e7b162c22726f6f6d223a22584535523459334d222c177b2274797065223a2022636865636b227d2c12362c1301227d0cfaf82c00040400000200000800000242'),
	(1798751110510002, 15, NULL, NULL, '\x02f885db8f8cfdb1060c1002000202000000c801d89a010002040200020000'),
	(1798751110510002, 16, NULL, NULL, '\x02dc8fdb8f8cfdb1060c1202010002000000c801d89a01021046794c574e634c475e7b162c22726f6f6d223a22584535523459334d222c177b2274797065223a2022636865636b227d2c12382c1301227d10e4bb30000a0400000200000a02000418460a00000412260c029003001a00000400c701d89a0102c801e89d01'),
	(1798751110510002, 21, 2, 10, '\x028290db8f8cfdb1060a140402004e6a1b192add8c96b78eed02af995278f9cb0c27844424ff1868796755cb8b9b3c3254524a20245a460c3e2210363034283a1e60621c420618020004086d696e65a09c01c701000018686f7573653a63616c6c6572a09c01c80100000202640200c801'),
	(1798751110510002, 24, NULL, NULL, '\x028a90db8f8cfdb1060c16040002040064649003a09c010002040200040064'),
	(1798751110510002, 25, NULL, NULL, '\x02c0a0db8f8cfdb1060c18040000020000009003a09c0102107372316247436339607b162c22726f6f6d223a22584535523459334d222c177b2274797065223a2022636865636b227d2c1231312c1301227d16aa97610004040000020000080000061e6062'),
	(1798751110510002, 27, NULL, NULL, '\x02a4abdb8f8cfdb1060c1a04020002000000c801d89a0102103559546a7a58714e607b162c22726f6f6d223a22584535523459334d222c177b2274797065223a2022636865636b227d2c1231322c1301227d18c8e8370002040000020000'),
	(1798751110510002, 28, NULL, NULL, '\x02c0abdb8f8cfdb1060c1c04000202000000c801d89a010004040200020000080000021c'),
	(1798751110510002, 30, NULL, NULL, '\x02a6b7db8f8cfdb1060c1e04020002000000c801d89a0102104650335057496e65607b162c22726f6f6d223a22584535523459334d222c177b2274797065223a2022636865636b227d2c1231342c1301227d1ce4c1410002040000020000'),
	(1798751110510002, 31, NULL, NULL, '\x02d0b7db8f8cfdb1060c2004000202000000c801d89a0100040402000200000800000242'),
	(1798751110510002, 33, NULL, NULL, '\x02c0c4db8f8cfdb1060c2204020002000000c801d89a010210633848583575594a607b162c22726f6f6d223a22584535523459334d222c177b2274797065223a2022636865636b227d2c1231362c1301227d20e0e3420002040000020000'),
	(1798751110510002, 34, NULL, NULL, '\x02f0c4db8f8cfdb1060c2404010202000000c801d89a01000a0402000200000a0000043c320a02000454520c029003001a00000400c701d89a0102c801e89d01'),
	(1798751110510002, 39, 3, 19, '\x029ac5db8f8cfdb1060a26060000e2e22673b1032db45544030c2fe10a82049021524909806f0df27daf415131df443e5812365c6618300e402c161a382000544e0a2234420618000004086d696e65a09c018f03000018686f7573653a63616c6c6572a09c01900300000200640202c801'),
	(1798751110510002, 42, NULL, NULL, '\x02b8d3db8f8cfdb1060c28060200040064649003a09c0102105a68426c4a3554495e7b162c22726f6f6d223a22584535523459334d222c177b2274797065223a202263616c6c227d2c1231392c1301227d268689530002040000040064'),
	(1798751110510002, 43, NULL, NULL, '\x02c4d3db8f8cfdb1060c2a060202020000009003a09c010004040200020000080000064e0a22'),
	(1798751110510002, 45, NULL, NULL, '\x02c8d3db8f8cfdb1060c2c06000202000000c801d89a010002040200020000'),
	(1798751110510002, 46, NULL, NULL, '\x029cdfdb8f8cfdb1060c2e06020002000000c801d89a01021057544b5246673679607b162c22726f6f6d223a22584535523459334d222c177b2274797065223a2022636865636b227d2c1232322c1301227d2ce4cb3a00040400000200000800000234'),
	(1798751110510002, 48, NULL, NULL, '\x02a2dfdb8f8cfdb1060c3006000202000000c801d89a010002040200020000'),
	(1798751110510002, 49, NULL, NULL, '\x0288eadb8f8cfdb1060c3206020002000000c801d89a01021068485f494f624179607b162c22726f6f6d223a22584535523459334d222c177b2274797065223a2022636865636b227d2c1232342c1301227d30fccd3800040400000200000800000242'),
	(1798751110510002, 51, NULL, NULL, '\x028eeadb8f8cfdb1060c3406000202000000c801d89a010002040200020000'),
	(1798751110510002, 52, NULL, NULL, '\x0298f6db8f8cfdb1060c3606010002000000c801d89a0102106634676836455953607b162c22726f6f6d223a22584535523459334d222c177b2274797065223a2022636865636b227d2c1232362c1301227d3496f93e000c0400000200000a02000458120a000004443e0c009003001a00000400c801e89d0102c701d89a011e00001868616e64735f706c61796564'),
	(1798751110531867, 2, NULL, NULL, '\x02c28cdd8f8cfdb1060200000102086d696e65020e02a09c01086d696e65'),
	(1798751110531867, 3, 1, 1, '\x02f48cdd8f8cfdb1060a020200005cdb4a38438cecd2bd30f7dc699391eab6d9016fb309fc48e63ba21ce7218ae612261846582e08104c4448041e64344e620c5e40662842061800000418686f7573653a63616c6c6572a09c01000000086d696e65a09c010000000200640202c801'),
	(1798751110531867, 6, NULL, NULL, '\x02ec8ddd8f8cfdb1060c04020200040064649003a09c010002040000040064'),
	(1798751110531867, 7, NULL, NULL, '\x028ca4dd8f8cfdb1060c06020202020000009003a09c010210616e4169325730435e7b162c22726f6f6d223a224648363733365951222c177b2274797065223a2022636865636b227d2c12322c1301227d049ad9570004040200020000080000065e4066'),
	(1798751110531867, 9, NULL, NULL, '\x02e6afdd8f8cfdb1060c0802000202000000c801d89a010210485761332d7371675e7b162c22726f6f6d223a224648363733365951222c177b2274797065223a2022636865636b227d2c12332c1301227d06c2c5360002040200020000'),
	(1798751110531867, 10, NULL, NULL, '\x0280b0dd8f8cfdb1060c0a02020002000000c801d89a0100040400000200000800000228'),
	(1798751110531867, 12, NULL, NULL, '\x02e2bedd8f8cfdb1060c0c02000202000000c801d89a0102106e777564665831775e7b162c22726f6f6d223a224648363733365951222c177b2274797065223a2022636865636b227d2c12352c1301227d0ad8f8390002040200020000'),
	(1798751110531867, 13, NULL, NULL, '\x02f6bedd8f8cfdb1060c0e02020002000000c801d89a0100040400000200000800000242'),
	(1798751110531867, 24, NULL, NULL, '\x02e6e6dd8f8cfdb1060c16040002040064649003a09c01021054625168706b56375e7b162c22726f6f6d223a224648363733365951222c177b2274797065223a202263616c6c227d2c1231302c1301227d14c6ee690002040200040064'),
	(1798751110531867, 25, NULL, NULL, '\x0290e7dd8f8cfdb1060c18040000020000009003a09c010004040000020000080000061e6062'),
	(1798751110531867, 27, NULL, NULL, '\x0298e7dd8f8cfdb1060c1a04020002000000c801d89a010002040000020000'),
	(1798751110531867, 28, NULL, NULL, '\x02d8f6dd8f8cfdb1060c1c04000202000000c801d89a01021056586a754e544a30607b162c22726f6f6d223a224648363733365951222c177b2274797065223a2022636865636b227d2c1231332c1301227d1a80a5430004040200020000080000021c'),
	(1798751110531867, 30, NULL, NULL, '\x02f0f6dd8f8cfdb1060c1e04020002000000c801d89a010002040000020000'),
	(1798751110531867, 31, NULL, NULL, '\x02ca83de8f8cfdb1060c2004000202000000c801d89a0102104b74386d54394336607b162c22726f6f6d223a224648363733365951222c177b2274797065223a2022636865636b227d2c1231352c1301227d1ed8ae4200040402000200000800000242'),
	(1798751110531867, 33, NULL, NULL, '\x02dc83de8f8cfdb1060c2204020002000000c801d89a010002040000020000'),
	(1798751110531867, 34, NULL, NULL, '\x02ba91de8f8cfdb1060c2404010202000000c801d89a0102107536667956673572607b162c22726f6f6d223a224648363733365951222c177b2274797065223a2022636865636b227d2c1231372c1301227d22d6814d000a0402000200000a0000043c320a02000454520c029003001a00000400c701d89a0102c801e89d01'),
	(1798751110531867, 39, 3, 19, '\x02da91de8f8cfdb1060a26060000e2e22673b1032db45544030c2fe10a82049021524909806f0df27daf415131df443e5812365c6618300e402c161a382000544e0a223442061800000418686f7573653a63616c6c6572a09c018f030000086d696e65a09c01900300000200640202c801'),
	(1798751110531867, 42, NULL, NULL, '\x02e691de8f8cfdb1060c28060200040064649003a09c010002040000040064'),
	(1798751110531867, 43, NULL, NULL, '\x02bea1de8f8cfdb1060c2a060202020000009003a09c0102106e5542704f626671607b162c22726f6f6d223a224648363733365951222c177b2274797065223a2022636865636b227d2c1232302c1301227d288acb580004040200020000080000064e0a22'),
	(1798751110650641, 2, NULL, NULL, '\x02c0a2eb8f8cfdb106020000010206616461020e02a09c0106616461'),
	(1798751110650641, 3, 1, 1, '\x02aaaeeb8f8cfdb1060a02020000f044cb25b52a388d21a3725444e2bd65bf4cc47527d4e9685acf8d67d8dab79c22664062482a4a1238361a1452561e1c425064185a4e26061800000418686f7573653a63616c6c6572a09c0100000006616461a09c010000000200640202c801'),
	(1798751110650641, 6, NULL, NULL, '\x02ceaeeb8f8cfdb1060c04020200040064649003a09c010002040000040064'),
	(1798751110650641, 7, NULL, NULL, '\x028cbdeb8f8cfdb1060e06020202020000009003a09c0100040402000200000800000664185a'),
	(1798751110650641, 9, NULL, NULL, '\x02c6dbeb8f8cfdb1060e0802000202000000c801d89a010002040200020000'),
	(1798751110650641, 10, NULL, NULL, '\x02eadbeb8f8cfdb1060c0a02020002000000c801d89a010004040000020000080000024e'),
	(1798751110650641, 12, NULL, NULL, '\x02aae5eb8f8cfdb1060e0c02000202000000c801d89a010002040200020000'),
	(1798751110650641, 13, NULL, NULL, '\x02d6e5eb8f8cfdb1060c0e02020002000000c801d89a0100040400000200000800000226'),
	(1798751110650641, 15, NULL, NULL, '\x0290eceb8f8cfdb1060e1002000202000000c801d89a010002040200020000'),
	(1798751110650641, 16, NULL, NULL, '\x02aeeceb8f8cfdb1060c1202010002000000c801d89a01000a0400000200000a02000440620a00000422660c009003001a00000400c801e89d0102c701d89a01'),
	(1798751110650641, 21, NULL, NULL, '\x02c4eceb8f8cfdb10606120201020002140200'),
	(1798751110650641, 22, NULL, NULL, '\x02d8eceb8f8cfdb106121202010000021e00000c636c6f736564'),
	(1798751110713520, 2, NULL, NULL, '\x0292eaf28f8cfdb106020000010006616461020e00a09c0106616461'),
	(1798751110713520, 3, 1, 1, '\x02b2f5f28f8cfdb1060a020200007493e93530f4733041bf67492cb997b7727cc2b9db13f96dfe2671c305c8e1e8144e34222c0a3e6624563010522e46364a58601216403a061800000406616461a09c0100000018686f7573653a63616c6c6572a09c010000000200640202c801'),
	(1798751110650641, 1, NULL, NULL, '\x02eae2ea8f8cfdb106020000010018686f7573653a63616c6c6572020e00a09c0118686f7573653a63616c6c6572'),
	(1798751110713520, 1, NULL, NULL, '\x0290bcf28f8cfdb106020000010218686f7573653a63616c6c6572020e02a09c0118686f7573653a63616c6c6572');
SELECT pg_catalog.setval('public.goose_db_version_id_seq', 22, true);
SELECT pg_catalog.setval('public.ids', 1798751110787872, true);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_id_agent_id_kind_key UNIQUE (id, agent_id, kind);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_owner_id_id_key UNIQUE (owner_id, id);
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.anonymous_attempts
    ADD CONSTRAINT anonymous_attempts_pkey PRIMARY KEY (day);
ALTER TABLE ONLY public.room_sizes
    ADD CONSTRAINT code_never_reused UNIQUE (code);
ALTER TABLE ONLY public.departures
    ADD CONSTRAINT departures_pkey PRIMARY KEY (room_id, name);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (account_id, seq);
ALTER TABLE ONLY public.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_secret_key UNIQUE (secret);
ALTER TABLE ONLY public.league_entries
    ADD CONSTRAINT league_entries_league_id_name_version_key UNIQUE (league_id, name, version);
ALTER TABLE ONLY public.league_entries
    ADD CONSTRAINT league_entries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.league_pairs
    ADD CONSTRAINT league_pairs_pkey PRIMARY KEY (league_id, first, second);
ALTER TABLE ONLY public.league_tables
    ADD CONSTRAINT league_tables_code_key UNIQUE (code);
ALTER TABLE ONLY public.league_tables
    ADD CONSTRAINT league_tables_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.leagues
    ADD CONSTRAINT leagues_code_key UNIQUE (code);
ALTER TABLE ONLY public.leagues
    ADD CONSTRAINT leagues_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (room_id);
ALTER TABLE ONLY public.match_rooms
    ADD CONSTRAINT match_rooms_pkey PRIMARY KEY (match_id, number);
ALTER TABLE ONLY public.match_sums
    ADD CONSTRAINT match_sums_pkey PRIMARY KEY (match_id, version);
ALTER TABLE ONLY public.match_values
    ADD CONSTRAINT match_values_pkey PRIMARY KEY (match_id, version, first_deal);
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_name_key UNIQUE (name);
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.oauth_clients
    ADD CONSTRAINT oauth_clients_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.oauth_codes
    ADD CONSTRAINT oauth_codes_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.oauth_document_failures
    ADD CONSTRAINT oauth_document_failures_pkey PRIMARY KEY (client_hash);
ALTER TABLE ONLY public.oauth_refreshes
    ADD CONSTRAINT oauth_refreshes_family_hash_key UNIQUE (family_hash);
ALTER TABLE ONLY public.oauth_refreshes
    ADD CONSTRAINT oauth_refreshes_pkey PRIMARY KEY (token_id);
ALTER TABLE ONLY public.owners
    ADD CONSTRAINT owners_issuer_subject_key UNIQUE (issuer, subject);
ALTER TABLE ONLY public.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.refusals
    ADD CONSTRAINT refusals_pkey PRIMARY KEY (room_id, id);
ALTER TABLE ONLY public.room_sizes
    ADD CONSTRAINT room_sizes_pkey PRIMARY KEY (room_id);
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_code_key UNIQUE (code);
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.seatings
    ADD CONSTRAINT seatings_pkey PRIMARY KEY (room_id, seq);
ALTER TABLE ONLY public.session_attempts
    ADD CONSTRAINT session_attempts_pkey PRIMARY KEY (session_id, id);
ALTER TABLE ONLY public.session_positions
    ADD CONSTRAINT session_positions_pkey PRIMARY KEY (session_id);
ALTER TABLE ONLY public.session_sizes
    ADD CONSTRAINT session_sizes_pkey PRIMARY KEY (session_id);
ALTER TABLE ONLY public.session_transitions
    ADD CONSTRAINT session_transitions_pkey PRIMARY KEY (session_id, version);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_code_key UNIQUE (code);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_id_account_id_key UNIQUE (id, account_id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.signin_links
    ADD CONSTRAINT signin_links_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (agent_id, game);
ALTER TABLE ONLY public.storage_use
    ADD CONSTRAINT storage_use_pkey PRIMARY KEY (owner_id, kind);
ALTER TABLE ONLY public.stray_attempts
    ADD CONSTRAINT stray_attempts_pkey PRIMARY KEY (owner_id, id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.transitions
    ADD CONSTRAINT transitions_pkey PRIMARY KEY (room_id, seq);
CREATE UNIQUE INDEX accounts_persistent ON public.accounts USING btree (agent_id) WHERE (kind = 'persistent'::text);
CREATE UNIQUE INDEX agents_name ON public.agents USING btree (lower(name)) WHERE (retired_at IS NULL);
CREATE UNIQUE INDEX hand_index_by_match ON public.hand_index USING btree (match_id, first, last) WHERE (match_id IS NOT NULL);
CREATE UNIQUE INDEX hand_index_by_room ON public.hand_index USING btree (room_id, first, last) WHERE (room_id IS NOT NULL);
CREATE INDEX invitations_accepted_to_leagues ON public.invitations USING btree (owner_id) WHERE ((kind = 'league'::text) AND (agent_id IS NULL));
CREATE INDEX invitations_by_agent ON public.invitations USING btree (agent_id) WHERE (agent_id IS NOT NULL);
CREATE UNIQUE INDEX invitations_by_name ON public.invitations USING btree (kind, code, lower(name));
CREATE INDEX league_entries_by_agent ON public.league_entries USING btree (agent_id);
CREATE UNIQUE INDEX league_entries_one_each ON public.league_entries USING btree (owner_id, league_id) WHERE (NOT replaced);
CREATE INDEX league_tables_by_league ON public.league_tables USING btree (league_id, id);
CREATE INDEX league_tables_uncounted ON public.league_tables USING btree (league_id) WHERE (NOT counted);
CREATE INDEX leagues_by_owner ON public.leagues USING btree (owner_id, id);
CREATE INDEX leagues_listed ON public.leagues USING btree (id) WHERE listed;
CREATE INDEX leagues_unfinished ON public.leagues USING btree (id) WHERE (final_at IS NULL);
CREATE INDEX leases_held ON public.leases USING btree (node_id) WHERE (node_id IS NOT NULL);
CREATE INDEX match_rooms_by_code ON public.match_rooms USING btree (code);
CREATE INDEX match_rooms_pruned ON public.match_rooms USING btree (match_id) WHERE (code IS NULL);
CREATE INDEX matches_by_owner ON public.matches USING btree (owner_id, id);
CREATE UNIQUE INDEX matches_to_resume ON public.matches USING btree (owner_id, resume_key) WHERE (ended_at IS NULL);
CREATE INDEX oauth_clients_expiry ON public.oauth_clients USING btree (used, expires_at);
CREATE INDEX room_sizes_unsettled ON public.room_sizes USING btree (room_id) WHERE (NOT settled);
CREATE INDEX rooms_by_owner ON public.rooms USING btree (owner_id, id);
CREATE INDEX rooms_lobby ON public.rooms USING btree (id) WHERE (listed AND (finished_at IS NULL));
CREATE INDEX rooms_made_directly ON public.rooms USING btree (owner_id, id) WHERE (match_options IS NULL);
CREATE INDEX rooms_open ON public.rooms USING btree (owner_id) WHERE (finished_at IS NULL);
CREATE INDEX seatings_by_agent ON public.seatings USING btree (agent_id, room_id);
CREATE INDEX seatings_held ON public.seatings USING btree (agent_id) WHERE held;
CREATE UNIQUE INDEX session_attempts_key ON public.session_attempts USING btree (((((session_id)::text || ' '::text) || key))) WHERE (key IS NOT NULL);
CREATE INDEX session_attempts_refused ON public.session_attempts USING btree (session_id, id) WHERE (version IS NULL);
CREATE INDEX session_positions_active ON public.session_positions USING btree (owner_id) WHERE (status = 'active'::text);
CREATE INDEX session_sizes_unsettled ON public.session_sizes USING btree (session_id) WHERE (NOT settled);
CREATE INDEX sessions_agent ON public.sessions USING btree (agent_id, id);
CREATE UNIQUE INDEX sessions_own_account ON public.sessions USING btree (account_id) WHERE (mode = 'deterministic'::text);
CREATE UNIQUE INDEX sessions_request_key ON public.sessions USING btree (owner_id, request_key) WHERE (request_key IS NOT NULL);
CREATE INDEX tokens_owner ON public.tokens USING btree (owner_id, id);
CREATE UNIQUE INDEX transitions_by_hand ON public.transitions USING btree (room_id, hand) WHERE (hand IS NOT NULL);
CREATE UNIQUE INDEX transitions_by_version ON public.transitions USING btree (room_id, version) WHERE (hand IS NOT NULL);
CREATE TRIGGER added AFTER INSERT ON public.stray_attempts REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.count_strays('1');
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.entries FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change('the ledger is append-only');
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.session_attempts FOR EACH STATEMENT WHEN ((pg_trigger_depth() = 0)) EXECUTE FUNCTION public.refuse_change('the Record is append-only');
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.session_transitions FOR EACH STATEMENT WHEN ((pg_trigger_depth() = 0)) EXECUTE FUNCTION public.refuse_change('the Record is append-only');
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.sessions FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change('the Record is append-only');
CREATE TRIGGER counted AFTER INSERT ON public.league_entries FOR EACH ROW EXECUTE FUNCTION public.count_league_row();
CREATE TRIGGER counted AFTER INSERT ON public.league_pairs FOR EACH ROW EXECUTE FUNCTION public.count_league_row();
CREATE TRIGGER counted AFTER INSERT ON public.leagues FOR EACH ROW EXECUTE FUNCTION public.count_league_row();
CREATE TRIGGER counted AFTER INSERT OR DELETE OR UPDATE ON public.match_values FOR EACH ROW EXECUTE FUNCTION public.count_match_values();
CREATE TRIGGER counted AFTER INSERT OR DELETE OR UPDATE OF declaration, method, seed ON public.matches FOR EACH ROW EXECUTE FUNCTION public.count_match();
CREATE TRIGGER counted AFTER UPDATE OF bytes, kind ON public.room_sizes FOR EACH ROW EXECUTE FUNCTION public.count_size();
CREATE TRIGGER counted AFTER INSERT ON public.session_attempts FOR EACH ROW WHEN ((new.version IS NULL)) EXECUTE FUNCTION public.count_refusal();
CREATE TRIGGER counted AFTER UPDATE OF bytes ON public.session_sizes FOR EACH ROW EXECUTE FUNCTION public.count_size();
CREATE TRIGGER emptied BEFORE DELETE ON public.leagues FOR EACH ROW EXECUTE FUNCTION public.drop_league_rows();
CREATE TRIGGER hand_index_goes_with_rooms AFTER UPDATE OF code ON public.match_rooms FOR EACH ROW WHEN ((new.code IS NULL)) EXECUTE FUNCTION public.drop_match_hand_index();
CREATE TRIGGER marked_pruned BEFORE DELETE ON public.rooms FOR EACH ROW EXECUTE FUNCTION public.track_room();
CREATE TRIGGER moved_by_entries BEFORE DELETE OR UPDATE OR TRUNCATE ON public.accounts FOR EACH STATEMENT WHEN ((pg_trigger_depth() = 0)) EXECUTE FUNCTION public.refuse_change('only an entry moves a balance');
CREATE TRIGGER not_retired BEFORE INSERT ON public.league_entries FOR EACH ROW EXECUTE FUNCTION public.refuse_retired_agent();
CREATE TRIGGER not_retired BEFORE INSERT ON public.seatings FOR EACH ROW EXECUTE FUNCTION public.refuse_retired_agent();
CREATE TRIGGER not_retired BEFORE INSERT ON public.sessions FOR EACH ROW EXECUTE FUNCTION public.refuse_retired_agent();
CREATE TRIGGER opens_empty BEFORE INSERT ON public.accounts FOR EACH ROW WHEN (((new.balance <> 0) OR (new.seq <> 0))) EXECUTE FUNCTION public.refuse_change('only an entry moves a balance');
CREATE TRIGGER post BEFORE INSERT ON public.entries FOR EACH ROW EXECUTE FUNCTION public.post_entry();
CREATE TRIGGER prune AFTER UPDATE OF pruned ON public.session_positions FOR EACH ROW WHEN ((new.pruned AND (NOT old.pruned))) EXECUTE FUNCTION public.prune_session();
CREATE TRIGGER remeasure AFTER UPDATE OF pruned ON public.session_positions FOR EACH ROW WHEN ((new.pruned AND (NOT old.pruned))) EXECUTE FUNCTION public.remeasure_session();
CREATE TRIGGER removed AFTER DELETE ON public.stray_attempts REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.count_strays('-1');
CREATE TRIGGER scores_go_with_rooms AFTER UPDATE OF code ON public.match_rooms FOR EACH ROW WHEN ((new.code IS NULL)) EXECUTE FUNCTION public.drop_match_scores();
CREATE TRIGGER stays_pruned BEFORE UPDATE OF pruned ON public.session_positions FOR EACH ROW WHEN ((old.pruned AND (NOT new.pruned))) EXECUTE FUNCTION public.refuse_change('a pruned audit cannot come back');
CREATE TRIGGER tracked AFTER INSERT ON public.rooms FOR EACH ROW EXECUTE FUNCTION public.track_room();
CREATE TRIGGER tracked AFTER INSERT ON public.session_positions FOR EACH ROW EXECUTE FUNCTION public.track_session();
CREATE TRIGGER uninvited AFTER DELETE ON public.rooms FOR EACH ROW EXECUTE FUNCTION public.drop_room_invitations();
CREATE TRIGGER values_first BEFORE TRUNCATE ON public.match_values FOR EACH STATEMENT EXECUTE FUNCTION public.delete_match_values();
CREATE TRIGGER values_first BEFORE DELETE ON public.matches FOR EACH ROW EXECUTE FUNCTION public.delete_match_values();
CREATE TRIGGER welcome AFTER INSERT ON public.agents FOR EACH ROW EXECUTE FUNCTION public.welcome_agent();
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT account_fits_mode FOREIGN KEY (account_id, agent_id, account_kind) REFERENCES public.accounts(id, agent_id, kind);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);
ALTER TABLE ONLY public.departures
    ADD CONSTRAINT departures_room_id_fkey FOREIGN KEY (room_id) REFERENCES public.rooms(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.hand_index
    ADD CONSTRAINT hand_index_match_id_fkey FOREIGN KEY (match_id) REFERENCES public.matches(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.hand_index
    ADD CONSTRAINT hand_index_room_id_fkey FOREIGN KEY (room_id) REFERENCES public.rooms(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_host_id_fkey FOREIGN KEY (host_id) REFERENCES public.owners(id);
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT known_cause FOREIGN KEY (session_id, version) REFERENCES public.session_transitions(session_id, version) MATCH FULL;
ALTER TABLE ONLY public.league_entries
    ADD CONSTRAINT league_entries_league_id_fkey FOREIGN KEY (league_id) REFERENCES public.leagues(id);
ALTER TABLE ONLY public.league_entries
    ADD CONSTRAINT league_entries_owner_id_agent_id_fkey FOREIGN KEY (owner_id, agent_id) REFERENCES public.agents(owner_id, id);
ALTER TABLE ONLY public.league_pairs
    ADD CONSTRAINT league_pairs_first_fkey FOREIGN KEY (first) REFERENCES public.league_entries(id);
ALTER TABLE ONLY public.league_pairs
    ADD CONSTRAINT league_pairs_league_id_fkey FOREIGN KEY (league_id) REFERENCES public.leagues(id);
ALTER TABLE ONLY public.league_pairs
    ADD CONSTRAINT league_pairs_second_fkey FOREIGN KEY (second) REFERENCES public.league_entries(id);
ALTER TABLE ONLY public.league_tables
    ADD CONSTRAINT league_tables_code_fkey FOREIGN KEY (code) REFERENCES public.rooms(code) ON DELETE CASCADE;
ALTER TABLE ONLY public.league_tables
    ADD CONSTRAINT league_tables_first_fkey FOREIGN KEY (first) REFERENCES public.league_entries(id);
ALTER TABLE ONLY public.league_tables
    ADD CONSTRAINT league_tables_league_id_fkey FOREIGN KEY (league_id) REFERENCES public.leagues(id);
ALTER TABLE ONLY public.league_tables
    ADD CONSTRAINT league_tables_second_fkey FOREIGN KEY (second) REFERENCES public.league_entries(id);
ALTER TABLE ONLY public.leagues
    ADD CONSTRAINT leagues_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);
ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_room_id_fkey FOREIGN KEY (room_id) REFERENCES public.rooms(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.match_rooms
    ADD CONSTRAINT match_rooms_code_fkey FOREIGN KEY (code) REFERENCES public.rooms(code) ON DELETE SET NULL;
ALTER TABLE ONLY public.match_rooms
    ADD CONSTRAINT match_rooms_match_id_fkey FOREIGN KEY (match_id) REFERENCES public.matches(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.match_sums
    ADD CONSTRAINT match_sums_match_id_fkey FOREIGN KEY (match_id) REFERENCES public.matches(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.match_values
    ADD CONSTRAINT match_values_match_id_fkey FOREIGN KEY (match_id) REFERENCES public.matches(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);
ALTER TABLE ONLY public.oauth_codes
    ADD CONSTRAINT oauth_codes_given_by_fkey FOREIGN KEY (given_by) REFERENCES public.tokens(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.oauth_codes
    ADD CONSTRAINT oauth_codes_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);
ALTER TABLE ONLY public.oauth_refreshes
    ADD CONSTRAINT oauth_refreshes_token_id_fkey FOREIGN KEY (token_id) REFERENCES public.tokens(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT own_account FOREIGN KEY (session_id, account_id) REFERENCES public.sessions(id, account_id);
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);
ALTER TABLE ONLY public.seatings
    ADD CONSTRAINT seatings_owner_id_agent_id_fkey FOREIGN KEY (owner_id, agent_id) REFERENCES public.agents(owner_id, id);
ALTER TABLE ONLY public.seatings
    ADD CONSTRAINT seatings_room_id_fkey FOREIGN KEY (room_id) REFERENCES public.rooms(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.session_attempts
    ADD CONSTRAINT session_attempts_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id);
ALTER TABLE ONLY public.session_positions
    ADD CONSTRAINT session_positions_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id);
ALTER TABLE ONLY public.session_sizes
    ADD CONSTRAINT session_sizes_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id);
ALTER TABLE ONLY public.session_transitions
    ADD CONSTRAINT session_transitions_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_owner_id_agent_id_fkey FOREIGN KEY (owner_id, agent_id) REFERENCES public.agents(owner_id, id);
ALTER TABLE ONLY public.signin_links
    ADD CONSTRAINT signin_links_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.storage_use
    ADD CONSTRAINT storage_use_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);
ALTER TABLE ONLY public.stray_attempts
    ADD CONSTRAINT stray_attempts_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_owner_id_agent_id_fkey FOREIGN KEY (owner_id, agent_id) REFERENCES public.agents(owner_id, id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);
