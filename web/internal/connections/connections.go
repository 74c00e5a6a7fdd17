// Package connections owns the limits on a node's HTTP connections, by address and in
// all. It knows no request, and stops counting a connection that becomes a WebSocket.
package connections

import (
	"bytes"
	"container/list"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"cardroom/internal/base/limits"
	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
)

// Limiter keeps connections within their limits. At a limit it closes the connection that
// has been idle longest, so idle ones keep nobody out. It refuses a new one only if none is idle.
type Limiter struct {
	limits  limits.Limits
	proxies []netip.Prefix

	mu        sync.Mutex
	conns     map[net.Conn]*connection
	all       group
	byAddress map[netip.Addr]*group
}

// group is the connections that one limit counts.
type group struct {
	count int
	idle  list.List // the one that has been idle longest comes first
}

type connection struct {
	net.Conn
	address netip.Addr
	used    bool // a request has arrived on it

	idleInAll, idleAtAddress *list.Element // nil while a call is under way
}

// New returns a Limiter. A trusted proxy speaks for many addresses, so only the limit in all binds it.
func New(l limits.Limits, trustedProxies []netip.Prefix) *Limiter {
	return &Limiter{limits: l, proxies: trustedProxies, conns: map[net.Conn]*connection{}, byAddress: map[netip.Addr]*group{}}
}

// Count is the number of connections open.
func (l *Limiter) Count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.all.count
}

// Track is for [http.Server.ConnState].
func (l *Limiter) Track(conn net.Conn, state http.ConnState) {
	if state == http.StateNew {
		if excess, why := l.add(conn); excess != nil {
			excess.turnAway(why)
		}
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	c := l.conns[conn]
	switch {
	case c == nil: // It has been turned away.
	case state == http.StateActive:
		c.used = true
		l.markBusy(c)
	case state == http.StateIdle:
		l.markIdle(c)
	default:
		l.remove(c)
	}
}

// add counts a new connection. If that passes a limit it returns the one to close, which may be the same.
func (l *Limiter) add(conn net.Conn) (excess *connection, why string) {
	peer, _ := netip.ParseAddrPort(conn.RemoteAddr().String())
	isProxy := slices.ContainsFunc(l.proxies, func(p netip.Prefix) bool { return p.Contains(peer.Addr().Unmap()) })
	c := &connection{Conn: conn, address: api.Counted(peer.Addr())}

	l.mu.Lock()
	defer l.mu.Unlock()
	atAddress := l.byAddress[c.address]
	if atAddress == nil {
		atAddress = &group{}
		l.byAddress[c.address] = atAddress
	}
	l.conns[conn] = c
	l.all.count++
	atAddress.count++
	l.markIdle(c)

	switch {
	case !isProxy && atAddress.count > l.limits.AddressConnections:
		excess = atAddress.idle.Front().Value.(*connection)
		why = fmt.Sprintf("this address has %d connections open, its --max-address-connections", l.limits.AddressConnections)
	case l.all.count > l.limits.Connections:
		excess = l.all.idle.Front().Value.(*connection)
		why = fmt.Sprintf("this node has %d connections open, its --max-connections", l.limits.Connections)
	default:
		return nil, ""
	}
	l.remove(excess)
	return excess, why
}

func (l *Limiter) markIdle(c *connection) {
	l.markBusy(c)
	c.idleInAll = l.all.idle.PushBack(c)
	c.idleAtAddress = l.byAddress[c.address].idle.PushBack(c)
}

func (l *Limiter) markBusy(c *connection) {
	if c.idleInAll == nil {
		return
	}
	l.all.idle.Remove(c.idleInAll)
	l.byAddress[c.address].idle.Remove(c.idleAtAddress)
	c.idleInAll = nil
	c.idleAtAddress = nil
}

func (l *Limiter) remove(c *connection) {
	l.markBusy(c)
	delete(l.conns, c.Conn)
	l.all.count--
	atAddress := l.byAddress[c.address]
	atAddress.count--
	if atAddress.count == 0 {
		delete(l.byAddress, c.address)
	}
}

// turnAway closes the connection. A client that has had no reply on it is told why first, and
// that write cannot block because nothing was written before it. One that has had a reply
// knows that an idle connection may close, and opens another.
func (c *connection) turnAway(why string) {
	defer c.Close()
	if c.used {
		return
	}
	const status = http.StatusTooManyRequests
	body, _ := json.Marshal(api.Problem{Title: http.StatusText(status), Status: status, Error: problem.Limited(time.Second/2, why)})
	reply := http.Response{
		StatusCode: status, ProtoMajor: 1, ProtoMinor: 1, Close: true,
		Header:        http.Header{"Content-Type": {"application/problem+json"}, "Retry-After": {"1"}},
		ContentLength: int64(len(body)), Body: io.NopCloser(bytes.NewReader(body)),
	}
	var whole bytes.Buffer
	_ = reply.Write(&whole)
	_, _ = c.Write(whole.Bytes())
}
