package room

import (
	"cardroom/internal/contract/problem"
	"cardroom/room/holdem"
)

// GameVersion changes whenever the same commands could give other events.
const GameVersion = "2"

// FirstGameVersion differs from [GameVersion] in having no [ActionLimit]. Its tables were
// also never given [Command.Net] or [Command.WaitsForBlind], which needs no switch here.
const FirstGameVersion = "1"

// ActionLimit is the number of actions in one hand after which nobody may raise.
// Every Observation holds the hand's history, so a hand must not go on without end.
const ActionLimit = 500

// MaxSeats is the size of the largest table.
const MaxSeats = holdem.MaxPlayers

// MaxHands is the most hands that a Room or a match can be set to play.
const MaxHands = 10_000_000

const (
	maxChips = 1_000_000_000_000
	// A table finishes once a seat is up or down by maxNet, so that no sum over
	// its seats can pass 2^53, the last integer that JavaScript holds exactly.
	maxNet = 1 << 49
)

// Stacks says what becomes of the stacks between hands.
type Stacks string

// The ways to keep stacks.
const (
	Reset      Stacks = "reset"      // every hand starts at Rules.Stack
	Carry      Stacks = "carry"      // stacks persist, and a busted seat is out
	Tournament Stacks = "tournament" // as Carry, with rising blinds and the same seats throughout
)

// Persist reports whether a seat starts each hand with what the last one left it.
func (s Stacks) Persist() bool { return s == Carry || s == Tournament }

// Rules are the settings that decide how a table plays.
type Rules struct {
	Seats       int    `json:"seats" minimum:"2" maximum:"9" default:"6"`
	MinPlayers  int    `json:"min_players" default:"2" doc:"The first hand waits for this many, house players included."`
	SmallBlind  int64  `json:"small_blind" default:"50"`
	BigBlind    int64  `json:"big_blind" default:"100"`
	Ante        int64  `json:"ante" default:"0"`
	Stack       int64  `json:"stack" default:"10000"`
	Stacks      Stacks `json:"stacks" enum:"reset,carry,tournament" default:"reset"`
	LevelHands  int64  `json:"level_hands,omitempty" doc:"In a tournament, the blinds double after every so many hands; 20 by default."`
	Hands       int64  `json:"hands" default:"0" doc:"The Room finishes after this many; 0 is no end."`
	SitOutAfter int    `json:"sit_out_after" default:"3" doc:"Time-outs in a row that sit a seat out; 0 is never."`

	// GameVersion is empty except to replay hands that were stored under an earlier version.
	// It is no setting of a Room, and is never sent.
	GameVersion string `json:"-"`
}

func (r Rules) actionLimit() int {
	if r.GameVersion == FirstGameVersion {
		return 0
	}
	return ActionLimit
}

// DefaultRules is a six-seat table with stacks of 100 big blinds.
func DefaultRules() Rules {
	return Rules{Seats: 6, MinPlayers: 2, SmallBlind: 50, BigBlind: 100, Stack: 10_000, Stacks: Reset, SitOutAfter: 3}
}

// Validate names the first setting that no table could play by.
func (r Rules) Validate() error {
	for _, f := range []struct {
		name               string
		value, least, most int64
		why                string
	}{
		{name: "seats", value: int64(r.Seats), least: 2, most: MaxSeats},
		{name: "min_players", value: int64(r.MinPlayers), least: 2, most: int64(r.Seats), why: " (seats)"},
		{name: "big_blind", value: r.BigBlind, least: 1, most: maxChips},
		{name: "small_blind", value: r.SmallBlind, least: 1, most: r.BigBlind, why: " (big_blind)"},
		{name: "stack", value: r.Stack, least: r.BigBlind, most: maxChips, why: " (at least big_blind)"},
		{name: "ante", value: r.Ante, least: 0, most: r.Stack - 1, why: " (less than stack)"},
		{name: "hands", value: r.Hands, least: 0, most: MaxHands},
		{name: "sit_out_after", value: int64(r.SitOutAfter), least: 0, most: 1000},
	} {
		if f.value < f.least || f.value > f.most {
			return problem.Invalid("%s is %d; it must be from %d to %d%s", f.name, f.value, f.least, f.most, f.why)
		}
	}
	switch {
	case r.Stacks != Reset && !r.Stacks.Persist():
		return problem.Invalid(`stacks is %.40q; it must be "reset", "carry" or "tournament"`, r.Stacks)
	case r.Stacks == Tournament && (r.LevelHands < 1 || r.LevelHands > MaxHands):
		return problem.Invalid("level_hands is %d; it must be from 1 to %d", r.LevelHands, MaxHands)
	case r.Stacks != Tournament && r.LevelHands != 0:
		return problem.Invalid(`level_hands is only for a tournament; leave it out, or set stacks to "tournament"`)
	case r.Stacks == Reset && r.Stack <= r.Ante+r.SmallBlind:
		// With no decision to wait for, hands would be dealt for ever, as fast as they could be stored.
		return problem.Invalid(
			"stack is %d; it must be more than ante plus small_blind (%d), or nobody has a decision to make",
			r.Stack, r.Ante+r.SmallBlind)
	}
	return nil
}
