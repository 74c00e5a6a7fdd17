package estimate

import "gonum.org/v1/gonum/mat"

const (
	refitDeals = 25 // between one fit of the weights and the next
	ridgeDeals = 20 // how much evidence a weight of 1 counts as
)

// sample is what one deal was worth to a player, in big blinds a hand.
type sample struct {
	raw   float64 // won in one rotation
	won   float64 // over all rotations
	terms [termCount]float64
}

func (s sample) minus(other sample) sample {
	s.raw -= other.raw
	s.won -= other.won
	for i, term := range other.terms {
		s.terms[i] -= term
	}
	return s
}

// regression finds the weights of the terms that leave the least variance. A deal is
// valued by weights that were fitted to earlier deals only, so they cannot bias it.
type regression struct {
	Offsets  [termCount]float64 // each weight, less 1
	Deals    float64
	Products [termCount * termCount]float64 // the sums of one term times another
	Against  [termCount]float64             // the sums of a term times the control-variate value, less its mean
	Nonzero  [termCount]float64             // how many samples had each term
	Means    []float64                      // of each player's control-variate value
}

// estimates is a sample's value by each estimator, in the order of [Estimators].
type estimates [estimatorCount]float64

func (e estimates) minus(other estimates) estimates {
	for i, value := range other {
		e[i] -= value
	}
	return e
}

func (r *regression) value(won winnings) entry {
	return entry{net: won.net, forfeits: won.forfeits, values: r.estimates(won.sample)}
}

func (r *regression) estimates(s sample) estimates {
	controlled := s.controlled()
	fitted := controlled
	for i, term := range s.terms {
		fitted += r.Offsets[i] * term
	}
	return estimates{s.raw, s.won, s.won + s.terms[allInTerm], controlled, fitted}
}

// controlled is the control-variate value, in which every term has a weight of 1.
func (s sample) controlled() float64 {
	value := s.won
	for _, term := range s.terms {
		value += term
	}
	return value
}

// learn takes in one deal: a sample for each of the players that share the weights.
func (r *regression) learn(samples ...sample) {
	if r.Means == nil {
		r.Means = make([]float64, len(samples))
	}
	r.Deals++
	for player, s := range samples {
		value := s.controlled()
		r.Means[player] += (value - r.Means[player]) / r.Deals
		for i, term := range s.terms {
			if term == 0 {
				continue
			}
			r.Nonzero[i]++
			r.Against[i] += term * (value - r.Means[player])
			for j, other := range s.terms {
				r.Products[i*termCount+j] += term * other
			}
		}
	}
	if int64(r.Deals)%refitDeals == 0 {
		r.refit()
	}
}

// refit solves the normal equations. A term's ridge is counted in the deals that had
// that term, so one that is seldom seen keeps a weight near 1 for longer.
func (r *regression) refit() {
	products := r.Products
	for i, count := range r.Nonzero {
		diagonal := &products[i*termCount+i]
		if count == 0 {
			*diagonal = 1
			continue
		}
		*diagonal *= 1 + ridgeDeals*float64(len(r.Means))/count
	}
	var factors mat.Cholesky
	var solution mat.VecDense
	if !factors.Factorize(mat.NewSymDense(termCount, products[:])) {
		return // Any weights are unbiased, so the last ones will do.
	}
	if err := factors.SolveVecTo(&solution, mat.NewVecDense(termCount, r.Against[:])); err != nil {
		return
	}
	for i := range r.Offsets {
		r.Offsets[i] = -solution.AtVec(i)
	}
}
