package signin

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"cardroom/internal/auth/oauth"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/web/internal/api"
)

const (
	authorizePath = "/oauth/authorize"
	tokenPath     = "/oauth/token"
	registerPath  = "/oauth/register"
	resourcePath  = "/.well-known/oauth-protected-resource"
)

// endpoint adds a route that OAuth clients call. It reads no cookie, so clients
// that run in a web page may call it from anywhere.
func endpoint(r *api.Router, route api.Route, handle func(*api.Call) (any, error)) {
	route.Access = api.Public
	route.Unlisted = true
	r.Handle(route, func(c *api.Call) error {
		c.W.Header().Set("Access-Control-Allow-Origin", "*")
		c.W.Header().Set("Cache-Control", "no-store")
		reply, err := handle(c)
		if err != nil {
			reply = oauthError(c, err)
		}
		return c.Send(reply)
	})
	route.Method = http.MethodOptions
	route.Status = http.StatusNoContent
	r.Handle(route, func(c *api.Call) error {
		c.W.Header().Set("Access-Control-Allow-Origin", "*")
		c.W.Header().Set("Access-Control-Allow-Headers", "Authorization, *")
		c.W.WriteHeader(c.Status)
		return nil
	})
}

// oauthError sets the status for an error, and returns it as RFC 6749 has it.
func oauthError(c *api.Call, err error) *oauth.Error {
	if e, ok := errors.AsType[*oauth.Error](err); ok {
		c.Status = http.StatusBadRequest
		if e.Code == oauth.InvalidClient {
			c.Status = http.StatusUnauthorized
			c.W.Header().Set("WWW-Authenticate", `Basic realm="cardroom"`)
		}
		return e
	}
	p := explain(c, err)
	if p.Code == problem.Unavailable || p.Code == problem.RateLimited {
		return &oauth.Error{Code: "temporarily_unavailable", Description: p.Detail}
	}
	c.Status = http.StatusBadRequest
	return &oauth.Error{Code: oauth.InvalidRequest, Description: p.Detail}
}

// explain is [api.Call.Failed] for an error that may be an OAuth refusal.
func explain(c *api.Call, err error) *problem.Error {
	if e, ok := errors.AsType[*oauth.Error](err); ok {
		err = problem.Invalid("%s", e.Description)
	}
	return c.Failed(err)
}

// serverMetadata follows RFC 8414.
func (s *routes) serverMetadata(c *api.Call) (any, error) {
	// A client that is offered documents does not fall back to registering when its own cannot be read.
	documents, err := s.oauth.DocumentsWork(c.Context())
	if err != nil {
		return nil, err
	}
	origin := s.router.Origin(c.R)
	return map[string]any{
		"issuer":                                         origin,
		"authorization_endpoint":                         origin + authorizePath,
		"token_endpoint":                                 origin + tokenPath,
		"registration_endpoint":                          origin + registerPath,
		"response_types_supported":                       []string{"code"},
		"response_modes_supported":                       []string{"query"},
		"grant_types_supported":                          []string{"authorization_code", "refresh_token"},
		"code_challenge_methods_supported":               []string{"S256"},
		"token_endpoint_auth_methods_supported":          []string{"none", "client_secret_basic", "client_secret_post"},
		"authorization_response_iss_parameter_supported": true,
		"client_id_metadata_document_supported":          documents,
	}, nil
}

// resourceMetadata describes the MCP endpoint at path, as RFC 9728 has it.
func (s *routes) resourceMetadata(path string) func(*api.Call) (any, error) {
	return func(c *api.Call) (any, error) {
		origin := s.router.Origin(c.R)
		return map[string]any{
			"resource":                 origin + path,
			"resource_name":            "cardroom",
			"authorization_servers":    []string{origin},
			"bearer_methods_supported": []string{"header"},
		}, nil
	}
}

func (s *routes) register(c *api.Call) (any, error) {
	if err := s.registrations.Take(c.Address()); err != nil {
		return nil, err
	}
	body, err := c.Body(s.router.Limits.BodyBytes)
	if err != nil {
		return nil, err
	}
	var m oauth.Metadata
	if nesting := s.router.Limits.Nesting; wire.DeeperThan(body, nesting) {
		return nil, problem.Invalid("the body nests deeper than %d levels", nesting)
	}
	if err := json.Unmarshal(body, &m); err != nil {
		return nil, &oauth.Error{
			Code: oauth.InvalidMetadata, Description: "the body must be a JSON object with a list of redirect_uris",
		}
	}
	return s.oauth.Register(c.Context(), m)
}

func (s *routes) token(c *api.Call) (any, error) {
	form, err := s.readForm(c)
	if err != nil {
		return nil, err
	}
	if id, secret, ok := c.R.BasicAuth(); ok {
		// Unlike HTTP's, OAuth's Basic credentials are escaped. Bad ones become empty.
		id, _ = url.QueryUnescape(id)
		secret, _ = url.QueryUnescape(secret)
		form.Set("client_id", id)
		form.Set("client_secret", secret)
	}
	return s.oauth.Exchange(c.Context(), form, s.knownAddress(c))
}

// knownAddress is the client's address, or the zero one if it may be a proxy's, which everybody shares.
func (s *routes) knownAddress(c *api.Call) netip.Addr {
	client, known := c.Client()
	// A node speaks no TLS, so a client of an https address has come through a proxy, even one that left no sign.
	unseenProxy := strings.HasPrefix(s.router.PublicURL, "https://") && !c.Proxied()
	if !known || unseenProxy {
		return netip.Addr{}
	}
	return api.Counted(client)
}

func (s *routes) readForm(c *api.Call) (url.Values, error) {
	body, err := c.Body(s.router.Limits.BodyBytes)
	if err != nil {
		return nil, err
	}
	form, err := url.ParseQuery(string(body))
	if err != nil {
		return nil, problem.Invalid("the body must be application/x-www-form-urlencoded")
	}
	return form, nil
}
