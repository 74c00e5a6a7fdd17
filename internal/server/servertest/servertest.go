// Package servertest gives a test a whole node, in its own process, on a fresh
// database, and plain ways to call it. It knows no route but those that set a test up.
package servertest

import (
	"net/http"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/auth/owner"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server"
)

// Node is a running node that stops with its test.
type Node struct {
	*server.Server
	*Caller
	Config server.Config
}

// Start starts a node. Unless an option names a database, it gets a fresh one.
func Start(t testing.TB, options ...func(*server.Config)) *Node {
	t.Helper()
	c := server.DefaultConfig()
	c.Listen = "127.0.0.1:0"
	c.Store.Data = t.TempDir()
	c.LogLevel = "warn"
	c.Stderr = t.Output()
	for _, option := range options {
		option(&c)
	}
	if c.Store.DatabaseURL == "" {
		c.Store.DatabaseURL = pgtest.URL(t)
	}
	n := &Node{Caller: newCaller(t), Config: c}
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
		c.Listen = "127.0.0.1:0"
		c.Store.Data = data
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
	n.base = s.URL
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
	pool, err := pgxpool.New(n.t.Context(), n.Config.Store.DatabaseURL)
	if err != nil {
		n.t.Fatal(err)
	}
	defer pool.Close()
	owners := owner.New(pool, owner.Limits{})
	defer owners.Close()
	token, err := owners.Add(n.t.Context(), name)
	if err != nil {
		n.t.Fatal(err)
	}
	n.Agents(token, agents...)
	return token
}
