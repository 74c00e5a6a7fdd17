package league

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/jackc/pgx/v5"

	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/matchapi/verdict"
)

// Get returns a league with its standings. The work grows with its pairs, and not with its hands.
func (s *Store) Get(ctx context.Context, code string) (matchapi.League, error) {
	// The status is read first. If it says that the results are final, nothing that is read afterwards can change.
	l, err := find(ctx, s.pool, code)
	if err != nil {
		return matchapi.League{}, err
	}
	view := matchapi.League{
		LeagueSummary: l.LeagueSummary, Derived: true, Notes: notes(&l.Settings),
		Entries: []matchapi.LeagueEntry{}, Live: []matchapi.LiveTable{},
	}
	// This comes before the sums, so that a view with no table left has every hand.
	tables, err := l.tablesUnderWay(ctx, s.pool)
	if err != nil {
		return view, err
	}
	view.Tables = len(tables)
	entries, err := l.entries(ctx, s.pool)
	if err != nil {
		return view, err
	}
	entries = slices.DeleteFunc(entries, func(e *entry) bool { return e.Removed })
	for _, e := range entries {
		if e.isCurrent() && !e.isHouse() {
			view.Entries = append(view.Entries, e.view())
		}
	}
	labels := labelsOf(entries)
	for _, t := range tables {
		players := [2]string{labels[t.First], labels[t.Second]}
		if !slices.Contains(players[:], "") {
			view.Live = append(view.Live, matchapi.LiveTable{Room: t.Code, Players: players})
		}
	}
	view.Standings, err = s.standings(ctx, &l, entries, len(tables) > 0)
	if err != nil {
		return view, err
	}
	view.Caveats = append([]string{}, verdict.Caveats(&view.Standings)...)
	for _, pair := range view.Pairs {
		view.Hands += pair.Hands
	}
	if l.Status == matchapi.LeagueOpen && l.isOutOfStorage(s.quota) {
		view.Paused = "the host's storage quota or the server's disk is full; the host should ask the operator to prune finished Rooms"
	}
	return view, nil
}

// tablesUnderWay returns those that have not been counted, oldest first, with their entries' ids.
func (l *stored) tablesUnderWay(ctx context.Context, db querier) ([]tableRow, error) {
	rows, _ := db.Query(ctx, selectTables+`league_id = $1 AND NOT counted ORDER BY id`, l.id)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[tableRow])
}

const selectTables = `SELECT id, first, second, hands, code FROM league_tables WHERE `

type tableRow struct {
	ID, First, Second, Hands int64
	Code                     string
}

// labelsOf returns what the standings call each entry that they show, by its id.
func labelsOf(entries []*entry) map[int64]string {
	labels := map[int64]string{}
	for _, e := range entries {
		if !e.Removed {
			labels[e.ID] = e.label()
		}
	}
	return labels
}

func notes(s *matchapi.LeagueSettings) []string {
	return []string{
		fmt.Sprintf("Ratings hold for this league alone: these entrants, heads-up, with blinds of %s/%s and stacks of %s. They earn no points.",
			humanize.Comma(s.SmallBlind), humanize.Comma(s.BigBlind), humanize.Comma(s.Stack)),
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
	labels := labelsOf(entries)
	var named []int64
	for _, e := range entries {
		if name == "" || strings.EqualFold(e.Name, name) {
			named = append(named, e.ID)
		}
	}
	rows, _ := s.pool.Query(ctx, selectTables+`
		league_id = $1 AND id > $2 AND counted AND hands > 0 AND first = ANY ($4) AND second = ANY ($4)
			AND (first = ANY ($5) OR second = ANY ($5))
		ORDER BY id LIMIT $3`, l.id, after, limit+1, slices.Collect(maps.Keys(labels)), named)
	found, err := pgx.CollectRows(rows, pgx.RowToStructByPos[tableRow])
	listed := wire.PageOf(found, limit, func(r tableRow) int64 { return r.ID })
	page.Next = listed.Next
	for _, r := range listed.Items {
		page.Items = append(page.Items, matchapi.LeagueTable{Room: r.Code, Players: [2]string{labels[r.First], labels[r.Second]}, Hands: r.Hands})
	}
	return page, err
}
