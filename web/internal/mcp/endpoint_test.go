package mcp_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"cardroom/internal/contract/problem"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

func toolCall(tool, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, tool, arguments)
}

// post sends one message as a client of an earlier protocol does. It returns the status, the challenge and the body as one text.
func post(t *testing.T, node *servertest.Node, token, message string, headers ...string) string {
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, node.URL+"/mcp", strings.NewReader(message))
	req.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	resp, err := bearer(token).RoundTrip(req)
	if err != nil {
		return err.Error()
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(resp.Body)
	return fmt.Sprint(resp.StatusCode, " ", resp.Header.Get("WWW-Authenticate"), " ", string(body))
}

func expect(t *testing.T, got string, status int, mention string) {
	t.Helper()
	if !strings.HasPrefix(got, fmt.Sprint(status)) || !strings.Contains(got, mention) {
		t.Errorf("got %.400s; want %d and a mention of %q", got, status, mention)
	}
}

func TestWhatTheEndpointRefuses(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("olive")
	games := toolCall("list_games", "{}")
	nested := func(depth int) string {
		return `{"x":` + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}"
	}

	expect(t, post(t, node, token, games), 200, "blackjack")
	expect(t, post(t, node, "", games), 401, "resource_metadata=")
	expect(t, post(t, node, token, games, "Origin", "https://other.example"), 403, "another site")
	expect(t, post(t, node, token, games+strings.Repeat(" ", 1<<16)), 400, "limit of 65536 bytes")
	expect(t, post(t, node, token, "["+games+"]"), 400, "must be a JSON object")
	expect(t, post(t, node, token, games[:20]), 400, "not valid JSON")
	expect(t, post(t, node, token, toolCall("list_games", nested(32))), 200, `unknown field \"x\"`)
	expect(t, post(t, node, token, toolCall("list_games", nested(33))), 400, "nests deeper")
	expect(t, post(t, node, token, toolCall("act", nested(900))), 200, `"isError":true`)
	expect(t, post(t, node, token, toolCall("act", nested(5000))), 400, "")
	expect(t, post(t, node, token, toolCall("act", nested(20_000))), 400, "nests deeper")
	for _, after := range []string{"-1", "9223372036854775807"} {
		expect(t, post(t, node, token, toolCall("read_audit", `{"session":"any","after":`+after+`}`)), 200, "after is "+after)
		expect(t, post(t, node, token, toolCall("list_sessions", `{"agent":"any","after":`+after+`}`)), 200, "after is "+after)
	}
	if reply := node.Do(http.MethodGet, "/mcp", token, nil); reply.Status != http.StatusMethodNotAllowed {
		t.Errorf("GET answered %d; there is no stream to open", reply.Status)
	}

	m := connect(t, node.URL, token)
	m.refused(problem.InvalidRequest, `unknown field "blinds"`, "create_room", `{"blinds":10}`)
	m.refused(problem.InvalidRequest, "from 2 to 9", "create_room", `{"seats":10}`)
	m.refused(problem.InvalidRequest, "from 1 to 1000", "list_rooms", `{"limit":1001}`)
	m.refused(problem.InvalidRequest, "room is missing", "get_room", `{}`)
	m.refused(problem.NotFound, "list_sessions", "act", `{"session":"none"}`)
	m.refused(problem.NotFound, "register_agent", "join_room", `{"room":%q,"agent":"nobody"}`, node.Room(token, nil))
}

func TestAnActionWithNoTokenIsCounted(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	for _, tool := range []string{"act", "list_games", "act"} {
		expect(t, post(t, node, "wrong", toolCall(tool, "{}")), 401, "invalid_token")
	}
	node.Restart() // which stores the counts
	pool, release, err := node.Config.Store.Borrow(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer release() //nolint:errcheck // it only closes the pool
	var count int
	if err := pool.QueryRow(t.Context(), `SELECT sum(count) FROM anonymous_attempts`).Scan(&count); err != nil || count != 2 {
		t.Errorf("counted %d Attempts, want 2: %v", count, err)
	}
}

func TestUnknownCodesShareTheLimitOfTheRoutes(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t, func(c *server.Config) { c.Limits.UnknownCodes = 2 })
	m := connect(t, node.URL, node.Owner("olive", "ada"))
	own := m.must("create_room", `{}`).Code
	node.Do(http.MethodGet, "/v1/rooms/AAAAAAAA", "", nil)
	m.refused(problem.NotFound, "", "get_room", `{"room":"BBBBBBBB"}`)
	for _, tool := range []string{"join_room", "wait_for_turn", "act", "read_audit", "leave_room"} {
		m.refused(problem.RateLimited, "unknown Room codes", tool, `{"room":"CCCCCCCC","agent":"ada"}`)
	}
	m.must("get_room", `{"room":%q}`, own)
}

func TestAProxyOnThisMachineMaySendEachCallToAnyNode(t *testing.T) {
	t.Parallel()
	first := servertest.Start(t, func(c *server.Config) { c.PublicURL = "https://cards.example" })
	nodes := []*servertest.Node{first, first.Beside()}
	var calls atomic.Int64
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		target, _ := url.Parse(nodes[calls.Add(1)%2].URL)
		r.SetURL(target)
		r.Out.Host = "cards.example"
	}})
	t.Cleanup(proxy.Close)

	m := connect(t, proxy.URL, first.Owner("olive", "ada"))
	code := m.must("create_room", `{"seats":2,"house":["caller"],"hands":2}`).Code
	if read := m.obey(m.must("join_room", `{"room":%q,"agent":"ada"}`, code)); !strings.Contains(read, "Hand 2 is over") {
		t.Errorf("the Room went:\n%s", read)
	}
	if read := m.obey(m.must("start_session", `{"agent":"ada","game":"holdem","config":{"rounds":2}}`)); !strings.Contains(read, "completed") {
		t.Errorf("the Session went:\n%s", read)
	}
}

func TestAWaitEndsWithItsTokenOrItsNode(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("olive", "ada")
	var spare struct {
		ID    int64
		Token string
	}
	node.JSON(http.MethodPost, "/v1/me/tokens", token, `{"name":"spare"}`, &spare)

	// Presence lasts a millisecond here, unless a wait is under way.
	wait := func(as string) <-chan string {
		code := node.Room(token, `{"turn_ms":1}`)
		answer := make(chan string, 1)
		present := func() bool {
			var view observation.Room
			node.JSON(http.MethodGet, "/v1/rooms/"+code, "", nil, &view)
			return view.Seats[0].Present
		}
		node.JSON(http.MethodPost, "/v1/rooms/"+code+"/seats", token, `{"agent":"ada"}`, nil)
		testenv.Eventually(t, "the seat to be away", func() bool { return !present() })
		go func() {
			answer <- post(t, node, as, toolCall("wait_for_turn", fmt.Sprintf(`{"room":%q,"agent":"ada","wait_ms":50000}`, code)))
		}()
		testenv.Eventually(t, "the wait to begin", present)
		return answer
	}

	answer := wait(spare.Token)
	node.JSON(http.MethodDelete, fmt.Sprint("/v1/me/tokens/", spare.ID), token, nil, nil)
	expect(t, <-answer, 200, `"code":"unauthenticated"`)

	answer = wait(token)
	node.Restart()
	expect(t, <-answer, 200, `"result"`) // an answer, and not a connection cut off
}
