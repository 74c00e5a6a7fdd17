package testenv

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
)

var redisNames = []string{"redis-server", "valkey-server"}

// Redis gives the URL of an empty Redis that lasts until the test ends. Without
// redis-server it is miniredis, unless CARDROOM_TEST_STRICT=1.
func Redis(t testing.TB) string {
	t.Helper()
	if _, ok := lookPath(redisNames...); ok || Strict() {
		return OwnRedis(t).URL
	}
	t.Log("redis-server is not installed: falling back to miniredis")
	server := miniredis.RunT(t)
	// Its keys expire only when it is told that time has passed.
	go func() {
		for last := time.Now(); t.Context().Err() == nil; {
			time.Sleep(10 * time.Millisecond)
			now := time.Now()
			server.FastForward(now.Sub(last))
			last = now
		}
	}()
	return "redis://" + server.Addr()
}

// RedisServer is a real Redis that a test can take away and bring back.
type RedisServer struct {
	// URL stays the same across restarts.
	URL string

	t       testing.TB
	program string
	dir     string
	port    string
	running *tied
}

// OwnRedis starts a redis-server on loopback that lasts until the test ends.
// It has no stand-in: see Program.
func OwnRedis(t testing.TB) *RedisServer {
	t.Helper()
	r := &RedisServer{t: t, program: Program(t, redisNames...), dir: t.TempDir()}
	t.Cleanup(r.Stop)
	// Someone else may take a free port before Redis does.
	for range 5 {
		r.port = freePort(t)
		if r.tryStart() {
			r.URL = "redis://127.0.0.1:" + r.port
			return r
		}
	}
	t.Fatalf("redis-server did not start:\n%s", r.log())
	return nil
}

// Start brings Redis back, empty, if it is down.
func (r *RedisServer) Start() {
	r.t.Helper()
	Eventually(r.t, "redis-server to get its port back", func() bool { return r.running != nil || r.tryStart() })
}

// Stop kills Redis, and all that it held is lost.
func (r *RedisServer) Stop() {
	if r.running != nil {
		_ = r.running.signal(syscall.SIGCONT) // in case it is frozen
		r.running.release()
		r.running = nil
	}
}

// Freeze leaves Redis's connections open and unanswered until Thaw.
func (r *RedisServer) Freeze() { r.send(syscall.SIGSTOP) }

// Thaw undoes Freeze.
func (r *RedisServer) Thaw() { r.send(syscall.SIGCONT) }

func (r *RedisServer) send(signal syscall.Signal) {
	r.t.Helper()
	if err := r.running.signal(signal); err != nil {
		r.t.Fatalf("signal redis-server: %v", err)
	}
}

// redisScript runs a server until the tie is released. It ignores HUP, which
// the system sends to a frozen process group when the test binary dies.
const redisScript = `
trap '' HUP
log=$1; shift
exec 3<&0
"$@" >>"$log" 2>&1 &
server=$!
(read -r _ <&3; kill -s KILL $server) &
watcher=$!
wait $server
kill $watcher
echo "redis-server has exited" >>"$log"
`

func (r *RedisServer) tryStart() bool {
	r.t.Helper()
	err := os.WriteFile(r.logFile(), nil, 0o600)
	if err == nil {
		r.running, err = tie(redisScript, r.logFile(), r.program,
			"--bind", "127.0.0.1", "--port", r.port, "--dir", r.dir, "--save", "", "--appendonly", "no")
	}
	if err != nil {
		r.running = nil
		r.t.Fatalf("start redis-server: %v", err)
	}
	// Its own log, unlike an answer on the port, cannot come from another Redis.
	var ready bool
	Eventually(r.t, "redis-server to start", func() bool {
		log := r.log()
		ready = strings.Contains(log, "Ready to accept connections")
		return ready || strings.Contains(log, "has exited")
	})
	if !ready {
		r.Stop()
	}
	return ready
}

func (r *RedisServer) logFile() string { return filepath.Join(r.dir, "redis.log") }

func (r *RedisServer) log() string {
	text, _ := os.ReadFile(r.logFile())
	return string(text)
}

func freePort(t testing.TB) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return port
}
