// Package wire owns the conventions that every route and socket shares: how a
// client's JSON is read, how a list is paged, and how a socket is closed. It
// knows no message by name.
package wire

// Page is one page of a list. Pass Next as the after parameter for the rest.
type Page[Item, Cursor any] struct {
	Items []Item  `json:"items"`
	Next  *Cursor `json:"next" nullable:"true" doc:"The cursor of the next page, or null after the last."`
}

// PageOf makes a page of at most limit items. The caller reads one item more
// than that, which tells whether there is a next page.
func PageOf[Item, Cursor any](items []Item, limit int, cursor func(Item) Cursor) Page[Item, Cursor] {
	if len(items) <= limit {
		return Page[Item, Cursor]{Items: append([]Item{}, items...)}
	}
	return Page[Item, Cursor]{Items: items[:limit], Next: new(cursor(items[limit-1]))}
}

// Closure is why a socket ends. After a Code of 1000, or of 4000 and up, a
// client must not reconnect; after any other it should.
type Closure struct {
	Code   int
	Reason string // at most 123 bytes
}

func (c Closure) Error() string { return c.Reason }

// Every way in which the server ends a socket, but for 1009, a message too big.
var (
	Finished   = Closure{1000, "finished"}
	Left       = Closure{1000, "left the Room"}
	Restarting = Closure{1012, "this node is handing over; reconnect"}
	TooSlow    = Closure{1013, "you fell behind; reconnect, and resume from your last seq"}
	Trouble    = Closure{1013, "the server cannot go on just now; reconnect"}
	Replaced   = Closure{4000, "replaced by a newer socket for this seat; do not reconnect"}
	Revoked    = Closure{4001, "the token is no longer valid; do not reconnect"}
)
