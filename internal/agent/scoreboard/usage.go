package scoreboard

import (
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"cardroom/internal/matchapi"
	"cardroom/internal/matchapi/verdict"
	"cardroom/internal/text"
)

// printUsage puts what the entrants' decisions took beside their scores, with tabs between the columns.
func printUsage(out io.Writer, results *matchapi.Results) {
	if results.AlwaysFold == nil {
		return
	}
	fmt.Fprintln(out, "what it took\tbb/100\tlegal actions\ttokens in\ttokens out\tcost\tmedian time\t95th percentile")
	for _, e := range results.Entrants {
		u := e.Usage
		if u == nil {
			continue
		}
		output := humanize.Comma(u.OutputTokens)
		if u.ReasoningTokens > 0 {
			output += " (" + humanize.Comma(u.ReasoningTokens) + " reasoning)"
		}
		score := "-"
		if results.Deals > 0 {
			score = verdict.WithMargin(e.Estimate)
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", text.Sanitize(e.Name), score, legalRate(u),
			humanize.Comma(u.InputTokens), output, text.Cost(u.Cost), text.Duration(u.MedianMS), text.Duration(u.P95MS))
	}
	fmt.Fprintf(out, "Folding every hand, and so losing every blind, scores %+.1f bb/100.\n\n", *results.AlwaysFold)
}

func legalRate(u *matchapi.Usage) string {
	return percentage(u.LegalActionRate) + " of " + humanize.Comma(u.Attempts)
}

// percentage never rounds up to 100%, which would hide a mistake.
func percentage(share float64) string {
	percent := 100 * share
	if percent < 100 {
		percent = min(percent, 99.9)
	}
	return fmt.Sprintf("%.1f%%", percent)
}
