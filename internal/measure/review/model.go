package review

import (
	"fmt"
	"slices"

	"cardroom/internal/poker/house"
	"cardroom/room/holdem"
)

// fit is how well each house style foretells one program's decisions.
type fit struct {
	decisions int
	scores    []float64 // Brier's, with the better one higher
	agreement []float64 // the sum of the probabilities of the moves that were made
}

// fitModels gives each opponent that is no house player the style that plays most like it, and says which in words.
func (r *Reviewer) fitModels(pause func() error) (words []string, err error) {
	styles := house.Styles()
	fits := make([]fit, len(r.plan.Entrants))
	for i := range fits {
		fits[i] = fit{scores: make([]float64, len(styles)), agreement: make([]float64, len(styles))}
	}
	err = r.eachDecision(choosingHalf, pause, func(d *decision) error {
		entrant := int(d.hand.entrants[d.seen.Seat])
		if entrant != r.plan.Agent && r.plan.Entrants[entrant].House == "" {
			fits[entrant].add(styles, d)
		}
		return nil
	})
	r.styles = slices.Repeat([]string{referenceStyle}, len(fits))
	for i, f := range fits {
		e := r.plan.Entrants[i]
		switch {
		case i != r.plan.Agent && e.House != "":
			r.styles[i] = e.House
		case f.decisions > 0:
			best := slices.Index(f.scores, slices.Max(f.scores))
			r.styles[i] = styles[best]
			words = append(words, fmt.Sprintf("The answers of %s are a model: it keeps its real cards, and plays on as %s does, "+
				"which makes the same move in %.0f%% of its decisions.",
				e.Name, house.Name(styles[best], 1), 100*f.agreement[best]/float64(f.decisions)))
		}
	}
	return words, err
}

func (f *fit) add(styles []string, d *decision) {
	f.decisions++
	for i, style := range styles {
		chances := map[holdem.Move]float64{}
		for _, option := range house.Policy(style, d.seen) {
			chances[option.Action.Type] += option.P
		}
		f.agreement[i] += chances[d.action.Type]
		f.scores[i] += 2 * chances[d.action.Type]
		for _, move := range []holdem.Move{holdem.Fold, holdem.Check, holdem.Call, holdem.Raise} {
			f.scores[i] -= chances[move] * chances[move]
		}
	}
}
