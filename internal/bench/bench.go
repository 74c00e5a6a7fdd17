// Package bench measures cardroom from outside: it starts Postgres, a server and
// the bare relay as processes, and is itself their clients, over loopback. Every
// figure comes with a baseline from the same run. It knows only the wire contract.
package bench

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"cardroom/internal/base/subprocess"
	"cardroom/internal/postgres/localpg"
)

// Options choose the work and its size, with their flags.
type Options struct {
	Work        string  `default:"play" enum:"play,spectators,idle,history,heavy" help:"What to measure: play, spectators, idle, history or heavy."`
	Rooms       int     `help:"Six-seat Rooms (default: 64 for play, 10000 for idle)."`
	Updates     string  `default:"turns" enum:"turns,all" help:"When a seat is sent an Observation: turns or all."`
	Sockets     string  `default:"own" enum:"own,shared" help:"For play: own is a socket for each seat, and shared one for each Agent."`
	Seconds     float64 `default:"3" help:"The length of each timed run."`
	Rounds      int     `default:"3" help:"Interleaved runs of each side; figures are their medians."`
	Spectators  int     `default:"5000" help:"For spectators: how many watch the one Room."`
	Hands       int     `default:"100000" help:"For history: the hands of the longer Room."`
	RedisURL    string  `placeholder:"URL" help:"A Redis for the server to use."`
	PostgresBin string  `placeholder:"DIR" type:"path" help:"The folder of postgres and initdb, if they are not found."`
	Profile     string  `placeholder:"FILE" type:"path" help:"For play: write a CPU profile of the server, from one more run."`
}

// Result is a measurement. It marshals as JSON, and prints itself for people.
type Result interface{ Print(io.Writer) }

// Run measures what the options ask for. Program is the path of the cardroom
// binary, and progress gets a line now and then.
func Run(ctx context.Context, o Options, program string, progress io.Writer) (_ Result, err error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	b := newBenchmark(o, program, progress)
	defer func() { err = errors.Join(err, b.close()) }()
	n, err := b.startNode(ctx)
	if err != nil {
		return nil, err
	}
	return b.measure(ctx, n)
}

func (o Options) check() error {
	if o.Rooms < 0 || o.Rooms > 20_000 || o.Spectators < 1 || o.Spectators > 9000 || o.Hands < 100 {
		return errors.New("--rooms must be 1 to 20000, --spectators 1 to 9000, and --hands at least 100")
	}
	secondsInRange := o.Seconds >= 0.1 && o.Seconds <= 600 // This is false for NaN too.
	if !secondsInRange || o.Rounds < 1 || o.Rounds > 20 {
		return errors.New("--seconds must be 0.1 to 600, and --rounds 1 to 20")
	}
	return nil
}

// benchmark is one run of the command, with everything that it has started.
type benchmark struct {
	Options
	program  string
	progress io.Writer
	cleanups []func() error

	// Tests change these to make a run cheap.
	newDir     func() (string, error) // It makes a node's data folder.
	postgres   localpg.Options
	settleTime time.Duration // How long to wait before reading Postgres's counters.
	samples    int           // How often the history benchmark times each operation in a round.
	heavyScale float64       // Multiplies the size of every heavy use.
}

func newBenchmark(o Options, program string, progress io.Writer) *benchmark {
	return &benchmark{
		Options:    o,
		program:    program,
		progress:   progress,
		newDir:     func() (string, error) { return os.MkdirTemp("", "cardroom-bench-") },
		postgres:   localpg.Options{Bin: o.PostgresBin, Progress: progress},
		settleTime: 11 * time.Second, // Postgres's sessions report their counts up to ten seconds late.
		samples:    100,
		heavyScale: 1,
	}
}

func (b *benchmark) measure(ctx context.Context, n *node) (Result, error) {
	switch b.Work {
	case "play":
		return b.play(ctx, n)
	case "spectators":
		return b.spectators(ctx, n)
	case "idle":
		return b.idle(ctx, n)
	case "history":
		return b.history(ctx, n)
	case "heavy":
		return b.heavy(ctx, n)
	}
	return nil, fmt.Errorf("there is no benchmark named %q", b.Work)
}

func (b *benchmark) onClose(cleanup func() error) { b.cleanups = append(b.cleanups, cleanup) }

func (b *benchmark) close() (err error) {
	for _, cleanup := range slices.Backward(b.cleanups) {
		err = errors.Join(err, cleanup())
	}
	return err
}

// length is how long each timed run lasts.
func (b *benchmark) length() time.Duration { return time.Duration(b.Seconds * float64(time.Second)) }

// spawn runs one of the program's commands, and returns once that has printed its first line.
func (b *benchmark) spawn(args ...string) (pid int, firstLine string, err error) {
	cmd := exec.Command(b.program, args...)
	cmd.Stderr = b.progress
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "CARDROOM_") })
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return 0, "", err
	}
	group, err := subprocess.NewGroup()
	if err != nil {
		return 0, "", err
	}
	if err := group.Start(cmd); err != nil {
		group.Close()
		return 0, "", err
	}
	b.onClose(func() error {
		_ = group.Terminate()
		_ = cmd.Wait()
		group.Close()
		return nil
	})
	firstLine, err = bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		return 0, "", fmt.Errorf("cardroom %s did not start: %w", args[0], err)
	}
	return cmd.Process.Pid, strings.TrimSpace(firstLine), nil
}
