package socket

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/wire"
	"cardroom/web/internal/api"
)

var readBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Conn is one socket. One goroutine may read it while another writes.
type Conn struct {
	sockets *Sockets
	address netip.Addr
	caller  owner.Caller

	ws      *websocket.Conn
	frames  *frameWriter
	message *bytes.Buffer // borrowed from one Read until the next

	mu        sync.Mutex
	closed    atomic.Bool // set under mu
	ping      *time.Timer
	stopWatch func()
}

// Upgrade answers the call and opens the socket. If it fails, it has closed the
// Conn and the call is answered all the same. The handler should then return and
// leave the socket to other goroutines, which frees the request's memory.
func (c *Conn) Upgrade(call *api.Call) bool {
	limits := c.sockets.limits
	hijacker := &hijacker{ResponseWriter: call.W, timeout: limits.WriteTimeout}
	// Origin matters only where a cookie signed the caller in, and was checked there.
	ws, err := websocket.Accept(hijacker, call.R, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		c.Close(err)
		return false
	}
	if hijacker.reader != nil {
		hijacker.reader.Reset(hijacker.frames.Conn) // There are no early bytes, so skip the library's wrapper for them.
	}
	ws.SetReadLimit(int64(limits.MessageBytes))

	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed.Load() { // the node began to drain after Admit
		_ = ws.CloseNow()
		hijacker.frames.cutOff()
		return false
	}
	c.ws = ws
	c.frames = hijacker.frames
	c.ping = time.AfterFunc(limits.PingInterval, c.keepAlive)
	if c.caller.Owner != 0 {
		c.stopWatch = c.sockets.owners.OnRevoked(c.caller, func() { go c.Close(wire.Revoked) })
	}
	return true
}

// SetReadLimit replaces the limit on a message from the client. It must come after Upgrade, and before Read.
func (c *Conn) SetReadLimit(bytes int) { c.ws.SetReadLimit(int64(bytes)) }

// keepAlive does not insist on a pong: an Agent that is thinking may not be
// reading. TCP finds a peer that is really gone.
func (c *Conn) keepAlive() {
	c.mu.Lock()
	if !c.closed.Load() {
		c.ping.Reset(c.sockets.limits.PingInterval)
	}
	c.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), c.frames.timeout)
	defer cancel()
	_ = c.ws.Ping(ctx)
}

// Read returns the next message, which is valid until the next Read.
func (c *Conn) Read() (message []byte, binary bool, err error) {
	if c.message != nil {
		readBuffers.Put(c.message)
		c.message = nil
	}
	kind, r, err := c.ws.Reader(context.Background())
	if err != nil {
		return nil, false, err
	}
	c.message = readBuffers.Get().(*bytes.Buffer)
	c.message.Reset()
	_, err = c.message.ReadFrom(r)
	if c.closed.Load() {
		return nil, false, net.ErrClosed // Drop what a client sends after it has been told to close.
	}
	return c.message.Bytes(), kind == websocket.MessageBinary, err
}

// Ignore throws away whatever the client sends, and returns when the socket has ended.
func (c *Conn) Ignore() {
	for {
		_, r, err := c.ws.Reader(context.Background())
		if err == nil {
			_, err = io.Copy(io.Discard, r)
		}
		if err != nil {
			return
		}
	}
}

// Write sends text messages in one system call. If the client keeps it waiting
// too long, the error is wire.TooSlow, and Close sends the rest before it says why.
func (c *Conn) Write(messages ...[]byte) error { return c.frames.send(messages) }

// TryWrite is Write for a caller that must not wait. If the messages were taken
// and not all sent, the next Write sends the rest, even one with no messages.
func (c *Conn) TryWrite(messages [][]byte) (taken, sent bool) { return c.frames.trySend(messages) }

// Close ends the socket, and tells the client why if that is a [wire.Closure].
// It may wait some seconds for a silent client. Only the first call counts.
func (c *Conn) Close(why error) {
	c.mu.Lock()
	again := c.closed.Swap(true)
	c.mu.Unlock()
	if again {
		return
	}
	if c.ws == nil {
		c.sockets.release(c)
		return
	}
	c.ping.Stop()
	if c.stopWatch != nil {
		c.stopWatch()
	}
	closure, ok := errors.AsType[wire.Closure](why)
	if !ok {
		closure = wire.Trouble
	}
	_ = c.ws.Close(websocket.StatusCode(closure.Code), closure.Reason)
	go func() {
		c.frames.linger()
		c.sockets.release(c)
	}()
}

func (c *Conn) cutOff() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.frames != nil {
		c.frames.cutOff()
	}
}
