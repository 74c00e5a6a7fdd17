package phh

import (
	"math"

	"cardroom/room/holdem"
)

// A rake is plausible up to a tenth of the pot and a big blind for a jackpot, but never over a fifth of anybody's share.
const (
	usualRake   = 0.1
	largestRake = 0.2
)

// tolerance is in chips. It allows for thirds of a chip that were written to two places.
const tolerance = 0.01

// payout is what the rules give each player from the pots, and how far a record may differ. All are in chips.
type payout struct {
	won   []float64
	even  []float64 // if chips could be cut
	least []float64 // with no odd chip
	most  []float64 // with every odd chip of the player's pots

	pot      float64
	bigBlind float64
	// oddChipsAreFree says that the odd chips may go to any of a pot's winners. Otherwise
	// there is only one, and everybody gives it to the first from the button's left.
	oddChipsAreFree bool
}

// newPayout takes the smallest chip that the table can be seen to have.
func newPayout(awards []holdem.Event, players int, smallestChip int64) *payout {
	var chips, winners [holdem.MaxPlayers]int64
	for _, e := range awards {
		chips[e.Pot] += e.Amount
		winners[e.Pot]++
	}
	zeros := func() []float64 { return make([]float64, players) }
	p := &payout{won: zeros(), even: zeros(), least: zeros(), most: zeros()}
	var oddChips float64
	for _, e := range awards {
		share := chips[e.Pot] / winners[e.Pot] / smallestChip * smallestChip
		if winners[e.Pot] == 1 {
			share = e.Amount
		}
		odd := chips[e.Pot] - share*winners[e.Pot]
		p.won[e.Seat] += float64(e.Amount)
		p.even[e.Seat] += float64(chips[e.Pot]) / float64(winners[e.Pot])
		p.least[e.Seat] += float64(share)
		p.most[e.Seat] += float64(share + odd)
		p.pot += float64(e.Amount)
		oddChips += float64(odd) / float64(winners[e.Pot]*smallestChip)
	}
	p.oddChipsAreFree = oddChips > 1+tolerance
	return p
}

// fit is how the amounts that a record pays compare with a payout.
type fit int

const (
	wrong fit = iota
	exact
	cutChips      // a pot is split evenly, into fractions of a chip
	otherOddChips // the odd chips are others, or go to other winners
	raked
)

// compare also returns how much less than the pot is paid. Every test is written to fail for NaN.
func (p *payout) compare(paid []float64) (_ fit, short float64) {
	short = p.pot - sum(paid)
	all := func(test func(i int) bool) bool {
		for i := range paid {
			if !test(i) {
				return false
			}
		}
		return true
	}
	switch {
	case all(func(i int) bool { return paid[i] == p.won[i] }):
		return exact, 0
	case all(func(i int) bool { return math.Abs(paid[i]-p.even[i]) < tolerance }):
		return cutChips, 0
	case !all(func(i int) bool { return paid[i] <= p.most[i] && paid[i] >= (1-largestRake)*p.least[i] }):
		return wrong, short
	case short >= tolerance/2 && short <= usualRake*p.pot+p.bigBlind:
		return raked, short
	case math.Abs(short) < tolerance/2 && all(func(i int) bool { return paid[i] >= p.least[i] }) && p.allowsOddChips(paid):
		return otherOddChips, 0
	}
	return wrong, short
}

func (p *payout) allowsOddChips(paid []float64) bool {
	for i := range paid {
		if p.most[i] > p.least[i] {
			return p.oddChipsAreFree || paid[i] >= p.even[i]
		}
	}
	return false
}

func sum(amounts []float64) (total float64) {
	for _, n := range amounts {
		total += n
	}
	return total
}
