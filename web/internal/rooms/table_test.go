package rooms_test

import (
	"fmt"
	"net/http"
	"testing"

	"cardroom/internal/contract/wire"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
	"cardroom/room/holdem"
)

const (
	fold  = `{"type":"fold"}`
	check = `{"type":"check"}`
	call  = `{"type":"call"}`
)

type (
	message  = servertest.Message
	roomView = observation.Room
)

func TestMain(m *testing.M) {
	testenv.RaiseParallel()
	m.Run()
}

var act = servertest.Act

// table is a Room on a node, with two Owners who each have an Agent of their own name.
type table struct {
	*servertest.Caller
	t      *testing.T
	node   *servertest.Node
	path   string
	tokens map[string]string
}

func newTable(t *testing.T, settings string, options ...func(*server.Config)) *table {
	t.Helper()
	n := servertest.Start(t, options...)
	tokens := map[string]string{"ada": n.Owner("owner-of-ada", "ada"), "bo": n.Owner("owner-of-bo", "bo")}
	return &table{Caller: n.Caller, t: t, node: n, tokens: tokens, path: "/v1/rooms/" + n.Room(n.Token, settings)}
}

// seat connects an Agent. The first to do so has the button, and heads-up the first turn.
func (tb *table) seat(agent string) *servertest.Socket {
	tb.t.Helper()
	return tb.Dial(tb.path+"/play?accept_known_seed=true&agent="+agent, tb.tokens[agent])
}

func (tb *table) as(agent, method, route string, body any) servertest.Reply {
	tb.t.Helper()
	return tb.Do(method, tb.path+route+"?agent="+agent, tb.tokens[agent], body)
}

func (tb *table) view() (room observation.Room) {
	tb.t.Helper()
	tb.JSON(http.MethodGet, tb.path, "", nil, &room)
	return room
}

func (tb *table) until(what string, test func(observation.Room) bool) {
	tb.t.Helper()
	testenv.Eventually(tb.t, what, func() bool { return test(tb.view()) })
}

func isFinished(r observation.Room) bool { return r.Status == observation.Finished }

func (tb *table) events() []observation.Event {
	tb.t.Helper()
	return allPages[observation.Event](tb, "/events?limit=1000", "")
}

func (tb *table) audit(agent string) []observation.AuditItem {
	tb.t.Helper()
	return allPages[observation.AuditItem](tb, "/audit?limit=7&agent="+agent, tb.tokens[agent])
}

func allPages[Item any](tb *table, route, token string) (items []Item) {
	tb.t.Helper()
	for after := new(int64(0)); after != nil; {
		var page wire.Page[Item, int64]
		tb.JSON(http.MethodGet, fmt.Sprintf("%s%s&after=%d", tb.path, route, *after), token, nil, &page)
		items = append(items, page.Items...)
		after = page.Next
	}
	return items
}

func passive(m servertest.Message) string {
	if _, free := m.Choice(holdem.Check); free {
		return check
	}
	return call
}

// playOut answers every turn until the socket closes, and sends the close code when it has.
func playOut(t testing.TB, s *servertest.Socket, choose func(servertest.Message) string) <-chan int {
	closed := make(chan int, 1)
	go func() {
		for {
			m, err := s.TryNext()
			if err != nil {
				closed <- int(servertest.CloseOf(err).Code)
				return
			}
			if len(m.Legal) > 0 {
				_ = s.Write(t.Context(), 1, []byte(act(choose(m), m.Version, fmt.Sprint("secret-key-", m.Version))))
			}
		}
	}()
	return closed
}

// follow reads a public stream to its end, insisting on every seq after the given one, and returns the last.
func follow(t *testing.T, s *servertest.Socket, seq int64) (int64, int) {
	t.Helper()
	for {
		m, err := s.TryNext()
		if err != nil {
			return seq, int(servertest.CloseOf(err).Code)
		}
		s.Received = nil
		for _, e := range m.Events {
			seq++
			if e.Seq != seq {
				t.Fatalf("got event %d where %d was due", e.Seq, seq)
			}
		}
	}
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func wantRejected(t *testing.T, m servertest.Message, code string) {
	t.Helper()
	if m.Error == nil {
		t.Fatalf("got %s, want a rejection with %s", m.Type, code)
	}
	want(t, m.Error.Detail, string(m.Error.Code), code)
}
