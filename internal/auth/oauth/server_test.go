package oauth

import (
	"errors"
	"maps"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/oauth2"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/postgres/pgtest"
)

const (
	issuer   = "https://cards.example"
	audience = issuer + MCPPath
	callback = "http://localhost:4000/done"
	verifier = "a-verifier-of-forty-three-characters-or-more"
)

var (
	home      = netip.MustParseAddr("192.0.2.1")
	elsewhere = netip.MustParseAddr("192.0.2.2")
)

// must is for steps that only set a test up.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fixture is a Server with one Owner and one registered client.
type fixture struct {
	*Server
	t        *testing.T
	ada      owner.Caller
	adaToken string
	clientID string
	from     netip.Addr // where token requests come from
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	t.Parallel()
	pool := pgtest.Pool(t)
	owners := owner.New(pool, owner.Limits{})
	t.Cleanup(owners.Close)
	f := &fixture{Server: New(pool, owners, Network{}), t: t, adaToken: must(owners.Add(t.Context(), "ada"))}
	f.from = home
	f.ada = must(owners.Authenticate(t.Context(), f.adaToken))
	f.clientID = must(f.Register(t.Context(), Metadata{Name: "Editor", RedirectURIs: []string{callback}})).ID
	return f
}

// with returns the parameters, changed by a query string.
func with(params url.Values, changes string) url.Values {
	params = maps.Clone(params)
	maps.Copy(params, must(url.ParseQuery(changes)))
	return params
}

func (f *fixture) request() url.Values {
	return url.Values{
		"client_id": {f.clientID}, "redirect_uri": {callback}, "response_type": {"code"}, "state": {"a&b c"},
		"code_challenge": {oauth2.S256ChallengeFromVerifier(verifier)}, "code_challenge_method": {"S256"},
	}
}

// allow consents to a request, and returns the form that would redeem its code.
func (f *fixture) allow(query url.Values, agent string) url.Values {
	r := must(f.Read(f.t.Context(), issuer, query))
	answer := must(url.Parse(must(f.Allow(f.t.Context(), r, f.ada, agent)))).Query()
	if answer.Get("iss") != issuer || answer.Get("state") != query.Get("state") {
		f.t.Errorf("the answer is %v", answer)
	}
	return url.Values{
		"grant_type": {grantCode}, "code": answer["code"], "code_verifier": {verifier},
		"client_id": query["client_id"], "redirect_uri": query["redirect_uri"],
	}
}

func (f *fixture) refreshing(t Tokens) url.Values {
	return url.Values{"grant_type": {grantRefresh}, "refresh_token": {t.Refresh}, "client_id": {f.clientID}}
}

func (f *fixture) exchange(form url.Values) Tokens {
	return must(f.Exchange(f.t.Context(), form, f.from))
}

func (f *fixture) refused(form url.Values, code string) {
	f.t.Helper()
	_, err := f.Exchange(f.t.Context(), form, f.from)
	wantRefusal(f.t, form.Encode(), err, code)
}

// works asks a fresh node, which has nothing cached.
func (f *fixture) works(token, audience string) bool {
	_, err := owner.New(f.pool, owner.Limits{}).AuthenticateFor(f.t.Context(), token, audience)
	if err != nil && !problem.Is(err, problem.Unauthenticated) {
		f.t.Fatal(err)
	}
	return err == nil
}

func (f *fixture) sql(statement string) { must(f.pool.Exec(f.t.Context(), statement)) }

func wantRefusal(t *testing.T, what string, err error, code string) {
	t.Helper()
	if e, ok := errors.AsType[*Error](err); !ok || e.Code != code {
		t.Errorf("%s: got %#v, want %s", what, err, code)
	}
}

func TestALinkSignsInOnce(t *testing.T) {
	f := newFixture(t)
	ctx := t.Context()
	newCode := func() string {
		return strings.TrimPrefix(must(f.Link(ctx, issuer, f.ada.Owner)), issuer+LinkPath+"?code=")
	}
	expired := newCode()
	f.sql(`UPDATE signin_links SET expires_at = now()`)
	if _, err := f.SignInByLink(ctx, expired, "a browser"); !problem.Is(err, problem.Unauthenticated) {
		t.Errorf("an expired link: %v", err)
	}
	code := newCode()
	c := must(f.owners.Authenticate(ctx, must(f.SignInByLink(ctx, code, "a browser"))))
	if c.Owner != f.ada.Owner || c.Kind != owner.Browser || c.Expires.IsZero() {
		t.Errorf("signed in as %+v", c)
	}
	if _, err := f.SignInByLink(ctx, code, "a browser"); !problem.Is(err, problem.Unauthenticated) {
		t.Errorf("a used link: %v", err)
	}
}

func TestRevokingAnOwnerEndsEveryWayToANewToken(t *testing.T) {
	f := newFixture(t)
	ctx := t.Context()
	_, link, _ := strings.Cut(must(f.Link(ctx, issuer, f.ada.Owner)), "?code=")
	_, othersLink, _ := strings.Cut(must(f.Link(ctx, issuer, must(f.owners.Local(ctx)).Owner)), "?code=")
	refresh := f.refreshing(f.exchange(f.allow(f.request(), "")))
	code := f.allow(f.request(), "")

	must(f.owners.RevokeAll(ctx, f.ada.Owner))
	f.refused(refresh, invalidGrant)
	f.refused(code, invalidGrant)
	if _, err := f.SignInByLink(ctx, link, "a browser"); !problem.Is(err, problem.Unauthenticated) {
		t.Errorf("a link from before: %v", err)
	}
	if _, err := f.SignInByLink(ctx, othersLink, "a browser"); err != nil {
		t.Errorf("another Owner's link: %v", err)
	}
}
