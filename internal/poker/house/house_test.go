package house_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cardroom/internal/poker/house"
	"cardroom/internal/testkit/tabletest"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

var hands = flag.Int64("hands", 3000, "hands for each table of TestSolidBeatsTheOthers")

func TestNames(t *testing.T) {
	for _, style := range house.Styles() {
		for nth, want := range map[int]string{1: "house:" + style, 3: "house:" + style + ":3"} {
			if back, ok := house.StyleOf(want); house.Name(style, nth) != want || back != style || !ok {
				t.Errorf("%s is named %s, and %s has the style %q", style, house.Name(style, nth), want, back)
			}
		}
	}
	for _, name := range []string{"solid", "house:", "house:shark", "house:solid:", "house:solid:1", "house:solid:x"} {
		if style, ok := house.StyleOf(name); ok {
			t.Errorf("%s has the style %s", name, style)
		}
	}
}

func TestEveryPolicyIsADistributionOverLegalActions(t *testing.T) {
	tabletest.Check(t, 80, func(t *rapid.T) {
		rules := tabletest.Rules(t)
		view := observation.NewView(rules, true)
		tabletest.Play(t, rules, func(table *room.Table, tr *room.Transition) {
			if view.Follow(tr); tr.ToAct == holdem.Nobody {
				return
			}
			o := view.Observe(observation.PrivateOf(table, tr.ToAct))
			if tr.Seq%2 == 0 { // an estimator also asks about cards that the seat cannot have
				o.Hole = []cards.Card{cards.Card(tr.Seq % 52), cards.Card(tr.Seq / 2 % 52)}
			}
			for _, style := range house.Styles() {
				total, seen := 0.0, map[holdem.Action]bool{}
				for _, option := range house.Policy(style, &o) {
					trial := *table
					done, err := trial.Apply(room.Command{Verb: room.Act, Seat: o.Seat, Action: option.Action})
					freeFold := option.Action.Type == holdem.Fold && table.Legal().Call == 0
					if err != nil || done.Action != option.Action || !(option.P > 0) || seen[option.Action] || freeFold {
						t.Fatalf("%s offers %+v at %+v: %v", style, option, o, err)
					}
					total, seen[option.Action] = total+option.P, true
				}
				if math.Abs(total-1) > 1e-12 || !seen[house.Choose(style, &o, cards.Derive("", tr.Seq))] {
					t.Fatalf("%s has a total of %v, or chose outside %v", style, total, seen)
				}
			}
		})
	})
}

// spotAfter is the Observation of the seat to act, with the given cards, after
// some actions at a default table: 0 checks or calls, and more raises to that.
func spotAfter(t testing.TB, players int, hole, board string, actions ...int64) *observation.Observation {
	tb := newTable(t, players)
	tb.apply(room.Command{Verb: room.Deal})
	for _, to := range actions {
		a := holdem.Action{Type: holdem.Raise, To: to}
		if to == 0 {
			a.Type = observation.Choices(tb.Legal())[1].Type
		}
		tb.apply(room.Command{Verb: room.Act, Seat: tb.ToAct(), Action: a})
	}
	o := tb.observe()
	o.Hole, _ = cards.Parse(hole)
	if run, _ := cards.Parse(board); copy(o.Board, run) != len(o.Board) || len(o.Hole) != 2 {
		t.Fatalf("%s on %s does not fit the %s", hole, board, o.Street)
	}
	return o
}

func TestChooseDrawsByThePolicy(t *testing.T) {
	o, counts := spotAfter(t, 2, "9c4d", ""), map[holdem.Action]float64{}
	const draws = 20_000
	for n := range int64(draws) {
		counts[house.Choose("random", o, cards.Derive("draws", n))]++
	}
	for _, option := range house.Policy("random", o) {
		if want := option.P * draws; math.Abs(counts[option.Action]-want) > 4*math.Sqrt(want) {
			t.Errorf("%+v is drawn %v times in %d", option, counts[option.Action], draws)
		}
	}
}

func TestSolidPlaysPoker(t *testing.T) {
	for name, c := range map[string]struct {
		spot *observation.Observation
		want string // the moves that it may make
	}{
		"opens aces first to act":         {spotAfter(t, 6, "AsAd", ""), "[raise]"},
		"folds king-nine first to act":    {spotAfter(t, 6, "Ks9d", ""), "[fold]"},
		"opens it on the button":          {spotAfter(t, 3, "Ks9d", ""), "[raise]"},
		"defends its blind at a price":    {spotAfter(t, 2, "Ks9d", "", 200), "[call]"},
		"but not against an all-in":       {spotAfter(t, 2, "Ks9d", "", 10_000), "[fold]"},
		"which it calls with kings":       {spotAfter(t, 2, "KsKd", "", 10_000), "[call]"},
		"bets top pair in position":       {spotAfter(t, 2, "AsQd", "Qc7h2d", 300, 0, 0), "[raise]"},
		"sometimes bluffs as the raiser":  {spotAfter(t, 2, "9s8d", "Kc4h2d", 300, 0, 0), "[check raise]"},
		"calls or raises a cheap draw":    {spotAfter(t, 2, "9h8h", "Kh4h2d", 300, 0, 200), "[call raise]"},
		"folds the draw to an overbet":    {spotAfter(t, 2, "9h8h", "Kh4h2d", 300, 0, 3000), "[fold]"},
		"knows the board's pair for none": {spotAfter(t, 2, "9s8d", "KcKh2d", 300, 0, 400), "[fold]"},
		"fears four of a suit":            {spotAfter(t, 2, "AsQd", "Qh7h2h9h", 300, 0, 400, 0, 1400), "[fold]"},
		"raises the nuts on the river":    {spotAfter(t, 2, "AhKh", "Qh7h2h9c3d", 300, 0, 0, 0, 0, 0, 400), "[raise]"},
	} {
		var moves []holdem.Move
		for _, option := range house.Policy("solid", c.spot) {
			moves = append(moves, option.Action.Type)
		}
		if slices.Sort(moves); fmt.Sprint(moves) != c.want {
			t.Errorf("%s: got %v, want %s", name, moves, c.want)
		}
	}
}

type table struct {
	*room.Table
	t    testing.TB
	view *observation.View
}

func newTable(t testing.TB, players int) *table {
	tb := &table{room.New(room.DefaultRules()), t, observation.NewView(room.DefaultRules(), true)}
	for seat := range players {
		tb.apply(room.Command{Verb: room.Sit, Seat: seat, Name: fmt.Sprint("p", seat)})
	}
	return tb
}

func (tb *table) apply(c room.Command) {
	tr, err := tb.Apply(c)
	if err != nil {
		tb.t.Fatal(err)
	}
	tb.view.Follow(&tr)
}

func (tb *table) observe() *observation.Observation {
	return new(tb.view.Observe(observation.PrivateOf(tb.Table, tb.ToAct())))
}

// winRate is the first style's big blinds per 100 hands, with the margin of a 95% interval.
func winRate(t *testing.T, styles []string) (rate, margin float64) {
	tb, squares := newTable(t, len(styles)), 0.0
	for hand := range *hands {
		seed, before := cards.Derive("solid", hand), tb.Seat(0).Net
		tb.apply(room.Command{Verb: room.Deal, Seed: seed})
		for seat := tb.ToAct(); seat != holdem.Nobody; seat = tb.ToAct() {
			tb.apply(room.Command{Verb: room.Act, Seat: seat, Action: house.Choose(styles[seat], tb.observe(), seed)})
		}
		squares += math.Pow(float64(tb.Seat(0).Net-before), 2)
	}
	n := float64(*hands) // with a big blind of 100, chips a hand are big blinds per 100 hands
	rate = float64(tb.Seat(0).Net) / n
	return rate, 1.96 * math.Sqrt((squares/n-rate*rate)/n)
}

func TestSolidBeatsTheOthers(t *testing.T) {
	tables := [][]string{{"caller", "random", "aggressor", "caller", "random"}}
	for _, style := range []string{"caller", "random", "aggressor"} {
		tables = append(tables, []string{style}, slices.Repeat([]string{style}, 5))
	}
	for _, rivals := range tables {
		rate, margin := winRate(t, append([]string{"solid"}, rivals...))
		t.Logf("%+5.0f ± %3.0f bb/100 against %v", rate, margin, rivals)
		if rate < 1.5*margin {
			t.Errorf("solid does not clearly beat %v", rivals)
		}
	}
}

func BenchmarkPolicy(b *testing.B) {
	for street, o := range map[string]*observation.Observation{
		"preflop": spotAfter(b, 6, "AsKd", "", 300, 0),
		"flop":    spotAfter(b, 6, "9h8h", "Kh4h2d", 300, 0, 0, 0, 0, 0, 0, 900),
	} {
		b.Run(street, func(b *testing.B) {
			for b.Loop() {
				house.Policy("solid", o)
			}
		})
	}
}
