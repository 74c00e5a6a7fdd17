package remote

import (
	"fmt"
	"time"

	// It reads these messages several times faster than encoding/json, and a match reads one for every action.
	"github.com/segmentio/encoding/json"

	"cardroom/internal/contract/problem"
)

// Message is what a seat's socket delivered: the bytes, and the members that
// every game shares.
type Message struct {
	JSON []byte `json:"-"`

	Type        string         `json:"type"`
	Room        string         `json:"room"`  // only on a shared socket
	Table       string         `json:"table"` // only on the stdin of a program that plays several tables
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
	if err := parse(data, m); err != nil {
		return nil, err
	}
	if m.RemainingMS > 0 {
		m.Deadline = time.Now().Add(time.Duration(m.RemainingMS) * time.Millisecond)
	}
	return m, nil
}

// parseFrame reads the messages of a shared socket's frame. Their JSON points into the frame.
func parseFrame(frame []byte) ([]*Message, error) {
	var items []json.RawMessage
	if err := parse(frame, &items); err != nil {
		return nil, err
	}
	messages := make([]*Message, len(items))
	for i, item := range items {
		// The capacity is cut, so that appending to one message cannot overwrite the next.
		m, err := ParseMessage(item[:len(item):len(item)])
		if err != nil {
			return nil, err
		}
		messages[i] = m
	}
	return messages, nil
}

func parse(data []byte, v any) error {
	if _, err := json.Parse(data, v, json.DontCopyRawMessage|json.DontMatchCaseInsensitiveStructFields); err != nil {
		return fmt.Errorf("the server sent a message that cannot be read: %w", err)
	}
	return nil
}

// Over reports whether an Observation is the last of its Room or Session.
func (m *Message) Over() bool {
	return m.Status == "finished" || m.Status == "completed" || m.Status == "abandoned"
}
