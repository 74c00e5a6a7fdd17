package provider

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"golang.org/x/oauth2"

	"cardroom/internal/auth/owner"
)

const (
	publicGitHub    = "https://github.com"
	maxGitHubAnswer = 1 << 20
)

// GitHub describes an OAuth app on GitHub, which does not speak OpenID Connect.
type GitHub struct {
	ClientID     string `name:"github-client-id" placeholder:"ID" help:"A GitHub OAuth app to sign in with."`
	ClientSecret string `name:"github-client-secret" placeholder:"SECRET" help:"Its client secret."`
	URL          string `name:"github-url" placeholder:"URL" help:"A GitHub Enterprise Server to use instead of github.com."`
	APIURL       string `name:"github-api-url" placeholder:"URL" help:"Its API, if that is not under /api/v3."`
}

func (c GitHub) provider(allow allowList) (*Provider, error) {
	if c == (GitHub{}) {
		return nil, nil
	}
	if c.ClientID == "" || c.ClientSecret == "" {
		return nil, errors.New("signing in with GitHub needs both a client ID and a client secret")
	}
	c.URL = strings.TrimSuffix(cmp.Or(c.URL, publicGitHub), "/")
	if c.URL == publicGitHub {
		c.APIURL = cmp.Or(c.APIURL, "https://api.github.com")
	}
	c.APIURL = strings.TrimSuffix(cmp.Or(c.APIURL, c.URL+"/api/v3"), "/")
	for _, address := range []string{c.URL, c.APIURL} {
		if _, err := parseEndpoint("GitHub's address", address); err != nil {
			return nil, err
		}
	}
	protocol := gitHub{GitHub: c, allow: allow}
	return &Provider{ID: "github", Name: "GitHub", protocol: protocol, allow: allow}, nil
}

type gitHub struct {
	GitHub
	allow allowList
}

func (g gitHub) needsEmails() bool { return g.allow.uses(byEmail, byDomain) }

func (g gitHub) config(context.Context) (oauth2.Config, error) {
	cfg := oauth2.Config{ClientID: g.ClientID, ClientSecret: g.ClientSecret, Endpoint: oauth2.Endpoint{
		AuthURL:   g.URL + "/login/oauth/authorize",
		TokenURL:  g.URL + "/login/oauth/access_token",
		AuthStyle: oauth2.AuthStyleInParams,
	}}
	if g.needsEmails() {
		cfg.Scopes = []string{"user:email"}
	}
	return cfg, nil
}

// identify takes the account's number as the subject: a login can change hands.
func (g gitHub) identify(ctx context.Context, token *oauth2.Token, _ string) (person, error) {
	var user struct {
		ID    int64  `json:"id"`
		Login string `json:"login"`
	}
	if err := g.get(ctx, token, "/user", &user); err != nil {
		return person{}, err
	}
	if user.ID == 0 || user.Login == "" {
		return person{}, fmt.Errorf("%w: the account has no id or no login", errUntrusted)
	}
	who := person{
		Identity:    owner.Identity{Issuer: g.URL, Subject: strconv.FormatInt(user.ID, 10), Name: user.Login},
		githubLogin: user.Login,
	}
	if !g.needsEmails() || g.allow.admits(who) {
		return who, nil
	}
	var emails []struct {
		Email    string `json:"email"`
		Verified bool   `json:"verified"`
	}
	err := g.get(ctx, token, "/user/emails?per_page=100", &emails)
	for _, e := range emails {
		who.addEmail(e.Email, e.Verified)
	}
	return who, err
}

func (g gitHub) get(ctx context.Context, token *oauth2.Token, path string, answer any) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, g.APIURL+path, nil)
	if err != nil {
		return err
	}
	req.Header.Set("Accept", "application/vnd.github+json")
	resp, err := oauth2.NewClient(ctx, oauth2.StaticTokenSource(token)).Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	// GitHub also answers 403 when it limits the rate, which passes.
	limited := resp.Header.Get("Retry-After") != "" || resp.Header.Get("X-Ratelimit-Remaining") == "0"
	if resp.StatusCode == http.StatusNotFound || resp.StatusCode == http.StatusForbidden && !limited {
		return setupError(fmt.Sprintf("GitHub answers %d to GET %s; the API's address must be right, "+
			"and the app must be allowed to read e-mail addresses", resp.StatusCode, path))
	}
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("GET %s: %s", path, resp.Status)
	}
	return json.NewDecoder(io.LimitReader(resp.Body, maxGitHubAnswer)).Decode(answer)
}
