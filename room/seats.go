package room

import (
	"fmt"

	"cardroom/internal/contract/problem"
	"cardroom/room/holdem"
)

// Seat is a place at the table. It is free when it has no Name.
type Seat struct {
	Name       string
	Stack      int64 // as the latest hand began, or ended if it is over
	Net        int64 // over all its finished hands at this table
	TimeOuts   int   // in a row
	SittingOut bool
	Waiting    bool // is not dealt in until the big blind reaches it
	Leaving    bool // is folded, and goes when the current hand ends
	Removed    bool // plays the current hand out, and then goes
	Place      int  // in a tournament, once it has lost its chips
}

// DealtIn reports whether a seat, as it stood when a hand began, was given cards.
func (s *Seat) DealtIn() bool { return s.Name != "" && s.Stack > 0 && !s.SittingOut && !s.Waiting }

// Seat returns one of the seats 0 to MaxSeats-1.
func (t *Table) Seat(seat int) Seat { return t.seats[seat] }

// SeatOf finds a player by name, or returns holdem.Nobody.
func (t *Table) SeatOf(name string) int {
	for i := range t.rules.Seats {
		if t.seats[i].Name == name {
			return i
		}
	}
	return holdem.Nobody
}

// Ready reports whether a seat would be dealt into the next hand, or is only waiting for the big blind.
func (t *Table) Ready(seat int) bool {
	s := &t.seats[seat]
	return s.Name != "" && !s.SittingOut && (s.Stack > 0 || t.rules.Stacks == Reset)
}

func (t *Table) sit(tr *Transition) error {
	free := t.SeatOf("")
	seat := tr.Seat
	stack := t.rules.Stack
	if t.rules.Stacks.Persist() {
		stack += tr.Net
	}
	switch {
	case tr.Name == "" || t.SeatOf(tr.Name) != holdem.Nobody:
		return fmt.Errorf("the name %q is empty or seated already", tr.Name)
	case seat < holdem.Nobody || seat >= t.rules.Seats:
		return problem.Invalid("seat is %d; this Room's seats are 0 to %d", seat, t.rules.Seats-1)
	case t.SeatingClosed():
		return problem.New(problem.RoomFull, "this tournament has begun, and its seating closed with the first hand; you can still watch it")
	case stack <= 0:
		return problem.New(problem.Forbidden, "%s has lost all its chips in this Room, and sitting down again gives no more", tr.Name)
	case free == holdem.Nobody:
		return problem.New(problem.RoomFull, "all %d seats are taken; try another Room", t.rules.Seats)
	case seat == holdem.Nobody:
		tr.Seat = free
	case t.seats[seat].Name != "":
		return problem.New(problem.RoomFull, "seat %d is taken; seat %d is free", seat, free)
	}
	t.seats[tr.Seat] = Seat{Name: tr.Name, Stack: stack, Net: tr.Net, Waiting: tr.WaitsForBlind}
	t.dealtIn[tr.Seat] = false
	tr.emit(Event{Event: holdem.Event{Type: SeatTaken, Seat: tr.Seat, Amount: stack}, Text: tr.Name})
	return nil
}

func (t *Table) moveSeat(tr *Transition) error {
	if tr.Seat < 0 || tr.Seat >= t.rules.Seats || t.seats[tr.Seat].Name == "" {
		return fmt.Errorf("nobody is in seat %d", tr.Seat)
	}
	if t.SeatingClosed() {
		return problem.New(problem.Forbidden, "this tournament has begun, so every seat stays until it is over")
	}
	s := &t.seats[tr.Seat]
	e := Event{Event: holdem.Event{Seat: tr.Seat}}
	inHand := t.dealtIn[tr.Seat] && t.ToAct() != holdem.Nobody
	if tr.Verb == Remove {
		s.Removed = true
		tr.emit(Event{Event: holdem.Event{Type: SeatRemoved, Seat: tr.Seat}, Text: tr.Name})
	}
	switch {
	case tr.Verb == Remove && inHand:
		return nil
	case tr.Verb == SitIn:
		e.Type = SatIn
		s.Waiting = s.Waiting || tr.WaitsForBlind && !t.dealtIn[tr.Seat]
		s.SittingOut = false
		s.Leaving = false
		s.TimeOuts = 0
	case tr.Verb == SitOut && inHand:
		return fmt.Errorf("seat %d cannot sit out in the middle of its hand", tr.Seat)
	case tr.Verb == SitOut:
		e.Type = SatOut
		s.SittingOut = true
	case inHand:
		e.Type = SeatLeaving
		s.Leaving = true
	default:
		e.Type = SeatLeft
		e.Text = s.Name
		*s = Seat{}
		t.dealtIn[tr.Seat] = false
	}
	tr.emit(e)
	return nil
}

// plays reports whether a seat is Ready, and need not wait for the big blind.
func (t *Table) plays(seat int) bool { return t.Ready(seat) && !t.seats[seat].Waiting }

// next returns the nearest seat after the given one that passes a test. The step is 1 for clockwise, or -1.
func (t *Table) next(seat, step int, test func(seat int) bool) int {
	for {
		seat = (seat + step + t.rules.Seats) % t.rules.Seats
		if test(seat) {
			return seat
		}
	}
}

func (t *Table) count(test func(seat int) bool) (n int) {
	for i := range t.rules.Seats {
		if test(i) {
			n++
		}
	}
	return n
}
