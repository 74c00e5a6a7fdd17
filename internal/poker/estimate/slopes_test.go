//go:build fit

package estimate

import (
	"cardroom/observation"
	"cardroom/room"
)

// WeightCount is the number of the value function's weights.
const WeightCount = weightCount

// Slopes adds to slopes how one seat's control-variate value moves with each
// weight, and returns the value that it would have if they were all zero.
func Slopes(rules room.Rules, hand *observation.Hand, seat int, slopes []float64) (float64, error) {
	record, err := readHand(hand)
	if err != nil {
		return 0, err
	}
	var weighted float64
	onWeight := func(weight, winner, loser int, amount float64) {
		if seat == loser {
			amount = -amount
		} else if seat != winner {
			return
		}
		slopes[weight] += amount
		weighted += amount * weights[weight]
	}
	sum := valuation{onWeight: onWeight}
	err = controlVariate(rules, record, hand.Hand, &sum)
	return float64(record.net[seat]) + sum.payout[seat] + sum.checkDown[seat] + sum.betting[seat] - weighted, err
}
