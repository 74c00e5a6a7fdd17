package ranges

import (
	"slices"

	"cardroom/internal/poker/house"
	"cardroom/room/holdem"
)

// Mix is the probability of each of a decision's actions.
type Mix [house.MaxOptions]float32

// Choices is what a house player might do at one decision.
type Choices struct {
	Actions []holdem.Action
	Mixes   []Mix // Many holdings share one.
}

// Clear readies the Choices for another decision, and keeps their memory.
func (c *Choices) Clear() {
	c.Actions = c.Actions[:0]
	c.Mixes = c.Mixes[:0]
}

// Add takes in a policy, and returns the index of its mix.
func (c *Choices) Add(policy []house.Option) uint16 {
	var m Mix
	for _, option := range policy {
		at := slices.Index(c.Actions, option.Action)
		if at < 0 {
			at = len(c.Actions)
			c.Actions = append(c.Actions, option.Action)
		}
		m[at] = float32(option.P)
	}
	c.Mixes = append(c.Mixes, m)
	return uint16(len(c.Mixes) - 1)
}

// Ask adds what each holding would do, and notes in the holding which mix that is.
func (c *Choices) Ask(decision *house.Decision, preflop bool, holdings []Holding) {
	if !preflop {
		for i := range holdings {
			holdings[i].Mix = c.Add(decision.Policy(holdings[i].Cards))
		}
		return
	}
	var byRanks [13][13]*Holding // With no board, it matters only whether the suits match.
	for i := range holdings {
		h := &holdings[i]
		high := h.Cards[0].Rank()
		low := h.Cards[1].Rank()
		if h.Cards[0].Suit() == h.Cards[1].Suit() {
			high, low = low, high
		}
		if equivalent := byRanks[high][low]; equivalent != nil {
			h.Mix = equivalent.Mix
			continue
		}
		byRanks[high][low] = h
		h.Mix = c.Add(decision.Policy(h.Cards))
	}
}
