package owner

import (
	"time"

	"cardroom/internal/contract/problem"
)

// Caller is who made a request. The zero Caller is a stranger.
type Caller struct {
	Owner   int64
	Token   int64     // 0 when the server acts for the local Owner itself
	Agent   int64     // 0, or the one Agent that the token is limited to
	Kind    Kind      // how the token was obtained
	Expires time.Time // zero if the token never expires
}

// Owns reports whether the caller may act as the Agent.
func (c Caller) Owns(a Agent) bool {
	return c.Owner != 0 && c.Owner == a.Owner && (c.Agent == 0 || c.Agent == a.ID)
}

// Unlimited refuses a caller who does not speak for the whole Owner: a stranger, a
// token limited to one Agent, or an MCP client.
func (c Caller) Unlimited() error {
	if c.Agent != 0 || c.Kind == MCP {
		return problem.New(problem.Forbidden, "a limited token cannot do this; use one without a limit")
	}
	return c.signedIn()
}

// signedIn refuses a stranger.
func (c Caller) signedIn() error {
	if c.Owner == 0 {
		return problem.New(problem.Unauthenticated, "this needs an Owner; send Authorization: Bearer TOKEN")
	}
	return nil
}
