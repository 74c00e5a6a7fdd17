package session_test

import (
	"maps"
	"testing"

	"cardroom/session"
	"cardroom/session/record"
)

func (n *node) verifyStored() map[string]bool {
	n.t.Helper()
	agrees := map[string]bool{}
	for verdict, err := range session.VerifyStored(n.t.Context(), n.options.Pool) {
		n.ok(err)
		agrees[verdict.Session] = verdict.OK
	}
	return agrees
}

func TestVerifyingADatabaseFindsEachDamagedSession(t *testing.T) {
	t.Parallel()
	n := start(t)
	n.abandon(n.create("holdem", record.Simulation, ""))
	n.prune(0, false)
	want := map[string]bool{}
	begin := func(game string, mode record.Mode) string {
		id := n.create(game, mode, "")
		n.play(id, 1, 4)
		want[id] = true
		return id
	}
	for _, game := range bothGames {
		for _, mode := range bothModes {
			begin(game, mode)
			n.abandon(begin(game, mode))
		}
	}
	damage := map[string]string{}
	for _, statement := range []string{
		`DELETE FROM session_attempts WHERE id = 2 AND`,
		`DELETE FROM session_attempts WHERE id = 4 AND`,
		`DELETE FROM session_transitions WHERE version = 1 AND`,
		`DELETE FROM session_transitions WHERE version = 3 AND`,
		`DELETE FROM session_transitions WHERE version = 5 AND`,
		`UPDATE session_transitions SET events = '[]' WHERE version = 2 AND`,
		`UPDATE session_positions SET net = net + 1 WHERE`,
	} {
		damage[begin("blackjack", record.Deterministic)] = statement
	}
	count, err := session.CountStored(t.Context(), n.options.Pool)
	n.ok(err)
	if got := n.verifyStored(); !maps.Equal(got, want) || count != int64(len(want)) {
		t.Fatalf("of %d sound Sessions, %v agree", count, got)
	}

	for id, statement := range damage {
		_, err := n.options.Pool.Exec(t.Context(), `SET LOCAL session_replication_role = replica; `+
			statement+` session_id = (SELECT id FROM sessions WHERE code = '`+id+`')`)
		n.ok(err)
		want[id] = false
	}
	if got := n.verifyStored(); !maps.Equal(got, want) {
		t.Errorf("the verdicts are %v, not %v; the damage is %v", got, want, damage)
	}
}
