package estimate

import (
	"testing"

	"cardroom/room/cards"
)

func TestBeatsTwoPairAgreesWithRanking(t *testing.T) {
	random := newRNG(1, segmentStream)
	for range 30_000 {
		var set cards.Set
		for range 7 {
			set |= random.card(set)
			if category := set.Strength().Category(); beatsTwoPair(set) != (category > cards.TwoPair) {
				t.Fatalf("%x is %s", set, category)
			}
		}
	}
}
