package scoreboard

import (
	"fmt"
	"io"

	"cardroom/internal/matchapi"
	"cardroom/internal/matchapi/verdict"
	"cardroom/internal/text"
)

// shownDeals is how many of the deals that differed most are printed.
const shownDeals = 5

// printComparison writes its tables with tabs between the columns.
func printComparison(out io.Writer, results *matchapi.Results) {
	m := &results.Match
	c := results.Comparison
	newName := text.Sanitize(m.Entrants[0].Name)
	oldName := text.Sanitize(m.Entrants[1].Name)
	fmt.Fprintf(out, "Comparison %s, %s: %s for each version, against %s.\n\n", text.Sanitize(m.ID), statusOf(results),
		text.Plural(c.Hands, "hand"), text.Plural(int64(len(c.Opponents)), "opponent"))
	printVerdict(out, results)

	fmt.Fprintf(out, "\nbb/100, 95%% interval\t%s\t%s\tdifference\tdeals that differed\n", newName, oldName)
	for _, o := range c.Opponents {
		fmt.Fprintf(out, "against %s\t%s\t%s\t%s\t%d of %d\n", text.Sanitize(o.Name),
			verdict.WithMargin(o.New), verdict.WithMargin(o.Old), verdict.WithMargin(o.Difference.Estimate), o.DealsDiffered, results.Deals)
	}
	fmt.Fprintf(out, "overall\t%s\t%s\t%s\t%d of %d\n",
		verdict.WithMargin(results.Entrants[0].Estimate), verdict.WithMargin(results.Entrants[1].Estimate),
		verdict.WithMargin(c.Difference.Estimate), c.DealsDiffered, results.Deals*int64(len(c.Opponents)))

	if len(c.Largest) > 0 {
		fmt.Fprintf(out, "\nwhere they differed most, in bb\t%s\t%s\n", newName, oldName)
	}
	for _, d := range c.Largest[:min(len(c.Largest), shownDeals)] {
		fmt.Fprintf(out, "deal %d against %s\t%+.1f\t%+.1f\n", d.Deal, text.Sanitize(d.Opponent), d.New, d.Old)
	}
	fmt.Fprintln(out)
	for _, e := range results.Entrants {
		if e.Forfeits > 0 {
			fmt.Fprintf(out, "%s forfeited %d of %d hands.\n", text.Sanitize(e.Name), e.Forfeits, e.Played)
		}
	}
}
