// Package session owns Sessions: one Agent playing one game against the house,
// with their audit and their replay. Postgres holds all of a Session, so any
// node serves any call. It knows no transport and no Room.
package session

import (
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"

	"cardroom/internal/attempt"
	"cardroom/internal/limits"
	"cardroom/internal/owner"
)

// Options are what a node's Sessions need.
type Options struct {
	Pool   *pgxpool.Pool
	Owners *owner.Store
	Strays *attempt.Strays
	Limits limits.Limits
	Log    *zap.Logger
	// Idle is how long a Session may go without an accepted action before it is
	// abandoned. Zero means ten minutes.
	Idle time.Duration
}

// Sessions serves every Session. It is safe for concurrent use.
type Sessions struct{ opts Options }

// Start begins to serve Sessions.
func Start(o Options) *Sessions { return &Sessions{opts: o} }

// Close stops the background work. It leaves the pool open.
func (s *Sessions) Close() {}
