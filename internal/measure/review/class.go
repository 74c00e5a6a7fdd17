package review

import (
	"strings"

	"cardroom/internal/poker/estimate"
	"cardroom/room/cards"
)

// A class is a kind of holding, as a poker player would name it. The first four are the estimator's grades.
const (
	noPair  = 0
	draw    = 4
	classes = 5
)

// drawOuts is how many cards must complete a straight or a flush for a holding to count as a draw.
const drawOuts = 8

var (
	preflopClasses  = [classes]string{"a weak hand", "a marginal hand", "a good hand", "a premium hand"}
	postflopClasses = [classes]string{"no pair", "a weak pair", "top pair", "a strong hand", "a draw"}
	// classOrder puts the weakest first.
	classOrder = [classes]int{noPair, draw, 1, 2, 3}
)

func classOf(hole, board []cards.Card) int {
	own := cards.SetOf(hole...)
	shared := cards.SetOf(board...)
	class := estimate.Grade(own, shared)
	if class != noPair || len(board) == 0 || len(board) == 5 {
		return class
	}
	outs := 0
	for c := range cards.Card(52) {
		next := shared | cards.SetOf(c)
		made := (own | next).Strength().Category()
		if (made == cards.Straight || made == cards.Flush) && made > next.Strength().Category() {
			outs++
		}
	}
	if outs >= drawOuts {
		return draw
	}
	return noPair
}

// describeClasses lists the classes of a street that pass a test, or is empty if none does.
func describeClasses(street string, included func(class int) bool) string {
	names := postflopClasses
	if street == "preflop" {
		names = preflopClasses
	}
	var list []string
	for _, class := range classOrder {
		if included(class) {
			list = append(list, names[class])
		}
	}
	if len(list) <= 1 {
		return strings.Join(list, "")
	}
	last := len(list) - 1
	return strings.Join(list[:last], ", ") + " or " + list[last]
}
