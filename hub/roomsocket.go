package hub

import (
	"context"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
)

// RoomSocket is the hub's end of a Room's own socket. It has one seat, and ends when that does.
// One goroutine may call Send and then Close, while another calls Receive.
type RoomSocket struct {
	*sendQueue
	seat    seat
	nesting int
}

func newRoomSocket(code, agent string, all *arrivals, nesting int) *RoomSocket {
	return &RoomSocket{sendQueue: newSendQueue(), seat: seat{code: code, agent: agent, arrivals: all}, nesting: nesting}
}

// Attach sits an Agent down, if need be, and returns its socket. That replaces any earlier one of the seat's,
// except as [LinkOptions.Tab] says.
func (r *Room) Attach(ctx context.Context, caller owner.Caller, agent string, o LinkOptions) (*RoomSocket, error) {
	s := newRoomSocket(r.header.Code, agent, &r.node.arrivals, r.node.limits.Nesting)
	var err error
	s.seat.link, err = r.attach(ctx, caller, agent, o, claim{Tab: o.Tab, Yields: o.Tab != "" && !o.TakeOver}, s)
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Send passes on a message from the Agent, and does not keep the bytes. With no other seat to delay, it waits for a busy hub.
func (s *RoomSocket) Send(message []byte, binary bool) {
	kind, submission := attempt.ReadMessage(message, binary, attempt.Holdem, s.nesting, attempt.TypeTimeOut)
	m := seatMessage{op: op(kind), submission: submission, at: time.Now()}
	if !s.seat.tryPost(m) {
		post := s.seat.waitingPost(m)
		post()
	}
}

// SetDirectWrite lets the hub write to the socket itself while Receive is waiting, which saves waking a goroutine.
func (s *RoomSocket) SetDirectWrite(tryWrite TryWrite) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tryWrite = tryWrite
}

// Close says that the socket is gone. The Agent keeps its seat.
func (s *RoomSocket) Close() {
	s.end(wire.Trouble)
	s.seat.unlink()
}

func (s *RoomSocket) deliver(messages [][]byte, end wire.Closure) {
	s.push("", messages...)
	if end.Code != 0 {
		s.end(end)
	}
}
