package providertest

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"

	"golang.org/x/oauth2"

	"cardroom/internal/auth/provider"
)

// Account is a user of GitHub.
type Account struct {
	ID       int64
	Login    string
	Email    string
	Verified bool
	// EmailsStatus, if set, is the answer to a call for the account's addresses.
	EmailsStatus int
}

// GitHub stands in for the four endpoints of GitHub that a sign-in uses.
type GitHub struct {
	Config provider.GitHub // for the server under test

	mu      sync.Mutex
	account Account
	asked   url.Values // the latest authorization request
	secret  string     // its code, which is its access token too
}

// StartGitHub starts a stand-in that stops with the test.
func StartGitHub(t testing.TB) *GitHub {
	t.Helper()
	g := &GitHub{account: Account{ID: 1, Login: "ada"}}
	server := httptest.NewServer(http.HandlerFunc(g.serve))
	t.Cleanup(server.Close)
	g.Config = provider.GitHub{ClientID: "cardroom", ClientSecret: rand.Text(), URL: server.URL}
	return g
}

// Use sets who signs in from now on.
func (g *GitHub) Use(a Account) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.account = a
}

func (g *GitHub) serve(w http.ResponseWriter, r *http.Request) {
	g.mu.Lock()
	defer g.mu.Unlock()
	path := r.URL.Path
	switch {
	case path == "/login/oauth/authorize":
		g.asked = r.URL.Query()
		g.secret = rand.Text()
		answer := url.Values{"code": {g.secret}, "state": g.asked["state"]}
		http.Redirect(w, r, g.asked.Get("redirect_uri")+"?"+answer.Encode(), http.StatusFound)
	case path == "/login/oauth/access_token":
		g.exchange(w, r)
	case r.Header.Get("Authorization") != "Bearer "+g.secret:
		w.WriteHeader(http.StatusUnauthorized)
	case path == "/api/v3/user":
		_ = json.NewEncoder(w).Encode(map[string]any{"id": g.account.ID, "login": g.account.Login})
	case path == "/api/v3/user/emails" && g.account.EmailsStatus != 0:
		w.WriteHeader(g.account.EmailsStatus)
	case path == "/api/v3/user/emails" && g.asked.Get("scope") == "user:email":
		_ = json.NewEncoder(w).Encode([]map[string]any{{"email": g.account.Email, "verified": g.account.Verified}})
	default:
		http.NotFound(w, r)
	}
}

// exchange answers as GitHub does: in a form, and with 200 even for a refusal.
func (g *GitHub) exchange(w http.ResponseWriter, r *http.Request) {
	answer := url.Values{"access_token": {g.secret}, "token_type": {"bearer"}}
	if r.FormValue("code") != g.secret || r.FormValue("client_secret") != g.Config.ClientSecret ||
		oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) != g.asked.Get("code_challenge") {
		answer = url.Values{"error": {"bad_verification_code"}}
	}
	w.Header().Set("Content-Type", "application/x-www-form-urlencoded")
	_, _ = w.Write([]byte(answer.Encode()))
}
