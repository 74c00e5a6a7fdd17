package estimate

import (
	"math/bits"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// The weights are first fitted after refitDeals, again whenever the deals have doubled, and at least every maxRefitDeals.
const (
	refitDeals    = 25
	maxRefitDeals = 400
)

const (
	ridgeDeals     = 20  // how much evidence a whole term's weight of 1 counts as
	partRidgeDeals = 200 // how much evidence it takes to weigh a part otherwise than its whole
	// leastSquare is added to each term's sum of squares, in big blinds. A term that cancels between
	// rotations but for its rounding would otherwise get a huge weight, and rounding has no mean of zero.
	leastSquare = 1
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
// The zero value fits every term.
type regression struct {
	Offsets  []float64 // what each weight adds to that of the control variate
	Deals    float64
	Products []float64 // the sums of one term times another that is not before it, as a square matrix
	Against  []float64 // the sums of a term times the control-variate value, less its mean
	Nonzero  []float64 // how many samples had each term
	Means    []float64 // of each player's control-variate value
}

// newRegression fits only so many of the first terms.
func newRegression(terms int) regression {
	return regression{
		Offsets: make([]float64, terms), Products: make([]float64, terms*terms),
		Against: make([]float64, terms), Nonzero: make([]float64, terms),
	}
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
	fitted := controlled + floats.Dot(r.Offsets, s.terms[:len(r.Offsets)])
	return estimates{s.raw, s.won, s.won + s.terms[allInTerm], controlled, fitted}
}

// controlled is the control-variate value, in which every whole term has a weight of 1.
func (s sample) controlled() float64 {
	value := s.won
	for _, term := range s.terms[:wholeTerms] {
		value += term
	}
	return value
}

// learn takes in one deal: a sample for each of the players that share the weights.
func (r *regression) learn(samples ...sample) {
	if r.Offsets == nil {
		*r = newRegression(termCount)
	}
	terms := len(r.Offsets)
	if r.Means == nil {
		r.Means = make([]float64, len(samples))
	}
	r.Deals++
	for player := range samples {
		s := &samples[player]
		value := s.controlled()
		r.Means[player] += (value - r.Means[player]) / r.Deals
		for i, term := range s.terms[:terms] {
			if term == 0 {
				continue
			}
			r.Nonzero[i]++
			r.Against[i] += term * (value - r.Means[player])
			floats.AddScaled(r.Products[i*terms+i:(i+1)*terms], term, s.terms[i:terms])
		}
	}
	deals := uint64(r.Deals)
	doubled := deals%refitDeals == 0 && bits.OnesCount64(deals/refitDeals) == 1
	if doubled || deals%maxRefitDeals == 0 {
		r.refit()
	}
}

// refit solves the normal equations. A term's ridge is counted in the deals that had
// that term, so one that is seldom seen keeps its first weight for longer.
func (r *regression) refit() {
	var seen []int
	for term, count := range r.Nonzero {
		if count > 0 {
			seen = append(seen, term)
		}
	}
	if len(seen) == 0 {
		return
	}
	products := mat.NewSymDense(len(seen), nil)
	against := mat.NewVecDense(len(seen), nil)
	for i, term := range seen {
		row := r.Products[term*len(r.Offsets):]
		for j := i + 1; j < len(seen); j++ {
			products.SetSym(i, j, row[seen[j]])
		}
		ridge := ridgeDeals
		if term >= wholeTerms {
			ridge = partRidgeDeals
		}
		products.SetSym(i, i, row[term]*(1+float64(ridge*len(r.Means))/r.Nonzero[term])+leastSquare)
		against.SetVec(i, r.Against[term])
	}
	var factors mat.Cholesky
	var solution mat.VecDense
	if !factors.Factorize(products) {
		return // Any weights are unbiased, so the last ones will do.
	}
	if err := factors.SolveVecTo(&solution, against); err != nil {
		return
	}
	for i, term := range seen {
		r.Offsets[term] = -solution.AtVec(i)
	}
}
