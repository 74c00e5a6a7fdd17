package hub

import (
	"context"

	"cardroom/internal/contract/wire"
)

// MadeOrSatIn reports whether an Owner made the Room with a code, or has had an Agent sit in it.
func (n *Node) MadeOrSatIn(ctx context.Context, owner int64, typed string) (bool, error) {
	code, ok := wire.ParseRoomCode(typed)
	if !ok {
		return false, nil
	}
	return n.journal.MadeOrSatIn(ctx, owner, code)
}
