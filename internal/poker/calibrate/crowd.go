package calibrate

import (
	"math/rand/v2"

	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// Crowd is a style that is somebody else in every hand: solid with a random
// leaning to call, to raise or to fold, and bets of its own size. Fitting to it
// keeps the value function from trusting that every Agent is one of four.
const Crowd = "crowd"

func crowd(o *observation.Observation, seed cards.Seed) holdem.Action {
	who := rand.New(rand.NewChaCha8(seed))
	calling, raising, folding := who.Float64(), who.Float64(), who.Float64()
	size := 0.3 + who.Float64()
	now := rand.New(rand.NewPCG(who.Uint64(), uint64(len(o.History))))

	move := house.Choose("solid", o, seed).Type
	call, facing := o.Choice(holdem.Call)
	cheap := call.Amount < 8*o.BigBlind
	switch u := now.Float64(); {
	case move == holdem.Fold && cheap && u < calling*calling, move == holdem.Raise && u < calling/2:
		move = holdem.Call
	case move == holdem.Call && u < folding/3:
		move = holdem.Fold
	case cheap && u > 1-raising*raising/2:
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
