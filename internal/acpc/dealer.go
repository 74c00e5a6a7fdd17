package acpc

import (
	"context"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"cardroom/internal/remote"
)

// Host is where a bot connects. The protocol has no sign-in, so it stays on loopback.
const Host = "127.0.0.1"

// Dealer offers one seat to one bot.
type Dealer struct {
	game     Game
	listener *net.TCPListener
}

// Listen opens a port, or any free one for 0. The caller must Close the Dealer.
func Listen(game Game, port uint16) (*Dealer, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.ParseIP(Host), Port: int(port)})
	if err != nil {
		return nil, fmt.Errorf("offer a port to the bot: %w", err)
	}
	return &Dealer{game: game, listener: listener}, nil
}

// Port is the port that the bot must connect to.
func (d *Dealer) Port() string { return strconv.Itoa(d.listener.Addr().(*net.TCPAddr).Port) }

// Close gives the port up.
func (d *Dealer) Close() { _ = d.listener.Close() }

// Command fills {game}, {host} and {port} into a bot's command. If it has no
// {port}, the host and the port are appended, which is how ACPC starts a bot.
func (d *Dealer) Command(command []string, gameFile string) []string {
	fill := strings.NewReplacer("{game}", gameFile, "{host}", Host, "{port}", d.Port())
	var filled []string
	for _, word := range command {
		filled = append(filled, fill.Replace(word))
	}
	if !strings.Contains(strings.Join(command, " "), "{port}") {
		filled = append(filled, Host, d.Port())
	}
	return filled
}

// Play waits for the bot, and only then sits the Agent down, so that no turn
// runs out while the bot loads. It hangs up on the bot when play has ended.
func (d *Dealer) Play(ctx context.Context, server *remote.Server, seat remote.Seat, warn func(string)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	b, err := d.greet(ctx, warn)
	if err != nil {
		return err
	}
	go func() {
		<-b.gone
		cancel(errGone)
	}()
	seat.TurnsOnly = false
	err = server.Play(ctx, seat.Path(), b)
	if b.warnings > maxWarnings {
		warn(fmt.Sprintf("%d more warnings were not shown", b.warnings-maxWarnings))
	}
	if b.over {
		return nil
	}
	return err
}

// greet returns the first connection that says anything. It is closed when ctx ends.
func (d *Dealer) greet(ctx context.Context, warn func(string)) (*bot, error) {
	defer d.Close()
	context.AfterFunc(ctx, d.Close)
	for {
		conn, err := d.listener.Accept()
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if err != nil {
			return nil, err
		}
		context.AfterFunc(ctx, func() { _ = conn.Close() })
		b := &bot{game: d.game, conn: conn, warn: warn, lines: make(chan string), gone: make(chan struct{})}
		go b.listen(ctx)
		switch version, err := b.next(ctx, time.After(silenceLimit)); {
		case err != nil: // a script that waits for the port connects and hangs up
			_ = conn.Close()
		case version == "":
			return nil, fmt.Errorf("the bot connected, but sent no VERSION line in %v; does it flush its socket?", silenceLimit)
		default:
			return b, checkVersion(version)
		}
	}
}
