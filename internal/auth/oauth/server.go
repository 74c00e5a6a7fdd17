// Package oauth owns the ways in which a person's consent becomes a token: the
// authorization server for MCP clients and `cardroom login`, one-time links, and
// browser sign-ins. All its state is in Postgres, so any node can take any step.
// It knows no route, cookie or page, and leaves proving who someone is to provider.
package oauth

import (
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/auth/owner"
)

// Server is the authorization server. It is safe for concurrent use.
type Server struct {
	pool    *pgxpool.Pool
	owners  *owner.Store
	network Network
}

// New returns a Server that fetches clients' metadata documents over the network.
func New(pool *pgxpool.Pool, owners *owner.Store, network Network) *Server {
	return &Server{pool: pool, owners: owners, network: network}
}

// The error codes of RFC 6749, 7591 and 8707 that this server gives.
const (
	InvalidRequest  = "invalid_request"
	InvalidClient   = "invalid_client"
	InvalidMetadata = "invalid_client_metadata"

	invalidGrant            = "invalid_grant"
	invalidTarget           = "invalid_target"
	invalidRedirect         = "invalid_redirect_uri"
	unsupportedResponseType = "unsupported_response_type"
	unsupportedGrantType    = "unsupported_grant_type"
)

// Error is a refusal in the form that OAuth clients expect.
type Error struct {
	Code        string `json:"error"`
	Description string `json:"error_description"`
}

func (e *Error) Error() string { return e.Description }

func refuse(code, format string, args ...any) error {
	return &Error{Code: code, Description: fmt.Sprintf(format, args...)}
}
