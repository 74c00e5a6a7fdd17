package remote

import (
	"context"
	"encoding/json"
	"net/url"
	"strconv"
)

// FromNow asks [Server.Watch] to begin with a snapshot.
const FromNow = -1

// Watch follows a Room's public stream from the event after the given seq until
// the Room is over. It hands each message to read, which returns the last seq
// that it has taken in; a new socket resumes from there. If the server has lost
// that position, it sends a snapshot that is marked as a reset.
func (s *Server) Watch(ctx context.Context, code string, after int64, read func(json.RawMessage) (int64, error)) error {
	var last []byte // the latest message, or nil before the first
	path := func() string {
		if after == FromNow {
			return RoomPath(code, "/watch")
		}
		query := url.Values{"after": {strconv.FormatInt(after, 10)}}
		var position struct{ Mark string }
		if json.Unmarshal(last, &position) == nil && position.Mark != "" {
			query.Set("mark", position.Mark)
		}
		return RoomPath(code, "/watch?"+query.Encode())
	}
	connected := false
	err := s.reconnectLoop(ctx, path, func(conn *connection) (bool, error) {
		connected = true
		delivered := false
		for {
			message, err := conn.read()
			if err != nil {
				return delivered, classifyClose(err)
			}
			delivered = true
			last = message
			after, err = read(message)
			if err != nil {
				return true, err
			}
		}
	})
	if connected {
		return explainGone(err)
	}
	return err
}
