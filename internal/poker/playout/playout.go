// Package playout owns one hand of Hold'em played in memory: a table, and the
// view from which its seats get their Observations, kept in step. It does no
// I/O, and must know no clock, no Room and no player.
package playout

import (
	"cmp"

	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// Hand is one hand at a table of its own. It is not safe for concurrent use.
type Hand struct {
	table *room.Table
	view  *observation.View
}

// Deal starts a hand, and returns the Transition that dealt it. The opening's
// Seq, Version and Hand are 1 where they are left out. The caller knows the
// cards, so the hand's Observations say that it is not blind.
func Deal(rules room.Rules, opening room.Opening) (*Hand, room.Transition) {
	opening.Seq = cmp.Or(opening.Seq, 1)
	opening.Version = cmp.Or(opening.Version, 1)
	opening.Hand = cmp.Or(opening.Hand, 1)
	table, dealt := room.Open(rules, opening)
	view := observation.NewView(rules, false)
	view.Follow(&dealt)
	return &Hand{table: table, view: view}, dealt
}

// Reopen deals a finished hand again, so that its actions can be given to
// [Hand.Replay]. The record must begin with hand_started, and have the hole
// cards of every seat that was dealt in.
func Reopen(rules room.Rules, record *observation.Hand) (*Hand, room.Transition) {
	started := &record.Events[0]
	opening := room.Opening{
		Seq:     started.Seq,
		Version: started.Version,
		Hand:    started.Hand,
		Button:  *started.Button,
		Seats:   make([]room.Seat, rules.Seats),
	}
	for _, s := range started.Seats {
		opening.Seats[s.Seat] = room.Seat{Name: s.Agent, Stack: s.Stack, Net: s.Net, SittingOut: s.Status != observation.Active}
	}
	for _, hole := range record.Hole {
		copy(opening.Cards[2*hole.Seat:], hole.Cards)
	}
	board := opening.Cards[2*room.MaxSeats:]
	for i := range record.Events {
		e := &record.Events[i]
		if e.Type == holdem.BoardDealt {
			copied := copy(board, e.Cards)
			board = board[copied:]
		}
	}
	return Deal(rules, opening)
}

// ToAct is the seat that must act, or holdem.Nobody once the hand is over.
func (h *Hand) ToAct() int { return h.table.ToAct() }

// Over reports whether the hand has ended.
func (h *Hand) Over() bool { return h.ToAct() == holdem.Nobody }

// Legal is what the seat to act may do.
func (h *Hand) Legal() holdem.Legal { return h.table.Legal() }

// Observe returns what a seat may know now, with no deadline. Later actions leave it unchanged.
func (h *Hand) Observe(seat int) observation.Observation {
	return h.view.Observe(observation.PrivateOf(h.table, seat))
}

// Act plays an action for the seat to act. One that is refused changes nothing.
func (h *Hand) Act(action holdem.Action) (room.Transition, error) {
	return h.apply(room.Command{Verb: room.Act, Seat: h.ToAct(), Action: action})
}

// TimeOut checks or folds for the seat to act, as when its time has run out.
func (h *Hand) TimeOut() (room.Transition, error) {
	return h.apply(room.Command{Verb: room.TimeOut, Seat: h.ToAct()})
}

// Replay takes again the turn that an acted event tells of. It refuses one that is out of turn.
func (h *Hand) Replay(acted *observation.Event) (room.Transition, error) {
	if *acted.TimedOut {
		return h.apply(room.Command{Verb: room.TimeOut, Seat: *acted.Seat})
	}
	return h.apply(room.Command{Verb: room.Act, Seat: *acted.Seat, Action: *acted.Action})
}

// Peek returns what [Hand.Act] would, and leaves the hand as it is. It is cheaper than acting on a clone.
func (h *Hand) Peek(action holdem.Action) (room.Transition, error) {
	table := *h.table
	return table.Apply(room.Command{Verb: room.Act, Seat: table.ToAct(), Action: action})
}

// Clone returns an independent copy of the hand.
func (h *Hand) Clone() *Hand {
	table := *h.table
	return &Hand{table: &table, view: h.view.Clone()}
}

func (h *Hand) apply(c room.Command) (room.Transition, error) {
	tr, err := h.table.Apply(c)
	if err != nil {
		return room.Transition{}, err
	}
	h.view.Follow(&tr)
	return tr, nil
}
