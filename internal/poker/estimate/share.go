package estimate

import "math"

// Share sums up one part of a player's winnings, such as those of one kind of hand. Most
// deals have nothing of that part, and need not be added. The zero value is ready to use.
type Share struct {
	Sum, Squares float64 // of each deal's big blinds
	Largest      float64 // either way
}

// Rate is so many big blinds per 100 hands, with their 95% interval.
type Rate struct {
	BBPer100 float64 `json:"bb_per_100" doc:"Big blinds for every 100 hands that were played."`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
}

// Add takes in the big blinds of one deal, over all its hands.
func (s *Share) Add(bigBlinds float64) {
	s.Sum += bigBlinds
	s.Squares += bigBlinds * bigBlinds
	s.Largest = max(s.Largest, math.Abs(bigBlinds))
}

// Rate spreads the sum over all the deals that were played, which must be two or more, and their hands.
func (s *Share) Rate(deals, hands int64) Rate {
	n := float64(deals)
	mean := s.Sum / n
	radius := studentInterval{}.radius(summary{N: n, Mean: mean, Variance: max(0, s.Squares-s.Sum*mean) / (n - 1), Reach: s.Largest})
	scale := 100 * n / float64(hands)
	return Rate{BBPer100: mean * scale, Low: (mean - radius) * scale, High: (mean + radius) * scale}
}
