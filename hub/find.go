package hub

import (
	"context"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

const (
	maxCachedHeaders = 50_000
	// Headers never change. They expire only so that a pruned Room is soon forgotten.
	headerTTL = time.Minute
)

type cachedHeader struct {
	header  *journal.Header
	expires time.Time
}

// Find returns the Room with a code, as people type it.
func (n *Node) Find(ctx context.Context, typed string) (*Room, error) {
	code, ok := wire.ParseRoomCode(typed)
	if !ok {
		return nil, problem.New(problem.NotFound, "%.40q is not a Room's code, which has %d letters and digits", typed, wire.RoomCodeLength)
	}
	if cached, ok := n.headers.Get(code); ok && time.Now().Before(cached.expires) {
		return &Room{node: n, header: cached.header}, nil
	}
	header, err := n.journal.Find(ctx, code)
	if err != nil {
		return nil, explain(err)
	}
	n.headers.Add(header.Code, cachedHeader{header: &header, expires: time.Now().Add(headerTTL)})
	return &Room{node: n, header: &header}, nil
}
