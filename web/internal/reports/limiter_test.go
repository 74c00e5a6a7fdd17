package reports

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"cardroom/internal/contract/problem"
)

func TestNobodyTakesEverySlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimiter(4, time.Minute)
		ctx, hangUp := context.WithCancel(t.Context())
		defer hangUp()
		ended := make(chan error, 4)
		occupy := func(owner int64) {
			go func() {
				ended <- l.run(ctx, owner, func(ctx context.Context) error {
					<-ctx.Done()
					return ctx.Err()
				})
			}()
			synctest.Wait()
		}
		admits := func(owner int64, want bool) {
			t.Helper()
			err := l.run(ctx, owner, func(context.Context) error { return nil })
			if want && err != nil || !want && !problem.Is(err, problem.RateLimited) {
				t.Errorf("Owner %d got %v with %v taken", owner, err, l.byOwner)
			}
		}
		occupy(0)
		occupy(0)
		admits(0, false)
		admits(1, true)
		occupy(1)
		occupy(2)
		admits(3, false)

		time.Sleep(time.Hour)
		if len(ended) != 2 || !problem.Is(<-ended, problem.LimitReached) {
			t.Error("the strangers' reports, and only those, must have run out of time")
		}
		admits(0, true)
	})
}
