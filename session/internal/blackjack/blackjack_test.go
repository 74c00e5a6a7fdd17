package blackjack

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"cardroom/internal/agent/sessionbot"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/room/cards"
	"cardroom/session/internal/game"
	"cardroom/session/record"
)

// The shoe deals to the Agent, the dealer, the Agent and the dealer, and each round bets 10.
func TestRules(t *testing.T) {
	for _, c := range []struct{ name, shoe, actions, entries, then string }{
		{"a win pays even", "Tc 9c Td 9d", "stand", "wager -10, settlement 20", ""},
		{"a loss returns nothing", "Tc Ts 9d Td", "stand", "wager -10", ""},
		{"a push is a refund", "Tc Ts Td Th", "stand", "wager -10, refund 10", ""},
		{"blackjack pays 3 to 2, and the dealer does not draw", "Ac 6c Kd 5d", "", "wager -10, settlement 25", ""},
		{"the dealer peeks under an ace", "5c Ac 6d Kd", "", "wager -10", ""},
		{"and under a ten", "5c Kc 6d Ad", "", "wager -10", ""},
		{"two blackjacks push", "Ac Kc Kd Ad", "", "wager -10, refund 10", ""},
		{"the dealer stands on soft 17", "Tc Ac 8d 6d", "stand", "wager -10, settlement 20", ""},
		{"the dealer hits soft 16, and then hard 16", "Tc Ac 8d 5d Th 3h", "stand", "wager -10", ""},
		{"the dealer busts", "Tc Ts 2d 6d 6h", "stand", "wager -10, settlement 20", ""},
		{"a bust loses before the dealer draws", "Tc Ts 6d 6h 6s", "hit", "wager -10", ""},
		{"21 stands by itself, and is no blackjack", "Tc Ts 6d Th 5s", "hit", "wager -10, settlement 20", ""},
		{"a double takes one card", "2c Ts 3d 6h 2s Td", "double", "wager -10, wager -10, settlement 40", ""},
		{"surrender returns half", "Tc Ts 6d 5h", "surrender", "wager -10, settlement 5", ""},
		{"a first decision has every choice", "8c Ts 8d 7h", "", "wager -10", "hit stand double split surrender"},
		{"after a hit only hit and stand remain", "2c Ts 2d 7h 2h", "hit", "wager -10", "hit stand"},
		{"tens split by value; then double but no surrender", "Kc 9s Td 7h 2h", "split", "wager -10, wager -10", "hit stand double"},
		{"split hands settle apart", "8c Ts 8d 8h 3c Tc Th", "split double stand",
			"wager -10, wager -10, wager -10, settlement 40, refund 10", ""},
		{"four hands at most", "8c Ts 8d 7h 8h 8s 8c", "split split split",
			"wager -10, wager -10, wager -10, wager -10", "hit stand double"},
		{"split aces get one card each, and pay even", "Ac Ts Ad 9h Kc Ah", "split", "wager -10, wager -10, settlement 20", ""},
		{"the dealer draws while any hand lives", "8c Ts 8d 6h Tc Td 9d 9h", "split hit stand", "wager -10, wager -10, settlement 20", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := stacked(t, c.shoe)
			effects := game.NewEffects(100, 100)
			for _, action := range strings.Fields("bet " + c.actions) {
				if err := r.Act(attempt.Action{Type: action, Amount: 10}, effects); err != nil {
					t.Fatal(err)
				}
			}
			var entries, then []string
			for _, e := range effects.Entries {
				entries = append(entries, fmt.Sprint(e.Kind, " ", e.Amount))
			}
			if !r.Over() {
				for _, o := range r.Legal(100) {
					then = append(then, o.Type)
				}
			}
			if strings.Join(entries, ", ") != c.entries || strings.Join(then, " ") != c.then || len(r.shoe) > 0 {
				t.Errorf("got %q, then %q, with %v left in the shoe", entries, then, r.shoe)
			}
		})
	}
}

func stacked(t *testing.T, text string) *round {
	shoe, err := cards.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return &round{config: Game.Defaults().(*config), shoe: shoe}
}

func TestNothingIsOfferedOrTakenBeyondTheBalance(t *testing.T) {
	r := stacked(t, "8c Ts 8d 7h")
	effects := game.NewEffects(19, 19)
	if legal := r.Legal(19); legal[0].Max != 18 || len(r.Legal(1)) > 0 {
		t.Errorf("19 points may bet %+v, and 1 point %+v", legal, r.Legal(1))
	}
	if err := r.Act(attempt.Action{Type: bet, Amount: 10}, effects); err != nil {
		t.Fatal(err)
	}
	for _, action := range []string{double, split} {
		if err := r.Act(attempt.Action{Type: action}, effects); !problem.Is(err, problem.InsufficientPoints) || len(r.Legal(9)) != 3 {
			t.Errorf("%s with 9 points left: %v, of %+v", action, err, r.Legal(9))
		}
	}
}

func TestTheShoeHasSixOfEachCard(t *testing.T) {
	count := map[cards.Card]int{}
	for _, c := range shoe(cards.Derive("any", 1)) {
		count[c]++
	}
	for c := range cards.Card(52) {
		if count[c] != 6 {
			t.Errorf("the shoe has %d of %v", count[c], c)
		}
	}
}

// BenchmarkReturn plays basic strategy for as many rounds as -benchtime says, and
// fails if the house edge is over three standard errors from the published one.
func BenchmarkReturn(b *testing.B) {
	const publishedEdge = 0.0033
	rules := Game.Defaults()
	var n, sum, squares float64
	for b.Loop() {
		n++
		effects := game.NewEffects(100, 100)
		r := rules.Begin(game.Deal{Seed: cards.Derive("basic strategy", int64(n))}, effects)
		for !r.Over() {
			o := record.BlackjackObservation{BlackjackTable: r.Table().(record.BlackjackTable)}
			o.Legal = r.Legal(100)
			if err := r.Act(sessionbot.Choose(&o), effects); err != nil {
				b.Fatal(err)
			}
		}
		net := float64(effects.Sum()) / float64(rules.MinBalance())
		sum += net
		squares += net * net
	}
	edge := -sum / n
	standardError := math.Sqrt((squares/n - edge*edge) / n)
	b.ReportMetric(100*edge, "edge-%")
	b.ReportMetric(100*standardError, "standard-error-%")
	if n >= 1000 && math.Abs(edge-publishedEdge) > 3*standardError {
		b.Errorf("the house edge is %.3f%% ± %.3f%%, against a published %.2f%%", 100*edge, 100*standardError, 100*publishedEdge)
	}
}
