package oauth

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/wire"
)

const (
	// MCPPath is where, under the issuer, a registered client's tokens work.
	MCPPath = "/mcp"
	apiPath = "/v1"

	codeLife = 5 * time.Minute
)

// Request is an authorization request that has been checked and awaits consent.
type Request struct {
	Client      Client
	RedirectURI string
	issuer      string
	resource    string
	challenge   string
	state       string
}

// Read checks an authorization request made to the issuer. Its errors are for the
// person to read: sending them to the client would let anyone who registers one
// use this site to redirect people.
func (s *Server) Read(ctx context.Context, issuer string, query url.Values) (Request, error) {
	r := Request{
		RedirectURI: query.Get("redirect_uri"), issuer: issuer, resource: issuer + MCPPath,
		challenge: query.Get("code_challenge"), state: query.Get("state"),
	}
	if query.Get("client_id") == wire.CommandLineClient {
		r.resource = issuer + apiPath
	}
	err := r.check(query)
	if err != nil {
		return Request{}, err
	}
	r.Client, err = s.client(ctx, query.Get("client_id"))
	if err != nil {
		return Request{}, err
	}
	if r.RedirectURI == "" && len(r.Client.RedirectURIs) == 1 {
		r.RedirectURI = r.Client.RedirectURIs[0]
	}
	if !r.Client.redirectsTo(r.RedirectURI) {
		return Request{}, refuse(InvalidRequest, "redirect_uri is not one of the addresses that this program registered")
	}
	return r, nil
}

func (r Request) check(query url.Values) error {
	if err := checkNoRepeats(query); err != nil {
		return err
	}
	challenge, err := base64.RawURLEncoding.DecodeString(r.challenge)
	switch {
	case query.Get("response_type") != "code":
		return refuse(unsupportedResponseType, "response_type must be code")
	case query.Get("code_challenge_method") != "S256" || err != nil || len(challenge) != sha256.Size:
		return refuse(InvalidRequest, "PKCE is required: send a code_challenge, with code_challenge_method S256")
	}
	return checkResource(query, r.resource)
}

// checkNoRepeats refuses a repeated parameter, which two readers might read differently.
func checkNoRepeats(params url.Values) error {
	for name, values := range params {
		if len(values) > 1 && name != "resource" {
			return refuse(InvalidRequest, "the parameter %.40q is given more than once", name)
		}
	}
	return nil
}

// checkResource checks that a client asks for the one resource that it may have. It
// ignores case and a final slash, and accepts the bare origin or no resource at all.
func checkResource(params url.Values, resource string) error {
	for _, asked := range params["resource"] {
		asked = strings.TrimSuffix(asked, "/")
		if asked != "" && !strings.EqualFold(asked, resource) && !strings.EqualFold(asked+MCPPath, resource) {
			return refuse(invalidTarget, "resource must be %s", resource)
		}
	}
	return nil
}

// Allow records an Owner's consent, limited to the named Agent if there is one, and
// returns the address that takes the code to the client.
func (s *Server) Allow(ctx context.Context, r Request, c owner.Caller, agentName string) (string, error) {
	if err := checkUnrestricted(c); err != nil {
		return "", err
	}
	var agent owner.Agent
	if agentName != "" {
		var err error
		agent, err = s.owners.OwnAgent(ctx, c, agentName)
		if err != nil {
			return "", err
		}
	}
	code := rand.Text()
	var batch pgx.Batch
	batch.Queue(`DELETE FROM oauth_codes WHERE expires_at <= now()`)
	batch.Queue(`
		INSERT INTO oauth_codes (hash, owner_id, agent_id, given_by, client_id, client_name,
		                         redirect_uri, challenge, resource, expires_at)
		VALUES ($1, $2, $3, nullif($4::bigint, 0), $5, $6, $7, $8, $9, now() + $10)`,
		owner.Hash(code), c.Owner, agent.ID, c.Token, r.Client.ID, r.Client.Name,
		r.RedirectURI, r.challenge, r.resource, codeLife)
	if err := s.pool.SendBatch(ctx, &batch).Close(); err != nil {
		return "", fmt.Errorf("save consent: %w", err)
	}
	return r.answer(url.Values{"code": {code}}), nil
}

// Deny returns the address that tells the client of the Owner's refusal.
func (r Request) Deny() string {
	return r.answer(url.Values{"error": {"access_denied"}, "error_description": {"the Owner said no"}})
}

func (r Request) answer(params url.Values) string {
	params.Set("iss", r.issuer)
	if r.state != "" {
		params.Set("state", r.state)
	}
	if strings.Contains(r.RedirectURI, "?") {
		return r.RedirectURI + "&" + params.Encode()
	}
	return r.RedirectURI + "?" + params.Encode()
}
