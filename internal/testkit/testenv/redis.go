package testenv

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"cardroom/internal/base/subprocess"
)

// Redis returns the URL of an empty Redis that lasts until the test ends.
// The test is skipped if Redis is not installed.
func Redis(t testing.TB) string {
	t.Helper()
	return OwnRedis(t).URL
}

// RedisServer is a real Redis that a test can take away and bring back.
type RedisServer struct {
	// URL stays the same across restarts.
	URL string

	t       testing.TB
	program string
	dir     string
	port    string
	group   *subprocess.Group
	process *os.Process // It is nil while Redis is down.
	exited  chan struct{}
}

// OwnRedis starts a redis-server on loopback that lasts until the test ends.
// The test is skipped if Redis is not installed.
func OwnRedis(t testing.TB) *RedisServer {
	t.Helper()
	r := &RedisServer{t: t, program: Program(t, "redis-server", "valkey-server"), dir: t.TempDir()}
	group, err := subprocess.NewGroup()
	must(t, err)
	r.group = group
	t.Cleanup(group.Close)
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
	Eventually(r.t, "redis-server to get its port back", func() bool { return r.process != nil || r.tryStart() })
}

// Stop kills Redis, and all that it held is lost.
func (r *RedisServer) Stop() {
	if r.process == nil {
		return
	}
	_ = r.process.Kill() // It may have exited already.
	<-r.exited
	r.process = nil
}

// Freeze leaves Redis's connections open and unanswered until Thaw.
func (r *RedisServer) Freeze() { r.send(syscall.SIGSTOP) }

// Thaw undoes Freeze.
func (r *RedisServer) Thaw() { r.send(syscall.SIGCONT) }

func (r *RedisServer) send(signal syscall.Signal) {
	r.t.Helper()
	if err := r.process.Signal(signal); err != nil {
		r.t.Fatalf("signal redis-server: %v", err)
	}
}

func (r *RedisServer) tryStart() bool {
	r.t.Helper()
	log, err := os.Create(r.logFile())
	must(r.t, err)
	defer log.Close()
	cmd := exec.Command(r.program, "--bind", "127.0.0.1", "--port", r.port, "--dir", r.dir, "--save", "", "--appendonly", "no")
	cmd.Env = startEnv
	cmd.Stdout = log
	cmd.Stderr = log
	must(r.t, r.group.Start(cmd))
	r.process = cmd.Process
	r.exited = make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(r.exited)
	}()

	// An answer on the port could come from another Redis, so read this one's log.
	var ready bool
	Eventually(r.t, "redis-server to start", func() bool {
		select {
		case <-r.exited:
			return true
		default:
			ready = strings.Contains(r.log(), "Ready to accept connections")
			return ready
		}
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
