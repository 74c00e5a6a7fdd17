// Package house owns the players that a server supplies itself. Each is a pure
// function from its own Observation to the probabilities of a few actions, so
// it must know no table, no deck and no earlier hand.
package house

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

const prefix = "house:"

// Name is what the nth player of a style at one table is called, counting
// from 1: house:solid, then house:solid:2.
func Name(style string, nth int) string {
	if nth <= 1 {
		return prefix + style
	}
	return prefix + style + ":" + strconv.Itoa(nth)
}

// StyleOf undoes [Name]. No Agent's name has a style.
func StyleOf(name string) (style string, ok bool) {
	rest, ok := strings.CutPrefix(name, prefix)
	if !ok {
		return "", false
	}
	style, number, numbered := strings.Cut(rest, ":")
	if numbered {
		nth, _ := strconv.Atoi(number)
		ok = Name(style, nth) == name
	}
	if !ok || find(style) == nil {
		return "", false
	}
	return style, true
}

// Option is an action and the probability of taking it. A call carries its
// Amount, so the action equals the one that the table then tells of.
type Option struct {
	Action holdem.Action
	P      float64
}

// Policy lists the distinct legal actions that a style may take, with
// probabilities above 0 that add up to 1. It is empty when the seat is not to
// act or the style is unknown.
func Policy(style string, o *observation.Observation) []Option {
	p := find(style)
	if p == nil || len(o.Legal) == 0 || len(o.Hole) != 2 {
		return nil
	}
	return p.policy(o)
}

// Choose draws one action from the [Policy]. The same decision in the same hand
// always draws the same way, and tells nothing of the cards that the seed deals.
func Choose(style string, o *observation.Observation, handSeed cards.Seed) holdem.Action {
	options := Policy(style, o)
	if len(options) == 0 {
		return holdem.Action{Type: holdem.Fold}
	}
	left := draw(find(style).version, handSeed, o.Seat, len(o.History))
	for _, option := range options {
		left -= option.P
		if left < 0 {
			return option.Action
		}
	}
	return options[len(options)-1].Action // rounding left the probabilities just short of 1
}

// draw is uniform on [0, 1). Its label keeps it apart from the shuffle's stream.
func draw(version int, seed cards.Seed, seat, decision int) float64 {
	input := append(make([]byte, 0, 64), "cardroom house/"...)
	input = strconv.AppendInt(input, int64(version), 10)
	input = append(input, seed[:]...)
	input = binary.BigEndian.AppendUint32(input, uint32(seat))
	input = binary.BigEndian.AppendUint32(input, uint32(decision))
	sum := sha256.Sum256(input)
	return float64(binary.BigEndian.Uint64(sum[:])>>11) / (1 << 53)
}

func always(a holdem.Action) []Option { return []Option{{a, 1}} }

// sometimes takes one action with probability p, and otherwise the other.
func sometimes(p float64, a, otherwise holdem.Action) []Option {
	return merge([]Option{{a, p}, {otherwise, 1 - p}})
}

// merge joins options that short stacks have turned into the same action.
func merge(options []Option) []Option {
	merged := options[:0]
	for _, o := range options {
		if i := slices.IndexFunc(merged, func(m Option) bool { return m.Action == o.Action }); i >= 0 {
			merged[i].P += o.P
		} else if o.P > 0 {
			merged = append(merged, o)
		}
	}
	return merged
}

// random folds to a bet, stays and raises equally often, and never folds for nothing.
func (s *spot) random() []Option {
	const third = 1.0 / 3
	return merge([]Option{
		{s.legal.Passive(), third},
		{s.stay(), third},
		{s.raiseBy(0), third * 0.3},
		{s.raiseBy(0.5), third * 0.3},
		{s.raiseBy(1), third * 0.3},
		{s.allIn(), third * 0.1},
	})
}
