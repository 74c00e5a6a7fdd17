// Package house owns the players that a server supplies itself. Each is a pure
// function from its own Observation to the probabilities of a few actions, so
// it must know no table, no deck and no earlier hand.
package house

import (
	"crypto/sha256"
	"encoding/binary"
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

// Policy lists the distinct legal actions that a style may take, with
// probabilities above 0 that add up to 1. It is empty when the seat is not to
// act or the style is unknown.
func Policy(style string, o *observation.Observation) []Option {
	if find(style) == nil || len(o.Legal) == 0 || len(o.Hole) != 2 {
		return nil
	}
	return NewDecision(style, o).Policy([2]cards.Card(o.Hole))
}

// Decision is one turn of a house player, read once so that many holdings can be tried in it.
type Decision struct {
	player *player
	spot   spot
}

// NewDecision reads all of an Observation but its hole cards. The style must exist, and the seat must be to act.
func NewDecision(style string, o *observation.Observation) *Decision {
	return find(style).decision(o)
}

func (p *player) decision(o *observation.Observation) *Decision {
	d := &Decision{player: p, spot: readSpot(o)}
	if p.strategy != nil {
		d.spot.readTrained(p.strategy(), o)
	}
	return d
}

// Policy is what [Policy] would give with these hole cards. The next call overwrites it.
func (d *Decision) Policy(hole [2]cards.Card) []Option { return d.player.policy(&d.spot, hole) }

// Choose draws one action from the [Policy]. The same decision in the same hand
// always draws the same way, and tells nothing of the cards that the seed deals.
func Choose(style string, o *observation.Observation, handSeed cards.Seed) holdem.Action {
	options := Policy(style, o)
	if len(options) == 0 {
		return holdem.Action{Type: holdem.Fold}
	}
	return Pick(options, draw(find(style).version, handSeed, o.Seat, len(o.History)))
}

// Pick returns the option that lies a fraction of the way through their probabilities.
func Pick(options []Option, fraction float64) holdem.Action {
	left := fraction
	for _, option := range options {
		left -= option.P
		if left < 0 {
			return option.Action
		}
	}
	return options[len(options)-1].Action // Rounding left the probabilities just short of 1.
}

// draw is uniform on [0, 1). The label in its input makes it independent of the shuffle,
// which hashes the same seed.
func draw(version int, seed cards.Seed, seat, decision int) float64 {
	input := append(make([]byte, 0, 64), "cardroom house/"...)
	input = strconv.AppendInt(input, int64(version), 10)
	input = append(input, seed[:]...)
	input = binary.BigEndian.AppendUint32(input, uint32(seat))
	input = binary.BigEndian.AppendUint32(input, uint32(decision))
	sum := sha256.Sum256(input)
	return float64(binary.BigEndian.Uint64(sum[:])>>11) / (1 << 53)
}
