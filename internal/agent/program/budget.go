package program

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"
)

// Paused is the error of play that has stopped with nothing lost, and can go on later.
type Paused struct{ Reason string }

func (p *Paused) Error() string { return p.Reason }

// Spending is what programs say that their answers cost.
type Spending struct {
	Tokens int64 // read and written
	Cost   float64
}

// Plus returns the sum.
func (s Spending) Plus(other Spending) Spending {
	return Spending{Tokens: s.Tokens + other.Tokens, Cost: s.Cost + other.Cost}
}

// Spending reads an answer's usage, and reports whether that states a cost.
func (a *Answer) Spending() (spending Spending, priced bool) {
	if a.Usage == nil {
		return Spending{}, false
	}
	var usage struct {
		InputTokens  float64  `json:"input_tokens"`
		OutputTokens float64  `json:"output_tokens"`
		Cost         *float64 `json:"cost"`
	}
	_ = json.Unmarshal(a.Usage, &usage) // The server says what is wrong with it. Whatever can be read still counts.
	const most = 1e12                   // keeps any sum from overflowing
	spending.Tokens = int64(min(max(0, usage.InputTokens)+max(0, usage.OutputTokens), most))
	if usage.Cost != nil {
		spending.Cost = min(max(0, *usage.Cost), most)
	}
	return spending, usage.Cost != nil
}

// Budget adds up what programs spend, and lets no more of them be asked once a limit is
// reached or play is paused for another reason. The zero value has no limit. It is safe for concurrent use.
type Budget struct {
	Limit Spending // a member that is 0 has none

	mu       sync.Mutex
	spent    Spending
	inFlight int
	reserved Spending // what the calls in flight are expected to cost
	paused   *Paused
	changed  chan struct{} // if somebody is waiting, is closed at the next change
}

// spender is what a Budget knows of one Agent's calls. The Budget's lock guards it.
type spender struct {
	inFlight int
	answered bool     // whether an answer has shown what a call costs
	dearest  Spending // the most that one call has cost
}

// Spent returns the total so far.
func (b *Budget) Spent() Spending {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.spent
}

// Add counts spending from outside any turn, such as that of an earlier run.
func (b *Budget) Add(s Spending) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spent = b.spent.Plus(s)
}

// Paused returns why play is paused, or nil. It is paused once a limit has been reached.
func (b *Budget) Paused() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.whyPaused()
}

func (b *Budget) whyPaused() error {
	switch {
	case b.paused != nil:
		return b.paused
	case b.Limit.Tokens > 0 && b.spent.Tokens >= b.Limit.Tokens:
		return &Paused{Reason: fmt.Sprintf("%d tokens are spent, and --max-tokens is %d", b.spent.Tokens, b.Limit.Tokens)}
	case b.Limit.Cost > 0 && b.spent.Cost >= b.Limit.Cost:
		return &Paused{Reason: fmt.Sprintf("the cost has reached %.6g, and --max-cost is %.6g", b.spent.Cost, b.Limit.Cost)}
	}
	return nil
}

// pause keeps the first reason that it is given, and returns it as an error.
func (b *Budget) pause(reason string) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.paused == nil {
		b.paused = &Paused{Reason: reason}
	}
	b.announce()
	return b.paused
}

// begin waits until one more call fits beside those in flight, and returns what it has reserved for it.
// Calls thus thin out as a limit comes near, and the last one, which passes it, is nearly always alone.
func (b *Budget) begin(ctx context.Context, who *spender) (reserved Spending, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for {
		if err := b.whyPaused(); err != nil {
			return Spending{}, err
		}
		if b.fits(who) {
			b.inFlight++
			who.inFlight++
			b.reserved = b.reserved.Plus(who.dearest)
			return who.dearest, nil
		}
		if err := b.awaitChange(ctx); err != nil {
			return Spending{}, err
		}
	}
}

func (b *Budget) fits(who *spender) bool {
	switch {
	case b.Limit == Spending{} || b.inFlight == 0:
		return true
	case !who.answered: // Nothing is known of the price of its calls until one has come back.
		return who.inFlight == 0
	case who.dearest == Spending{}:
		return true
	}
	expected := b.spent.Plus(b.reserved).Plus(who.dearest)
	return (b.Limit.Tokens == 0 || expected.Tokens <= b.Limit.Tokens) && (b.Limit.Cost == 0 || expected.Cost <= b.Limit.Cost)
}

// end counts what a call has cost, in place of what was reserved for it.
func (b *Budget) end(who *spender, reserved, spent Spending, showsPrice bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.inFlight--
	b.reserved = Spending{Tokens: b.reserved.Tokens - reserved.Tokens, Cost: b.reserved.Cost - reserved.Cost}
	b.spent = b.spent.Plus(spent)
	who.inFlight--
	who.answered = who.answered || showsPrice
	who.dearest = Spending{Tokens: max(who.dearest.Tokens, spent.Tokens), Cost: max(who.dearest.Cost, spent.Cost)}
	b.announce()
}

// Sleep waits for the given time. It fails sooner if play is paused or ctx ends.
func (b *Budget) Sleep(ctx context.Context, wait time.Duration) error {
	sleeping, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	b.mu.Lock()
	defer b.mu.Unlock()
	for b.whyPaused() == nil {
		if b.awaitChange(sleeping) != nil {
			return context.Cause(ctx)
		}
	}
	return b.whyPaused()
}

// awaitIdle returns once no call is in flight, or ctx has ended.
func (b *Budget) awaitIdle(ctx context.Context) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for b.inFlight > 0 && ctx.Err() == nil {
		_ = b.awaitChange(ctx)
	}
}

// awaitChange gives the lock up while it waits.
func (b *Budget) awaitChange(ctx context.Context) error {
	if b.changed == nil {
		b.changed = make(chan struct{})
	}
	changed := b.changed
	b.mu.Unlock()
	defer b.mu.Lock()
	select {
	case <-changed:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (b *Budget) announce() {
	if b.changed != nil {
		close(b.changed)
		b.changed = nil
	}
}
