package client

import (
	"context"
	"encoding/json"
	"io"
	"iter"
	"net/http"
	"net/url"

	"cardroom/internal/contract/wire"
	"cardroom/internal/remote"
	"cardroom/session/record"
)

// SessionAction is a decision in a Session of any game.
type SessionAction struct {
	Type   string `json:"type"`
	To     int64  `json:"to,omitempty"`     // for a raise
	Amount int64  `json:"amount,omitempty"` // for a bet
}

// Games describes the games that Sessions offer.
func (c *Client) Games(ctx context.Context) ([]record.Game, error) {
	var games wire.Page[record.Game, json.RawMessage]
	err := c.server.Do(ctx, http.MethodGet, "/v1/games", nil, &games)
	return games.Items, public(err)
}

// CreateSession starts a Session, and registers its Agent first if that is new.
// If the answer is lost, the retry does not start a second Session.
func (c *Client) CreateSession(ctx context.Context, req record.SessionRequest) (created record.Session, err error) {
	if err := c.server.Register(ctx, req.Agent); err != nil {
		return created, public(err)
	}
	err = c.server.DoKeyed(ctx, http.MethodPost, "/v1/sessions", req, &created)
	return created, public(err)
}

// PlaySession plays a Session until it has ended, and returns it as it ended. If
// ctx ends first, a later call resumes. O is the game's Observation, such as
// [record.BlackjackObservation], and A marshals to an action, as [SessionAction]
// does. A Room's [Agent] plays a Session of holdem as it is.
//
// Rejections are handled as in [Client.Play]. An Agent with several simulation
// Sessions open should pass [OnRejected], since they share one account, and one
// can spend the points that another was about to bet.
func PlaySession[O, A any](ctx context.Context, c *Client, id string, agent func(*O) A, options ...Option) (record.Session, error) {
	if err := c.server.Play(ctx, remote.SessionPath(id), newPlayer(agent, options)); err != nil {
		return record.Session{}, public(err)
	}
	return c.Session(ctx, id)
}

// Session returns a Session's identity, environment and account.
func (c *Client) Session(ctx context.Context, id string) (found record.Session, err error) {
	err = c.server.Do(ctx, http.MethodGet, sessionPath(id), nil, &found)
	return found, public(err)
}

// AbandonSession ends a Session. Its open round is played out passively and settled.
func (c *Client) AbandonSession(ctx context.Context, id string) (ended record.Session, err error) {
	err = c.server.Do(ctx, http.MethodDelete, sessionPath(id), nil, &ended)
	return ended, public(err)
}

// PublishSession lets anybody see the Agent's cards once the Session has ended,
// and its seed if the server drew it.
func (c *Client) PublishSession(ctx context.Context, id string) (published record.Session, err error) {
	err = c.server.Do(ctx, http.MethodPost, sessionPath(id)+"/publish", nil, &published)
	return published, public(err)
}

// WithdrawSession undoes [Client.PublishSession].
func (c *Client) WithdrawSession(ctx context.Context, id string) (withdrawn record.Session, err error) {
	err = c.server.Do(ctx, http.MethodDelete, sessionPath(id)+"/publish", nil, &withdrawn)
	return withdrawn, public(err)
}

// Sessions yields an Agent's Sessions, newest first. An error comes last.
func (c *Client) Sessions(ctx context.Context, agent string) iter.Seq2[record.Session, error] {
	return listAll[record.Session](ctx, c, agentPath(agent)+"/sessions")
}

// SessionAudit returns a Session's audit with its first page of items, which is
// complete for its Owner and leaves out what is private for anybody else.
func (c *Client) SessionAudit(ctx context.Context, id string) (audit record.Audit, err error) {
	err = c.server.Do(ctx, http.MethodGet, sessionPath(id)+"/audit", nil, &audit)
	return audit, public(err)
}

// SessionSteps yields every item of a Session's audit. An error comes last.
func (c *Client) SessionSteps(ctx context.Context, id string) iter.Seq2[record.Step, error] {
	return listAll[record.Step](ctx, c, sessionPath(id)+"/audit")
}

// Evidence opens the file that `cardroom verify` replays. The caller must close it.
func (c *Client) Evidence(ctx context.Context, id string) (io.ReadCloser, error) {
	file, err := c.server.Open(ctx, sessionPath(id)+"/evidence")
	return file, public(err)
}

func sessionPath(id string) string { return "/v1/sessions/" + url.PathEscape(id) }

func agentPath(name string) string { return "/v1/agents/" + url.PathEscape(name) }

// listAll yields the items of a paged route.
func listAll[Item any](ctx context.Context, c *Client, path string) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		for item, err := range remote.List[Item](ctx, c.server, path) {
			if !yield(item, public(err)) {
				return
			}
		}
	}
}
