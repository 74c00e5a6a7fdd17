package servertest

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"cardroom/internal/base/datadir"
	"cardroom/internal/base/subprocess"
	"cardroom/internal/testkit/testenv"
)

// Process is a node in a process of its own, for a test that kills or freezes it.
type Process struct {
	*Caller
	URL, Token string
	Data       string // its data folder
	Cmd        *exec.Cmd

	group  *subprocess.Group // ends the node even if the test binary is killed
	binary string
	flags  []string
}

// StartProcess runs cardroom serve with the flags, which should name a database.
func StartProcess(t testing.TB, flags ...string) *Process {
	t.Helper()
	return StartBinary(t, testenv.Binary(t), flags...)
}

// StartBinary is StartProcess for another build of cardroom.
func StartBinary(t testing.TB, binary string, flags ...string) *Process {
	t.Helper()
	return startProcess(t, binary, t.TempDir(), flags)
}

// StartProcessIn is StartProcess with a given data folder.
func StartProcessIn(t testing.TB, data string, flags ...string) *Process {
	t.Helper()
	return startProcess(t, testenv.Binary(t), data, flags)
}

func startProcess(t testing.TB, binary, data string, flags []string) *Process {
	t.Helper()
	group, err := subprocess.NewGroup()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(group.Close)
	p := &Process{Caller: newCaller(t), group: group, binary: binary, Data: data, flags: flags}
	t.Cleanup(p.Kill)
	p.Start()
	return p
}

// Start starts the process; after a Kill, at the same address.
func (p *Process) Start() {
	p.t.Helper()
	address := strings.TrimPrefix(p.URL, "http://")
	if address == "" {
		address = "127.0.0.1:0"
	}
	p.Cmd = exec.Command(p.binary, append([]string{"serve", "--log-level=error", "--listen", address, "--data", p.Data}, p.flags...)...)
	p.Cmd.Stderr = p.t.Output()
	if err := p.startAndWait(); err != nil {
		p.t.Fatalf("starting cardroom serve: %v", err)
	}
	p.base = p.URL
}

// startAndWait returns once the process is serving, which it says in its first line of output.
func (p *Process) startAndWait() error {
	stdout, err := p.Cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := p.group.Start(p.Cmd); err != nil {
		return err
	}
	if _, err := bufio.NewReader(stdout).ReadString('\n'); err != nil {
		return err
	}
	go io.Copy(io.Discard, stdout) //nolint:errcheck // it ends with the process
	p.URL, p.Token, err = datadir.FindServer(p.Data)
	return err
}

// Signal sends a signal: SIGSTOP to freeze the node, SIGCONT to let it go on, SIGTERM to drain it.
func (p *Process) Signal(signal os.Signal) {
	p.t.Helper()
	if err := p.Cmd.Process.Signal(signal); err != nil {
		p.t.Fatalf("sending %v to a node: %v", signal, err)
	}
}

// Kill is kill -9.
func (p *Process) Kill() {
	if p.Cmd != nil && p.Cmd.Process != nil {
		_ = p.Cmd.Process.Kill()
		_ = p.Cmd.Wait()
	}
	p.client.CloseIdleConnections()
}
