package match

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"cardroom/hub"
	"cardroom/internal/auth/owner"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/observation"
)

const (
	batchHands = 250 // read from each Room of a round at a time
	maxReaders = 64
)

// readers are the matches whose results were asked for lately.
type readers struct {
	mu     sync.Mutex
	recent []*reader // the latest last
}

func (rs *readers) of(m *stored) *reader {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	var r *reader
	if i := slices.IndexFunc(rs.recent, func(r *reader) bool { return r.match == m.row }); i >= 0 {
		r = rs.recent[i]
		rs.recent = slices.Delete(rs.recent, i, i+1)
	} else {
		plan := m.plan()
		r = &reader{match: m.row, busy: make(chan struct{}, 1), plan: plan, sum: estimate.NewMatch(plan)}
		r.rotations = make([]rotation, m.Rotations())
	}
	rs.recent = append(rs.recent[max(0, len(rs.recent)+1-maxReaders):], r)
	return r
}

// reader goes through a match's Record in the order of its deals, which is the
// same however play was timed.
type reader struct {
	match     int64
	busy      chan struct{}
	plan      estimate.Plan
	sum       *estimate.Match
	deals     int64
	rotations []rotation
	spoiled   string // why the next deal can never count
}

// rotation is one Room's hands that wait for those of the round's other Rooms.
type rotation struct {
	scores []estimate.Outcomes
	flaw   string // of the hand after them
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
	if r.status(m) != matchapi.Unfinished || r.spoiled != "" {
		return false, nil
	}
	var reading errgroup.Group
	for i := range r.rotations {
		reading.Go(func() (err error) {
			defer func() { // this goroutine is not the request's, whose panics the router survives
				if v := recover(); v != nil {
					err = fmt.Errorf("scoring a hand panicked: %v\n%s", v, zap.Stack("").String)
				}
			}()
			return r.fill(ctx, s, caller, m, i)
		})
	}
	if err := reading.Wait(); err != nil {
		return false, err
	}
	before, deal := r.deals, make([]estimate.Outcomes, len(r.rotations))
	for !r.sum.Decided() && r.take(deal) {
		r.sum.Add(deal)
		r.deals++
	}
	return r.deals > before, nil
}

// take moves the next deal out of the rotations, if they all have it.
func (r *reader) take(deal []estimate.Outcomes) bool {
	for i := range r.rotations {
		if len(r.rotations[i].scores) == 0 {
			r.spoiled = r.rotations[i].flaw
			return false
		}
	}
	for i := range r.rotations {
		deal[i], r.rotations[i].scores = r.rotations[i].scores[0], r.rotations[i].scores[1:]
	}
	return true
}

// fill scores the next hands of one rotation of the current round.
func (r *reader) fill(ctx context.Context, s *Store, caller owner.Caller, m *stored, i int) error {
	round, own := r.deals/m.RoomHands, &r.rotations[i]
	read := r.deals%m.RoomHands + int64(len(own.scores))
	if len(own.scores) >= batchHands || read == m.DealsIn(round) || own.flaw != "" {
		return nil
	}
	found, err := s.find(ctx, m, round*m.Rotations()+int64(i))
	if found == nil {
		return err
	}
	for hand, err := range found.Hands(ctx, caller, hub.HandsQuery{After: read, HouseCards: true}) {
		if err != nil {
			return err
		}
		var score estimate.Outcomes
		if err = m.checkSeats(&hand, i); err == nil {
			score, err = r.plan.Score(&hand, round*m.RoomHands+hand.Hand, i)
		}
		if err != nil {
			own.flaw = fmt.Sprintf("in Room %s, %v", found.Code(), err)
			break
		}
		if own.scores = append(own.scores, score); len(own.scores) == batchHands {
			break
		}
	}
	return nil
}

// checkSeats refuses a hand that was not the declared rotation.
func (m *stored) checkSeats(hand *observation.Hand, rotation int) error {
	for entrant, e := range m.Entrants {
		seat := estimate.SeatOf(entrant, rotation, len(m.Entrants))
		if !slices.ContainsFunc(hand.Events[0].Seats, func(s observation.Standing) bool { return s.Seat == seat && s.Agent == e.Agent }) {
			return fmt.Errorf("hand %d did not have %s in seat %d", hand.Hand, e.Name, seat)
		}
	}
	return nil
}
