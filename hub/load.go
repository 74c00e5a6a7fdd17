package hub

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/base/build"
	"cardroom/internal/contract/wire"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
)

// load takes the Room and rebuilds it from the last two hands of its Record:
// the current one for the table, and both for their idempotency keys.
func (h *hub) load() (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), h.timing.PostgresTimeout)
	defer cancel()
	lease, err := h.record.Claim(ctx, h.header.ID)
	if err != nil {
		return err
	}
	h.lease = lease
	entries, err := h.record.Entries(ctx, h.header.ID, journal.DealsAgo(1), journal.All)
	if err != nil {
		return err
	}
	var since int64
	if len(entries) > 0 {
		since = entries[0].ID()
	}
	refusals, err := h.record.Refusals(ctx, h.header.ID, since, math.MaxInt64, journal.All)
	if err != nil {
		return err
	}
	if h.table, h.seed, err = replay(h.header.Config.Rules, entries); err != nil {
		return err
	}
	h.view, h.keys = viewOf(h.header, entries), keysOf(entries, refusals)
	h.woke(h.header)
	h.resume(lease.Build)
	return nil
}

// resume gives the turn its full time, and tells those who stayed connected where things stand.
func (h *hub) resume(lastBuild string) {
	h.clock.played(time.Now(), false)
	h.clock.pauseEnds = time.Time{}
	if c := &h.header.Config; c.Hands > 0 && len(c.House) >= c.MinPlayers && len(c.House) < c.Seats {
		h.clock.graceEnds = time.Now().Add(h.timing.HouseWait)
	}
	h.visitors.seat(h.table)
	for _, v := range h.visitors.byName {
		v.delivered = min(v.delivered, h.table.Version())
		if v.link == nil {
			continue
		}
		if seat := h.table.SeatOf(v.name); v.seated {
			h.out.send(v.link, h.observation(seat))
		} else {
			h.out.hangUp(v, wire.Left)
		}
	}
	if lastBuild != build.ID() && !h.table.Finished() {
		h.must(room.Command{Verb: room.Upgrade, Name: build.ID()})
	}
}

// replay applies the inputs since the latest deal again, and insists on the stored outputs.
func replay(rules room.Rules, entries []journal.Entry) (table *room.Table, seed cards.Seed, err error) {
	table = room.New(rules)
	for i := len(entries) - 1; i >= 0; i-- {
		if entries[i].Verb == room.Deal {
			entries = entries[i:]
			break
		}
	}
	for i := range entries {
		stored := &entries[i].Transition
		var again room.Transition
		if stored.Verb == room.Deal {
			table, again = room.Open(rules, stored.Opening())
			again.Seed, seed = stored.Seed, stored.Seed
		} else {
			again, err = table.Apply(stored.Command)
		}
		if err != nil || !reflect.DeepEqual(&again, stored) {
			return nil, seed, fmt.Errorf("%w: the Transition at seq %d does not replay", journal.ErrUnreadable, stored.Seq)
		}
	}
	return table, seed, nil
}

func viewOf(header *journal.Header, entries []journal.Entry) *observation.View {
	view := observation.NewView(header.Config.Rules, header.Seed == nil)
	for i := range entries {
		view.Follow(&entries[i].Transition)
	}
	return view
}

func keysOf(entries []journal.Entry, refusals []journal.Refusal) keys {
	k := newKeys()
	useRefusals := func(before int64) {
		for ; len(refusals) > 0 && refusals[0].Attempt.ID < before; refusals = refusals[1:] {
			r := &refusals[0]
			if k.lastID = r.Attempt.ID; r.Attempt.Prior() != nil {
				k.use(r.Agent, r.Attempt.Key, *r.Attempt.Prior())
			}
		}
	}
	var seats []room.Seat
	for i := range entries {
		e := &entries[i]
		useRefusals(e.ID())
		if e.Verb == room.Deal {
			seats = e.Opening().Seats
			k.nextHand(e.Version)
		} else if e.Attempt != nil {
			k.use(seats[e.Seat].Name, e.Attempt.Key, priorOf(e))
		}
	}
	useRefusals(math.MaxInt64)
	return k
}
