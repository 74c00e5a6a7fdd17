package owner

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"cardroom/internal/contract/problem"
)

// Kind says how a token was obtained.
type Kind string

// Every kind of token.
const (
	API     Kind = "api"     // for programs and the command line
	Browser Kind = "browser" // a sign-in, carried in a cookie
	MCP     Kind = "mcp"     // granted to an MCP client, and bound to an audience
)

// maxSignIns bounds an Owner's browser tokens, and their MCP tokens. At the limit the
// oldest is deleted, because an Owner must always be able to sign in.
const maxSignIns = 100

// Grant is a token about to be issued, by code that has checked the right to it.
type Grant struct {
	Owner    int64
	Agent    Agent // the zero Agent for no limit
	Kind     Kind
	Name     string
	Secret   string
	Audience string
	Stale    time.Time // when the secret stops working unless it is renewed
	Expires  time.Time
}

// Issue stores a token as part of the caller's transaction.
func (s *Store) Issue(ctx context.Context, tx pgx.Tx, g Grant) (Token, error) {
	if err := s.enforceTokenLimit(ctx, tx, g.Owner, g.Kind); err != nil {
		return Token{}, err
	}
	return insertToken(ctx, tx, g)
}

func insertToken(ctx context.Context, tx pgx.Tx, g Grant) (Token, error) {
	t := Token{Kind: g.Kind, Name: g.Name, Agent: g.Agent.Name}
	err := tx.QueryRow(ctx, `
		INSERT INTO tokens (owner_id, agent_id, kind, name, hash, audience, stale_at, expires_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id, created_at, expires_at`,
		g.Owner, zeronull.Int8(g.Agent.ID), g.Kind, g.Name, Hash(g.Secret), g.Audience,
		zeronull.Timestamptz(g.Stale), zeronull.Timestamptz(g.Expires),
	).Scan(&t.ID, &t.CreatedAt, (*zeronull.Timestamptz)(&t.Expires))
	if err != nil {
		return Token{}, fmt.Errorf("issue token: %w", err)
	}
	return t, nil
}

// enforceTokenLimit deletes an Owner's expired tokens, and makes sure that one more fits.
func (s *Store) enforceTokenLimit(ctx context.Context, tx pgx.Tx, owner int64, kind Kind) error {
	if err := lockOwner(ctx, tx, owner); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `DELETE FROM tokens WHERE owner_id = $1 AND expires_at <= now()`, owner); err != nil {
		return fmt.Errorf("clear expired tokens: %w", err)
	}
	if kind != API {
		_, err := tx.Exec(ctx, `
			DELETE FROM tokens WHERE id IN (
				SELECT id FROM tokens WHERE owner_id = $1 AND kind = $2 ORDER BY expires_at DESC OFFSET $3)`,
			owner, kind, maxSignIns-1)
		return err
	}
	var n int
	err := tx.QueryRow(ctx, `SELECT count(*) FROM tokens WHERE owner_id = $1 AND kind = $2`, owner, kind).Scan(&n)
	if err == nil && n >= s.limits.Tokens {
		return problem.New(problem.LimitReached, "an Owner may have %d tokens; revoke one first", s.limits.Tokens)
	}
	return err
}

// Renew gives a token the Grant's secret and times. Its id and its limits stay.
func (s *Store) Renew(ctx context.Context, tx pgx.Tx, id int64, g Grant) error {
	_, err := tx.Exec(ctx, `UPDATE tokens SET hash = $2, stale_at = $3, expires_at = $4 WHERE id = $1`,
		id, Hash(g.Secret), g.Stale, g.Expires)
	if err != nil {
		return fmt.Errorf("renew token: %w", err)
	}
	return nil
}
