// Package preflop owns the counting of what a player does with each of the 169 starting hands, in each
// situation before the flop. It is pure, keeps no hand, and must not know who may see a hand's cards.
package preflop

import (
	"slices"

	"cardroom/internal/poker/position"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

const rankLetters = "AKQJT98765432"

// Holding is a starting hand's place in the usual grid of 13 by 13, row by row from
// the aces. The pairs are on the diagonal, and the suited hands are above it.
type Holding uint8

const holdings = 13 * 13

func holdingOf(hole []cards.Card) Holding {
	high := 12 - max(hole[0].Rank(), hole[1].Rank())
	low := 12 - min(hole[0].Rank(), hole[1].Rank())
	if hole[0].Suit() == hole[1].Suit() {
		return Holding(13*high + low)
	}
	return Holding(13*low + high)
}

// String is such as AA, AKs or 72o.
func (h Holding) String() string {
	row := h / 13
	column := h % 13
	ranks := string([]byte{rankLetters[min(row, column)], rankLetters[max(row, column)]})
	switch {
	case row < column:
		return ranks + "s"
	case row > column:
		return ranks + "o"
	}
	return ranks
}

// What has been done in a hand before a player's turn.
const (
	unopened = iota
	limped
	raised
	reraised
	facings
)

var facingNames = [facings]string{"unopened", "limp", "raise", "reraise"}

// situation is a position, together with what the player faces there.
type situation uint8

const situations = int(position.Count) * facings

func situationOf(at position.Position, facing int) situation {
	return situation(int(at)*facings + facing)
}

func (s situation) position() position.Position { return position.Position(s / facings) }

func (s situation) facing() string { return facingNames[s%facings] }

// What a player can do. A check counts as a call.
const (
	fold = iota
	call
	raise
	moves
)

// Decision is what one seat did with its starting hand in one situation.
type Decision struct {
	seat      uint8
	situation situation
	holding   Holding
	move      uint8
}

// Decisions lists those of a finished hand, which must have every seat's cards. A time-out is not
// a decision. Of a seat's answers to re-raises only the first is listed, so that a count is of hands.
func Decisions(hand *observation.Hand) []Decision {
	var dealtIn []int
	var held [room.MaxSeats]Holding
	for _, hole := range hand.Hole {
		dealtIn = append(dealtIn, hole.Seat)
		held[hole.Seat] = holdingOf(hole.Cards)
	}
	slices.Sort(dealtIn)

	var decisions []Decision
	var met [room.MaxSeats][facings]bool
	facing := unopened
	for i := range hand.Events {
		e := &hand.Events[i]
		if e.Type == holdem.BoardDealt {
			break
		}
		if e.Type != holdem.Acted {
			continue
		}
		seat := *e.Seat
		move := moveOf(e.Action.Type)
		if !*e.TimedOut && !met[seat][facing] {
			at := position.Of(dealtIn, *hand.Events[0].Button, seat)
			decisions = append(decisions, Decision{seat: uint8(seat), situation: situationOf(at, facing), holding: held[seat], move: move})
		}
		met[seat][facing] = true
		facing = facingAfter(facing, move)
	}
	return decisions
}

func moveOf(move holdem.Move) uint8 {
	switch move {
	case holdem.Fold:
		return fold
	case holdem.Raise:
		return raise
	}
	return call
}

func facingAfter(facing int, move uint8) int {
	switch {
	case move == raise && facing >= raised:
		return reraised
	case move == raise:
		return raised
	case move == call:
		return max(facing, limped)
	}
	return facing
}
