package session

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/contract/problem"
)

// pruneSQL sets off a trigger that removes the audit.
const pruneSQL = `UPDATE session_positions SET pruned = true WHERE session_id = $1`

// Prune removes the audits of the Sessions that ended longer ago than age, and
// counts them. Their results and ledger entries stay. With dryRun it only counts.
func Prune(ctx context.Context, pool *pgxpool.Pool, age time.Duration, dryRun bool) (int64, error) {
	rows, _ := pool.Query(ctx, `
		SELECT session_id FROM session_positions WHERE status <> 'active' AND NOT pruned AND moved_at < now() - $1::interval`, age)
	ids, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil {
		return 0, fmt.Errorf("find sessions to prune: %w", err)
	}
	if dryRun {
		return int64(len(ids)), nil
	}
	// Each is a transaction of its own, so that an interruption keeps what was done.
	for done, id := range ids {
		if _, err := pool.Exec(ctx, pruneSQL, id); err != nil {
			return int64(done), fmt.Errorf("prune a session: %w", err)
		}
	}
	return int64(len(ids)), nil
}

// checkNotPruned vouches for whatever was read of an audit before the call. An
// audit is removed in one transaction, so if it is there now, all of it was there then.
func (s *Sessions) checkNotPruned(ctx context.Context, view *sessionView) error {
	var pruned bool
	err := s.opts.Pool.QueryRow(ctx, `SELECT pruned FROM session_positions WHERE session_id = $1`, view.id).Scan(&pruned)
	if err != nil {
		return fmt.Errorf("read session: %w", err)
	}
	if pruned {
		return problem.New(problem.Pruned, "the audit of Session %s has been pruned; only its result and its ledger entries remain", view.ID)
	}
	return nil
}
