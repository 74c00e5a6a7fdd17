package room

import (
	"errors"
	"slices"

	"cardroom/internal/contract/problem"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// Opening is all that one hand needs to know of the hands before it.
type Opening struct {
	Seq     int64 // of the hand's first event
	Version int64 // once it is dealt
	Hand    int64
	Button  int
	Seats   []Seat // each seat of the table, with the stack that it starts from
	Cards   Cards
}

// Opening returns the opening of the hand that a Deal began.
func (t *Transition) Opening() Opening {
	started := t.Events[0]
	return Opening{Seq: t.Seq, Version: t.Version, Hand: t.Hand, Button: started.Seat, Seats: started.Seats, Cards: t.Cards}
}

// Open returns a table at the start of a hand, and the Deal that began it,
// which has no seed. It lets a table be resumed without its earlier history.
func Open(rules Rules, o Opening) (*Table, Transition) {
	t := &Table{rules: rules, seq: o.Seq - 1, version: o.Version - 1, hands: o.Hand - 1}
	copy(t.seats[:], o.Seats)
	tr := Transition{Command: Command{Verb: Deal}, Cards: o.Cards}
	t.start(&tr, o.Button)
	t.number(&tr)
	return t, tr
}

// CardsFrom returns the cards that a seed deals.
func CardsFrom(seed cards.Seed) Cards {
	deck := cards.Deck(seed)
	return Cards(deck[:])
}

// Hole is a seat's cards in the latest hand, if it was dealt in.
func (t *Table) Hole(seat int) (hole [2]cards.Card, dealtIn bool) {
	if !t.dealtIn[seat] {
		return hole, false
	}
	return t.cards.Hole(seat), true
}

// CanDeal reports whether the next hand can begin.
func (t *Table) CanDeal() bool {
	return t.CanDealEarly() && (t.hands > 0 || t.count(t.Ready) >= t.rules.MinPlayers)
}

// CanDealEarly is [Table.CanDeal] without the first hand's wait for [Rules.MinPlayers].
func (t *Table) CanDealEarly() bool {
	if t.finished || t.ToAct() != holdem.Nobody {
		return false
	}
	_, due := t.Due()
	return !due && t.count(t.Ready) >= 2
}

func (t *Table) deal(tr *Transition) error {
	if !t.CanDealEarly() {
		return errors.New("the table is not ready for a hand")
	}
	if t.rules.Stacks == Reset {
		for i := range t.seats {
			if t.seats[i].Name != "" {
				t.seats[i].Stack = t.rules.Stack
			}
		}
	}
	tr.Cards = CardsFrom(tr.Seed)
	t.endWaiting()
	t.start(tr, t.nextButton())
	return nil
}

// ButtonOfDeal is where the button stands in a deal, counted from 1, at a table whose seats are all dealt in.
func ButtonOfDeal(deal int64, seats int) int { return int((deal - 1) % int64(seats)) }

// SetFirstButton puts the first hand's button on a seat, or on the next one that is
// ready. It changes nothing once a hand has been dealt.
func (t *Table) SetFirstButton(seat int) { t.firstButton = seat }

// Full reports whether every seat is [Table.Ready].
func (t *Table) Full() bool { return t.count(t.Ready) == t.rules.Seats }

// endWaiting lets in the seat that the big blind reaches. If that would not make
// two players, the table is not running, and nobody has a reason to wait.
func (t *Table) endWaiting() {
	t.seats[t.next(t.bigBlind, 1, t.Ready)].Waiting = false
	if t.bigBlind != holdem.Nobody && t.count(t.plays) >= 2 {
		return
	}
	for i := range t.seats {
		if t.Ready(i) {
			t.seats[i].Waiting = false
		}
	}
}

// nextButton places the button from the big blind, which always moves on to
// the next player, so that nobody skips it or pays it twice running.
func (t *Table) nextButton() int {
	if t.bigBlind == holdem.Nobody {
		return t.next(t.firstButton-1, 1, t.plays)
	}
	bigBlind := t.next(t.bigBlind, 1, t.plays)
	smallBlind := t.next(bigBlind, -1, t.plays)
	if t.count(t.plays) == 2 {
		return smallBlind
	}
	return t.next(smallBlind, -1, t.plays)
}

func (t *Table) start(tr *Transition, button int) {
	t.hands++
	t.cards = tr.Cards
	t.dealtIn = [MaxSeats]bool{}
	blinds := t.rules.BlindsAt(t.hands)
	players := make([]holdem.Player, t.count(t.plays))
	seat := button
	for i := range players {
		seat = t.next(seat, 1, t.plays)
		t.dealtIn[seat] = true
		players[i] = holdem.Player{Seat: seat, Stack: t.seats[seat].Stack, Ante: blinds.Ante, Hole: t.cards.Hole(seat)}
	}
	small := &players[0]
	big := &players[1]
	if len(players) == 2 {
		small, big = big, small
	}
	small.Blind = blinds.Small
	big.Blind = blinds.Big
	t.bigBlind = big.Seat

	tr.emit(Event{Event: holdem.Event{Type: HandStarted, Seat: button}, Seats: slices.Clone(t.seats[:t.rules.Seats])})
	var events []holdem.Event
	t.hand, events = holdem.Start(holdem.Setup{
		Players:     players,
		Board:       t.cards.Board(),
		MinBet:      blinds.Big,
		ActionLimit: t.rules.actionLimit(),
	})
	t.emitPlay(tr, events)
}

func (t *Table) takeTurn(tr *Transition) error {
	turn := t.ToAct()
	switch {
	case turn == holdem.Nobody:
		return problem.New(problem.NotYourTurn, "no hand is under way; wait for an Observation that has legal")
	case turn != tr.Seat:
		return problem.New(problem.NotYourTurn, "it is another seat's turn; wait for an Observation that has legal")
	}
	tr.Offered = t.hand.Legal()
	timeOuts := 0
	switch tr.Verb {
	case TimeOut:
		tr.Action = tr.Offered.Passive()
		timeOuts = t.seats[tr.Seat].TimeOuts + 1
	case Forfeit:
		tr.Action = holdem.Action{Type: holdem.Fold}
	}
	events, err := t.hand.Act(tr.Action)
	if err != nil {
		return err
	}
	tr.Action = events[0].Action
	t.seats[tr.Seat].TimeOuts = timeOuts
	t.emitPlay(tr, events)
	return nil
}

// emitPlay adds a hand's events to a Transition, and ends the hand if it is over.
func (t *Table) emitPlay(tr *Transition, events []holdem.Event) {
	tr.Events = slices.Grow(tr.Events, len(events))
	for _, e := range events {
		tr.emit(Event{Event: e})
	}
	if t.ToAct() == holdem.Nobody {
		t.endHand(tr)
	}
}

func (t *Table) endHand(tr *Transition) {
	results := make([]Result, 0, t.rules.Seats)
	withChips := 0
	atChipLimit := false
	for i := range t.rules.Seats {
		s := &t.seats[i]
		if t.dealtIn[i] {
			net := t.hand.Stack(i) - s.Stack
			s.Stack += net
			s.Net += net
			results = append(results, Result{Seat: i, Net: net, Stack: s.Stack})
		}
		if s.Stack > 0 {
			withChips++
		}
		atChipLimit = atChipLimit || s.Net >= maxNet || s.Net <= -maxNet
	}
	if t.rules.Stacks == Tournament {
		t.placeBusted(results)
	}
	tr.emit(Event{Event: holdem.Event{Type: HandEnded}, Results: results})
	switch {
	case t.hands == t.rules.Hands:
		t.finish(tr, "hands_played")
	case t.closing:
		t.finish(tr, "closed")
	case t.rules.Stacks.Persist() && withChips < 2:
		t.finish(tr, "one_stack_left")
	case atChipLimit:
		t.finish(tr, "chip_limit")
	}
}
