package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/remote"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

// withQuickLeagues has leagues looked after often. A table still lasts a minute, and a lease three seconds.
func withQuickLeagues(c *server.Config) { c.Timing.Heartbeat = 50 * time.Millisecond }

// league is a hosted league whose host is the Owner "hilda-the-host".
type league struct {
	t          *testing.T
	host       string
	code, path string
	tokens     map[string]string // by Agent
}

func newLeague(t *testing.T, n *node, settings string) *league {
	l := &league{t: t, host: n.Owner("hilda-the-host"), tokens: map[string]string{}}
	var created matchapi.League
	n.JSON(http.MethodPost, "/v1/leagues", l.host, settings, &created)
	l.code = created.Code
	l.path = "/v1/leagues/" + l.code
	return l
}

// enter gives each Agent an Owner of its own, and enters it.
func (l *league) enter(n *node, agents ...string) {
	for _, agent := range agents {
		l.tokens[agent] = n.Owner("owner-of-"+agent, agent)
		n.JSON(http.MethodPost, l.path+"/entries", l.tokens[agent], matchapi.EntryRequest{Agent: agent}, nil)
	}
}

func (l *league) until(n *node, what string, test func(*matchapi.League) bool) (view matchapi.League) {
	l.t.Helper()
	testenv.Eventually(l.t, what, func() bool {
		view = matchapi.League{}
		reply := n.Do(http.MethodGet, l.path, "", nil)
		return reply.Status == http.StatusOK && json.Unmarshal(reply.Body, &view) == nil && test(&view)
	})
	return view
}

func (l *league) untilHands(n *node, hands int64) matchapi.League {
	l.t.Helper()
	return l.until(n, fmt.Sprint(hands, " hands"), func(v *matchapi.League) bool { return v.Hands >= hands && v.Tables == 0 })
}

func (l *league) close(n *node) matchapi.League {
	l.t.Helper()
	n.JSON(http.MethodDelete, l.path, l.host, nil, nil)
	return l.until(n, "final results", isFinal)
}

func isFinal(v *matchapi.League) bool { return v.Status == matchapi.LeagueClosed }

// checkAgainstRecord fails unless the league has counted each hand of its Rooms once.
func (l *league) checkAgainstRecord(n *node, view matchapi.League) {
	l.t.Helper()
	var dealt int64
	sql(l.t, n, `SELECT count(*) FROM transitions JOIN rooms ON id = room_id WHERE hand IS NOT NULL AND match_options ? 'league'`, &dealt)
	want(l.t, "the hands in the standings", view.Hands, dealt)
}

func ratingOf(view matchapi.League, name string) estimate.Rating {
	return view.Ratings[slices.IndexFunc(view.Ratings, func(r estimate.Rating) bool { return r.Name == name })]
}

// leagueTurn is a turn as a style of play sees it.
type leagueTurn struct {
	observation.Observation
	opponent string
	leave    func()
}

// A style ignores the cards, so its results are exact. A shark wins 150 bb/100 from a bluffer, and both win 75 from a fish.
type style func(*leagueTurn) remote.Decision

func fish(*leagueTurn) remote.Decision { return remote.Decision{Action: []byte(`{"type":"fold"}`)} }

func shark(turn *leagueTurn) remote.Decision {
	return remote.Decision{Action: fmt.Appendf(nil, `{"type":"raise","to":%d}`, 200*(1+len(turn.History)))}
}

func bluffer(turn *leagueTurn) remote.Decision {
	if len(turn.History) == 0 {
		return shark(turn)
	}
	return fish(turn)
}

// play connects an Agent, until the league ends its socket or the returned function is called. That returns why play ended.
func (l *league) play(n *node, agent string, decide style) (stop func() error) {
	api := remote.New(n.URL, l.tokens[agent])
	socket := api.Share(remote.SharedOptions{Agent: agent, League: l.code, TurnsOnly: true})
	ctx, cancel := context.WithCancel(l.t.Context())
	answer := func(e remote.Event) error {
		turn := leagueTurn{leave: func() { _ = api.Do(ctx, http.MethodDelete, remote.RoomPath(e.Room, "/seats?agent="+agent), nil, nil) }}
		if err := json.Unmarshal(e.Message.JSON, &turn.Observation); err != nil {
			return err
		}
		for _, seat := range turn.Seats {
			if seat.Agent != agent {
				turn.opponent = seat.Agent
			}
		}
		socket.Answer(e.Message, decide(&turn))
		return nil
	}
	ended := make(chan error, 1)
	go func() {
		ended <- socket.Run(ctx, func(events []remote.Event) error {
			for _, e := range events {
				if e.Kind != remote.Turn {
					continue
				}
				if err := answer(e); err != nil {
					return err
				}
			}
			return nil
		})
	}()
	stop = sync.OnceValue(func() error {
		cancel()
		return <-ended
	})
	l.t.Cleanup(func() { _ = stop() })
	return stop
}

func TestALeagueRanksWhoeverIsPresentAcrossNodesAndRestarts(t *testing.T) {
	t.Parallel()
	first := servertest.Start(t, withQuickLeagues)
	second := first.Beside()
	l := newLeague(t, first, `{"hands":300,"name":"=Friday"}`)
	l.enter(first, "fish", "-bluffer", "shark", "absent")
	l.play(first, "fish", fish)
	l.play(second, "shark", shark)
	var once sync.Once
	l.play(second, "-bluffer", func(turn *leagueTurn) (d remote.Decision) {
		d = bluffer(turn)
		once.Do(func() { d.Action = []byte(`{"type":"raise","to":1}`) })
		return d
	})
	l.until(first, "tables", func(v *matchapi.League) bool { return v.Tables > 0 })
	first.Restart()
	second.Restart()
	l.untilHands(first, 900)

	view := l.close(second)
	l.checkAgainstRecord(first, view)
	for i, expected := range []struct {
		name   string
		rating float64
	}{{name: "shark", rating: 75}, {name: "-bluffer", rating: -25}, {name: "fish", rating: -50}} {
		if r := view.Ratings[i]; r.Name != expected.name || math.Abs(r.BBPer100-expected.rating) > 1e-6 || r.Low == nil || r.Forfeits != 0 {
			t.Errorf("place %d has %+v, want %+v", i+1, r, expected)
		}
	}
	if legal := *view.Ratings[1].LegalRate; legal >= 1 || legal < 0.99 || *view.Ratings[0].LegalRate != 1 {
		t.Errorf("one illegal raise gave a legal-action rate of %v", legal)
	}
	if absent := view.Ratings[3]; absent.Place != nil || absent.Low != nil || !strings.Contains(absent.Unrated, "0 of the 100 hands") {
		t.Errorf("an Agent that never came has %+v", absent)
	}

	var tables wire.Page[matchapi.LeagueTable, int64]
	first.JSON(http.MethodGet, l.path+"/tables?agent=fish", "", nil, &tables)
	room := "/v1/rooms/" + tables.Items[0].Room
	var table observation.Room
	first.JSON(http.MethodGet, room, "", nil, &table)
	want(t, "a table is blind", table.Environment.Blind, true)
	for _, path := range []string{l.path, l.path + "/tables", l.path + "/ratings.csv", l.path + "/pairs.csv", room, room + "/hands"} {
		body := string(first.Do(http.MethodGet, path, l.host, nil).Body)
		if !strings.Contains(body, "fish") || strings.Contains(body, "owner-of") || strings.Contains(body, "hilda") {
			t.Errorf("%s shows an Owner, or not the Agents: %.300s", path, body)
		}
		if strings.HasSuffix(path, ".csv") && !strings.Contains(body, ",'-bluffer,") {
			t.Errorf("%s does not keep a name as text: %s", path, body)
		}
	}
	wantRefusal(t, first.Do(http.MethodDelete, l.path+"/entries?agent=fish", l.host, nil), problem.Finished, "has closed")

	pruned, err := first.Config.Store.Prune(t.Context(), io.Discard, 0, false)
	if after := l.until(first, "the standings", isFinal); err != nil || pruned.Rooms < 9 || !reflect.DeepEqual(after, view) {
		t.Errorf("pruning %d Rooms gave %v, and left %+v", pruned.Rooms, err, after)
	}
}

func TestNoTrickEarnsAnythingInALeague(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withQuickLeagues)
	l := newLeague(t, n, `{"hands":30,"max_forfeits":50,"max_versions":2}`)
	tricks := []string{"absentee", "picker", "leaver", "staller", "renewer"}
	l.enter(n, slices.Concat(tricks, []string{"honest", "fish", "shark"})...)
	l.play(n, "fish", fish)
	l.play(n, "honest", bluffer)
	l.play(n, "renewer", bluffer)
	leaveIf := func(test func(*leagueTurn) bool) style {
		return func(turn *leagueTurn) remote.Decision {
			if !test(turn) {
				return bluffer(turn)
			}
			turn.leave()
			return remote.Decision{}
		}
	}
	l.play(n, "picker", leaveIf(func(turn *leagueTurn) bool { return turn.opponent == "shark" }))
	l.play(n, "leaver", leaveIf(func(turn *leagueTurn) bool { return turn.opponent == "shark" && turn.Hand > 4 }))
	// A time-out on the button loses half a blind, where its bluff would lose two.
	l.play(n, "staller", func(turn *leagueTurn) remote.Decision {
		if turn.opponent == "shark" && turn.Hand > 2 && len(turn.History) == 0 {
			return remote.Decision{TimeOut: true}
		}
		return bluffer(turn)
	})
	goAway := l.play(n, "absentee", bluffer)
	l.untilHands(n, 21*30)
	_ = goAway()
	l.play(n, "shark", shark)
	l.untilHands(n, 27*30)
	n.JSON(http.MethodPost, l.path+"/entries", l.tokens["renewer"], `{"agent":"renewer","version":2}`, nil)
	third := n.Do(http.MethodPost, l.path+"/entries", l.tokens["renewer"], `{"agent":"renewer","version":3}`)
	wantRefusal(t, third, problem.LimitReached, "the last that this league allows")
	l.until(n, "the new version", func(v *matchapi.League) bool { return ratingOf(*v, "renewer").Played == 6*30 && v.Tables == 0 })

	view := l.close(n)
	l.checkAgainstRecord(n, view)
	honest := ratingOf(view, "honest")
	if view.Ratings[0].Name != "shark" || honest.Place == nil || ratingOf(view, "renewer@1").Played != 7*30 {
		t.Fatalf("the standings are %+v", view.Ratings)
	}
	for _, name := range tricks {
		r := ratingOf(view, name)
		if unrated := name == "absentee" || name == "picker"; unrated != (r.Place == nil) || !unrated && r.BBPer100 > honest.BBPer100+1e-6 {
			t.Errorf("the honest Agent has %v, and the trickster %+v", honest.BBPer100, r)
		}
		if mustForfeit := name != "absentee" && name != "renewer"; mustForfeit != (r.Forfeits > 0) {
			t.Errorf("%s has %d forfeits", name, r.Forfeits)
		}
	}
}

func TestGoingHomeDoesNotKeepAStrongerNewcomerOutOfALeague(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withQuickLeagues)
	l := newLeague(t, n, `{"hands":30}`)
	l.enter(n, "fish", "absentee")
	l.play(n, "fish", fish)
	goAway := l.play(n, "absentee", bluffer)
	l.untilHands(n, 30)
	_ = goAway()
	l.until(n, "the absentee to go", func(v *matchapi.League) bool { return !v.Entries[1].Present })
	// It was there for six days, and has been gone for one.
	sql(t, n, `UPDATE leagues SET created_at = now() - interval '7 days'`)
	sql(t, n, `UPDATE league_entries SET present_until = now() - interval '1 day' WHERE name = 'absentee'`)
	l.enter(n, "shark")
	l.play(n, "shark", shark)
	wantStandings := func(view matchapi.League) {
		t.Helper()
		if view.Ratings[0].Name != "shark" || view.Ratings[0].Place == nil || ratingOf(view, "absentee").Place != nil {
			t.Errorf("the standings are %+v", view.Ratings)
		}
	}
	wantStandings(l.untilHands(n, 60))

	// Coming back too late to play does not wipe the absence out.
	sql(t, n, `UPDATE leagues SET worker = 'another', worker_until = 'infinity'`)
	l.play(n, "absentee", func(*leagueTurn) remote.Decision { return remote.Decision{} })
	l.until(n, "the absentee to come back", func(v *matchapi.League) bool { return v.Entries[1].Present })
	wantStandings(l.close(n))
}

func TestALeaguesClockRunsForAnAgentThatHasGone(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withQuickLeagues)
	l := newLeague(t, n, `{"turn_ms":300,"house":["aggressor"],"hands":30}`)
	l.enter(n, "quitter")
	asked := make(chan struct{}, 100)
	stop := l.play(n, "quitter", func(*leagueTurn) remote.Decision {
		asked <- struct{}{}
		return remote.Decision{}
	})
	<-asked
	var code string
	sql(t, n, `SELECT code FROM league_tables LIMIT 1`, &code)
	wantRefusal(t, n.Do(http.MethodDelete, "/v1/rooms/"+code, l.host, nil), problem.Forbidden, "league")
	_ = stop()
	view := l.until(n, "its tables to end", func(v *matchapi.League) bool { return v.Tables == 0 && !v.Entries[0].Present })
	l.checkAgainstRecord(n, view)
	if r := ratingOf(view, "quitter"); r.Forfeits == 0 || r.Played >= 30 {
		t.Errorf("got %+v", r)
	}
}

func TestALeagueSaysWhatToDoAboutBadInput(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withQuickLeagues)
	l := newLeague(t, n, `{"max_entrants":1}`)
	for settings, mentions := range map[string]string{
		`{"ends_at":"2020-01-01T00:00:00Z"}`: "in the past", `{"ends_at":"Friday"}`: "ends_at", `{"hands":0}`: "hands is 0",
		`{"house":["nobody"]}`: "no style", `{"max_entrants":65}`: "1 to 64", `{"name":"a\nb"}`: "line break", `{"stack":1}`: "stack is 1",
		`{"min_hands":20000}`: "min_hands", `{"max_forfeits":101}`: "percentage", `{"invited":["a b"]}`: "invited", `{"seed":"1"}`: "seed",
	} {
		wantRefusal(t, n.Do(http.MethodPost, "/v1/leagues", l.host, settings), problem.InvalidRequest, mentions)
	}
	l.enter(n, "ada")
	ada := l.tokens["ada"]
	n.Agents(ada, "ada2")
	bob := n.Owner("bob", "bob")
	enter := func(token, body string) servertest.Reply {
		return n.Do(http.MethodPost, l.path+"/entries", token, body)
	}
	want(t, "entering again", enter(ada, `{"agent":"ADA","tables":2}`).Status, http.StatusOK)
	wantRefusal(t, enter(ada, `{"agent":"ada2"}`), problem.LimitReached, "play as ada")
	wantRefusal(t, enter(ada, `{"agent":"ada","version":3}`), problem.InvalidRequest, "give 2")
	wantRefusal(t, enter(ada, `{"agent":"ada","tables":65}`), problem.InvalidRequest, "1 to 64")
	wantRefusal(t, enter(ada, `{"agent":"bob"}`), problem.Forbidden, "of your own")
	wantRefusal(t, enter(bob, `{"agent":"bob"}`), problem.RoomFull, "ask the host")
	wantRefusal(t, n.Do(http.MethodGet, "/v1/leagues/0000000000", "", nil), problem.NotFound, "check the code")
	want(t, "a code in small letters", n.Do(http.MethodGet, strings.ToLower(l.path), "", nil).Status, http.StatusOK)
	l.tokens["bob"] = bob
	socket := remote.New(n.URL, bob).Share(remote.SharedOptions{Agent: "bob", League: l.code})
	if err := socket.Run(t.Context(), nil); !strings.Contains(fmt.Sprint(err), "has not entered") {
		t.Errorf("a socket with no entry got %v", err)
	}

	// Removing an entry frees its place, and ends its socket.
	socket = remote.New(n.URL, ada).Share(remote.SharedOptions{Agent: "ada", League: l.code})
	ended := make(chan error, 1)
	go func() { ended <- socket.Run(t.Context(), func([]remote.Event) error { return nil }) }()
	l.until(n, "ada to come", func(v *matchapi.League) bool { return v.Entries[0].Present })
	wantRefusal(t, n.Do(http.MethodDelete, l.path+"/entries?agent=eve", l.host, nil), problem.NotFound, "no entrant")
	n.JSON(http.MethodDelete, l.path+"/entries?agent=ada", l.host, nil, nil)
	must(t, <-ended)
	wantRefusal(t, enter(ada, `{"agent":"ada2"}`), problem.Forbidden, "removed")
	want(t, "entering in its place", enter(bob, `{"agent":"bob"}`).Status, http.StatusCreated)
	want(t, "the entrants", len(l.close(n).Ratings), 1)
	wantRefusal(t, enter(bob, `{"agent":"bob"}`), problem.Finished, "league show")

	for range 20 {
		n.JSON(http.MethodPost, "/v1/leagues", l.host, `{}`, nil)
	}
	wantRefusal(t, n.Do(http.MethodPost, "/v1/leagues", l.host, `{}`), problem.LimitReached, "close one")
}

func TestALeagueLetsInOnlyThoseWhoAreInvited(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	ada := n.Owner("ada", "ada")
	bob := n.Owner("bob", "bob")
	l := newLeague(t, n, `{"invited":["ada"]}`)
	n.JSON(http.MethodPost, l.path+"/entries", ada, `{"agent":"ada"}`, nil)
	wantRefusal(t, n.Do(http.MethodPost, l.path+"/entries", bob, `{"agent":"bob"}`), problem.Forbidden, "ask the host for a link")
	var invited struct{ Items []observation.Invitation }
	n.JSON(http.MethodPost, l.path+"/invitations", l.host, `{"names":["Bob Smith"]}`, &invited)
	n.JSON(http.MethodPost, "/v1/invitations/accept", bob, map[string]string{"link": invited.Items[1].Link}, nil)
	n.JSON(http.MethodPost, l.path+"/entries", bob, `{"agent":"bob"}`, nil)
	page := string(n.Do(http.MethodGet, strings.TrimPrefix(invited.Items[1].Link, n.URL), bob, nil).Body)
	if !strings.Contains(page, `href="/leagues/`+l.code) || strings.Contains(page, "hilda") {
		t.Errorf("the invitation's page does not lead to the league's, or names the host: %s", page)
	}

	var listed, own wire.Page[matchapi.LeagueSummary, string]
	n.JSON(http.MethodGet, "/v1/leagues", "", nil, &listed)
	n.JSON(http.MethodGet, "/v1/me/leagues", bob, nil, &own)
	if len(listed.Items) != 0 || len(own.Items) != 1 || own.Items[0].Entrants != 2 {
		t.Errorf("everybody is shown %+v, and an entrant %+v", listed, own)
	}
}

func TestANodeThatStillBelievesInARetiredAgentRefusesItClearly(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	l := newLeague(t, n, `{}`)
	ada := n.Owner("ada", "ada")
	// A node remembers an Agent that has played for a minute, which is time enough for this test.
	n.JSON(http.MethodPost, "/v1/sessions", ada, `{"agent":"ada","game":"blackjack"}`, nil)
	n.Agents(ada, "ada")
	sql(t, n, `UPDATE agents SET retired_at = now()`)
	wantRefusal(t, n.Do(http.MethodPost, "/v1/sessions", ada, `{"agent":"ada","game":"blackjack"}`), problem.NotFound, "has been retired")
	wantRefusal(t, n.Do(http.MethodPost, l.path+"/entries", ada, `{"agent":"ada"}`), problem.NotFound, "has been retired")
}

func TestALeagueClosesAtItsEndOrWhenItsHostIsRevoked(t *testing.T) {
	t.Parallel()
	for _, ending := range []string{
		`UPDATE leagues SET ends_at = now()`,
		`UPDATE owners SET revoked_at = now() WHERE name = 'hilda-the-host'`,
	} {
		n := servertest.Start(t, withQuickLeagues)
		l := newLeague(t, n, `{"house":["solid"],"hands":1000000}`)
		l.enter(n, "fish")
		l.play(n, "fish", func(turn *leagueTurn) remote.Decision {
			time.Sleep(time.Millisecond)
			return fish(turn)
		})
		l.until(n, "a hand", func(v *matchapi.League) bool { return v.Tables > 0 })
		sql(t, n, ending)
		l.checkAgainstRecord(n, l.until(n, "final results", isFinal))
	}
}

func TestALeagueCountsTowardItsHostsQuota(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withQuickLeagues, withQuota(200<<10))
	l := newLeague(t, n, `{"hands":1000000}`)
	l.enter(n, "fish", "shark")
	l.play(n, "fish", fish)
	l.play(n, "shark", shark)
	paused := l.until(n, "a pause", func(v *matchapi.League) bool { return v.Paused != "" && v.Tables == 0 })
	l.checkAgainstRecord(n, paused)
	if ratingOf(paused, "fish").Forfeits != 0 || storageOf(n, l.host).SharedRooms < 100<<10 || storageOf(n, l.tokens["fish"]).Used != 0 {
		t.Errorf("the host uses %+v, and the standings are %+v", storageOf(n, l.host), paused.Ratings)
	}
	_, err := n.Config.Store.Prune(t.Context(), io.Discard, 0, false)
	must(t, err)
	l.until(n, "more hands", func(v *matchapi.League) bool { return v.Hands > paused.Hands })
}

func TestPruningLeavesALeaguesRoomUntilItIsCounted(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withQuickLeagues)
	l := newLeague(t, n, `{"hands":30}`)
	l.enter(n, "fish", "shark")
	l.play(n, "fish", fish)
	l.play(n, "shark", func(turn *leagueTurn) remote.Decision {
		if turn.Hand == 15 || turn.Hand == 16 { // As if the node that looks after the league had hung.
			sql(t, n, `UPDATE leagues SET worker = 'another', worker_until = 'infinity'`)
		}
		return shark(turn)
	})
	testenv.Eventually(t, "the Room to finish", func() (finished bool) {
		sql(t, n, `SELECT EXISTS (SELECT FROM rooms WHERE finished_at IS NOT NULL)`, &finished)
		return finished
	})
	pruned, err := n.Config.Store.Prune(t.Context(), io.Discard, 0, false)
	must(t, err)
	want(t, "the Rooms pruned", pruned.Rooms, 0)
	sql(t, n, `UPDATE leagues SET worker_until = now()`)
	want(t, "the hands", l.untilHands(n, 30).Hands, 30)
}

func TestALeagueGoesOnWhenPostgresGoesBackwards(t *testing.T) {
	t.Parallel()
	db := promotedReplica(t)
	n := servertest.Start(t, withQuickLeagues, withDatabase(db.url))
	l := newLeague(t, n, `{"hands":200}`)
	l.enter(n, "fish", "shark")
	l.play(n, "fish", fish)
	underWay := make(chan struct{})
	copied := make(chan struct{})
	pause := sync.OnceFunc(func() {
		close(underWay)
		<-copied
	})
	l.play(n, "shark", func(turn *leagueTurn) remote.Decision {
		if turn.Hand > 20 {
			pause()
		}
		return shark(turn)
	})
	<-underWay
	lose := db.keep()
	close(copied)
	l.untilHands(n, 200)
	lose()
	testenv.Eventually(t, "the lost hands to be played again", func() bool {
		var view matchapi.League
		_ = json.Unmarshal(n.Do(http.MethodGet, l.path, "", nil).Body, &view)
		return view.Hands >= 200 && view.Tables == 0
	})
	view := l.close(n)
	l.checkAgainstRecord(n, view)
	want(t, "the shark's result", view.Pairs[0].BBPer100, 75)
}
