package share

import (
	"testing"
	"testing/synctest"
	"time"

	"cardroom/internal/contract/problem"
)

func TestNoPartyTakesEveryPlaceOfAGate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewGate(4, "busy")
		finish := make(chan struct{})
		defer close(finish)
		occupy := func(owner int64) {
			go func() {
				_ = g.Do(t.Context(), Party{Owner: owner}, func() error {
					<-finish
					return nil
				})
			}()
			synctest.Wait()
		}
		admits := func(owner int64, want bool) {
			t.Helper()
			err := g.Do(t.Context(), Party{Owner: owner}, func() error { return nil })
			if want && err != nil || !want && !problem.Is(err, problem.RateLimited) {
				t.Errorf("Owner %d got %v with %+v", owner, err, g.line.standing(Party{Owner: owner}))
			}
		}
		occupy(1)
		occupy(1)
		admits(1, false)
		admits(2, true)
		occupy(2)
		occupy(3)
		admits(4, false)

		time.AfterFunc(gatePatience/2, func() { finish <- struct{}{} })
		admits(4, true)
	})
}
