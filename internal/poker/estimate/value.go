package estimate

import (
	_ "embed"
	"strconv"
	"strings"
)

// Version names the scorer. It changes whenever some hand would get other [Values],
// or the encoding of those or of a saved sum changes.
const Version = "2"

// The value function has two parts. The first plays the hand out with no more
// betting. The second is the betting still to come: what each loser pays the
// winner on top, as a weighted sum of a few terms. Each term looks its weight up
// in one of these tables, which lie end to end in weights.
const (
	roles      = 2 // winner, loser
	prices     = 3
	situations = roles * playStyles * (river + 1)

	byFinalGrades = 0
	byGradesNow   = byFinalGrades + situations*grades*grades
	inSmallPots   = byGradesNow + situations*grades*grades
	inLargePots   = inSmallPots + situations*grades
	facingABet    = inLargePots + situations*grades
	weightCount   = facingABet + situations*grades*prices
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

// valuation is a sum of values, for each seat.
type valuation struct {
	payout    chips // of positions in which the hand is over
	checkDown chips // of the others, with no more betting
	betting   chips // of the betting still to come in those
	// onTerm, if set, is called for every term that uses a weight. Fitting needs it.
	onTerm func(weight, winner, loser int, amount float64)
}

// add adds what each seat can expect from a position with one sample of the cards, times share.
func (v *valuation) add(p *position, sample *cardSample, share float64) {
	staying := p.staying(sample)
	winners := sample.best(staying)
	sum := &v.checkDown
	if p.over {
		sum = &v.payout
	}
	var pot float64
	for seat := range p.dealtIn.all {
		put := float64(p.put[seat])
		if staying.has(seat) && !p.over {
			put = float64(p.mostPut)
		}
		pot += put
		sum[seat] -= share * put
	}
	for seat := range winners.all {
		sum[seat] += share * pot / float64(winners.count())
	}
	if p.over || winners.count() > 1 {
		return
	}
	winner := winners.first()
	for loser := range staying.without(winner).all {
		v.addBettingToCome(p, sample, [roles]int{winner, loser}, share/float64(staying.count()-1))
	}
}

func (v *valuation) addBettingToCome(p *position, sample *cardSample, pair [roles]int, share float64) {
	var sum float64
	term := func(weight int, amount int64) {
		sum += weights[weight] * float64(amount)
		if v.onTerm != nil {
			v.onTerm(weight, pair[0], pair[1], share*float64(amount))
		}
	}
	now := &sample.grade[p.street]
	final := &sample.grade[river]
	for role, seat := range pair {
		other := pair[1-role]
		situation := (role*playStyles+int(p.playStyle[seat]))*(river+1) + p.street
		holding := situation*grades + int(now[seat])
		term(byFinalGrades+(situation*grades+int(final[seat]))*grades+int(final[other]), min(3*p.mostPut, p.behind))
		term(byGradesNow+holding*grades+int(now[other]), min(3*p.mostPut, p.behind))
		term(inSmallPots+holding, min(p.mostPut, p.behind))
		term(inLargePots+holding, min(12*p.mostPut, p.behind))
		if owed := p.mostPut - p.put[seat]; owed > 0 {
			// This is what a fold would change: the winner gives up the pot, and the loser saves the call.
			atStake := owed
			if role == 0 {
				atStake = p.mostPut + p.put[seat]
			}
			term(facingABet+holding*prices+priceOf(owed, p.mostPut), atStake)
		}
	}
	v.betting[pair[0]] += share * sum
	v.betting[pair[1]] -= share * sum
}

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
