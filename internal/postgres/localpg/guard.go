package localpg

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// guardScript waits on a pipe from cardroom. A line dismisses it. If the pipe
// just closes, cardroom has died: the script stops its process group with the
// signal $1, waits for the last process that holds the other end of descriptor
// 3, and deletes the remaining arguments. TERM goes first because a Postgres
// that has only just started may still be ignoring INT and QUIT.
const guardScript = `
trap '' HUP INT QUIT TERM
read -r _ && exit
kill -s TERM 0; kill -s "$1" 0; kill -s CONT 0
read -r _ <&3
shift
[ $# = 0 ] || rm -rf -- "$@"
`

// guard is a shell that stops Postgres when cardroom dies without doing so.
// It leads a process group that Postgres joins. That group is not cardroom's,
// so Ctrl-C leaves Postgres up while the server drains, and killing cardroom's
// whole group spares the guard.
type guard struct {
	shell    *exec.Cmd
	lifeline *os.File // only this process holds it
	tether   *os.File // Postgres inherits it
}

func startGuard(signal string, remove []string) (*guard, error) {
	lifelineEnd, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer lifelineEnd.Close()
	tetherEnd, tether, err := os.Pipe()
	if err != nil {
		lifeline.Close()
		return nil, err
	}
	defer tetherEnd.Close()

	args := append([]string{"-c", guardScript, "postgres-guard", signal}, remove...)
	shell := exec.Command("/bin/sh", args...)
	shell.Dir = "/"
	shell.Env = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	shell.Stdin = lifelineEnd
	shell.ExtraFiles = []*os.File{tetherEnd}
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := shell.Start(); err != nil {
		lifeline.Close()
		tether.Close()
		return nil, fmt.Errorf("start the shell that watches over Postgres: %w", err)
	}
	return &guard{shell: shell, lifeline: lifeline, tether: tether}, nil
}

func (g *guard) dismiss() {
	fmt.Fprintln(g.lifeline)
	g.lifeline.Close()
	g.tether.Close()
	_ = g.shell.Wait() // only to reap it
}
