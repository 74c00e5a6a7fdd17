package share

import (
	"context"
	"fmt"
	"sync"
	"time"

	"cardroom/internal/base/limits"
	"cardroom/internal/contract/problem"
)

const (
	// partyFraction says that one Party may have an eighth of each limit on calls.
	partyFraction = 8
	// patience is how long a call waits behind replies that do not end. Past it, a call is never refused.
	patience = 600 * time.Millisecond
	// retryAfter is the wait that a refusal asks for.
	retryAfter = 500 * time.Millisecond
)

// Queue is a node's bulk work. It is safe for concurrent use.
//
// A call passes two lines. The first bounds memory: it admits the calls that are under
// way, whether they are working or waiting for their clients. The second bounds CPU: a
// call that is under way needs a worker, and has one only for a short while at a time.
type Queue struct {
	calls      *line
	workers    *line
	maxWaiting int

	mu       sync.Mutex
	underWay map[*Turn]struct{}
}

// NewQueue returns an empty Queue.
func NewQueue(l limits.Limits) *Queue {
	q := &Queue{calls: newLine(l.BulkCalls), workers: newLine(l.Workers), maxWaiting: l.WaitingCalls, underWay: map[*Turn]struct{}{}}
	// The second half of the places is kept for Parties that have none, so a few Parties cannot take them all.
	q.calls.mayTake = func(takenInAll, takenByParty int) bool {
		return takenByParty == 0 || takenByParty < partOf(l.BulkCalls) && 2*takenInAll < l.BulkCalls
	}
	return q
}

func partOf(limit int) int { return max(limit/partyFraction, 1) }

// Begin waits for a call's first turn, or refuses it as rate_limited. The work must use
// the context that is returned, and the caller must end the Turn. If the node needs the
// call's place while the call is paused, it calls cut, which must make the call end.
func (q *Queue) Begin(ctx context.Context, p Party, cut func(why error)) (context.Context, *Turn, error) {
	t := &Turn{queue: q, party: p, cut: cut}
	if err := t.takePlace(ctx); err != nil {
		return nil, nil, err
	}
	if err := t.yield(ctx); err != nil {
		t.End()
		return nil, nil, err
	}
	return t.mark(ctx), t, nil
}

// Do runs background work in a Party's turns. It waits for as long as it must and is
// never refused, so the caller must bound how much of such work there is.
func (q *Queue) Do(ctx context.Context, p Party, work func(context.Context) error) error {
	Pause(ctx) // A call that waits for this work has no use for its own worker meanwhile.
	t := &Turn{queue: q, party: p}
	defer t.End()
	if err := t.yield(ctx); err != nil {
		return err
	}
	return work(t.mark(ctx))
}

// UnderWay is the number of calls that have begun and not ended.
func (q *Queue) UnderWay() int { return q.calls.standing(Party{}).taken }

// Waiting is the number of calls that wait to begin.
func (q *Queue) Waiting() int { return q.calls.standing(Party{}).waiting }

// admit waits for a place among the calls under way.
func (q *Queue) admit(ctx context.Context, p Party) (*ticket, error) {
	t := q.calls.join(p)
	err := q.checkWaiting(q.calls.standing(p))
	if err == nil {
		err = q.await(ctx, t)
	}
	if err != nil {
		t.leave()
		return nil, err
	}
	return t, nil
}

// checkWaiting lets a Party with nothing else waiting past the node's limit, since that Party is not the cause.
func (q *Queue) checkWaiting(s standing) error {
	switch {
	case s.waitingByParty > partOf(q.maxWaiting):
		return refusal("you have %d calls waiting for their turn, your share of --max-waiting-calls", partOf(q.maxWaiting))
	case s.waitingByParty > 1 && s.waiting > q.maxWaiting:
		return refusal("this node has %d calls waiting for their turn, its --max-waiting-calls", q.maxWaiting)
	}
	return nil
}

// await refuses a call soon or not at all. Calls that are working end by themselves, so a burst
// of them is only delayed. A reply lasts as long as its client likes, so that is not waited for.
func (q *Queue) await(ctx context.Context, t *ticket) error {
	party := t.member.party
	joined := time.Now()
	ticker := time.NewTicker(patience)
	defer ticker.Stop()
	for first := true; ; first = false {
		select {
		case <-t.served:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-ticker.C:
		}
		s := q.calls.standing(party)
		switch {
		case s.takenByParty == 0:
			q.cutLongestPaused()
		case first && !s.lastServed.After(joined) && q.isReplying(party):
			return refusal("you have %d calls under way, your share of --max-bulk-calls", s.takenByParty)
		}
	}
}

// isReplying reports whether any of a Party's calls has begun its reply.
func (q *Queue) isReplying(p Party) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	for t := range q.underWay {
		if t.party == p && t.replying.Load() {
			return true
		}
	}
	return false
}

// cutLongestPaused ends the call whose client has kept it waiting longest, if there is one.
func (q *Queue) cutLongestPaused() {
	var longest *Turn
	since := time.Now()
	q.mu.Lock()
	for t := range q.underWay {
		pausedAt := t.pausedAt.Load()
		if pausedAt != nil && pausedAt.Before(since) {
			longest = t
			since = *pausedAt
		}
	}
	delete(q.underWay, longest)
	q.mu.Unlock()
	if longest == nil {
		return
	}
	longest.cut(refusal("this node has %d calls under way, its --max-bulk-calls, and this was the slowest", q.calls.places))
	longest.End()
}

func refusal(format string, count int) error {
	return problem.Limited(retryAfter, fmt.Sprintf(format, count))
}
