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
	Net        int64 // over all finished hands since sitting down
	TimeOuts   int   // in a row
	SittingOut bool
	Leaving    bool // goes when the current hand ends
}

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

// Ready reports whether a seat would be dealt into the next hand.
func (t *Table) Ready(seat int) bool {
	s := &t.seats[seat]
	return s.Name != "" && !s.SittingOut && (s.Stack > 0 || t.rules.Stacks == Reset)
}

func (t *Table) sit(tr *Transition) error {
	free := t.SeatOf("")
	seat := tr.Seat
	switch {
	case tr.Name == "" || t.SeatOf(tr.Name) != holdem.Nobody:
		return fmt.Errorf("the name %q is empty or seated already", tr.Name)
	case seat < holdem.Nobody || seat >= t.rules.Seats:
		return problem.Invalid("seat is %d; this Room's seats are 0 to %d", seat, t.rules.Seats-1)
	case free == holdem.Nobody:
		return problem.New(problem.RoomFull, "all %d seats are taken; try another Room", t.rules.Seats)
	case seat == holdem.Nobody:
		tr.Seat = free
	case t.seats[seat].Name != "":
		return problem.New(problem.RoomFull, "seat %d is taken; seat %d is free", seat, free)
	}
	t.seats[tr.Seat] = Seat{Name: tr.Name, Stack: t.rules.Stack}
	t.dealtIn[tr.Seat] = false
	tr.emit(Event{Event: holdem.Event{Type: SeatTaken, Seat: tr.Seat, Amount: t.rules.Stack}, Text: tr.Name})
	return nil
}

func (t *Table) moveSeat(tr *Transition) error {
	if tr.Seat < 0 || tr.Seat >= t.rules.Seats || t.seats[tr.Seat].Name == "" {
		return fmt.Errorf("nobody is in seat %d", tr.Seat)
	}
	s := &t.seats[tr.Seat]
	e := Event{Event: holdem.Event{Seat: tr.Seat}}
	inHand := t.dealtIn[tr.Seat] && t.ToAct() != holdem.Nobody
	switch {
	case tr.Verb == SitIn:
		e.Type = SatIn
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

// readyAfter returns the next seat that is Ready. The step is 1 for clockwise, or -1.
func (t *Table) readyAfter(seat, step int) int {
	for {
		seat = (seat + step + t.rules.Seats) % t.rules.Seats
		if t.Ready(seat) {
			return seat
		}
	}
}

func (t *Table) countReady() (n int) {
	for i := range t.rules.Seats {
		if t.Ready(i) {
			n++
		}
	}
	return n
}
