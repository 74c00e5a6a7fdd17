package probe

import (
	"context"
	"slices"

	"cardroom/internal/poker/house"
	"cardroom/internal/poker/ranges"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// Entrant is the player that a probe plays against.
type Entrant interface {
	// Act answers a turn of the hand with the given seed. It returns a legal action, or nil to forfeit the turn.
	Act(ctx context.Context, turn *observation.Observation, seed cards.Seed) (*holdem.Action, error)
	// See passes on an Observation that needs no answer.
	See(ctx context.Context, o *observation.Observation) error

	Oracle
}

// Oracle is all that the best responder may ask of an entrant. It has no way to tell what the entrant really holds.
type Oracle interface {
	// Chances gives, for each holding, the probability of taking an action at a turn. The turn has no hole cards.
	Chances(ctx context.Context, turn *observation.Observation, action holdem.Action, holdings []ranges.Holding) ([]float32, error)
}

// House is the Entrant of a house player's style. It is safe for concurrent use.
type House string

// Act draws an action as the style does in a Room.
func (h House) Act(_ context.Context, turn *observation.Observation, seed cards.Seed) (*holdem.Action, error) {
	return new(house.Choose(string(h), turn, seed)), nil
}

// See does nothing, since a house player remembers nothing.
func (House) See(context.Context, *observation.Observation) error { return nil }

// Chances gives the exact probabilities.
func (h House) Chances(_ context.Context, turn *observation.Observation, action holdem.Action, holdings []ranges.Holding) (
	[]float32, error,
) {
	choices := ranges.Choices{Mixes: make([]ranges.Mix, 0, len(holdings))}
	choices.Ask(house.NewDecision(string(h), turn), len(turn.Board) == 0, holdings)
	chances := make([]float32, len(holdings))
	taken := slices.Index(choices.Actions, action)
	if taken < 0 {
		return chances, nil
	}
	for i := range holdings {
		chances[i] = choices.Mixes[holdings[i].Mix][taken]
	}
	return chances, nil
}
