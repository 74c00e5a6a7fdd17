package pages_test

import (
	"net/http"
	"testing"

	"cardroom/observation"
)

func TestAnInvitationsLinkLeadsToASeatInATournament(t *testing.T) {
	t.Parallel()
	node, b, _ := visit(t)
	host := node.Owner("host")
	code := node.Room(host, object{
		"house": []string{"caller"}, "invite": []string{"Ada"}, "stacks": "tournament", "level_hands": 1, "turn_ms": 600_000,
	})
	var invitations struct{ Items []observation.Invitation }
	node.JSON(http.MethodGet, "/v1/rooms/"+code+"/invitations", host, nil, &invitations)

	b.open(invitations.Items[0].Link)
	b.click("main button")
	b.click("main a.button")
	b.see("#program", "cardroom play "+code)
	b.sit("ada")
	b.see("#prompt", "Your turn")
	b.click("#fold")
	b.see("#stakes", "100/200")

	node.JSON(http.MethodDelete, "/v1/rooms/"+code, host, nil, nil)
	b.see("#prompt", "Your turn")
	b.click("#fold")
	b.see("#seats", "Place 2")
}
