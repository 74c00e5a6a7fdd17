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
	handshakeTime = 10 * time.Second
	pingInterval  = 15 * time.Second
	// The library's own limit of 32 KiB is less than a backlog of events.
	maxMessageBytes = 64 << 20
)

// stay keeps a socket open on the path, handing each new one to use, until use
// returns anything but an outage. use says whether the socket delivered anything.
func (s *Server) stay(ctx context.Context, path func() string, use func(*websocket.Conn) (bool, error)) error {
	var pace backoff
	for {
		var conn *websocket.Conn
		err := s.persist(ctx, forever, func() (err error) {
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
			pace = backoff{}
		}
		wait, _ := pace.after(err)
		if err := s.pause(ctx, wait, err); err != nil {
			return err
		}
	}
}

func (s *Server) dial(ctx context.Context, path string) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, handshakeTime)
	defer cancel()
	r := request{method: http.MethodGet, path: path}
	conn, response, err := websocket.Dial(ctx, s.URL+path, &websocket.DialOptions{HTTPClient: httpClient, HTTPHeader: s.header()})
	if response == nil {
		return nil, r.lost(err)
	}
	s.reached.Store(true)
	if err != nil {
		return nil, s.refusal(r, response)
	}
	conn.SetReadLimit(maxMessageBytes)
	return conn, nil
}

// keepAlive drops a socket whose other end has vanished without a word.
func keepAlive(conn *websocket.Conn) (stop func()) {
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		for ticks := time.Tick(pingInterval); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			pong, cancel := context.WithTimeout(ctx, 2*pingInterval)
			if conn.Ping(pong) != nil {
				_ = conn.CloseNow()
			}
			cancel()
		}
	}()
	return stop
}

// ending says what a failed read means: nil for a normal end, a [wire.Closure]
// if the server forbids reconnecting, and otherwise an outage.
func ending(err error) error {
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
