// Package signin owns the routes, cookies and pages by which people and their
// programs get tokens: signing a browser in and out, and the HTTP side of the
// authorization server. The rules for tokens are in oauth and provider.
// No step leaves anything in a node's memory that a later step needs.
package signin

import (
	"embed"
	"net/http"

	"go.uber.org/zap"

	"cardroom/internal/auth/oauth"
	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/provider"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
	"cardroom/web/internal/ratelimit"
)

//go:embed templates
var files embed.FS

var kit = layout.NewKit("signin", files)

// Config is what signing in needs besides the router.
type Config struct {
	OAuth     *oauth.Server
	Providers provider.Config
}

// routes is what the handlers share.
type routes struct {
	router        *api.Router
	owners        *owner.Store
	oauth         *oauth.Server
	providers     []*provider.Provider
	log           *zap.Logger
	registrations *ratelimit.Limiter
	steps         *ratelimit.Limiter
}

// Mount adds the routes, and has the router accept cookies. It fails only on a
// mistake in the configuration.
func Mount(r *api.Router, cfg Config) error {
	providers, err := provider.New(cfg.Providers)
	if err != nil {
		return err
	}
	s := &routes{
		owners: r.Owners, oauth: cfg.OAuth, providers: providers, router: r, log: r.Log,
		registrations: ratelimit.New(r.Limits.Registrations, "too many OAuth registrations from this address"),
		steps:         ratelimit.New(r.Limits.SignInSteps, "too many attempts to sign in from this address"),
	}
	r.Cookie = s.identify

	layout.Get(r, "/signin", s.choose)
	post(r, "/signin", s.rateLimited(s.byToken))
	layout.Get(r, oauth.LinkPath, unlessHead(s.rateLimited(s.byLink)))
	layout.Get(r, "/signin/{provider}", unlessHead(s.rateLimited(s.begin)))
	layout.Get(r, "/signin/{provider}/callback", unlessHead(s.rateLimited(s.finish)))
	post(r, "/signout", s.signOut)

	layout.Get(r, authorizePath, s.rateLimited(s.authorizing(s.ask)))
	post(r, authorizePath, s.rateLimited(s.authorizing(s.decide)))
	endpoint(r, api.Route{Method: http.MethodGet, Path: "/.well-known/oauth-authorization-server"}, s.serverMetadata)
	// Some clients look for the resource's document at the root, and some add a slash to its address.
	endpoint(r, api.Route{Method: http.MethodGet, Path: resourcePath}, s.resourceMetadata(oauth.MCPPath))
	for _, path := range []string{oauth.MCPPath, oauth.MCPPath + "/"} {
		endpoint(r, api.Route{Method: http.MethodGet, Path: resourcePath + path}, s.resourceMetadata(path))
	}
	endpoint(r, api.Route{Method: http.MethodPost, Path: registerPath, Status: http.StatusCreated}, s.register)
	endpoint(r, api.Route{Method: http.MethodPost, Path: tokenPath}, s.token)
	return nil
}

func post(r *api.Router, path string, handle func(*api.Call) error) {
	r.Handle(api.Route{Method: http.MethodPost, Path: path, Access: api.Optional, Unlisted: true}, layout.OrFail(handle))
}

// rateLimited limits a step that stores something or calls another site.
func (s *routes) rateLimited(step func(*api.Call) error) func(*api.Call) error {
	return func(c *api.Call) error {
		if err := s.steps.Take(c.Address()); err != nil {
			return err
		}
		return step(c)
	}
}

// unlessHead keeps a step that works only once from being used up by a link checker's HEAD.
func unlessHead(step func(*api.Call) error) func(*api.Call) error {
	return func(c *api.Call) error {
		if c.R.Method == http.MethodHead {
			return redirect(c, "/signin")
		}
		return step(c)
	}
}

func redirect(c *api.Call, address string) error {
	c.W.Header().Set("Cache-Control", "no-store")
	http.Redirect(c.W, c.R, address, http.StatusSeeOther)
	return nil
}
