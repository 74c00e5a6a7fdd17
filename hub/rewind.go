package hub

import (
	"context"
	"errors"

	"go.uber.org/zap"

	"cardroom/hub/internal/journal"
	"cardroom/internal/contract/problem"
	"cardroom/room/holdem"
)

// This file has what a node and its hubs do when Postgres goes backwards, after a fail-over or a restore.

// errRewound ends a hub that has shown what the Record no longer has. A new hub takes its place.
var errRewound = errors.New("the Record has lost the Room's latest Transitions")

// forgetAll drops what the node has read from Postgres. Each hub and each spectator
// then finds out for itself whether it has lost anything.
func (n *Node) forgetAll() {
	n.headers.Purge()
	n.standings.Purge()
	n.feeds.DropAll()
	n.sharedSockets.forgetSeen()
	n.recheckAll()
	n.leasesInDoubt.Store(true)
}

// wakeHeld wakes the Rooms that are this node's again, although it had put them to sleep or lost them.
func (n *Node) wakeHeld() {
	ctx, cancel := context.WithTimeout(n.life, n.timing.PostgresTimeout)
	defer cancel()
	headers, err := n.journal.Held(ctx)
	if err != nil {
		n.leasesInDoubt.Store(true) // The next heartbeat tries again.
		return
	}
	for i := range headers {
		n.wake(&headers[i])
	}
}

// checkTail fails with errRewound if the Record lacks the last Entry that this hub knew to be in it.
func (h *hub) checkTail(ctx context.Context) error {
	if h.tail == (journal.Tail{}) {
		return nil
	}
	entries, err := h.store.Entries(ctx, h.header.ID, journal.AtSeq(h.tail.Seq), 1)
	if err != nil || journal.TailOf(entries) == h.tail {
		return err
	}
	if err := h.store.NoteLoss(ctx, h.header.ID, h.tail); err != nil {
		return err
	}
	h.log.Warn("room went back to what the Record has", zap.Int64("room", h.header.ID), zap.Int64("lost_seq", h.tail.LastSeq))
	return errRewound
}

// refuseNamesake answers a call for a seat from an Agent that only shares the seated one's name,
// and reports whether it did. A lost Agent's name is free for another Owner to take, while a
// node that has yet to notice the loss still vouches for the first.
func (h *hub) refuseNamesake(c *command) bool {
	if c.fromSocket() || c.Agent.ID == 0 || h.table.SeatOf(c.Agent.Name) == holdem.Nobody {
		return false
	}
	agent := h.agents.named(c.Agent.Name)
	if agent.id == c.Agent.ID {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), h.timing.PostgresTimeout)
	defer cancel()
	seq, err := h.store.FirstSeating(ctx, h.header.ID, c.Agent.ID)
	if err != nil || seq == 0 {
		h.answer(c, response{Err: problem.From(nil)})
		return true
	}
	agent.id = c.Agent.ID
	return false
}
