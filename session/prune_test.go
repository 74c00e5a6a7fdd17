package session_test

import (
	"io"
	"reflect"
	"testing"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/session"
	"cardroom/session/record"
)

func (n *node) prune(age time.Duration, dryRun bool) int64 {
	n.t.Helper()
	count, err := session.Prune(n.t.Context(), n.options.Pool, age, dryRun)
	n.ok(err)
	return count
}

func TestPruningRemovesTheAuditAndKeepsTheLedger(t *testing.T) {
	t.Parallel()
	n := start(t)
	ended := n.create("holdem", record.Simulation, `{"rounds":5}`)
	n.playOut(ended, 1)
	active := n.create("blackjack", record.Simulation, "")
	n.play(active, 1, 3)
	want := n.get(ended)
	want.Pruned = true
	entries, err := n.Ledger(t.Context(), "ada", 0, 1000)
	n.ok(err)

	counts := []int64{n.prune(time.Hour, false), n.prune(0, true), n.prune(0, false), n.prune(0, false)}
	if !reflect.DeepEqual(counts, []int64{0, 1, 1, 0}) {
		t.Errorf("too young, a dry run, a real one and a repeat counted %v", counts)
	}
	if got := n.get(ended); !reflect.DeepEqual(got, want) || n.observe(ended).Status != record.Completed {
		t.Errorf("the Session is %+v, not %+v", got, want)
	}
	after, err := n.Ledger(t.Context(), "ada", 0, 1000)
	n.ok(err)
	if !reflect.DeepEqual(after, entries) {
		t.Errorf("the ledger went from %+v to %+v", entries, after)
	}
	var left int
	n.ok(n.options.Pool.QueryRow(t.Context(), `
		SELECT (SELECT count(*) FROM session_attempts WHERE session_id = sessions.id)
			+ (SELECT count(*) FROM session_transitions WHERE session_id = sessions.id AND state::text <> '{}')
		FROM sessions WHERE code = $1`, ended).Scan(&left))
	if left != 1 {
		t.Errorf("%d rows still hold facts, where only the last Transition should", left)
	}
	_, auditErr := n.Audit(t.Context(), n.me, ended, session.AuditQuery{Limit: 10})
	evidenceErr := n.WriteEvidence(t.Context(), n.me, ended, io.Discard)
	if !problem.Is(auditErr, problem.Pruned) || !problem.Is(evidenceErr, problem.Pruned) {
		t.Errorf("the audit gives %v, and the evidence %v", auditErr, evidenceErr)
	}
	n.reconcile()
	n.abandon(active)
	n.verify(active)
}

func TestAnAuditPrunedWhileItIsReadFails(t *testing.T) {
	t.Parallel()
	n := start(t)
	id := n.create("blackjack", record.Simulation, "")
	for range session.StepsPerQuery + 1 {
		n.send(id, "not JSON")
	}
	n.abandon(id)
	var read int
	var last error
	for _, last = range n.Steps(t.Context(), n.me, id) {
		if read == 0 {
			n.prune(0, false)
		}
		read++
	}
	if !problem.Is(last, problem.Pruned) {
		t.Errorf("the reading ended after %d Steps with %v", read, last)
	}
}
