package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"
)

// Postgres's sessions report their counts up to ten seconds late.
const settleTime = 11 * time.Second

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

func (r *rig) idle(ctx context.Context, n *node) (Result, error) {
	none, err := r.atRest(ctx, n)
	if err != nil {
		return nil, err
	}
	rooms := cmp.Or(r.Rooms, 10_000)
	fmt.Fprintf(r.progress, "visiting %d Rooms\n", rooms)
	var visits errgroup.Group
	visits.SetLimit(2)
	for range rooms {
		visits.Go(func() error { return n.visitNewRoom(ctx) })
	}
	if err := visits.Wait(); err != nil {
		return nil, err
	}
	many, err := r.atRest(ctx, n)
	many.Rooms = rooms
	return Idle{none, many}, err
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

func (r *rig) atRest(ctx context.Context, n *node) (at Rest, err error) {
	// Each reading adds one to its own count, which the next one takes off again.
	read := func() (transactions, commands float64) {
		err = errors.Join(err, n.db.QueryRow(ctx,
			`SELECT xact_commit + xact_rollback FROM pg_stat_database WHERE datname = current_database()`).Scan(&transactions))
		return transactions, 0
	}
	if options, bad := redis.ParseURL(r.RedisURL); bad == nil {
		client, postgres := redis.NewClient(options), read
		defer client.Close()
		read = func() (transactions, commands float64) {
			transactions, _ = postgres()
			info := client.InfoMap(ctx, "stats")
			commands, _ = strconv.ParseFloat(info.Item("Stats", "total_commands_processed"), 64)
			err = errors.Join(err, info.Err())
			return transactions, commands
		}
	}
	err = rest(ctx, settleTime)
	transactions, commands := read()
	err = errors.Join(err, rest(ctx, r.length()))
	at.Transactions, at.Commands = read()
	at.Transactions, at.Commands = max(at.Transactions-transactions-1, 0)/r.Seconds, max(at.Commands-commands-1, 0)/r.Seconds

	live, errLive := n.liveBytes(ctx)
	goroutines, errCount := n.metric(ctx, "go_goroutines")
	at.LiveMiB, at.Goroutines = live/(1<<20), goroutines
	return at, errors.Join(err, errLive, errCount)
}
