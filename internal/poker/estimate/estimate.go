// Package estimate owns the statistics of winnings: from finished hands to big
// blinds per 100, with an interval and a verdict. It is pure, keeps no hand,
// and must not know where hands come from or who may see their cards.
package estimate

import "slices"

// Estimator names one way to measure winnings. All have the same
// expectation, and differ in how much luck they leave in.
type Estimator string

// The estimators, noisiest first.
const (
	Raw            Estimator = "raw"             // chips won, in one hand of each deal
	Duplicate      Estimator = "duplicate"       // chips won, over every rotation of each deal
	AllIn          Estimator = "all_in"          // the same, with all-in pots shared by equity
	ControlVariate Estimator = "control_variate" // less the luck of every card and every house decision
	Regression     Estimator = "regression"      // the same, with each kind of luck weighted to suit these players
)

const estimatorCount = 5

var estimators = [estimatorCount]Estimator{Raw, Duplicate, AllIn, ControlVariate, Regression}

// Estimators lists them all, noisiest first.
func Estimators() []Estimator { return slices.Clone(estimators[:]) }

// Verdict says which side of zero an interval is on.
type Verdict string

// Every verdict.
const (
	Ahead       Verdict = "ahead"
	Behind      Verdict = "behind"
	NotYetKnown Verdict = "not_yet_known"
	Withheld    Verdict = "withheld" // Too many hands were forfeited for the figures to say who plays better.
)

// Estimate is a rate of winning, with its 95% interval if there can be one.
type Estimate struct {
	Estimator Estimator `json:"estimator" enum:"raw,duplicate,all_in,control_variate,regression"`
	BBPer100  float64   `json:"bb_per_100" doc:"Big blinds won per 100 hands."`
	Low       *float64  `json:"low" nullable:"true" doc:"Null when there are too few hands for an interval."`
	High      *float64  `json:"high" nullable:"true"`
	Hands     int64     `json:"hands" doc:"The hands that it rests on."`
	Samples   int64     `json:"samples" doc:"The independent units among them: deals in a match, hands in a Room."`
	Deviation float64   `json:"deviation_bb" doc:"Standard deviation for one hand played, in big blinds."`
	Note      string    `json:"note,omitempty" doc:"Why there is no interval, or what to know in reading it."`
}

func (e *Estimate) addNote(note string) {
	if e.Note != "" {
		e.Note += "; "
	}
	e.Note += note
}

// Pair is how much more one entrant of a match wins than another.
type Pair struct {
	A string `json:"a"`
	B string `json:"b"`
	Estimate
	Verdict Verdict `json:"verdict" enum:"ahead,behind,not_yet_known,withheld" doc:"Of a, beside b."`
}

// Result is how one player has done. Its own Estimate is the headline.
type Result struct {
	Name string `json:"name"`
	Estimate
	Verdict     Verdict    `json:"verdict" enum:"ahead,behind,not_yet_known,withheld"`
	HandsNeeded *int64     `json:"hands_needed" nullable:"true" doc:"About how many more hands a verdict takes, if the estimate holds."`
	Played      int64      `json:"hands_played"`
	Net         int64      `json:"net" doc:"Chips won over all hands played."`
	Forfeits    int64      `json:"forfeits" doc:"Hands in which it timed out. They count in every estimate."`
	Estimates   []Estimate `json:"estimates" doc:"Every estimate that is available, noisiest first."`
	Curve       []Point    `json:"curve,omitempty" doc:"Winnings over time, at up to 200 evenly spaced points."`
}

// Point is a place on a winnings curve. Its figures are totals in big blinds.
type Point struct {
	Hands     int64    `json:"hands"`
	Won       float64  `json:"won_bb" doc:"What was really won."`
	Estimated float64  `json:"estimated_bb" doc:"The headline estimate, times the hands."`
	Low       *float64 `json:"low_bb" nullable:"true"`
	High      *float64 `json:"high_bb" nullable:"true"`
}
