package session_test

import (
	"bytes"
	"testing"

	"cardroom/internal/auth/stray"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/session"
	"cardroom/session/record"
)

func TestEndedEvidenceIsFinal(t *testing.T) {
	t.Parallel()
	const straysPerSecond = 1 // with five seconds' worth at once
	n := start(t, func(o *session.Options) { o.Strays = stray.New(o.Pool, straysPerSecond, nil) })
	other := n.peer()
	id := n.create("blackjack", record.Deterministic, "")
	accepted := body(bet(2), 1, "")
	other.observe(id) // so that this node remembers the Session as active
	n.send(id, accepted)
	ended := n.abandon(id)
	sealed := n.evidence(n.me, id)

	refused(t, other.send(id, body(bet(2), 1, "")), problem.VersionConflict)
	refused(t, n.send(id, body(attempt.Action{Type: "hit"}, ended.Version, "")), problem.Finished)
	refused(t, n.send(id, "not JSON"), problem.InvalidRequest)
	const retries = 60
	for range retries {
		if o := n.send(id, accepted); !o.Replayed || o.Err != nil || o.Version != 2 {
			t.Fatalf("a retry of an accepted action got %+v", o)
		}
	}
	_, err := n.SetPublished(t.Context(), n.me, id, true)
	n.ok(err)
	if now := n.evidence(n.me, id); !bytes.Equal(now, sealed) {
		t.Errorf("the evidence was\n%s\nand is now\n%s", sealed, now)
	}

	n.ok(n.options.Strays.Flush(t.Context()))
	late, err := n.options.Strays.Of(t.Context(), n.me.Owner, 0, 1000)
	n.ok(err)
	var counted int64
	for _, kept := range late.Items {
		counted += max(1, kept.Attempt.Count)
	}
	if counted != 3+retries || len(late.Items) >= retries || late.Items[0].Target != "Ended Session "+id {
		t.Errorf("%d rows account for %d late Attempts: %+v", len(late.Items), counted, late.Items)
	}
}

func TestAttemptsCountedBeforeTheEndAreSealed(t *testing.T) {
	t.Parallel()
	n := start(t, func(o *session.Options) { o.Limits.Rejections = 1 })
	id := n.create("blackjack", record.Simulation, "")
	const sent = 50
	for range sent {
		n.send(id, "not JSON")
	}
	n.abandon(id)
	var counted int64
	for _, step := range n.audit(n.me, id).Items {
		counted += max(1, step.Attempt.Count)
	}
	if counted != sent {
		t.Errorf("the audit accounts for %d of %d Attempts", counted, sent)
	}
}
