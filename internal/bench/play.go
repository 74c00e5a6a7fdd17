package bench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"text/tabwriter"
	"time"

	"cardroom/internal/bench/relay"
)

// Six players who check and call act four times each in a hand.
const actionsPerHand = 4 * relay.Seats

// Side is how one server fared. Latency runs from sending an action to the next seat's having its turn.
type Side struct {
	ActionsPerSecond float64 `json:"actions_per_second"`
	P50MS            float64 `json:"p50_ms"`
	P99MS            float64 `json:"p99_ms"`
	ServerUS         float64 `json:"server_cpu_us_per_action"`
	PostgresUS       float64 `json:"postgres_cpu_us_per_action"`
	ClientsUS        float64 `json:"clients_cpu_us_per_action"`
	MemoryMiB        float64 `json:"server_memory_mib"`
}

// Play is the result of the play benchmark.
type Play struct {
	Rooms                 int     `json:"rooms"`
	Updates               string  `json:"updates"`
	ActionsPerSecond      float64 `json:"actions_per_second"`
	RelayActionsPerSecond float64 `json:"relay_actions_per_second"`
	HandsPerSecond        float64 `json:"hands_per_second"`
	DiskBytesPerAction    float64 `json:"disk_bytes_per_action"`
	Relay                 Side    `json:"relay"`
	Cardroom              Side    `json:"cardroom"`
	Acknowledged          Side    `json:"cardroom_with_acks"`
}

// Print implements Result.
func (p Play) Print(w io.Writer) {
	fmt.Fprintf(w, "%d six-seat Rooms, updates=%s, every action durable\n\n", p.Rooms, p.Updates)
	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(t, "\tactions/s\tof relay\tp50 ms\tp99 ms\tserver µs\tPostgres µs\tclients µs\tMiB\t")
	for i, s := range []Side{p.Relay, p.Cardroom, p.Acknowledged} {
		fmt.Fprintf(t, "%s\t%.0f\t%.0f%%\t%.2f\t%.2f\t%.1f\t%.1f\t%.1f\t%.0f\t\n", []string{"bare relay", "acks=none", "with acks"}[i],
			s.ActionsPerSecond, 100*s.ActionsPerSecond/p.RelayActionsPerSecond, s.P50MS, s.P99MS, s.ServerUS, s.PostgresUS, s.ClientsUS, s.MemoryMiB)
	}
	_ = t.Flush()
	fmt.Fprintf(w, "\n%.0f hands a second; %.0f bytes of disk an action, indexes included\n", p.HandsPerSecond, p.DiskBytesPerAction)
}

// contender is a server that tables can be set up on.
type contender struct {
	pid  int
	seat func(*crowd, *table) error
}

// table is the clients' own account of one Room.
type table struct {
	timing  *atomic.Bool
	waiting chan struct{} // closed once every table is seated

	mu        sync.Mutex
	sentAt    time.Time
	latencies []time.Duration
}

// turn notes that a seat has its turn, and is about to act.
func (t *table) turn() {
	<-t.waiting
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	if t.timing.Load() && !t.sentAt.IsZero() {
		t.latencies = append(t.latencies, now.Sub(t.sentAt))
	}
	t.sentAt = now
}

func (r *rig) play(ctx context.Context, n *node) (Result, error) {
	r.Rooms = cmp.Or(r.Rooms, 64)
	bare, err := r.startRelay(n)
	if err != nil {
		return nil, err
	}
	sides := []contender{bare, r.cardroom(n, "none"), r.cardroom(n, "all")}
	runs := make([][]Side, len(sides))
	for round := range r.Rounds {
		for i, side := range sides {
			run, err := r.timeRun(ctx, n, side, func() error { return rest(ctx, r.length()) })
			if err != nil {
				return nil, err
			}
			runs[i] = append(runs[i], run)
		}
		fmt.Fprintf(r.progress, "round %d of %d: relay %.0f, cardroom %.0f and %.0f actions a second\n", round+1, r.Rounds,
			runs[0][round].ActionsPerSecond, runs[1][round].ActionsPerSecond, runs[2][round].ActionsPerSecond)
	}
	p := Play{Rooms: r.Rooms, Updates: r.Updates, Relay: median(runs[0]), Cardroom: median(runs[1]), Acknowledged: median(runs[2])}
	p.ActionsPerSecond, p.RelayActionsPerSecond = p.Cardroom.ActionsPerSecond, p.Relay.ActionsPerSecond
	p.HandsPerSecond = p.ActionsPerSecond / actionsPerHand

	actions, err := n.metric(ctx, `cardroom_room_attempts_total{outcome="accepted"}`)
	err = errors.Join(err, n.db.QueryRow(ctx, `SELECT pg_total_relation_size('transitions') / $1::float`, actions).Scan(&p.DiskBytesPerAction))
	if err == nil && r.Profile != "" {
		err = r.writeProfile(ctx, n, sides[1])
	}
	return p, err
}

func (r *rig) writeProfile(ctx context.Context, n *node, side contender) error {
	f, err := os.Create(r.Profile)
	if err != nil {
		return err
	}
	_, err = r.timeRun(ctx, n, side, func() error { return n.profile(ctx, fmt.Sprintf("profile?seconds=%.0f", max(r.Seconds, 1)), f) })
	return errors.Join(err, f.Close())
}

func (r *rig) startRelay(n *node) (contender, error) {
	pid, address, err := r.spawn("bench-relay", "--database-url", n.postgres.URL)
	action, rooms := bytes.Repeat([]byte("a"), relay.ActionBytes), 0
	return contender{pid, func(c *crowd, t *table) (err error) {
		rooms++
		for i := 0; i < relay.Seats && err == nil; i++ {
			err = c.join(fmt.Sprintf("ws://%s/?room=%d&updates=%s", address, rooms, r.Updates), "", func(me *client, message []byte) error {
				if len(message) != relay.TurnBytes {
					return nil
				}
				t.turn()
				return me.send(action)
			})
		}
		return err
	}}, err
}

func (r *rig) cardroom(n *node, acks string) contender {
	return contender{n.pid, func(c *crowd, t *table) error {
		_, err := n.seatCallers(c, len(agents), "&updates="+r.Updates+"&acks="+acks, func(int64) { t.turn() })
		return err
	}}
}

// seatCallers makes a Room of six that check and call: count Agents, and the house
// for the rest. Before each action the Agents call turn.
func (n *node) seatCallers(c *crowd, count int, query string, turn func(version int64)) (path string, err error) {
	house := slices.Repeat([]string{"caller"}, len(agents)-count)
	// The long turn lets the first Rooms wait while the last are seated.
	path, err = n.createRoom(c, map[string]any{"min_players": len(agents), "house": house, "turn_ms": 3_600_000})
	for i := 0; i < count && err == nil; i++ {
		var action []byte
		err = c.join(n.url+path+"/play?agent="+agents[i]+query, n.token, func(me *client, message []byte) error {
			version, err := turnIn(message)
			if version == 0 {
				return err
			}
			turn(version)
			action = appendAction(action[:0], checkOrCall(message), version)
			return me.send(action)
		})
	}
	return path, err
}

// timeRun seats fresh Rooms, lets them warm up, and measures them for as long as during takes.
func (r *rig) timeRun(ctx context.Context, n *node, side contender, during func() error) (Side, error) {
	c, timing, seated := newCrowd(ctx), new(atomic.Bool), make(chan struct{})
	defer c.disperse()
	tables := make([]table, r.Rooms)
	var err error
	for i := 0; i < len(tables) && err == nil; i++ {
		tables[i].timing, tables[i].waiting = timing, seated
		err = side.seat(c, &tables[i])
	}
	if close(seated); err != nil {
		return Side{}, err
	}
	_ = rest(c, r.length()/6)

	cpu := func() [3]time.Duration {
		return [3]time.Duration{cpuTime(side.pid, false), cpuTime(n.postgres.PID(), true), cpuTime(os.Getpid(), false)}
	}
	before, began := cpu(), time.Now()
	timing.Store(true)
	err = during()
	timing.Store(false)
	took, after := time.Since(began), cpu()
	memory := memoryOf(side.pid)
	if err = cmp.Or(err, context.Cause(c)); err != nil {
		return Side{}, err
	}

	c.disperse()
	var latencies []time.Duration
	for i := range tables {
		latencies = append(latencies, tables[i].latencies...)
	}
	if len(latencies) == 0 {
		return Side{}, errors.New("no action was completed; give it more --seconds")
	}
	perAction := func(i int) float64 { return float64((after[i] - before[i]).Microseconds()) / float64(len(latencies)) }
	return Side{
		ActionsPerSecond: float64(len(latencies)) / took.Seconds(), P50MS: ms(quantile(latencies, 0.5)), P99MS: ms(quantile(latencies, 0.99)),
		ServerUS: perAction(0), PostgresUS: perAction(1), ClientsUS: perAction(2), MemoryMiB: memory,
	}, nil
}

func median(runs []Side) (m Side) {
	figures := func(s *Side) []*float64 {
		return []*float64{&s.ActionsPerSecond, &s.P50MS, &s.P99MS, &s.ServerUS, &s.PostgresUS, &s.ClientsUS, &s.MemoryMiB}
	}
	for i, figure := range figures(&m) {
		*figure = medianOf(runs, func(s *Side) float64 { return *figures(s)[i] })
	}
	return m
}
