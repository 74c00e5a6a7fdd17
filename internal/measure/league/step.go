package league

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"cardroom/internal/auth/quota"
	"cardroom/internal/matchapi"
)

const (
	// tableLeases is how many of a node's leases a table may last, which makes a minute. Slow
	// players then see their hands counted, and make way for other pairs.
	tableLeases = 20
	// startLeases is how many a table waits for its first hand. A socket that has no place
	// left for the seat never comes, and must not keep its opponent from other tables.
	startLeases = 3
	// parallelTables is how many of a league's tables a step works on at once.
	parallelTables = 8
)

// table is a Room of a league that has not been counted.
type table struct {
	opening
	code       string
	age        time.Duration
	seated     bool      // its Agents have their seats
	started    bool      // it has dealt a hand
	closing    bool      // it has been told to end after its current hand
	finishedAt time.Time // zero until then
}

func (t *table) isFinished() bool { return !t.finishedAt.IsZero() }

// hasLostPlayer lets a table that has started go on while a player is away. It may be back before its time runs out.
func (t *table) hasLostPlayer() bool {
	return slices.ContainsFunc(t.entries[:], func(e *entry) bool { return !e.isCurrent() || !e.Present && !t.started })
}

func (t *table) isOverdue(lease time.Duration) bool {
	return t.age > tableLeases*lease || t.seated && !t.started && t.age > startLeases*lease
}

// seatOf takes 0 for the first entry, and 1 for the second.
func (o *opening) seatOf(side int) int { return side ^ o.firstSeat }

// state is what a step reads before it acts.
type state struct {
	stored
	tables []*table
	pairs  []*pair
}

// step counts a league's finished tables, ends those that should not go on, and opens new ones.
// Trouble with one table does not hold up the others.
func (s *Scheduler) step(ctx context.Context, host int64, code string) error {
	var l state
	if err := s.inTurn(ctx, host, func(ctx context.Context) error { return l.read(ctx, s.Pool, code) }); err != nil {
		return err
	}
	var jobs errgroup.Group
	jobs.SetLimit(parallelTables)
	start := func(job func(context.Context) error) {
		s.changedAt.Store(new(time.Now()))
		jobs.Go(func() error { return s.inTurn(ctx, host, job) })
	}

	isOpen := l.Status == matchapi.LeagueOpen
	if isOpen && !l.isOutOfStorage(s.Quota) {
		for _, o := range chooseTables(&l.Settings, l.pairs) {
			start(func(ctx context.Context) error { return s.open(ctx, &l.stored, o) })
		}
	}
	for _, t := range l.tables {
		switch {
		case t.isFinished():
			start(func(ctx context.Context) error { return s.count(ctx, &l.stored, t) })
		case t.closing:
		case !isOpen || t.hasLostPlayer() || t.isOverdue(s.Timing.Lease):
			start(func(ctx context.Context) error { return s.end(ctx, t.code) })
		case !t.seated:
			start(func(ctx context.Context) error { return s.seat(ctx, t.code, t.opening) })
		}
	}
	if err := jobs.Wait(); err != nil || isOpen {
		return err
	}
	return s.inTurn(ctx, host, func(ctx context.Context) error {
		return errors.Join(s.endStrayRooms(ctx, &l.stored), l.close(ctx, s.Pool))
	})
}

// isOutOfStorage asks as a guest would, since a league's Rooms are shared with guests.
func (l *stored) isOutOfStorage(meter *quota.Meter) bool { return meter.CheckRoom(l.host, 0, 0) != nil }

func (l *state) read(ctx context.Context, db querier, code string) (err error) {
	l.stored, err = find(ctx, db, code)
	if err != nil {
		return err
	}
	entries, err := l.entries(ctx, db)
	if err != nil {
		return err
	}
	byID := map[int64]*entry{}
	for _, e := range entries {
		byID[e.ID] = e
	}
	l.tables, err = l.readTables(ctx, db, byID)
	if err != nil {
		return err
	}
	pairs, err := l.readPairs(ctx, db, entries)
	if err != nil {
		return err
	}
	for _, t := range l.tables {
		ids := [2]int64{t.entries[0].ID, t.entries[1].ID}
		if pairs[ids] == nil { // One of them is away, but the table still takes a place of the other's.
			pairs[ids] = &pair{entries: t.entries}
		}
		p := pairs[ids]
		p.tables++
		p.planned += t.hands
		if !t.isFinished() {
			p.open++
		}
	}
	for _, ids := range slices.SortedFunc(maps.Keys(pairs), func(a, b [2]int64) int { return slices.Compare(a[:], b[:]) }) {
		l.pairs = append(l.pairs, pairs[ids])
	}
	return nil
}

func (l *stored) readTables(ctx context.Context, db querier, entries map[int64]*entry) ([]*table, error) {
	rows, _ := db.Query(ctx, `
		SELECT code, first, second, first_seat, hands, closing, now() - r.created_at, r.finished_at,
			(SELECT count(*) FROM seatings WHERE room_id = r.id), EXISTS (SELECT FROM transitions WHERE room_id = r.id AND hand = 1)
		FROM league_tables t JOIN rooms r USING (code) WHERE league_id = $1 AND NOT counted AND second = ANY ($2)`,
		l.id, slices.Collect(maps.Keys(entries)))
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (*table, error) {
		t := &table{}
		var ids [2]int64
		var finishedAt *time.Time
		var seatings int
		err := row.Scan(&t.code, &ids[0], &ids[1], &t.firstSeat, &t.hands, &t.closing, &t.age, &finishedAt, &seatings, &t.started)
		if err != nil {
			return nil, err
		}
		agents := 0
		for side, id := range ids {
			t.entries[side] = entries[id]
			if !entries[id].isHouse() {
				agents++
			}
		}
		t.seated = seatings >= agents
		if finishedAt != nil {
			t.finishedAt = *finishedAt
		}
		return t, nil
	})
}

// readPairs returns every pair of the entries that are present, by their ids. It returns none if only the house is.
func (l *stored) readPairs(ctx context.Context, db querier, entries []*entry) (map[[2]int64]*pair, error) {
	pairs := map[[2]int64]*pair{}
	present := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return !e.Present || !e.isCurrent() })
	if !slices.ContainsFunc(present, func(e *entry) bool { return !e.isHouse() }) {
		return pairs, nil
	}
	var ids []int64
	for i, first := range present {
		ids = append(ids, first.ID)
		for _, second := range present[i+1:] {
			pairs[[2]int64{first.ID, second.ID}] = &pair{entries: [2]*entry{first, second}}
		}
	}
	rows, _ := db.Query(ctx, `
		SELECT first, second, tables, buttons[1], buttons[2] FROM league_pairs
		WHERE league_id = $1 AND first = ANY ($2) AND second = ANY ($2)`, l.id, ids)
	var key, buttons [2]int64
	var tables int64
	_, err := pgx.ForEachRow(rows, []any{&key[0], &key[1], &tables, &buttons[0], &buttons[1]}, func() error {
		pairs[key].tables = tables
		pairs[key].buttons = buttons
		return nil
	})
	return pairs, err
}
