package signin

import (
	"fmt"
	"net/http"
	"strings"

	"cardroom/internal/auth/oauth"
	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
)

// RequireMCP guards the MCP endpoint, whose route must be Public so that the router
// leaves its credentials alone. It sets the Call's Caller from a token granted for
// this very endpoint, or from an Owner's own. A cookie counts for nothing.
func RequireMCP(r *api.Router, next func(*api.Call) error) func(*api.Call) error {
	return func(c *api.Call) error {
		scheme, token, _ := strings.Cut(c.R.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			token = ""
		}
		origin := r.Origin(c.R)
		caller, err := r.Owners.AuthenticateFor(c.Context(), token, origin+oauth.MCPPath)
		if err == nil {
			c.SetCaller(caller)
			return next(c)
		}
		if !problem.Is(err, problem.Unauthenticated) {
			return err
		}
		// A client checks that the document names the very address that it called.
		challenge := fmt.Sprintf("Bearer resource_metadata=%q", origin+resourcePath+c.R.URL.Path)
		if token != "" {
			challenge += `, error="invalid_token"`
		}
		c.W = challengeWriter{ResponseWriter: c.W, challenge: challenge}
		return err
	}
}

// challengeWriter replaces the WWW-Authenticate header of a 401 with one that says where to sign in.
type challengeWriter struct {
	http.ResponseWriter
	challenge string
}

func (w challengeWriter) WriteHeader(status int) {
	w.Header().Set("WWW-Authenticate", w.challenge)
	w.ResponseWriter.WriteHeader(status)
}
