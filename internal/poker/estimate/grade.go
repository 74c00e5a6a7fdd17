package estimate

import (
	"math/bits"

	"cardroom/room/cards"
)

// grade is how good two cards look on some street.
type grade uint8

const (
	junk   grade = iota
	fair         // suited or high cards; later, a pair
	good         // a pair, an ace or two pictures; later, the top pair
	strong       // tens or ace-queen and up; later, two pairs and up
	grades = 4
)

const (
	ten   = 1 << 8
	queen = 1 << 10
	ace   = 1 << 12
)

func ranksOf(s cards.Set) uint16 { return uint16(s | s>>16 | s>>32 | s>>48) }

func gradeOf(hole, board cards.Set) grade {
	own := ranksOf(hole)
	if board == 0 {
		return startingGrade(hole, own)
	}
	shared, pair := ranksOf(board), own&(own-1) == 0
	made, paired := (hole | board).Strength().Category(), own&shared
	if pair {
		paired = own
	}
	switch {
	case own&shared == own, made >= cards.ThreeOfAKind && made > board.Strength().Category():
		return strong
	case paired > shared&^paired:
		return good
	case paired != 0:
		return fair
	}
	return junk
}

func startingGrade(hole cards.Set, ranks uint16) grade {
	low := ranks & -ranks
	suited := ranks != low && hole>>(bits.TrailingZeros64(uint64(hole))&^15) == cards.Set(ranks)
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
