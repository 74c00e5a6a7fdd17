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
	table  *room.Table
	view   *observation.View
	record *observation.Hand // nil unless it was dealt by Record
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

// Record is [Deal] for a hand that keeps its events. Every seat of the opening must be dealt in.
func Record(rules room.Rules, opening room.Opening) *Hand {
	h, dealt := Deal(rules, opening)
	h.record = &observation.Hand{Hand: dealt.Hand, Events: observation.AppendEvents(nil, &dealt)}
	for seat := range opening.Seats {
		hole := opening.Cards.Hole(seat)
		h.record.Hole = append(h.record.Hole, observation.Shown{Seat: seat, Cards: hole[:]})
	}
	return h
}

// Recorded returns the events so far of a hand that [Record] dealt, with every seat's cards.
func (h *Hand) Recorded() *observation.Hand { return h.record }

// Reopen deals a finished hand again, so that its actions can be given to
// [Hand.Replay]. The record must begin with hand_started, and have the hole
// cards of every seat that was dealt in.
func Reopen(rules room.Rules, record *observation.Hand) (*Hand, room.Transition) {
	return Deal(rules, OpeningOf(rules, record))
}

// OpeningOf is how a finished hand began, as for [Reopen]. The cards of the board that were never dealt mean nothing.
func OpeningOf(rules room.Rules, record *observation.Hand) room.Opening {
	started := &record.Events[0]
	opening := room.Opening{
		Seq:     started.Seq,
		Version: started.Version,
		Hand:    started.Hand,
		Button:  *started.Button,
		Seats:   make([]room.Seat, rules.Seats),
	}
	for _, s := range started.Seats {
		opening.Seats[s.Seat] = room.Seat{Name: s.Agent, Stack: s.Stack, Net: s.Net, Place: s.Place, SittingOut: s.Status != observation.Active}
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
	return opening
}

// ToAct is the seat that must act, or holdem.Nobody once the hand is over.
func (h *Hand) ToAct() int { return h.table.ToAct() }

// Over reports whether the hand has ended.
func (h *Hand) Over() bool { return h.ToAct() == holdem.Nobody }

// Legal is what the seat to act may do.
func (h *Hand) Legal() holdem.Legal { return h.table.Legal() }

// LegalOf is what an Observation says that its seat may do.
func LegalOf(turn *observation.Observation) (legal holdem.Legal) {
	for _, c := range turn.Legal {
		legal.Call += c.Amount
		legal.MinRaise += c.Min
		legal.MaxRaise += c.Max
	}
	return legal
}

// Alike reports whether two actions are the same move and, if they are raises, near each other in size.
func Alike(a, b holdem.Action) bool {
	return a.Type == b.Type && 2*max(a.To, b.To) <= 3*min(a.To, b.To)
}

// CheckOrCall is whichever of the two the seat to act may do.
func (h *Hand) CheckOrCall() holdem.Action {
	owed := h.Legal().Call
	if owed == 0 {
		return holdem.Action{Type: holdem.Check}
	}
	return holdem.Action{Type: holdem.Call, Amount: owed}
}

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

// Clone returns an independent copy of the hand, which records nothing.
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
	if h.record != nil {
		h.record.Events = observation.AppendEvents(h.record.Events, &tr)
	}
	return tr, nil
}
