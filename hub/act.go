package hub

import (
	"context"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/contract/attempt"
	"cardroom/room"
	"cardroom/room/holdem"
)

const maxParked = 16

// act judges an Attempt, and keeps it whatever the outcome.
func (h *hub) act(c *command) {
	seat := h.table.SeatOf(c.Agent.Name)
	if seat != holdem.Nobody {
		h.arrive(c, seat)
		if seat == h.table.ToAct() && h.clock.pace > 0 && h.clock.pausing(time.Now()) && len(h.parked) < maxParked {
			h.parked = append(h.parked, *c)
			return
		}
	}
	t := &h.trial
	if *t = (trial{hub: h, seat: seat, at: c.at}); seat != holdem.Nobody {
		t.visitor = h.visitors.bySeat[seat]
	} else {
		t.visitor = h.visitors.of(c.Agent.Name)
	}
	delivered, took := t.visitor.delivered, h.clock.sinceTurn(c.at)
	outcome := t.judge(&c.Submission)
	if seat == holdem.Nobody && !outcome.Replayed {
		_ = t.visitor.throttle.Allow(c.at, "") // a stranger's retries search the Record too
		h.answer(c, response{Outcome: outcome, Stray: true})
		return
	}

	outcome, keep := t.visitor.throttle.Review(c.at, outcome)
	h.answer(c, response{Outcome: outcome})
	if outcome.Moved() {
		s := &c.Submission
		t.entry.Attempt = &journal.Accepted{Key: s.Key, Raw: s.Raw, Delivered: delivered, Took: took, Usage: s.Usage}
		h.keys.use(c.Agent.Name, s.Key, priorOf(t.entry))
		h.show(t.entry)
		h.keepFlood(t.visitor, c.at)
		return
	}
	h.clock.linger(c.at)
	if keep {
		h.keepFlood(t.visitor, c.at)
		h.keepRefusal(c.Agent.Name, attempt.NewRecord(c.Submission, outcome, c.at, delivered, took))
	}
}

// trial is a Room as attempt.Judge sees it.
type trial struct {
	*hub
	visitor *visitor
	seat    int
	at      time.Time
	entry   *journal.Entry // once the action has been applied
}

func (t *trial) judge(s *attempt.Submission) attempt.Outcome {
	var prior *attempt.Prior
	var err error
	if s.Malformed == nil {
		prior, err = t.prior(s.Request)
	}
	if err != nil {
		return s.Rejected(err)
	}
	if outcome, decided := attempt.Judge(*s, prior, t.table.Version()); decided {
		return outcome
	}
	action := holdem.Action{Type: holdem.Move(s.Action.Type), To: s.Action.To}
	t.entry, err = t.apply(room.Command{Verb: room.Act, Seat: t.seat, Action: action})
	if err != nil {
		return s.Rejected(err)
	}
	return s.Accepted(t.table.Version())
}

// prior refuses an Agent with no seat, unless it is repeating an action from before it left.
func (t *trial) prior(r attempt.Request) (*attempt.Prior, error) {
	prior, err := t.keys.find(t.visitor.name, r.Key), error(nil)
	// Past the rate, the answer is rate_limited whatever the Record says.
	if prior == nil && r.ExpectedVersion < t.keys.sinceVersion() && !t.visitor.throttle.Spent(t.at) {
		prior, err = t.recall(r)
	}
	if prior == nil && err == nil && t.seat == holdem.Nobody {
		err = unseated(t.visitor.name)
	}
	return prior, err
}

// recall finds an action from hands ago by its version, so keys need no index.
func (t *trial) recall(r attempt.Request) (*attempt.Prior, error) {
	version := r.ExpectedVersion + 1
	entries := t.batch.Entries // many short hands can fit in the commit under way
	if len(entries) == 0 || version < entries[0].Version {
		entries = nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), t.timing.PostgresTimeout)
	defer cancel()
	var names []room.Seat
	for from := journal.DealOfVersion(version); ; {
		stored, err := t.record.Entries(ctx, t.header.ID, from, maxEntries)
		if err != nil {
			return nil, err
		}
		more := len(stored) == maxEntries
		if !more {
			stored = append(stored, entries...)
		}
		for i := range stored {
			switch e := &stored[i]; {
			case e.Version > version:
				return nil, nil
			case e.Verb == room.Deal:
				names = e.Opening().Seats
			case e.Version == version && e.Attempt != nil && e.Attempt.Key == r.Key && names[e.Seat].Name == t.visitor.name:
				return new(priorOf(e)), nil
			}
		}
		if !more {
			return nil, nil
		}
		from = journal.AtSeq(stored[len(stored)-1].Seq)
	}
}

func priorOf(e *journal.Entry) attempt.Prior {
	return attempt.Prior{ID: e.ID(), Action: attempt.Action{Type: string(e.Action.Type), To: e.Action.To}, ExpectedVersion: e.Version - 1}
}

// keepRefusal adds an Attempt that made no Transition to the commit under way.
func (h *hub) keepRefusal(agent string, r attempt.Record) {
	r.ID = max(h.keys.lastID, h.table.Seq()*journal.IDsPerSeq) + 1
	if r.ID%journal.IDsPerSeq == 0 {
		return // the stated limit of Attempts between two events
	}
	h.keys.lastID = r.ID
	refusal := journal.Refusal{Agent: agent, Attempt: r}
	if seat := h.table.ToAct(); seat != holdem.Nobody && h.table.Seat(seat).Name == agent {
		refusal.Offered = h.table.Legal()
	}
	h.batch.Refusals = append(h.batch.Refusals, refusal)
	if prior := r.Prior(); prior != nil {
		h.keys.use(agent, r.Key, *prior)
	}
}

func (h *hub) keepFlood(v *visitor, now time.Time) {
	if flood, ok := v.throttle.Flood(now); ok {
		h.keepRefusal(v.name, flood)
	}
}
