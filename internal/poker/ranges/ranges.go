// Package ranges owns what a player may be holding, given what it has done, and the
// drawing of cards that fit. It is pure, and must not know what the draws are used for.
package ranges

import (
	"slices"

	"cardroom/room/cards"
)

// Holding is two cards that a player may hold.
type Holding struct {
	Set    cards.Set
	Weight float32 // the probability of the player's actions so far
	Cards  [2]cards.Card
	Mix    uint16 // which of the current [Choices.Mixes] it plays
}

var everyHolding = func() (all []Holding) {
	for a := range cards.Card(52) {
		for b := range a {
			all = append(all, Holding{Set: cards.SetOf(a, b), Cards: [2]cards.Card{a, b}, Weight: 1})
		}
	}
	return all
}()

// Range is all that a player may hold. Where its policy is known, the weights are the exact posterior.
type Range struct {
	// Holdings may be changed, but [Range.At] is then wrong until the next [Range.Drop].
	Holdings   []Holding
	cumulative []float64 // running totals of the weights
}

// Reset gives equal weight to every holding that uses no card which is out.
func (r *Range) Reset(out cards.Set) {
	r.Holdings = append(r.Holdings[:0], everyHolding...)
	r.Drop(out)
}

// Drop removes the holdings that use a card which is out, or have no weight.
func (r *Range) Drop(out cards.Set) {
	kept := r.Holdings[:0]
	cumulative := r.cumulative[:0]
	total := 0.0
	for _, h := range r.Holdings {
		if h.Set&out == 0 && h.Weight > 0 {
			total += float64(h.Weight)
			kept = append(kept, h)
			cumulative = append(cumulative, total)
		}
	}
	r.Holdings = kept
	r.cumulative = cumulative
}

// Thin splits the holdings into groups of at most limit, and keeps the group
// that has the real one. This conditions on one more true fact, so an estimate
// stays unbiased, and the policy has fewer holdings to be asked about.
func (r *Range) Thin(limit int, actual cards.Set) {
	groups := (len(r.Holdings) + limit - 1) / limit
	if groups == 1 {
		return
	}
	kept := r.Holdings[:0]
	for i := r.index(actual) % groups; i < len(r.Holdings); i += groups {
		kept = append(kept, r.Holdings[i])
	}
	r.Holdings = kept
	r.Drop(0)
}

// Has reports whether the player may hold these two cards.
func (r *Range) Has(hole cards.Set) bool { return r.index(hole) >= 0 }

func (r *Range) index(hole cards.Set) int {
	return slices.IndexFunc(r.Holdings, func(h Holding) bool { return h.Set == hole })
}

// At returns the holding that is a fraction of the way through the range. Weights
// differ little, so it starts from where that would be if they were equal.
func (r *Range) At(fraction float64) *Holding {
	last := len(r.cumulative) - 1
	target := fraction * r.cumulative[last]
	i := int(fraction * float64(last))
	for i < last && r.cumulative[i] < target {
		i++
	}
	for i > 0 && r.cumulative[i-1] >= target {
		i--
	}
	return &r.Holdings[i]
}

// Narrow weighs the holdings by how likely each was to take one of the actions.
func (r *Range) Narrow(c *Choices, action int) {
	for i := range r.Holdings {
		h := &r.Holdings[i]
		h.Weight *= c.Mixes[h.Mix][action]
	}
	r.Drop(0)
}
