// Package hub owns the life of a Room: a goroutine that takes a command, commits
// what it changed, and only then tells the seats and the spectators. It knows no
// transport but that between nodes, and nothing of the ledger.
//
// The way of one action is hub.go, act.go, play.go and outbox.go.
package hub

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"go.uber.org/zap"

	"cardroom/hub/internal/journal"
	"cardroom/internal/base/limits"
	"cardroom/internal/contract/attempt"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
)

const (
	inboxSize  = 16
	maxEntries = 256 // in one commit, so that house players alone cannot keep a hub from its inbox
)

// record is the journal as a hub uses it. The other one is the faulty journal of the simulation.
type record interface {
	Claim(ctx context.Context, room int64) (journal.Lease, error)
	Release(ctx context.Context, l journal.Lease) error
	Commit(b *journal.Batch) error
	Entries(ctx context.Context, room int64, from journal.Mark, limit int) ([]journal.Entry, error)
	Refusals(ctx context.Context, room, after, before int64, limit int) ([]journal.Refusal, error)
}

// host is all that a hub needs from its node.
type host struct {
	record  record
	log     *zap.Logger
	limits  limits.Limits
	timing  Timing
	life    context.Context // ends when the node begins to drain
	healthy func() bool     // false while Postgres may have been out of an Agent's reach
	woke    func(*journal.Header)
	publish func(room int64, events []observation.Event, relay bool)
	present func(room int64, seats uint16)
	judged  func(attempt.Outcome)
}

// hub runs one Room. Only its own goroutine touches the fields below done.
type hub struct {
	*host
	header  *journal.Header
	inbox   chan command
	inDoubt atomic.Bool // it may have lost the Room, or missed an outage
	err     error       // why it ended, if not for want of work; set before done closes
	done    chan struct{}

	// What the Record says, and what this turn of the loop has added to it.
	lease journal.Lease
	table *room.Table
	view  *observation.View
	seed  cards.Seed // of the latest hand
	keys  keys
	*desk

	clock    clock
	visitors visitors
	parked   []command // actions that came before the pace allowed them
	waiters  []command // calls waiting for their Agent's turn
}

// desk is the memory of one turn of the loop, and is empty between turns. A hub that
// waits lends it to the others, which then write where the processor has just been.
type desk struct {
	batch journal.Batch
	out   outbox
	trial trial
}

var desks = sync.Pool{New: func() any { return new(desk) }}

func newHub(on *host, header *journal.Header) *hub {
	h := &hub{host: on, header: header, inbox: make(chan command, inboxSize), done: make(chan struct{}), desk: new(desk)}
	h.clock, h.visitors = newClock(header.Config, h.ring), newVisitors(on.limits.Rejections)
	return h
}

var (
	errDraining = errors.New("the node is draining")
	errRecheck  = errors.New("the node's lease is in doubt")
	errPanicked = errors.New("the hub panicked")
)

// run returns when the Room has nothing left to do, or can no longer be run here.
func (h *hub) run() {
	defer context.AfterFunc(h.life, h.ring)()
	defer h.clock.timer.Stop()
	for failures := 0; ; failures++ {
		began := time.Now()
		err := h.loadAndServe()
		h.abandon()
		if h.endsWith(err) {
			return
		}
		// A commit's fate is unknown, or Postgres is away. Memory counts for nothing
		// now: the Room pauses, and starts again from the Record with a fresh clock.
		if time.Since(began) > h.timing.PostgresTimeout+h.timing.Retry {
			failures = 0
		}
		if failures == 0 && !errors.Is(err, errRecheck) {
			h.log.Warn("room paused", zap.Int64("room", h.header.ID), zap.Error(err))
		}
		if failures > 0 && !h.pause() {
			h.endsWith(errDraining)
			return
		}
	}
}

// endsWith ends the hub, unless err is trouble that may pass.
func (h *hub) endsWith(err error) bool {
	_, held := errors.AsType[journal.HeldError](err)
	broken := errors.Is(err, errPanicked) || errors.Is(err, journal.ErrUnreadable)
	if broken {
		h.log.Error("room stopped", zap.Int64("room", h.header.ID), zap.Error(err))
	}
	switch {
	case err == nil, broken:
		ctx, cancel := context.WithTimeout(context.Background(), h.timing.PostgresTimeout)
		defer cancel()
		// If this fails the Room stays this node's, which wakes it on the next call.
		_ = h.record.Release(ctx, h.lease)
	case !held && !errors.Is(err, errDraining) && !errors.Is(err, journal.ErrNoRoom):
		return false
	}
	h.err = err
	h.dismiss(broken)
	return true
}

func (h *hub) loadAndServe() (err error) {
	defer func() {
		if v := recover(); v != nil {
			// Not the runtime's trace, whose arguments can be cards or a seed.
			err = fmt.Errorf("%w: %v\n%s", errPanicked, v, zap.Stack("").String)
		}
	}()
	h.inDoubt.Store(false)
	if err := h.load(); err != nil {
		return err
	}
	h.takeWaiting()
	for {
		now := time.Now()
		busy := h.advance(now)
		if err := h.commit(); err != nil {
			return err
		}
		alarm := now
		if !busy {
			alarm = h.nextAlarm(now)
		}
		if alarm.IsZero() && !h.visitors.linked() && len(h.inbox) == 0 {
			return nil
		}
		if err := h.wait(alarm); err != nil {
			return err
		}
	}
}

// wait takes in the next commands. The clock and the node ring through the inbox
// too, since waiting on one channel costs a fraction of waiting on four.
func (h *hub) wait(alarm time.Time) error {
	switch {
	case h.life.Err() != nil:
		return errDraining
	case h.inDoubt.Load():
		return errRecheck
	}
	h.clock.setAlarm(alarm)
	h.trial = trial{}
	desks.Put(h.desk)
	c := <-h.inbox
	h.desk = desks.Get().(*desk)
	h.handle(&c)
	// An action that is here already beats its time-out.
	h.takeWaiting()
	return nil
}

// ring wakes the hub, from any goroutine. A full inbox will do that anyway.
func (h *hub) ring() {
	select {
	case h.inbox <- command{}:
	default:
	}
}

// recheck asks the hub to make sure that it still has the Room.
func (h *hub) recheck() {
	h.inDoubt.Store(true)
	h.ring()
}

func (h *hub) takeWaiting() {
	for range len(h.inbox) {
		h.handle(new(<-h.inbox))
	}
}

// pause answers everybody with unavailable for a moment. It returns false if the node drains.
func (h *hub) pause() bool {
	for over := time.After(h.timing.Retry); ; {
		select {
		case c := <-h.inbox:
			h.turnAway(c.asker())
		case <-over:
			return true
		case <-h.life.Done():
			return false
		}
	}
}
