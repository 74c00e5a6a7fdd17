package league

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
)

// Get returns a league with its standings. The work grows with its pairs, and not with its hands.
func (s *Store) Get(ctx context.Context, code string) (matchapi.League, error) {
	// The status is read first. If it says that the results are final, nothing that is read afterwards can change.
	l, err := find(ctx, s.pool, code)
	if err != nil {
		return matchapi.League{}, err
	}
	view := matchapi.League{LeagueSummary: l.LeagueSummary, Derived: true, Entries: []matchapi.LeagueEntry{}, Notes: notes(&l.Settings)}
	// This comes before the sums, so that a view with no table left has every hand.
	err = s.pool.QueryRow(ctx, `SELECT count(*) FROM league_tables WHERE league_id = $1 AND NOT counted`, l.id).Scan(&view.Tables)
	if err != nil {
		return view, err
	}
	entries, err := l.entries(ctx, s.pool)
	if err != nil {
		return view, err
	}
	entries = slices.DeleteFunc(entries, func(e *entry) bool { return e.Removed })
	field := estimate.FreshLeague{Rules: l.Settings.Rules(), MinHands: l.Settings.MinHands, MaxForfeits: l.Settings.MaxForfeits}
	for _, e := range entries {
		field.Entrants = append(field.Entrants, estimate.FreshEntrant{
			Name: e.label(), Version: e.Version, Replaced: e.Replaced, Away: e.Away,
		})
		if e.isCurrent() && !e.isHouse() {
			view.Entries = append(view.Entries, e.view())
		}
	}
	field.Pairs, err = l.sums(ctx, s.pool, entries)
	if err != nil {
		return view, err
	}
	view.Standings = field.Standings()
	for _, pair := range view.Pairs {
		view.Hands += pair.Hands
	}
	if l.Status == matchapi.LeagueOpen && l.isOutOfStorage(s.quota) {
		view.Paused = "the host's storage quota or the server's disk is full; the host should ask the operator to prune finished Rooms"
	}
	return view, nil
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

func notes(s *matchapi.LeagueSettings) []string {
	return []string{
		fmt.Sprintf("Ratings hold for this league alone: these entrants, heads-up, with blinds of %d/%d and stacks of %d. They earn no points.",
			s.SmallBlind, s.BigBlind, s.Stack),
		"Every deal was fresh and secret. All-in pots are shared by equity, and no figure uses a card that was not shown.",
		"The intervals hold whenever one looks, and so are wider than those of a match of the same length.",
	}
}

// Tables returns a page of the counted tables whose Rooms have not been pruned, oldest first. If a name is given, only that entrant's.
func (s *Store) Tables(ctx context.Context, code, name string, after int64, limit int) (wire.Page[matchapi.LeagueTable, int64], error) {
	page := wire.Page[matchapi.LeagueTable, int64]{Items: []matchapi.LeagueTable{}}
	l, err := find(ctx, s.pool, code)
	if err != nil {
		return page, err
	}
	entries, err := l.entries(ctx, s.pool)
	if err != nil {
		return page, err
	}
	labels := map[int64]string{}
	var shown, named []int64
	for _, e := range entries {
		if !e.Removed {
			labels[e.ID] = e.label()
			shown = append(shown, e.ID)
		}
		if name == "" || strings.EqualFold(e.Name, name) {
			named = append(named, e.ID)
		}
	}
	type row struct {
		ID, First, Second, Hands int64
		Code                     string
	}
	rows, _ := s.pool.Query(ctx, `
		SELECT id, first, second, hands, code FROM league_tables
		WHERE league_id = $1 AND id > $2 AND counted AND hands > 0 AND first = ANY ($4) AND second = ANY ($4)
			AND (first = ANY ($5) OR second = ANY ($5))
		ORDER BY id LIMIT $3`, l.id, after, limit+1, shown, named)
	found, err := pgx.CollectRows(rows, pgx.RowToStructByPos[row])
	listed := wire.PageOf(found, limit, func(r row) int64 { return r.ID })
	page.Next = listed.Next
	for _, r := range listed.Items {
		page.Items = append(page.Items, matchapi.LeagueTable{Room: r.Code, Players: [2]string{labels[r.First], labels[r.Second]}, Hands: r.Hands})
	}
	return page, err
}
