// Package program owns an agent that is a separate program: starting it, giving
// it an Observation a line, reading an action a line, saying what is wrong when
// it misbehaves, and ending it. A [Program] only reports its faults, and its caller
// decides what follows from them, as a [Supervisor] does. The package knows no game's rules.
package program

import (
	"fmt"
	"io"
	"os"
	"time"
)

// Options say how a program is run. Each may be left out.
type Options struct {
	// Stderr gets the program's stderr as it comes.
	Stderr io.Writer
	// Warn is told of trouble that play survives, such as a missed deadline.
	Warn func(message string)
	// StartupWait is how long Start waits to see whether the program dies at once.
	StartupWait time.Duration
	// AnswerTimeout is how long one answer may take before the program counts as hung.
	// By default that is three turns' time, or five minutes where there is no clock.
	AnswerTimeout time.Duration
	// OwnsClock is for a game whose server never times a turn out. A line that comes after the deadline then gives the turn up.
	OwnsClock bool
	// QuietTime replaces the time for which [Program.WarmUp] waits on a program that has printed only text.
	QuietTime time.Duration
	// Spawn replaces [Spawn], for a program that speaks another protocol.
	Spawn func(command []string, stdin, stdout *os.File, stderr io.Writer) (*Process, error)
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

// Program is one running process of an agent. It is a [remote.Player]. Only Stop
// may be called while another call is under way.
type Program struct {
	*Process
	options Options
	stdin   *input
	stdout  *output

	answered    bool // whether it has printed a line on any turn
	warned      map[string]bool
	lastWarning string

	version       int64 // of the turn under way
	rejections    int   // in that turn
	rejected      bool  // whether its latest line was rejected
	answerTimeout time.Duration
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
	p := &Program{
		options:       options,
		stdin:         stdin,
		stdout:        readOutput(stdout),
		warned:        map[string]bool{},
		answerTimeout: options.answerTimeout(time.Time{}),
	}
	spawn := Spawn
	if options.Spawn != nil {
		spawn = options.Spawn
	}
	p.Process, err = spawn(command, stdin.child, childStdout, options.Stderr)
	if err != nil {
		stdin.close()
		p.stdout.close()
		return nil, err
	}
	if options.StartupWait > 0 && p.exitsWithin(options.StartupWait) {
		p.Stop()
		return nil, p.Exit()
	}
	return p, nil
}

// Stop closes the program's stdin, and ends it by force if it does not then exit.
func (p *Program) Stop() {
	p.stdin.close()
	p.Process.Stop()
	p.stdout.close()
}

// warn skips a warning that repeats the one before.
func (p *Program) warn(format string, args ...any) {
	warning := fmt.Sprintf(format, args...)
	if p.options.Warn == nil || warning == p.lastWarning {
		return
	}
	p.lastWarning = warning
	p.options.Warn(warning)
}

// warnOnce warns only the first time that it is given a format.
func (p *Program) warnOnce(format string, args ...any) {
	if !p.warned[format] {
		p.warned[format] = true
		p.warn(format, args...)
	}
}
