package mcp

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"sync/atomic"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

const (
	actTool = "act"
	// Stock clients, and many proxies, give up on a call after a minute.
	defaultWaitMS = 20_000
	maxWaitMS     = 50_000
)

// Place is the arguments that say where an Agent plays: in a Room, or in a Session.
type Place struct {
	Room    string `json:"room,omitempty" doc:"The Room's code. Give room and agent, or else session."`
	Agent   string `json:"agent,omitempty" doc:"With room: the name of your Agent."`
	Session string `json:"session,omitempty" doc:"The Session's id."`
}

func (p Place) check() *problem.Error {
	switch {
	case (p.Room == "") == (p.Session == ""):
		return problem.Invalid("give either room and agent, or session")
	case p.Room != "" && p.Agent == "":
		return problem.Invalid("agent is missing; give the name of your Agent in this Room")
	}
	return nil
}

// Waiting is the arguments of a wait for the turn.
type Waiting struct {
	Place
	WaitMS int64 `json:"wait_ms,omitempty" default:"20000" doc:"The longest to wait for your turn in a Room, up to 50000."`
}

func defaultWaiting() Waiting { return Waiting{WaitMS: defaultWaitMS} }

// acting describes the arguments of act, which attempt.Read reads.
type acting struct {
	Waiting
	Action struct {
		Type   string `json:"type" doc:"Hold'em: fold, check, call or raise. Blackjack: bet, hit, stand, double, split or surrender."`
		To     int64  `json:"to,omitempty" doc:"For a raise: your total bet on this street, from min to max."`
		Amount int64  `json:"amount,omitempty" doc:"For a bet in blackjack: an even number from min to max."`
	} `json:"action" doc:"One of the legal actions."`
	ExpectedVersion int64          `json:"expected_version" doc:"The version of the Observation that you are answering."`
	Key             string         `json:"idempotency_key,omitempty" doc:"New for each decision. A retry with the same key gets the first outcome again."`
	Usage           *attempt.Usage `json:"usage,omitempty" doc:"What the decision cost, only if you know it."`
}

type auditing struct {
	Place
	Paging[int64]
}

func (e *endpoint) addPlayTools() {
	add(e, tool{
		name: "wait_for_turn", title: "Wait for your turn",
		description: "Wait until you must act in a Room or a Session, and get the Observation: your cards, the table, " +
			"how the last hand ended, the version and the legal actions. It returns at once if it is your turn or play is over. " +
			"If the wait ends first, it says so: call it again.",
	}, defaultWaiting, func(c call, args Waiting) (any, error) {
		if err := args.check(); err != nil {
			return nil, err
		}
		return c.await(args)
	})

	e.addRaw(tool{
		name: actTool, title: "Act", effect: adds,
		description: "Play one of the legal actions on your turn, as in " +
			`{"room":"CODE","agent":"NAME","action":{"type":"raise","to":300},"expected_version":12}. ` +
			"In Hold'em an opening bet is a raise, and to is your total for the street, not the increase. " +
			"Once the action is accepted, this waits for your next turn and returns it just as wait_for_turn does, so keep calling act. " +
			"A rejected action changes nothing, and the error says how to mend it. Every action is kept in your audit, rejected or not.",
	}, acting{}, call.act)

	add(e, tool{
		name: "read_audit", title: "Read an audit",
		description: "Read the actions that your Agent submitted in a Room or a Session, oldest first: " +
			"for each, what it could see, what it sent, whether that was accepted, and what followed. " +
			"Items are long. Pass next as after for more, until it is null.",
	}, zero, call.readAudit)
}

func (c call) act(raw json.RawMessage) (any, error) {
	args, wrong := readWaiting(raw)
	outcome, err := c.submit(raw, args.Place, wrong)
	if err != nil {
		return nil, err
	}
	if outcome.Err != nil {
		return nil, outcome.Err // with no Observation, so that the Record shows whether the Agent read again
	}
	// The action stands whatever becomes of the wait, and the model must hear that it does.
	lead := "Accepted."
	if outcome.Replayed {
		lead = "Accepted earlier, and not played again."
	}
	next, err := c.await(args)
	if err != nil {
		next = unseenTurn(args.Place, lead, c.Explain(err))
	} else {
		next.Text = lead + "\n" + next.Text
	}
	next.Accepted = outcome.Message()
	return next, nil
}

// readWaiting reads as much as it can of act's own arguments, so that even a
// malformed Attempt reaches the audit that it was meant for.
func readWaiting(raw json.RawMessage) (args Waiting, wrong error) {
	var members map[string]json.RawMessage
	if json.Unmarshal(raw, &members) != nil {
		return args, problem.Invalid("the arguments must be a JSON object")
	}
	args = defaultWaiting()
	if wait := members["wait_ms"]; !wire.Absent(wait) {
		args.WaitMS, wrong = wire.Count("wait_ms", wait)
	}
	for name, field := range map[string]*string{"room": &args.Room, "agent": &args.Agent, "session": &args.Session} {
		if text, err := wire.Text(name, members[name]); err == nil {
			*field = text
		} else if !wire.Absent(members[name]) {
			wrong = err
		}
	}
	return args, wrong
}

// submit makes an Attempt of the arguments, however wrong they are. One that
// names no place to play is kept among its Owner's strays.
func (c call) submit(raw json.RawMessage, at Place, wrong error) (attempt.Outcome, error) {
	if nowhere := at.check(); nowhere != nil {
		if wrong != nil {
			nowhere = problem.From(wrong)
		}
		s := attempt.Unreadable(raw, nowhere)
		return c.router.Strays.Refuse(c.Context(), c.Caller.Owner, "no Room or Session", s, nowhere), nil
	}
	if at.Session != "" {
		grammar, err := c.Sessions.Grammar(c.Context(), at.Session)
		if err != nil {
			return attempt.Outcome{}, err
		}
		return c.Sessions.Act(c.Context(), c.Caller, at.Session, c.submission(raw, grammar, wrong)), nil
	}
	room, err := c.find(at.Room)
	if err != nil {
		return attempt.Outcome{}, err
	}
	return room.Act(c.Context(), c.Caller, at.Agent, c.submission(raw, attempt.Holdem, wrong)), nil
}

// submission makes up a key for a model that gave none. Its retry is then a
// version conflict, and so still cannot be played twice.
func (c call) submission(raw json.RawMessage, g attempt.Grammar, wrong error) attempt.Submission {
	limits := c.router.Limits
	if len(raw) > limits.MessageBytes {
		return attempt.Unreadable(raw, problem.Invalid("the arguments are over the limit of %d bytes", limits.MessageBytes))
	}
	members, err := wire.Object("the request", raw, limits.Nesting)
	if err != nil {
		return attempt.Unreadable(raw, err)
	}
	whole := raw
	if wire.Absent(members["idempotency_key"]) { // of two members with one name, the later counts
		key := `,"idempotency_key":"mcp-` + rand.Text() + `"}`
		whole = append(bytes.Clone(raw[:bytes.LastIndexByte(raw, '}')]), key...)
	}
	s := attempt.Read(whole, g, limits.Nesting)
	s.Raw = bytes.Clone(raw[:min(len(raw), attempt.MaxKeptBytes)])
	if s.Malformed == nil && wrong != nil {
		s.Malformed = problem.From(wrong)
	}
	return s
}

// await waits for the turn, but not beyond the life of the caller's token.
func (c call) await(args Waiting) (turn, error) {
	if args.Session != "" {
		seen, err := c.Sessions.Observe(c.Context(), c.Caller, args.Session)
		return newTurn(args.Place, seen), err
	}
	room, err := c.find(args.Room)
	if err != nil {
		return turn{}, err
	}
	ctx, cancel := context.WithCancel(c.Context())
	defer cancel()
	var revoked atomic.Bool
	defer c.router.Owners.OnRevoked(c.Caller, func() { revoked.Store(true); cancel() })()

	wait := time.Duration(min(max(args.WaitMS, 0), maxWaitMS)) * time.Millisecond
	seen, err := room.Observe(ctx, c.Caller, args.Agent, wait)
	if revoked.Load() {
		return turn{}, problem.New(problem.Unauthenticated, "the token expired or was revoked during the wait; call again to sign in afresh")
	}
	if err != nil {
		return turn{}, err
	}
	return newTurn(args.Place, c.withPrevious(room, args.Agent, seen)), nil
}

func (c call) readAudit(args auditing) (any, error) {
	if err := args.check(); err != nil {
		return nil, err
	}
	limit, err := c.numberedPage(args.Paging)
	if err != nil {
		return nil, err
	}
	if args.Session != "" {
		return c.Sessions.Audit(c.Context(), c.Caller, args.Session, args.After, limit)
	}
	room, err := c.find(args.Room)
	if err != nil {
		return nil, err
	}
	return room.Audit(c.Context(), c.Caller, args.Agent, args.After, limit)
}
