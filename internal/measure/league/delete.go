package league

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
)

// Delete removes a closed league of the caller's for good, with its Rooms. As with a Room,
// what another Owner took part in is theirs too, and stays. If it is cut short, it can be repeated.
func (s *Store) Delete(ctx context.Context, caller owner.Caller, code string) error {
	l, err := find(ctx, s.pool, code)
	if err != nil {
		return err
	}
	if err := l.checkHost(caller, "delete it"); err != nil {
		return err
	}
	if l.Status != matchapi.LeagueClosed {
		return problem.Invalid("league %s has not closed; close it, and let its last hands end", l.Code)
	}
	entries, err := l.entries(ctx, s.pool)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(entries, func(e *entry) bool { return !e.isHouse() && e.Owner != l.host }) {
		return problem.New(problem.Forbidden,
			"another Owner has entered league %s, so its results are theirs too; only the operator can prune its Rooms", l.Code)
	}
	rows, _ := s.pool.Query(ctx, `
		SELECT code FROM rooms WHERE owner_id = $1 AND match_options->>'league' = $2 AND finished_at IS NOT NULL`, l.host, l.Code)
	codes, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		return err
	}
	if err := s.rooms.DeleteForMatch(ctx, caller, codes); err != nil {
		return err
	}
	_, err = s.pool.Exec(ctx, `DELETE FROM leagues WHERE id = $1`, l.id)
	return err
}
