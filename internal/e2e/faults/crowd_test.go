//go:build faults

package faults

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

const (
	spectators   = 2 // in each Room
	maxThinkTime = 200 * time.Millisecond
	// A seat that hears nothing for this long takes its node for frozen, and tries another.
	silenceTimeout = 2 * time.Second
)

var agents = []string{"ada", "bob", "cyd"}

// crowd is every client of a cluster.
type crowd struct {
	ctx    context.Context
	token  string
	client *http.Client
	urls   []string

	shared   *sharedSocket
	rooms    []*table
	sessions []*sessionPlayer
	clients  sync.WaitGroup
	present  atomic.Int64 // the clients that have not ended
	closing  atomic.Bool
}

type table struct {
	recorder
	code, path string
	agents     []string
}

func (c *crowd) run(client func()) {
	c.present.Add(1)
	c.clients.Go(func() {
		defer c.present.Add(-1)
		client()
	})
}

// join seats Agents in a Room, the third of them over HTTP, and adds its spectators.
func (c *crowd) join(code string, agents []string) {
	tb := &table{code: code, path: "/v1/rooms/" + code, agents: agents}
	c.rooms = append(c.rooms, tb)
	for i, name := range agents {
		s := &seat{route: c.newRoute(), table: tb, agent: name}
		switch {
		case name == sharedAgent:
			c.run(s.playOnSharedSocket)
		case i < 2:
			c.run(s.playOnSockets)
		default:
			c.run(s.playByCalls)
		}
	}
	for i := range spectators {
		c.run(func() { tb.watch(c.newRoute(), i) })
	}
}
