package testenv

import (
	"io"
	"os/exec"
	"syscall"
)

// tied is a shell script whose standard input closes when the test binary
// ends, however it ends, which lets the script clean up after it.
type tied struct {
	shell *exec.Cmd
	stdin io.Closer
}

func tie(script string, args ...string) (*tied, error) {
	shell := exec.Command("/bin/sh", append([]string{"-c", script, "sh"}, args...)...)
	shell.Env = startEnv
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of reach of Ctrl-C
	stdin, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	return &tied{shell: shell, stdin: stdin}, shell.Start()
}

// release lets the script clean up now, and waits for it.
func (t *tied) release() {
	t.stdin.Close()
	_ = t.shell.Wait() // a script may end by killing itself
}

// signal reaches the script and all that it started.
func (t *tied) signal(signal syscall.Signal) error {
	return syscall.Kill(-t.shell.Process.Pid, signal)
}
