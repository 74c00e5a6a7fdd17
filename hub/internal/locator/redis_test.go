package locator

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"cardroom/internal/testkit/testenv"
)

func TestNodesShareOnlyTheirNamespace(t *testing.T) {
	url := testenv.Redis(t)
	a := open(t, url, "ours", time.Minute)
	b := open(t, url, "ours", time.Minute)
	stranger := open(t, url, "theirs", time.Minute)
	ours := subscribe(b, 1).awaitLive(t, a, 1)
	theirs := subscribe(stranger, 1).awaitLive(t, stranger, 1)

	must(t, a.Remember(t.Context(), "ABCD", 2, time.Hour))
	must(t, a.Announce(t.Context(), 2, map[int64]Presence{1: {Seats: 3}}, time.Hour))
	must(t, a.Publish(t.Context(), 1, []byte("ours")))
	must(t, stranger.Publish(t.Context(), 1, []byte("theirs")))

	if !finds(t, b, "ABCD", 2) || !shows(t, b, 1, map[int64]Presence{2: {Seats: 3}}) {
		t.Error("a second node does not see what the first wrote")
	}
	if !finds(t, stranger, "ABCD", 0) || !shows(t, stranger, 1, nil) {
		t.Error("another namespace sees what the first wrote")
	}
	ours.expect(t, "ours")
	theirs.expect(t, "theirs")
}

func TestSubscriptionsShareOneConnection(t *testing.T) {
	l := open(t, testenv.OwnRedis(t).URL, "test", time.Minute)
	client := l.(*shared).client.get()
	subscribers := func(want ...string) func() bool {
		return func() bool {
			counts := slices.DeleteFunc(strings.Fields(client.ClientList(t.Context()).Val()), func(field string) bool {
				return !strings.HasPrefix(field, "sub=") || field == "sub=0"
			})
			return slices.Equal(counts, want)
		}
	}
	var inboxes []*inbox
	for room := range int64(40) {
		inboxes = append(inboxes, subscribe(l, room/2))
	}
	testenv.Eventually(t, "one connection with 20 channels", subscribers("sub=20"))
	for _, in := range inboxes {
		in.cancel()
	}
	testenv.Eventually(t, "Redis to hear of the cancellations", subscribers())
}

func TestRecoversByItself(t *testing.T) {
	type fault struct{ begin, end func(*testenv.RedisServer) }
	for name, fault := range map[string]fault{
		"down":   {(*testenv.RedisServer).Stop, (*testenv.RedisServer).Start},
		"frozen": {(*testenv.RedisServer).Freeze, (*testenv.RedisServer).Thaw},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := testenv.OwnRedis(t)
			l := open(t, server.URL, "test", callTimeout)
			before := subscribe(l, 1).awaitLive(t, l, 1)

			fault.begin(server)
			testenv.Eventually(t, "Redis to fail", func() bool { return l.Publish(t.Context(), 3, nil) != nil })
			during := subscribe(l, 2)
			expectAllFail(t.Context(), t, l, nil)

			fault.end(server)
			before.awaitLive(t, l, 1)
			during.awaitLive(t, l, 2)
		})
	}
}

func TestOpensAndClosesWithRedisDown(t *testing.T) {
	server := testenv.OwnRedis(t)
	server.Stop()
	l, err := Redis(server.URL, "test", nil)
	must(t, err)
	subscribe(l, 1)
	expectAllFail(t.Context(), t, l, nil)
	must(t, l.Close())
}

func TestBreakerLetsOneCallThroughAfterARest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := breaker{timeout: time.Second}
		down := errors.New("down")
		b.record(down)
		if !errors.Is(b.refusal(), down) {
			t.Error("a call went ahead just after a failure")
		}
		time.Sleep(cooldown)
		first := b.refusal()
		second := b.refusal()
		if first != nil || second == nil {
			t.Errorf("after a cooldown two calls got %v and %v, want only the first to go ahead", first, second)
		}
		b.record(nil)
		must(t, b.refusal())
	})
}
