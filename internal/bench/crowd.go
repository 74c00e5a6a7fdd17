package bench

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strconv"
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

func (c *crowd) disperse() {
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

// join adds a client, which hands each message to hear until the crowd disperses.
func (c *crowd) join(url, token string, hear func(*client, []byte) error) error {
	member, err := dial(c, url, token)
	if err != nil {
		return err
	}
	context.AfterFunc(c, func() {
		if token != "" { // so that its Room ends its hand and sleeps, and is no weight on a later run
			_ = member.send([]byte(`{"type":"leave"}`))
		}
		_ = member.CloseNow()
	})
	c.readers.Go(func() {
		var message []byte
		var err error
		for err == nil {
			if message, err = member.next(); err == nil {
				err = hear(member, message)
			}
		}
		c.fail(err)
	})
	return nil
}

// turnIn returns the version of an Observation that asks for an action, or 0.
// It relies on legal and version coming early in the message.
func turnIn(message []byte) (version int64, err error) {
	head := message[:min(len(message), 256)]
	if bytes.HasPrefix(head, []byte(`{"type":"rejected"`)) {
		return 0, fmt.Errorf("an action was rejected: %s", message)
	}
	if !bytes.Contains(head[:min(len(head), 80)], []byte(`"legal"`)) {
		return 0, nil
	}
	return numberAfter(head, `"version":`), nil
}

func numberAfter(message []byte, key string) (n int64) {
	_, rest, _ := bytes.Cut(message, []byte(key))
	for _, c := range rest {
		if c < '0' || c > '9' {
			break
		}
		n = n*10 + int64(c-'0')
	}
	return n
}

// appendAction writes an act of about the relay's 100 bytes.
func appendAction(b []byte, move string, version int64) []byte {
	b = append(append(append(b, `{"type":"act","action":{"type":"`...), move...), `"},"expected_version":`...)
	b = append(strconv.AppendInt(b, version, 10), `,"idempotency_key":"benchmark-key-`...)
	return append(strconv.AppendInt(b, version, 10), `"}`...)
}

func checkOrCall(message []byte) string {
	if bytes.Contains(message[:128], []byte(`"call"`)) {
		return "call"
	}
	return "check"
}
