package pages_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cardroom/observation"
)

func TestAHostRunsATournamentFromItsPage(t *testing.T) {
	t.Parallel()
	node, b, _ := visit(t)
	b.open(node.URL + "/leagues")
	b.click("#host-tournament summary")
	b.click("#new-room [value=caller]")
	b.choose("#new-room [name=invitation_only]", "true")
	b.enter("#new-room [name=level_hands]", "2")
	b.click("#new-room summary")
	b.enter("#new-room [name=turn_ms]", "600")
	b.enter("#new-room [name=pace_ms]", "0")
	b.doubleClick("#new-room .primary")
	b.see("#starting", "once two players sit")
	code := eval[string](b, `document.querySelector("#stage").dataset.code`)
	path := "/v1/rooms/" + code
	b.enter("#inviting textarea", "Cy, Di, Ed")
	b.click("#inviting .primary")
	b.see("#inviting li:nth-child(3)", "Ed")
	b.confirm("#inviting li:nth-child(3)")
	b.until(`document.querySelectorAll("#inviting li").length === 2 && document.activeElement.closest("#inviting li")`)

	links := eval[[]string](b, `[...document.querySelectorAll("#inviting li [title]")].map((e) => e.title)`)
	var guest string
	for i, agent := range []string{longestAgent, "di"} {
		guest = node.Owner("owner of "+agent, agent)
		node.JSON(http.MethodPost, "/v1/invitations/accept", guest, object{"link": links[i]}, nil)
		node.JSON(http.MethodPost, path+"/seats", guest, object{"agent": agent}, nil)
	}
	for _, token := range []string{"", guest} {
		if page := string(node.Do(http.MethodGet, "/rooms/"+code, token, nil).Body); strings.Contains(page, `id="host"`) {
			t.Error("somebody else has the host's panel")
		}
	}
	b.see("#starting", "3 players seated")
	b.see("#inviting", "Accepted")
	b.fits("table-hosting")
	b.confirm("#removing li:first-child")
	b.see("#starting", "2 players seated")
	b.doubleClick("#starting button")
	b.see("#starting", "nobody can sit or be removed")
	b.until(`!document.querySelector("#removing button, #inviting button")`)
	b.see("#levels", "Level 2 begins at hand 3, with blinds 100/200.")

	b.confirm("#ending")
	b.see("#starting", "closes after this hand")
	node.JSON(http.MethodDelete, path+"/seats?agent=di", guest, nil, nil)
	b.see("#levels", "won, after 1 hand")
	b.see("#starting", "has ended")
}

func TestATournamentShowsThePlacesOfThoseWhoAreOut(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	// ada folds until one of the house players is out, and the table then waits for her.
	code := node.Room(token, object{
		"house": []string{"aggressor", "aggressor", "aggressor"}, "stacks": "tournament", "level_hands": 1000,
		"seed": "places", "turn_ms": 600_000,
	})
	path := "/v1/rooms/" + code
	node.JSON(http.MethodPost, path+"/seats", token, object{"agent": "ada"}, nil)
	var view observation.Room
	isOut := func(s observation.PublicSeat) bool { return s.Place != 0 }
	for !slices.ContainsFunc(view.Seats, isOut) {
		var seen observation.Observation
		node.JSON(http.MethodGet, path+"/observation?agent=ada&wait_ms=60000", token, nil, &seen)
		node.JSON(http.MethodGet, path, "", nil, &view)
		if !slices.ContainsFunc(view.Seats, isOut) {
			fold := object{"action": object{"type": "fold"}, "expected_version": seen.Version, "idempotency_key": fmt.Sprint(seen.Version)}
			node.JSON(http.MethodPost, path+"/actions?agent=ada", token, fold, nil)
		}
	}
	last := slices.MaxFunc(view.Seats, func(a, b observation.PublicSeat) int { return a.Place - b.Place })

	b.open(node.URL + "/rooms/" + code)
	b.see("#places tbody tr:first-child", "1 so far")
	b.see("#places tr", fmt.Sprint(last.Place, last.Agent, "Out"))
	b.see("#level", "Level 1")
	if last.Place < 3 {
		t.Errorf("the first of four to go has place %d", last.Place)
	}
	b.fits("table-tournament")
}

func TestAHostWhoPlaysIsTakenFromStartingToTheirTurn(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	code := node.Room(token, object{"seats": 2, "house": []string{"caller"}, "start": "host", "turn_ms": 600_000})
	b.do("size the window", chromedp.EmulateViewport(375, 553))
	b.open(node.URL + "/rooms/" + code)
	b.sit("ada")
	b.see("#starting", "2 players seated")
	b.until(`[...document.querySelectorAll("#removing .name")].map((e) => e.textContent).join() === "house:caller"`)
	b.click("#starting button")
	b.awaitTurn(0)
	b.until(`scrollY === 0 && document.activeElement.id === "controls"`)

	// A player who is removed plays its hand out.
	b.confirm("#removing")
	b.see("#removing", "Leaves after this hand")
	b.click("#fold")
	b.until(`!document.querySelector("#removing li")`)
}
