//go:build faults

package faults

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"

	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

type fault struct {
	name string
	do   func(*cluster) // returns once the cluster is whole again
}

var (
	faults          = []fault{kill, freeze, drain, restartPostgres, emptyRedis, failOver, restore, fillDisk}
	kill            = fault{name: "kill -9", do: (*cluster).kill}
	freeze          = fault{name: "freeze", do: (*cluster).freeze}
	drain           = fault{name: "drain", do: (*cluster).drain}
	restartPostgres = fault{name: "restart Postgres", do: (*cluster).restartPostgres}
	emptyRedis      = fault{name: "empty Redis", do: (*cluster).emptyRedis}
	failOver        = fault{name: "fail over", do: (*cluster).failOver}
	restore         = fault{name: "restore", do: (*cluster).restore}
	fillDisk        = fault{name: "fill the disk", do: (*cluster).fillDisk}
)

// inject runs a fault, and returns the longest that any Room went without an accepted action.
func (c *cluster) inject(f fault) (longest time.Duration) {
	began := time.Now()
	f.do(c)
	c.awaitPlay()
	for _, r := range c.rooms {
		longest = max(longest, r.longestPause(began))
	}
	c.everyNodeServes(f)
	return longest
}

// everyNodeServes is checked separately, because clients would simply avoid a broken node.
func (c *cluster) everyNodeServes(after fault) {
	for i := range c.nodes {
		for _, path := range []string{"/readyz", c.rooms[0].path + "/observation?agent=" + agents[0]} {
			testenv.Eventually(c.t, fmt.Sprintf("node %d to answer GET %s after %s", i, path, after.name), func() bool {
				status, _, _ := (&route{crowd: c.crowd, node: i}).call(callTimeout, http.MethodGet, path, "", nil)
				return status == http.StatusOK
			})
		}
	}
}

// kill waits for play before it starts the node again, which would free its Rooms at once.
func (c *cluster) kill() {
	n := c.victim()
	n.Kill()
	c.awaitPlay()
	n.Start()
}

// freeze lets the node go on only when its Rooms have moved, and have been played on.
func (c *cluster) freeze() {
	n := c.victim()
	n.Signal(syscall.SIGSTOP)
	testenv.Eventually(c.t, "the frozen node's Rooms to be taken", func() bool { return !slices.Contains(c.holders(), address(n)) })
	c.awaitPlay()
	n.Signal(syscall.SIGCONT)
}

func (c *cluster) drain() {
	n := c.victim()
	n.Signal(syscall.SIGTERM)
	if err := n.Cmd.Wait(); err != nil {
		c.t.Errorf("a drained node ended with %v", err)
	}
	c.awaitPlay()
	n.Start()
}

// restartPostgres stops it or crashes it, for less than a lease or for more.
func (c *cluster) restartPostgres() {
	if c.rng.IntN(2) == 0 {
		c.postgres.Stop()
	} else {
		c.postgres.Crash()
	}
	time.Sleep(time.Duration(200+c.rng.IntN(4000)) * time.Millisecond)
	c.postgres.Start()
	c.pool.Reset()
}

func (c *cluster) emptyRedis() {
	if c.rng.IntN(2) == 0 {
		c.redis.Stop()
		c.awaitPlay()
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
	picked := holders[c.rng.IntN(len(holders))]
	return c.nodes[slices.IndexFunc(c.nodes, func(n *servertest.Process) bool { return address(n) == picked })]
}
