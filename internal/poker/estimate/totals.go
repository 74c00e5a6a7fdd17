package estimate

import (
	"cardroom/observation"
	"cardroom/room"
)

// Plan is what a match fixes before play.
type Plan struct {
	Rules      room.Rules
	Entrants   []string
	Estimators []Estimator // the ones to give; the Headline is among them
	Headline   Estimator
	// UntilDecided gives the headline an interval that holds at every look.
	UntilDecided bool
}

// SeatOf is where an entrant sits in one rotation of a deal.
func SeatOf(entrant, rotation, entrants int) int { return (entrant + rotation) % entrants }

// Match sums up a duplicate match, a deal at a time.
type Match struct {
	untilDecided bool
	players      []*player
}

// NewMatch returns the sum of no deals.
func NewMatch(plan Plan) *Match {
	n := len(plan.Entrants)
	shared := &method{
		estimators: plan.Estimators,
		headline:   plan.Headline,
		rule:       studentInterval{},
		rotations:  int64(n),
		bigBlind:   float64(plan.Rules.BigBlind),
	}
	if plan.UntilDecided {
		alpha := 0.05
		if n > 2 { // Two entrants have one verdict between them. More have one each, and share the risk.
			alpha /= float64(n)
		}
		largestWin := float64(int64(n-1)*plan.Rules.Stack) / shared.bigBlind
		shared.rule = confidenceSequence{alpha: alpha, bound: largestWin}
	}
	m := &Match{untilDecided: plan.UntilDecided}
	for _, name := range plan.Entrants {
		p := newPlayer(name, shared)
		p.notes[Raw] = "the first rotation of each deal only, so that its hands are independent"
		m.players = append(m.players, p)
	}
	return m
}

// Add takes in the next deal: the [Plan.Score] of each of its rotations, in order.
func (m *Match) Add(deal []Outcomes) {
	var own [room.MaxSeats]Outcome
	for entrant, p := range m.players {
		for rotation := range deal {
			own[rotation] = deal[rotation][SeatOf(entrant, rotation, len(deal))]
		}
		p.add(own[:len(deal)]...)
	}
}

// Decided reports whether the plan says to stop: it plays until decided, and
// the first entrant has a verdict.
func (m *Match) Decided() bool {
	first := m.players[0]
	return m.untilDecided && first.moments[first.headline].verdict(first.rule) != NotYetKnown
}

// Results lists the entrants in the plan's order.
func (m *Match) Results() []Result { return results(m.players) }

// Room sums up an ordinary Room, a hand at a time. Public events are enough.
// It gives the raw estimate, which is the headline, and the all-in one.
type Room struct {
	method  *method
	players []*player
	named   map[string]*player
}

// NewRoom returns the sum of no hands.
func NewRoom(rules room.Rules) *Room {
	shared := &method{
		estimators: []Estimator{Raw, AllIn},
		headline:   Raw,
		rule:       studentInterval{},
		rotations:  1,
		bigBlind:   float64(rules.BigBlind),
	}
	return &Room{method: shared, named: map[string]*player{}}
}

// Add takes in the next finished hand.
func (r *Room) Add(hand *observation.Hand) error {
	record, err := readHand(hand)
	if err != nil {
		return err
	}
	outcomes, unseenFolds := record.outcomes(newRNG(hand.Hand, 0))
	for seat := range record.dealtIn.all {
		name := record.names[seat]
		if r.named[name] == nil {
			r.named[name] = newPlayer(name, r.method)
			r.players = append(r.players, r.named[name])
		}
		r.named[name].add(outcomes[seat])
		if unseenFolds {
			r.named[name].notes[AllIn] = "folded cards that were not seen count as still in the deck, which can tilt it slightly"
		}
	}
	return nil
}

// Results lists the players in the order that they were first dealt in.
func (r *Room) Results() []Result { return results(r.players) }

func results(players []*player) []Result {
	list := make([]Result, len(players))
	for i, p := range players {
		list[i] = p.result()
	}
	return list
}
