package api

import (
	"context"
	"hash/maphash"

	"cardroom/internal/auth/owner"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/problem"
)

// maxKnownSenders bounds the credentials whose Owner a router remembers.
const maxKnownSenders = 50_000

var credentialSeed = maphash.MakeSeed()

// Party is whose share the call uses: its Owner's, or else its address's. On a Public
// route it reads the credentials for this alone, and bad ones make no error.
func (c *Call) Party() share.Party {
	sender := c.Caller
	if sender.Owner == 0 && c.route.Access == Public {
		sender, _ = c.router.authenticate(c)
	}
	if sender.Owner == 0 {
		return share.Party{Address: c.Address()}
	}
	return share.Party{Owner: sender.Owner}
}

// SetCaller says who has made the call, which from then on ends if their token does.
// The router calls it on every route that is not Public.
func (c *Call) SetCaller(caller owner.Caller) {
	c.Caller = caller
	if caller.Owner == 0 {
		return
	}
	c.router.senders.Add(c.credentials(), caller.Owner)
	c.setContext(share.For(c.Context(), c.Party()))
	reply := c.reply
	c.stopWatching = c.router.Owners.OnRevoked(caller, func() {
		reply.cut(problem.New(problem.Unauthenticated,
			"this token expired or was revoked during the call; sign in afresh, or get a new one with `cardroom login`"))
	})
}

// likelyParty is whose share pays for checking the call's token. It goes by who last sent the
// same credentials, so that a flood of bad tokens does not delay an Owner at the same address.
func (c *Call) likelyParty() share.Party {
	if known, ok := c.router.senders.Get(c.credentials()); ok {
		return share.Party{Owner: known}
	}
	return share.Party{Address: c.Address()}
}

func (c *Call) credentials() uint64 {
	return maphash.Comparable(credentialSeed, [2]string{c.R.Header.Get("Authorization"), c.R.Header.Get("Cookie")})
}

// inTurn runs a route's handler as bulk work.
func (c *Call) inTurn(handle func(*Call) error) error {
	ctx, turn, err := c.router.Work.Begin(c.Context(), c.Party(), c.reply.cut)
	if err != nil {
		return c.router.refusePage(c, err)
	}
	defer turn.End()
	c.setContext(ctx)
	c.reply.work = ctx
	return handle(c)
}

// WaitForTurn is for an Immediate route that finds it has bulk work to do. It returns a
// copy of the Call to do that work with, and may be called from any goroutine. The work
// should end with [share.PauseToReply]. It counts as under way until the call is answered.
func (c *Call) WaitForTurn() (*Call, error) {
	ctx, turn, err := c.router.Work.Begin(c.Context(), c.Party(), c.reply.cut)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, turn.End)
	inTurn := *c
	inTurn.setContext(ctx)
	return &inTurn, nil
}

func (c *Call) setContext(ctx context.Context) { c.R = c.R.WithContext(ctx) }
