package hub

import (
	"slices"
	"time"

	"cardroom/hub/internal/feed"
	"cardroom/hub/internal/journal"
	"cardroom/internal/contract/wire"
)

// commit is the only way out of a hub: nothing in the outbox is sent until Postgres has stored the batch.
func (h *hub) commit() error {
	if err := h.storeBatch(); err != nil {
		return err
	}
	h.sendOutbox()
	return nil
}

// storeBatch returns once the batch is durable.
func (h *hub) storeBatch() error {
	if h.batch.Empty() {
		return nil
	}
	h.batch.Lease = h.lease
	h.batch.After = h.tail.Seq
	h.out.after = h.tail
	h.out.stamps = appendStamps(h.out.stamps, h.batch.Entries)
	if err := h.store.Commit(&h.batch); err != nil {
		return err
	}
	h.quota.RoomGrew(h.header.ID, bytesPerRow*(len(h.batch.Entries)+len(h.batch.Refusals)))
	h.noteFullBlock()
	if len(h.batch.Entries) > 0 {
		h.tail = journal.TailOf(h.batch.Entries)
	}
	h.batch.Reset()
	return nil
}

// sendOutbox tells the spectators, the seats' sockets and the waiting calls. It never blocks.
func (h *hub) sendOutbox() {
	now := time.Now()
	h.clock.committed(now, h.turnIsTimed())
	if h.table.Finished() {
		h.agents.disconnectAll(&h.out, wire.Finished)
	}
	if seats := h.agents.presentSeats(now); seats != h.agents.announced {
		h.agents.announced = seats
		h.host.setPresent(h.header.ID, seats)
	}
	if len(h.out.events) > 0 {
		after := feed.Position{Seq: h.out.after.LastSeq, Stamp: h.out.after.Stamp}
		h.host.publish(h.header.ID, feed.Run{After: after, Events: h.out.events, Stamps: h.out.stamps}, now.Before(h.wakeUps.relayEnds))
	}
	for _, link := range h.out.links {
		link.flush()
	}
	for i := range h.out.answers {
		a := &h.out.answers[i]
		if a.to.op == opAct && !a.Stray {
			h.host.countAttempt(a.Outcome)
		}
		if a.to.reply != nil {
			a.Observation = slices.Clone(a.Observation) // The outbox's buffer is about to be reused.
			a.to.reply <- a.response
		}
	}
	h.out.reset()
}
