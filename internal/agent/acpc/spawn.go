package acpc

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"cardroom/internal/agent/program"
	"cardroom/internal/remote"
	"cardroom/room"
)

// maxLineBytes is more than the Observation of the longest hand.
const maxLineBytes = 16 << 20

// SpawnFunc starts a command as [program.Spawn] does.
type SpawnFunc = func(command []string, stdin, stdout *os.File, stderr io.Writer) (*program.Process, error)

// Spawner returns a function that starts an ACPC bot and makes it look like any
// other program: Observations on stdin reach the bot as states, and its answers
// come out on stdout as actions. The Observations may be of many Rooms, one after
// another. Spawner fails if ACPC cannot describe the rules.
func Spawner(rules room.Rules, warn func(string)) (SpawnFunc, error) {
	g, reasons := gameFor(rules)
	if len(reasons) > 0 {
		return nil, refusal("this game", reasons)
	}
	return func(command []string, stdin, stdout *os.File, stderr io.Writer) (*program.Process, error) {
		t := &translator{game: g, warn: warn}
		process, err := t.start(command, stdin, stdout, stderr)
		if err != nil {
			t.close()
			return nil, err
		}
		go t.run(process)
		return process, nil
	}, nil
}

// translator stands between a program's pipes and a bot's connection.
type translator struct {
	game   game
	warn   func(string)
	stdin  *os.File
	stdout *os.File
	port   *botPort
	folder string // holds the game file
}

func (t *translator) start(command []string, stdin, stdout *os.File, stderr io.Writer) (_ *program.Process, err error) {
	t.stdin, err = duplicate(stdin)
	if err != nil {
		return nil, err
	}
	t.stdout, err = duplicate(stdout)
	if err != nil {
		return nil, err
	}
	t.folder, err = os.MkdirTemp("", "cardroom-acpc-")
	if err != nil {
		return nil, err
	}
	t.port, err = openPort(t.game, 0, filepath.Join(t.folder, "match.game"))
	if err != nil {
		return nil, err
	}
	return program.Spawn(fillCommand(command, t.port.gameFile, t.port.number), nil, nil, stderr)
}

// duplicate gives the translator its own end of a pipe, as a child process would have.
func duplicate(file *os.File) (*os.File, error) {
	fd, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("duplicate a pipe: %w", err)
	}
	return os.NewFile(uintptr(fd), file.Name()), nil
}

func (t *translator) close() {
	_ = os.RemoveAll(t.folder)
	_ = t.stdin.Close()
	_ = t.stdout.Close()
	if t.port != nil {
		_ = t.port.listener.Close()
	}
}

// run translates until stdin ends or the bot has gone, and then hangs up.
func (t *translator) run(process *program.Process) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	defer t.close()
	go func() {
		_ = process.Exit()
		cancel()
	}()
	err := t.translate(ctx)
	// Whoever reads stdout reports a bot that has gone, along with its exit status.
	if err != nil && ctx.Err() == nil && !errors.Is(err, errGone) {
		t.warn(err.Error())
	}
}

func (t *translator) translate(ctx context.Context) error {
	b, err := acceptBot(ctx, t.port.listener, t.game, t.warn)
	if err != nil {
		return err
	}
	lines := bufio.NewScanner(t.stdin)
	lines.Buffer(nil, maxLineBytes)
	for lines.Scan() {
		// The Message has no deadline, because whoever writes to stdin keeps the time.
		m := &remote.Message{JSON: lines.Bytes()}
		if err := json.Unmarshal(m.JSON, m); err != nil {
			return err
		}
		switch {
		case m.Type != "observation":
			continue
		case len(m.Legal) == 0:
			err = b.See(ctx, m)
		default:
			err = t.answer(ctx, b, m)
		}
		if err != nil {
			return err
		}
	}
	return lines.Err()
}

func (t *translator) answer(ctx context.Context, b *bot, m *remote.Message) error {
	decision, err := b.Decide(ctx, m)
	if err != nil {
		return err
	}
	if decision.Action == nil {
		// Nothing is played in the bot's name. This line is rejected, which puts the cause in the audit.
		decision.Action = fmt.Appendf(nil, "%q", errTooLong)
	}
	_, err = fmt.Fprintf(t.stdout, "%s\n", decision.Action)
	return err
}
