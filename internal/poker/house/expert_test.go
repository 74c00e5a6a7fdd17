package house_test

import (
	"flag"
	"os"
	"testing"

	"cardroom/internal/poker/blueprint"
	"cardroom/observation"
	"cardroom/room/holdem"
)

var strategyFile = flag.String("strategy", "", "a strategy from cardroom train, to be tested in place of the expert's")

func givenStrategy(t *testing.T, file string) *blueprint.Strategy {
	if file == "" {
		return blueprint.Shipped()
	}
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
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
		"calls it with kings":               {spotAfter(t, 2, "KsKd", "", 10_000), holdem.Call, 0.95, 1},
		"and always with aces":              {spotAfter(t, 2, "AsAd", "", 10_000), holdem.Call, 0.999, 1},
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
