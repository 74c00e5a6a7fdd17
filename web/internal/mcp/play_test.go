package mcp_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cardroom/internal/auth/stray"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
)

func TestTheWordsAloneAreEnoughToPlayARoom(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	m := connect(t, node.URL, node.Owner("olive"))
	m.must("register_agent", `{"name":"ada"}`)
	if agents := m.must("list_agents", `null`); agents.words != `{"items":["ada"],"next":null}` {
		t.Errorf("list_agents gave %s", agents.words)
	}
	const hands = 20
	code := m.must("create_room", `{"seats":2,"house":["solid"],"hands":%d,"seed":"s","visibility":"listed"}`, hands).Code
	if listed := m.must("list_rooms", `{}`).words; !strings.Contains(listed, code) || !strings.Contains(listed, `"players":["house:solid"]`) {
		t.Errorf("list_rooms gave %s", listed)
	}
	read := m.obey(m.must("join_room", `{"room":%q,"agent":"ada"}`, strings.ToLower(code)))

	// It was told of every hand once, even of those in which it never had a turn.
	var told, turnless int
	for hand := 1; hand <= hands; hand++ {
		ends := regexp.MustCompile(fmt.Sprintf(`Hand %d is over: you ([-+]\d+)`, hand)).FindAllStringSubmatch(read, -1)
		if len(ends) != 1 {
			t.Fatalf("the end of hand %d was told %d times in:\n%s", hand, len(ends), read)
		}
		var net int
		_, _ = fmt.Sscan(ends[0][1], &net)
		told += net
		if !strings.Contains(read, fmt.Sprintf("Hand %d, ", hand)) {
			turnless++
		}
	}
	var final observation.Room
	_ = json.Unmarshal([]byte(m.must("get_room", `{"room":%q}`, code).words), &final)
	if final.Status != observation.Finished || final.Seats[0].Net != int64(told) || turnless == 0 {
		t.Errorf("told of %d chips, and of %d hands with no turn; the Room is %+v", told, turnless, final)
	}
}

func TestModelsHostAndJoinATournament(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	host := connect(t, node.URL, node.Owner("olive"))
	guest := connect(t, node.URL, node.Owner("omar", "bo"))
	code := host.must("create_room", `{"stacks":"tournament","house":["caller"],"start":"host","invitation_only":true}`).Code
	guest.refused(problem.Forbidden, "not invited", "join_room", `{"room":%q,"agent":"bo"}`, code)
	link := regexp.MustCompile(`http[^"]+`).FindString(host.must("invite", `{"room":%q,"names":["Omar"]}`, code).words)
	guest.must("join_room", `{"room":%q,"agent":"bo"}`, guest.must("accept_invitation", `{"link":%q}`, link).Code)
	host.must("start_room", `{"room":%q}`, code)
	if turn := guest.must("wait_for_turn", `{"room":%q,"agent":"bo"}`, code).words; !strings.Contains(turn, "double after hand 20") {
		t.Errorf("the turn does not tell of the tournament:\n%s", turn)
	}
}

func TestTheWordsAloneAreEnoughToPlayEachGame(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	m := connect(t, node.URL, node.Owner("olive", "ada"))
	games := m.must("list_games", `{}`).Items
	if len(games) < 2 {
		t.Fatalf("the games are %s", games)
	}
	for _, listed := range games {
		var game struct{ Name string }
		_ = json.Unmarshal(listed, &game)
		const request = `{"agent":"ada","game":%q,"config":{"rounds":4},"idempotency_key":%[1]q}`
		started := m.must("start_session", request, game.Name)
		if again := m.must("start_session", request, game.Name); again.Session != started.Session {
			t.Errorf("the same key started %s and %s", started.Session, again.Session)
		}
		read := m.obey(started)
		audit := m.attempts(fmt.Sprintf(`"session":%q`, started.Session))
		if !strings.Contains(read, "Play is completed") || len(audit) != strings.Count(read, "Accepted.") {
			t.Errorf("%s: the audit has %d items after:\n%s", game.Name, len(audit), read)
		}
	}
	id := m.must("start_session", `{"agent":"ada","game":"blackjack"}`).Session
	if ended := m.must("abandon_session", `{"session":%q}`, id); ended.Status != "abandoned" {
		t.Errorf("abandon_session gave %s", ended.words)
	}
	if listed := m.must("list_sessions", `{"agent":"ada"}`); len(listed.Items) != len(games)+1 {
		t.Errorf("list_sessions gave %s", listed.words)
	}
}

// attempts reads a whole audit through the tool, two items a page.
func (m model) attempts(place string) (all []attempt.Record) {
	m.t.Helper()
	for after := "0"; after != "null"; {
		page := m.must("read_audit", `{%s,"limit":2,"after":%s}`, place, after)
		for _, item := range page.Items {
			var step struct{ Attempt attempt.Record }
			_ = json.Unmarshal(item, &step)
			all = append(all, step.Attempt)
		}
		after = string(page.Next)
	}
	return all
}

func TestEveryWrongActionIsAnAttempt(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("olive", "ada")
	m := connect(t, node.URL, token)
	room := fmt.Sprintf(`"room":%q,"agent":"ada"`, node.Room(token, `{"seats":2,"house":["caller"],"turn_ms":600000}`))
	m.must("join_room", "{%s}", room)
	session := fmt.Sprintf(`"session":%q`, m.must("start_session", `{"agent":"ada","game":"holdem"}`).Session)

	for _, place := range []string{room, session} {
		version := m.must("wait_for_turn", "{%s}", place).Observation.Version
		fold := fmt.Sprintf(`"action":{"type":"fold"},"expected_version":%d`, version)
		wrongs := []struct {
			code             problem.Code
			mention, members string
		}{
			{problem.InvalidRequest, "action is missing", `"move":"fold"`},
			{problem.InvalidRequest, "action must be a JSON object", `"action":"fold","expected_version":1`},
			{problem.InvalidRequest, "call, check, fold, raise", `"action":{"type":"shove"},"expected_version":1`},
			{problem.InvalidRequest, "no quotes", `"action":{"type":"raise","to":"300"},"expected_version":1`},
			{problem.InvalidRequest, "expected_version is missing", `"action":{"type":"fold"}`},
			{problem.InvalidRequest, "wait_ms", fold + `,"wait_ms":"long"`},
			{problem.InvalidRequest, "NUL", fold + `,"idempotency_key":"\u0000"`},
			{problem.InvalidRequest, "deeper than 32", fold + `,"x":` + strings.Repeat("[", 32) + strings.Repeat("]", 32)},
			{problem.InvalidRequest, "limit of 16384", fold + `,"x":"` + strings.Repeat("x", 17000) + `"`},
			{problem.AmountOutOfRange, "least raise", fmt.Sprintf(`"action":{"type":"raise","to":1},"expected_version":%d`, version)},
			{problem.VersionConflict, "wait_for_turn", `"action":{"type":"fold"},"expected_version":999`},
		}
		for _, w := range wrongs {
			if r := m.refused(w.code, w.mention, "act", "{%s,%s}", place, w.members); r.Observation.Type != "" {
				t.Errorf("a rejection showed the state: %s", r.words)
			}
		}
		for _, replayed := range []bool{false, true} {
			if r := m.must("act", `{%s,%s,"idempotency_key":"k","usage":{"model":"m"}}`, place, fold); r.Accepted.Replayed != replayed {
				t.Errorf("want replayed %v, got %s", replayed, r.words)
			}
		}
		m.refused(problem.VersionConflict, "", "act", "{%s,%s}", place, fold) // a retry with no key

		kept := m.attempts(place)
		if len(kept) != len(wrongs)+3 {
			t.Fatalf("the audit has %d Attempts, want %d", len(kept), len(wrongs)+3)
		}
		for i, w := range wrongs {
			sent := "{" + place + "," + w.members + "}"
			if kept[i].Error == nil || kept[i].Error.Code != w.code || kept[i].Request != sent[:min(len(sent), attempt.MaxKeptBytes)] {
				t.Errorf("%.200s was kept as %+v", sent, kept[i])
			}
		}
		if accepted := kept[len(wrongs)]; accepted.Status != attempt.StatusAccepted || accepted.Usage.Model != "m" {
			t.Errorf("the sound action was kept as %+v", accepted)
		}
	}
}

func TestAnActionAimedNowhereOrAtAnotherOwnerIsKeptForItsCaller(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("olive", "ada")
	other := node.Owner("omar")
	code := node.Room(token, `{"seats":2,"house":["caller"],"turn_ms":600000}`)
	olive := connect(t, node.URL, token)
	omar := connect(t, node.URL, other)
	seat := fmt.Sprintf(`"room":%q,"agent":"ada"`, code)
	olive.must("join_room", "{%s}", seat)

	const fold = `"action":{"type":"fold"},"expected_version":1`
	omar.refused(problem.InvalidRequest, "room and agent", "act", "{%s}", fold)
	omar.refused(problem.InvalidRequest, "agent is missing", "act", `{"room":%q,%s}`, code, fold)
	omar.refused(problem.InvalidRequest, "room must be a string", "act", `{"room":7,"agent":"ada",%s}`, fold)
	omar.refused(problem.InvalidRequest, "JSON object", "act", `"fold"`)
	omar.refused(problem.Forbidden, "ada", "act", "{%s,%s}", seat, fold)
	for _, tool := range []string{"join_room", "wait_for_turn", "read_audit", "leave_room"} {
		omar.refused(problem.Forbidden, "ada", tool, "{%s}", seat)
	}
	omar.refused(problem.Forbidden, "creator", "close_room", `{"room":%q}`, code)

	var strays struct{ Items []stray.Stray }
	node.JSON(http.MethodGet, "/v1/me/attempts", other, nil, &strays)
	if kept := olive.attempts(seat); len(strays.Items) != 5 || len(kept) != 0 {
		t.Errorf("the caller has %d Attempts and the Agent %d; want 5 and 0", len(strays.Items), len(kept))
	}
}

func TestWaitingLeavingAndClosing(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("olive", "ada")
	m := connect(t, node.URL, token)
	code := node.Room(token, nil)
	m.must("join_room", `{"room":%q,"agent":"ada","seat":4}`, code)
	if r := m.must("wait_for_turn", `{"room":%q,"agent":"ada","wait_ms":1}`, code); r.Observation.Seat != 4 ||
		!strings.Contains(r.words, "waiting for players. Call wait_for_turn") {
		t.Errorf("a wait that ran out gave %s", r.words)
	}
	m.must("leave_room", `{"room":%q,"agent":"ada"}`, code)
	m.must("close_room", `{"room":%q}`, code)
	var view observation.Room
	node.JSON(http.MethodGet, "/v1/rooms/"+code, "", nil, &view)
	if view.Status != observation.Finished || len(view.Seats) != 0 {
		t.Errorf("the Room is %+v", view)
	}
}

func TestToolsDescribeThemselves(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	m := connect(t, node.URL, node.Owner("olive"))
	listed, err := m.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	prose := m.InitializeResult().Instructions
	for _, tool := range listed.Tools {
		input, _ := json.Marshal(tool.InputSchema)
		if tool.Description == "" || !strings.Contains(string(input), `"properties"`) || strings.Contains(string(input), "$ref") {
			t.Errorf("%s has the description %q and the schema %s", tool.Name, tool.Description, input)
		}
		names = append(names, tool.Name)
		prose += " " + tool.Description
	}
	mentioned := regexp.MustCompile(`\b(?:list|get|register|create|join|leave|close|wait_for|start|abandon|read)_\w+`).FindAllString(prose, -1)
	if len(mentioned) < 10 {
		t.Errorf("the instructions and descriptions name only %v", mentioned)
	}
	for _, name := range mentioned {
		if !slices.Contains(names, name) {
			t.Errorf("the model is told of %s, which is not among %v", name, names)
		}
	}
}
