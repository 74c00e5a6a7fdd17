// Package leaky owns a player with a known fault, by which a review and a probe can be checked. It knows no server.
package leaky

import (
	"fmt"

	"cardroom/internal/poker/house"
	"cardroom/internal/poker/playout"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// The faults.
const (
	Folds  = "folds"  // to every bet or raise
	Calls  = "calls"  // where it should fold
	Checks = "checks" // or calls, where it should bet or raise
	Shoves = "shoves" // where it should check or call
)

// Player plays as house:expert does, except for one fault on one street. The zero value has none.
type Player struct {
	Fault  string
	Street string
}

// Choose draws by the hand's number and the player's cards, so two Players differ only where a fault shows.
func (p Player) Choose(o *observation.Observation) holdem.Action {
	action := house.Choose("expert", o, cards.Derive(fmt.Sprint(o.Hole), o.Hand))
	if o.Street != p.Street {
		return action
	}
	legal := playout.LegalOf(o)
	checkOrCall := holdem.Action{Type: o.Legal[1].Type}
	facesABet := legal.Call > 0 && len(o.History) > 0
	switch {
	case p.Fault == Folds && facesABet:
		return holdem.Action{Type: holdem.Fold}
	case p.Fault == Calls && action.Type == holdem.Fold, p.Fault == Checks && action.Type == holdem.Raise:
		return checkOrCall
	case p.Fault == Shoves && action.Type == checkOrCall.Type && legal.MaxRaise > 0:
		return holdem.Action{Type: holdem.Raise, To: legal.MaxRaise}
	}
	return action
}
