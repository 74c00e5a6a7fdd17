package matches

import (
	"embed"
	"net/http"

	"cardroom/internal/contract/problem"
	"cardroom/internal/measure/match"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
)

//go:embed templates static
var files embed.FS

var kit = layout.NewKit("matches", files)

// mountPages adds the list of an Owner's matches, and the page of each. Their modules read the routes under /v1.
func mountPages(r *api.Router, store *match.Store) {
	kit.Mount(r)
	layout.Get(r, "/matches", layout.SignInFirst(func(c *api.Call) error {
		return kit.Render(c, "matches.html", layout.Page{
			Title: "Matches", Unlisted: true, Styles: []string{"matches.css"}, Modules: []string{"matches.js"},
		})
	}))
	matchPage := func(c *api.Call) error {
		m, err := store.Get(c.Context(), c.Caller, c.Path("id"))
		if problem.Is(err, problem.NotFound) {
			return layout.Tell(c, http.StatusNotFound, noSuchMatch)
		}
		if err != nil {
			return err
		}
		return kit.Render(c, "match.html", layout.Page{
			Title: "Match " + m.ID, Data: m, Unlisted: true, Styles: []string{"match.css", "grid.css"}, Modules: []string{"match.js"},
		})
	}
	layout.Get(r, "/matches/{id}", layout.TrimQueryFirst(layout.SignInFirst(matchPage)))
}

var noSuchMatch = layout.Notice{
	Title: "You have no such match",
	Text:  "Only its Owner can open a match. This one may have been deleted, or you may be signed in as somebody else.",
	Links: []layout.Link{{Label: "Go to your matches", URL: "/matches"}},
}
