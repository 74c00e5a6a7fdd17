package blueprint

import (
	"slices"

	"cardroom/room/cards"
)

// BucketCounts is the number of buckets on each street. Before the flop, each starting hand has its own.
var BucketCounts = [River + 1]int{169, 256, 200, 128}

// After the flop, a holding's bucket is looked up by its *class*. The holdings of one class have the same
// ranks, on a board of the same ranks, and stand alike towards a flush. Classes forget which of the board's
// cards are the suited ones, and that makes them few enough for a table.

// rankPairs is the number of pairs of ranks that two hole cards can have.
const rankPairs = 13 * 14 / 2

// These say which hole cards are of a suit that the board has most of.
const (
	neitherSuited = iota
	lowSuited
	highSuited
	bothSuited
)

// flushKinds numbers the ways to stand towards a flush, by street, the board's most cards of one suit, and the hole cards.
// Ways that play alike share a number. Five cards of a suit count as four.
var flushKinds = [River + 1][5][4]uint8{
	1: {1: {0, 0, 0, 1}, 2: {2, 3, 4, 5}, 3: {6, 7, 8, 9}},
	2: {1: {0, 0, 0, 0}, 2: {1, 1, 1, 2}, 3: {3, 4, 5, 6}, 4: {7, 8, 9, 9}},
	3: {2: {0, 0, 0, 0}, 3: {1, 1, 1, 2}, 4: {3, 4, 5, 5}},
}

// boardClasses is the number of classes that one set of board ranks has on each street.
var boardClasses = [River + 1]int{0, 10 * rankPairs, 10 * rankPairs, 6 * rankPairs}

// firstClass has the first class of each street after the flop, and then the end of the river's.
// A flop has one of 455 sets of ranks, a turn one of 1,820, and a river one of 6,188.
var firstClass = func() (first [River + 2]int) {
	for street, rankSets := range [...]int{0, 455, 1820, 6188} {
		first[street+1] = first[street] + rankSets*boardClasses[street]
	}
	return first
}()

// Classes returns the first class of a street after the flop, and the one past its last.
func Classes(street int) (from, to int) { return firstClass[street], firstClass[street+1] }

// Board is what is needed of the shared cards to classify any holding.
type Board struct {
	street int
	first  int   // the first class of a board of these ranks
	suits  uint8 // a bit for each suit that has the most cards
	kinds  *[4]uint8
}

// ReadBoard takes 0, 3, 4 or 5 cards.
func ReadBoard(run []cards.Card) Board {
	if len(run) == 0 {
		return Board{}
	}
	var storage [5]int
	var counts [4]int
	ranks := storage[:len(run)]
	for i, c := range run {
		ranks[i] = c.Rank()
		counts[c.Suit()]++
	}
	most := slices.Max(counts[:])
	b := Board{street: len(run) - 2}
	b.kinds = &flushKinds[b.street][min(most, 4)]
	b.first = firstClass[b.street] + numberRanks(ranks)*boardClasses[b.street]
	for suit, count := range counts {
		if count == most {
			b.suits |= 1 << suit
		}
	}
	return b
}

// numberRanks sorts some ranks, and gives their place among all sets of as many, by the combinatorial number system.
func numberRanks(ranks []int) int {
	slices.Sort(ranks)
	number := 0
	for i, rank := range ranks {
		ways := 1
		for k := range i + 1 {
			ways = ways * (rank + i - k) / (k + 1)
		}
		number += ways
	}
	return number
}

// Class classifies a holding on a board of three cards or more.
func (b *Board) Class(hole [2]cards.Card) int {
	high := max(hole[0], hole[1])
	low := min(hole[0], hole[1])
	suited := neitherSuited
	switch highFits, lowFits := b.fits(high), b.fits(low); {
	case highFits && high.Suit() == low.Suit():
		suited = bothSuited
	case highFits || lowFits && high.Rank() == low.Rank():
		suited = highSuited
	case lowFits:
		suited = lowSuited
	}
	return b.first + int(b.kinds[suited])*rankPairs + high.Rank()*(high.Rank()+1)/2 + low.Rank()
}

func (b *Board) fits(c cards.Card) bool { return b.suits>>c.Suit()&1 == 1 }

// Buckets has one byte for each class, which is its bucket.
type Buckets string

// Of returns a holding's bucket on any street.
func (table Buckets) Of(b *Board, hole [2]cards.Card) uint8 {
	if b.street > Preflop {
		return table[b.Class(hole)]
	}
	high := max(hole[0], hole[1]).Rank()
	low := min(hole[0], hole[1]).Rank()
	if hole[0].Suit() == hole[1].Suit() {
		return uint8(13*high + low)
	}
	return uint8(13*low + high)
}
