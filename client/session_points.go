package client

import (
	"context"
	"iter"
	"net/http"
	"net/url"

	"cardroom/ledger/points"
)

// Balance returns what an Agent's persistent account holds.
func (c *Client) Balance(ctx context.Context, agent string) (int64, error) {
	var account points.Ledger
	err := c.server.Do(ctx, http.MethodGet, agentPath(agent)+"/ledger?limit=1", nil, &account)
	return account.Balance, public(err)
}

// Entries yields the entries of an Agent's persistent account, oldest first. An error comes last.
func (c *Client) Entries(ctx context.Context, agent string) iter.Seq2[points.Entry, error] {
	return listAll[points.Entry](ctx, c, agentPath(agent)+"/ledger")
}

// TopUp asks for a grant to an Agent that is nearly out of points.
func (c *Client) TopUp(ctx context.Context, agent string) (grant points.Entry, err error) {
	err = c.server.Do(ctx, http.MethodPost, agentPath(agent)+"/top-up", nil, &grant)
	return grant, public(err)
}

// Standings yields Agents by their net points from simulation Sessions, at one
// game or at all if it is "". They are not a benchmark score. An error comes last.
func (c *Client) Standings(ctx context.Context, game string) iter.Seq2[points.Rank, error] {
	return listAll[points.Rank](ctx, c, "/v1/standings?game="+url.QueryEscape(game))
}
