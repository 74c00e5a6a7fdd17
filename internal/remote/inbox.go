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

	Type     string         `json:"type"`
	Version  int64          `json:"version"`
	Status   string         `json:"status"`
	Legal    []struct{}     `json:"legal"`
	Result   *struct{}      `json:"result"`
	Deadline time.Time      `json:"deadline"`
	Key      string         `json:"idempotency_key"`
	Error    *problem.Error `json:"error"`
}

// Over reports whether an Observation is the last of its Room or Session.
func (m *Message) Over() bool {
	return m.Status == "finished" || m.Status == "completed" || m.Status == "abandoned"
}

// inbox reads a socket ahead of its Player, so that pings are answered while
// the Player thinks and a turn that has already passed can be told from a live one.
type inbox struct {
	messages chan *Message
	newest   atomic.Int64 // the highest version read so far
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
		m := &Message{JSON: data}
		if err := json.Unmarshal(data, m); err != nil {
			in.ended = fmt.Errorf("the server sent a message that cannot be read: %w", err)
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
