package scoreboard

import (
	"fmt"
	"io"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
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
	if results.Withheld != "" {
		fmt.Fprintln(out, withheldSentence(results))
	} else {
		fmt.Fprintln(out, differenceSentence(c, newName, oldName))
	}
	if m.Gate != nil {
		fmt.Fprintln(out, gateSentence(m.Gate, results))
	}

	fmt.Fprintf(out, "\nbb/100, 95%% interval\t%s\t%s\tdifference\tdeals that differed\n", newName, oldName)
	for _, o := range c.Opponents {
		fmt.Fprintf(out, "against %s\t%s\t%s\t%s\t%d of %d\n", text.Sanitize(o.Name),
			withMargin(o.New), withMargin(o.Old), withMargin(o.Difference.Estimate), o.DealsDiffered, results.Deals)
	}
	fmt.Fprintf(out, "overall\t%s\t%s\t%s\t%d of %d\n", withMargin(results.Entrants[0].Estimate), withMargin(results.Entrants[1].Estimate),
		withMargin(c.Difference.Estimate), c.DealsDiffered, results.Deals*int64(len(c.Opponents)))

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

func differenceSentence(c *estimate.ComparisonResult, newName, oldName string) string {
	d := c.Difference
	switch {
	case c.Hands > 0 && c.DealsDiffered == 0:
		return fmt.Sprintf("%s and %s never differed: they played every deal alike, so the difference is zero.", newName, oldName)
	case d.Verdict == estimate.NotYetKnown && (c.Decision == estimate.Pass || c.Decision == estimate.Fail):
		return fmt.Sprintf("%s less %s: %s bb/100. The gate needed fewer hands than a narrower interval would.",
			newName, oldName, withMargin(d.Estimate))
	case d.Verdict == estimate.Ahead:
		return fmt.Sprintf("%s is better than %s, by %s bb/100.", newName, oldName, withMargin(d.Estimate))
	case d.Verdict == estimate.Behind:
		return fmt.Sprintf("%s is worse than %s, at %s bb/100.", newName, oldName, withMargin(d.Estimate))
	}
	return fmt.Sprintf("%s less %s: not yet known, at %s bb/100%s.",
		newName, oldName, withMargin(d.Estimate), outlook(d.Estimate, c.HandsNeeded))
}

func gateSentence(gate *matchapi.Gate, results *matchapi.Results) string {
	decision := results.Comparison.Decision
	switch {
	case results.Withheld != "":
		return fmt.Sprintf("Gate %v: inconclusive.", gate)
	case decision == estimate.Pass:
		return fmt.Sprintf("Gate %v: pass. The hands fit a difference of %v bb/100 or more far better than one of %v or less.",
			gate, gate.High, gate.Low)
	case decision == estimate.Fail:
		return fmt.Sprintf("Gate %v: fail. The hands fit a difference of %v bb/100 or less far better than one of %v or more.",
			gate, gate.Low, gate.High)
	}
	return fmt.Sprintf("Gate %v: inconclusive. It takes more hands, or bounds that are further apart.", gate)
}
