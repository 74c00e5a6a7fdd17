package layout

import (
	"cmp"
	"net/http"
	"strings"
	"unicode"
	"unicode/utf8"

	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
)

// Notice is a page that says one thing and offers ways on.
type Notice struct {
	Title, Text string
	Links       []Link // the first stands out; the lobby if there are none
}

// Link is a way on from a Notice.
type Link struct{ Label, URL string }

// Tell answers with a Notice.
func Tell(c *api.Call, status int, n Notice) error {
	if len(n.Links) == 0 {
		n.Links = []Link{{"Go to the lobby", "/"}}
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

// Fail answers with the error page. What a client may not read is logged, and masked.
func Fail(c *api.Call, err error) error {
	e := c.Failed(err)
	return Tell(c, e.Status(), Notice{Title: cmp.Or(titles[e.Code], "That did not work"), Text: Sentence(e.Detail)})
}

// Sentence dresses a problem's detail for a page, leaving a name such as big_blind as it is.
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
	r.Handle(api.Route{Method: http.MethodGet, Path: path, Access: api.Optional, Unlisted: true}, OrFail(handle))
}

// OrFail makes a handler's errors into the error page.
func OrFail(handle func(*api.Call) error) func(*api.Call) error {
	return func(c *api.Call) error {
		if err := handle(c); err != nil {
			return Fail(c, err)
		}
		return nil
	}
}
