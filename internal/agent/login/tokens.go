package login

import (
	"context"
	"fmt"
	"iter"
	"net/http"
	"time"

	"cardroom/internal/remote"
)

const tokensPath = "/v1/me/tokens"

// TokenInfo is what a server says of a token. It never holds the token itself.
type TokenInfo struct {
	ID        int64     `json:"id"`
	Kind      string    `json:"kind"`
	Name      string    `json:"name"`
	Agent     string    `json:"agent,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	ExpiresAt time.Time `json:"expires_at,omitzero"`
	Current   bool      `json:"current"`
}

// Identity is the Owner to whom a token belongs.
type Identity struct {
	Name  string
	Token TokenInfo
}

// WhoAmI asks a server whose token it is being called with.
func WhoAmI(ctx context.Context, server *remote.Server) (Identity, error) {
	var me Identity
	err := server.Do(ctx, http.MethodGet, "/v1/me", nil, &me)
	return me, err
}

// CreateToken returns a new token. Unless agent is empty, the token is limited to
// that Agent, which is registered if it is new. Unless expires is nil, it ends then.
func CreateToken(ctx context.Context, server *remote.Server, name, agent string, expires *time.Time) (string, error) {
	if agent != "" {
		if err := server.Register(ctx, agent); err != nil {
			return "", err
		}
	}
	body := map[string]string{"name": name, "agent": agent}
	if expires != nil {
		body["expires_at"] = expires.Format(time.RFC3339Nano)
	}
	var created struct{ Token string }
	err := server.Do(ctx, http.MethodPost, tokensPath, body, &created)
	return created.Token, err
}

// Tokens yields the Owner's tokens. An error comes last.
func Tokens(ctx context.Context, server *remote.Server) iter.Seq2[TokenInfo, error] {
	return remote.List[TokenInfo](ctx, server, tokensPath)
}

// RevokeToken ends one of the Owner's tokens.
func RevokeToken(ctx context.Context, server *remote.Server, id int64) error {
	return server.Do(ctx, http.MethodDelete, fmt.Sprint(tokensPath, "/", id), nil, nil)
}
