package remote

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"cardroom/internal/contract/problem"
)

const (
	firstRetryDelay = 50 * time.Millisecond
	maxRetryDelay   = time.Second

	callTimeout = 30 * time.Second
	forever     = time.Duration(math.MaxInt64)
)

// firstContactTimeout is short, because a server that has never answered is more
// likely mistyped than restarting. It is a variable so that tests can shorten it.
var firstContactTimeout = 2 * time.Second

// outage is a failure of the network or of a proxy, after which a retry is safe.
type outage struct{ error }

func (o outage) Unwrap() error { return o.error }

// backoff spaces retries out, at random so that clients do not return together.
type backoff struct{ ceiling time.Duration }

// after returns how long to wait before retrying, or false if a retry cannot help.
func (b *backoff) after(err error) (time.Duration, bool) {
	refused, isRefusal := errors.AsType[*problem.Error](err)
	if isRefusal && refused.Code == problem.RateLimited && refused.RetryAfterMS > 0 {
		return time.Duration(refused.RetryAfterMS) * time.Millisecond, true
	}
	_, isOutage := errors.AsType[outage](err)
	if !isOutage && !problem.Is(err, problem.Unavailable) && !problem.Is(err, problem.RateLimited) {
		return 0, false
	}
	b.ceiling = min(max(firstRetryDelay, 2*b.ceiling), maxRetryDelay)
	return b.ceiling/2 + rand.N(b.ceiling/2), true
}

// retry repeats try until it succeeds, fails for good, or the timeout has passed.
func (s *Server) retry(ctx context.Context, timeout time.Duration, try func() error) error {
	if err := s.check(); err != nil {
		return err
	}
	var delays backoff
	start := time.Now()
	for {
		err := try()
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		wait, again := delays.after(err)
		waited := time.Since(start)
		switch {
		case !again:
			return err
		case !s.reached.Load() && waited > firstContactTimeout:
			return fmt.Errorf("no server answers at %s: %w", s.URL, err)
		case waited > timeout:
			return fmt.Errorf("gave up on %s after %v: %w", s.URL, timeout, err)
		}
		if err := s.pause(ctx, wait, err); err != nil {
			return err
		}
	}
}

func (s *Server) pause(ctx context.Context, wait time.Duration, why error) error {
	if s.Notify != nil && s.reached.Load() {
		s.Notify(why)
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
