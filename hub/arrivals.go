package hub

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/wire"
)

// maxServerWait bounds how long a hub waits for an action that the server is holding up,
// and how much time one turn is given back for such waits.
const maxServerWait = 30 * time.Second

// arrivals are the actions that this node has received whole, and no hub has judged yet.
// Their tokens may be unchecked, so an arrival can only delay a time-out until it is answered.
type arrivals struct {
	mu     sync.Mutex
	byCode map[string][]*arrival
}

type arrival struct {
	agent    string
	at       time.Time
	answered chan struct{}
	finish   func() // may be called more than once
}

type arrivalKey struct{}

// ActionArrived notes an action for a Room as soon as its last byte is here, before anything
// that may wait, such as the check of its token. The Agent's turn does not time out until [Room.Act]
// has returned with the new context, or done is called. The caller must call done in either case.
func (n *Node) ActionArrived(ctx context.Context, typedCode, agent string) (_ context.Context, done func()) {
	code, ok := wire.ParseRoomCode(typedCode)
	if !ok {
		return ctx, func() {}
	}
	a := n.arrivals.add(code, agent)
	return context.WithValue(ctx, arrivalKey{}, a), a.finish
}

func (all *arrivals) add(code, agent string) *arrival {
	a := &arrival{agent: agent, at: time.Now(), answered: make(chan struct{})}
	a.finish = sync.OnceFunc(func() {
		all.remove(code, a)
		close(a.answered)
	})
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byCode == nil {
		all.byCode = map[string][]*arrival{}
	}
	all.byCode[code] = append(all.byCode[code], a)
	return a
}

func (all *arrivals) remove(code string, a *arrival) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.byCode[code] = slices.DeleteFunc(all.byCode[code], func(other *arrival) bool { return other == a })
	if len(all.byCode[code]) == 0 {
		delete(all.byCode, code)
	}
}

// await returns once the Agent's actions that are here now have been answered. It
// returns how long ago the first of them arrived, or zero if there was none.
func (all *arrivals) await(ctx context.Context, code, agent string) time.Duration {
	all.mu.Lock()
	pending := slices.Clone(all.byCode[code])
	all.mu.Unlock()
	pending = slices.DeleteFunc(pending, func(a *arrival) bool { return !strings.EqualFold(a.agent, agent) })
	if len(pending) == 0 {
		return 0
	}
	for _, a := range pending {
		select {
		case <-a.answered:
		case <-ctx.Done():
		}
	}
	return time.Since(pending[0].at)
}

// awaitActions asks every node, since any of them may hold the action. Each answers
// only once all that its sockets had sent by then has reached this one.
func (n *Node) awaitActions(code, agent string) time.Duration {
	ctx, cancel := context.WithTimeout(n.life, maxServerWait)
	defer cancel()
	peers := n.peers.all()
	waits := make([]time.Duration, len(peers)+1)
	var asking sync.WaitGroup
	for i, p := range peers {
		asking.Go(func() {
			resp, _, _ := p.ask(ctx, code, request{Op: opAwaitActions, Agent: owner.Agent{Name: agent}})
			waits[i] = resp.Waited // A node that cannot answer cannot deliver an action either.
		})
	}
	waits[len(peers)] = n.arrivals.await(ctx, code, agent)
	asking.Wait()
	late := n.arrivals.await(ctx, code, agent) // It reached this node while the others were being asked.
	return max(late, slices.Max(waits))
}

// noActionIsWaiting reports whether a turn whose time is up may be timed out. The first call
// starts to find out. The answer comes through the inbox, behind any action that is queued there.
func (h *hub) noActionIsWaiting(seat int) bool {
	turnEnds := h.clock.turnEnds
	if h.clock.checkedFor.Equal(turnEnds) {
		return true
	}
	if h.clock.checkingFor.Equal(turnEnds) {
		return false
	}
	h.clock.checkingFor = turnEnds
	agent := h.table.Seat(seat).Name
	go func() {
		waited := h.host.awaitActions(h.header.Code, agent)
		select {
		case h.inbox <- command{request: request{Op: opActionsAwaited, Waited: waited}, at: turnEnds}:
		case <-h.done:
		}
	}()
	return false
}

// actionsAwaited takes the answer that noActionIsWaiting asked for. If an action was held
// up and still the turn is the same, it was refused, and the Agent gets back the time that it lost.
func (h *hub) actionsAwaited(c *command) {
	// A node that begins to drain stops waiting, so its answer proves nothing.
	if c.at.Equal(h.clock.turnEnds) && h.life.Err() == nil {
		h.clock.checkedFor = c.at
		h.clock.stopFrom(time.Now().Add(-c.Waited))
	}
}
