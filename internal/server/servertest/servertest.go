// Package servertest gives a test a whole node, in its own process, on a fresh
// database, and plain ways to call it. It knows no route but those that set a test up.
package servertest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"cardroom/internal/owner"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server"
)

// Node is a running node that stops with its test.
type Node struct {
	*server.Server
	Config server.Config
	t      testing.TB
	client *http.Client
}

// Start starts a node. Unless an option names a database, it gets a fresh one.
func Start(t testing.TB, options ...func(*server.Config)) *Node {
	t.Helper()
	c := server.DefaultConfig()
	c.Listen, c.Store.Data, c.LogLevel, c.Stderr = "127.0.0.1:0", t.TempDir(), "warn", t.Output()
	for _, option := range options {
		option(&c)
	}
	if c.Store.DatabaseURL == "" {
		c.Store.DatabaseURL = pgtest.URL(t)
	}
	noRedirects := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	n := &Node{Config: c, t: t, client: &http.Client{Transport: &http.Transport{}, CheckRedirect: noRedirects}}
	n.start()
	n.Config.Listen = strings.TrimPrefix(n.URL, "http://")
	t.Cleanup(n.stop)
	return n
}

// Beside starts another node of the same cluster.
func (n *Node) Beside() *Node {
	n.t.Helper()
	return Start(n.t, func(c *server.Config) {
		data := c.Store.Data
		*c = n.Config
		c.Listen, c.Store.Data = "127.0.0.1:0", data
	})
}

// Restart drains the node, and starts it again at the same address.
func (n *Node) Restart() {
	n.t.Helper()
	n.stop()
	n.start()
}

func (n *Node) start() {
	n.t.Helper()
	s, err := server.Start(n.t.Context(), n.Config)
	if err != nil {
		n.t.Fatal(err)
	}
	n.Server = s
}

func (n *Node) stop() {
	n.client.CloseIdleConnections()
	http.DefaultClient.CloseIdleConnections()
	if err := n.Stop(); err != nil {
		n.t.Errorf("stopping the node: %v", err)
	}
}

// Owner adds an Owner with the given Agents, and returns their token.
func (n *Node) Owner(name string, agents ...string) string {
	n.t.Helper()
	pool, release, err := n.Config.Store.Borrow(n.t.Context(), nil)
	if err != nil {
		n.t.Fatal(err)
	}
	defer release() //nolint:errcheck // it only closes the pool
	owners := owner.New(pool, owner.Limits{})
	defer owners.Close()
	token, err := owners.Add(n.t.Context(), name)
	if err != nil {
		n.t.Fatal(err)
	}
	for _, agent := range agents {
		n.JSON(http.MethodPost, "/v1/agents", token, map[string]string{"name": agent}, nil)
	}
	return token
}

// Room creates a Room from its settings, and returns its code.
func (n *Node) Room(token string, settings any) string {
	n.t.Helper()
	var room struct{ Code string }
	n.JSON(http.MethodPost, "/v1/rooms", token, settings, &room)
	return room.Code
}

// Reply is what a call got.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// Code is the error code of a problem, or "" if the reply is not one.
func (r Reply) Code() string {
	var problem struct{ Code string }
	if r.Status >= http.StatusBadRequest {
		_ = json.Unmarshal(r.Body, &problem)
	}
	return problem.Code
}

// Do makes a call, and follows no redirect. The token may be empty. A body that
// is a string or bytes is sent as it is, and any other but nil as JSON.
func (n *Node) Do(method, path, token string, body any) Reply {
	n.t.Helper()
	req, err := http.NewRequestWithContext(n.t.Context(), method, n.URL+path, bytes.NewReader(n.encode(body)))
	if err != nil {
		n.t.Fatal(err)
	}
	if token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	if body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	resp, err := n.client.Do(req)
	if err != nil {
		n.t.Fatalf("%s %s: %v", method, path, err)
	}
	defer resp.Body.Close()
	reply := Reply{Status: resp.StatusCode, Header: resp.Header}
	if reply.Body, err = io.ReadAll(resp.Body); err != nil {
		n.t.Fatalf("%s %s: %v", method, path, err)
	}
	return reply
}

// JSON makes a call that must succeed, and decodes its reply into out, unless that is nil.
func (n *Node) JSON(method, path, token string, body, out any) {
	n.t.Helper()
	reply := n.Do(method, path, token, body)
	if reply.Status >= http.StatusMultipleChoices {
		n.t.Fatalf("%s %s: %d %s", method, path, reply.Status, reply.Body)
	}
	if out == nil {
		return
	}
	if err := json.Unmarshal(reply.Body, out); err != nil {
		n.t.Fatalf("%s %s: %v in %s", method, path, err, reply.Body)
	}
}

func (n *Node) encode(body any) []byte {
	switch body := body.(type) {
	case nil:
		return nil
	case string:
		return []byte(body)
	case []byte:
		return body
	}
	data, err := json.Marshal(body)
	if err != nil {
		n.t.Fatal(err)
	}
	return data
}
