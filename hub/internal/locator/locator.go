// Package locator says where a Room is and who is at it, and carries a Room's
// public stream between nodes. All that it holds is a hint that may vanish at
// any moment: Postgres is the truth. It knows nothing of the game.
package locator

import (
	"context"
	"errors"
	"time"
)

// Presence is who is connected to a Room through one node.
type Presence struct {
	// Seats has a bit for each connected seat.
	Seats    uint16
	Watching int
}

// Locator is safe for concurrent use. An error means "ask Postgres, or try
// later", and comes quickly. A ttl that is not positive has already run out.
type Locator interface {
	// Remember keeps which node has the Room with a code, for ttl.
	Remember(ctx context.Context, code string, node int64, ttl time.Duration) error
	// Find returns the node that was remembered, or 0 if there is none.
	Find(ctx context.Context, code string) (node int64, err error)

	// Announce sets a node's Presence in each of these Rooms for ttl, in one
	// round trip. A zero Presence removes it. Each node's entry expires by
	// itself, however often other nodes announce the same Room.
	Announce(ctx context.Context, node int64, rooms map[int64]Presence, ttl time.Duration) error
	// Present gives a Room's Presence by node.
	Present(ctx context.Context, room int64) (map[int64]Presence, error)

	// Publish offers a message to the Room's subscribers on every node.
	Publish(ctx context.Context, room int64, message []byte) error
	// Subscribe never waits, and so may take effect a little later. Messages
	// may be lost; those of one publisher that arrive are in order.
	//
	// deliver must not block or change the message. It may run on any
	// goroutine, and a call already on its way may
	// come after cancel.
	Subscribe(room int64, deliver func([]byte)) (cancel func())

	// Close ends all subscriptions.
	Close() error
}

var errClosed = errors.New("the locator is closed")
