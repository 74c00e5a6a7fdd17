package pages_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"cardroom/internal/auth/provider/providertest"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
)

const (
	ownerName   = "Augusta-King"
	awkwardName = `<img src=x> "Ada's" & 🃏 שלום`
	refusedKey  = "the-refused-key"
)

type object = map[string]any

// journey is one Owner's first visit, watched by a stranger.
type journey struct {
	t               *testing.T
	node            *servertest.Node
	owner, stranger *browser
	tap             *tap // the stranger's way to the node
	token, code     string
	hole, board     []string
}

func TestJourney(t *testing.T) {
	t.Parallel()
	provider := providertest.StartOIDC(t)
	provider.Next(providertest.Person{Subject: "1815", PreferredUsername: ownerName})
	j := &journey{t: t, node: servertest.Start(t, func(c *server.Config) {
		c.SignIn.OIDC = provider.Config
		c.SignIn.Allow = []string{"anyone"}
	})}
	j.tap = newTap(t, j.node.URL)
	j.owner = newBrowser(t)
	j.stranger = newBrowser(t)

	j.signIn()
	j.setUp()
	j.sitDown()
	j.playAndFoldOnTheRiver()
	j.replay()
	j.checkWhatTheStrangerGot()
	j.audit()
	j.signOut()
}

func (j *journey) signIn() {
	j.owner.open(j.node.URL)
	j.owner.see("#rooms", "No Room is listed")
	j.owner.click("#sign-in")
	j.owner.click(`a[href*="/signin/oidc"]`)
	j.owner.click(`nav a[href="/me"]`)
	j.owner.see("#owner", ownerName)
}

func (j *journey) setUp() {
	b := j.owner
	b.see("#agents", "No Agent yet")
	b.enter("#new-agent input", "ada"+kb.Enter)
	b.see("#agents a", "ada")

	b.enter("#new-token input", "<b>laptop</b>"+kb.Enter)
	b.see("#tokens td", "<b>laptop</b>")
	j.token = eval[string](b, `document.querySelector("#secrets code").textContent`)

	eval[any](b, `document.querySelector("#new-room [name=name]").value = %s`, awkwardName)
	b.click(`#new-room [value="caller"]`)
	b.enter("#new-room [name=seats]", "2")
	b.click("#new-room summary")
	b.enter("#new-room [name=hands]", "1")
	b.enter("#new-room [name=turn_ms]", "600"+kb.Enter)
	b.see("#rooms h3", awkwardName)
	b.see("#rooms .badge", "Unlisted")
	j.code = eval[string](b, `document.querySelector("#rooms code").textContent`)
	b.see("#rooms pre", "cardroom play "+j.code+" --server="+j.node.URL+" --agent=ada -- ")
}

func (j *journey) sitDown() {
	j.stranger.open(j.tap.URL)
	j.stranger.see("#rooms", "No Room is listed")
	j.stranger.enter("[name=code]", strings.ToLower(j.code[:4]+"-"+j.code[4:])+kb.Enter)
	j.stranger.see("h1", awkwardName)
	j.stranger.see(".felt .message", "Waiting for 1 more player")

	j.owner.click("#room-news a")
	j.owner.sit("ada")
	j.owner.see("#prompt", "Your turn")
	j.hole = j.owner.cards(".felt")
	if len(j.hole) != 2 {
		j.t.Fatalf("before the flop the player sees %v, want its own two cards", j.hole)
	}
	j.stranger.see(".place.acting", "ada")
	j.stranger.until(`document.querySelectorAll(".felt .card.back").length === 4`)
	j.stranger.until(`getComputedStyle(document.querySelector(".felt .card")).animationName === "none"`)
}

// The house player only ever calls, so the hand gets to the river, and no card is shown.
func (j *journey) playAndFoldOnTheRiver() {
	b := j.owner
	turnWith := func(board int) {
		b.until(`document.querySelector("#controls.turn") && document.querySelectorAll(".board .card").length === %s`, board)
	}
	b.enter("#amount", "300"+kb.Enter)
	turnWith(3)
	j.refuse("/v1/rooms/"+j.code, "?agent=ada", object{"type": "raise", "to": 1})
	b.click("#stay")
	turnWith(4)
	b.open(j.node.URL + "/rooms/" + j.code) // a reload keeps the seat
	turnWith(4)
	b.press("c")
	turnWith(5)
	j.board = b.cards(".board")
	b.click("#fold")

	for _, viewer := range []*browser{b, j.stranger} {
		viewer.see("#log", "ada raises to 300")
		viewer.see(".place.winner", "Wins 600")
		viewer.see("#status", "Finished")
		viewer.see("#seats", "−300")
		viewer.until(`document.querySelectorAll("#curve polyline").length === 2`)
	}
}

// refuse makes an Attempt that the rules reject, as the Owner's program might.
func (j *journey) refuse(path, query string, action object) {
	var seen struct{ Version int64 }
	j.node.JSON(http.MethodGet, path+"/observation"+query, j.token, nil, &seen)
	request := object{"action": action, "expected_version": seen.Version, "idempotency_key": refusedKey}
	if reply := j.node.Do(http.MethodPost, path+"/actions"+query, j.token, request); reply.Status != http.StatusUnprocessableEntity {
		j.t.Fatalf("%v got %d %s, want a rejection", action, reply.Status, reply.Body)
	}
}

func (j *journey) replay() {
	for viewer, own := range map[*browser][]string{j.owner: j.hole, j.stranger: nil} {
		viewer.click(`#log a[href$="/hands/1"]`)
		viewer.see("#position", "1 of ")
		j.wantCards(viewer, own)
		viewer.click("#play")
		viewer.until(`document.querySelector("#scrub").valueAsNumber >= 1`)
		viewer.press(kb.End)
		viewer.see(".place.winner", "Wins 600")
		j.wantCards(viewer, slices.Concat(j.board, own))
		viewer.press(kb.ArrowLeft)
		viewer.see("#log [aria-current]", "ada folds")
	}
	j.owner.see("#log .refused", "ada sent raise to 1")
	j.owner.see("#decisions .rejected", "amount_out_of_range")
	j.owner.see("#decisions .accepted .taken", "Raise to 200–10,000")
	j.stranger.see("#decisions", "Sign in")
}

func (j *journey) wantCards(viewer *browser, want []string) {
	j.t.Helper()
	if got := viewer.cards(".felt"); !slices.Equal(got, want) {
		j.t.Errorf("the replay shows %v, want %v", got, want)
	}
}

var anyCard = regexp.MustCompile(`\b[2-9TJQKA][shdc]\b`)

// Nobody knows the house's cards, so the check is that no card at all came but the board's.
func (j *journey) checkWhatTheStrangerGot() {
	received := j.tap.received()
	got := slices.Compact(slices.Sorted(slices.Values(anyCard.FindAllString(received, -1))))
	if want := slices.Sorted(slices.Values(j.board)); !slices.Equal(got, want) {
		j.t.Errorf("the stranger received the cards %v, want only the board %v", got, want)
	}
	if !strings.Contains(received, `"type":"events"`) {
		j.t.Error("the tap did not record the stranger's socket")
	}
	j.wantNoSecrets()
}

func (j *journey) wantNoSecrets() {
	for _, secret := range []string{ownerName, j.token, refusedKey} {
		if strings.Contains(j.tap.received(), secret) {
			j.t.Errorf("the stranger received %q", secret)
		}
	}
}

// sessionOnTheButton starts Sessions until one draws the first button for the Agent, and returns its id.
func (j *journey) sessionOnTheButton() string {
	for {
		var session struct{ ID string }
		j.node.JSON(http.MethodPost, "/v1/sessions", j.token, object{"agent": "ada", "game": "holdem"}, &session)
		var seen struct{ Round, Button int }
		j.node.JSON(http.MethodGet, "/v1/sessions/"+session.ID+"/observation", j.token, nil, &seen)
		if seen.Round == 1 && seen.Button == 0 {
			return session.ID
		}
		j.node.JSON(http.MethodDelete, "/v1/sessions/"+session.ID, j.token, nil, nil)
	}
}

func (j *journey) audit() {
	session := j.sessionOnTheButton()
	path := "/v1/sessions/" + session
	j.refuse(path, "", object{"type": "check"})
	var seen struct {
		Version int64
		Hole    []string
	}
	j.node.JSON(http.MethodGet, path+"/observation", j.token, nil, &seen)
	fold := object{"action": object{"type": "fold"}, "expected_version": seen.Version, "idempotency_key": "fold"}
	j.node.JSON(http.MethodPost, path+"/actions", j.token, fold, nil)

	for viewer, site := range map[*browser]string{j.owner: j.node.URL, j.stranger: j.tap.URL} {
		viewer.open(site + "/standings")
		viewer.click(`#ranks a[href="/agents/ada"]`)
		viewer.see("#rooms", "No listed Room")
		viewer.click(`#sessions a[href="/sessions/` + session + `"]`)
		viewer.see("#identity", "Simulation")
		viewer.see("#environment", "Seed's hash")
		viewer.see("#attempt-1.rejected", "action_not_legal")
		viewer.see("#attempt-1.rejected", "No Transition")
		viewer.see("#attempt-2.accepted", "Round 1 ends at −50")
		viewer.see("#balance polyline", "")
		if id := eval[string](viewer, `fetch(evidence.href).then((r) => r.json()).then((file) => file.session.id)`); id != session {
			j.t.Errorf("the evidence is of Session %q, want %q", id, session)
		}
	}
	if got := j.owner.cards("#attempt-1 .baize"); !slices.Equal(got, seen.Hole) {
		j.t.Errorf("the Owner's audit shows %v, want %v", got, seen.Hole)
	}
	if got := j.stranger.cards("#attempt-1 .baize"); len(got) > 0 {
		j.t.Errorf("the stranger's audit shows %v while the Session is active", got)
	}
	j.wantNoSecrets()
}

// An unlisted Room's page sends no referrer, which must not keep its forms from working.
func (j *journey) signOut() {
	j.owner.open(j.node.URL + "/rooms/" + j.code)
	j.owner.click("#sign-out button")
	j.owner.see("#sign-in", "Sign in")
}
