package estimate

import (
	"testing"

	"cardroom/internal/poker/ranges"
	"cardroom/room/cards"
)

func TestBeatsTwoPairAgreesWithRanking(t *testing.T) {
	random := ranges.NewRNG(1, ranges.SegmentStream)
	for range 30_000 {
		var set cards.Set
		for range 7 {
			set |= random.Card(set)
			if category := set.Strength().Category(); beatsTwoPair(set) != (category > cards.TwoPair) {
				t.Fatalf("%x is %s", set, category)
			}
		}
	}
}
