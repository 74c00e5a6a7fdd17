//go:build faults

package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/auth/owner"
	"cardroom/internal/postgres"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

// cluster is three nodes, their Postgres and Redis, and the crowd that plays on them.
type cluster struct {
	*crowd
	t        *testing.T
	rng      *rand.Rand
	postgres *pgtest.Server // the primary
	standby  *pgtest.Server // down, except during a fail-over
	disk     string         // the folder of both
	canFill  bool           // the disk is small
	pool     *pgxpool.Pool
	redis    *testenv.RedisServer
	nodes    []*servertest.Process
	mutant   bool // A mutant may break a Room for good, so play need not resume.

	losses          []loss
	loser, newcomer string  // the tokens of an Owner who loses things, and of one who comes after
	owners          verdict // on what those two could reach
}

func startCluster(t *testing.T, binary string, rooms int, seed uint64) *cluster {
	c := &cluster{t: t, rng: rand.New(rand.NewPCG(seed, 0)), redis: testenv.OwnRedis(t), owners: verdict{checked: map[string]int{}}}
	url := c.startPostgres()
	var err error
	c.pool, err = postgres.Open(t.Context(), url)
	must(t, err)
	t.Cleanup(c.pool.Close)
	owners := owner.New(c.pool, owner.Limits{})
	defer owners.Close()
	token, err := owners.Add(t.Context(), "somebody")
	must(t, err)
	c.loser, err = owners.Add(t.Context(), "loser")
	must(t, err)
	c.newcomer, err = owners.Add(t.Context(), "newcomer")
	must(t, err)

	ctx, stop := context.WithCancel(t.Context())
	c.crowd = &crowd{ctx: ctx, token: token, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 100}}}
	for range 3 {
		n := servertest.StartBinary(t, binary, "--database-url", url, "--redis-url", c.redis.URL)
		c.nodes = append(c.nodes, n)
		c.urls = append(c.urls, n.URL)
	}
	t.Cleanup(func() {
		stop()
		c.clients.Wait()
		c.client.CloseIdleConnections()
	})

	c.nodes[0].Agents(token, agents...)
	c.nodes[0].Agents(token, sharedAgent)
	c.shared = &sharedSocket{route: c.newRoute()}
	c.clients.Go(c.shared.keepConnected)
	for i := range rooms {
		// Nobody takes a minute over a turn, so any time-out is the server's doing.
		settings := map[string]any{"seats": 4, "min_players": 3, "turn_ms": 60_000, "house": []string{"caller"}}
		if i%2 == 0 {
			settings["stacks"] = "carry"
			settings["stack"] = 1_000_000_000
		}
		players := slices.Clone(agents[:2+i%2])
		if i%4 >= 2 {
			players[1] = sharedAgent
		}
		c.join(c.nodes[i%len(c.nodes)].Room(token, settings), players)
	}
	c.startSessions()
	c.awaitPlay()
	return c
}

// startPostgres returns a URL that names both the primary and the standby.
func (c *cluster) startPostgres() (url string) {
	c.disk, c.canFill = newDisk(c.t)
	first := pgtest.Own(c.t)
	first.Set("max_wal_size", "96MB")
	c.postgres = pgtest.Spare(c.t, filepath.Join(c.disk, "a"))
	c.standby = pgtest.Spare(c.t, filepath.Join(c.disk, "b"))
	c.postgres.Follow(first)
	first.Crash()
	c.postgres.Promote()
	return pgtest.URLOf(c.postgres.Host(), c.standby.Host())
}

// awaitPlay waits until every Room has gone round its table, and every Session has moved.
func (c *cluster) awaitPlay() {
	since := time.Now()
	await := func(where string, w *recorder) {
		testenv.Eventually(c.t, "play in "+where, func() bool {
			return w.playedSince(since) || c.mutant && time.Since(since) > 10*time.Second
		})
	}
	for _, r := range c.rooms {
		await("Room "+r.code, &r.recorder)
	}
	for _, s := range c.sessions {
		await("the Sessions of "+s.agent, &s.recorder)
	}
}

// finish closes every Room, and waits for its seats and spectators to be told.
func (c *cluster) finish() {
	c.closing.Store(true)
	var closers sync.WaitGroup
	for _, r := range c.rooms {
		closers.Go(func() { _, _ = c.newRoute().retry(http.MethodDelete, r.path, "", nil) })
	}
	closers.Wait()
	testenv.Eventually(c.t, fmt.Sprint(c.present.Load(), " clients to hear that play is over"), func() bool { return c.present.Load() == 0 })
}
