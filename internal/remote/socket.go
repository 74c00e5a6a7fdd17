package remote

import (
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
	pingInterval     = 15 * time.Second
	// The library's own limit of 32 KiB is less than a backlog of events.
	maxMessageBytes = 64 << 20
)

// reconnectLoop hands a socket on the path to use, and opens a new one each time
// that use returns an outage. use also reports whether the socket delivered
// anything, in which case the delay before the next one starts again from the shortest.
func (s *Server) reconnectLoop(ctx context.Context, path func() string, use func(*websocket.Conn) (bool, error)) error {
	var delays backoff
	for {
		var conn *websocket.Conn
		err := s.retry(ctx, forever, func() (err error) {
			conn, err = s.dial(ctx, path())
			return err
		})
		if err != nil {
			return err
		}
		stopPinging := keepAlive(conn)
		delivered, err := use(conn)
		stopPinging()
		_ = conn.CloseNow()
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if _, dropped := err.(outage); !dropped { //nolint:errorlint // a caller's own error may wrap one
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

func (s *Server) dial(ctx context.Context, path string) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	r := request{method: http.MethodGet, path: path}
	conn, response, err := websocket.Dial(ctx, s.address()+path, &websocket.DialOptions{HTTPClient: httpClient, HTTPHeader: s.header()})
	if response == nil {
		return nil, r.networkError(err)
	}
	s.reached.Store(true)
	if err != nil {
		return nil, s.refusal(r, response)
	}
	conn.SetReadLimit(maxMessageBytes)
	return conn, nil
}

// keepAlive drops a socket whose other end no longer answers pings.
func keepAlive(conn *websocket.Conn) (stop func()) {
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		ticks := time.Tick(pingInterval)
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			pong, cancel := context.WithTimeout(ctx, 2*pingInterval)
			if err := conn.Ping(pong); err != nil {
				_ = conn.CloseNow()
			}
			cancel()
		}
	}()
	return stop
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
