// Package holdem owns Hold'em as a Session's game: who sits where, and which
// chips are the Agent's points. The rules themselves are package room's.
package holdem

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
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
	maxHouse  = 5
	agentSeat = 0
	// agentName stands in for the Agent's own name, so that two Agents who play
	// the same seed in the same way get identical Observations.
	agentName = "agent"
)

// Game is no-limit Hold'em against house players.
var Game = &game.Game{
	Name: "holdem",
	Text: "No-limit Texas Hold'em against 1 to 5 house players, one hand a round. The Agent has seat 0, and the " +
		"button starts at a seat drawn from the seed. Every hand starts from `stack`, or for the Agent from its balance if that is less. " +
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
	House      []string `json:"house" required:"false" minItems:"1" maxItems:"5" doc:"Each is caller, random, aggressor, solid or expert."`
	SmallBlind int64    `json:"small_blind" required:"false" minimum:"1"`
	BigBlind   int64    `json:"big_blind" required:"false" minimum:"1"`
	Stack      int64    `json:"stack" required:"false" maximum:"1000000" doc:"At least two big blinds."`

	// firstVersion is set for a Session stored under version 1. There the button starts
	// with the Agent, and a hand has no limit on its actions.
	firstVersion bool
}

// Version covers the rules of the table, and only the house players that sit at it.
func (c *config) Version() string { return c.tableVersion() + "." + house.Version(c.House...) }

func (c *config) tableVersion() string {
	if c.firstVersion {
		return room.FirstGameVersion
	}
	return room.GameVersion
}

func (c *config) UseVersion(version string) {
	c.firstVersion = strings.HasPrefix(version, room.FirstGameVersion+".")
}

// button moves on a seat each hand. Its first seat is drawn, so that the Agent pays
// its share of the blinds however short its Sessions are.
func (c *config) button(d game.Deal) int {
	seats := uint64(1 + len(c.House))
	var first uint64
	if !c.firstVersion {
		first = binary.BigEndian.Uint64(d.Start[:]) % seats
	}
	return int((first + uint64(d.Round-1)) % seats)
}

func (c *config) Validate() error {
	if n := len(c.House); n < 1 || n > maxHouse {
		return problem.Invalid("config.house lists %d players; it must list 1 to %d", n, maxHouse)
	}
	if _, err := house.Names(c.House); err != nil {
		return problem.Invalid("config.house: %v", err)
	}
	return cmp.Or(
		game.CheckRange("rounds", c.Rounds, 1, game.MaxRounds),
		game.CheckRange("big_blind", c.BigBlind, 1, game.MaxStake/2),
		game.CheckRange("small_blind", c.SmallBlind, 1, c.BigBlind),
		game.CheckRange("stack", c.Stack, c.MinBalance(), game.MaxStake),
	)
}

func (c *config) RoundCount() int64 { return c.Rounds }

// MinBalance keeps a blind from putting the Agent all in, so that no run of hands can
// pass without a decision.
func (c *config) MinBalance() int64 { return 2 * c.BigBlind }

func (c *config) rules() room.Rules {
	return room.Rules{
		Seats: 1 + len(c.House), SmallBlind: c.SmallBlind, BigBlind: c.BigBlind, Stack: c.Stack, Stacks: room.Reset,
		GameVersion: c.tableVersion(),
	}
}

// seats seats the Agent with the given stack, followed by the house players.
func (c *config) seats(stack int64) []room.Seat {
	names, _ := house.Names(c.House) // Validate has checked the styles
	seats := []room.Seat{{Name: agentName, Stack: stack}}
	for _, name := range names {
		seats = append(seats, room.Seat{Name: name, Stack: c.Stack})
	}
	return seats
}
