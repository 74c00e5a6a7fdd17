package rooms_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/jackc/pgx/v5"

	"cardroom/internal/server"
	"cardroom/internal/testkit/testenv"
)

// withReadBuffer keeps the kernel from taking many megabytes for a client that does not read.
func withReadBuffer(bytes int) *http.Transport {
	return &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err == nil {
			err = conn.(*net.TCPConn).SetReadBuffer(bytes)
		}
		return conn, err
	}}
}

func TestASpectatorThatStopsReadingIsClosedAndAHugeBacklogArrivesWhole(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"house":["caller","caller","caller","caller","caller"],"min_players":6,"hands":3000}`,
		func(c *server.Config) { c.Limits.WriteTimeout = 300 * time.Millisecond })
	smallBuffer := &http.Client{Transport: withReadBuffer(4096)}
	stalled, _, err := websocket.Dial(t.Context(), tb.node.URL+tb.path+"/watch", &websocket.DialOptions{HTTPClient: smallBuffer})
	if err != nil {
		t.Fatal(err)
	}
	defer stalled.CloseNow()
	ada := tb.Dial(tb.path+"/play?agent=ada&updates=turns&acks=none", tb.tokens["ada"])
	want(t, "the close code of the seat, which played on", <-playOut(t, ada, func(m message) string { return fold }), 1000)
	tb.until("the stalled spectator is gone", func(r roomView) bool { return r.Watching == 0 })

	// A loaded machine can make any reader slow, so this one resumes as a real one would.
	seq := int64(0)
	code := 0
	for code != 1000 {
		seq, code = follow(t, tb.Dial(fmt.Sprint(tb.path, "/watch?after=", seq), ""), seq)
	}
	want(t, "the last seq", seq, tb.view().Seq)
}

func TestResumingFromASnapshotGivesEachLaterEventOnce(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"house":["random","solid"],"min_players":3,"hands":60}`)
	ada := tb.seat("ada")
	ada.Send(act(fold, ada.Turn().Version, "first"))
	live := tb.Dial(tb.path+"/watch", "")
	snapshot := live.Next()
	want(t, "the snapshot's seq", snapshot.Seq, snapshot.Room.Seq)
	playOut(t, ada, passive)
	tb.until("play has gone on", func(r roomView) bool { return r.Seq > snapshot.Seq })

	resumed, code := follow(t, tb.Dial(fmt.Sprint(tb.path, "/watch?after=", snapshot.Seq), ""), snapshot.Seq)
	want(t, "close code", code, 1000)
	stayed, _ := follow(t, live, snapshot.Seq)
	events := tb.events()
	want(t, "the last seq of both", [2]int64{resumed, stayed}, [2]int64{int64(len(events)), events[len(events)-1].Seq})

	again := tb.Dial(fmt.Sprint(tb.path, "/watch?after=", resumed+1), "").Next()
	want(t, "resuming from the future", fmt.Sprint(again.Type, again.Reset, again.Seq), fmt.Sprint("snapshot", true, resumed))
	_, refusal := tb.TryDial(tb.path+"/watch?after=1&mark=no!", "")
	want(t, "a mark that is none", refusal.Code(), "invalid_request")
}

func TestHousePlayersAlonePlayOnlyWhileWatched(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"house":["solid","random"],"pace_ms":1}`, func(c *server.Config) { c.Timing.Watch = 50 * time.Millisecond })
	want(t, "hands before anybody watches", tb.view().Hand, 0)
	watcher := tb.Dial(tb.path+"/watch", "")
	watcher.Until("a third hand", func(m message) bool { return len(m.Events) > 0 && m.Events[0].Hand > 2 })
	want(t, "watching", tb.view().Watching, 1)

	_ = watcher.CloseNow()
	tb.until("the spectator is gone", func(r roomView) bool { return r.Watching == 0 })
	db, err := pgx.Connect(t.Context(), tb.node.Config.Store.DatabaseURL)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close(t.Context())
	// A Room that no node holds has no hub, so nothing can deal another hand.
	testenv.Eventually(t, "the Room to go to sleep between hands", func() bool {
		var asleep bool
		if err := db.QueryRow(t.Context(), `SELECT node_id IS NULL FROM leases`).Scan(&asleep); err != nil {
			t.Fatal(err)
		}
		return asleep && tb.view().ToAct == nil
	})
	want(t, "finished", isFinished(tb.view()), false)
}

// idleProxy stands for a load balancer that cuts any connection which has been silent for its limit.
func idleProxy(t *testing.T, target string, limit time.Duration) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		front, err := listener.Accept()
		if err != nil {
			return
		}
		back, err := new(net.Dialer).DialContext(t.Context(), "tcp", target)
		if err != nil {
			return
		}
		idle := time.AfterFunc(time.Minute, func() {
			_ = front.Close()
			_ = back.Close()
		})
		pipe := func(to, from net.Conn) {
			defer to.Close()
			for buffer := make([]byte, 4096); ; idle.Reset(limit) {
				n, err := from.Read(buffer)
				_, _ = to.Write(buffer[:n])
				if err != nil {
					return
				}
			}
		}
		go pipe(back, front)
		pipe(front, back)
	}()
	return listener.Addr().String()
}

func TestPingsKeepTheSocketOfAnAgentThatIsThinking(t *testing.T) {
	t.Parallel()
	const idleLimit = 2 * time.Second
	tb := newTable(t, `{"house":["caller"]}`, func(c *server.Config) { c.Limits.PingInterval = 50 * time.Millisecond })
	tb.JSON(http.MethodPost, tb.path+"/seats", tb.tokens["ada"], `{"agent":"ada"}`, nil)
	var pings atomic.Int64
	conn, _, err := websocket.Dial(t.Context(), "ws://"+idleProxy(t, tb.node.Config.Listen, idleLimit)+tb.path+"/play?agent=ada",
		&websocket.DialOptions{
			HTTPHeader:     http.Header{"Authorization": {"Bearer " + tb.tokens["ada"]}},
			OnPingReceived: func(context.Context, []byte) bool { return pings.Add(1) > 0 },
		})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.CloseNow()

	time.Sleep(idleLimit * 3 / 2) // the thinking itself: it reads nothing, so it sends no pong
	if err := conn.Write(t.Context(), websocket.MessageText, []byte(act(call, 1, "k"))); err != nil {
		t.Fatal(err)
	}
	for answer := ""; !strings.Contains(answer, "accepted"); {
		_, data, err := conn.Read(t.Context())
		answer = string(data)
		if err != nil {
			t.Fatal(err)
		}
	}
	testenv.Eventually(t, "pings arrived", func() bool { return pings.Load() > 0 })
}
