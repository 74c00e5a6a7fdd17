//go:build trained

package house_test

import (
	"cmp"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"cardroom/internal/poker/blueprint"
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

var rivalFile = flag.String("rival", "", "a strategy from cardroom train, to be played against as well")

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

// reraises answers every opening raise with one of its own, and otherwise plays as solid does.
func reraises(o *observation.Observation, random *rand.Rand) holdem.Action {
	if len(o.History) == 1 && o.History[0].Type == holdem.Raise {
		return raiseBy(o, 1)
	}
	return styled("solid")(o, random)
}

// floats calls any bet of up to the pot on the flop, and bets the turn whenever it is free to.
func floats(o *observation.Observation, random *rand.Rand) holdem.Action {
	action := styled("solid")(o, random)
	call, _ := o.Choice(holdem.Call)
	switch {
	case o.Street == "flop" && action.Type == holdem.Fold && 2*call.Amount <= o.Pot:
		return checkOrCall(o)
	case o.Street == "turn" && action.Type == holdem.Check:
		return raiseBy(o, 0.45)
	}
	return action
}

// checkRaises never bets first after the flop. It raises a street's first bet with a good hand, and now and then with any.
func checkRaises(o *observation.Observation, random *rand.Rand) holdem.Action {
	_, free := o.Choice(holdem.Check)
	switch {
	case o.Street == "preflop":
		return styled("solid")(o, random)
	case free:
		return checkOrCall(o)
	case o.Seats[o.Seat].Bet == 0 && (equityOf(o, random) > 0.8 || random.Float64() < 0.15):
		return raiseBy(o, 0.4)
	}
	return styled("solid")(o, random)
}

// limps opens every hand with a call, so that its range is one that the strategy seldom meets.
func limps(o *observation.Observation, random *rand.Rand) holdem.Action {
	if len(o.History) == 0 {
		return checkOrCall(o)
	}
	return styled("solid")(o, random)
}

// overbetsTheRiver bets about two pots on the river with its best hands, and with half of its worst.
func overbetsTheRiver(o *observation.Observation, random *rand.Rand) holdem.Action {
	if _, free := o.Choice(holdem.Check); !free || o.Street != "river" {
		return styled("solid")(o, random)
	}
	if equity := equityOf(o, random); equity > 0.9 || equity < 0.15 && random.IntN(2) == 0 {
		return raiseBy(o, 2)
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
		"re-raises every open":        reraises,
		"floats the flop":             floats,
		"check-raises":                checkRaises,
		"limps every hand":            limps,
		"overbets the river":          overbetsTheRiver,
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
