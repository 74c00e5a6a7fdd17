package program

import (
	"bytes"
	"encoding/json"
	"time"

	"cardroom/internal/remote"
)

const (
	// maxActionBytes keeps an action, however it is escaped, near the server's limit on a message.
	maxActionBytes = 12 << 10
	// maxTextBytes is how much is submitted of a line that is not JSON, or is too long for an action.
	maxTextBytes = 2000
	// maxDetailBytes is how much is shown of a program's reason for giving no action.
	maxDetailBytes = 1000

	shortestRetry = 10 * time.Millisecond
	longestRetry  = 24 * time.Hour
)

// Outcome is what came of asking a program about a turn.
type Outcome string

// Every Outcome.
const (
	Acted       Outcome = "action"      // it gave a line to submit, which may well be wrong
	Late        Outcome = "late"        // its time had run out
	Unavailable Outcome = "unavailable" // something that it depends on has failed, so it has made no decision
	Forfeited   Outcome = "forfeit"     // it can never answer this turn, through no fault of its own
	Interrupted Outcome = "interrupted" // its process failed on another table's turn
)

// Answer is a program's line about one turn.
type Answer struct {
	Outcome Outcome
	// Action and Usage are valid JSON. The Action is there only if the program gave one.
	Action, Usage []byte
	// Note is for the transcript alone.
	Note []byte
	// Detail is the program's reason for giving no action.
	Detail string
	// RetryAfter is when to ask an Unavailable program again. If it is 0, asking again is of no use.
	RetryAfter time.Duration
	// Took is the time that counts against the turn.
	Took time.Duration

	table string // the one that the line names, if any
}

// Decision is what to submit for an Answer whose Outcome is Acted.
func (a *Answer) Decision() remote.Decision { return remote.Decision{Action: a.Action, Usage: a.Usage} }

// plainActions are the commonest lines, as JSON libraries write them. They need no parsing.
var plainActions = map[string]bool{
	`{"type":"fold"}`: true, `{"type":"check"}`: true, `{"type":"call"}`: true,
	`{"type": "fold"}`: true, `{"type": "check"}`: true, `{"type": "call"}`: true,
}

// parseAnswer leaves judging an action to the server. Text that is not JSON goes as a string,
// so that it reaches the audit. Usage, a note and the table may stand inside the action or beside it.
func parseAnswer(line []byte) Answer {
	if plainActions[string(line)] {
		return Answer{Outcome: Acted, Action: line}
	}
	var members map[string]json.RawMessage
	if json.Unmarshal(line, &members) != nil && !json.Valid(line) {
		return Answer{Outcome: Acted, Action: asText(line)}
	}
	a := Answer{Outcome: Acted, Action: line}
	a.takeExtras(members)
	if inner := members["action"]; len(inner) > 0 && inner[0] == '{' {
		a.Action = inner
		members = nil
		_ = json.Unmarshal(inner, &members) // it is part of valid JSON
		a.takeExtras(members)
	}
	switch string(members["type"]) {
	case `"unavailable"`:
		a.giveNoAction(Unavailable, members)
	case `"forfeit"`:
		a.giveNoAction(Forfeited, members)
	}
	if len(a.Action) > maxActionBytes {
		a.Action = asText(a.Action)
	}
	return a
}

// takeExtras moves whatever is no part of an action out of the Action, whose members are given.
func (a *Answer) takeExtras(members map[string]json.RawMessage) {
	count := len(members)
	if usage := members["usage"]; usage != nil {
		a.Usage = usage
	}
	if note := members["note"]; note != nil {
		a.Note = note
	}
	if table := members["table"]; table != nil && json.Unmarshal(table, &a.table) != nil {
		a.table = string(table)
	}
	delete(members, "usage")
	delete(members, "note")
	delete(members, "table")
	if len(members) < count {
		a.Action, _ = json.Marshal(members) // they were read from valid JSON
	}
}

func (a *Answer) giveNoAction(outcome Outcome, members map[string]json.RawMessage) {
	a.Outcome = outcome
	a.Action = nil
	_ = json.Unmarshal(members["detail"], &a.Detail)
	a.Detail = a.Detail[:min(len(a.Detail), maxDetailBytes)]
	if a.Detail == "" {
		a.Detail = "it gave no reason"
	}
	var ms *float64
	if json.Unmarshal(members["retry_after_ms"], &ms) == nil && ms != nil {
		bounded := min(max(0, *ms), float64(longestRetry.Milliseconds()))
		a.RetryAfter = max(shortestRetry, time.Duration(bounded*float64(time.Millisecond)))
	}
}

// asText makes a JSON string of the start of a line. It stops short of a note, which the server must never get.
func asText(line []byte) []byte {
	line = line[:min(len(line), maxTextBytes)]
	line, _, _ = bytes.Cut(line, []byte(`"note"`))
	line, _, _ = bytes.Cut(line, []byte(`'note'`))
	text, _ := json.Marshal(string(line))
	return text
}
