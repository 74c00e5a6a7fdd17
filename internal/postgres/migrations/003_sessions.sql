-- +goose Up

-- Points live in accounts: a persistent one for each Agent, and one for each
-- deterministic Session. balance and seq repeat those of the latest entry.
CREATE TABLE accounts (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    agent_id bigint NOT NULL REFERENCES agents,
    kind     text NOT NULL CHECK (kind IN ('persistent', 'deterministic')),
    balance  bigint NOT NULL DEFAULT 0 CONSTRAINT never_negative CHECK (balance >= 0),
    seq      bigint NOT NULL DEFAULT 0,
    UNIQUE (id, agent_id, kind)
) WITH (fillfactor = 70);
CREATE UNIQUE INDEX accounts_persistent ON accounts (agent_id) WHERE kind = 'persistent';

-- What never changes in a Session. The seed is a secret while it is active.
CREATE TABLE sessions (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    code         text COLLATE "C" NOT NULL UNIQUE,
    owner_id     bigint NOT NULL,
    agent_id     bigint NOT NULL,
    account_id   bigint NOT NULL,
    mode         text NOT NULL CHECK (mode IN ('simulation', 'deterministic')),
    account_kind text NOT NULL GENERATED ALWAYS AS
                     (CASE mode WHEN 'simulation' THEN 'persistent' ELSE 'deterministic' END) STORED,
    game         text NOT NULL,
    game_version text NOT NULL,
    rules_hash   text NOT NULL,
    rng_version  text NOT NULL,
    config       json NOT NULL,
    rounds       bigint NOT NULL,
    seed         text NOT NULL,
    request_key  text COLLATE "C",
    created_at   timestamptz NOT NULL,
    UNIQUE (id, account_id),
    FOREIGN KEY (owner_id, agent_id) REFERENCES agents (owner_id, id),
    CONSTRAINT account_fits_mode FOREIGN KEY (account_id, agent_id, account_kind) REFERENCES accounts (id, agent_id, kind)
);
CREATE INDEX sessions_agent ON sessions (agent_id, id);
CREATE UNIQUE INDEX sessions_own_account ON sessions (account_id) WHERE mode = 'deterministic';
CREATE UNIQUE INDEX sessions_request_key ON sessions (owner_id, request_key) WHERE request_key IS NOT NULL;

-- Where a Session stands. A node writes here only if version, attempts, delivered
-- and shown_seq are as it last read them, which is all the locking that there is.
CREATE TABLE session_positions (
    session_id    bigint PRIMARY KEY REFERENCES sessions,
    owner_id      bigint NOT NULL,
    status        text NOT NULL DEFAULT 'active',
    reason        text NOT NULL DEFAULT '',
    version       bigint NOT NULL DEFAULT 0,
    attempts      bigint NOT NULL DEFAULT 0,
    delivered     bigint NOT NULL DEFAULT 0,  -- the newest version that the Agent was given
    shown_seq     bigint NOT NULL DEFAULT 0,  -- the account, as the Observation shows it
    shown_balance bigint NOT NULL DEFAULT 0,
    played        bigint NOT NULL DEFAULT 0,
    net           bigint NOT NULL DEFAULT 0,  -- over the rounds played
    staked        bigint NOT NULL DEFAULT 0,  -- in the open round
    saved         bytea NOT NULL DEFAULT '',  -- the open round
    builds        text[] NOT NULL DEFAULT '{}',
    sockets       bigint NOT NULL DEFAULT 0,  -- ever opened; only the latest may play
    moved_at      timestamptz NOT NULL DEFAULT now()
) WITH (fillfactor = 70);
CREATE INDEX session_positions_active ON session_positions (owner_id) WHERE status = 'active';

-- A Transition's entries are those of its account after ledger_from, up to ledger_seq.
CREATE TABLE session_transitions (
    session_id  bigint NOT NULL REFERENCES sessions,
    version     bigint NOT NULL,
    at          timestamptz NOT NULL,
    round       bigint NOT NULL,
    ledger_from bigint NOT NULL,
    ledger_seq  bigint NOT NULL,
    balance     bigint NOT NULL,
    by_attempt  boolean NOT NULL,
    status      text NOT NULL CHECK (status IN ('active', 'completed', 'abandoned')),
    state       json NOT NULL,
    events      json NOT NULL,
    settled     json NOT NULL,
    PRIMARY KEY (session_id, version)
);

-- The record is JSON kept as bytes, since it quotes whatever a client sent.
CREATE TABLE session_attempts (
    session_id  bigint NOT NULL REFERENCES sessions,
    id          bigint NOT NULL,
    ledger_seq  bigint NOT NULL,
    version     bigint,           -- that it made, if it was accepted
    key         text COLLATE "C", -- if it used one up
    observation json NOT NULL,
    record      bytea NOT NULL,
    PRIMARY KEY (session_id, id)
);
-- A key is looked up by this expression, which the primary key cannot answer. Given
-- the choice, the planner may take that one, and read every Attempt of the Session.
CREATE UNIQUE INDEX session_attempts_key ON session_attempts ((session_id::text || ' ' || key)) WHERE key IS NOT NULL;

-- An entry touches one account. Only an Agent's own grants have no Transition.
CREATE TABLE entries (
    account_id bigint NOT NULL,
    seq        bigint NOT NULL,
    amount     bigint NOT NULL,
    balance    bigint NOT NULL,
    session_id bigint,
    version    bigint,
    at         timestamptz NOT NULL DEFAULT now(),
    kind       text NOT NULL CHECK (kind IN ('grant', 'wager', 'refund', 'settlement')),
    flow       text,
    PRIMARY KEY (account_id, seq),
    CONSTRAINT right_sign CHECK (CASE kind WHEN 'wager' THEN amount < 0 ELSE amount > 0 END),
    CONSTRAINT stated_flow CHECK ((kind = 'grant') = (flow IS NOT NULL)),
    CONSTRAINT has_cause CHECK (kind = 'grant' OR session_id IS NOT NULL),
    CONSTRAINT known_cause FOREIGN KEY (session_id, version) REFERENCES session_transitions MATCH FULL,
    CONSTRAINT own_account FOREIGN KEY (session_id, account_id) REFERENCES sessions (id, account_id)
);

-- Running sums of the persistent accounts, so that ranking never reads history.
CREATE TABLE standings (
    agent_id bigint NOT NULL REFERENCES agents,
    game     text NOT NULL,
    net      bigint NOT NULL,
    rounds   bigint NOT NULL,
    PRIMARY KEY (agent_id, game)
) WITH (fillfactor = 70);

-- +goose StatementBegin

-- Adding an entry is the only way to move a balance.
CREATE FUNCTION post_entry() RETURNS trigger LANGUAGE plpgsql AS $$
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
CREATE TRIGGER post BEFORE INSERT ON entries FOR EACH ROW EXECUTE FUNCTION post_entry();

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = format('%s on %s is refused: %s', TG_OP, TG_TABLE_NAME, TG_ARGV[0]);
END $$;
CREATE TRIGGER opens_empty BEFORE INSERT ON accounts FOR EACH ROW WHEN (NEW.balance <> 0 OR NEW.seq <> 0)
    EXECUTE FUNCTION refuse_change('only an entry moves a balance');
CREATE TRIGGER moved_by_entries BEFORE UPDATE OR DELETE OR TRUNCATE ON accounts WHEN (pg_trigger_depth() = 0)
    EXECUTE FUNCTION refuse_change('only an entry moves a balance');
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON entries
    EXECUTE FUNCTION refuse_change('the ledger is append-only');
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON sessions
    EXECUTE FUNCTION refuse_change('the Record is append-only');
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON session_transitions
    EXECUTE FUNCTION refuse_change('the Record is append-only');
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON session_attempts
    EXECUTE FUNCTION refuse_change('the Record is append-only');

-- An Agent has its account and its opening grant from the moment that it exists.
CREATE FUNCTION open_account(agent bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    account bigint;
BEGIN
    INSERT INTO accounts (agent_id, kind) VALUES (agent, 'persistent') RETURNING id INTO account;
    INSERT INTO entries (account_id, kind, amount) VALUES (account, 'grant', 1000000);
END $$;
CREATE FUNCTION welcome_agent() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM open_account(NEW.id);
    RETURN NULL;
END $$;
CREATE TRIGGER welcome AFTER INSERT ON agents FOR EACH ROW EXECUTE FUNCTION welcome_agent();
SELECT open_account(id) FROM agents ORDER BY id;

-- A Transition, as a node has worked it out.
CREATE TYPE session_move AS (
    -- The position that it starts from, and the balances for which it holds.
    version bigint, attempts bigint, delivered bigint, shown_seq bigint, least_balance bigint, most_balance bigint,
    -- The position afterwards. delivers says that a socket is about to be sent it.
    status text, reason text, round bigint, played bigint, net bigint, staked bigint, saved bytea, delivers boolean,
    -- Its facts. moved is the sum of amounts, and ended counts the rounds in settled.
    at timestamptz, build text, state json, events json, settled json, ended bigint,
    kinds text[], amounts bigint[], moved bigint,
    -- The Attempt that made it, if one did.
    key text, observation json, record bytea
);

-- Commits a whole Transition in one round trip, and returns the account as it
-- then stands. If the move is out of date it does nothing, and returns no row.
-- Its plans are cached, so they must not be the ones that suit a table while it is small.
CREATE FUNCTION move_session(session bigint, caller bigint, m session_move)
RETURNS TABLE (seq_after bigint, balance_after bigint) LANGUAGE plpgsql SET enable_seqscan = off AS $$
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

-- What a new Session is made of.
CREATE TYPE session_terms AS (
    code text, owner_id bigint, agent_id bigint, mode text, game text, game_version text, rules_hash text,
    rng_version text, config json, rounds bigint, seed text, request_key text, most_open bigint
);

-- Opens a Session with its first Transition, and says 'opened'. It says 'full' at
-- the Owner's limit, and 'stale' if the key has been used or the balance has moved.
CREATE FUNCTION open_session(m session_move, t session_terms) RETURNS text LANGUAGE plpgsql AS $$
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

-- +goose StatementEnd

-- +goose Down
DROP FUNCTION open_session, move_session, welcome_agent, open_account, refuse_change, post_entry CASCADE;
DROP TYPE session_terms, session_move;
DROP TABLE standings, entries, session_attempts, session_transitions, session_positions, sessions, accounts;
