// Package scoreboard owns how a match or a comparison is shown in a terminal: its
// progress, its verdict and its tables of results. It prints the figures
// that the server gives, and must derive none.
package scoreboard

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"cardroom/internal/matchapi"
	"cardroom/internal/matchapi/verdict"
	"cardroom/internal/text"
)

// Print writes the verdicts of a match or a comparison, and its tables of estimates. It
// ends with the command that gives the full report, to which it adds serverFlags.
func Print(out io.Writer, results *matchapi.Results, serverFlags string) error {
	m := &results.Match
	page := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	switch {
	case results.League != nil:
		printRoundRobin(page, results)
	case results.Deals == 0:
		fmt.Fprintf(page, "Match %s, %s: its first deal has not been played in every rotation, so there is no score.\n\n",
			text.Sanitize(m.ID), statusOf(results))
	case results.Comparison != nil:
		printComparison(page, results)
	default:
		printMatch(page, results)
	}
	printUnanswerable(page, m)
	printUsage(page, results)
	printPrograms(page, m)
	for _, line := range results.Notes {
		standsAtTheTop := line == verdict.Withheld(results)
		if !standsAtTheTop {
			fmt.Fprintln(page, text.Sanitize(line))
		}
	}
	if m.Seed != nil && m.SeedKnownBy == "nobody" {
		fmt.Fprintln(page, "To repeat it, add --seed", text.Sanitize(*m.Seed))
	}
	fmt.Fprintln(page, "For the full report: cardroom report", text.Sanitize(m.ID+serverFlags))
	return page.Flush()
}

func printVerdict(out io.Writer, results *matchapi.Results) {
	for _, sentence := range verdict.Sentences(results) {
		fmt.Fprintln(out, text.Sanitize(sentence))
	}
}

// printMatch writes its tables with tabs between the columns.
func printMatch(out io.Writer, results *matchapi.Results) {
	m := &results.Match
	fmt.Fprintf(out, "Match %s, %s: %s, which are %s in %d rotations.\n\n", text.Sanitize(m.ID), statusOf(results),
		text.Plural(results.Hands, "hand"), text.Plural(results.Deals, "deal"), m.Rotations())
	printVerdict(out, results)

	row := []string{"\nbb/100, 95% interval"}
	for _, e := range results.Entrants[0].Estimates {
		heading := text.Sanitize(string(e.Estimator))
		if e.Estimator == results.Headline {
			heading += " (headline)"
		}
		row = append(row, heading)
	}
	fmt.Fprintln(out, strings.Join(append(row, "forfeits"), "\t"))
	for _, r := range results.Entrants {
		row = []string{text.Sanitize(r.Name)}
		for _, e := range r.Estimates {
			row = append(row, verdict.WithMargin(e))
		}
		fmt.Fprintf(out, "%s\t%d\n", strings.Join(row, "\t"), r.Forfeits)
	}
	fmt.Fprintln(out)

	// Between two entrants, the one pair says nothing that the verdicts have not.
	if len(results.Pairs) > 1 {
		for _, p := range results.Pairs {
			fmt.Fprintf(out, "%s less %s\t%s\t%s\n", text.Sanitize(p.A), text.Sanitize(p.B),
				verdict.WithMargin(p.Estimate), text.Sanitize(verdict.InWords(p.Verdict)))
		}
		fmt.Fprintln(out)
	}
}

// printUnanswerable tells the forfeits that were somebody else's failure from an entrant's own.
func printUnanswerable(out io.Writer, m *matchapi.Match) {
	for i, u := range m.Unrecorded {
		if u.UnanswerableTurns > 0 {
			fmt.Fprintf(out, "%s gave up %s through no fault of its own. Their hands are among its forfeits.\n\n",
				text.Sanitize(m.Entrants[i].Name), text.Plural(u.UnanswerableTurns, "turn"))
		}
	}
}

// printPrograms says which versions played.
func printPrograms(out io.Writer, m *matchapi.Match) {
	var programs []string
	for _, e := range m.Entrants {
		if e.House == "" && e.Fingerprint != "" {
			programs = append(programs, e.Name+" "+e.Fingerprint)
		}
	}
	if len(programs) > 0 {
		fmt.Fprintf(out, "Fingerprints: %s.\n", text.Sanitize(strings.Join(programs, ", ")))
	}
}

// statusOf calls a match stopped if it was ended before its last hand, and so cannot be finished.
func statusOf(results *matchapi.Results) string {
	if results.Status == matchapi.Unfinished && results.Match.Ended() {
		return "stopped"
	}
	return text.Sanitize(results.Status)
}
