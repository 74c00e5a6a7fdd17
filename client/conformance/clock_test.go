package conformance

import (
	"context"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

var deadlineMember = regexp.MustCompile(`"deadline":"[^"]+"`)

// slowServerClock is a relay through which 30-second turns seem to come from a server whose clock is 40 seconds behind.
func slowServerClock() *relay {
	return &relay{onMessage: func(pair *socketPair, m message) bool {
		if m.Type != "observation" {
			return false
		}
		deadline := time.Now().Add(30*time.Second - 40*time.Second).UTC().Format(time.RFC3339)
		text := deadlineMember.ReplaceAllString(m.text, `"deadline":"`+deadline+`"`)
		return pair.client.Write(context.Background(), websocket.MessageText, []byte(text)) == nil
	}}
}

func TestAnAgentIsToldItsTimeWhateverTheClocksSay(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		tb.open(object{"turn_ms": 30_000}).through(slowServerClock())
		p := tb.puppet(nil)
		o := p.turn()
		if o.RemainingMS < 10_000 || o.RemainingMS > 30_000 || tb.isGo() && time.Until(o.Deadline) < 10*time.Second {
			t.Errorf("%d ms remain, until %v", o.RemainingMS, o.Deadline)
		}
		p.answer(o.checkOrCall())
		p.playOut()
	})
}

func TestPlayKeepsTimeWhateverTheClocksSay(t *testing.T) {
	t.Parallel()
	tb := startServer(t).table(t, python).open(object{"turn_ms": 30_000})
	tb.through(slowServerClock())
	output := tb.succeed(tb.play(tb.command(t, tb.example("agent")), tb.code), "the Room is over")
	if strings.Contains(output, "timed out") {
		t.Errorf("play took a good answer for a late one:\n%s", output)
	}
}
