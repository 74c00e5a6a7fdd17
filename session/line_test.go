package session_test

import (
	"errors"
	"testing"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
	"cardroom/session"
	"cardroom/session/record"
)

func (n *node) attach(id string) *session.Line {
	l, err := n.Line(n.t.Context(), n.me, id)
	n.ok(err)
	n.ok(l.Attach(n.t.Context()))
	n.t.Cleanup(l.Detach)
	_, err = l.Observe(n.t.Context())
	n.ok(err)
	return l
}

// news waits for what a Line has to say unasked.
func news(t *testing.T, l *session.Line) (session.Sight, error) {
	for {
		<-l.Woken()
		if seen, err := l.CatchUp(t.Context()); err != nil || seen.JSON != nil {
			return seen, err
		}
	}
}

func TestALineHearsOfEveryNode(t *testing.T) {
	t.Parallel()
	n := start(t)
	for _, other := range []*node{n, n.peer()} {
		id := n.create("blackjack", record.Simulation, "")
		older := other.attach(id)
		newer := n.attach(id)
		if _, err := news(t, older); !errors.Is(err, wire.Replaced) {
			t.Fatalf("the older Line got %v", err)
		}
		older.Detach()

		outcome, next := newer.Act(t.Context(), attempt.Submission{Request: attempt.Request{Action: bet(2), ExpectedVersion: 1, Key: "k"}})
		if again, err := newer.CatchUp(t.Context()); !outcome.Moved() || next.JSON == nil || again.JSON != nil || err != nil {
			t.Fatalf("its own action gave the newer Line %+v, %s, and then %s, %v", outcome, next.JSON, again.JSON, err)
		}
		other.abandon(id)
		if last, err := news(t, newer); err != nil || !last.Final {
			t.Errorf("the end came as %s, %v", last.JSON, err)
		}
	}
}
