package server_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/redis/go-redis/v9"

	"cardroom/hub"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

// retryOnReconnect repeats steps whose socket was told to reconnect, which can happen on a busy machine.
func retryOnReconnect(t *testing.T, steps func() error) {
	t.Helper()
	testenv.Eventually(t, "the steps to finish on one socket", func() bool {
		err := steps()
		if code := int(websocket.CloseStatus(err)); err != nil && code != wire.Restarting.Code && code != wire.Trouble.Code {
			t.Fatal(err)
		}
		return err == nil
	})
}

func answerOn(s *servertest.Socket, message string) (m servertest.Message, err error) {
	for s.Send(message); err == nil && m.Type != "accepted" && m.Type != "rejected"; {
		m, err = s.TryNext()
	}
	if m.Error != nil && m.Error.Code == problem.Unavailable {
		return answerOn(s, message)
	}
	return m, err
}

func TestAnyNodeServesASeat(t *testing.T) {
	t.Parallel()
	home := servertest.Start(t) // with no Redis: play needs none
	other := home.Beside()
	tb := newTable(t, home, `{"seats":2,"turn_ms":600000}`)
	tb.insist(home, http.MethodPost, "/seats", `{"agent":"ada"}`, nil)
	tb.insist(other, http.MethodPost, "/seats", `{"agent":"bo"}`, nil)

	first := passive(tb.observe(other, "ada"), "first")
	var accepted, refused servertest.Message
	retryOnReconnect(t, func() (err error) {
		ada := tb.dial(other, "/play?agent=ada")
		refused, err = answerOn(ada, `{"type":"act","action":"\u0000`)
		if err == nil {
			accepted, err = answerOn(ada, first)
		}
		return err
	})
	want(t, "a malformed action", refused.Error.Code, problem.InvalidRequest)
	want(t, "the action", accepted.Type, "accepted")
	for _, n := range []*node{home, other} {
		var retry servertest.Message
		tb.insist(n, http.MethodPost, "/actions?agent=ada", first, &retry)
		want(t, "a retry over HTTP", fmt.Sprint(retry.Version, retry.Replayed), fmt.Sprint(accepted.Version, true))
	}

	stranger := home.Owner("stranger", "cy")
	_, refusal := other.TryDial(tb.path+"/play?agent=cy", stranger)
	wantRefusal(t, refusal, problem.RoomFull, "")
	wantRefusal(t, other.Do(http.MethodPost, tb.path+"/actions?agent=cy", stranger, first), problem.Forbidden, "no seat")
	want(t, "a peer's route, without the secret", other.Do(http.MethodPost, hub.PeerPath, tb.token, `{}`).Status, http.StatusNotFound)

	testenv.Eventually(t, "a newer socket on one node to replace an older on the other", func() bool {
		older := tb.dial(other, "/play?agent=bo")
		tb.dial(home, "/play?agent=bo")
		return int(older.Closed().Code) == wire.Replaced.Code
	})
}

func TestALongPollOutlastsTheTimeForABodyOnAnotherNode(t *testing.T) {
	t.Parallel()
	home := servertest.Start(t, func(c *server.Config) { c.Limits.HeaderTimeout = 2 * time.Second })
	other := home.Beside()
	tb := newTable(t, home, `{"seats":2,"turn_ms":600000}`).sit(home)
	began := time.Now()
	var o observation.Observation
	tb.insist(other, http.MethodGet, "/observation?agent=bo&wait_ms=3000", nil, &o)
	want(t, "it waited", time.Since(began) >= 3*time.Second, true)
	want(t, "the seat", o.Seat, 1)
}

func redisClient(t *testing.T, r *testenv.RedisServer) *redis.Client {
	client := redis.NewClient(&redis.Options{Addr: strings.TrimPrefix(r.URL, "redis://")})
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func TestANodeSubscribesOnceForAllItsSpectators(t *testing.T) {
	t.Parallel()
	r := testenv.OwnRedis(t)
	home := servertest.Start(t, withRedis(r.URL))
	other := home.Beside()
	client := redisClient(t, r)
	tb := newTable(t, home, `{"seats":2,"turn_ms":600000}`).sit(home)
	subscribers := func() string {
		channels := client.PubSubChannels(t.Context(), "*").Val()
		return fmt.Sprint(slices.Collect(maps.Values(client.PubSubNumSub(t.Context(), channels...).Val())))
	}
	var crowd []*spectator
	for range 20 {
		crowd = append(crowd, tb.watch(other))
	}
	testenv.Eventually(t, "one subscription", func() bool { return subscribers() == "[1]" })

	tap := client.PSubscribe(t.Context(), "*")
	defer tap.Close()
	published := tap.Channel()
	testenv.Eventually(t, "events to travel through Redis", func() bool {
		tb.play(home, 2)
		return len(published) > 0
	})
	tb.catchUp(home, crowd...)
	for _, s := range crowd {
		_ = s.CloseNow()
	}
	testenv.Eventually(t, "no subscription", func() bool { return subscribers() == "[]" })
}

func TestPresenceIsRightAcrossNodesAndHeals(t *testing.T) {
	t.Parallel()
	r := testenv.OwnRedis(t)
	survivor := servertest.Start(t, withRedis(r.URL))
	tb := newTable(t, survivor, `{"seats":2,"turn_ms":600000}`)
	doomed := servertest.StartProcess(t, "--database-url", survivor.Config.Store.DatabaseURL, "--redis-url", r.URL)
	there := &node{Caller: doomed.Caller}
	sees := func(n *node, presence string) {
		t.Helper()
		tb.until(n, presence, func(r observation.Room) bool {
			return presence == fmt.Sprint(r.Seats[0].Present, r.Seats[1].Present, r.Watching)
		})
	}
	tb.dial(there, "/play?agent=ada")
	tb.dial(there, "/play?agent=bo")
	tb.watch(there)
	tb.watch(there)
	tb.watch(survivor)
	sees(survivor, "true true 3")
	sees(there, "true true 3")

	must(t, redisClient(t, r).FlushAll(t.Context()).Err())
	sees(survivor, "true true 3")

	doomed.Kill()
	sees(survivor, "false false 1")
	tb.dial(survivor, "/play?agent=bo")
	sees(survivor, "false true 1")
}

func TestADeadNodesHandEndsThoughNobodyComesBack(t *testing.T) {
	t.Parallel()
	survivor := servertest.Start(t, func(c *server.Config) { c.Timing.Heartbeat = 100 * time.Millisecond })
	tb := newTable(t, survivor, `{"seats":2,"turn_ms":2000,"sit_out_after":0}`)
	doomed := servertest.StartProcess(t, "--database-url", survivor.Config.Store.DatabaseURL)
	tb.sit(&node{Caller: doomed.Caller})
	doomed.Kill()
	tb.until(survivor, "the hand to end", func(r observation.Room) bool { return r.Result != nil })
}

func TestADrainHandsRoomsOver(t *testing.T) {
	t.Parallel()
	leaving := servertest.Start(t, func(c *server.Config) { c.DrainDelay = 2 * time.Second })
	staying := servertest.Start(t, withDatabase(leaving.Config.Store.DatabaseURL), withQuickFeeds)
	tb := newTable(t, leaving, `{"seats":2,"turn_ms":600000}`).sit(leaving)
	before := tb.observe(leaving, "ada")
	far := tb.watch(staying)
	told := []*servertest.Socket{tb.dial(leaving, "/play?agent=ada"), tb.watch(leaving).Socket}
	ready := func() int { return leaving.Do(http.MethodGet, "/readyz", "", nil).Status }
	testenv.Eventually(t, "the node to be ready", func() bool { return ready() == http.StatusOK })

	var drain sync.WaitGroup
	drain.Go(func() { _ = leaving.Stop() })
	testenv.Eventually(t, "/readyz to fail", func() bool { return ready() == http.StatusServiceUnavailable })
	for _, s := range told {
		want(t, "the close code", int(s.Closed().Code), wire.Restarting.Code)
	}
	drain.Wait()

	var nodes int
	sql(t, staying, `SELECT count(*) FROM nodes`, &nodes)
	want(t, "nodes that could hold a lease", nodes, 1)
	after := tb.observe(staying, "ada")
	want(t, "the hand", fmt.Sprint(after.Version, after.Hole, after.Legal), fmt.Sprint(before.Version, before.Hole, before.Legal))
	tb.play(staying, 3)
	tb.catchUp(staying, far)
}

func TestNodesStartAtOnceAndRefuseANewerSchema(t *testing.T) {
	t.Parallel()
	c := server.DefaultConfig()
	c.Listen = "127.0.0.1:0"
	c.Store.DatabaseURL = pgtest.EmptyURL(t)
	var starting sync.WaitGroup
	for range 3 {
		c := c
		c.Store.Data = t.TempDir()
		starting.Go(func() {
			s, err := server.Start(t.Context(), c)
			if err == nil {
				err = s.Stop()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	starting.Wait()

	sql(t, &node{Config: c}, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	c.Store.Data = t.TempDir()
	if _, err := server.Start(t.Context(), c); err == nil || !strings.Contains(err.Error(), "9999") {
		t.Fatalf("a newer schema gave %v", err)
	}
}
