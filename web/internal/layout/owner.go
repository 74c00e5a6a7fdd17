package layout

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
)

// All of a browser's tabs share one cookie, so a page may outlive the sign-in that it was made for. Each
// request from a page therefore says whose page that is: in a header, or in the query of a form or a socket.
const (
	ownerHeader = "Cardroom-Page-Owner"
	ownerParam  = "page_owner"
)

var errOtherOwner = problem.New(problem.Unauthenticated,
	"nothing was done, because this browser is no longer signed in as the Owner that the page was opened for")

// pageOwner is empty for a stranger.
func pageOwner(caller owner.Caller) string {
	if caller.Owner == 0 {
		return ""
	}
	return strconv.FormatInt(caller.Owner, 10)
}

// FormAction returns the action of a form that posts to an address on this site. Without it the form is refused.
func FormAction(c *api.Call, address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	query := u.Query()
	query.Set(ownerParam, pageOwner(c.Caller))
	u.RawQuery = query.Encode()
	return u.String()
}

// CheckPageOwner refuses a request with one Owner's cookie that comes from another's page.
// A request that only reads need not come from a page at all.
func CheckPageOwner(r *http.Request, caller owner.Caller, reads bool) error {
	named := r.Header.Get(ownerHeader)
	if !reads {
		named = cmp.Or(named, r.URL.Query().Get(ownerParam))
	}
	if named == pageOwner(caller) || reads && named == "" {
		return nil
	}
	return errOtherOwner
}

// askAgain answers a form from another Owner's page with the way back to that form.
func askAgain(c *api.Call, router *api.Router) error {
	back := url.URL{Path: "/"}
	if router.LeadsToPage(c.R.URL.Path) {
		query := c.R.URL.Query()
		query.Del(ownerParam)
		back = url.URL{Path: c.R.URL.Path, RawQuery: query.Encode()}
	}
	return Tell(c, c.Failed(errOtherOwner).Status(), Notice{
		Title: "You are now signed in as somebody else",
		Text:  "This browser's sign-in changed after that page was opened, so nothing was done.",
		Links: []Link{{Label: "Look at it again", URL: back.String()}},
	})
}
