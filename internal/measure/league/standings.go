package league

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/poker/estimate"
)

const (
	// maxCachedStandings bounds a node's cache. The largest league's standings take about half a megabyte.
	maxCachedStandings = 64
	// busyStandingsTTL is how far the standings may lag while tables are under way.
	busyStandingsTTL = time.Second
	// standingsTTL bounds how long they outlive a Postgres that has gone backwards, and come forward to as many tables.
	standingsTTL = 10 * time.Second
)

// cachedStandings are standings with what they were worked out from. Many viewers share them, so nobody may change them.
type cachedStandings struct {
	standings estimate.Standings
	entrants  []estimate.FreshEntrant
	tables    int64 // that had been counted
	at        time.Time
}

// standings works a league's standings out from its pairs' sums, unless this node has just done
// so. They have every entry, and unless the league is busy they have every hand that has been counted.
func (s *Store) standings(ctx context.Context, l *stored, entries []*entry, busy bool) (estimate.Standings, error) {
	fresh := cachedStandings{at: time.Now()}
	for _, e := range entries {
		fresh.entrants = append(fresh.entrants, estimate.FreshEntrant{Name: e.label(), Version: e.Version, Replaced: e.Replaced, Away: e.Away})
	}
	cached, ok := s.cache.Get(l.id)
	usable := ok && slices.Equal(cached.entrants, fresh.entrants)
	if usable && busy && time.Since(cached.at) < busyStandingsTTL {
		return cached.standings, nil
	}
	// This is read before the sums, so that they have at least the tables that it counts.
	err := s.pool.QueryRow(ctx, `SELECT coalesce(sum(tables), 0)::bigint FROM league_pairs WHERE league_id = $1`, l.id).Scan(&fresh.tables)
	if err != nil {
		return estimate.Standings{}, err
	}
	if usable && cached.tables == fresh.tables && time.Since(cached.at) < standingsTTL {
		return cached.standings, nil
	}
	pairs, err := l.sums(ctx, s.pool, entries)
	if err != nil {
		return estimate.Standings{}, err
	}
	field := estimate.FreshLeague{
		Rules: l.Settings.Rules(), Entrants: fresh.entrants, Pairs: pairs, MinHands: l.Settings.MinHands, MaxForfeits: l.Settings.MaxForfeits,
	}
	fresh.standings = field.Standings()
	s.cache.Add(l.id, fresh)
	return fresh.standings, nil
}

// sums returns those of the pairs among some entries, by their places in that list.
func (l *stored) sums(ctx context.Context, db querier, entries []*entry) (map[[2]int]*estimate.FreshPair, error) {
	ids := make([]int64, len(entries))
	for i, e := range entries {
		ids[i] = e.ID
	}
	rows, _ := db.Query(ctx, `SELECT first, second, sum FROM league_pairs WHERE league_id = $1 AND first = ANY ($2) AND second = ANY ($2)`,
		l.id, ids)
	sums := map[[2]int]*estimate.FreshPair{}
	var first, second int64
	var encoded []byte
	_, err := pgx.ForEachRow(rows, []any{&first, &second, &encoded}, func() error {
		sum := &estimate.FreshPair{}
		sums[[2]int{slices.Index(ids, first), slices.Index(ids, second)}] = sum
		return json.Unmarshal(encoded, sum)
	})
	return sums, err
}
