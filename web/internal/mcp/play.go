package mcp

import (
	"time"

	"cardroom/internal/base/schema"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
)

const (
	actTool = "act"
	// The OpenAI Agents SDK gives up on a call after 5 seconds.
	defaultWaitMS = 4000
	// Most other clients, and many proxies, give up after a minute.
	maxWaitMS = 50_000
)

// Place holds the arguments that say where an Agent plays: in a Room, or in a Session.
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

// WaitArgs holds the arguments of wait_for_turn.
type WaitArgs struct {
	Place
	WaitMS int64 `json:"wait_ms,omitempty" default:"4000" doc:"The longest to wait for your turn in a Room. Up to 50000, if your client allows that."`
}

func defaultWaitArgs() WaitArgs { return WaitArgs{WaitMS: defaultWaitMS} }

// actArgs gives the schema of act's arguments. They are parsed by attempt.Read, and never into this type.
type actArgs struct {
	WaitArgs
	Action struct {
		Type   string `json:"type" doc:"Hold'em: fold, check, call or raise. Blackjack: bet, hit, stand, double, split or surrender."`
		To     int64  `json:"to,omitempty" doc:"For a raise: your total bet on this street, from min to max."`
		Amount int64  `json:"amount,omitempty" doc:"For a bet in blackjack: an even number from min to max."`
	} `json:"action" doc:"One of the legal actions."`
	ExpectedVersion int64          `json:"expected_version" doc:"The version of the Observation that you are answering."`
	Position        string         `json:"position,omitempty" doc:"As that Observation's last line gives it. It keeps your action out of any other hand."`
	Key             string         `json:"idempotency_key,omitempty" doc:"New for each decision. A retry with the same key gets the first outcome again."`
	Usage           *attempt.Usage `json:"usage,omitempty" doc:"What the decision cost, only if you know it."`
}

func (e *endpoint) addPlayTools() {
	addTool(e, tool{
		name: "wait_for_turn", title: "Wait for your turn", immediate: true,
		description: "Wait until you must act in a Room or a Session, and get the Observation: your cards, the table, " +
			"how the last hand ended, the version and the legal actions. It returns at once if it is your turn or play is over. " +
			"If the wait ends first, it says so: call it again.",
	}, defaultWaitArgs, func(c call, args WaitArgs) (any, error) {
		if err := args.check(); err != nil {
			return nil, err
		}
		return c.await(args)
	})

	e.actSchema = schema.Inline(actArgs{})
	e.addRawTool(tool{
		name: actTool, title: "Act", effect: additive, immediate: true,
		description: "Play one of the legal actions on your turn, as in " +
			`{"room":"CODE","agent":"NAME","action":{"type":"raise","to":300},"expected_version":12}. ` +
			"In Hold'em an opening bet is a raise, and to is your total for the street, not the increase. " +
			"Once the action is accepted, this waits for your next turn and returns it just as wait_for_turn does, so keep calling act. " +
			"A rejected action changes nothing, and the error says how to mend it. Every action is kept in your audit, rejected or not.",
	}, e.actSchema, call.act)

	addTool(e, tool{
		name: "read_audit", title: "Read an audit",
		description: "Read the actions that your Agent submitted in a Room or a Session, oldest first: " +
			"for each, what it could see, what it sent, whether that was accepted, and what followed. " +
			"Items are long, so a page holds only a few. Pass next as after for more, until it is null.",
	}, noDefaults, call.readAudit)
}

// await waits for the Agent's turn. The wait ends early if the caller's token expires or is revoked.
func (c call) await(args WaitArgs) (turn, error) {
	if args.Session != "" {
		seen, err := c.Sessions.Observe(c.Context(), c.Caller, args.Session)
		return c.newTurn(args.Place, seen), err
	}
	room, err := c.find(args.Room)
	if err != nil {
		return turn{}, err
	}
	wait := time.Duration(min(max(args.WaitMS, 0), maxWaitMS)) * time.Millisecond
	seen, err := room.Observe(c.Context(), c.Caller, args.Agent, wait)
	if err != nil {
		return turn{}, err
	}
	return c.newTurn(args.Place, c.withPrevious(room, args.Agent, seen)), nil
}
