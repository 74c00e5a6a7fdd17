package review

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cardroom/internal/poker/estimate"
	"cardroom/room/holdem"
)

const (
	// Few decisions are priced, so each can be played out this many times more often than in choosing.
	pricingEffort = 4
	// certainty is how many times the radius of its interval a cost must be. One that is really 0 then passes
	// about once in 200 times, so that all the candidates together give a false leak in under one review of 20.
	certainty   = 1.3
	maxExamples = 3
)

// account is what a candidate costs on the even deals.
type account struct {
	candidate
	faced, did int               // how often the Agent was in its situation with such a holding, and played so
	byDeal     map[int64]float64 // in big blinds
	byClass    [classes]float64
	examples   [classes][]Example // the costliest of each
}

// price returns the candidates that are surely costly on the even deals, costliest first.
func (r *Reviewer) price(candidates []candidate, pause func() error) ([]Leak, error) {
	accounts := make([]account, len(candidates))
	for i, c := range candidates {
		accounts[i] = account{candidate: c, byDeal: map[int64]float64{}}
	}
	v := &valuer{reviewer: r}
	err := r.eachDecision(pricingHalf, pause, func(d *decision) error {
		if !v.follow(d) {
			return nil
		}
		class := classOf(d.seen.Hole, d.seen.Board)
		spots := spotsOf(d)
		for i := range accounts {
			if err := accounts[i].add(v, d, spots, class); err != nil {
				return err
			}
		}
		return nil
	})
	leaks := []Leak{}
	for i := range accounts {
		leak := accounts[i].leak(r.deals/2, r.plan.HandsPerDeal)
		if leak.BBPer100 > certainty*(leak.High-leak.BBPer100) {
			leaks = append(leaks, leak)
		}
	}
	slices.SortStableFunc(leaks, func(a, b Leak) int { return cmp.Compare(b.BBPer100, a.BBPer100) })
	return leaks, err
}

// arisesIn reports whether a decision, which is in the given spots, gives the Agent the chance to play as in this one.
func (s spot) arisesIn(spots []spot) bool {
	return slices.ContainsFunc(spots, func(other spot) bool {
		other.move = s.move
		joined, ok := other.joined()
		return other.raises != anyNumber && (other == s || ok && joined == s)
	})
}

func (a *account) add(v *valuer, d *decision, spots []spot, class int) error {
	if a.better[class] == keep || !a.arisesIn(spots) {
		return nil
	}
	a.faced++
	if spots[0].move != a.move {
		return nil
	}
	a.did++
	better := alternativesAt(d)[a.better[class]]
	gains, err := v.gains(d, []holdem.Action{better}, pricingEffort*v.reviewer.playOuts())
	if err != nil {
		return err
	}
	h := d.hand
	a.byDeal[h.deal] += gains[0]
	a.byClass[class] += gains[0]
	if gains[0] <= 0 {
		return nil
	}
	examples := a.examples[class]
	examples = append(examples, Example{
		Deal: h.deal, Room: h.room, Hand: h.number, Page: fmt.Sprintf("/rooms/%s/hands/%d", h.room, h.number),
		Hole: d.seen.Hole, Board: d.seen.Board, Pot: d.seen.Pot, ToCall: d.table.Legal().Call, Action: d.action, Better: better, cost: gains[0],
	})
	slices.SortStableFunc(examples, func(a, b Example) int { return cmp.Compare(b.cost, a.cost) })
	a.examples[class] = examples[:min(len(examples), maxExamples)]
	return nil
}

// pickExamples takes from the classes in turn, beginning with the one that costs most in all.
func (a *account) pickExamples() []Example {
	order := classOrder
	slices.SortStableFunc(order[:], func(x, y int) int { return cmp.Compare(a.byClass[y], a.byClass[x]) })
	var picked []Example
	for rank := range maxExamples {
		for _, class := range order {
			if rank < len(a.examples[class]) && a.byClass[class] > 0 && len(picked) < maxExamples {
				picked = append(picked, a.examples[class][rank])
			}
		}
	}
	return picked
}

func (a *account) leak(deals, handsPerDeal int64) Leak {
	var cost estimate.Share
	for _, deal := range slices.Sorted(maps.Keys(a.byDeal)) {
		cost.Add(a.byDeal[deal])
	}
	hands := deals * handsPerDeal
	return Leak{
		Spot: a.String(), Street: a.street, Holding: describeClasses(a.street, func(class int) bool { return a.better[class] != keep }),
		Better: a.advice(), Rate: cost.Rate(deals, hands),
		Per100: 100 * float64(a.faced) / float64(hands), DoesSo: float64(a.did) / float64(max(a.faced, 1)), Hands: a.pickExamples(),
	}
}

// advice puts the better actions in words. It names the holdings only if they do not all have the same one.
func (c *candidate) advice() string {
	var actions, withHoldings []string
	for alternative := range alternatives {
		holdings := describeClasses(c.street, func(class int) bool { return c.better[class] == alternative })
		if holdings != "" {
			actions = append(actions, c.describeAlternative(alternative))
			withHoldings = append(withHoldings, c.describeAlternative(alternative)+" with "+holdings)
		}
	}
	if len(actions) == 1 {
		return actions[0]
	}
	return strings.Join(withHoldings, "; ")
}

func (s spot) describeAlternative(alternative int) string {
	nobodyBet := s.street != "preflop" && s.raises == 0
	// Some decisions of the spot may be free and others not. Before the flop, only the big blind can check.
	mayCheck := s.street == "preflop" && s.raises == 0 || s.raises == anyNumber && s.move == hugeRaise
	switch {
	case alternative == raise && nobodyBet:
		return "bet three quarters of the pot"
	case alternative == raise && mayCheck && s.street != "preflop":
		return "bet or raise three quarters of the pot"
	case alternative == raise:
		return "raise by three quarters of the pot"
	case nobodyBet:
		return "check"
	case alternative == giveUp && mayCheck && s.move != holdem.Call:
		return "check or fold"
	case alternative == giveUp:
		return "fold"
	case mayCheck && s.move != holdem.Fold:
		return "check or call"
	}
	return "call"
}
