package pages

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"

	"github.com/dustin/go-humanize"

	"cardroom/hub"
	"cardroom/observation"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
)

// roomPage is the data for the templates of a table and of a replay.
type roomPage struct {
	Code, Name           string
	League               string // the code of the one whose table this is
	Blind, SignedIn      bool
	Tournament, Host     bool   // Host is true of a viewer who runs the Room
	Hand, Previous, Next int64  // of a replay; 0 for none
	Match, Deal          string // links to the Room's match, and to a replay's deal there; empty for none
}

func (s site) table(c *api.Call) error {
	found, view, err := s.view(c)
	if err != nil {
		return unknownCode(c, c.Path("code"), err)
	}
	page := pageOf(c, view)
	if err := s.linkToMatch(c, &page); err != nil {
		return err
	}
	page.Tournament = view.Tournament != nil
	page.Host = found.IsRunBy(c.Caller) && view.Status != observation.Finished
	return kit.Render(c, "table.html", layout.Page{
		Title: page.Name, Data: page, Wide: true, Unlisted: unlisted(view),
		Styles: []string{"cards.css", "felt.css", "table.css", "host.css"}, Modules: []string{"table.js"},
	})
}

func (s site) replay(c *api.Call) error {
	_, view, err := s.view(c)
	if err != nil {
		return unknownCode(c, c.Path("code"), err)
	}
	last := view.Hand
	if view.ToAct != nil {
		last--
	}
	hand, err := strconv.ParseInt(c.Path("hand"), 10, 64)
	if err != nil || hand < 1 || hand > last {
		return noSuchHand(c, view.Code, last)
	}
	page := pageOf(c, view)
	page.Hand = hand
	page.Previous = hand - 1
	if hand < last {
		page.Next = hand + 1
	}
	if err := s.linkToMatch(c, &page); err != nil {
		return err
	}
	return kit.Render(c, "replay.html", layout.Page{
		Title: "Hand " + humanize.Comma(hand) + " · " + page.Name, Data: page, Wide: true, Unlisted: unlisted(view),
		Styles: []string{"cards.css", "felt.css", "table.css", "attempt.css"}, Modules: []string{"replay.js"},
	})
}

func (s site) view(c *api.Call) (*hub.Room, observation.Room, error) {
	room, err := s.finder.Find(c, c.Path("code"))
	if err != nil {
		return nil, observation.Room{}, err
	}
	view, err := room.View(c.Context())
	return room, view, err
}

func pageOf(c *api.Call, view observation.Room) roomPage {
	return roomPage{
		Code: view.Code, Name: roomName(view.Config, view.Code), League: view.League,
		Blind: view.Environment.Blind, SignedIn: c.Caller.Owner != 0,
	}
}

func roomName(config observation.Config, code string) string {
	return cmp.Or(config.Name, "Room "+code)
}

func unlisted(view observation.Room) bool { return view.Config.Visibility != "listed" }

func noSuchHand(c *api.Call, code string, last int64) error {
	notice := layout.Notice{
		Title: "No such hand yet", Text: "A hand can be replayed once it is over, and none is over in this Room.",
		Links: []layout.Link{{Label: "Go to the table", URL: "/rooms/" + code}},
	}
	if last > 0 {
		notice.Text = "A hand can be replayed once it is over. In this Room, hands 1 to " + humanize.Comma(last) + " are."
		notice.Links = append(notice.Links, layout.Link{Label: "Replay the latest", URL: fmt.Sprintf("/rooms/%s/hands/%d", code, last)})
	}
	return layout.Tell(c, http.StatusNotFound, notice)
}
