// Package room owns a Hold'em table as a pure state machine: seats, stacks, the
// button and one hand after another. A Command gives an error or a Transition,
// and nothing else happens. It knows no clock, no storage and no viewer.
package room

import (
	"fmt"

	"cardroom/internal/contract/problem"
	"cardroom/room/holdem"
)

// Table is the whole state of a table, secrets included.
// A copy of it is an independent table.
type Table struct {
	rules    Rules
	seats    [MaxSeats]Seat
	seq      int64
	version  int64
	hands    int64
	bigBlind int // the seat that posted the latest big blind
	closing  bool
	finished bool

	firstButton int

	dealtIn [MaxSeats]bool
	cards   Cards
	hand    holdem.Hand
}

// New returns an empty table. The rules must be valid.
func New(rules Rules) *Table { return &Table{rules: rules, bigBlind: holdem.Nobody} }

// SetGameVersion makes the table play by another version from now on, even in the middle of a hand.
func (t *Table) SetGameVersion(version string) {
	t.rules.GameVersion = version
	t.hand.SetActionLimit(t.rules.actionLimit())
}

// Seq is the number of the latest event.
func (t *Table) Seq() int64 { return t.seq }

// Version counts the Transitions in which play moved.
func (t *Table) Version() int64 { return t.version }

// Hands counts the hands dealt.
func (t *Table) Hands() int64 { return t.hands }

// Finished reports whether the table has ended for good.
func (t *Table) Finished() bool { return t.finished }

// ToAct is the seat that must act, or holdem.Nobody between hands.
func (t *Table) ToAct() int { return t.hand.ToAct() }

// Legal is what the seat to act may do.
func (t *Table) Legal() holdem.Legal { return t.hand.Legal() }

// Apply carries out a command. One that is refused changes nothing.
func (t *Table) Apply(c Command) (Transition, error) {
	if t.finished {
		return Transition{}, problem.New(problem.Finished, "the Room has finished; nothing more can happen in it")
	}
	tr := Transition{Command: c}
	var err error
	switch c.Verb {
	case Sit:
		err = t.sit(&tr)
	case Leave, Remove, SitOut, SitIn:
		err = t.moveSeat(&tr)
	case Deal:
		err = t.deal(&tr)
	case Act, TimeOut, Forfeit:
		err = t.takeTurn(&tr)
	case Close:
		t.close(&tr)
	case Upgrade:
		tr.emit(Event{Event: holdem.Event{Type: EngineChanged}, Text: c.Name})
	default:
		err = fmt.Errorf("no command has the verb %d", c.Verb)
	}
	if err != nil {
		return Transition{}, err
	}
	t.number(&tr)
	return tr, nil
}

// Due returns a command that the rules call for now, without anybody asking: the
// fold of a seat that is leaving, the departure of one that is leaving or removed, or the
// sitting out of a seat that keeps timing out. No hand is dealt while one is due.
func (t *Table) Due() (Command, bool) {
	if seat := t.ToAct(); seat != holdem.Nobody {
		return Command{Verb: Forfeit, Seat: seat}, t.seats[seat].Leaving
	}
	if t.finished || t.SeatingClosed() {
		return Command{}, false
	}
	for i, s := range t.seats {
		switch {
		case s.Leaving, s.Removed:
			return Command{Verb: Leave, Seat: i}, true
		case !s.SittingOut && t.rules.SitOutAfter > 0 && s.TimeOuts >= t.rules.SitOutAfter:
			return Command{Verb: SitOut, Seat: i}, true
		}
	}
	return Command{}, false
}

// number gives a Transition its place in the table's history.
func (t *Table) number(tr *Transition) {
	if tr.IsPlay() {
		t.version++
	}
	tr.Seq = t.seq + 1
	tr.Version = t.version
	tr.Hand = t.hands
	tr.ToAct = t.ToAct()
	t.seq = tr.LastSeq()
}

func (t *Table) close(tr *Transition) {
	t.closing = true
	if t.ToAct() == holdem.Nobody {
		t.finish(tr, "closed")
		return
	}
	tr.emit(Event{Event: holdem.Event{Type: RoomClosing}})
}

func (t *Table) finish(tr *Transition, reason string) {
	t.finished = true
	finished := Event{Event: holdem.Event{Type: RoomFinished}, Text: reason}
	if t.SeatingClosed() {
		finished.Places = t.places()
	}
	tr.emit(finished)
}

// Closing reports whether the table ends with the current hand, or has ended on request.
func (t *Table) Closing() bool { return t.closing }
