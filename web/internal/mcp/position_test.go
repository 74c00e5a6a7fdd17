package mcp_test

import (
	"regexp"
	"strings"
	"testing"

	"cardroom/internal/contract/problem"
	"cardroom/internal/server/servertest"
)

// Two Rooms stand for two histories of one, which have the same version and other cards.
func TestADecisionForALostPositionIsNotPlayed(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	m := connect(t, node.URL, node.Owner("olive", "ada"))
	join := func(seed string) (code, position string, version int64) {
		code = m.must("create_room", `{"seats":2,"house":["caller"],"seed":%q}`, seed).Code
		turn := m.must("join_room", `{"room":%q,"agent":"ada"}`, code)
		return code, regexp.MustCompile(`position "(\w+)"`).FindStringSubmatch(turn.words)[1], turn.Observation.Version
	}
	_, lost, version := join("first")
	code, current, _ := join("second")
	const act = `{"room":%q,"agent":"ada","action":{"type":"call"},"expected_version":%d,"position":%q,"idempotency_key":%q}`
	m.refused(problem.VersionConflict, "lost its latest moves", "act", act, code, version, lost, "a")
	m.must("act", act, code, version, current, "b")
	if retry := m.must("act", act, code, version, current, "b"); !retry.Accepted.Replayed {
		t.Errorf("a retry gave %s", retry.words)
	}
}

func TestAModelMustAcceptAKnownSeedAndMayPublish(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	code := node.Room(node.Owner("host"), map[string]any{"seed": "known"})
	m := connect(t, node.URL, node.Owner("olive", "ada"))
	m.refused(problem.Forbidden, "can work out every card", "join_room", `{"room":%q,"agent":"ada"}`, code)
	m.must("join_room", `{"room":%q,"agent":"ada","accept_known_seed":true}`, code)

	m.must("start_session", `{"agent":"ada","game":"holdem","publish":true}`)
	if listed := m.must("list_sessions", `{"agent":"ada"}`).words; !strings.Contains(listed, `"published":true`) {
		t.Errorf("list_sessions gave %s", listed)
	}
}
