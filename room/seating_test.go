package room_test

import (
	"fmt"
	"testing"

	"cardroom/internal/contract/problem"
	"cardroom/room"
	"cardroom/room/holdem"
)

func (tb *table) join(seat int) {
	tb.t.Helper()
	tb.must(room.Command{Verb: room.Sit, Seat: seat, Name: fmt.Sprint("p", tb.Seq()), WaitsForBlind: true})
}

func (tb *table) dealtIn(seat int) bool {
	_, dealtIn := tb.Hole(seat)
	return dealtIn
}

func tournament(r *room.Rules) {
	r.Stacks = room.Tournament
	r.LevelHands = 2
}

func TestANewcomerWaitsForTheBigBlind(t *testing.T) {
	tb := newTable(t, nil, 0, 2, 4)
	tb.want(tb.walk(), "[0 2 4]")
	tb.join(3) // just behind the blinds
	tb.want([]any{tb.walk(), tb.dealtIn(3)}, "[[2 4 0] false]")
	tb.want([]any{tb.walk(), tb.dealtIn(3)}, "[[4 0 2] false]")
	tb.want([]any{tb.walk(), tb.walk(), tb.walk()}, "[[0 2 3] [2 3 4] [3 4 0]]")
}

func TestASeatThatSatOutWaitsOnlyIfItMissedAHand(t *testing.T) {
	tb := newTable(t, nil, 0, 1, 2, 3)
	tb.walk()
	tb.must(room.Command{Verb: room.SitOut, Seat: 1})
	tb.must(room.Command{Verb: room.SitIn, Seat: 1, WaitsForBlind: true})
	tb.want(tb.walk(), "[1 2 3]")
	tb.must(room.Command{Verb: room.SitOut, Seat: 3})
	tb.want(tb.walk(), "[1 2 0]")
	tb.must(room.Command{Verb: room.SitIn, Seat: 3, WaitsForBlind: true})
	tb.want([]any{tb.walk(), tb.walk(), tb.walk()}, "[[2 0 1] [0 1 2] [1 2 3]]")
}

func TestNobodyWaitsAtATableThatIsNotRunning(t *testing.T) {
	tb := newTable(t, nil, 0, 1)
	tb.want(tb.walk(), "[0 0 1]")
	tb.leave(1)
	tb.join(1)
	tb.want(tb.walk(), "[1 1 0]")
	tb.leave(1) // It had the button, and cannot have it again by coming back.
	tb.join(5)
	tb.want(tb.walk(), "[0 0 5]")
}

func TestAPlayerWhoComesBackHasItsNetAndItsStack(t *testing.T) {
	for stacks, want := range map[room.Stacks]int64{room.Reset: 10_000, room.Carry: 4_000} {
		tb := newTable(t, func(r *room.Rules) { r.Stacks = stacks })
		tb.must(room.Command{Verb: room.Sit, Name: "ada", Net: -6_000})
		tb.want([]int64{tb.Seat(0).Stack, tb.Seat(0).Net}, []int64{want, -6_000})
	}
	tb := newTable(t, func(r *room.Rules) { r.Stacks = room.Carry })
	tb.refuses(room.Command{Verb: room.Sit, Name: "ada", Net: -10_000}, problem.Forbidden)
}

func TestARemovedSeatPlaysItsHandOut(t *testing.T) {
	tb := newTable(t, nil, 0, 1, 2)
	tb.deal()
	tb.must(room.Command{Verb: room.Remove, Seat: 0, Name: room.ByCreator})
	tb.must(room.Command{Verb: room.SitIn, Seat: 0}) // which cannot undo it
	tb.want(tb.doDue(), "[]")
	tb.act(holdem.Raise, 300)
	tb.foldOut()
	tb.want(tb.Seat(0).Net, 150)
	tb.want([]any{tb.doDue(), tb.Seat(0)}, []any{[]room.Verb{room.Leave}, room.Seat{}})
	tb.must(room.Command{Verb: room.Remove, Seat: 1, Name: room.Absent})
	tb.want(tb.last.FreesSeat(), true)
}

func TestATournamentsBlindsDoubleUntilTheyAreAllTheChips(t *testing.T) {
	rules := room.DefaultRules()
	tournament(&rules)
	rules.Ante = 5
	for hand, want := range map[int64]string{
		0: "{50 100 5}", 2: "{50 100 5}", 3: "{100 200 10}", 5: "{200 400 20}", 21: "{51200 60000 5120}", room.MaxHands: "{60000 60000 60000}",
	} {
		if got := fmt.Sprint(rules.BlindsAt(hand)); got != want {
			t.Errorf("hand %d has the blinds %s, want %s", hand, got, want)
		}
	}
}

func TestNobodyComesGoesOrSitsOutOnceATournamentHasBegun(t *testing.T) {
	tb := newTable(t, tournament, 0, 1, 2)
	tb.leave(2)
	for range 10 {
		tb.deal()
		tb.must(room.Command{Verb: room.TimeOut, Seat: tb.ToAct()})
	}
	tb.want([]any{tb.doDue(), tb.Seat(0).TimeOuts, tb.last.Events[len(tb.last.Events)-1].Results}, "[[] 5 [{0 800 10000} {1 -800 10000}]]")
	tb.refuses(room.Command{Verb: room.Sit, Seat: 2, Name: "late"}, problem.RoomFull)
	for _, verb := range []room.Verb{room.Leave, room.Remove, room.SitOut} {
		tb.refuses(room.Command{Verb: verb, Seat: 0}, problem.Forbidden)
	}
}

func TestPlaces(t *testing.T) {
	rules := room.DefaultRules()
	tournament(&rules)
	seats := []room.Seat{
		{Name: "aces", Stack: 900}, {Name: "short", Stack: 300}, {Name: "tied", Stack: 500},
		{Name: "also", Stack: 500}, {Name: "first out", Place: 6}, {Name: "folds", Stack: 900},
	}
	opening := room.Opening{Seq: 1, Version: 1, Hand: 1, Button: 2, Seats: seats}
	// Seat 0 has aces, and the board is 4c 7d 9h Js Kc.
	opening.Cards = room.Cards{48, 49, 0, 5, 1, 6, 2, 7, 0, 0, 3, 4, 18: 8, 21, 30, 39, 44}
	play := func(closed bool, last holdem.Move) *table {
		tb := &table{t: t}
		tb.Table, _ = room.Open(rules, opening)
		if closed {
			tb.must(room.Command{Verb: room.Close})
		}
		tb.act(holdem.Raise, 900)
		for range 3 {
			tb.act(holdem.Call, 0)
		}
		tb.act(last, 0)
		return tb
	}
	tb := play(false, holdem.Call)
	tb.want([]any{tb.reason(), tb.last.Events[len(tb.last.Events)-1].Places},
		"[one_stack_left [{1 aces 3100} {2 folds 0} {3 tied 0} {3 also 0} {5 short 0} {6 first out 0}]]")
	tb = play(true, holdem.Fold)
	tb.want([]any{tb.reason(), tb.last.Events[len(tb.last.Events)-1].Places},
		"[closed [{1 aces 2300} {2 folds 800} {3 tied 0} {3 also 0} {5 short 0} {6 first out 0}]]")
}
