package report

import (
	"cardroom/internal/poker/position"
	"cardroom/observation"
)

func positionIn(seats []observation.Seat, buttonSeat, seat int) position.Position {
	var dealtIn []int
	for _, s := range seats {
		if s.Status == observation.Active || s.Status == observation.Folded || s.Status == observation.AllIn {
			dealtIn = append(dealtIn, s.Seat)
		}
	}
	return position.Of(dealtIn, buttonSeat, seat)
}
