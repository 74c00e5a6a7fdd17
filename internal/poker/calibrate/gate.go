package calibrate

import (
	"context"
	"math/rand/v2"

	"cardroom/internal/poker/estimate"
)

// Versions is a new and an old version, with a pool of their deals against each opponent.
type Versions struct {
	Truth    float64 // new less old
	Differed float64 // the percentage of deals that were not played alike

	experiment Experiment
	plan       estimate.ComparisonPlan
	pools      [][]estimate.PairedDeal
}

// Versions plays two styles, as black boxes, against some styles of the house.
func (e Experiment) Versions(ctx context.Context, newStyle, oldStyle string, opponents []string) (*Versions, error) {
	v := &Versions{experiment: e, plan: estimate.ComparisonPlan{Opponents: opponents, Headline: estimate.Regression}}
	for _, opponent := range opponents {
		table := NewTable(e.Seed+" gate "+opponent, BlackBox(newStyle), House(opponent))
		v.plan.Rules = table.Rules
		newer, err := e.pool(ctx, table)
		if err != nil {
			return nil, err
		}
		older, err := e.pool(ctx, NewTable(table.Seed, BlackBox(oldStyle), House(opponent)))
		if err != nil {
			return nil, err
		}
		paired := make([]estimate.PairedDeal, len(newer))
		for i := range paired {
			paired[i] = estimate.PairedDeal{New: [2]estimate.Values(newer[i].hands), Old: [2]estimate.Values(older[i].hands)}
		}
		v.pools = append(v.pools, paired)
	}
	whole := estimate.NewComparison(v.plan)
	for i := range truthPasses * e.PoolDeals {
		v.add(whole, func() int64 { return i % e.PoolDeals })
	}
	result := whole.Result()
	v.Truth = result.Difference.BBPer100
	v.Differed = 100 * float64(result.DealsDiffered) / float64(result.Hands/2)
	return v, nil
}

// add takes one deal from each opponent's pool.
func (v *Versions) add(comparison *estimate.Comparison, pick func() int64) {
	deals := make([]estimate.PairedDeal, len(v.pools))
	for opponent, paired := range v.pools {
		deals[opponent] = paired[pick()]
	}
	comparison.Add(deals)
}

// GateOutcome is what a gate decided, in percentages of the runs.
type GateOutcome struct {
	Passed, Failed float64
	MedianHands    float64 // of each version
	Coverage       float64 // of the interval that is given when it stops
}

// Gate runs comparisons of at most some hands for each version. A program lives for lifeDeals.
func (v *Versions) Gate(ctx context.Context, gate estimate.Gate, hands, lifeDeals int64) (GateOutcome, error) {
	plan := v.plan
	plan.Gate = &gate
	plan.LifeDeals = lifeDeals
	plan.Deals = hands / int64(2*len(v.pools))
	runs, err := eachRun(ctx, v.experiment, func(random *rand.Rand) estimate.ComparisonResult {
		comparison := estimate.NewComparison(plan)
		for comparison.Deals() < plan.Deals && !comparison.Decided() {
			v.add(comparison, func() int64 { return random.Int64N(v.experiment.PoolDeals) })
		}
		return comparison.Result()
	})
	if err != nil {
		return GateOutcome{}, err
	}
	return GateOutcome{
		Passed:      percent(runs, func(r estimate.ComparisonResult) bool { return r.Decision == estimate.Pass }),
		Failed:      percent(runs, func(r estimate.ComparisonResult) bool { return r.Decision == estimate.Fail }),
		MedianHands: median(runs, func(r estimate.ComparisonResult) float64 { return float64(r.Hands) }),
		Coverage:    percent(runs, func(r estimate.ComparisonResult) bool { return holds(r.Difference.Estimate, v.Truth) }),
	}, nil
}
