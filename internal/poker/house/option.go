package house

import (
	"slices"

	"cardroom/room/holdem"
)

// Option is an action and the probability of taking it. A call carries its
// Amount, so the action equals the one that the acted event will have.
type Option struct {
	Action holdem.Action
	P      float64
}

// MaxOptions bounds the distinct actions that a style takes at one decision, over all the cards that it may hold.
const MaxOptions = 8

func (s *spot) always(a holdem.Action) []Option {
	return append(s.options[:0], Option{Action: a, P: 1})
}

// sometimes takes one action with probability p, and otherwise the other.
func (s *spot) sometimes(p float64, a, otherwise holdem.Action) []Option {
	return merge(append(s.options[:0], Option{Action: a, P: p}, Option{Action: otherwise, P: 1 - p}))
}

// merge joins options that short stacks have turned into the same action.
func merge(options []Option) []Option {
	merged := options[:0]
	for _, o := range options {
		i := slices.IndexFunc(merged, func(m Option) bool { return m.Action == o.Action })
		if i >= 0 {
			merged[i].P += o.P
		} else if o.P > 0 {
			merged = append(merged, o)
		}
	}
	return merged
}
