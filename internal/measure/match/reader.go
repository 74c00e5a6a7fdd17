package match

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"cardroom/hub"
	"cardroom/internal/auth/owner"
	"cardroom/internal/base/panics"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/observation"
)

const (
	batchHands = 250 // read from each Room of a round at a time
	maxReaders = 64  // matches whose progress a node remembers
)

// reader scores a match's Record in the order of its deals, which is the same
// however play was timed.
type reader struct {
	lock      chan struct{} // a mutex that a request can stop waiting for
	plan      estimate.Plan
	sum       *estimate.Match
	deals     int64 // how many are in sum
	rotations []rotation
	stopped   string // why the next deal can never count, or ""
}

// rotation holds the scored hands of one Room until the round's other Rooms have played the same deals.
type rotation struct {
	scores []estimate.Values
	flaw   string // why the hand after them cannot be scored, or ""
}

// readerOf returns the reader that has scored the match so far, or starts one.
func (s *Store) readerOf(m *stored) *reader {
	if r, ok := s.readers.Get(m.row); ok {
		return r
	}
	plan := m.plan()
	r := &reader{
		lock:      make(chan struct{}, 1),
		plan:      plan,
		sum:       estimate.NewMatch(plan),
		rotations: make([]rotation, m.Rotations()),
	}
	earlier, found, _ := s.readers.PeekOrAdd(m.row, r)
	if found { // another request was quicker
		return earlier
	}
	return r
}

func (r *reader) status(m *stored) string {
	switch {
	case r.sum.Decided():
		return matchapi.Decided
	case r.deals == m.Deals():
		return matchapi.Complete
	}
	return matchapi.Unfinished
}

// advance counts a batch of deals, and reports whether there were any.
func (r *reader) advance(ctx context.Context, s *Store, caller owner.Caller, m *stored) (bool, error) {
	if r.status(m) != matchapi.Unfinished || r.stopped != "" {
		return false, nil
	}
	var reading errgroup.Group
	for i := range r.rotations {
		reading.Go(func() (err error) {
			defer panics.Recover(&err) // the router recovers only the request's own goroutine
			return r.fill(ctx, s, caller, m, i)
		})
	}
	if err := reading.Wait(); err != nil {
		return false, err
	}
	before := r.deals
	deal := make([]estimate.Values, len(r.rotations))
	for !r.sum.Decided() && r.take(deal) {
		r.sum.Add(estimate.CyclicSeatings(len(deal)), deal)
		r.deals++
	}
	return r.deals > before, nil
}

// take moves the next deal out of the rotations, if they all have it.
func (r *reader) take(deal []estimate.Values) bool {
	for i := range r.rotations {
		if len(r.rotations[i].scores) == 0 {
			r.stopped = r.rotations[i].flaw
			return false
		}
	}
	for i := range r.rotations {
		deal[i] = r.rotations[i].scores[0]
		r.rotations[i].scores = r.rotations[i].scores[1:]
	}
	return true
}

// fill scores the next hands of one rotation of the current round.
func (r *reader) fill(ctx context.Context, s *Store, caller owner.Caller, m *stored, i int) error {
	round := r.deals / m.RoomHands
	own := &r.rotations[i]
	read := r.deals%m.RoomHands + int64(len(own.scores))
	if len(own.scores) >= batchHands || read == m.DealsIn(round) || own.flaw != "" {
		return nil
	}
	found, err := s.findRoom(ctx, m, round*m.Rotations()+int64(i))
	if err != nil || found == nil {
		return err
	}
	for hand, err := range found.Hands(ctx, caller, hub.HandsQuery{After: read, HouseCards: true}) {
		if err != nil {
			return err
		}
		score, err := r.score(m, &hand, round, i)
		if err != nil {
			own.flaw = fmt.Sprintf("in Room %s, %v", found.Code(), err)
			break
		}
		own.scores = append(own.scores, score)
		if len(own.scores) == batchHands {
			break
		}
	}
	return nil
}

func (r *reader) score(m *stored, hand *observation.Hand, round int64, rotation int) (estimate.Values, error) {
	if err := m.checkSeats(hand, rotation); err != nil {
		return estimate.Values{}, err
	}
	return m.scorer().Score(hand, round*m.RoomHands+hand.Hand)
}

// checkSeats refuses a hand in which the entrants did not sit as the rotation says.
func (m *stored) checkSeats(hand *observation.Hand, rotation int) error {
	for entrant, e := range m.Entrants {
		seat := estimate.CyclicSeatings(len(m.Entrants))[rotation][entrant]
		if !slices.ContainsFunc(hand.Events[0].Seats, func(s observation.Standing) bool { return s.Seat == seat && s.Agent == e.Agent }) {
			return fmt.Errorf("hand %d did not have %s in seat %d", hand.Hand, e.Name, seat)
		}
	}
	return nil
}
