package prompt

import (
	"encoding/json"
	"fmt"
	"strings"

	"cardroom/session/record"
)

func (t *text) blackjack(observationJSON []byte) error {
	var o record.BlackjackObservation
	if err := json.Unmarshal(observationJSON, &o); err != nil {
		return err
	}
	if o.Phase != "over" {
		for _, ended := range o.Previous {
			t.line("Last round: %s", round(ended))
		}
	}
	if len(o.Hands) == 0 {
		t.line("Blackjack. No cards are dealt before the bet.")
	} else {
		t.line("Blackjack: %s", round(o.BlackjackTable))
	}
	return nil
}

func round(table record.BlackjackTable) string {
	parts := []string{fmt.Sprintf("dealer shows %s (%d)", spaced(table.Dealer), table.DealerTotal)}
	for i, h := range table.Hands {
		name := "your hand"
		var soft, outcome string
		if len(table.Hands) > 1 {
			name += fmt.Sprintf(" %d", i+1)
		}
		if h.Soft {
			soft = "soft "
		}
		if h.Outcome != "" {
			outcome = fmt.Sprintf(", %s %+d", h.Outcome, h.Paid-h.Bet)
		} else if table.ActiveHand != nil && *table.ActiveHand == i {
			outcome = ", to play"
		}
		parts = append(parts, fmt.Sprintf("%s is %s (%s%d), bet %d%s", name, spaced(h.Cards), soft, h.Total, h.Bet, outcome))
	}
	return strings.Join(parts, "; ") + "."
}
