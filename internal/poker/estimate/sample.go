package estimate

import (
	"cardroom/internal/poker/ranges"
	"cardroom/room"
	"cardroom/room/cards"
)

// cardSample is one possible deal of all the cards of a hand.
type cardSample struct {
	holes    [room.MaxSeats]cards.Set
	board    [river + 1]cards.Set // as of each street
	strength [room.MaxSeats]cards.Strength
	grade    [river + 1][room.MaxSeats]grade
}

// rank works out the showdown strength of some seats.
func (c *cardSample) rank(of seats) {
	for seat := range of.all {
		c.strength[seat] = (c.holes[seat] | c.board[river]).Strength()
	}
}

// gradeOn grades some seats on one street.
func (c *cardSample) gradeOn(of seats, street int) {
	for seat := range of.all {
		c.grade[street][seat] = gradeOf(c.holes[seat], c.board[street])
	}
}

// best returns the seats that would win a showdown. They must have been ranked.
func (c *cardSample) best(among seats) (winners seats) {
	var best cards.Strength
	for seat := range among.all {
		if c.strength[seat] > best {
			best = c.strength[seat]
			winners = 0
		}
		if c.strength[seat] == best {
			winners = winners.with(seat)
		}
	}
	return winners
}

// knownCards is the cards that are certain at some point of a hand.
type knownCards struct {
	out   cards.Set // known hole cards, and the board so far
	shown int       // how many cards of the board are face up
}

// finishBoard deals the streets to come, from the cards that are not out.
func (k knownCards) finishBoard(c *cardSample, out cards.Set, random *ranges.RNG) {
	for street := max(flop, k.shown-1); street <= river; street++ {
		next := random.Card(out)
		if street == flop {
			next |= random.Card(out | next)
			next |= random.Card(out | next)
		}
		c.board[street] = c.board[street-1] | next
		out |= next
	}
}
