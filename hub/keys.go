package hub

import "cardroom/internal/contract/attempt"

// keys are the idempotency keys used up in the current hand and the one before.
type keys struct {
	hands  [2]handKeys // the current hand first
	lastID int64       // of the latest Refusal
}

type handKeys struct {
	dealtAt int64 // the version of its deal
	used    map[agentKey]attempt.Prior
}

type agentKey struct{ agent, key string }

func newKeys() keys {
	return keys{hands: [2]handKeys{{used: map[agentKey]attempt.Prior{}}, {used: map[agentKey]attempt.Prior{}}}}
}

func (k *keys) use(agent, key string, p attempt.Prior) { k.hands[0].used[agentKey{agent, key}] = p }

func (k *keys) find(agent, key string) *attempt.Prior {
	for _, hand := range k.hands {
		if p, ok := hand.used[agentKey{agent, key}]; ok {
			return new(p)
		}
	}
	return nil
}

// nextHand forgets the older hand.
func (k *keys) nextHand(version int64) {
	clear(k.hands[1].used)
	k.hands[0], k.hands[1] = handKeys{version, k.hands[1].used}, k.hands[0]
}

// sinceVersion is the version from which every accepted action is remembered.
func (k *keys) sinceVersion() int64 { return k.hands[1].dealtAt }
