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
CREATE FUNCTION public.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = format('%s on %s is refused: %s', TG_OP, TG_TABLE_NAME, TG_ARGV[0]);
END $$;
CREATE FUNCTION public.welcome_agent() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM open_account(NEW.id);
    RETURN NULL;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.accounts (
    id bigint NOT NULL,
    agent_id bigint NOT NULL,
    kind text NOT NULL,
    balance bigint DEFAULT 0 NOT NULL,
    seq bigint DEFAULT 0 NOT NULL,
    CONSTRAINT accounts_kind_check CHECK ((kind = ANY (ARRAY['persistent'::text, 'deterministic'::text]))),
    CONSTRAINT never_negative CHECK ((balance >= 0))
)
WITH (fillfactor='70');
ALTER TABLE public.accounts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.accounts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.agents (
    id bigint NOT NULL,
    owner_id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT agents_name_check CHECK ((name ~ '^[A-Za-z0-9._-]{1,40}$'::text))
);
ALTER TABLE public.agents ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.agents_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.anonymous_attempts (
    day date NOT NULL,
    count bigint NOT NULL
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
CREATE TABLE public.leases (
    room_id bigint NOT NULL,
    epoch bigint DEFAULT 0 NOT NULL,
    node_id bigint,
    since timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.match_rooms (
    match_id bigint NOT NULL,
    number bigint NOT NULL,
    code text NOT NULL
);
CREATE TABLE public.matches (
    id bigint NOT NULL,
    name text NOT NULL,
    owner_id bigint NOT NULL,
    declaration jsonb NOT NULL,
    method jsonb NOT NULL,
    seed text NOT NULL,
    resume_key bytea,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    ended_at timestamp with time zone
);
ALTER TABLE public.matches ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.matches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.nodes (
    id bigint NOT NULL,
    address text NOT NULL,
    secret text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
ALTER TABLE public.nodes ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.nodes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
CREATE TABLE public.oauth_refreshes (
    token_id bigint NOT NULL,
    client_id text NOT NULL,
    family_hash bytea NOT NULL,
    hash bytea NOT NULL,
    previous_hash bytea,
    salt text DEFAULT ''::text NOT NULL,
    rotated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.owners (
    id bigint NOT NULL,
    issuer text NOT NULL,
    subject text NOT NULL,
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.owners ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.owners_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.refusals (
    room_id bigint NOT NULL,
    id bigint NOT NULL,
    body bytea NOT NULL
);
CREATE TABLE public.rooms (
    id bigint NOT NULL,
    code text NOT NULL,
    owner_id bigint NOT NULL,
    listed boolean NOT NULL,
    config jsonb NOT NULL,
    environment jsonb NOT NULL,
    seed text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone
);
ALTER TABLE public.rooms ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.rooms_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.seatings (
    room_id bigint NOT NULL,
    seq bigint NOT NULL,
    owner_id bigint NOT NULL,
    agent_id bigint NOT NULL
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
    moved_at timestamp with time zone DEFAULT now() NOT NULL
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
    id bigint NOT NULL,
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
ALTER TABLE public.sessions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.sessions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
CREATE TABLE public.stray_attempts (
    owner_id bigint NOT NULL,
    id bigint NOT NULL,
    body bytea NOT NULL
);
ALTER TABLE public.stray_attempts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.stray_attempts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.tokens (
    id bigint NOT NULL,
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
ALTER TABLE public.tokens ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.tokens_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.transitions (
    room_id bigint NOT NULL,
    seq bigint NOT NULL,
    hand bigint,
    version bigint,
    body bytea NOT NULL
);
INSERT INTO public.accounts OVERRIDING SYSTEM VALUE VALUES
	(2, 2, 'persistent', 1000000, 1),
	(1, 1, 'persistent', 1000350, 7),
	(3, 3, 'persistent', 1000000, 1);
INSERT INTO public.agents OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'ada', '2026-12-31 09:57:45.721169+00'),
	(2, 3, 'kim', '2026-12-31 09:57:45.737793+00'),
	(3, 1, 'mine', '2026-12-31 09:57:46.123064+00');
INSERT INTO public.entries VALUES
	(1, 1, 1000000, 1000000, NULL, NULL, '2026-12-31 09:57:45.721169+00', 'grant', 'new_agent'),
	(2, 1, 1000000, 1000000, NULL, NULL, '2026-12-31 09:57:45.737793+00', 'grant', 'new_agent'),
	(1, 2, -50, 999950, 1, 1, '2026-12-31 09:57:46.026045+00', 'wager', NULL),
	(1, 3, -50, 999900, 1, 2, '2026-12-31 09:57:46.047632+00', 'wager', NULL),
	(1, 4, -350, 999550, 1, 3, '2026-12-31 09:57:46.055204+00', 'wager', NULL),
	(1, 5, 900, 1000450, 1, 6, '2026-12-31 09:57:46.080644+00', 'settlement', NULL),
	(1, 6, -50, 1000400, 2, 1, '2026-12-31 09:57:46.085241+00', 'wager', NULL),
	(1, 7, -50, 1000350, 2, 2, '2026-12-31 09:57:46.092452+00', 'wager', NULL),
	(3, 1, 1000000, 1000000, NULL, NULL, '2026-12-31 09:57:46.123064+00', 'grant', 'new_agent');
INSERT INTO public.goose_db_version VALUES
	(1, 0, true, '2026-12-31 09:57:45.195043'),
	(2, 1, true, '2026-12-31 09:57:45.200954'),
	(3, 2, true, '2026-12-31 09:57:45.254783'),
	(4, 3, true, '2026-12-31 09:57:45.325461'),
	(5, 4, true, '2026-12-31 09:57:45.427616'),
	(6, 5, true, '2026-12-31 09:57:45.466275');
INSERT INTO public.leases VALUES
	(1, 1, 1, '2026-12-31 09:57:45.933572+00'),
	(2, 1, NULL, '2026-12-31 09:57:46.148075+00'),
	(3, 1, NULL, '2026-12-31 09:57:46.171044+00'),
	(4, 1, NULL, '2026-12-31 09:57:46.181338+00'),
	(5, 1, 1, '2026-12-31 09:57:46.32806+00'),
	(6, 1, 1, '2026-12-31 09:57:46.330182+00'),
	(7, 1, 1, '2026-12-31 09:57:46.341051+00');
INSERT INTO public.match_rooms VALUES
	(1, 1, '7WPK48PV'),
	(1, 0, 'CW5JNS3K'),
	(1, 2, '592XP2DZ'),
	(2, 2, 'WRHKZQ15'),
	(2, 0, 'GM7DTQ6W'),
	(2, 1, 'A1559APM');
INSERT INTO public.matches OVERRIDING SYSTEM VALUE VALUES
	(1, 'vnrw2hae5ujo', 1, '{"ante": 0, "hands": 9, "stack": 10000, "turn_ms": 30000, "entrants": [{"name": "mine", "agent": "mine"}, {"name": "house:caller", "agent": "house:caller", "house": "caller"}, {"name": "house:solid", "agent": "house:solid", "house": "solid"}], "headline": "control_variate", "big_blind": 100, "room_hands": 25, "small_blind": 50, "until_decided": false}', '{"house_version": "1", "seed_known_by": "owner", "value_version": "1"}', 's', '\x1aec1a2cd559738ed8626efe2c25eb961f69af2ca25b77bb1244865bf13d422e', '2026-12-31 09:57:46.125236+00', '2026-12-31 09:57:46.265087+00'),
	(2, '2dw7km2czlc5', 1, '{"ante": 0, "hands": 9, "stack": 10000, "turn_ms": 30000, "entrants": [{"name": "mine", "agent": "mine"}, {"name": "house:caller", "agent": "house:caller", "house": "caller"}, {"name": "house:solid", "agent": "house:solid", "house": "solid"}], "headline": "control_variate", "big_blind": 100, "room_hands": 25, "small_blind": 50, "until_decided": false}', '{"house_version": "1", "seed_known_by": "owner", "value_version": "1"}', 's', '\x1aec1a2cd559738ed8626efe2c25eb961f69af2ca25b77bb1244865bf13d422e', '2026-12-31 09:57:46.300139+00', NULL);
INSERT INTO public.oauth_clients VALUES
	('EJK6VD4YGVWWYCR25LRE3NGARR', 'c', '{http://127.0.0.1/callback}', NULL, true, '2227-12-31 09:57:45.921867+00');
INSERT INTO public.oauth_codes VALUES
	('\xafc35fbaddd6793c958445a4070cc54395bd8f3af69c0c9f7794d5c9cca080b5', 1, 0, 4, 'EJK6VD4YGVWWYCR25LRE3NGARR', 'c', 'http://127.0.0.1/callback', 'CrlVwe1WSHWuTQYh3iczmx3aS-faRx6C92k9_hNxl4A', 'http://cardroom.test/mcp', 5, '2026-12-31 10:02:45.908526+00');
INSERT INTO public.oauth_refreshes VALUES
	(5, 'EJK6VD4YGVWWYCR25LRE3NGARR', '\xce836a2737c018eee3f9625b2879ab378d1813ad6848f6576457cd7a9cc73148', '\x069e338b42f5e207088ee047c54db5980f9cf7f5d2160b7a3a2b5fe8114b77e9', '\xc99237948fc6834cdc7ca180245e5f4dee1463cbc87c740167610069aab80524', '2DWF6KBVG77EZKLIDTCKQQFU7R', '2026-12-31 09:57:45.921867+00');
INSERT INTO public.owners OVERRIDING SYSTEM VALUE VALUES
	(3, 'operator', 'kim', 'Kim', '2026-12-31 09:57:45.704594+00'),
	(1, 'local', 'local', 'Local Owner', '2026-12-31 09:57:45.506697+00');
INSERT INTO public.rooms OVERRIDING SYSTEM VALUE VALUES
	(1, 'HAPSKMQJ', 1, false, '{"ante": 0, "name": "", "hands": 3, "house": ["solid"], "seats": 3, "stack": 10000, "stacks": "carry", "invited": ["ada", "kim"], "pace_ms": 0, "turn_ms": 86400000, "big_blind": 100, "visibility": "unlisted", "house_seats": [2], "min_players": 3, "small_blind": 50, "sit_out_after": 3}', '{"game": "holdem", "blind": false, "rules_hash": "adc49d3bf9ce58a377cb6564c8425bb0d04c25b675da5b60f8037a6db09239f7", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:0a44aeafc61fa52d", "game_version": "1", "seed_disclosure": "caller_known"}', 'k', '2026-12-31 09:57:45.927799+00', NULL),
	(2, '7WPK48PV', 1, false, '{"ante": 0, "name": "Match round 0, rotation 1", "hands": 3, "house": ["caller", "solid"], "seats": 3, "stack": 10000, "stacks": "reset", "invited": ["mine"], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [2, 0], "min_players": 3, "small_blind": 50, "sit_out_after": 0}', '{"game": "holdem", "blind": false, "rules_hash": "8041f63b4cb62ab25905151f8d937389aa0a89d93fef0525a563a15371d8645c", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:0a44aeafc61fa52d", "game_version": "1", "seed_disclosure": "caller_known"}', '1fde6d47403547756473d8e3ab6b55df3727b6c7fb18f8b8841246c6b508bc68', '2026-12-31 09:57:46.135841+00', '2026-12-31 09:57:46.203442+00'),
	(3, 'CW5JNS3K', 1, false, '{"ante": 0, "name": "Match round 0, rotation 0", "hands": 3, "house": ["caller", "solid"], "seats": 3, "stack": 10000, "stacks": "reset", "invited": ["mine"], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [1, 2], "min_players": 3, "small_blind": 50, "sit_out_after": 0}', '{"game": "holdem", "blind": false, "rules_hash": "8041f63b4cb62ab25905151f8d937389aa0a89d93fef0525a563a15371d8645c", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:0a44aeafc61fa52d", "game_version": "1", "seed_disclosure": "caller_known"}', '1fde6d47403547756473d8e3ab6b55df3727b6c7fb18f8b8841246c6b508bc68', '2026-12-31 09:57:46.15385+00', '2026-12-31 09:57:46.234674+00'),
	(4, '592XP2DZ', 1, false, '{"ante": 0, "name": "Match round 0, rotation 2", "hands": 3, "house": ["caller", "solid"], "seats": 3, "stack": 10000, "stacks": "reset", "invited": ["mine"], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [0, 1], "min_players": 3, "small_blind": 50, "sit_out_after": 0}', '{"game": "holdem", "blind": false, "rules_hash": "8041f63b4cb62ab25905151f8d937389aa0a89d93fef0525a563a15371d8645c", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:0a44aeafc61fa52d", "game_version": "1", "seed_disclosure": "caller_known"}', '1fde6d47403547756473d8e3ab6b55df3727b6c7fb18f8b8841246c6b508bc68', '2026-12-31 09:57:46.157136+00', '2026-12-31 09:57:46.235602+00'),
	(5, 'WRHKZQ15', 1, false, '{"ante": 0, "name": "Match round 0, rotation 2", "hands": 3, "house": ["caller", "solid"], "seats": 3, "stack": 10000, "stacks": "reset", "invited": ["mine"], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [0, 1], "min_players": 3, "small_blind": 50, "sit_out_after": 0}', '{"game": "holdem", "blind": false, "rules_hash": "8041f63b4cb62ab25905151f8d937389aa0a89d93fef0525a563a15371d8645c", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:0a44aeafc61fa52d", "game_version": "1", "seed_disclosure": "caller_known"}', '1fde6d47403547756473d8e3ab6b55df3727b6c7fb18f8b8841246c6b508bc68', '2026-12-31 09:57:46.312115+00', NULL),
	(6, 'GM7DTQ6W', 1, false, '{"ante": 0, "name": "Match round 0, rotation 0", "hands": 3, "house": ["caller", "solid"], "seats": 3, "stack": 10000, "stacks": "reset", "invited": ["mine"], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [1, 2], "min_players": 3, "small_blind": 50, "sit_out_after": 0}', '{"game": "holdem", "blind": false, "rules_hash": "8041f63b4cb62ab25905151f8d937389aa0a89d93fef0525a563a15371d8645c", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:0a44aeafc61fa52d", "game_version": "1", "seed_disclosure": "caller_known"}', '1fde6d47403547756473d8e3ab6b55df3727b6c7fb18f8b8841246c6b508bc68', '2026-12-31 09:57:46.311955+00', NULL),
	(7, 'A1559APM', 1, false, '{"ante": 0, "name": "Match round 0, rotation 1", "hands": 3, "house": ["caller", "solid"], "seats": 3, "stack": 10000, "stacks": "reset", "invited": ["mine"], "pace_ms": 0, "turn_ms": 30000, "big_blind": 100, "visibility": "unlisted", "house_seats": [2, 0], "min_players": 3, "small_blind": 50, "sit_out_after": 0}', '{"game": "holdem", "blind": false, "rules_hash": "8041f63b4cb62ab25905151f8d937389aa0a89d93fef0525a563a15371d8645c", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:0a44aeafc61fa52d", "game_version": "1", "seed_disclosure": "caller_known"}', '1fde6d47403547756473d8e3ab6b55df3727b6c7fb18f8b8841246c6b508bc68', '2026-12-31 09:57:46.313987+00', NULL);
INSERT INTO public.seatings VALUES
	(1, 2, 1, 1),
	(1, 3, 3, 2),
	(2, 3, 1, 3),
	(3, 3, 1, 3),
	(4, 3, 1, 3),
	(6, 3, 1, 3),
	(5, 3, 1, 3),
	(7, 3, 1, 3);
INSERT INTO public.session_attempts VALUES
	(1, 1, 2, 2, 'a85795dfa5cb43d78a628801e5b2d800', '{"type":"observation","game":"holdem","version":1,"status":"active","round":1,"rounds":1,"balance":999950,"legal":[{"type":"fold"},{"type":"call","amount":50},{"type":"raise","min":200,"max":10000}],"seat":0,"hole":["Tc","Ac"],"hand":1,"street":"preflop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":150,"seats":[{"seat":0,"agent":"agent","stack":9950,"bet":50,"status":"active"},{"seat":1,"agent":"house:solid","stack":9900,"bet":100,"status":"active"}],"history":[]}', '\x7b226964223a312c226174223a22323032362d31322d33315430393a35373a34362e3034373234385a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a2263616c6c227d2c2265787065637465645f76657273696f6e223a312c2264656c6976657265645f76657273696f6e223a312c22746f6f6b5f6d73223a32312e38342c226964656d706f74656e63795f6b6579223a226138353739356466613563623433643738613632383830316535623264383030222c2272657175657374223a227b5c22616374696f6e5c223a207b5c22747970655c223a205c2263616c6c5c227d2c205c2265787065637465645f76657273696f6e5c223a20312c205c226964656d706f74656e63795f6b65795c223a205c2261383537393564666135636234336437386136323838303165356232643830305c227d227d'),
	(1, 2, 3, 3, '03d255cb4cf5478ca93a40c46dc69db2', '{"type":"observation","game":"holdem","version":2,"status":"active","round":1,"rounds":1,"balance":999900,"legal":[{"type":"fold"},{"type":"call","amount":350},{"type":"raise","min":800,"max":10000}],"seat":0,"hole":["Tc","Ac"],"hand":1,"street":"preflop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":550,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":450,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450}]}', '\x7b226964223a322c226174223a22323032362d31322d33315430393a35373a34362e3035343936335a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a2263616c6c227d2c2265787065637465645f76657273696f6e223a322c2264656c6976657265645f76657273696f6e223a322c22746f6f6b5f6d73223a372e3632362c226964656d706f74656e63795f6b6579223a223033643235356362346366353437386361393361343063343664633639646232222c2272657175657374223a227b5c22616374696f6e5c223a207b5c22747970655c223a205c2263616c6c5c227d2c205c2265787065637465645f76657273696f6e5c223a20322c205c226964656d706f74656e63795f6b65795c223a205c2230336432353563623463663534373863613933613430633436646336396462325c227d227d'),
	(1, 3, 4, 4, 'fa880484a8264f76a9c9dddbd5788d72', '{"type":"observation","game":"holdem","version":3,"status":"active","round":1,"rounds":1,"balance":999550,"legal":[{"type":"fold"},{"type":"check"},{"type":"raise","min":100,"max":9550}],"seat":0,"hole":["Tc","Ac"],"hand":1,"street":"flop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Td","Js","Kh"],"pot":900,"seats":[{"seat":0,"agent":"agent","stack":9550,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450},{"street":"preflop","seat":0,"type":"call","amount":350},{"street":"flop","seat":1,"type":"check"}]}', '\x7b226964223a332c226174223a22323032362d31322d33315430393a35373a34362e3036323934395a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22636865636b227d2c2265787065637465645f76657273696f6e223a332c2264656c6976657265645f76657273696f6e223a332c22746f6f6b5f6d73223a372e3839332c226964656d706f74656e63795f6b6579223a226661383830343834613832363466373661396339646464626435373838643732222c2272657175657374223a227b5c22616374696f6e5c223a207b5c22747970655c223a205c22636865636b5c227d2c205c2265787065637465645f76657273696f6e5c223a20332c205c226964656d706f74656e63795f6b65795c223a205c2266613838303438346138323634663736613963396464646264353738386437325c227d227d'),
	(1, 4, 4, 5, '5a497133e6664808b4ec3250d10319ab', '{"type":"observation","game":"holdem","version":4,"status":"active","round":1,"rounds":1,"balance":999550,"legal":[{"type":"fold"},{"type":"check"},{"type":"raise","min":100,"max":9550}],"seat":0,"hole":["Tc","Ac"],"hand":1,"street":"turn","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Td","Js","Kh","Kd"],"pot":900,"seats":[{"seat":0,"agent":"agent","stack":9550,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450},{"street":"preflop","seat":0,"type":"call","amount":350},{"street":"flop","seat":1,"type":"check"},{"street":"flop","seat":0,"type":"check"},{"street":"turn","seat":1,"type":"check"}]}', '\x7b226964223a342c226174223a22323032362d31322d33315430393a35373a34362e3037343331365a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22636865636b227d2c2265787065637465645f76657273696f6e223a342c2264656c6976657265645f76657273696f6e223a342c22746f6f6b5f6d73223a31312e3234312c226964656d706f74656e63795f6b6579223a223561343937313333653636363438303862346563333235306431303331396162222c2272657175657374223a227b5c22616374696f6e5c223a207b5c22747970655c223a205c22636865636b5c227d2c205c2265787065637465645f76657273696f6e5c223a20342c205c226964656d706f74656e63795f6b65795c223a205c2235613439373133336536363634383038623465633332353064313033313961625c227d227d'),
	(1, 5, 4, 6, '32893814e8a84cc28d121567444a0182', '{"type":"observation","game":"holdem","version":5,"status":"active","round":1,"rounds":1,"balance":999550,"legal":[{"type":"fold"},{"type":"check"},{"type":"raise","min":100,"max":9550}],"seat":0,"hole":["Tc","Ac"],"hand":1,"street":"river","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Td","Js","Kh","Kd","9d"],"pot":900,"seats":[{"seat":0,"agent":"agent","stack":9550,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450},{"street":"preflop","seat":0,"type":"call","amount":350},{"street":"flop","seat":1,"type":"check"},{"street":"flop","seat":0,"type":"check"},{"street":"turn","seat":1,"type":"check"},{"street":"turn","seat":0,"type":"check"},{"street":"river","seat":1,"type":"check"}]}', '\x7b226964223a352c226174223a22323032362d31322d33315430393a35373a34362e3038303235395a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22636865636b227d2c2265787065637465645f76657273696f6e223a352c2264656c6976657265645f76657273696f6e223a352c22746f6f6b5f6d73223a352e3832392c226964656d706f74656e63795f6b6579223a223332383933383134653861383463633238643132313536373434346130313832222c2272657175657374223a227b5c22616374696f6e5c223a207b5c22747970655c223a205c22636865636b5c227d2c205c2265787065637465645f76657273696f6e5c223a20352c205c226964656d706f74656e63795f6b65795c223a205c2233323839333831346538613834636332386431323135363734343461303138325c227d227d'),
	(2, 1, 6, 2, '04a31ea6950a4f3fa7975a49c294371a', '{"type":"observation","game":"holdem","version":1,"status":"active","round":1,"rounds":3,"balance":1000400,"legal":[{"type":"fold"},{"type":"call","amount":50},{"type":"raise","min":200,"max":10000}],"seat":0,"hole":["4d","5s"],"hand":1,"street":"preflop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":150,"seats":[{"seat":0,"agent":"agent","stack":9950,"bet":50,"status":"active"},{"seat":1,"agent":"house:caller","stack":9900,"bet":100,"status":"active"}],"history":[]}', '\x7b226964223a312c226174223a22323032362d31322d33315430393a35373a34362e3039323232365a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a2263616c6c227d2c2265787065637465645f76657273696f6e223a312c2264656c6976657265645f76657273696f6e223a312c22746f6f6b5f6d73223a372e3035392c226964656d706f74656e63795f6b6579223a223034613331656136393530613466336661373937356134396332393433373161222c2272657175657374223a227b5c22616374696f6e5c223a207b5c22747970655c223a205c2263616c6c5c227d2c205c2265787065637465645f76657273696f6e5c223a20312c205c226964656d706f74656e63795f6b65795c223a205c2230346133316561363935306134663366613739373561343963323934333731615c227d227d');
INSERT INTO public.session_positions VALUES
	(1, 1, 'completed', 'rounds_played', 6, 5, 6, 5, 1000450, 1, 450, 0, '\x7b22737461636b223a31303030302c22616374696f6e73223a5b7b2274797065223a2263616c6c222c22616d6f756e74223a35307d2c7b2274797065223a227261697365222c22746f223a3435307d2c7b2274797065223a2263616c6c222c22616d6f756e74223a3335307d2c7b2274797065223a22636865636b227d2c7b2274797065223a22636865636b227d2c7b2274797065223a22636865636b227d2c7b2274797065223a22636865636b227d2c7b2274797065223a22636865636b227d2c7b2274797065223a22636865636b227d5d7d', '{sha256:0a44aeafc61fa52d}', 0, '2026-12-31 09:57:46.080644+00'),
	(2, 1, 'active', '', 2, 1, 2, 7, 1000350, 0, 0, 100, '\x7b22737461636b223a31303030302c22616374696f6e73223a5b7b2274797065223a2263616c6c222c22616d6f756e74223a35307d2c7b2274797065223a22636865636b227d2c7b2274797065223a22636865636b227d5d7d', '{sha256:0a44aeafc61fa52d}', 0, '2026-12-31 09:57:46.092452+00');
INSERT INTO public.session_transitions VALUES
	(1, 1, '2026-12-31 09:57:46.025408+00', 1, 1, 2, 999950, false, 'active', '{"seat":0,"hole":["Tc","Ac"],"hand":1,"street":"preflop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":150,"seats":[{"seat":0,"agent":"agent","stack":9950,"bet":50,"status":"active"},{"seat":1,"agent":"house:solid","stack":9900,"bet":100,"status":"active"}],"history":[]}', '[{"seq":1,"type":"hand_started","hand":1,"button":0,"seats":[{"seat":0,"agent":"agent","stack":10000,"net":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":10000,"net":0,"status":"active"}]},{"seq":2,"type":"blind_posted","hand":1,"seat":0,"amount":50},{"seq":3,"type":"blind_posted","hand":1,"seat":1,"amount":100,"to_act":0}]', '[]'),
	(1, 2, '2026-12-31 09:57:46.047337+00', 1, 2, 3, 999900, true, 'active', '{"seat":0,"hole":["Tc","Ac"],"hand":1,"street":"preflop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":550,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":100,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":450,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450}]}', '[{"seq":4,"type":"acted","hand":1,"seat":0,"action":{"type":"call","amount":50},"timed_out":false,"to_act":1},{"seq":5,"type":"acted","hand":1,"seat":1,"action":{"type":"raise","to":450},"timed_out":false,"to_act":0}]', '[]'),
	(1, 3, '2026-12-31 09:57:46.055056+00', 1, 3, 4, 999550, true, 'active', '{"seat":0,"hole":["Tc","Ac"],"hand":1,"street":"flop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Td","Js","Kh"],"pot":900,"seats":[{"seat":0,"agent":"agent","stack":9550,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450},{"street":"preflop","seat":0,"type":"call","amount":350},{"street":"flop","seat":1,"type":"check"}]}', '[{"seq":6,"type":"acted","hand":1,"seat":0,"action":{"type":"call","amount":350},"timed_out":false},{"seq":7,"type":"board_dealt","hand":1,"cards":["Td","Js","Kh"],"to_act":1},{"seq":8,"type":"acted","hand":1,"seat":1,"action":{"type":"check"},"timed_out":false,"to_act":0}]', '[]'),
	(1, 4, '2026-12-31 09:57:46.063075+00', 1, 4, 4, 999550, true, 'active', '{"seat":0,"hole":["Tc","Ac"],"hand":1,"street":"turn","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Td","Js","Kh","Kd"],"pot":900,"seats":[{"seat":0,"agent":"agent","stack":9550,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450},{"street":"preflop","seat":0,"type":"call","amount":350},{"street":"flop","seat":1,"type":"check"},{"street":"flop","seat":0,"type":"check"},{"street":"turn","seat":1,"type":"check"}]}', '[{"seq":9,"type":"acted","hand":1,"seat":0,"action":{"type":"check"},"timed_out":false},{"seq":10,"type":"board_dealt","hand":1,"cards":["Kd"],"to_act":1},{"seq":11,"type":"acted","hand":1,"seat":1,"action":{"type":"check"},"timed_out":false,"to_act":0}]', '[]'),
	(1, 5, '2026-12-31 09:57:46.07443+00', 1, 4, 4, 999550, true, 'active', '{"seat":0,"hole":["Tc","Ac"],"hand":1,"street":"river","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Td","Js","Kh","Kd","9d"],"pot":900,"seats":[{"seat":0,"agent":"agent","stack":9550,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450},{"street":"preflop","seat":0,"type":"call","amount":350},{"street":"flop","seat":1,"type":"check"},{"street":"flop","seat":0,"type":"check"},{"street":"turn","seat":1,"type":"check"},{"street":"turn","seat":0,"type":"check"},{"street":"river","seat":1,"type":"check"}]}', '[{"seq":12,"type":"acted","hand":1,"seat":0,"action":{"type":"check"},"timed_out":false},{"seq":13,"type":"board_dealt","hand":1,"cards":["9d"],"to_act":1},{"seq":14,"type":"acted","hand":1,"seat":1,"action":{"type":"check"},"timed_out":false,"to_act":0}]', '[]'),
	(1, 6, '2026-12-31 09:57:46.080404+00', 1, 4, 5, 1000450, true, 'completed', '{"seat":0,"hole":["Tc","Ac"],"hand":1,"street":"river","button":0,"to_act":null,"small_blind":50,"big_blind":100,"board":["Td","Js","Kh","Kd","9d"],"pot":900,"seats":[{"seat":0,"agent":"agent","stack":10450,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9550,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"raise","to":450},{"street":"preflop","seat":0,"type":"call","amount":350},{"street":"flop","seat":1,"type":"check"},{"street":"flop","seat":0,"type":"check"},{"street":"turn","seat":1,"type":"check"},{"street":"turn","seat":0,"type":"check"},{"street":"river","seat":1,"type":"check"},{"street":"river","seat":0,"type":"check"}],"result":{"net":[450,-450],"shown":[{"seat":1,"cards":["Ah","6s"]},{"seat":0,"cards":["Tc","Ac"]}]}}', '[{"seq":15,"type":"acted","hand":1,"seat":0,"action":{"type":"check"},"timed_out":false},{"seq":16,"type":"cards_shown","hand":1,"seat":1,"cards":["Ah","6s"]},{"seq":17,"type":"cards_shown","hand":1,"seat":0,"cards":["Tc","Ac"]},{"seq":18,"type":"pot_awarded","hand":1,"seat":0,"amount":900,"pot":0},{"seq":19,"type":"hand_ended","hand":1,"results":[{"seat":0,"net":450,"stack":10450},{"seat":1,"net":-450,"stack":9550}]}]', '[{"round":1,"net":450}]'),
	(2, 1, '2026-12-31 09:57:46.085167+00', 1, 5, 6, 1000400, false, 'active', '{"seat":0,"hole":["4d","5s"],"hand":1,"street":"preflop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":150,"seats":[{"seat":0,"agent":"agent","stack":9950,"bet":50,"status":"active"},{"seat":1,"agent":"house:caller","stack":9900,"bet":100,"status":"active"}],"history":[]}', '[{"seq":1,"type":"hand_started","hand":1,"button":0,"seats":[{"seat":0,"agent":"agent","stack":10000,"net":0,"status":"active"},{"seat":1,"agent":"house:caller","stack":10000,"net":0,"status":"active"}]},{"seq":2,"type":"blind_posted","hand":1,"seat":0,"amount":50},{"seq":3,"type":"blind_posted","hand":1,"seat":1,"amount":100,"to_act":0}]', '[]'),
	(2, 2, '2026-12-31 09:57:46.092315+00', 1, 6, 7, 1000350, true, 'active', '{"seat":0,"hole":["4d","5s"],"hand":1,"street":"flop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["7h","Jh","Ks"],"pot":200,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":0,"status":"active"},{"seat":1,"agent":"house:caller","stack":9900,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"check"},{"street":"flop","seat":1,"type":"check"}]}', '[{"seq":4,"type":"acted","hand":1,"seat":0,"action":{"type":"call","amount":50},"timed_out":false,"to_act":1},{"seq":5,"type":"acted","hand":1,"seat":1,"action":{"type":"check"},"timed_out":false},{"seq":6,"type":"board_dealt","hand":1,"cards":["7h","Jh","Ks"],"to_act":1},{"seq":7,"type":"acted","hand":1,"seat":1,"action":{"type":"check"},"timed_out":false,"to_act":0}]', '[]');
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES
	(1, 'exwqadyusrdg7znk', 1, 1, 1, 'simulation', DEFAULT, 'holdem', '1.1', '0e9bcd9c393db29de211b07ce287274a2804fe1d9d65215cda13db2cc6dd29fc', 'sha256-fisher-yates/1', '{"rounds":1,"house":["solid"],"small_blind":50,"big_blind":100,"stack":10000}', 1, 'e08c096b38c3496a55406db463f8b6db00bdb3fac42ea4557a7a93176f6ed2a7', NULL, '2026-12-31 09:57:46.025408+00'),
	(2, 'mwdgnq5udo2hog45', 1, 1, 1, 'simulation', DEFAULT, 'holdem', '1.1', 'c0cd5fd42134a846dc2a6497d7b54a8c77ea996a7238806ca6d0b9c29b44308f', 'sha256-fisher-yates/1', '{"rounds":3,"house":["caller"],"small_blind":50,"big_blind":100,"stack":10000}', 3, '26638dc127a458bdd466aff5bc5a0b26984cc2915b8284ee710eb53867e191d5', NULL, '2026-12-31 09:57:46.085167+00');
INSERT INTO public.signin_links VALUES
	('\x0958de6a0f2f7ea9ddbbe8686284545b56d4e2fe66bd272a145502cb00d48cf0', 1, '2227-01-01 09:57:45.657041+00'),
	('\x6e8887870101408cf10617fb3e971837f17ed4b4c826ca39b13dbaf99f243a1d', 1, '2227-01-01 09:57:45.89162+00');
INSERT INTO public.standings VALUES
	(1, 'holdem', 350, 1);
INSERT INTO public.tokens OVERRIDING SYSTEM VALUE VALUES
	(1, 1, NULL, 'api', 'the data folder''s token', '\xfd3cc72275004b23c2dbd322d5c3bc95d97b2c4cde430eed1ea63fe24255465b', '', '2026-12-31 09:57:45.512703+00', NULL, NULL),
	(2, 3, NULL, 'api', 'from the operator', '\xc5db1a38537a695a1aeafaad24164a290010bd306fe4da0694924a33b9cc5079', '', '2026-12-31 09:57:45.704594+00', NULL, NULL),
	(3, 1, 1, 'api', 'CI', '\x572e71d944b4dda841a71a368a2a7fb61814905d158a6db8e6fa6664d5933410', '', '2026-12-31 09:57:45.763888+00', NULL, NULL),
	(4, 1, NULL, 'browser', 'A browser', '\x68ae4763444b1d090ccac43b0f54526fccbcf18007521d0f6ec48fcad4c93c32', '', '2026-12-31 09:57:45.898197+00', NULL, '2227-01-30 09:57:45.896388+00'),
	(5, 1, NULL, 'mcp', 'c', '\x53e83e86f048f595d7ca59d0b5a3047221fa87aa970432791921db11eed65160', 'http://cardroom.test/mcp', '2026-12-31 09:57:45.911347+00', '2226-12-31 10:57:45.922477+00', '2227-01-30 09:57:45.922477+00');
INSERT INTO public.transitions VALUES
	(1, 1, NULL, NULL, '\x02deea9ae2e1fab106020000010416686f7573653a736f6c6964020e04a09c0116686f7573653a736f6c6964'),
	(1, 2, NULL, NULL, '\x02e4d39ce2e1fab106020000010006616461020e00a09c0106616461'),
	(1, 3, NULL, NULL, '\x02a8b59de2e1fab1060200000102066b696d020e02a09c01066b696d'),
	(1, 4, 1, 1, '\x02f4b59de2e1fab1060a0202000042d9f8b63022a2b1a4f0869d68680ebb7ac39693aec2a83099c51f96289cccfe3a1c64624c0c00144a243e4042221e284e5a56122a042c061800000606616461a09c01000000066b696da09c0100000016686f7573653a736f6c6964a09c010000000202640204c801'),
	(1, 7, NULL, NULL, '\x02da869ee2e1fab1060c040202000400c801c8019003a09c0102406638386630363238336530323462643138306437653430643837343338313033261563616c6c227d2c201220312c20132001227d02bec7ed0300020400000400c801'),
	(1, 8, NULL, NULL, '\x0286ca9ee2e1fab1060c06020402040064649003a09c0102403563636137343937316431303431633361613863353564623966323132346336261563616c6c227d2c201220322c20132001227d04c2e3a5030002040200040064'),
	(1, 9, NULL, NULL, '\x02acca9ee2e1fab1060c08020204020000009003a09c0100040404000200000800000656122a'),
	(1, 11, NULL, NULL, '\x02d28fa0e2e1fab1060c0a02040202000000c801d89a01024062313339626336393163613934363034386131613339636466623263666634652815636865636b227d2c201220342c20132001227d08fef2fd080002040200020000'),
	(1, 12, NULL, NULL, '\x02f08fa0e2e1fab1060c0c02000402000000c801d89a010002040400020000'),
	(1, 13, NULL, NULL, '\x02b6e6a0e2e1fab1060c0e02020002000000c801d89a01024035626635346162303265346634386233626135646466306130396237653766382815636865636b227d2c201220362c20132001227d0cccd7f80200040400000200000800000204'),
	(1, 15, NULL, NULL, '\x02e0d3a1e2e1fab1060c1002040202000000c801d89a01024030363037383462313133316434643733613637363538656632303561323433312815636865636b227d2c201220372c20132001227d0ed88ee6040002040200020000'),
	(1, 16, NULL, NULL, '\x02fcd3a1e2e1fab1060c1202000402000000c801d89a010002040400020000'),
	(1, 17, NULL, NULL, '\x029cf9a2e2e1fab1060c1402020002000000c801d89a01024063393933383666646531333734653931616165363831376566613938366633332815636865636b227d2c201220392c20132001227d12da8898080004040000020000080000022c'),
	(1, 19, NULL, NULL, '\x029eeea3e2e1fab1060c1602040202000000c801d89a01024064333130326263313033633634663933393866366163363364346530646430312a15636865636b227d2c20122031302c20132001227d14b4dacb050002040200020000'),
	(1, 20, NULL, NULL, '\x02b6eea3e2e1fab1060c1802000402000000c801d89a010002040400020000'),
	(1, 21, NULL, NULL, '\x02f8d8a4e2e1fab1060c1a02010002000000c801d89a01024038376661623063613062366334613762396235663061643662633239323965342a15636865636b227d2c20122031322c20132001227d18c6f99805000c0400000200000a02000464620a0400044c0c0a0000043a1c0c02d804001a00000600c701d89a01029003b09f0104c701d89a01'),
	(1, 27, 2, 14, '\x02a0d9a4e2e1fab1060a1c040200073869ccdf2583ecbf10cad302e73f8d75a6ea54fcd291ff16c2676ed19a54653e020a244e1e3c26106650161c52220c60283a34064456061802000606616461d89a01c7010000066b696db09f019003000016686f7573653a736f6c6964d89a01c70100000204640200c801'),
	(1, 30, NULL, NULL, '\x02d4b5a5e2e1fab1060c1e0404020400c801c8019003b09f0102406435303433356563333035333465363338653865623837626131386437316564281563616c6c227d2c20122031342c20132001227d1cc6f1d30400020402000400c801'),
	(1, 31, NULL, NULL, '\x02feb5a5e2e1fab1060c20040004040064649003d89a010002040400040064'),
	(1, 32, NULL, NULL, '\x02d2bfa6e2e1fab1060c22040400020000009003d89a01024062373236383963383433623534333764383230336439306462643232616138382a15636865636b227d2c20122031362c20132001227d20dcb5c6040004040000020000080000063a3406'),
	(1, 34, NULL, NULL, '\x02eebfa6e2e1fab1060c2404000402000000c8019099010002040400020000'),
	(2, 1, NULL, NULL, '\x02bcb2b4e2e1fab106020000010418686f7573653a63616c6c6572020e04a09c0118686f7573653a63616c6c6572'),
	(2, 2, NULL, NULL, '\x02beb2b4e2e1fab106020000010016686f7573653a736f6c6964020e00a09c0116686f7573653a736f6c6964'),
	(2, 3, NULL, NULL, '\x02dc98b6e2e1fab1060200000102086d696e65020e02a09c01086d696e65'),
	(2, 4, 1, 1, '\x02d299b6e2e1fab1060a02020000f5272a5dd5db3bd5939a47ad71f5045369d3576693b4467063690b2f4c3d640026301a5a620c28102e661c4658560a1e3814125034365e061800000616686f7573653a736f6c6964a09c01000000086d696e65a09c0100000018686f7573653a63616c6c6572a09c010000000202640204c801'),
	(2, 7, NULL, NULL, '\x02fa99b6e2e1fab1060c04020200000000c8019003a09c010002040000000000'),
	(2, 8, NULL, NULL, '\x02c8c9b6e2e1fab1060c06020402040064649003a09c0102104668677337696271387b162c177b2274797065223a202263616c6c227d2c12322c1301227d04acf2e9010002040200040064'),
	(2, 9, NULL, NULL, '\x0280cab6e2e1fab1060c08020204020000009003a09c01000404040002000008000006125034'),
	(3, 1, NULL, NULL, '\x02e6a8b6e2e1fab106020000010218686f7573653a63616c6c6572020e02a09c0118686f7573653a63616c6c6572'),
	(3, 2, NULL, NULL, '\x02e8a8b6e2e1fab106020000010416686f7573653a736f6c6964020e04a09c0116686f7573653a736f6c6964'),
	(2, 11, NULL, NULL, '\x02b0f7b6e2e1fab1060c0a02040202000000c801d89a0102104c6c6a6c464630773a7b162c177b2274797065223a2022636865636b227d2c12342c1301227d08ea90cc010002040200020000'),
	(2, 12, NULL, NULL, '\x02fcf7b6e2e1fab1060c0c02020402000000c801d89a0100040404000200000800000236'),
	(4, 1, NULL, NULL, '\x02b4dbb6e2e1fab106020000010018686f7573653a63616c6c6572020e00a09c0118686f7573653a63616c6c6572'),
	(4, 2, NULL, NULL, '\x02b6dbb6e2e1fab106020000010216686f7573653a736f6c6964020e02a09c0116686f7573653a736f6c6964'),
	(2, 14, NULL, NULL, '\x02ccd3b7e2e1fab1060c0e02040202000000c801d89a01021038355139673969683a7b162c177b2274797065223a2022636865636b227d2c12362c1301227d0ca0fa6d0002040200020000'),
	(2, 15, NULL, NULL, '\x0282d4b7e2e1fab1060c1002020402000000c801d89a010004040400020000080000025e'),
	(2, 17, NULL, NULL, '\x02d690b8e2e1fab1060c1202040202000000c801d89a0102104d765049364c39543a7b162c177b2274797065223a2022636865636b227d2c12382c1301227d10b29ca8020002040200020000'),
	(2, 18, NULL, NULL, '\x02d492b8e2e1fab1060c1402010402000000c801d89a01000a0404000200000a0200041a5a0a040004620c0c029003001a0000060000a09c0102c801e89d0104c701d89a01'),
	(2, 23, 2, 11, '\x02fc92b8e2e1fab1060a160402001597a5c5cc2295141cd9a11069e1b9f50cc7b043e3ecdb3a05210802ab3176aa564840165a225c4e082a2414040e2606343e4c3c125210061802000616686f7573653a736f6c6964a09c01000000086d696e65a09c01c801000018686f7573653a63616c6c6572a09c01c70100000204640200c801'),
	(3, 3, NULL, NULL, '\x0298a3b9e2e1fab1060200000100086d696e65020e00a09c01086d696e65'),
	(3, 4, 1, 1, '\x02d6a4b9e2e1fab1060a02020000f5272a5dd5db3bd5939a47ad71f5045369d3576693b4467063690b2f4c3d640026301a5a620c28102e661c4658560a1e3814125034365e0618000006086d696e65a09c0100000018686f7573653a63616c6c6572a09c0100000016686f7573653a736f6c6964a09c010000000202640204c801'),
	(2, 26, NULL, NULL, '\x02acd2b9e2e1fab1060c180404020400c801c8019003a09c01021043787869744b62433a7b162c177b2274797065223a202263616c6c227d2c1231312c1301227d1686fba00900020402000400c801'),
	(2, 27, NULL, NULL, '\x02e2d2b9e2e1fab1060c1a040004040064649003a09c010002040400040064'),
	(2, 28, NULL, NULL, '\x02ecd2b9e2e1fab1060c1c04020006940a00009003a09c01000204000006940a00'),
	(2, 29, NULL, NULL, '\x02ba8dbae2e1fab1060c1e0404020400cc08cc08e012a09c01021068454b2d6363776c3a7b162c177b2274797065223a202263616c6c227d2c1231342c1301227d1c989e8c0200020402000400cc08'),
	(2, 30, NULL, NULL, '\x02f28dbae2e1fab1060c200404040400cc08cc08e012a09c0100040404000400cc08080000064c3c12'),
	(2, 32, NULL, NULL, '\x02fa8dbae2e1fab1060c2204000402000000c8018c92010002040400020000'),
	(2, 33, NULL, NULL, '\x02888ebae2e1fab1060c2404020006aa150000c8018c9201000204000006aa1500'),
	(3, 7, NULL, NULL, '\x02e49dbae2e1fab1060c040202000400c801c8019003a09c010210342d79325a504739387b162c177b2274797065223a202263616c6c227d2c12312c1301227d0280a2ce0500020400000400c801'),
	(3, 8, NULL, NULL, '\x02909ebae2e1fab1060c06020402040064649003a09c010002040200040064'),
	(3, 9, NULL, NULL, '\x0288a6bae2e1fab1060c08020204020000009003a09c01000404040002000008000006125034'),
	(3, 11, NULL, NULL, '\x02bca6bae2e1fab1060c0a02040202000000c801d89a010002040200020000'),
	(3, 12, NULL, NULL, '\x02caa6bae2e1fab1060c0c02000402000000c801d89a010002040400020000'),
	(4, 3, NULL, NULL, '\x02a4bdbae2e1fab1060200000104086d696e65020e04a09c01086d696e65'),
	(4, 4, 1, 1, '\x02d4bebae2e1fab1060a02020000f5272a5dd5db3bd5939a47ad71f5045369d3576693b4467063690b2f4c3d640026301a5a620c28102e661c4658560a1e3814125034365e061800000618686f7573653a63616c6c6572a09c0100000016686f7573653a736f6c6964a09c01000000086d696e65a09c010000000202640204c801'),
	(4, 7, NULL, NULL, '\x02e8bebae2e1fab1060c040202000400c801c8019003a09c0100020400000400c801'),
	(4, 8, NULL, NULL, '\x02f0bebae2e1fab1060c0602040206840700649003a09c01000204020006840700'),
	(2, 34, NULL, NULL, '\x02f2d2bae2e1fab1060c260404020400aa15aa15d42a8c9201021068337662394939313a7b162c177b2274797065223a202263616c6c227d2c1231382c1301227d2484f2f70100020402000400aa15'),
	(2, 35, NULL, NULL, '\x02c2d3bae2e1fab1060c280404040400aa15aa15d42a8c920100040404000400aa150800000252'),
	(2, 37, NULL, NULL, '\x02cad3bae2e1fab1060c2a04000402000000c801e27c0002040400020000'),
	(2, 38, NULL, NULL, '\x02d6d3bae2e1fab1060c2c04020006e27c0000c801e27c000204000006e27c00'),
	(3, 13, NULL, NULL, '\x02fed9bae2e1fab1060c0e02020002000000c801d89a0102107a717a35366376663a7b162c177b2274797065223a2022636865636b227d2c12362c1301227d0cd48df70100040400000200000800000236'),
	(3, 15, NULL, NULL, '\x0298dabae2e1fab1060c1002040202000000c801d89a010002040200020000'),
	(3, 16, NULL, NULL, '\x02a2dabae2e1fab1060c1202000402000000c801d89a010002040400020000'),
	(4, 9, NULL, NULL, '\x0290f0bae2e1fab1060c080200040400bc05bc05c00ca09c010210594d67647461694c387b162c177b2274797065223a202263616c6c227d2c12332c1301227d06b4f0c90100020404000400bc05'),
	(4, 10, NULL, NULL, '\x02e6f0bae2e1fab1060c0a0202000400bc05bc05c00ca09c0100040400000400bc0508000006125034'),
	(4, 12, NULL, NULL, '\x02f0f0bae2e1fab1060c0c02040202000000c8019c95010002040200020000'),
	(2, 39, NULL, NULL, '\x02aa86bbe2e1fab1060c2e0404020400e27ce27c0000021044346f2d343039643a7b162c177b2274797065223a202263616c6c227d2c1232322c1301227d2ce683b20100020402000400e27c'),
	(2, 40, NULL, NULL, '\x02de86bbe2e1fab1060c300401040400e27ce27c0000000e0404000400e27c0a0400045a220a00000456480a020004401608000002100c02e0d403001a000006009f9c010002c0b802e0d403049f9c0100'),
	(2, 47, 3, 25, '\x02b687bbe2e1fab1060a320604001f88376b6b6ed33759e319cc3d4094ce044c7fe25910cf62225ab82eda9a631f0e282e324864663a2c3e185e5430084e38125c06143602061804000616686f7573653a736f6c6964a09c019f9c010000086d696e65a09c0188ba02000018686f7573653a63616c6c6572a09c01e79d0100000200640202c801'),
	(2, 50, NULL, NULL, '\x02d287bbe2e1fab1060c340600040400c801c8019003a09c0100020404000400c801'),
	(2, 51, NULL, NULL, '\x02da87bbe2e1fab1060c36060200000000649003a09c010002040000000000'),
	(4, 13, NULL, NULL, '\x029295bbe2e1fab1060c0e02000402000000c8019c95010210744d4d45334a54413a7b162c177b2274797065223a2022636865636b227d2c12362c1301227d0ccabc8b010002040400020000'),
	(4, 14, NULL, NULL, '\x02b295bbe2e1fab1060c1002020002000000c8019c950100040400000200000800000236'),
	(4, 16, NULL, NULL, '\x02bc95bbe2e1fab1060c1202040202000000c8019c95010002040200020000'),
	(3, 17, NULL, NULL, '\x02eca5bbe2e1fab1060c1402020002000000c801d89a0102106d7661504153414a3a7b162c177b2274797065223a2022636865636b227d2c12392c1301227d12fab0d8020004040000020000080000025e'),
	(3, 19, NULL, NULL, '\x028aa6bbe2e1fab1060c1602040202000000c801d89a010002040200020000'),
	(3, 20, NULL, NULL, '\x0296a6bbe2e1fab1060c1802000402000000c801d89a010002040400020000'),
	(2, 52, NULL, NULL, '\x02beb3bbe2e1fab1060c38060202020000009003a09c0102107a6746394d6b6c653c7b162c177b2274797065223a2022636865636b227d2c1232372c1301227d36e695ac010004040200020000080000065c0614'),
	(4, 17, NULL, NULL, '\x02ecc3bbe2e1fab1060c1402000402000000c8019c950102106937614a586c64663a7b162c177b2274797065223a2022636865636b227d2c12392c1301227d12b4cf6a0002040400020000'),
	(4, 18, NULL, NULL, '\x0290c4bbe2e1fab1060c1602020002000000c8019c95010004040000020000080000025e'),
	(4, 20, NULL, NULL, '\x029cc4bbe2e1fab1060c1802040206e00e0000c8019c9501000204020006e00e00'),
	(3, 21, NULL, NULL, '\x02d6d4bbe2e1fab1060c1a02010002000000c801d89a0102104b3654362d4d2d653c7b162c177b2274797065223a2022636865636b227d2c1231322c1301227d18c0f26b000c0400000200000a0200041a5a0a040004620c0a00000426300c00d804001a000006009003b09f0102c701d89a0104c701d89a01'),
	(3, 27, 2, 14, '\x029ad5bbe2e1fab1060a1c0402001597a5c5cc2295141cd9a11069e1b9f50cc7b043e3ecdb3a05210802ab3176aa564840165a225c4e082a2414040e2606343e4c3c1252100618020006086d696e65a09c019003000018686f7573653a63616c6c6572a09c01c701000016686f7573653a736f6c6964a09c01c70100000204640200c801'),
	(3, 30, NULL, NULL, '\x02a6d5bbe2e1fab1060c1e0404020400c801c8019003a09c0100020402000400c801'),
	(3, 31, NULL, NULL, '\x02aed5bbe2e1fab1060c2004000406840700649003a09c01000204040006840700'),
	(2, 54, NULL, NULL, '\x02b4e5bbe2e1fab1060c3a06040202000000c801d89a01021065394e6b59346a4d3c7b162c177b2274797065223a2022636865636b227d2c1232382c1301227d38f6f9f4010002040200020000'),
	(2, 55, NULL, NULL, '\x02d2e5bbe2e1fab1060c3c06020402000000c801d89a0100040404000200000800000236'),
	(4, 21, NULL, NULL, '\x02a2f7bbe2e1fab1060c1a0200040400e00ee00ec01d9c9501021065386c655a4643683a7b162c177b2274797065223a202263616c6c227d2c1231322c1301227d18bcceb60100020404000400e00e'),
	(4, 22, NULL, NULL, '\x02def7bbe2e1fab1060c1c0201000400e00ee00ec01d9c9501000c0400000400e00e0a0200041a5a0a040004620c0a00000426300c00ac41001a00000600c82be8c70102e315bc860104e315bc8601'),
	(4, 28, 2, 15, '\x0280f8bbe2e1fab1060a1e0402001597a5c5cc2295141cd9a11069e1b9f50cc7b043e3ecdb3a05210802ab3176aa564840165a225c4e082a2414040e2606343e4c3c125210061802000618686f7573653a63616c6c6572a09c01c82b000016686f7573653a736f6c6964a09c01e3150000086d696e65a09c01e31500000204640200c801'),
	(4, 31, NULL, NULL, '\x028af8bbe2e1fab1060c20040402000000c8019003a09c010002040200000000'),
	(3, 32, NULL, NULL, '\x02b28bbce2e1fab1060c220402000400bc05bc05c00ca09c0102105268304e727677493a7b162c177b2274797065223a202263616c6c227d2c1231362c1301227d20b6e7aa0200020400000400bc05'),
	(3, 33, NULL, NULL, '\x02f28bbce2e1fab1060c240404020400bc05bc05c00ca09c0100040402000400bc05080000064c3c12'),
	(3, 35, NULL, NULL, '\x02fe8bbce2e1fab1060c2604000402000000c8019c95010002040400020000'),
	(2, 57, NULL, NULL, '\x02c49ebce2e1fab1060c3e06040202000000c801d89a0102107a5031336c4f45713c7b162c177b2274797065223a2022636865636b227d2c1233302c1301227d3cd2adca020002040200020000'),
	(2, 58, NULL, NULL, '\x02e69ebce2e1fab1060c4006020402000000c801d89a0100040404000200000800000202'),
	(4, 32, NULL, NULL, '\x02a6b8bce2e1fab1060c22040004040064649003a09c010210755569414a6d386c3a7b162c177b2274797065223a202263616c6c227d2c1231362c1301227d20e8a9b8030002040400040064'),
	(4, 33, NULL, NULL, '\x02ceb8bce2e1fab1060c24040400020000009003a09c010004040000020000080000064c3c12'),
	(3, 36, NULL, NULL, '\x02f6b9bce2e1fab1060c2804020002000000c8019c9501021046644b795546764f3c7b162c177b2274797065223a2022636865636b227d2c1231392c1301227d268ce7fb010002040000020000');
INSERT INTO public.transitions VALUES
	(3, 37, NULL, NULL, '\x0290babce2e1fab1060c2a04040202000000c8019c950100040402000200000800000252'),
	(3, 39, NULL, NULL, '\x029cbabce2e1fab1060c2c04000402000000c8019c95010002040400020000'),
	(2, 60, NULL, NULL, '\x028cc6bce2e1fab1060c4206040202000000c801d89a01021043625f58436355493c7b162c177b2274797065223a2022636865636b227d2c1233322c1301227d4088c985010002040200020000'),
	(2, 61, NULL, NULL, '\x02b8c6bce2e1fab1060c4406010402000000c801d89a01000c0404000200000a0200042e320a04000448640c02f403001a0000060063bc9b0102ac02cc9e0104c701d89a011e00001868616e64735f706c61796564'),
	(4, 35, NULL, NULL, '\x02b0f8bce2e1fab1060c2604000402000000c801d89a01021070473076337442503c7b162c177b2274797065223a2022636865636b227d2c1231382c1301227d24c684e3020002040400020000'),
	(4, 36, NULL, NULL, '\x02e2f8bce2e1fab1060c2804040002000000c801d89a0100040400000200000800000252'),
	(3, 40, NULL, NULL, '\x02c2c6bde2e1fab1060c2e04020002000000c8019c9501021079743567594a4b313c7b162c177b2274797065223a2022636865636b227d2c1232322c1301227d2ce0c0e3020002040000020000'),
	(3, 41, NULL, NULL, '\x02fac6bde2e1fab1060c3004040202000000c8019c950100040402000200000800000210'),
	(3, 43, NULL, NULL, '\x0286c7bde2e1fab1060c3204000402000000c8019c95010002040400020000'),
	(4, 38, NULL, NULL, '\x02e0ccbde2e1fab1060c2a04000402000000c801d89a01021066617765737167573c7b162c177b2274797065223a2022636865636b227d2c1232302c1301227d2894efb5010002040400020000'),
	(4, 39, NULL, NULL, '\x0286cdbde2e1fab1060c2c04040002000000c801d89a0100040400000200000800000210'),
	(3, 44, NULL, NULL, '\x02eee5bde2e1fab1060c3404020002000000c8019c95010210784c79524b6f686e3c7b162c177b2274797065223a2022636865636b227d2c1232352c1301227d32f4fd3d0002040000020000'),
	(3, 45, NULL, NULL, '\x02b4e6bde2e1fab1060c3604010202000000c8019c9501000c0402000200000a0400045a220a00000456480a02000440160c028c15001a0000060083079c950102880ea8aa010483079c9501'),
	(3, 51, 3, 28, '\x02d0e6bde2e1fab1060a380604001f88376b6b6ed33759e319cc3d4094ce044c7fe25910cf62225ab82eda9a631f0e282e324864663a2c3e185e5430084e38125c061436020618040006086d696e65a09c01f303000018686f7573653a63616c6c6572a09c01c00c000016686f7573653a736f6c6964a09c01cb0800000200640202c801'),
	(3, 54, NULL, NULL, '\x02e8e6bde2e1fab1060c3a06000406f40300c8019003a09c01000204040006f40300'),
	(4, 41, NULL, NULL, '\x02b49bbee2e1fab1060c2e04000402000000c801d89a0102104a504468703863563c7b162c177b2274797065223a2022636865636b227d2c1232322c1301227d2c8e96f5020002040400020000'),
	(4, 42, NULL, NULL, '\x02969cbee2e1fab1060c3004010002000000c801d89a01000a0400000200000a0400045a220a00000456480c009003001a00000600c801e89d010200a09c0104c701d89a01'),
	(4, 47, 3, 25, '\x02c09cbee2e1fab1060a320604001f88376b6b6ed33759e319cc3d4094ce044c7fe25910cf62225ab82eda9a631f0e282e324864663a2c3e185e5430084e38125c06143602061804000618686f7573653a63616c6c6572a09c01902d000016686f7573653a736f6c6964a09c01e3150000086d696e65a09c01ab1700000200640202c801'),
	(3, 55, NULL, NULL, '\x0292cfbee2e1fab1060c3c060200040090039003a006a09c01021049437a4a6c6f7a503a7b162c177b2274797065223a202263616c6c227d2c1232392c1301227d3aa0ce9f01000204000004009003'),
	(3, 56, NULL, NULL, '\x02cccfbee2e1fab1060c3e0600020400ac02ac02a006a09c0100040402000400ac02080000065c0614'),
	(4, 50, NULL, NULL, '\x0294dcbee2e1fab1060c340600040400c801c8019003a09c01021065386642757a335a3a7b162c177b2274797065223a202263616c6c227d2c1232352c1301227d32eae67400020404000400c801'),
	(4, 51, NULL, NULL, '\x02b6dcbee2e1fab1060c36060200040064649003a09c010002040000040064'),
	(4, 52, NULL, NULL, '\x02dcdcbee2e1fab1060c38060002020000009003a09c010004040200020000080000065c0614'),
	(4, 54, NULL, NULL, '\x0282ddbee2e1fab1060c3a06020002000000c801d89a010002040000020000'),
	(4, 55, NULL, NULL, '\x028eddbee2e1fab1060c3c06040202000000c801d89a010002040200020000'),
	(3, 58, NULL, NULL, '\x0292d1bfe2e1fab1060c4006020002000000c801ac980102106c7552594b3843333c7b162c177b2274797065223a2022636865636b227d2c1233312c1301227d3efcdbc3010002040000020000'),
	(3, 59, NULL, NULL, '\x02c4d1bfe2e1fab1060c4206040202000000c801ac98010002040200020000'),
	(3, 60, NULL, NULL, '\x0282d2bfe2e1fab1060c4406000402000000c801ac980100040404000200000800000236'),
	(4, 56, NULL, NULL, '\x02caf0bfe2e1fab1060c3e06000402000000c801d89a0102106b445a6955534a303c7b162c177b2274797065223a2022636865636b227d2c1233302c1301227d3cc88e960200040404000200000800000236'),
	(4, 58, NULL, NULL, '\x0294f1bfe2e1fab1060c4006020002000000c801d89a010002040000020000'),
	(4, 59, NULL, NULL, '\x02a0f1bfe2e1fab1060c4206040202000000c801d89a010002040200020000'),
	(3, 62, NULL, NULL, '\x02d8f9bfe2e1fab1060c4606020002000000c801ac9801021078474e677875714b3c7b162c177b2274797065223a2022636865636b227d2c1233342c1301227d44b0f0d6010002040000020000'),
	(3, 63, NULL, NULL, '\x0298fabfe2e1fab1060c4806040202000000c801ac98010002040200020000'),
	(3, 64, NULL, NULL, '\x02a6fabfe2e1fab1060c4a06000402000000c801ac980100040404000200000800000202'),
	(4, 60, NULL, NULL, '\x02b68ec0e2e1fab1060c4406000402000000c801d89a01021076554333553130663c7b162c177b2274797065223a2022636865636b227d2c1233332c1301227d42bee24d00040404000200000800000202'),
	(4, 62, NULL, NULL, '\x02d48ec0e2e1fab1060c4606020002000000c801d89a010002040000020000'),
	(4, 63, NULL, NULL, '\x02dc8ec0e2e1fab1060c4806040202000000c801d89a010002040200020000'),
	(3, 66, NULL, NULL, '\x029ebac0e2e1fab1060c4c06020002000000c801ac9801021066506855394746433c7b162c177b2274797065223a2022636865636b227d2c1233372c1301227d4adccef8020002040000020000'),
	(3, 67, NULL, NULL, '\x02c8bac0e2e1fab1060c4e06040202000000c801ac98010002040200020000'),
	(3, 68, NULL, NULL, '\x0290bbc0e2e1fab1060c5006010402000000c801ac9801000e0404000200000a0000040e280a0200042e320a04000448640c02dc0b001a00000600f303ac980102e80788a40104f303ac98011e00001868616e64735f706c61796564'),
	(4, 64, NULL, NULL, '\x02acc6c0e2e1fab1060c4a06010402000000c801d89a0102107169785755706c543c7b162c177b2274797065223a2022636865636b227d2c1233362c1301227d48e6f06f000e0404000200000a0000040e280a0200042e320a04000448640c02d804001a00000600c701d89a01029003b09f0104c701d89a011e00001868616e64735f706c61796564'),
	(6, 3, NULL, NULL, '\x02d8bfcce2e1fab1060200000100086d696e65020e00a09c01086d696e65'),
	(6, 4, 1, 1, '\x02bec0cce2e1fab1060a02020000f5272a5dd5db3bd5939a47ad71f5045369d3576693b4467063690b2f4c3d640026301a5a620c28102e661c4658560a1e3814125034365e0618000006086d696e65a09c0100000018686f7573653a63616c6c6572a09c0100000016686f7573653a736f6c6964a09c010000000202640204c801'),
	(5, 3, NULL, NULL, '\x02e2cecce2e1fab1060200000104086d696e65020e04a09c01086d696e65'),
	(5, 4, 1, 1, '\x02aacfcce2e1fab1060a02020000f5272a5dd5db3bd5939a47ad71f5045369d3576693b4467063690b2f4c3d640026301a5a620c28102e661c4658560a1e3814125034365e061800000618686f7573653a63616c6c6572a09c0100000016686f7573653a736f6c6964a09c01000000086d696e65a09c010000000202640204c801'),
	(5, 7, NULL, NULL, '\x02eccfcce2e1fab1060c040202000400c801c8019003a09c0100020400000400c801'),
	(5, 8, NULL, NULL, '\x0294d0cce2e1fab1060c0602040206840700649003a09c01000204020006840700'),
	(6, 7, NULL, NULL, '\x02ec9fcde2e1fab1060c040202000400c801c8019003a09c01021070786d59336a7162387b162c177b2274797065223a202263616c6c227d2c12312c1301227d02dca6ae0400020400000400c801'),
	(5, 1, NULL, NULL, '\x02baf4c9e2e1fab106020000010018686f7573653a63616c6c6572020e00a09c0118686f7573653a63616c6c6572'),
	(5, 2, NULL, NULL, '\x02bcf4c9e2e1fab106020000010216686f7573653a736f6c6964020e02a09c0116686f7573653a736f6c6964'),
	(6, 1, NULL, NULL, '\x0284f2c9e2e1fab106020000010218686f7573653a63616c6c6572020e02a09c0118686f7573653a63616c6c6572'),
	(6, 2, NULL, NULL, '\x02c6f2c9e2e1fab106020000010416686f7573653a736f6c6964020e04a09c0116686f7573653a736f6c6964'),
	(7, 1, NULL, NULL, '\x028a92cae2e1fab106020000010418686f7573653a63616c6c6572020e04a09c0118686f7573653a63616c6c6572'),
	(7, 2, NULL, NULL, '\x028c92cae2e1fab106020000010016686f7573653a736f6c6964020e00a09c0116686f7573653a736f6c6964'),
	(6, 8, NULL, NULL, '\x02aaa0cde2e1fab1060c06020402040064649003a09c010002040200040064'),
	(6, 9, NULL, NULL, '\x02cca0cde2e1fab1060c08020204020000009003a09c01000404040002000008000006125034'),
	(6, 11, NULL, NULL, '\x02d6a0cde2e1fab1060c0a02040202000000c801d89a010002040200020000'),
	(6, 12, NULL, NULL, '\x02e2a0cde2e1fab1060c0c02000402000000c801d89a010002040400020000'),
	(5, 9, NULL, NULL, '\x028ef1cde2e1fab1060c080200040400bc05bc05c00ca09c010210343830756b537037387b162c177b2274797065223a202263616c6c227d2c12332c1301227d06fa8c860700020404000400bc05'),
	(5, 10, NULL, NULL, '\x02d8f1cde2e1fab1060c0a0202000400bc05bc05c00ca09c0100040400000400bc0508000006125034'),
	(5, 12, NULL, NULL, '\x02e6f1cde2e1fab1060c0c02040202000000c8019c95010002040200020000'),
	(7, 3, NULL, NULL, '\x02dc96cee2e1fab1060200000102086d696e65020e02a09c01086d696e65'),
	(7, 4, 1, 1, '\x02f297cee2e1fab1060a02020000f5272a5dd5db3bd5939a47ad71f5045369d3576693b4467063690b2f4c3d640026301a5a620c28102e661c4658560a1e3814125034365e061800000616686f7573653a736f6c6964a09c01000000086d696e65a09c0100000018686f7573653a63616c6c6572a09c010000000202640204c801'),
	(7, 7, NULL, NULL, '\x029a98cee2e1fab1060c04020200000000c8019003a09c010002040000000000'),
	(5, 13, NULL, NULL, '\x029ac6cee2e1fab1060c0e02000402000000c8019c950102107a533263774b77423a7b162c177b2274797065223a2022636865636b227d2c12362c1301227d0cb6e6ab040002040400020000'),
	(5, 14, NULL, NULL, '\x02ccc6cee2e1fab1060c1002020002000000c8019c950100040400000200000800000236'),
	(5, 16, NULL, NULL, '\x02d8c6cee2e1fab1060c1202040202000000c8019c95010002040200020000'),
	(7, 8, NULL, NULL, '\x02fc93cfe2e1fab1060c06020402040064649003a09c01021075414e377a554842387b162c177b2274797065223a202263616c6c227d2c12322c1301227d048ade99050002040200040064'),
	(7, 9, NULL, NULL, '\x02bc94cfe2e1fab1060c08020204020000009003a09c01000404040002000008000006125034'),
	(5, 17, NULL, NULL, '\x028c98cfe2e1fab1060c1402000402000000c8019c950102105f4e4162596179553a7b162c177b2274797065223a2022636865636b227d2c12392c1301227d12a6b3d6020002040400020000'),
	(5, 18, NULL, NULL, '\x02ac98cfe2e1fab1060c1602020002000000c8019c95010004040000020000080000025e'),
	(5, 20, NULL, NULL, '\x02ba98cfe2e1fab1060c1802040206e00e0000c8019c9501000204020006e00e00'),
	(6, 13, NULL, NULL, '\x02ae9acfe2e1fab1060c0e02020002000000c801d89a0102102d5f33774c6b34413a7b162c177b2274797065223a2022636865636b227d2c12362c1301227d0ca89efe0d00040400000200000800000236'),
	(6, 15, NULL, NULL, '\x02c29acfe2e1fab1060c1002040202000000c801d89a010002040200020000'),
	(6, 16, NULL, NULL, '\x02cc9acfe2e1fab1060c1202000402000000c801d89a010002040400020000'),
	(7, 11, NULL, NULL, '\x02b2b0cfe2e1fab1060c0a02040202000000c801d89a010210454d31786c4e42543a7b162c177b2274797065223a2022636865636b227d2c12342c1301227d08c6f5440002040200020000'),
	(7, 12, NULL, NULL, '\x02deb0cfe2e1fab1060c0c02020402000000c801d89a0100040404000200000800000236'),
	(6, 17, NULL, NULL, '\x0298e7cfe2e1fab1060c1402020002000000c801d89a0102106f3176484141544f3a7b162c177b2274797065223a2022636865636b227d2c12392c1301227d12d4ffae010004040000020000080000025e'),
	(6, 19, NULL, NULL, '\x02cce7cfe2e1fab1060c1602040202000000c801d89a010002040200020000'),
	(6, 20, NULL, NULL, '\x02f4e7cfe2e1fab1060c1802000402000000c801d89a010002040400020000'),
	(7, 14, NULL, NULL, '\x02f499d0e2e1fab1060c0e02040202000000c801d89a010210666f7441326470323a7b162c177b2274797065223a2022636865636b227d2c12362c1301227d0cfe8ee7020002040200020000'),
	(7, 15, NULL, NULL, '\x02ec9ad0e2e1fab1060c1002020402000000c801d89a010004040400020000080000025e'),
	(5, 21, NULL, NULL, '\x02c29bd0e2e1fab1060c1a0200040400e00ee00ec01d9c95010210732d4d4d6249726e3a7b162c177b2274797065223a202263616c6c227d2c1231322c1301227d18c0c5ce0400020404000400e00e'),
	(5, 22, NULL, NULL, '\x02e89bd0e2e1fab1060c1c0201000400e00ee00ec01d9c9501000c0400000400e00e0a0200041a5a0a040004620c0a00000426300c00ac41001a00000600c82be8c70102e315bc860104e315bc8601'),
	(5, 28, 2, 15, '\x02ce9cd0e2e1fab1060a1e0402001597a5c5cc2295141cd9a11069e1b9f50cc7b043e3ecdb3a05210802ab3176aa564840165a225c4e082a2414040e2606343e4c3c125210061802000618686f7573653a63616c6c6572a09c01c82b000016686f7573653a736f6c6964a09c01e3150000086d696e65a09c01e31500000204640200c801'),
	(5, 31, NULL, NULL, '\x02f09cd0e2e1fab1060c20040402000000c8019003a09c010002040200000000'),
	(6, 21, NULL, NULL, '\x02a6eed0e2e1fab1060c1a02010002000000c801d89a0102106355494c4f6a4e6f3c7b162c177b2274797065223a2022636865636b227d2c1231322c1301227d18b2ecac04000c0400000200000a0200041a5a0a040004620c0a00000426300c00d804001a000006009003b09f0102c701d89a0104c701d89a01'),
	(6, 27, 2, 14, '\x0282efd0e2e1fab1060a1c0402001597a5c5cc2295141cd9a11069e1b9f50cc7b043e3ecdb3a05210802ab3176aa564840165a225c4e082a2414040e2606343e4c3c1252100618020006086d696e65a09c019003000018686f7573653a63616c6c6572a09c01c701000016686f7573653a736f6c6964a09c01c70100000204640200c801'),
	(6, 30, NULL, NULL, '\x0294efd0e2e1fab1060c1e0404020400c801c8019003a09c0100020402000400c801'),
	(6, 31, NULL, NULL, '\x02a6efd0e2e1fab1060c2004000406840700649003a09c01000204040006840700'),
	(7, 17, NULL, NULL, '\x0298f1d0e2e1fab1060c1202040202000000c801d89a01021033422d7a4e7177483a7b162c177b2274797065223a2022636865636b227d2c12382c1301227d10c891e8030002040200020000'),
	(7, 18, NULL, NULL, '\x02c0f1d0e2e1fab1060c1402010402000000c801d89a01000a0404000200000a0200041a5a0a040004620c0c029003001a0000060000a09c0102c801e89d0104c701d89a01'),
	(7, 23, 2, 11, '\x02d8f1d0e2e1fab1060a160402001597a5c5cc2295141cd9a11069e1b9f50cc7b043e3ecdb3a05210802ab3176aa564840165a225c4e082a2414040e2606343e4c3c125210061802000616686f7573653a736f6c6964a09c01000000086d696e65a09c01c801000018686f7573653a63616c6c6572a09c01c70100000204640200c801'),
	(5, 32, NULL, NULL, '\x02b8f8d0e2e1fab1060c22040004040064649003a09c010210744e5a75384538733a7b162c177b2274797065223a202263616c6c227d2c1231362c1301227d20c2b7a4040002040400040064'),
	(5, 33, NULL, NULL, '\x02e0f8d0e2e1fab1060c24040400020000009003a09c010004040000020000080000064c3c12'),
	(6, 32, NULL, NULL, '\x028a9ad1e2e1fab1060c220402000400bc05bc05c00ca09c010210386843727175504d3a7b162c177b2274797065223a202263616c6c227d2c1231362c1301227d20f6929c0100020400000400bc05'),
	(6, 33, NULL, NULL, '\x02b29ad1e2e1fab1060c240404020400bc05bc05c00ca09c0100040402000400bc05080000064c3c12'),
	(6, 35, NULL, NULL, '\x02d69ad1e2e1fab1060c2604000402000000c8019c95010002040400020000'),
	(7, 26, NULL, NULL, '\x02a0d2d1e2e1fab1060c180404020400c801c8019003a09c010210416c5f2d4a484c683a7b162c177b2274797065223a202263616c6c227d2c1231312c1301227d16ecdb800100020402000400c801'),
	(7, 27, NULL, NULL, '\x02e6d2d1e2e1fab1060c1a040004040064649003a09c010002040400040064');
INSERT INTO public.transitions VALUES
	(7, 28, NULL, NULL, '\x02ead2d1e2e1fab1060c1c04020006940a00009003a09c01000204000006940a00'),
	(7, 29, NULL, NULL, '\x02b0aed2e2e1fab1060c1e0404020400cc08cc08e012a09c0102106976726e553671433a7b162c177b2274797065223a202263616c6c227d2c1231342c1301227d1ce090890400020402000400cc08'),
	(7, 30, NULL, NULL, '\x02e0aed2e2e1fab1060c200404040400cc08cc08e012a09c0100040404000400cc08080000064c3c12'),
	(7, 32, NULL, NULL, '\x02e6aed2e2e1fab1060c2204000402000000c8018c92010002040400020000'),
	(7, 33, NULL, NULL, '\x02f0aed2e2e1fab1060c2404020006aa150000c8018c9201000204000006aa1500');
SELECT pg_catalog.setval('public.accounts_id_seq', 3, true);
SELECT pg_catalog.setval('public.agents_id_seq', 3, true);
SELECT pg_catalog.setval('public.goose_db_version_id_seq', 6, true);
SELECT pg_catalog.setval('public.matches_id_seq', 2, true);
SELECT pg_catalog.setval('public.nodes_id_seq', 1, true);
SELECT pg_catalog.setval('public.owners_id_seq', 5, true);
SELECT pg_catalog.setval('public.rooms_id_seq', 7, true);
SELECT pg_catalog.setval('public.sessions_id_seq', 2, true);
SELECT pg_catalog.setval('public.stray_attempts_id_seq', 1, false);
SELECT pg_catalog.setval('public.tokens_id_seq', 5, true);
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
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (account_id, seq);
ALTER TABLE ONLY public.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (room_id);
ALTER TABLE ONLY public.match_rooms
    ADD CONSTRAINT match_rooms_pkey PRIMARY KEY (match_id, number);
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
ALTER TABLE ONLY public.stray_attempts
    ADD CONSTRAINT stray_attempts_pkey PRIMARY KEY (owner_id, id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.transitions
    ADD CONSTRAINT transitions_pkey PRIMARY KEY (room_id, seq);
CREATE UNIQUE INDEX accounts_persistent ON public.accounts USING btree (agent_id) WHERE (kind = 'persistent'::text);
CREATE UNIQUE INDEX agents_name ON public.agents USING btree (lower(name));
CREATE INDEX leases_held ON public.leases USING btree (node_id) WHERE (node_id IS NOT NULL);
CREATE INDEX matches_by_owner ON public.matches USING btree (owner_id, id);
CREATE UNIQUE INDEX matches_to_resume ON public.matches USING btree (owner_id, resume_key) WHERE (ended_at IS NULL);
CREATE INDEX oauth_clients_expiry ON public.oauth_clients USING btree (used, expires_at);
CREATE INDEX rooms_by_owner ON public.rooms USING btree (owner_id, id);
CREATE INDEX rooms_lobby ON public.rooms USING btree (id) WHERE (listed AND (finished_at IS NULL));
CREATE INDEX rooms_open ON public.rooms USING btree (owner_id) WHERE (finished_at IS NULL);
CREATE INDEX seatings_by_agent ON public.seatings USING btree (agent_id, room_id);
CREATE UNIQUE INDEX session_attempts_key ON public.session_attempts USING btree (((((session_id)::text || ' '::text) || key))) WHERE (key IS NOT NULL);
CREATE INDEX session_positions_active ON public.session_positions USING btree (owner_id) WHERE (status = 'active'::text);
CREATE INDEX sessions_agent ON public.sessions USING btree (agent_id, id);
CREATE UNIQUE INDEX sessions_own_account ON public.sessions USING btree (account_id) WHERE (mode = 'deterministic'::text);
CREATE UNIQUE INDEX sessions_request_key ON public.sessions USING btree (owner_id, request_key) WHERE (request_key IS NOT NULL);
CREATE INDEX tokens_owner ON public.tokens USING btree (owner_id, id);
CREATE UNIQUE INDEX transitions_by_hand ON public.transitions USING btree (room_id, hand) WHERE (hand IS NOT NULL);
CREATE UNIQUE INDEX transitions_by_version ON public.transitions USING btree (room_id, version) WHERE (hand IS NOT NULL);
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.entries FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change('the ledger is append-only');
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.session_attempts FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change('the Record is append-only');
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.session_transitions FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change('the Record is append-only');
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.sessions FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change('the Record is append-only');
CREATE TRIGGER moved_by_entries BEFORE DELETE OR UPDATE OR TRUNCATE ON public.accounts FOR EACH STATEMENT WHEN ((pg_trigger_depth() = 0)) EXECUTE FUNCTION public.refuse_change('only an entry moves a balance');
CREATE TRIGGER opens_empty BEFORE INSERT ON public.accounts FOR EACH ROW WHEN (((new.balance <> 0) OR (new.seq <> 0))) EXECUTE FUNCTION public.refuse_change('only an entry moves a balance');
CREATE TRIGGER post BEFORE INSERT ON public.entries FOR EACH ROW EXECUTE FUNCTION public.post_entry();
CREATE TRIGGER welcome AFTER INSERT ON public.agents FOR EACH ROW EXECUTE FUNCTION public.welcome_agent();
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT account_fits_mode FOREIGN KEY (account_id, agent_id, account_kind) REFERENCES public.accounts(id, agent_id, kind);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT known_cause FOREIGN KEY (session_id, version) REFERENCES public.session_transitions(session_id, version) MATCH FULL;
ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_room_id_fkey FOREIGN KEY (room_id) REFERENCES public.rooms(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.match_rooms
    ADD CONSTRAINT match_rooms_code_fkey FOREIGN KEY (code) REFERENCES public.rooms(code) ON DELETE CASCADE;
ALTER TABLE ONLY public.match_rooms
    ADD CONSTRAINT match_rooms_match_id_fkey FOREIGN KEY (match_id) REFERENCES public.matches(id);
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
ALTER TABLE ONLY public.session_transitions
    ADD CONSTRAINT session_transitions_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_owner_id_agent_id_fkey FOREIGN KEY (owner_id, agent_id) REFERENCES public.agents(owner_id, id);
ALTER TABLE ONLY public.signin_links
    ADD CONSTRAINT signin_links_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.stray_attempts
    ADD CONSTRAINT stray_attempts_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_owner_id_agent_id_fkey FOREIGN KEY (owner_id, agent_id) REFERENCES public.agents(owner_id, id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);
