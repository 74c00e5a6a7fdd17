package server_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"cardroom/internal/contract/problem"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

// gate is a proxy that passes nothing on while it is locked.
type gate struct{ sync.RWMutex }

type gated struct {
	io.Writer
	*gate
}

func (g gated) Write(p []byte) (int, error) {
	g.RLock()
	defer g.RUnlock()
	return g.Writer.Write(p)
}

// proxyTo returns the URL of a database by way of the gate.
func (g *gate) proxyTo(t *testing.T, url string) string {
	config, err := pgconn.ParseConfig(url)
	must(t, err)
	network, address := pgconn.NetworkAddress(config.Host, config.Port)
	return fmt.Sprintf("postgres://%s@%s/%s?sslmode=disable", config.User, g.proxy(t, network, address), config.Database)
}

// proxy returns an address that leads to the given one by way of the gate.
func (g *gate) proxy(t *testing.T, network, address string) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(gated{Writer: to, gate: g}, from)
		_ = to.Close()
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial(network, address); err == nil {
				go pass(far, near)
				go pass(near, far)
			}
		}
	}()
	return listener.Addr().String()
}

func TestAPostgresThatHangsIsAnOutageToo(t *testing.T) {
	t.Parallel()
	const turn = 2500 * time.Millisecond // longer than the lease, which is how long a hang takes to be noticed
	var g gate
	n := servertest.Start(t, withDatabase(g.proxyTo(t, pgtest.URL(t))), func(c *server.Config) {
		c.Timing.Lease = time.Second
		c.Timing.Heartbeat = 100 * time.Millisecond
		c.Timing.PostgresTimeout = 2 * time.Second
	})
	acting := newTable(t, n, `{"seats":2,"turn_ms":600000}`).sit(n)
	ada := acting.dial(n, "/play?agent=ada")
	seen := ada.Turn()
	idle := newTable(t, n, fmt.Sprintf(`{"seats":2,"turn_ms":%d}`, turn.Milliseconds())).sit(n)

	func() {
		g.Lock()
		defer g.Unlock()
		ada.Send(passive(seen.Observation, "in doubt"))
		reply := make(chan servertest.Reply, 1)
		go func() { reply <- n.Do(http.MethodGet, acting.path, "", nil) }()
		want(t, "an action", ada.Answer().Error.Code, problem.Unavailable)
		testenv.Eventually(t, "an answer to a call", func() bool { return len(reply) > 0 })
		wantRefusal(t, <-reply, problem.Unavailable, "repeat")
	}()
	back := time.Now()

	// The commit was on its way all along, and may or may not have arrived.
	answer, err := answerOn(ada, passive(seen.Observation, "in doubt"))
	must(t, err)
	want(t, "the same action", fmt.Sprint(answer.Type, answer.Version), fmt.Sprint("accepted", seen.Version+1))
	testenv.Eventually(t, "the turn clock to run again", func() bool { return idle.timeOuts(n) > 0 })
	want(t, "the seat had a whole turn after the outage", time.Since(back) >= turn, true)
}
