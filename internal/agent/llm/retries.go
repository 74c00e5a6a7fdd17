package llm

import (
	"fmt"
	"math/rand/v2"
	"time"

	"cardroom/internal/contract/attempt"
)

const (
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = 30 * time.Second

	// checkAt is the weight of a request's failures at which the endpoint is checked with another request.
	checkAt = 3
	// forfeitAt is the weight of those that came straight after a good check, at which the request is given up.
	// With eight, an endpoint that fails at random loses a few turns in a million, however often it fails.
	forfeitAt = 8
)

// weights say how much a failure suggests that its request is at fault. A time-out
// weighs more than an error because trying again is slow, and may be paid for.
var weights = map[cause]int{rateLimited: 0, broken: 1, timedOut: 3, requestRefused: 4, neverPasses: forfeitAt}

// retries decides what follows each failure of one request. Only a check can tell
// an outage, which is waited out, from a request that will never be answered.
type retries struct {
	failures int       // since the endpoint last worked
	since    time.Time // of the first of those

	weight      int  // of all the request's failures
	proof       int  // the weight of those that followed a good check, with no bad check since
	checkDue    bool // the next call is to be a check
	checkPassed bool // the last call was a good check
}

// afterFailure returns the line to print when the request itself has failed.
func (r *retries) afterFailure(f *failure, maxWait time.Duration) output {
	weight := weights[f.cause]
	r.weight += weight
	if r.checkPassed {
		r.proof += weight
	}
	r.checkPassed = false
	r.checkDue = weight > 0 && r.weight >= checkAt
	switch {
	case f.cause == needsUser:
		return r.pause(f.detail)
	case r.proof >= forfeitAt:
		return r.forfeit(f.detail + "; it keeps failing on this request, though it answers others")
	}
	return r.backOff(f, maxWait)
}

// afterCheck returns the line to print after a check, whose failure is nil if it was good.
func (r *retries) afterCheck(f *failure, maxWait time.Duration) output {
	r.checkDue = false
	switch {
	case f == nil:
		r.checkPassed = true
		r.failures = 0
		return unavailable("the endpoint answers other requests, so this one is tried again", time.Millisecond)
	case f.cause == needsUser || f.cause == requestRefused || f.cause == neverPasses:
		return r.pause(f.detail)
	case f.cause != rateLimited:
		r.proof = 0
	}
	return r.backOff(f, maxWait)
}

func (r *retries) backOff(f *failure, maxWait time.Duration) output {
	if r.failures == 0 {
		r.since = time.Now()
	}
	backoff := min(firstBackoff<<min(r.failures, 10), maxBackoff)
	r.failures++
	switch {
	case f.retryAfter > maxWait:
		return r.pause(fmt.Sprintf("%s; it asks for a wait of %v, which is over --max-wait", f.detail, f.retryAfter.Round(time.Second)))
	case time.Since(r.since) > maxWait:
		return r.pause(fmt.Sprintf("%s; it has been failing for longer than --max-wait, which is %v", f.detail, maxWait))
	}
	// The random part keeps the tables from all coming back at once.
	return unavailable(f.detail, max(f.retryAfter, backoff/2)+rand.N(backoff/2))
}

func (r *retries) pause(detail string) output {
	*r = retries{}
	return unavailable(detail, 0)
}

func (r *retries) forfeit(detail string) output {
	*r = retries{}
	return output{Action: attempt.Action{Type: typeForfeit}, Detail: detail}
}

// unavailable asks for the same turn again after a wait, or with no wait for a pause.
func unavailable(detail string, wait time.Duration) output {
	return output{Action: attempt.Action{Type: typeUnavailable}, Detail: detail, RetryAfterMS: wait.Milliseconds()}
}
