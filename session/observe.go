package session

import (
	"context"
	"slices"

	"cardroom/internal/auth/owner"
	"cardroom/session/record"
)

// Snapshot is an Observation, ready to send.
type Snapshot struct {
	JSON  []byte // shared, so it must not be modified
	Final bool   // the Session has ended

	version int64
}

// Observe returns the JSON of a Session's Observation, for its Agent's Owner.
func (s *Sessions) Observe(ctx context.Context, c owner.Caller, id string) ([]byte, error) {
	snapshot, err := s.observe(ctx, c, id)
	return slices.Clone(snapshot.JSON), err
}

func (s *Sessions) observe(ctx context.Context, c owner.Caller, id string) (Snapshot, error) {
	cs, err := s.findOwn(ctx, c, id)
	if err != nil {
		return Snapshot{}, err
	}
	var snapshot Snapshot
	err = cs.withLock(ctx, func(ctx context.Context) (err error) {
		snapshot, err = s.deliverSnapshot(ctx, cs)
		return err
	})
	return snapshot, err
}

// deliverSnapshot returns the current Observation, recorded as delivered. If the
// Agent can no longer afford any action, it ends the Session first.
func (s *Sessions) deliverSnapshot(ctx context.Context, cs *cachedSession) (Snapshot, error) {
	for {
		if err := s.deliver(ctx, cs); err != nil {
			return Snapshot{}, err
		}
		snapshot, stuck, err := cs.snapshot()
		if err != nil {
			return Snapshot{}, err
		}
		if cs.state.delivered < cs.state.Version {
			continue // another node moved the Session between the update and the read
		}
		if !stuck {
			return snapshot, nil
		}
		if cs.state.shown != cs.state.account {
			continue // the balance has just changed, and may now be enough
		}
		// The Agent's other Sessions have left it too few points to play this one.
		if _, err := s.end(ctx, cs, record.OutOfPoints); err != nil {
			return Snapshot{}, err
		}
	}
}

// snapshot builds the Observation of the cached state. stuck means that the Session
// is active but offers no action. Such an Observation is never sent to an Agent.
func (cs *cachedSession) snapshot() (_ Snapshot, stuck bool, err error) {
	st := cs.state
	if st.observation == nil {
		st.observation, st.playable, err = cs.Observe(st.Position, st.shown.balance)
	}
	final := st.Status != record.Active
	return Snapshot{JSON: st.observation, Final: final, version: st.Version}, !final && !st.playable, err
}
