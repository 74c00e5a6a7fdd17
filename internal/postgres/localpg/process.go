package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// stopTimeout is how long Postgres may take to stop.
const stopTimeout = time.Minute

// clusterDescriptor is where a spawned program finds its cluster's folder open.
const clusterDescriptor = 3

// process is a running Postgres program. It is polled rather than waited for,
// so its id cannot pass to another process between a check and a signal.
type process struct {
	pid    int
	done   bool
	status syscall.WaitStatus
}

// spawn runs a Postgres program on cluster, in the process group, writing to the log.
// The program inherits lock.
func (s *Server) spawn(program, cluster string, lock *os.File, args ...string) (*process, error) {
	dir, err := os.Open(cluster)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	log, err := os.OpenFile(s.folder.log(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()

	args = append([]string{"-D", s.account.clusterPath(cluster)}, args...)
	cmd := exec.Command(filepath.Join(s.bin, program), args...)
	cmd.Dir = "/"
	cmd.Env = environment()
	cmd.Stdout = log
	cmd.Stderr = log
	cmd.ExtraFiles = []*os.File{dir, lock}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: s.account.credential}
	if err := s.group.Start(cmd); err != nil {
		return nil, fmt.Errorf("run %s: %w", program, err)
	}
	p := &process{pid: cmd.Process.Pid}
	return p, cmd.Process.Release()
}

// environment passes on only what finds programs and libraries: the PG
// variables would redirect Postgres, and cardroom's own hold secrets.
func environment() []string {
	env := []string{"LC_ALL=C", "TZ=UTC"}
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

func (p *process) exited() bool {
	if !p.done {
		pid, err := syscall.Wait4(p.pid, &p.status, syscall.WNOHANG, nil)
		p.done = pid == p.pid || errors.Is(err, syscall.ECHILD)
	}
	return p.done
}

// end signals the process and waits for it. If it stays, it gets SIGQUIT and then SIGKILL.
func (p *process) end(first syscall.Signal) error {
	var err error
	for _, signal := range []syscall.Signal{first, syscall.SIGQUIT, syscall.SIGKILL} {
		// The signal is repeated because a process that is still starting may ignore it.
		began := time.Now()
		var sent time.Time
		for time.Since(began) < stopTimeout {
			if p.exited() {
				return err
			}
			if time.Since(sent) > time.Second {
				_ = syscall.Kill(p.pid, signal) // the next check tells whether it worked
				sent = time.Now()
			}
			time.Sleep(5 * time.Millisecond)
		}
		err = fmt.Errorf("the private Postgres (process %d) did not stop within %v", p.pid, stopTimeout)
	}
	return err
}

// isPostgres reports whether pid is a Postgres of ours. The id comes from a file, and
// may have been reused since. Where there is neither /proc nor ps, the answer is no.
func isPostgres(ctx context.Context, pid int) bool {
	command, err := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	if err != nil {
		command, _ = exec.CommandContext(ctx, "ps", "-ww", "-o", "command=", "-p", strconv.Itoa(pid)).Output()
	}
	return strings.Contains(string(command), ourMark)
}

// failure explains a program's exit by quoting the end of the log.
func (s *Server) failure(what string) error {
	text, _ := os.ReadFile(s.folder.log()) // without it the path is still worth giving
	lines := slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool { return line == "" })
	lines = lines[max(0, len(lines)-20):]
	from := max(0, len(lines)-5)
	for i, line := range lines[:from] {
		if strings.Contains(line, "FATAL") {
			from = i // a long statement may follow the cause
		}
	}
	tail := strings.Join(lines[from:], "\n  ")
	if s.account.credential != nil && strings.Contains(tail, "Permission denied") {
		tail += fmt.Sprintf("\nPostgres runs as user %d, who must be able to reach %s; "+
			"try --data /var/lib/cardroom", s.account.credential.Uid, s.folder)
	}
	return fmt.Errorf("the private Postgres could not %s; %s ends:\n  %s", what, s.folder.log(), tail)
}
