package bench

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/testkit/testenv"
)

func TestMain(m *testing.M) {
	testenv.RaiseParallel()
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// runShort runs a benchmark that is far too small to time anything. It leaves the
// node running, so that the test can compare the result with what was stored.
func runShort[R Result](t *testing.T, work string, wantPrinted string, changes ...func(*Options)) (R, *node) {
	t.Parallel()
	options := Options{Work: work, Rooms: 2, Updates: "all", Sockets: "own", Seconds: 0.5, Rounds: 1, Spectators: 40, Hands: 100}
	for _, change := range changes {
		change(&options)
	}
	b := newBenchmark(options, testenv.Binary(t), io.Discard)
	b.newDir = func() (string, error) { return pgtest.DataDir(t), nil }
	b.postgres.Disposable = true
	b.settleTime = 0
	b.samples = 2
	b.heavyScale = 0.01
	n, err := b.startNode(t.Context())
	t.Cleanup(func() { must(t, b.close()) })
	must(t, err)
	result, err := b.measure(t.Context(), n)
	must(t, err)

	var printed strings.Builder
	result.Print(&printed)
	if !strings.Contains(printed.String(), wantPrinted) {
		t.Errorf("%q is not in:\n%s", wantPrinted, &printed)
	}
	return result.(R), n
}

func count(t *testing.T, n *node, table string) (rows float64) {
	t.Helper()
	must(t, n.db.QueryRow(t.Context(), "SELECT count(*)::float FROM "+table).Scan(&rows))
	return rows
}

func TestPlayCountsOnlyActionsThatWereStored(t *testing.T) {
	t.Parallel()
	for _, sockets := range []string{"own", "shared"} {
		t.Run(sockets, func(t *testing.T) { checkPlay(t, sockets) })
	}
}

func checkPlay(t *testing.T, sockets string) {
	play, n := runShort[Play](t, "play", "2 six-seat Rooms, updates=all, "+sockets, func(o *Options) { o.Sockets = sockets })
	accepted, err := n.metric(t.Context(), acceptedActions)
	must(t, err)
	// Each side was timed for at least half a second.
	if claimed := (play.Cardroom.ActionsPerSecond + play.Acknowledged.ActionsPerSecond) / 2; claimed > accepted {
		t.Errorf("the result claims %.0f actions, and the server accepted %.0f", claimed, accepted)
	}
	if stored := count(t, n, "relay.actions"); play.RelayActionsPerSecond/2 > stored {
		t.Errorf("the relay stored %.0f actions, at a claimed %.0f a second", stored, play.RelayActionsPerSecond)
	}
	for _, side := range []Side{play.Relay, play.Cardroom, play.Acknowledged} {
		if side.ActionsPerSecond <= 0 || side.P50MS <= 0 || side.P99MS < side.P50MS {
			t.Errorf("impossible figures: %+v", side)
		}
	}
	if play.DiskBytesPerAction <= 0 {
		t.Errorf("an action takes %v bytes of disk", play.DiskBytesPerAction)
	}
}

func TestEverySpectatorGetsEveryEvent(t *testing.T) {
	result, _ := runShort[Spectators](t, "spectators", "40 got every event")
	if result.One.Complete != 1 || result.Many.Complete != 40 || result.Many.EventsPerSecond <= 0 {
		t.Errorf("got %+v", result)
	}
}

func TestSpectatorNoticesAMissingEvent(t *testing.T) {
	for message, whole := range map[string]bool{
		`{"events":[{"seq":1},{"seq":2}]}`: true,
		`{"events":[{"seq":2},{"seq":3}]}`: false,
		`{"events":[{"seq":1},{"seq":3}]}`: false,
	} {
		if err := new(viewer).receive(&pacedRoom{}, []byte(message), true); (err == nil) != whole {
			t.Errorf("%s gave %v", message, err)
		}
	}
}

func TestIdleMakesTheRoomsThatItReports(t *testing.T) {
	idle, n := runShort[Idle](t, "idle", "2 idle Rooms")
	if stored := count(t, n, "rooms"); stored != 2 || idle.Many.Rooms != 2 || idle.Many.Goroutines <= 0 {
		t.Errorf("%.0f Rooms are stored, and the result is %+v", stored, idle)
	}
}

func TestHistoryPlaysItsHandsAndTakesEveryFigure(t *testing.T) {
	history, short := runShort[History](t, "history", "100 hands")
	var lobby struct{ Items []struct{ Hand int } }
	must(t, short.Do(t.Context(), http.MethodGet, "/v1/rooms", nil, &lobby))
	if len(lobby.Items) != 1 || lobby.Items[0].Hand < 10 || lobby.Items[0].Hand >= 100 {
		t.Errorf("the node with the short history lists %+v", lobby.Items)
	}
	if len(history.Figures) != 7 {
		t.Errorf("there are %d figures", len(history.Figures))
	}
	for _, figure := range history.Figures {
		if figure.Short <= 0 || figure.Long <= 0 {
			t.Errorf("nothing was measured: %+v", figure)
		}
	}
}

func TestHeavyPlaysBesideEveryUse(t *testing.T) {
	heavy, n := runShort[Heavy](t, "heavy", "10,000 idle connections")
	claimed := 0
	for _, run := range heavy.Runs {
		claimed += run.Actions
		if run.SocketMS <= 0 || run.HTTPMS <= 0 || run.PeakMiB <= 0 || slices.Contains(run.Limits, "(none)") {
			t.Errorf("a figure or a limit's name is missing: %+v", run)
		}
	}
	if stored := count(t, n, "transitions t JOIN rooms r ON r.id = t.room_id AND r.config->>'turn_ms' = '1000'"); float64(claimed) > stored {
		t.Errorf("the result claims %d actions, and its tables have %.0f Transitions", claimed, stored)
	}
	if lobby := heavy.Runs[3]; len(heavy.Runs) != 10 || lobby.Served == 0 {
		t.Errorf("of %d runs, the lobby's is %+v", len(heavy.Runs), lobby)
	}
}

func TestSizesOutOfRangeAreRefused(t *testing.T) {
	_, err := Run(t.Context(), Options{Work: "play", Seconds: 0, Rounds: 1, Spectators: 1, Hands: 100}, "", io.Discard)
	if err == nil || !strings.Contains(err.Error(), "--seconds") {
		t.Errorf("got %v", err)
	}
}

func TestQuantile(t *testing.T) {
	if got := quantile([]time.Duration{40, 10, 30, 20}, 0.5); got != 25 {
		t.Errorf("the median of an even number is %d", got)
	}
	if got := quantile([]time.Duration{30, 10, 20}, 0.5); got != 20 {
		t.Errorf("the median of an odd number is %d", got)
	}
}
