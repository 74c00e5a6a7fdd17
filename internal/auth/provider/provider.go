// Package provider owns asking someone else who a person is: any OpenID Connect
// provider, or GitHub, and the operator's list of who may come in. It stores
// nothing, and knows no route, cookie or token of ours.
package provider

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/oauth2"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

const timeout = 10 * time.Second

// Config is the operator's choice of providers, with its flags. The zero Config has none.
type Config struct {
	OIDC   OIDC     `embed:""`
	GitHub GitHub   `embed:""`
	Allow  []string `placeholder:"WHO" help:"Who may sign in, such as ada@example.com, @example.com, github:ada or anyone. A provider needs it."`
}

// None reports whether there is no provider, so that people need a link or a token to sign in.
func (c Config) None() bool { return c.OIDC == OIDC{} && c.GitHub == GitHub{} }

// Provider is one way to sign in. It is safe for concurrent use.
type Provider struct {
	ID       string // as in /signin/ID
	Name     string // for people
	protocol protocol
	allow    allowList

	transport http.RoundTripper // nil but in tests
}

// protocol is the part of a sign-in in which OpenID Connect and GitHub differ.
type protocol interface {
	config(ctx context.Context) (oauth2.Config, error)
	identify(ctx context.Context, token *oauth2.Token, nonce string) (person, error)
}

// person is what a provider vouches for. The fields after Identity are only for the allow-list.
type person struct {
	owner.Identity
	emails      []string // verified ones only
	domains     []string // of the organisations that the account belongs to
	unverified  []string // addresses that admit nobody, and only explain a refusal
	groups      []string
	githubLogin string
}

// New checks the configuration and returns its providers. It contacts none of
// them, so one that is down cannot keep the server from starting.
func New(cfg Config) ([]*Provider, error) {
	allow, err := parseAllowList(cfg.Allow)
	if err != nil {
		return nil, err
	}
	var providers []*Provider
	for _, build := range []func(allowList) (*Provider, error){cfg.OIDC.provider, cfg.GitHub.provider} {
		p, err := build(allow)
		if err != nil {
			return nil, err
		}
		if p != nil {
			providers = append(providers, p)
		}
	}
	if len(providers) > 0 && len(allow) == 0 {
		return nil, errors.New("a sign-in provider needs --allow, or everybody whom it knows could become an Owner here; " +
			"say who may sign in, as in --allow @example.com, or give --allow anyone if that is meant")
	}
	return providers, nil
}

func parseEndpoint(what, address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err == nil && u.Host != "" && (u.Scheme == "https" || u.Scheme == "http" && wire.IsLoopback(u.Hostname())) {
		return u, nil
	}
	return nil, fmt.Errorf("%s must be an https:// address (or http:// on loopback), not %q", what, address)
}

// Flow is the secrets of one sign-in, which the browser that began it must keep.
type Flow struct {
	State    string
	Nonce    string
	Verifier string
}

// Begin returns the provider's address for a new sign-in that will end at callback.
func (p *Provider) Begin(ctx context.Context, callback string) (address string, f Flow, err error) {
	ctx, cancel := p.withTimeout(ctx)
	defer cancel()
	cfg, err := p.protocol.config(ctx)
	if err != nil {
		return "", Flow{}, p.explain(err)
	}
	cfg.RedirectURL = callback
	f = Flow{State: rand.Text(), Nonce: rand.Text(), Verifier: oauth2.GenerateVerifier()}
	return cfg.AuthCodeURL(f.State, oauth2.S256ChallengeOption(f.Verifier), oauth2.SetAuthURLParam("nonce", f.Nonce)), f, nil
}

// Finish reads the provider's answer to a flow, and returns who has signed in. Its
// error wraps a problem to show the person, and its text adds the cause for the log.
func (p *Provider) Finish(ctx context.Context, callback string, f Flow, answer url.Values) (owner.Identity, error) {
	if f.State == "" || answer.Get("state") != f.State {
		return owner.Identity{}, problem.Invalid(
			"this sign-in has expired, or was begun in another browser; start again, with cookies allowed")
	}
	if refusal := answer.Get("error"); refusal != "" {
		return owner.Identity{}, problem.New(problem.Forbidden, "%s did not sign you in, and said: %s",
			p.Name, owner.Tidy(answer.Get("error_description"), refusal))
	}
	who, err := p.exchange(ctx, callback, f, answer.Get("code"))
	if err != nil {
		return owner.Identity{}, p.explain(err)
	}
	if !p.allow.admits(who) {
		return owner.Identity{}, p.turnAway(who)
	}
	return who.Identity, nil
}

func (p *Provider) turnAway(who person) error {
	refusal := fmt.Sprintf("%s knows you as %s, who may not sign in here", p.Name, owner.Tidy(who.Name, who.Subject))
	if why := p.allow.nearMiss(who); why != "" {
		refusal += ": " + why
	}
	return problem.New(problem.Forbidden, "%s; ask the operator to allow %s", refusal, who.rule())
}

func (p *Provider) exchange(ctx context.Context, callback string, f Flow, code string) (person, error) {
	ctx, cancel := p.withTimeout(ctx)
	defer cancel()
	cfg, err := p.protocol.config(ctx)
	if err != nil {
		return person{}, err
	}
	cfg.RedirectURL = callback
	token, err := cfg.Exchange(ctx, code, oauth2.VerifierOption(f.Verifier))
	if err != nil {
		return person{}, err
	}
	return p.protocol.identify(ctx, token, f.Nonce)
}

// errUntrusted marks an answer that arrived but proves nothing.
var errUntrusted = errors.New("untrusted answer")

// setupError is a failure that will last until the operator changes something. People may see its text.
type setupError string

func (e setupError) Error() string { return string(e) }

func (p *Provider) explain(err error) error {
	shown := problem.New(problem.Unavailable,
		"%s is not answering as it should; try again shortly. Agents that are playing are not affected", p.Name)
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// The rest of the answer may repeat the code or the client secret.
		err = fmt.Errorf("token endpoint: %s", cmp.Or(refusal.ErrorCode, refusal.Response.Status))
		if refusal.ErrorCode != "" && refusal.Response.StatusCode < http.StatusInternalServerError {
			shown = problem.New(problem.Forbidden, "%s refused to complete the sign-in (%s); start again, "+
				"and tell the operator if this goes on", p.Name, owner.Tidy(refusal.ErrorCode, ""))
		}
	}
	if errors.Is(err, errUntrusted) {
		shown = problem.New(problem.Forbidden, "the answer from %s could not be verified; start again", p.Name)
	}
	if mistake, ok := errors.AsType[setupError](err); ok {
		shown = problem.New(problem.Forbidden, "signing in with %s is not set up as it should be; tell the operator that %s", p.Name, mistake)
	}
	return fmt.Errorf("%w: %w", shown, err)
}

// withTimeout limits all calls to a provider. The client has a time-out of its own
// because signing keys are fetched in the background, outside the context.
func (p *Provider) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	client := &http.Client{Transport: p.transport, Timeout: timeout}
	return context.WithTimeout(context.WithValue(ctx, oauth2.HTTPClient, client), timeout)
}
