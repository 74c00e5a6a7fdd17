package estimate

import (
	"cmp"
	"fmt"
	"slices"

	"cardroom/room"
)

// A pair needs at least this share of the hands of the league's median pair. Otherwise an
// entrant could stop after a lucky start, and its few hands would blur everybody's rating.
const shareOfMedianPair = 0.25

// An entrant stalls against an opponent if it takes this many times as long over a turn as
// it does against the others, and at least this many seconds.
const (
	stallingFactor  = 4
	stallingSeconds = 0.1
)

// freshRule holds at every length at once, because entrants and their host can watch the figures and stop when they like.
var freshRule = confidenceSequence{risk: risk}

// FreshEntrant is one version of an Agent, or a house player.
type FreshEntrant struct {
	Name     string
	Version  int // 0 for a house player
	Replaced bool
	Away     int64 // for how long it has been absent since it first came, in any unit
}

// FreshLeague is a league between Owners, in which entrants come and go and every deal is fresh.
//
// It rates only entrants that have all played each other enough, and gives each of their
// pairs the same weight. So nothing is gained by playing some opponents more than others.
type FreshLeague struct {
	Rules    room.Rules
	Entrants []FreshEntrant
	// Pairs has those that have played, by the places of their first and second entrants in Entrants. The first is the lower.
	Pairs       map[[2]int]*FreshPair
	MinHands    int64   // that a pair needs
	MaxForfeits float64 // the percentage of its hands against one opponent that an entrant may forfeit
}

// side is a pair as one of its entrants sees it.
type side struct {
	*FreshPair
	own int // 0 or 1
}

var noHands FreshPair

func (l *FreshLeague) side(of, against int) side {
	s := side{FreshPair: cmp.Or(l.Pairs[[2]int{min(of, against), max(of, against)}], &noHands)}
	if of > against {
		s.own = 1
	}
	return s
}

// addTo adds a multiple of what this side wins.
func (s side) addTo(b *blend, weight float64) {
	if s.own == 1 {
		weight = -weight
	}
	b.include(s.FreshPair, weight)
}

// Standings ranks the entrants.
func (l *FreshLeague) Standings() Standings {
	rated, unrated := l.chooseRated()
	ratings := make([]Rating, len(l.Entrants))
	for i := range ratings {
		ratings[i] = l.rating(i, rated, unrated[i])
	}
	pair := func(a, b int) (Estimate, Verdict, bool) {
		var result blend
		l.side(a, b).addTo(&result, 1)
		s := result.summary(l.Rules)
		return s.estimate(AllIn, freshRule, 1), s.verdict(freshRule), s.N > 0
	}
	differ := func(a, b int) bool {
		var gap blend
		l.side(a, b).addTo(&gap, 2)
		for _, other := range rated {
			if other != a && other != b {
				l.side(a, other).addTo(&gap, 1)
				l.side(b, other).addTo(&gap, -1)
			}
		}
		return gap.summary(l.Rules).verdict(freshRule) != NotYetKnown
	}
	return figures{ratings: ratings, pair: pair, differ: differ}.standings()
}

// rating gives an unrated entrant a figure too, from those rated entrants that it has played.
func (l *FreshLeague) rating(entrant int, rated []int, unrated string) Rating {
	e := &l.Entrants[entrant]
	r := Rating{Name: e.Name, Version: e.Version, Unrated: unrated}
	var conduct Conduct
	var met []int
	for other := range l.Entrants {
		s := l.side(entrant, other)
		r.Played += s.hands()
		r.Forfeits += s.Forfeits[s.own]
		conduct.include(s.Conduct[s.own])
		if s.hands() > 0 && (len(rated) == 0 || slices.Contains(rated, other)) {
			met = append(met, other)
		}
	}
	if conduct.Attempts > 0 {
		r.LegalRate = new(float64(conduct.Accepted) / float64(conduct.Attempts))
	}
	var sum blend
	for _, other := range met {
		l.side(entrant, other).addTo(&sum, 1/float64(len(met)+1))
	}
	s := sum.summary(l.Rules)
	s.TooFew = unrated != ""
	r.Estimate = s.estimate(AllIn, freshRule, 1)
	return r
}

// chooseRated returns entrants of whom every two have played enough, and says of each other one why it is left out.
func (l *FreshLeague) chooseRated() (rated []int, unrated map[int]string) {
	unrated = map[int]string{}
	var current []int
	for i, e := range l.Entrants {
		if e.Replaced {
			unrated[i] = "a later version has replaced it"
		} else {
			current = append(current, i)
		}
	}
	needed := l.handsNeeded(current)
	for _, entrant := range current {
		if why := l.misconduct(entrant, current, needed); why != "" {
			unrated[entrant] = why
		} else {
			rated = append(rated, entrant)
		}
	}
	for len(rated) > 0 {
		entrant, lacking := l.leastPlayed(rated, needed)
		if len(lacking) == 0 && len(rated) > 1 {
			break
		}
		unrated[entrant] = l.describeLack(entrant, lacking, needed)
		rated = slices.DeleteFunc(rated, func(other int) bool { return other == entrant })
	}
	return rated, unrated
}

// handsNeeded is how many hands an Agent must have played with each opponent.
func (l *FreshLeague) handsNeeded(current []int) int64 {
	var played []int64
	for at, a := range current {
		for _, b := range current[at+1:] {
			if hands := l.side(a, b).evenHands(); hands > 0 && !l.bothHouse(a, b) {
				played = append(played, hands)
			}
		}
	}
	if len(played) == 0 {
		return l.MinHands
	}
	slices.Sort(played)
	return max(l.MinHands, int64(shareOfMedianPair*float64(played[len(played)/2])))
}

func (l *FreshLeague) bothHouse(a, b int) bool {
	return l.Entrants[a].Version == 0 && l.Entrants[b].Version == 0
}

// neededBy asks less of two house players, who give way whenever Agents are playing.
func (l *FreshLeague) neededBy(a, b int, needed int64) int64 {
	if l.bothHouse(a, b) {
		return l.MinHands
	}
	return needed
}

// misconduct says how an entrant has avoided playing some opponent, if it has. Such a one is
// left out first, so that it cannot make the opponent seem to be the one who has played too little.
func (l *FreshLeague) misconduct(entrant int, current []int, needed int64) string {
	var overall Conduct
	for _, other := range current {
		s := l.side(entrant, other)
		overall.include(s.Conduct[s.own])
	}
	for _, other := range current {
		s := l.side(entrant, other)
		name := l.Entrants[other].Name
		if tooManyForfeits(s.Forfeits[s.own], max(s.hands(), l.MinHands), l.MaxForfeits) {
			return fmt.Sprintf("it forfeited %d of %d hands with %s, and the league allows %v%%", s.Forfeits[s.own], s.hands(), name, l.MaxForfeits)
		}
		here := s.Conduct[s.own]
		if s.evenHands() >= needed || here.Accepted == 0 || here.Accepted == overall.Accepted {
			continue
		}
		pace := here.Seconds / float64(here.Accepted)
		paceElsewhere := (overall.Seconds - here.Seconds) / float64(overall.Accepted-here.Accepted)
		if pace > max(stallingSeconds, stallingFactor*paceElsewhere) {
			return fmt.Sprintf("it plays far more slowly with %s than with the others, and has %d of the %d hands that it needs with them",
				name, s.evenHands(), needed)
		}
	}
	return ""
}

// leastPlayed finds the entrant that lacks hands with the most opponents, and lists those. Of equals it
// takes the highest version, then the one that has been away longest, and then the latest to enter. So nobody gets rid
// of a newcomer by going home, or of one who has gone home by declaring a new version.
func (l *FreshLeague) leastPlayed(among []int, needed int64) (entrant int, lacking []int) {
	var worst []int64
	for _, candidate := range among {
		var lacks []int
		for _, other := range among {
			if other != candidate && l.side(candidate, other).evenHands() < l.neededBy(candidate, other, needed) {
				lacks = append(lacks, other)
			}
		}
		e := &l.Entrants[candidate]
		standing := []int64{int64(len(lacks)), int64(e.Version), e.Away}
		if slices.Compare(standing, worst) >= 0 {
			worst = standing
			entrant = candidate
			lacking = lacks
		}
	}
	return entrant, lacking
}

func (l *FreshLeague) describeLack(entrant int, lacking []int, needed int64) string {
	if len(lacking) == 0 {
		return fmt.Sprintf("it needs %d hands with another entrant that can be rated", needed)
	}
	first := lacking[0]
	why := fmt.Sprintf("it has %d of the %d hands that it needs with %s",
		l.side(entrant, first).evenHands(), l.neededBy(entrant, first, needed), l.Entrants[first].Name)
	if len(lacking) > 1 {
		why += fmt.Sprintf(", and too few with %d more", len(lacking)-1)
	}
	return why
}
