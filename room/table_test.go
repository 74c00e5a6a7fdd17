package room_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"cardroom/internal/contract/problem"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// table fails the test on any command that is not answered as expected.
type table struct {
	*room.Table
	t    *testing.T
	last room.Transition
}

func newTable(t *testing.T, change func(*room.Rules), seats ...int) *table {
	rules := room.DefaultRules()
	if change != nil {
		change(&rules)
	}
	if err := rules.Validate(); err != nil {
		t.Fatal(err)
	}
	tb := &table{Table: room.New(rules), t: t}
	for _, seat := range seats {
		tb.sit(seat)
	}
	return tb
}

func (tb *table) must(c room.Command) {
	tb.t.Helper()
	var err error
	tb.last, err = tb.Apply(c)
	if err != nil {
		tb.t.Fatalf("%+v: %v", c, err)
	}
}

func (tb *table) refuses(c room.Command, code problem.Code) {
	tb.t.Helper()
	before := *tb.Table
	if _, err := tb.Apply(c); err == nil || problem.From(err).Code != code || !reflect.DeepEqual(before, *tb.Table) {
		tb.t.Errorf("%+v gives %v; want %s and no change", c, err, code)
	}
}

func (tb *table) want(got, want any) {
	tb.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		tb.t.Errorf("got %v, want %v", got, want)
	}
}

func (tb *table) sit(seat int) {
	tb.must(room.Command{Verb: room.Sit, Seat: seat, Name: fmt.Sprint("p", tb.Seq())})
}

func (tb *table) leave(seat int) { tb.must(room.Command{Verb: room.Leave, Seat: seat}) }

func (tb *table) deal() {
	tb.must(room.Command{Verb: room.Deal, Seed: cards.Derive("test", tb.Hands()+1)})
}

func (tb *table) act(move holdem.Move, to int64) {
	tb.t.Helper()
	tb.must(room.Command{Verb: room.Act, Seat: tb.ToAct(), Action: holdem.Action{Type: move, To: to}})
}

func (tb *table) foldOut() {
	for tb.ToAct() != holdem.Nobody {
		tb.act(holdem.Fold, 0)
	}
}

// doDue applies all that is due, and returns the verbs.
func (tb *table) doDue() (verbs []room.Verb) {
	for c, due := tb.Due(); due; c, due = tb.Due() {
		tb.must(c)
		verbs = append(verbs, c.Verb)
	}
	return verbs
}

// walk plays a hand of folds, and returns the seats of its button, small blind and big blind.
func (tb *table) walk() [3]int {
	tb.deal()
	e := tb.last.Events
	tb.foldOut()
	return [3]int{e[0].Seat, e[1].Seat, e[2].Seat}
}

// shove plays a heads-up hand all in.
func (tb *table) shove() {
	tb.deal()
	tb.act(holdem.Raise, tb.Legal().MaxRaise)
	tb.act(holdem.Call, 0)
}

func (tb *table) reason() string { return tb.last.Events[len(tb.last.Events)-1].Text }

func TestTheButtonGoesRound(t *testing.T) {
	tb := newTable(t, nil, 5, 1, 3)
	tb.want([]any{tb.walk(), tb.walk(), tb.walk(), tb.walk()}, "[[1 3 5] [3 5 1] [5 1 3] [1 3 5]]")
	tb = newTable(t, nil, 2, 4)
	tb.want([]any{tb.walk(), tb.walk(), tb.walk()}, "[[2 2 4] [4 4 2] [2 2 4]]")
}

func TestTheBigBlindMovesOnAsPlayersComeAndGo(t *testing.T) {
	tb := newTable(t, nil, 0, 1, 2, 4)
	tb.want(tb.walk(), "[0 1 2]")
	tb.sit(3) // in the big blind's way
	tb.want(tb.walk(), "[1 2 3]")
	tb.leave(4) // who was next
	tb.want(tb.walk(), "[2 3 0]")
	tb.leave(0) // who had just paid it
	tb.want(tb.walk(), "[2 3 1]")
	tb.leave(2) // down to two: seat 1 must not pay it again
	tb.want(tb.walk(), "[1 1 3]")
	tb.sit(2)
	tb.want(tb.walk(), "[2 3 1]")
}

func TestOnlyTheFirstHandWaitsForMinPlayers(t *testing.T) {
	tb := newTable(t, func(r *room.Rules) { r.MinPlayers = 3 }, 0, 1)
	tb.want(tb.CanDeal(), false)
	tb.sit(2)
	tb.walk()
	tb.leave(2)
	tb.want(tb.CanDeal(), true)
	tb.leave(1)
	tb.want(tb.CanDeal(), false)
}

func TestSittingDown(t *testing.T) {
	tb := newTable(t, func(r *room.Rules) { r.Seats = 3 }, 0, 2)
	tb.refuses(room.Command{Verb: room.Sit, Seat: 2, Name: "x"}, problem.RoomFull)
	tb.refuses(room.Command{Verb: room.Sit, Seat: 3, Name: "x"}, problem.InvalidRequest)
	tb.refuses(room.Command{Verb: room.Sit, Seat: -2, Name: "x"}, problem.InvalidRequest)
	tb.refuses(room.Command{Verb: room.Act, Seat: 0}, problem.NotYourTurn)
	tb.deal()
	tb.sit(holdem.Nobody)
	_, dealtIn := tb.Hole(1)
	tb.want([]any{tb.last.Seat, dealtIn, tb.Version(), tb.ToAct()}, "[1 false 1 0]")
	tb.refuses(room.Command{Verb: room.Sit, Seat: holdem.Nobody, Name: "x"}, problem.RoomFull)
	tb.refuses(room.Command{Verb: room.Act, Seat: 1, Action: holdem.Action{Type: holdem.Fold}}, problem.NotYourTurn)
}

func TestANewcomerDoesNotInheritCards(t *testing.T) {
	tb := newTable(t, nil, 0, 1)
	tb.walk()
	tb.leave(1)
	tb.sit(1)
	hole, dealtIn := tb.Hole(1)
	tb.want([]any{hole == [2]cards.Card{}, dealtIn, tb.Seat(1).Net}, "[true false 0]")
}

func TestASeatsCardsDoNotDependOnWhoElseIsThere(t *testing.T) {
	few := newTable(t, nil, 1, 4)
	many := newTable(t, nil, 0, 1, 2, 3, 4, 5)
	few.deal()
	many.deal()
	deck := cards.Deck(cards.Derive("test", 1))
	for _, tb := range []*table{few, many} {
		hole, _ := tb.Hole(4)
		tb.want([]any{hole, tb.last.Cards.Board()}, []any{deck[8:10], deck[18:23]})
	}
}

func TestResetAndCarriedStacks(t *testing.T) {
	for stacks, want := range map[room.Stacks]int64{room.Reset: 10_000, room.Carry: 9_950} {
		tb := newTable(t, func(r *room.Rules) { r.Stacks = stacks }, 0, 1)
		tb.walk()
		tb.deal()
		tb.want([]int64{tb.Seat(0).Stack, tb.Seat(0).Net}, []int64{want, -50})
	}
}

func TestABustedSeatIsOutOnlyWhenStacksCarry(t *testing.T) {
	tb := newTable(t, nil, 0, 1)
	tb.shove()
	tb.want([]any{tb.Seat(0).Stack * tb.Seat(1).Stack, tb.CanDeal()}, "[0 true]")

	tb = newTable(t, func(r *room.Rules) { r.Stacks = room.Carry }, 0, 1)
	tb.shove()
	tb.want([]any{tb.Finished(), tb.reason()}, "[true one_stack_left]")

	tb = newTable(t, func(r *room.Rules) { r.Stacks = room.Carry }, 0, 1, 2)
	tb.deal()
	tb.act(holdem.Raise, 10_000)
	tb.act(holdem.Call, 0)
	tb.act(holdem.Fold, 0)
	tb.deal()
	_, first := tb.Hole(0)
	_, second := tb.Hole(1)
	tb.want(first != second, true)
}

func TestLeavingFoldsInTurnAndThenFreesTheSeat(t *testing.T) {
	tb := newTable(t, nil, 0, 1, 2)
	tb.deal()
	tb.leave(2)
	tb.want([]any{tb.doDue(), tb.Version()}, "[[] 1]")
	tb.act(holdem.Call, 0)
	tb.act(holdem.Call, 0)
	tb.want([]any{tb.doDue(), tb.last.Action.Type}, []any{[]room.Verb{room.Forfeit}, holdem.Fold})
	tb.foldOut()
	tb.want([]any{tb.CanDeal(), tb.Seat(2).Net}, "[false -100]")
	tb.want([]any{tb.doDue(), tb.Seat(2), tb.CanDeal()}, []any{[]room.Verb{room.Leave}, room.Seat{}, true})
}

func TestTimeOutsInARowSitASeatOut(t *testing.T) {
	tb := newTable(t, func(r *room.Rules) { r.SitOutAfter = 2 }, 0, 1)
	timeOut := func() holdem.Move {
		tb.must(room.Command{Verb: room.TimeOut, Seat: tb.ToAct()})
		return tb.last.Action.Type
	}
	tb.deal()
	tb.want(timeOut(), holdem.Fold)
	tb.deal()
	tb.act(holdem.Call, 0)
	tb.act(holdem.Check, 0) // seat 0 acts, and its count starts again
	tb.want([]any{timeOut(), tb.Seat(0).TimeOuts}, "[check 1]")
	tb.act(holdem.Raise, 100)
	timeOut()
	tb.want([]any{tb.doDue(), tb.Ready(0), tb.CanDeal()}, []any{[]room.Verb{room.SitOut}, false, false})
	tb.must(room.Command{Verb: room.SitIn, Seat: 0})
	tb.want([]any{tb.doDue(), tb.CanDeal()}, "[[] true]")
}

func TestFinishing(t *testing.T) {
	tb := newTable(t, nil, 0, 1)
	tb.must(room.Command{Verb: room.Close})
	tb.want([]any{tb.Finished(), tb.reason(), tb.CanDeal()}, "[true closed false]")
	tb.refuses(room.Command{Verb: room.Sit, Seat: 2, Name: "x"}, problem.Finished)

	tb = newTable(t, nil, 0, 1)
	tb.deal()
	tb.must(room.Command{Verb: room.Close})
	tb.want([]any{tb.Finished(), tb.Closing()}, "[false true]")
	tb.foldOut()
	tb.want([]any{tb.Finished(), tb.reason()}, "[true closed]")

	tb = newTable(t, func(r *room.Rules) { r.Hands = 2 }, 0, 1)
	tb.walk()
	tb.walk()
	tb.want([]any{tb.Finished(), tb.reason()}, "[true hands_played]")
}

func TestATableFinishesBeforeItsSumsOutgrowJavaScript(t *testing.T) {
	const most = 1_000_000_000_000
	tb := newTable(t, func(r *room.Rules) {
		r.Stack = most
		r.Ante = most - 1000
	}, 0, 1)
	for !tb.Finished() && tb.Hands() < 10_000 {
		tb.deal()
		if tb.ToAct() == 1 {
			tb.act(holdem.Call, 0)
		}
		tb.act(holdem.Fold, 0)
	}
	tb.want([]any{tb.reason(), tb.Seat(1).Net < 1<<53/room.MaxSeats}, "[chip_limit true]")
}

func TestImpossibleRulesAreNamed(t *testing.T) {
	for want, change := range map[string]func(*room.Rules){
		"seats is 10":           func(r *room.Rules) { r.Seats = 10 },
		"seats is 1":            func(r *room.Rules) { r.Seats = 1 },
		"min_players is 7":      func(r *room.Rules) { r.MinPlayers = 7 },
		"big_blind is 0":        func(r *room.Rules) { r.BigBlind = 0 },
		"small_blind is 101":    func(r *room.Rules) { r.SmallBlind = 101 },
		"stack is 99":           func(r *room.Rules) { r.Stack = 99 },
		"stack is 92233":        func(r *room.Rules) { r.Stack = math.MaxInt64 },
		"ante is -1":            func(r *room.Rules) { r.Ante = -1 },
		"hands is -1":           func(r *room.Rules) { r.Hands = -1 },
		`stacks is "keep"`:      func(r *room.Rules) { r.Stacks = "keep" },
		"nobody has a decision": func(r *room.Rules) { r.Ante = 9950 },
	} {
		rules := room.DefaultRules()
		change(&rules)
		if err := rules.Validate(); !problem.Is(err, problem.InvalidRequest) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNobodyMayRaiseOnceAHandReachesItsLimit(t *testing.T) {
	for version, wantRaises := range map[string]int{"": room.ActionLimit, room.FirstGameVersion: 999} {
		tb := newTable(t, func(r *room.Rules) {
			r.Stack = 100_000
			r.GameVersion = version
		}, 0, 1)
		tb.must(room.Command{Verb: room.Deal})
		raises := 0
		for ; tb.Legal().MaxRaise > 0; raises++ {
			tb.must(room.Command{Verb: room.Act, Seat: tb.ToAct(), Action: holdem.Action{Type: holdem.Raise, To: tb.Legal().MinRaise}})
		}
		tb.want(raises, wantRaises)
		tb.refuses(room.Command{Verb: room.Act, Seat: tb.ToAct(), Action: holdem.Action{Type: holdem.Raise, To: 100_000}}, problem.ActionNotLegal)
		for tb.ToAct() != holdem.Nobody {
			tb.want(tb.Legal().MaxRaise, 0)
			action := holdem.Action{Type: holdem.Check}
			if tb.Legal().Call > 0 {
				action.Type = holdem.Call
			}
			tb.must(room.Command{Verb: room.Act, Seat: tb.ToAct(), Action: action})
		}
		tb.must(room.Command{Verb: room.Deal})
		tb.want(tb.Legal().MaxRaise, 100_000)
	}
}
