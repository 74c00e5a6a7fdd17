package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/wire"
)

const (
	handshakeTimeout = 10 * time.Second
	// The library's own limit of 32 KiB is less than a backlog of events.
	maxMessageBytes = 64 << 20
)

// reconnectLoop hands a socket on the path to use, and opens a new one each time
// that use returns an outage. use also reports whether the socket delivered
// anything, in which case the delay before the next one starts again from the shortest.
func (s *Server) reconnectLoop(ctx context.Context, path func() string, use func(*connection) (bool, error)) error {
	var delays backoff
	for {
		var conn *connection
		err := s.retry(ctx, forever, func() (err error) {
			conn, err = s.dial(ctx, path())
			return err
		})
		if err != nil {
			return err
		}
		delivered, err := conn.supervise(ctx, use)
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if !isDrop(err) {
			return err
		}
		if delivered {
			delays = backoff{}
		}
		wait, _ := delays.after(err)
		if err := s.pause(ctx, wait, err); err != nil {
			return err
		}
	}
}

// isDrop reports whether a socket ended in a way that calls for a new one.
func isDrop(err error) bool {
	_, dropped := err.(outage) //nolint:errorlint // a caller's own error may wrap one
	return dropped
}

func (s *Server) dial(ctx context.Context, path string) (*connection, error) {
	address, err := s.address()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	r := request{method: http.MethodGet, path: path}
	conn := &connection{tick: cmp.Or(s.livenessTick, time.Second)}
	options := &websocket.DialOptions{
		HTTPClient:     httpClient,
		HTTPHeader:     s.header(),
		OnPongReceived: func(context.Context, []byte) { conn.heard() },
	}
	ws, response, err := websocket.Dial(ctx, address+path, options)
	if response == nil {
		return nil, r.networkError(err)
	}
	s.reached.Store(true)
	if err != nil {
		return nil, s.refusal(r, response)
	}
	ws.SetReadLimit(maxMessageBytes)
	conn.ws = ws
	return conn, nil
}

// classifyClose says what a failed read means: nil for a normal end, a [wire.Closure]
// if the server forbids reconnecting, and otherwise an outage.
func classifyClose(err error) error {
	closed, ok := errors.AsType[websocket.CloseError](err)
	switch {
	case !ok:
		return outage{fmt.Errorf("the connection was lost: %w", err)}
	case closed.Code == websocket.StatusNormalClosure:
		return nil
	case closed.Code >= 4000:
		return wire.Closure{Code: int(closed.Code), Reason: closed.Reason}
	}
	return outage{closed}
}
