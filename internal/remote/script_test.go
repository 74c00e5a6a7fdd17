package remote

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/problem"
)

// scripted serves the nth request with the nth handler, to stage faults that a
// real server shows only by chance. Any request beyond those fails the test.
func scripted(t *testing.T, handlers ...http.HandlerFunc) (context.Context, *Server) {
	var served atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n := int(served.Add(1))
		if n <= len(handlers) {
			handlers[n-1](w, r)
			return
		}
		t.Errorf("one request too many: %s %s", r.Method, r.URL)
		w.WriteHeader(http.StatusTeapot)
	}))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(func() {
		cancel()
		server.Close()
		if n := int(served.Load()); n < len(handlers) {
			t.Errorf("%d requests came, of %d", n, len(handlers))
		}
	})
	return ctx, New(server.URL+"/", "secret")
}

func refuse(e *problem.Error) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(e.Status())
		_ = json.NewEncoder(w).Encode(e)
	}
}

func answer(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
}

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

// peer is the server's end of a socket, which drops when its script returns.
type peer struct {
	t     *testing.T
	conn  *websocket.Conn
	query string
}

func socket(t *testing.T, script func(*peer)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			t.Error(err)
			return
		}
		defer conn.CloseNow()
		script(&peer{t: t, conn: conn, query: r.URL.RawQuery})
	}
}

func (p *peer) send(format string, args ...any) {
	if err := p.conn.Write(context.Background(), websocket.MessageText, fmt.Appendf(nil, format, args...)); err != nil {
		p.t.Error(err)
	}
}

func (p *peer) turn(version int) {
	p.send(`{"type":"observation","version":%d,"legal":[{"type":"check"}]}`, version)
}

func (p *peer) accept(r received) { p.send(`{"type":"accepted","idempotency_key":%q}`, r.Key) }

func (p *peer) reject(r received, e *problem.Error) {
	body, _ := json.Marshal(e)
	p.send(`{"type":"rejected","idempotency_key":%q,"error":%s}`, r.Key, body)
}

func (p *peer) close(code websocket.StatusCode) { _ = p.conn.Close(code, "scripted") }

type received struct {
	Type    string `json:"type"`
	Version int64  `json:"expected_version"`
	Key     string `json:"idempotency_key"`
	Room    string `json:"room"`
	Rejoin  bool   `json:"rejoin"`
}

func (p *peer) expect(kind string, version int64) (r received) {
	_, data, err := p.conn.Read(context.Background())
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err != nil || r.Type != kind || r.Version != version {
		p.t.Errorf("want %s at version %d, got %s (%v)", kind, version, data, err)
	}
	return r
}
