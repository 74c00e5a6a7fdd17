package pages_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

func TestAReplaysLinkKeepsItsStep(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	code := node.Room(node.Token, object{"seats": 2, "house": []string{"caller", "caller"}, "hands": 1})
	path := "/rooms/" + code + "/hands/1"
	testenv.Eventually(t, "the hand to end", func() bool { return node.Do(http.MethodGet, path, "", nil).Status == http.StatusOK })
	b := newBrowser(t)
	b.open(node.URL + path + "#step-3")
	b.see("#position", "3 of ")
	b.doubleClick(`[data-key="ArrowRight"]`)
	b.see("#position", "5 of ")
	b.until(`location.hash === "#step-5"`)

	// The link is the step's own, even before the address has caught up with it.
	copied := eval[string](b, `new Promise((resolve) => {
		navigator.clipboard.writeText = async (text) => resolve(text);
		for (let i = 0; i < 2; i++) document.querySelector("[data-key=ArrowRight]").click();
		document.querySelector("#share button").click();
	})`)
	if want := node.URL + path + "#step-7"; copied != want {
		t.Errorf("copied %s, want %s", copied, want)
	}
	b.press(kb.Home)
	b.until(`location.hash === "#step-1"`)
	eval[any](b, `location.hash = "#step-999"`)
	b.see(".place.winner", "Wins")
	b.until(`location.hash === "#step-" + parseInt(position.textContent)`)
}
