package estimate

import (
	"fmt"
	"slices"

	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// maxOptions bounds the distinct actions that a style takes at one decision.
const maxOptions = 8

// holding is two cards that a house seat may hold.
type holding struct {
	set         cards.Set
	weight      float64 // the probability of the seat's actions so far
	cards       [2]cards.Card
	probability [maxOptions]float32 // of each action at the current decision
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
	style      string
	holdings   []holding
	cumulative []float64 // running totals of the weights
}

func (r *handRange) reset(style string, out cards.Set) {
	r.style = style
	r.holdings = append(r.holdings[:0], everyHolding...)
	r.drop(out)
}

// drop removes the holdings that use a card which is out, or have no weight.
func (r *handRange) drop(out cards.Set) {
	kept := 0
	total := 0.0
	r.cumulative = r.cumulative[:0]
	for i := range r.holdings {
		if h := &r.holdings[i]; h.set&out == 0 && h.weight > 0 {
			total += h.weight
			r.holdings[kept] = *h
			r.cumulative = append(r.cumulative, total)
			kept++
		}
	}
	r.holdings = r.holdings[:kept]
}

// thin splits the holdings into groups of at most limit, and keeps the group
// that has the real one. This conditions on one more true fact, so the estimate
// stays unbiased, and the policy has fewer holdings to be asked about.
func (r *handRange) thin(limit int, actual cards.Set) {
	groups := (len(r.holdings) + limit - 1) / limit
	at := slices.IndexFunc(r.holdings, func(h holding) bool { return h.set == actual })
	for i := range r.holdings {
		if i%groups != at%groups {
			r.holdings[i].weight = 0
		}
	}
	r.drop(0)
}

// at returns the holding that is a fraction of the way through the range.
func (r *handRange) at(fraction float64) *holding {
	i, _ := slices.BinarySearch(r.cumulative, fraction*r.cumulative[len(r.cumulative)-1])
	return &r.holdings[i]
}

// askPolicy asks the policy about every holding. It returns the actions that
// any of them might take, in the order that indexes holding.probability.
func (r *handRange) askPolicy(o observation.Observation) (actions []holdem.Action) {
	var byRanks [13][13]*holding
	for i := range r.holdings {
		h := &r.holdings[i]
		if len(o.Board) == 0 { // With no board, it matters only whether the suits match.
			high := h.cards[0].Rank()
			low := h.cards[1].Rank()
			if h.cards[0].Suit() == h.cards[1].Suit() {
				high, low = low, high
			}
			if equivalent := byRanks[high][low]; equivalent != nil {
				h.probability = equivalent.probability
				continue
			}
			byRanks[high][low] = h
		}
		o.Hole = h.cards[:]
		h.probability = [maxOptions]float32{}
		for _, option := range house.Policy(r.style, &o) {
			at := slices.Index(actions, option.Action)
			if at < 0 {
				at = len(actions)
				actions = append(actions, option.Action)
			}
			h.probability[at] = float32(option.P)
		}
	}
	return actions
}

// narrow weighs the holdings by how likely each was to take the action. The actions are those of askPolicy.
func (r *handRange) narrow(actions []holdem.Action, taken holdem.Action, actual cards.Set) error {
	at := slices.Index(actions, taken)
	possible := false
	for i := 0; at >= 0 && i < len(r.holdings); i++ {
		h := &r.holdings[i]
		h.weight *= float64(h.probability[at])
		possible = possible || h.set == actual && h.weight > 0
	}
	if !possible {
		return fmt.Errorf("house:%s would never %s there, so another version of it played", r.style, taken.Type)
	}
	r.drop(0)
	return nil
}
