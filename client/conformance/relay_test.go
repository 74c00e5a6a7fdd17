package conformance

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
)

// A relay stands between a client and the real server, and injects faults. Each hook is
// optional, runs under the lock, and returns true to keep the call or message from being passed on.
type relay struct {
	onCall    func(http.ResponseWriter, *http.Request) bool
	onMessage func(*socketPair, message) bool // in either direction

	mu      sync.Mutex
	server  http.Handler
	pairs   []*socketPair
	history []message
}

type message struct {
	Type string
	Key  string `json:"idempotency_key"`
	text string
}

// count is how many messages of one type are in a frame of a shared socket.
func (m message) count(kind string) int { return strings.Count(m.text, `"type":"`+kind+`"`) }

// A socketPair is the two connections of one relayed socket.
type socketPair struct {
	client, server *websocket.Conn
	silent         atomic.Bool // whether nothing reaches the client any more, not even a pong
}

func (pair *socketPair) cut() {
	pair.client.CloseNow()
	pair.server.CloseNow()
}

// reject answers in the server's place.
func (pair *socketPair) reject(m message, why *problem.Error) {
	text, _ := json.Marshal(attempt.Outcome{Key: m.Key, Err: why}.Message())
	pair.tellClient(string(text))
}

func (pair *socketPair) tellClient(text string) {
	_ = pair.client.Write(context.Background(), websocket.MessageText, []byte(text))
}

// through makes the table's programs go through a relay.
func (tb *table) through(r *relay) *relay {
	target, err := url.Parse(tb.URL)
	must(tb.t, err)
	r.server = &httputil.ReverseProxy{Rewrite: func(p *httputil.ProxyRequest) { p.SetURL(target) }}
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, call *http.Request) {
		r.mu.Lock()
		handled := r.onCall != nil && r.onCall(w, call)
		r.mu.Unlock()
		switch {
		case handled:
		case isUpgrade(call):
			r.socket(w, call, tb.URL)
		default:
			r.server.ServeHTTP(w, call)
		}
	}))
	tb.t.Cleanup(func() {
		r.cutAll()
		front.Close()
	})
	tb.via = front.URL
	return r
}

func isUpgrade(call *http.Request) bool { return call.Header.Get("Upgrade") != "" }

func (r *relay) socket(w http.ResponseWriter, call *http.Request, target string) {
	options := &websocket.DialOptions{HTTPHeader: http.Header{"Authorization": call.Header["Authorization"]}}
	server, refusal, err := websocket.Dial(call.Context(), target+call.URL.RequestURI(), options)
	if err != nil && refusal != nil {
		w.WriteHeader(refusal.StatusCode)
		_, _ = io.Copy(w, refusal.Body)
	}
	if err != nil {
		return
	}
	pair := &socketPair{server: server}
	answerPing := func(context.Context, []byte) bool { return !pair.silent.Load() }
	client, err := websocket.Accept(w, call, &websocket.AcceptOptions{OnPingReceived: answerPing})
	if err != nil {
		server.CloseNow()
		return
	}
	server.SetReadLimit(-1)
	pair.client = client
	r.mu.Lock()
	r.pairs = append(r.pairs, pair)
	r.mu.Unlock()
	go r.pump(pair, client, server)
	r.pump(pair, server, client)
}

func (r *relay) pump(pair *socketPair, from, to *websocket.Conn) {
	for {
		kind, data, err := from.Read(context.Background())
		if pair.silent.Load() {
			if err != nil {
				return
			}
			continue
		}
		if code := websocket.CloseStatus(err); code > 0 {
			_ = to.Close(code, "relayed")
		}
		if err != nil {
			pair.cut()
			return
		}
		m := message{text: string(data)}
		_ = json.Unmarshal(data, &m)
		r.mu.Lock()
		r.history = append(r.history, m)
		handled := r.onMessage != nil && r.onMessage(pair, m)
		r.mu.Unlock()
		if !handled {
			_ = to.Write(context.Background(), kind, data)
		}
	}
}

// cutAll drops every socket without a word.
func (r *relay) cutAll() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, pair := range r.pairs {
		pair.cut()
	}
}

// silenceAll leaves every socket open, but lets nothing more through, as if the server had frozen.
func (r *relay) silenceAll() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, pair := range r.pairs {
		pair.silent.Store(true)
	}
}

// sockets is how many have been opened.
func (r *relay) sockets() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.pairs)
}

// framesWith lists how many messages of one type each frame of a shared socket has had, leaving out those with none.
func (r *relay) framesWith(kind string) (counts []int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, m := range r.history {
		if count := m.count(kind); count > 0 {
			counts = append(counts, count)
		}
	}
	return counts
}

// seen lists the messages of one type so far, as they were sent.
func (r *relay) seen(kind string) (texts []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, m := range r.history {
		if m.Type == kind {
			texts = append(texts, m.text)
		}
	}
	return texts
}

// first is a hook that makes trouble with the first n messages of one type.
func first(n int, kind string, trouble func(*socketPair, message)) func(*socketPair, message) bool {
	return func(pair *socketPair, m message) bool {
		if m.Type != kind || n == 0 {
			return false
		}
		n--
		trouble(pair, m)
		return true
	}
}

func cut(pair *socketPair, _ message) { pair.cut() }

func refuse(w http.ResponseWriter, why *problem.Error) {
	w.WriteHeader(why.Status())
	_ = json.NewEncoder(w).Encode(why)
}
