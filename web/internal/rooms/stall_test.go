//go:build faults

package rooms_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/wire"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
)

// libraryPatience is longer than the WebSocket library waits for a control frame, or for the answer to a close.
const libraryPatience = 6 * time.Second

func TestEveryKindOfSocketThatStallsIsToldWhyItWasClosed(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"seats":2,"turn_ms":600000}`, func(c *server.Config) {
		c.Limits.WriteTimeout = 3 * time.Second
		c.Limits.PingInterval = 50 * time.Millisecond
	})
	tb.Caller = servertest.CallerOf(t, tb.node.URL, withReadBuffer(128<<10))
	code := strings.TrimPrefix(tb.path, "/v1/rooms/")
	spectator := tb.Dial(tb.path+"/watch", "")
	own := tb.seat("ada")
	shared := tb.Dial("/v1/play?agent=bo", tb.tokens["bo"])
	shared.Send(`[{"type":"sit","room":"` + code + `"}]`)

	tb.until("both seats to be taken", func(r roomView) bool { return len(r.Seats) == 2 && r.Seats[0].Present && r.Seats[1].Present })
	sockets := []*servertest.Socket{own, shared}
	observe := []string{`{"type":"observe"}`, `[{"type":"observe","room":"` + code + `"}]`}
	tb.until("both seats to fall behind", func(r roomView) bool {
		for seat, socket := range sockets {
			for i := 0; i < 1000 && r.Seats[seat].Present; i++ {
				_ = socket.Write(t.Context(), websocket.MessageText, []byte(observe[seat]))
			}
		}
		return !r.Seats[0].Present && !r.Seats[1].Present
	})
	tb.JSON(http.MethodDelete, tb.path, tb.node.Token, nil, nil)
	tb.JSON(http.MethodDelete, tb.path+"/seats?agent=ada", tb.tokens["ada"], nil, nil)
	tb.until("the Room to finish", isFinished)
	time.Sleep(libraryPatience)

	var readers sync.WaitGroup
	for socket, reason := range map[*servertest.Socket]int{spectator: 1000, own: wire.TooSlow.Code, shared: wire.TooSlow.Code} {
		socket.SetReadLimit(-1)
		readers.Go(func() {
			var err error
			for err == nil {
				_, _, err = socket.Read(t.Context())
			}
			if int(websocket.CloseStatus(err)) != reason {
				t.Errorf("got %v, want the close code %d", err, reason)
			}
		})
	}
	readers.Wait()
}
