package hub

import (
	"context"
	"errors"
	"sync"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

const (
	// Each attach may have to load its Room, so a socket begins only maxAttaching at once.
	// One that takes longer than attachPatience stops counting, since its Room may be stalled.
	maxAttaching   = 32
	attachPatience = 250 * time.Millisecond
	// maxAttachDelay is the longest pause between tries to attach a seat.
	maxAttachDelay = time.Second
)

var seatOpened = encodeMessage(attempt.SeatOpened{Type: "seat_opened"})

// attachment is a shared socket's hold on one seat. It lasts as long as a Room's own socket
// would. If that one's client would have to reconnect, a new attachment takes its place.
type attachment struct {
	*seat    // shared with the attachment that it replaced, so that the Agent's messages stay in order
	socket   *SharedSocket
	opening  string // of each message
	options  LinkOptions
	claim    claim
	find     func(ctx context.Context, code string) (*Room, error)
	cancel   context.CancelFunc
	byServer bool // it takes the place of one whose link broke
	inLeague bool // the socket found it at a league's table

	// The socket's lock guards these.
	announced bool // the client knows of the seat, and so must be told if it is refused
	opened    bool
	reopening bool // the seat's last link broke, and this one is not open yet
}

// attach starts an attachment, in place of any that the socket has in that Room. The caller holds the lock.
func (s *SharedSocket) attach(code string, a *attachment) {
	if s.life.Err() != nil {
		return
	}
	a.socket = s
	a.opening = openingOf(code)
	if previous := s.seats[code]; previous != nil {
		previous.cancel()
		a.seat = previous.seat
		a.inLeague = previous.inLeague
		a.reopening = a.reopening || previous.reopening
	} else {
		if refusal := s.takePlace(); refusal != nil {
			s.sendEnded(a.opening, attempt.Refused, refusal)
			return
		}
		a.seat = &seat{code: code, agent: s.agent.Name, arrivals: &s.node.arrivals}
	}
	ctx, cancel := context.WithCancel(s.life)
	a.cancel = cancel
	s.seats[code] = a
	s.out.allowExtra(queuedBytesPerSeat * len(s.seats))
	a.add(func() {
		a.unlink()
		a.keepTrying(ctx)
	})
}

// takePlace counts one more seat against the limits, or says which of them it would pass.
func (s *SharedSocket) takePlace() *problem.Error {
	limits := &s.node.limits
	if len(s.seats) >= limits.SocketSeats {
		return problem.New(problem.LimitReached, "this socket has %d seats, its --max-socket-seats; leave one first", limits.SocketSeats)
	}
	if !s.node.sharedSockets.takePlace(s.caller.Owner, limits.OwnerSockets) {
		return problem.New(problem.LimitReached,
			"your shared sockets have %d seats, your --max-owner-sockets; leave one first", limits.OwnerSockets)
	}
	return nil
}

// keepTrying attaches the seat, and goes on through the server's own trouble as a client would.
func (a *attachment) keepTrying(ctx context.Context) {
	var told string
	for delay := rerouteEvery; ; delay = min(2*delay, maxAttachDelay) {
		err := a.try(ctx)
		if err == nil || ctx.Err() != nil {
			return
		}
		refusal := problem.From(err)
		switch {
		case a.socket.node.life.Err() != nil:
			a.socket.out.end(wire.Restarting)
			return
		case errors.Is(err, wire.Replaced):
			a.refuse(wire.Replaced, nil)
			return
		case errors.Is(err, wire.Left):
			a.refuse(wire.Left, nil)
			return
		case !a.waitsOut(refusal):
			a.refuse(attempt.Refused, refusal)
			return
		case refusal.Detail != told:
			told = refusal.Detail
			a.tellWaiting(refusal)
		}
		a.claim.Yields = true
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return
		}
	}
}

// waitsOut reports whether to try again after a refusal. A limit on rate is the
// client's to obey, unless it was the server that chose to seat the Agent again.
func (a *attachment) waitsOut(refusal *problem.Error) bool {
	return refusal.Code == problem.Unavailable || refusal.Code == problem.RateLimited && a.byServer
}

func (a *attachment) try(ctx context.Context) error {
	s := a.socket
	select {
	case s.attaching <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	stopCounting := sync.OnceFunc(func() { <-s.attaching })
	defer stopCounting()
	patience := time.AfterFunc(attachPatience, stopCounting)
	defer patience.Stop()

	r, err := a.find(ctx, a.code)
	if err != nil {
		return err
	}
	a.unlinked = func(m seatMessage) {
		if m.op == opAct {
			s.node.resubmit(r.header, request{Agent: s.agent, Submission: m.submission})
		}
	}
	a.link, err = r.attach(ctx, s.caller, s.agent.Name, a.options, a.claim, a)
	return err
}

// isCurrent reports whether the socket still holds the seat by this attachment. The caller holds the lock.
func (a *attachment) isCurrent() bool { return a.socket.seats[a.code] == a }

func (a *attachment) tellWaiting(why *problem.Error) {
	s := a.socket
	s.mu.Lock()
	defer s.mu.Unlock()
	if a.isCurrent() && a.announced {
		s.out.push(a.opening, encodeMessage(attempt.SeatWaiting{Type: "seat_waiting", Error: why}))
	}
}

// refuse ends an attachment that could not be opened.
func (a *attachment) refuse(why wire.Closure, refusal *problem.Error) {
	s := a.socket
	s.mu.Lock()
	defer s.mu.Unlock()
	if !a.isCurrent() {
		return
	}
	if a.announced || refusal != nil && refusal.Code == problem.LimitReached {
		s.sendEnded(a.opening, why, refusal)
	}
	a.remove()
}

func (a *attachment) deliver(messages [][]byte, end wire.Closure) {
	s := a.socket
	s.mu.Lock()
	defer s.mu.Unlock()
	if !a.isCurrent() {
		return
	}
	if !a.opened {
		a.opened = true
		a.reopening = false
		s.out.push(a.opening, seatOpened)
	}
	s.out.push(a.opening, messages...)
	switch {
	case end.Code == 0:
	case end.Code == wire.Finished.Code || end.Code >= wire.Replaced.Code:
		s.sendEnded(a.opening, end, nil)
		a.remove()
		if end == wire.Left {
			delete(s.seen, a.code) // The Agent may sit down again before the Room is next listed.
		}
	default:
		again := &attachment{options: a.options, claim: a.claim, find: s.node.Find, byServer: true, announced: true, reopening: true}
		again.options.Rejoin = true
		again.claim.Yields = true
		s.attach(a.code, again)
	}
}

// remove lets go of the seat. The caller holds the lock.
func (a *attachment) remove() {
	s := a.socket
	a.cancel()
	a.add(a.unlink)
	delete(s.seats, a.code)
	s.node.sharedSockets.givePlaceBack(s.caller.Owner)
	s.noteSeen(a.code)
}
