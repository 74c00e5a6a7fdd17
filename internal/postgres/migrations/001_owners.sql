-- +goose Up

-- An Owner is whoever an issuer vouches for under one stable subject. The issuer
-- is a provider's address, or 'operator' or 'local' for Owners made on the server.
CREATE TABLE owners (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    issuer     text NOT NULL,
    subject    text NOT NULL,
    name       text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (issuer, subject)
);

-- The C collation keeps lower() the same whatever the database's locale.
CREATE TABLE agents (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    owner_id   bigint NOT NULL REFERENCES owners,
    name       text COLLATE "C" NOT NULL CHECK (name ~ '^[A-Za-z0-9._-]{1,40}$'),
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (owner_id, id)
);
CREATE UNIQUE INDEX agents_name ON agents (lower(name));

-- Revoking a token deletes its row. A token with an audience works only there,
-- and its secret is replaced, under the same id, whenever it has gone stale.
CREATE TABLE tokens (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    owner_id   bigint NOT NULL REFERENCES owners,
    agent_id   bigint,
    kind       text NOT NULL CHECK (kind IN ('api', 'browser', 'mcp')),
    name       text NOT NULL,
    hash       bytea NOT NULL UNIQUE,
    audience   text NOT NULL DEFAULT '' CHECK ((audience <> '') = (kind = 'mcp')),
    created_at timestamptz NOT NULL DEFAULT now(),
    stale_at   timestamptz,
    expires_at timestamptz,
    FOREIGN KEY (owner_id, agent_id) REFERENCES agents (owner_id, id)
);
CREATE INDEX tokens_owner ON tokens (owner_id, id);

-- +goose Down
DROP TABLE tokens, agents, owners;
