package pages

import (
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
)

// handsPage is the data for the list of a Room's or a match's hands.
type handsPage struct {
	Name     string // of the Room or the match
	Path     string // of its page, and of its routes under /v1
	Unit     string // what a range counts
	SignedIn bool
}

func (s site) roomHands(c *api.Call) error {
	room, err := s.finder.Find(c, c.Path("code"))
	if err != nil {
		return unknownCode(c, c.Path("code"), err)
	}
	name := roomName(room.Config(), room.Code())
	return renderHands(c, handsPage{Name: name, Path: "/rooms/" + room.Code(), Unit: "hand"})
}

func (s site) matchHands(c *api.Call) error {
	m, err := s.matches.Get(c.Context(), c.Caller, c.Path("id"))
	if err != nil {
		return err
	}
	return renderHands(c, handsPage{Name: "Match " + m.ID, Path: "/matches/" + m.ID, Unit: "deal"})
}

func renderHands(c *api.Call, page handsPage) error {
	page.SignedIn = c.Caller.Owner != 0
	return kit.Render(c, "hands.html", layout.Page{
		Title: "Hands · " + page.Name, Data: page, Unlisted: true,
		Styles: []string{"cards.css", "handlist.css", "hands.css"}, Modules: []string{"hands.js"},
	})
}
