package probe

import (
	"context"
	"math/rand/v2"

	"cardroom/internal/poker/ranges"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

const (
	// maxDraws bounds the questions of one hand, where few holdings play as the entrant has.
	maxDraws = 10
	// showdowns is how many are sampled to find the equity against a whole range.
	showdowns = 8000
)

// belief is what the best responder thinks that the entrant holds in one hand. It asks
// the entrant nothing until there is a decision to make, since most hands end before that.
type belief struct {
	oracle  Oracle
	samples int // how many holdings to keep; 0 for them all
	rng     *ranges.RNG

	actions  []pastAction // the entrant's
	weighed  int          // how many of those the range allows for
	possible ranges.Range
	untried  ranges.Range // in a random order
	draws    int          // how often holdings have been taken from there
}

// pastAction is what the entrant did at a turn, which is kept without its hole cards.
type pastAction struct {
	turn   observation.Observation
	action holdem.Action
}

// update brings the range up to date with the entrant's actions and with the cards that the responder can see.
// A sample is topped up with more holdings that would have played the same way. It can be left empty.
func (b *belief) update(ctx context.Context, seen cards.Set) error {
	if b.draws == 0 {
		b.untried.Reset(seen)
		if b.samples > 0 {
			rand.New(b.rng).Shuffle(len(b.untried.Holdings), b.swapUntried)
		}
	}
	b.untried.Drop(seen)
	b.possible.Drop(seen)
	if err := b.weigh(ctx, &b.possible, b.actions[b.weighed:]); err != nil {
		return err
	}
	b.weighed = len(b.actions)

	for len(b.untried.Holdings) > 0 && b.draws < maxDraws && (b.samples == 0 || len(b.possible.Holdings) < b.samples) {
		count := len(b.untried.Holdings)
		if b.samples > 0 {
			count = min(count, b.samples)
		}
		drawn := ranges.Range{Holdings: b.untried.Holdings[:count]}
		b.untried.Holdings = b.untried.Holdings[count:]
		b.draws++
		if err := b.weigh(ctx, &drawn, b.actions); err != nil {
			return err
		}
		b.possible.Holdings = append(b.possible.Holdings, drawn.Holdings...)
	}
	return nil
}

func (b *belief) swapUntried(i, j int) {
	holdings := b.untried.Holdings
	holdings[i], holdings[j] = holdings[j], holdings[i]
}

// weigh leaves in a range the holdings that might have taken the actions, each weighted by how likely that was.
func (b *belief) weigh(ctx context.Context, r *ranges.Range, actions []pastAction) error {
	for _, past := range actions {
		chances, err := b.oracle.Chances(ctx, &past.turn, past.action, r.Holdings)
		if err != nil {
			return err
		}
		for i, chance := range chances {
			r.Holdings[i].Weight *= chance
		}
		r.Drop(0)
	}
	return nil
}

// equities gives the share of a showdown that the responder's cards win against each holding of the range.
func (b *belief) equities(own, board []cards.Card) []float64 {
	holdings := b.possible.Holdings
	hole := cards.SetOf(own...)
	shown := cards.SetOf(board...)
	toCome := 5 - len(board)
	boards := 1
	if toCome > 0 {
		boards += showdowns / len(holdings)
	}
	equities := make([]float64, len(holdings))
	for i := range holdings {
		other := holdings[i].Set
		for range boards {
			full := shown | b.rng.Cards(toCome, hole|other|shown)
			ours := (hole | full).Strength()
			theirs := (other | full).Strength()
			if ours > theirs {
				equities[i]++
			} else if ours == theirs {
				equities[i] += 0.5
			}
		}
		equities[i] /= float64(boards)
	}
	return equities
}
