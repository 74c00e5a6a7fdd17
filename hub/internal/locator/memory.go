package locator

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

const maxCodes = 50_000

// Memory is the Locator of a node with no Redis. It remembers where Rooms are, for
// this node alone. It has no way to reach other nodes, so it drops presence and messages.
func Memory() Locator {
	nodes, _ := lru.New[string, rememberedNode](maxCodes) // It fails only for a size below 1.
	return memory{nodes: nodes}
}

type memory struct {
	nodes *lru.Cache[string, rememberedNode]
}

type rememberedNode struct {
	id      int64
	expires time.Time
}

func (m memory) Remember(_ context.Context, code string, node int64, ttl time.Duration) error {
	m.nodes.Add(code, rememberedNode{id: node, expires: time.Now().Add(ttl)})
	return nil
}

func (m memory) Find(_ context.Context, code string) (node int64, err error) {
	if found, ok := m.nodes.Get(code); ok && time.Now().Before(found.expires) {
		return found.id, nil
	}
	return 0, nil
}

func (memory) Announce(context.Context, int64, map[int64]Presence, time.Duration) error { return nil }

func (memory) Present(context.Context, int64) (map[int64]Presence, error) { return nil, nil }

func (memory) Publish(context.Context, int64, []byte) error { return nil }

func (memory) Subscribe(int64, func([]byte)) (cancel func()) { return func() {} }

func (memory) Close() error { return nil }
