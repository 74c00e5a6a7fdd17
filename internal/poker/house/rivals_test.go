//go:build trained

package house_test

import (
	"cmp"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"cardroom/internal/poker/blueprint"
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

var (
	strategyFile = flag.String("strategy", "", "a strategy from cardroom train, whose strength is to be tested")
	rivalFile    = flag.String("rival", "", "another, for it to play as well")
)

func givenStrategy(t *testing.T, file string) *blueprint.Strategy {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatalf("give -strategy: %v", err)
	}
	strategy, err := blueprint.Open(string(data))
	if err != nil {
		t.Fatal(err)
	}
	return strategy
}

func TestTheStrategyPlaysPoker(t *testing.T) {
	strategy := givenStrategy(t, *strategyFile)
	for name, c := range map[string]struct {
		spot        *observation.Observation
		move        holdem.Move
		least, most float64
	}{
		"opens ace-king":                    {spotAfter(t, 2, "AsKd", ""), holdem.Raise, 0.5, 1},
		"defends its blind":                 {spotAfter(t, 2, "Ks9d", "", 250), holdem.Fold, 0, 0.02},
		"folds king-nine to an all-in":      {spotAfter(t, 2, "Ks9d", "", 10_000), holdem.Fold, 0.95, 1},
		"calls it with kings":               {spotAfter(t, 2, "KsKd", "", 10_000), holdem.Call, 0.999, 1},
		"goes on with the nut draw":         {spotAfter(t, 2, "Ah5h", "Kh4h2d", 220, 0, 300), holdem.Fold, 0, 0},
		"raises the nuts on the river":      {spotAfter(t, 2, "AhKh", "Qh7h2h9c3d", 220, 0, 0, 0, 0, 0, 300), holdem.Raise, 0.9, 1},
		"never folds them, however large":   {spotAfter(t, 2, "AhKh", "Qh7h2h9c3d", 220, 0, 0, 0, 0, 0, 9780), holdem.Fold, 0, 0},
		"folds nothing to a real river bet": {spotAfter(t, 2, "5c4d", "QhJh2s9c8d", 220, 0, 0, 0, 0, 0, 300), holdem.Call, 0, 0.02},
		"seldom folds to a tiny one":        {spotAfter(t, 2, "5c4d", "QhJh2s9c8d", 220, 2000, 0, 0, 0, 0, 0, 100), holdem.Fold, 0, 0.15},
	} {
		if p := chanceOf(c.move, trainedPolicy(strategy, c.spot)); p < c.least || p > c.most+1e-9 {
			t.Errorf("%s: it would %s with probability %.3f", name, c.move, p)
		}
	}
}

// rival is a player that no strategy was trained against.
type rival func(o *observation.Observation, random *rand.Rand) holdem.Action

func styled(style string) rival {
	return func(o *observation.Observation, random *rand.Rand) holdem.Action {
		return house.Pick(house.Policy(style, o), random.Float64())
	}
}

func following(strategy *blueprint.Strategy) rival {
	return func(o *observation.Observation, random *rand.Rand) holdem.Action {
		return house.Pick(trainedPolicy(strategy, o), random.Float64())
	}
}

func checkOrCall(o *observation.Observation) holdem.Action {
	return holdem.Action{Type: o.Legal[1].Type}
}

// raiseBy adds a share of the pot to the least raise, if it may raise at all.
func raiseBy(o *observation.Observation, share float64) holdem.Action {
	raise, ok := o.Choice(holdem.Raise)
	if !ok {
		return checkOrCall(o)
	}
	return holdem.Action{Type: holdem.Raise, To: min(raise.Min+int64(share*float64(o.Pot)), raise.Max)}
}

// resized plays as solid does, but with other sizes.
func resized(shares ...float64) rival {
	return func(o *observation.Observation, random *rand.Rand) holdem.Action {
		action := styled("solid")(o, random)
		if action.Type == holdem.Raise {
			return raiseBy(o, shares[random.IntN(len(shares))])
		}
		return action
	}
}

// pecks makes the least bet whenever it is free to, and otherwise plays as solid does.
func pecks(o *observation.Observation, random *rand.Rand) holdem.Action {
	if _, free := o.Choice(holdem.Check); free {
		return raiseBy(o, 0)
	}
	return styled("solid")(o, random)
}

// shoves goes all in with a hand that is very likely the best, and otherwise calls small bets.
func shoves(o *observation.Observation, random *rand.Rand) holdem.Action {
	call, _ := o.Choice(holdem.Call)
	switch equity := equityOf(o, random); {
	case equity > 0.8:
		return raiseBy(o, 100)
	case call.Amount > 3*o.BigBlind || call.Amount > 0 && equity < 0.4:
		return holdem.Action{Type: holdem.Fold}
	}
	return checkOrCall(o)
}

// byPotOdds weighs its equity against the price, and thinks less of it with each raise that it has met.
func byPotOdds(o *observation.Observation, random *rand.Rand) holdem.Action {
	raises := 0.0
	for _, item := range o.History {
		if item.Seat != o.Seat && item.Type == holdem.Raise {
			raises++
		}
	}
	equity := math.Pow(equityOf(o, random), 1+raises/2)
	call, _ := o.Choice(holdem.Call)
	switch {
	case equity > 0.62:
		return raiseBy(o, 0.5)
	case equity < float64(call.Amount)/float64(o.Pot+call.Amount):
		return holdem.Action{Type: holdem.Fold}
	}
	return checkOrCall(o)
}

// equityOf samples the seat's share of the pot against any two cards.
func equityOf(o *observation.Observation, random *rand.Rand) float64 {
	const samples = 100
	own := cards.SetOf(o.Hole...)
	won := 0.0
	for range samples {
		board := cards.SetOf(o.Board...)
		var other cards.Set
		for drawn := 0; drawn < 7-len(o.Board); {
			card := cards.SetOf(cards.Card(random.IntN(52)))
			if card&(own|other|board) != 0 {
				continue
			}
			if drawn < 2 {
				other |= card
			} else {
				board |= card
			}
			drawn++
		}
		won += float64(1+cmp.Compare((own|board).Strength(), (other|board).Strength())) / 2
	}
	return won / samples
}

// duel plays each deal from both seats. It returns big blinds per 100 hands, with the margin of a 95% interval.
func duel(t *testing.T, player, opponent rival) (rate, margin float64) {
	won := make([]float64, *hands/2)
	for n := range won {
		seed := cards.Derive("rivals", int64(n))
		for seat := range 2 {
			players := []rival{player, opponent}
			if seat == 1 {
				slices.Reverse(players)
			}
			random := rand.New(rand.NewChaCha8(seed))
			hand := deal(2, 0, seed)
			for !hand.Over() {
				o := hand.Observe(hand.ToAct())
				act(t, hand, players[o.Seat](&o, random))
			}
			won[n] += float64(hand.Observe(seat).Result.Net[seat]) / 2
		}
	}
	rate, deviation := stat.MeanStdDev(won, nil)
	return rate, 1.96 * deviation / math.Sqrt(float64(len(won)))
}

func TestTheStrategyBeatsItsRivals(t *testing.T) {
	player := following(givenStrategy(t, *strategyFile))
	rivals := map[string]rival{
		"solid with the least raises": resized(0),
		"solid with odd sizes":        resized(0.07, 0.4, 0.93, 2.2, 5),
		"solid with overbets":         resized(4),
		"the least bet when free":     pecks,
		"all in or passive":           shoves,
		"equity against pot odds":     byPotOdds,
	}
	for _, style := range []string{"caller", "random", "aggressor", "solid"} {
		rivals[style] = styled(style)
	}
	if *rivalFile != "" {
		rivals["the other strategy"] = following(givenStrategy(t, *rivalFile))
	}
	for name, opponent := range rivals {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rate, margin := duel(t, player, opponent)
			t.Logf("%+.1f ± %.1f bb/100", rate, margin)
			if rate < margin {
				t.Error("that is no clear win")
			}
		})
	}
}
