package verdict

import (
	"fmt"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
)

func ofComparison(results *matchapi.Results) []string {
	m := &results.Match
	sentences := []string{differenceSentence(results.Comparison, m.Entrants[0].Name, m.Entrants[1].Name)}
	if results.Withheld != "" {
		sentences[0] = Withheld(results)
	}
	if m.Gate != nil {
		sentences = append(sentences, gateSentence(m.Gate, results))
	}
	return sentences
}

func differenceSentence(c *estimate.ComparisonResult, newName, oldName string) string {
	d := c.Difference
	switch {
	case c.Hands > 0 && c.DealsDiffered == 0:
		return fmt.Sprintf("%s and %s never differed: they played every deal alike, so the difference is zero.", newName, oldName)
	case d.Verdict == estimate.NotYetKnown && (c.Decision == estimate.Pass || c.Decision == estimate.Fail):
		return fmt.Sprintf("%s less %s: %s bb/100. The gate needed fewer hands than a narrower interval would.",
			newName, oldName, WithMargin(d.Estimate))
	case d.Verdict == estimate.Ahead:
		return fmt.Sprintf("%s is better than %s, by %s bb/100.", newName, oldName, WithMargin(d.Estimate))
	case d.Verdict == estimate.Behind:
		return fmt.Sprintf("%s is worse than %s, at %s bb/100.", newName, oldName, WithMargin(d.Estimate))
	}
	return fmt.Sprintf("%s less %s: not yet known, at %s bb/100%s.",
		newName, oldName, WithMargin(d.Estimate), outlook(d.Estimate, c.HandsNeeded))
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
