package pages

import (
	"fmt"
	"strings"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
)

// maxEcho bounds how much of a mistyped code is shown back.
const maxEcho = 200

// codeKind is the codes of Rooms, or those of leagues.
type codeKind struct {
	noun   string
	length int
	parse  func(typed string) (code string, ok bool)
}

var (
	roomCodes   = codeKind{noun: "Room", length: wire.RoomCodeLength, parse: wire.ParseRoomCode}
	leagueCodes = codeKind{noun: "league", length: wire.LeagueCodeLength, parse: wire.ParseLeagueCode}
)

// unknownCode shows a hint for a code that finds no Room, and passes any other error on.
func unknownCode(c *api.Call, typed string, err error) error { return roomCodes.unknown(c, typed, err) }

func (k codeKind) unknown(c *api.Call, typed string, err error) error {
	if !problem.Is(err, problem.NotFound) {
		return err
	}
	_ = c.Failed(err) // this sets the status; the page has its own message
	typed = fmt.Sprintf("%.*s", maxEcho, strings.ToValidUTF8(typed, "?"))
	title := "No " + k.noun + " has that code"
	return kit.Render(c, "lost.html", layout.Page{
		Title: title, Data: struct{ Title, Typed, Hint string }{title, typed, k.hint(typed)},
		Unlisted: true, Styles: []string{"lobby.css"},
	})
}

// hint says what is wrong with a code. It suggests no near miss: that would give away what is unlisted.
func (k codeKind) hint(typed string) string {
	code, wellFormed := k.parse(typed)
	if wellFormed {
		return "It has the shape of a code, so one character may be off. Check it with whoever gave it to you."
	}
	for _, r := range code {
		if _, allowed := k.parse(strings.Repeat(string(r), k.length)); !allowed {
			return fmt.Sprintf("A code never has “%c” in it. It is %d letters and digits.", r, k.length)
		}
	}
	return fmt.Sprintf("A Room's code has %d letters and digits, a league's has %d, and this one has %d.",
		wire.RoomCodeLength, wire.LeagueCodeLength, len(code))
}
