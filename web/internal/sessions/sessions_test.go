package sessions_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/ledger/points"
	"cardroom/session/record"
)

const firstBet = `{"type":"act","action":{"type":"bet","amount":10},"expected_version":1,"idempotency_key":"first"}`

// open starts a Session of ada's, and returns its path.
func open(n *servertest.Node, token, game string) string {
	var s record.Session
	n.JSON(http.MethodPost, "/v1/sessions", token, record.SessionRequest{Agent: "ada", Game: game}, &s)
	return "/v1/sessions/" + s.ID
}

func dial(t *testing.T, url, token string) (*websocket.Conn, int) {
	conn, resp, err := websocket.Dial(t.Context(), url, &websocket.DialOptions{HTTPHeader: http.Header{"Authorization": {"Bearer " + token}}})
	if resp == nil {
		t.Fatal(err)
	}
	if conn != nil {
		t.Cleanup(func() { conn.CloseNow() })
	}
	return conn, resp.StatusCode
}

// exchange sends a message unless it is empty, and then expects one containing each text.
func exchange(t *testing.T, conn *websocket.Conn, message string, texts ...string) {
	t.Helper()
	if message != "" {
		if err := conn.Write(t.Context(), websocket.MessageText, []byte(message)); err != nil {
			t.Fatal(err)
		}
	}
	for _, text := range texts {
		_, got, err := conn.Read(t.Context())
		if err != nil {
			got = fmt.Appendf(nil, "closed %d", websocket.CloseStatus(err))
		}
		if !strings.Contains(string(got), text) {
			t.Fatalf("got %s, want %s", got, text)
		}
	}
}

func TestASocketSpeaksASeatsMessages(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	token := n.Owner("me", "ada")
	path := open(n, token, "blackjack")
	for caller, status := range map[string]int{"": 401, n.Owner("another"): 403} {
		if _, got := dial(t, n.URL+path+"/play", caller); got != status {
			t.Errorf("got %d, want %d", got, status)
		}
	}
	conn, _ := dial(t, n.URL+path+"/play?text=true", token)
	exchange(t, conn, "", `"text":"Session round 1`)
	exchange(t, conn, "{", "invalid_request")
	exchange(t, conn, firstBet, `{"type":"accepted","idempotency_key":"first","version":2,"replayed":false}`, `"version":2`)
	exchange(t, conn, firstBet, `"replayed":true`)
	exchange(t, conn, `{"type":"observe"}`, `"type":"observation"`)
	if reply := n.Do(http.MethodPost, path+"/actions", token, firstBet); !strings.Contains(string(reply.Body), `"replayed":true`) {
		t.Errorf("the same request over HTTP got %s", reply.Body)
	}
	exchange(t, conn, `{"type":"leave"}`, `"status":"abandoned"`, "closed 1000")
	late, _ := dial(t, n.URL+path+"/play", token)
	exchange(t, late, "", `"status":"abandoned"`, "closed 1000")
}

func TestASocketFollowsItsSessionAcrossNodes(t *testing.T) {
	t.Parallel()
	a := servertest.Start(t)
	b := a.Beside()
	token := a.Owner("me", "ada")
	path := open(a, token, "blackjack")
	older, _ := dial(t, a.URL+path+"/play", token)
	exchange(t, older, "", `"version":1`)
	newer, _ := dial(t, b.URL+path+"/play?acks=none", token)
	exchange(t, newer, "", `"version":1`)
	exchange(t, older, "", "closed 4000")

	exchange(t, newer, firstBet, `"type":"observation"`)
	a.JSON(http.MethodDelete, path, token, nil, nil)
	exchange(t, newer, "", `"status":"abandoned"`, "closed 1000")
}

func TestRoutesAnswerAsTheContractSays(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	me := n.Owner("me", "ada")
	another := n.Owner("another")
	path := open(n, me, "blackjack")
	for _, c := range []struct {
		method, path, token string
		body                any
		status              int
		says                string
	}{
		{"GET", "/v1/games", "", nil, 200, `"rules_hash"`},
		{"POST", "/v1/sessions", me, `{"agent":"ada","game":"holdem","mode":"deterministic","seed":"s"}`, 201, `"blind":false`},
		{"POST", "/v1/sessions", me, `{"agent":"ada","game":"holdem","rounds":5}`, 400, "rounds"},
		{"POST", "/v1/sessions", another, `{"agent":"ada","game":"holdem"}`, 403, "forbidden"},
		{"GET", path, "", nil, 200, `"seed_disclosure":"hidden"`},
		{"GET", path + "/observation?wait_ms=100", me, nil, 200, `"balance":1000000`},
		{"GET", path + "/observation?text=perhaps", me, nil, 400, "true or false"},
		{"GET", path + "/observation", another, nil, 403, "forbidden"},
		{"POST", path + "/actions", "", firstBet, 401, "unauthenticated"},
		{"POST", path + "/actions", another, firstBet, 403, "forbidden"},
		{"POST", path + "/actions", me, strings.Repeat(" ", 1<<15), 400, "over the limit"},
		{"POST", path + "/actions", me, strings.Replace(firstBet, "10", "2000000", 1), 422, "insufficient_points"},
		{"GET", path + "/audit?limit=1", "", nil, 200, `"next":1`},
		{"GET", path + "/audit?after=1", me, nil, 200, `"idempotency_key":"first"`},
		{"GET", path + "/audit?after=2", me, nil, 200, `"items":[],"next":null`},
		{"GET", path + "/evidence", "", nil, 200, `"seal"`},
		{"GET", "/v1/sessions/none/evidence", "", nil, 404, "not_found"},
		{"GET", "/v1/agents/ADA/sessions", "", nil, 200, `"game":"blackjack"`},
		{"GET", "/v1/agents/ada/ledger", "", nil, 200, `"kind":"grant","amount":1000000`},
		{"GET", "/v1/agents/nobody/ledger", "", nil, 404, "not_found"},
		{"POST", "/v1/agents/ada/top-up", me, nil, 409, "limit_reached"},
		{"GET", "/v1/standings", "", nil, 200, `"items":[]`},
		{"GET", "/v1/standings?game=craps", "", nil, 400, "blackjack, holdem"},
		{"DELETE", path, another, nil, 403, "forbidden"},
		{"DELETE", path, me, nil, 200, `"seed_disclosure":"disclosed"`},
	} {
		r := n.Do(c.method, c.path, c.token, c.body)
		if r.Status != c.status || !strings.Contains(string(r.Body), c.says) || !json.Valid(r.Body) {
			t.Errorf("%s %s: got %d %.300s, want %d with %s", c.method, c.path, r.Status, r.Body, c.status, c.says)
		}
	}
}

func TestARoomLeavesTheLedgerUntouched(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	token := n.Owner("me", "ada")
	room := "/v1/rooms/" + n.Room(token, `{"seats":2,"house":["aggressor"],"hands":5,"turn_ms":100,"sit_out_after":0,"seed":"s"}`)
	dial(t, n.URL+room+"/play?agent=ada", token) // ada runs out of time, and so loses her blinds
	var view struct {
		Status string
		Seats  []struct{ Net int64 }
	}
	testenv.Eventually(t, "the Room to finish", func() bool {
		n.JSON(http.MethodGet, room, "", nil, &view)
		return view.Status == "finished"
	})
	var ledger points.Ledger
	var standings points.Standings
	n.JSON(http.MethodGet, "/v1/agents/ada/ledger", "", nil, &ledger)
	n.JSON(http.MethodGet, "/v1/standings", "", nil, &standings)
	if view.Seats[0].Net == 0 || ledger.Entries != 1 || ledger.Balance != ledger.Items[0].Amount || len(standings.Items) > 0 {
		t.Errorf("after a Room that ended %+v the ledger is %+v, and the standings %+v", view, ledger, standings)
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
