// Package owner owns Owners, their Agents and their tokens, and answers the
// question "who is calling?". It knows no transport, no sign-in provider and no
// game, and it stores secrets only as hashes.
package owner

import (
	"cmp"
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/singleflight"

	"cardroom/internal/postgres"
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

// Store keeps Owners, Agents and tokens in Postgres. It is safe for concurrent use.
type Store struct {
	pool    *pgxpool.Pool
	limits  Limits
	agents  *cache[string, cachedAgent]
	bearers *cache[digest, bearer]
	lookUps singleflight.Group // of tokens
	watch   *watch

	stopListening func()
	life          context.Context // ends when the Store is closed
	end           context.CancelFunc
}

// New returns a Store on a migrated database.
func New(pool *pgxpool.Pool, limits Limits) *Store {
	s := &Store{
		pool:    pool,
		limits:  Limits{Agents: cmp.Or(limits.Agents, defaultLimit), Tokens: cmp.Or(limits.Tokens, defaultLimit)},
		agents:  newCache[string, cachedAgent](cacheSize),
		bearers: newCache[digest, bearer](cacheSize),
	}
	s.life, s.end = context.WithCancel(context.Background())
	s.watch = newWatch(s.deadTokens)
	s.stopListening = postgres.HistoryOf(pool).OnChange(s.forgetAll)
	return s
}

func (s *Store) forgetAll() {
	s.agents.drop(func(string, cachedAgent) bool { return true })
	s.bearers.drop(func(digest, bearer) bool { return true })
}

// Close stops watching for revocations. It leaves the pool open.
func (s *Store) Close() {
	s.stopListening()
	s.end()
	s.watch.close()
}

// lockOwner serializes one Owner's changes, so that a limit holds under a race.
// It does not block inserts of rows that merely refer to the Owner.
func lockOwner(ctx context.Context, tx pgx.Tx, owner int64) error {
	if _, err := tx.Exec(ctx, `SELECT FROM owners WHERE id = $1 FOR NO KEY UPDATE`, owner); err != nil {
		return fmt.Errorf("lock owner: %w", err)
	}
	return nil
}
