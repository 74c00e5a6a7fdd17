// Package probe owns the measuring of how much a heads-up player can be beaten by. It plays a local
// best response against the player on the engine alone, and scores the hands as those of a match.
// It must know no server, and not how a program is run.
package probe

import (
	"context"
	"encoding/json"
	"runtime"

	"golang.org/x/sync/errgroup"

	"cardroom/internal/poker/estimate"
	"cardroom/room"
)

// ResponderName is what the best responder is called at the table.
const ResponderName = "best-response"

// seats is also the number of hands in a deal, since the responder plays each from both seats.
const seats = 2

// houseDeals is how many deals against a house player are played between two reports of progress.
const houseDeals = 100

// The streets from which the responder may choose its actions. Before that it only checks or calls.
const (
	FromPreflop = "preflop"
	FromTurn    = "turn"
)

// Plan is what a probe fixes before play.
type Plan struct {
	Entrant string // its name
	House   string // its style, if it is a house player
	Rules   room.Rules
	Deals   int64
	From    string
	Seed    string
	Blind   bool // whether the seed was drawn, and so is not known to the entrant's Owner
	// Samples is how many holdings a program is asked about. It is 0 for a house player, which answers for them all.
	Samples int
	// LifeDeals and MaxForfeits are as in [estimate.Plan].
	LifeDeals   int64
	MaxForfeits float64
}

// Probe is the sum of a probe's deals so far.
type Probe struct {
	plan  Plan
	match *estimate.Match // with the responder as its first entrant
	lines lineSums
}

// New returns a probe that has played nothing.
func New(plan Plan) *Probe {
	return &Probe{plan: plan, match: estimate.NewMatch(plan.match()), lines: lineSums{}}
}

func (p *Plan) match() estimate.Plan {
	return estimate.Plan{
		Rules: p.Rules, Entrants: []string{ResponderName, p.Entrant}, Headline: p.headline(),
		LifeDeals: p.LifeDeals, MaxForfeits: p.MaxForfeits,
	}
}

// headline leaves the control variate to house players. Without an entrant's probabilities
// it removes little noise, and against a player as simple as one who always folds it only adds some.
func (p *Plan) headline() estimate.Estimator {
	if p.House == "" {
		return estimate.AllIn
	}
	return estimate.Regression
}

// Play goes on to the last deal, or until the entrant has forfeited too much for any result. The first entrant
// plays the hands in which the responder has seat 0, and the second those with the same cards and the seats swapped.
// A program's hands are played in order. Whenever more deals count, Play calls progress, which may stop it with an error.
func (p *Probe) Play(ctx context.Context, entrants [seats]Entrant, progress func() error) error {
	atOnce := int64(1)
	if p.plan.House != "" {
		atOnce = houseDeals
	}
	for p.match.Deals() < p.plan.Deals && !p.forfeitedTooMuch() {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		if err := p.playDeals(ctx, entrants, min(atOnce, p.plan.Deals-p.match.Deals())); err != nil {
			return err
		}
		if err := progress(); err != nil {
			return err
		}
	}
	return nil
}

// playDeals adds the next deals, all or none.
func (p *Probe) playDeals(ctx context.Context, entrants [seats]Entrant, count int64) error {
	first := p.match.Deals() + 1
	deals := make([][seats]outcome, count)
	var group errgroup.Group // One hand's error does not cut the other short, since its answers may be paid for.
	group.SetLimit(max(seats, runtime.GOMAXPROCS(0)))
	for i := range count {
		for seat, entrant := range entrants {
			group.Go(func() (err error) {
				deals[i][seat], err = p.plan.deal(first+i, seat, entrant).play(ctx)
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, hands := range deals {
		p.match.Add([]estimate.Seating{{0, 1}, {1, 0}}, []estimate.Values{hands[0].values, hands[1].values})
		p.lines.add([seats]played{hands[0].played, hands[1].played}, p.plan.Rules.BigBlind)
	}
	return nil
}

// forfeitedTooMuch reports whether the entrant would be over the limit even if it played every hand that is left.
func (p *Probe) forfeitedTooMuch() bool {
	return p.match.Withheld() && 100*float64(p.match.Results()[1].Forfeits) > p.plan.MaxForfeits*float64(seats*p.plan.Deals)
}

// Standing is what the responder has won so far. It is far cheaper than [Probe.Result].
func (p *Probe) Standing() estimate.Estimate { return p.match.Estimate(0, p.plan.headline()) }

// Result is what a probe has found. Its Estimate is what the responder wins.
type Result struct {
	Entrant string `json:"entrant"`
	estimate.Estimate
	Bound     string              `json:"bound"`   // always "lower"
	Verdict   estimate.Verdict    `json:"verdict"` // of the responder
	Complete  bool                `json:"complete"`
	Forfeits  int64               `json:"forfeits"` // the entrant's
	Lines     []Line              `json:"lines"`
	Estimates []estimate.Estimate `json:"estimates"`
	From      string              `json:"from"`
	Holdings  int                 `json:"holdings_sampled,omitempty"`
	StackBB   float64             `json:"stack_bb"`
	Seed      string              `json:"seed,omitempty"` // once it is complete
}

// Result gives the figures so far.
func (p *Probe) Result() Result {
	results := p.match.Results()
	r := Result{
		Entrant: p.plan.Entrant, Estimate: results[0].Estimate, Bound: "lower", Verdict: results[0].Verdict,
		Complete: p.match.Deals() == p.plan.Deals, Forfeits: results[1].Forfeits, Lines: p.lines.list(p.match.Deals()),
		Estimates: results[0].Estimates, From: p.plan.From, Holdings: p.plan.Samples,
		StackBB: float64(p.plan.Rules.Stack) / float64(p.plan.Rules.BigBlind),
	}
	if r.Complete {
		r.Seed = p.plan.Seed
	}
	return r
}

// saved is a Probe as JSON.
type saved struct {
	Seed  string
	Match json.RawMessage
	Lines lineSums
}

// Save encodes the sum so far, with the seed. Only the same build should resume it.
func (p *Probe) Save() ([]byte, error) {
	match, err := p.match.Save()
	if err != nil {
		return nil, err
	}
	return json.Marshal(saved{Seed: p.plan.Seed, Match: match, Lines: p.lines})
}

// Resume undoes [Probe.Save], given the same plan. The saved seed takes the place of the plan's.
func Resume(plan Plan, encoded []byte) (*Probe, error) {
	state := saved{Lines: lineSums{}}
	if err := json.Unmarshal(encoded, &state); err != nil {
		return nil, err
	}
	plan.Seed = state.Seed
	match, err := estimate.ResumeMatch(plan.match(), state.Match)
	return &Probe{plan: plan, match: match, lines: state.Lines}, err
}
