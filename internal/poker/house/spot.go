package house

import (
	"cardroom/internal/poker/playout"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// spot is all of a decision except the hole cards: the board, the price, the position and the betting so far.
type spot struct {
	legal    holdem.Legal
	bigBlind int64
	pot      int64 // without the part of any bet that this seat cannot match
	bet      int64 // this seat's, on this street
	depth    int64 // the most that it can lose on this street and after

	opponents   int  // who have not folded
	actingAfter int  // those with chips who act after this seat once the flop is out
	raises      int  // on this street, by anybody
	calls       int  // on this street, since the latest raise
	pressure    int  // opponents' bets and raises since the flop
	initiative  bool // the hand's latest raise is this seat's

	board   board
	trained *trainedSpot
	options [2]Option // room for the latest answer, since scoring asks about hundreds of holdings
}

func readSpot(o *observation.Observation) spot {
	s := spot{legal: playout.LegalOf(o), bigBlind: o.BigBlind, pot: o.Pot, board: readBoard(o.Board)}
	s.readSeats(o)
	s.readHistory(o)
	return s
}

func (s *spot) readSeats(o *observation.Observation) {
	var own, deepest int64
	for i := range o.Seats {
		if seat := &o.Seats[i]; seat.Seat == o.Seat {
			s.bet = seat.Bet
			own = seat.Bet + seat.Stack
		}
	}
	order := func(seat int) int { return (seat - o.Button - 1 + room.MaxSeats) % room.MaxSeats }
	for i := range o.Seats {
		seat := &o.Seats[i]
		active := seat.Status == observation.Active
		if seat.Seat == o.Seat || !active && seat.Status != observation.AllIn {
			continue
		}
		s.opponents++
		s.pot -= max(0, seat.Bet-own)
		deepest = max(deepest, seat.Bet+seat.Stack)
		if active && order(seat.Seat) > order(o.Seat) {
			s.actingAfter++
		}
	}
	s.depth = min(own, deepest)
}

func (s *spot) readHistory(o *observation.Observation) {
	for i := range o.History {
		item := &o.History[i]
		if item.Type == holdem.Call && item.Street == o.Street {
			s.calls++
		}
		if item.Type != holdem.Raise {
			continue
		}
		if item.Street == o.Street {
			s.raises++
			s.calls = 0
		}
		s.initiative = item.Seat == o.Seat
		if !s.initiative && item.Street != "preflop" {
			s.pressure++
		}
	}
}

// price is the share of the pot that a call must win to break even.
func (s *spot) price() float64 { return float64(s.legal.Call) / float64(s.pot+s.legal.Call) }

// toMatch is this seat's bet once it has called.
func (s *spot) toMatch() int64 { return s.bet + s.legal.Call }

func (s *spot) checkOrCall() holdem.Action {
	if s.legal.Call == 0 {
		return holdem.Action{Type: holdem.Check}
	}
	return holdem.Action{Type: holdem.Call, Amount: s.legal.Call}
}

// raiseTo comes as near to a total as the rules allow, and checks or calls if they allow no raise.
func (s *spot) raiseTo(total int64) holdem.Action {
	if s.legal.MaxRaise == 0 {
		return s.checkOrCall()
	}
	return holdem.Action{Type: holdem.Raise, To: min(max(total, s.legal.MinRaise), s.legal.MaxRaise)}
}

// raiseBy raises by a share of the pot as it would be after a call.
func (s *spot) raiseBy(share float64) holdem.Action {
	return s.raiseTo(s.toMatch() + int64(share*float64(s.pot+s.legal.Call)))
}

func (s *spot) allIn() holdem.Action { return s.raiseTo(s.legal.MaxRaise) }
