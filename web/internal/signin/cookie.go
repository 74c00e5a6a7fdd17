package signin

import (
	"encoding/base64"
	"net/http"
	"strings"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/provider"
	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
)

const (
	tokenCookie = "cardroom"
	flowCookie  = "cardroom_flow_" // followed by the flow's state, so that each tab has its own
	flowLife    = 15 * time.Minute
	maxFlows    = 3
)

// identify tells the router whose cookie a request carries. A browser whose
// sign-in has ended is simply a stranger again.
func (s *routes) identify(r *http.Request) (owner.Caller, error) {
	token := s.readCookie(r, tokenCookie)
	if token == "" {
		return owner.Caller{}, nil
	}
	reads := (r.Method == http.MethodGet || r.Method == http.MethodHead) && r.Header.Get("Upgrade") == ""
	// Under /v1 even a GET may count as a seat's presence, so another site gets none.
	foreignCall := strings.HasPrefix(r.URL.Path, "/v1/") && strings.HasSuffix(r.Header.Get("Sec-Fetch-Site"), "-site")
	if reads && foreignCall {
		return owner.Caller{}, nil
	}
	if !reads {
		if err := s.checkOrigin(r); err != nil {
			return owner.Caller{}, err
		}
	}
	c, err := s.owners.Authenticate(r.Context(), token)
	if problem.Is(err, problem.Unauthenticated) {
		return owner.Caller{}, nil
	}
	// The form that signs in acts for nobody, whoever has signed in since it was opened.
	if err != nil || r.URL.Path == "/signin" {
		return c, err
	}
	return c, layout.CheckPageOwner(r, c, reads)
}

// cookiePrefix is "__Host-" under HTTPS, which stops a sibling domain from setting our cookies.
func (s *routes) cookiePrefix(r *http.Request) string {
	if strings.HasPrefix(s.router.Origin(r), "https:") {
		return "__Host-"
	}
	return ""
}

func (s *routes) readCookie(r *http.Request, name string) string {
	cookie, err := r.Cookie(s.cookiePrefix(r) + name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// setCookie is Lax, not Strict, because providers and MCP clients send the browser
// here from elsewhere.
func (s *routes) setCookie(c *api.Call, name, value string, life time.Duration) {
	prefix := s.cookiePrefix(c.R)
	http.SetCookie(c.W, &http.Cookie{
		Name: prefix + name, Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: prefix != "",
	})
}

func (s *routes) dropCookie(c *api.Call, name string) { s.setCookie(c, name, "", -time.Second) }

// saveFlow leaves a flow with the browser that began it, so that any node can
// finish it and no other browser can.
func (s *routes) saveFlow(c *api.Call, p *provider.Provider, f provider.Flow, next string) {
	var older []string
	for _, cookie := range c.R.Cookies() {
		if name := strings.TrimPrefix(cookie.Name, s.cookiePrefix(c.R)); strings.HasPrefix(name, flowCookie) {
			older = append(older, name)
		}
	}
	for ; len(older) >= maxFlows; older = older[1:] {
		s.dropCookie(c, older[0])
	}
	parts := []string{p.ID, f.Nonce, f.Verifier, base64.RawURLEncoding.EncodeToString([]byte(next))}
	s.setCookie(c, flowCookie+f.State, strings.Join(parts, "."), flowLife)
}

// takeFlow returns the zero Flow if this browser began none with that provider and state.
func (s *routes) takeFlow(c *api.Call, p *provider.Provider, state string) (f provider.Flow, next string) {
	parts := strings.Split(s.readCookie(c.R, flowCookie+state), ".")
	if len(parts) != 4 || parts[0] != p.ID {
		return provider.Flow{}, "/"
	}
	s.dropCookie(c, flowCookie+state)
	path, _ := base64.RawURLEncoding.DecodeString(parts[3])
	return provider.Flow{State: state, Nonce: parts[1], Verifier: parts[2]}, onSite(string(path))
}
