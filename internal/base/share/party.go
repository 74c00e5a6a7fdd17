// Package share owns how a node divides its time and its database connections among
// callers, so that play comes first. Work that is not play takes turns: a little of it
// runs at once, each Owner or address is served in rotation, and what is past a limit is
// refused. It knows no route, no query and no game.
package share

import (
	"context"
	"net/netip"
)

// Party is whom work is done for: an Owner, or else an address. The zero Party is the node itself.
type Party struct {
	Owner   int64
	Address netip.Addr
}

type partyKey struct{}

// For marks a context's queries as a Party's, so that one Party's flood of them cannot keep another's waiting.
func For(ctx context.Context, p Party) context.Context { return context.WithValue(ctx, partyKey{}, p) }

// Detach returns a context for a short query that several calls wait for. It is still
// the Party's, but it does not end with the call, and waits for none of that call's turns.
func Detach(ctx context.Context) context.Context {
	return context.WithValue(context.WithoutCancel(ctx), turnKey{}, nil)
}
