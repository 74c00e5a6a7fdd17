package invitations

import (
	"embed"
	"net/http"
	"net/url"

	"cardroom/internal/auth/invitation"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
)

const pagePrefix = "/invitations/"

//go:embed templates
var files embed.FS

var kit = layout.NewKit("invitations", files)

// invitationPage is the data for invitation.html.
type invitationPage struct {
	Noun, Code string // of the Room or the league
	Onward     string // its page
	SignIn     string // where to sign in, for a stranger
	Action     string // of the form
	Accepted   bool
}

type pageRoutes struct {
	store *invitation.Store
}

// mountPage adds the page that a link opens. Opening it accepts nothing, since mail and chat programs open links by themselves.
func mountPage(r *api.Router, store *invitation.Store) {
	p := pageRoutes{store: store}
	layout.Get(r, pagePrefix+"{secret}", p.show)
	r.Handle(api.Route{Method: http.MethodPost, Path: pagePrefix + "{secret}", Access: api.Optional, Unlisted: true}, layout.OrFail(p.accept))
}

func (p pageRoutes) show(c *api.Call) error {
	found, err := p.store.Find(c.Context(), c.Path("secret"))
	if err != nil {
		return err
	}
	if found.Owner == 0 {
		if err := p.store.CheckOpen(c.Context(), found.Target); err != nil {
			return err
		}
	}
	page := invitationPage{Noun: "Room", Code: found.Code, Onward: "/rooms/" + found.Code}
	if found.Kind == invitation.League {
		page = invitationPage{Noun: "league", Code: found.Code, Onward: "/leagues/" + found.Code}
	}
	path := pagePrefix + found.Secret
	if c.Caller.Owner == 0 {
		page.SignIn = "/signin?next=" + url.QueryEscape(path)
	} else {
		if refusal := found.Refusal(c.Caller.Owner); refusal != nil {
			return refusal
		}
		page.Action = layout.FormAction(c, path)
		page.Accepted = found.Owner != 0
	}
	// The page is not Unlisted, because a form on such a page is sent with no Origin. Its address goes to no other site either way.
	c.W.Header().Set("X-Robots-Tag", "noindex, nofollow")
	return kit.Render(c, "invitation.html", layout.Page{Title: "An invitation", Data: page})
}

func (p pageRoutes) accept(c *api.Call) error {
	if c.Caller.Owner != 0 {
		if _, err := p.store.Accept(c.Context(), c.Caller, c.Path("secret")); err != nil {
			return err
		}
	}
	http.Redirect(c.W, c.R, c.R.URL.EscapedPath(), http.StatusSeeOther)
	return nil
}
