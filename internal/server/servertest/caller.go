package servertest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"testing"
)

// Caller calls one node, and fails its test on anything unforeseen.
type Caller struct {
	t      testing.TB
	base   string
	client *http.Client
}

func newCaller(t testing.TB) *Caller {
	noRedirects := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Caller{t: t, client: &http.Client{Transport: &http.Transport{}, CheckRedirect: noRedirects}}
}

// CallerOf calls whatever is at an address, such as a proxy in front of some nodes.
func CallerOf(t testing.TB, url string, transport http.RoundTripper) *Caller {
	c := newCaller(t)
	c.base = url
	c.client.Transport = transport
	t.Cleanup(c.CloseIdleConnections)
	return c
}

// Agents registers Agents.
func (c *Caller) Agents(token string, names ...string) {
	c.t.Helper()
	for _, name := range names {
		c.JSON(http.MethodPost, "/v1/agents", token, map[string]string{"name": name}, nil)
	}
}

// Room creates a Room from its settings, and returns its code.
func (c *Caller) Room(token string, settings any) string {
	c.t.Helper()
	var room struct{ Code string }
	c.JSON(http.MethodPost, "/v1/rooms", token, settings, &room)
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
func (c *Caller) Do(method, path, token string, body any) Reply {
	c.t.Helper()
	header := http.Header{}
	if token != "" {
		header.Set("Authorization", "Bearer "+token)
	}
	if body != nil {
		header.Set("Content-Type", "application/json")
	}
	return c.DoWith(method, path, body, header)
}

// DoWith is like Do, with headers of the test's own choice.
func (c *Caller) DoWith(method, path string, body any, header http.Header) Reply {
	c.t.Helper()
	req, err := http.NewRequestWithContext(c.t.Context(), method, c.base+path, bytes.NewReader(c.encode(body)))
	if err != nil {
		c.t.Fatal(err)
	}
	req.Header = header
	resp, err := c.client.Do(req)
	if err != nil {
		c.t.Fatalf("%s %s: %v", method, path, err)
	}
	defer resp.Body.Close()
	reply := Reply{Status: resp.StatusCode, Header: resp.Header}
	reply.Body, err = io.ReadAll(resp.Body)
	if err != nil {
		c.t.Fatalf("%s %s: %v", method, path, err)
	}
	return reply
}

// JSON makes a call that must succeed, and decodes its reply into out, unless that is nil.
func (c *Caller) JSON(method, path, token string, body, out any) {
	c.t.Helper()
	reply := c.Do(method, path, token, body)
	if reply.Status >= http.StatusMultipleChoices {
		c.t.Fatalf("%s %s: %d %s", method, path, reply.Status, reply.Body)
	}
	if out == nil {
		return
	}
	if err := json.Unmarshal(reply.Body, out); err != nil {
		c.t.Fatalf("%s %s: %v in %s", method, path, err, reply.Body)
	}
}

func (c *Caller) encode(body any) []byte {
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
		c.t.Fatal(err)
	}
	return data
}

// CloseIdleConnections makes the next call open a connection of its own.
func (c *Caller) CloseIdleConnections() { c.client.CloseIdleConnections() }
