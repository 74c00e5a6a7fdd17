package review

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"cardroom/internal/poker/estimate"
	"cardroom/room/holdem"
)

// The actions that are tried in place of the Agent's.
const (
	giveUp = iota // fold, or check if that is free
	goOn          // check or call
	raise         // by raiseSize pots
	alternatives
	keep = -1 // none does better
)

const raiseSize = 0.75

const (
	maxCandidates = 8
	// doubt is how many standard errors are taken off a gain in choosing, so that noise seldom picks an action.
	doubt = 1.5
	// A narrower spot takes the place of the general one if it has this share of its cost, in at most narrowerTimes of its decisions.
	narrowerCost  = 0.85
	narrowerTimes = 0.9
	// joinedCost is how much of the cost of several spots must be left when they are joined, and share their better actions.
	joinedCost = 0.75
)

func alternativesAt(d *decision) [alternatives]holdem.Action {
	legal := d.table.Legal()
	actions := [alternatives]holdem.Action{giveUp: legal.Passive(), goOn: d.table.CheckOrCall(), raise: d.table.CheckOrCall()}
	if legal.MaxRaise > 0 {
		actions[raise] = holdem.Action{Type: holdem.Raise, To: min(max(raiseTo(d.seen, raiseSize), legal.MinRaise), legal.MaxRaise)}
	}
	return actions
}

// playOuts is how often each action of a decision is played out in choosing. A longer match needs fewer.
func (r *Reviewer) playOuts() int { return min(max(2*maxHands/len(r.hands), 2), 8) }

// evidence is what each alternative gained in one spot, for each class of holding.
type evidence struct {
	decisions int
	gains     [classes][alternatives]estimate.Share
}

// candidate is a spot that looks costly, with the better action for each class of holding.
type candidate struct {
	spot
	better [classes]int
	gain   float64 // of those actions
	score  float64 // the gain, less the doubt
}

// choose returns the spots that look costliest on the odd deals. No decision is in two of them.
func (r *Reviewer) choose(pause func() error) ([]candidate, error) {
	found := map[spot]*evidence{}
	v := &valuer{reviewer: r}
	err := r.eachDecision(choosingHalf, pause, func(d *decision) error {
		if !v.follow(d) {
			return nil
		}
		actions := alternativesAt(d)
		gains, err := v.gains(d, actions[:], r.playOuts())
		if err != nil {
			return err
		}
		class := classOf(d.seen.Hole, d.seen.Board)
		for _, s := range spotsOf(d) {
			if found[s] == nil {
				found[s] = &evidence{}
			}
			found[s].decisions++
			for alternative, gain := range gains {
				found[s].gains[class][alternative].Add(gain)
			}
		}
		return nil
	})
	return bestCandidates(found), err
}

func bestCandidates(found map[spot]*evidence) []candidate {
	var all []candidate
	for s, e := range found {
		all = append(all, e.candidate(s))
	}
	slices.SortFunc(all, costliestFirst)
	chosen := map[spot]candidate{} // by the general spot
	for _, c := range all {
		general := c.spot
		general.detail = ""
		if c.score <= 0 || c.raises == anyNumber || chosen[general].detail != "" {
			continue
		}
		whole := found[general]
		isNarrower := float64(found[c.spot].decisions) <= narrowerTimes*float64(whole.decisions)
		if c.detail == "" || isNarrower && c.score >= narrowerCost*whole.candidate(general).score {
			chosen[general] = c
		}
	}
	best := slices.SortedFunc(maps.Values(chosen), costliestFirst)
	for _, c := range all {
		if c.raises == anyNumber {
			best = join(best, c)
		}
	}
	slices.SortFunc(best, costliestFirst)
	return best[:min(len(best), maxCandidates)]
}

// join puts a wider candidate in the place of its parts, if no one of them has most of its cost, and its advice suits them all.
// Shares of the cost are by gain, since a score would make little of a part that is costly but noisy.
func join(candidates []candidate, wider candidate) []candidate {
	isPart := func(c candidate) bool {
		joined, ok := c.joined()
		return ok && joined == wider.spot
	}
	var largest, sum float64
	for _, c := range candidates {
		if isPart(c) {
			largest = max(largest, c.gain)
			sum += c.score
		}
	}
	if largest >= narrowerCost*wider.gain || wider.score < joinedCost*sum {
		return candidates
	}
	return append(slices.DeleteFunc(candidates, isPart), wider)
}

func costliestFirst(a, b candidate) int {
	return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.String(), b.String()))
}

func (e *evidence) candidate(s spot) candidate {
	c := candidate{spot: s}
	for class := range classes {
		c.better[class] = keep
		var best float64
		for alternative, gain := range e.gains[class] {
			if score := gain.Sum - doubt*math.Sqrt(gain.Squares); score > best {
				best = score
				c.better[class] = alternative
			}
		}
		c.score += best
		if better := c.better[class]; better != keep {
			c.gain += e.gains[class][better].Sum
		}
	}
	return c
}
