package estimate

import "cardroom/room"

// A padding adds to the variance as if one more sample had been far from the mean,
// because the samples so far may have missed the rare large pots. Of its two distances, the greater counts.
type padding struct {
	ofReach float64 // a share of the largest bet that has been seen
	ofStack float64 // a share of a whole stack, which has perhaps not been bet yet
}

// Half a stack is about the least that covers a player who goes all in with the best hand once in
// a hundred deals. A rule that may stop early needs twice as much, since it would otherwise stop
// in just those runs in which the rare large pot has not come yet.
var (
	fixedPadding    = padding{ofReach: 0.25, ofStack: 0.5}
	sequencePadding = padding{ofReach: 0.5, ofStack: 1}
	gatePadding     = padding{ofReach: 1, ofStack: 1}
)

// stackHands is how many hands a player must play before the padding starts to trust the bets
// that it has seen. After twice as many it trusts them wholly, or a small edge could never be shown.
const stackHands = 1500

// ordinaryShare is the share of a stack's reach up to which a sample's deviation is ordinary noise.
const ordinaryShare = 0.1

// stackFloor is what the padding allows for an all-in that has not been seen. The zero value allows nothing.
type stackFloor struct {
	Reach   float64 // how far a whole stack could move a sample
	Samples float64 // how many samples make up stackHands
}

// floorOver is the floor for samples that each average a player's results with so many different holdings.
// Heads-up there are two, and the reach is the stack itself, as it is once a stack has been bet.
func floorOver(rules room.Rules, holdings int) stackFloor {
	stack := float64(rules.Stack) / float64(rules.BigBlind)
	return stackFloor{Reach: 2 * stack / float64(holdings), Samples: stackHands / float64(holdings)}
}

// after is the reach that is left once there are n samples.
func (f stackFloor) after(n float64) float64 {
	if n <= f.Samples {
		return f.Reach
	}
	return f.Reach * max(0, 2-n/f.Samples)
}

// padded is the variance of one sample, with every allowance. Ordinary noise already widens an
// interval beyond what a missed all-in would move it by, so the stack's part only makes up what that lacks.
func (s summary) padded(p padding) float64 {
	n := max(s.N, 1)
	seen := p.ofReach * s.Reach
	unseen := p.ofStack * s.Floor.after(n)
	return s.Variance + s.Excess + max(seen*seen/n, unseen*unseen/n-s.Ordinary)
}
