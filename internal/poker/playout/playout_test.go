package playout_test

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cardroom/internal/contract/problem"
	"cardroom/internal/poker/playout"
	"cardroom/internal/testkit/tabletest"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

func TestAReopenedHandReplaysAsItWasPlayed(t *testing.T) {
	tabletest.Check(t, 40, func(t *rapid.T) {
		rules := tabletest.Rules(t)
		view := observation.NewView(rules, false)
		var record observation.Hand
		var turns []observation.Observation
		tabletest.Play(t, rules, func(table *room.Table, tr *room.Transition) {
			view.Follow(tr)
			if tr.Verb == room.Deal {
				record = observation.Hand{Hole: holeCards(table)}
				turns = nil
			}
			if !tr.IsPlay() {
				return
			}
			record.Events = observation.AppendEvents(record.Events, tr)
			if tr.EndsHand() {
				checkReplay(t, rules, &record, turns)
				return
			}
			turns = append(turns, view.Observe(observation.PrivateOf(table, tr.ToAct)))
		})
	})
}

func holeCards(table *room.Table) (holes []observation.Shown) {
	for seat := range room.MaxSeats {
		if hole, dealtIn := table.Hole(seat); dealtIn {
			holes = append(holes, observation.Shown{Seat: seat, Cards: hole[:]})
		}
	}
	return holes
}

func checkReplay(t *rapid.T, rules room.Rules, record *observation.Hand, turns []observation.Observation) {
	hand, dealt := playout.Reopen(rules, record)
	events := observation.AppendEvents(nil, &dealt)
	for _, e := range record.Events {
		if e.Type != holdem.Acted {
			continue
		}
		got := hand.Observe(hand.ToAct())
		want := turns[0]
		turns = turns[1:]
		got.Seats = want.Seats // Players may have sat down or left during the hand, which a replay does not follow.
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("the seat sees\n%+v\nand saw\n%+v", got, want)
		}
		tr, err := hand.Replay(&e)
		if err != nil {
			t.Fatal(err)
		}
		events = observation.AppendEvents(events, &tr)
	}
	if !hand.Over() || !slices.Equal(resultsOf(events), resultsOf(record.Events)) {
		t.Fatalf("the replay gives\n%+v\nand the hand was\n%+v", events, record.Events)
	}
}

func resultsOf(events []observation.Event) []observation.SeatResult {
	ended := slices.IndexFunc(events, func(e observation.Event) bool { return e.Type == room.HandEnded })
	return events[ended].Results
}

var (
	fold  = holdem.Action{Type: holdem.Fold}
	check = holdem.Action{Type: holdem.Check}
	call  = holdem.Action{Type: holdem.Call}
)

// headsUp deals a hand in which seat 0 has the button, and plays some actions.
func headsUp(t *testing.T, actions ...holdem.Action) *playout.Hand {
	hand, _ := playout.Deal(room.DefaultRules(), room.Opening{
		Seats: []room.Seat{{Name: "a", Stack: 1000}, {Name: "b", Stack: 1000}},
		Cards: room.CardsFrom(cards.Seed{}),
	})
	play(t, hand, actions...)
	return hand
}

func play(t *testing.T, hand *playout.Hand, actions ...holdem.Action) {
	t.Helper()
	for _, action := range actions {
		if _, err := hand.Act(action); err != nil {
			t.Fatal(err)
		}
	}
}

func wantSame(t *testing.T, got, want *playout.Hand) {
	t.Helper()
	for seat := range 2 {
		if !reflect.DeepEqual(got.Observe(seat), want.Observe(seat)) {
			t.Errorf("seat %d sees\n%+v\nwant\n%+v", seat, got.Observe(seat), want.Observe(seat))
		}
	}
}

func TestADealCountsFromOne(t *testing.T) {
	o := headsUp(t).Observe(0)
	if o.Hand != 1 || o.Version != 1 || o.Pot != 150 || len(o.Hole) != 2 || len(o.Legal) != 3 {
		t.Errorf("got %+v", o)
	}
}

func TestACloneAndItsOriginalGoTheirOwnWays(t *testing.T) {
	raise := holdem.Action{Type: holdem.Raise, To: 1000}
	hand := headsUp(t, call)
	clone := hand.Clone()
	play(t, hand, check, check, check)
	play(t, clone, raise, fold)
	wantSame(t, hand, headsUp(t, call, check, check, check))
	wantSame(t, clone, headsUp(t, call, raise, fold))
}

func TestPeekingAndBeingRefusedChangeNothing(t *testing.T) {
	hand := headsUp(t)
	peeked, err := hand.Peek(call)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := hand.Act(check); !problem.Is(err, problem.ActionNotLegal) {
		t.Errorf("checking the small blind gives %v", err)
	}
	outOfTurn := observation.Event{Type: holdem.Acted, Seat: new(1), Action: &fold, TimedOut: new(false)}
	if _, err := hand.Replay(&outOfTurn); !problem.Is(err, problem.NotYourTurn) {
		t.Errorf("folding out of turn gives %v", err)
	}
	wantSame(t, hand, headsUp(t))
	if played, err := hand.Act(call); err != nil || !reflect.DeepEqual(played, peeked) {
		t.Errorf("the call gives %+v, %v; want %+v", played, err, peeked)
	}
}

func TestATimeOutFoldsToABet(t *testing.T) {
	hand := headsUp(t)
	if _, err := hand.TimeOut(); err != nil {
		t.Fatal(err)
	}
	if turn := hand.Observe(1).History[0]; !hand.Over() || turn.Action != fold || !turn.TimedOut {
		t.Errorf("got %+v", turn)
	}
	if _, err := hand.TimeOut(); !problem.Is(err, problem.NotYourTurn) {
		t.Errorf("a time-out after the end gives %v", err)
	}
}
