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

// Daemon is a real server on a loopback port, which a test can take away and bring back.
type Daemon struct {
	// Address stays the same across restarts.
	Address string

	t       testing.TB
	ready   string
	command func(port string) []string
	port    string
	logFile string
	group   *subprocess.Group
	process *os.Process // It is nil while the server is down.
	exited  chan struct{}
}

// StartDaemon runs the command for a free port, and returns when the server has printed ready.
// It lasts until the test ends.
func StartDaemon(t testing.TB, ready string, command func(port string) []string) *Daemon {
	t.Helper()
	d := &Daemon{t: t, ready: ready, command: command, logFile: filepath.Join(t.TempDir(), "log")}
	group, err := subprocess.NewGroup()
	must(t, err)
	d.group = group
	t.Cleanup(group.Close)
	t.Cleanup(d.Stop)
	// Someone else may take a free port before the server does.
	for range 5 {
		d.port = FreePort(t)
		if d.tryStart() {
			d.Address = "127.0.0.1:" + d.port
			return d
		}
	}
	t.Fatalf("the server never said %q:\n%s", ready, d.Log())
	return nil
}

// Start brings the server back, if it is down.
func (d *Daemon) Start() {
	d.t.Helper()
	Eventually(d.t, "the server to get its port back", func() bool { return d.process != nil || d.tryStart() })
}

// Stop kills the server.
func (d *Daemon) Stop() {
	if d.process == nil {
		return
	}
	_ = d.process.Kill() // It may have exited already.
	<-d.exited
	d.process = nil
}

// Freeze leaves the server's connections open and unanswered until Thaw.
func (d *Daemon) Freeze() { d.send(syscall.SIGSTOP) }

// Thaw undoes Freeze.
func (d *Daemon) Thaw() { d.send(syscall.SIGCONT) }

func (d *Daemon) send(signal syscall.Signal) {
	d.t.Helper()
	if err := d.process.Signal(signal); err != nil {
		d.t.Fatalf("signal the server: %v", err)
	}
}

func (d *Daemon) tryStart() bool {
	d.t.Helper()
	log, err := os.Create(d.logFile)
	must(d.t, err)
	defer log.Close()
	words := d.command(d.port)
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Env = startEnv
	cmd.Stdout = log
	cmd.Stderr = log
	must(d.t, d.group.Start(cmd))
	d.process = cmd.Process
	d.exited = make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(d.exited)
	}()

	// An answer on the port could come from another server, so read this one's log.
	var ready bool
	Eventually(d.t, words[0]+" to start", func() bool {
		select {
		case <-d.exited:
			return true
		default:
			ready = strings.Contains(d.Log(), d.ready)
			return ready
		}
	})
	if !ready {
		d.Stop()
	}
	return ready
}

// Log is what the server has printed since it last started.
func (d *Daemon) Log() string {
	text, _ := os.ReadFile(d.logFile)
	return string(text)
}

// FreePort returns a loopback port that nothing listened on a moment ago.
func FreePort(t testing.TB) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return port
}
