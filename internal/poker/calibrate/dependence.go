package calibrate

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"cardroom/internal/poker/estimate"
)

// Dependence compares the headline's interval with one that takes all deals to be independent.
type Dependence struct {
	Coverage      float64 // a percentage
	NaiveCoverage float64
	MedianWidth   float64 // as a multiple of the naive interval's
}

// dependence plays matches whose deals come in blocks. For each block, newBlock says where its deals are drawn from.
func (e Experiment) dependence(
	ctx context.Context, plan estimate.Plan, truth float64, deals int64, newBlock func(*rand.Rand) func() deal,
) (Dependence, error) {
	blockDeals := max(plan.LifeDeals, plan.RoundDeals)
	naivePlan := plan
	naivePlan.LifeDeals = 0
	naivePlan.RoundDeals = 0
	type intervals struct{ own, naive estimate.Estimate }
	runs, err := eachRun(ctx, e, func(random *rand.Rand) intervals {
		own := estimate.NewMatch(plan)
		naive := estimate.NewMatch(naivePlan)
		for own.Deals() < deals {
			draw := newBlock(random)
			for range min(blockDeals, deals-own.Deals()) {
				d := draw()
				own.Add(d.seatings, d.hands)
				naive.Add(d.seatings, d.hands)
			}
		}
		return intervals{own: own.Estimate(0, plan.Headline), naive: naive.Estimate(0, plan.Headline)}
	})
	if err != nil {
		return Dependence{}, err
	}
	if runs[0].own.Low == nil {
		return Dependence{}, fmt.Errorf("%d deals: %s", deals, runs[0].own.Note)
	}
	return Dependence{
		Coverage:      percent(runs, func(i intervals) bool { return holds(i.own, truth) }),
		NaiveCoverage: percent(runs, func(i intervals) bool { return holds(i.naive, truth) }),
		MedianWidth:   median(runs, func(i intervals) float64 { return (*i.own.High - *i.own.Low) / (*i.naive.High - *i.naive.Low) }),
	}, nil
}

// Learner stands for a program whose lives turn out differently. Against house:solid it plays some
// deals as Outsider, who loses, and the rest as CardBlind, who wins. Each life draws its own share of the two.
type Learner struct {
	experiment    Experiment
	plan          estimate.Plan
	worse, better pool
	truth         float64
}

// Learner plays the two pools.
func (e Experiment) Learner(ctx context.Context) (*Learner, error) {
	table := e.against("solid", Outsider, 2)
	worse, err := e.pool(ctx, table)
	if err != nil {
		return nil, err
	}
	better, err := e.pool(ctx, e.against("solid", CardBlind, 2))
	if err != nil {
		return nil, err
	}
	plan := table.Plan()
	truth := slices.Concat(worse, better).truth(plan)[plan.Headline]
	return &Learner{experiment: e, plan: plan, worse: worse, better: better, truth: truth}, nil
}

// Lives plays matches of some lives each. With a spread of 0 every life has half of
// each style, as in a program that keeps no state. With 1, any share is as likely as another.
func (l *Learner) Lives(ctx context.Context, lives, lifeDeals int64, spread float64) (Dependence, error) {
	plan := l.plan
	plan.LifeDeals = lifeDeals
	return l.experiment.dependence(ctx, plan, l.truth, lives*lifeDeals, func(random *rand.Rand) func() deal {
		share := 0.5 + spread*(random.Float64()-0.5)
		return func() deal {
			if random.Float64() < share {
				return l.better.draw(random)
			}
			return l.worse.draw(random)
		}
	})
}

// DrawnOrder is a table of four at which it matters much who sits beside whom.
type DrawnOrder struct {
	experiment Experiment
	plan       estimate.Plan
	pool       pool
	byOrder    map[string]pool
	truth      float64
}

// DrawnOrder plays the pool of two solid players, an aggressor and a caller.
func (e Experiment) DrawnOrder(ctx context.Context) (*DrawnOrder, error) {
	table := NewTable(e.Seed+" seatings", House("solid"), House("solid"), House("aggressor"), House("caller"))
	p, err := e.pool(ctx, table)
	if err != nil {
		return nil, err
	}
	byOrder := map[string]pool{}
	for _, d := range p {
		byOrder[d.order()] = append(byOrder[d.order()], d)
	}
	plan := table.Plan()
	return &DrawnOrder{experiment: e, plan: plan, pool: p, byOrder: byOrder, truth: p.truth(plan)[plan.Headline]}, nil
}

func (d deal) order() string { return fmt.Sprint(d.seatings[0]) }

// Rounds plays matches of some rounds each.
func (o *DrawnOrder) Rounds(ctx context.Context, rounds, roundDeals int64) (Dependence, error) {
	plan := o.plan
	plan.RoundDeals = roundDeals
	return o.experiment.dependence(ctx, plan, o.truth, rounds*roundDeals, func(random *rand.Rand) func() deal {
		sameOrder := o.byOrder[o.pool.draw(random).order()]
		return func() deal { return sameOrder.draw(random) }
	})
}
