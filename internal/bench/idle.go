package bench

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"
)

// Rest is what a server costs while nothing happens.
type Rest struct {
	Rooms        int     `json:"rooms"`
	Goroutines   float64 `json:"goroutines"`
	LiveMiB      float64 `json:"live_mib"`
	Transactions float64 `json:"postgres_transactions_per_second"`
	Commands     float64 `json:"redis_commands_per_second"`
}

// Idle is the result of the idle benchmark: many Rooms that nobody is connected to, beside none.
type Idle struct {
	None Rest `json:"none"`
	Many Rest `json:"many"`
}

// Print implements Result.
func (i Idle) Print(w io.Writer) {
	for _, r := range []Rest{i.None, i.Many} {
		fmt.Fprintf(w, "%d idle Rooms: %.0f goroutines, %.1f MiB live, %.1f Postgres transactions and %.1f Redis commands a second\n",
			r.Rooms, r.Goroutines, r.LiveMiB, r.Transactions, r.Commands)
	}
}

func (b *benchmark) idle(ctx context.Context, n *node) (Result, error) {
	none, err := b.atRest(ctx, n)
	if err != nil {
		return nil, err
	}
	rooms := cmp.Or(b.Rooms, 10_000)
	fmt.Fprintf(b.progress, "visiting %d Rooms\n", rooms)
	var visits errgroup.Group
	visits.SetLimit(2)
	for range rooms {
		visits.Go(func() error { return n.visitNewRoom(ctx) })
	}
	if err := visits.Wait(); err != nil {
		return nil, err
	}
	many, err := b.atRest(ctx, n)
	many.Rooms = rooms
	return Idle{None: none, Many: many}, err
}

// visitNewRoom leaves a Room that has been awake, and has a seated Agent who is gone.
func (n *node) visitNewRoom(ctx context.Context) error {
	path, err := n.createRoom(ctx, map[string]any{})
	if err != nil {
		return err
	}
	seat, err := dial(ctx, n.url+path+"/play?agent="+agents[0], n.token)
	if err != nil {
		return err
	}
	return seat.CloseNow()
}

// counters are the running totals of what Postgres and Redis have been asked to do.
type counters struct{ transactions, commands float64 }

// readCounters takes a nil client if the server has no Redis.
func (n *node) readCounters(ctx context.Context, client *redis.Client) (counters, error) {
	const query = `SELECT xact_commit + xact_rollback FROM pg_stat_database WHERE datname = current_database()`
	var c counters
	err := n.db.QueryRow(ctx, query).Scan(&c.transactions)
	if err != nil || client == nil {
		return c, err
	}
	info := client.InfoMap(ctx, "stats")
	c.commands, _ = strconv.ParseFloat(info.Item("Stats", "total_commands_processed"), 64)
	return c, info.Err()
}

func (b *benchmark) atRest(ctx context.Context, n *node) (Rest, error) {
	var client *redis.Client
	if options, err := redis.ParseURL(b.RedisURL); err == nil {
		client = redis.NewClient(options)
		defer client.Close()
	}
	if err := sleep(ctx, b.settleTime); err != nil {
		return Rest{}, err
	}
	before, err := n.readCounters(ctx, client)
	if err != nil {
		return Rest{}, err
	}
	if err := sleep(ctx, b.length()); err != nil {
		return Rest{}, err
	}
	after, err := n.readCounters(ctx, client)
	if err != nil {
		return Rest{}, err
	}
	live, err := n.liveBytes(ctx)
	if err != nil {
		return Rest{}, err
	}
	goroutines, err := n.metric(ctx, "go_goroutines")
	// The first reading was itself one transaction and one command.
	return Rest{
		Goroutines:   goroutines,
		LiveMiB:      live / (1 << 20),
		Transactions: max(after.transactions-before.transactions-1, 0) / b.Seconds,
		Commands:     max(after.commands-before.commands-1, 0) / b.Seconds,
	}, err
}
