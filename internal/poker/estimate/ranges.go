package estimate

import (
	"slices"

	"cardroom/internal/poker/house"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// mix is the probability of each of a decision's actions.
type mix [house.MaxOptions]float32

// choices is what a house seat might do at one decision.
type choices struct {
	actions []holdem.Action
	mixes   []mix // Many holdings share one.
}

// add takes in a policy, and returns the index of its mix.
func (c *choices) add(policy []house.Option) uint16 {
	var m mix
	for _, option := range policy {
		at := slices.Index(c.actions, option.Action)
		if at < 0 {
			at = len(c.actions)
			c.actions = append(c.actions, option.Action)
		}
		m[at] = float32(option.P)
	}
	c.mixes = append(c.mixes, m)
	return uint16(len(c.mixes) - 1)
}

// holding is two cards that a house seat may hold.
type holding struct {
	set    cards.Set
	weight float32 // the probability of the seat's actions so far
	cards  [2]cards.Card
	mix    uint16 // which of the current choices' mixes it plays
}

var everyHolding = func() (all []holding) {
	for a := range cards.Card(52) {
		for b := range a {
			all = append(all, holding{set: cards.SetOf(a, b), cards: [2]cards.Card{a, b}, weight: 1})
		}
	}
	return all
}()

// handRange is all that a house seat may hold, given what it has done. Its
// policy is known, so the weights are the exact posterior.
type handRange struct {
	holdings   []holding
	cumulative []float64 // running totals of the weights
}

func (r *handRange) reset(out cards.Set) {
	r.holdings = append(r.holdings[:0], everyHolding...)
	r.drop(out)
}

// drop removes the holdings that use a card which is out, or have no weight.
func (r *handRange) drop(out cards.Set) {
	kept := r.holdings[:0]
	cumulative := r.cumulative[:0]
	total := 0.0
	for _, h := range r.holdings {
		if h.set&out == 0 && h.weight > 0 {
			total += float64(h.weight)
			kept = append(kept, h)
			cumulative = append(cumulative, total)
		}
	}
	r.holdings = kept
	r.cumulative = cumulative
}

// thin splits the holdings into groups of at most limit, and keeps the group
// that has the real one. This conditions on one more true fact, so the estimate
// stays unbiased, and the policy has fewer holdings to be asked about.
func (r *handRange) thin(limit int, actual cards.Set) {
	groups := (len(r.holdings) + limit - 1) / limit
	if groups == 1 {
		return
	}
	kept := r.holdings[:0]
	for i := r.index(actual) % groups; i < len(r.holdings); i += groups {
		kept = append(kept, r.holdings[i])
	}
	r.holdings = kept
	r.drop(0)
}

func (r *handRange) index(set cards.Set) int {
	return slices.IndexFunc(r.holdings, func(h holding) bool { return h.set == set })
}

// at returns the holding that is a fraction of the way through the range. Weights
// differ little, so it starts from where that would be if they were equal.
func (r *handRange) at(fraction float64) *holding {
	last := len(r.cumulative) - 1
	target := fraction * r.cumulative[last]
	i := int(fraction * float64(last))
	for i < last && r.cumulative[i] < target {
		i++
	}
	for i > 0 && r.cumulative[i-1] >= target {
		i--
	}
	return &r.holdings[i]
}

// askPolicy adds to the choices what each holding would do.
func (r *handRange) askPolicy(decision *house.Decision, street int, into *choices) {
	if street > preflop {
		for i := range r.holdings {
			r.holdings[i].mix = into.add(decision.Policy(r.holdings[i].cards))
		}
		return
	}
	var byRanks [13][13]*holding // With no board, it matters only whether the suits match.
	for i := range r.holdings {
		h := &r.holdings[i]
		high := h.cards[0].Rank()
		low := h.cards[1].Rank()
		if h.cards[0].Suit() == h.cards[1].Suit() {
			high, low = low, high
		}
		if equivalent := byRanks[high][low]; equivalent != nil {
			h.mix = equivalent.mix
			continue
		}
		byRanks[high][low] = h
		h.mix = into.add(decision.Policy(h.cards))
	}
}

// narrow weighs the holdings by how likely each was to take one of the actions. It reports whether the real holding might have.
func (r *handRange) narrow(c *choices, action int, actual cards.Set) bool {
	for i := range r.holdings {
		h := &r.holdings[i]
		h.weight *= c.mixes[h.mix][action]
	}
	r.drop(0)
	return r.index(actual) >= 0
}
