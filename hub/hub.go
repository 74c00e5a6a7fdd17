// Package hub runs Rooms. Each Room that is awake has one goroutine, its hub, which
// takes a request, commits what it changed, and only then tells the seats and the
// spectators. The package knows no transport except the one between nodes, and
// nothing of the ledger.
//
// To follow one action, read roomsocket.go, link.go, hub.go, request.go, act.go, play.go and commit.go.
package hub

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"go.uber.org/zap"

	"cardroom/hub/internal/feed"
	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/quota"
	"cardroom/internal/base/limits"
	"cardroom/internal/base/panics"
	"cardroom/internal/contract/attempt"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
)

const inboxSize = 16

var (
	errDraining = errors.New("the node is draining")
	errRecheck  = errors.New("the node's lease is in doubt")
)

// store is the part of the journal that a hub uses. The simulation has a faulty one.
type store interface {
	Claim(ctx context.Context, room int64) (journal.Lease, error)
	Release(ctx context.Context, l journal.Lease) error
	Commit(b *journal.Batch) error
	Entries(ctx context.Context, room int64, from journal.Mark, limit int) ([]journal.Entry, error)
	Refusals(ctx context.Context, room, after, before int64, limit int) ([]journal.Refusal, error)
	FirstSeating(ctx context.Context, room, agent int64) (seq int64, err error)
	AgentsOf(ctx context.Context, room, owner int64) (nets map[string]int64, err error)
	NoteLoss(ctx context.Context, room int64, lost journal.Tail) error
}

// host is the node that a hub runs on: a [Node], or a node of the simulation.
// Only its last three methods may block.
type host interface {
	// healthy is false while an outage may be keeping Agents from acting.
	healthy() bool
	// roomLoaded says that this node now holds the Room.
	roomLoaded(header *journal.Header)
	// publish takes committed events for spectators. With relay, other nodes have some too.
	publish(room int64, run feed.Run, relay bool)
	// setPresent takes a bit for each seat whose Agent is connected.
	setPresent(room int64, seats uint16)
	// indexHands says that a Room has finished enough hands for another block of the index. It never blocks.
	indexHands(header *journal.Header, finished int64)
	// countAttempt adds an Attempt to the metrics.
	countAttempt(outcome attempt.Outcome)
	// resubmit submits a socket's Attempt again in the background, since this hub cannot keep it.
	resubmit(header *journal.Header, r request)

	// mayPlayUnattended says why a Room may not deal with no Agent playing, if it may not.
	mayPlayUnattended(header *journal.Header) error
	// awaitsGuests reports whether some invitation to a Room has none of the seated Agents to show for it.
	awaitsGuests(header *journal.Header, seated []string) (bool, error)
	// awaitActions returns once an Agent's actions that any node has received are
	// answered, with how long the first of them waited.
	awaitActions(code, agent string) time.Duration
}

// shared is what all the hubs of a node have in common.
type shared struct {
	host   host
	store  store
	log    *zap.Logger
	limits limits.Limits
	quota  *quota.Meter
	timing Timing
	life   context.Context // ends when the node begins to drain
	house  *houseShare
}

// hub runs one Room.
type hub struct {
	*shared
	header       *journal.Header
	inbox        chan command
	leaseInDoubt atomic.Bool // the hub may have lost the Room, or missed an outage
	err          error       // why the hub ended, or nil if it ran out of work; set before done closes
	done         chan struct{}

	// Only the hub's own goroutine touches the fields from here on.

	// These hold the Record's state, and what this pass of the loop has added to it.
	lease journal.Lease
	tail  journal.Tail // as Postgres last confirmed it
	table *room.Table
	view  *observation.View
	seed  cards.Seed // of the latest hand
	keys  keys
	*scratch

	// These are never stored.
	clock      turnClock
	wakeUps    wakeUps
	agents     agents
	unattended unattended
	early      []command // actions that came before the Room's pace allowed them
	longPolls  []command // calls that are waiting for their Agent's turn
	// awaitingGuests remembers that the first hand waits for an invited Owner, until the seats or the invitations change.
	awaitingGuests bool
}

// scratch holds the buffers for one pass of the loop, and is empty between passes.
// It is pooled, so that the next hub to run gets memory that is still in the CPU cache.
type scratch struct {
	batch journal.Batch
	out   outbox
}

var scratchPool = sync.Pool{New: func() any { return new(scratch) }}

func newHub(s *shared, header *journal.Header) *hub {
	h := &hub{
		shared:  s,
		header:  header,
		inbox:   make(chan command, inboxSize),
		done:    make(chan struct{}),
		scratch: new(scratch),
		clock:   newTurnClock(header.Config),
		agents:  newAgents(s.limits.Rejections),
	}
	h.wakeUps = newWakeUps(h.wakeUp)
	return h
}

// run returns when the Room has nothing left to do, or can no longer be run on this node.
func (h *hub) run() {
	stopWaking := context.AfterFunc(h.life, h.wakeUp)
	defer stopWaking()
	defer h.wakeUps.timer.Stop()
	for failures := 0; ; failures++ {
		began := time.Now()
		err := h.loadAndServe()
		h.giveBackTicket()
		h.quota.NoteFailure(err)
		h.discardUncommitted()
		if !isTemporary(err) {
			h.end(err)
			return
		}
		// Postgres is away, or a commit's fate is unknown, so memory cannot be trusted.
		// The hub loads the Room again: at once the first time, and then after a pause.
		if time.Since(began) > h.timing.PostgresTimeout+h.timing.Retry {
			failures = 0 // It had been working again, so this is a new failure.
		}
		if failures == 0 && !errors.Is(err, errRecheck) {
			h.log.Warn("room paused", zap.Int64("room", h.header.ID), zap.Error(err))
		}
		if failures > 0 {
			if err := h.pause(); err != nil {
				h.end(err)
				return
			}
		}
	}
}

// loadAndServe is the hub's loop: handle requests, make the moves that follow from
// them, commit, and wait. It returns nil when the Room can go to sleep.
func (h *hub) loadAndServe() (err error) {
	defer panics.Recover(&err)
	h.leaseInDoubt.Store(false)
	if err := h.load(); err != nil {
		return err
	}
	h.handleQueued()
	for {
		now := time.Now()
		busy := h.advance(now)
		if err := h.commit(); err != nil {
			return err
		}
		hadSlot := h.endSlot()
		next := now
		if !busy && !hadSlot {
			next = h.nextWakeUp(now)
		}
		if next.IsZero() && !h.agents.anyLinked() && !h.isWaiting() && len(h.inbox) == 0 {
			return nil
		}
		if err := h.waitAndHandle(next); err != nil {
			return err
		}
	}
}

// waitAndHandle waits for commands until the given time, and handles them. Timers and
// the node also use the inbox, because one receive is much cheaper than a select.
func (h *hub) waitAndHandle(until time.Time) error {
	if h.life.Err() != nil && len(h.early) == 0 {
		return errDraining
	}
	if h.life.Err() != nil {
		h.clock.pauseEnds = time.Time{} // The actions that wait for the pace are judged before the hub ends.
		return nil
	}
	if h.leaseInDoubt.Load() {
		return errRecheck
	}
	h.wakeUps.schedule(until)
	scratchPool.Put(h.scratch)
	c := <-h.inbox
	h.scratch = scratchPool.Get().(*scratch)
	h.handle(&c)
	// An action that has already arrived must be handled before its turn can time out.
	h.handleQueued()
	return nil
}

// handleQueued handles the commands that are in the inbox now.
func (h *hub) handleQueued() {
	for range len(h.inbox) {
		c := <-h.inbox
		h.handle(&c)
	}
}

// finish tells everybody that run has returned.
func (h *hub) finish() {
	close(h.done)
	for i := range h.early {
		h.host.resubmit(h.header, h.early[i].request)
	}
	h.resubmitQueued()
}

// resubmitQueued passes on the sockets' Attempts that are left in the inbox of a hub that
// has ended. A call notices the end by itself. Any goroutine may call it.
func (h *hub) resubmitQueued() {
	for {
		select {
		case c := <-h.inbox:
			if c.Op == opAct && c.fromSocket() && !errors.Is(h.err, errRewound) {
				h.host.resubmit(h.header, c.request)
			}
		default:
			return
		}
	}
}

// wakeUp makes the loop run once more. Any goroutine may call it.
func (h *hub) wakeUp() {
	select {
	case h.inbox <- command{request: request{Op: opWakeUp}}:
	default: // The inbox is full, so the loop will run anyway.
	}
}

// recheck makes the hub claim and load its Room again. Any goroutine may call it.
func (h *hub) recheck() {
	h.leaseInDoubt.Store(true)
	h.wakeUp()
}
