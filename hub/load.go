package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/base/build"
	"cardroom/internal/contract/wire"
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
)

// load claims the Room and rebuilds it from the last two hands of its Record:
// the current one for the table, and both for their idempotency keys.
func (h *hub) load() error {
	house.Prepare(h.header.Config.House...) // The Room may have been created elsewhere, or before a restart.
	ctx, cancel := context.WithTimeout(context.Background(), h.timing.PostgresTimeout)
	defer cancel()
	lease, err := h.store.Claim(ctx, h.header.ID)
	if _, heldElsewhere := errors.AsType[journal.HeldError](err); heldElsewhere {
		return cmp.Or(h.checkTail(ctx), err) // The seats are told of a loss wherever the Room goes on.
	}
	if err != nil {
		return err
	}
	h.lease = lease
	entries, err := h.store.Entries(ctx, h.header.ID, journal.DealsAgo(1), journal.All)
	if err != nil {
		return err
	}
	if journal.TailOf(entries) != h.tail {
		if err := h.checkTail(ctx); err != nil {
			return err
		}
	}
	var since int64
	if len(entries) > 0 {
		since = entries[0].ID()
	}
	refusals, err := h.store.Refusals(ctx, h.header.ID, since, math.MaxInt64, journal.All)
	if err != nil {
		return err
	}
	h.table, h.seed, err = replay(h.header, entries)
	if err != nil {
		return err
	}
	h.tail = journal.TailOf(entries)
	h.view = viewOf(h.header, entries)
	h.keys = keysOf(entries, refusals)
	h.host.roomLoaded(h.header)
	h.resume(lease.Build)
	return nil
}

// resume gives the turn its full time, and tells those who stayed connected where things stand.
func (h *hub) resume(lastBuild string) {
	h.clock.startTurn(time.Now(), false)
	h.clock.pauseEnds = time.Time{}
	h.awaitingGuests = false
	h.agents.matchSeats(h.table)
	for _, agent := range h.agents.byName {
		agent.absentSince = h.lease.Absences[agent.name]
		agent.delivered = min(agent.delivered, h.table.Version())
		if agent.link == nil {
			continue
		}
		if agent.seated {
			h.out.send(agent.link, h.observation(h.table.SeatOf(agent.name)))
		} else {
			h.out.closeLink(agent, wire.Left)
		}
	}
	if lastBuild != build.ID() && !h.table.Finished() {
		h.mustPlay(room.Command{Verb: room.Upgrade, Name: build.ID()})
	}
}

// replay applies the inputs since the latest deal again, and fails unless they give the stored outputs.
func replay(header *journal.Header, entries []journal.Entry) (table *room.Table, seed cards.Seed, err error) {
	table = newTable(header)
	for i := len(entries) - 1; i >= 0; i-- {
		if entries[i].Verb == room.Deal {
			entries = entries[i:]
			break
		}
	}
	for i := range entries {
		stored := &entries[i].Transition
		if stored.Verb == room.Deal {
			var again room.Transition
			table, again = room.Open(header.Config.Rules, stored.Opening())
			again.Seed = stored.Seed
			seed = stored.Seed
			err = checkReplayed(&again, stored)
		} else {
			err = applyAgain(table, header, stored)
		}
		if err != nil {
			return nil, seed, err
		}
	}
	return table, seed, nil
}

// newTable returns a Room's table as it was before the first Transition.
func newTable(header *journal.Header) *room.Table {
	table := room.New(header.Config.Rules)
	table.SetFirstButton(room.ButtonOfDeal(header.DealOf(1), header.Config.Seats))
	return table
}

// applyAgain applies a stored Transition's input, and fails unless that gives the stored outputs.
func applyAgain(table *room.Table, header *journal.Header, stored *room.Transition) error {
	// A Room that began under earlier rules goes over to the current ones when it is loaded.
	// Until then it may have offered a raise that they do not.
	if stored.IsTurn() && stored.Offered != table.Legal() {
		table.SetGameVersion(header.GameVersion)
	}
	again, err := table.Apply(stored.Command)
	table.SetGameVersion(header.Config.GameVersion)
	if err != nil {
		return checkReplayed(nil, stored)
	}
	return checkReplayed(&again, stored)
}

func checkReplayed(again, stored *room.Transition) error {
	if !reflect.DeepEqual(again, stored) {
		return fmt.Errorf("%w: the Transition at seq %d does not replay", journal.ErrUnreadable, stored.Seq)
	}
	return nil
}

func viewOf(header *journal.Header, entries []journal.Entry) *observation.View {
	view := observation.NewView(header.Config.Rules, header.Blind())
	for i := range entries {
		view.Follow(&entries[i].Transition)
	}
	return view
}

// keysOf collects the keys that Entries and Refusals used up, taking both in the order of their IDs.
func keysOf(entries []journal.Entry, refusals []journal.Refusal) keys {
	k := newKeys()
	useRefusals := func(before int64) {
		for len(refusals) > 0 && refusals[0].Attempt.ID < before {
			refusal := &refusals[0]
			refusals = refusals[1:]
			k.lastID = refusal.Attempt.ID
			if prior := refusal.Attempt.Prior(); prior != nil {
				k.use(refusal.Agent, refusal.Attempt.Key, *prior)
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
