package signin

import (
	"context"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"go.uber.org/zap"

	"cardroom/internal/auth/oauth"
	"cardroom/internal/auth/owner"
	"cardroom/internal/base/limits/limitstest"
	"cardroom/internal/base/share"
	"cardroom/internal/postgres/pgtest"
	"cardroom/web/internal/account"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
)

// must is for steps that only set a test up.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// site is two nodes on one database, behind a balancer that never sends two
// requests running to the same one. Its /mcp and /socket say who is calling.
type site struct {
	t      *testing.T
	url    string
	owners *owner.Store
	oauth  *oauth.Server
	nodes  [2]*api.Router
	mcp    http.Handler // if set, serves /mcp once the caller is let in
}

func newSite(t *testing.T, cfg Config) *site {
	t.Helper()
	s := &site{t: t}
	pool := pgtest.Pool(t)
	for i := range s.nodes {
		s.owners = owner.New(pool, owner.Limits{})
		t.Cleanup(s.owners.Close)
		s.oauth = oauth.New(pool, s.owners, oauth.Network{})
		r := &api.Router{
			Owners: s.owners, Limits: limitstest.Default(), Log: zap.NewNop(),
			Work: share.NewQueue(limitstest.Default()),
		}
		cfg.OAuth = s.oauth
		if err := Mount(r, cfg); err != nil {
			t.Fatal(err)
		}
		account.Mount(r)
		layout.Mount(r)
		layout.Get(r, "/", func(c *api.Call) error { return layout.Tell(c, http.StatusOK, layout.Notice{Title: "Front page"}) })
		r.Handle(api.Route{Method: http.MethodGet, Path: "/socket"}, sendCaller)
		r.Handle(api.Route{Method: http.MethodPost, Path: "/mcp", Access: api.Public}, RequireMCP(r, s.serveMCP))
		s.nodes[i] = r
	}
	var requests atomic.Uint32
	balancer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.nodes[requests.Add(1)%2].ServeHTTP(w, r)
	}))
	t.Cleanup(balancer.Close)
	s.url = balancer.URL
	return s
}

func sendCaller(c *api.Call) error { return c.Send(c.Caller) }

func (s *site) serveMCP(c *api.Call) error {
	if s.mcp == nil {
		return sendCaller(c)
	}
	s.mcp.ServeHTTP(c.W, c.R)
	return nil
}

func (s *site) link() string {
	ctx := s.t.Context()
	return must(s.oauth.Link(ctx, s.url, must(s.owners.Local(ctx)).Owner))
}

// visitor keeps cookies and follows redirects, but never away from loopback.
type visitor struct {
	*site
	client *http.Client
}

func (s *site) visitor() visitor {
	return visitor{s, &http.Client{Jar: must(cookiejar.New(nil)), CheckRedirect: func(r *http.Request, _ []*http.Request) error {
		if r.URL.Hostname() != "127.0.0.1" {
			return http.ErrUseLastResponse
		}
		return nil
	}}}
}

// signedIn returns a visitor who is the local Owner.
func (s *site) signedIn() visitor {
	v := s.visitor()
	v.get(s.link()).want(http.StatusOK, "Sign out")
	return v
}

// stopping returns the same visitor, following no redirect.
func (v visitor) stopping() visitor {
	stop := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return visitor{v.site, &http.Client{Jar: v.client.Jar, CheckRedirect: stop}}
}

type reply struct {
	t      *testing.T
	status int
	header http.Header
	at     *url.URL
	body   string
}

// do makes a request. Headers are written "Name: value".
func (v visitor) do(method, address, body string, headers ...string) reply {
	if strings.HasPrefix(address, "/") {
		address = v.url + address
	}
	req := must(http.NewRequestWithContext(context.Background(), method, address, strings.NewReader(body)))
	for _, h := range headers {
		name, value, _ := strings.Cut(h, ": ")
		req.Header.Set(name, value)
	}
	resp, err := v.client.Do(req)
	if err != nil {
		v.t.Fatal(err)
	}
	defer resp.Body.Close()
	return reply{v.t, resp.StatusCode, resp.Header, resp.Request.URL, string(must(io.ReadAll(resp.Body)))}
}

func (v visitor) get(address string, headers ...string) reply {
	return v.do(http.MethodGet, address, "", headers...)
}

// submit posts a form from one of the site's own pages.
func (v visitor) submit(address, form string) reply {
	return v.do(http.MethodPost, address, form, "Origin: "+v.url, v.pageOwner())
}

// pageOwner is the header by which a page that is opened now says whose it is.
func (v visitor) pageOwner() string {
	_, rest, _ := strings.Cut(v.get("/").body, `data-owner="`)
	id, _, _ := strings.Cut(rest, `"`)
	return "Cardroom-Page-Owner: " + id
}

func (r reply) want(status int, texts ...string) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Errorf("%s: status %d, want %d\n%s", r.at.Path, r.status, status, r.body)
	}
	for _, text := range texts {
		if !strings.Contains(r.body, text) {
			r.t.Errorf("%s: no %q in\n%s", r.at.Path, text, r.body)
		}
	}
	return r
}

func (r reply) location() string { return r.header.Get("Location") }
