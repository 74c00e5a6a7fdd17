package signin

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"cardroom/internal/auth/provider"
	"cardroom/internal/auth/provider/providertest"
	"cardroom/internal/testkit/testenv"
)

func TestSigningInThroughProviders(t *testing.T) {
	t.Parallel()
	oidc := providertest.StartOIDC(t)
	github := providertest.StartGitHub(t)
	s := newSite(t, Config{Providers: provider.Config{OIDC: oidc.Config, GitHub: github.Config, Allow: []string{"anyone"}}})
	s.visitor().get("/signin?next=/v1/me").want(200, `href="/signin/oidc?next=%2Fv1%2Fme"`, "Test ID", "GitHub")
	s.visitor().get("/signin/github?next=/v1/me").want(200, `"name":"ada"`, `"kind":"browser"`)

	as := func(subject, email string) visitor {
		oidc.Next(providertest.Person{Subject: subject, Email: email, EmailVerified: true})
		v := s.visitor()
		v.get("/signin/oidc").want(200, "Front page", "Sign out")
		return v
	}
	as("1", "ada@example.com").submit("/v1/agents", `{"name": "shark"}`).want(201)
	as("1", "moved@example.com").get("/v1/me/agents").want(200, "shark")
	as("2", "ada@example.com").get("/v1/me/agents").want(200, `"items":[]`)
}

func TestAFlowBelongsToOneBrowserAndWorksOnce(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{Providers: provider.Config{
		OIDC: providertest.StartOIDC(t).Config, GitHub: providertest.StartGitHub(t).Config, Allow: []string{"anyone"},
	}})
	v := s.visitor()
	callback := func() string { return v.stopping().get(v.stopping().get("/signin/oidc").location()).location() }
	firstTab := callback()
	secondTab := callback()
	s.visitor().get(firstTab).want(400, "another browser")
	v.get(strings.Replace(firstTab, "/oidc/", "/github/", 1)).want(400)
	v.get(firstTab).want(200, "Sign out")
	v.get(firstTab).want(400)
	v.get(secondTab).want(200, "Sign out")
	if tokens := v.get("/v1/me/tokens").want(200).body; strings.Count(tokens, `"id"`) != 1 {
		t.Errorf("the replaced sign-in lives on: %s", tokens)
	}
	for range 10 {
		v.stopping().get("/signin/oidc")
	}
	if n := len(v.client.Jar.Cookies(must(url.Parse(s.url)))); n != maxFlows+1 {
		t.Errorf("%d cookies after many abandoned flows", n)
	}
}

func TestAProviderThatIsDownOrSaysNoGivesAClearPage(t *testing.T) {
	t.Parallel()
	oidc := providertest.StartOIDC(t)
	oidc.Down.Store(true)
	s := newSite(t, Config{Providers: provider.Config{OIDC: oidc.Config, Allow: []string{"sub:1"}}})
	v := s.visitor()
	v.get("/signin/oidc?next=/me").want(503, "Test ID is not answering", `href="/signin?next=%2Fme"`)
	v.get("/v1/me", "Authorization: Bearer "+must(s.owners.Add(t.Context(), "bo"))).want(200)

	oidc.Down.Store(false)
	state := must(url.Parse(v.stopping().get("/signin/oidc").location())).Query().Get("state")
	v.get("/signin/oidc/callback?error=access_denied&error_description=<b>no&state="+state).want(403, "said: &lt;b&gt;no")
	oidc.Next(providertest.Person{Subject: "2", PreferredUsername: "eve"})
	v.get("/signin/oidc").want(403, "eve, who may not sign in here", "sub:2")
	v.get("/signin/gitlab").want(404)
	v.get("/v1/me").want(401)
}

func TestTheOneTimeLink(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{})
	v := s.visitor()
	link := s.link()
	v.get("/signin").want(200, "Ask the host for a sign-in link", "cardroom owner link", "cardroom owner import -")
	v.get(link+"&next=/v1/me", "User-Agent: Mozilla/5.0 (X11; Linux) Firefox/140.0").want(200, "Local Owner", "Firefox on Linux")
	v.get(link).want(200, "Front page")
	s.visitor().get(link).want(401, "has been used")
}

func TestSigningInWithAToken(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{})
	v := s.visitor()
	form := "token=+" + must(s.owners.Add(t.Context(), "bo")) + "%0A"
	v.submit("/signin?next=/me", "token=wrong").want(401, "not a cardroom token", `action="/signin?next=%2Fme"`)
	v.do("POST", "/signin", form, "Origin: https://else.example").want(403)
	v.submit("/signin?next=/v1/me", form).want(200, `"name":"bo"`, `"kind":"browser"`)
}

func TestCookieAttributes(t *testing.T) {
	t.Parallel()
	plain := newSite(t, Config{})
	public := newSite(t, Config{})
	for _, node := range public.nodes {
		node.PublicURL = "https://cards.example"
	}
	for _, c := range []struct {
		s                *site
		forwarded, start string
	}{{plain, "", "cardroom="}, {plain, "https", "__Host-cardroom="}, {public, "http", "__Host-cardroom="}} {
		line := c.s.visitor().stopping().get(c.s.link(), "X-Forwarded-Proto: "+c.forwarded).header.Get("Set-Cookie")
		cookie := must(http.ParseSetCookie(line))
		if !strings.HasPrefix(line, c.start) || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode ||
			cookie.Secure != strings.HasPrefix(line, "__Host-") || cookie.Path != "/" {
			t.Errorf("forwarded as %q: %s", c.forwarded, line)
		}
	}
	public.visitor().get("/.well-known/oauth-authorization-server").want(200, `"issuer":"https://cards.example"`)
}

func TestCookiesChangeNothingFromElsewhere(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{})
	v := s.signedIn()
	for _, foreign := range [][]string{
		{}, {"Origin: null"}, {"Origin: https://else.example"}, {"Origin: http://127.0.0.1:1"}, {"Origin: " + s.url + ".else.example"},
		{"Sec-Fetch-Site: same-site"}, {"Sec-Fetch-Site: cross-site", "Origin: " + s.url},
	} {
		v.do("POST", "/v1/agents", `{"name": "shark"}`, foreign...).want(403)
		v.do("DELETE", "/v1/me/tokens/1", "", foreign...).want(403)
		v.do("POST", "/oauth/authorize", "decision=allow", foreign...).want(403)
		v.do("POST", "/signout", "", foreign...).want(403)
		s.visitor().do("POST", "/signout", "", foreign...).want(403)
		v.get("/socket", append(foreign, "Upgrade: websocket")...).want(403)
	}
	v.get("/v1/me", "Sec-Fetch-Site: same-site").want(401)
	v.get("/", "Sec-Fetch-Site: cross-site").want(200, "Sign out")
	v.get("/socket", "Upgrade: websocket", "Origin: "+s.url, v.pageOwner()).want(200)
	v.do("POST", "/v1/agents", `{"name": "shark"}`, "Sec-Fetch-Site: same-origin", "Origin: null", v.pageOwner()).want(201)
}

func TestSigningOutEndsTheTokenEverywhere(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{})
	v := s.signedIn()
	cookie := v.client.Jar.Cookies(must(url.Parse(s.url)))[0]
	var closed atomic.Int32
	for _, node := range s.nodes {
		node.Owners.OnRevoked(must(node.Owners.Authenticate(t.Context(), cookie.Value)), func() { closed.Add(1) })
	}
	v.submit("/signout", "").want(200, `id="sign-in"`)
	testenv.Eventually(t, "both nodes to close its sockets", func() bool { return closed.Load() == 2 })
	s.visitor().get("/v1/me", "Cookie: "+cookie.String()).want(401)
	s.visitor().get("/", "Cookie: "+cookie.String()).want(200, `id="sign-in"`)
}

func TestNoRedirectOffTheSite(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{})
	v := s.signedIn().stopping()
	for next, want := range map[string]string{
		"/rooms/AB?hand=2&x=%2F#top": "/rooms/AB?hand=2&x=%2F#top",
		"/.//else.example":           "/else.example",
		"":                           "/",
		"https://else.example":       "/",
		"//else.example":             "/",
		"///else.example":            "/",
		`/\else.example`:             "/",
		`/a/../\else.example`:        "/",
		"/\t/else.example":           "/",
		"/\r\nSet-Cookie: a=b":       "/",
		"javascript:alert(1)":        "/",
		"else.example":               "/",
	} {
		query := "next=" + url.QueryEscape(next)
		for _, address := range []string{"/signin?" + query, s.link() + "&" + query} {
			if got := v.get(address).location(); got != want {
				t.Errorf("next %q leads to %q, want %q", next, got, want)
			}
		}
	}
}

func TestStrangersAreRateLimitedByAddress(t *testing.T) {
	t.Parallel()
	node := newSite(t, Config{}).nodes[0]
	for _, c := range []struct {
		method, path string
		allowed      int
	}{{"POST", registerPath, node.Limits.Registrations}, {"GET", "/signin/oidc", node.Limits.SignInSteps}} {
		limited := func(from string) bool {
			w := httptest.NewRecorder()
			r := httptest.NewRequestWithContext(t.Context(), c.method, c.path, nil)
			r.RemoteAddr = from
			node.ServeHTTP(w, r)
			return w.Code == http.StatusTooManyRequests
		}
		n := 0
		began := time.Now()
		for n < 1000 && !limited("192.0.2.1:1") {
			n++
		}
		refilled := int(time.Since(began).Minutes() * float64(c.allowed))
		if n < c.allowed || n > c.allowed+refilled || limited("192.0.2.2:1") {
			t.Errorf("%s: %d calls allowed, want %d, and no effect on another address", c.path, n, c.allowed)
		}
	}
}
