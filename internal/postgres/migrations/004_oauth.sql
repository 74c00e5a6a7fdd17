-- +goose Up

-- Clients that registered themselves, and recent copies of metadata documents.
CREATE TABLE oauth_clients (
    id            text PRIMARY KEY,
    name          text NOT NULL,
    redirect_uris text[] NOT NULL,
    secret_hash   bytea,
    used          boolean NOT NULL DEFAULT false,
    expires_at    timestamptz NOT NULL
);
CREATE INDEX oauth_clients_expiry ON oauth_clients (used, expires_at);

-- A consent waiting to be exchanged. It dies with the sign-in that gave it, and
-- remembers the token that it became so that a second exchange can revoke that.
CREATE TABLE oauth_codes (
    hash         bytea PRIMARY KEY,
    owner_id     bigint NOT NULL REFERENCES owners,
    agent_id     bigint NOT NULL,
    given_by     bigint REFERENCES tokens ON DELETE CASCADE,
    client_id    text NOT NULL,
    client_name  text NOT NULL,
    redirect_uri text NOT NULL,
    challenge    text NOT NULL,
    resource     text NOT NULL,
    token_id     bigint NOT NULL DEFAULT 0,
    expires_at   timestamptz NOT NULL
);

-- The line of refresh tokens behind one MCP token. All share a family, so any old
-- one is recognised without keeping it.
CREATE TABLE oauth_refreshes (
    token_id      bigint PRIMARY KEY REFERENCES tokens ON DELETE CASCADE,
    client_id     text NOT NULL,
    family_hash   bytea NOT NULL UNIQUE,
    hash          bytea NOT NULL,
    previous_hash bytea,
    salt          text NOT NULL DEFAULT '',
    rotated_at    timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE signin_links (
    hash       bytea PRIMARY KEY,
    owner_id   bigint NOT NULL REFERENCES owners,
    expires_at timestamptz NOT NULL
);

-- +goose Down
DROP TABLE signin_links, oauth_refreshes, oauth_codes, oauth_clients;
