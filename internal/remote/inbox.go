package remote

import (
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/problem"
)

// Message is what a seat's socket delivered: the bytes, and the members that
// every game shares.
type Message struct {
	JSON []byte `json:"-"`

	Type        string         `json:"type"`
	Version     int64          `json:"version"`
	Status      string         `json:"status"`
	Legal       []struct{}     `json:"legal"`
	Result      *struct{}      `json:"result"`
	RemainingMS int64          `json:"remaining_ms"`
	Key         string         `json:"idempotency_key"`
	Error       *problem.Error `json:"error"`

	// Deadline is when the turn runs out, by this machine's monotonic clock. It is zero if the turn has no clock.
	Deadline time.Time `json:"-"`
}

// ParseMessage reads a message that has just arrived. It ignores the server's
// deadline, because this machine's clock may differ from the server's.
func ParseMessage(data []byte) (*Message, error) {
	m := &Message{JSON: data}
	if err := json.Unmarshal(data, m); err != nil {
		return nil, fmt.Errorf("the server sent a message that cannot be read: %w", err)
	}
	if m.RemainingMS > 0 {
		m.Deadline = time.Now().Add(time.Duration(m.RemainingMS) * time.Millisecond)
	}
	return m, nil
}

// Over reports whether an Observation is the last of its Room or Session.
func (m *Message) Over() bool {
	return m.Status == "finished" || m.Status == "completed" || m.Status == "abandoned"
}

// inbox reads a socket ahead of its Player, so that pings are answered while
// the Player thinks and a turn that has already passed can be told from a live one.
type inbox struct {
	messages chan *Message
	newest   atomic.Int64 // the version of the last Observation read
	ended    error        // why messages was closed; see classifyClose
}

// fill reads until the socket ends.
func (in *inbox) fill(ctx context.Context, conn *websocket.Conn) {
	defer close(in.messages)
	for {
		_, data, err := conn.Read(ctx)
		if err != nil {
			in.ended = classifyClose(err)
			return
		}
		m, err := ParseMessage(data)
		if err != nil {
			in.ended = err
			return
		}
		if m.Type == "observation" {
			in.newest.Store(m.Version)
		}
		select {
		case in.messages <- m:
		case <-ctx.Done():
		}
	}
}
