package hub

import (
	"context"
	"slices"
	"strings"

	"cardroom/hub/internal/journal"
	"cardroom/internal/contract/wire"
	"cardroom/observation"
)

// A cursor of [Node.LiveFirst] is one of these prefixes, and then the cursor within that part of the lobby.
const (
	liveCursor = "live:"
	idleCursor = "idle:"
)

// LiveFirst returns a page of the lobby: the Rooms that are being played now, and then the others, each newest first.
// A Room that starts or stops between two pages may be on both, or on neither.
func (n *Node) LiveFirst(ctx context.Context, after string, limit int) (wire.Page[observation.Room, string], error) {
	if code, ok := strings.CutPrefix(after, idleCursor); ok {
		return n.lobbyPart(ctx, journal.Idle, idleCursor, code, limit)
	}
	page, err := n.lobbyPart(ctx, journal.Live, liveCursor, strings.TrimPrefix(after, liveCursor), limit)
	if err != nil || page.Next != nil {
		return page, err
	}
	if len(page.Items) == limit {
		idle, err := n.journal.List(ctx, journal.RoomFilter{Activity: journal.Idle}, "", 1)
		if len(idle) > 0 {
			page.Next = new(idleCursor)
		}
		return page, err
	}
	idle, err := n.lobbyPart(ctx, journal.Idle, idleCursor, "", limit-len(page.Items))
	for _, room := range idle.Items {
		// A Room may have gone to sleep since the first query.
		if !slices.ContainsFunc(page.Items, func(r observation.Room) bool { return r.Code == room.Code }) {
			page.Items = append(page.Items, room)
		}
	}
	page.Next = idle.Next
	return page, err
}

func (n *Node) lobbyPart(
	ctx context.Context, part journal.Activity, prefix, after string, limit int,
) (wire.Page[observation.Room, string], error) {
	page, err := n.list(ctx, journal.RoomFilter{Activity: part}, after, limit)
	if page.Next != nil {
		page.Next = new(prefix + *page.Next)
	}
	return page, err
}
