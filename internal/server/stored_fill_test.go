package server_test

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/house"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

const (
	untilItEnds = 1000 // more actions than any stored Session takes
	leagueHands = 30   // the least that a league may have
)

// fill stores Rooms and Sessions, both ended and under way.
func fill(t *testing.T, n *node) *contents {
	c := &contents{Views: map[string]any{}, Evidence: map[string]string{}}
	finished := newTable(t, n, `{"name":"Over","visibility":"listed","hands":3,"min_players":3,"ante":5,"seed":"s","stacks":"carry",
		"house":["solid","aggressor"],"turn_ms":50}`)
	finished.insist(n, http.MethodPost, "/seats", `{"agent":"ada"}`, nil)
	testenv.Eventually(t, "the hands to be played", func() bool { return finished.observe(n, "ada").Status == "finished" })

	midHand := newTable(t, n, `{"seats":2,"turn_ms":86400000}`).sit(n)
	midHand.play(n, 10)
	n.Do(http.MethodPost, midHand.path+"/actions?agent=ada", n.Token, "\xff\x00")
	n.Do(http.MethodPost, midHand.path+"/actions?agent=ada", n.Token, servertest.Act(`{"type":"fold"}`, 1, "stale"))
	c.LastAction = fmt.Sprintf(`{"action": {"type": "raise", "to": 250}, "expected_version": %d, "idempotency_key": "last",
		"usage": {"model": "m", "input_tokens": 7}}`, midHand.observe(n, "ada").Version+1)
	midHand.play(n, 1)
	midHand.insist(n, http.MethodPost, "/actions?agent=bo", c.LastAction, nil)
	c.Finished = []string{finished.path}
	c.MidHand = []string{midHand.path}

	paths := []string{"/v1/agents/ada/ledger", "/v1/agents/ada/sessions", "/v1/standings", midHand.path + "/observation?agent=ada"}
	for _, tb := range []*table{finished, midHand} {
		c.keepRoom(t, n, tb.path)
		paths = append(paths, tb.path+"/hands/1", tb.path+"/audit?agent=ada")
	}
	games := []string{`"game":"holdem","publish":true`, `"game":"blackjack","mode":"deterministic","seed":"s"`, `"game":"blackjack"`}
	for i, settings := range games {
		path := newSession(n, `{"agent":"ada","config":{"rounds":2},`+settings+`}`)
		paths = append(paths, path+"/audit")
		if i < 2 {
			playSession(n, path, untilItEnds)
			c.Ended = append(c.Ended, path)
		} else {
			playSession(n, path, 1)
			c.Open = append(c.Open, path)
		}
	}
	c.keepViews(t, n, paths...)
	return c
}

// fillAll stores a little of everything that can be stored.
func fillAll(t *testing.T, n *node) *contents {
	c := fill(t, n)
	c.Guests = map[string]string{"kim": n.Owner("Kim", "kim")}
	c.fillHostedRoom(t, n)
	c.fillTournaments(t, n)
	c.fillSessions(t, n)
	c.fillMatches(t, n)
	c.fillLeagues(t, n)
	c.fillDeleted(t, n)
	c.SignIns = newSignIns(t, n)
	return c
}

// fillHostedRoom has a guest come by invitation, be removed, and come back with her net to wait for the big blind.
func (c *contents) fillHostedRoom(t *testing.T, n *node) {
	tb := newTable(t, n, `{"seats":4,"start":"host","invite":["Kim","Lee"],"stacks":"carry","hands":3,"seed":"s","turn_ms":86400000}`).sit(n)
	links := c.acceptAsKim(n, tb.path)
	c.Invitation = links["Lee"]
	const kimSits = `{"agent":"kim","accept_known_seed":true}`
	n.JSON(http.MethodPost, tb.path+"/seats", c.Guests["kim"], kimSits, nil)
	tb.insist(n, http.MethodPost, "/start", nil, nil)
	paidFor := fmt.Sprintf(`{"action": {"type": "call"}, "expected_version": %d, "idempotency_key": "paid",
		"usage": {"model": "m", "output_tokens": 7, "reasoning_tokens": 5, "cost": 0.25, "latency_ms": 40}}`, tb.view(n).Version)
	tb.insist(n, http.MethodPost, "/actions?agent=ada", paidFor, nil)
	tb.insist(n, http.MethodDelete, "/seats?agent=kim", nil, nil)
	c.playUntil(t, n, tb.path, func(r observation.Room) bool { return r.Hand == 2 })
	want(t, "the departed", len(tb.view(n).Departed), 1)
	n.JSON(http.MethodPost, tb.path+"/seats", c.Guests["kim"], kimSits, nil)

	c.ToFinish = append(c.ToFinish, tb.path)
	c.keepRoom(t, n, tb.path)
	c.keepViews(t, n, tb.path+"/invitations", tb.path+"/audit?agent=ada")
}

// acceptAsKim accepts Kim's invitation to a Room or a league, and returns all the links by name.
func (c *contents) acceptAsKim(n *node, path string) map[string]string {
	var invitations struct{ Items []observation.Invitation }
	n.JSON(http.MethodGet, path+"/invitations", n.Token, nil, &invitations)
	links := map[string]string{}
	for _, invitation := range invitations.Items {
		links[invitation.Name] = invitation.Link
	}
	n.JSON(http.MethodPost, "/v1/invitations/accept", c.Guests["kim"], map[string]string{"link": links["Kim"]}, nil)
	return links
}

// fillTournaments stores one that has its places, and one in which a player is out and the others play on.
func (c *contents) fillTournaments(t *testing.T, n *node) {
	styles := house.Styles()
	over := "/v1/rooms/" + n.Room(n.Token, map[string]any{
		"stacks": "tournament", "seats": len(styles), "house": styles, "stack": 200, "level_hands": 1, "hands": 2, "seed": "s",
	})
	c.playUntil(t, n, over, func(r observation.Room) bool { return len(r.Places) > 0 })
	c.Finished = append(c.Finished, over)
	c.keepRoom(t, n, over)
	c.keepViews(t, n, over+"/hands?sort=pot")

	tb := newTable(t, n, `{"stacks":"tournament","seats":3,"min_players":3,"stack":500,"level_hands":1,"seed":"t","turn_ms":86400000}`).sit(n)
	n.JSON(http.MethodPost, tb.path+"/seats", c.Guests["kim"], `{"agent":"kim","accept_known_seed":true}`, nil)
	c.act(t, n, tb.path, "ada", `{"type":"raise","to":500}`)
	c.act(t, n, tb.path, "bo", `{"type":"call"}`)
	c.act(t, n, tb.path, "kim", `{"type":"fold"}`)
	isOut := func(s observation.PublicSeat) bool { return s.Status == observation.Out }
	want(t, "a player is out", slices.ContainsFunc(tb.view(n).Seats, isOut), true)
	c.ToFinish = append(c.ToFinish, tb.path)
	c.keepRoom(t, n, tb.path)
}

// fillSessions stores a Hold'em Session against each style in mid-round, and keeps the evidence of the ended ones.
func (c *contents) fillSessions(t *testing.T, n *node) {
	for _, style := range house.Styles() {
		path := newSession(n, `{"agent":"bo","game":"holdem","mode":"deterministic","seed":"s","config":{"rounds":2,"house":["`+style+`"]}}`)
		playSession(n, path, 1)
		c.Open = append(c.Open, path)
		c.keepViews(t, n, path)
	}
	for i, path := range c.Ended {
		c.Evidence[fmt.Sprint("session-", i, ".json")] = string(n.Do(http.MethodGet, path+"/evidence", n.Token, nil).Body)
	}
}

// fillMatches stores a match that is paused in mid-hand, its finished twin, a comparison with the newest style, and a round robin.
func (c *contents) fillMatches(t *testing.T, n *node) {
	match := []string{"match", "--hands", "6", "--seed", "s", "mine=stored-bot", "house:caller"}
	styles := house.Styles()
	newest := styles[len(styles)-1]
	compare := []string{"compare", "--hands", "4", "--seed", "s", "new=house:" + newest, "old=house:aggressor", "--against", "house:solid"}
	roundRobin := []string{"league", "run", "--hands", "2", "--seed", "s", "house:caller", "house:random"}
	for _, command := range [][]string{match, compare, roundRobin} {
		results := runMatch(t, n, command)
		c.Matches = append(c.Matches, storedMatch{ID: results.Match.ID, Nets: netsOf(results)})
		c.keepViews(t, n, "/v1/matches/"+results.Match.ID)
	}
	c.keepViews(t, n, "/v1/matches/"+c.Matches[0].ID+"/hands?sort=pot") // Sorting stores an index of the hands.
	c.Evidence["comparison.jsonl"] = string(n.Do(http.MethodGet, "/v1/matches/"+c.Matches[1].ID+"/evidence.jsonl", n.Token, nil).Body)

	// One process at a time plays the whole first rotation before the second stops, so two deals are scored.
	paused := runMatch(t, n, match, "STOP_AT_HAND=3", "CARDROOM_PARALLEL=1")
	want(t, "the deals before the pause", paused.Deals, 2)
	path := "/v1/matches/" + paused.Match.ID
	n.JSON(http.MethodPut, path+"/unrecorded", n.Token, `{"entrants": [{"tokens": 7, "cost": 0.25}, {}]}`, nil)
	c.Matches = append(c.Matches, storedMatch{ID: paused.Match.ID, Command: match, Nets: c.Matches[0].Nets})
	c.keepViews(t, n, path)
}

// runMatch runs a command that plays a match, and returns the results. The command
// resumes a stored match on any machine, since it names no path and runs in the root folder.
func runMatch(t *testing.T, n *node, command []string, variables ...string) (results matchapi.Results) {
	bots, err := filepath.Abs("testdata")
	must(t, err)
	args := slices.Concat(command, []string{"--json", "--server", n.URL, "--token", n.Token})
	cmd := testenv.Command(t, t.TempDir(), testenv.Binary(t), args...)
	cmd.Dir = "/"
	cmd.Env = slices.Concat(cmd.Env, variables, []string{"PATH=" + bots + ":" + os.Getenv("PATH")})
	var stderr strings.Builder
	cmd.Stderr = &stderr
	printed, status := cmd.Output()
	var played struct{ Match matchapi.Match }
	if err := json.Unmarshal(printed, &played); err != nil {
		t.Fatalf("%q: %v: %v\n%s", command, status, err, &stderr)
	}
	n.JSON(http.MethodGet, "/v1/matches/"+played.Match.ID+"/results", n.Token, nil, &results)
	return results
}

func netsOf(results matchapi.Results) (nets []int64) {
	for _, entrant := range results.Entrants {
		nets = append(nets, entrant.Net)
	}
	return nets
}

// fillLeagues stores a closed league, and one in which a table has been counted and the next is in mid-hand.
func (c *contents) fillLeagues(t *testing.T, n *node) {
	create := func(settings string) *league {
		var created matchapi.League
		n.JSON(http.MethodPost, "/v1/leagues", n.Token, settings, &created)
		return &league{t: t, host: n.Token, code: created.Code, path: "/v1/leagues/" + created.Code}
	}
	closed := create(`{"name":"Over","visibility":"listed"}`)
	closed.close(n)

	l := create(fmt.Sprintf(`{"house":["caller"],"hands":%d,"invite":["Kim"],"turn_ms":86400000}`, leagueHands))
	c.acceptAsKim(n, l.path)
	for _, version := range []int{1, 2} {
		n.JSON(http.MethodPost, l.path+"/entries", c.Guests["kim"], matchapi.EntryRequest{Agent: "kim", Version: version}, nil)
	}
	n.JSON(http.MethodPost, l.path+"/entries", n.Token, matchapi.EntryRequest{Agent: "ada", Tables: 1}, nil)
	socket := n.DialShared("agent=ada&league="+l.code, n.Token)
	// Time-outs end the first table with its first hand.
	timedOut := false
	for m := socket.Next(); m.Type != "seat_ended" || !timedOut; m = socket.Next() {
		if len(m.Legal) > 0 {
			timedOut = true
			socket.Send(servertest.In(m.Room, fmt.Sprintf(`{"type":"time_out","expected_version":%d}`, m.Version)))
		}
	}
	socket.Turn(socket.Next().Room)
	must(t, socket.CloseNow())
	l.until(n, "the first table to be counted", func(v *matchapi.League) bool { return v.Hands > 0 })
	c.League = l.code
	c.keepViews(t, n, closed.path, l.path, l.path+"/tables?agent=ada", l.path+"/invitations")
}

// fillDeleted stores what is left of a deleted Room, a deleted audit and a retired Agent, and Attempts on another's seat.
func (c *contents) fillDeleted(t *testing.T, n *node) {
	room := newTable(t, n, `{}`)
	room.insist(n, http.MethodDelete, "", nil, nil)
	room.insist(n, http.MethodDelete, "/record", nil, nil)
	session := newSession(n, `{"agent":"bo","game":"blackjack","config":{"rounds":1}}`)
	playSession(n, session, untilItEnds)
	n.JSON(http.MethodDelete, session+"/audit", n.Token, nil, nil)
	c.Pruned = []string{room.path, session + "/audit"}

	n.Agents(n.Token, "retired")
	n.JSON(http.MethodDelete, "/v1/agents/retired", n.Token, nil, nil)
	for _, token := range []string{n.Token, ""} {
		n.Do(http.MethodPost, c.ToFinish[0]+"/actions?agent=kim", token, servertest.Act(`{"type":"fold"}`, 1, "stray"))
	}
	c.keepViews(t, n, session, "/v1/me/agents", "/v1/me/attempts", "/v1/standings")
}

func (c *contents) keepViews(t *testing.T, n *node, paths ...string) {
	for _, path := range paths {
		c.Views[path] = viewAt(t, n, path)
	}
}

// keepRoom keeps only the events so far, since another build adds one when it wakes the Room.
func (c *contents) keepRoom(t *testing.T, n *node, path string) {
	tb := &table{t: t, path: path, token: n.Token}
	c.keepViews(t, n, path, fmt.Sprint(path, "/events?limit=", tb.view(n).Seq))
}

// playUntil checks or calls for whichever Agent is to act in a Room.
func (c *contents) playUntil(t *testing.T, n *node, path string, done func(observation.Room) bool) {
	t.Helper()
	public := &table{t: t, path: path}
	testenv.Eventually(t, "play in "+path, func() bool {
		for r := public.view(n); !done(r); r = public.view(n) {
			toAct := slices.IndexFunc(r.Seats, func(s observation.PublicSeat) bool { return r.ToAct != nil && s.Seat.Seat == *r.ToAct })
			if toAct < 0 || strings.HasPrefix(r.Seats[toAct].Agent, "house:") {
				return false
			}
			agent := r.Seats[toAct].Agent
			seat := c.tableOf(t, n, path, agent)
			seat.insist(n, http.MethodPost, "/actions?agent="+agent, passive(seat.observe(n, agent), rand.Text()), nil)
		}
		return true
	})
}

func (c *contents) act(t *testing.T, n *node, path, agent, action string) {
	seat := c.tableOf(t, n, path, agent)
	seat.insist(n, http.MethodPost, "/actions?agent="+agent, servertest.Act(action, seat.observe(n, agent).Version, rand.Text()), nil)
}

// tableOf calls a Room as an Agent's Owner.
func (c *contents) tableOf(t *testing.T, n *node, path, agent string) *table {
	return &table{t: t, path: path, token: cmp.Or(c.Guests[agent], n.Token)}
}

func newSession(n *node, request string) (path string) {
	var made struct{ ID string }
	n.JSON(http.MethodPost, "/v1/sessions", n.Token, request, &made)
	return "/v1/sessions/" + made.ID
}

// playSession takes up to so many actions, each the first of its kind on offer that keeps a round going.
func playSession(n *node, path string, actions int) {
	for range actions {
		var o struct {
			Version int64
			Legal   []struct{ Type string }
		}
		n.JSON(http.MethodGet, path+"/observation", n.Token, nil, &o)
		if len(o.Legal) == 0 {
			return
		}
		action := regexp.MustCompile(`bet|stand|check|call`).FindString(fmt.Sprint(o.Legal))
		n.JSON(http.MethodPost, path+"/actions", n.Token, servertest.Act(`{"type":"`+action+`","amount":10}`, o.Version, rand.Text()), nil)
	}
}
