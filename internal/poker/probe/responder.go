package probe

import (
	"context"

	"cardroom/internal/poker/playout"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// unsampledCaller is the weight of one more holding, which calls an overbet and wins. It is added to a sample
// of holdings, which may have missed the few that do so. Those would cost far more than the bet can gain.
const unsampledCaller = 0.5

// responder plays one hand by local best response (Lisý and Bowling, arXiv 1612.07547). It takes
// the action that is worth most if both players then check or call to the showdown.
type responder struct {
	belief
	waits      bool   // whether it only checks or calls before the turn
	firstRaise *raise // nil until it has bet or raised
}

// prospect is what an action is expected to bring.
type prospect struct {
	action holdem.Action
	value  float64 // in chips, beside a fold
	equity float64 // against the holdings that do not fold
}

// decide takes the hand only to work out the turns that its own bets would give the entrant.
func (r *responder) decide(ctx context.Context, hand *playout.Hand, o *observation.Observation) (holdem.Action, error) {
	legal := hand.Legal()
	if r.waits && len(o.Board) < 4 {
		return hand.CheckOrCall(), nil
	}
	if err := r.update(ctx, cards.SetOf(o.Hole...)|cards.SetOf(o.Board...)); err != nil {
		return holdem.Action{}, err
	}
	if len(r.possible.Holdings) == 0 { // The entrant seldom plays like this, which is most often a sign of strength.
		return legal.Passive(), nil
	}
	equities := r.equities(o.Hole, o.Board)
	_, equity := r.callers(equities, nil, 0)
	best := prospect{action: hand.CheckOrCall(), value: equity*float64(o.Pot+legal.Call) - float64(legal.Call), equity: equity}
	for _, to := range raiseSizes(o, legal) {
		raised, err := r.tryRaise(ctx, hand, o, to, equities)
		if err != nil {
			return holdem.Action{}, err
		}
		if raised.value > best.value {
			best = raised
		}
	}
	if best.value < 0 {
		return legal.Passive(), nil
	}
	if best.action.Type == holdem.Raise && r.firstRaise == nil {
		r.firstRaise = &raise{words: describeRaise(o, legal, best), index: len(o.History)}
	}
	return best.action, nil
}

// raiseSizes lists a raise of the pot, and going all in.
func raiseSizes(o *observation.Observation, legal holdem.Legal) []int64 {
	pot := potRaise(o, legal)
	switch {
	case legal.MaxRaise == 0:
		return nil
	case pot >= legal.MaxRaise:
		return []int64{legal.MaxRaise}
	}
	return []int64{pot, legal.MaxRaise}
}

func potRaise(o *observation.Observation, legal holdem.Legal) int64 {
	return max(legal.MinRaise, o.Seats[o.Seat].Bet+2*legal.Call+o.Pot)
}

func (r *responder) tryRaise(ctx context.Context, hand *playout.Hand, o *observation.Observation, to int64, equities []float64) (
	prospect, error,
) {
	action := holdem.Action{Type: holdem.Raise, To: to}
	after := hand.Clone()
	if _, err := after.Act(action); err != nil {
		return prospect{}, err
	}
	turn := withoutCards(after.Observe(after.ToAct()))
	folds, err := r.oracle.Chances(ctx, &turn, holdem.Action{Type: holdem.Fold}, r.possible.Holdings)
	if err != nil {
		return prospect{}, err
	}
	var unsampled float64
	if r.samples > 0 && to > potRaise(o, hand.Legal()) {
		unsampled = unsampledCaller
	}
	called, equity := r.callers(equities, folds, unsampled)
	added := float64(to - o.Seats[o.Seat].Bet)
	calledPot := float64(o.Pot+after.Legal().Call) + added
	return prospect{action: action, value: (1-called)*float64(o.Pot) + called*(equity*calledPot-added), equity: equity}, nil
}

// callers returns the share of the range that does not fold, and the responder's equity against it.
// With no chances of folding, that is the whole range.
func (r *responder) callers(equities []float64, folds []float32, unsampled float64) (share, equity float64) {
	total := unsampled
	staying := unsampled
	var won float64
	for i := range r.possible.Holdings {
		weight := float64(r.possible.Holdings[i].Weight)
		total += weight
		if folds != nil {
			weight *= float64(1 - folds[i])
		}
		staying += weight
		won += weight * equities[i]
	}
	if staying == 0 {
		return 0, 0
	}
	return staying / total, won / staying
}

// withoutCards makes one of the entrant's turns fit for the responder to know.
func withoutCards(turn observation.Observation) observation.Observation {
	turn.Hole = nil
	return turn
}
