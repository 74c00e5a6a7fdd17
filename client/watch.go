package client

import (
	"context"
	"encoding/json"
	"errors"
	"iter"

	"cardroom/internal/remote"
	"cardroom/observation"
)

// Update is one message of a Room's public stream: a snapshot or some events.
type Update struct {
	Room   *observation.Room   `json:"room"`
	Events []observation.Event `json:"events"`
	// Reset comes with a snapshot, and says that the server has lost events that were
	// already yielded. Forget them and start again from Room, whose Seq may be lower.
	Reset bool `json:"reset,omitempty"`
}

// Watch yields a snapshot of a Room and then every later event, once and in
// order, until the Room is over; but see [Update.Reset]. An error comes last.
func (c *Client) Watch(ctx context.Context, code string) iter.Seq2[Update, error] {
	return c.watch(ctx, code, remote.FromNow)
}

// WatchAfter is [Client.Watch] with no snapshot, from the event after seq.
// A seq of 0 is the Room's beginning.
func (c *Client) WatchAfter(ctx context.Context, code string, seq int64) iter.Seq2[Update, error] {
	return c.watch(ctx, code, max(seq, 0))
}

var errStopped = errors.New("the caller stopped watching")

func (c *Client) watch(ctx context.Context, code string, after int64) iter.Seq2[Update, error] {
	return func(yield func(Update, error) bool) {
		last := after
		err := c.server.Watch(ctx, code, after, func(message json.RawMessage) (int64, error) {
			u, err := decode[Update](message)
			switch {
			case err != nil:
				return last, err
			case u.Room != nil:
				last = u.Room.Seq
			case len(u.Events) > 0:
				last = u.Events[len(u.Events)-1].Seq
			default:
				return last, nil
			}
			if !yield(*u, nil) {
				return last, errStopped
			}
			return last, nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(Update{}, public(err))
		}
	}
}
