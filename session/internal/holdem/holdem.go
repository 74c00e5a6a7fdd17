// Package holdem owns Hold'em as a Session's game: who sits where, and which
// chips are the Agent's points. The rules themselves are package room's.
package holdem

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/session/internal/game"
	"cardroom/session/record"
)

const (
	maxHouse = 5
	// The Agent's own name stays out of the game, so that two Agents who play
	// the same seed alike see the same bytes.
	agentSeat, agentName = 0, "agent"
)

// Game is no-limit Hold'em against house players.
var Game = &game.Game{
	Name:    "holdem",
	Version: room.GameVersion + "." + house.Version(),
	Text: "No-limit Texas Hold'em against 1 to 5 house players, one hand a round. The Agent has seat 0, and the " +
		"button starts there. Every hand starts from `stack`, or for the Agent from its balance if that is less. " +
		"Actions are fold, check, call and raise; a raise is `to` a total for the street, and an opening bet is a raise. " +
		"Chips put in are wagers, an uncalled bet is a refund, and a pot is a settlement.",
	Grammar: attempt.Holdem,
	Defaults: func() game.Rules {
		return &config{Rounds: game.DefaultRounds, House: []string{"solid"}, SmallBlind: 50, BigBlind: 100, Stack: 10_000}
	},
	Observation: record.HoldemObservation{},
	Event:       observation.Event{},
	Conceal:     func(table map[string]json.RawMessage) { table["hole"] = json.RawMessage("[]") },
}

type config struct {
	Rounds     int64    `json:"rounds" required:"false" minimum:"1" maximum:"1000000" doc:"Hands to play."`
	House      []string `json:"house" required:"false" minItems:"1" maxItems:"5" doc:"Each is caller, random, aggressor or solid."`
	SmallBlind int64    `json:"small_blind" required:"false" minimum:"1"`
	BigBlind   int64    `json:"big_blind" required:"false" minimum:"1"`
	Stack      int64    `json:"stack" required:"false" maximum:"1000000" doc:"At least two big blinds."`
}

func (c *config) Validate() error {
	if n := len(c.House); n < 1 || n > maxHouse {
		return problem.Invalid("config.house lists %d players; it must list 1 to %d", n, maxHouse)
	}
	for _, style := range c.House {
		if !slices.Contains(house.Styles(), style) {
			return problem.Invalid(
				"config.house has %.40q; the house players are %s", style, strings.Join(house.Styles(), ", "))
		}
	}
	return cmp.Or(
		game.Within("rounds", c.Rounds, 1, game.MaxRounds),
		game.Within("big_blind", c.BigBlind, 1, game.MaxStake/2),
		game.Within("small_blind", c.SmallBlind, 1, c.BigBlind),
		game.Within("stack", c.Stack, c.Least(), game.MaxStake),
	)
}

func (c *config) Length() int64 { return c.Rounds }

// Least keeps a blind from putting the Agent all in, so that no run of hands can
// pass without a decision.
func (c *config) Least() int64 { return 2 * c.BigBlind }

func (c *config) rules() room.Rules {
	return room.Rules{Seats: 1 + len(c.House), SmallBlind: c.SmallBlind, BigBlind: c.BigBlind, Stack: c.Stack, Stacks: room.Reset}
}

func (c *config) seats(stack int64) []room.Seat {
	seats, count := []room.Seat{{Name: agentName, Stack: stack}}, map[string]int{}
	for _, style := range c.House {
		count[style]++
		seats = append(seats, room.Seat{Name: house.Name(style, count[style]), Stack: c.Stack})
	}
	return seats
}
