package estimate

import "cardroom/room"

// valuation is a sum of values, for each seat.
type valuation struct {
	payout    chips // of positions in which the hand is over
	checkDown chips // of the others, with no more betting
	betting   chips // of the betting still to come in those
	// bettingParts divides the betting in which an Agent has a part. See [partOf].
	bettingParts [partCount]chips
	// onWeight, if set, is called for every use of a weight. Fitting needs it.
	onWeight func(weight, winner, loser int, amount float64)
}

// valuer adds up one position's values over many samples of the cards. It works out beforehand all that they do not change.
type valuer struct {
	*position
	sum *valuation

	pot  float64 // once every live seat has called
	owed chips   // by each live seat, to call
	// The weights are multiplied by one of these sizes of the betting to come.
	small, medium, large float64
	// alone is the part of the betting to come that depends on one seat's cards only.
	alone [room.MaxSeats][roles][grades]float32

	won   chips   // from the pot, or saved by not calling
	share float64 // of all the samples so far
}

func (v *valuer) start(p *position, sum *valuation) {
	*v = valuer{
		position: p, sum: sum, pot: float64(p.total()),
		small: float64(min(p.mostPut, p.behind)), medium: float64(min(3*p.mostPut, p.behind)), large: float64(min(12*p.mostPut, p.behind)),
	}
	if p.over {
		return
	}
	for seat := range p.live.all {
		v.owed[seat] = float64(p.mostPut - p.put[seat])
		v.pot += v.owed[seat]
		for role := range roles {
			for _, term := range v.termsAlone(seat, role) {
				for held := range grades {
					v.alone[seat][role][held] += float32(weights[term.weight(held)] * term.amount)
				}
			}
		}
	}
}

// gradedTerm is an amount to multiply by a weight, which is looked up by the grade of a seat's cards.
type gradedTerm struct {
	first, stride int
	amount        float64
}

func (t gradedTerm) weight(held int) int { return t.first + held*t.stride }

func (v *valuer) situation(seat, role int) int {
	return (role*playStyles+int(v.playStyle[seat]))*(river+1) + v.street
}

func (v *valuer) termsAlone(seat, role int) [4]gradedTerm {
	row := v.situation(seat, role) * grades
	// This is what a fold would change: the winner gives up the pot, and the loser saves the call.
	owed := v.mostPut - v.put[seat]
	atStake := owed
	if role == winning && owed > 0 {
		atStake = v.mostPut + v.put[seat]
	}
	return [...]gradedTerm{
		{first: inSmallPots + row, stride: 1, amount: v.small},
		{first: inLargePots + row, stride: 1, amount: v.large},
		{first: facingABet + row*prices + priceOf(owed, v.mostPut), stride: prices, amount: float64(atStake)},
		{first: byStance + row*stances + v.stance(seat), stride: stances, amount: v.small},
	}
}

// add takes in what each seat can expect with one sample of the cards, times share.
func (v *valuer) add(sample *cardSample, share float64) {
	v.share += share
	staying := v.staying(sample)
	pot := v.pot
	for seat := range (v.live &^ staying).all {
		pot -= v.owed[seat]
		v.won[seat] += share * v.owed[seat]
	}
	winners := sample.best(staying)
	if winners.count() > 1 {
		for seat := range winners.all {
			v.won[seat] += share * pot / float64(winners.count())
		}
		return
	}
	winner := winners.first()
	v.won[winner] += share * pot
	if v.over {
		return
	}
	losers := staying.without(winner)
	for loser := range losers.all {
		v.addBettingToCome(sample, [roles]int{winner, loser}, share/float64(losers.count()))
	}
}

func (v *valuer) addBettingToCome(sample *cardSample, pair [roles]int, share float64) {
	now := &sample.grade[v.street]
	final := &sample.grade[river]
	var amount float64
	for role, seat := range pair {
		other := pair[1-role]
		row := v.situation(seat, role) * grades
		byFinal := byFinalGrades + (row+int(final[seat]))*grades + int(final[other])
		byNow := byGradesNow + (row+int(now[seat]))*grades + int(now[other])
		amount += float64(v.alone[seat][role][now[seat]]) + v.medium*(weights[byFinal]+weights[byNow])
		if report := v.sum.onWeight; report != nil {
			report(byFinal, pair[winning], pair[losing], share*v.medium)
			report(byNow, pair[winning], pair[losing], share*v.medium)
			for _, term := range v.termsAlone(seat, role) {
				report(term.weight(int(now[seat])), pair[winning], pair[losing], share*term.amount)
			}
		}
	}
	amount *= share
	v.sum.betting.transfer(pair, amount)
	if !v.house.has(pair[winning]) && !v.house.has(pair[losing]) {
		amount /= 2
	}
	for role, seat := range pair {
		if !v.house.has(seat) {
			v.sum.bettingParts[partOf(v.street, role, now[seat])].transfer(pair, amount)
		}
	}
}

func (c *chips) transfer(pair [roles]int, amount float64) {
	c[pair[winning]] += amount
	c[pair[losing]] -= amount
}

// finish adds the samples to the sum.
func (v *valuer) finish() {
	sum := &v.sum.checkDown
	if v.over {
		sum = &v.sum.payout
	}
	for seat := range v.dealtIn.all {
		sum[seat] += v.won[seat] - v.share*(float64(v.put[seat])+v.owed[seat])
	}
}
