package remote

import (
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/problem"
)

// follow plays on one socket until it ends.
func (sh *Shared) follow(conn *connection, handle func([]Event) error) (delivered bool, err error) {
	sh.connect(conn)
	defer sh.disconnect()
	var events []Event
	for {
		sh.Flush()
		frame, ended := conn.read()
		var messages []*Message
		switch {
		case ended == nil:
			delivered = true
			messages, err = parseFrame(frame)
			if err != nil {
				return true, err
			}
		case websocket.CloseStatus(ended) == websocket.StatusMessageTooBig:
			messages = sh.rejectBiggest()
		}
		events = sh.receive(messages, events[:0])
		if len(events) > 0 {
			if err := handle(events); err != nil {
				return true, err
			}
		}
		if ended != nil {
			return delivered, classifyClose(ended)
		}
	}
}

// connect asks for every seat again, also those that the server would
// attach by itself, since it would not mention one that has ended meanwhile.
func (sh *Shared) connect(conn *connection) {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	sh.conn = conn
	for _, seat := range sh.seats {
		sh.enqueue(seat.sitMessage())
	}
}

func (sh *Shared) disconnect() {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	sh.conn = nil
	sh.queue = nil
	for _, seat := range sh.seats {
		seat.detach()
	}
}

// rejectBiggest returns a rejection of the action that made the server hang up. A big action has a frame to itself.
func (sh *Shared) rejectBiggest() []*Message {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	var biggest *sharedSeat
	for _, seat := range sh.seats {
		if seat.unanswered != nil && (biggest == nil || len(seat.unanswered.message) > len(biggest.unanswered.message)) {
			biggest = seat
		}
	}
	if biggest == nil {
		return nil
	}
	return []*Message{biggest.tooBig()}
}

// receive hands a frame's messages to their seats, and appends what follows from them to events.
func (sh *Shared) receive(messages []*Message, events []Event) []Event {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	for _, m := range messages {
		events = sh.receiveOne(m, events)
	}
	// Turns are taken last, so that one which this very frame has overtaken is not asked about.
	for _, m := range messages {
		seat := sh.seats[m.Room]
		if seat == nil {
			continue
		}
		if turn := seat.takeTurn(); turn != nil {
			events = append(events, Event{Kind: Turn, Room: m.Room, Message: turn})
		}
	}
	return events
}

func (sh *Shared) receiveOne(m *Message, events []Event) []Event {
	seat := sh.seats[m.Room]
	if m.Type == "seat_opened" {
		if seat == nil {
			seat = sh.addSeat(Seat{Code: m.Room})
		}
		if !seat.opened {
			events = append(events, Event{Kind: Opened, Room: m.Room})
		}
		seat.opened = true
		seat.sitDelays = backoff{}
		seat.detach()
		return events
	}
	if seat == nil {
		return events
	}
	if m.Type == "seat_ended" {
		return sh.endSeat(seat, m, events)
	}
	r := seat.receive(m)
	sh.enqueue(seat.takeOutgoing()...)
	switch {
	case r.kind == Ended:
		delete(sh.seats, m.Room)
		return append(events, Event{Kind: Ended, Room: m.Room, Err: m.Error})
	case r.kind != 0:
		return append(events, Event{Kind: r.kind, Room: m.Room, Message: m})
	case r.retryAfter > 0:
		sh.later(seat, r.retryAfter, func() {
			seat.retry()
			sh.enqueue(seat.takeOutgoing()...)
		})
	}
	return events
}

// endSeat takes a seat_ended message. If the trouble will pass, it asks for the seat again instead.
func (sh *Shared) endSeat(seat *sharedSeat, m *Message, events []Event) []Event {
	err := whyEnded(m)
	if wait, again := seat.sitDelays.after(err); again {
		seat.detach()
		sh.later(seat, wait, func() { sh.enqueue(seat.sitMessage()) })
		return events
	}
	switch {
	case seat.opened && problem.Is(err, problem.Finished):
		err = nil
	case seat.opened:
		err = explainGone(err)
	}
	delete(sh.seats, m.Room)
	return append(events, Event{Kind: Ended, Room: m.Room, Err: err})
}

// whyEnded reads a seat_ended message as [classifyClose] reads the close of a seat's own socket.
func whyEnded(m *Message) error {
	if m.Error != nil {
		return m.Error
	}
	var closure struct {
		Code   websocket.StatusCode `json:"code"`
		Reason string               `json:"reason"`
	}
	if err := parse(m.JSON, &closure); err != nil {
		return err
	}
	return classifyClose(websocket.CloseError{Code: closure.Code, Reason: closure.Reason})
}

// later calls queue under the lock after a wait, and flushes. It does nothing if the seat or the socket has ended by then.
func (sh *Shared) later(seat *sharedSeat, wait time.Duration, queue func()) {
	conn := sh.conn
	time.AfterFunc(wait, func() {
		sh.mu.Lock()
		if sh.conn == conn && sh.seats[seat.room] == seat {
			queue()
		}
		sh.mu.Unlock()
		sh.Flush()
	})
}
