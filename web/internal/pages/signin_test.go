package pages_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"cardroom/internal/auth/provider/providertest"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

// finishedHand plays one hand between house players, and returns the path of its replay.
func finishedHand(t *testing.T, node *servertest.Node) string {
	code := node.Room(node.Token, object{"seats": 2, "house": []string{"caller", "caller"}, "hands": 1})
	replay := "/rooms/" + code + "/hands/1"
	testenv.Eventually(t, "the hand to end", func() bool { return node.Do(http.MethodGet, replay, "", nil).Status == http.StatusOK })
	return replay
}

func TestALinkToAStepIsKeptThroughTheLobbyAndAProvider(t *testing.T) {
	t.Parallel()
	provider := providertest.StartOIDC(t)
	node := servertest.Start(t, func(c *server.Config) {
		c.SignIn.OIDC = provider.Config
		c.SignIn.Allow = []string{"anyone"}
	})
	replay := node.URL + finishedHand(t, node)
	b := newBrowser(t)
	signInAndOut := func(backAt string) {
		t.Helper()
		b.click(`a[href*="/signin/oidc"]`)
		b.until(`location.href === %s && document.querySelector("#sign-out")`, backAt)
		b.doubleClick("#sign-out button")
		b.see("#sign-in", "")
	}

	b.open(node.URL)
	b.enter("[name=code]", replay+"#step-3."+kb.Enter)
	b.until(`location.href === %s && document.querySelector("[type=range]").value === "2"`, replay+"#step-3")
	b.click("[data-key=ArrowRight]")
	b.until(`location.hash === "#step-4"`)
	b.click("#sign-in")
	signInAndOut(replay + "#step-4")

	code := strings.Split(replay, "/")[4]
	asTyped := strings.Replace(replay, code, strings.ToLower(code[:4]+"-"+code[4:]), 1)
	b.open(asTyped + "/#step-2")
	b.click(`main a[href^="/signin"]`)
	signInAndOut(asTyped + "#step-2")

	b.open(node.URL + "/me#new-token")
	b.until(`location.search.includes("new-token")`)
	b.until(`new URL(document.querySelector("#sign-in").href).searchParams.get("next") === "/me#new-token"`)
	signInAndOut(node.URL + "/me#new-token")
}

func TestALinkArrivesHoweverItWasPasted(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("owner", "bot", "bot.")
	replay := finishedHand(t, node)
	room := "/rooms/" + node.Room(token, object{"invite": []string{"Ann"}})
	var invitations struct{ Items []observation.Invitation }
	node.JSON(http.MethodGet, "/v1"+room+"/invitations", token, nil, &invitations)
	var session, match struct{ ID string }
	node.JSON(http.MethodPost, "/v1/sessions", token, object{"agent": "bot", "game": "blackjack"}, &session)
	node.JSON(http.MethodPost, "/v1/matches", token, `{"entrants":[{"house":"caller"},{"house":"random"}],"hands":2}`, &match)
	var league struct{ Code string }
	node.JSON(http.MethodPost, "/v1/leagues", token, object{}, &league)
	invitation := strings.TrimPrefix(invitations.Items[0].Link, node.URL)

	arrives := func(from, want string) {
		t.Helper()
		at := from
		reply := node.Do(http.MethodGet, at, "", nil)
		for hops := 0; reply.Status == http.StatusSeeOther && hops < 6; hops++ {
			at = reply.Header.Get("Location")
			reply = node.Do(http.MethodGet, at, "", nil)
		}
		if at != want || reply.Status != http.StatusOK {
			t.Errorf("%s ends at %s with %d, want %s", from, at, reply.Status, want)
		}
	}
	pasted := func(text string) string { return "/rooms?code=" + url.QueryEscape(text) }
	for _, page := range []string{
		room, replay, invitation, "/leagues/" + league.Code, "/sessions/" + session.ID, "/agents/bot.", "/standings", room + "/report",
	} {
		for _, end := range []string{"", "/", ".", "/."} {
			arrives(page+end, page)
			for _, site := range []string{node.URL, "cards.example:8080", ""} {
				arrives(pasted(site+page+end), page)
			}
		}
	}
	private := "/matches/" + match.ID
	arrives(pasted("<"+node.URL+private+".>"), "/signin?next="+url.QueryEscape(private))
	arrives(pasted(strings.ToLower(league.Code)+"."), "/leagues/"+league.Code)
	arrives(pasted(strings.TrimPrefix(room, "/rooms/")+"/"), room)
	arrives(pasted(node.URL+"/v1"+room+"/events"), room)
	arrives(room+"/report/?policy=strict", room+"/report?policy=strict")
	arrives(room+"/report?policy=strict.", room+"/report?policy=strict")
	arrives(room+"/hands?agent=bot.&to=3.", room+"/hands?agent=bot.&to=3")
	arrives(room+"/hands?to=3&agent=bot.", room+"/hands?to=3&agent=bot.")
	arrives(private+"?deal=2.", "/signin?next="+url.QueryEscape(private+"?deal=2"))
	for _, text := range []string{"(%s).", "<%s>.", "%s!", "%s;", "Join us and/or watch at %s tonight", "[The cup](%s)", "Ann: %s"} {
		arrives(pasted(fmt.Sprintf(text, node.URL+replay)), replay)
	}
	for _, path := range []string{"//else.example/", "/nowhere/", pasted("https://a.example//else.example/"), pasted("/v1/me")} {
		if reply := node.Do(http.MethodGet, path, "", nil); reply.Status != http.StatusNotFound {
			t.Errorf("%s answers %d, and leads to %q", path, reply.Status, reply.Header.Get("Location"))
		}
	}
}

func TestAPageNeverActsAsAnOwnerWhoSignedInLater(t *testing.T) {
	t.Parallel()
	node, b, first := visit(t)
	b.expect("status of 401") // The plain forms are refused too.
	second := node.Owner(strings.Repeat("W", 40), "cy")
	tokens := []string{second, first}
	// switchOwner changes the cookie under the open page, as another tab would.
	switchOwner := func() {
		eval[any](b, `fetch("/signin", {method: "POST", body: new URLSearchParams({token: %s})}).then(() => null)`, tokens[0])
		tokens[0], tokens[1] = tokens[1], tokens[0]
	}
	const askedAgain = "You are now signed in as somebody else"
	code := node.Room(node.Token, object{"invite": []string{"Ann"}})
	open := node.Room(node.Token, object{"min_players": 3})

	b.open(node.URL + "/me")
	b.see("#owner", "Signed in as")
	b.enter("#new-agent input", "dee")
	switchOwner()
	b.press(kb.Enter)
	b.see("#new-agent [role=alert]", "signed in as somebody else")
	b.see("#rooms [role=alert]", "signed in as somebody else")
	if status := node.Do(http.MethodGet, "/v1/agents/dee", "", nil).Status; status != http.StatusNotFound {
		t.Errorf("the Agent was registered, and answers %d", status)
	}
	const sit = `import("/static/layout/api.js").then(({socketURL}) => new Promise((resolve) => {
		const socket = new WebSocket(socketURL("/v1/rooms/" + %s + "/play?agent=cy"));
		socket.onopen = socket.onerror = (event) => resolve(event.type);
	}))`
	if got := eval[string](b, sit, open); got != "error" {
		t.Errorf("the old page's socket for the new Owner's Agent gives %q", got)
	}
	b.click("#new-agent [role=alert] a")
	b.see("#owner", "WWW")
	if got := eval[string](b, sit, open); got != "open" {
		t.Errorf("the new page's socket gives %q", got)
	}
	if status := eval[int](b, `fetch("/v1/rooms", {method: "POST", body: "{}"}).then((r) => r.status)`); status != http.StatusUnauthorized {
		t.Errorf("a call that names no Owner answers %d", status)
	}

	var invitations struct{ Items []observation.Invitation }
	node.JSON(http.MethodGet, "/v1/rooms/"+code+"/invitations", node.Token, nil, &invitations)
	b.open(invitations.Items[0].Link)
	switchOwner()
	b.click("main button")
	b.see("h1", askedAgain)
	b.click("main a.button")
	b.see("main button", "Accept")

	b.open(consentURL(node.URL, commandLine, "http://127.0.0.1:1/callback"))
	switchOwner()
	b.click("[value=allow]")
	b.see("h1", askedAgain)
	b.fits("asked-again")
	b.click("main a.button")
	b.see("main dd", "WWW")
	b.fits("consent-long-name")

	switchOwner()
	b.click("#sign-out button")
	b.see("h1", askedAgain)
	b.see("#sign-out", "")
}

func TestAGuestIsToldToAskForALink(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	b := newBrowser(t)
	b.open(node.URL + "/me")
	b.see("main p", "Ask the host for a sign-in link")
	b.fits("sign-in")
	link, err := node.SignInLink(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	b.open(link + ".")
	b.see("#sign-out", "")
}
