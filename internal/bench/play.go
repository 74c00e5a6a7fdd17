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

const acceptedActions = `cardroom_room_attempts_total{outcome="accepted"}`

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
	Sockets               string  `json:"sockets"`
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
	fmt.Fprintf(w, "%d six-seat Rooms, updates=%s, %s sockets, every action durable\n\n", p.Rooms, p.Updates, p.Sockets)
	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(t, "\tactions/s\tof relay\tp50 ms\tp99 ms\tserver µs\tPostgres µs\tclients µs\tMiB\t")
	names := []string{"bare relay", "acks=none", "with acks"}
	for i, s := range []Side{p.Relay, p.Cardroom, p.Acknowledged} {
		fmt.Fprintf(t, "%s\t%.0f\t%.0f%%\t%.2f\t%.2f\t%.1f\t%.1f\t%.1f\t%.0f\t\n", names[i],
			s.ActionsPerSecond, 100*s.ActionsPerSecond/p.RelayActionsPerSecond, s.P50MS, s.P99MS, s.ServerUS, s.PostgresUS, s.ClientsUS, s.MemoryMiB)
	}
	_ = t.Flush()
	fmt.Fprintf(w, "\n%.0f hands a second; %.0f bytes of disk an action, indexes included\n", p.HandsPerSecond, p.DiskBytesPerAction)
}

// target is a server to measure: its process, and how to seat six clients in a new Room on it.
type target struct {
	pid  int
	seat func(*crowd, *table) error
	// connect, if set, adds the clients that play at all the tables.
	connect func(*crowd, []table) error
}

// table is the clients' own account of one Room.
type table struct {
	code   string // if its clients need that
	timing *atomic.Bool
	seated chan struct{} // closed once every table is seated

	mu        sync.Mutex
	sentAt    time.Time
	latencies []time.Duration
}

// turn notes that a seat has its turn, and is about to act.
func (t *table) turn() {
	<-t.seated
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	if t.timing.Load() && !t.sentAt.IsZero() {
		t.latencies = append(t.latencies, now.Sub(t.sentAt))
	}
	t.sentAt = now
}

func (b *benchmark) play(ctx context.Context, n *node) (Result, error) {
	b.Rooms = cmp.Or(b.Rooms, 64)
	bare, err := b.startRelay(n)
	if err != nil {
		return nil, err
	}
	sides := []target{bare, b.cardroom(n, "none"), b.cardroom(n, "all")}
	runs := make([][]Side, len(sides))
	for round := range b.Rounds {
		for i, side := range sides {
			run, err := b.timeRun(ctx, n, side, func() error { return sleep(ctx, b.length()) })
			if err != nil {
				return nil, err
			}
			runs[i] = append(runs[i], run)
		}
		fmt.Fprintf(b.progress, "round %d of %d: relay %.0f, cardroom %.0f and %.0f actions a second\n", round+1, b.Rounds,
			runs[0][round].ActionsPerSecond, runs[1][round].ActionsPerSecond, runs[2][round].ActionsPerSecond)
	}
	p := Play{
		Rooms: b.Rooms, Updates: b.Updates, Sockets: b.Sockets,
		Relay: median(runs[0]), Cardroom: median(runs[1]), Acknowledged: median(runs[2]),
	}
	p.ActionsPerSecond = p.Cardroom.ActionsPerSecond
	p.RelayActionsPerSecond = p.Relay.ActionsPerSecond
	p.HandsPerSecond = p.ActionsPerSecond / actionsPerHand

	actions, err := n.metric(ctx, acceptedActions)
	if err != nil {
		return nil, err
	}
	err = n.db.QueryRow(ctx, `SELECT pg_total_relation_size('transitions') / $1::float`, actions).Scan(&p.DiskBytesPerAction)
	if err != nil || b.Profile == "" {
		return p, err
	}
	return p, b.writeProfile(ctx, n, sides[1])
}

func (b *benchmark) writeProfile(ctx context.Context, n *node, side target) error {
	f, err := os.Create(b.Profile)
	if err != nil {
		return err
	}
	path := fmt.Sprintf("profile?seconds=%.0f", max(b.Seconds, 1))
	_, err = b.timeRun(ctx, n, side, func() error { return n.profile(ctx, path, f) })
	return errors.Join(err, f.Close())
}

func (b *benchmark) startRelay(n *node) (target, error) {
	pid, address, err := b.spawn("bench-relay", "--database-url", n.postgres.URL)
	if err != nil {
		return target{}, err
	}
	action := bytes.Repeat([]byte("a"), relay.ActionBytes)
	rooms := 0
	seat := func(c *crowd, t *table) error {
		rooms++
		url := fmt.Sprintf("ws://%s/?room=%d&updates=%s", address, rooms, b.Updates)
		for range relay.Seats {
			err := c.join(url, "", func(me *client, message []byte) error {
				if len(message) != relay.TurnBytes {
					return nil
				}
				t.turn()
				return me.send(action)
			})
			if err != nil {
				return err
			}
		}
		return nil
	}
	return target{pid: pid, seat: seat}, nil
}

func (b *benchmark) cardroom(n *node, acks string) target {
	if b.Sockets == "shared" {
		return b.cardroomShared(n, acks)
	}
	seat := func(c *crowd, t *table) error {
		_, err := n.seatCallers(c, len(agents), "&updates="+b.Updates+"&acks="+acks, func(int64) { t.turn() })
		return err
	}
	return target{pid: n.pid, seat: seat}
}

// createCallersRoom makes a Room of six that waits for count Agents, and has house players who call in the other seats.
func (n *node) createCallersRoom(ctx context.Context, count int) (path string, err error) {
	house := slices.Repeat([]string{"caller"}, len(agents)-count)
	// The long turn lets the first Rooms wait while the last are seated.
	return n.createRoom(ctx, map[string]any{"min_players": len(agents), "house": house, "turn_ms": 3_600_000})
}

// seatCallers makes a Room of six that check and call: count Agents, and the house
// for the rest. Before each action the Agents call turn.
func (n *node) seatCallers(c *crowd, count int, query string, turn func(version int64)) (path string, err error) {
	path, err = n.createCallersRoom(c, count)
	if err != nil {
		return "", err
	}
	for _, agent := range agents[:count] {
		var action []byte
		err := c.join(n.url+path+"/play?agent="+agent+query, n.token, func(me *client, message []byte) error {
			version, err := turnIn(message)
			if version == 0 {
				return err
			}
			turn(version)
			action = appendAction(action[:0], checkOrCall(message), version)
			return me.send(action)
		})
		if err != nil {
			return "", err
		}
	}
	return path, nil
}

// seatTables seats every Room, and only then lets any of them play.
func (b *benchmark) seatTables(c *crowd, side target, timing *atomic.Bool) ([]table, error) {
	seated := make(chan struct{})
	defer close(seated)
	tables := make([]table, b.Rooms)
	for i := range tables {
		tables[i].timing = timing
		tables[i].seated = seated
		if err := side.seat(c, &tables[i]); err != nil {
			return nil, err
		}
	}
	return tables, nil
}

// cpuUse is the CPU time that each party has used so far.
type cpuUse struct{ server, postgres, clients time.Duration }

func readCPU(n *node, side target) cpuUse {
	return cpuUse{
		server:   cpuTime(side.pid, false),
		postgres: cpuTime(n.postgres.PID(), true),
		clients:  cpuTime(os.Getpid(), false),
	}
}

// timeRun seats fresh Rooms, lets them warm up, and measures them until during returns.
func (b *benchmark) timeRun(ctx context.Context, n *node, side target, during func() error) (Side, error) {
	c := newCrowd(ctx)
	defer c.close()
	var timing atomic.Bool
	tables, err := b.seatTables(c, side, &timing)
	if err == nil && side.connect != nil {
		err = side.connect(c, tables)
	}
	if err != nil {
		return Side{}, err
	}
	_ = sleep(c, b.length()/6) // A client's failure is reported below.

	before := readCPU(n, side)
	began := time.Now()
	timing.Store(true)
	err = during()
	timing.Store(false)
	took := time.Since(began)
	after := readCPU(n, side)
	memory := memoryOf(side.pid)
	if err := cmp.Or(err, context.Cause(c)); err != nil {
		return Side{}, err
	}

	c.close()
	var latencies []time.Duration
	for i := range tables {
		latencies = append(latencies, tables[i].latencies...)
	}
	if len(latencies) == 0 {
		return Side{}, errors.New("no action was completed; give it more --seconds")
	}
	actions := float64(len(latencies))
	perAction := func(used time.Duration) float64 { return float64(used.Microseconds()) / actions }
	return Side{
		ActionsPerSecond: actions / took.Seconds(),
		P50MS:            ms(quantile(latencies, 0.5)),
		P99MS:            ms(quantile(latencies, 0.99)),
		ServerUS:         perAction(after.server - before.server),
		PostgresUS:       perAction(after.postgres - before.postgres),
		ClientsUS:        perAction(after.clients - before.clients),
		MemoryMiB:        memory,
	}, nil
}

// median takes the median of each figure separately.
func median(runs []Side) Side {
	return Side{
		ActionsPerSecond: medianOf(runs, func(s *Side) float64 { return s.ActionsPerSecond }),
		P50MS:            medianOf(runs, func(s *Side) float64 { return s.P50MS }),
		P99MS:            medianOf(runs, func(s *Side) float64 { return s.P99MS }),
		ServerUS:         medianOf(runs, func(s *Side) float64 { return s.ServerUS }),
		PostgresUS:       medianOf(runs, func(s *Side) float64 { return s.PostgresUS }),
		ClientsUS:        medianOf(runs, func(s *Side) float64 { return s.ClientsUS }),
		MemoryMiB:        medianOf(runs, func(s *Side) float64 { return s.MemoryMiB }),
	}
}
