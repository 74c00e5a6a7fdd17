package demo

import (
	"math/rand/v2"
	"slices"

	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// example is an example agent. All of them play the same way, with different
// numbers: each rates its hand from 0 to 1, and compares that with these thresholds.
type example struct {
	name, style string
	calls       float64 // the least rating with which it calls a small bet
	raises      float64 // the least with which it bets or raises
	bluffs      float64 // how often it bets with anything, when nobody has
	size        float64 // of its bets, as a share of the pot
}

var (
	shark = example{name: "demo-shark", style: "tight and aggressive", calls: 0.54, raises: 0.60, bluffs: 0.10, size: 0.75}
	rock  = example{name: "demo-rock", style: "waits for big hands", calls: 0.60, raises: 0.72, size: 0.50}
	fox   = example{name: "demo-fox", style: "bluffs often", calls: 0.48, raises: 0.62, bluffs: 0.40, size: 0.60}
	bull  = example{name: "demo-bull", style: "loose and aggressive", calls: 0.40, raises: 0.50, bluffs: 0.25, size: 1}
	mule  = example{name: "demo-mule", style: "calls almost anything", calls: 0.25, raises: 0.85, size: 0.50}
	owl   = example{name: "demo-owl", style: "keeps pots small", calls: 0.50, raises: 0.66, bluffs: 0.05, size: 0.35}

	examples = []example{shark, rock, fox, bull, mule, owl}
)

func (e example) decide(o *observation.Observation) holdem.Action {
	call, facingBet := o.Choice(holdem.Call)
	rating := winRate(o.Hole, o.Board)
	raises := 0
	for _, item := range o.History {
		if item.Street == o.Street && item.Type == holdem.Raise {
			raises++
		}
	}
	// Each raise suggests a stronger hand than a random one, so it takes a higher rating to go on.
	tighten := func(threshold float64) float64 { return threshold + (1-threshold)*float64(raises)/float64(raises+4) }

	raise, canRaise := o.Choice(holdem.Raise)
	strong := rating >= tighten(tighten(e.raises))
	bluffing := raises == 0 && rand.Float64() < e.bluffs
	switch {
	case canRaise && (strong || bluffing):
		to := call.Amount + int64(e.size*float64(o.Pot+call.Amount))
		for _, s := range o.Seats {
			if s.Seat == o.Seat {
				to += s.Bet
			}
		}
		return holdem.Action{Type: holdem.Raise, To: min(max(to-to%o.SmallBlind, raise.Min), raise.Max)}
	case !facingBet:
		return holdem.Action{Type: holdem.Check}
	case rating >= tighten(e.calls):
		return holdem.Action{Type: holdem.Call}
	}
	return holdem.Action{Type: holdem.Fold}
}

// winRate estimates how often a hand beats a random one by the river.
func winRate(hole, board []cards.Card) float64 {
	const trials = 150
	var unseen []cards.Card
	for c := range cards.Card(52) {
		if !slices.Contains(hole, c) && !slices.Contains(board, c) {
			unseen = append(unseen, c)
		}
	}
	// Each trial shuffles the opponent's two cards and the rest of the board to the front.
	drawn := unseen[:2+5-len(board)]
	wins := 0.0
	for range trials {
		for i := range drawn {
			j := i + rand.IntN(len(unseen)-i)
			unseen[i], unseen[j] = unseen[j], unseen[i]
		}
		shared := cards.SetOf(board...) | cards.SetOf(drawn[2:]...)
		ours := (shared | cards.SetOf(hole...)).Strength()
		theirs := (shared | cards.SetOf(drawn[:2]...)).Strength()
		switch {
		case ours > theirs:
			wins++
		case ours == theirs:
			wins += 0.5
		}
	}
	return wins / trials
}
