package blueprint

import (
	"fmt"
	"slices"
	"testing"

	"cardroom/room/cards"
)

func classOf(t *testing.T, hole, board string) int {
	t.Helper()
	all, err := cards.Parse(hole + board)
	if err != nil {
		t.Fatal(err)
	}
	read := ReadBoard(all[2:])
	return read.Class([2]cards.Card(all))
}

func TestClassesTellApartWhatMatters(t *testing.T) {
	for _, c := range []struct {
		why   string
		a, b  [2]string
		alike bool
	}{
		{"suits and order are only names", [2]string{"AhKh", "7h2hQc"}, [2]string{"KsAs", "Qd2s7s"}, true},
		{"a missed draw is no draw", [2]string{"AhKh", "7h2hQc3d9s"}, [2]string{"AcKd", "7h2hQc3d9s"}, true},
		{"a flush draw", [2]string{"AhKh", "7h2hQc"}, [2]string{"AcKc", "7h2hQc"}, false},
		{"one card to each of two draws is none", [2]string{"AhKc", "7h2hQc3c"}, [2]string{"AdKs", "7h2hQc3c"}, true},
		{"which card makes the flush", [2]string{"Ah3c", "7h2hQh9h"}, [2]string{"Ac3h", "7h2hQh9h"}, false},
		{"either card of a pair", [2]string{"AhAc", "7h2hQh9h"}, [2]string{"AhAs", "7h2hQh9h"}, true},
		{"a board that threatens a flush", [2]string{"AcAd", "7h2hQh"}, [2]string{"AcAd", "7h2sQh"}, false},
	} {
		if alike := classOf(t, c.a[0], c.a[1]) == classOf(t, c.b[0], c.b[1]); alike != c.alike {
			t.Errorf("%s: %v and %v are alike: %t", c.why, c.a, c.b, alike)
		}
	}
}

func TestAClassHoldsOneSetOfRanks(t *testing.T) {
	ranksOf := map[int]string{}
	for n := range int64(5000) {
		deck := cards.Deck(cards.Derive("classes", n))
		for street := Preflop + 1; street <= River; street++ {
			var ranks []int
			for _, c := range deck[:street+4] {
				ranks = append(ranks, c.Rank())
			}
			slices.Sort(ranks[:2])
			slices.Sort(ranks[2:])
			board := ReadBoard(deck[2 : street+4])
			class := board.Class([2]cards.Card(deck[:2]))
			from, to := Classes(street)
			if earlier, ok := ranksOf[class]; class < from || class >= to || ok && earlier != fmt.Sprint(ranks) {
				t.Fatalf("%v is in class %d with %s; the street has %d to %d", deck[:street+4], class, earlier, from, to)
			}
			ranksOf[class] = fmt.Sprint(ranks)
		}
	}
}
