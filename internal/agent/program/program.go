// Package program owns an agent that is a separate program: starting it, giving
// it an Observation a line, reading an action a line, saying what is wrong when
// it misbehaves, counting what it spends, and ending it. A [Program] only reports its faults,
// and its caller decides what follows from them, as a [Supervisor] does. The package knows no game's rules.
package program

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// Options say how a program is run. Each may be left out.
type Options struct {
	// Stderr gets the program's stderr as it comes.
	Stderr io.Writer
	// Warn is told of trouble that play survives, such as a missed deadline.
	Warn func(message string)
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
	// OutOfStep is for a program at many tables whose lines can no longer be matched to its turns.
	OutOfStep Kind = "out of step"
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

// Program is one running process of an agent. Until [Program.PlayTables],
// only Stop may be called while another call is under way.
type Program struct {
	*Process
	options Options
	stdin   *input
	stdout  *output
	tables  *tables // nil while it plays one table

	braceSent   atomic.Bool // whether the first byte of its next line has been written already
	answered    bool        // whether it has printed a line on any turn
	namesTables bool        // whether its answer to the warm-up named the table

	version       int64 // of the turn under way, at one table
	rejected      bool  // whether its latest line was rejected
	answerTimeout time.Duration

	mu          sync.Mutex
	greeted     bool
	hello       Hello
	helloErr    error
	warned      map[string]bool
	lastWarning string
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
		warned:        map[string]bool{},
		answerTimeout: options.answerTimeout(time.Time{}),
	}
	p.stdout = newOutput(stdout, p.noteHello)
	spawn := Spawn
	if options.Spawn != nil {
		spawn = options.Spawn
	}
	p.Process, err = spawn(command, stdin.child, childStdout, options.Stderr)
	if err != nil {
		stdin.close()
		_ = stdout.Close()
		return nil, err
	}
	return p, nil
}

// Stop closes the program's stdin, and ends it by force if it does not then exit.
func (p *Program) Stop() {
	if p.tables != nil {
		p.tables.close()
	}
	if p.braceSent.Load() { // It would otherwise read a line that is only a brace, and complain.
		_ = p.group.Terminate()
		p.exitsWithin(exitTimeout)
	}
	p.stdin.close()
	p.Process.Stop()
	_ = p.stdout.file.Close()
}

// warn skips a warning that repeats the one before.
func (p *Program) warn(format string, args ...any) {
	warning := fmt.Sprintf(format, args...)
	p.mu.Lock()
	repeated := warning == p.lastWarning
	p.lastWarning = warning
	p.mu.Unlock()
	if p.options.Warn != nil && !repeated {
		p.options.Warn(warning)
	}
}

// warnOnce warns only the first time that it is given a format.
func (p *Program) warnOnce(format string, args ...any) {
	p.mu.Lock()
	repeated := p.warned[format]
	p.warned[format] = true
	p.mu.Unlock()
	if !repeated {
		p.warn(format, args...)
	}
}
