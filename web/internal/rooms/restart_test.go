package rooms_test

import (
	"fmt"
	"net/http"
	"reflect"
	"runtime/pprof"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

func TestAfterKillTheSameHandGoesOn(t *testing.T) {
	t.Parallel()
	p := servertest.StartProcess(t, "--database-url", pgtest.URL(t))
	p.Agents(p.Token, "ada", "bo")
	tb := &table{Caller: p.Caller, t: t, path: "/v1/rooms/" + p.Room(p.Token, `{"seats":2}`)}
	tb.tokens = map[string]string{"ada": p.Token, "bo": p.Token}
	ada := tb.seat("ada")
	bo := tb.seat("bo")
	version := ada.Turn().Version
	refused := act(check, version, "refused")
	raise := act(`{"type":"raise","to":300}`, version, "raise")
	ada.Send(refused)
	ada.Answer()
	ada.Send(raise)
	accepted := ada.Answer()
	before := bo.Turn()

	p.Kill()
	restarted := time.Now()
	p.Start()

	ada = tb.seat("ada")
	ada.Send(raise)
	again := ada.Answer()
	want(t, "the retry", fmt.Sprint(again.Type, again.Version, again.Replayed), fmt.Sprint("accepted", accepted.Version, true))
	ada.Send(refused)
	again = ada.Answer()
	wantRejected(t, again, "action_not_legal")
	want(t, "the rejection is replayed", again.Replayed, true)

	after := tb.seat("bo").Turn()
	want(t, "the clock starts afresh", after.Deadline.After(restarted.Add(30*time.Second-time.Millisecond)), true)
	after.Deadline = before.Deadline
	after.RemainingMS = before.RemainingMS
	if !reflect.DeepEqual(after, before) {
		t.Fatalf("before %+v\n after %+v", before, after)
	}
}

func hubGoroutines() int {
	var stacks strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&stacks, 2)
	return strings.Count(stacks.String(), "hub.(*hub).run(")
}

// It counts goroutines, so it runs alone.
func TestJoinsThatRaceWithClosingAreAllAnswered(t *testing.T) {
	database := pgtest.URL(t)
	redis := testenv.Redis(t)
	shared := func(c *server.Config) {
		c.Store.DatabaseURL = database
		c.RedisURL = redis
	}
	observer := servertest.Start(t, shared)
	token := observer.Owner("somebody", "ada", "bo")
	baseline := goleak.IgnoreCurrent()

	n := servertest.Start(t, shared)
	paths := make([]string, 200)
	for i := range paths {
		paths[i] = "/v1/rooms/" + n.Room(token, `{"seats":2,"turn_ms":50}`)
	}
	var racers sync.WaitGroup
	for _, path := range paths {
		racers.Go(func() { n.Do(http.MethodDelete, path, token, nil) })
		for _, agent := range []string{"ada", "bo"} {
			racers.Go(func() {
				s, refusal := n.TryDial(path+"/play?agent="+agent, token)
				if s == nil && refusal.Code() != "finished" {
					t.Errorf("a join got %d %s", refusal.Status, refusal.Body)
				} else if s != nil && s.Closed().Code != 1000 {
					t.Error("a seat was not told that its Room had finished")
				}
			})
		}
	}
	racers.Wait()
	testenv.Eventually(t, "every hub has gone to sleep", func() bool { return hubGoroutines() == 0 })

	open := &table{Caller: observer.Caller, t: t, path: "/v1/rooms/" + n.Room(token, `{}`)}
	seat := n.Dial(open.path+"/play?agent=ada", token)
	watcher := n.Dial(open.path+"/watch", "")
	open.until("the other node sees both", func(r roomView) bool { return r.Seats[0].Present && r.Watching == 1 })
	racers.Go(func() {
		if codes := fmt.Sprint(int(seat.Closed().Code), int(watcher.Closed().Code)); codes != "1012 1012" {
			t.Errorf("a drain closed the sockets with %s", codes)
		}
	})
	if err := n.Stop(); err != nil {
		t.Fatal(err)
	}
	racers.Wait()
	for _, path := range append([]string{open.path}, paths...) {
		(&table{Caller: observer.Caller, t: t, path: path}).until("nobody is present", func(r roomView) bool {
			return r.Watching == 0 && !strings.Contains(fmt.Sprintf("%+v", r.Seats), "Present:true")
		})
	}
	if err := observer.Stop(); err != nil {
		t.Fatal(err)
	}
	testenv.Eventually(t, "goroutines are back at their baseline", func() bool { return goleak.Find(baseline) == nil })
}
