package servertest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/coder/websocket"
)

// SharedSocket is a plain client of /v1/play. It keeps each message until a test asks for that Room's.
type SharedSocket struct {
	*Socket
	unread []SeatMessage
}

// SeatMessage is any message of a shared socket.
type SeatMessage struct {
	Message
	Room   string `json:"room"`
	Code   int    `json:"code"`
	Reason string `json:"reason"`
	JSON   []byte `json:"-"`
}

// DialShared opens a shared socket with the given query, which closes with the test.
func (c *Caller) DialShared(query, token string) *SharedSocket {
	c.t.Helper()
	s := &SharedSocket{Socket: c.Dial("/v1/play?"+query, token)}
	s.SetReadLimit(1 << 20)
	return s
}

// In adds a Room's code to a message.
func In(code, message string) string { return fmt.Sprintf(`{"room":%q,%s`, code, message[1:]) }

// Send sends messages in one frame.
func (s *SharedSocket) Send(messages ...string) {
	s.t.Helper()
	s.Socket.Send("[" + strings.Join(messages, ",") + "]")
}

// ReadFrame returns the messages of the next frame, and does not keep them.
func (s *SharedSocket) ReadFrame(ctx context.Context) ([]SeatMessage, error) {
	_, frame, err := s.Read(ctx)
	if err != nil {
		return nil, err
	}
	return ParseFrame(frame)
}

// ParseFrame returns the messages in a frame of a shared socket.
func ParseFrame(frame []byte) ([]SeatMessage, error) {
	var items []json.RawMessage
	if err := json.Unmarshal(frame, &items); err != nil {
		return nil, err
	}
	messages := make([]SeatMessage, len(items))
	for i, item := range items {
		messages[i].JSON = item
		if err := json.Unmarshal(item, &messages[i]); err != nil {
			return nil, err
		}
	}
	return messages, nil
}

// take returns the first unread message that passes the test, and leaves the others unread.
func (s *SharedSocket) take(what string, test func(SeatMessage) bool) SeatMessage {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), readTimeout)
	defer cancel()
	for {
		if i := slices.IndexFunc(s.unread, test); i >= 0 {
			m := s.unread[i]
			s.unread = slices.Delete(s.unread, i, i+1)
			return m
		}
		messages, err := s.ReadFrame(ctx)
		if err != nil {
			s.t.Fatalf("waiting for %s: %v", what, err)
		}
		s.unread = append(s.unread, messages...)
	}
}

// Next reads one message, about any Room.
func (s *SharedSocket) Next() SeatMessage {
	s.t.Helper()
	return s.take("a message", func(SeatMessage) bool { return true })
}

// NextIn reads a Room's messages up to the first that has one of the types, and returns that.
func (s *SharedSocket) NextIn(code string, types ...string) SeatMessage {
	s.t.Helper()
	for {
		m := s.take(fmt.Sprint(types, " in Room ", code), func(m SeatMessage) bool { return m.Room == code })
		if slices.Contains(types, m.Type) {
			return m
		}
	}
}

// Turn reads a Room's messages up to the seat's turn.
func (s *SharedSocket) Turn(code string) SeatMessage {
	s.t.Helper()
	for {
		if m := s.NextIn(code, "observation"); len(m.Legal) > 0 {
			return m
		}
	}
}

// Answer reads a Room's messages up to an accepted or a rejected.
func (s *SharedSocket) Answer(code string) SeatMessage {
	s.t.Helper()
	return s.NextIn(code, "accepted", "rejected")
}

// Closed reads to the end, and returns how the socket was closed. The code is -1 if it just broke.
func (s *SharedSocket) Closed() websocket.CloseError {
	ctx, cancel := context.WithTimeout(s.t.Context(), readTimeout)
	defer cancel()
	for {
		if _, err := s.ReadFrame(ctx); err != nil {
			return CloseOf(err)
		}
	}
}
