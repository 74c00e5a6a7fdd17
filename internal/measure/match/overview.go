package match

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/matchapi/verdict"
	"cardroom/observation"
)

const (
	// overviewWait is how long an overview waits for the latest deals to be scored.
	overviewWait = time.Second
	// maxTables is how many of a match's unfinished Rooms are looked at. Runners play them in order.
	maxTables = 4
	// betweenRooms is how long a match with nobody at a table still counts as running, since its runner may be starting a program.
	betweenRooms = 5 * time.Second
)

// Overview says where one of the caller's matches stands, with its results so far.
func (s *Store) Overview(ctx context.Context, caller owner.Caller, id string) (matchapi.Overview, error) {
	o, err := s.overviewWithResults(ctx, caller, id)
	if !problem.Is(err, problem.Pruned) {
		return o, err
	}
	m, err := s.get(ctx, caller, id)
	return m.prunedOverview(), err
}

func (s *Store) overviewWithResults(ctx context.Context, caller owner.Caller, id string) (matchapi.Overview, error) {
	m, p, err := s.catchUp(ctx, caller, id, time.After(overviewWait))
	if err != nil {
		return matchapi.Overview{}, err
	}
	results, err := s.render(ctx, &m, p)
	if err != nil {
		return matchapi.Overview{}, err
	}
	o, err := s.overview(ctx, &m, p, &results)
	o.Results = &results
	return o, err
}

// Overviews is [Store.List] with where each match stands. It scores nothing, so it shows only the deals that have been scored.
func (s *Store) Overviews(ctx context.Context, caller owner.Caller, after string, limit int) (wire.Page[matchapi.Overview, string], error) {
	found, err := s.list(ctx, caller, after, limit)
	if err != nil {
		return wire.Page[matchapi.Overview, string]{}, err
	}
	page := wire.Page[matchapi.Overview, string]{Items: make([]matchapi.Overview, len(found.Items)), Next: found.Next}
	for i := range found.Items {
		m := &found.Items[i]
		page.Items[i], err = s.cachedOverview(ctx, m)
		if problem.Is(err, problem.Pruned) {
			page.Items[i] = m.prunedOverview()
		} else if err != nil {
			return page, err
		}
	}
	return page, nil
}

func (s *Store) cachedOverview(ctx context.Context, m *stored) (matchapi.Overview, error) {
	if m.Pruned {
		return matchapi.Overview{}, m.prunedError()
	}
	p, err := m.progress(ctx, s.pool)
	if err != nil {
		return matchapi.Overview{}, err
	}
	// A match that an earlier build ended has no last deal, so its sum may never say that it is final.
	p.caughtUp = m.LastDeal == nil && p.Deals() > 0
	return s.overview(ctx, m, p, new(p.Results()))
}

func (m *stored) prunedOverview() matchapi.Overview {
	return matchapi.Overview{Match: m.Match, State: matchapi.Pruned, Verdict: []string{}}
}

func (s *Store) overview(ctx context.Context, m *stored, p progress, results *matchapi.Results) (o matchapi.Overview, err error) {
	o = matchapi.Overview{Match: m.Match, Hands: results.Hands, Verdict: verdict.Sentences(results), Withheld: results.Withheld != ""}
	if results.League != nil && results.Deals > 0 {
		o.Remarks = verdict.Caveats(results.League)
	}
	playing := false
	if !m.Ended() {
		o.Tables, playing, err = s.activity(ctx, m, results.Deals)
	}
	switch {
	case playing: // Its last deal may count already, but then its runner is about to end it.
		o.State = matchapi.Running
	case m.Ended() && !p.final() && !p.caughtUp:
		o.State = matchapi.Counting
	case results.Status != matchapi.Unfinished:
		o.State = matchapi.Finished
	case m.Ended() || p.final():
		o.State = matchapi.Stopped
	default:
		o.State = matchapi.Paused
	}
	return o, err
}

// activity says whether somebody is playing an open match. No runner tells the server that, so it goes by who is seated.
func (s *Store) activity(ctx context.Context, m *stored, counted int64) (tables []matchapi.Room, playing bool, err error) {
	tables, err = s.liveTables(ctx, m, counted)
	if err != nil || len(tables) > 0 {
		return tables, true, err
	}
	err = s.pool.QueryRow(ctx, `
		SELECT greatest($2, max(created_at), max(finished_at)) > now() - $3::interval
		FROM (SELECT code FROM match_rooms WHERE match_id = $1 ORDER BY number DESC LIMIT $4) AS newest JOIN rooms USING (code)`,
		m.row, m.CreatedAt, betweenRooms, m.Rotations()).Scan(&playing)
	return nil, playing, err
}

// liveTables lists the first few Rooms after the counted deals, if every entrant of theirs is connected.
func (s *Store) liveTables(ctx context.Context, m *stored, counted int64) ([]matchapi.Room, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT number FROM match_rooms JOIN rooms USING (code)
		WHERE match_id = $1 AND number >= $2 AND finished_at IS NULL ORDER BY number LIMIT $3`,
		m.row, counted/m.RoomHands*m.Rotations(), maxTables)
	numbers, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil {
		return nil, err
	}
	var live []matchapi.Room
	for _, number := range numbers {
		t, err := m.table(ctx, s.pool, s.rooms, m.schedule().Room(number))
		if err != nil {
			return nil, err
		}
		if t.isLive() {
			live = append(live, t.Room)
		}
	}
	return live, nil
}

func (t *table) isLive() bool {
	if t.view == nil || t.Finished || len(t.view.Seats) < t.view.Config.Seats {
		return false
	}
	return !slices.ContainsFunc(t.view.Seats, func(seat observation.PublicSeat) bool { return !seat.Present })
}
