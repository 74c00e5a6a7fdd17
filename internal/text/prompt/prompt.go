// Package prompt owns the compact text of an Observation, for language models.
// It reads only the Observation's JSON, so the text can tell a seat nothing that
// the JSON does not.
package prompt

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"cardroom/room/cards"
	"cardroom/session/record"
)

// KnownSeed is the line that warns of a Room that is not blind.
const KnownSeed = "This Room's creator chose its seed, and so can work out every card."

// Text renders a Room's or a Session's Observation, and ends with exactly the
// actions that are legal. It returns "" for anything that is not an Observation.
func Text(observationJSON []byte) string {
	var o record.SessionObservation // a Room's has no game, but the same status, version and legal
	if json.Unmarshal(observationJSON, &o) != nil || o.Type != "observation" {
		return ""
	}
	t := text{isSession: o.Game != ""}
	if t.isSession {
		t.line("Session round %d of %d. Balance: %d points.", o.Round, o.Rounds, o.Balance)
	}
	if !t.isSession && o.Blind != nil && !*o.Blind {
		t.line(KnownSeed)
	}
	table := t.holdem
	if o.Game == "blackjack" {
		table = t.blackjack
	}
	if table(observationJSON) != nil {
		return ""
	}
	t.legalActions(&o)
	return strings.TrimSuffix(t.String(), "\n")
}

// WithText returns a copy of an Observation with its [Text] as the member text.
// Any other message comes back as it is.
func WithText(message []byte) []byte {
	rendered := Text(message)
	if rendered == "" {
		return message
	}
	quoted, _ := json.Marshal(rendered) // a string always encodes
	end := bytes.LastIndexByte(message, '}')
	return bytes.Join([][]byte{message[:end], []byte(`,"text":`), quoted, message[end:]}, nil)
}

type text struct {
	strings.Builder
	isSession bool
}

func (t *text) line(format string, args ...any) { fmt.Fprintf(t, format+"\n", args...) }

// legalActions says what the Agent can do next.
func (t *text) legalActions(o *record.SessionObservation) {
	switch {
	case len(o.Legal) > 0:
		t.line("Your turn (version %d). Legal actions:", o.Version)
		for _, choice := range o.Legal {
			t.line("%s", offer(choice))
		}
	case o.Status == "finished" || o.Status == record.Completed || o.Status == record.Abandoned:
		t.line("Play is %s. No action is legal.", o.Status)
	default:
		t.line("Not your turn. No action is legal.")
	}
}

// offer starts with the JSON to send, in which N stands for a number.
func offer(c record.Offer) string {
	switch {
	case c.Type == "raise" && c.Min == c.Max:
		return fmt.Sprintf(`{"type":"raise","to":%d} is all in`, c.Max)
	case c.Type == "raise":
		return fmt.Sprintf(`{"type":"raise","to":N} with N from %d to %d (all in), your total bet on this street`, c.Min, c.Max)
	case c.Type == "bet":
		return fmt.Sprintf(`{"type":"bet","amount":N} with N an even number from %d to %d`, c.Min, c.Max)
	case c.Amount > 0:
		return fmt.Sprintf(`{"type":%q} costs %d`, c.Type, c.Amount)
	}
	return fmt.Sprintf(`{"type":%q}`, c.Type)
}

// spaced lists cards with a space between them.
func spaced(run []cards.Card) string {
	if len(run) == 0 {
		return "none"
	}
	return strings.Trim(fmt.Sprint(run), "[]")
}
