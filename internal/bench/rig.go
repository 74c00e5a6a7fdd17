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
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/bench/relay"
	"cardroom/internal/postgres/localpg"
	"cardroom/internal/remote"
	"cardroom/internal/server"
)

// Options choose the work and its size, with their flags.
type Options struct {
	Work        string  `default:"play" enum:"play,spectators,idle,history" help:"What to measure: play, spectators, idle or history."`
	Rooms       int     `help:"Six-seat Rooms (default: 64 for play, 10000 for idle)."`
	Updates     string  `default:"turns" enum:"turns,all" help:"When a seat is sent an Observation: turns or all."`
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

// Run does the work. Program is the cardroom binary, and progress hears how it is going.
func Run(ctx context.Context, o Options, program string, progress io.Writer) (_ Result, err error) {
	switch {
	case o.Rooms < 0 || o.Rooms > 20_000 || o.Spectators < 1 || o.Spectators > 9000 || o.Hands < 100:
		return nil, errors.New("--rooms must be 1 to 20000, --spectators 1 to 9000, and --hands at least 100")
	case !(o.Seconds >= 0.1 && o.Seconds <= 600) || o.Rounds < 1 || o.Rounds > 20:
		return nil, errors.New("--seconds must be 0.1 to 600, and --rounds 1 to 20")
	}
	r := &rig{Options: o, program: program, progress: progress}
	defer func() { err = errors.Join(err, r.close()) }()
	n, err := r.startNode(ctx)
	if err != nil {
		return nil, err
	}
	return map[string]func(context.Context, *node) (Result, error){
		"play": r.play, "spectators": r.spectators, "idle": r.idle, "history": r.history,
	}[o.Work](ctx, n)
}

// rig is everything that a benchmark has started.
type rig struct {
	Options
	program  string
	progress io.Writer
	undo     []func() error
}

func (r *rig) close() (err error) {
	for _, undo := range slices.Backward(r.undo) {
		err = errors.Join(err, undo())
	}
	return err
}

func (r *rig) length() time.Duration { return time.Duration(r.Seconds * float64(time.Second)) }

// node is a server process with a Postgres of its own.
type node struct {
	*remote.Server
	url, token, profiler string
	pid                  int
	postgres             *localpg.Server
	db                   *pgx.Conn
}

var agents = [relay.Seats]string{"ada", "bo", "cy", "di", "ed", "flo"}

func (r *rig) startNode(ctx context.Context) (*node, error) {
	dir, err := os.MkdirTemp("", "cardroom-bench-")
	if err != nil {
		return nil, err
	}
	r.undo = append(r.undo, func() error { return os.RemoveAll(dir) })
	n := &node{}
	if n.postgres, err = localpg.Start(ctx, filepath.Join(dir, "db"), localpg.Options{Bin: r.PostgresBin, Progress: r.progress}); err != nil {
		return nil, err
	}
	r.undo = append(r.undo, n.postgres.Stop)
	if n.db, err = pgx.Connect(ctx, n.postgres.URL); err != nil {
		return nil, err
	}
	r.undo = append(r.undo, func() error { return n.db.Close(context.Background()) })
	if n.profiler, err = freeAddress(ctx); err != nil {
		return nil, err
	}
	n.pid, _, err = r.spawn("serve", "--listen=127.0.0.1:0", "--log-level=warn", "--data", dir, "--pprof", n.profiler,
		"--database-url", n.postgres.URL, "--redis-url="+r.RedisURL,
		"--max-rooms=1000000", "--max-owner-sockets=1000000", "--max-address-sockets=1000000")
	if err == nil {
		n.url, n.token, err = server.Local(dir)
	}
	n.Server = remote.New(n.url, n.token)
	for i := 0; err == nil && i < len(agents); i++ {
		err = n.Register(ctx, agents[i])
	}
	return n, err
}

// spawn runs one of the program's commands, and returns once that has printed its first line.
func (r *rig) spawn(args ...string) (pid int, firstLine string, err error) {
	cmd := exec.Command(r.program, args...)
	cmd.Stderr, cmd.SysProcAttr = r.progress, diesWithParent()
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "CARDROOM_") })
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return 0, "", err
	}
	r.undo = append(r.undo, func() error {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
		return nil
	})
	if firstLine, err = bufio.NewReader(stdout).ReadString('\n'); err != nil {
		return 0, "", fmt.Errorf("cardroom %s did not start: %w", args[0], err)
	}
	return cmd.Process.Pid, strings.TrimSpace(firstLine), nil
}

func (n *node) createRoom(ctx context.Context, settings map[string]any) (path string, err error) {
	var room struct{ Code string }
	err = n.Do(ctx, http.MethodPost, "/v1/rooms", settings, &room)
	return "/v1/rooms/" + room.Code, err
}

// metric adds up the server's Prometheus samples of the given names.
func (n *node) metric(ctx context.Context, names ...string) (sum float64, err error) {
	body, err := n.Open(ctx, "/metrics")
	if err != nil {
		return 0, err
	}
	defer body.Close()
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		if name, value, _ := strings.Cut(lines.Text(), " "); slices.Contains(names, name) {
			v, _ := strconv.ParseFloat(value, 64)
			sum += v
		}
	}
	return sum, lines.Err()
}

func (n *node) profile(ctx context.Context, path string, to io.Writer) error {
	body, err := remote.New("http://"+n.profiler, "").Open(ctx, "/debug/pprof/"+path)
	if err != nil {
		return err
	}
	defer body.Close()
	_, err = io.Copy(to, body)
	return err
}

// liveBytes is the server's heap and stacks once garbage has been collected.
func (n *node) liveBytes(ctx context.Context) (float64, error) {
	for range 2 { // the second empties the pools
		if err := n.profile(ctx, "heap?gc=1", io.Discard); err != nil {
			return 0, err
		}
	}
	return n.metric(ctx, "go_memstats_heap_inuse_bytes", "go_memstats_stack_inuse_bytes")
}
