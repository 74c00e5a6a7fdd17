// Package pages owns the site's pages: the lobby, a table, a hand's replay, a
// Session's audit, an Agent, the standings and an Owner's own things. The server
// only checks that the subject of a page exists and frames it. The page's modules
// then read the public API, so a page can show nothing that its viewer could not
// ask for.
package pages

import (
	"embed"
	"html/template"
	"net/http"

	"github.com/dustin/go-humanize"

	"cardroom/internal/measure/match"
	"cardroom/internal/text"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/session"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
	"cardroom/web/internal/rooms"
)

//go:embed templates static/*.js static/*.css
var files embed.FS

// The templates write names and numbers as the pages' modules do.
var kit = layout.NewKit("pages", files, template.FuncMap{
	"gameName":          text.Name,
	"signed":            signed,
	"number":            humanize.Comma,
	"seconds":           func(ms int64) float64 { return float64(ms) / 1000 },
	"defaultLevelHands": func() int64 { return room.DefaultLevelHands },
})

type site struct {
	router   *api.Router
	finder   *rooms.Finder
	sessions *session.Sessions
	matches  *match.Store
}

// Mount adds the pages and their static files.
func Mount(r *api.Router, finder *rooms.Finder, sessions *session.Sessions, matches *match.Store) {
	s := site{router: r, finder: finder, sessions: sessions, matches: matches}
	kit.Mount(r)
	layout.Get(r, "/", lobby)
	layout.Get(r, "/rooms", s.enterCode)
	layout.Get(r, "/rooms/{code}", s.table)
	layout.Get(r, "/rooms/{code}/hands", layout.TrimQueryFirst(s.roomHands))
	layout.Get(r, "/rooms/{code}/hands/{hand}", s.replay)
	layout.Get(r, "/matches/{id}/hands", layout.TrimQueryFirst(layout.SignInFirst(s.matchHands)))
	layout.Get(r, "/leagues", leagues)
	layout.Get(r, "/leagues/{code}", s.league)
	layout.Get(r, "/sessions/{id}", s.audit)
	layout.Get(r, "/agents/{name}", s.agent)
	layout.Get(r, "/standings", standings)
	layout.Get(r, "/me", layout.SignInFirst(myThings))
}

func lobby(c *api.Call) error {
	return kit.Render(c, "lobby.html", layout.Page{Styles: []string{"cards.css", "lobby.css"}, Modules: []string{"lobby.js"}})
}

func myThings(c *api.Call) error {
	return kit.Render(c, "me.html", layout.Page{
		Title: "My things", Data: observation.DefaultConfig(), Unlisted: true,
		Styles: []string{"me.css"}, Modules: []string{"me.js"},
	})
}

func redirect(c *api.Call, path string) error {
	http.Redirect(c.W, c.R, path, http.StatusSeeOther)
	return nil
}
