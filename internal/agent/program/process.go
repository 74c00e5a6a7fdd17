package program

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"cardroom/internal/base/subprocess"
)

// exitTimeout is how long a process gets to end by itself, and again after SIGTERM.
const exitTimeout = time.Second

// Process is a child that cannot outlive this process, and neither can its own
// children. It inherits none of cardroom's secrets.
type Process struct {
	cmd    *exec.Cmd
	group  *subprocess.Group
	stderr tail
	exited chan struct{}
	stop   sync.Once
}

// Spawn starts a command. A nil stdin, stdout or stderr is the null device.
func Spawn(command []string, stdin, stdout *os.File, stderr io.Writer) (*Process, error) {
	if len(command) == 0 {
		return nil, errors.New("no program was given")
	}
	group, err := subprocess.NewGroup()
	if err != nil {
		return nil, err
	}
	p := &Process{cmd: exec.Command(Executable(command[0]), command[1:]...), group: group, exited: make(chan struct{})}
	p.cmd.Env = slices.DeleteFunc(os.Environ(), isSecret)
	p.stderr.also = stderr
	p.cmd.Stderr = &p.stderr
	p.cmd.WaitDelay = 200 * time.Millisecond // a child of its own may hold stderr open
	if stdin != nil {
		p.cmd.Stdin = stdin
	}
	if stdout != nil {
		p.cmd.Stdout = stdout
	}
	if err := group.Start(p.cmd); err != nil {
		group.Close()
		return nil, cannotStart(command[0], err)
	}
	go func() {
		_ = p.cmd.Wait()
		close(p.exited)
	}()
	return p, nil
}

// Executable returns what to run for the first word of a command. The word
// cardroom means this very program, which need not be on the PATH.
func Executable(word string) string {
	if word != "cardroom" {
		return word
	}
	self, _ := os.Executable()
	return cmp.Or(self, word)
}

// isSecret reports whether a variable can hold a token, a seed, or a password for the database, which has every card.
func isSecret(variable string) bool {
	return strings.HasPrefix(variable, "CARDROOM_") || strings.HasPrefix(variable, "PGPASSWORD=")
}

func cannotStart(name string, err error) error {
	_, statErr := os.Stat(name)
	exists := statErr == nil
	switch {
	case exists && !strings.Contains(name, "/"):
		return fmt.Errorf("cannot run %q: a file in this folder is written ./%s, or after its interpreter", name, name)
	case exists:
		return fmt.Errorf("cannot run %q: %w; it must be executable, and a script needs a #! line with a plain LF ending", name, err)
	case strings.Contains(name, " "):
		return fmt.Errorf("cannot run %q: there is no such program; if that is a program and its arguments, leave out the quotes", name)
	}
	return fmt.Errorf("cannot run %q: there is no such program", name)
}

// Exit waits for the process to end and says how it did.
func (p *Process) Exit() *Fault {
	<-p.exited
	how := fmt.Sprintf("exited with status %d", p.cmd.ProcessState.ExitCode())
	if status, ok := p.cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signal() > 0 {
		how = fmt.Sprintf("was ended by a signal (%v)", status.Signal())
	}
	return p.fault(Exited, "the program %s before the game was over", how)
}

func (p *Process) fault(kind Kind, format string, args ...any) *Fault {
	return &Fault{Kind: kind, Detail: fmt.Sprintf(format, args...), Stderr: p.stderr.String()}
}

// Stop ends the process and all that it started: by waiting, by SIGTERM, then by force.
func (p *Process) Stop() {
	p.stop.Do(func() {
		if !p.exitsWithin(exitTimeout) {
			_ = p.group.Terminate()
			p.exitsWithin(exitTimeout)
		}
		_ = p.cmd.Process.Kill() // it may have left the group
		p.group.Close()
		<-p.exited
	})
}

func (p *Process) exitsWithin(limit time.Duration) bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(limit):
		return false
	}
}

// tail passes a stream on and keeps its end.
type tail struct {
	also io.Writer // may be nil
	mu   sync.Mutex
	kept []byte
}

func (t *tail) Write(data []byte) (int, error) {
	if t.also != nil {
		_, _ = t.also.Write(data)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, data...)
	t.kept = t.kept[max(0, len(t.kept)-2048):]
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.TrimSpace(strings.ToValidUTF8(string(t.kept), ""))
}
