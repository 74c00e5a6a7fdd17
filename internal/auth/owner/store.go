// Package owner owns Owners, their Agents and their tokens, and answers the
// question "who is calling?". It knows no transport, no sign-in provider and no
// game, and it stores no secret but as a hash.
package owner

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/contract/problem"
)

const (
	defaultLimit = 10_000
	cacheSize    = 50_000
)

// Limits bound what one Owner may have. Zero means 10,000.
type Limits struct {
	Agents int
	Tokens int
}

// Caller is who made a request. The zero Caller is a stranger.
type Caller struct {
	Owner   int64
	Token   int64     // 0 when the server acts for the local Owner itself
	Agent   int64     // 0, or the one Agent that the token is limited to
	Kind    Kind      // how the token was obtained
	Expires time.Time // zero if the token never expires
}

// Owns reports whether the caller may act as the Agent.
func (c Caller) Owns(a Agent) bool {
	return c.Owner != 0 && c.Owner == a.Owner && (c.Agent == 0 || c.Agent == a.ID)
}

// Unlimited refuses a caller who does not speak for the whole Owner: a stranger, a
// token limited to one Agent, or an MCP client.
func (c Caller) Unlimited() error {
	if c.Agent != 0 || c.Kind == MCP {
		return problem.New(problem.Forbidden, "a limited token cannot do this; use one without a limit")
	}
	return c.signedIn()
}

// signedIn refuses a stranger.
func (c Caller) signedIn() error {
	if c.Owner == 0 {
		return problem.New(problem.Unauthenticated, "this needs an Owner; send Authorization: Bearer TOKEN")
	}
	return nil
}

// Store keeps Owners, Agents and tokens in Postgres. It is safe for concurrent use.
type Store struct {
	pool    *pgxpool.Pool
	limits  Limits
	agents  *cache[string, Agent]
	bearers *cache[digest, bearer]
	watch   *watch
}

// New returns a Store on a migrated database.
func New(pool *pgxpool.Pool, limits Limits) *Store {
	s := &Store{
		pool:    pool,
		limits:  Limits{Agents: cmp.Or(limits.Agents, defaultLimit), Tokens: cmp.Or(limits.Tokens, defaultLimit)},
		agents:  newCache[string, Agent](cacheSize),
		bearers: newCache[digest, bearer](cacheSize),
	}
	s.watch = newWatch(s.deadTokens)
	return s
}

// Close stops watching for revocations. It leaves the pool open.
func (s *Store) Close() { s.watch.close() }

// lock makes one Owner's changes take turns, so that a limit holds under a race.
// It does not hold up rows that merely refer to the Owner.
func lock(ctx context.Context, tx pgx.Tx, owner int64) error {
	if _, err := tx.Exec(ctx, `SELECT FROM owners WHERE id = $1 FOR NO KEY UPDATE`, owner); err != nil {
		return fmt.Errorf("lock owner: %w", err)
	}
	return nil
}
