package hub

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/hub/internal/journal"
)

// Prune deletes the Rooms that finished longer ago than age, and counts them.
// With dryRun it only counts.
func Prune(ctx context.Context, pool *pgxpool.Pool, age time.Duration, dryRun bool) (int64, error) {
	if dryRun {
		return journal.CountPrunable(ctx, pool, age)
	}
	return journal.Prune(ctx, pool, age)
}
