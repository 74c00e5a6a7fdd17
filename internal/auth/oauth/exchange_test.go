package oauth

import (
	"net/netip"
	"sync"
	"testing"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

func TestAClientsTokenWorksOnlyAtItsAudience(t *testing.T) {
	f := newFixture(t)
	access := f.exchange(f.allow(with(f.request(), "resource=HTTPS://Cards.Example/mcp/"), "")).Access
	if !f.works(access, audience) || f.works(access, "") || f.works(access, "https://other.example/mcp") {
		t.Error("the token must work at its audience and nowhere else")
	}
	c := must(f.owners.AuthenticateFor(t.Context(), access, audience))
	if _, err := f.owners.Authenticate(t.Context(), access); err == nil {
		t.Error("once cached, the token works without its audience")
	}
	if _, _, err := f.owners.CreateToken(t.Context(), c, owner.TokenRequest{Name: "x"}); !problem.Is(err, problem.Forbidden) {
		t.Errorf("making a token with it: %v", err)
	}
	if !f.works(f.adaToken, audience) {
		t.Error("an Owner's token must work there too")
	}
}

func TestTheCommandLineGetsAnAPIToken(t *testing.T) {
	f := newFixture(t)
	tokens := f.exchange(f.allow(with(f.request(), "client_id=cardroom-cli&redirect_uri=http://127.0.0.1:5123/callback"), ""))
	if !f.works(tokens.Access, "") || tokens.Refresh != "" || tokens.ExpiresIn != 0 {
		t.Errorf("got %+v", tokens)
	}
}

func TestConsentCanBeLimitedToOneAgent(t *testing.T) {
	f := newFixture(t)
	ctx := t.Context()
	agent, _, err := f.owners.Register(ctx, f.ada, "shark")
	if err != nil {
		t.Fatal(err)
	}
	tokens := f.exchange(f.refreshing(f.exchange(f.allow(f.request(), "shark"))))
	if c := must(f.owners.AuthenticateFor(ctx, tokens.Access, audience)); c.Agent != agent.ID {
		t.Errorf("after a refresh the caller is %+v", c)
	}
	for _, req := range []owner.TokenRequest{{Name: "x", Agent: "shark"}, {Name: "x", Expires: time.Now().Add(time.Hour)}} {
		_, secret, _ := f.owners.CreateToken(ctx, f.ada, req)
		if _, err := f.SignInByToken(ctx, secret, "a browser"); !problem.Is(err, problem.Forbidden) {
			t.Errorf("signing a browser in with %+v: %v", req, err)
		}
		c := must(f.owners.Authenticate(ctx, secret))
		if _, err := f.Allow(ctx, must(f.Read(ctx, issuer, f.request())), c, ""); !problem.Is(err, problem.Forbidden) {
			t.Errorf("consenting with %+v: %v", req, err)
		}
	}
}

func TestBadAuthorizationRequests(t *testing.T) {
	f := newFixture(t)
	for change, code := range map[string]string{
		"client_id=":                             InvalidClient,
		"client_id=unknown":                      InvalidClient,
		"client_id=%00":                          InvalidClient,
		"response_type=token":                    unsupportedResponseType,
		"code_challenge=":                        InvalidRequest,
		"code_challenge=short":                   InvalidRequest,
		"code_challenge_method=plain":            InvalidRequest,
		"redirect_uri=https://else.example/done": InvalidRequest,
		"state=1&state=2":                        InvalidRequest,
		"resource=https://else.example/mcp":      invalidTarget,
		"resource=" + issuer + "/v1":             invalidTarget,
	} {
		_, err := f.Read(t.Context(), issuer, with(f.request(), change))
		wantRefusal(t, change, err, code)
	}
}

func TestACodeIsBoundAndWorksOnce(t *testing.T) {
	f := newFixture(t)
	form := f.allow(f.request(), "")
	for change, code := range map[string]string{
		"code=%00":                            invalidGrant,
		"code_verifier=":                      invalidGrant,
		"code_verifier=" + verifier + "x":     invalidGrant,
		"client_id=" + wire.CommandLineClient: invalidGrant,
		"client_id=unknown":                   InvalidClient,
		"redirect_uri=" + callback + "x":      invalidGrant,
		"resource=https://else.example/mcp":   invalidTarget,
		"grant_type=password":                 unsupportedGrantType,
	} {
		f.refused(with(form, change), code)
	}
	tokens := f.exchange(form)
	f.refused(form, invalidGrant)
	if f.works(tokens.Access, audience) {
		t.Error("a code used twice left its token alive")
	}

	late := f.allow(f.request(), "")
	f.sql(`UPDATE oauth_codes SET expires_at = now()`)
	f.refused(late, invalidGrant)

	orphan := f.allow(f.request(), "")
	must(f.owners.RevokeAll(t.Context(), f.ada.Owner))
	f.refused(orphan, invalidGrant)
}

func TestRefreshTokensRotate(t *testing.T) {
	f := newFixture(t)
	first := f.exchange(f.allow(f.request(), ""))
	f.sql(`UPDATE tokens SET stale_at = now() WHERE kind = 'mcp'`)
	if f.works(first.Access, audience) {
		t.Error("a stale access token works")
	}
	f.refused(with(f.refreshing(first), "client_id="+wire.CommandLineClient), invalidGrant)
	f.refused(with(f.refreshing(first), "resource=https://else.example/mcp"), invalidTarget)

	var answers [6]Tokens
	var calls sync.WaitGroup
	for i := range answers {
		calls.Go(func() { answers[i] = f.exchange(f.refreshing(first)) })
	}
	calls.Wait()
	second := answers[0]
	for _, answer := range answers {
		if answer.Access != second.Access || answer.Refresh != second.Refresh || answer.Refresh == first.Refresh {
			t.Errorf("simultaneous refreshes gave %v", answers)
		}
	}
	if f.works(first.Access, audience) || !f.works(second.Access, audience) || f.works(second.Refresh, audience) {
		t.Error("only the new access token should work")
	}

	f.from = elsewhere // as a hosted client's next call may be
	if retry := f.exchange(f.refreshing(first)); retry.Access != second.Access {
		t.Errorf("a retry from another address gave %v", retry)
	}
}

// refreshLater refreshes from an address, when the time for retries has passed.
func (f *fixture) refreshLater(from netip.Addr, held Tokens) (Tokens, error) {
	f.sql(`UPDATE oauth_refreshes SET rotated_at = now() - interval '1 minute'`)
	return f.Exchange(f.t.Context(), f.refreshing(held), from)
}

func TestTwoWindowsShareARefreshToken(t *testing.T) {
	f := newFixture(t)
	idle := f.exchange(f.allow(f.request(), ""))
	busy := idle
	for range 3 {
		busy = must(f.refreshLater(home, busy))
	}

	f.sql(`UPDATE tokens SET stale_at = now() + interval '20 minutes' WHERE kind = 'mcp'`)
	woken := must(f.refreshLater(home, idle))
	if !f.works(woken.Access, audience) || !f.works(busy.Access, audience) || woken.ExpiresIn > 20*60 || woken.ExpiresIn < 10*60 {
		t.Errorf("both windows must go on, for as long as they are told; the idle one got %+v", woken)
	}

	f.sql(`UPDATE tokens SET stale_at = now() WHERE kind = 'mcp'`)
	woken = must(f.refreshLater(home, idle))
	busy = must(f.refreshLater(home, busy))
	if !f.works(woken.Access, audience) || !f.works(busy.Access, audience) {
		t.Error("after the access token had run out, one window signed the other out")
	}
}

func TestAStolenRefreshTokenEndsTheToken(t *testing.T) {
	f := newFixture(t)
	keep := func(stolen Tokens) Tokens { return stolen }
	for name, c := range map[string]struct {
		first, second netip.Addr
		change        func(Tokens) Tokens
	}{
		"the thief comes second": {home, elsewhere, keep},
		"the thief comes first":  {elsewhere, home, keep},
		"no address is known":    {netip.Addr{}, netip.Addr{}, keep},
		"it was never issued":    {home, home, func(stolen Tokens) Tokens { return Tokens{Refresh: stolen.Refresh + "x"} }},
		"it is too far behind": {home, home, func(stolen Tokens) Tokens {
			f.sql(`UPDATE oauth_refreshes SET replaced = replaced[2:]`)
			return stolen
		}},
	} {
		stolen := must(f.refreshLater(home, f.exchange(f.allow(f.request(), ""))))
		latest := must(f.refreshLater(c.first, stolen))
		_, err := f.refreshLater(c.second, c.change(stolen))
		wantRefusal(t, name, err, invalidGrant)
		f.refused(f.refreshing(latest), invalidGrant)
		if f.works(latest.Access, audience) {
			t.Errorf("%s: the token is still alive", name)
		}
	}
}

func TestOnlyTheLatestReplacedTokensAreKept(t *testing.T) {
	f := newFixture(t)
	first := f.exchange(f.allow(f.request(), ""))
	must(f.pool.Exec(t.Context(), `UPDATE oauth_refreshes SET replaced = array_fill('x'::bytea, ARRAY[$1::int])`, maxReplaced))
	must(f.refreshLater(home, first))
	var kept int
	err := f.pool.QueryRow(t.Context(), `SELECT cardinality(replaced) FROM oauth_refreshes`).Scan(&kept)
	if err != nil || kept != maxReplaced {
		t.Errorf("%d are kept: %v", kept, err)
	}
	must(f.refreshLater(home, first))
}

func TestRevokingOrExpiryEndsRefreshing(t *testing.T) {
	f := newFixture(t)
	revoked := f.exchange(f.allow(f.request(), ""))
	expired := f.exchange(f.allow(f.request(), ""))
	listed := must(f.owners.Tokens(t.Context(), f.ada, f.ada.Token, 1))[0]
	if err := f.owners.Revoke(t.Context(), f.ada, listed.ID); err != nil || listed.Name != "Editor" {
		t.Fatalf("revoking %+v: %v", listed, err)
	}
	f.refused(f.refreshing(revoked), invalidGrant)
	f.sql(`UPDATE tokens SET expires_at = now() WHERE kind = 'mcp'`)
	f.refused(f.refreshing(expired), invalidGrant)
}
