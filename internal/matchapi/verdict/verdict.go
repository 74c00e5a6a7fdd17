// Package verdict owns the sentences that say how a match, a comparison or a league stands. The terminal prints
// them and the server sends them to pages, so that both say the same. It derives no figure, and sanitizes no text.
package verdict

import (
	"fmt"
	"strings"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
)

// Sentences gives the verdict of some results, the most important sentence first. It has none until a deal counts.
func Sentences(results *matchapi.Results) []string {
	switch {
	case results.Deals == 0:
		return []string{}
	case results.Comparison != nil:
		return ofComparison(results)
	case results.Withheld != "":
		return []string{Withheld(results)}
	case results.League != nil:
		return []string{leader(results.League)}
	}
	var sentences []string
	for _, e := range results.Entrants {
		sentences = append(sentences, ofEntrant(e.Result))
	}
	return sentences
}

// Withheld says why there is no verdict.
func Withheld(results *matchapi.Results) string {
	return "The verdict is withheld: " + results.Withheld + "."
}

// WithMargin writes an estimate as +12.3 ± 4.5, or without the margin if it has no interval.
func WithMargin(e estimate.Estimate) string {
	if e.Low == nil {
		return fmt.Sprintf("%+.1f", e.BBPer100)
	}
	return fmt.Sprintf("%+.1f ± %.1f", e.BBPer100, *e.High-e.BBPer100)
}

// InWords is such as "not yet known".
func InWords(v estimate.Verdict) string { return strings.ReplaceAll(string(v), "_", " ") }

func ofEntrant(r estimate.Result) string {
	sentence := fmt.Sprintf("%s: %s, at %s bb/100", r.Name, InWords(r.Verdict), WithMargin(r.Estimate))
	if r.Verdict == estimate.NotYetKnown {
		sentence += outlook(r.Estimate, r.HandsNeeded)
	}
	if r.Forfeits > 0 {
		sentence += fmt.Sprintf("; it forfeited %d of %d hands", r.Forfeits, r.Played)
	}
	return sentence + "."
}

// outlook is the end of a sentence about a verdict that is not yet known.
func outlook(e estimate.Estimate, handsNeeded *int64) string {
	switch {
	case e.Low == nil:
		return "; " + e.Note
	case handsNeeded == nil:
		return "; at that rate no number of hands would tell"
	}
	return fmt.Sprintf("; at that rate it takes about %d more hands", *handsNeeded)
}
