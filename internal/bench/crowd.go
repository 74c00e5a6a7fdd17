package bench

import (
	"bytes"
	"context"
	"net/http"
	"sync"

	"github.com/coder/websocket"
)

// crowd is a set of clients. If one of them fails, the crowd's context says why.
type crowd struct {
	context.Context
	fail    context.CancelCauseFunc
	readers sync.WaitGroup
}

func newCrowd(ctx context.Context) *crowd {
	c := &crowd{}
	c.Context, c.fail = context.WithCancelCause(ctx)
	return c
}

// close disconnects the clients, and waits until none is reading.
func (c *crowd) close() {
	c.fail(nil)
	c.readers.Wait()
}

// client reads into shared buffers and parses next to nothing, so that it costs the
// same whichever server it talks to, and leaves the cores to that server.
type client struct {
	*websocket.Conn
	buffer *bytes.Buffer
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func dial(ctx context.Context, url, token string) (*client, error) {
	header := http.Header{}
	if token != "" {
		header.Set("Authorization", "Bearer "+token)
	}
	ws, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPHeader: header})
	return &client{Conn: ws}, err
}

// next returns a message that is good until the next call.
func (c *client) next() ([]byte, error) {
	if c.buffer != nil {
		buffers.Put(c.buffer)
		c.buffer = nil
	}
	_, r, err := c.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	c.buffer = buffers.Get().(*bytes.Buffer)
	c.buffer.Reset()
	_, err = c.buffer.ReadFrom(r)
	return c.buffer.Bytes(), err
}

func (c *client) send(message []byte) error {
	return c.Write(context.Background(), websocket.MessageText, message)
}

// join adds a client, which passes each message to handle until the crowd is closed.
func (c *crowd) join(url, token string, handle func(*client, []byte) error) error {
	member, err := dial(c, url, token)
	if err != nil {
		return err
	}
	c.keepReading(member, handle, func() {
		// A seat leaves, so that its Room goes to sleep and costs a later run nothing.
		if token != "" {
			_ = member.send([]byte(`{"type":"leave"}`))
		}
	})
	return nil
}

// keepReading passes each of a client's messages to handle. When the crowd is closed, it calls leave and hangs up.
func (c *crowd) keepReading(member *client, handle func(*client, []byte) error, leave func()) {
	context.AfterFunc(c, func() {
		leave()
		_ = member.CloseNow()
	})
	c.readers.Go(func() {
		for {
			message, err := member.next()
			if err == nil {
				err = handle(member, message)
			}
			if err != nil {
				c.fail(err)
				return
			}
		}
	})
}
