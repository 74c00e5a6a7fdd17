package hub

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"go.uber.org/zap"

	"cardroom/hub/internal/journal"
	"cardroom/internal/base/panics"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// isFault reports whether err comes from a bug or a damaged Record, which no retry can mend.
func isFault(err error) bool {
	return errors.Is(err, panics.ErrPanicked) || errors.Is(err, journal.ErrUnreadable)
}

// isTemporary reports whether a hub that stopped with err should load its Room again.
func isTemporary(err error) bool {
	if err == nil || isFault(err) || errors.Is(err, errRewound) {
		return false
	}
	_, heldElsewhere := errors.AsType[journal.HeldError](err)
	return !heldElsewhere && !errors.Is(err, errDraining) && !errors.Is(err, journal.ErrNoRoom)
}

// discardUncommitted drops everything that was not committed, and tells those who were waiting for it.
func (h *hub) discardUncommitted() {
	for _, link := range h.out.links {
		link.staged = nil
		if link.stagedEnd == wire.Left || link.stagedEnd == wire.Finished {
			link.stagedEnd = wire.Trouble // The leave or the finish may not have been stored.
		}
		link.flush()
	}
	// An early Attempt whose socket has gone is kept, since nobody can be told to repeat it.
	var orphaned []command
	for _, c := range slices.Concat(h.early, h.longPolls) {
		if c.Op == opAct && c.fromSocket() && !c.link.attached() {
			orphaned = append(orphaned, c)
		} else {
			h.answerUnavailable(c.sender())
		}
	}
	for _, a := range h.out.answers {
		h.answerUnavailable(a.to)
	}
	h.answerUnavailable(h.out.unanswered)
	h.early = orphaned
	h.longPolls = nil
	h.out.reset()
	h.batch.Reset()
}

// answerUnavailable needs no commit, because that answer says nothing about the Room.
func (h *hub) answerUnavailable(to sender) {
	outcome := attempt.Outcome{Key: to.key, Err: cmp.Or(h.quota.CheckDisk(), problem.From(nil))}
	if to.op == opAct {
		h.host.countAttempt(outcome)
	}
	if to.op == opAttach || to.op == opDetach {
		to.link.detach()
	}
	switch {
	case to.reply != nil:
		select {
		case to.reply <- response{Err: outcome.Err}:
		default: // It has its answer already: a panic can leave a command in two lists.
		}
	case to.op == opAct:
		to.link.staged = append(to.link.staged, encodeOutcome(outcome))
		to.link.flush()
	case to.op == opLeave:
		to.link.detach()
		to.link.end(wire.Trouble)
	}
}

// pause answers every request with unavailable until it is time to retry.
// It returns errDraining if the node begins to drain first.
func (h *hub) pause() error {
	retry := time.After(h.timing.Retry)
	for {
		select {
		case c := <-h.inbox:
			h.answerUnavailable(c.sender())
		case <-retry:
			return nil
		case <-h.life.Done():
			return errDraining
		}
	}
}

// end closes every link of a hub that is stopping for good. err is nil if it ran out of work.
func (h *hub) end(err error) {
	closure := wire.Restarting
	if errors.Is(err, errRewound) || errors.Is(err, journal.ErrNoRoom) {
		closure = wire.Rewound
		h.early = nil // They were decided on what is lost.
	}
	if isFault(err) {
		h.log.Error("room stopped", zap.Int64("room", h.header.ID), zap.Error(err))
		closure = wire.Trouble
	}
	if err == nil || isFault(err) {
		ctx, cancel := context.WithTimeout(context.Background(), h.timing.PostgresTimeout)
		defer cancel()
		h.lease.Absences = h.absences()
		// If this fails, the node keeps the Room and wakes it on the next call.
		_ = h.store.Release(ctx, h.lease)
	}
	h.err = err
	for _, agent := range h.agents.byName {
		if agent.link != nil {
			agent.link.end(closure)
		}
	}
	h.host.setPresent(h.header.ID, 0)
}
