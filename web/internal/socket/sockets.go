// Package socket owns the server's side of a WebSocket: who may open one, pings,
// writes that cannot hang, and closing with a reason. It knows no message.
package socket

import (
	"context"
	"net/netip"
	"sync"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/base/limits"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/web/internal/api"
)

// Sockets are all the sockets of one node.
type Sockets struct {
	owners *owner.Store
	limits limits.Limits
	open   sync.WaitGroup

	mu        sync.Mutex
	conns     map[*Conn]struct{}
	byAddress map[netip.Addr]int
	byOwner   map[int64]int
	draining  bool
}

// New returns a node's sockets, none as yet.
func New(owners *owner.Store, l limits.Limits) *Sockets {
	return &Sockets{
		owners: owners, limits: l,
		conns: map[*Conn]struct{}{}, byAddress: map[netip.Addr]int{}, byOwner: map[int64]int{},
	}
}

// Admit checks a call's handshake and reserves its socket. It must come before anything that
// the socket would change, so that a refusal changes nothing. The caller must [Conn.Close] it.
func (s *Sockets) Admit(call *api.Call) (*Conn, error) {
	if err := checkHandshake(call); err != nil {
		return nil, err
	}
	c := &Conn{sockets: s, address: call.Address(), caller: call.Caller}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.draining:
		return nil, problem.New(problem.Unavailable, "this node is stopping; connect again")
	case s.byAddress[c.address] >= s.limits.AddressSockets:
		return nil, problem.New(problem.LimitReached,
			"this address has %d sockets open, its --max-address-sockets; close one first", s.limits.AddressSockets)
	case c.caller.Owner != 0 && s.byOwner[c.caller.Owner] >= s.limits.OwnerSockets:
		return nil, problem.New(problem.LimitReached,
			"you have %d sockets open, your --max-owner-sockets; close one first", s.limits.OwnerSockets)
	case len(s.conns) >= s.limits.Sockets:
		return nil, problem.Limited(time.Second, "this node has as many sockets open as its --max-sockets allows")
	case c.caller.Owner == 0 && 2*s.byOwner[0] >= s.limits.Sockets:
		return nil, problem.Limited(time.Second, "spectators have their half of this node's --max-sockets")
	}
	s.conns[c] = struct{}{}
	s.byAddress[c.address]++
	s.byOwner[c.caller.Owner]++
	s.open.Add(1)
	return c, nil
}

func (s *Sockets) release(c *Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.conns, c)
	decrement(s.byAddress, c.address)
	decrement(s.byOwner, c.caller.Owner)
	s.open.Done()
}

func decrement[K comparable](counts map[K]int, key K) {
	counts[key]--
	if counts[key] == 0 {
		delete(counts, key)
	}
}

// Count is the number of sockets open.
func (s *Sockets) Count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.conns)
}

// Drain admits no more sockets, and tells every client to reconnect. Those that
// have not answered when ctx ends are cut off.
func (s *Sockets) Drain(ctx context.Context) {
	s.mu.Lock()
	s.draining = true
	for c := range s.conns {
		go c.Close(wire.Restarting)
	}
	s.mu.Unlock()

	stopCutOff := context.AfterFunc(ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		for c := range s.conns {
			c.cutOff()
		}
	})
	defer stopCutOff()
	s.open.Wait()
}
