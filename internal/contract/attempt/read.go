// Package attempt owns what Rooms and Sessions share about a submitted action:
// how it is read, the order in which it is checked, how it is answered and how
// an audit shows it. It knows the form of each game's actions, and must not
// know which are legal or how they arrive.
package attempt

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

const (
	maxKeyBytes = 255
	// MaxKeptBytes is how much of a request the Record keeps.
	MaxKeptBytes = 2048
)

// Action is a decision in any game.
type Action struct {
	Type   string `json:"type"`
	To     int64  `json:"to,omitempty" doc:"For a raise: the seat's total bet on this street."`
	Amount int64  `json:"amount,omitempty" doc:"For a bet in blackjack."`
}

// Request is a well-formed Attempt.
type Request struct {
	Action          Action `json:"action"`
	ExpectedVersion int64  `json:"expected_version" doc:"The version of the Observation that this answers."`
	Key             string `json:"idempotency_key" minLength:"1" maxLength:"255" doc:"New for each decision; the same for a retry."`
	Usage           *Usage `json:"usage,omitempty"`
}

// Grammar maps each action type of a game to the number that it needs: "to",
// "amount" or none. Other members of an action are ignored, so that an Agent
// can send back an item of legal.
type Grammar map[string]string

// Holdem is the grammar of Hold'em, in Rooms and in Sessions.
var Holdem = Grammar{"fold": "", "check": "", "call": "", "raise": "to"}

// Submission is what a client sent, well-formed or not.
type Submission struct {
	Request                  // as much of it as could be read; ExpectedVersion is -1 if that could not
	Raw       []byte         // as sent, up to MaxKeptBytes
	Malformed *problem.Error // nil if the Request is well-formed
}

// The types of message that a seat's socket takes.
const (
	TypeAct     = "act"
	TypeObserve = "observe"
	TypeLeave   = "leave"
)

// Read reads the body of an HTTP or MCP action.
func Read(data []byte, g Grammar, nesting int) Submission {
	members, err := wire.Object("the request", data, nesting)
	if err != nil {
		return Unreadable(data, err)
	}
	return readAct(data, members, g)
}

// ReadMessage reads a socket's message and says which type it has.
// Whatever is not an observe, a leave or one of the socket's other types counts as an act.
func ReadMessage(data []byte, binary bool, g Grammar, nesting int, others ...string) (string, Submission) {
	if binary {
		return TypeAct, Unreadable(data, errBinary())
	}
	if _, r, ok := readCompact(data, g); ok {
		return TypeAct, Submission{Request: r, Raw: keptBytes(data)}
	}
	return readAnyMessage(data, g, nesting, others)
}

func errBinary() error { return problem.Invalid("the frame is binary; send JSON in a text frame") }

func readAnyMessage(data []byte, g Grammar, nesting int, others []string) (string, Submission) {
	members, err := wire.Object("the message", data, nesting)
	if err != nil {
		return TypeAct, Unreadable(data, err)
	}
	return readMembers(data, members, g, others)
}

func readMembers(data []byte, members map[string]json.RawMessage, g Grammar, others []string) (string, Submission) {
	kind, err := wire.Text("type", members["type"])
	if kind == TypeObserve || kind == TypeLeave {
		return kind, Submission{}
	}
	s := readAct(data, members, g)
	if slices.Contains(others, kind) {
		return kind, s
	}
	if err == nil && kind != TypeAct {
		types := append([]string{TypeAct, TypeObserve, TypeLeave}, others...)
		err = problem.Invalid("type is %.40q; it must be one of %s", kind, strings.Join(types, ", "))
	}
	if err != nil {
		s.Malformed = problem.From(err)
	}
	return TypeAct, s
}

// Unreadable is the Submission of something that was refused before it was parsed.
func Unreadable(data []byte, why error) Submission {
	return Submission{Request: Request{ExpectedVersion: -1}, Raw: keptBytes(data), Malformed: problem.From(why)}
}

// readAct reads every field that it can, so that the audit shows them and the
// rejection carries the key, and reports the first that is wrong.
func readAct(data []byte, members map[string]json.RawMessage, g Grammar) Submission {
	s := Submission{Raw: keptBytes(data)}
	var actionErr, versionErr, keyErr, usageErr error
	s.Action, actionErr = readAction(members["action"], g)
	s.ExpectedVersion, versionErr = wire.Count("expected_version", members["expected_version"])
	if versionErr != nil {
		s.ExpectedVersion = -1
	}
	s.Key, keyErr = readBounded("idempotency_key", members["idempotency_key"], 1, maxKeyBytes)
	s.Usage, usageErr = readUsage(members["usage"])
	if err := errors.Join(actionErr, versionErr, keyErr, usageErr, wire.Storable(members)); err != nil {
		s.Malformed = problem.From(err)
	}
	return s
}

func readAction(value json.RawMessage, g Grammar) (Action, error) {
	if wire.Absent(value) {
		return Action{}, problem.Invalid(`action is missing; it must be an object whose type is one of %s`, g)
	}
	members, err := wire.Object("action", value, len(value))
	if err != nil {
		return Action{}, err
	}
	var a Action
	a.Type, err = wire.Text("action.type", members["type"])
	if err != nil {
		return Action{}, err
	}
	number, known := g[a.Type]
	switch {
	case !known:
		return Action{}, problem.Invalid("action.type is %.40q; it must be one of %s", a.Type, g)
	case number == "to":
		a.To, err = wire.Count("action.to", members["to"])
	case number == "amount":
		a.Amount, err = wire.Count("action.amount", members["amount"])
	}
	return a, err
}

func readBounded(field string, value json.RawMessage, least, most int) (string, error) {
	text, err := wire.Text(field, value)
	if err == nil && (len(text) < least || len(text) > most) {
		return "", problem.Invalid("%s has %d bytes; it must have %d to %d", field, len(text), least, most)
	}
	return text, err
}

// String lists the action types.
func (g Grammar) String() string { return strings.Join(slices.Sorted(maps.Keys(g)), ", ") }

// keptBytes copies as much of a request as the Record keeps.
func keptBytes(data []byte) []byte { return slices.Clone(data[:min(len(data), MaxKeptBytes)]) }
