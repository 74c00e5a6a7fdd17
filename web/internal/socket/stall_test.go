//go:build faults

package socket

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/zap"

	"cardroom/internal/base/limits/limitstest"
	"cardroom/internal/contract/wire"
	"cardroom/internal/testkit/testenv"
	"cardroom/web/internal/api"
)

// connect returns both ends of a socket whose server pings often, and reads as it does for a spectator.
func connect(t *testing.T, writeTimeout time.Duration) (*Conn, *websocket.Conn) {
	t.Helper()
	limits := limitstest.Default()
	limits.WriteTimeout = writeTimeout
	limits.PingInterval = 20 * time.Millisecond
	sockets := New(nil, limits)
	conns := make(chan *Conn, 1)
	router := &api.Router{Limits: limits, Log: zap.NewNop()}
	router.Handle(api.Route{Method: http.MethodGet, Path: "/", Access: api.Public, Immediate: true}, func(c *api.Call) error {
		conn, err := sockets.Admit(c)
		if err == nil && conn.Upgrade(c) {
			go conn.Ignore()
			conns <- conn
		}
		return err
	})
	server := httptest.NewServer(router)
	t.Cleanup(server.Close)
	client, _, err := websocket.Dial(t.Context(), server.URL, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.CloseNow() })
	client.SetReadLimit(-1)
	return <-conns, client
}

// flood writes until that fails, and returns how many messages it began, and the error.
func flood(conn *Conn) (count int, err error) {
	message := make([]byte, 60_000)
	for ; err == nil; count++ {
		err = conn.Write(message)
	}
	return count, err
}

func TestAStalledClientGetsEveryMessageAndThenTheReason(t *testing.T) {
	t.Parallel()
	conn, client := connect(t, time.Second)
	go func() { _ = client.Ping(t.Context()) }()
	sent, err := flood(conn)
	// Close outlasts the 5 seconds that the library allows for a control frame, and for the client's answer.
	conn.Close(err)

	received := 0
	for _, _, err = client.Read(t.Context()); err == nil; _, _, err = client.Read(t.Context()) {
		received++
	}
	if int(websocket.CloseStatus(err)) != wire.TooSlow.Code || received != sent {
		t.Errorf("got %d of %d messages, and then %v", received, sent, err)
	}
	testenv.Eventually(t, "the socket to be let go", func() bool { return conn.sockets.Count() == 0 })
}

func TestAClientThatNeverReadsIsLetGo(t *testing.T) {
	t.Parallel()
	conn, _ := connect(t, 20*time.Millisecond)
	_, err := flood(conn)
	conn.Close(err)
	testenv.Eventually(t, "the socket to be let go", func() bool { return conn.sockets.Count() == 0 })
}
