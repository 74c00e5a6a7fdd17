package server_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/remote"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

func invitationsOf(n *node, path, host string) []observation.Invitation {
	var invitations struct{ Items []observation.Invitation }
	n.JSON(http.MethodGet, path+"/invitations", host, nil, &invitations)
	return invitations.Items
}

func TestNothingThatHasEndedInvitesAnybody(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	l := newLeague(t, n, `{"invite":["Ada","Bo"]}`)
	ada := n.Owner("ada")
	bo := n.Owner("bo")
	for _, path := range []string{l.path, "/v1/rooms/" + n.Room(l.host, `{"invite":["Ada","Bo"]}`)} {
		sent := invitationsOf(n, path, l.host)
		accepted := map[string]string{"link": sent[0].Link}
		n.JSON(http.MethodPost, "/v1/invitations/accept", ada, accepted, nil)
		n.JSON(http.MethodDelete, path, l.host, nil, nil)

		wantRefusal(t, n.Do(http.MethodPost, path+"/invitations", l.host, `{"names":["Cy"]}`), problem.Finished, "no invitation can")
		wantRefusal(t, n.Do(http.MethodPost, "/v1/invitations/accept", bo, map[string]string{"link": sent[1].Link}), problem.Finished, "")
		page := string(n.Do(http.MethodGet, strings.TrimPrefix(sent[1].Link, n.URL), bo, nil).Body)
		if strings.Contains(page, "Accept") || !strings.Contains(page, "no invitation can") {
			t.Errorf("the link's page does not say that it is too late: %s", page)
		}
		n.JSON(http.MethodPost, "/v1/invitations/accept", ada, accepted, nil)
		if left := invitationsOf(n, path, l.host); !slices.Equal(left, []observation.Invitation{{Name: "Ada", Accepted: true}, {Name: "Bo"}}) {
			t.Errorf("the invitations to %s are %+v", path, left)
		}
	}
}

func TestEachOwnerReadsTheirOwnPartInALeague(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	named := n.Owner("named", "ada", "ada2")
	linked := n.Owner("linked", "bo")
	l := newLeague(t, n, `{"invited":["ada"],"invite":["Bo"]}`)
	wantPart := func(token, role, listed string) {
		t.Helper()
		want(t, "the role", strings.TrimSpace(string(n.Do(http.MethodGet, l.path+"/me", token, nil).Body)), role)
		var own wire.Page[struct {
			Host, Removed bool
			Agent         string
		}, string]
		n.JSON(http.MethodGet, "/v1/me/leagues", token, nil, &own)
		encoded, err := json.Marshal(own.Items)
		must(t, err)
		want(t, "the list", string(encoded), listed)
	}
	wantPart(l.host, `{"host":true,"removed":false,"admitted":true,"invited_agents":[]}`, `[{"Host":true,"Removed":false,"Agent":""}]`)
	wantPart(named, `{"host":false,"removed":false,"admitted":false,"invited_agents":["ada"]}`, `[]`)
	wantPart(linked, `{"host":false,"removed":false,"admitted":false,"invited_agents":[]}`, `[]`)

	n.JSON(http.MethodPost, "/v1/invitations/accept", linked, map[string]string{"link": invitationsOf(n, l.path, l.host)[1].Link}, nil)
	wantPart(linked, `{"host":false,"removed":false,"admitted":true,"invited_agents":[]}`, `[{"Host":false,"Removed":false,"Agent":""}]`)
	n.JSON(http.MethodPost, l.path+"/entries", linked, `{"agent":"bo"}`, nil)
	n.JSON(http.MethodDelete, l.path+"/entries?agent=bo", l.host, nil, nil)
	wantPart(linked,
		`{"host":false,"entry":{"agent":"bo","version":1,"tables":8,"present":false},"removed":true,"admitted":true,"invited_agents":[]}`,
		`[{"Host":false,"Removed":true,"Agent":"bo"}]`)
}

func TestALeaguesCodeCannotBeGuessed(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, func(c *server.Config) { c.Limits.UnknownCodes = 1 })
	l := newLeague(t, n, `{}`)
	l.enter(n, "ada")
	var listed matchapi.League
	n.JSON(http.MethodPost, "/v1/leagues", l.host, `{"visibility":"listed"}`, &listed)
	n.Restart() // It forgets who has found which code.
	guesser := n.Owner("guesser", "eve")

	for _, list := range []string{"/v1/leagues", "/v1/me/leagues"} {
		wantRefusal(t, n.Do(http.MethodGet, list+"?after="+l.code, guesser, nil), problem.InvalidRequest, "earlier page")
	}
	n.JSON(http.MethodGet, "/v1/me/leagues?after="+listed.Code, l.host, nil, nil)
	wantRefusal(t, n.Do(http.MethodGet, "/v1/leagues/0000000000", "", nil), problem.NotFound, "check the code")
	for _, code := range []string{l.code, "0000000000"} {
		for _, call := range []string{
			"GET /v1/leagues/CODE", "GET /v1/leagues/CODE/me", "GET /v1/leagues/CODE/tables", "GET /v1/leagues/CODE/pairs.csv",
			"GET /v1/leagues/CODE/invitations", "POST /v1/leagues/CODE/entries", "DELETE /v1/leagues/CODE/entries",
			"DELETE /v1/leagues/CODE", "DELETE /v1/leagues/CODE/record", "GET /v1/play?agent=eve&league=CODE",
		} {
			method, path, _ := strings.Cut(strings.Replace(call, "CODE", code, 1), " ")
			wantWait(t, n.Do(method, path, guesser, nil), "league codes")
		}
	}
	n.JSON(http.MethodGet, "/v1/leagues/"+listed.Code, "", nil, nil)
	n.JSON(http.MethodGet, l.path, l.host, nil, nil)
	n.JSON(http.MethodGet, l.path, l.tokens["ada"], nil, nil)
}

func TestAHostDeletesALeagueThatNoOtherOwnerEntered(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withQuickLeagues)
	l := newLeague(t, n, `{"house":["caller"],"hands":40,"invite":["Bo"]}`)
	link := invitationsOf(n, l.path, l.host)[0].Link
	n.Agents(l.host, "fish")
	l.tokens["fish"] = l.host
	n.JSON(http.MethodPost, l.path+"/entries", l.host, `{"agent":"fish"}`, nil)
	l.play(n, "fish", fish)
	l.untilHands(n, 40)
	wantRefusal(t, n.Do(http.MethodDelete, l.path+"/record", l.host, nil), problem.InvalidRequest, "has not closed")
	l.close(n)
	var deletable struct{ Items []wire.Deletable }
	testenv.Eventually(t, "the league to be listed with all that its host stores", func() bool {
		n.JSON(http.MethodGet, "/v1/me/storage/deletable", l.host, nil, &deletable)
		use := storageOf(n, l.host)
		return len(deletable.Items) == 1 && use.Used > 10<<10 && deletable.Items[0].Bytes == use.Used
	})
	var tables, rooms int64
	sql(t, n, `SELECT count(*) FROM rooms`, &tables)

	n.JSON(http.MethodDelete, deletable.Items[0].DeletePath(), l.host, nil, nil)
	sql(t, n, `SELECT count(*) FROM rooms`, &rooms)
	want(t, "the Rooms left", rooms, 0)
	want(t, "the bytes left, which keep the Rooms' codes", storageOf(n, l.host).Used, 200*tables)
	wantRefusal(t, n.Do(http.MethodGet, l.path, "", nil), problem.NotFound, "no league")
	wantRefusal(t, n.Do(http.MethodPost, "/v1/invitations/accept", l.host, map[string]string{"link": link}), problem.NotFound, "no invitation")

	// Removing a guest does not make the league the host's alone.
	shared := &league{t: t, host: l.host, tokens: map[string]string{}}
	var created matchapi.League
	n.JSON(http.MethodPost, "/v1/leagues", l.host, `{}`, &created)
	shared.path = "/v1/leagues/" + created.Code
	shared.enter(n, "ada")
	n.JSON(http.MethodDelete, shared.path+"/entries?agent=ada", l.host, nil, nil)
	shared.close(n)
	wantRefusal(t, n.Do(http.MethodDelete, shared.path+"/record", l.host, nil), problem.Forbidden, "theirs too")
	n.JSON(http.MethodGet, "/v1/me/storage/deletable?kind=league", l.host, nil, &deletable)
	want(t, "the leagues that may be deleted", len(deletable.Items), 0)
}

func TestASocketWithNoPlaceForASeatIsNotPresent(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withQuickLeagues, func(c *server.Config) { c.Limits.SocketSeats = 1 })
	l := newLeague(t, n, `{}`)
	l.enter(n, "ada")
	ada := l.tokens["ada"]
	n.DialShared("agent=ada", ada)
	present := func(v *matchapi.League) bool { return v.Entries[0].Present }
	l.until(n, "ada to come", present)

	seats := "/v1/rooms/" + n.Room(ada, `{}`) + "/seats"
	n.JSON(http.MethodPost, seats, ada, `{"agent":"ada"}`, nil)
	l.until(n, "ada to be away", func(v *matchapi.League) bool { return !present(v) })
	n.JSON(http.MethodDelete, seats+"?agent=ada", ada, nil, nil)
	l.until(n, "ada to be back", present)
}

func TestATableThatASocketHasNoPlaceForEndsSoon(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withQuickLeagues, func(c *server.Config) {
		c.Limits.SocketSeats = 1
		c.Timing.Lease = time.Minute // A table then lasts 20 minutes, and waits 3 for its first hand.
	})
	l := newLeague(t, n, `{"house":["caller","solid"],"turn_ms":600000}`)
	l.enter(n, "ada")
	n.JSON(http.MethodPost, l.path+"/entries", l.tokens["ada"], `{"agent":"ada","tables":2}`, nil)
	asked := make(chan string, 1)
	l.play(n, "ada", func(turn *leagueTurn) remote.Decision {
		asked <- turn.opponent
		<-t.Context().Done()
		return remote.Decision{}
	})
	opponent := <-asked
	var playing, waiting string
	l.until(n, "both tables", func(v *matchapi.League) bool {
		for _, table := range v.Live {
			switch table.Players {
			case [2]string{opponent, "ada"}:
				playing = table.Room
			case [2]string{"house:caller", "ada"}, [2]string{"house:solid", "ada"}:
				waiting = table.Room
			}
		}
		return playing != "" && waiting != ""
	})

	sql(t, n, `UPDATE rooms SET created_at = created_at - interval '4 minutes'`)
	has := func(v *matchapi.League, code string) bool {
		return slices.ContainsFunc(v.Live, func(table matchapi.LiveTable) bool { return table.Room == code })
	}
	view := l.until(n, "the waiting table to end", func(v *matchapi.League) bool { return !has(v, waiting) })
	if !has(&view, playing) || !view.Entries[0].Present {
		t.Errorf("the league has the tables %+v and the entries %+v", view.Live, view.Entries)
	}
}
