package pages_test

import (
	"net/http"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/server/servertest"
	"cardroom/session"
)

func TestAGuestIsAskedBeforeSittingInASeededRoom(t *testing.T) {
	t.Parallel()
	node, b, _ := visit(t)
	code := node.Room(node.Owner("host"), object{"house": []string{"caller"}, "seed": "known", "turn_ms": 600_000})
	b.open(node.URL + "/rooms/" + code)
	b.see("#sit-seat", "Any")
	b.see("#sit", "can work out every card")
	b.until(`!document.querySelector("#sit").checkValidity()`)
	b.click("#accept-known-seed")
	b.click("#sit button")
	b.see("#prompt", "Your turn")
}

func TestAnOwnerPublishesAndWithdrawsASession(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	var ended struct{ ID string }
	node.JSON(http.MethodPost, "/v1/sessions", token, object{"agent": "ada", "game": "holdem"}, &ended)
	node.JSON(http.MethodDelete, "/v1/sessions/"+ended.ID, token, nil, nil)
	page := node.URL + "/sessions/" + ended.ID

	b.open(page)
	b.click("#disclosure button")
	b.see("#disclosure button", "Withdraw")
	stranger := newBrowser(t)
	stranger.open(page)
	stranger.see("#environment", "Seed's value")

	b.click("#disclosure button")
	b.see("#disclosure button", "Publish")
	stranger.open(page)
	stranger.see("#verify", "Only its Owner's copy verifies")
	stranger.until(`!document.querySelector("#disclosure button") && !document.body.innerText.includes("Seed's value")`)
}

func TestThePageOfAPrunedSessionSaysSo(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("owner", "ada")
	var ended struct{ ID string }
	node.JSON(http.MethodPost, "/v1/sessions", token, object{"agent": "ada", "game": "holdem"}, &ended)
	node.JSON(http.MethodDelete, "/v1/sessions/"+ended.ID, token, nil, nil)
	pool, err := pgxpool.New(t.Context(), node.Config.Store.DatabaseURL)
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	if _, err := session.Prune(t.Context(), pool, 0, false); err != nil {
		t.Fatal(err)
	}
	b := newBrowser(t)
	b.open(node.URL + "/sessions/" + ended.ID)
	b.see("#pruned", "has been pruned")
	b.until(`!document.querySelector("#evidence")`)
}
