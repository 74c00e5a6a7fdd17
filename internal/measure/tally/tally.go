// Package tally owns the way from a match's hands to its results: each hand's
// values, their sum in the order of the deals, and where counting stops. The server
// and the offline check of evidence share it. It does no I/O, and knows no clock.
package tally

import (
	"fmt"
	"slices"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
	"cardroom/internal/poker/preflop"
	"cardroom/observation"
)

// sum is what the sums of a match, a comparison and a league have in common.
type sum interface {
	Deals() int64
	Decided() bool
	Withheld() bool
	Results() []estimate.Result
	Save() ([]byte, error)
}

// Tally is the sum of a match's first deals.
type Tally struct {
	match    *matchapi.Match
	schedule matchapi.Schedule
	sum      sum
	preflop  []preflop.Counts // of each entrant
}

// Hand is all that a Tally needs of one hand.
type Hand struct {
	values    estimate.Values
	decisions []preflop.Decision
}

func valuesOf(hands []Hand) []estimate.Values {
	values := make([]estimate.Values, len(hands))
	for i, hand := range hands {
		values[i] = hand.values
	}
	return values
}

// Version names how this build scores a match. Values and saved sums are good only under the same one.
func Version(m *matchapi.Match) string {
	if !KnowsHouse(m) {
		return estimate.Version + "+unknown-house"
	}
	return estimate.Version
}

// KnowsHouse reports whether this build's house players decide as those of the match did.
func KnowsHouse(m *matchapi.Match) bool { return m.HouseVersion == house.Version(m.HouseStyles()...) }

// New returns the sum of no deals.
func New(m *matchapi.Match, seed string) *Tally {
	t := &Tally{match: m, schedule: matchapi.Schedule{Declaration: m.Declaration, Seed: seed}}
	t.preflop = make([]preflop.Counts, len(m.Entrants))
	switch {
	case m.Compare:
		t.sum = estimate.NewComparison(comparisonPlan(m))
	case m.League:
		t.sum = estimate.NewRoundRobin(matchPlan(m))
	default:
		t.sum = estimate.NewMatch(matchPlan(m))
	}
	return t
}

func matchPlan(m *matchapi.Match) estimate.Plan {
	plan := estimate.Plan{
		Rules: m.Rules(), Entrants: names(m), Headline: m.Headline, Rotations: int(m.Rotations()),
		LifeDeals: lifeDeals(m), MaxForfeits: m.MaxForfeits, UntilDecided: m.UntilDecided,
	}
	if m.DrawsSeatings() {
		plan.RoundDeals = m.RoomHands
	}
	return plan
}

func comparisonPlan(m *matchapi.Match) estimate.ComparisonPlan {
	entrants := names(m)
	plan := estimate.ComparisonPlan{
		Rules: m.Rules(), New: entrants[0], Old: entrants[1], Opponents: entrants[2:], Headline: m.Headline, Deals: m.Deals(),
		LifeDeals: lifeDeals(m), MaxForfeits: m.MaxForfeits, UntilDecided: m.UntilDecided,
	}
	if m.Gate != nil {
		plan.Gate = &estimate.Gate{Low: m.Gate.Low, High: m.Gate.High}
	}
	return plan
}

func names(m *matchapi.Match) []string {
	var list []string
	for _, e := range m.Entrants {
		list = append(list, e.Name)
	}
	return list
}

// lifeDeals is how long a process lives, or 0 if only the house plays.
func lifeDeals(m *matchapi.Match) int64 {
	if len(m.HouseStyles()) == len(m.Entrants) {
		return 0
	}
	return m.ProcessHands
}

// Score values one hand of a Room, which must have every seat's cards. It refuses
// a hand in which the entrants did not sit as scheduled. It is safe for concurrent use.
func (t *Tally) Score(r matchapi.Room, hand *observation.Hand) (Hand, error) {
	agents := t.match.Agents(r)
	for entrant, seat := range r.Seats {
		inSeat := func(s observation.Standing) bool { return s.Seat == seat && s.Agent == agents[seat] }
		if seat != matchapi.NotSeated && !slices.ContainsFunc(hand.Events[0].Seats, inSeat) {
			return Hand{}, fmt.Errorf("hand %d did not have %s in seat %d", hand.Hand, t.match.Entrants[entrant].Name, seat)
		}
	}
	scorer := estimate.Scorer{Rules: t.match.Rules(), UnknownHouse: !KnowsHouse(t.match)}
	values, err := scorer.Score(hand, r.FirstDeal+hand.Hand-1)
	if err != nil {
		return Hand{}, err
	}
	return Hand{values: values, decisions: preflop.Decisions(hand)}, nil
}

// Add takes in the next deal: the hand of each of its rotations, in order.
func (t *Tally) Add(rotations []Hand) {
	seatings := t.schedule.Seatings(t.Deals() / t.match.RoomHands)
	for rotation, hand := range rotations {
		for entrant, seat := range seatings[rotation] {
			t.preflop[entrant].Add(hand.decisions, seat)
		}
	}
	deal := valuesOf(rotations)
	switch sum := t.sum.(type) {
	case *estimate.Match:
		sum.Add(seatings, deal)
	case *estimate.Comparison:
		var paired []estimate.PairedDeal
		for hands := range slices.Chunk(deal, matchapi.RotationsPerOpponent) {
			paired = append(paired, estimate.PairedDeal{New: [2]estimate.Values(hands[:2]), Old: [2]estimate.Values(hands[2:])})
		}
		sum.Add(paired)
	case *estimate.RoundRobin:
		sum.Add(deal)
	}
}

// StartingHands is what an entrant did before the flop, in the deals that have been added.
func (t *Tally) StartingHands(entrant int) matchapi.StartingHands {
	return matchapi.StartingHands{Agent: t.match.Entrants[entrant].Name, Deals: t.Deals(), Grids: t.preflop[entrant].Grids()}
}

// Deals is how many deals have been added.
func (t *Tally) Deals() int64 { return t.sum.Deals() }

// Done reports whether no further deal counts. It depends only on the deals
// that were added, so a match stops at the same one however play was timed.
func (t *Tally) Done() bool {
	return t.Deals() >= LastDeal(t.match) || t.sum.Decided() && !stoppedByEarlierRule(t.match)
}

// LastDeal is the last deal that can count.
func LastDeal(m *matchapi.Match) int64 {
	if m.LastDeal != nil {
		return min(*m.LastDeal, m.Deals())
	}
	return m.Deals()
}

// stoppedByEarlierRule reports whether the match was ended by a build that did not record its last deal.
// Such a match keeps every whole deal that it played, even where today's rule would have stopped sooner.
func stoppedByEarlierRule(m *matchapi.Match) bool {
	return m.ScheduleVersion == matchapi.ScheduleByRound && m.Ended() && m.LastDeal == nil
}
