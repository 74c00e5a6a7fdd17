package signin

import (
	"strings"

	"go.uber.org/zap"

	"cardroom/internal/auth/oauth"
	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/provider"
	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
)

// choice is the data for signin.html.
type choice struct {
	Providers []layout.Link
	Here      string // this page's address, which leads on once the browser is signed in
	Refusal   string
}

func (s *routes) choose(c *api.Call) error {
	if c.Caller.Owner != 0 {
		return redirect(c, onSite(c.Query("next")))
	}
	return s.showChoice(c, "")
}

// showChoice links to providers by way of the public address, because a flow's
// cookie must be set on the host that the provider will come back to.
func (s *routes) showChoice(c *api.Call, refusal string) error {
	next := c.Query("next")
	page := choice{Here: withNext("/signin", next), Refusal: refusal}
	for _, p := range s.providers {
		page.Providers = append(page.Providers, layout.Link{Label: p.Name, URL: withNext(s.router.PublicURL+"/signin/"+p.ID, next)})
	}
	return kit.Render(c, "signin.html", layout.Page{Title: "Sign in", Data: page})
}

// byToken checks the origin although it needs no cookie, or another site could
// sign a visitor in as its own Owner.
func (s *routes) byToken(c *api.Call) error {
	if err := s.checkOrigin(c.R); err != nil {
		return err
	}
	form, err := s.readForm(c)
	if err != nil {
		return err
	}
	token, err := s.oauth.SignInByToken(c.Context(), form.Get("token"), browserName(c.R))
	if err != nil {
		return s.showChoice(c, layout.Sentence(explain(c, err).Detail))
	}
	return s.admit(c, token, c.Query("next"))
}

func (s *routes) byLink(c *api.Call) error {
	code := strings.TrimRight(c.Query("code"), "./") // The link may have ended a sentence.
	token, err := s.oauth.SignInByLink(c.Context(), code, browserName(c.R))
	switch {
	case err == nil:
		return s.admit(c, token, c.Query("next"))
	case c.Caller.Owner != 0 && problem.Is(err, problem.Unauthenticated):
		return redirect(c, onSite(c.Query("next"))) // a second click on the same link
	}
	return failed(c, err, c.Query("next"))
}

func (s *routes) provider(c *api.Call) (p *provider.Provider, callback string, err error) {
	for _, p := range s.providers {
		if p.ID == c.Path("provider") {
			return p, s.router.Origin(c.R) + "/signin/" + p.ID + "/callback", nil
		}
	}
	return nil, "", problem.New(problem.NotFound, "this server does not offer that way to sign in")
}

func (s *routes) begin(c *api.Call) error {
	next := onSite(c.Query("next"))
	p, callback, err := s.provider(c)
	if err != nil {
		return failed(c, err, next)
	}
	address, flow, err := p.Begin(c.Context(), callback)
	if err != nil {
		s.log.Warn("cannot begin a sign-in", zap.String("provider", p.ID), zap.Error(err))
		return failed(c, err, next)
	}
	s.saveFlow(c, p, flow, next)
	return redirect(c, address)
}

func (s *routes) finish(c *api.Call) error {
	p, callback, err := s.provider(c)
	if err != nil {
		return failed(c, err, "/")
	}
	flow, next := s.takeFlow(c, p, c.Query("state"))
	who, err := p.Finish(c.Context(), callback, flow, c.R.URL.Query())
	if err != nil {
		s.log.Warn("cannot finish a sign-in", zap.String("provider", p.ID), zap.Error(err))
		return failed(c, err, next)
	}
	token, err := s.oauth.SignIn(c.Context(), who, browserName(c.R))
	if err != nil {
		return failed(c, err, next)
	}
	return s.admit(c, token, next)
}

// admit sets the browser's cookie. It first revokes the sign-in that this replaces,
// which would otherwise stay valid with no browser left to sign it out.
func (s *routes) admit(c *api.Call, token, next string) error {
	if err := s.endSignIn(c); err != nil {
		return err
	}
	s.setCookie(c, tokenCookie, token, oauth.BrowserLife)
	return redirect(c, onSite(next))
}

// signOut checks the origin itself: another site's request carries no cookie for
// the router to check, yet its answer would still delete ours.
func (s *routes) signOut(c *api.Call) error {
	if err := s.checkOrigin(c.R); err != nil {
		return err
	}
	if err := s.endSignIn(c); err != nil {
		return err
	}
	s.dropCookie(c, tokenCookie)
	return redirect(c, "/")
}

func (s *routes) endSignIn(c *api.Call) error {
	if c.Caller.Kind != owner.Browser {
		return nil
	}
	if err := s.owners.Revoke(c.Context(), c.Caller, c.Caller.Token); !problem.Is(err, problem.NotFound) {
		return err
	}
	return nil
}

func failed(c *api.Call, err error, next string) error {
	p := explain(c, err)
	return layout.Tell(c, p.Status(), layout.Notice{
		Title: "Signing in did not work", Text: layout.Sentence(p.Detail),
		Links: []layout.Link{{Label: "Try again", URL: withNext("/signin", next)}, {Label: "Go to the lobby", URL: "/"}},
	})
}
