//go:build faults

package faults

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/problem"
)

const (
	// callTimeout is longer than a takeover, since a call may have to wait for one.
	callTimeout = 5 * time.Second
	retryAfter  = 50 * time.Millisecond
)

// route is a client's way to the cluster. It stays with one node until that fails it.
type route struct {
	*crowd
	node int
}

func (c *crowd) newRoute() *route { return &route{crowd: c, node: rand.IntN(len(c.urls))} }

func (r *route) tryAnother() {
	r.node = (r.node + 1 + rand.IntN(len(r.urls)-1)) % len(r.urls)
	time.Sleep(retryAfter)
}

func (r *route) header() http.Header { return http.Header{"Authorization": {"Bearer " + r.token}} }

// dial returns nil only when the run is over.
func (r *route) dial(path string) *websocket.Conn {
	for ; r.ctx.Err() == nil; r.tryAnother() {
		ctx, cancel := context.WithTimeout(r.ctx, callTimeout)
		ws, _, err := websocket.Dial(ctx, r.urls[r.node]+path, &websocket.DialOptions{HTTPClient: r.client, HTTPHeader: r.header()})
		cancel()
		if err == nil {
			return ws
		}
	}
	return nil
}

func (r *route) call(timeout time.Duration, method, path, body string, header http.Header) (status int, reply []byte, err error) {
	ctx, cancel := context.WithTimeout(r.ctx, timeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, method, r.urls[r.node]+path, strings.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	req.Header = r.header()
	for name, values := range header {
		req.Header[name] = values
	}
	resp, err := r.client.Do(req)
	if err != nil {
		return 0, nil, err
	}
	defer resp.Body.Close()
	reply, err = io.ReadAll(resp.Body)
	return resp.StatusCode, reply, err
}

// retry repeats a call until it gets a final answer, or the run is over.
func (r *route) retry(method, path, body string, header http.Header) ([]byte, *problem.Error) {
	for ; r.ctx.Err() == nil; r.tryAnother() {
		status, reply, err := r.call(callTimeout, method, path, body, header)
		switch {
		case err != nil, status == http.StatusServiceUnavailable, status == http.StatusTooManyRequests:
		case status < http.StatusMultipleChoices:
			return reply, nil
		default:
			refusal := &problem.Error{Detail: string(reply)}
			_ = json.Unmarshal(reply, refusal)
			return nil, refusal
		}
	}
	return nil, problem.From(nil)
}

// read is the checker's GET. It tries a few times, since the load alone can make a node unavailable.
func (r *route) read(path string) (reply []byte, err error) {
	for range 10 {
		var status int
		status, reply, err = r.call(time.Minute, http.MethodGet, path, "", nil)
		if err == nil && status == http.StatusOK {
			return reply, nil
		}
		r.tryAnother()
		err = fmt.Errorf("GET %s: %d %s %v", path, status, reply, err)
	}
	return nil, err
}

// readAll reads a list to its end. The path must have a query.
func readAll[Item any](r *route, path string) (items []Item, err error) {
	for after := new(int64(0)); after != nil; {
		var page struct {
			Items []Item
			Next  *int64
		}
		reply, err := r.read(fmt.Sprintf("%s&after=%d", path, *after))
		if err == nil {
			err = json.Unmarshal(reply, &page)
		}
		if err != nil {
			return nil, err
		}
		items = append(items, page.Items...)
		after = page.Next
	}
	return items, nil
}
