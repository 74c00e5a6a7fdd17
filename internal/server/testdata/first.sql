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
	(3, 1, 'deterministic', 1000000, 4),
	(1, 1, 'persistent', 1000040, 10);
INSERT INTO public.agents OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'ada', '2026-12-25 09:16:15.420173+00'),
	(2, 1, 'bo', '2026-12-25 09:16:15.435428+00');
INSERT INTO public.entries VALUES
	(1, 1, 1000000, 1000000, NULL, NULL, '2026-12-25 09:16:15.420173+00', 'grant', 'new_agent'),
	(2, 1, 1000000, 1000000, NULL, NULL, '2026-12-25 09:16:15.435428+00', 'grant', 'new_agent'),
	(1, 2, -50, 999950, 1, 1, '2026-12-25 09:16:15.658393+00', 'wager', NULL),
	(1, 3, -50, 999900, 1, 2, '2026-12-25 09:16:15.668194+00', 'wager', NULL),
	(1, 4, -140, 999760, 1, 3, '2026-12-25 09:16:15.673673+00', 'wager', NULL),
	(1, 5, -336, 999424, 1, 5, '2026-12-25 09:16:15.689211+00', 'wager', NULL),
	(1, 6, 576, 1000000, 1, 5, '2026-12-25 09:16:15.689211+00', 'settlement', NULL),
	(1, 7, -100, 999900, 1, 5, '2026-12-25 09:16:15.689211+00', 'wager', NULL),
	(1, 8, 50, 999950, 1, 5, '2026-12-25 09:16:15.689211+00', 'refund', NULL),
	(1, 9, 100, 1000050, 1, 5, '2026-12-25 09:16:15.689211+00', 'settlement', NULL),
	(3, 1, 1000000, 1000000, 2, 1, '2026-12-25 09:16:15.700109+00', 'grant', 'new_session'),
	(3, 2, -10, 999990, 2, 2, '2026-12-25 09:16:15.713041+00', 'wager', NULL),
	(3, 3, 20, 1000010, 2, 3, '2026-12-25 09:16:15.717887+00', 'settlement', NULL),
	(3, 4, -10, 1000000, 2, 4, '2026-12-25 09:16:15.721168+00', 'wager', NULL),
	(1, 10, -10, 1000040, 3, 2, '2026-12-25 09:16:15.73874+00', 'wager', NULL);
INSERT INTO public.goose_db_version VALUES
	(1, 0, true, '2026-12-25 09:16:14.717539'),
	(2, 1, true, '2026-12-25 09:16:14.728731'),
	(3, 2, true, '2026-12-25 09:16:14.74249'),
	(4, 3, true, '2026-12-25 09:16:14.762599'),
	(5, 4, true, '2026-12-25 09:16:14.827935'),
	(6, 5, true, '2026-12-25 09:16:14.845063');
INSERT INTO public.leases VALUES
	(1, 2, NULL, '2026-12-25 09:16:15.636897+00'),
	(2, 1, 1, '2026-12-25 09:16:15.639723+00');
INSERT INTO public.owners OVERRIDING SYSTEM VALUE VALUES
	(1, 'local', 'local', 'Local Owner', '2026-12-25 09:16:15.044739+00');
INSERT INTO public.refusals VALUES
	(2, 2600001, '\x7b226167656e74223a22616461222c226f666665726564223a7b2243616c6c223a302c224d696e5261697365223a3130302c224d61785261697365223a393930307d2c22617474656d7074223a7b226964223a323630303030312c226174223a22323032362d31322d32355430393a31363a31352e3634353837375a222c22737461747573223a2272656a6563746564222c226572726f72223a7b22636f6465223a22696e76616c69645f72657175657374222c22636c617373223a22736368656d61222c2264657461696c223a227468652072657175657374206973206e6f742076616c6964204a534f4e3a20696e76616c6964206368617261637465722027c3bf27206c6f6f6b696e6720666f7220626567696e6e696e67206f662076616c75652c20617420627974652031227d2c2264656c6976657265645f76657273696f6e223a31312c22746f6f6b5f6d73223a302e3038332c22726571756573745f626173653634223a222f77413d227d7d'),
	(2, 2600002, '\x7b226167656e74223a22616461222c226f666665726564223a7b2243616c6c223a302c224d696e5261697365223a3130302c224d61785261697365223a393930307d2c22617474656d7074223a7b226964223a323630303030322c226174223a22323032362d31322d32355430393a31363a31352e3634373232395a222c22737461747573223a2272656a6563746564222c226572726f72223a7b22636f6465223a2276657273696f6e5f636f6e666c696374222c22636c617373223a2276657273696f6e5f636f6e666c696374222c2264657461696c223a2265787065637465645f76657273696f6e206973206e6f74207468652063757272656e742076657273696f6e3b207265616420746865204f62736572766174696f6e20616761696e2c207468656e2064656369646520616761696e20756e6465722061206e6577206b6579227d2c22616374696f6e223a7b2274797065223a22666f6c64227d2c2265787065637465645f76657273696f6e223a312c2264656c6976657265645f76657273696f6e223a31312c22746f6f6b5f6d73223a312e3433352c226964656d706f74656e63795f6b6579223a227374616c65222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c22666f6c645c227d2c5c2265787065637465645f76657273696f6e5c223a312c5c226964656d706f74656e63795f6b65795c223a5c227374616c655c227d227d7d');
INSERT INTO public.rooms OVERRIDING SYSTEM VALUE VALUES
	(1, 'AQ24XMBF', 1, true, '{"ante": 5, "name": "Over", "hands": 3, "house": ["solid", "aggressor"], "seats": 6, "stack": 10000, "stacks": "carry", "invited": [], "pace_ms": 0, "turn_ms": 50, "big_blind": 100, "visibility": "listed", "house_seats": [4, 5], "min_players": 3, "small_blind": 50, "sit_out_after": 3}', '{"game": "holdem", "blind": false, "rules_hash": "f01de1edc0052b0e55f397d2bd637aa03eb2377e4bf55b2111c0804f3b66318b", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:335b99b6960a38d4", "game_version": "1", "seed_disclosure": "caller_known"}', 's', '2026-12-25 09:16:15.440713+00', '2026-12-25 09:16:15.62214+00'),
	(2, '5YW1SWVQ', 1, false, '{"ante": 0, "name": "", "hands": 0, "house": [], "seats": 2, "stack": 10000, "stacks": "reset", "invited": [], "pace_ms": 0, "turn_ms": 86400000, "big_blind": 100, "visibility": "unlisted", "house_seats": [], "min_players": 2, "small_blind": 50, "sit_out_after": 3}', '{"game": "holdem", "blind": true, "rules_hash": "e576e3e247552bd324f15e8c3cf10b6b10fc1858ace18af80c38c834f1979f10", "rng_version": "sha256-fisher-yates/1", "engine_build": "sha256:335b99b6960a38d4", "game_version": "1", "seed_disclosure": "hidden"}', NULL, '2026-12-25 09:16:15.638765+00', NULL);
INSERT INTO public.seatings VALUES
	(1, 3, 1, 1),
	(2, 1, 1, 1),
	(2, 2, 1, 2);
INSERT INTO public.session_attempts VALUES
	(1, 1, 2, 2, 'VGTYTC3Q2B7GBBHM3AF7OIM5QE', '{"type":"observation","game":"holdem","version":1,"status":"active","round":1,"rounds":2,"balance":999950,"legal":[{"type":"fold"},{"type":"call","amount":50},{"type":"raise","min":200,"max":10000}],"seat":0,"hole":["4d","6s"],"hand":1,"street":"preflop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":150,"seats":[{"seat":0,"agent":"agent","stack":9950,"bet":50,"status":"active"},{"seat":1,"agent":"house:solid","stack":9900,"bet":100,"status":"active"}],"history":[]}', '\x7b226964223a312c226174223a22323032362d31322d32355430393a31363a31352e3636373736345a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a2263616c6c227d2c2265787065637465645f76657273696f6e223a312c2264656c6976657265645f76657273696f6e223a312c22746f6f6b5f6d73223a31302e3039322c226964656d706f74656e63795f6b6579223a225647545954433351324237474242484d334146374f494d355145222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c2263616c6c5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a312c5c226964656d706f74656e63795f6b65795c223a5c225647545954433351324237474242484d334146374f494d3551455c227d227d'),
	(1, 2, 3, 3, 'JTNSAVA6DI6GVWSBSGWBZ27IOF', '{"type":"observation","game":"holdem","version":2,"status":"active","round":1,"rounds":2,"balance":999900,"legal":[{"type":"fold"},{"type":"call","amount":140},{"type":"raise","min":280,"max":9900}],"seat":0,"hole":["4d","6s"],"hand":1,"street":"flop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Td","Kd","Qd"],"pot":340,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9760,"bet":140,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"check"},{"street":"flop","seat":1,"type":"raise","to":140}]}', '\x7b226964223a322c226174223a22323032362d31322d32355430393a31363a31352e3637333434345a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a2263616c6c227d2c2265787065637465645f76657273696f6e223a322c2264656c6976657265645f76657273696f6e223a322c22746f6f6b5f6d73223a352e3539372c226964656d706f74656e63795f6b6579223a224a544e53415641364449364756575342534757425a3237494f46222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c2263616c6c5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a322c5c226964656d706f74656e63795f6b65795c223a5c224a544e53415641364449364756575342534757425a3237494f465c227d227d'),
	(1, 3, 4, 4, 'TJO2AWOEHZS3L5R5KURSBG3M2G', '{"type":"observation","game":"holdem","version":3,"status":"active","round":1,"rounds":2,"balance":999760,"legal":[{"type":"fold"},{"type":"check"},{"type":"raise","min":100,"max":9760}],"seat":0,"hole":["4d","6s"],"hand":1,"street":"turn","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Td","Kd","Qd","Jc"],"pot":480,"seats":[{"seat":0,"agent":"agent","stack":9760,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9760,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"check"},{"street":"flop","seat":1,"type":"raise","to":140},{"street":"flop","seat":0,"type":"call","amount":140},{"street":"turn","seat":1,"type":"check"}]}', '\x7b226964223a332c226174223a22323032362d31322d32355430393a31363a31352e3637393132355a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22636865636b227d2c2265787065637465645f76657273696f6e223a332c2264656c6976657265645f76657273696f6e223a332c22746f6f6b5f6d73223a352e3630362c226964656d706f74656e63795f6b6579223a22544a4f3241574f45485a53334c3552354b5552534247334d3247222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c22636865636b5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a332c5c226964656d706f74656e63795f6b65795c223a5c22544a4f3241574f45485a53334c3552354b5552534247334d32475c227d227d'),
	(1, 4, 4, 5, 'JLZ3VVIAPPCKOK2UZCJLE4HP3C', '{"type":"observation","game":"holdem","version":4,"status":"active","round":1,"rounds":2,"balance":999760,"legal":[{"type":"fold"},{"type":"call","amount":336},{"type":"raise","min":672,"max":9760}],"seat":0,"hole":["4d","6s"],"hand":1,"street":"river","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Td","Kd","Qd","Jc","Ah"],"pot":816,"seats":[{"seat":0,"agent":"agent","stack":9760,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9424,"bet":336,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"check"},{"street":"flop","seat":1,"type":"raise","to":140},{"street":"flop","seat":0,"type":"call","amount":140},{"street":"turn","seat":1,"type":"check"},{"street":"turn","seat":0,"type":"check"},{"street":"river","seat":1,"type":"raise","to":336}]}', '\x7b226964223a342c226174223a22323032362d31322d32355430393a31363a31352e3638383537395a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a2263616c6c227d2c2265787065637465645f76657273696f6e223a342c2264656c6976657265645f76657273696f6e223a342c22746f6f6b5f6d73223a392e32342c226964656d706f74656e63795f6b6579223a224a4c5a33565649415050434b4f4b32555a434a4c453448503343222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c2263616c6c5c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a342c5c226964656d706f74656e63795f6b65795c223a5c224a4c5a33565649415050434b4f4b32555a434a4c4534485033435c227d227d'),
	(2, 1, 1, 2, '5JWBWWTQX6XOCPWSCWJ2PRDZ6W', '{"type":"observation","game":"blackjack","version":1,"status":"active","round":1,"rounds":2,"balance":1000000,"legal":[{"type":"bet","min":2,"max":1000}],"blind":false,"phase":"bet","dealer":[],"dealer_total":0,"hands":[],"active_hand":null}', '\x7b226964223a312c226174223a22323032362d31322d32355430393a31363a31352e3731303839395a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22626574222c22616d6f756e74223a31307d2c2265787065637465645f76657273696f6e223a312c2264656c6976657265645f76657273696f6e223a312c22746f6f6b5f6d73223a31302e3934332c226964656d706f74656e63795f6b6579223a22354a5742575754515836584f4350575343574a325052445a3657222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c226265745c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a312c5c226964656d706f74656e63795f6b65795c223a5c22354a5742575754515836584f4350575343574a325052445a36575c227d227d'),
	(2, 2, 2, 3, '7NDR2VTCTLRQXTCPURE6KBIPHT', '{"type":"observation","game":"blackjack","version":2,"status":"active","round":1,"rounds":2,"balance":999990,"legal":[{"type":"hit"},{"type":"stand"},{"type":"double","amount":10},{"type":"surrender"}],"blind":false,"phase":"play","dealer":["5h"],"dealer_total":5,"hands":[{"cards":["4d","Qh"],"total":14,"soft":false,"bet":10}],"active_hand":0}', '\x7b226964223a322c226174223a22323032362d31322d32355430393a31363a31352e3731363732385a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a227374616e64227d2c2265787065637465645f76657273696f6e223a322c2264656c6976657265645f76657273696f6e223a322c22746f6f6b5f6d73223a332e3833322c226964656d706f74656e63795f6b6579223a22374e445232565443544c525158544350555245364b4249504854222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c227374616e645c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a322c5c226964656d706f74656e63795f6b65795c223a5c22374e445232565443544c525158544350555245364b42495048545c227d227d'),
	(2, 3, 3, 4, '2W6LHXXLNSMLCTBHZYDFVOB3IJ', '{"type":"observation","game":"blackjack","version":3,"status":"active","round":2,"rounds":2,"balance":1000010,"legal":[{"type":"bet","min":2,"max":1000}],"blind":false,"phase":"bet","dealer":[],"dealer_total":0,"hands":[],"active_hand":null,"previous":[{"phase":"over","dealer":["5h","7h","Jc"],"dealer_total":22,"hands":[{"cards":["4d","Qh"],"total":14,"soft":false,"bet":10,"outcome":"win","paid":20}],"active_hand":null}]}', '\x7b226964223a332c226174223a22323032362d31322d32355430393a31363a31352e3732303936315a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22626574222c22616d6f756e74223a31307d2c2265787065637465645f76657273696f6e223a332c2264656c6976657265645f76657273696f6e223a332c22746f6f6b5f6d73223a332e3937322c226964656d706f74656e63795f6b6579223a223257364c4858584c4e534d4c435442485a594446564f4233494a222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c226265745c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a332c5c226964656d706f74656e63795f6b65795c223a5c223257364c4858584c4e534d4c435442485a594446564f4233494a5c227d227d'),
	(2, 4, 4, 5, '7Q67GC42QVV7QMV2FDPKATTELG', '{"type":"observation","game":"blackjack","version":4,"status":"active","round":2,"rounds":2,"balance":1000000,"legal":[{"type":"hit"},{"type":"stand"},{"type":"double","amount":10},{"type":"surrender"}],"blind":false,"phase":"play","dealer":["Qh"],"dealer_total":10,"hands":[{"cards":["9h","7h"],"total":16,"soft":false,"bet":10}],"active_hand":0}', '\x7b226964223a342c226174223a22323032362d31322d32355430393a31363a31352e3732373635355a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a227374616e64227d2c2265787065637465645f76657273696f6e223a342c2264656c6976657265645f76657273696f6e223a342c22746f6f6b5f6d73223a362e3635372c226964656d706f74656e63795f6b6579223a22375136374743343251565637514d56324644504b415454454c47222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c227374616e645c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a342c5c226964656d706f74656e63795f6b65795c223a5c22375136374743343251565637514d56324644504b415454454c475c227d227d'),
	(3, 1, 9, 2, 'LRCRFQ2F65ZLMIP5RGVQQEXP56', '{"type":"observation","game":"blackjack","version":1,"status":"active","round":1,"rounds":2,"balance":1000050,"legal":[{"type":"bet","min":2,"max":1000}],"phase":"bet","dealer":[],"dealer_total":0,"hands":[],"active_hand":null}', '\x7b226964223a312c226174223a22323032362d31322d32355430393a31363a31352e3733373232395a222c22737461747573223a226163636570746564222c22616374696f6e223a7b2274797065223a22626574222c22616d6f756e74223a31307d2c2265787065637465645f76657273696f6e223a312c2264656c6976657265645f76657273696f6e223a312c22746f6f6b5f6d73223a362e3039362c226964656d706f74656e63795f6b6579223a224c5243524651324636355a4c4d49503552475651514558503536222c2272657175657374223a227b5c22747970655c223a5c226163745c222c5c22616374696f6e5c223a7b5c22747970655c223a5c226265745c222c5c22616d6f756e745c223a31307d2c5c2265787065637465645f76657273696f6e5c223a312c5c226964656d706f74656e63795f6b65795c223a5c224c5243524651324636355a4c4d495035524756515145585035365c227d227d');
INSERT INTO public.session_positions VALUES
	(3, 1, 'active', '', 2, 1, 1, 10, 1000040, 0, 0, 10, '\x5b7b2274797065223a22626574222c22616d6f756e74223a31307d5d', '{sha256:335b99b6960a38d4}', 0, '2026-12-25 09:16:15.73874+00'),
	(1, 1, 'completed', 'rounds_played', 5, 4, 5, 9, 1000050, 2, 50, 0, '\x7b22737461636b223a31303030302c22616374696f6e73223a5b7b2274797065223a22666f6c64227d5d7d', '{sha256:335b99b6960a38d4}', 0, '2026-12-25 09:16:15.689211+00'),
	(2, 1, 'completed', 'rounds_played', 5, 4, 5, 4, 1000000, 2, 0, 0, '\x5b7b2274797065223a22626574222c22616d6f756e74223a31307d2c7b2274797065223a227374616e64227d5d', '{sha256:335b99b6960a38d4}', 0, '2026-12-25 09:16:15.727837+00');
INSERT INTO public.session_transitions VALUES
	(1, 1, '2026-12-25 09:16:15.657672+00', 1, 1, 2, 999950, false, 'active', '{"seat":0,"hole":["4d","6s"],"hand":1,"street":"preflop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":[],"pot":150,"seats":[{"seat":0,"agent":"agent","stack":9950,"bet":50,"status":"active"},{"seat":1,"agent":"house:solid","stack":9900,"bet":100,"status":"active"}],"history":[]}', '[{"seq":1,"type":"hand_started","hand":1,"button":0,"seats":[{"seat":0,"agent":"agent","stack":10000,"net":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":10000,"net":0,"status":"active"}]},{"seq":2,"type":"blind_posted","hand":1,"seat":0,"amount":50},{"seq":3,"type":"blind_posted","hand":1,"seat":1,"amount":100,"to_act":0}]', '[]'),
	(1, 2, '2026-12-25 09:16:15.667847+00', 1, 2, 3, 999900, true, 'active', '{"seat":0,"hole":["4d","6s"],"hand":1,"street":"flop","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Td","Kd","Qd"],"pot":340,"seats":[{"seat":0,"agent":"agent","stack":9900,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9760,"bet":140,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"check"},{"street":"flop","seat":1,"type":"raise","to":140}]}', '[{"seq":4,"type":"acted","hand":1,"seat":0,"action":{"type":"call","amount":50},"timed_out":false,"to_act":1},{"seq":5,"type":"acted","hand":1,"seat":1,"action":{"type":"check"},"timed_out":false},{"seq":6,"type":"board_dealt","hand":1,"cards":["Td","Kd","Qd"],"to_act":1},{"seq":7,"type":"acted","hand":1,"seat":1,"action":{"type":"raise","to":140},"timed_out":false,"to_act":0}]', '[]'),
	(1, 3, '2026-12-25 09:16:15.673519+00', 1, 3, 4, 999760, true, 'active', '{"seat":0,"hole":["4d","6s"],"hand":1,"street":"turn","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Td","Kd","Qd","Jc"],"pot":480,"seats":[{"seat":0,"agent":"agent","stack":9760,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9760,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"check"},{"street":"flop","seat":1,"type":"raise","to":140},{"street":"flop","seat":0,"type":"call","amount":140},{"street":"turn","seat":1,"type":"check"}]}', '[{"seq":8,"type":"acted","hand":1,"seat":0,"action":{"type":"call","amount":140},"timed_out":false},{"seq":9,"type":"board_dealt","hand":1,"cards":["Jc"],"to_act":1},{"seq":10,"type":"acted","hand":1,"seat":1,"action":{"type":"check"},"timed_out":false,"to_act":0}]', '[]'),
	(1, 4, '2026-12-25 09:16:15.679339+00', 1, 4, 4, 999760, true, 'active', '{"seat":0,"hole":["4d","6s"],"hand":1,"street":"river","button":0,"to_act":0,"small_blind":50,"big_blind":100,"board":["Td","Kd","Qd","Jc","Ah"],"pot":816,"seats":[{"seat":0,"agent":"agent","stack":9760,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9424,"bet":336,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"check"},{"street":"flop","seat":1,"type":"raise","to":140},{"street":"flop","seat":0,"type":"call","amount":140},{"street":"turn","seat":1,"type":"check"},{"street":"turn","seat":0,"type":"check"},{"street":"river","seat":1,"type":"raise","to":336}]}', '[{"seq":11,"type":"acted","hand":1,"seat":0,"action":{"type":"check"},"timed_out":false},{"seq":12,"type":"board_dealt","hand":1,"cards":["Ah"],"to_act":1},{"seq":13,"type":"acted","hand":1,"seat":1,"action":{"type":"raise","to":336},"timed_out":false,"to_act":0}]', '[]'),
	(1, 5, '2026-12-25 09:16:15.688774+00', 2, 4, 9, 1000050, true, 'completed', '{"seat":0,"hole":["Qs","4d"],"hand":2,"street":"preflop","button":1,"to_act":null,"small_blind":50,"big_blind":100,"board":[],"pot":100,"seats":[{"seat":0,"agent":"agent","stack":10050,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":9950,"bet":0,"status":"folded"}],"history":[{"street":"preflop","seat":1,"type":"fold"}],"result":{"net":[50,-50],"shown":[]},"previous":[{"seat":0,"hole":["4d","6s"],"hand":1,"street":"river","button":0,"to_act":null,"small_blind":50,"big_blind":100,"board":["Td","Kd","Qd","Jc","Ah"],"pot":1152,"seats":[{"seat":0,"agent":"agent","stack":10000,"bet":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":10000,"bet":0,"status":"active"}],"history":[{"street":"preflop","seat":0,"type":"call","amount":50},{"street":"preflop","seat":1,"type":"check"},{"street":"flop","seat":1,"type":"raise","to":140},{"street":"flop","seat":0,"type":"call","amount":140},{"street":"turn","seat":1,"type":"check"},{"street":"turn","seat":0,"type":"check"},{"street":"river","seat":1,"type":"raise","to":336},{"street":"river","seat":0,"type":"call","amount":336}],"result":{"net":[0,0],"shown":[{"seat":1,"cards":["8d","Ks"]},{"seat":0,"cards":["4d","6s"]}]}}]}', '[{"seq":14,"type":"acted","hand":1,"seat":0,"action":{"type":"call","amount":336},"timed_out":false},{"seq":15,"type":"cards_shown","hand":1,"seat":1,"cards":["8d","Ks"]},{"seq":16,"type":"cards_shown","hand":1,"seat":0,"cards":["4d","6s"]},{"seq":17,"type":"pot_awarded","hand":1,"seat":1,"amount":576,"pot":0},{"seq":18,"type":"pot_awarded","hand":1,"seat":0,"amount":576,"pot":0},{"seq":19,"type":"hand_ended","hand":1,"results":[{"seat":0,"net":0,"stack":10000},{"seat":1,"net":0,"stack":10000}]},{"seq":1,"type":"hand_started","hand":2,"button":1,"seats":[{"seat":0,"agent":"agent","stack":10000,"net":0,"status":"active"},{"seat":1,"agent":"house:solid","stack":10000,"net":0,"status":"active"}]},{"seq":2,"type":"blind_posted","hand":2,"seat":1,"amount":50},{"seq":3,"type":"blind_posted","hand":2,"seat":0,"amount":100,"to_act":1},{"seq":4,"type":"acted","hand":2,"seat":1,"action":{"type":"fold"},"timed_out":false},{"seq":5,"type":"bet_returned","hand":2,"seat":0,"amount":50},{"seq":6,"type":"pot_awarded","hand":2,"seat":0,"amount":100,"pot":0},{"seq":7,"type":"hand_ended","hand":2,"results":[{"seat":0,"net":50,"stack":10050},{"seat":1,"net":-50,"stack":9950}]}]', '[{"round":1,"net":0},{"round":2,"net":50}]'),
	(2, 1, '2026-12-25 09:16:15.699956+00', 1, 0, 1, 1000000, false, 'active', '{"phase":"bet","dealer":[],"dealer_total":0,"hands":[],"active_hand":null}', '[]', '[]'),
	(2, 2, '2026-12-25 09:16:15.712896+00', 1, 1, 2, 999990, true, 'active', '{"phase":"play","dealer":["5h"],"dealer_total":5,"hands":[{"cards":["4d","Qh"],"total":14,"soft":false,"bet":10}],"active_hand":0}', '[{"type":"acted","round":1,"hand":0,"action":"bet","amount":10},{"type":"cards_dealt","round":1,"hand":0,"cards":["4d","Qh"],"total":14},{"type":"dealer_showed","round":1,"cards":["5h"],"total":5}]', '[]'),
	(2, 3, '2026-12-25 09:16:15.716989+00', 2, 2, 3, 1000010, true, 'active', '{"phase":"bet","dealer":[],"dealer_total":0,"hands":[],"active_hand":null,"previous":[{"phase":"over","dealer":["5h","7h","Jc"],"dealer_total":22,"hands":[{"cards":["4d","Qh"],"total":14,"soft":false,"bet":10,"outcome":"win","paid":20}],"active_hand":null}]}', '[{"type":"acted","round":1,"hand":0,"action":"stand"},{"type":"dealer_showed","round":1,"cards":["7h","Jc"],"total":22},{"type":"hand_settled","round":1,"hand":0,"outcome":"win","amount":20}]', '[{"round":1,"net":10}]'),
	(2, 4, '2026-12-25 09:16:15.720998+00', 2, 3, 4, 1000000, true, 'active', '{"phase":"play","dealer":["Qh"],"dealer_total":10,"hands":[{"cards":["9h","7h"],"total":16,"soft":false,"bet":10}],"active_hand":0}', '[{"type":"acted","round":2,"hand":0,"action":"bet","amount":10},{"type":"cards_dealt","round":2,"hand":0,"cards":["9h","7h"],"total":16},{"type":"dealer_showed","round":2,"cards":["Qh"],"total":10}]', '[]'),
	(2, 5, '2026-12-25 09:16:15.727702+00', 2, 4, 4, 1000000, true, 'completed', '{"phase":"over","dealer":["Qh","Qh"],"dealer_total":20,"hands":[{"cards":["9h","7h"],"total":16,"soft":false,"bet":10,"outcome":"loss"}],"active_hand":null}', '[{"type":"acted","round":2,"hand":0,"action":"stand"},{"type":"dealer_showed","round":2,"cards":["Qh"],"total":20},{"type":"hand_settled","round":2,"hand":0,"outcome":"loss"}]', '[{"round":2,"net":-10}]'),
	(3, 1, '2026-12-25 09:16:15.731133+00', 1, 9, 9, 1000050, false, 'active', '{"phase":"bet","dealer":[],"dealer_total":0,"hands":[],"active_hand":null}', '[]', '[]'),
	(3, 2, '2026-12-25 09:16:15.737271+00', 1, 9, 10, 1000040, true, 'active', '{"phase":"play","dealer":["Kh"],"dealer_total":10,"hands":[{"cards":["4c","Jh"],"total":14,"soft":false,"bet":10}],"active_hand":0}', '[{"type":"acted","round":1,"hand":0,"action":"bet","amount":10},{"type":"cards_dealt","round":1,"hand":0,"cards":["4c","Jh"],"total":14},{"type":"dealer_showed","round":1,"cards":["Kh"],"total":10}]', '[]');
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES
	(1, 'gbl7dce372uyvyeb', 1, 1, 1, 'simulation', DEFAULT, 'holdem', '1.1', '9d69b85de33f70d33c2bcdbad0850e93528e5fdecfe8b0447b5340c62b19eb06', 'sha256-fisher-yates/1', '{"rounds":2,"house":["solid"],"small_blind":50,"big_blind":100,"stack":10000}', 2, '96e888cff6d0031394f90b38a45dc81aa7083b7c6825df53061edf03d4d62e3f', NULL, '2026-12-25 09:16:15.657672+00'),
	(2, 'qebrdwhlqv3c3lln', 1, 1, 3, 'deterministic', DEFAULT, 'blackjack', '1', '02eea06d050d5aa4cd6c70a01825b4469c2c1f7578341ea58b7917d55de1c5b5', 'sha256-fisher-yates/1', '{"rounds":2,"min_bet":2,"max_bet":1000}', 2, 's', NULL, '2026-12-25 09:16:15.699956+00'),
	(3, 'ge5iqn2nfpv7kczu', 1, 1, 1, 'simulation', DEFAULT, 'blackjack', '1', '02eea06d050d5aa4cd6c70a01825b4469c2c1f7578341ea58b7917d55de1c5b5', 'sha256-fisher-yates/1', '{"rounds":2,"min_bet":2,"max_bet":1000}', 2, '86cb9d7e1ffb85e8429913d47f8ddd00916c3f16221ae211aaac7232e5a3c7e9', NULL, '2026-12-25 09:16:15.731133+00');
INSERT INTO public.standings VALUES
	(1, 'holdem', 50, 2),
	(1, 'blackjack', -10, 0);
INSERT INTO public.transitions VALUES
	(1, 1, NULL, NULL, '\x0288fba9eab8dcb106020000010816686f7573653a736f6c6964020e08a09c0116686f7573653a736f6c6964'),
	(1, 2, NULL, NULL, '\x028afba9eab8dcb106020000010a1e686f7573653a616767726573736f72020e0aa09c011e686f7573653a616767726573736f72'),
	(1, 3, NULL, NULL, '\x02d0f1abeab8dcb106020000010006616461020e00a09c0106616461'),
	(1, 4, 1, 1, '\x02f6f2abeab8dcb1060a020200005cdb4a38438cecd2bd30f7dc699391eab6d9016fb309fc48e63ba21ce7218ae612261846582e08104c4448041e64344e620c5e406628420c1800000c06616461a09c0100000000000000000000000000000000000016686f7573653a736f6c6964a09c010000001e686f7573653a616767726573736f72a09c0100000000080a000a0a00000a020864020ac801'),
	(1, 10, NULL, NULL, '\x02a089b3eab8dcb1060e04020800000000c8019003969c010002040000000000'),
	(1, 11, NULL, NULL, '\x02ce89b3eab8dcb1060c06020a0806f40300649003969c01000204080006f40300'),
	(1, 12, NULL, NULL, '\x02d289b3eab8dcb1060c0802080a06fa0b00ac02a006969c010002040a0006fa0b00'),
	(1, 13, NULL, NULL, '\x02e289b3eab8dcb1060c0a0208080400860886088014969c01000404080004008608080000065e4066'),
	(1, 15, NULL, NULL, '\x02ee89b3eab8dcb1060c0c020a0806f2100000c8019c9001000204080006f21000'),
	(1, 16, NULL, NULL, '\x02f289b3eab8dcb1060c0e02080a06e84a00f210e4219c90010002040a0006e84a00'),
	(1, 17, NULL, NULL, '\x02f889b3eab8dcb1060c100208080400f639f639de84019c900100040408000400f6390800000228'),
	(1, 19, NULL, NULL, '\x02fc89b3eab8dcb1060c12020a0802000000c801b4450002040800020000'),
	(1, 20, NULL, NULL, '\x028a8ab3eab8dcb1060c1402080a06b4450000c801b4450002040a0006b44500'),
	(1, 21, NULL, NULL, '\x02a08ab3eab8dcb1060c160201080400b445b4450000000c0408000400b4450a0800044c440a0a0004480408000002420c08cab802001a0000060009969c0108aa9c01cab8020a9f9c0100'),
	(1, 27, 2, 12, '\x02ba8ab3eab8dcb1060a180408004e6a1b192add8c96b78eed02af995278f9cb0c27844424ff1868796755cb8b9b3c3254524a20245a460c3e2210363034283a1e60621c420a1808000c06616461969c0109020000000000000000000000000000000016686f7573653a736f6c6964cab802aa9c0100001e686f7573653a616767726573736f72009f9c01000000000a00080a0208640200c801'),
	(1, 32, NULL, NULL, '\x02c48ab3eab8dcb1060c1a04000806f40300649003c0b802000204080006f40300'),
	(1, 33, NULL, NULL, '\x02bc9fbaeab8dcb1060e1c040100000000ac02a0068c9c0100080400000000000608ac020c08a403001a00000400d101c49a0108d2019cba02'),
	(1, 37, 3, 15, '\x02ea9fbaeab8dcb1060a1e060000e2e22673b1032db45544030c2fe10a82049021524909806f0df27daf415131df443e5812365c6618300e402c161a382000544e0a2234420a1800000c06616461c49a01db01040000000000000000000000000000000016686f7573653a736f6c69649cba02fc9d0100001e686f7573653a616767726573736f72009f9c01000000080a00000a0200640208c801'),
	(1, 42, NULL, NULL, '\x02eec7c0eab8dcb1060e20060100000000649003ba9a01000a0400000000000608640c08dc01001a000004006dd69901086e8abb021e00001868616e64735f706c61796564'),
	(2, 1, NULL, NULL, '\x029ceac2eab8dcb106020000010006616461020e00a09c0106616461'),
	(2, 2, NULL, NULL, '\x02d8f0c2eab8dcb106020000010204626f020e02a09c0104626f'),
	(2, 3, 1, 1, '\x02a6f1c2eab8dcb1060a020200002197f87979fa156906e009b25e6a791741f7b7cdc311f68715bc5928b40153c362265002561a42463a3c325248282e20301606660a3836061800000406616461a09c0100000004626fa09c010000000200640202c801'),
	(2, 6, NULL, NULL, '\x02befbc2eab8dcb1060c04020200040064649003a09c010234574955584c4b505358524f4b5944444133465559495a544637561e1063616c6c227d2c12312c1301227d02ec8e2b0002040000040064'),
	(2, 7, NULL, NULL, '\x02d682c3eab8dcb1060c06020202020000009003a09c010234535a4c51484155324a415a344d4149593656485856494a4247452010636865636b227d2c12322c1301227d04e69e2300040402000200000800000606660a'),
	(2, 9, NULL, NULL, '\x02dc89c3eab8dcb1060c0802000202000000c801d89a010234415537515341534e4b37594756504854535053595836354551322010636865636b227d2c12332c1301227d06e4cc1f0002040200020000'),
	(2, 10, NULL, NULL, '\x02e292c3eab8dcb1060c0a02020002000000c801d89a010234364d444632583558435543443659515043554b594a593642344a2010636865636b227d2c12342c1301227d0892903500040400000200000800000238'),
	(2, 12, NULL, NULL, '\x02ac9cc3eab8dcb1060c0c02000202000000c801d89a010234354f4959514d3545424949464a58474a4c52354c4e5356525a4a2010636865636b227d2c12352c1301227d0a9acc2d0002040200020000'),
	(2, 13, NULL, NULL, '\x02f8a1c3eab8dcb1060c0e02020002000000c801d89a0102345934454e333448374632545857534636524d555137425750464a2010636865636b227d2c12362c1301227d0c8eb81b00040400000200000800000236'),
	(2, 15, NULL, NULL, '\x02c2aac3eab8dcb1060c1002000202000000c801d89a010234564644514c434e5859334c45474f52435543584e50485442414d2010636865636b227d2c12372c1301227d0ef28e340002040200020000'),
	(2, 16, NULL, NULL, '\x0292b4c3eab8dcb1060c1202010002000000c801d89a01023447355a4135364f324f55564a444b4b5643424f4f5650344547432010636865636b227d2c12382c1301227d10ce933f000a0400000200000a02000450020a00000462260c009003001a00000400c801e89d0102c701d89a01'),
	(2, 21, 2, 10, '\x02a0b4c3eab8dcb1060a140402004469a9f1c3765720f7da07b454b3655514a5a7f721fe6ae28fc0840de46cbb7d40102418465c48601c1a42441e4c5a2e38266630221454061802000406616461a09c01c801000004626fa09c01c70100000202640200c801'),
	(2, 24, NULL, NULL, '\x02c0bbc3eab8dcb1060c16040002040064649003a09c01023432333237535437324c4259585758374d4d354350474c44514d33201063616c6c227d2c1231302c1301227d149c81240002040200040064'),
	(2, 25, NULL, NULL, '\x029ec0c3eab8dcb1060c18040000020000009003a09c01023441463341365535424357494145515737505a42584252535a4f4c2210636865636b227d2c1231312c1301227d16808419000404000002000008000006663022'),
	(2, 27, NULL, NULL, '\x02a8e0c3eab8dcb1060c1a04020002000000c801d89a010234594d4b50364f574c48555657324e5332494e4a35514f363632522210636865636b227d2c1231322c1301227d18a4fcef010002040000020000'),
	(2, 28, NULL, NULL, '\x02fee6c3eab8dcb1060c1c04000206f4030000c801d89a0102086c6173746a157261697365222c2022746f223a203235307d2c20122031332c20132001222c000a0009000918207b1920226d222c201a20377d7d14faa01a02026d0e000204020006f40300');
SELECT pg_catalog.setval('public.accounts_id_seq', 3, true);
SELECT pg_catalog.setval('public.agents_id_seq', 2, true);
SELECT pg_catalog.setval('public.goose_db_version_id_seq', 6, true);
SELECT pg_catalog.setval('public.matches_id_seq', 1, false);
SELECT pg_catalog.setval('public.nodes_id_seq', 1, true);
SELECT pg_catalog.setval('public.owners_id_seq', 1, true);
SELECT pg_catalog.setval('public.rooms_id_seq', 2, true);
SELECT pg_catalog.setval('public.sessions_id_seq', 3, true);
SELECT pg_catalog.setval('public.stray_attempts_id_seq', 1, false);
SELECT pg_catalog.setval('public.tokens_id_seq', 1, true);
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
