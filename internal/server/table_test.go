package server_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
	"cardroom/room/holdem"
)

func TestMain(m *testing.M) {
	testenv.RaiseParallel()
	m.Run()
}

type node = servertest.Node

// table is a Room in which the Agents ada and bo, of one Owner, may sit.
type table struct {
	t                 *testing.T
	code, path, token string
}

func newTable(t *testing.T, n *node, settings string) *table {
	t.Helper()
	n.Agents(n.Token, "ada", "bo")
	code := n.Room(n.Token, settings)
	return &table{t: t, code: code, path: "/v1/rooms/" + code, token: n.Token}
}

// insist repeats a call that is unavailable, as a client would. Load alone can make it so.
func (tb *table) insist(n *node, method, route string, body, out any) {
	tb.t.Helper()
	var reply servertest.Reply
	testenv.Eventually(tb.t, method+" "+route, func() bool {
		reply = n.Do(method, tb.path+route, tb.token, body)
		return reply.Status != http.StatusServiceUnavailable
	})
	if reply.Status >= http.StatusMultipleChoices || out != nil && json.Unmarshal(reply.Body, out) != nil {
		tb.t.Fatalf("%s %s: %d %s", method, route, reply.Status, reply.Body)
	}
}

// sit seats ada and then bo, which wakes the Room on that node and deals. Ada is to act.
func (tb *table) sit(n *node) *table {
	tb.t.Helper()
	tb.insist(n, http.MethodPost, "/seats", `{"agent":"ada"}`, nil)
	tb.insist(n, http.MethodPost, "/seats", `{"agent":"bo"}`, nil)
	return tb
}

func (tb *table) observe(n *node, agent string) (o observation.Observation) {
	tb.t.Helper()
	tb.insist(n, http.MethodGet, "/observation?agent="+agent, nil, &o)
	return o
}

func (tb *table) view(n *node) (room observation.Room) {
	tb.t.Helper()
	tb.insist(n, http.MethodGet, "", nil, &room)
	return room
}

func (tb *table) until(n *node, what string, test func(observation.Room) bool) {
	tb.t.Helper()
	testenv.Eventually(tb.t, what, func() bool { return test(tb.view(n)) })
}

func passive(o observation.Observation, key string) string {
	if _, free := o.Choice(holdem.Check); free {
		return servertest.Act(`{"type":"check"}`, o.Version, key)
	}
	return servertest.Act(`{"type":"call"}`, o.Version, key)
}

// play checks or calls over HTTP, for whoever is to act, so many times.
func (tb *table) play(n *node, actions int) {
	tb.t.Helper()
	for range actions {
		agent := []string{"ada", "bo"}[*tb.observe(n, "ada").ToAct]
		tb.insist(n, http.MethodPost, "/actions?agent="+agent, passive(tb.observe(n, agent), rand.Text()), nil)
	}
}

func (tb *table) dial(n *node, route string) (s *servertest.Socket) {
	tb.t.Helper()
	testenv.Eventually(tb.t, "a socket for "+route, func() bool {
		var refusal servertest.Reply
		s, refusal = n.TryDial(tb.path+route, tb.token)
		if s == nil && refusal.Code() != string(problem.Unavailable) {
			tb.t.Fatalf("dialling %s: %d %s", route, refusal.Status, refusal.Body)
		}
		return s != nil
	})
	return s
}

// spectator is a public stream from the beginning.
type spectator struct {
	*servertest.Socket
	seq int64
}

func (tb *table) watch(n *node) *spectator { return &spectator{Socket: tb.dial(n, "/watch?after=0")} }

// catchUp reads to the Room's latest event, and insists on every one before it.
func (tb *table) catchUp(n *node, spectators ...*spectator) {
	tb.t.Helper()
	head := tb.view(n).Seq
	for _, s := range spectators {
		for s.seq < head {
			for _, e := range s.Next().Events {
				s.seq++
				want(tb.t, "the next seq", e.Seq, s.seq)
			}
		}
	}
}

func (tb *table) timeOuts(n *node) int {
	var page wire.Page[observation.Event, int64]
	tb.insist(n, http.MethodGet, "/events?limit=1000", nil, &page)
	return len(slices.DeleteFunc(page.Items, func(e observation.Event) bool { return e.TimedOut == nil || !*e.TimedOut }))
}

// sql runs a statement on a node's database, and scans its row if it is given anywhere to.
func sql(t *testing.T, n *node, statement string, out ...any) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), n.Config.Store.DatabaseURL)
	must(t, err)
	defer conn.Close(t.Context())
	if len(out) > 0 {
		must(t, conn.QueryRow(t.Context(), statement).Scan(out...))
		return
	}
	_, err = conn.Exec(t.Context(), statement)
	must(t, err)
}

// lockTable makes every use of a table in a node's database wait, until unlock.
func lockTable(t *testing.T, n *node, name string) (unlock func()) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), n.Config.Store.DatabaseURL)
	must(t, err)
	unlock = func() { _ = conn.Close(t.Context()) }
	t.Cleanup(unlock)
	_, err = conn.Exec(t.Context(), "BEGIN; LOCK TABLE "+name)
	must(t, err)
	return unlock
}

func (tb *table) id() string { return fmt.Sprintf("(SELECT id FROM rooms WHERE code = '%s')", tb.code) }

func withRedis(url string) func(*server.Config) { return func(c *server.Config) { c.RedisURL = url } }

func withDatabase(url string) func(*server.Config) {
	return func(c *server.Config) { c.Store.DatabaseURL = url }
}

// withQuickFeeds is for a test that waits for a feed to poll, or for presence to be announced again.
func withQuickFeeds(c *server.Config) {
	c.Timing.Watch = 100 * time.Millisecond
	c.Timing.Presence = time.Second
}

// logs keeps all that a node logs.
type logs struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logs) keep(c *server.Config) {
	c.Stderr = l
	c.LogLevel = "debug"
}

func (l *logs) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logs) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func wantRefusal(t *testing.T, r servertest.Reply, code problem.Code, mentions string) {
	t.Helper()
	if r.Code() != string(code) || !bytes.Contains(r.Body, []byte(mentions)) {
		t.Fatalf("got %d %s, want %s that mentions %q", r.Status, r.Body, code, mentions)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
