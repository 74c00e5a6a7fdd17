package house

import (
	"cardroom/internal/poker/blueprint"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

const (
	// leastTrainedStack is the effective stack, in big blinds, below which a strategy for 100 no longer fits.
	leastTrainedStack = 40
	// A raise that would put in more than this many tenths of the effective stack goes all in.
	committedTenths = 7
)

// trainedSpot is a decision as the trained strategy sees it.
type trainedSpot struct {
	hand    *blueprint.Hand
	raises  [blueprint.RaiseKinds]holdem.Action
	options [MaxOptions]Option
}

// NewTrainedDecision is [NewDecision] for a player that follows a trained strategy.
func NewTrainedDecision(strategy *blueprint.Strategy, o *observation.Observation) *Decision {
	trained := &player{policy: trainedPolicy, strategy: func() *blueprint.Strategy { return strategy }}
	return trained.decision(o)
}

// ChooseTrained is [Choose] for a player that follows a trained strategy. The seat must be to act.
func ChooseTrained(strategy *blueprint.Strategy, o *observation.Observation, handSeed cards.Seed) holdem.Action {
	options := NewTrainedDecision(strategy, o).Policy([2]cards.Card(o.Hole))
	return Pick(options, draw(1, handSeed, o.Seat, len(o.History)))
}

// readTrained leaves the spot without a trainedSpot where the strategy does not apply.
func (s *spot) readTrained(strategy *blueprint.Strategy, o *observation.Observation) {
	var dealtIn int
	earlier := o.Pot // what went in before this street
	for i := range o.Seats {
		seat := &o.Seats[i]
		earlier -= seat.Bet
		if seat.Status == observation.Active || seat.Status == observation.AllIn || seat.Status == observation.Folded {
			dealtIn++
		}
	}
	stack := earlier/2 + s.depth
	if dealtIn != 2 || s.opponents != 1 || stack < leastTrainedStack*o.BigBlind {
		return
	}
	hand := followBetting(strategy, o, stack)
	if hand.Lost() {
		return
	}
	s.trained = &trainedSpot{hand: hand}
	for kind, size := range hand.RaiseSizes() {
		raise := s.raiseBy(size)
		if 10*(earlier/2+raise.To) > committedTenths*stack {
			raise = s.allIn()
		}
		s.trained.raises[kind] = raise
	}
}

// followBetting translates the actions of a hand between two players. Chips past the effective stack do not count.
func followBetting(strategy *blueprint.Strategy, o *observation.Observation, stack int64) *blueprint.Hand {
	actsFirst := len(o.History) == 0 || o.History[0].Seat == o.Seat
	hand := strategy.NewHand(actsFirst, o.Board)
	street := "preflop"
	earlier := o.Ante     // what each player put in before the street
	toMatch := o.BigBlind // on the street
	for i := range o.History {
		item := &o.History[i]
		if item.Street != street {
			street = item.Street
			earlier += toMatch
			toMatch = 0
		}
		if item.Type != holdem.Raise {
			hand.Call()
			continue
		}
		to := max(min(item.To, stack-earlier), toMatch)
		hand.Raise(float64(to-toMatch) / float64(2*(earlier+toMatch)))
		toMatch = to
	}
	return hand
}

// trainedPolicy follows the trained strategy, and plays as solid does where that has nothing to say.
func trainedPolicy(s *spot, hole [2]cards.Card) []Option {
	t := s.trained
	if t == nil {
		return solidPolicy(s, hole)
	}
	advice := t.hand.Advise(hole)
	options := append(t.options[:0], Option{Action: s.legal.Passive(), P: advice.Fold}, Option{Action: s.checkOrCall(), P: advice.Call})
	for kind, p := range advice.Raise {
		if p > 0 {
			options = append(options, Option{Action: t.raises[kind], P: p})
		}
	}
	if advice.Open > 0 {
		for _, option := range solidPolicy(s, hole) {
			options = append(options, Option{Action: option.Action, P: float64(advice.Open * option.P)})
		}
	}
	return merge(options)
}
