package house_test

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"cardroom/internal/poker/blueprint"
	"cardroom/internal/poker/house"
	"cardroom/internal/poker/playout"
	"cardroom/internal/poker/solver"
	"cardroom/internal/testkit/tabletest"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// arbitrary is a strategy that takes every action, more or less often by the cards.
var arbitrary = sync.OnceValue(func() *blueprint.Strategy {
	_, classes := blueprint.Classes(blueprint.River)
	buckets := strings.Repeat("\x00\x01\x02\x03\x04", classes)[:classes]
	strategy, err := blueprint.Open(blueprint.Encode(blueprint.Buckets(buckets), func(node int32, bucket uint8) (mix solver.Mix) {
		for action := range mix {
			mix[action] = float32(1+(int(node)+int(bucket)+action)%5) / 20
		}
		return mix
	}))
	if err != nil {
		panic(err)
	}
	return strategy
})

func trainedPolicy(strategy *blueprint.Strategy, o *observation.Observation) []house.Option {
	return house.NewTrainedDecision(strategy, o).Policy([2]cards.Card(o.Hole))
}

func chanceOf(move holdem.Move, options []house.Option) (p float64) {
	for _, option := range options {
		if option.Action.Type == move {
			p += option.P
		}
	}
	return p
}

// An opponent must gain nothing by betting a chip more or less than one of the sizes that it was trained on.
func TestTheAnswerMovesSmoothlyWithTheBet(t *testing.T) {
	for _, hole := range []string{"As9d", "7s6s", "Tc4d", "2c2s"} {
		before := 0.0
		for bet := int64(100); bet <= 9780; bet += 1 + bet/100 {
			folds := chanceOf(holdem.Fold, trainedPolicy(arbitrary(), spotAfter(t, 2, hole, "Kh9h2d", 220, 0, bet)))
			if bet > 100 && math.Abs(folds-before) > 0.06 {
				t.Errorf("with %s it folds %.2f to a bet of %d, and %.2f to a little less", hole, folds, bet, before)
			}
			before = folds
		}
	}
}

func dealStacks(seed cards.Seed, rules room.Rules, stacks ...int64) *playout.Hand {
	opening := room.Opening{Cards: room.CardsFrom(seed)}
	for _, stack := range stacks {
		opening.Seats = append(opening.Seats, room.Seat{Name: "p" + string(rune('a'+len(opening.Seats))), Stack: stack})
	}
	hand, _ := playout.Deal(rules, opening)
	return hand
}

func TestATrainedPlayerPlaysAsSolidAtFullTablesAndShortStacks(t *testing.T) {
	for n := range int64(40) {
		seed := cards.Derive("fallback", n)
		for _, stacks := range [][]int64{{10_000, 10_000, 10_000}, {10_000, 3_900}} {
			hand := dealStacks(seed, room.DefaultRules(), stacks...)
			for !hand.Over() {
				o := hand.Observe(hand.ToAct())
				trained := trainedPolicy(arbitrary(), &o)
				if solid := house.Policy("solid", &o); !slices.Equal(trained, solid) {
					t.Fatalf("it has %v and solid %v at %+v", trained, solid, o)
				}
				act(t, hand, house.Choose("random", &o, seed))
			}
		}
	}
}

// The estimators rely on this, for every holding at once.
func TestATrainedPlayerAnswersAnyBettingWithAFewLegalActions(t *testing.T) {
	tabletest.Check(t, 150, func(t *rapid.T) {
		rules := room.DefaultRules()
		rules.Ante = rapid.SampledFrom([]int64{0, 0, 25}).Draw(t, "ante")
		stack := rapid.Int64Range(4000, 100_000)
		seed := cards.Derive("any betting", rapid.Int64().Draw(t, "seed"))
		hand := dealStacks(seed, rules, stack.Draw(t, "stack"), stack.Draw(t, "other stack"))
		for !hand.Over() {
			o := hand.Observe(hand.ToAct())
			decision := house.NewTrainedDecision(arbitrary(), &o)
			offered := map[holdem.Action]bool{}
			for first := range cards.Card(51) {
				total := 0.0
				for _, option := range decision.Policy([2]cards.Card{first, 51 - cards.Card(seed[0]/2)%(51-first)}) {
					offered[option.Action] = true
					total += option.P
				}
				if math.Abs(total-1) > 1e-12 {
					t.Fatalf("the probabilities add up to %v at %+v", total, o)
				}
			}
			for action := range offered {
				if _, err := hand.Peek(action); err != nil || len(offered) > house.MaxOptions {
					t.Fatalf("it offers %v at %+v: %v", offered, o, err)
				}
			}
			action := holdem.Action{Type: o.Legal[1].Type}
			if raise, ok := o.Choice(holdem.Raise); ok && rapid.Bool().Draw(t, "raises") {
				action = holdem.Action{Type: holdem.Raise, To: min(raise.Min+rapid.Int64Range(0, 3*o.Pot).Draw(t, "more"), raise.Max)}
			}
			if _, err := hand.Act(action); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func BenchmarkExpert(b *testing.B) {
	for name, o := range map[string]*observation.Observation{
		"preflop":               spotAfter(b, 2, "AsKd", "", 220),
		"river after odd sizes": spotAfter(b, 2, "9h8h", "Kh4h2d9c3s", 300, 0, 290, 0, 0, 555, 0, 0, 2222),
	} {
		b.Run(name+"/solid", func(b *testing.B) {
			for b.Loop() {
				house.Policy("solid", o)
			}
		})
		b.Run(name+"/expert", func(b *testing.B) {
			for b.Loop() {
				house.Policy("expert", o)
			}
		})
	}
}
