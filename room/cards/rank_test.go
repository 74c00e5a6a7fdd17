package cards

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// plainFive ranks five cards by the book: the category, then the ranks by how
// often they occur, as digits in base 13.
func plainFive(five []Card) int {
	var times [13]int
	ranks := make([]int, 5)
	flush := true
	for i, c := range five {
		ranks[i] = c.Rank()
		flush = flush && c.Suit() == five[0].Suit()
		times[c.Rank()]++
	}
	slices.SortFunc(ranks, func(a, b int) int { return cmp.Or(times[b]-times[a], b-a) })
	straight := times[ranks[0]] == 1 && ranks[0]-ranks[4] == 4
	if slices.Equal(ranks, []int{12, 3, 2, 1, 0}) {
		straight = true
		ranks = []int{3, 2, 1, 0, 0}
	}
	category := HighCard
	most := times[ranks[0]]
	fourth := times[ranks[3]]
	switch {
	case straight && flush:
		category = StraightFlush
	case most == 4:
		category = FourOfAKind
	case most == 3 && fourth == 2:
		category = FullHouse
	case flush:
		category = Flush
	case straight:
		category = Straight
	case most == 3:
		category = ThreeOfAKind
	case most == 2 && fourth == 2:
		category = TwoPair
	case most == 2:
		category = Pair
	}
	value := int(category)
	for _, r := range ranks {
		value = value*13 + r
	}
	return value
}

func plainBest(run []Card) (best int) {
	five := make([]Card, 0, 5)
	for pick := range uint(1) << len(run) {
		if bits.OnesCount(pick) != 5 {
			continue
		}
		five = five[:0]
		for i, c := range run {
			if pick>>i&1 == 1 {
				five = append(five, c)
			}
		}
		best = max(best, plainFive(five))
	}
	return best
}

func TestStrengthOrdersHandsAsThePlainRankingDoes(t *testing.T) {
	type ranked struct {
		run   []Card
		plain int
		fast  Strength
	}
	rng := rand.New(rand.NewPCG(1, 2))
	var hands []ranked
	for i := range 20_000 {
		// Decks of few ranks or suits make the rare categories common.
		ranks := []int{13, 13, 6, 3}[i%4]
		suits := []int{4, 2, 2, 4}[i%4]
		lowest := rng.IntN(13)
		var run []Card
		for _, n := range rng.Perm(ranks * suits)[:5+i%3] {
			run = append(run, Card((lowest+n/suits)%13*4+(n%suits+i/4)%4))
		}
		hands = append(hands, ranked{run: run, plain: plainBest(run), fast: SetOf(run...).Strength()})
	}
	slices.SortFunc(hands, func(a, b ranked) int { return a.plain - b.plain })
	seen := map[Category]bool{}
	for i, b := range hands[1:] {
		a := hands[i]
		if cmp.Compare(a.plain, b.plain) != cmp.Compare(a.fast, b.fast) {
			t.Fatalf("%v and %v are ordered wrongly", a.run, b.run)
		}
		want := Category(b.plain / (13 * 13 * 13 * 13 * 13))
		seen[want] = true
		if b.fast.Category() != want {
			t.Fatalf("%v is %v, want %v", b.run, b.fast.Category(), want)
		}
	}
	if len(seen) != 9 {
		t.Errorf("the sample has only %d categories", len(seen))
	}
}

// census ranks every hand of a size, and counts the categories and the distinct strengths.
func census(size int) (counts [9]int, distinct int) {
	seen := make([]uint64, 9<<26/64)
	var walk func(hand Set, below Card, left int)
	walk = func(hand Set, below Card, left int) {
		for c := range below {
			if left > 1 {
				walk(hand|SetOf(c), c, left-1)
				continue
			}
			s := (hand | SetOf(c)).Strength()
			counts[s.Category()]++
			seen[s/64] |= 1 << (s % 64)
		}
	}
	walk(0, 52, size)
	for _, word := range seen {
		distinct += bits.OnesCount64(word)
	}
	return counts, distinct
}

func TestAllFiveCardHands(t *testing.T) {
	want := [9]int{1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40}
	if counts, distinct := census(5); counts != want || distinct != 7462 {
		t.Errorf("got %v in %d strengths, want %v in 7462", counts, distinct, want)
	}
}

func TestStrengthDoesNotAllocate(t *testing.T) {
	deck := Deck(Seed{})
	var s Strength
	if n := testing.AllocsPerRun(100, func() { s = SetOf(deck[:7]...).Strength() }); n != 0 || s == 0 {
		t.Errorf("%v allocations for strength %d", n, s)
	}
}

func BenchmarkStrength(b *testing.B) {
	var hands [4096][]Card
	for i := range hands {
		deck := Deck(Derive("bench", int64(i)))
		hands[i] = deck[:7]
	}
	b.Run("bits", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			SetOf(hands[i%len(hands)]...).Strength()
		}
	})
	b.Run("plain", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			plainBest(hands[i%len(hands)])
		}
	})
}
