package report

import (
	"context"
	"encoding/json"
	"iter"

	"cardroom/internal/poker/estimate"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
	"cardroom/session"
	"cardroom/session/record"
)

// agentName is what every Session's Agent is called at its table, where it has seat 0.
const agentName = "agent"

// Session derives the Report of a Session. Everybody gets the same figures, except that only its Owner gets the cost.
func (s *Sources) Session(ctx context.Context, q Request, id string) (*Report, error) {
	frame, err := s.Sessions.Audit(ctx, q.Caller, id, session.AuditQuery{})
	if err != nil {
		return nil, err
	}
	found := &frame.Session
	b := &builder{subject: Subject{Kind: OfSession, ID: found.ID, Status: string(found.Status)}, policy: q.Policy}
	series := newSeries(b, found)
	if err := series.read(&frame, s.Sessions.Steps(ctx, q.Caller, id)); err != nil {
		return nil, err
	}
	series.end()
	err = s.addStrays(ctx, b, q.Caller, func(target string) bool { return target == sessionTargetPrefix+found.ID })
	return b.finish(), err
}

// sessionTargetPrefix is followed by a Session's id in the target of a stray Attempt.
const sessionTargetPrefix = "Session "

// sessionReader reads one Session, as far as the version that it had when the Report began.
type sessionReader struct {
	*run
	sum       *estimate.Room      // nil if its hands are left out of the winnings
	events    []observation.Event // of the hand under way
	wentIdle  bool                // it was abandoned as idle, which is a time-out and so forfeits the open hand
	estimates bool                // the stored facts hold a derived figure, which they must not
}

func (r *sessionReader) readAll(frame *record.Audit, steps iter.Seq2[record.Step, error]) error {
	if err := r.follow(&frame.Opening); err != nil {
		return err
	}
	for item, err := range steps {
		if err != nil {
			return err
		}
		if item.Result != nil && item.Result.Version > frame.Session.Version {
			break
		}
		if err := r.addStep(&item); err != nil {
			return err
		}
	}
	return r.follow(frame.Ending)
}

func (r *sessionReader) addStep(item *record.Step) error {
	var o struct {
		record.SessionObservation
		Button int
		Seats  []observation.Seat
	}
	if err := json.Unmarshal(item.Observation, &o); err != nil {
		return err
	}
	r.estimates = r.estimates || holdsEstimate(item.Observation)
	r.addAttempt(&step{
		Record: item.Attempt, version: o.Version, legal: o.Legal, position: positionIn(o.Seats, o.Button, 0),
		afterEnd: o.Status != record.Active,
	})
	return r.follow(item.Result)
}

// follow counts a Transition, which may be nil.
func (r *sessionReader) follow(t *record.Transition) error {
	if t == nil {
		return nil
	}
	followEvent := r.followHoldem
	if r.Game != holdemGame {
		followEvent = r.followBlackjack
		for _, round := range t.Settled {
			if err := r.settleRound(round); err != nil {
				return err
			}
		}
	}
	for _, event := range t.Events {
		r.estimates = r.estimates || holdsEstimate(event)
		if err := followEvent(event); err != nil {
			return err
		}
	}
	return nil
}

func (r *sessionReader) followHoldem(stored json.RawMessage) error {
	var e observation.Event
	if err := json.Unmarshal(stored, &e); err != nil {
		return err
	}
	if e.Type == holdem.Acted && (e.Passive || *e.TimedOut) { // Earlier builds stored passive play as timed out.
		r.counts.AfterLeaving++
		e.Passive = true
		*e.TimedOut = r.wentIdle
	}
	r.events = append(r.events, e)
	if e.Type != room.HandEnded {
		return nil
	}
	hand := observation.Hand{Hand: e.Hand, Events: r.events}
	r.events = r.events[:0]
	countHand(hand.Events, func(name string) *run {
		if name != agentName {
			return nil
		}
		return r.run
	})
	return r.estimate(&hand)
}

func (r *sessionReader) followBlackjack(stored json.RawMessage) error {
	var e struct{ Passive bool }
	if err := json.Unmarshal(stored, &e); err != nil {
		return err
	}
	if e.Passive {
		r.counts.AfterLeaving++
	}
	return nil
}

// settleRound gives the estimator a round as a hand with one seat and no cards.
func (r *sessionReader) settleRound(round record.Settled) error {
	r.settle(round.Net)
	return r.estimate(&observation.Hand{Hand: round.Round, Events: []observation.Event{
		{Type: room.HandStarted, Seats: []observation.Standing{{Agent: agentName}}},
		{Type: room.HandEnded, Results: []observation.SeatResult{{Net: round.Net}}},
	}})
}

func (r *sessionReader) estimate(hand *observation.Hand) error {
	if r.sum == nil {
		return nil
	}
	return r.sum.Add(hand)
}
