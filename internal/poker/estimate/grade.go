package estimate

import (
	"math/bits"

	"cardroom/room/cards"
)

// grade is how good two cards look on some street.
type grade uint8

const (
	junk   grade = iota
	fair         // before the flop, suited or high cards; after it, a pair
	good         // a pair, an ace or two face cards; after the flop, the top pair
	strong       // tens or ace-queen and up; after the flop, two pairs and up
	grades = 4
)

// These are ranks, as bits of what ranksOf returns.
const (
	ten   = 1 << 8
	queen = 1 << 10
	ace   = 1 << 12
)

// ranksOf has a bit for each rank that is in the set.
func ranksOf(s cards.Set) uint16 { return uint16(s | s>>16 | s>>32 | s>>48) }

// Grade says how good two cards look on a board, from 0 for junk to 3 for the strongest.
func Grade(hole, board cards.Set) int { return int(gradeOf(hole, board)) }

func gradeOf(hole, board cards.Set) grade {
	own := ranksOf(hole)
	if board == 0 {
		return startingGrade(hole, own)
	}
	shared := ranksOf(board)
	pair := own&(own-1) == 0
	paired := own & shared
	if pair {
		paired = own
	}
	switch {
	case own&shared == own, beatsTwoPair(hole|board) && (hole|board).Strength().Category() > board.Strength().Category():
		return strong
	case paired > shared&^paired:
		return good
	case paired != 0:
		return fair
	}
	return junk
}

// beatsTwoPair reports whether some cards make three of a kind or better. It is several times faster than ranking them.
func beatsTwoPair(s cards.Set) bool {
	clubs := uint16(s)
	diamonds := uint16(s >> 16)
	hearts := uint16(s >> 32)
	spades := uint16(s >> 48)
	thrice := clubs&diamonds&(hearts|spades) | hearts&spades&(clubs|diamonds)
	ranks := clubs | diamonds | hearts | spades
	run := ranks<<1 | ranks>>12 // The ace also plays below the deuce.
	straights := run & (run >> 1) & (run >> 2) & (run >> 3) & (run >> 4)
	longestSuit := max(bits.OnesCount16(clubs), bits.OnesCount16(diamonds), bits.OnesCount16(hearts), bits.OnesCount16(spades))
	return thrice|straights != 0 || longestSuit >= 5
}

func startingGrade(hole cards.Set, ranks uint16) grade {
	low := ranks & -ranks
	// A suit takes 16 bits. The cards are suited if the lowest suit holds both ranks.
	lowestSuit := hole >> (bits.TrailingZeros64(uint64(hole)) &^ 15)
	suited := ranks != low && lowestSuit == cards.Set(ranks)
	switch {
	case ranks == low && low >= ten, ranks >= ace && low >= queen:
		return strong
	case ranks == low, ranks >= ace, low >= ten:
		return good
	case suited, ranks >= queen, low >= ten>>3:
		return fair
	}
	return junk
}
