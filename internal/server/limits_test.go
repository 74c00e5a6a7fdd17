package server_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/base/limits"
	"cardroom/internal/contract/problem"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

// limitCases has, for each limit, a low value and what a client then meets.
var limitCases = map[string]struct {
	low  any
	meet func(*testing.T, *node, *table)
}{
	"MessageBytes": {200, func(t *testing.T, n *node, tb *table) {
		big := servertest.Act(`{"type":"fold"}`, 1, strings.Repeat("k", 200))
		s := tb.sit(n).dial(n, "/play?agent=ada")
		wantRefusal(t, n.Do(http.MethodPost, tb.path+"/actions?agent=ada", n.Token, big), problem.InvalidRequest, "200 bytes")
		s.Send(big)
		want(t, "the close code", s.Closed().Code, websocket.StatusMessageTooBig)
		tb.play(n, 1)
	}},
	"FrameBytes": {100, func(t *testing.T, n *node, tb *table) {
		s := n.DialShared("agent=ada", n.Token)
		s.Send(fmt.Sprintf("%-98s", tb.in(sitMessage)))
		tb.wantOpened(s)
		s.Send(fmt.Sprintf("%-99s", tb.in(observeNow)))
		want(t, "the close code", s.Closed().Code, websocket.StatusMessageTooBig)
	}},
	"SocketSeats": {1, func(t *testing.T, n *node, tb *table) {
		meetSeatLimit(t, n, tb, "--max-socket-seats")
	}},
	"BodyBytes": {100, func(t *testing.T, n *node, _ *table) {
		n.Room(n.Token, `{}`+strings.Repeat(" ", 98))
		wantRefusal(t, n.Do(http.MethodPost, "/v1/rooms", n.Token, `{}`+strings.Repeat(" ", 99)), problem.InvalidRequest, "100 bytes")
		for _, path := range []string{"/mcp", "/oauth/register", "/oauth/token"} {
			reply := n.Do(http.MethodPost, path, n.Token, strings.Repeat(" ", 101))
			want(t, path+" names the limit", strings.Contains(string(reply.Body), "100 bytes"), true)
		}
	}},
	"Nesting": {4, func(t *testing.T, n *node, tb *table) {
		const deep = `{"type":"act","name":[[[[[1]]]]]}`
		wantRefusal(t, n.Do(http.MethodPost, "/v1/rooms", n.Token, deep), problem.InvalidRequest, "4")
		want(t, "a deep registration", strings.Contains(string(n.Do(http.MethodPost, "/oauth/register", "", deep).Body), "nests"), true)
		answer, err := answerOn(tb.dial(n, "/play?agent=ada"), deep)
		must(t, err)
		want(t, answer.Error.Detail, strings.Contains(answer.Error.Detail, "nest"), true)
	}},
	"Connections": {3, func(t *testing.T, n *node, tb *table) {
		fillConnections(t, n, tb, "--max-connections")
	}},
	"AddressConnections": {3, func(t *testing.T, n *node, tb *table) {
		fillConnections(t, n, tb, "--max-address-connections")
	}},
	"Sockets": {2, func(t *testing.T, n *node, tb *table) {
		tb.watch(n)
		_, refusal := n.TryDial(tb.path+"/watch", "")
		wantWait(t, refusal, "spectators have their half")
		tb.dial(n, "/play?agent=ada")
		_, refusal = n.TryDial(tb.path+"/play?agent=bo", n.Token)
		wantWait(t, refusal, "--max-sockets")
	}},
	"Workers": {1, func(t *testing.T, n *node, tb *table) {
		holdCalls(t, n, 1)
		tb.view(n) // A call that is stuck does not keep the only worker.
	}},
	"BulkCalls": {8, func(t *testing.T, n *node, tb *table) {
		send(t, n, strings.Repeat(request("/openapi.json", ""), 300)) // The replies are never read.
		var reply servertest.Reply
		testenv.Eventually(t, "a refusal", func() bool {
			reply = n.Do(http.MethodGet, "/v1/rooms", "", nil)
			return reply.Status != http.StatusOK
		})
		wantWait(t, reply, "--max-bulk-calls")
		tb.view(n) // An Owner at the same address has a share of their own, even on a public route.
	}},
	"WaitingCalls": {8, func(t *testing.T, n *node, _ *table) {
		holdCalls(t, n, 8)
		send(t, n, request("/v1/me", n.Token))
		untilMetric(t, n, "cardroom_waiting_calls", 1)
		wantWait(t, n.Do(http.MethodGet, "/v1/rooms", n.Token, nil), "--max-waiting-calls")
		page := replyOn(t, send(t, n, request("/", n.Token, "Accept: text/html\r\n")))
		wantWait(t, page, "One moment")
	}},
	"AddressSockets": {2, func(t *testing.T, n *node, tb *table) {
		first := tb.watch(n)
		_ = tb.dial(n, "/play?agent=ada")
		_, refusal := n.TryDial(tb.path+"/watch", "")
		wantRefusal(t, refusal, problem.LimitReached, "this address has 2")
		_ = first.CloseNow()
		testenv.Eventually(t, "room for another", func() bool {
			s, _ := n.TryDial(tb.path+"/watch", "")
			return s != nil
		})
	}},
	"OwnerSockets": {1, func(t *testing.T, n *node, tb *table) {
		tb.dial(n, "/play?agent=ada")
		_, refusal := n.TryDial(tb.path+"/play?agent=bo", n.Token)
		wantRefusal(t, refusal, problem.LimitReached, "you have 1")
		n.Dial(tb.path+"/play?agent=cy", n.Owner("another", "cy"))
	}},
	"Storage": {limits.Size(1), func(t *testing.T, n *node, _ *table) {
		wantRefusal(t, untilRefused(t, n, http.MethodPost, "/v1/rooms", n.Token, `{}`), problem.LimitReached, "--max-storage")
	}},
	"Rooms": {1, func(t *testing.T, n *node, tb *table) {
		wantRefusal(t, n.Do(http.MethodPost, "/v1/rooms", n.Token, `{}`), problem.LimitReached, "1 unfinished")
		n.Room(n.Owner("another"), `{}`)
		tb.insist(n, http.MethodDelete, "", nil, nil)
		n.Room(n.Token, `{}`)
	}},
	"Agents": {2, func(t *testing.T, n *node, _ *table) {
		wantRefusal(t, n.Do(http.MethodPost, "/v1/agents", n.Token, `{"name":"cy"}`), problem.LimitReached, "2")
		n.Agents(n.Token, "ada") // it has that one already
	}},
	"Sessions": {1, func(t *testing.T, n *node, _ *table) {
		var open struct{ ID string }
		n.JSON(http.MethodPost, "/v1/sessions", n.Token, `{"agent":"ada","game":"blackjack"}`, &open)
		const another = `{"agent":"bo","game":"blackjack"}`
		wantRefusal(t, n.Do(http.MethodPost, "/v1/sessions", n.Token, another), problem.LimitReached, "1")
		n.JSON(http.MethodDelete, "/v1/sessions/"+open.ID, n.Token, nil, nil)
		n.JSON(http.MethodPost, "/v1/sessions", n.Token, another, nil)
	}},
	"Rejections": {1, func(t *testing.T, n *node, tb *table) {
		tb.sit(n)
		var reply servertest.Reply
		testenv.Eventually(t, "a rate limit", func() bool {
			reply = n.Do(http.MethodPost, tb.path+"/actions?agent=ada", n.Token, `nonsense`)
			return reply.Status == http.StatusTooManyRequests
		})
		wantRefusal(t, reply, problem.RateLimited, "retry_after_ms")
		tb.play(n, 1) // a legal action is never limited
	}},
	"UnknownCodes": {1, func(t *testing.T, n *node, tb *table) {
		wantRefusal(t, n.Do(http.MethodGet, "/v1/rooms/00000000", "", nil), problem.NotFound, "")
		wantRefusal(t, n.Do(http.MethodGet, "/v1/rooms/00000001", "", nil), problem.RateLimited, "--max-unknown-codes")
		tb.view(n) // it was given this code
	}},
	"SignInSteps": {1, func(t *testing.T, n *node, _ *table) {
		want(t, "a first step", n.Do(http.MethodGet, "/signin/link?code=x", "", nil).Status, http.StatusUnauthorized)
		wantWait(t, n.Do(http.MethodGet, "/signin/oidc", "", nil), "attempts to sign in")
	}},
	"Registrations": {1, func(t *testing.T, n *node, _ *table) {
		const client = `{"redirect_uris":["http://127.0.0.1/callback"]}`
		n.JSON(http.MethodPost, "/oauth/register", "", client, nil)
		wantWait(t, n.Do(http.MethodPost, "/oauth/register", "", client), "OAuth registrations")
	}},
	"Reports": {1, func(t *testing.T, n *node, _ *table) {
		unlock := lockTable(t, n, "sessions") // so that whichever report comes first goes on
		replies := make(chan servertest.Reply, 2)
		for _, token := range []string{"", n.Token} {
			go func() { replies <- n.Do(http.MethodGet, "/v1/agents/ada/report", token, nil) }()
		}
		wantWait(t, <-replies, "as many reports as it can")
		unlock()
		want(t, "the other report", (<-replies).Status, http.StatusOK)
	}},
	"PageSize": {3, func(t *testing.T, n *node, tb *table) {
		var page struct{ Items []json.RawMessage }
		tb.sit(n).insist(n, http.MethodGet, "/events", nil, &page)
		want(t, "items in a page", len(page.Items), 3)
		wantRefusal(t, n.Do(http.MethodGet, tb.path+"/events?limit=4", "", nil), problem.InvalidRequest, "from 1 to 3")
	}},
	"HeaderTimeout": {2 * time.Second, func(t *testing.T, n *node, _ *table) {
		const head = " HTTP/1.1\r\nHost: localhost\r\n"
		slowHeaders := send(t, n, "GET /healthz"+head)
		slowBody := send(t, n, "POST /v1/rooms"+head+"Authorization: Bearer "+n.Token+"\r\nContent-Length: 9\r\n\r\n{")
		unreadBody := send(t, n, "GET /healthz"+head+"Content-Length: 9\r\n\r\n{")
		want(t, "slow headers are served", strings.Contains(untilClosed(t, slowHeaders), "200 OK"), false)
		want(t, "a slow body is told why", strings.Contains(untilClosed(t, slowBody), "did not arrive whole within 2s"), true)
		untilClosed(t, unreadBody)
	}},
	"WriteTimeout": {200 * time.Millisecond, func(t *testing.T, n *node, tb *table) {
		s := tb.sit(n).dial(n, "/play?agent=bo&text=true")
		testenv.Eventually(t, "a seat that never reads to be closed", func() bool {
			for range 500 {
				_ = s.Write(t.Context(), websocket.MessageText, []byte(`{"type":"observe"}`))
			}
			return strings.Contains(string(n.Do(http.MethodGet, "/metrics", "", nil).Body), "cardroom_sockets 0")
		})
		tb.play(n, 2) // it has kept its seat

		for _, path := range []string{"/v1/games", "/docs", "/openapi.json", "/static/pages/table.js"} {
			conn := send(t, n, "")
			err := error(nil)
			for err == nil { // it asks and asks, and never reads
				_, err = io.WriteString(conn, "GET "+path+" HTTP/1.1\r\nHost: localhost\r\n\r\n")
			}
			want(t, "the node kept waiting to write "+path, errors.Is(err, os.ErrDeadlineExceeded), false)
		}
	}},
	"PingInterval": {50 * time.Millisecond, func(t *testing.T, n *node, tb *table) {
		conn := send(t, n, "GET "+tb.path+"/watch?after=0 HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
			"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
		const ping = 0x89
		b := make([]byte, 1)
		for pings := 0; pings < 3; { // though it answers none
			_, err := conn.Read(b)
			must(t, err)
			if b[0] == ping {
				pings++
			}
		}
	}},
}

func TestEveryLimit(t *testing.T) {
	t.Parallel()
	for field := range reflect.TypeFor[limits.Limits]().Fields() {
		t.Run(field.Name, func(t *testing.T) {
			t.Parallel()
			c, ok := limitCases[field.Name]
			if !ok {
				t.Fatal("this limit has no case")
			}
			n := servertest.Start(t, func(config *server.Config) {
				reflect.ValueOf(&config.Limits).Elem().FieldByIndex(field.Index).Set(reflect.ValueOf(c.low))
			})
			c.meet(t, n, newTable(t, n, `{"seats":2,"turn_ms":600000}`))
		})
	}
}

func wantWait(t *testing.T, r servertest.Reply, mentions string) {
	t.Helper()
	if r.Status != http.StatusTooManyRequests || r.Header.Get("Retry-After") == "" || !strings.Contains(string(r.Body), mentions) {
		t.Fatalf("got %d %v %s, want 429 with Retry-After that mentions %q", r.Status, r.Header, r.Body, mentions)
	}
}

// send writes the beginning of a request, on a connection of its own.
func send(t *testing.T, n *node, text string) net.Conn {
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", n.Config.Listen)
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	_, err = io.WriteString(conn, text)
	must(t, err)
	return conn
}

func untilClosed(t *testing.T, conn net.Conn) string {
	reply, err := io.ReadAll(conn)
	must(t, err)
	return string(reply)
}

func TestOnlyATrustedProxyNamesTheClient(t *testing.T) {
	t.Parallel()
	for proxy, statuses := range map[string]string{"127.0.0.1": "404 404 429 ", "10.0.0.0/8": "404 429 429 "} {
		n := servertest.Start(t, func(c *server.Config) {
			c.TrustedProxies = []string{proxy}
			c.Limits.UnknownCodes = 1
		})
		got := ""
		// The last is the first client again, claiming to be a third.
		for _, forwarded := range []string{"192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"} {
			request := "GET /v1/rooms/00000000 HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nX-Forwarded-For: %s\r\n\r\n"
			got += strings.Fields(untilClosed(t, send(t, n, fmt.Sprintf(request, forwarded))))[1] + " "
		}
		want(t, "trusting "+proxy, got, statuses)
	}
}
