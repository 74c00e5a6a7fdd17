package estimate

import (
	_ "embed"
	"strconv"
	"strings"
)

// Version names the scorer. It changes whenever some hand would get other [Values],
// or the encoding of those or of a saved sum changes.
const Version = "4"

// A seat has one of these roles in the betting to come.
const (
	winning = iota
	losing
	roles
)

// The value function has two parts. The first plays the hand out with no more
// betting. The second is the betting still to come: what each loser pays the
// winner on top, as a weighted sum of a few terms. Each term looks its weight up
// in one of these tables, which lie end to end in weights.
const (
	prices     = 3
	stances    = 12
	situations = roles * playStyles * (river + 1)

	byFinalGrades = 0
	byGradesNow   = byFinalGrades + situations*grades*grades
	inSmallPots   = byGradesNow + situations*grades*grades
	inLargePots   = inSmallPots + situations*grades
	facingABet    = inLargePots + situations*grades
	byStance      = facingABet + situations*grades*prices
	weightCount   = byStance + situations*grades*stances
)

// weightsText is in hundredths. TestFit writes it, by least squares.
//
//go:embed weights.txt
var weightsText string

var weights = func() (table [weightCount]float64) {
	for i, field := range strings.Fields(weightsText) {
		hundredths, err := strconv.Atoi(field)
		if err != nil {
			panic(err)
		}
		table[i] = float64(hundredths) / 100
	}
	return table
}()

// priceOf sorts bets into up to half the pot, up to one and a half, and more.
func priceOf(owed, mostPut int64) int {
	switch {
	case 2*owed <= mostPut:
		return 0
	case 4*owed <= 3*mostPut:
		return 1
	}
	return 2
}
