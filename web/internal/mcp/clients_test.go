package mcp_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

// defaultsOf returns the default of each argument of a tool, which is nil where it has none.
func (m model) defaultsOf(tool string) map[string]any {
	m.t.Helper()
	defaults := map[string]any{}
	for listed, err := range m.Tools(m.t.Context(), nil) {
		if err != nil {
			m.t.Fatal(err)
		}
		if listed.Name == tool {
			for name, property := range listed.InputSchema.(map[string]any)["properties"].(map[string]any) {
				defaults[name] = property.(map[string]any)["default"]
			}
		}
	}
	return defaults
}

func TestArgumentsAreTakenAsClientsSendThem(t *testing.T) {
	t.Parallel()
	// Each shape is given a tool's arguments, and all that its schema lists.
	filledWith := func(blank any) func(args, listed map[string]any) any {
		return func(args, listed map[string]any) any {
			for name := range listed {
				if args[name] == nil {
					args[name] = blank
				}
			}
			return args
		}
	}
	asText := func(value any) any {
		if _, isText := value.(string); isText {
			return value
		}
		encoded, _ := json.Marshal(value)
		return string(encoded)
	}
	shapes := map[string]func(args, listed map[string]any) any{
		"empty": filledWith(""),
		"null":  filledWith(nil),
		"whole": func(args, _ map[string]any) any { return asText(args) },
		"each": func(args, _ map[string]any) any {
			for name, value := range args {
				args[name] = asText(value)
			}
			return args
		},
	}
	node := servertest.Start(t)
	m := connect(t, node.URL, node.Owner("olive", "ada"))
	for name, shape := range shapes {
		send := func(tool, format string, values ...any) result {
			t.Helper()
			var args map[string]any
			_ = json.Unmarshal(fmt.Appendf(nil, format, values...), &args)
			shaped, _ := json.Marshal(shape(args, m.defaultsOf(tool)))
			return m.must(tool, "%s", shaped)
		}
		made := send("create_room", `{"seats":2,"house":["caller"],"hands":5}`)
		room := fmt.Sprintf(`"room":%q,"agent":"ada"`, made.Code)
		send("join_room", "{%s}", room)
		started := send("start_session", `{"agent":"ada","game":"holdem","config":{"rounds":3}}`)
		if !strings.Contains(made.words, `"turn_ms":300000`) || !strings.Contains(started.words, " of 3") {
			t.Errorf("%s: it made %s and %s", name, made.words, started.words)
		}
		for _, place := range []string{room, fmt.Sprintf(`"session":%q`, started.Session)} {
			version := send("wait_for_turn", "{%s}", place).Observation.Version
			send("act", `{%s,"action":{"type":"fold","to":"","amount":null},"expected_version":%d}`, place, version)
			if page := send("read_audit", `{%s,"limit":5}`, place); len(page.Items) != 1 {
				t.Errorf("%s: the audit is %s", name, page.words)
			}
		}
	}

	made := m.must("create_room", `{"seats":0,"small_blind":0,"big_blind":0,"stack":0,"turn_ms":0,"min_players":0,"sit_out_after":0,`+
		`"house":["caller"],"house_seats":[],"invited":[""]}`)
	for _, want := range []string{`"seats":6`, `"big_blind":100`, `"turn_ms":300000`, `"sit_out_after":0`} {
		if !strings.Contains(made.words, want) {
			t.Errorf("zeros made a Room without %s: %s", want, made.words)
		}
	}
	room := fmt.Sprintf(`"room":%q,"agent":"ada"`, made.Code)
	m.must("join_room", "{%s}", room)
	sent := fmt.Sprintf(`{%s,"action":%q,"expected_version":%d,"usage":{"model":"","input_tokens":"","output_tokens":0}}`,
		room, `{"type":"fold"}`, m.must("wait_for_turn", "{%s}", room).Observation.Version)
	m.must("act", "%s", sent)
	if kept := m.attempts(room)[0]; kept.Request != sent || kept.Usage != nil {
		t.Errorf("%s was kept as %+v", sent, kept)
	}
}

func TestTheDefaultsSuitModelsAndTheirClients(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("olive")
	m := connect(t, node.URL, token)
	settings := m.defaultsOf("create_room")
	if settings["turn_ms"] != 300_000.0 || settings["min_players"] != 2.0 || m.defaultsOf("act")["wait_ms"] != 4000.0 {
		t.Errorf("the defaults are %v and %v", settings, m.defaultsOf("act"))
	}
	if reply := node.Do(http.MethodGet, "/mcp/", "", nil); reply.Status != http.StatusUnauthorized {
		t.Errorf("/mcp/ answered %d", reply.Status)
	}
}

func TestAModelIsToldThatItTimedOut(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	m := connect(t, node.URL, node.Owner("olive", "ada"))
	code := m.must("create_room", `{"seats":2,"house":["caller"],"hands":1,"turn_ms":1}`).Code
	room := fmt.Sprintf(`"room":%q,"agent":"ada"`, code)
	m.must("join_room", "{%s}", room)
	var last result
	testenv.Eventually(t, "the Room finishes", func() bool {
		last = m.must("wait_for_turn", "{%s}", room)
		return last.Observation.Status == "finished"
	})
	if !strings.HasPrefix(last.words, "Timed out: in hand 1 your time ran out, so the server ") {
		t.Errorf("the last turn says:\n%s", last.words)
	}
	// The deal is version 1, and each action adds one.
	for i, item := range last.Observation.History {
		late := m.try("act", `{%s,"action":{"type":"call"},"expected_version":%d}`, room, i+1)
		if strings.Contains(late.words, fmt.Sprintf("the server %sed for you", item.Type)) != item.TimedOut {
			t.Errorf("an action in place of %+v got %q", item, late.words)
		}
	}
}

func TestEveryPageOfAnAuditFitsAContext(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	m := connect(t, node.URL, node.Owner("olive", "ada"))
	code := m.must("create_room", `{"house":["caller","caller","caller","caller","caller"],"hands":3}`).Code
	started := m.must("start_session", `{"agent":"ada","game":"holdem","config":{"rounds":3,"house":["caller","caller","caller"]}}`)
	for place, first := range map[string]result{
		fmt.Sprintf(`"room":%q,"agent":"ada"`, code): m.must("join_room", `{"room":%q,"agent":"ada"}`, code),
		fmt.Sprintf(`"session":%q`, started.Session): started,
	} {
		acted := strings.Count(m.obey(first), "Accepted.")
		ids := map[int64]bool{}
		items := 0
		pages := 0
		for after := "0"; after != "null"; pages++ {
			page := m.must("read_audit", `{%s,"limit":1000,"after":%s}`, place, after)
			if len(page.words) > 14_000 {
				t.Errorf("a page has %d bytes", len(page.words))
			}
			for _, item := range page.Items {
				var step struct{ Attempt attempt.Record }
				_ = json.Unmarshal(item, &step)
				ids[step.Attempt.ID] = true
				items++
			}
			after = string(page.Next)
		}
		if pages < 2 || items != acted || len(ids) != acted {
			t.Errorf("%s: %d pages had %d items, %d of them different, for %d actions", place, pages, items, len(ids), acted)
		}
	}
}

func TestAModelIsToldThatItsSessionWentIdle(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t, func(c *server.Config) { c.SessionIdle = 50 * time.Millisecond })
	m := connect(t, node.URL, node.Owner("olive", "ada"))
	id := m.must("start_session", `{"agent":"ada","game":"blackjack"}`).Session
	testenv.Eventually(t, "the model is told", func() bool {
		return strings.HasPrefix(m.must("wait_for_turn", `{"session":%q}`, id).words, "Timed out: you did not act in time")
	})
	const bet = `{"session":%q,"action":{"type":"bet","amount":2},"expected_version":0}`
	m.refused(problem.VersionConflict, "did not act in time", "act", bet, id)
}
