package estimate

import (
	"math/rand/v2"

	"cardroom/room"
	"cardroom/room/cards"
)

// world is one way that all the cards of a hand could lie.
type world struct {
	holes    [room.MaxSeats]cards.Set
	board    [river + 1]cards.Set // as of each street
	strength [room.MaxSeats]cards.Strength
	grade    [river + 1][room.MaxSeats]grade
}

// rank works out the showdown strength of some seats.
func (w *world) rank(of seats) {
	for seat := range of.all {
		w.strength[seat] = (w.holes[seat] | w.board[river]).Strength()
	}
}

// judge grades some seats on one street.
func (w *world) judge(of seats, street int) {
	for seat := range of.all {
		w.grade[street][seat] = gradeOf(w.holes[seat], w.board[street])
	}
}

// best returns those of some ranked seats that would win a showdown.
func (w *world) best(among seats) (winners seats) {
	var best cards.Strength
	for seat := range among.all {
		if w.strength[seat] > best {
			best, winners = w.strength[seat], 0
		}
		if w.strength[seat] == best {
			winners = winners.with(seat)
		}
	}
	return winners
}

// knowledge is the cards that are certain at some point of a hand.
type knowledge struct {
	out   cards.Set // known hole cards, and the board so far
	shown int       // cards of the board
}

// finishBoard deals the streets to come, from the cards that are not out.
func (k knowledge) finishBoard(w *world, out cards.Set, d *dice) {
	for street := max(flop, k.shown-1); street <= river; street++ {
		next := d.card(out)
		if street == flop {
			next |= d.card(out | next)
			next |= d.card(out | next)
		}
		w.board[street], out = w.board[street-1]|next, out|next
	}
}

// dice is the estimators' own randomness. It never depends on a card.
type dice struct {
	source rand.PCG
	spare  uint64 // six bits for each draw of a card
	left   int
}

func newDice(deal int64, rotation int) *dice {
	d := &dice{}
	d.source.Seed(uint64(deal)*0x9e3779b97f4a7c15, uint64(rotation))
	return d
}

// fraction is uniform on [0, 1).
func (d *dice) fraction() float64 { return float64(d.source.Uint64()>>11) / (1 << 53) }

// wholeDeck has the bit of every card.
const wholeDeck cards.Set = 0x1fff_1fff_1fff_1fff

// card draws uniformly from the cards that are not out.
func (d *dice) card(out cards.Set) cards.Set {
	for {
		if d.left == 0 {
			d.spare, d.left = d.source.Uint64(), 10
		}
		card := cards.Set(1) << (d.spare & 63)
		d.spare, d.left = d.spare>>6, d.left-1
		if card&wholeDeck&^out != 0 {
			return card
		}
	}
}
