package session_test

import (
	"errors"
	"testing"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
	"cardroom/session"
	"cardroom/session/record"
)

func (n *node) attach(id string) *session.Socket {
	l, err := n.NewSocket(n.t.Context(), n.me, id)
	n.ok(err)
	n.ok(l.Attach(n.t.Context()))
	n.t.Cleanup(l.Detach)
	_, err = l.Observe(n.t.Context())
	n.ok(err)
	return l
}

// nextSnapshot waits for what a Socket has to say unasked.
func nextSnapshot(t *testing.T, l *session.Socket) (session.Snapshot, error) {
	for {
		<-l.Changed()
		if snapshot, err := l.CatchUp(t.Context()); err != nil || snapshot.JSON != nil {
			return snapshot, err
		}
	}
}

func TestASocketSeesChangesFromEveryNode(t *testing.T) {
	t.Parallel()
	n := start(t)
	for _, other := range []*node{n, n.peer()} {
		id := n.create("blackjack", record.Simulation, "")
		older := other.attach(id)
		newer := n.attach(id)
		if _, err := nextSnapshot(t, older); !errors.Is(err, wire.Replaced) {
			t.Fatalf("the older Socket got %v", err)
		}
		older.Detach()

		outcome, next := newer.Act(t.Context(), attempt.Submission{Request: attempt.Request{Action: bet(2), ExpectedVersion: 1, Key: "k"}})
		if again, err := newer.CatchUp(t.Context()); !outcome.Moved() || next.JSON == nil || again.JSON != nil || err != nil {
			t.Fatalf("its own action gave the newer Socket %+v, %s, and then %s, %v", outcome, next.JSON, again.JSON, err)
		}
		other.abandon(id)
		if last, err := nextSnapshot(t, newer); err != nil || !last.Final {
			t.Errorf("the end came as %s, %v", last.JSON, err)
		}
	}
}
