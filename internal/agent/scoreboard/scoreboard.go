// Package scoreboard owns how a match is shown in a terminal: its progress, its
// table of results, and each entrant's verdict in a sentence. It prints the figures
// that the server gives, and must derive none.
package scoreboard

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/text"
)

func withMargin(e estimate.Estimate) string {
	if e.Low == nil {
		return fmt.Sprintf("%+.1f", e.BBPer100)
	}
	return fmt.Sprintf("%+.1f ± %.1f", e.BBPer100, *e.High-e.BBPer100)
}

// Print writes a match's verdicts and its table of estimates. It ends with the
// command that gives the full report, to which it adds serverFlags.
func Print(out io.Writer, results *matchapi.Results, serverFlags string) error {
	m := &results.Match
	fmt.Fprintf(out, "Match %s, %s: %s, which are %s in %d rotations.\n\n",
		text.Sanitize(m.ID), text.Sanitize(results.Status),
		text.Plural(results.Hands, "hand"), text.Plural(results.Deals, "deal"), m.Rotations())
	for _, r := range results.Entrants {
		fmt.Fprintln(out, text.Sanitize(verdictSentence(r.Result)))
	}
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	row := []string{"\nbb/100, 95% interval"}
	for _, e := range results.Entrants[0].Estimates {
		heading := text.Sanitize(string(e.Estimator))
		if e.Estimator == results.Headline {
			heading += " (headline)"
		}
		row = append(row, heading)
	}
	fmt.Fprintln(table, strings.Join(append(row, "forfeits"), "\t"))
	for _, r := range results.Entrants {
		row = []string{text.Sanitize(r.Name)}
		for _, e := range r.Estimates {
			row = append(row, withMargin(e))
		}
		fmt.Fprintf(table, "%s\t%d\n", strings.Join(row, "\t"), r.Forfeits)
	}
	fmt.Fprintln(table)
	for _, line := range results.Notes {
		fmt.Fprintln(table, text.Sanitize(line))
	}
	if m.Seed != nil && m.SeedKnownBy == "nobody" {
		fmt.Fprintln(table, "To repeat it, add --seed", text.Sanitize(*m.Seed))
	}
	fmt.Fprintln(table, "For the full report: cardroom report", text.Sanitize(m.ID+serverFlags))
	return table.Flush()
}

func verdictSentence(r estimate.Result) string {
	verdict := fmt.Sprintf("%s: %s, at %s bb/100", r.Name, strings.ReplaceAll(string(r.Verdict), "_", " "), withMargin(r.Estimate))
	switch {
	case r.Low == nil:
		verdict += "; " + r.Note
	case r.Verdict != estimate.NotYetKnown:
		// A verdict that is known needs no more hands.
	case r.HandsNeeded == nil:
		verdict += "; at that rate no number of hands would tell"
	default:
		verdict += fmt.Sprintf("; at that rate it takes about %d more hands", *r.HandsNeeded)
	}
	if r.Forfeits > 0 {
		verdict += fmt.Sprintf("; it forfeited %d of %d hands", r.Forfeits, r.Played)
	}
	return verdict + "."
}
