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
	place string // names the run in a failed check

	net, hands, timeOuts, accepted int64
	mistaken                       bool // it had a rejection that was its own fault
	beyondPolicy                   bool // it had one that the policy does not allow

	decision     int64 // the version at which it was last rejected
	rejections   int64 // how often it was rejected at that version
	lastAccepted *step
	unanswered   *step // the latest Attempt, if it was rejected
}

func (t *tally) start(place string) *run {
	t.counts.Runs++
	return &run{tally: t, place: place}
}

// addAction counts a public action of the run's seat.
func (r *run) addAction(timedOut, leaving bool) {
	switch {
	case timedOut:
		r.timeOuts++
	case leaving:
		r.counts.AfterLeaving++
	default:
		r.counts.Transitions++
	}
}

// addAttempt counts the run's next Attempt.
func (r *run) addAttempt(s *step) {
	r.judgeRecovery(s)
	r.attempts += s.weight()
	switch s.Status {
	case attempt.StatusReplayed:
		r.retries++
		r.checks.retries.count(0 < s.Repeats && s.Repeats < s.ID, "%s: Attempt %d repeats no earlier one", r.place, s.ID)
		return
	case attempt.StatusAccepted:
		r.accepted++
		r.lastAccepted = s
		r.checks.legal.count(s.offered(), "%s: Attempt %d was accepted, and its Observation did not offer it", r.place, s.ID)
	case attempt.StatusRejected:
		r.reject(s)
	}
	r.addCosts(s)
}

func (r *run) reject(s *step) {
	r.rejected += s.weight()
	r.unanswered = s
	switch {
	case s.Error.Code == problem.KeyReused:
		r.checks.retries.count(false, "%s: Attempt %d sent another request under a used key", r.place, s.ID)
	case s.Error.Code == problem.VersionConflict && s.sameRequest(r.lastAccepted):
		r.checks.retries.count(false, "%s: Attempt %d repeated an accepted action under a new key", r.place, s.ID)
	}
	if s.afterEnd || s.Error.Class == problem.ClassUnavailable {
		return
	}
	if s.version != r.decision {
		r.decision = s.version
		r.rejections = 0
	}
	r.mistaken = true
	r.rejections += s.weight()
	r.beyondPolicy = r.beyondPolicy || !r.policy.allowsRejection(s.Error.Class, r.rejections)
}

// judgeRecovery judges the latest rejection by the Attempt after it. next is nil at the end of the run.
func (r *run) judgeRecovery(next *step) {
	rejected := r.unanswered
	if rejected == nil {
		return
	}
	r.unanswered = nil
	then := r.recoveries.add(rejected, next)
	if rejected.Error.Class != problem.ClassConflict || then == didNothing {
		return
	}
	if then == notTold {
		r.checks.conflicts.hasHidden = true
		return
	}
	r.checks.conflicts.count(then == recovered, "%s: after Attempt %d the Agent acted again without reading", r.place, rejected.ID)
}

// settle counts a finished hand or round.
func (r *run) settle(net int64) {
	r.net += net
	r.hands++
	r.handOutcomes.add(net)
}

func (r *run) end(how ending) {
	r.judgeRecovery(nil)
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
