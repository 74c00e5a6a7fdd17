package house_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cardroom/internal/contract/problem"
	"cardroom/internal/poker/house"
	"cardroom/internal/poker/playout"
	"cardroom/internal/testkit/tabletest"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

var hands = flag.Int64("hands", 3000, "hands for each table in the tests of who beats whom")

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

func TestNamesNumbersRepeatedStyles(t *testing.T) {
	names, err := house.Names([]string{"solid", "caller", "solid"})
	if err != nil || !slices.Equal(names, []string{"house:solid", "house:caller", "house:solid:2"}) {
		t.Errorf("got %v, %v", names, err)
	}
	_, err = house.Names([]string{"solid", "shark"})
	if !problem.Is(err, problem.InvalidRequest) || !strings.Contains(err.Error(), `"shark"; it has caller, random`) {
		t.Errorf("an unknown style gives %v", err)
	}
}

func TestEveryPolicyIsADistributionOverLegalActions(t *testing.T) {
	tabletest.Check(t, 80, func(t *rapid.T) {
		rules := tabletest.Rules(t)
		view := observation.NewView(rules, true)
		tabletest.Play(t, rules, func(table *room.Table, tr *room.Transition) {
			view.Follow(tr)
			if tr.ToAct == holdem.Nobody {
				return
			}
			o := view.Observe(observation.PrivateOf(table, tr.ToAct))
			if tr.Seq%2 == 0 { // an estimator also asks about cards that the seat cannot have
				o.Hole = []cards.Card{cards.Card(tr.Seq % 52), cards.Card(tr.Seq / 2 % 52)}
			}
			for _, style := range house.Styles() {
				total := 0.0
				seen := map[holdem.Action]bool{}
				for _, option := range house.Policy(style, &o) {
					trial := *table
					done, err := trial.Apply(room.Command{Verb: room.Act, Seat: o.Seat, Action: option.Action})
					freeFold := option.Action.Type == holdem.Fold && table.Legal().Call == 0
					if err != nil || done.Action != option.Action || !(option.P > 0) || seen[option.Action] || freeFold {
						t.Fatalf("%s offers %+v at %+v: %v", style, option, o, err)
					}
					total += option.P
					seen[option.Action] = true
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
	hand := deal(players, 0, cards.Seed{})
	for _, to := range actions {
		a := holdem.Action{Type: holdem.Raise, To: to}
		if to == 0 {
			a.Type = observation.Choices(hand.Legal())[1].Type
		}
		act(t, hand, a)
	}
	o := new(hand.Observe(hand.ToAct()))
	o.Hole, _ = cards.Parse(hole)
	run, _ := cards.Parse(board)
	copied := copy(o.Board, run)
	if copied != len(o.Board) || len(o.Hole) != 2 {
		t.Fatalf("%s on %s does not fit the %s", hole, board, o.Street)
	}
	return o
}

func TestChooseDrawsByThePolicy(t *testing.T) {
	o := spotAfter(t, 2, "9c4d", "")
	counts := map[holdem.Action]float64{}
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
		slices.Sort(moves)
		if fmt.Sprint(moves) != c.want {
			t.Errorf("%s: got %v, want %s", name, moves, c.want)
		}
	}
}

// deal starts the nth hand at a default table. The button moves on by one seat with each hand.
func deal(players int, n int64, seed cards.Seed) *playout.Hand {
	rules := room.DefaultRules()
	opening := room.Opening{Hand: n + 1, Button: int(n) % players, Cards: room.CardsFrom(seed)}
	for seat := range players {
		opening.Seats = append(opening.Seats, room.Seat{Name: fmt.Sprint("p", seat), Stack: rules.Stack})
	}
	hand, _ := playout.Deal(rules, opening)
	return hand
}

func act(t testing.TB, hand *playout.Hand, action holdem.Action) {
	t.Helper()
	if _, err := hand.Act(action); err != nil {
		t.Fatal(err)
	}
}

// winRate is the first style's big blinds per 100 hands, with the margin of a 95% interval.
func winRate(t *testing.T, styles []string) (rate, margin float64) {
	var sum, squares float64
	for n := range *hands {
		seed := cards.Derive("solid", n)
		hand := deal(len(styles), n, seed)
		for !hand.Over() {
			o := hand.Observe(hand.ToAct())
			act(t, hand, house.Choose(styles[o.Seat], &o, seed))
		}
		net := float64(hand.Observe(0).Result.Net[0])
		sum += net
		squares += net * net
	}
	n := float64(*hands)
	rate = sum / n // With a big blind of 100, chips a hand are big blinds per 100 hands.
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
