package rooms_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/hub"
	"cardroom/internal/measure/report"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

// sit asks for a seat over HTTP, and returns the error's code.
func (tb *table) sit(token, agent string) string {
	tb.t.Helper()
	return tb.Do(http.MethodPost, tb.path+"/seats", token, map[string]any{"agent": agent, "accept_known_seed": true}).Code()
}

func (tb *table) asHost(method, route string, body any) servertest.Reply {
	tb.t.Helper()
	return tb.Do(method, tb.path+route, tb.node.Token, body)
}

func (tb *table) invitations() []observation.Invitation {
	tb.t.Helper()
	var all struct{ Items []observation.Invitation }
	tb.JSON(http.MethodGet, tb.path+"/invitations", tb.node.Token, nil, &all)
	return all.Items
}

func (tb *table) accept(token, link string) string {
	tb.t.Helper()
	return tb.Do(http.MethodPost, "/v1/invitations/accept", token, map[string]string{"link": link}).Code()
}

func TestAnInvitationReachesOnlyTheOwnerWhoIsMeant(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"invited":["ADA","cy","mine"],"invite":["Dí Öz"]}`)
	all := tb.invitations()
	want(t, "the invitation of an Agent", all[0], observation.Invitation{Name: "ADA", Accepted: true})
	want(t, "a private name in the public view", strings.Contains(string(tb.Do(http.MethodGet, tb.path, "", nil).Body), "Öz"), false)

	squatter := tb.tokens["bo"]
	tb.Agents(squatter, "cy")
	want(t, "whoever registers the name", tb.sit(squatter, "cy"), "forbidden")

	meant := tb.node.Owner("meant")
	want(t, "the host's own link", tb.accept(tb.node.Token, all[1].Link), "forbidden")
	want(t, "a link cut short", tb.accept(meant, all[1].Link[:len(all[1].Link)-1]), "not_found")
	want(t, "no link", tb.accept(meant, " "), "invalid_request")
	want(t, "a link as mail passes it on", tb.accept(meant, " <"+strings.ToLower(all[1].Link)+">.\n"), "")
	want(t, "the same again", tb.accept(meant, all[1].Link+"?utm_source=mail"), "")
	want(t, "a link that is taken", tb.accept(squatter, all[1].Link), "forbidden")
	want(t, "a second link", tb.accept(meant, all[3].Link), "forbidden")
	want(t, "an accepted invitation", tb.invitations()[1], observation.Invitation{Name: "cy", Accepted: true})

	tb.Agents(meant, "cy-really")
	tb.Agents(tb.node.Token, "mine", "not-listed")
	want(t, "the Owner who accepted", tb.sit(meant, "cy-really"), "")
	want(t, "the named Agent", tb.sit(tb.tokens["ada"], "ada"), "")
	want(t, "a name that the host registered", tb.sit(tb.node.Token, "mine"), "")
	want(t, "another of the host's", tb.sit(tb.node.Token, "not-listed"), "forbidden")

	want(t, "hands while one invitation is open", tb.view().Hand, 0)
	want(t, "withdrawing a wrong name", tb.asHost(http.MethodDelete, "/invitations?name=Di", nil).Code(), "not_found")
	want(t, "withdrawing", tb.asHost(http.MethodDelete, "/invitations?name=D%C3%AD+%C3%96z", nil).Code(), "")
	want(t, "hands once none is", tb.view().Hand, 1)
	want(t, "a withdrawn link", tb.accept(squatter, all[3].Link), "not_found")
}

func TestARoomWaitsForAllItsInvitationsOrUntilItIsFull(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"house":["caller"],"invited":["ada","bo"]}`)
	tb.seat("ada")
	want(t, "hands with one guest", tb.view().Hand, 0)
	want(t, "the first hand of the second", tb.seat("bo").Until("cards", func(m message) bool { return len(m.Hole) > 0 }).Hand, 1)

	tb.path = "/v1/rooms/" + tb.Room(tb.node.Token, `{"seats":2,"house":["caller"],"invited":["ada","bo"]}`)
	want(t, "the first hand at a full table", tb.seat("ada").Turn().Hand, 1)
}

func TestInvitationsHaveLimits(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"invitation_only":true}`)
	names := make([]string, 500)
	for i := range names {
		names[i] = fmt.Sprint("guest ", i)
	}
	for _, c := range []struct {
		names []string
		code  string
	}{
		{nil, "invalid_request"}, {[]string{"a", "two\nlines"}, "invalid_request"},
		{names, ""}, {[]string{" Guest 1 "}, ""}, {[]string{"one more"}, "limit_reached"},
	} {
		want(t, fmt.Sprint(len(c.names), " names"), tb.asHost(http.MethodPost, "/invitations", map[string]any{"names": c.names}).Code(), c.code)
	}
	want(t, "invitations", len(tb.invitations()), 500)
	tb.path = "/v1/rooms/" + tb.Room(tb.node.Token, `{}`)
	want(t, "inviting to an open Room", tb.asHost(http.MethodPost, "/invitations", `{"names":["a"]}`).Code(), "invalid_request")
}

func TestTheCreatorStartsTheRoom(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"start":"host"}`)
	tb.seat("ada")
	want(t, "starting with one player", tb.asHost(http.MethodPost, "/start", nil).Code(), "invalid_request")
	tb.seat("bo")
	want(t, "a guest's start", tb.Do(http.MethodPost, tb.path+"/start", tb.tokens["bo"], nil).Code(), "forbidden")
	want(t, "hands before the start", tb.view().Hand, 0)
	for range 2 {
		want(t, "starting", tb.asHost(http.MethodPost, "/start", nil).Code(), "")
		want(t, "hands", tb.view().Hand, 1)
	}

	tb.path = "/v1/rooms/" + tb.Room(tb.node.Token, `{"min_players":4,"invited":["ada","bo","cy"]}`)
	ada := tb.seat("ada")
	tb.seat("bo")
	want(t, "starting early", tb.asHost(http.MethodPost, "/start", nil).Code(), "")
	tb.node.Restart()
	_ = ada.CloseNow()
	want(t, "the hand after a restart", tb.seat("ada").Turn().Hand, 1)
}

func TestARemovedPlayerFinishesItsHandAndStaysInTheResults(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"seats":2,"stacks":"carry","hands":9}`)
	ada := tb.seat("ada")
	tb.seat("bo")
	turn := ada.Turn()
	want(t, "a guest removing another", tb.Do(http.MethodDelete, tb.path+"/seats?agent=ada", tb.tokens["bo"], nil).Code(), "forbidden")
	want(t, "removing nobody", tb.asHost(http.MethodDelete, "/seats?agent=nobody", nil).Code(), "not_found")
	want(t, "removing", tb.asHost(http.MethodDelete, "/seats?agent=ADA", nil).Status, http.StatusNoContent)
	want(t, "asking to stay", tb.sit(tb.tokens["ada"], "ada"), "")
	ada.Send(act(fold, turn.Version, "k"))
	want(t, "her own action", ada.Answer().Type, "accepted")
	want(t, "her close code", ada.Closed().Code, 1000)
	view := tb.view()
	want(t, "the results", fmt.Sprint(len(view.Seats), view.Departed), "1 [{ada -50}]")
	var derived report.Report
	tb.JSON(http.MethodGet, tb.path+"/report?agent=ada", "", nil, &derived)
	want(t, "her net in the Report", derived.Players[0].Winnings.Net, -50)
	want(t, "runs that she abandoned", derived.Players[0].Runs.Abandoned, 0)

	tb.node.Restart()
	tb.seat("ada")
	view = tb.view()
	want(t, "her net, and the departed", fmt.Sprint(view.Seats[0].Net, view.Seats[0].Stack+view.Seats[0].Bet, view.Departed), "-50 9950 []")
	tb.JSON(http.MethodGet, tb.path+"/report", "", nil, &derived)
	for _, check := range derived.Checks {
		want(t, fmt.Sprint(check), check.Status == "fail", false)
	}
	tb.wantVerified()
}

func TestAnOwnerGetsOneSeatUnlessTheRoomAllowsMore(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"start":"host"}`)
	guest := tb.tokens["bo"]
	tb.Agents(guest, "cy", "di")
	tb.Agents(tb.node.Token, "host-1", "host-2")
	want(t, "the first", tb.sit(guest, "bo"), "")
	want(t, "the second", tb.sit(guest, "cy"), "forbidden")
	want(t, "the creator's", tb.sit(tb.node.Token, "host-1")+tb.sit(tb.node.Token, "host-2"), "")
	tb.as("bo", http.MethodDelete, "/seats", nil)
	want(t, "the second in place of the first", tb.sit(guest, "cy"), "")

	tb.path = "/v1/rooms/" + tb.Room(tb.node.Token, `{"seats_per_owner":2}`)
	want(t, "three, where two may", fmt.Sprint([]string{tb.sit(guest, "bo"), tb.sit(guest, "cy"), tb.sit(guest, "di")}), "[  forbidden]")
}

func TestATournamentPlaysToOneWinner(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"stacks":"tournament","level_hands":2,"stack":1000,"house":["caller"],"invited":["ada","bo"],"seed":"s"}`)
	ada := tb.seat("ada")
	tb.seat("bo")
	want(t, "the first level", *ada.Turn().Tournament, observation.Level{Level: 1, LastHand: 2})
	want(t, "removing a seat", tb.asHost(http.MethodDelete, "/seats?agent=bo", nil).Code(), "forbidden")
	want(t, "leaving", tb.as("bo", http.MethodDelete, "/seats", nil).Code(), "")

	tb.node.Restart()
	want(t, "leaving again", tb.as("bo", http.MethodDelete, "/seats", nil).Code(), "")
	<-playOut(t, tb.seat("ada"), func(m message) string {
		if m.BigBlind != 100<<((m.Hand-1)/2) && m.BigBlind != 6000 {
			t.Errorf("hand %d has a big blind of %d", m.Hand, m.BigBlind)
		}
		return passive(m)
	})
	view := tb.view()
	want(t, "places", len(view.Places), 3)
	want(t, "the winner's chips", view.Places[0].Stack, 3000)
	want(t, "the blinds rose", view.BigBlind > view.Config.BigBlind, true)
	events := tb.events()
	want(t, "the last event's places", fmt.Sprint(events[len(events)-1].Places), fmt.Sprint(view.Places))
	want(t, "the Report", tb.Do(http.MethodGet, tb.path+"/report", "", nil).Status, http.StatusOK)
	tb.wantVerified()
}

// wantVerified replays every stored Room from its first Transition.
func (tb *table) wantVerified() {
	tb.t.Helper()
	pool, err := pgxpool.New(tb.t.Context(), tb.node.Config.Store.DatabaseURL)
	want(tb.t, "connecting", err, nil)
	defer pool.Close()
	for verdict, err := range hub.VerifyStored(tb.t.Context(), pool, func(int) {}) {
		want(tb.t, "verifying", err, nil)
		want(tb.t, "the fault of "+verdict.Code, verdict.Fault, "")
	}
}

func TestOnlyANameThatWasNeverUsedCanBeGivenUp(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"invited":["ada","bo"]}`)
	other := tb.node.Beside()
	tb.seat("ada")
	want(t, "retiring one that has sat", tb.Do(http.MethodDelete, "/v1/agents/ada", tb.tokens["ada"], nil).Code(), "forbidden")

	var limited struct{ Token string }
	tb.JSON(http.MethodPost, "/v1/me/tokens", tb.tokens["bo"], `{"name":"t","agent":"bo"}`, &limited)
	other.JSON(http.MethodGet, "/v1/agents/bo", "", nil, nil)
	want(t, "retiring with its own token", tb.Do(http.MethodDelete, "/v1/agents/bo", limited.Token, nil).Code(), "forbidden")
	want(t, "retiring", tb.Do(http.MethodDelete, "/v1/agents/BO", tb.tokens["bo"], nil).Status, http.StatusNoContent)
	want(t, "its token", tb.Do(http.MethodGet, "/v1/me", limited.Token, nil).Code(), "unauthenticated")
	stale := other.Do(http.MethodPost, "/v1/sessions", tb.tokens["bo"], `{"agent":"bo","game":"blackjack"}`)
	want(t, "a Session on a node that may not know yet", stale.Code() != "", true)
	testenv.Eventually(t, "the other node to forget it", func() bool {
		return other.Do(http.MethodGet, "/v1/agents/bo", "", nil).Code() == "not_found"
	})

	tb.Agents(tb.tokens["ada"], "bo")
	tb.Agents(tb.tokens["bo"], "bob")
	want(t, "the name's next Owner", tb.sit(tb.tokens["ada"], "bo"), "forbidden")
	want(t, "the invited Owner", tb.sit(tb.tokens["bo"], "bob"), "")

	tb.path = "/v1/rooms/" + tb.Room(tb.node.Token, `{}`)
	want(t, "sitting under the name", tb.sit(tb.tokens["ada"], "bo"), "")
	want(t, "leaving under it", tb.Do(http.MethodDelete, tb.path+"/seats?agent=bo", tb.tokens["ada"], nil).Code(), "")
}
