package league

import (
	"context"

	"github.com/jackc/pgx/v5"

	"cardroom/hub"
	"cardroom/internal/auth/owner"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/measure/match"
	"cardroom/internal/poker/estimate"
)

// count adds a finished table's hands to its pair's sum, unless they have been added.
func (s *Scheduler) count(ctx context.Context, l *stored, t *table) error {
	played, err := s.score(ctx, l, t)
	if err != nil {
		return err
	}
	buttons := played.ButtonHands()
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		// If Postgres has gone backwards since the step began, the Room may have been played to another end, at another time.
		marked, err := tx.Exec(ctx, `
			UPDATE league_tables SET counted = true, hands = $2
			WHERE code = $1 AND NOT counted AND (SELECT finished_at FROM rooms WHERE code = $1) = $3`,
			t.code, buttons[0]+buttons[1], t.finishedAt)
		if marked.RowsAffected() == 0 {
			return err
		}
		var sum estimate.FreshPair
		err = tx.QueryRow(ctx, `
			INSERT INTO league_pairs AS p (league_id, first, second, tables) VALUES ($1, $2, $3, 1)
			ON CONFLICT (league_id, first, second) DO UPDATE SET tables = p.tables + 1 RETURNING sum`,
			l.id, t.entries[0].ID, t.entries[1].ID).Scan(&sum)
		if err != nil {
			return err
		}
		sum.Include(played)
		_, err = tx.Exec(ctx, `UPDATE league_pairs SET sum = $4, buttons = $5 WHERE league_id = $1 AND first = $2 AND second = $3`,
			l.id, t.entries[0].ID, t.entries[1].ID, &sum, sum.ButtonHands())
		return err
	})
}

// score reads a table's hands as a stranger, who is shown no hole card. Of its Attempts it takes only the counts and the times.
func (s *Scheduler) score(ctx context.Context, l *stored, t *table) (*estimate.FreshPair, error) {
	r, err := s.Rooms.Find(ctx, t.code)
	if err != nil {
		return nil, err
	}
	played := &estimate.FreshPair{}
	for hand, err := range r.Hands(ctx, owner.Caller{}, hub.HandsQuery{}) {
		if err != nil {
			return nil, err
		}
		if err := share.Yield(ctx); err != nil {
			return nil, err
		}
		if err := played.Add(&hand, t.firstSeat, l.Settings.Rules()); err != nil {
			return nil, err
		}
	}
	for side, e := range t.entries {
		if e.isHouse() {
			continue
		}
		if err := r.Attempts(ctx, e.caller(), func(_ string, a *attempt.Record) { addAttempt(&played.Conduct[side], a) }); err != nil {
			return nil, err
		}
	}
	return played, nil
}

func addAttempt(c *estimate.Conduct, a *attempt.Record) {
	if match.IsRepeated(a) {
		return
	}
	c.Attempts += max(a.Count, 1)
	if a.Status == attempt.StatusAccepted {
		c.Accepted++
		c.Seconds += a.TookMS / 1000
	}
}
