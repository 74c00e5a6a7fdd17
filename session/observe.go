package session

import (
	"context"
	"slices"

	"cardroom/internal/auth/owner"
	"cardroom/session/record"
)

// Sight is an Observation, ready to send.
type Sight struct {
	JSON  []byte // to be read only
	Final bool   // the Session has ended

	version int64
}

// Observe returns the JSON of a Session's Observation, for its Agent's Owner.
func (s *Sessions) Observe(ctx context.Context, c owner.Caller, id string) ([]byte, error) {
	seen, err := s.observe(ctx, c, id)
	return slices.Clone(seen.JSON), err
}

func (s *Sessions) observe(ctx context.Context, c owner.Caller, id string) (seen Sight, err error) {
	h, err := s.findOwn(ctx, c, id)
	if err != nil {
		return Sight{}, err
	}
	err = h.with(ctx, func(ctx context.Context) error {
		for {
			if err := s.deliver(ctx, h); err != nil {
				return err
			}
			var stuck bool
			switch seen, stuck, err = h.sight(); {
			case err != nil:
				return err
			case h.state.delivered < h.state.Version: // another node moved it just now
			case !stuck:
				return nil
			case h.state.shown == h.state.account:
				// The Agent's other Sessions have left this one too little to play on.
				if _, err := s.end(ctx, h, record.OutOfPoints); err != nil {
					return err
				}
			}
		}
	})
	return seen, err
}

// sight builds the Observation of the state held. Stuck means that the Session
// is active and offers no action, which no Agent is ever shown.
func (h *held) sight() (_ Sight, stuck bool, err error) {
	st := h.state
	if st.observation == nil {
		st.observation, st.playable, err = h.Observe(st.Position, st.shown.balance)
	}
	final := st.Status != record.Active
	return Sight{JSON: st.observation, Final: final, version: st.Version}, !final && !st.playable, err
}
