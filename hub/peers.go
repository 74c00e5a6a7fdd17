package hub

import (
	"context"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"cardroom/hub/internal/journal"
)

// peer is another node.
type peer struct {
	journal.Node
	from   journal.Node // this node
	client *http.Client
	life   context.Context // ends when its lease does, which frees whatever waits on a frozen node
	end    context.CancelFunc
	seen   time.Time

	heartbeat time.Duration
	mu        sync.Mutex
	conn      *seatsOut // nil until a seat needs it
}

// peers are the other nodes that Postgres last said were alive.
type peers struct {
	self      journal.Node
	client    *http.Client
	heartbeat time.Duration
	life      context.Context // ends when this node has stopped
	end       context.CancelFunc

	mu   sync.Mutex
	byID map[int64]*peer
}

func newPeers(self journal.Node, heartbeat time.Duration) *peers {
	transport := &http.Transport{
		DialContext:         (&net.Dialer{Timeout: time.Second}).DialContext,
		MaxIdleConnsPerHost: 64,
		IdleConnTimeout:     30 * time.Second,
	}
	ps := &peers{self: self, client: &http.Client{Transport: transport}, heartbeat: heartbeat, byID: map[int64]*peer{}}
	ps.life, ps.end = context.WithCancel(context.Background())
	return ps
}

func (ps *peers) find(id int64) *peer {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return ps.byID[id]
}

func (ps *peers) all() []*peer {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return slices.Collect(maps.Values(ps.byID))
}

func (ps *peers) none() bool {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return len(ps.byID) == 0
}

// learn notes that a node is alive now.
func (ps *peers) learn(node journal.Node) *peer {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	p := ps.byID[node.ID]
	if p == nil {
		p = &peer{Node: node, from: ps.self, client: ps.client, heartbeat: ps.heartbeat}
		p.life, p.end = context.WithCancel(ps.life)
		ps.byID[node.ID] = p
	}
	p.seen = time.Now()
	return p
}

// update drops the nodes that a heartbeat did not list. It keeps any that were
// learned after the heartbeat began, since the list may be too old to have them.
func (ps *peers) update(alive []journal.Node, began time.Time) {
	for _, node := range alive {
		ps.learn(node)
	}
	ps.mu.Lock()
	defer ps.mu.Unlock()
	for id, p := range ps.byID {
		if p.seen.Before(began) {
			p.end()
			delete(ps.byID, id)
		}
	}
}

func (ps *peers) close() {
	ps.end()
	ps.client.CloseIdleConnections()
}
