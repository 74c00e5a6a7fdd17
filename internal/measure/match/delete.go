package match

import (
	"context"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/text"
)

// Delete removes an ended match of the caller's, with its Rooms and its cached scores.
// The match itself goes last, so a deletion that was interrupted can be asked for again.
func (s *Store) Delete(ctx context.Context, caller owner.Caller, id string) error {
	if err := caller.Unlimited(); err != nil {
		return err
	}
	m, err := s.get(ctx, caller, id)
	if err != nil {
		return err
	}
	if !m.Ended() {
		return problem.Invalid("match %s has not ended; play it to its end, or end it with DELETE /v1/matches/%[1]s", m.ID)
	}
	closing, err := s.unfinishedRooms(ctx, &m)
	if err != nil {
		return err
	}
	if len(closing) > 0 {
		return problem.Invalid("the last hand of Room %s is still running out of time, at %s a turn; delete match %s once that is over",
			closing[0], text.Duration(float64(m.TurnMS)), m.ID)
	}
	rows, _ := s.pool.Query(ctx, `SELECT code FROM match_rooms WHERE match_id = $1 AND code IS NOT NULL ORDER BY number`, m.row)
	codes, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		return err
	}
	if err := s.rooms.DeleteForMatch(ctx, caller, codes); err != nil {
		return err
	}
	_, err = s.pool.Exec(ctx, `DELETE FROM matches WHERE id = $1`, m.row)
	return err
}
