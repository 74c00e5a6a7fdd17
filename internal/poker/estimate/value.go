package estimate

import (
	_ "embed"
	"strconv"
	"strings"
)

// Version names the value function, its weights and the sampling. It changes
// whenever some hand would get another control-variate or all-in value.
const Version = "1"

// The value function has two parts. The first plays the hand out with no more
// betting. The second is the betting still to come: what each loser pays the
// winner on top, as a weighted sum of a few terms. Each term looks its weight up
// in one of these tables, which lie end to end in weights.
const (
	roles  = 2 // winner, loser
	prices = 3
	spots  = roles * manners * (river + 1)

	byFinalGrades = 0
	byGradesNow   = byFinalGrades + spots*grades*grades
	inSmallPots   = byGradesNow + spots*grades*grades
	inLargePots   = inSmallPots + spots*grades
	facingABet    = inLargePots + spots*grades
	weightCount   = facingABet + spots*grades*prices
)

// weightsText is in hundredths. TestFit wrote it, once, by least squares.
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
	chips
	// onTerm, if set, hears of every term that uses a weight. Fitting needs it.
	onTerm func(weight, winner, loser int, amount float64)
}

// add adds what each seat can expect from a position in one world, times share.
func (v *valuation) add(p *position, w *world, share float64) {
	staying := p.staying(w)
	winners := w.best(staying)
	var pot float64
	for seat := range p.dealtIn.all {
		put := float64(p.put[seat])
		if staying.has(seat) && !p.over {
			put = float64(p.most)
		}
		pot += put
		v.chips[seat] -= share * put
	}
	for seat := range winners.all {
		v.chips[seat] += share * pot / float64(winners.count())
	}
	if p.over || winners.count() > 1 {
		return
	}
	winner := winners.first()
	for loser := range staying.without(winner).all {
		v.addBettingToCome(p, w, [roles]int{winner, loser}, share/float64(staying.count()-1))
	}
}

func (v *valuation) addBettingToCome(p *position, w *world, pair [roles]int, share float64) {
	var sum float64
	term := func(weight int, amount int64) {
		sum += weights[weight] * float64(amount)
		if v.onTerm != nil {
			v.onTerm(weight, pair[0], pair[1], share*float64(amount))
		}
	}
	now, final := &w.grade[p.street], &w.grade[river]
	for role, seat := range pair {
		other := pair[1-role]
		spot := (role*manners+int(p.manner[seat]))*(river+1) + p.street
		holding := spot*grades + int(now[seat])
		term(byFinalGrades+(spot*grades+int(final[seat]))*grades+int(final[other]), min(3*p.most, p.behind))
		term(byGradesNow+holding*grades+int(now[other]), min(3*p.most, p.behind))
		term(inSmallPots+holding, min(p.most, p.behind))
		term(inLargePots+holding, min(12*p.most, p.behind))
		if owed := p.most - p.put[seat]; owed > 0 {
			atStake := [roles]int64{p.most + p.put[seat], owed}[role] // what a fold would change
			term(facingABet+holding*prices+priceOf(owed, p.most), atStake)
		}
	}
	v.chips[pair[0]] += share * sum
	v.chips[pair[1]] -= share * sum
}

// priceOf sorts bets into up to half the pot, up to one and a half, and more.
func priceOf(owed, most int64) int {
	switch {
	case 2*owed <= most:
		return 0
	case 4*owed <= 3*most:
		return 1
	}
	return 2
}
