//go:build faults

package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/redis/go-redis/v9"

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
	dice     *rand.Rand
	postgres *pgtest.Server
	pool     *pgxpool.Pool
	redis    *testenv.RedisServer
	nodes    []*servertest.Process
	mutant   bool // it may wreck a Room for good, so play is not insisted on
}

func startCluster(t *testing.T, binary string, rooms int, seed uint64) *cluster {
	c := &cluster{t: t, dice: rand.New(rand.NewPCG(seed, 0)), redis: testenv.OwnRedis(t), postgres: pgtest.Own(t)}
	var err error
	c.pool, err = postgres.Open(t.Context(), c.postgres.URL)
	must(t, err)
	t.Cleanup(c.pool.Close)
	owners := owner.New(c.pool, owner.Limits{})
	defer owners.Close()
	token, err := owners.Add(t.Context(), "somebody")
	must(t, err)

	ctx, stop := context.WithCancel(t.Context())
	c.crowd = &crowd{ctx: ctx, token: token, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 100}}}
	for range 3 {
		n := servertest.StartBinary(t, binary, "--database-url", c.postgres.URL, "--redis-url", c.redis.URL)
		c.nodes, c.urls = append(c.nodes, n), append(c.urls, n.URL)
	}
	t.Cleanup(func() {
		stop()
		c.clients.Wait()
		c.client.CloseIdleConnections()
	})

	c.nodes[0].Agents(token, agents...)
	for i := range rooms {
		// Nobody takes a minute over a turn, so any time-out is the server's doing.
		settings := map[string]any{"seats": 4, "min_players": 3, "turn_ms": 60_000, "house": []string{"caller"}}
		if i%2 == 0 {
			settings["stacks"], settings["stack"] = "carry", 1_000_000_000
		}
		c.join(c.nodes[i%len(c.nodes)].Room(token, settings), agents[:2+i%2])
	}
	c.startSessions()
	c.everybodyPlays()
	return c
}

type fault struct {
	name string
	do   func(*cluster) // returns once the cluster is whole again
}

var (
	faults          = []fault{kill, freeze, drain, restartPostgres, emptyRedis}
	kill            = fault{"kill -9", (*cluster).kill}
	freeze          = fault{"freeze", (*cluster).freeze}
	drain           = fault{"drain", (*cluster).drain}
	restartPostgres = fault{"restart Postgres", (*cluster).restartPostgres}
	emptyRedis      = fault{"empty Redis", (*cluster).emptyRedis}
)

// suffer runs a fault, and returns the longest that any Room went without an accepted action.
func (c *cluster) suffer(f fault) (longest time.Duration) {
	began := time.Now()
	f.do(c)
	c.everybodyPlays()
	for _, r := range c.rooms {
		longest = max(longest, r.longestPause(began))
	}
	c.everyNodeServes(f)
	return longest
}

// everyNodeServes is asked for apart, because clients play on around a node that does not.
func (c *cluster) everyNodeServes(after fault) {
	for i := range c.nodes {
		for _, path := range []string{"/readyz", c.rooms[0].path + "/observation?agent=" + agents[0]} {
			testenv.Eventually(c.t, fmt.Sprintf("node %d to answer GET %s after %s", i, path, after.name), func() bool {
				status, _, _ := (&route{c.crowd, i}).call(callPatience, http.MethodGet, path, "", nil)
				return status == http.StatusOK
			})
		}
	}
}

// kill waits for play before it starts the node again, which would free its Rooms at once.
func (c *cluster) kill() {
	n := c.victim()
	n.Kill()
	c.everybodyPlays()
	n.Start()
}

// freeze lets the node go on only when its Rooms have moved, and have been played on.
func (c *cluster) freeze() {
	n := c.victim()
	n.Signal(syscall.SIGSTOP)
	testenv.Eventually(c.t, "the frozen node's Rooms to be taken", func() bool { return !slices.Contains(c.holders(), address(n)) })
	c.everybodyPlays()
	n.Signal(syscall.SIGCONT)
}

func (c *cluster) drain() {
	n := c.victim()
	n.Signal(syscall.SIGTERM)
	if err := n.Cmd.Wait(); err != nil {
		c.t.Errorf("a drained node ended with %v", err)
	}
	c.everybodyPlays()
	n.Start()
}

// restartPostgres stops it or crashes it, for less than a lease or for more.
func (c *cluster) restartPostgres() {
	if c.dice.IntN(2) == 0 {
		c.postgres.Stop()
	} else {
		c.postgres.Crash()
	}
	time.Sleep(time.Duration(200+c.dice.IntN(4000)) * time.Millisecond)
	c.postgres.Start()
	c.pool.Reset()
}

func (c *cluster) emptyRedis() {
	if c.dice.IntN(2) == 0 {
		c.redis.Stop()
		c.everybodyPlays()
		c.redis.Start()
		return
	}
	client := redis.NewClient(&redis.Options{Addr: strings.TrimPrefix(c.redis.URL, "redis://")})
	defer client.Close()
	must(c.t, client.FlushAll(c.t.Context()).Err())
}

func address(n *servertest.Process) string { return strings.TrimPrefix(n.URL, "http://") }

// holders has, for each Room that is awake, the address of its node.
func (c *cluster) holders() []string {
	rows, _ := c.pool.Query(c.t.Context(), `SELECT address FROM leases JOIN nodes ON id = node_id ORDER BY room_id`)
	addresses, err := pgx.CollectRows(rows, pgx.RowTo[string])
	must(c.t, err)
	return addresses
}

// victim is the node of a Room that is picked at random.
func (c *cluster) victim() *servertest.Process {
	holders := c.holders()
	picked := holders[c.dice.IntN(len(holders))]
	return c.nodes[slices.IndexFunc(c.nodes, func(n *servertest.Process) bool { return address(n) == picked })]
}

// everybodyPlays waits until every Room has gone round its table, and every Session has moved.
func (c *cluster) everybodyPlays() {
	since := time.Now()
	await := func(where string, w *witness) {
		testenv.Eventually(c.t, "play in "+where, func() bool { return w.playedSince(since) || c.mutant && time.Since(since) > 10*time.Second })
	}
	for _, r := range c.rooms {
		await("Room "+r.code, &r.witness)
	}
	for _, s := range c.sessions {
		await("the Sessions of "+s.agent, &s.witness)
	}
}

// finish closes every Room, and waits for its seats and spectators to be told.
func (c *cluster) finish() {
	c.closing.Store(true)
	var closers sync.WaitGroup
	for _, r := range c.rooms {
		closers.Go(func() { _, _ = c.newRoute().insist(http.MethodDelete, r.path, "", nil) })
	}
	closers.Wait()
	testenv.Eventually(c.t, fmt.Sprint(c.present.Load(), " clients to hear that play is over"), func() bool { return c.present.Load() == 0 })
}
