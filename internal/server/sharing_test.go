package server_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

// request is the text of a GET. Each header must end with a line break.
func request(path, token string, headers ...string) string {
	if token != "" {
		headers = append(headers, "Authorization: Bearer "+token+"\r\n")
	}
	return "GET " + path + " HTTP/1.1\r\nHost: localhost\r\n" + strings.Join(headers, "") + "\r\n"
}

func replyOn(t *testing.T, conn io.Reader) servertest.Reply {
	t.Helper()
	resp, err := http.ReadResponse(bufio.NewReader(conn), nil)
	must(t, err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	must(t, err)
	return servertest.Reply{Status: resp.StatusCode, Header: resp.Header, Body: body}
}

func untilMetric(t *testing.T, n *node, name string, value int) {
	t.Helper()
	line := fmt.Sprintf("\n%s %d\n", name, value)
	testenv.Eventually(t, line, func() bool { return strings.Contains(string(n.Do(http.MethodGet, "/metrics", "", nil).Body), line) })
}

// holdCalls starts a node's only bulk calls, which are the local Owner's, and keeps them from ending.
func holdCalls(t *testing.T, n *node, count int) {
	t.Helper()
	lockTable(t, n, "matches")
	for range count {
		send(t, n, request("/v1/matches", n.Token))
	}
	untilMetric(t, n, "cardroom_bulk_calls", count)
}

// fillConnections is for a node whose limit, of the given name, is three connections.
func fillConnections(t *testing.T, n *node, tb *table, limit string) {
	oldest := send(t, n, "")
	for range 3 {
		send(t, n, "")
	}
	wantWait(t, replyOn(t, oldest), limit)

	// Idle connections keep nobody out, and a socket is not counted among them.
	n.CloseIdleConnections()
	seat := tb.sit(n).dial(n, "/play?agent=ada")
	for range 3 {
		// The reply to its Expect shows that a call is under way.
		busy := send(t, n, "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n")
		want(t, "the status", replyOn(t, busy).Status, http.StatusContinue)
	}
	wantWait(t, replyOn(t, send(t, n, "")), limit)
	seat.Send(passive(seat.Turn().Observation, "key"))
	want(t, "the answer", seat.Answer().Type, "accepted")
}

func TestATrustedProxyMayHaveMoreConnectionsThanAnAddress(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, func(c *server.Config) {
		c.TrustedProxies = []string{"127.0.0.1"}
		c.Limits.AddressConnections = 1
	})
	send(t, n, "")
	send(t, n, "")
	untilMetric(t, n, "cardroom_connections", 3)
}

func TestPlayGoesOnWhileBulkWorkHoldsAllThatItCan(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, func(c *server.Config) {
		c.Limits.Workers = 100
		c.Limits.BulkCalls = 8 * 40
		c.Limits.WaitingCalls = 8
	})
	tb := newTable(t, n, `{"seats":2,"turn_ms":600000}`)
	var token struct{ Token string }
	n.JSON(http.MethodPost, "/v1/me/tokens", n.Token, `{"name":"not checked yet"}`, &token)
	tb.token = token.Token

	holdCalls(t, n, 40) // This is more than the pool has connections.
	tb.sit(n).play(n, 4)
	want(t, "ready", n.Do(http.MethodGet, "/readyz", "", nil).Status, http.StatusOK)

	send(t, n, request("/v1/me", n.Token))
	untilMetric(t, n, "cardroom_waiting_calls", 1)
	wantWait(t, n.Do(http.MethodGet, tb.path+"/hands.phhs", n.Token, nil), "--max-waiting-calls")
	reading := callTool(t, n, n.Token, "list_rooms", `{}`)
	want(t, "a tool that reads is refused", strings.Contains(untilClosed(t, reading), "--max-waiting-calls"), true)
	playing := callTool(t, n, n.Token, "wait_for_turn", `{"room":"`+tb.code+`","agent":"ada","wait_ms":1}`)
	want(t, "a tool that plays is served", strings.Contains(untilClosed(t, playing), `"observation"`), true)
}

func TestCatchingUpWaitsItsTurn(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, func(c *server.Config) { c.Limits.BulkCalls = 8 })
	tb := newTable(t, n, `{"seats":2,"turn_ms":600000}`).sit(n)
	tb.play(n, 3)
	tb.catchUp(n, tb.watch(n), tb.watch(n), tb.watch(n)) // They have one place between them.
	untilMetric(t, n, "cardroom_bulk_calls", 0)
}

func TestWrongCodesLockNoOwnerOutOfTheirOwnRoom(t *testing.T) {
	t.Parallel()
	first := servertest.Start(t, func(c *server.Config) { c.Limits.UnknownCodes = 1 })
	tb := newTable(t, first, `{"seats":3,"min_players":3}`)
	guest := first.Owner("guest", "cy")
	outsider := first.Owner("outsider", "di")
	first.JSON(http.MethodPost, tb.path+"/seats", guest, `{"agent":"cy"}`, nil)

	n := first.Beside() // It remembers nothing of who was given the code.
	wantRefusal(t, n.Do(http.MethodGet, "/v1/rooms/00000000", "", nil), problem.NotFound, "")
	n.JSON(http.MethodGet, tb.path+"/observation?agent=cy", guest, nil, nil)
	n.JSON(http.MethodGet, tb.path, n.Token, nil, nil)
	n.Dial(tb.path+"/watch", guest)

	for _, token := range []string{"", outsider} {
		for _, path := range []string{tb.path, "/v1/rooms/00000001"} {
			wantWait(t, n.Do(http.MethodGet, path, token, nil), "--max-unknown-codes")
		}
	}
}

func TestAFailedHandshakeChangesNothing(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	tb := newTable(t, n, `{"seats":2,"turn_ms":600000}`)
	live := tb.dial(n, "/play?agent=ada")
	const key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
	for _, agent := range []string{"ada", "bo"} {
		good := request(tb.path+"/play?agent="+agent, n.Token, "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n", key)
		for right, wrong := range map[string]string{
			"HTTP/1.1": "HTTP/1.0", "Connection: Upgrade": "Connection: keep-alive", "Version: 13": "Version: 8",
			key: "", "AAAA==": "==", "Upgrade: websocket\r\n": "Upgrade: websocket\r\n" + key,
		} {
			wantRefusal(t, replyOn(t, send(t, n, strings.Replace(good, right, wrong, 1))), problem.InvalidRequest, "handshake")
		}
	}
	tb.until(n, "ada alone to be seated", func(r observation.Room) bool { return len(r.Seats) == 1 })
	tb.sit(n)
	live.Send(passive(live.Turn().Observation, "key"))
	want(t, "the answer", live.Answer().Type, "accepted")
}

func TestHousePlayersAloneGiveWayToASessionOnAnotherNode(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, func(c *server.Config) { c.Timing.Heartbeat = 50 * time.Millisecond })
	other := n.Beside()
	// largestCommit has the house play about 180 Transitions, which need only one commit on an idle server.
	largestCommit := func() (rows int) {
		tb := houseRoom(t, n, 20).finished(n)
		sql(t, n, `SELECT count(*) FROM transitions WHERE room_id = `+tb.id()+` GROUP BY xmin::text ORDER BY 1 DESC LIMIT 1`, &rows)
		return rows
	}
	want(t, "the house plays at full speed", largestCommit() > 100, true)
	testenv.Eventually(t, "the house to give way", func() bool {
		var session struct{ ID string }
		other.JSON(http.MethodPost, "/v1/sessions", n.Token, aSession, &session)
		other.JSON(http.MethodPost, "/v1/sessions/"+session.ID+"/actions", n.Token, servertest.Act(`{"type":"bet","amount":2}`, 1, "key"), nil)
		return largestCommit() < 50
	})
}
