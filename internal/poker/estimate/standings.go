package estimate

import (
	"cmp"
	"math"
	"slices"
)

// maxCircles bounds the circles that standings list. Among many entrants there can be thousands.
const maxCircles = 10

// Standings rank the entrants of a league by their heads-up play against each other.
type Standings struct {
	Ratings []Rating   `json:"ratings" doc:"Best first, and then those that are unrated."`
	Pairs   []Meeting  `json:"pairs" doc:"Each pair that has played, with the one that stands higher as a."`
	Circles [][]string `json:"circles" doc:"Up to ten. In each, every entrant surely beats the next, and the last beats the first."`
}

// Rating is an entrant's results against every rated entrant, added up and divided by their
// number. That is the least-squares fit to the pairs, and the ratings add up to zero.
type Rating struct {
	Name    string `json:"name"`
	Version int    `json:"version,omitempty" doc:"Of an Agent in a hosted league."`
	Place   *int   `json:"place" nullable:"true" doc:"From 1. Null while it is unrated."`
	Estimate
	LevelWith []string `json:"level_with" doc:"The rated entrants from which it cannot be told apart."`
	Unrated   string   `json:"unrated,omitempty" doc:"Why it has no place."`
	Played    int64    `json:"hands_played" doc:"Against all entrants, rated or not."`
	Forfeits  int64    `json:"forfeits" doc:"Hands in which it timed out."`
	LegalRate *float64 `json:"legal_action_rate" nullable:"true" doc:"The share of its Attempts that were accepted. Null if it made none."`
}

// Meeting is what one entrant of a league wins from another when they play heads-up.
type Meeting struct {
	Pair
	Departure *float64 `json:"departure" nullable:"true" doc:"The result less the gap in their ratings. Null unless both are rated."`
}

// Reversed is the same result from the other side.
func (e Estimate) Reversed() Estimate {
	e.BBPer100 = 0 - e.BBPer100 // Unlike negation, this never gives minus zero.
	if e.Low != nil {
		e.Low, e.High = new(-*e.High), new(-*e.Low)
	}
	return e
}

func (v Verdict) reversed() Verdict {
	switch v {
	case Ahead:
		return Behind
	case Behind:
		return Ahead
	}
	return v
}

// figures are what standings are arranged from. Entrants are known by their places in ratings.
type figures struct {
	ratings []Rating
	// pair gives what a wins from b, if they have played.
	pair func(a, b int) (result Estimate, verdict Verdict, played bool)
	// differ reports whether two rated entrants' ratings surely differ.
	differ func(a, b int) bool
}

// standings gives out the places, and lists everything in their order.
func (f figures) standings() Standings {
	order := f.order()
	rated := slices.DeleteFunc(slices.Clone(order), func(i int) bool { return f.ratings[i].Unrated != "" })
	s := Standings{Ratings: []Rating{}, Pairs: []Meeting{}, Circles: [][]string{}}
	beats := map[int][]int{}
	for at, a := range order {
		rating := f.ratings[a]
		rating.LevelWith = []string{}
		if at < len(rated) {
			rating.Place = new(at + 1)
			for _, b := range rated {
				if b != a && !f.differ(a, b) {
					rating.LevelWith = append(rating.LevelWith, f.ratings[b].Name)
				}
			}
		}
		s.Ratings = append(s.Ratings, rating)

		for _, b := range order[at+1:] {
			result, verdict, played := f.pair(a, b)
			if !played {
				continue
			}
			meeting := Meeting{Pair: Pair{A: rating.Name, B: f.ratings[b].Name, Estimate: result, Verdict: verdict}}
			if f.ratings[b].Unrated == "" {
				meeting.Departure = new(result.BBPer100 - (rating.BBPer100 - f.ratings[b].BBPer100))
				noteWin(beats, a, b, verdict)
			}
			s.Pairs = append(s.Pairs, meeting)
		}
	}
	for _, circle := range circles(rated, beats) {
		var names []string
		for _, i := range circle {
			names = append(names, f.ratings[i].Name)
		}
		s.Circles = append(s.Circles, names)
	}
	return s
}

// order has the rated entrants first and the best of them first. The others keep their order, since theirs is not known.
func (f figures) order() []int {
	var rated, unrated []int
	for i, rating := range f.ratings {
		if rating.Unrated == "" {
			rated = append(rated, i)
		} else {
			unrated = append(unrated, i)
		}
	}
	slices.SortStableFunc(rated, func(a, b int) int { return cmp.Compare(f.ratings[b].BBPer100, f.ratings[a].BBPer100) })
	return append(rated, unrated...)
}

func noteWin(beats map[int][]int, a, b int, verdict Verdict) {
	if verdict == Ahead {
		beats[a] = append(beats[a], b)
	}
	if verdict == Behind {
		beats[b] = append(beats[b], a)
	}
}

// circles finds, for each entrant that is in none so far, the shortest circle through it.
func circles(entrants []int, beats map[int][]int) [][]int {
	var found [][]int
	for _, start := range entrants {
		if len(found) == maxCircles || slices.Contains(slices.Concat(found...), start) {
			continue
		}
		if circle := shortestCircle(start, beats); circle != nil {
			found = append(found, circle)
		}
	}
	return found
}

// shortestCircle searches breadth first. It returns nil if no chain of wins leads back to the start.
func shortestCircle(start int, beats map[int][]int) []int {
	reached := map[int]bool{}
	for chains := [][]int{{start}}; len(chains) > 0; chains = chains[1:] {
		chain := chains[0]
		for _, next := range beats[chain[len(chain)-1]] {
			if next == start {
				return chain
			}
			if !reached[next] {
				reached[next] = true
				chains = append(chains, append(slices.Clone(chain), next))
			}
		}
	}
	return nil
}

// estimate puts a summary into big blinds per 100, for samples of so many hands each.
func (s summary) estimate(estimator Estimator, rule intervalRule, hands int64) Estimate {
	e := Estimate{
		Estimator: estimator, BBPer100: 100 * s.Mean, Hands: int64(s.N) * hands, Samples: int64(s.N),
		Deviation: math.Sqrt(s.Variance * float64(hands)),
	}
	e.Low, e.High = s.interval(rule, 100)
	return e
}
