package remote

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

// Silence is counted in ticks of a second, and only while we wait for the server. So
// neither a Player that thinks for minutes nor a process that was suspended counts against it.
const (
	ticksToPing   = 2
	ticksToGiveUp = 5
)

var errSilent = errors.New("the server has been silent for 5 seconds")

// connection is one WebSocket, which is dropped if the server falls silent.
// One goroutine may read from it while any number write.
type connection struct {
	ws   *websocket.Conn
	tick time.Duration

	waiting     atomic.Int32 // the reads and writes under way
	silentTicks atomic.Int32
	buffer      bytes.Buffer
}

// supervise calls use, and closes the socket when that returns, ctx ends or the server falls silent.
func (c *connection) supervise(ctx context.Context, use func(*connection) (bool, error)) (bool, error) {
	ctx, stop := context.WithCancel(ctx)
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		c.waitForSilence(ctx)
		_ = c.ws.CloseNow()
	}()
	defer func() {
		stop()
		<-closed
	}()
	return use(c)
}

func (c *connection) waitForSilence(ctx context.Context) {
	ticks := time.Tick(c.tick)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		if c.waiting.Load() == 0 {
			continue
		}
		switch c.silentTicks.Add(1) {
		case ticksToPing:
			go func() { _ = c.ws.Ping(ctx) }() // the pong is noticed by whoever reads
		case ticksToGiveUp:
			return
		}
	}
}

func (c *connection) heard() { c.silentTicks.Store(0) }

// read returns the next message, which the caller may keep.
func (c *connection) read() ([]byte, error) {
	c.waiting.Add(1)
	defer c.waiting.Add(-1)
	c.buffer.Reset()
	_, message, err := c.ws.Reader(context.Background())
	if err == nil {
		_, err = c.buffer.ReadFrom(heardReader{Reader: message, conn: c})
	}
	if err != nil && c.silentTicks.Load() >= ticksToGiveUp {
		return nil, errSilent
	}
	return bytes.Clone(c.buffer.Bytes()), err
}

// write ignores a failure: the reader finds that out too, along with the reason.
func (c *connection) write(message []byte) {
	c.waiting.Add(1)
	defer c.waiting.Add(-1)
	_ = c.ws.Write(context.Background(), websocket.MessageText, message)
}

// heardReader counts each part of a message as a sign of life, since a long one can take seconds on a slow network.
type heardReader struct {
	io.Reader
	conn *connection
}

func (r heardReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p[:min(len(p), 16<<10)])
	if n > 0 {
		r.conn.heard()
	}
	return n, err
}
