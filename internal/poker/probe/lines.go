package probe

import (
	"cmp"
	"fmt"
	"slices"

	"cardroom/internal/poker/estimate"
	"cardroom/observation"
	"cardroom/room/holdem"
)

// Line is one way in which the responder played, and what it really won in those hands. Every hand has one line.
type Line struct {
	Line string `json:"line"`
	estimate.Rate
	Hands  int64  `json:"hands"`
	Folded *int64 `json:"entrant_folded"` // how often at once; nil for a line with no bet or raise
}

// raise is the responder's first bet or raise, after which its hand's line is named.
type raise struct {
	words string
	index int // in the hand's history
}

func describeRaise(o *observation.Observation, legal holdem.Legal, chosen prospect) string {
	size := "the pot"
	if chosen.action.To == legal.MaxRaise {
		size = "all in"
	}
	purpose := "for value"
	if chosen.equity < 0.5 {
		purpose = "as a bluff"
	}
	answers := len(o.History) > 0 && o.History[len(o.History)-1].Street == o.Street
	switch {
	case len(o.Board) == 0 && !answers:
		return fmt.Sprintf("opens %s before the flop, %s", size, purpose)
	case len(o.Board) == 0 && legal.Call == 0:
		return fmt.Sprintf("raises %s over a limp, %s", size, purpose)
	case len(o.Board) == 0:
		return fmt.Sprintf("re-raises %s before the flop, %s", size, purpose)
	case legal.Call > 0:
		return fmt.Sprintf("raises %s over a %s bet, %s", size, o.Street, purpose)
	case answers:
		return fmt.Sprintf("bets %s when checked to on the %s, %s", size, o.Street, purpose)
	}
	return fmt.Sprintf("bets %s when first to act on the %s, %s", size, o.Street, purpose)
}

// played is the line of one hand.
type played struct {
	line           string
	raised, folded bool
	net            int64
}

// lineOf takes the responder's Observation of a hand that is over.
func lineOf(end *observation.Observation, first *raise) played {
	p := played{net: end.Result.Net[end.Seat], line: "checks or calls to the showdown"}
	last := len(end.History) - 1
	endsInFold := last >= 0 && end.History[last].Type == holdem.Fold
	switch {
	case first != nil:
		p.line = first.words
		p.raised = true
		p.folded = endsInFold && last == first.index+1
	case endsInFold && end.History[last].Seat == end.Seat:
		p.line = "never bets, and folds"
	case endsInFold:
		p.line = "never bets, and the entrant folds"
	}
	return p
}

// lineSums has the sums of each line so far, by its words.
type lineSums map[string]lineSum

type lineSum struct {
	Won           estimate.Share
	Hands, Folded int64
	Raised        bool
}

// add takes in both hands of a deal.
func (sums lineSums) add(hands [seats]played, bigBlind int64) {
	won := map[string]int64{}
	for _, hand := range hands {
		won[hand.line] += hand.net
		sum := sums[hand.line]
		sum.Hands++
		sum.Raised = hand.raised
		if hand.folded {
			sum.Folded++
		}
		sums[hand.line] = sum
	}
	for line, chips := range won {
		sum := sums[line]
		sum.Won.Add(float64(chips) / float64(bigBlind))
		sums[line] = sum
	}
}

// list puts the line that won most first. It is empty while there are too few deals for an interval.
func (sums lineSums) list(deals int64) []Line {
	lines := []Line{}
	if deals < estimate.MinSamples {
		return lines
	}
	for words, sum := range sums {
		line := Line{Line: words, Rate: sum.Won.Rate(deals, seats*deals), Hands: sum.Hands}
		if sum.Raised {
			line.Folded = &sum.Folded
		}
		lines = append(lines, line)
	}
	slices.SortFunc(lines, func(a, b Line) int { return cmp.Or(cmp.Compare(b.BBPer100, a.BBPer100), cmp.Compare(a.Line, b.Line)) })
	return lines
}
