package calibrate

import (
	"math/rand/v2"

	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// Crowd is a style that changes with every hand: it is solid, with a random
// leaning to call, to raise or to fold, and a random size of bet. The value function
// is fitted to it too, so that it does not assume that Agents play like the house.
const Crowd = "crowd"

func crowd(o *observation.Observation, seed cards.Seed) holdem.Action {
	perHand := rand.New(rand.NewChaCha8(seed))
	calling := perHand.Float64()
	raising := perHand.Float64()
	folding := perHand.Float64()
	size := 0.3 + perHand.Float64()
	perTurn := rand.New(rand.NewPCG(perHand.Uint64(), uint64(len(o.History))))

	move := house.Choose("solid", o, seed).Type
	call, facing := o.Choice(holdem.Call)
	cheap := call.Amount < 8*o.BigBlind
	roll := perTurn.Float64()
	switch {
	case move == holdem.Fold && cheap && roll < calling*calling, move == holdem.Raise && roll < calling/2:
		move = holdem.Call
	case move == holdem.Call && roll < folding/3:
		move = holdem.Fold
	case cheap && roll > 1-raising*raising/2:
		move = holdem.Raise
	}
	if raise, ok := o.Choice(holdem.Raise); ok && move == holdem.Raise {
		return holdem.Action{Type: holdem.Raise, To: min(raise.Min+int64(size*float64(o.Pot-o.BigBlind)), raise.Max)}
	}
	switch {
	case !facing:
		return holdem.Action{Type: holdem.Check}
	case move == holdem.Fold:
		return holdem.Action{Type: holdem.Fold}
	}
	return holdem.Action{Type: holdem.Call}
}
