package calibrate

import (
	"context"
	"math/rand/v2"

	"cardroom/internal/poker/estimate"
)

// Pairing is a heads-up match, with a pool of its deals.
type Pairing struct {
	Name       string
	experiment Experiment
	plan       estimate.Plan
	pool       pool
	truth      map[estimate.Estimator]float64
}

// OrdinaryTables are pairs that play most deals differently. The first is a style against the house's own player of that style.
func (e Experiment) OrdinaryTables(style string) []Table {
	return []Table{
		NewTable(e.Seed+" honesty", BlackBox(style), House(style)),
		e.against("solid", Outsider, 2),
		e.against("solid", CardBlind, 2),
	}
}

// SeldomDifferingTables are pairs that play almost every deal alike.
func (e Experiment) SeldomDifferingTables() []Table {
	return []Table{
		NewTable(e.Seed+" versions", BlackBox(RiverBettor), BlackBox(Opener)),
		NewTable(e.Seed+" versions", BlackBox(Shover), BlackBox(Opener)),
	}
}

// Pairing plays the pool of a heads-up table.
func (e Experiment) Pairing(ctx context.Context, t Table) (*Pairing, error) {
	p, err := e.pool(ctx, t)
	if err != nil {
		return nil, err
	}
	name := t.Players[0].String() + " v " + t.Players[1].String()
	return &Pairing{Name: name, experiment: e, plan: t.Plan(), pool: p, truth: p.truth(t.Plan())}, nil
}

// Coverage is, for each estimator, the percentage of matches of some length whose interval holds the truth.
func (p *Pairing) Coverage(ctx context.Context, hands int64) (map[estimate.Estimator]float64, error) {
	runs, err := eachRun(ctx, p.experiment, func(random *rand.Rand) map[estimate.Estimator]bool {
		match := estimate.NewMatch(p.plan)
		for range hands / 2 {
			d := p.pool.draw(random)
			match.Add(d.seatings, d.hands)
		}
		held := map[estimate.Estimator]bool{}
		for estimator, truth := range p.truth {
			held[estimator] = holds(match.Estimate(0, estimator), truth)
		}
		return held
	})
	coverage := map[estimate.Estimator]float64{}
	for estimator := range p.truth {
		coverage[estimator] = percent(runs, func(held map[estimate.Estimator]bool) bool { return held[estimator] })
	}
	return coverage, err
}

// holds is also true if there is no interval, since nothing false is said.
func holds(e estimate.Estimate, truth float64) bool {
	return e.Low == nil || *e.Low <= truth && truth <= *e.High
}

// Stopping is what happened in matches that were played until decided.
type Stopping struct {
	Truth float64
	// FalseVerdicts is the percentage of matches whose interval left out the truth after any deal at all.
	// Had the truth been zero, those are the matches that could have named a winner.
	FalseVerdicts float64
	Decided       float64 // the percentage of matches
	MedianHands   float64 // to a verdict; a match without one counts as its whole length
}

// Stopping plays matches of at most some length until decided. A program lives for lifeDeals.
func (p *Pairing) Stopping(ctx context.Context, hands, lifeDeals int64) (Stopping, error) {
	plan := p.plan
	plan.UntilDecided = true
	truth := p.truth[plan.Headline]
	erred, err := eachRun(ctx, p.experiment, func(random *rand.Rand) bool {
		match := estimate.NewMatch(plan)
		for range hands / 2 {
			d := p.pool.draw(random)
			match.Add(d.seatings, d.hands)
			if !holds(match.Estimate(0, plan.Headline), truth) {
				return true
			}
		}
		return false
	})
	if err != nil {
		return Stopping{}, err
	}
	plan.LifeDeals = lifeDeals
	type ending struct {
		decided bool
		hands   float64
	}
	endings, err := eachRun(ctx, p.experiment, func(random *rand.Rand) ending {
		match := estimate.NewMatch(plan)
		for match.Deals() < hands/2 && !match.Decided() {
			d := p.pool.draw(random)
			match.Add(d.seatings, d.hands)
		}
		return ending{decided: match.Decided(), hands: float64(2 * match.Deals())}
	})
	if err != nil {
		return Stopping{}, err
	}
	return Stopping{
		Truth:         truth,
		FalseVerdicts: percent(erred, func(wrong bool) bool { return wrong }),
		Decided:       percent(endings, func(e ending) bool { return e.decided }),
		MedianHands:   median(endings, func(e ending) float64 { return e.hands }),
	}, nil
}
