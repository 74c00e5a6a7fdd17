package estimate

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"sort"

	"cardroom/room"
)

// listedDeals is how many deals a comparison names as those where the versions differed most.
const listedDeals = 10

// ComparisonPlan is what a comparison of two versions fixes before play. Each version plays
// each opponent heads-up. The versions get the same cards, and each opponent has cards of its own.
type ComparisonPlan struct {
	Rules     room.Rules
	New, Old  string
	Opponents []string
	Headline  Estimator
	// Deals is the most deals that a version plays against each opponent.
	Deals int64
	// The next three are as in a [Plan]. UntilDecided waits for a verdict on the overall difference.
	LifeDeals    int64
	MaxForfeits  float64
	UntilDecided bool
	// Gate, if there is one, stops the comparison as soon as it decides.
	Gate *Gate
}

// PairedDeal is one deal against one opponent, as each version played it: first from seat 0, and then from seat 1.
type PairedDeal struct {
	New, Old [2]Values
}

// Difference is how much more the new version wins than the old.
type Difference struct {
	Estimate
	Verdict Verdict `json:"verdict" enum:"ahead,behind,not_yet_known,withheld"`
}

// OpponentResult is how the two versions did against one opponent.
type OpponentResult struct {
	Name          string     `json:"name"`
	Difference    Difference `json:"difference" doc:"New less old."`
	New           Estimate   `json:"new"`
	Old           Estimate   `json:"old"`
	DealsDiffered int64      `json:"deals_differed" doc:"Deals that were not played alike."`
}

// DifferingDeal is a deal that was not played alike with the two versions.
type DifferingDeal struct {
	Opponent string  `json:"opponent"`
	Deal     int64   `json:"deal" doc:"Counted from 1, for each opponent."`
	Rotation int     `json:"rotation" doc:"The versions' seat in the hand of the two that differed more."`
	New      float64 `json:"new_bb" doc:"What the new version won over both rotations, in big blinds."`
	Old      float64 `json:"old_bb"`
}

func (d DifferingDeal) size() float64 { return math.Abs(d.New - d.Old) }

// ComparisonResult is how a new version has done beside an old one.
type ComparisonResult struct {
	Difference    Difference       `json:"difference" doc:"New less old, as the mean over the opponents."`
	Hands         int64            `json:"hands" doc:"Played by each version."`
	HandsNeeded   *int64           `json:"hands_needed" nullable:"true" doc:"About how many more a verdict takes, if the estimate holds."`
	Decision      Decision         `json:"decision,omitempty" enum:"pass,fail,inconclusive" doc:"Only with a gate."`
	Estimates     []Estimate       `json:"estimates" doc:"The difference by every estimator, noisiest first."`
	Opponents     []OpponentResult `json:"opponents"`
	DealsDiffered int64            `json:"deals_differed" doc:"Deals that were not played alike. If 0, the versions never differed."`
	Largest       []DifferingDeal  `json:"largest_differences" doc:"Up to ten deals, the largest difference in chips first."`
	Curve         []Point          `json:"curve,omitempty" doc:"The difference over time, at up to 200 evenly spaced points."`
}

// Comparison sums up a comparison, a deal at a time and in constant space.
type Comparison struct {
	plan     ComparisonPlan
	overall  *method
	each     *method // for the figures of one opponent
	opposing *method // for an opponent's own result, against both versions
	state    comparisonState
}

type comparisonState struct {
	Difference player
	Opponents  []opponent
	Largest    []DifferingDeal
	New, Old   player
}

// opponent is the sums of both versions against one opponent.
type opponent struct {
	Regression           regression // fitted to the difference, and shared by the versions
	Difference, New, Old tally
	Own                  player
	Differed             int64
}

// NewComparison returns the sum of no deals.
func NewComparison(plan ComparisonPlan) *Comparison {
	each := headsUpMethod(plan.Rules, plan.Headline, plan.LifeDeals)
	if plan.Gate != nil || plan.UntilDecided {
		each.rule = confidenceSequence{risk: risk}
	}
	overall := each
	overall.rawHands = int64(len(plan.Opponents))
	overall.hands = 2 * overall.rawHands
	overall.floor = floorOver(plan.Rules, 2*len(plan.Opponents))
	opposing := each
	opposing.hands = 4
	state := comparisonState{Opponents: make([]opponent, len(plan.Opponents))}
	return &Comparison{plan: plan, overall: &overall, each: &each, opposing: &opposing, state: state}
}

var headsUp = CyclicSeatings(2)

// Add takes in the next deal against every opponent, in the plan's order.
func (c *Comparison) Add(deals []PairedDeal) {
	var newer, older entry
	var reach float64
	share := 1 / float64(len(deals))
	for i := range deals {
		o := &c.state.Opponents[i]
		newAgainst, oldAgainst := c.addAgainst(o, &deals[i])
		newer.include(newAgainst, share)
		older.include(oldAgainst, share)
		reach = max(reach, share*o.Difference.Reach)

		rotation, differed := deals[i].mostDifferent()
		if differed {
			o.Differed++
			c.list(DifferingDeal{
				Opponent: c.plan.Opponents[i], Deal: o.Difference.samples(), Rotation: rotation,
				New: float64(newAgainst.net) / c.each.bigBlind, Old: float64(oldAgainst.net) / c.each.bigBlind,
			})
		}
	}
	c.state.New.add(c.overall, newer, reach)
	c.state.Old.add(c.overall, older, reach)
	c.state.Difference.add(c.overall, entry{net: newer.net - older.net, values: newer.values.minus(older.values)}, reach)
}

// addAgainst takes in one opponent's deal, and returns what it was worth to each version.
func (c *Comparison) addAgainst(o *opponent, deal *PairedDeal) (newer, older entry) {
	const version, rival = 0, 1
	bigBlind := c.each.bigBlind
	reach := max(mostWagered(deal.New[:], bigBlind), mostWagered(deal.Old[:], bigBlind))
	newWon := winningsOf(version, headsUp, deal.New[:], 0, bigBlind)
	oldWon := winningsOf(version, headsUp, deal.Old[:], 0, bigBlind)
	newer = o.Regression.value(newWon)
	older = o.Regression.value(oldWon)
	o.New.add(c.each, newer.values, reach)
	o.Old.add(c.each, older.values, reach)
	o.Difference.add(c.each, newer.values.minus(older.values), reach)

	bothVersions := slices.Concat(deal.New[:], deal.Old[:])
	rivalWon := winningsOf(rival, slices.Repeat(headsUp, 2), bothVersions, 0, bigBlind)
	o.Own.add(c.opposing, o.Regression.value(rivalWon), reach)

	o.Regression.learn(newWon.sample.minus(oldWon.sample))
	return newer, older
}

// mostDifferent finds the rotation whose chips differ most, of those that were not played alike.
func (d *PairedDeal) mostDifferent() (rotation int, differed bool) {
	var largest int64
	for i := range d.New {
		gap := d.New[i].seats[i].net - d.Old[i].seats[i].net
		gap = max(gap, -gap)
		if gap > largest || !differed && d.New[i].actions != d.Old[i].actions {
			rotation = i
			largest = gap
			differed = true
		}
	}
	return rotation, differed
}

// list keeps a deal if it is among the largest. Of equal ones, the earliest comes first.
func (c *Comparison) list(deal DifferingDeal) {
	largest := c.state.Largest
	at := sort.Search(len(largest), func(i int) bool { return largest[i].size() < deal.size() })
	largest = slices.Insert(largest, at, deal)
	c.state.Largest = largest[:min(len(largest), listedDeals)]
}

// Deals is how many deals have been added against each opponent.
func (c *Comparison) Deals() int64 { return c.state.Difference.Tally.samples() }

// Withheld reports whether a version or an opponent has forfeited more of its hands so far than the plan allows.
func (c *Comparison) Withheld() bool {
	allowed := c.plan.MaxForfeits
	if tooManyForfeits(max(c.state.New.Forfeits, c.state.Old.Forfeits), c.Deals()*c.overall.hands, allowed) {
		return true
	}
	opponentHands := c.Deals() * c.opposing.hands
	return slices.ContainsFunc(c.state.Opponents, func(o opponent) bool { return tooManyForfeits(o.Own.Forfeits, opponentHands, allowed) })
}

// Decided reports whether the plan says to stop. That is only ever at the end of a life of the programs, or of the last deal.
func (c *Comparison) Decided() bool {
	if c.plan.UntilDecided && c.overall.mayStop(c.Deals()) && !c.Withheld() {
		return c.state.Difference.Tally.verdict(c.overall) != NotYetKnown
	}
	return c.decision() != Inconclusive
}

func (c *Comparison) decision() Decision {
	looks := c.overall.mayStop(c.Deals()) || c.Deals() == c.plan.Deals
	if c.plan.Gate == nil || !looks || c.Withheld() {
		return Inconclusive
	}
	return c.plan.Gate.decide(c.state.Difference.Tally.summary(c.overall, c.plan.Headline))
}

// Result is the comparison so far. With a gate, the headline's intervals hold wherever it stopped.
func (c *Comparison) Result() ComparisonResult {
	overall := &c.state.Difference.Tally
	result := ComparisonResult{
		Difference: c.difference(c.overall, overall), Hands: c.Deals() * c.overall.hands, Estimates: overall.estimates(c.overall),
		Largest: append([]DifferingDeal{}, c.state.Largest...), Curve: c.state.Difference.curve(c.overall),
	}
	if !c.Withheld() && c.decision() == Inconclusive { // A gate that has decided needs no more hands.
		result.HandsNeeded = overall.handsNeeded(c.overall)
	}
	if c.plan.Gate != nil {
		result.Decision = c.decision()
	}
	for i, name := range c.plan.Opponents {
		o := &c.state.Opponents[i]
		result.DealsDiffered += o.Differed
		result.Opponents = append(result.Opponents, OpponentResult{
			Name: name, Difference: c.difference(c.each, &o.Difference), DealsDiffered: o.Differed,
			New: o.New.estimate(c.each, c.plan.Headline), Old: o.Old.estimate(c.each, c.plan.Headline),
		})
	}
	return result
}

// Results gives each entrant's own winnings: the new version's, the old one's, and then the opponents'.
func (c *Comparison) Results() []Result {
	results := []Result{c.state.New.result(c.overall, c.plan.New), c.state.Old.result(c.overall, c.plan.Old)}
	for i, name := range c.plan.Opponents {
		results = append(results, c.state.Opponents[i].Own.result(c.opposing, name))
	}
	if c.Withheld() {
		withhold(results)
	}
	return results
}

func (c *Comparison) difference(m *method, t *tally) Difference {
	d := Difference{Estimate: t.estimate(m, m.headline), Verdict: t.verdict(m)}
	if c.Withheld() {
		d.Verdict = Withheld
	}
	return d
}

// Save encodes the sum so far. Only the same [Version] can resume it.
func (c *Comparison) Save() ([]byte, error) { return json.Marshal(c.state) }

// ResumeComparison undoes [Comparison.Save], given the same plan.
func ResumeComparison(plan ComparisonPlan, saved []byte) (*Comparison, error) {
	c := NewComparison(plan)
	if err := json.Unmarshal(saved, &c.state); err != nil {
		return nil, err
	}
	if len(c.state.Opponents) != len(plan.Opponents) {
		return nil, errors.New("the saved sum is of another number of opponents")
	}
	return c, nil
}
