package cards

import (
	"fmt"
	"math"
	"testing"
)

// The decks come from a second implementation of the algorithm in docs/reference/rules.md.
// If one changes, so must ShuffleVersion.
func TestGoldenDecks(t *testing.T) {
	for _, golden := range []struct {
		seed Seed
		deck string
	}{
		{Seed{}, "3h2s6d6s3d8h2hThJcAsAh9d4c5s8c7h7cAd3sQc7d5cTs7sQs3c4hTd4d6h5d4sKsKdJs2d9cQdKcTcKh9sJhQh2c8d6cAc9hJd5h8s"},
		{Derive("golden", 1), "3d4d2d9cJh2cJs6cJcTdAsQd3c2s5sQcJdAd7d4sKs8hQs9h7c6hAcTh8sKcTsAh5c3s2h4hQh9s8c4cKd8d7s5h7h5d3h9d6sTc6dKh"},
		{Derive("é", 1099511627776), "2c2s3hKs3sQs2dTdKh9cJd7h6c6s7c9sKdJs5dTcAsJc3dQd2h4d8s3cKc4cQc7sAc5cJh9d8h8d8cQh9h4h4s5hThAh6d5s6hAdTs7d"},
		// This one draws a number from the top of the range, and must skip it.
		{Derive("golden", 346), "7d9hKh9sAd4c7sTd4s6hJh8dJd2d3d5cQc5sThKc6s2c8h8s2s3c5dKs2hQd3sJcAsJs6cTsAcQsTc7h9d7cAh4h9c5h6dQh4d8c3hKd"},
	} {
		got := ""
		for _, c := range Deck(golden.seed) {
			got += c.String()
		}
		if got != golden.deck {
			t.Errorf("seed %x deals\n%s, want\n%s", golden.seed, got, golden.deck)
		}
	}
}

// wantUniform holds a chi-squared statistic within five standard deviations of its mean.
func wantUniform(t *testing.T, counts []int, freedom int) {
	t.Helper()
	var total, chi2 float64
	for _, n := range counts {
		total += float64(n)
	}
	expected := total / float64(len(counts))
	for _, n := range counts {
		chi2 += (float64(n) - expected) * (float64(n) - expected) / expected
	}
	if z := (chi2 - float64(freedom)) / math.Sqrt(2*float64(freedom)); math.Abs(z) > 5 {
		t.Errorf("chi-squared is %.0f on %d degrees of freedom", chi2, freedom)
	}
}

func TestEveryCardIsEquallyLikelyInEveryPlace(t *testing.T) {
	counts := make([]int, 52*52)
	for n := range int64(50_000) {
		deck := Deck(Derive("places", n))
		if got := SetOf(deck[:]...); got != 0x1fff_1fff_1fff_1fff {
			t.Fatalf("deck %d lacks a card: %v", n, deck)
		}
		for place, c := range deck {
			counts[place*52+int(c)]++
		}
	}
	wantUniform(t, counts, 52*51) // a permutation's cells vary a little more than free ones
}

func TestEveryOrderIsEquallyLikely(t *testing.T) {
	orders := map[[5]Card]int{}
	for n := range int64(60_000) {
		run := [5]Card{0, 1, 2, 3, 4}
		Shuffle(Derive("orders", n), run[:])
		orders[run]++
	}
	counts := make([]int, 0, 120)
	for _, n := range orders {
		counts = append(counts, n)
	}
	wantUniform(t, counts[:120], 119)
}

func TestDrawsFromALargeRangeAreUnbiased(t *testing.T) {
	s := stream{}
	counts := make([]int, 40)
	for range 40_000 {
		counts[s.below(40_000)/1000]++ // plain remainders would double the first 25
	}
	wantUniform(t, counts, 39)
}

func TestCardsAsText(t *testing.T) {
	for c := range Card(52) {
		text, _ := c.MarshalText()
		var back Card
		if err := back.UnmarshalText(text); err != nil || back != c || string(text) != c.String() {
			t.Errorf("card %d is %q and reads back as %d, %v", c, text, back, err)
		}
	}
	if run, err := Parse(" aS\ttd2C "); err != nil || fmt.Sprint(run) != "[As Td 2c]" {
		t.Errorf("got %v, %v", run, err)
	}
	for _, bad := range []string{"A", "1s", "10s", "Ax", "AsK", "A♠", "\xff\xff"} {
		if run, err := Parse(bad); err == nil {
			t.Errorf("%q reads as %v", bad, run)
		}
	}
	for _, bad := range []Card{-1, 52} {
		if text, err := bad.MarshalText(); err == nil {
			t.Errorf("card %d is written as %q", int(bad), text)
		}
	}
}

func BenchmarkDeck(b *testing.B) {
	for b.Loop() {
		Deck(Seed{})
	}
}
