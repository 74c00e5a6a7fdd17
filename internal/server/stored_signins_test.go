package server_test

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/oauth2"

	"cardroom/internal/auth/oauth"
	"cardroom/internal/auth/owner"
)

// signIns are one of each way to be a fixture's local Owner. They open nothing but that fixture.
type signIns struct {
	Token        string // limited to ada
	Cookie       string
	Link         string // a path, not yet used
	Client       string // the id of an MCP client, which has the next two
	AccessToken  string
	RefreshToken string
}

func newSignIns(t *testing.T, n *node) *signIns {
	var made struct{ Token string }
	n.JSON(http.MethodPost, "/v1/me/tokens", n.Token, `{"name":"CI","agent":"ada"}`, &made)
	newLink := func() string {
		link, err := n.SignInLink(t.Context())
		must(t, err)
		return strings.TrimPrefix(link, storedSite)
	}
	s := &signIns{Token: made.Token, Cookie: cookieFrom(t, n, newLink()), Link: newLink()}
	s.letClientIn(t, n)
	s.refresh(t, n)
	return s
}

func (s *signIns) letClientIn(t *testing.T, n *node) {
	const redirect = "http://127.0.0.1/callback"
	var client struct {
		ID string `json:"client_id"`
	}
	n.JSON(http.MethodPost, "/oauth/register", "", `{"redirect_uris":["`+redirect+`"],"token_endpoint_auth_method":"none"}`, &client)
	s.Client = client.ID

	pool, err := pgxpool.New(t.Context(), n.Config.Store.DatabaseURL)
	must(t, err)
	defer pool.Close()
	owners := owner.New(pool, owner.Limits{})
	defer owners.Close()
	local, err := owners.Authenticate(t.Context(), n.Token)
	must(t, err)
	consent := oauth.New(pool, owners, oauth.Network{})
	verifier := rand.Text() + rand.Text()
	request, err := consent.Read(t.Context(), storedSite, url.Values{
		"response_type": {"code"}, "client_id": {s.Client}, "redirect_uri": {redirect}, "resource": {storedSite + "/mcp"},
		"code_challenge": {oauth2.S256ChallengeFromVerifier(verifier)}, "code_challenge_method": {"S256"},
	})
	must(t, err)
	address, err := consent.Allow(t.Context(), request, local, "")
	must(t, err)
	callback, err := url.Parse(address)
	must(t, err)
	s.exchange(t, n, url.Values{
		"grant_type": {"authorization_code"}, "code": {callback.Query().Get("code")}, "redirect_uri": {redirect}, "code_verifier": {verifier},
	})
}

func (s *signIns) refresh(t *testing.T, n *node) {
	s.exchange(t, n, url.Values{"grant_type": {"refresh_token"}, "refresh_token": {s.RefreshToken}})
}

func (s *signIns) exchange(t *testing.T, n *node, form url.Values) {
	form.Set("client_id", s.Client)
	reply := n.DoWith(http.MethodPost, "/oauth/token", form.Encode(), http.Header{"Content-Type": {"application/x-www-form-urlencoded"}})
	var tokens oauth2.Token
	must(t, json.Unmarshal(reply.Body, &tokens))
	want(t, "the status of "+string(reply.Body), reply.Status, http.StatusOK)
	s.AccessToken = tokens.AccessToken
	s.RefreshToken = tokens.RefreshToken
}

// use insists that each way still leads to the Owner of ada.
func (s *signIns) use(t *testing.T, n *node) {
	ownsAda := func(what, method, path, body string, header http.Header) {
		reply := n.DoWith(method, path, body, header)
		if reply.Status != http.StatusOK || !strings.Contains(string(reply.Body), `"ada"`) {
			t.Errorf("%s gets %d %s", what, reply.Status, reply.Body)
		}
	}
	listAgentsByMCP := func(what string) {
		ownsAda(what, http.MethodPost, "/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list_agents"}}`, http.Header{
			"Authorization": {"Bearer " + s.AccessToken},
			"Content-Type":  {"application/json"},
			"Accept":        {"application/json, text/event-stream"},
		})
	}
	ownsAda("the token", http.MethodGet, "/v1/me/agents", "", http.Header{"Authorization": {"Bearer " + s.Token}})
	ownsAda("the cookie", http.MethodGet, "/v1/me/agents", "", http.Header{"Cookie": {s.Cookie}})
	ownsAda("the link", http.MethodGet, "/v1/me/agents", "", http.Header{"Cookie": {cookieFrom(t, n, s.Link)}})
	listAgentsByMCP("the access token")
	s.refresh(t, n)
	listAgentsByMCP("the refreshed token")
}

func cookieFrom(t *testing.T, n *node, link string) string {
	cookie, err := http.ParseSetCookie(n.Do(http.MethodGet, link, "", nil).Header.Get("Set-Cookie"))
	must(t, err)
	return cookie.Name + "=" + cookie.Value
}
