package signin

import (
	"net/url"

	"cardroom/internal/auth/oauth"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
)

const maxAgentsOffered = 500

// consent is the data for consent.html.
type consent struct {
	oauth.Request
	Owner       string
	Agents      []owner.Agent
	Destination string // who will get the code, in a few words
	CommandLine bool
	Action      string

	AnyAgent, OneAgent grant
}

// authorizing reads an authorization request once its Owner is signed in. Reading
// one may fetch a client's document, which no stranger should be able to cause.
func (s *routes) authorizing(step func(*api.Call, oauth.Request) error) func(*api.Call) error {
	return func(c *api.Call) error {
		here := c.R.URL.RequestURI()
		if onSite(here) != here {
			here = authorizePath + "?" + c.R.URL.Query().Encode()
		}
		if len(here) > maxNext {
			return problem.Invalid("the program's request is longer than %d characters", maxNext)
		}
		if c.Caller.Owner == 0 {
			return redirect(c, withNext("/signin", here))
		}
		req, err := s.oauth.Read(c.Context(), s.router.Origin(c.R), c.R.URL.Query())
		if err != nil {
			p := explain(c, err)
			return layout.Tell(c, p.Status(), layout.Notice{
				Title: "This program cannot be let in", Text: "Nothing was granted: " + p.Detail + ".",
			})
		}
		return step(c, req)
	}
}

// ask shows the consent page. It is never skipped, because anyone can register a
// client under a name that the Owner has authorized before.
func (s *routes) ask(c *api.Call, req oauth.Request) error {
	self, err := s.owners.Self(c.Context(), c.Caller)
	if err != nil {
		return err
	}
	agents, err := s.owners.Agents(c.Context(), c.Caller, "", maxAgentsOffered)
	if err != nil {
		return err
	}
	commandLine := req.Client.ID == wire.CommandLineClient
	return kit.Render(c, "consent.html", layout.Page{
		Title: "Let a program in",
		Data: consent{
			Request: req, Owner: self.Name, Agents: agents, Destination: destination(req.RedirectURI),
			CommandLine: commandLine, Action: layout.FormAction(c, c.R.URL.RequestURI()),
			AnyAgent: grantOf(commandLine, false), OneAgent: grantOf(commandLine, true),
		},
		// Browsers apply form-action to every redirect that follows a form, and
		// many clients' callbacks redirect once more.
		FormTargets: []string{req.RedirectURI, "https:"},
	})
}

func destination(redirectURI string) string {
	u, err := url.Parse(redirectURI)
	switch {
	case err != nil:
		return redirectURI
	case u.Scheme != "http" && u.Scheme != "https":
		return "whichever app opens " + u.Scheme + ": links" // which may be a browser, so promise no more
	case wire.IsLoopback(u.Hostname()):
		return "a program on this device"
	default:
		return u.Host
	}
}

func (s *routes) decide(c *api.Call, req oauth.Request) error {
	form, err := s.readForm(c)
	if err != nil {
		return err
	}
	if form.Get("decision") != "allow" {
		return redirect(c, req.Deny())
	}
	address, err := s.oauth.Allow(c.Context(), req, c.Caller, form.Get("agent"))
	if err != nil {
		return err
	}
	return redirect(c, address)
}
