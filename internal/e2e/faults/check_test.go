//go:build faults

package faults

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/measure/verify"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// The kinds of violation.
const (
	notOnce    = "an acknowledged action is not there exactly once"
	takenBack  = "something seen was taken back"
	gap        = "a spectator's seq has a gap"
	unbalanced = "chips or points do not add up"
	leak       = "a hidden card got out"
	timedOut   = "a seat was timed out"
	surprise   = "a client was told what the contract does not allow"
	unreadable = "the Record cannot be read"
	damaged    = "a Record has a hole, or does not replay"
	strayed    = "a stream held an event outside the Record, and was not started again in time"
	needless   = "a stream that had lost nothing was started again"
	wrongOwner = "an Owner reached what is another's"
)

type violation struct{ kind, detail string }

type verdict struct {
	violations []violation
	checked    map[string]int
	where      string
	losses     []loss
}

func (v *verdict) expect(ok bool, kind, format string, args ...any) {
	if !ok {
		v.violations = append(v.violations, violation{kind: kind, detail: v.where + fmt.Sprintf(format, args...)})
	}
}

// check compares what the clients have seen with the Record. It reads the Record
// after the clients' notes, so play may go on meanwhile.
func (c *cluster) check() *verdict {
	v := &verdict{checked: maps.Clone(c.owners.checked), violations: slices.Clone(c.owners.violations), losses: c.losses}
	r := c.newRoute()
	note := func(err error) { v.expect(err == nil, unreadable, "%v", err) }
	for _, tb := range c.rooms {
		v.where = "Room " + tb.code + ": "
		note(v.checkRoom(r, tb))
	}
	v.where = ""
	for _, s := range c.shared.snapshot().surprises {
		v.expect(false, surprise, "%s", s.what)
	}
	for _, p := range c.sessions {
		note(v.checkSessions(r, p))
	}
	note(v.checkLedger(c))
	note(v.checkStored(c))
	return v
}

func (v *verdict) checkStored(c *cluster) error {
	var report strings.Builder
	status, err := verify.Checker{Out: &report, Errors: &report}.Database(c.ctx, c.pool)
	v.expect(status != verify.Disagrees, damaged, "%s", &report)
	return err
}

func (v *verdict) checkRoom(r *route, tb *table) error {
	heard := tb.snapshot()
	raw, err := readAll[json.RawMessage](r, tb.path+"/events?limit=1000")
	if err != nil {
		return err
	}
	lost := roomAllowance(v.losses, tb.code, raw)
	for _, streams := range heard.streams {
		v.checkSpectator(streams, raw, lost, r.closing.Load())
	}
	v.checked["openings of shared seats"] += heard.openings
	played := map[string][]answer{}
	for _, agent := range tb.agents {
		items, err := readAll[struct {
			Attempt attempt.Record
			Result  *struct{ Version int64 }
		}](r, tb.path+"/audit?limit=1000&agent="+agent)
		if err != nil {
			return err
		}
		for _, item := range items {
			if item.Result != nil {
				played[item.Attempt.Key] = append(played[item.Attempt.Key], answer{by: agent, version: item.Result.Version})
			}
		}
	}
	v.checkAnswers("acknowledged actions", heard, played, func(string) allowance { return lost })

	// The crowd's one Owner may read every Agent's cards.
	hands, err := readAll[struct {
		Hand int64
		Hole []observation.Shown
	}](r, tb.path+"/hands?limit=1000")
	if err != nil {
		return err
	}
	h := history{verdict: v, holes: map[int64]*[room.MaxSeats]cardSet{}, positions: map[int64]position{}}
	for _, hand := range hands {
		h.holes[hand.Hand] = new([room.MaxSeats]cardSet)
		for _, own := range hand.Hole {
			h.holes[hand.Hand][own.Seat] = setOf(own.Cards)
		}
	}
	if err := h.follow(raw); err != nil {
		return err
	}
	for _, s := range heard.views {
		if !lost.coversVersion(s.version, s.at) {
			h.checkView(s)
		}
	}
	return nil
}

// checkSpectator takes a spectator's streams, of which each but the last ended in its being started again.
func (v *verdict) checkSpectator(streams []stream, record []json.RawMessage, lost allowance, finished bool) {
	for i, s := range streams {
		last := s.after + int64(len(s.seqs))
		startedAgain := i < len(streams)-1
		v.checkStream(s, record, lost, startedAgain)
		if !startedAgain {
			v.expect(!finished || last == int64(len(record)), gap, "a stream ended at event %d of %d", last, len(record))
			continue
		}
		lastAt := s.began
		if len(s.times) > 0 {
			lastAt = s.times[len(s.times)-1]
		}
		v.expect(lost.coversSeq(last, lastAt), needless, "at event %d", last)
		v.checked["streams started again"]++
	}
}

func (v *verdict) checkStream(s stream, record []json.RawMessage, lost allowance, startedAgain bool) {
	kind := takenBack
	if len(lost) > 0 {
		kind = strayed
	}
	inRecord := true
	for i, seq := range s.seqs {
		v.expect(seq == s.after+int64(i)+1, gap, "event %d came where %d was due", seq, s.after+int64(i)+1)
		inRecord = inRecord && seq <= int64(len(record)) && s.digests[i] == digest(record[seq-1])
		v.expect(inRecord || startedAgain && lost.coversSeq(seq, s.times[i]), kind, "a spectator's event %d", seq)
	}
	v.checked["spectators' events"] += len(s.seqs)
}

// checkAnswers takes, by key, the actions that the Record has as accepted.
func (v *verdict) checkAnswers(what string, heard notes, played map[string][]answer, lost func(by string) allowance) {
	for _, a := range heard.answers {
		got := played[a.key]
		if a.version == 0 {
			v.expect(got == nil, takenBack, "%s's action was rejected, and is in the Record at %v", a.by, got)
			continue
		}
		if got == nil && lost(a.by).coversVersion(a.version, a.at) {
			v.checked["lost actions"]++
			continue
		}
		once := len(got) == 1 && got[0].by == a.by && got[0].version == a.version
		v.expect(once, notOnce, "%s's action for version %d is there %d times", a.by, a.version, len(got))
		v.checked[what]++
	}
	for _, s := range heard.surprises {
		v.expect(lost(s.by).coversVersion(s.version, s.seenAt), surprise, "%s", s.what)
	}
}

// history follows a Room's stored events.
type history struct {
	*verdict
	holes     map[int64]*[room.MaxSeats]cardSet // by hand, once it is over
	positions map[int64]position                // by version

	public       cardSet
	inHand       map[int]bool
	stacks, nets [room.MaxSeats]int64
}

type position struct {
	table  uint64
	public cardSet
}

func (h *history) follow(events []json.RawMessage) error {
	view := observation.NewView(room.DefaultRules(), true)
	for i, raw := range events {
		var e observation.Event
		if err := json.Unmarshal(raw, &e); err != nil || e.Seq != int64(i+1) {
			return fmt.Errorf("event %d is %s (%v)", i+1, raw, err)
		}
		h.checkChips(&e)
		h.checkCards(&e, cardsIn(raw))
		h.expect(e.TimedOut == nil || !*e.TimedOut, timedOut, "event %d", e.Seq)
		view.Apply(&e)
		if e.ToAct != nil || e.Type == room.HandEnded {
			o := view.Observe(observation.Private{})
			h.positions[o.Version] = position{table: tableDigest(&o), public: h.public}
		}
	}
	return nil
}

func (h *history) checkChips(e *observation.Event) {
	for _, s := range e.Seats {
		h.stacks[s.Seat] = s.Stack
		h.expect(s.Net == h.nets[s.Seat], unbalanced, "seat %d began hand %d with a net that is not the sum of its hands", s.Seat, e.Hand)
	}
	var sum int64
	for _, r := range e.Results {
		sum += r.Net
		h.nets[r.Seat] += r.Net
		h.expect(r.Stack == h.stacks[r.Seat]+r.Net, unbalanced, "seat %d's stack after hand %d", r.Seat, e.Hand)
	}
	h.expect(sum == 0, unbalanced, "hand %d made %d chips", e.Hand, sum)
	if e.Type == room.HandEnded {
		h.checked["hands"]++
	}
}

// checkCards lets cards be public only on the board, or at a showdown.
func (h *history) checkCards(e *observation.Event, shown cardSet) {
	switch {
	case e.Type == room.HandStarted:
		h.public = 0
		h.inHand = map[int]bool{}
		for _, s := range e.Seats {
			h.inHand[s.Seat] = true
		}
	case e.Type == holdem.Acted && e.Action.Type == holdem.Fold:
		delete(h.inHand, *e.Seat)
	case e.Type == holdem.BoardDealt, e.Type == holdem.CardsShown && h.inHand[*e.Seat] && len(h.inHand) > 1:
		h.public |= setOf(e.Cards)
	}
	h.expect(shown&^h.public == 0, leak, "event %d", e.Seq)
}

func (h *history) checkView(s seenView) {
	h.checked["observations"]++
	at := h.positions[s.version]
	h.expect(s.version == 0 || s.table == at.table, takenBack, "the table as seat %d saw it at version %d", s.seat, s.version)
	own := s.hole
	if holes := h.holes[s.hand]; holes != nil && s.seat >= 0 {
		own = holes[s.seat]
		h.expect(s.hole == own, takenBack, "seat %d's cards in hand %d", s.seat, s.hand)
	}
	h.expect(s.cards&^(own|at.public) == 0, leak, "to seat %d at version %d", s.seat, s.version)
}
