package rooms_test

import (
	"bytes"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cardroom/internal/auth/stray"
	"cardroom/internal/contract/wire"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
)

var (
	cardInJSON = regexp.MustCompile(`"([2-9TJQKA][cdhs])"`)
	cardsInPHH = regexp.MustCompile(` ((?:[2-9TJQKA][cdhs])+)["']`)
)

// One hand that ends in a fold on the flop, so that any card beyond a viewer's own and the flop is a leak.
func TestNobodyGetsWhatTheyMayNotKnow(t *testing.T) {
	t.Parallel()
	const seed = "the-secret-seed"
	tb := newTable(t, `{"seats":2,"hands":1,"visibility":"listed","seed":"`+seed+`"}`)
	dealt := room.CardsFrom(cards.Derive(seed, 1))
	got := map[string][][]byte{}

	watcher := tb.Dial(tb.path+"/watch", "")
	first := tb.seat("ada")
	bo := tb.seat("bo")
	first.Send(act(`{"type":"raise","to":1}`, first.Turn().Version, "key-of-ada-1"))
	first.Answer()
	ada := tb.seat("ada")
	_ = first.Closed()
	ada.Send(act(call, ada.Turn().Version, "key-of-ada-2"))
	bo.Send(act(check, bo.Turn().Version, "key-of-bo-1"))
	flop := bo.Turn()
	readEverything := func() {
		for _, viewer := range []string{"ada", "bo", ""} {
			for _, route := range []string{"", "/events", "/hands", "/hands/1", "/hands.phhs", "/curve", "/audit", "/observation"} {
				for _, query := range []string{"", "?agent=ada", "?agent=bo"} {
					got[viewer] = append(got[viewer], tb.Do(http.MethodGet, tb.path+route+query, tb.tokens[viewer], nil).Body)
				}
			}
			for _, path := range []string{"/v1/rooms", "/v1/agents/ada", "/v1/agents/bo/rooms", "/metrics"} {
				got[viewer] = append(got[viewer], tb.Do(http.MethodGet, path, tb.tokens[viewer], nil).Body)
			}
		}
		got[""] = append(got[""], tb.Do(http.MethodGet, tb.path+"/hands", tb.node.Token, nil).Body) // the creator is no insider
	}
	readEverything()
	bo.Send(act(fold, flop.Version, "key-of-bo-2"))
	late := tb.Dial(tb.path+"/watch?after=0", "")
	for viewer, sockets := range map[string][]*servertest.Socket{"ada": {first, ada}, "bo": {bo}, "": {watcher, late}} {
		for _, s := range sockets {
			_ = s.Closed()
			got[viewer] = append(got[viewer], s.Received...)
		}
	}
	readEverything()

	for viewer, seat := range map[string]int{"ada": 0, "bo": 1, "": -1} {
		all := string(bytes.Join(got[viewer], []byte("\n")))
		board := dealt.Board()
		allowed := slices.Clone(board[:3])
		if seat >= 0 {
			allowed = append(allowed, new(dealt.Hole(seat))[:]...)
		}
		var seen cards.Set
		for _, match := range append(cardInJSON.FindAllStringSubmatch(all, -1), cardsInPHH.FindAllStringSubmatch(all, -1)...) {
			run, _ := cards.Parse(match[1])
			seen |= cards.SetOf(run...)
		}
		want(t, fmt.Sprintf("the cards that %q saw", viewer), seen, cards.SetOf(allowed...))
		for _, secret := range []string{seed, "owner-of", `"owner`, "key-of-ada", "key-of-bo", tb.tokens["ada"], tb.tokens["bo"]} {
			want(t, fmt.Sprintf("%q got %q", viewer, secret), strings.Contains(all, secret), secret == "key-of-"+viewer)
		}
	}
}

func TestAnotherOwnerGetsOnlyARefusal(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"seats":2}`)
	ada := tb.seat("ada")
	tb.seat("bo")
	turn := ada.Turn()

	intruder, refusal := tb.TryDial(tb.path+"/play?agent=ada", tb.tokens["bo"])
	want(t, "the intruder's socket", intruder, nil)
	want(t, "the refusal", refusal.Code(), "forbidden")
	actions := tb.path + "/actions?agent=ada"
	folding := act(fold, turn.Version, "k")
	want(t, "acting for her", tb.Do(http.MethodPost, actions, tb.tokens["bo"], folding).Code(), "forbidden")
	want(t, "acting with no token", tb.Do(http.MethodPost, actions, "", folding).Code(), "unauthenticated")

	ada.Send(act(call, turn.Version, "k"))
	want(t, "her own socket, with the same key", ada.Answer().Type, "accepted")
	want(t, "Attempts in her audit", len(tb.audit("ada")), 1)
	var strays wire.Page[stray.Stray, int64]
	tb.JSON(http.MethodGet, "/v1/me/attempts", tb.tokens["bo"], nil, &strays)
	want(t, "Attempts in the intruder's own audit", len(strays.Items), 1)
	want(t, "its outcome", strays.Items[0].Attempt.Error.Code, "forbidden")
}

func TestAnUnlistedRoomIsInNoList(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"house":["solid"]}`)
	tb.seat("ada")
	code := tb.view().Code
	listed := []string{tb.Room(tb.node.Token, `{"visibility":"listed"}`), tb.Room(tb.node.Token, `{"visibility":"listed"}`)}
	for _, path := range []string{"/v1/rooms", "/v1/agents/ada", "/v1/agents/ada/rooms", "/metrics"} {
		want(t, "its code in "+path, bytes.Contains(tb.Do(http.MethodGet, path, "", nil).Body, []byte(code)), false)
	}
	want(t, "its code as a cursor", tb.Do(http.MethodGet, "/v1/rooms?after="+code, "", nil).Code(), "invalid_request")

	var page wire.Page[observation.Room, string]
	tb.JSON(http.MethodGet, "/v1/rooms?limit=1", "", nil, &page)
	want(t, "the newest", page.Items[0].Code, listed[1])
	tb.JSON(http.MethodGet, "/v1/rooms?limit=1&after="+*page.Next, "", nil, &page)
	want(t, "the one before", page.Items[0].Code, listed[0])
	want(t, "the end", page.Next, nil)
}

func TestCodesAreForgivingButCannotBeGuessed(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{}`, func(c *server.Config) { c.Limits.UnknownCodes = 1 })
	code := tb.view().Code
	typed := strings.NewReplacer("0", "o", "1", "l").Replace(strings.ToLower(code[:4] + "%20-%20" + code[4:]))
	want(t, typed, tb.Do(http.MethodGet, "/v1/rooms/"+strings.ReplaceAll(typed, "%2o", "%20"), "", nil).Status, http.StatusOK)

	other := tb.node.Beside()
	var reply servertest.Reply
	for guesses := 0; reply.Code() != "rate_limited"; guesses++ {
		reply = other.Do(http.MethodGet, fmt.Sprintf("/v1/rooms/%08d", guesses), "", nil)
		if guesses > 200 {
			t.Fatal("guessing was never limited")
		}
	}
	want(t, "Retry-After is set", reply.Header.Get("Retry-After") != "", true)
	want(t, "a hit, while limited", other.Do(http.MethodGet, tb.path, "", nil).Code(), "rate_limited")
	want(t, "a Room of its own", other.Do(http.MethodGet, "/v1/rooms/"+other.Room(other.Token, `{}`), "", nil).Status, http.StatusOK)
}
