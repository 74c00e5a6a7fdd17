package calibrate

import (
	"slices"

	"cardroom/observation"
	"cardroom/room/holdem"
)

// These styles are deterministic. The value function was fitted to none of them.
const (
	// CardBlind never looks at its cards. It bets until it meets resistance, and then gives up.
	CardBlind = "card-blind"
	// Opener opens with a pair or an ace, and otherwise checks or calls.
	Opener = "opener"
	// RiverBettor is an Opener that also bets the least on the river with a pocket pair of tens or better.
	RiverBettor = "river-bettor"
	// Shover is an Opener that goes all in with two aces. It seldom differs, but then by a whole stack.
	Shover = "shover"
)

// Ranks count from 0, for a two.
const (
	ten = 8
	ace = 12
)

func cardBlind(o *observation.Observation) holdem.Action {
	raise, canRaise := o.Choice(holdem.Raise)
	_, facing := o.Choice(holdem.Call)
	raises := 0
	for _, item := range o.History {
		if item.Type == holdem.Raise {
			raises++
		}
	}
	resisted := slices.ContainsFunc(o.History, func(item observation.HistoryItem) bool {
		return item.Seat != o.Seat && item.Street != "preflop" && item.Type != holdem.Check
	})
	preflop := len(o.Board) == 0
	switch {
	case canRaise && preflop && raises == 0:
		return holdem.Action{Type: holdem.Raise, To: raise.Min}
	case canRaise && preflop && raises == 1 && raise.Min <= 8*o.BigBlind:
		return holdem.Action{Type: holdem.Raise, To: min(8*o.BigBlind, raise.Max)}
	case canRaise && !preflop && !facing && !resisted:
		return holdem.Action{Type: holdem.Raise, To: min(max(raise.Min, o.Pot/3), raise.Max)}
	case facing:
		return holdem.Action{Type: holdem.Fold}
	}
	return holdem.Action{Type: holdem.Check}
}

// opener plays as an Opener, a RiverBettor or a Shover.
func opener(style string, o *observation.Observation) holdem.Action {
	raise, canRaise := o.Choice(holdem.Raise)
	_, facing := o.Choice(holdem.Call)
	high := max(o.Hole[0].Rank(), o.Hole[1].Rank())
	pair := o.Hole[0].Rank() == o.Hole[1].Rank()
	opening := canRaise && len(o.Board) == 0 && len(o.History) < 2
	checkedToOnRiver := canRaise && len(o.Board) == 5 && !facing
	switch {
	case style == Shover && opening && pair && high == ace:
		return holdem.Action{Type: holdem.Raise, To: raise.Max}
	case opening && (pair || high == ace), style == RiverBettor && checkedToOnRiver && pair && high >= ten:
		return holdem.Action{Type: holdem.Raise, To: raise.Min}
	case facing:
		return holdem.Action{Type: holdem.Call}
	}
	return holdem.Action{Type: holdem.Check}
}
