package hub

import (
	"context"

	"cardroom/hub/internal/journal"
	"cardroom/internal/contract/attempt"
	"cardroom/room"
	"cardroom/room/holdem"
)

// keys are the idempotency keys that were used up in the current hand and the one before.
type keys struct {
	current, previous handKeys
	lastID            int64 // of the latest Refusal
}

type handKeys struct {
	dealtAt int64 // the version of the hand's deal
	used    map[agentKey]attempt.Prior
}

type agentKey struct{ agent, key string }

func newKeys() keys {
	return keys{
		current:  handKeys{used: map[agentKey]attempt.Prior{}},
		previous: handKeys{used: map[agentKey]attempt.Prior{}},
	}
}

func (k *keys) use(agent, key string, prior attempt.Prior) {
	k.current.used[agentKey{agent: agent, key: key}] = prior
}

func (k *keys) find(agent, key string) *attempt.Prior {
	id := agentKey{agent: agent, key: key}
	if prior, ok := k.current.used[id]; ok {
		return new(prior)
	}
	if prior, ok := k.previous.used[id]; ok {
		return new(prior)
	}
	return nil
}

// nextHand forgets the older hand's keys, and reuses their map for the new hand.
func (k *keys) nextHand(version int64) {
	spare := k.previous.used
	clear(spare)
	k.previous = k.current
	k.current = handKeys{dealtAt: version, used: spare}
}

// findPrior returns the Attempt that used up the command's key, or nil if none did.
// An Agent with no seat gets an error, unless it is repeating an action from before it left.
func (h *hub) findPrior(c *command, agent *agentState, seat int) (*attempt.Prior, error) {
	submission := &c.Submission
	if submission.Malformed != nil {
		return nil, nil
	}
	if prior := h.keys.find(agent.name, submission.Key); prior != nil {
		return prior, nil
	}
	// An Agent that is over its rate limit gets rate_limited anyway, so the Record is not searched for it.
	if submission.ExpectedVersion < h.keys.previous.dealtAt && !agent.throttle.Spent(c.at) {
		prior, err := h.searchRecord(agent.name, submission.Key, submission.ExpectedVersion+1)
		if prior != nil || err != nil {
			return prior, err
		}
	}
	if seat == holdem.Nobody {
		return nil, errNoSeat(agent.name)
	}
	return nil, nil
}

// searchRecord finds an accepted action that is too old to be in memory. It looks
// where the version that the action made must be, so keys need no index.
func (h *hub) searchRecord(agent, key string, version int64) (*attempt.Prior, error) {
	// The commit under way can hold several short hands, so the action may be there.
	uncommitted := h.batch.Entries
	if len(uncommitted) == 0 || version < uncommitted[0].Version {
		uncommitted = nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), h.timing.PostgresTimeout)
	defer cancel()
	var seats []room.Seat
	from := journal.DealOfVersion(version)
	for {
		entries, err := h.store.Entries(ctx, h.header.ID, from, maxEntries)
		if err != nil {
			return nil, err
		}
		lastPage := len(entries) < maxEntries
		if lastPage {
			entries = append(entries, uncommitted...)
		}
		for i := range entries {
			e := &entries[i]
			switch {
			case e.Version > version:
				return nil, nil
			case e.Verb == room.Deal:
				seats = e.Opening().Seats
			case e.Version == version && e.Attempt != nil && e.Attempt.Key == key && seats[e.Seat].Name == agent:
				return new(priorOf(e)), nil
			}
		}
		if lastPage {
			return nil, nil
		}
		from = journal.AtSeq(entries[len(entries)-1].Seq)
	}
}

func priorOf(e *journal.Entry) attempt.Prior {
	return attempt.Prior{
		ID:              e.ID(),
		Action:          attempt.Action{Type: string(e.Action.Type), To: e.Action.To},
		ExpectedVersion: e.Version - 1,
	}
}
