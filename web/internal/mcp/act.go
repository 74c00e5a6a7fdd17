package mcp

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// act submits an action and, if it is accepted, waits for the next turn.
func (c call) act(sent json.RawMessage) (any, error) {
	start := time.Now()
	raw := c.tidyAct(sent)
	args, argsErr := readWaitArgs(raw)
	outcome, err := c.submit(sent, raw, args.Place, argsErr)
	if err != nil {
		return nil, err
	}
	if outcome.Err != nil {
		// A rejection comes with no Observation, so that the Record shows whether the Agent read again.
		return nil, outcome.Err
	}
	lead := "Accepted."
	if outcome.Replayed {
		lead = "Accepted earlier, and not played again."
	}
	args.WaitMS -= time.Since(start).Milliseconds()
	// The action has been played even if the wait fails, and the model must be told so.
	next, err := c.await(args)
	if err != nil {
		next = unseenTurn(args.Place, lead, c.Explain(err))
	} else {
		next.Text = lead + "\n" + next.Text
	}
	next.Accepted = outcome.Message()
	return next, nil
}

func (e *endpoint) tidyAct(sent json.RawMessage) json.RawMessage {
	return tidy(sent, e.actSchema, e.router.Limits.Nesting)
}

// readWaitArgs reads the arguments of act that say where to play and how long to wait. Even with
// an error it returns all that it could read, so that a malformed Attempt reaches the right audit.
func readWaitArgs(raw json.RawMessage) (args WaitArgs, argsErr error) {
	var members map[string]json.RawMessage
	if json.Unmarshal(raw, &members) != nil {
		return args, problem.Invalid("the arguments must be a JSON object")
	}
	args = defaultWaitArgs()
	if wait := members["wait_ms"]; !wire.NotGiven(wait) {
		args.WaitMS, argsErr = wire.Count("wait_ms", wait)
	}
	for name, field := range map[string]*string{"room": &args.Room, "agent": &args.Agent, "session": &args.Session} {
		if wire.Absent(members[name]) {
			continue
		}
		text, err := wire.Text(name, members[name])
		if err != nil {
			argsErr = err
			continue
		}
		*field = text
	}
	return args, argsErr
}

// submit records the arguments as an Attempt, however wrong they are. They are read from raw, which is tidied,
// and kept as they were sent. An Attempt that names no Room or Session is kept among its Owner's strays.
func (c call) submit(sent, raw json.RawMessage, at Place, argsErr error) (attempt.Outcome, error) {
	if reason := at.check(); reason != nil {
		if argsErr != nil {
			reason = problem.From(argsErr)
		}
		s := attempt.Unreadable(sent, reason)
		return c.router.Strays.Refuse(c.Context(), c.Caller.Owner, "no Room or Session", s, reason), nil
	}
	if at.Session != "" {
		grammar, err := c.Sessions.Grammar(c.Context(), at.Session)
		if err != nil {
			return attempt.Outcome{}, err
		}
		s := c.submission(sent, raw, grammar, argsErr)
		checkPosition(raw, &s, func() ([]byte, error) { return c.Sessions.Observe(c.Context(), c.Caller, at.Session) })
		return c.lateInSession(at.Session, c.Sessions.Act(c.Context(), c.Caller, at.Session, s)), nil
	}
	room, err := c.find(at.Room)
	if err != nil {
		return attempt.Outcome{}, err
	}
	s := c.submission(sent, raw, attempt.Holdem, argsErr)
	checkPosition(raw, &s, func() ([]byte, error) { return room.Observe(c.Context(), c.Caller, at.Agent, 0) })
	return c.lateIn(room, at.Agent, s, room.Act(c.Context(), c.Caller, at.Agent, s)), nil
}

// checkPosition has an action rejected if its version has come to mean another position, which
// happens when Postgres goes backwards. A model holds no socket that could have been closed to tell it.
func checkPosition(raw json.RawMessage, s *attempt.Submission, observe func() ([]byte, error)) {
	var sent struct {
		Position        string `json:"position"`
		ExpectedVersion int64  `json:"expected_version"`
	}
	if s.Malformed != nil || json.Unmarshal(raw, &sent) != nil || sent.Position == "" {
		return
	}
	seen, err := observe()
	if err != nil {
		return // acting meets the same error, and records it
	}
	var now struct{ Version int64 }
	_ = json.Unmarshal(seen, &now)
	if now.Version == sent.ExpectedVersion && wire.Position(seen) != sent.Position {
		s.Malformed = problem.New(problem.VersionConflict,
			"position %.20q is not where play stands; the server may have lost its latest moves, so read again", sent.Position)
	}
}

// submission parses the arguments, and adds a random idempotency key if the model gave none. A retry
// without a key is then rejected as a version conflict, so the action still cannot be played twice.
func (c call) submission(sent, raw json.RawMessage, g attempt.Grammar, argsErr error) attempt.Submission {
	limits := c.router.Limits
	if len(sent) > limits.MessageBytes {
		return attempt.Unreadable(sent, problem.Invalid("the arguments are over the limit of %d bytes", limits.MessageBytes))
	}
	members, err := wire.Object("the request", raw, limits.Nesting)
	if err != nil {
		return attempt.Unreadable(sent, err)
	}
	if members["idempotency_key"] == nil {
		members["idempotency_key"] = json.RawMessage(`"mcp-` + rand.Text() + `"`)
	}
	withKey, _ := json.Marshal(members) // they came from JSON
	s := attempt.Read(withKey, g, limits.Nesting)
	s.Raw = bytes.Clone(sent[:min(len(sent), attempt.MaxKeptBytes)])
	if s.Usage != nil && *s.Usage == (attempt.Usage{}) { // The model was made to fill it, and claims nothing.
		s.Usage = nil
	}
	if s.Malformed == nil && argsErr != nil {
		s.Malformed = problem.From(argsErr)
	}
	return s
}
