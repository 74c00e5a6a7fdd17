package runner

import (
	"context"
	"slices"
	"sync/atomic"
)

// These say how many hands the house may play beyond those that have been scored.
// It is fewer in a match that can stop early, since those may be played for nothing.
const (
	houseLead         = 6000
	stoppingHouseLead = 1000
)

// openHouseRooms opens the Rooms in which only the house sits, and returns once their deals have
// all been scored. Such a Room plays itself, so the results are all that the runner need follow.
func (r *Runner) openHouseRooms(ctx context.Context, rotations []rotation, firstRound int64) error {
	if !slices.ContainsFunc(rotations, isHouseOnly) {
		return nil
	}
	m := &r.match
	leadHands := int64(houseLead)
	if m.UntilDecided || m.Gate != nil {
		leadHands = stoppingHouseLead
	}
	leadDeals := max(leadHands/m.Rotations(), m.RoomHands)
	for round := firstRound; round < m.Rounds(); round++ {
		if err := r.scored.await(ctx, round*m.RoomHands-leadDeals); err != nil {
			return err
		}
		for i, rotation := range rotations {
			if !isHouseOnly(rotation) {
				continue
			}
			if _, err := r.open(ctx, round*m.Rotations()+int64(i)); err != nil {
				return err
			}
		}
	}
	return r.scored.await(ctx, m.Deals())
}

func isHouseOnly(r rotation) bool { return len(r.programs) == 0 }

// dealCount is how many deals have been scored, for one goroutine to wait on.
type dealCount struct {
	deals   atomic.Int64
	changed chan struct{} // holds a token after each change
}

func newDealCount() *dealCount { return &dealCount{changed: make(chan struct{}, 1)} }

func (c *dealCount) set(deals int64) {
	c.deals.Store(deals)
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

func (c *dealCount) await(ctx context.Context, deals int64) error {
	for c.deals.Load() < deals {
		select {
		case <-c.changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}
