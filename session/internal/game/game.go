// Package game owns what every game of a Session has in common: the interface
// that a game implements, and the pure state machine that plays its rounds one
// after another. It knows no game by name, no clock and no storage.
package game

import (
	"encoding/json"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/room/cards"
	"cardroom/session/record"
)

const (
	// DefaultRounds is the length of a Session that does not ask for another.
	DefaultRounds = 100
	// MaxRounds and MaxStake keep every sum of points far below 2^53.
	MaxRounds = 1_000_000
	MaxStake  = 1_000_000
)

// Game is one game that Sessions offer.
type Game struct {
	Name    string
	Text    string // the rules, for people and language models
	Grammar attempt.Grammar
	// Defaults returns the default settings, behind a pointer to decode JSON into.
	Defaults func() Rules
	// Observation and Event are values of the types that the schemas describe.
	Observation, Event any
	// Conceal removes from a Round's table what only the Agent's Owner may see,
	// unless they publish it. It is nil if a table holds nothing of the kind.
	Conceal func(table map[string]json.RawMessage)
}

// Rules are a game with its settings. Their JSON is a Session's configuration.
type Rules interface {
	// Version changes whenever the same settings, seed and actions could play out
	// differently. It depends on nothing that these settings leave unused, so that a
	// change to one house player leaves Sessions against the others replayable.
	Version() string
	// UseVersion goes back to the rules that a stored Session began under. If this
	// build cannot play those, Version will differ from the one asked for.
	UseVersion(version string)
	// Validate names the first setting that is out of range.
	Validate() error
	// RoundCount is the number of rounds to play.
	RoundCount() int64
	// MinBalance is the smallest balance with which a round can begin.
	MinBalance() int64
	// Begin opens a round, and plays it to the Agent's first decision or to its end.
	Begin(Deal, *Effects) Round
	// Resume rebuilds a round from what [Round.Save] returned.
	Resume(d Deal, saved []byte) (Round, error)
}

// Deal is all that a round knows of its Session, so its cards cannot depend on
// how earlier rounds were played.
type Deal struct {
	Round int64
	Seed  cards.Seed
	// Start is the same in every round of a Session, and deals no card. It decides
	// whatever is drawn only once, such as where the button begins.
	Start cards.Seed
	// PassiveIsTimedOut is that of the [Setup].
	PassiveIsTimedOut bool
}

// Round is a round under way, secrets included.
type Round interface {
	// Legal lists the actions that the rules allow and the balance covers.
	Legal(balance int64) []record.Offer
	// Act plays an action, and goes on to the Agent's next decision or to the end.
	Act(attempt.Action, *Effects) error
	// PlayPassively plays to the end without another wager. A round in which nothing has
	// been dealt stays as it is.
	PlayPassively(*Effects)
	Over() bool
	// Table is what the Agent may see. It marshals to a JSON object.
	Table() any
	// Save returns what [Rules.Resume] needs, besides the Deal, to rebuild the round.
	Save() []byte
}

// Configure reads settings over the game's defaults.
func (g *Game) Configure(config json.RawMessage) (Rules, error) {
	const nesting = 4
	rules := g.Defaults()
	if wire.Absent(config) {
		return rules, nil
	}
	if _, err := wire.Object("config", config, nesting); err != nil {
		return nil, err
	}
	if err := wire.Decode(config, nesting, rules); err != nil {
		return nil, problem.Invalid("config: %v; the settings of %s are %s", err, g.Name, encode(g.Defaults()))
	}
	return rules, rules.Validate()
}

// CheckRange refuses a setting that is below least or above most.
func CheckRange(name string, value, least, most int64) error {
	return wire.CheckRange("config."+name, value, least, most)
}

// encode marshals a value whose type is known to marshal without error.
func encode(v any) json.RawMessage {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}

// join returns one JSON object with the members of two, neither of them empty.
func join(a, b json.RawMessage) json.RawMessage {
	joined := append(make([]byte, 0, len(a)+len(b)), a[:len(a)-1]...)
	return append(append(joined, ','), b[1:]...)
}
