package share

import (
	"context"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"cardroom/internal/base/limits"
	"cardroom/internal/contract/problem"
)

// These tests run on synctest's clock, so their times are exact and cost nothing.

func newTestQueue() *Queue {
	return NewQueue(limits.Limits{Workers: 2, BulkCalls: 64, WaitingCalls: 2048})
}

// call does some milliseconds of work, and yields after each.
func call(ctx context.Context, q *Queue, owner int64, milliseconds int) error {
	ctx, turn, err := q.Begin(ctx, Party{Owner: owner}, func(error) {})
	if err != nil {
		return err
	}
	defer turn.End()
	for range milliseconds {
		time.Sleep(time.Millisecond)
		if err := Yield(ctx); err != nil {
			return err
		}
	}
	return nil
}

// stall begins a call whose client never reads.
func stall(t *testing.T, q *Queue, owner int64, cut func(error)) error {
	ctx, _, err := q.Begin(t.Context(), Party{Owner: owner}, cut)
	if err == nil {
		PauseToReply(ctx)
	}
	return err
}

func wantRefusal(t *testing.T, err error, limit string) {
	t.Helper()
	if !problem.Is(err, problem.RateLimited) || !strings.Contains(err.Error(), limit) {
		t.Errorf("got %v, want a refusal that names %s", err, limit)
	}
}

func TestAFloodDelaysOthersByOneTurnAndIsRefusedPastItsShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newTestQueue()
		began := time.Now()
		var flood sync.WaitGroup
		for range 8 + 256 {
			flood.Go(func() {
				if err := call(t.Context(), q, 1, 50); err != nil {
					t.Errorf("a call within the limits: %v", err)
				}
			})
			synctest.Wait()
		}
		wantRefusal(t, call(t.Context(), q, 1, 1), "--max-waiting-calls")
		if err := call(t.Context(), q, 2, 1); err != nil || time.Since(began) > 2*turnLength {
			t.Errorf("another Owner's call took %v: %v", time.Since(began), err)
		}
		flood.Wait()
		if took, least := time.Since(began), 264*50*time.Millisecond/2; took < least {
			t.Errorf("the work took %v, but two workers need %v", took, least)
		}
		if len(q.calls.members)+len(q.workers.members)+len(q.underWay) > 0 {
			t.Error("the queue remembers calls that have ended")
		}
	})
}

func TestUnreadRepliesHoldUpOnlyTheirOwnParty(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newTestQueue()
		began := time.Now()
		var cut []int64
		for i := range int64(64) {
			owner := max(i/8, i-28) // Four Owners take eight places each, and the rest one.
			if err := stall(t, q, owner, func(error) { cut = append(cut, i) }); err != nil {
				t.Fatalf("call %d: %v", i, err)
			}
			time.Sleep(time.Microsecond)
		}
		wantRefusal(t, call(t.Context(), q, 1, 1), "--max-bulk-calls")
		if took := time.Since(began); took > time.Second || len(cut) > 0 {
			t.Errorf("the refusal took %v, and cut the calls %v", took, cut)
		}
		if err := call(t.Context(), q, 100, 1); err != nil || len(cut) != 1 || cut[0] != 0 {
			t.Errorf("a new Owner's call got %v and cut the calls %v, want only the oldest", err, cut)
		}
	})
}

func TestABurstOfSlowCallsIsNotRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newTestQueue()
		var burst sync.WaitGroup
		for range 30 {
			burst.Go(func() {
				if err := call(t.Context(), q, 1, 1000); err != nil {
					t.Error(err)
				}
			})
		}
		burst.Wait()
	})
}

func TestCallsThatStepAsideKeepNoneWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newTestQueue()
		began := time.Now()
		var polls sync.WaitGroup
		for range 20 {
			ctx, turn, err := q.Begin(t.Context(), Party{Owner: 1}, func(error) {})
			if err != nil {
				t.Fatal(err)
			}
			polls.Go(func() {
				defer turn.End()
				err := StepAside(ctx, func() { time.Sleep(time.Minute) })
				if underWay := q.UnderWay(); err != nil || underWay < 1 || underWay > 8 {
					t.Errorf("after its wait a call got %v, with %d under way", err, underWay)
				}
			})
		}
		if took := time.Since(began); took > 0 {
			t.Errorf("the calls waited %v for each other", took)
		}
		polls.Wait()
		if len(q.calls.members)+len(q.workers.members)+len(q.underWay) > 0 {
			t.Error("the queue remembers calls that have ended")
		}
	})
}

func TestBackgroundWorkThatHangsLosesItsWorker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newTestQueue()
		for range 2 {
			go func() {
				_ = q.Do(t.Context(), Party{Owner: 1}, func(ctx context.Context) error {
					<-ctx.Done()
					return nil
				})
			}()
		}
		synctest.Wait()
		began := time.Now()
		if err := call(t.Context(), q, 2, 0); err != nil || time.Since(began) != longestTurn {
			t.Errorf("a call waited %v, want %v: %v", time.Since(began), longestTurn, err)
		}
	})
}

func TestOnePartysQueriesCannotKeepAnothersWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		connections := NewConnections(16)
		query := func(owner int64) {
			release, _ := connections.Take(For(t.Context(), Party{Owner: owner}))
			time.Sleep(time.Millisecond)
			release()
		}
		var flood sync.WaitGroup
		for range 1000 {
			flood.Go(func() { query(1) })
		}
		synctest.Wait()
		began := time.Now()
		query(2)
		if took := time.Since(began); took != 2*time.Millisecond {
			t.Errorf("the query took %v, want one query's wait and its own time", took)
		}
		flood.Wait()
	})
}
