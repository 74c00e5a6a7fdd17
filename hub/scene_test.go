package hub

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/observation"
	"cardroom/room"
)

// scene is one Room of the simulation with no faults, in which a test plays every part itself.
type scene struct {
	*world
	host *sceneHost
}

// sceneHost is a node whose delays and answers a test can set. The world's lock guards them.
type sceneHost struct {
	*simulatedNode
	store
	arrivals    arrivals
	commitDelay time.Duration
	standing    error
	resubmitted []string // keys
}

// inScene runs a test on a fake clock, in an empty Room of two seats unless change says otherwise.
func inScene(t *testing.T, change func(*journal.Header), test func(*testing.T, *scene)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		s := newScene(t, change)
		defer s.stop()
		test(t, s)
	})
}

func newScene(t *testing.T, change func(*journal.Header)) *scene {
	w := newWorld(t, 1, map[string]int{})
	w.calm = true
	w.header.Config = observation.DefaultConfig()
	w.header.Config.Seats = 2
	w.header.Config.SitOutAfter = 0
	w.header.Config.TurnMS = simulatedTurn.Milliseconds()
	if change != nil {
		change(w.header)
	}
	_, w.entries, _ = seatHouse(&w.header.Config)
	node := w.nodes[0]
	host := &sceneHost{simulatedNode: node, store: node.journal}
	node.host = host
	node.store = host
	return &scene{world: w, host: host}
}

func (h *sceneHost) Commit(b *journal.Batch) error {
	var delay time.Duration
	h.world.locked(func() { delay = h.commitDelay })
	time.Sleep(delay)
	return h.store.Commit(b)
}

func (h *sceneHost) awaitActions(code, agent string) time.Duration {
	return h.arrivals.await(h.life, code, agent)
}

func (h *sceneHost) mayPlayUnattended(*journal.Header) (err error) {
	h.world.locked(func() { err = h.standing })
	return err
}

func (h *sceneHost) resubmit(_ *journal.Header, r request) {
	h.world.locked(func() { h.resubmitted = append(h.resubmitted, r.Submission.Key) })
}

func (s *scene) hub() *hub { return s.wake(s.host.simulatedNode) }

// pass lets time go by, and the hub come to rest.
func (s *scene) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (s *scene) ask(agent string, req request) (response, link) {
	s.t.Helper()
	req.Agent = owner.Agent{Name: agent}
	resp, attached, err := s.hub().ask(context.Background(), req)
	if err != nil || resp.Err != nil {
		s.t.Fatalf("%s of %s: %v, %v", req.Op, agent, err, resp.Err)
	}
	return resp, attached
}

// attach seats an Agent with a socket. The first to sit has the first turn heads-up.
func (s *scene) attach(agent string) *RoomSocket {
	s.t.Helper()
	socket := newRoomSocket(s.header.Code, agent, &s.host.arrivals, 8)
	_, socket.seat.link = s.ask(agent, request{Op: opAttach, sink: socket})
	return socket
}

func (s *scene) observe(agent string) (o observation.Observation) {
	s.t.Helper()
	resp, _ := s.ask(agent, request{Op: opObserve})
	if err := json.Unmarshal(resp.Observation, &o); err != nil {
		s.t.Fatal(err)
	}
	return o
}

func actMessage(move string, version int64) []byte {
	return fmt.Appendf(nil, `{"type":"act","action":{"type":%q},"expected_version":%d,"idempotency_key":%[1]q}`, move, version)
}

func actRequest(move string, version int64) request {
	return request{Op: opAct, Submission: attempt.Read(actMessage(move, version), attempt.Holdem, 8)}
}

// entriesOf returns the Entries of the Record that have a verb.
func (s *scene) entriesOf(verb room.Verb) (found []journal.Entry) {
	s.locked(func() {
		found = slices.DeleteFunc(slices.Clone(s.entries), func(e journal.Entry) bool { return e.Verb != verb })
	})
	return found
}

func (s *scene) wantStored(what string, verb room.Verb, count int) {
	s.t.Helper()
	if got := len(s.entriesOf(verb)); got != count {
		s.t.Errorf("%s: got %d, want %d", what, got, count)
	}
}

// wantTimeOutIn checks that the next time-out comes after the given time, to within a tenth of a second.
func (s *scene) wantTimeOutIn(d time.Duration) {
	s.t.Helper()
	before := len(s.entriesOf(room.TimeOut))
	s.pass(d - 100*time.Millisecond)
	s.wantStored("time-outs just before the turn's end", room.TimeOut, before)
	s.pass(200 * time.Millisecond)
	s.wantStored("time-outs just after the turn's end", room.TimeOut, before+1)
}
