package estimate

import (
	"math"
	"math/bits"

	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// seats is a set of seats.
type seats uint16

func (s seats) has(seat int) bool      { return s>>seat&1 == 1 }
func (s seats) with(seat int) seats    { return s | 1<<seat }
func (s seats) without(seat int) seats { return s &^ (1 << seat) }
func (s seats) first() int             { return bits.TrailingZeros16(uint16(s)) }
func (s seats) count() int             { return bits.OnesCount16(uint16(s)) }

func (s seats) all(yield func(int) bool) {
	for s != 0 && yield(s.first()) {
		s &= s - 1
	}
}

// chips is an amount for each seat.
type chips [room.MaxSeats]float64

// The streets.
const (
	preflop = iota
	flop
	turn
	river
)

// stakes is the betting of a hand so far.
type stakes struct {
	live   seats
	street int
	put    [room.MaxSeats]int64 // in the whole hand
	bet    [room.MaxSeats]int64 // on this street
}

func (s *stakes) follow(e *observation.Event) {
	switch e.Type {
	case holdem.AntePosted:
		s.put[*e.Seat] += e.Amount
	case holdem.BlindPosted:
		s.wager(*e.Seat, e.Amount)
	case holdem.BetReturned:
		s.wager(*e.Seat, -e.Amount)
	case holdem.BoardDealt:
		s.street++
		s.bet = [room.MaxSeats]int64{}
	case holdem.Acted:
		switch e.Action.Type {
		case holdem.Fold:
			s.live = s.live.without(*e.Seat)
		case holdem.Call:
			s.wager(*e.Seat, e.Action.Amount)
		case holdem.Raise:
			s.wager(*e.Seat, e.Action.To-s.bet[*e.Seat])
		}
	}
}

func (s *stakes) wager(seat int, amount int64) {
	s.put[seat] += amount
	s.bet[seat] += amount
}

func (s *stakes) total() (sum int64) {
	for _, put := range s.put {
		sum += put
	}
	return sum
}

// pot is some chips, and the seats that can win them.
type pot struct {
	chips float64
	among seats
}

type pots []pot

// pots divides the chips into the main pot and the side pots.
func (s *stakes) pots() (cut pots) {
	var paid int64
	for among := s.live; among != 0; {
		level := int64(math.MaxInt64)
		above := seats(0)
		for seat := range among.all {
			level = min(level, s.put[seat])
		}
		var within int64
		for seat, put := range s.put {
			within += min(put, level)
			if among.has(seat) && put > level {
				above = above.with(seat)
			}
		}
		if above == 0 {
			within = s.total()
		}
		cut = append(cut, pot{chips: float64(within - paid), among: among})
		among = above
		paid = within
	}
	return cut
}

// share adds to sum what each seat takes at the showdown of a sample, times weight.
func (cut pots) share(sample *cardSample, weight float64, sum *chips) {
	for _, p := range cut {
		winners := sample.best(p.among)
		each := weight * p.chips / float64(winners.count())
		for seat := range winners.all {
			sum[seat] += each
		}
	}
}
