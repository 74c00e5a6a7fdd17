package server

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/hub"
	"cardroom/internal/postgres"
	"cardroom/internal/postgres/localpg"
	"cardroom/session"
)

// recordTables are those that pruning makes much smaller.
var recordTables = []string{"transitions", "refusals", "session_attempts", "session_transitions", "stray_attempts"}

// Pruned counts what Prune has removed, or would.
type Pruned struct {
	Rooms    int64
	Sessions int64
}

// Prune removes the Rooms and the Sessions' audits that ended longer ago than age. With dryRun it only counts them.
// It also works on a full disk, and whether or not a server is running.
func (s Store) Prune(ctx context.Context, progress io.Writer, age time.Duration, dryRun bool) (Pruned, error) {
	if err := s.CheckExists(); err != nil {
		return Pruned{}, err
	}
	pool, release, err := s.Borrow(ctx, progress)
	if err != nil {
		return Pruned{}, err
	}
	pruned, err := s.prune(ctx, pool, age, dryRun)
	return pruned, errors.Join(err, release())
}

func (s Store) prune(ctx context.Context, pool *pgxpool.Pool, age time.Duration, dryRun bool) (pruned Pruned, err error) {
	reclaim := postgres.Vacuum
	if !dryRun && s.diskIsLow() {
		reclaim = postgres.Shrink
		stop := postgres.KeepCheckpointing(ctx, pool)
		defer stop()
	}
	pruned.Rooms, err = hub.Prune(ctx, pool, age, dryRun)
	if err != nil {
		return pruned, err
	}
	// Pruning a Session writes new rows, and the old ones keep their space until it is
	// reclaimed. On a full disk the two take turns, for as long as that gets anywhere.
	for reclaimed := false; ; reclaimed = true {
		count, err := session.Prune(ctx, pool, age, dryRun)
		pruned.Sessions += count
		needsRoom := postgres.IsDiskFull(err) && (count > 0 || !reclaimed)
		if dryRun || err != nil && !needsRoom {
			return pruned, err
		}
		for _, table := range recordTables {
			if err := reclaim(ctx, pool, table); err != nil {
				return pruned, err
			}
		}
		if !needsRoom {
			return pruned, nil
		}
	}
}

func (s Store) diskIsLow() bool {
	if s.DatabaseURL != "" {
		return false
	}
	free, err := localpg.FreeDisk(s.Dir())
	return err == nil && free < localpg.LowDisk
}
