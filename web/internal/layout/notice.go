package layout

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
)

// Notice is a page with one short message, and links to go on from it.
type Notice struct {
	Title, Text string
	Links       []Link // The first is highlighted. With none, the page links to the lobby.
}

// Link is one of a Notice's links.
type Link struct{ Label, URL string }

// Tell answers with a Notice.
func Tell(c *api.Call, status int, n Notice) error {
	if len(n.Links) == 0 {
		n.Links = []Link{{Label: "Go to the lobby", URL: "/"}}
	}
	c.Status = status
	return shared.Render(c, "notice.html", Page{Title: n.Title, Data: n, Unlisted: true})
}

var titles = map[problem.Code]string{
	problem.NotFound:        "Nothing here",
	problem.Unauthenticated: "Sign in first",
	problem.Forbidden:       "Not allowed",
	problem.RateLimited:     "One moment",
	problem.Unavailable:     "Back shortly",
}

// adviceForPrograms is a detail's last clause if that names a route, as in "; GET /v1/matches lists yours".
var adviceForPrograms = regexp.MustCompile(`; [^;"]*[A-Z] /v1/[^;"]*$`)

// fail answers with the error page. An internal error is logged, and the page does not show it.
// A page that the server was too busy for loads itself again.
func fail(c *api.Call, err error) error {
	e := c.Failed(err)
	text := Sentence(e.Detail)
	if e.Code == problem.NotFound {
		text = Sentence(adviceForPrograms.ReplaceAllString(e.Detail, ""))
	}
	if wait := c.W.Header().Get("Retry-After"); wait != "" && c.R.Method == http.MethodGet {
		c.W.Header().Set("Refresh", wait)
		reason, _, _ := strings.Cut(e.Detail, "; wait ")
		text = Sentence(reason) + " This page tries again by itself in " + wait + " s."
	}
	return Tell(c, e.Status(), Notice{Title: cmp.Or(titles[e.Code], "That did not work"), Text: text})
}

// Sentence gives a problem's detail a capital letter and a full stop. A first word such as big_blind keeps its case.
func Sentence(detail string) string {
	first, size := utf8.DecodeRuneInString(detail)
	if size == 0 {
		return ""
	}
	if word, _, _ := strings.Cut(detail, " "); !strings.Contains(word, "_") {
		first = unicode.ToUpper(first)
	}
	return string(first) + strings.TrimSuffix(detail[size:], ".") + "."
}

// Get adds the route of a page that anyone may ask for. If handle returns an
// error, that is shown as the error page.
func Get(r *api.Router, path string, handle func(*api.Call) error) {
	r.Handle(api.Route{Method: http.MethodGet, Path: path, Access: api.Optional, Unlisted: true}, OrFail(forgivePunctuation(path, handle)))
}

// SignInFirst sends a stranger to sign in, and then back to the page.
func SignInFirst(handle func(*api.Call) error) func(*api.Call) error {
	return func(c *api.Call) error {
		if c.Caller.Owner != 0 {
			return handle(c)
		}
		redirect(c, "/signin", "next="+url.QueryEscape(c.R.URL.RequestURI()))
		return nil
	}
}

// OrFail makes a handler's errors into the error page.
func OrFail(handle func(*api.Call) error) func(*api.Call) error {
	return func(c *api.Call) error {
		if err := handle(c); err != nil {
			return fail(c, err)
		}
		return nil
	}
}
