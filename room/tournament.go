package room

import (
	"cmp"
	"slices"
)

// DefaultLevelHands is how many hands a tournament plays at each level, unless its Room says otherwise.
const DefaultLevelHands = 20

// Blinds are the forced bets of one hand.
type Blinds struct {
	Small, Big, Ante int64
}

// Place is how a player finished a tournament.
type Place struct {
	Place int    `json:"place" doc:"1 is the winner. Players who tie share the better place."`
	Agent string `json:"agent"`
	Stack int64  `json:"stack" doc:"Its chips at the end."`
}

// LevelAt is the level of a hand. Both count from 1, and only a tournament has more than one level.
func (r *Rules) LevelAt(hand int64) int64 {
	if r.Stacks != Tournament || hand < 1 {
		return 1
	}
	return 1 + (hand-1)/r.LevelHands
}

// BlindsAt returns the forced bets of a hand. Each doubles with every level, until it is as large as all the chips that the seats can hold.
func (r *Rules) BlindsAt(hand int64) Blinds {
	doublings := r.LevelAt(hand) - 1
	allChips := int64(r.Seats) * r.Stack
	raise := func(chips int64) int64 {
		if doublings == 0 || chips == 0 {
			return chips
		}
		if chips > allChips>>doublings {
			return allChips
		}
		return chips << doublings
	}
	return Blinds{Small: raise(r.SmallBlind), Big: raise(r.BigBlind), Ante: raise(r.Ante)}
}

// SeatingClosed reports whether the table is a tournament that has begun, where nobody comes, goes or sits out.
func (t *Table) SeatingClosed() bool { return t.rules.Stacks == Tournament && t.hands > 0 }

// placeBusted gives a place to each seat that has lost its last chips in a hand. Of two
// such seats, the one that began the hand with more chips finishes higher.
func (t *Table) placeBusted(results []Result) {
	for _, busted := range results {
		if busted.Stack > 0 {
			continue
		}
		place := 1
		for _, other := range results {
			if other.Stack > 0 || other.Net < busted.Net {
				place++
			}
		}
		t.seats[busted.Seat].Place = place
	}
}

// places lists a tournament's players, best first. Those who still have chips are placed by their stacks.
func (t *Table) places() []Place {
	var places []Place
	for _, s := range t.seats {
		if s.Name == "" {
			continue
		}
		byStack := 1
		for _, other := range t.seats {
			if other.Stack > s.Stack {
				byStack++
			}
		}
		places = append(places, Place{Place: cmp.Or(s.Place, byStack), Agent: s.Name, Stack: s.Stack})
	}
	slices.SortStableFunc(places, func(a, b Place) int { return cmp.Compare(a.Place, b.Place) })
	return places
}
