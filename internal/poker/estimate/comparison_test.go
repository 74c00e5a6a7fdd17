package estimate

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"cardroom/room"
)

func comparisonPlan(gate *Gate) ComparisonPlan {
	return ComparisonPlan{
		Rules: room.DefaultRules(), New: "new", Old: "old", Opponents: []string{"x", "y"},
		Headline: Regression, Deals: 1010, LifeDeals: 100, MaxForfeits: 1, Gate: gate,
	}
}

// gaining is a deal in which the new version wins some chips more than the old, from seat 1.
func gaining(r *rand.Rand, gain int64) PairedDeal {
	first := noise(r, 300)
	second := noise(r, 300)
	return PairedDeal{New: [2]Values(dealOf(first, second+gain)), Old: [2]Values(dealOf(first, second))}
}

func TestIdenticalVersionsAreJudgedAsADifferenceOfZero(t *testing.T) {
	for gate, want := range map[Gate]Decision{{Low: 0, High: 20}: Fail, {Low: -20, High: 0}: Pass, {Low: -10, High: 10}: Inconclusive} {
		plan := comparisonPlan(&gate)
		c := NewComparison(plan)
		r := rand.New(rand.NewPCG(1, 2))
		for c.Deals() < plan.Deals && !c.Decided() {
			c.Add([]PairedDeal{gaining(r, 0), gaining(r, 0)})
		}
		result := c.Result()
		if result.Decision != want || result.Difference.BBPer100 != 0 || result.DealsDiffered != 0 || len(result.Largest) != 0 {
			t.Errorf("%v gave %+v", gate, result)
		}
		if want != Inconclusive && c.Deals()%plan.LifeDeals != 0 {
			t.Errorf("%v stopped in the middle of a life, after %d deals", gate, c.Deals())
		}
	}
}

func TestAComparisonGivesEachDifferenceAndTheLargestDeals(t *testing.T) {
	plan := comparisonPlan(nil)
	c := NewComparison(plan)
	r := rand.New(rand.NewPCG(1, 2))
	for deal := int64(1); deal <= 99; deal++ {
		c.Add([]PairedDeal{gaining(r, 0), gaining(r, 20*deal)})
		if deal%40 != 0 {
			continue
		}
		saved, err := c.Save()
		if err != nil {
			t.Fatal(err)
		}
		resumed, err := ResumeComparison(plan, saved)
		if err != nil || !reflect.DeepEqual(resumed.Result(), c.Result()) {
			t.Fatalf("the resumed sum differs: %v", err)
		}
		c = resumed
	}
	result := c.Result()
	own := c.Results()
	for name, figures := range map[string][2]float64{
		"overall":           {result.Difference.BBPer100, 250},
		"the curve":         {100 * result.Curve[98].Estimated / float64(result.Hands), 250},
		"the curve's chips": {100 * result.Curve[98].Won / float64(result.Hands), 250},
		"against x":         {result.Opponents[0].Difference.BBPer100, 0},
		"against y":         {result.Opponents[1].Difference.BBPer100, 500},
		"new less old":      {own[0].BBPer100 - own[1].BBPer100, 250},
		"y's own":           {own[3].BBPer100, -(result.Opponents[1].New.BBPer100 + result.Opponents[1].Old.BBPer100) / 2},
	} {
		if math.Abs(figures[0]-figures[1]) > 1e-9 {
			t.Errorf("%s is %v, want %v", name, figures[0], figures[1])
		}
	}
	if result.Difference.Verdict != Ahead || result.Hands != 396 || result.DealsDiffered != 99 || result.Decision != "" {
		t.Errorf("got %+v", result)
	}
	if first := result.Largest[0]; len(result.Largest) != 10 || first.Opponent != "y" || first.Deal != 99 || first.Rotation != 1 {
		t.Errorf("the largest are %+v", result.Largest)
	}
}

// The new version wins 70 big blinds more in one deal of a hundred against one opponent, and every other pot
// is tiny. The coverage is exact: each number of all-ins is tried once, and weighted by its probability.
func TestAComparisonAllowsForAnAllInThatHasNotComeYet(t *testing.T) {
	const truth = 17.5
	even := [2]Values(dealOf(100, -100))
	alike := PairedDeal{New: even, Old: even}
	allIn := PairedDeal{New: [2]Values(dealOf(7100, -100)), Old: even}
	allIn.New[0].wagered = 10000
	plan := comparisonPlan(nil)
	plan.LifeDeals = 0
	for _, deals := range []int{30, 100, 300, 500} {
		coverage := 0.0
		for allIns := range 16 {
			c := NewComparison(plan)
			for deal := range deals {
				next := []PairedDeal{alike, alike}
				if deal >= deals-allIns {
					next[0] = allIn
				}
				c.Add(next)
			}
			if d := c.state.Difference.Tally.estimate(c.overall, Regression); *d.Low <= truth && truth <= *d.High {
				coverage += distuv.Binomial{N: float64(deals), P: 0.01}.Prob(float64(allIns))
			}
		}
		if coverage < 0.93 {
			t.Errorf("after %d deals, %.1f%% of the intervals hold the truth", deals, 100*coverage)
		}
	}
}

func TestOtherActionsForTheSameChipsAreADifference(t *testing.T) {
	c := NewComparison(comparisonPlan(nil))
	r := rand.New(rand.NewPCG(1, 2))
	deals := []PairedDeal{gaining(r, 0), gaining(r, 0)}
	deals[0].New[0].actions = 1
	c.Add(deals)
	if got := c.Result().DealsDiffered; got != 1 {
		t.Errorf("%d deals differed", got)
	}
}

func TestAGateDecidesNothingOnAnybodysForfeits(t *testing.T) {
	for who, forfeit := range map[string]func(*PairedDeal){
		"the old version": func(d *PairedDeal) { d.Old[0].timedOut = seats(0).with(0) },
		"an opponent":     func(d *PairedDeal) { d.New[0].timedOut = seats(0).with(1) },
	} {
		c := NewComparison(comparisonPlan(&Gate{Low: 0, High: 20}))
		r := rand.New(rand.NewPCG(1, 2))
		for range 200 {
			deals := []PairedDeal{gaining(r, 300), gaining(r, 300)}
			forfeit(&deals[0])
			c.Add(deals)
		}
		if result := c.Result(); result.Decision != Inconclusive || result.Difference.Verdict != Withheld || c.Decided() {
			t.Errorf("forfeits by %s gave %s and %s", who, result.Decision, result.Difference.Verdict)
		}
	}
}
