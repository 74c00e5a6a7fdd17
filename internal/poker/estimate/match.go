package estimate

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"cardroom/room"
)

// Plan is what a match fixes before play.
type Plan struct {
	Rules    room.Rules
	Entrants []string
	Headline Estimator
	// Rotations is how many seatings each deal is played in. It is one for each entrant if left out.
	Rotations int
	// RoundDeals is how many consecutive deals share their seatings, if those are drawn. Otherwise it is 0.
	RoundDeals int64
	// LifeDeals is how many consecutive deals a program's process plays. It is 0 if only the house plays.
	LifeDeals int64
	// MaxForfeits is the percentage of the hands that an entrant may forfeit before every verdict is withheld.
	MaxForfeits float64
	// UntilDecided gives the headline an interval that holds at every look.
	UntilDecided bool
}

// Match sums up a duplicate match, a deal at a time and in constant space.
type Match struct {
	plan   Plan
	method *method
	paired *method // for the difference between two entrants
	state  matchState
}

type matchState struct {
	Regression regression
	Players    []player
	Pairs      []tally // in the order of [Match.Pairs]
}

// NewMatch returns the sum of no deals.
func NewMatch(plan Plan) *Match {
	n := len(plan.Entrants)
	shared := &method{
		estimators: Estimators(),
		headline:   plan.Headline,
		rule:       studentInterval{},
		hands:      int64(cmp.Or(plan.Rotations, n)),
		rawHands:   1,
		roundDeals: plan.RoundDeals,
		lifeDeals:  plan.LifeDeals,
		bigBlind:   float64(plan.Rules.BigBlind),
		floor:      floorOver(plan.Rules, n),
	}
	switch {
	case plan.UntilDecided && n == 2:
		shared.rule = confidenceSequence{risk: risk}
	case plan.UntilDecided: // Two entrants have one verdict between them. More have one each, and share the risk.
		shared.rule = confidenceSequence{risk: risk / float64(n)}
	}
	state := matchState{Players: make([]player, n), Pairs: make([]tally, n*(n-1)/2)}
	return &Match{plan: plan, method: shared, paired: shared.paired(), state: state}
}

// Add takes in the next deal: the seating and the values of each of its rotations.
func (m *Match) Add(seatings []Seating, hands []Values) {
	n := len(m.state.Players)
	// The raw estimate takes an order and its mirror image in turn, each for one circuit of the button.
	rawRotation := int(m.Deals()) / n * n % len(hands)
	// One pot counts for less among more seats, since a sample is the mean over all of them.
	reach := mostWagered(hands, m.method.bigBlind) * 2 / float64(n)
	var samples [room.MaxSeats]sample
	for entrant := range n {
		won := winningsOf(entrant, seatings, hands, rawRotation, m.method.bigBlind)
		samples[entrant] = won.sample
		m.state.Players[entrant].add(m.method, m.state.Regression.value(won), reach)
	}
	m.eachPair(func(a, b int, pair *tally) {
		pair.add(m.paired, m.state.Regression.estimates(samples[a].minus(samples[b])), 2*reach)
	})
	m.state.Regression.learn(samples[:n]...)
}

func (m *Match) eachPair(visit func(a, b int, pair *tally)) {
	next := 0
	for a := range m.state.Players {
		for b := a + 1; b < len(m.state.Players); b++ {
			visit(a, b, &m.state.Pairs[next])
			next++
		}
	}
}

// Deals is how many deals have been added.
func (m *Match) Deals() int64 { return m.state.Players[0].Tally.samples() }

// Withheld reports whether some entrant has forfeited more of the hands so far than the plan allows.
func (m *Match) Withheld() bool {
	hands := m.Deals() * m.method.hands
	return slices.ContainsFunc(m.state.Players, func(p player) bool { return tooManyForfeits(p.Forfeits, hands, m.plan.MaxForfeits) })
}

// Decided reports whether the plan says to stop: it plays until decided, a life of
// the programs has just ended, and the first entrant has a verdict.
func (m *Match) Decided() bool {
	if !m.plan.UntilDecided || !m.method.mayStop(m.Deals()) || m.Withheld() {
		return false
	}
	return m.state.Players[0].Tally.verdict(m.method) != NotYetKnown
}

// Estimate is one entrant's result by one estimator. It is far cheaper than [Match.Results].
func (m *Match) Estimate(entrant int, estimator Estimator) Estimate {
	return m.state.Players[entrant].Tally.estimate(m.method, estimator)
}

// Results lists the entrants in the plan's order.
func (m *Match) Results() []Result {
	results := make([]Result, len(m.state.Players))
	for i := range results {
		results[i] = m.state.Players[i].result(m.method, m.plan.Entrants[i])
	}
	if m.Withheld() {
		withhold(results)
	}
	return results
}

// Pairs compares every entrant with each that comes after it in the plan.
func (m *Match) Pairs() []Pair {
	var pairs []Pair
	m.eachPair(func(a, b int, t *tally) {
		pair := Pair{A: m.plan.Entrants[a], B: m.plan.Entrants[b], Estimate: t.estimate(m.paired, m.plan.Headline), Verdict: Withheld}
		if !m.Withheld() {
			pair.Verdict = t.verdict(m.paired)
		}
		pairs = append(pairs, pair)
	})
	return pairs
}

// Save encodes the sum so far. Only the same [Version] can resume it.
func (m *Match) Save() ([]byte, error) { return json.Marshal(m.state) }

// ResumeMatch undoes [Match.Save], given the same plan.
func ResumeMatch(plan Plan, saved []byte) (*Match, error) {
	m := NewMatch(plan)
	if err := json.Unmarshal(saved, &m.state); err != nil {
		return nil, err
	}
	if len(m.state.Players) != len(plan.Entrants) {
		return nil, errors.New("the saved sum is of another number of entrants")
	}
	return m, nil
}
