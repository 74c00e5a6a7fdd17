package estimate

import (
	"math/rand/v2"

	"cardroom/room/cards"
)

// Seating is the seat of each entrant in one rotation of a deal.
type Seating []int

// Rotations is how many times [Seatings] has each deal played.
func Rotations(entrants int) int {
	if entrants == 2 {
		return 2
	}
	return 2 * entrants
}

// SeatingsAreDrawn reports whether [Seatings] differ from round to round. They do from four entrants up.
func SeatingsAreDrawn(entrants int) bool { return entrants > 3 }

// Seatings returns the rotations of one round's deals: an order round the table and
// its mirror image, each turned so that every entrant has every seat. For two or three
// entrants that is every seating there is. For more, each round's order is drawn from
// the seed, so that nobody keeps a neighbour.
func Seatings(entrants int, seed string, round int64) []Seating {
	if entrants == 2 {
		return CyclicSeatings(entrants)
	}
	order := CyclicSeatings(entrants)[0]
	if SeatingsAreDrawn(entrants) {
		order = rand.New(rand.NewChaCha8(cards.Derive("seatings of "+seed, round))).Perm(entrants)
	}
	mirror := make(Seating, entrants)
	for entrant, seat := range order {
		mirror[entrant] = (entrants - seat) % entrants
	}
	return append(order.turns(), mirror.turns()...)
}

// CyclicSeatings has one rotation for each entrant, and keeps their order round the
// table. Among three or more, that favours whoever sits behind a loose player.
func CyclicSeatings(entrants int) []Seating {
	order := make(Seating, entrants)
	for entrant := range order {
		order[entrant] = entrant
	}
	return order.turns()
}

// turns lists the seating with everybody moved on by no seat, by one seat, and so on.
func (s Seating) turns() []Seating {
	turns := make([]Seating, len(s))
	for by := range turns {
		for _, seat := range s {
			turns[by] = append(turns[by], (seat+by)%len(s))
		}
	}
	return turns
}
