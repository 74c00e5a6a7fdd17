// Package stray stores the Attempts that belong to no Agent's audit. An Attempt on
// somebody else's seat or Session is stored under its caller, and never counts against
// its target. So is one that comes after a Session's end. Attempts with no valid token
// are only counted, by day. It knows no game.
package stray

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/auth/quota"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// Store keeps stray Attempts in Postgres. It is safe for concurrent use.
type Store struct {
	pool      *pgxpool.Pool
	perSecond int
	quota     *quota.Meter

	mu        sync.Mutex
	throttles map[int64]*attempt.Throttle // by Owner
	anonymous int64
}

// Stray is an Attempt on somebody else's seat or Session, or on a Session that has ended.
type Stray struct {
	Target  string         `json:"target" doc:"What it was aimed at."`
	Attempt attempt.Record `json:"attempt"`
}

// New keeps up to perSecond Attempts of each Owner in full, while the meter allows it.
func New(pool *pgxpool.Pool, perSecond int, meter *quota.Meter) *Store {
	return &Store{pool: pool, perSecond: perSecond, quota: meter, throttles: map[int64]*attempt.Throttle{}}
}

// Refuse rejects an Owner's Attempt on a target that is not theirs, and keeps it.
func (s *Store) Refuse(ctx context.Context, owner int64, target string, sub attempt.Submission, why *problem.Error) attempt.Outcome {
	outcome := attempt.Outcome{Key: sub.Key, Err: why}
	now := time.Now()
	if sub.Malformed != nil {
		outcome.Err = sub.Malformed
	}
	outcome, keep := s.review(owner, now, outcome)
	if !s.quota.KeepsRefusals(owner) {
		return quota.Unkept(outcome)
	}
	if keep {
		if err := s.keep(ctx, owner, Stray{Target: target, Attempt: attempt.NewRecord(sub, outcome, now, -1, 0)}); err != nil {
			outcome.Err = s.quota.Explain(err, problem.From(err))
		}
	}
	return outcome
}

// KeepLate keeps an Attempt that came after its target had ended, and that has
// been answered already. Past the Owner's rate it is only counted.
func (s *Store) KeepLate(ctx context.Context, owner int64, target string, r attempt.Record) error {
	// A count stands for many Attempts, which would be lost if it were counted as one.
	if r.Count == 0 {
		_, keep := s.review(owner, time.Now(), attempt.Outcome{Replayed: true})
		if !keep {
			return nil
		}
	}
	return s.keep(ctx, owner, Stray{Target: target, Attempt: r})
}

func (s *Store) review(owner int64, now time.Time, outcome attempt.Outcome) (_ attempt.Outcome, keep bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.throttles[owner] == nil {
		s.throttles[owner] = attempt.NewThrottle(s.perSecond)
	}
	return s.throttles[owner].Review(now, outcome)
}

// keep stores JSON as bytes, since Postgres's own JSON types refuse a NUL.
func (s *Store) keep(ctx context.Context, owner int64, stray Stray) error {
	if !s.quota.KeepsRefusals(owner) {
		return nil
	}
	body, err := json.Marshal(stray)
	if err != nil {
		return err
	}
	_, err = s.pool.Exec(ctx, `INSERT INTO stray_attempts (owner_id, body) VALUES ($1, $2)`, owner, body)
	return err
}

// CountAnonymous notes an Attempt that came with no valid token.
func (s *Store) CountAnonymous() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.anonymous++
}

// Flush stores the counts gathered since it last ran. With none, it does nothing.
func (s *Store) Flush(ctx context.Context) error {
	now := time.Now()
	floods := map[int64]attempt.Record{}
	s.mu.Lock()
	anonymous := s.anonymous
	for owner, t := range s.throttles {
		if r, ok := t.Flood(now); ok {
			floods[owner] = r
		} else if t.Rested(now) {
			delete(s.throttles, owner)
		}
	}
	s.mu.Unlock()

	for owner, r := range floods {
		if err := s.keep(ctx, owner, Stray{Target: "various", Attempt: r}); err != nil {
			return err
		}
	}
	if anonymous == 0 {
		return nil
	}
	_, err := s.pool.Exec(ctx, `
		INSERT INTO anonymous_attempts VALUES ((now() AT TIME ZONE 'UTC')::date, $1)
		ON CONFLICT (day) DO UPDATE SET count = anonymous_attempts.count + $1`, anonymous)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.anonymous -= anonymous
	return nil
}

// Of lists an Owner's stray Attempts, oldest first.
func (s *Store) Of(ctx context.Context, owner, after int64, limit int) (wire.Page[Stray, int64], error) {
	rows, _ := s.pool.Query(ctx,
		`SELECT id, body FROM stray_attempts WHERE owner_id = $1 AND id > $2 ORDER BY id LIMIT $3`, owner, after, limit+1)
	items, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (stray Stray, err error) {
		var id int64
		var body []byte
		if err := row.Scan(&id, &body); err != nil {
			return Stray{}, err
		}
		err = json.Unmarshal(body, &stray)
		stray.Attempt.ID = id
		return stray, err
	})
	return wire.PageOf(items, limit, func(s Stray) int64 { return s.Attempt.ID }), err
}

// Delete removes all of an Owner's stray Attempts.
func (s *Store) Delete(ctx context.Context, owner int64) error {
	_, err := s.pool.Exec(ctx, `DELETE FROM stray_attempts WHERE owner_id = $1`, owner)
	return err
}
