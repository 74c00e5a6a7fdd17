package locator

import (
	"context"
	"errors"
	"maps"
	"math"
	"strconv"
	"testing"
	"time"

	"cardroom/internal/testkit/testenv"
)

// eachLocator holds both implementations to the same test.
func eachLocator(t *testing.T, test func(*testing.T, Locator)) {
	t.Helper()
	t.Run("memory", func(t *testing.T) { test(t, Memory()) })
	t.Run("redis", func(t *testing.T) { test(t, open(t, testenv.Redis(t), "test", time.Minute)) })
}

func open(t *testing.T, url, namespace string, timeout time.Duration) Locator {
	t.Helper()
	l, err := openRedis(url, namespace, timeout, nil)
	must(t, err)
	t.Cleanup(func() { must(t, l.Close()) })
	return l
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func finds(t *testing.T, l Locator, code string, want int64) bool {
	t.Helper()
	got, err := l.Find(t.Context(), code)
	must(t, err)
	return got == want
}

func shows(t *testing.T, l Locator, room int64, want map[int64]Presence) bool {
	t.Helper()
	got, err := l.Present(t.Context(), room)
	must(t, err)
	return maps.Equal(got, want)
}

// inbox collects a subscription's messages, apart from the probes that show it to be live.
type inbox struct {
	messages chan []byte
	probes   chan struct{}
	cancel   func()
}

func subscribe(l Locator, room int64) *inbox {
	in := &inbox{messages: make(chan []byte, 1000), probes: make(chan struct{}, 10_000)}
	in.cancel = l.Subscribe(room, func(message []byte) {
		if string(message) == "probe" {
			in.probes <- struct{}{}
		} else {
			in.messages <- message
		}
	})
	return in
}

func (in *inbox) awaitLive(t *testing.T, publisher Locator, room int64) *inbox {
	t.Helper()
	before := len(in.probes)
	testenv.Eventually(t, "the subscription to be live", func() bool {
		return publisher.Publish(t.Context(), room, []byte("probe")) == nil && len(in.probes) > before
	})
	return in
}

func (in *inbox) expect(t *testing.T, want string) {
	t.Helper()
	testenv.Eventually(t, "a message", func() bool { return len(in.messages) > 0 })
	if got := string(<-in.messages); got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func TestCodes(t *testing.T) {
	eachLocator(t, func(t *testing.T, l Locator) {
		if !finds(t, l, "ABCD", 0) {
			t.Error("found a code that was never remembered")
		}
		for _, p := range []int64{1, math.MaxInt64} {
			must(t, l.Remember(t.Context(), "ABCD", p, time.Hour))
			if !finds(t, l, "ABCD", p) {
				t.Errorf("did not find %v", p)
			}
		}
		must(t, l.Remember(t.Context(), "ABCD", 1, 0))
		if !finds(t, l, "ABCD", 0) {
			t.Error("a code with no time to live was kept")
		}
		must(t, l.Remember(t.Context(), "ABCD", 1, time.Microsecond))
		testenv.Eventually(t, "the code to expire", func() bool { return finds(t, l, "ABCD", 0) })
	})
}

func TestPresenceIsByNode(t *testing.T) {
	l := open(t, testenv.Redis(t), "test", time.Minute)
	const far = math.MaxInt64
	seated := Presence{Seats: 0b1_0000_0001}
	watching := Presence{Watching: 7}
	must(t, l.Announce(t.Context(), 1, map[int64]Presence{10: seated, 11: watching}, time.Hour))
	must(t, l.Announce(t.Context(), far, map[int64]Presence{10: watching}, time.Hour))
	must(t, l.Announce(t.Context(), 1, nil, time.Hour))
	if !shows(t, l, 10, map[int64]Presence{1: seated, far: watching}) || !shows(t, l, 12, nil) {
		t.Error("Presence is not what was announced")
	}
	must(t, l.Announce(t.Context(), 1, map[int64]Presence{10: {}, 12: {}}, time.Hour))
	if !shows(t, l, 10, map[int64]Presence{far: watching}) || !shows(t, l, 11, map[int64]Presence{1: watching}) {
		t.Error("a zero Presence must remove that node from that Room, and nothing else")
	}
}

func TestDeadNodesPresenceHeals(t *testing.T) {
	l := open(t, testenv.Redis(t), "test", time.Minute)
	here := Presence{Watching: 1}
	rooms := map[int64]Presence{10: here}
	must(t, l.Announce(t.Context(), 1, rooms, time.Hour))
	must(t, l.Announce(t.Context(), 2, rooms, 20*time.Millisecond))
	testenv.Eventually(t, "the dead node to go, and the quiet one to stay", func() bool {
		return shows(t, l, 10, map[int64]Presence{1: here})
	})
	must(t, l.Announce(t.Context(), 2, rooms, 20*time.Millisecond))
	testenv.Eventually(t, "the dead node to go while the other announces", func() bool {
		must(t, l.Announce(t.Context(), 1, rooms, time.Hour))
		return shows(t, l, 10, map[int64]Presence{1: here})
	})
}

func TestAnnounceManyRooms(t *testing.T) {
	l := open(t, testenv.Redis(t), "test", time.Minute)
	rooms := map[int64]Presence{}
	for room := range 2*roomsPerScript + 1 {
		rooms[int64(room)] = Presence{Watching: room + 1}
	}
	must(t, l.Announce(t.Context(), 1, rooms, time.Hour))
	for room, p := range rooms {
		if !shows(t, l, room, map[int64]Presence{1: p}) {
			t.Fatalf("Room %d is wrong", room)
		}
	}
}

func TestStreams(t *testing.T) {
	l := open(t, testenv.Redis(t), "test", time.Minute)
	first := subscribe(l, 1).awaitLive(t, l, 1)
	second := subscribe(l, 1)
	other := subscribe(l, 2).awaitLive(t, l, 2)

	var buffer []byte
	for i := range 100 {
		buffer = strconv.AppendInt(append(buffer[:0], "\x00\xff\r\n"...), int64(i), 10)
		must(t, l.Publish(t.Context(), 1, buffer))
	}
	for i := range 100 {
		first.expect(t, "\x00\xff\r\n"+strconv.Itoa(i))
		second.expect(t, "\x00\xff\r\n"+strconv.Itoa(i))
	}

	first.cancel()
	first.cancel()
	must(t, l.Publish(t.Context(), 1, []byte("one")))
	must(t, l.Publish(t.Context(), 2, []byte("two")))
	second.expect(t, "one")
	other.expect(t, "two")
	if len(first.messages) > 0 {
		t.Error("a cancelled subscription got a message")
	}
}

func TestDeliverMaySubscribeAndCancel(t *testing.T) {
	l := open(t, testenv.Redis(t), "test", time.Minute)
	l.Subscribe(1, func([]byte) { l.Subscribe(2, func([]byte) {})() })
	subscribe(l, 1).awaitLive(t, l, 1)
}

func TestCancelledAndClosed(t *testing.T) {
	l := open(t, testenv.Redis(t), "test", time.Minute)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	expectAllFail(cancelled, t, l, context.Canceled)
	must(t, l.Remember(t.Context(), "ABCD", 1, time.Hour))

	subscribe(l, 1).awaitLive(t, l, 1)
	must(t, l.Close())
	expectAllFail(t.Context(), t, l, errClosed)
	l.Subscribe(1, func([]byte) {})()
}

func expectAllFail(ctx context.Context, t *testing.T, l Locator, want error) {
	t.Helper()
	_, findErr := l.Find(ctx, "ABCD")
	_, presentErr := l.Present(ctx, 1)
	for name, err := range map[string]error{
		"Find": findErr, "Present": presentErr,
		"Remember": l.Remember(ctx, "ABCD", 1, time.Hour),
		"Announce": l.Announce(ctx, 1, map[int64]Presence{1: {Seats: 1}}, time.Hour),
		"Publish":  l.Publish(ctx, 1, nil),
	} {
		if err == nil || want != nil && !errors.Is(err, want) {
			t.Errorf("%s gave %v, want a failure (%v)", name, err, want)
		}
	}
}

func TestMemoryKeepsOnlyTheLatestCodes(t *testing.T) {
	l := Memory()
	for i := range maxCodes + 1 {
		must(t, l.Remember(t.Context(), strconv.Itoa(i), 1, time.Hour))
	}
	if !finds(t, l, "0", 0) || !finds(t, l, "1", 1) {
		t.Error("one code too many must push out the oldest, and no other")
	}
}
