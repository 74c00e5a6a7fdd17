package server_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

func TestPlayGoesOnWithoutRedis(t *testing.T) {
	t.Parallel()
	for name, outage := range map[string]func(*testing.T, *testenv.RedisServer) (end func()){
		"emptied": func(t *testing.T, r *testenv.RedisServer) func() {
			must(t, redisClient(t, r).FlushAll(t.Context()).Err())
			return func() {}
		},
		"frozen": func(_ *testing.T, r *testenv.RedisServer) func() {
			r.Freeze()
			return r.Thaw
		},
		"down": func(_ *testing.T, r *testenv.RedisServer) func() {
			r.Stop()
			return r.Start
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := testenv.OwnRedis(t)
			home := servertest.Start(t, withRedis(r.URL), withQuickFeeds)
			other := home.Beside()
			tb := newTable(t, home, `{"seats":2,"turn_ms":600000}`).sit(home)
			far := tb.watch(other)
			tb.play(other, 1)

			end := outage(t, r)
			newcomer := home.Beside() // it has never heard of the code
			late := tb.watch(newcomer)
			tb.play(newcomer, 2)
			tb.catchUp(home, far, late)

			end()
			tb.play(other, 1)
			tb.catchUp(home, far, late)
			testenv.Eventually(t, "spectators to be counted again", func() bool { return tb.view(home).Watching == 2 })
		})
	}
}

func TestTheLogSaysOnceThatRedisIsAway(t *testing.T) {
	t.Parallel()
	var log logs
	r := testenv.OwnRedis(t)
	r.Stop()
	n := servertest.Start(t, withRedis(r.URL), log.keep)
	tb := newTable(t, n, `{"seats":2}`)
	for range 3 {
		tb.view(n)
	}
	want(t, "warnings", strings.Count(log.String(), "redis is away"), 1)
	r.Start()
	testenv.Eventually(t, "the log to say that it is back", func() bool {
		tb.view(n)
		return strings.Contains(log.String(), "redis is back")
	})
}

func TestRoomsPauseWhilePostgresIsDown(t *testing.T) {
	t.Parallel()
	const turn = 2 * time.Second
	var log logs
	pg := pgtest.Own(t)
	n := servertest.Start(t, withDatabase(pg.URL), log.keep, func(c *server.Config) {
		c.Timing.Heartbeat = 100 * time.Millisecond
		c.Timing.Retry = 50 * time.Millisecond
	})
	acting := newTable(t, n, `{"seats":2,"turn_ms":600000,"seed":"the secret seed"}`).sit(n)
	ada := acting.dial(n, "/play?agent=ada")
	watcher := acting.watch(n)
	seen := ada.Turn()
	action := passive(seen.Observation, "the secret key")
	idle := newTable(t, n, fmt.Sprintf(`{"seats":2,"turn_ms":%d}`, turn.Milliseconds())).sit(n)

	pg.Crash()
	down := time.Now()
	ada.Send(action)
	want(t, "an action on a socket", ada.Answer().Error.Code, problem.Unavailable)
	for _, route := range []string{"GET ", "GET /observation?agent=ada", "POST /actions?agent=ada", "DELETE "} {
		method, path, _ := strings.Cut(route, " ")
		wantRefusal(t, n.Do(method, acting.path+path, n.Token, action), problem.Unavailable, "repeat")
	}
	testenv.Eventually(t, "/readyz to fail", func() bool { return n.Do(http.MethodGet, "/readyz", "", nil).Code() == "unavailable" })
	want(t, "/healthz", n.Do(http.MethodGet, "/healthz", "", nil).Status, http.StatusOK)
	time.Sleep(time.Until(down.Add(turn + 100*time.Millisecond))) // The outage must outlast a turn.
	back := time.Now()
	pg.Start()

	want(t, "the version that the seat is sent unasked", ada.Turn().Version, seen.Version)
	answer, err := answerOn(ada, action)
	must(t, err)
	want(t, "the same action", fmt.Sprint(answer.Type, answer.Replayed), fmt.Sprint("accepted", false))
	acting.catchUp(n, watcher)

	testenv.Eventually(t, "the turn clock to run again", func() bool { return idle.timeOuts(n) > 0 })
	if waited := time.Since(back); waited < turn {
		t.Errorf("a seat was timed out %v after an outage of %v; it was owed a whole turn", waited, back.Sub(down))
	}
	wantNoSecrets(t, log.String(), "postgres is away", n.Token, "the secret")
}

// wantNoSecrets also looks for cards, as JSON or as the arguments in a stack trace.
func wantNoSecrets(t *testing.T, log, says string, secrets ...string) {
	t.Helper()
	if !strings.Contains(log, says) {
		t.Errorf("the log does not say %q:\n%s", says, log)
	}
	for _, secret := range secrets {
		if strings.Contains(log, secret) {
			t.Errorf("the log holds %q:\n%s", secret, log)
		}
	}
	if found := regexp.MustCompile(`["\[ ][2-9TJQKA][cdh][\\"\] ]|\{0x[0-9a-f]+, 0x`).FindString(log); found != "" {
		t.Errorf("the log holds what may be a card, %s:\n%s", found, log)
	}
}

func TestADamagedRecordStopsOneRoom(t *testing.T) {
	t.Parallel()
	const firstAction = `seq = (SELECT min(seq) FROM transitions WHERE seq > (SELECT min(seq) FROM transitions WHERE hand = 1))`
	for name, damage := range map[string]string{
		"a row that cannot be read": `UPDATE transitions SET body = substr(body, 1, 20) WHERE ` + firstAction,
		"a row that is missing":     `DELETE FROM transitions WHERE ` + firstAction,
		// Its action is now that of a seat which the table does not have, and that panics.
		"a panic": `UPDATE transitions SET body = set_byte(body, 13, 16) WHERE ` + firstAction,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var log logs
			n := servertest.Start(t, log.keep)
			damaged := newTable(t, n, `{"seats":2,"turn_ms":600000,"seed":"the secret seed"}`).sit(n)
			damaged.play(n, 3)
			if name == "a panic" {
				damaged.play(n, 6) // into the next hand, so that it is not replayed first
			}
			sql(t, n, damage)
			whole := newTable(t, n, `{"seats":2,"turn_ms":600000}`).sit(n)
			n.Restart()

			testenv.Eventually(t, "the Room to be stopped", func() bool {
				reply := n.Do(http.MethodGet, damaged.path+"/observation?agent=ada", n.Token, nil)
				wantRefusal(t, reply, problem.Unavailable, "")
				return strings.Contains(string(reply.Body), "stopped by a fault")
			})
			stream, refusal := n.TryDial(damaged.path+"/watch?after=0", "")
			switch name {
			case "a row that cannot be read":
				wantRefusal(t, refusal, problem.Unavailable, "stopped by a fault")
			case "a row that is missing":
				want(t, "the status of a dial", refusal.Status, http.StatusSwitchingProtocols)
				want(t, "a stream that comes to the gap", int(stream.Closed().Code), wire.Trouble.Code)
			}
			whole.play(n, 3)
			wantNoSecrets(t, log.String(), "room stopped", n.Token, "the secret")
			want(t, "the log tells of a panic", strings.Contains(log.String(), "panicked"), name == "a panic")
		})
	}
}

func TestARowThatPostgresRefusesPausesOneRoom(t *testing.T) {
	t.Parallel()
	var log logs
	n := servertest.Start(t, log.keep)
	refused := newTable(t, n, `{"seats":2,"turn_ms":600000}`).sit(n)
	other := newTable(t, n, `{"seats":2,"turn_ms":600000}`).sit(n)
	var id int64
	sql(t, n, "SELECT "+refused.id(), &id)
	sql(t, n, fmt.Sprintf(`ALTER TABLE transitions ADD CONSTRAINT refuse CHECK (room_id <> %d) NOT VALID`, id))

	action := passive(refused.observe(n, "ada"), "the secret key")
	wantRefusal(t, n.Do(http.MethodPost, refused.path+"/actions?agent=ada", n.Token, action), problem.Unavailable, "")
	other.play(n, 3)
	sql(t, n, `ALTER TABLE transitions DROP CONSTRAINT refuse`)
	refused.insist(n, http.MethodPost, "/actions?agent=ada", action, nil)
	wantNoSecrets(t, log.String(), "check constraint", n.Token, "the secret", "Failing row")
}
