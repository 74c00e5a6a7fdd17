// Package wire owns the conventions that every route and socket shares: how a
// client's JSON is read, the forms of names, ids and addresses, the limits of
// common settings, how a list is paged, and how a socket is closed. It must not
// know any one route or message.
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

// Every way in which the server ends a socket, except 1009 for a message that is too big.
var (
	Finished   = Closure{Code: 1000, Reason: "finished"}
	Left       = Closure{Code: 1000, Reason: "left the Room"}
	Restarting = Closure{Code: 1012, Reason: "this node is handing over; reconnect"}
	Rewound    = Closure{Code: 1012, Reason: "rewound: the server may have lost its latest moves; reconnect, and start from what it sends"}
	TooSlow    = Closure{Code: 1013, Reason: "you fell behind; reconnect, and resume from your last seq"}
	Trouble    = Closure{Code: 1013, Reason: "the server cannot go on just now; reconnect"}
	NoStorage  = Closure{Code: 1013, Reason: "a storage quota or the disk is full; reconnect to learn which"}
	Replaced   = Closure{Code: 4000, Reason: "replaced by a newer socket for this seat; do not reconnect"}
	Revoked    = Closure{Code: 4001, Reason: "the token is no longer valid; do not reconnect"}
)
