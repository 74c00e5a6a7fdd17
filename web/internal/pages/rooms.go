package pages

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/observation"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
)

// maxEcho bounds how much of a mistyped code is shown back.
const maxEcho = 200

// roomPage is the data for the templates of a table and of a replay.
type roomPage struct {
	Code, Name           string
	Blind, SignedIn      bool
	Hand, Previous, Next int64  // of a replay; 0 for none
	Match, Deal          string // links to the Room's match, and to a replay's deal there; empty for none
}

func (s site) table(c *api.Call) error {
	view, err := s.view(c)
	if err != nil {
		return unknownCode(c, c.Path("code"), err)
	}
	page := pageOf(c, view)
	if err := s.linkToMatch(c, &page); err != nil {
		return err
	}
	return kit.Render(c, "table.html", layout.Page{
		Title: page.Name, Data: page, Wide: true, Unlisted: unlisted(view),
		Styles: []string{"cards.css", "felt.css", "table.css"}, Modules: []string{"table.js"},
	})
}

func (s site) replay(c *api.Call) error {
	view, err := s.view(c)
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
		Title: fmt.Sprintf("Hand %d · %s", hand, page.Name), Data: page, Wide: true, Unlisted: unlisted(view),
		Styles: []string{"cards.css", "felt.css", "table.css", "attempt.css"}, Modules: []string{"replay.js"},
	})
}

func (s site) view(c *api.Call) (observation.Room, error) {
	room, err := s.finder.Find(c, c.Path("code"))
	if err != nil {
		return observation.Room{}, err
	}
	return room.View(c.Context())
}

func pageOf(c *api.Call, view observation.Room) roomPage {
	return roomPage{
		Code: view.Code, Name: cmp.Or(view.Config.Name, "Room "+view.Code),
		Blind: view.Environment.Blind, SignedIn: c.Caller.Owner != 0,
	}
}

func unlisted(view observation.Room) bool { return view.Config.Visibility != "listed" }

func noSuchHand(c *api.Call, code string, last int64) error {
	notice := layout.Notice{
		Title: "No such hand yet", Text: "A hand can be replayed once it is over, and none is over in this Room.",
		Links: []layout.Link{{Label: "Go to the table", URL: "/rooms/" + code}},
	}
	if last > 0 {
		notice.Text = fmt.Sprintf("A hand can be replayed once it is over. In this Room, hands 1 to %d are.", last)
		notice.Links = append(notice.Links, layout.Link{Label: "Replay the latest", URL: fmt.Sprintf("/rooms/%s/hands/%d", code, last)})
	}
	return layout.Tell(c, http.StatusNotFound, notice)
}

// unknownCode shows a hint for a code that finds no Room, and passes any other error on.
func unknownCode(c *api.Call, typed string, err error) error {
	if !problem.Is(err, problem.NotFound) {
		return err
	}
	_ = c.Failed(err) // this sets the status; the page has its own message
	typed = fmt.Sprintf("%.*s", maxEcho, strings.ToValidUTF8(typed, "?"))
	return kit.Render(c, "lost.html", layout.Page{
		Title: "No Room has that code", Data: struct{ Typed, Hint string }{typed, hint(typed)},
		Unlisted: true, Styles: []string{"lobby.css"},
	})
}

// hint says what is wrong with a code. It suggests no near miss: that would give away unlisted Rooms.
func hint(typed string) string {
	const length = 8
	code, wellFormed := wire.ParseRoomCode(typed)
	if wellFormed {
		return "It has the shape of a code, so one character may be off. Check it with whoever gave it to you."
	}
	for _, r := range code {
		if _, allowed := wire.ParseRoomCode(strings.Repeat(string(r), length)); !allowed {
			return fmt.Sprintf("A code never has “%c” in it. It is %d letters and digits.", r, length)
		}
	}
	return fmt.Sprintf("A code has %d letters and digits, and this one has %d.", length, len(code))
}
