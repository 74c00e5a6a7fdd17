package estimate

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// RoundRobinPairs lists every two of some entrants, in the order that a [RoundRobin] takes their hands.
func RoundRobinPairs(entrants int) [][2]int {
	var pairs [][2]int
	for a := range entrants {
		for b := a + 1; b < entrants; b++ {
			pairs = append(pairs, [2]int{a, b})
		}
	}
	return pairs
}

// RoundRobin sums up a league of duplicate deals, a deal at a time and in constant space. Every pair
// plays every deal heads-up from both seats. Since pairs share cards, each figure is worked out deal by deal.
type RoundRobin struct {
	plan    Plan
	pairs   [][2]int
	overall *method // for a rating
	each    *method // for one pair
	gap     *method // for the difference of two ratings
	state   roundRobinState
}

type roundRobinState struct {
	Players []player
	Pairs   []pairSum // in the order of [RoundRobinPairs]
}

// pairSum keeps only the headline estimator, because 32 entrants make nearly 500 pairs.
type pairSum struct {
	Regression regression
	Result     series // of what the first wins from the second
	Gap        series // between their ratings
	Reach      float64
}

// maxPairsWithParts keeps a large league's saved sum small, since fitting the parts of the betting term takes 15 kB for each pair.
const maxPairsWithParts = 15

// NewRoundRobin returns the sum of no deals. The plan's rotations and rules for stopping do not apply.
func NewRoundRobin(plan Plan) *RoundRobin {
	each := headsUpMethod(plan.Rules, plan.Headline, plan.LifeDeals)
	overall := each
	overall.rawHands = int64(len(plan.Entrants) - 1)
	overall.hands = 2 * overall.rawHands
	overall.floor.Reach *= float64(overall.rawHands) / float64(len(plan.Entrants)) // An entrant has the same cards at all its tables.
	pairs := RoundRobinPairs(len(plan.Entrants))
	state := roundRobinState{Players: make([]player, len(plan.Entrants)), Pairs: make([]pairSum, len(pairs))}
	if len(pairs) > maxPairsWithParts {
		for i := range state.Pairs {
			state.Pairs[i].Regression = newRegression(wholeTerms)
		}
	}
	return &RoundRobin{plan: plan, pairs: pairs, overall: &overall, each: &each, gap: overall.paired(), state: state}
}

// Add takes in the next deal. Each pair has two hands in it: with its first entrant in seat 0, and then in seat 1.
func (r *RoundRobin) Add(hands []Values) {
	n := len(r.state.Players)
	share := 1 / float64(n)
	headline := r.plan.Headline.index()
	ratings := make([]entry, n)
	reaches := make([]float64, n)
	for i, pair := range r.pairs {
		sum := &r.state.Pairs[i]
		deal := hands[2*i : 2*i+2]
		reach := mostWagered(deal, r.each.bigBlind)
		sum.Reach = max(sum.Reach, reach)
		var samples [2]sample
		for side, entrant := range pair {
			won := winningsOf(side, headsUp, deal, 0, r.each.bigBlind)
			samples[side] = won.sample
			value := sum.Regression.value(won)
			ratings[entrant].include(value, share)
			reaches[entrant] += share * reach // One deal can make a large pot at all of an entrant's tables.
			if side == 0 {
				sum.Result.add(r.each, value.values[headline])
			}
		}
		sum.Regression.learn(samples[:]...)
	}
	for entrant, rating := range ratings {
		r.state.Players[entrant].add(r.overall, rating, reaches[entrant])
	}
	for i, pair := range r.pairs {
		r.state.Pairs[i].Gap.add(r.gap, ratings[pair[0]].values[headline]-ratings[pair[1]].values[headline])
	}
}

func summaryOf(m *method, s *series, reach float64) summary {
	own := s.summary(m, reach)
	own.Excess += s.lifeExcess(own.padded(fixedPadding))
	return own
}

// Deals is how many deals have been added.
func (r *RoundRobin) Deals() int64 { return r.state.Players[0].Tally.samples() }

// Decided is always false: a round robin plays all its deals.
func (r *RoundRobin) Decided() bool { return false }

// Withheld reports whether some entrant has forfeited more of its hands so far than the plan allows.
func (r *RoundRobin) Withheld() bool {
	hands := r.Deals() * r.overall.hands
	return slices.ContainsFunc(r.state.Players, func(p player) bool { return tooManyForfeits(p.Forfeits, hands, r.plan.MaxForfeits) })
}

// Results gives each entrant's rating by every estimator, in the plan's order.
func (r *RoundRobin) Results() []Result {
	results := make([]Result, len(r.state.Players))
	for i := range results {
		results[i] = r.state.Players[i].result(r.overall, r.plan.Entrants[i])
	}
	if r.Withheld() {
		withhold(results)
	}
	return results
}

// Standings ranks the entrants by the headline estimator. Their legal-action rates are left for the caller.
func (r *RoundRobin) Standings() Standings {
	withheld := r.Withheld()
	ratings := make([]Rating, len(r.state.Players))
	for i := range ratings {
		p := &r.state.Players[i]
		rating := &ratings[i]
		*rating = Rating{
			Name: r.plan.Entrants[i], Estimate: p.Tally.estimate(r.overall, r.plan.Headline),
			Played: r.Deals() * r.overall.hands, Forfeits: p.Forfeits,
		}
		if withheld {
			rating.Unrated = "too many hands of the league were forfeited"
			rating.Low = nil
			rating.High = nil
		} else if rating.Low == nil {
			rating.Unrated = fmt.Sprintf("it takes %d hands with each opponent", r.each.minSamples()*r.each.hands)
		}
	}
	pair := func(a, b int) (Estimate, Verdict, bool) {
		sum := r.sumOf(a, b)
		s := summaryOf(r.each, &sum.Result, sum.Reach)
		result := s.estimate(r.plan.Headline, r.each.rule, r.each.hands)
		verdict := s.verdict(r.each.rule)
		if withheld {
			verdict = Withheld
		}
		if a > b {
			return result.Reversed(), verdict.reversed(), s.N > 0
		}
		return result, verdict, s.N > 0
	}
	differ := func(a, b int) bool {
		reach := r.state.Players[a].Tally.Reach + r.state.Players[b].Tally.Reach
		return summaryOf(r.gap, &r.sumOf(a, b).Gap, reach).verdict(r.each.rule) != NotYetKnown
	}
	return figures{ratings: ratings, pair: pair, differ: differ}.standings()
}

// sumOf takes two entrants in either order.
func (r *RoundRobin) sumOf(a, b int) *pairSum {
	first := min(a, b)
	earlierPairs := first*len(r.state.Players) - first*(first+1)/2
	return &r.state.Pairs[earlierPairs+max(a, b)-first-1]
}

// Save encodes the sum so far. Only the same [Version] can resume it.
func (r *RoundRobin) Save() ([]byte, error) { return json.Marshal(r.state) }

// ResumeRoundRobin undoes [RoundRobin.Save], given the same plan.
func ResumeRoundRobin(plan Plan, saved []byte) (*RoundRobin, error) {
	r := NewRoundRobin(plan)
	if err := json.Unmarshal(saved, &r.state); err != nil {
		return nil, err
	}
	if len(r.state.Players) != len(plan.Entrants) || len(r.state.Pairs) != len(r.pairs) {
		return nil, errors.New("the saved sum is of another number of entrants")
	}
	return r, nil
}
