package hub

import (
	"errors"
	"strings"
	"testing"

	"cardroom/internal/contract/wire"
)

func TestASocketThatFallsBehindGetsWhatWasQueuedAndIsThenClosed(t *testing.T) {
	t.Parallel()
	const messageBytes = 1 << 10
	opening := openingOf("ROOM")
	rest := `"x":"` + strings.Repeat("x", messageBytes-len(opening)-len(`"x":""}`)) + `"}`
	q := newSendQueue()
	q.allowExtra(queuedBytesPerSeat)
	const fits = (maxQueuedBytes+queuedBytesPerSeat)/messageBytes + 1
	for range 2 * fits {
		q.push(opening, []byte("{"+rest))
	}
	messages, err := q.Receive()
	if err != nil || len(messages) != fits || string(messages[fits-1]) != opening+rest {
		t.Fatalf("got %d messages, want %d: %v", len(messages), fits, err)
	}
	if _, err := q.Receive(); !errors.Is(err, wire.TooSlow) {
		t.Fatalf("it ended with %v", err)
	}
}
