package attempt

import (
	"time"

	"golang.org/x/time/rate"

	"cardroom/internal/contract/problem"
)

const burstSeconds = 5

// Throttle bounds one Agent's Attempts that make no Transition, and so the rows
// that they can add to the Record. It is not safe for concurrent use.
type Throttle struct {
	bucket   *rate.Limiter
	lastKept time.Time
	unkept   int64
}

// NewThrottle allows perSecond such Attempts, and five seconds' worth at once.
func NewThrottle(perSecond int) *Throttle {
	return &Throttle{bucket: rate.NewLimiter(rate.Limit(perSecond), perSecond*burstSeconds)}
}

// Allow takes one from the allowance, or returns a rate_limited error.
func (t *Throttle) Allow(now time.Time, what string) *problem.Error {
	if t.bucket.AllowN(now, 1) {
		return nil
	}
	seconds := (1 - t.bucket.TokensAt(now)) / float64(t.bucket.Limit())
	return problem.Limited(time.Duration(seconds*float64(time.Second)), what)
}

// Spent reports whether the allowance is used up.
func (t *Throttle) Spent(now time.Time) bool { return t.bucket.TokensAt(now) < 1 }

// Rested reports whether the allowance is full, so that a new Throttle would do as well.
func (t *Throttle) Rested(now time.Time) bool {
	return t.bucket.TokensAt(now) >= float64(t.bucket.Burst())
}

// Review turns an Outcome past the rate into rate_limited. It also says whether
// to store the Attempt in full. Of those past the rate, one a second is stored,
// and [Throttle.Flood] counts the others.
func (t *Throttle) Review(now time.Time, o Outcome) (_ Outcome, keep bool) {
	if o.Moved() {
		return o, true
	}
	limited := t.Allow(now, "too many rejected or repeated Attempts for --max-rejections")
	if limited == nil {
		return o, true
	}
	keep = now.Sub(t.lastKept) >= time.Second
	if keep {
		t.lastKept = now
	} else {
		t.unkept++
	}
	return Outcome{Key: o.Key, Err: limited}, keep
}

// Flood returns one Record that counts the rate-limited Attempts not yet kept,
// if there are any, and forgets them. Store it ahead of the next Attempt that is
// kept, and before dropping the Throttle.
func (t *Throttle) Flood(now time.Time) (Record, bool) {
	if t.unkept == 0 {
		return Record{}, false
	}
	r := Record{
		At: now.UTC(), Status: StatusRejected, Count: t.unkept,
		Error: problem.New(problem.RateLimited, "a flood of Attempts, kept only as a count"),
	}
	t.unkept = 0
	return r, true
}
