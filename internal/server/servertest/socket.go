package servertest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/problem"
	"cardroom/observation"
)

const readTimeout = time.Minute

// Socket is a plain WebSocket client, which never retries and keeps all that it gets.
type Socket struct {
	*websocket.Conn
	Received [][]byte
	t        testing.TB
}

// Message is any message of a seat's socket or of the public stream.
type Message struct {
	observation.Observation
	Key      string              `json:"idempotency_key"`
	Replayed bool                `json:"replayed"`
	Error    *problem.Error      `json:"error"`
	Seq      int64               `json:"seq"`
	Mark     string              `json:"mark"`
	Reset    bool                `json:"reset"`
	Room     observation.Room    `json:"room"`
	Events   []observation.Event `json:"events"`
}

// Dial opens a socket, which closes with the test.
func (c *Caller) Dial(path, token string) *Socket {
	c.t.Helper()
	s, refusal := c.TryDial(path, token)
	if s == nil {
		c.t.Fatalf("dialling %s: %d %s", path, refusal.Status, refusal.Body)
	}
	return s
}

// TryDial opens a socket, or returns nil and the refusal. Its Status is 0 if there was no answer.
func (c *Caller) TryDial(path, token string) (*Socket, Reply) {
	options := &websocket.DialOptions{HTTPClient: c.client, HTTPHeader: http.Header{}}
	if token != "" {
		options.HTTPHeader.Set("Authorization", "Bearer "+token)
	}
	conn, resp, err := websocket.Dial(c.t.Context(), c.base+path, options)
	switch {
	case resp == nil:
		return nil, Reply{Body: []byte(err.Error())}
	case err != nil:
		body, _ := io.ReadAll(resp.Body)
		return nil, Reply{Status: resp.StatusCode, Header: resp.Header, Body: body}
	}
	c.t.Cleanup(func() { _ = conn.CloseNow() })
	return &Socket{Conn: conn, t: c.t}, Reply{Status: resp.StatusCode}
}

// Send sends a text message as it is.
func (s *Socket) Send(message string) {
	s.t.Helper()
	if err := s.Write(s.t.Context(), websocket.MessageText, []byte(message)); err != nil {
		s.t.Fatal(err)
	}
}

// Act is the message, or the HTTP body, that submits an action given as JSON.
func Act(action string, version int64, key string) string {
	return fmt.Sprintf(`{"type":"act","action":%s,"expected_version":%d,"idempotency_key":%q}`, action, version, key)
}

// TryNext reads one message.
func (s *Socket) TryNext() (m Message, err error) {
	ctx, cancel := context.WithTimeout(s.t.Context(), readTimeout)
	defer cancel()
	_, data, err := s.Read(ctx)
	if err != nil {
		return m, err
	}
	s.Received = append(s.Received, data)
	return m, json.Unmarshal(data, &m)
}

// Until reads up to the first message that passes the test, and returns it.
func (s *Socket) Until(what string, test func(Message) bool) Message {
	s.t.Helper()
	for {
		m, err := s.TryNext()
		if err != nil {
			s.t.Fatalf("waiting for %s: %v", what, err)
		}
		if test(m) {
			return m
		}
	}
}

// Next reads one message.
func (s *Socket) Next() Message {
	s.t.Helper()
	return s.Until("a message", func(Message) bool { return true })
}

// Turn reads up to the seat's turn.
func (s *Socket) Turn() Message {
	s.t.Helper()
	return s.Until("the turn", func(m Message) bool { return len(m.Legal) > 0 })
}

// Answer reads up to an accepted or a rejected.
func (s *Socket) Answer() Message {
	s.t.Helper()
	return s.Until("an answer", func(m Message) bool { return m.Type == "accepted" || m.Type == "rejected" })
}

// Closed reads to the end, and returns how the socket was closed. The code is -1 if it just broke.
func (s *Socket) Closed() websocket.CloseError {
	for {
		if _, err := s.TryNext(); err != nil {
			return CloseOf(err)
		}
	}
}

// CloseOf returns the close frame in an error. The code is -1 if there was none.
func CloseOf(err error) websocket.CloseError {
	if closed, ok := errors.AsType[websocket.CloseError](err); ok {
		return closed
	}
	return websocket.CloseError{Code: -1, Reason: err.Error()}
}
