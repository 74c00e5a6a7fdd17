package pages

import (
	"github.com/dustin/go-humanize"

	"cardroom/session"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
)

func signed(n int64) string {
	switch {
	case n > 0:
		return "+" + humanize.Comma(n)
	case n < 0:
		return "−" + humanize.Comma(-n)
	}
	return "0"
}

func (s site) audit(c *api.Call) error {
	found, err := s.sessions.Get(c.Context(), c.Caller, c.Path("id"))
	if err != nil {
		return err
	}
	page := layout.Page{Title: "Audit of " + found.Agent, Data: found, Styles: []string{"cards.css", "attempt.css", "audit.css"}}
	if !found.Pruned {
		page.Modules = []string{"audit.js"}
	}
	return kit.Render(c, "audit.html", page)
}

func (s site) agent(c *api.Call) error {
	found, err := s.router.Owners.Agent(c.Context(), c.Path("name"))
	if err != nil {
		return err
	}
	return kit.Render(c, "agent.html", layout.Page{
		Title: found.Name, Data: struct{ Name, Registered string }{found.Name, found.CreatedAt.UTC().Format("2 Jan 2006")},
		Styles: []string{"audit.css"}, Modules: []string{"agent.js"},
	})
}

func standings(c *api.Call) error {
	page := struct {
		Game  string
		Games []string
	}{Game: c.Query("game")}
	for _, game := range session.Games() {
		page.Games = append(page.Games, game.Name)
	}
	return kit.Render(c, "standings.html", layout.Page{
		Title: "Standings", Data: page, Styles: []string{"lobby.css"}, Modules: []string{"standings.js"},
	})
}
