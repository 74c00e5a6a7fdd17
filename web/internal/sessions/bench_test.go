package sessions_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"cardroom/client"
	"cardroom/internal/postgres/localpg"
	"cardroom/internal/server/servertest"
	"cardroom/session/record"
)

const (
	benchSessions = 64
	benchTime     = 5 * time.Second
)

// bench is a node in its own process, on a Postgres that flushes every commit.
type bench struct {
	*testing.B
	node     *servertest.Process
	api      *client.Client
	database string
}

func startBench(b *testing.B) *bench {
	dir, err := os.MkdirTemp("", "cardroom-bench")
	check(b, err)
	b.Cleanup(func() { os.RemoveAll(dir) })
	db, err := localpg.Start(b.Context(), dir, localpg.Options{})
	check(b, err)
	b.Cleanup(func() { _ = db.Stop() })
	node := servertest.StartProcess(b, "--database-url", db.URL)
	return &bench{B: b, node: node, api: client.New(node.URL, node.Token), database: db.URL}
}

// robot plays a simulation Session on a socket. It bets the least and stands, or
// checks and calls.
type robot struct {
	id   string
	conn *websocket.Conn
	seen struct {
		Type           string
		Version, Round int64
		Legal          []record.Offer
	}
}

func (b *bench) create(agent, game string) string {
	config := `{"rounds":1000000}`
	if game == "holdem" {
		config = `{"rounds":1000000,"small_blind":1,"big_blind":2,"stack":200}`
	}
	s, err := b.api.CreateSession(b.Context(), record.SessionRequest{Agent: agent, Game: game, Config: []byte(config)})
	check(b, err)
	return s.ID
}

func (b *bench) robot(agent, game string) *robot {
	r := &robot{id: b.create(agent, game)}
	var err error
	r.conn, _, err = websocket.Dial(b.Context(), b.node.URL+"/v1/sessions/"+r.id+"/play",
		&websocket.DialOptions{HTTPHeader: http.Header{"Authorization": {"Bearer " + b.node.Token}}})
	check(b, err)
	check(b, r.read("observation"))
	return r
}

func (r *robot) read(kind string) error {
	_, message, err := r.conn.Read(context.Background())
	if err == nil && (json.Unmarshal(message, &r.seen) != nil || r.seen.Type != kind) {
		err = fmt.Errorf("got %s, want %s", message, kind)
	}
	return err
}

// act returns once the action has been accepted and the next Observation is in.
func (r *robot) act() error {
	offer := r.seen.Legal[min(1, len(r.seen.Legal)-1)]
	err := r.conn.Write(context.Background(), websocket.MessageText, fmt.Appendf(nil,
		`{"type":"act","action":{"type":%q,"amount":2},"expected_version":%d,"idempotency_key":"%[2]d"}`, offer.Type, r.seen.Version))
	if err == nil {
		err = r.read("accepted")
	}
	if err == nil {
		err = r.read("observation")
	}
	return err
}

// rate plays 64 Sessions, shared out among some Agents, and returns the accepted
// actions a second and one of the Sessions.
func (b *bench) rate(game string, agents int) (float64, string) {
	var robots []*robot
	for i := range benchSessions {
		robots = append(robots, b.robot(fmt.Sprint("robot", i%agents), game))
	}
	var accepted atomic.Int64
	var playing sync.WaitGroup
	began := time.Now()
	for _, r := range robots {
		playing.Go(func() {
			defer r.conn.CloseNow()
			for ; time.Since(began) < benchTime; accepted.Add(1) {
				if err := r.act(); err != nil {
					b.Error(err)
					return
				}
			}
		})
	}
	playing.Wait()
	return float64(accepted.Load()) / time.Since(began).Seconds(), robots[0].id
}

// BenchmarkActions gives accepted actions a second over sockets, beside pgbench
// sending the same statement with the same data. Run it with -benchtime 1x.
func BenchmarkActions(b *testing.B) {
	for _, game := range []string{"blackjack", "holdem"} {
		for _, agents := range []int{benchSessions, 1} {
			b.Run(fmt.Sprintf("%s/agents=%d", game, agents), func(b *testing.B) {
				on := startBench(b)
				var ours, baseline []float64
				for range 3 {
					rate, sample := on.rate(game, agents)
					ours = append(ours, rate)
					baseline = append(baseline, on.pgbench(game, agents, sample))
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(median(ours), "actions/s")
				b.ReportMetric(median(baseline), "pgbench/s")
			})
		}
	}
}

// BenchmarkHistory times, turn about, an action from round 10 on and one from round
// 10,000 on. It also times the standings at 1,000 rounds and at 10,000.
func BenchmarkHistory(b *testing.B) {
	for _, game := range []string{"blackjack", "holdem"} {
		b.Run(game, func(b *testing.B) {
			on := startBench(b)
			playTo := func(r *robot, round int64) *robot {
				for r.seen.Round < round {
					check(b, r.act())
				}
				return r
			}
			old := playTo(on.robot("old", game), 1000)
			b.ReportMetric(on.standings(), "µs-standings-1k")
			playTo(old, 10_000)
			b.ReportMetric(on.standings(), "µs-standings-10k")
			var early, late []float64
			for i := range 50 {
				young := playTo(on.robot(fmt.Sprint("young", i), game), 10)
				for range 20 {
					early = append(early, on.time(young.act))
					late = append(late, on.time(old.act))
				}
				young.conn.CloseNow()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(early), "µs-round-10")
			b.ReportMetric(median(late), "µs-round-10k")
		})
	}
}

func (b *bench) standings() float64 {
	var times []float64
	for range 500 {
		times = append(times, b.time(func() (err error) {
			for _, err = range b.api.Standings(b.Context(), "") {
			}
			return err
		}))
	}
	return median(times)
}

// time is in microseconds.
func (b *bench) time(work func() error) float64 {
	began := time.Now()
	check(b, work())
	return float64(time.Since(began).Microseconds())
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
