package scoreboard

import (
	"fmt"
	"io"
	"math"
	"text/tabwriter"

	"cardroom/internal/matchapi/verdict"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/probe"
	"cardroom/internal/text"
)

// shownLines is how many of a probe's lines are printed. Its JSON has them all.
const shownLines = 5

// PrintProbe writes what a best response won, and the lines that won most.
func PrintProbe(out io.Writer, r *probe.Result, drewSeed bool) error {
	page := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	status := "complete"
	if !r.Complete {
		status = "unfinished"
	}
	from := "from the first action"
	if r.From == probe.FromTurn {
		from = "from the turn on"
	}
	fmt.Fprintf(page, "Probe of %s, %s: %s at %g big blinds, responding %s.\n\n",
		r.Entrant, status, text.Plural(r.Hands, "hand"), r.StackBB, from)
	fmt.Fprintln(page, probeVerdict(r))
	if r.Verdict != estimate.Withheld {
		printLines(page, r.Lines)
	}
	fmt.Fprintln(page)
	if r.Holdings > 0 {
		fmt.Fprintf(page, "It asked what %s would do with a sample of holdings, and kept %d that played alike.\n", r.Entrant, r.Holdings)
	}
	if r.From == probe.FromTurn && r.Verdict != estimate.Withheld {
		fmt.Fprintln(page, "It only checked or called before the turn. Against some players, --from preflop wins more.")
	}
	if r.Seed != "" && drewSeed {
		fmt.Fprintln(page, "To repeat it, add --seed", r.Seed)
	}
	return page.Flush()
}

func probeVerdict(r *probe.Result) string {
	won := fmt.Sprintf("The best response wins %s bb/100", verdict.WithMargin(r.Estimate))
	if r.Forfeits > 0 {
		won += fmt.Sprintf(", with %s forfeited to it", text.Plural(r.Forfeits, "hand"))
	}
	switch {
	case r.Verdict == estimate.Withheld:
		return fmt.Sprintf("The result is withheld: %s forfeited %d of %d hands.", r.Entrant, r.Forfeits, r.Hands)
	case r.Low == nil:
		return won + "; " + r.Note + "."
	case r.Verdict == estimate.Ahead:
		return fmt.Sprintf("%s.\nThat is a lower bound: %s can be beaten by at least %.0f bb/100, and perhaps by far more.",
			won, r.Entrant, math.Floor(*r.Low))
	}
	return fmt.Sprintf("%s.\nIt has found no sure way to win. That is only a lower bound, and a better player may still beat %s.",
		won, r.Entrant)
}

func printLines(out io.Writer, lines []probe.Line) {
	for i, line := range lines[:min(len(lines), shownLines)] {
		if line.BBPer100 <= 0 {
			return
		}
		if i == 0 {
			fmt.Fprintln(out, "\nthe lines that won most\tbb/100\thands\tthe entrant folded")
		}
		folded := "-"
		if line.Folded != nil {
			folded = fmt.Sprintf("%.0f%%", 100*float64(*line.Folded)/float64(line.Hands))
		}
		fmt.Fprintf(out, "%s\t%+.1f ± %.1f\t%d\t%s\n", line.Line, line.BBPer100, line.High-line.BBPer100, line.Hands, folded)
	}
}
