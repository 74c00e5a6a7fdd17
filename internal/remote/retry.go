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
	firstRetry   = 50 * time.Millisecond
	slowestRetry = time.Second

	// A server that has never answered is more likely mistyped than restarting.
	strangerPatience = 2 * time.Second
	callPatience     = 30 * time.Second
	forever          = time.Duration(math.MaxInt64)
)

// outage is a failure of the network or of a proxy, after which a retry is safe.
type outage struct{ error }

func (o outage) Unwrap() error { return o.error }

// backoff spaces retries out, at random so that clients do not return together.
type backoff struct{ ceiling time.Duration }

// after returns how long to wait before retrying, or false if that is useless.
func (b *backoff) after(err error) (time.Duration, bool) {
	refused, isRefusal := errors.AsType[*problem.Error](err)
	if isRefusal && refused.Code == problem.RateLimited && refused.RetryAfterMS > 0 {
		return time.Duration(refused.RetryAfterMS) * time.Millisecond, true
	}
	_, isOutage := errors.AsType[outage](err)
	if !isOutage && !problem.Is(err, problem.Unavailable) && !problem.Is(err, problem.RateLimited) {
		return 0, false
	}
	b.ceiling = min(max(firstRetry, 2*b.ceiling), slowestRetry)
	return b.ceiling/2 + rand.N(b.ceiling/2), true
}

// persist repeats try until it succeeds, fails for good, or outlasts the patience.
func (s *Server) persist(ctx context.Context, patience time.Duration, try func() error) error {
	if err := s.check(); err != nil {
		return err
	}
	var pace backoff
	for start := time.Now(); ; {
		err := try()
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		wait, again := pace.after(err)
		switch waited := time.Since(start); {
		case !again:
			return err
		case !s.reached.Load() && waited > strangerPatience:
			return fmt.Errorf("no server answers at %s: %w", s.URL, err)
		case waited > patience:
			return fmt.Errorf("gave up on %s after %v: %w", s.URL, patience, err)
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
