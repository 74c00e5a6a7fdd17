package pages_test

import (
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"
)

// rewinder plays a server whose Postgres goes backwards. It passes a browser's
// calls on to another Room, which stands for another history of the first.
type rewinder struct {
	URL string

	mu    sync.Mutex
	to    string
	conns []net.Conn // to the node
}

func newRewinder(t *testing.T, node, code string) *rewinder {
	target, err := url.Parse(node)
	if err != nil {
		t.Fatal(err)
	}
	r := &rewinder{to: code}
	server := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(call *httputil.ProxyRequest) {
			r.mu.Lock()
			defer r.mu.Unlock()
			call.SetURL(target)
			call.Out.Host = call.In.Host
			call.Out.URL.Path = strings.Replace(call.Out.URL.Path, code, r.to, 1)
		},
		Transport: &http.Transport{DisableKeepAlives: true, DialContext: r.dial},
		ErrorLog:  log.New(io.Discard, "", 0),
	})
	t.Cleanup(server.Close)
	r.URL = server.URL
	return r
}

func (r *rewinder) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.conns = append(r.conns, conn)
	return conn, nil
}

func (r *rewinder) switchTo(code string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.to = code
	for _, conn := range r.conns {
		conn.Close()
	}
}

func TestTheTableFollowsAServerThatWentBackwards(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	b.expect("ERR_", "502")
	settings := object{"house": []string{"caller"}, "turn_ms": 600_000}
	lost := node.Room(token, settings)
	front := newRewinder(t, node.URL, lost)
	b.open(front.URL + "/rooms/" + lost)
	b.sit("ada")
	b.see("#prompt", "Your turn")
	b.click("#stay")
	const myTurnWithBoard = `document.querySelector("#controls.turn") && document.querySelectorAll(".board .card").length === %s`
	b.until(myTurnWithBoard, 3)

	kept := node.Room(token, settings)
	node.JSON(http.MethodPost, "/v1/rooms/"+kept+"/seats", token, object{"agent": "ada"}, nil)
	front.switchTo(kept)
	b.see("#log", "The server lost its latest moves")
	b.until(myTurnWithBoard, 0)
	b.click("#stay")
	b.until(myTurnWithBoard, 3)

	front.switchTo("AAAAAAAA")
	b.see(".felt .message", "This Room no longer exists")
}

func TestTheCountdownIgnoresTheBrowsersClock(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	code := node.Room(token, object{"house": []string{"caller"}, "turn_ms": 600_000})
	node.JSON(http.MethodPost, "/v1/rooms/"+code+"/seats", token, object{"agent": "ada"}, nil)
	b.open(node.URL + "/rooms/" + code)
	// The page asks for the view again every few seconds, and sets its countdown from the answer.
	eval[any](b, `{
		const now = Date.now, realFetch = fetch;
		Date.now = () => now() + 40_000;
		window.fetch = (...args) => realFetch(...args).finally(() => (window.fetches = (window.fetches ?? 0) + 1));
		true
	}`)
	b.until(`window.fetches >= 3`)
	share := eval[float64](b, `Number(document.querySelector(".acting [style*='--left']").style.getPropertyValue("--left"))`)
	var view struct {
		RemainingMS float64 `json:"remaining_ms"`
	}
	node.JSON(http.MethodGet, "/v1/rooms/"+code, "", nil, &view)
	if shown := share * 600_000; shown < view.RemainingMS-15_000 || shown > view.RemainingMS+15_000 {
		t.Errorf("the page shows %.0f ms, and the server has %.0f", shown, view.RemainingMS)
	}
}
