// Package program owns an agent that is a separate program: starting it, giving
// it an Observation a line, reading an action a line, saying what is wrong when
// it misbehaves, and ending it. It knows no game.
package program

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"cardroom/internal/remote"
)

// Options are all optional.
type Options struct {
	// Stderr gets the program's stderr as it comes.
	Stderr io.Writer
	// Warn hears of trouble that play survives, such as a missed deadline.
	Warn func(message string)
	// Settle is how long Start waits to see whether the program dies at once.
	Settle time.Duration
	// Patience is how long one answer may take before the program counts as hung.
	// By default that is three turns' time, or five minutes where there is no clock.
	Patience time.Duration
}

// Kind is a way in which a program fails.
type Kind string

// Every Kind.
const (
	Exited Kind = "exited" // or closed its stdout
	Hung   Kind = "hung"   // stopped answering or reading, or never flushed
	Stuck  Kind = "stuck"  // kept being rejected
)

// Fault is the error of a program that cannot play on.
type Fault struct {
	Kind   Kind
	Detail string
	Stderr string // the last of what it wrote there
}

func (f *Fault) Error() string {
	if f.Stderr == "" {
		return f.Detail
	}
	return f.Detail + "; its stderr ended with:\n" + f.Stderr
}

// Program is a running agent. It is a [remote.Player], and can play one game
// after another. Only Stop may be called while another call is under way.
type Program struct {
	*Process
	options Options
	stdin   *input
	stdout  *output

	over        bool // it has been told that the game is over
	answered    bool // it has printed something on a turn
	warned      map[string]bool
	lastWarning string

	version    int64 // of the turn under way
	rejections int   // in that turn
	turnsLost  int   // in a row, to rejections
	rejected   bool  // its latest line was
	patience   time.Duration
}

// Start runs a command. The caller must [Program.Stop] it.
func Start(command []string, options Options) (*Program, error) {
	stdin, err := newInput()
	if err != nil {
		return nil, err
	}
	stdout, childStdout, err := os.Pipe()
	if err != nil {
		stdin.close()
		return nil, err
	}
	defer childStdout.Close()
	p := &Program{options: options, stdin: stdin, stdout: readOutput(stdout), warned: map[string]bool{}}
	p.patience = options.patience(time.Time{})
	if p.Process, err = Spawn(command, stdin.child, childStdout, options.Stderr); err != nil {
		stdin.close()
		p.stdout.close()
		return nil, err
	}
	if options.Settle > 0 && p.exitsWithin(options.Settle) {
		p.Stop()
		return nil, p.Exit()
	}
	return p, nil
}

// Play seats the program on the socket at path until that game is over. If the
// program is why play ended early, the error is a [*Fault].
func (p *Program) Play(ctx context.Context, server *remote.Server, path string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		select {
		case <-ctx.Done():
		case <-p.exited:
			// What it printed last is still submitted, and the game may end with that.
			time.AfterFunc(exitTime/2, func() { cancel(p.Exit()) })
		}
	}()
	p.over, p.rejected, p.rejections, p.turnsLost = false, false, 0, 0
	err := server.Play(ctx, path, p)
	if _, faulty := errors.AsType[*Fault](err); faulty && p.over {
		return nil
	}
	return err
}

// Stop closes the program's stdin, and ends it if it does not take the hint.
func (p *Program) Stop() {
	p.stdin.close()
	p.Process.Stop()
	p.stdout.close()
}

func (p *Program) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); p.options.Warn != nil && warning != p.lastWarning {
		p.lastWarning = warning
		p.options.Warn(warning)
	}
}

// advise warns only the first time.
func (p *Program) advise(format string, args ...any) {
	if !p.warned[format] {
		p.warned[format] = true
		p.warn(format, args...)
	}
}
