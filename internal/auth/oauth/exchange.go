package oauth

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/oauth2"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

const (
	grantCode    = "authorization_code"
	grantRefresh = "refresh_token"

	accessLife  = time.Hour
	refreshLife = 30 * 24 * time.Hour
)

// Tokens is the token endpoint's answer.
type Tokens struct {
	Access    string `json:"access_token"`
	Type      string `json:"token_type"`
	ExpiresIn int    `json:"expires_in,omitempty"`
	Refresh   string `json:"refresh_token,omitempty"`
}

// reuseError reports that a code or a refresh token was sent a second time. One of the
// two senders may have stolen it, so the token that it gave must be revoked.
type reuseError struct{ owner, token int64 }

func (*reuseError) Error() string { return "used twice" }

// Exchange answers a request to the token endpoint, which came from the given address, or the zero one if that is not known.
func (s *Server) Exchange(ctx context.Context, form url.Values, from netip.Addr) (tokens Tokens, err error) {
	if err := checkNoRepeats(form); err != nil {
		return Tokens{}, err
	}
	var exchange func(pgx.Tx) (Tokens, error)
	switch form.Get("grant_type") {
	case grantCode:
		exchange = func(tx pgx.Tx) (Tokens, error) { return s.redeem(ctx, tx, form) }
	case grantRefresh:
		exchange = func(tx pgx.Tx) (Tokens, error) { return s.refresh(ctx, tx, form, from) }
	default:
		return Tokens{}, refuse(unsupportedGrantType, "grant_type must be %s or %s", grantCode, grantRefresh)
	}
	if err := s.checkClient(ctx, form.Get("client_id"), form.Get("client_secret")); err != nil {
		return Tokens{}, err
	}
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		tokens, err = exchange(tx)
		if err != nil {
			return err
		}
		return renewClient(ctx, tx, form.Get("client_id"))
	})
	if reused, ok := errors.AsType[*reuseError](err); ok {
		err = s.owners.Revoke(ctx, owner.Caller{Owner: reused.owner}, reused.token)
		if err == nil || problem.Is(err, problem.NotFound) {
			err = refuse(invalidGrant, "this has been used before, so its token is revoked; sign in again")
		}
	}
	if err != nil {
		return Tokens{}, err
	}
	return tokens, nil
}

// consent is a row of oauth_codes.
type consent struct {
	Owner, Agent, Token                                  int64
	Client, ClientName, RedirectURI, Challenge, Resource string
}

func (s *Server) redeem(ctx context.Context, tx pgx.Tx, form url.Values) (Tokens, error) {
	hash := owner.Hash(form.Get("code"))
	rows, _ := tx.Query(ctx, `
		SELECT owner_id, agent_id, token_id, client_id, client_name, redirect_uri, challenge, resource
		FROM oauth_codes WHERE hash = $1 AND expires_at > now() FOR UPDATE`, hash)
	c, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[consent])
	if errors.Is(err, pgx.ErrNoRows) {
		return Tokens{}, refuse(invalidGrant, "the code is unknown or has expired; sign in again")
	}
	if err != nil {
		return Tokens{}, fmt.Errorf("find code: %w", err)
	}
	if err := c.check(form); err != nil {
		return Tokens{}, err
	}
	g := c.grant()
	t, err := s.owners.Issue(ctx, tx, g)
	if err != nil {
		return Tokens{}, err
	}
	if _, err := tx.Exec(ctx, `UPDATE oauth_codes SET token_id = $2 WHERE hash = $1`, hash, t.ID); err != nil {
		return Tokens{}, fmt.Errorf("spend code: %w", err)
	}
	tokens := Tokens{Access: g.Secret, Type: "Bearer"}
	if g.Kind == owner.MCP {
		tokens.ExpiresIn = int(accessLife.Seconds())
		tokens.Refresh, err = startFamily(ctx, tx, t.ID, c.Client)
	}
	return tokens, err
}

func (c consent) check(form url.Values) error {
	switch {
	case form.Get("client_id") != c.Client:
		return refuse(invalidGrant, "the code was issued to another client")
	case form.Has("redirect_uri") && form.Get("redirect_uri") != c.RedirectURI:
		return refuse(invalidGrant, "redirect_uri differs from the one in the authorization request")
	case oauth2.S256ChallengeFromVerifier(form.Get("code_verifier")) != c.Challenge:
		return refuse(invalidGrant, "code_verifier does not match the code_challenge")
	case c.Token != 0:
		return &reuseError{c.Owner, c.Token}
	}
	return checkResource(form, c.Resource)
}

// grant gives the command line an ordinary API token, since the programs that it
// starts cannot refresh one, and any other client a token for MCP alone.
func (c consent) grant() owner.Grant {
	g := owner.Grant{
		Owner: c.Owner, Agent: owner.Agent{ID: c.Agent},
		Kind: owner.API, Name: "cardroom login", Secret: owner.NewSecret(),
	}
	if c.Client != wire.CommandLineClient {
		now := time.Now()
		g.Kind = owner.MCP
		g.Name = c.ClientName
		g.Audience = c.Resource
		g.Stale = now.Add(accessLife)
		g.Expires = now.Add(refreshLife)
	}
	return g
}
