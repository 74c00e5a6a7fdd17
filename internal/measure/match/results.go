package match

import (
	"context"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/base/share"
	"cardroom/internal/matchapi"
)

// lookEvery is how often a call that waits for more deals has the scorer look
// for them. The match's Rooms may be on any node, so only the Record can tell.
const lookEvery = 200 * time.Millisecond

// Results returns a match's results, once every deal that has been played is counted.
func (s *Store) Results(ctx context.Context, caller owner.Caller, id string) (matchapi.Results, error) {
	return s.results(ctx, caller, id, nil)
}

// ResultsWithin is like [Store.Results], but answers after at most about the given time, with the deals counted by then.
func (s *Store) ResultsWithin(ctx context.Context, caller owner.Caller, id string, limit time.Duration) (matchapi.Results, error) {
	return s.results(ctx, caller, id, time.After(limit))
}

func (s *Store) results(ctx context.Context, caller owner.Caller, id string, timeUp <-chan time.Time) (matchapi.Results, error) {
	m, p, err := s.catchUp(ctx, caller, id, timeUp)
	if err != nil {
		return matchapi.Results{}, err
	}
	return s.render(ctx, &m, p)
}

// StartingHands returns what an entrant did before the flop, once every deal that has been played is counted.
func (s *Store) StartingHands(ctx context.Context, caller owner.Caller, id, name string) (matchapi.StartingHands, error) {
	m, p, err := s.catchUp(ctx, caller, id, nil)
	if err != nil {
		return matchapi.StartingHands{}, err
	}
	entrant, err := m.FindEntrant(name)
	if err != nil {
		return matchapi.StartingHands{}, err
	}
	return p.StartingHands(entrant), nil
}

// catchUp reads a match and its sum, once every deal that has been played is counted or the time is up.
func (s *Store) catchUp(ctx context.Context, caller owner.Caller, id string, timeUp <-chan time.Time) (stored, progress, error) {
	m, p, err := s.scored(ctx, caller, id)
	if err != nil || p.final() {
		return m, p, err
	}
	pass := s.scorer.request(&m)
	caughtUp := false
	err = share.StepAside(ctx, func() {
		select {
		case <-pass.done:
			caughtUp = true
		case <-timeUp:
		case <-ctx.Done():
		}
	})
	if err != nil {
		return m, p, err
	}
	m, p, err = s.scoredAfter(ctx, caller, id, pass)
	p.caughtUp = caughtUp
	return m, p, err
}

// ResultsAfter waits until more than the given number of deals count, or no more ever will, or the time is up.
func (s *Store) ResultsAfter(
	ctx context.Context, caller owner.Caller, id string, deals int64, limit time.Duration,
) (matchapi.Results, error) {
	deadline := time.Now().Add(limit)
	m, p, err := s.scored(ctx, caller, id)
	for err == nil && p.Deals() <= deals && !p.final() && time.Now().Before(deadline) {
		pass := s.scorer.request(&m)
		err = share.StepAside(ctx, func() {
			select {
			case <-time.After(min(lookEvery, time.Until(deadline))):
			case <-ctx.Done():
			}
		})
		if err != nil {
			return matchapi.Results{}, err
		}
		m, p, err = s.scoredAfter(ctx, caller, id, pass)
	}
	if err != nil {
		return matchapi.Results{}, err
	}
	return s.render(ctx, &m, p)
}

// scored reads a match and its cached sum, and scores nothing.
func (s *Store) scored(ctx context.Context, caller owner.Caller, id string) (stored, progress, error) {
	m, err := findWhole(ctx, s.pool, caller, id)
	if err != nil {
		return m, progress{}, err
	}
	p, err := m.progress(ctx, s.pool)
	return m, p, err
}

// scoredAfter is like scored, but fails if a pass of the scorer has failed.
func (s *Store) scoredAfter(ctx context.Context, caller owner.Caller, id string, pass *pass) (stored, progress, error) {
	m, p, err := s.scored(ctx, caller, id)
	if err != nil { // A match that was pruned or deleted fails the pass too, and this says so more clearly.
		return m, p, err
	}
	select {
	case <-pass.done:
		return m, p, pass.err
	default:
		return m, p, nil
	}
}

func (s *Store) render(ctx context.Context, m *stored, p progress) (matchapi.Results, error) {
	results := p.Results()
	if p.stopped != "" && !p.Done() {
		results.Stopped = p.stopped
		results.Notes = append(results.Notes, "Counting stopped for good: "+p.stopped+".")
	}
	first, err := m.table(ctx, s.pool, s.rooms, m.schedule().Room(0))
	if first.view != nil {
		results.Environment = &first.view.Environment
	}
	return results, err
}
