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
	// Headers never change. They expire so that a pruned or finished Room is soon forgotten.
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
	n.cacheHeader(&header)
	return &Room{node: n, header: &header}, nil
}

// cacheHeader also drops the headers that have expired, or a long match would fill the cache with its finished Rooms.
func (n *Node) cacheHeader(header *journal.Header) {
	now := time.Now()
	n.headers.Add(header.Code, cachedHeader{header: header, expires: now.Add(headerTTL)})
	for {
		code, oldest, ok := n.headers.GetOldest()
		if !ok || now.Before(oldest.expires) {
			return
		}
		n.headers.Remove(code)
	}
}
