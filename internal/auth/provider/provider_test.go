package provider_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/provider"
	"cardroom/internal/auth/provider/providertest"
	"cardroom/internal/contract/problem"
)

const callback = "https://cards.example/callback"

func only(t *testing.T, cfg provider.Config) *provider.Provider {
	t.Helper()
	cfg.Allow = []string{"anyone"}
	providers, err := provider.New(cfg)
	if err != nil || len(providers) != 1 {
		t.Fatalf("%d providers, %v", len(providers), err)
	}
	return providers[0]
}

// visit begins a sign-in, and returns the answer that the browser would bring back.
func visit(t *testing.T, p *provider.Provider) (provider.Flow, url.Values) {
	t.Helper()
	address, flow, err := p.Begin(t.Context(), callback)
	if err != nil {
		t.Fatal(err)
	}
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	back, err := resp.Location()
	if err != nil {
		t.Fatalf("%s: %v", resp.Status, err)
	}
	return flow, back.Query()
}

func signIn(t *testing.T, p *provider.Provider) (owner.Identity, error) {
	t.Helper()
	flow, answer := visit(t, p)
	return p.Finish(t.Context(), callback, flow, answer)
}

func TestTheIdentityIsTheStableSubject(t *testing.T) {
	oidc := providertest.StartOIDC(t)
	github := providertest.StartGitHub(t)
	oidc.Next(providertest.Person{Subject: "u-1", PreferredUsername: "ada", Email: "ada@example.com"})
	github.Use(providertest.Account{ID: 42, Login: "ada"})
	slashed := oidc.Config
	slashed.Issuer += "/"
	for want, cfg := range map[owner.Identity]provider.Config{
		{Issuer: oidc.Config.Issuer, Subject: "u-1", Name: "ada"}: {OIDC: slashed},
		{Issuer: github.Config.URL, Subject: "42", Name: "ada"}:   {GitHub: github.Config},
	} {
		if got, err := signIn(t, only(t, cfg)); got != want {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

func TestAnAnswerMustBelongToItsFlow(t *testing.T) {
	oidc := only(t, provider.Config{OIDC: providertest.StartOIDC(t).Config})
	github := only(t, provider.Config{GitHub: providertest.StartGitHub(t).Config})
	for _, c := range []struct {
		p     *provider.Provider
		spoil func(*provider.Flow, url.Values)
		shown string
	}{
		{oidc, func(f *provider.Flow, _ url.Values) { f.State = "other" }, "another browser"},
		{oidc, func(f *provider.Flow, a url.Values) {
			f.State = ""
			a.Del("state")
		}, "another browser"},
		{oidc, func(f *provider.Flow, _ url.Values) { f.Nonce = "other" }, "could not be verified"},
		{oidc, func(f *provider.Flow, _ url.Values) { f.Verifier += "x" }, "invalid_grant"},
		{github, func(f *provider.Flow, _ url.Values) { f.Verifier += "x" }, "bad_verification_code"},
		{github, func(_ *provider.Flow, a url.Values) { a.Set("error", "access_denied") }, "said: access_denied"},
	} {
		flow, answer := visit(t, c.p)
		c.spoil(&flow, answer)
		_, err := c.p.Finish(t.Context(), callback, flow, answer)
		if !strings.Contains(problem.From(err).Detail, c.shown) || strings.Contains(err.Error(), answer.Get("code")) {
			t.Errorf("got %v, want %q and no code", err, c.shown)
		}
	}
}

func TestAProviderThatIsDownIsAskedAgain(t *testing.T) {
	mock := providertest.StartOIDC(t)
	mock.Down.Store(true)
	p := only(t, provider.Config{OIDC: mock.Config})
	if _, _, err := p.Begin(t.Context(), callback); !problem.Is(err, problem.Unavailable) {
		t.Errorf("down at the start: %v", err)
	}
	mock.Down.Store(false)
	flow, answer := visit(t, p)
	mock.Down.Store(true)
	if _, err := p.Finish(t.Context(), callback, flow, answer); !problem.Is(err, problem.Unavailable) {
		t.Errorf("down half-way: %v", err)
	}
	mock.Down.Store(false)
	if _, err := signIn(t, p); err != nil {
		t.Errorf("back again: %v", err)
	}
}

func TestTheAllowList(t *testing.T) {
	oidc := providertest.StartOIDC(t)
	github := providertest.StartGitHub(t)
	for _, c := range []struct {
		rule, email      string
		verified         bool
		byOIDC, byGitHub bool
	}{
		{" Kim@Example.com ", "kim@example.com", true, true, true},
		{"kim@example.com", "kim@example.com", false, false, false},
		{"kim@example.com", "\u212aim@example.com", true, false, false},
		{"@example.com", "kim@EXAMPLE.com", true, true, true},
		{"*@example.com", "kim@example.com", true, true, true},
		{"@example.com", "kim@notexample.com", true, false, false},
		{"@example.com", "kim@example.com@else.example", true, false, false},
		{"Anyone", "", false, true, true},
		{"sub:7", "", false, true, false},
		{"sub:8", "", false, false, false},
		{"group:poker", "", false, true, false},
		{"group:chess", "", false, false, false},
		{"github:KIM", "", false, false, true},
		{"github-id:7", "", false, false, true},
	} {
		oidc.Next(providertest.Person{
			Subject: "7", PreferredUsername: "kim", Email: c.email, EmailVerified: c.verified, Groups: []string{"poker"},
		})
		github.Use(providertest.Account{ID: 7, Login: "kim", Email: c.email, Verified: c.verified})
		providers, err := provider.New(provider.Config{OIDC: oidc.Config, GitHub: github.Config, Allow: []string{c.rule}})
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range []bool{c.byOIDC, c.byGitHub} {
			_, err := signIn(t, providers[i])
			if want && err != nil || !want && !problem.Is(err, problem.Forbidden) {
				t.Errorf("%+v at %s: %v", c, providers[i].Name, err)
			}
		}
	}
}

func TestGitHubsAddressesMatterOnlyToThoseWhoNeedThem(t *testing.T) {
	github := providertest.StartGitHub(t)
	providers, err := provider.New(provider.Config{GitHub: github.Config, Allow: []string{"@example.com", "github:ada"}})
	if err != nil {
		t.Fatal(err)
	}
	for status, shown := range map[int]string{http.StatusBadGateway: "try again shortly", http.StatusForbidden: "read e-mail addresses"} {
		github.Use(providertest.Account{ID: 1, Login: "ada", EmailsStatus: status})
		if _, err := signIn(t, providers[0]); err != nil {
			t.Errorf("%d, for somebody whose login is allowed: %v", status, err)
		}
		github.Use(providertest.Account{ID: 2, Login: "bo", EmailsStatus: status})
		if _, err := signIn(t, providers[0]); err == nil || !strings.Contains(problem.From(err).Detail, shown) {
			t.Errorf("%d, for somebody else: got %v, want %q", status, err, shown)
		}
	}
}

func TestMistakenSettingsAreNamed(t *testing.T) {
	for cause, cfg := range map[string]provider.Config{
		"issuer must be":        {OIDC: provider.OIDC{ClientID: "x"}},
		`not "http://id.test"`:  {OIDC: provider.OIDC{Issuer: "http://id.test", ClientID: "x"}},
		"needs a client ID":     {OIDC: provider.OIDC{Issuer: "https://id.test"}},
		"a client secret":       {GitHub: provider.GitHub{ClientID: "x"}},
		`whom "example.com"`:    {Allow: []string{"example.com"}},
		`whom "gitlab:someone"`: {Allow: []string{"gitlab:someone"}},
		`whom "github:"`:        {Allow: []string{"github:"}},
		"needs --allow":         {OIDC: provider.OIDC{Issuer: "https://id.test", ClientID: "x"}},
		"--allow anyone":        {GitHub: provider.GitHub{ClientID: "x", ClientSecret: "y"}, Allow: []string{" "}},
		"one or the other":      {Allow: []string{"anyone", "@example.com"}},
	} {
		if _, err := provider.New(cfg); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
