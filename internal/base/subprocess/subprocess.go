// Package subprocess ties child processes to this one, so that they end when it
// does, even by kill -9. It must not know what the children are for.
package subprocess

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// guardScript waits for its standard input to close, which the kernel does
// however this process ends. A line of input tells it to exit quietly.
//
// Otherwise it sends the signal $1 to its process group. If that was not KILL, it
// waits until no child holds the other end of descriptor 3, and then deletes the
// remaining arguments. TERM goes first, because a child that has only just
// started may still be ignoring INT and QUIT, as a child of a shell does.
const guardScript = `
trap '' HUP INT QUIT TERM
echo
read -r _ && exit
[ "$1" = KILL ] && kill -s KILL 0
kill -s TERM 0; kill -s "$1" 0; kill -s CONT 0
read -r _ <&3
shift
[ $# = 0 ] || rm -rf -- "$@"
`

// Group is a process group led by a guard: a shell that stops the group when
// this process ends. Ctrl-C at a terminal does not reach the group, so its
// children keep running while this process shuts down in good order.
//
// Keep a Group reachable for as long as it is needed. The garbage collector
// would close the guard's input, and so stop the children.
type Group struct {
	guard      *exec.Cmd
	guardInput *os.File // Only this process holds it.
	inherited  *os.File // The children of a graceful group hold it too. It is nil in other groups.
}

// NewGroup returns a group whose children, and theirs, are killed when this process ends.
func NewGroup() (*Group, error) {
	return startGuard([]string{"KILL"}, nil)
}

// NewGracefulGroup returns a group whose children get SIGTERM and then the named
// signal, such as "INT", when this process ends. Once the last of them has
// exited, the paths are deleted. Each child inherits one extra descriptor, after
// its own ExtraFiles, and must leave it open.
func NewGracefulGroup(signal string, paths ...string) (*Group, error) {
	exited, inherited, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer exited.Close()
	group, err := startGuard(append([]string{signal}, paths...), []*os.File{exited})
	if err != nil {
		inherited.Close()
		return nil, err
	}
	group.inherited = inherited
	return group, nil
}

func startGuard(args []string, extraFiles []*os.File) (*Group, error) {
	stdin, guardInput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdin.Close()

	guard := exec.Command("/bin/sh", append([]string{"-c", guardScript, "cardroom-guard"}, args...)...)
	guard.Dir = "/"
	guard.Env = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	guard.Stdin = stdin
	guard.ExtraFiles = extraFiles
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	stdout, err := guard.StdoutPipe()
	if err == nil {
		err = guard.Start()
	}
	if err != nil {
		guardInput.Close()
		return nil, fmt.Errorf("running a program takes /bin/sh: %w", err)
	}

	// The guard prints a line once signals to the group can no longer end it.
	group := &Group{guard: guard, guardInput: guardInput}
	if _, err := stdout.Read(make([]byte, 1)); err != nil {
		group.Close()
		return nil, fmt.Errorf("/bin/sh exited before it could guard a program: %w", err)
	}
	stdout.Close()
	return group, nil
}

// Start starts cmd in the group. The caller still waits for it.
func (g *Group) Start(cmd *exec.Cmd) error {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setpgid = true
	cmd.SysProcAttr.Pgid = g.ID()
	if g.inherited != nil {
		cmd.ExtraFiles = append(cmd.ExtraFiles, g.inherited)
	}
	return cmd.Start()
}

// ID is the id of the process group, and of its guard.
func (g *Group) ID() int { return g.guard.Process.Pid }

// Terminate sends SIGTERM to every child in the group. The guard stays.
func (g *Group) Terminate() error { return syscall.Kill(-g.ID(), syscall.SIGTERM) }

// Close does now what the end of this process would do, and waits for the guard.
// Calling it again does nothing.
func (g *Group) Close() {
	g.guardInput.Close()
	if g.inherited != nil {
		g.inherited.Close()
	}
	_ = g.guard.Wait() // A guard that kills its group reports its own death.
}

// Release ends the guard without signalling or deleting anything. It is for a
// caller that has already stopped the children itself.
func (g *Group) Release() {
	fmt.Fprintln(g.guardInput)
	g.Close()
}
