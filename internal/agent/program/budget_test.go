package program

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestABudgetRunsManyCallsAtOnceAndIsPassedByOneAtMost(t *testing.T) {
	for name, limit := range map[string]Spending{"tokens": {Tokens: 10_050}, "cost": {Cost: 100.5}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				budget := &Budget{Limit: limit}
				var who spender
				var calls atomic.Int64
				var tables sync.WaitGroup
				started := time.Now()
				for range 64 {
					tables.Go(func() {
						for {
							reserved, err := budget.begin(t.Context(), &who)
							if _, paused := errors.AsType[*Paused](err); paused {
								return
							}
							calls.Add(1)
							time.Sleep(time.Second)
							budget.end(&who, reserved, Spending{Tokens: 100, Cost: 1}, true)
						}
					})
				}
				tables.Wait()
				// One call finds the price, 64 and then 35 fit in the budget, and the last passes it.
				if took := time.Since(started); calls.Load() != 101 || budget.Spent().Tokens != 10_100 || took != 4*time.Second {
					t.Errorf("%d calls spent %+v in %v", calls.Load(), budget.Spent(), took)
				}
			})
		})
	}
}

func TestACachedAnswerDoesNotLetEveryTableCallAtOnce(t *testing.T) {
	for usage, wantRoom := range map[string]bool{``: true, `,"usage":{"cost":0.01}`: true, `,"usage":{"model":"m","cost":0}`: false} {
		t.Run(usage, func(t *testing.T) {
			p := shell(t, `read -r line; echo '{"type":"call"`+usage+`}'; read -r line`, Options{})
			agent := &Agent{Budget: &Budget{Limit: Spending{Cost: 1}}}
			if _, err := agent.Ask(t.Context(), p, Seat{}, turn(1), 0); err != nil {
				t.Fatal(err)
			}
			if _, err := agent.Budget.begin(t.Context(), &agent.spender); err != nil {
				t.Fatal(err)
			}
			if got := agent.Budget.fits(&agent.spender); got != wantRoom {
				t.Errorf("room for a second call beside the first: got %v, want %v", got, wantRoom)
			}
		})
	}
}

func TestAPauseEndsTheWaitForAnUnavailableProgram(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var budget Budget
		if err := budget.Sleep(t.Context(), time.Minute); err != nil {
			t.Fatal(err)
		}
		time.AfterFunc(time.Second, func() { _ = budget.pause("no credit") })
		started := time.Now()
		if err := budget.Sleep(t.Context(), time.Hour); err == nil || time.Since(started) != time.Second {
			t.Errorf("got %v after %v", err, time.Since(started))
		}
	})
}
