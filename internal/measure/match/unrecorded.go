package match

import (
	"context"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
)

// SetUnrecorded keeps a runner's totals of the answers that never became Attempts. They change no score.
func (s *Store) SetUnrecorded(ctx context.Context, caller owner.Caller, id string, r matchapi.UnrecordedRequest) (matchapi.Match, error) {
	m, err := s.get(ctx, caller, id)
	if err != nil {
		return m.Match, err
	}
	if err := r.Check(len(m.Entrants)); err != nil {
		return m.Match, err
	}
	updated, err := s.pool.Exec(ctx, "UPDATE matches SET unrecorded = $2 WHERE id = $1 AND ended_at IS NULL", m.row, r.Entrants)
	if err == nil && updated.RowsAffected() == 0 {
		err = problem.New(problem.Finished, "the match has ended, and can no longer be changed")
	}
	m.Unrecorded = r.Entrants
	return m.Match, err
}
