package remote

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// On a socket with more than fewSeats, an answer waits up to gatherTime for those of other seats.
// Answers that share a frame also share a commit, and the other seats keep the machine busy meanwhile.
const (
	fewSeats   = 8
	gatherTime = 3 * time.Millisecond
)

// Players runs a [Player] for each seat of one shared socket. Each has a goroutine of its
// own, so one that thinks holds up no other. It is safe for concurrent use.
type Players struct {
	shared     *Shared
	flushes    chan struct{} // holds a token while something waits to be sent
	deciding   atomic.Int64  // how many Players are in Decide
	allDecided chan struct{} // holds a token after that number has fallen to 0

	mu    sync.Mutex
	seats map[string]*seatEvents
}

// seatEvents is what has happened at a seat since its Player last looked.
type seatEvents struct {
	events []Event
	ready  chan struct{} // holds a token while there may be events
	// interrupt stops a decision that is under way. It is nil until Play is called.
	interrupt context.CancelCauseFunc
}

// SharePlayers returns a socket for an Agent's seats. [Players.Run] opens it.
func (s *Server) SharePlayers(options SharedOptions) *Players {
	return &Players{
		shared: s.Share(options), flushes: make(chan struct{}, 1), allDecided: make(chan struct{}, 1), seats: map[string]*seatEvents{},
	}
}

// Run keeps the socket open, and returns when [Shared.Run] would. Calls of Play then wait until their contexts end.
// If opened is not nil, it is told of each seat that the server brings by itself, and must have another goroutine play it.
func (p *Players) Run(ctx context.Context, opened func(code string)) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go p.flushAll(ctx)
	return p.shared.Run(ctx, func(events []Event) error {
		for _, code := range p.deliver(events, opened != nil) {
			opened(code)
		}
		return nil
	})
}

func (p *Players) flushAll(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-p.flushes:
		}
		runtime.Gosched() // Other seats that are about to answer then share the frame.
		p.gather()
		p.shared.Flush()
	}
}

// gather waits until no Player is deciding, or for gatherTime.
func (p *Players) gather() {
	p.mu.Lock()
	seats := len(p.seats)
	p.mu.Unlock()
	if seats <= fewSeats || p.deciding.Load() == 0 {
		return
	}
	timeUp := time.After(gatherTime)
	for p.deciding.Load() > 0 {
		select {
		case <-p.allDecided:
		case <-timeUp:
			return
		}
	}
}

// deliver hands events to their seats, and returns the Rooms of any seats that it has added.
func (p *Players) deliver(events []Event, addSeats bool) (added []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, event := range events {
		seat := p.seats[event.Room]
		if seat == nil && addSeats && event.Kind == Opened {
			seat = p.addSeat(event.Room)
			added = append(added, event.Room)
		}
		if seat == nil {
			continue
		}
		seat.events = append(seat.events, event)
		notify(seat.ready)
		if event.Kind == Ended && event.Err != nil && seat.interrupt != nil {
			seat.interrupt(event.Err)
		}
	}
	return added
}

func (p *Players) addSeat(code string) *seatEvents {
	seat := &seatEvents{ready: make(chan struct{}, 1)}
	p.seats[code] = seat
	return seat
}

func notify(token chan<- struct{}) {
	select {
	case token <- struct{}{}:
	default:
	}
}

// Play takes a seat, unless the socket has brought it already, and returns as [Server.Play] does.
// The Room's code must be spelt as the server spells it.
func (p *Players) Play(ctx context.Context, place Seat, player Player) error {
	ctx, interrupt := context.WithCancelCause(ctx)
	defer interrupt(nil)
	seat := p.join(place, interrupt)
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.seats, place.Code)
	}()

	var events []Event
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-seat.ready:
		}
		p.mu.Lock()
		events, seat.events = seat.events, events[:0]
		p.mu.Unlock()
		for i, event := range events {
			if event.Kind == Ended {
				return event.Err
			}
			if err := p.handle(ctx, player, event, events[i+1:]); err != nil {
				return cmp.Or(context.Cause(ctx), err)
			}
		}
	}
}

func (p *Players) join(place Seat, interrupt context.CancelCauseFunc) *seatEvents {
	p.mu.Lock()
	defer p.mu.Unlock()
	seat := p.seats[place.Code]
	if seat == nil {
		seat = p.addSeat(place.Code)
		p.shared.Sit(place)
		notify(p.flushes)
	}
	seat.interrupt = interrupt
	return seat
}

func (p *Players) handle(ctx context.Context, player Player, event Event, later []Event) error {
	switch event.Kind {
	case Seen:
		return player.See(ctx, event.Message)
	case Rejected:
		return player.Rejected(ctx, event.Message)
	case Turn:
		overtakes := func(e Event) bool { return e.Kind == Seen && e.Message.Version > event.Message.Version }
		if !slices.ContainsFunc(later, overtakes) {
			return p.decide(ctx, player, event.Message)
		}
		p.shared.Answer(event.Message, Decision{})
		notify(p.flushes)
	}
	return nil
}

func (p *Players) decide(ctx context.Context, player Player, turn *Message) error {
	p.deciding.Add(1)
	decision, err := player.Decide(ctx, turn)
	if err == nil {
		p.shared.Answer(turn, decision)
	}
	if p.deciding.Add(-1) == 0 {
		notify(p.allDecided)
	}
	notify(p.flushes)
	return err
}
