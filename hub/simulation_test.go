package hub

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/zap"

	"cardroom/hub/internal/feed"
	"cardroom/hub/internal/journal"
	"cardroom/internal/base/limits/limitstest"
	"cardroom/internal/contract/attempt"
	"cardroom/observation"
	"cardroom/room"
)

var (
	onlySeed = flag.Uint64("seed", 0, "replay this one seed of the simulation")
	seeds    = flag.Uint64("seeds", 30, "how many seeds to simulate")
)

const (
	simulatedTurn = 20 * time.Second
	faultySteps   = 1000
	calmSteps     = 3000 // at most
)

var defaultTiming = Timing{}.WithDefaults()

func TestSimulation(t *testing.T) {
	t.Parallel()
	first := uint64(1)
	last := *seeds
	counts := map[string]int{}
	if *onlySeed != 0 {
		first = *onlySeed
		last = *onlySeed
	}
	for seed := first; seed <= last; seed++ {
		passed := t.Run(fmt.Sprint(seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { simulate(t, seed, counts) })
		})
		if !passed {
			t.Fatalf("seed %d failed; replay it with: go test ./hub -run TestSimulation -seed %d", seed, seed)
		}
	}
	t.Log(counts)
	for _, what := range []string{
		"commit lost", "commit's reply lost", "claim's reply lost", "landed late", "fenced", "takeover", "drain", "outage",
		"accepted", "accepted again", "version_conflict", "unavailable", "time-out",
	} {
		if counts[what] == 0 && last-first >= 20 {
			t.Errorf("no seed came to the case %q", what)
		}
	}
}

// Chance seldom comes to this: a turn runs out while its hub waits on a commit,
// and the node is well again before that commit returns.
func TestATurnThatEndsInAStalledCommitIsGivenAgain(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) { // select picks at random between the alarm and the news of the outage
		synctest.Test(t, func(t *testing.T) {
			w := newWorld(t, seed, map[string]int{})
			defer w.stop()
			ada := w.agents[0]
			w.calm = true
			w.header.Config.PaceMS = 0
			w.move(func() { ada.call(request{Op: opSit}) })
			time.Sleep(simulatedTurn - time.Second)
			w.move(func() {
				w.outageEnds = time.Now().Add(4 * time.Second)
				w.hangs = true
				ada.call(request{Op: opAct, Submission: attempt.Read(nil, attempt.Holdem, 1)})
			})
			time.Sleep(3 * time.Second)
			ada.at.recheck()
			time.Sleep(simulatedTurn / 2)
			w.move(func() {
				if slices.ContainsFunc(w.entries, func(e journal.Entry) bool { return e.Verb == room.TimeOut }) {
					t.Error("a seat was timed out for the outage")
				}
			})
		})
	}
}

// world is real hubs on three nodes, a faulty journal and some Agents. One
// goroutine moves it, and lets the hubs come to rest after every move.
type world struct {
	t *testing.T
	*stored
	rng    *rand.Rand
	header *journal.Header
	nodes  []*simulatedNode
	agents []*simulatedAgent
	hubs   []*hub // all that ever ran
}

type simulatedNode struct {
	shared
	world   *world
	journal *faulty
	hub     *hub
	drain   context.CancelFunc
	// doubtUntil is when its heartbeat will tell it that its lease had lapsed.
	doubtUntil time.Time
}

func newWorld(t *testing.T, seed uint64, counts map[string]int) *world {
	w := &world{t: t, stored: &stored{counts: counts}, rng: rand.New(rand.NewPCG(seed, 0))}
	config := observation.DefaultConfig()
	config.Seats = 4
	config.TurnMS = simulatedTurn.Milliseconds()
	config.House = []string{"random"}
	config.PaceMS = int64(w.rng.IntN(2) * 150)
	w.header = &journal.Header{ID: 1, Config: config, Seed: new(fmt.Sprint(seed))}
	_, w.entries, _ = seatHouse(&config)
	for range 3 {
		w.nodes = append(w.nodes, w.newNode())
	}
	for i, name := range []string{"ada", "bo", "cy"} {
		w.agents = append(w.agents, newSimulatedAgent(w, name, i == 0))
	}
	return w
}

func simulate(t *testing.T, seed uint64, counts map[string]int) {
	w := newWorld(t, seed, counts)
	defer w.stop()
	for range faultySteps {
		w.step(w.injectFault)
	}
	w.locked(func() { w.calm = true })
	// Once the faults are over, play must go on by itself.
	goal := w.lastHand() + 2
	for steps := 0; w.lastHand() < goal; steps++ {
		w.step(func() {})
		if steps == calmSteps {
			t.Fatal("play never resumed")
		}
	}
	w.locked(w.checkRecord)
}

func (w *world) newNode() *simulatedNode {
	n := &simulatedNode{world: w, journal: &faulty{stored: w.stored, rng: rand.New(rand.NewPCG(w.rng.Uint64(), 0))}}
	n.shared = shared{host: n, store: n.journal, log: zap.NewNop(), limits: limitstest.Default(), timing: defaultTiming}
	n.house = new(houseShare)
	n.life, n.drain = context.WithCancel(context.Background())
	return n
}

func (n *simulatedNode) healthy() (ok bool) {
	n.world.locked(func() { ok = n.doubtUntil.IsZero() })
	return ok
}

func (n *simulatedNode) publish(_ int64, run feed.Run, _ bool) {
	n.world.locked(func() { n.world.checkEvents(run.Events) })
}

func (*simulatedNode) roomLoaded(*journal.Header) {}

func (*simulatedNode) setPresent(int64, uint16) {}

func (*simulatedNode) indexHands(*journal.Header, int64) {}

func (*simulatedNode) countAttempt(attempt.Outcome) {}

func (*simulatedNode) resubmit(*journal.Header, request) {}

func (*simulatedNode) mayPlayUnattended(*journal.Header) error { return nil }

func (*simulatedNode) awaitsGuests(*journal.Header, []string) (bool, error) { return false, nil }

func (*simulatedNode) awaitActions(string, string) time.Duration { return 0 }

func (w *world) locked(do func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	do()
}

func (w *world) move(do func()) {
	w.locked(do)
	synctest.Wait()
}

func (w *world) step(fault func()) {
	time.Sleep(w.within(400 * time.Millisecond))
	synctest.Wait()
	for _, n := range w.nodes {
		w.move(func() { w.beat(n) })
	}
	w.move(fault)
	for _, a := range w.agents {
		w.move(a.listen)
		w.move(a.speak)
	}
}

func (w *world) within(d time.Duration) time.Duration {
	return 1 + time.Duration(w.rng.Int64N(int64(d)))
}

// beat does what a Node's heartbeat does after a gap.
func (w *world) beat(n *simulatedNode) {
	if n.doubtUntil.IsZero() || time.Now().Before(n.doubtUntil) || w.away() {
		return
	}
	n.doubtUntil = (time.Time{})
	if n.hub != nil {
		n.hub.recheck()
	}
}

func (w *world) injectFault() {
	i := w.rng.IntN(len(w.nodes))
	n := w.nodes[i]
	roll := w.rng.IntN(400)
	switch {
	case w.away():
	case roll < 3:
		w.counts["outage"]++
		w.outageEnds = time.Now().Add(w.within([]time.Duration{defaultTiming.PostgresTimeout, 2 * simulatedTurn}[roll/2]))
		w.hangs = roll > 0
		for _, n := range w.nodes {
			n.doubtUntil = w.outageEnds
		}
	case roll < 15 && w.holder == n.journal:
		w.counts["takeover"]++ // its hub runs on, and does not know
		w.holder = nil
		n.doubtUntil = time.Now().Add(w.within(3 * time.Second))
		w.wake(w.nodes[(i+1)%len(w.nodes)])
	case roll >= 15 && roll < 20 && w.holder == n.journal:
		w.counts["drain"]++
		n.drain()
		w.nodes[i] = w.newNode()
	case roll > 200:
		w.land()
	}
}

func ended(h *hub) bool {
	select {
	case <-h.done:
		return true
	default:
		return false
	}
}

func (w *world) wake(n *simulatedNode) *hub {
	if n.hub == nil || ended(n.hub) {
		h := newHub(&n.shared, w.header)
		n.hub = h
		w.hubs = append(w.hubs, h)
		go func() {
			defer h.finish()
			h.run()
		}()
	}
	return n.hub
}

// route finds the Room's hub as a call would, or nil while its node is draining.
func (w *world) route() *hub {
	if i := slices.IndexFunc(w.nodes, func(n *simulatedNode) bool { return n.journal == w.holder }); i >= 0 {
		return w.wake(w.nodes[i])
	}
	if w.holder != nil && slices.ContainsFunc(w.hubs, func(h *hub) bool { return h.store == w.holder && !ended(h) }) {
		return nil
	}
	w.holder = nil
	return w.wake(w.nodes[w.rng.IntN(len(w.nodes))])
}

func (w *world) stop() {
	for _, n := range w.nodes {
		n.drain()
	}
	for _, h := range w.hubs {
		<-h.done
		if isFault(h.err) {
			w.t.Error(h.err)
		}
	}
}

func (w *world) lastHand() (hand int64) {
	w.locked(func() { hand = w.entries[len(w.entries)-1].Hand })
	return hand
}

// The Record only grows, so what is in it when it is shown can never be taken back.
func (w *world) checkEvents(shown []observation.Event) {
	var events []observation.Event
	for i := w.indexOf(journal.AtSeq(shown[0].Seq)); i < len(w.entries) && len(events) < len(shown); i++ {
		events = observation.AppendEvents(events, &w.entries[i].Transition)
	}
	if !reflect.DeepEqual(events, shown) {
		w.t.Errorf("spectators were shown events from %d that are not in the Record", shown[0].Seq)
	}
}

// checkRecord replays the whole Record, and holds it against what the Agents were told.
func (w *world) checkRecord() {
	table := room.New(w.header.Config.Rules)
	played := map[string][]int64{}
	for i := range w.entries {
		e := &w.entries[i]
		if e.Attempt != nil {
			played[e.Attempt.Key] = append(played[e.Attempt.Key], e.Version)
		}
		if e.Verb == room.TimeOut {
			w.counts["time-out"]++
			if !w.isLeftToTimeOut(e.Version - 1) {
				w.t.Errorf("seat %d was timed out at version %d, though it answered in time", e.Seat, e.Version-1)
			}
		}
		if again, err := table.Apply(e.Command); err != nil || !reflect.DeepEqual(again, e.Transition) {
			w.t.Fatalf("the Transition at seq %d does not replay: %v", e.Seq, err)
		}
	}
	for _, a := range w.agents {
		for key, version := range a.told {
			if got := played[key]; version > 0 && !slices.Equal(got, []int64{version}) || version == 0 && got != nil {
				w.t.Errorf("%s was told version %d (0 is a rejection), and the Record has it at %v", key, version, got)
			}
		}
	}
	for i := 1; i < len(w.refusals); i++ {
		if w.refusals[i].Attempt.ID <= w.refusals[i-1].Attempt.ID {
			w.t.Errorf("the Refusal %d is out of order", w.refusals[i].Attempt.ID)
		}
	}
}

// isLeftToTimeOut picks the turns that are left to time out.
func (w *world) isLeftToTimeOut(version int64) bool { return version%47 == 0 }
