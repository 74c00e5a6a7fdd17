package account

import (
	"strconv"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/web/internal/api"
)

// NewToken asks for a token.
type NewToken struct {
	Name      string `json:"name" doc:"What it is for, in up to 100 characters."`
	Agent     string `json:"agent,omitempty" doc:"Limits the token to this Agent of yours."`
	ExpiresAt string `json:"expires_at,omitempty" format:"date-time" doc:"By default, never."`
}

// Token describes a token, without its secret.
type Token struct {
	ID        int64      `json:"id"`
	Kind      string     `json:"kind" enum:"api,browser,mcp"`
	Name      string     `json:"name"`
	Agent     string     `json:"agent,omitempty" doc:"The one Agent that it is limited to."`
	CreatedAt time.Time  `json:"created_at"`
	ExpiresAt *time.Time `json:"expires_at,omitempty"`
	Current   bool       `json:"current" doc:"It made this request."`
}

// CreatedToken is a token with its secret.
type CreatedToken struct {
	Token
	Secret string `json:"token" doc:"Send it as Authorization: Bearer TOKEN. It is shown only this once."`
}

func viewToken(t owner.Token, viewer owner.Caller) Token {
	view := Token{
		ID: t.ID, Kind: string(t.Kind), Name: t.Name, Agent: t.Agent, CreatedAt: t.CreatedAt.UTC(), Current: t.ID == viewer.Token,
	}
	if !t.Expires.IsZero() {
		view.ExpiresAt = new(t.Expires.UTC())
	}
	return view
}

func (h handlers) tokens(c *api.Call) (page wire.Page[Token, int64], err error) {
	after, limit, err := c.Page()
	if err != nil {
		return page, err
	}
	tokens, err := h.owners.Tokens(c.Context(), c.Caller, after, limit+1)
	var views []Token
	for _, t := range tokens {
		views = append(views, viewToken(t, c.Caller))
	}
	return wire.PageOf(views, limit, func(t Token) int64 { return t.ID }), err
}

func (h handlers) createToken(c *api.Call) (created CreatedToken, err error) {
	var body NewToken
	if err := c.Decode(&body); err != nil {
		return created, err
	}
	req := owner.TokenRequest{Name: body.Name, Agent: body.Agent}
	if body.ExpiresAt != "" {
		req.Expires, err = time.Parse(time.RFC3339, body.ExpiresAt)
		if err != nil || req.Expires.IsZero() {
			return created, problem.Invalid(
				"expires_at is %.40q; it must be a future time such as 2030-01-31T12:00:00Z", body.ExpiresAt)
		}
	}
	t, secret, err := h.owners.CreateToken(c.Context(), c.Caller, req)
	c.W.Header().Set("Cache-Control", "no-store")
	return CreatedToken{Token: viewToken(t, c.Caller), Secret: secret}, err
}

func (h handlers) revoke(c *api.Call) error {
	id, err := strconv.ParseInt(c.Path("id"), 10, 64)
	if err != nil {
		return problem.New(problem.NotFound, "a token's id is a number, from GET /v1/me/tokens")
	}
	if err := h.owners.Revoke(c.Context(), c.Caller, id); err != nil {
		return err
	}
	c.W.WriteHeader(c.Status)
	return nil
}
