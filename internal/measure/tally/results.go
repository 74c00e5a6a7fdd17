package tally

import (
	"fmt"
	"strings"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
)

// Results gives the figures of the deals that have been added.
func (t *Tally) Results() matchapi.Results {
	m := t.match
	results := matchapi.Results{
		Match:      *m,
		Derived:    true,
		ScoredWith: Version(m),
		Deals:      t.Deals(),
		Hands:      t.Deals() * m.Rotations(),
		Headline:   m.Headline,
	}
	for i, result := range t.sum.Results() {
		results.Entrants = append(results.Entrants, matchapi.EntrantResult{Result: result, Fingerprint: m.Entrants[i].Fingerprint})
	}
	switch sum := t.sum.(type) {
	case *estimate.Match:
		results.Pairs = sum.Pairs()
	case *estimate.Comparison:
		results.Comparison = new(sum.Result())
		difference := results.Comparison.Difference
		results.Pairs = []estimate.Pair{
			{A: m.Entrants[0].Name, B: m.Entrants[1].Name, Estimate: difference.Estimate, Verdict: difference.Verdict},
		}
	case *estimate.RoundRobin:
		results.League = new(sum.Standings())
		results.Pairs = []estimate.Pair{}
		for _, meeting := range results.League.Pairs {
			results.Pairs = append(results.Pairs, meeting.Pair)
		}
	}
	if t.sum.Withheld() {
		results.Withheld = whyWithheld(&results)
	}
	results.Status = t.status(results.Entrants[0].Verdict)
	results.Notes = append(designNotes(m), readingNotes(&results)...)
	return results
}

func (t *Tally) status(first estimate.Verdict) string {
	hasVerdict := first == estimate.Ahead || first == estimate.Behind
	switch {
	case t.sum.Decided(), stoppedByEarlierRule(t.match) && t.match.UntilDecided && hasVerdict:
		return matchapi.Decided
	case t.Deals() == t.match.Deals():
		return matchapi.Complete
	}
	return matchapi.Unfinished
}

func whyWithheld(results *matchapi.Results) string {
	allowed := results.Match.MaxForfeits
	var over []string
	for _, e := range results.Entrants {
		if float64(e.Forfeits)*100 > allowed*float64(e.Played) {
			over = append(over, fmt.Sprintf("%s forfeited %d of %d hands", e.Name, e.Forfeits, e.Played))
		}
	}
	return fmt.Sprintf("%s, and the match allows %v%%", strings.Join(over, ", "), allowed)
}

// designNotes say how the match was played.
func designNotes(m *matchapi.Match) []string {
	notes := []string{"Nobody knew the seed during play: the server drew it."}
	if !m.Blind() {
		notes[0] = "The match's Owner chose the seed, so play was not blind. No entrant was given it."
	}
	notes = append(notes, "Every deal is played once in each rotation. An Agent that shares memory between rotations voids the result.")
	if life := lifeDeals(m); life > 0 {
		notes = append(notes, fmt.Sprintf("A program's process lives for up to %d hands.", life))
	}
	if m.ScheduleVersion == matchapi.ScheduleByRound && m.Seats() > 2 {
		notes = append(notes, "The entrants kept the same neighbours throughout, which can favour one of them.")
	}
	return notes
}

// readingNotes say how to take the figures.
func readingNotes(results *matchapi.Results) []string {
	m := &results.Match
	var notes []string
	if m.ValueVersion != estimate.Version {
		notes = append(notes, fmt.Sprintf("The match was declared under version %s of the estimators, and is scored by this build's, version %s.",
			m.ValueVersion, estimate.Version))
	}
	if !KnowsHouse(m) {
		notes = append(notes, fmt.Sprintf("The match declared house %s, and this build has %s. The house's own luck is left in the figures.",
			m.HouseVersion, house.Version(m.HouseStyles()...)))
	}
	if m.UntilDecided || m.Gate != nil {
		notes = append(notes, "The headline's interval is wider, so as to hold wherever the match stops. The others assume a fixed length.")
	} else if results.Status == matchapi.Unfinished {
		notes = append(notes, "The match is unfinished. Its intervals hold only if where it stopped did not depend on them.")
	}
	if life := lifeDeals(m); life > 0 && results.Status != matchapi.Unfinished && results.Deals%life != 0 {
		notes = append(notes, fmt.Sprintf("The last processes had only %d of their %d hands, which counts against a program that learns.",
			results.Deals%life, life))
	}
	if results.Withheld != "" {
		notes = append(notes, "The verdict is withheld: "+results.Withheld+".")
	}
	return notes
}
