package calibrate

import (
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// Outsider is a style that the house lacks and the value function was never
// fitted to: the sort of player that somebody writes first.
const Outsider = "outsider"

// outsider raises good cards, calls small bets with fair ones, and bluffs one time in ten.
func outsider(o *observation.Observation, seed cards.Seed) holdem.Action {
	a := o.Hole[0]
	b := o.Hole[1]
	good := a.Rank() == b.Rank() || a.Rank()+b.Rank() >= 20
	fair := a.Suit() == b.Suit() || a.Rank()+b.Rank() >= 12
	if len(o.Board) > 0 {
		board := cards.SetOf(o.Board...)
		gain := (board | cards.SetOf(a, b)).Strength().Category() - board.Strength().Category()
		good = gain >= 2
		fair = gain == 1
	}
	call, facing := o.Choice(holdem.Call)
	bluff := !facing && seed[len(o.History)%len(seed)] < 26
	if raise, ok := o.Choice(holdem.Raise); ok && (good && call.Amount < 10*o.BigBlind || bluff) {
		return holdem.Action{Type: holdem.Raise, To: min(raise.Min+o.Pot/2, raise.Max)}
	}
	switch {
	case !facing:
		return holdem.Action{Type: holdem.Check}
	case good || fair && 2*call.Amount <= o.Pot:
		return holdem.Action{Type: holdem.Call}
	}
	return holdem.Action{Type: holdem.Fold}
}
