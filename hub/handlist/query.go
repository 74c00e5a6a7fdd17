package handlist

import (
	"slices"
	"strings"
	"time"

	"cardroom/internal/contract/problem"
)

// Sort is an order of the hands. Those that tie come oldest first.
type Sort string

// The orders.
const (
	Oldest   Sort = "oldest"
	Latest   Sort = "latest"
	ByPot    Sort = "pot"  // the biggest first
	MostWon  Sort = "won"  // the player's highest net first
	MostLost Sort = "lost" // the player's lowest net first
)

// Query chooses hands and their order.
//
// Won, Lost, Holdings and the sorts by net are about a player: Agent if it is set, or else any of the viewer's own.
// A hand is listed if one such player meets all of them, and is sorted by the one who would put it first.
type Query struct {
	Sort  Sort
	After int64 // the number of the last hand of the page before, or 0
	Limit int

	From, To int64 // the first and the last number; 0 for no bound
	MinPot   int64
	MinBoard int // cards
	Showdown *bool

	Agent     string
	Won, Lost bool
	Holdings  *Holdings

	// GiveUpAt, unless it is zero, is when a search that is still building the index says how far it has come.
	GiveUpAt time.Time
}

// players returns whom the query is about, or nil if it is about nobody.
// This is the one check that keeps a filter off cards that the viewer may not know.
func (q *Query) players(viewer Viewer) ([]string, error) {
	aboutPlayer := q.Sort == MostWon || q.Sort == MostLost || q.Won || q.Lost || q.Holdings != nil
	switch {
	case q.Agent != "" && q.Holdings != nil && !includes(viewer.Known, q.Agent):
		return nil, problem.New(problem.Forbidden, "%.40q is not one of your Agents here, so you cannot search by its cards", q.Agent)
	case q.Agent != "":
		return []string{q.Agent}, nil
	case !aboutPlayer:
		return nil, nil
	case len(viewer.Own) > 0:
		return viewer.Own, nil
	case q.Holdings != nil:
		return nil, problem.New(problem.Forbidden, "no Agent of yours has played here, so you have no cards to search by")
	}
	return nil, problem.Invalid("no Agent of yours has played here, so choose the Agent whose wins and losses you want")
}

// filters reports whether the query may leave out a hand between From and To.
func (q *Query) filters() bool {
	return q.MinPot > 0 || q.MinBoard > 0 || q.Showdown != nil || q.Agent != "" || q.Won || q.Lost || q.Holdings != nil
}

func (s Sort) isByNumber() bool { return s == Oldest || s == Latest }

func includes(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
