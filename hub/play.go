package hub

import (
	"crypto/rand"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/owner"
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// advance makes every move that needs no Agent, so that it shares a commit with
// the action before it. It reports whether it stopped with more to do.
func (h *hub) advance(now time.Time) (busy bool) {
	for h.step(now) {
		if busy = len(h.batch.Entries) >= maxEntries; busy {
			break
		}
	}
	h.answerWaiters(now)
	if h.clock.lingerIsOver(now) {
		for _, v := range h.visitors.byName {
			h.keepFlood(v, now)
		}
	}
	return busy
}

func (h *hub) step(now time.Time) (moved bool) {
	if h.clock.pausing(now) && !h.table.Finished() {
		return false
	}
	if len(h.parked) > 0 {
		c := h.parked[0]
		h.parked = h.parked[1:]
		h.handle(&c)
		return true
	}
	c, moved := h.nextMove(now)
	if moved {
		h.must(c)
	}
	return moved
}

func (h *hub) nextMove(now time.Time) (room.Command, bool) {
	if c, due := h.table.Due(); due {
		return c, true
	}
	seat := h.table.ToAct()
	if seat == holdem.Nobody {
		if !h.wantsHand(now) {
			return room.Command{}, false
		}
		return room.Command{Verb: room.Deal, Seed: h.nextSeed()}, true
	}
	if style := h.visitors.bySeat[seat].style; style != "" {
		o := h.view.Observe(observation.PrivateOf(h.table, seat))
		return room.Command{Verb: room.Act, Seat: seat, Action: house.Choose(style, &o, h.seed)}, true
	}
	return room.Command{Verb: room.TimeOut, Seat: seat}, h.clock.timedOut(now, h.undisturbed)
}

// undisturbed is false during an outage, and after one until the hub has loaded the Room anew.
func (h *hub) undisturbed() bool { return h.healthy() && !h.inDoubt.Load() }

// wantsHand keeps a Room from playing for nobody, and so from filling the disk by itself.
func (h *hub) wantsHand(now time.Time) bool {
	if !h.table.CanDeal() {
		return false
	}
	playing, away := false, false
	for seat, v := range h.visitors.bySeat {
		switch {
		case v == nil || v.style != "":
		case !h.table.Ready(seat):
			away = away || h.table.Seat(seat).SittingOut
		case v.present(now):
			return true
		default:
			playing = true
		}
	}
	if h.table.Hands() == 0 && now.Before(h.clock.graceEnds) {
		return false
	}
	// A seat that is sitting out keeps the hands of a limit for its return.
	return !playing && (h.header.Config.Hands > 0 && !away || h.clock.pace > 0 && h.clock.isWatched(now))
}

func (h *hub) nextSeed() (seed cards.Seed) {
	if h.header.Seed != nil {
		return cards.Derive(*h.header.Seed, h.table.Hands()+1)
	}
	_, _ = rand.Read(seed[:]) // it never fails
	return seed
}

// apply changes the table and adds the Transition to the commit under way.
// The caller must then show it, before anything else is applied.
func (h *hub) apply(c room.Command) (*journal.Entry, error) {
	tr, err := h.table.Apply(c)
	if err != nil {
		return nil, err
	}
	h.batch.Entries = append(h.batch.Entries, journal.Entry{Transition: tr, At: time.Now()})
	return &h.batch.Entries[len(h.batch.Entries)-1], nil
}

// must applies and shows a command of the hub's own. A refusal is a bug, and stops this Room.
func (h *hub) must(c room.Command) {
	entry, err := h.apply(c)
	if err != nil {
		panic(err)
	}
	h.show(entry)
}

func (h *hub) noteSeating(e *journal.Entry, agent owner.Agent) {
	h.batch.Seatings = append(h.batch.Seatings, journal.Seating{Seq: e.Seq, Agent: agent})
}

// show brings the view up to a Transition, and puts in the outbox what each viewer is owed for it.
func (h *hub) show(e *journal.Entry) {
	first := len(h.out.events)
	h.out.events = observation.AppendEvents(h.out.events, &e.Transition)
	for i := first; i < len(h.out.events); i++ {
		h.view.Apply(&h.out.events[i])
	}
	if e.Verb == room.Deal {
		h.seed = e.Seed
		h.keys.nextHand(e.Version)
	}
	if e.IsPlay() {
		h.clock.played(e.At, e.EndsHand())
	} else {
		h.visitors.seat(h.table)
	}
	for seat, v := range h.visitors.bySeat {
		if v != nil && v.link != nil && h.owes(v.link, seat, e) {
			h.out.send(v.link, h.observation(seat))
		}
	}
}

// owes reports whether a seat gets an Observation for a Transition. The seat to
// act is not asked twice because somebody else came or went.
func (h *hub) owes(l *localLink, seat int, e *journal.Entry) bool {
	if seat == e.ToAct {
		return e.IsPlay()
	}
	return !l.options.TurnsOnly || e.EndsHand() || h.table.Finished()
}

// observation encodes what a seat may know now, and notes that it was given it.
// The bytes are good until the outbox is emptied.
func (h *hub) observation(seat int) []byte {
	private := observation.PrivateOf(h.table, seat)
	private.Deadline = h.clock.promised
	h.visitors.bySeat[seat].delivered = h.table.Version()
	start := len(h.out.arena)
	h.out.arena = h.view.AppendObservation(h.out.arena, private)
	return h.out.arena[start:]
}
