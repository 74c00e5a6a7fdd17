package report

import (
	"context"
	"slices"
	"strings"

	"cardroom/internal/auth/owner"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
	"cardroom/internal/measure/match"
	"cardroom/internal/measure/review"
	matchtally "cardroom/internal/measure/tally"
)

// maxReviews is how many programs a match's Report reviews, since each takes some seconds.
const maxReviews = 3

// Review finds the costliest spots of an entrant in one of the caller's matches.
// With no name, that is the first entrant which is no house player, or else the very first.
func (s *Sources) Review(ctx context.Context, caller owner.Caller, id, name string) (*review.Review, error) {
	results, err := s.Matches.Results(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	entrant, err := findEntrant(&results.Match, name)
	if err != nil {
		return nil, err
	}
	reviewer := newReviewer(&results, entrant)
	err = s.Matches.VisitFirstDeals(ctx, caller, &results, reviewer.Deals(), func(hand *match.Played) error {
		reviewer.Add(&hand.Hand, hand.Deal, hand.Room.Code, hand.Room.Seats)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return reviewer.Review(func() error { return share.Yield(ctx) })
}

func findEntrant(m *matchapi.Match, name string) (int, error) {
	name = strings.TrimSpace(name)
	if name == "" {
		return max(0, slices.IndexFunc(m.Entrants, func(e matchapi.Entrant) bool { return e.House == "" })), nil
	}
	var names []string
	for i, e := range m.Entrants {
		if strings.EqualFold(e.Name, name) {
			return i, nil
		}
		names = append(names, e.Name)
	}
	return 0, problem.New(problem.NotFound, "match %s has no entrant %.40q; it has %s", m.ID, name, strings.Join(names, ", "))
}

func newReviewer(results *matchapi.Results, entrant int) *review.Reviewer {
	m := &results.Match
	plan := review.Plan{Match: m.ID, Rules: m.Rules(), Agent: entrant, Deals: results.Deals}
	for _, e := range m.Entrants {
		player := review.Entrant{Name: e.Name}
		if matchtally.KnowsHouse(m) {
			player.House = e.House
		}
		plan.Entrants = append(plan.Entrants, player)
	}
	// Without the seed the seats may be the wrong ones, but the same entrants have one.
	schedule := matchapi.Schedule{Declaration: m.Declaration}
	for _, seating := range schedule.Seatings(0) {
		if seating[entrant] != matchapi.NotSeated {
			plan.HandsPerDeal++
		}
	}
	return review.New(plan)
}

// reviewers has the Reviewer of each entrant that a match's Report reviews, and nil for the others.
type reviewers []*review.Reviewer

func newReviewers(results *matchapi.Results) reviewers {
	list := make(reviewers, len(results.Match.Entrants))
	count := 0
	for i, e := range results.Match.Entrants {
		if e.House == "" && count < maxReviews {
			list[i] = newReviewer(results, i)
			count++
		}
	}
	return list
}

func (list reviewers) add(hand *match.Played) {
	for _, reviewer := range list {
		if reviewer != nil {
			reviewer.Add(&hand.Hand, hand.Deal, hand.Room.Code, hand.Room.Seats)
		}
	}
}

// finish gives the Report's players their reviews.
func (list reviewers) finish(ctx context.Context, r *Report) (err error) {
	for i, reviewer := range list {
		if reviewer == nil {
			continue
		}
		r.Players[i].Review, err = reviewer.Review(func() error { return share.Yield(ctx) })
		if err != nil {
			return err
		}
	}
	return nil
}
