package session

import (
	"context"

	"cardroom/internal/auth/owner"
	"cardroom/session/record"
)

// Abandon ends a Session at its Owner's request. The open round is played out
// passively and settled. A Session that has already ended stays as it is.
func (s *Sessions) Abandon(ctx context.Context, c owner.Caller, id string) (record.Session, error) {
	cs, err := s.findOwn(ctx, c, id)
	if err != nil {
		return record.Session{}, err
	}
	always := func(*state) bool { return true }
	if err := s.abandon(ctx, cs, record.ByOwner, always); err != nil {
		return record.Session{}, err
	}
	return s.Get(ctx, c, id)
}

// abandon ends a Session if it is active and due reports true for its current state.
func (s *Sessions) abandon(ctx context.Context, cs *cachedSession, why record.Reason, due func(*state) bool) error {
	return cs.withLock(ctx, func(ctx context.Context) error {
		for {
			if _, err := s.load(ctx, cs, ""); err != nil {
				return err
			}
			if cs.state.Status != record.Active || !due(cs.state) {
				return nil
			}
			if done, err := s.end(ctx, cs, why); done || err != nil {
				return err
			}
		}
	})
}

// end commits the Session's last Transition. It reports false if it must be called
// again on a state that is read anew.
func (s *Sessions) end(ctx context.Context, cs *cachedSession, why record.Reason) (bool, error) {
	// The Attempts that were only counted came before the end, so they belong in the audit.
	if cs.hasFloodCount() {
		return false, s.storeFloodCount(ctx, cs)
	}
	move, err := cs.End(cs.state.Position, why, cs.state.account.balance)
	if err != nil {
		return false, err
	}
	return s.commit(ctx, cs, cs.agent.Owner, commit{move: move, at: now()})
}
