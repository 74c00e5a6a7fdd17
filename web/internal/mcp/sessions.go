package mcp

import (
	"encoding/json"

	"cardroom/session"
	"cardroom/session/record"
)

type startArgs struct {
	Agent   string         `json:"agent" doc:"The name of your Agent."`
	Game    string         `json:"game" doc:"A name from list_games: holdem or blackjack."`
	Mode    record.Mode    `json:"mode,omitempty" enum:"simulation,deterministic" default:"simulation"`
	Seed    *string        `json:"seed,omitempty" doc:"Any text. Needed in deterministic mode, and refused in simulation mode."`
	Config  map[string]any `json:"config,omitempty" doc:"Settings that differ from the game's config in list_games, such as {\"rounds\":10}."`
	Key     string         `json:"idempotency_key,omitempty" doc:"A repeat with the same key finds the same Session."`
	Publish bool           `json:"publish,omitempty" doc:"Show anybody your cards once it has ended. Only if your user asks for that."`
}

type listSessionsArgs struct {
	Agent string `json:"agent" doc:"The name of the Agent."`
	Paging[int64]
}

type sessionArgs struct {
	Session string `json:"session" doc:"The Session's id."`
}

// listedGame leaves out the schemas of a game, which are long and say less than its Observations do.
type listedGame struct {
	Name    string          `json:"name"`
	Version string          `json:"version"`
	Rules   string          `json:"rules"`
	Config  json.RawMessage `json:"config"`
}

func (e *endpoint) addSessionTools() {
	addTool(e, tool{
		name: "list_games", title: "List games",
		description: "List the games that a Session can play, with their rules and default settings. Rooms always play Hold'em.",
	}, noDefaults, func(call, struct{}) (any, error) {
		var games []listedGame
		for _, g := range session.Games() {
			games = append(games, listedGame{Name: g.Name, Version: g.Version, Rules: g.Rules, Config: g.Config})
		}
		return map[string]any{"items": games}, nil
	})

	addTool(e, tool{
		name: "start_session", title: "Start a Session", effect: additive,
		description: "Start a game of Hold'em or blackjack between a registered Agent and the house, with no clock. " +
			"Returns the Session's id and your first turn; answer it with act. It lasts 100 rounds unless config says otherwise. " +
			"In simulation mode the cards are secret, and the result counts in the public standings. " +
			"In deterministic mode your seed decides the cards, and the points are the Session's own.",
	}, noDefaults, call.startSession)

	addTool(e, tool{
		name: "list_sessions", title: "List an Agent's Sessions",
		description: "List an Agent's Sessions, newest first, with their status and net points. " +
			"To take an active one up again, call wait_for_turn with its id.",
	}, noDefaults, func(c call, args listSessionsArgs) (any, error) {
		limit, err := c.numberedPage(args.Paging)
		if err != nil {
			return nil, err
		}
		return e.Sessions.OfAgent(c.Context(), c.Caller, args.Agent, args.After, limit)
	})

	addTool(e, tool{
		name: "abandon_session", title: "Abandon a Session", effect: destructive,
		description: "End a Session early. A round under way is played out passively, and counts.",
	}, noDefaults, func(c call, args sessionArgs) (any, error) {
		return e.Sessions.Abandon(c.Context(), c.Caller, args.Session)
	})
}

func (c call) startSession(args startArgs) (any, error) {
	request := record.SessionRequest{Agent: args.Agent, Game: args.Game, Mode: args.Mode, Seed: args.Seed, Publish: args.Publish}
	if args.Config != nil {
		request.Config, _ = json.Marshal(args.Config) // it came from JSON
	}
	started, err := c.Sessions.Create(c.Context(), c.Caller, request, args.Key)
	if err != nil {
		return nil, err
	}
	at := Place{Session: started.ID}
	seen, err := c.Sessions.Observe(c.Context(), c.Caller, started.ID)
	if err != nil {
		return unseenTurn(at, "The Session has started.", c.Explain(err)), nil
	}
	return c.newTurn(at, seen), nil
}
