package hub

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
)

// simulatedAgent never waits: the world asks it what it has heard and what it has to say.
type simulatedAgent struct {
	*world
	agent    owner.Agent
	overHTTP bool // as over HTTP, where an outage keeps it from the hub altogether

	link  *RoomSocket
	at    *hub // has its call under way
	reply chan response

	seated  bool
	seen    observation.Observation
	pending *attempt.Submission // repeated until it is answered
	asked   bool                // the answer to pending is on its way
	sent    []attempt.Submission
	told    map[string]int64 // by key: the version that it made, or 0 if it was rejected
}

func newSimulatedAgent(w *world, name string, overHTTP bool) *simulatedAgent {
	return &simulatedAgent{world: w, agent: owner.Agent{Name: name}, overHTTP: overHTTP, told: map[string]int64{}}
}

func (a *simulatedAgent) listen() {
	if len(a.reply) > 0 {
		resp := <-a.reply
		a.reply = nil
		a.asked = false
		switch {
		case resp.Err != nil:
			a.link = nil
		case resp.Observation != nil:
			a.hear(resp.Observation)
		case resp.Outcome.Key != "":
			a.hear(encodeOutcome(resp.Outcome))
		}
	} else if a.reply != nil && ended(a.at) {
		a.reply = nil
		a.asked = false
		a.link = nil
	}
	for a.link != nil && (a.link.queued != nil || a.link.ended != nil) {
		messages, err := a.link.Receive()
		if err != nil {
			a.link = nil
			a.asked = false
		}
		for _, m := range messages {
			a.hear(m)
		}
	}
}

func (a *simulatedAgent) hear(message []byte) {
	var m struct {
		observation.Observation
		Key      string `json:"idempotency_key"`
		Replayed bool
		Error    *problem.Error
	}
	if err := json.Unmarshal(message, &m); err != nil {
		a.t.Fatal(err)
	}
	if m.Type == "observation" {
		a.seen = m.Observation
		a.seated = true
		a.checkObservation()
		return
	}
	a.asked = false
	switch {
	case m.Error != nil:
		a.counts[string(m.Error.Code)]++
		if m.Error.Code == problem.Unavailable || m.Error.Code == problem.RateLimited {
			return
		}
	case m.Replayed:
		a.counts["accepted again"]++
	default:
		a.counts["accepted"]++
	}
	if m.Error == nil && !slices.ContainsFunc(a.entries, func(e journal.Entry) bool { return e.Attempt != nil && e.Attempt.Key == m.Key }) {
		a.t.Fatalf("%s was acknowledged, and is not in the Record", m.Key)
	}
	if before, ok := a.told[m.Key]; ok && before != m.Version {
		a.t.Fatalf("%s was told version %d, and then %d (0 is a rejection)", m.Key, before, m.Version)
	}
	a.told[m.Key] = m.Version
	a.pending = nil
}

// checkObservation rebuilds what the Agent saw from the Record as it stands.
func (a *simulatedAgent) checkObservation() {
	o := a.seen
	from := a.indexOf(journal.DealOfVersion(a.seen.Version))
	hand := a.entries[from:]
	if end := slices.IndexFunc(hand, func(e journal.Entry) bool { return e.Version > o.Version }); end >= 0 {
		hand = hand[:end]
	}
	want := viewOf(a.header, hand).Public()
	same := want.Version == o.Version && want.Pot == o.Pot && slices.Equal(want.Board, o.Board) && slices.Equal(want.History, o.History)
	if len(o.Hole) > 0 {
		same = same && hand[0].Verb == room.Deal && hand[0].Cards.Hole(o.Seat) == [2]cards.Card(o.Hole)
	}
	if !same {
		a.t.Fatalf("%s was shown a version %d that is not in the Record", a.agent.Name, o.Version)
	}
}

func (a *simulatedAgent) speak() {
	switch {
	case a.reply != nil, a.link == nil && a.away():
	case a.link == nil && !a.overHTTP:
		a.call(request{Op: opAttach})
	case !a.seated && a.overHTTP:
		a.call(request{Op: opSit})
	case a.asked:
	case a.pending != nil || a.decide():
		if a.overHTTP {
			a.call(request{Op: opAct, Submission: *a.pending})
		} else if len(a.at.inbox) < inboxSize {
			a.asked = true
			a.link.Send(a.pending.Raw, false)
		}
	case a.overHTTP && len(a.seen.Legal) == 0, a.overHTTP && a.rng.IntN(5) == 0:
		a.call(request{Op: opObserve, Wait: time.Second})
	}
}

func (a *simulatedAgent) call(req request) {
	a.at = a.route()
	if a.at == nil || len(a.at.inbox) == inboxSize {
		return
	}
	req.Agent = a.agent
	a.reply = make(chan response, 1)
	c := command{request: req, at: time.Now(), reply: a.reply}
	if req.Op == opAttach {
		a.link = newRoomSocket(a.header.Code, a.agent.Name, new(arrivals), 8)
		c.sink = a.link
		c.link = newLocalLink(a.at, c.request)
		a.link.seat.link = c.link
	}
	a.at.inbox <- c
}

// decide picks the next thing to submit, if any: mostly a legal action, and at times an old or a stale one.
func (a *simulatedAgent) decide() bool {
	o := &a.seen
	action := `{"type":"fold"}`
	version := o.Version
	thinksLong := o.Version%19 == 0 && time.Until(o.Deadline) > 4*time.Second
	roll := a.rng.IntN(100)
	switch {
	case roll == 0 && len(a.sent) > 0:
		a.pending = &a.sent[a.rng.IntN(len(a.sent))]
		return true
	case roll == 1 && version > 0:
		version--
	case len(o.Legal) == 0, a.isLeftToTimeOut(version), thinksLong:
		return false
	default:
		choice := o.Legal[max(a.rng.IntN(len(o.Legal)), a.rng.IntN(2))]
		action = fmt.Sprintf(`{"type":%q,"to":%d}`, choice.Type, choice.Min)
		o.Legal = nil
	}
	message := fmt.Sprintf(`{"type":"act","action":%s,"expected_version":%d,"idempotency_key":"%s-%d"}`,
		action, version, a.agent.Name, len(a.sent))
	a.pending = new(attempt.Read([]byte(message), attempt.Holdem, 8))
	a.sent = append(a.sent, *a.pending)
	return true
}
