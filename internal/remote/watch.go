package remote

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/coder/websocket"
)

// FromNow asks [Server.Watch] to begin with a snapshot.
const FromNow = -1

// Watch follows a Room's public stream from the event after the given seq until
// the Room is over. It hands each message to read, which returns the last seq
// that it has taken in; a new socket resumes from there.
func (s *Server) Watch(ctx context.Context, code string, after int64, read func(json.RawMessage) (int64, error)) error {
	path := func() string {
		if after == FromNow {
			return RoomPath(code, "/watch")
		}
		return RoomPath(code, fmt.Sprintf("/watch?after=%d", after))
	}
	return s.reconnectLoop(ctx, path, func(conn *websocket.Conn) (bool, error) {
		delivered := false
		for {
			_, message, err := conn.Read(ctx)
			if err != nil {
				return delivered, classifyClose(err)
			}
			delivered = true
			after, err = read(message)
			if err != nil {
				return true, err
			}
		}
	})
}
