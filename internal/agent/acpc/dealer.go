package acpc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"cardroom/internal/agent/program"
	"cardroom/internal/remote"
	"cardroom/observation"
)

// host is where a bot connects. The protocol has no sign-in, so it stays on loopback.
const host = "127.0.0.1"

// Options say how a bot is reached.
type Options struct {
	Port     uint16       // 0 for any that is free
	GameFile string       // where to write it; CODE.game if empty
	Command  []string     // starts the bot; if empty, a person does
	Note     func(string) // is told where to connect, and of the bot's mistakes
}

// Play offers a seat in a Room to one bot, until the Room is over. The Agent sits
// down only once the bot has connected, so that no turn runs out while it loads.
func Play(ctx context.Context, server *remote.Server, r observation.Room, seat remote.Seat, o Options) error {
	g, err := gameOf(r, seat.Agent)
	if err != nil {
		return err
	}
	port, err := openPort(g, o.Port, cmp.Or(o.GameFile, r.Code+".game"))
	if err != nil {
		return err
	}
	defer port.listener.Close()
	o.Note(fmt.Sprintf("waiting for the ACPC bot on %s:%s; its game file is %s", host, port.number, port.gameFile))

	ctx, cancel := context.WithCancelCause(ctx)
	if len(o.Command) > 0 {
		process, err := program.Spawn(fillCommand(o.Command, port.gameFile, port.number), nil, os.Stderr, os.Stderr)
		if err != nil {
			cancel(nil)
			return err
		}
		defer process.Stop()
		go func() { cancel(process.Exit()) }()
	}
	defer cancel(nil) // hangs up, which is how a bot learns that the match is over

	b, err := acceptBot(ctx, port.listener, g, o.Note)
	if err != nil {
		return err
	}
	return b.play(ctx, server, seat)
}

// botPort is where a bot connects, with the game file that it reads first.
type botPort struct {
	listener net.Listener
	number   string
	gameFile string
}

func openPort(g game, number uint16, gameFile string) (*botPort, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.ParseIP(host), Port: int(number)})
	if err != nil {
		return nil, fmt.Errorf("offer a port to the bot: %w", err)
	}
	if err := os.WriteFile(gameFile, []byte(g.file()), 0o644); err != nil {
		_ = listener.Close()
		return nil, fmt.Errorf("write the game file: %w", err)
	}
	return &botPort{listener: listener, number: strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), gameFile: gameFile}, nil
}

// fillCommand puts {game}, {host} and {port} into a bot's command. If it has no {port},
// the host and the port are appended, which is how ACPC starts a bot.
func fillCommand(command []string, file, port string) (filled []string) {
	blanks := strings.NewReplacer("{game}", file, "{host}", host, "{port}", port)
	for _, word := range command {
		filled = append(filled, blanks.Replace(word))
	}
	if !strings.Contains(strings.Join(command, " "), "{port}") {
		filled = append(filled, host, port)
	}
	return filled
}

// acceptBot returns the first connection that says anything. It is closed when ctx ends.
func acceptBot(ctx context.Context, listener net.Listener, g game, warn func(string)) (*bot, error) {
	defer listener.Close()
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	for {
		conn, err := listener.Accept()
		if err != nil {
			return nil, cmp.Or(context.Cause(ctx), err)
		}
		context.AfterFunc(ctx, func() { _ = conn.Close() })
		b := &bot{game: g, conn: conn, warn: warn, lines: make(chan string), gone: make(chan struct{})}
		go b.listen(ctx)
		version, err := b.next(ctx, time.After(silenceTimeout))
		switch {
		case errors.Is(err, errGone): // a script that waits for the port connects and hangs up
			_ = conn.Close()
		case err != nil:
			return nil, err
		case version == "":
			return nil, fmt.Errorf("the bot connected, but sent no VERSION line in %v; does it flush its socket?", silenceTimeout)
		default:
			return b, checkVersion(version)
		}
	}
}

func (b *bot) play(ctx context.Context, server *remote.Server, seat remote.Seat) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		<-b.gone
		cancel(errGone)
	}()
	seat.TurnsOnly = false
	err := server.Play(ctx, seat.Path(), b)
	if b.warnings > maxWarnings {
		b.warn(fmt.Sprintf("%d more warnings were not shown", b.warnings-maxWarnings))
	}
	if b.over {
		return nil
	}
	return err
}
