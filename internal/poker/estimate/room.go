package estimate

import (
	"cardroom/observation"
	"cardroom/room"
)

// Room sums up an ordinary Room, a hand at a time. Public events are enough.
// It gives the raw estimate, which is the headline, and the all-in one.
type Room struct {
	method  *method
	players []*roomPlayer
	named   map[string]*roomPlayer
}

type roomPlayer struct {
	player
	name        string
	unseenFolds bool // An all-in of its hands was priced without some folded cards.
}

// NewRoom returns the sum of no hands.
func NewRoom(rules room.Rules) *Room {
	shared := &method{
		estimators: []Estimator{Raw, AllIn},
		headline:   Raw,
		rule:       studentInterval{},
		hands:      1,
		rawHands:   1,
		bigBlind:   float64(rules.BigBlind),
		floor:      floorOver(rules, 1),
	}
	return &Room{method: shared, named: map[string]*roomPlayer{}}
}

// Add takes in the next finished hand.
func (r *Room) Add(hand *observation.Hand) error {
	record, err := readHand(hand)
	if err != nil {
		return err
	}
	allIn, unseenFolds := record.allInCorrection(hand.Hand)
	bigBlind := r.method.bigBlind
	// A sample is one hand, so a pot moves it twice as far as it does a deal of two.
	reach := 2 * float64(record.wagered) / bigBlind
	for seat := range record.dealtIn.all {
		p := r.player(record.names[seat])
		p.unseenFolds = p.unseenFolds || unseenFolds
		won := entry{net: record.net[seat]}
		if record.timedOut.has(seat) {
			won.forfeits = 1
		}
		won.values[Raw.index()] = float64(won.net) / bigBlind
		won.values[AllIn.index()] = (float64(won.net) + allIn[seat]) / bigBlind
		p.add(r.method, won, reach)
	}
	return nil
}

func (r *Room) player(name string) *roomPlayer {
	if r.named[name] == nil {
		r.named[name] = &roomPlayer{name: name}
		r.players = append(r.players, r.named[name])
	}
	return r.named[name]
}

// Results lists the players in the order that they were first dealt in.
func (r *Room) Results() []Result {
	results := make([]Result, len(r.players))
	for i, p := range r.players {
		results[i] = p.result(r.method, p.name)
		if p.unseenFolds {
			allIn := &results[i].Estimates[1]
			allIn.addNote("folded cards that were not seen count as still in the deck, which can tilt it slightly")
		}
	}
	return results
}
