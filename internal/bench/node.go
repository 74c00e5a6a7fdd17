package bench

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/base/datadir"
	"cardroom/internal/bench/relay"
	"cardroom/internal/postgres/localpg"
	"cardroom/internal/remote"
)

var agents = [relay.Seats]string{"ada", "bo", "cy", "di", "ed", "flo"}

// node is a server process with a Postgres of its own.
type node struct {
	*remote.Server
	url, token string
	profiler   string // The address of the server's pprof listener.
	pid        int
	postgres   *localpg.Server
	db         *pgx.Conn
}

func (b *benchmark) startNode(ctx context.Context) (*node, error) {
	dir, err := b.newDir()
	if err != nil {
		return nil, err
	}
	b.onClose(func() error { return os.RemoveAll(dir) })

	n := &node{}
	n.postgres, err = localpg.Start(ctx, dir, b.postgres)
	if err != nil {
		return nil, err
	}
	b.onClose(n.postgres.Stop)
	n.db, err = pgx.Connect(ctx, n.postgres.URL)
	if err != nil {
		return nil, err
	}
	b.onClose(func() error { return n.db.Close(context.Background()) })

	n.profiler, err = freeAddress(ctx)
	if err != nil {
		return nil, err
	}
	data := filepath.Join(dir, "server")
	n.pid, _, err = b.spawn("serve", "--listen=127.0.0.1:0", "--log-level=warn", "--data", data, "--pprof", n.profiler,
		"--database-url", n.postgres.URL, "--redis-url="+b.RedisURL,
		"--max-rooms=1000000", "--max-owner-sockets=1000000", "--max-address-sockets=1000000", "--max-socket-seats=1000000")
	if err != nil {
		return nil, err
	}
	n.url, n.token, err = datadir.FindServer(data)
	if err != nil {
		return nil, err
	}
	n.Server = remote.New(n.url, n.token)
	for _, agent := range agents {
		if err := n.Register(ctx, agent); err != nil {
			return nil, err
		}
	}
	return n, nil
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
	for range 2 { // The second collection empties every sync.Pool.
		if err := n.profile(ctx, "heap?gc=1", io.Discard); err != nil {
			return 0, err
		}
	}
	return n.metric(ctx, "go_memstats_heap_inuse_bytes", "go_memstats_stack_inuse_bytes")
}
