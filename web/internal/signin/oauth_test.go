package signin

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"

	"cardroom/internal/agent/login"
	"cardroom/internal/auth/oauth"
	"cardroom/internal/auth/provider"
	"cardroom/internal/auth/provider/providertest"
)

const appCallback = "https://app.example/done?tab=1"

// register returns the authorization address of a newly registered client.
func (v visitor) register(name, redirect string) string {
	var reg oauth.Registration
	metadata := must(json.Marshal(oauth.Metadata{Name: name, RedirectURIs: []string{redirect}}))
	if err := json.Unmarshal([]byte(v.do("POST", registerPath, string(metadata)).want(201).body), &reg); err != nil {
		v.t.Fatal(err)
	}
	cfg := oauth2.Config{ClientID: reg.ID, Endpoint: oauth2.Endpoint{AuthURL: v.url + authorizePath}}
	return cfg.AuthCodeURL("xyz", oauth2.S256ChallengeOption(oauth2.GenerateVerifier()))
}

func TestTheOfficialMCPClientSignsItselfIn(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{Providers: provider.Config{OIDC: providertest.StartOIDC(t).Config, Allow: []string{"anyone"}}})
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	s.mcp = mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})
	person := func(_ context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
		v := s.visitor()
		consent := v.get("/signin/oidc?"+v.get(args.URL).want(200, "Test ID").at.RawQuery).want(200, "Editor", "jane.doe")
		answer := must(url.Parse(v.submit(consent.at.String(), "decision=allow").location())).Query()
		return &auth.AuthorizationResult{Code: answer.Get("code"), State: answer.Get("state"), Iss: answer.Get("iss")}, nil
	}
	for _, method := range []string{"none", "client_secret_basic", "client_secret_post"} {
		var refresh func() (*oauth2.Token, error)
		handler := must(auth.NewAuthorizationCodeHandler(&auth.AuthorizationCodeHandlerConfig{
			AuthorizationCodeFetcher: person,
			DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{Metadata: &oauthex.ClientRegistrationMetadata{
				ClientName: "Editor", RedirectURIs: []string{appCallback}, TokenEndpointAuthMethod: method,
			}},
			NewTokenSource: func(ctx context.Context, cfg *oauth2.Config, token *oauth2.Token) (oauth2.TokenSource, error) {
				refresh = cfg.TokenSource(ctx, &oauth2.Token{RefreshToken: token.RefreshToken}).Token
				return oauth2.StaticTokenSource(token), nil
			},
		}))
		transport := &mcp.StreamableClientTransport{Endpoint: s.url + "/mcp", OAuthHandler: handler, DisableStandaloneSSE: true}
		session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
		if err != nil {
			t.Fatalf("%s: %v", method, err)
		}
		if _, err := session.ListTools(t.Context(), nil); err != nil {
			t.Errorf("%s: %v", method, err)
		}
		session.Close()
		s.visitor().get("/v1/me", "Authorization: Bearer "+must(refresh()).AccessToken).want(401, "works only at "+s.url+"/mcp")
	}
}

func TestTheMCPEndpointSaysWhereToSignIn(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{})
	v := s.signedIn()
	pointer := fmt.Sprintf("Bearer resource_metadata=%q", s.url+resourcePath+"/mcp")
	for header, want := range map[string]string{
		"Origin: " + s.url:             pointer,
		"Authorization: Bearer cr_old": pointer + `, error="invalid_token"`,
	} {
		if got := v.do("POST", "/mcp", "", header).want(401, "unauthenticated").header.Get("WWW-Authenticate"); got != want {
			t.Errorf("%s: got %s", header, got)
		}
	}
	token := must(s.owners.Add(t.Context(), "bo"))
	bo := must(s.owners.Authenticate(t.Context(), token))
	v.do("POST", "/mcp", "", "Authorization: bearer "+token).want(200, fmt.Sprintf(`"Owner":%d,`, bo.Owner))
}

func TestConsent(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{})
	v := s.signedIn()
	v.submit("/v1/agents", `{"name": "shark"}`).want(201)
	address := v.register("<script>x</script>", appCallback)
	page := v.get(address).want(200, "&lt;script&gt;x", "<strong>app.example</strong>", appCallback, "Only shark")
	if policy := page.header.Get("Content-Security-Policy"); !strings.Contains(policy, "frame-ancestors 'none'") {
		t.Errorf("the page can be framed: %s", policy)
	}
	for _, form := range []string{"decision=deny", ""} {
		denied := v.submit(address, form).location()
		if !strings.HasPrefix(denied, appCallback+"&error=access_denied&") || !strings.HasSuffix(denied, "&state=xyz") {
			t.Errorf("%q leads to %s", form, denied)
		}
	}
	v.submit(address, "decision=allow&agent=nobody").want(404)
	s.visitor().submit(address, "decision=allow").want(200, "<h1>Sign in</h1>")
	v.get(strings.Replace(address, "S256", "plain", 1)).want(400, "PKCE is required")
	v.get(address+"&redirect_uri=https://else.example/").want(400, "redirect_uri is not one")
	v.get(address+"&scope="+strings.Repeat("x", maxNext)).want(400, "longer than")
}

func TestConsentShowsAndPermitsItsRedirect(t *testing.T) {
	t.Parallel()
	v := newSite(t, Config{}).signedIn()
	for _, c := range []struct{ redirect, shown, source string }{
		{"http://localhost:4000/cb", "a program on this device", " http://localhost:4000 "},
		{"http://[::1]:4000/cb", "a program on this device", " http: "},
		{"https://localhost.example/cb", "<strong>localhost.example<", " https://localhost.example "},
		{"editor://localhost/cb", "whichever app opens editor: links", " editor: "},
	} {
		policy := v.get(v.register("x", c.redirect)).want(200, c.shown).header.Get("Content-Security-Policy")
		if _, forms, _ := strings.Cut(policy, "form-action"); !strings.Contains(forms, c.source) {
			t.Errorf("a browser would not follow the form to %s: %s", c.redirect, policy)
		}
	}
}

func TestEndpointsRefuseInOAuthsWords(t *testing.T) {
	t.Parallel()
	v := newSite(t, Config{}).visitor()
	v.do("POST", registerPath, `{"redirect_uris": "x"}`).want(400, `"error":"invalid_client_metadata"`)
	v.do("POST", registerPath, `{"redirect_uris": ["http://app.example/"]}`).want(400, `"error":"invalid_redirect_uri"`)
	v.do("POST", registerPath, strings.Repeat(" ", v.nodes[0].Limits.BodyBytes+1)).want(400, `"error":"invalid_request"`, "over the limit")
	v.do("POST", registerPath, `{"client_name": "a\u0000b", "redirect_uris": ["app:/x"]}`).want(201, `"client_name":"ab"`)
	v.do("POST", tokenPath, "%zz").want(400, `"error":"invalid_request"`)
	v.do("POST", tokenPath, "grant_type=authorization_code&client_id=x").want(401, `"error":"invalid_client"`)
	if h := v.do("OPTIONS", tokenPath, "").want(204).header; h.Get("Access-Control-Allow-Origin") != "*" {
		t.Errorf("a client in a web page is turned away: %v", h)
	}
}

func TestAProxysAddressDoesNotExcuseAnOldRefreshToken(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{})
	v := s.signedIn()
	loopback := []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
	forwarded := []string{"X-Forwarded-For: 192.0.2.1"}
	for _, c := range []struct {
		name      string
		publicURL string
		trusted   []netip.Prefix
		headers   []string
		status    int
	}{
		{"no proxy", "", nil, nil, 200},
		{"a trusted proxy", "https://cards.example", loopback, forwarded, 200},
		{"a proxy that is not trusted", "", nil, forwarded, 400},
		{"a proxy that leaves no sign", "https://cards.example", loopback, nil, 400},
	} {
		t.Log(c.name)
		verifier := oauth2.GenerateVerifier()
		address := must(url.Parse(v.register("x", appCallback)))
		form := address.Query()
		form.Set("code_challenge", oauth2.S256ChallengeFromVerifier(verifier))
		answer := must(url.Parse(v.submit(authorizePath+"?"+form.Encode(), "decision=allow").location()))
		exchange := func(grant string, status int) string {
			var tokens oauth.Tokens
			body := v.do("POST", tokenPath, "client_id="+form.Get("client_id")+"&grant_type="+grant, c.headers...).want(status).body
			must(0, json.Unmarshal([]byte(body), &tokens))
			return "refresh_token&refresh_token=" + tokens.Refresh
		}
		first := exchange("authorization_code&code="+answer.Query().Get("code")+"&code_verifier="+verifier, 200)

		s.putBehind(c.publicURL, c.trusted)
		exchange(exchange(first, 200), 200)
		exchange(first, c.status)
		s.putBehind("", nil)
	}
}

func (s *site) putBehind(publicURL string, trusted []netip.Prefix) {
	for _, node := range s.nodes {
		node.PublicURL = publicURL
		node.TrustedProxies = trusted
	}
}

func TestTheCommandLineSignsIn(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{})
	v := s.signedIn()
	pasted, keyboard := io.Pipe()
	defer keyboard.Close()
	for how, person := range map[string]login.Person{
		"by redirect": {Pasted: strings.NewReader(""), Visit: func(address string) {
			v.get(address).want(200, "cardroom login")
			v.submit(address, "decision=allow").want(200, "go back to the terminal")
		}},
		"by pasting": {Pasted: pasted, Notes: io.Discard, Visit: func(address string) {
			fmt.Fprintf(keyboard, "%s\n %s \r\n", address, v.stopping().submit(address, "decision=allow").location())
		}},
	} {
		token, err := login.Token(t.Context(), s.url, person)
		if err != nil {
			t.Fatalf("%s: %v", how, err)
		}
		s.visitor().get("/v1/me", "Authorization: Bearer "+token).want(200, "Local Owner", `"kind":"api"`)
	}
	denying := login.Person{Pasted: strings.NewReader(""), Visit: func(address string) { v.submit(address, "decision=deny") }}
	if _, err := login.Token(t.Context(), s.url, denying); err == nil || !strings.Contains(err.Error(), "said no") {
		t.Errorf("denied: %v", err)
	}
}

func TestTheResourcesDocumentIsWhereClientsLookForIt(t *testing.T) {
	t.Parallel()
	v := newSite(t, Config{}).visitor()
	for suffix, resource := range map[string]string{"": "/mcp", "/mcp": "/mcp", "/mcp/": "/mcp/"} {
		v.get(resourcePath+suffix).want(200, fmt.Sprintf(`"resource":%q`, v.url+resource), "authorization_servers")
	}
}

func TestALinkCheckerDoesNotUseUpASignInLink(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{})
	link := s.link()
	s.visitor().do(http.MethodHead, link, "").want(200)
	s.visitor().get(link).want(200, "Sign out")
}
