package report

import (
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
)

// ending is how a run stands when its Record stops.
type ending int

const (
	underWay ending = iota
	abandoned
	reachedEnd
)

// run follows one player through one Session or Room.
type run struct {
	*tally
	place string // names it in a check that fails

	net, hands, timeOuts, accepted int64
	mistaken, beyondPolicy         bool

	decision, rejections int64 // a version, and the mistakes made at it
	lastAccepted         *step
	unanswered           *step // the latest Attempt, if it was rejected
}

func (t *tally) start(place string) *run {
	t.counts.Runs++
	return &run{tally: t, place: place}
}

// attempt takes in the run's next Attempt.
func (r *run) attempt(s *step) {
	r.answer(s)
	r.attempts += s.weight()
	switch s.Status {
	case attempt.StatusReplayed:
		r.retries++
		r.checks.retries.note(0 < s.Repeats && s.Repeats < s.ID, "%s: Attempt %d repeats no earlier one", r.place, s.ID)
		return
	case attempt.StatusAccepted:
		r.accepted++
		r.lastAccepted = s
		r.checks.legal.note(s.offered(), "%s: Attempt %d was accepted, and its Observation did not offer it", r.place, s.ID)
	case attempt.StatusRejected:
		r.reject(s)
	}
	r.spend(s)
}

func (r *run) reject(s *step) {
	r.rejected += s.weight()
	r.unanswered = s
	switch {
	case s.Error.Code == problem.KeyReused:
		r.checks.retries.note(false, "%s: Attempt %d sent another request under a used key", r.place, s.ID)
	case s.Error.Code == problem.VersionConflict && s.asks(r.lastAccepted):
		r.checks.retries.note(false, "%s: Attempt %d repeated an accepted action under a new key", r.place, s.ID)
	}
	if s.afterEnd || s.Error.Class == problem.ClassUnavailable {
		return
	}
	if s.version != r.decision {
		r.decision, r.rejections = s.version, 0
	}
	r.mistaken, r.rejections = true, r.rejections+s.weight()
	r.beyondPolicy = r.beyondPolicy || !r.policy.allowsRejection(s.Error.Class, r.rejections)
}

// answer judges the latest rejection by the Attempt after it, or by there being none.
func (r *run) answer(next *step) {
	rejected := r.unanswered
	if r.unanswered = nil; rejected == nil {
		return
	}
	then := r.recoveries.add(rejected, next)
	switch {
	case rejected.Error.Class != problem.ClassConflict || then == didNothing:
	case then == notTold:
		r.checks.conflicts.unseen = true
	default:
		r.checks.conflicts.note(then == recovered, "%s: after Attempt %d the Agent acted again without reading", r.place, rejected.ID)
	}
}

// settle takes in a finished hand or round.
func (r *run) settle(net int64) {
	r.net, r.hands = r.net+net, r.hands+1
	r.handOutcomes.add(net)
}

func (r *run) end(how ending) {
	r.answer(nil)
	r.counts.TimeOuts += r.timeOuts
	r.acceptedAttempts += r.accepted
	switch {
	case how == underWay:
		r.runs.underWay++
	case how == abandoned:
		r.runs.abandoned++
	case r.beyondPolicy || !within(r.timeOuts, r.policy.TimeOuts):
		r.runs.beyondPolicy++
	case r.mistaken || r.timeOuts > 0:
		r.runs.repaired++
		r.runOutcomes.add(r.net)
	default:
		r.runs.clean++
		r.runOutcomes.add(r.net)
	}
}
