package provider_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"

	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/provider"
	"cardroom/internal/contract/problem"
)

const (
	google         = "https://accounts.google.com"
	entraCommon    = "https://entra.test/common/v2.0"
	entraAnyTenant = "https://entra.test/{tenantid}/v2.0"
	entraTenant    = "https://entra.test/t1/v2.0"
	personalTenant = "9188040d-6c67-4c5b-b112-36a304b66dad"
)

type claims = jwt.MapClaims

// standIn is a provider under any name. It answers in memory, so no request leaves the test.
type standIn struct {
	issuer string // that its discovery document gives; if empty, it has none
	claims claims
	keys   *mockoidc.Keypair
}

func (s *standIn) RoundTrip(r *http.Request) (*http.Response, error) {
	var answer any
	var err error
	switch name := path.Base(r.URL.Path); {
	case name == "openid-configuration" && s.issuer != "":
		answer = map[string]string{
			"issuer": s.issuer, "authorization_endpoint": "https://id.test/authorize",
			"token_endpoint": "https://id.test/token", "jwks_uri": "https://id.test/keys",
		}
	case name == "keys":
		var keys json.RawMessage
		keys, err = s.keys.JWKS()
		answer = keys
	case name == "token":
		var signed string
		signed, err = s.keys.SignJWT(s.claims)
		answer = map[string]string{"access_token": "a", "token_type": "Bearer", "id_token": signed}
	default:
		return &http.Response{StatusCode: http.StatusNotFound, Status: "404 Not Found", Body: http.NoBody}, nil
	}
	if err != nil {
		return nil, err
	}
	reply := httptest.NewRecorder()
	reply.Header().Set("Content-Type", "application/json")
	err = json.NewEncoder(reply).Encode(answer)
	return reply.Result(), err
}

// signInAt signs kim@example.com in, with these further claims, at a provider that calls itself named.
func signInAt(t *testing.T, configured, named, allow string, more claims) (owner.Identity, error) {
	t.Helper()
	keys, err := mockoidc.DefaultKeypair()
	if err != nil {
		t.Fatal(err)
	}
	providers, err := provider.New(provider.Config{OIDC: provider.OIDC{Issuer: configured, ClientID: "us"}, Allow: []string{allow}})
	if err != nil {
		t.Fatal(err)
	}
	at := &standIn{issuer: named, keys: keys}
	providers[0].UseTransport(at)
	_, flow, err := providers[0].Begin(t.Context(), callback)
	if err != nil {
		return owner.Identity{}, err
	}
	at.claims = claims{
		"iss": named, "aud": "us", "sub": "7", "name": "Kim", "email": "kim@example.com",
		"nonce": flow.Nonce, "exp": time.Now().Add(time.Hour).Unix(),
	}
	maps.Copy(at.claims, more)
	return providers[0].Finish(t.Context(), callback, flow, url.Values{"state": {flow.State}, "code": {"c"}})
}

// wantOutcome insists on the Owner of an issuer, or else on a lasting refusal that has those words.
func wantOutcome(t *testing.T, name string, who owner.Identity, err error, want string) {
	t.Helper()
	asWanted := who == owner.Identity{Issuer: want, Subject: "7", Name: "Kim"}
	if !strings.HasPrefix(want, "https://") {
		asWanted = problem.Is(err, problem.Forbidden) && strings.Contains(problem.From(err).Detail, want)
	}
	if !asWanted {
		t.Errorf("%s: got %+v, %v; want %q", name, who, err, want)
	}
}

func TestGoogle(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		allow  string
		claims claims
		want   string
	}{
		"a member":                  {"@example.com", claims{"email_verified": true, "hd": "example.com"}, google},
		"the issuer with no scheme": {"anyone", claims{"iss": "accounts.google.com"}, google},
		"a personal account":        {"@example.com", claims{"email_verified": true}, "does not belong to that organisation"},
		"another organisation's":    {"@example.com", claims{"email_verified": true, "hd": "else.example"}, "does not belong"},
		"a member's other domain":   {"@else.example", claims{"email_verified": true, "hd": "else.example"}, google},
		"a named personal account":  {"kim@example.com", claims{"email_verified": true}, google},
		"Gmail":                     {"@gmail.com", claims{"email_verified": true, "email": "kim@gmail.com"}, google},
		"not verified":              {"kim@example.com", claims{"email_verified": false}, "verified"},
	} {
		who, err := signInAt(t, google, google, c.allow, c.claims)
		wantOutcome(t, name, who, err, c.want)
	}
}

func TestEntraWithOneTenant(t *testing.T) {
	t.Parallel()
	for verified, want := range map[any]string{true: entraTenant, "1": entraTenant, false: "xms_edov", "0": "xms_edov", nil: "xms_edov"} {
		who, err := signInAt(t, entraTenant, entraTenant, "@example.com", claims{"xms_edov": verified})
		wantOutcome(t, "a user", who, err, want)
	}
}

func TestEntraWithAnyTenant(t *testing.T) {
	t.Parallel()
	personal := claims{"xms_edov": true, "tid": personalTenant, "iss": "https://entra.test/" + personalTenant + "/v2.0"}
	for name, c := range map[string]struct {
		allow  string
		claims claims
		want   string
	}{
		"a member":                 {"@example.com", claims{"xms_edov": true}, entraTenant},
		"a tenant's own word":      {"@example.com", claims{"email_verified": true}, "xms_edov"},
		"a guest":                  {"@example.com", claims{"xms_edov": true, "idp": "mail"}, "does not belong"},
		"a personal account":       {"@example.com", personal, "does not belong"},
		"a named personal account": {"kim@example.com", personal, personal["iss"].(string)},
		"another tenant's issuer":  {"anyone", claims{"tid": "t2"}, "could not be verified"},
		"no tenant":                {"anyone", claims{"tid": nil, "iss": "https://entra.test//v2.0"}, "could not be verified"},
		"a group":                  {"group:poker", claims{"groups": []string{"poker"}}, "one tenant's own"},
	} {
		all := claims{"iss": entraTenant, "tid": "t1"}
		maps.Copy(all, c.claims)
		who, err := signInAt(t, entraCommon, entraAnyTenant, c.allow, all)
		wantOutcome(t, name, who, err, c.want)
	}
}

func TestAWrongIssuerIsNotCalledAnOutage(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ configured, named, want string }{
		{"https://entra.test/example.com/v2.0", entraTenant, `calls itself "` + entraTenant},
		{"https://entra.test/nothing", "", "no OpenID Connect provider is at"},
		{entraTenant + "/.well-known/openid-configuration\n", entraTenant, entraTenant},
	} {
		who, err := signInAt(t, c.configured, c.named, "anyone", nil)
		wantOutcome(t, c.configured, who, err, c.want)
	}
}
