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
	set    cards.Set
	weight float64 // the probability of the seat's actions so far
	cards  [2]cards.Card
	odds   [maxOptions]float32 // of each action at the decision in hand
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
// policy is known, so this is the exact posterior and no guess.
type handRange struct {
	style    string
	holdings []holding
	upTo     []float64 // running totals of the weights
}

func (r *handRange) reset(style string, out cards.Set) {
	r.style, r.holdings = style, append(r.holdings[:0], everyHolding...)
	r.drop(out)
}

// drop removes the holdings that use a card which is out, or have no weight.
func (r *handRange) drop(out cards.Set) {
	kept, total := 0, 0.0
	r.upTo = r.upTo[:0]
	for i := range r.holdings {
		if h := &r.holdings[i]; h.set&out == 0 && h.weight > 0 {
			total += h.weight
			r.holdings[kept], r.upTo = *h, append(r.upTo, total)
			kept++
		}
	}
	r.holdings = r.holdings[:kept]
}

// thin deals the holdings into packets of at most limit, and keeps the packet
// with the real one. That is only learning one more fact, so the range stays
// exact, and the policy has fewer holdings to be asked about.
func (r *handRange) thin(limit int, actual cards.Set) {
	packets := (len(r.holdings) + limit - 1) / limit
	at := slices.IndexFunc(r.holdings, func(h holding) bool { return h.set == actual })
	for i := range r.holdings {
		if i%packets != at%packets {
			r.holdings[i].weight = 0
		}
	}
	r.drop(0)
}

// at returns the holding that is a fraction of the way through the range.
func (r *handRange) at(fraction float64) *holding {
	i, _ := slices.BinarySearch(r.upTo, fraction*r.upTo[len(r.upTo)-1])
	return &r.holdings[i]
}

// consider asks the policy about every holding. It returns the actions that
// any of them might take, in the order of their odds.
func (r *handRange) consider(o observation.Observation) (actions []holdem.Action) {
	var alike [13][13]*holding
	for i := range r.holdings {
		h := &r.holdings[i]
		if len(o.Board) == 0 { // with no board, suits matter only in whether they match
			high, low := h.cards[0].Rank(), h.cards[1].Rank()
			if h.cards[0].Suit() == h.cards[1].Suit() {
				high, low = low, high
			}
			if twin := alike[high][low]; twin != nil {
				h.odds = twin.odds
				continue
			}
			alike[high][low] = h
		}
		o.Hole, h.odds = h.cards[:], [maxOptions]float32{}
		for _, option := range house.Policy(r.style, &o) {
			at := slices.Index(actions, option.Action)
			if at < 0 {
				at, actions = len(actions), append(actions, option.Action)
			}
			h.odds[at] = float32(option.P)
		}
	}
	return actions
}

// narrow weighs the holdings by the action that was taken, of those considered.
func (r *handRange) narrow(actions []holdem.Action, taken holdem.Action, actual cards.Set) error {
	at, possible := slices.Index(actions, taken), false
	for i := 0; at >= 0 && i < len(r.holdings); i++ {
		h := &r.holdings[i]
		h.weight *= float64(h.odds[at])
		possible = possible || h.set == actual && h.weight > 0
	}
	if !possible {
		return fmt.Errorf("house:%s would never %s there, so another version of it played", r.style, taken.Type)
	}
	r.drop(0)
	return nil
}
