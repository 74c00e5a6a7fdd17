//go:build fit

package estimate

import (
	"cardroom/observation"
	"cardroom/room"
)

// WeightCount is the number of the value function's weights.
const WeightCount = weightCount

// Slopes adds to slopes how one seat's control-variate value moves with each
// weight, and returns the value that it would have were they all zero.
func Slopes(rules room.Rules, hand *observation.Hand, rotation, seat int, slopes []float64) (float64, error) {
	story, err := read(hand)
	if err != nil {
		return 0, err
	}
	var weighted float64
	values, err := control(rules, story, newDice(hand.Hand, rotation), valuation{onTerm: func(weight, winner, loser int, amount float64) {
		if seat == loser {
			amount = -amount
		} else if seat != winner {
			return
		}
		slopes[weight] += amount
		weighted += amount * weights[weight]
	}})
	return values[seat] - weighted, err
}
