package reports_test

import (
	"bytes"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

func TestAStrangerLearnsNothingOfARoomsRejections(t *testing.T) {
	s := start(t)
	flawless := games["room"](s)
	clumsy := games["room"](s)
	flawless.folds(2)
	clumsy.errs(clumsy.request(tooSmall), problem.AmountOutOfRange)
	clumsy.plays(strings.Replace(clumsy.request(fold), "{", `{"usage":{"model":"abacus","input_tokens":7},`, 1))
	clumsy.folds(1)

	for _, token := range []string{"", s.Owner("pat")} {
		r := s.report(clumsy.path+"/report?agent=ADA", token)
		want := "attempts ?, transitions 2, rejected ?, retries ?; legal ?/?\n" +
			"clean ?, repaired ?, not completed ?, beyond policy ?; completed ?/1\n" +
			"schema ?\nillegal_action ?\nversion_conflict ?\nrate_limit ?\nunavailable ?\n" +
			"legal: unknown ?/?\nretries: unknown ?/?\nconflicts: unknown ?/?"
		if got := conduct(&r, &r.Players[0]); got != want || !strings.Contains(r.Notes[0], "Rejections were not visible") {
			t.Errorf("a stranger is told %q, and:\n%s", r.Notes, got)
		}
		for _, format := range []string{"json", "text", "csv", "html"} {
			read := func(a *agent) []byte {
				body := s.Do(http.MethodGet, a.path+"/report?format="+format, token, nil).Body
				return bytes.ReplaceAll(body, []byte(strings.TrimPrefix(a.path, "/v1/rooms/")), nil)
			}
			one := read(flawless)
			other := read(clumsy)
			if !bytes.Equal(one, other) {
				t.Errorf("a rejection changed a stranger's %s:\n%s\n\n%s", format, one, other)
			} else if !bytes.Contains(one, []byte("blind: false")) && !bytes.Contains(one, []byte(`"blind":false`)) {
				t.Errorf("the %s of a seeded Room is not marked:\n%s", format, one)
			}
		}
	}
	own := s.report(clumsy.path+"/report?agent=ada", s.token).Players[0]
	if all := own.Positions[0]; fraction(all.Tokens.Reported) != "1/3" || *all.Tokens.Input != 7 || *all.Latency.Decisions != 2 {
		t.Errorf("its Owner is told %+v", all)
	}
}

func TestTheHousesCardsSharpenOnlyTheEstimateOfAnOwnerOfEverySeat(t *testing.T) {
	s := start(t)
	s.Agents(s.token, "ava")
	for rival, token := range map[string]string{"ava": s.token, "bo": s.Owner("pat", "bo")} {
		path := "/v1/rooms/" + s.Room(s.token, `{"seats":3,"min_players":3,"house":["solid"],"house_seats":[1],"hands":1,"seed":"s"}`)
		caller := s.Dial(path+"/play?accept_known_seed=true&seat=2&agent="+rival, token)
		a := s.connect(path, "?agent=ada")
		a.Send(a.request(`{"type":"raise","to":10000}`))
		caller.Send(servertest.Act(`{"type":"call"}`, caller.Turn().Version, "k"))
		a.awaitTurn()
		allIn := func(viewer string) float64 {
			return s.report(path+"/report?agent=ada", viewer).Players[0].Winnings.Estimates[1].BBPer100
		}
		own := allIn(s.token)
		public := allIn("")
		if (own != public) != (token == s.token) {
			t.Errorf("against %s, the all-in estimate is %v for ada's Owner and %v for a stranger", rival, own, public)
		}
	}
}

func TestHabitsAreTheSameInARoomAndASession(t *testing.T) {
	s := start(t)
	for game, open := range games {
		a := open(s)
		for _, action := range []string{`{"type":"raise","to":300}`, `{"type":"raise","to":100}`, `{"type":"check"}`, `{"type":"check"}`} {
			a.plays(a.request(action))
		}
		a.plays(a.request(`{"type":"check"}`))
		a.folds(1)
		var got []string
		for _, at := range s.report(a.path+"/report?agent=ada", s.token).Players[0].Positions {
			h := at.Habits
			got = append(got, fmt.Sprint(at.Position, " ", h.Hands, *at.Latency.Decisions,
				[]string{fraction(h.VPIP), fraction(h.PFR), fraction(h.Aggression), fraction(h.Showdowns)}))
		}
		want := []string{"all 2 6 [1/2 1/2 1/2 1/2]", "button 1 4 [1/1 1/1 1/1 1/1]", "big_blind 1 2 [0/1 0/1 0/1 0/1]"}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("in a %s the habits are %q, want %q", game, got, want)
		}
	}
}

func TestAnAgentsSessionsAreKeptApartByGameModeAndSettings(t *testing.T) {
	s := start(t)
	holdem := func(bigBlind int) *agent {
		config := map[string]any{"rounds": 2, "house": []string{"caller"}, "big_blind": bigBlind}
		return s.connect(s.session(map[string]any{"game": "holdem", "config": config}), "")
	}
	// The Agent must walk away from the small blind, and a Session that drew the big one would stay in the report.
	for {
		first := holdem(200)
		var seen struct{ Button int }
		s.JSON(http.MethodGet, first.path+"/observation", s.token, nil, &seen)
		if seen.Button == 0 {
			first.leaves()
			break
		}
		s = newSite(t)
	}
	holdem(100).folds(2)
	a := holdem(100)
	a.errs(a.request(tooSmall), problem.AmountOutOfRange)
	a.folds(2)
	a = s.connect(s.session(map[string]any{"game": "blackjack", "mode": "deterministic", "seed": "s"}), "")
	a.plays(a.request(`{"type":"bet","amount":10}`))
	a.leaves()
	var blackjack struct{ Net int64 }
	s.JSON(http.MethodGet, a.path, "", nil, &blackjack)

	r := s.report("/v1/agents/ADA/report", "")
	if len(r.Players) != 3 || r.Blind || r.Players[0].Blind || !r.Players[1].Blind || len(r.Scope) != 3 {
		t.Fatalf("the report is %+v", r)
	}
	if w := r.Players[0].Winnings; w.Unit != "points" || w.Net != blackjack.Net || w.Low != nil || len(w.Estimates) != 1 {
		t.Errorf("after a net of %d, blackjack's winnings are %+v", blackjack.Net, w)
	}
	p := &r.Players[1]
	want := "attempts 5, transitions 4, rejected 1; legal 4/5\nclean 1, repaired 1; completed 2/2\nillegal_action 1: chose a legal action 1"
	if got := conduct(&r, p); got != want {
		t.Errorf("its Hold'em at a big blind of 100 is:\n%s\n\nwant:\n%s", got, want)
	}
	if w := p.Winnings; w.BBPer100 != -75 || w.Played != 4 || !strings.Contains(r.Scope[*p.Scope].Settings(), "big_blind 100") {
		t.Errorf("winnings at other stakes were pooled: %+v", w)
	}
	p = &r.Players[2]
	want = "after leaving 1; legal 0/0\n" + abandoned
	if got := conduct(&r, p); got != want {
		t.Errorf("its Hold'em at a big blind of 200 is:\n%s\n\nwant:\n%s", got, want)
	}
	hands := p.Outcomes[0]
	runs := p.Outcomes[1]
	if fraction(hands.Lost) != "1/1" || *hands.Net != -50 || fraction(runs.Eligible) != "0/1" || *runs.Net != 0 {
		t.Errorf("the hand that it walked away from must count among hands alone: %s for %d, and %s for %d",
			fraction(hands.Lost), *hands.Net, fraction(runs.Eligible), *runs.Net)
	}
	if w := p.Winnings; w.BBPer100 != -25 || w.Forfeits != 0 || fraction(p.Positions[0].Habits.VPIP) != "0/0" {
		t.Errorf("the server's fold is neither a time-out nor a decision, but the winnings are %+v", w)
	}
	shown := string(s.Do(http.MethodGet, "/v1/agents/ada/report?format=text", "", nil).Body)
	for _, headline := range []string{"holdem, simulation, big blind 100: ", "holdem, simulation, big blind 200: "} {
		if !strings.Contains(shown, headline) {
			t.Errorf("the text lacks %q:\n%s", headline, shown)
		}
	}
	if r := s.report("/v1/agents/ada/report?sessions=1", ""); len(r.Players) != 1 || !strings.Contains(r.Notes[0], "older ones") {
		t.Errorf("the newest Session alone gives %+v", r)
	}
}

func TestDeterministicWinningsRestOnTheLongestSession(t *testing.T) {
	s := start(t)
	for _, rounds := range []int{1, 4, 2, 0} {
		request := map[string]any{"game": "holdem", "mode": "deterministic", "seed": "s", "config": map[string]any{"house": []string{"caller"}}}
		s.connect(s.session(request), "").folds(rounds)
	}
	r := s.report("/v1/agents/ada/report", "")
	if w := r.Players[0].Winnings; len(r.Players) != 1 || w == nil || w.Played != 4 || !strings.Contains(w.Population, "longest of 4") {
		t.Errorf("the winnings are %+v", w)
	}
}

func TestOnlyItsOwnerIsToldWhatAnAgentClaimsToHavePaid(t *testing.T) {
	s := start(t)
	const usage = `{"usage":{"input_tokens":7,"output_tokens":5,"reasoning_tokens":3,"cost":0.25},`
	for game, open := range games {
		a := open(s)
		for range 2 {
			a.plays(strings.Replace(a.request(fold), "{", usage, 1))
		}
		own := s.report(a.path+"/report?agent=ada", s.token).Players[0].Positions[0].Tokens
		if *own.Input != 14 || *own.Reasoning != 6 || *own.Cost != 0.5 {
			t.Errorf("in a %s its Owner is told %+v", game, own)
		}
		for token, want := range map[string]string{s.token: "ada,all,Cost,0.5,", "": "ada,all,Cost,unknown,"} {
			if sheet := s.Do(http.MethodGet, a.path+"/report?format=csv", token, nil).Body; !bytes.Contains(sheet, []byte(want)) {
				t.Errorf("the sheet of a %s lacks %q:\n%s", game, want, sheet)
			}
		}
	}
}

func TestAMatchsRunsAreItsRooms(t *testing.T) {
	s := start(t)
	var m matchapi.Match
	s.JSON(http.MethodPost, "/v1/matches", s.token, `{"entrants":[{"name":"ada"},{"house":"caller"}],"hands":8,"room_hands":2}`, &m)
	path := "/v1/matches/" + m.ID
	for number := range 3 {
		var room matchapi.Room
		s.JSON(http.MethodPut, fmt.Sprint(path, "/rooms/", number), s.token, nil, &room)
		a := s.connect("/v1/rooms/"+room.Code, fmt.Sprint("?agent=ada&seat=", room.Seats[0]))
		if number == 1 {
			a.errs(a.request(tooSmall), problem.AmountOutOfRange)
		}
		a.folds(2)
	}
	r := s.report(path+"/report", s.token)
	want := "attempts 5, transitions 4, rejected 1; legal 4/5\n" +
		"clean 1, repaired 1, not completed 1, under way 1; completed 2/3\nillegal_action 1: chose a legal action 1"
	if got := conduct(&r, &r.Players[0]); got != want {
		t.Errorf("the report says:\n%s\n\nwant:\n%s", got, want)
	}
	var results matchapi.Results
	s.JSON(http.MethodGet, path+"/results", s.token, nil, &results)
	if !r.Blind || !r.Scope[0].Blind || !reflect.DeepEqual(r.Players[0].Winnings.Result, results.Entrants[0].Result) {
		t.Errorf("the report is %+v, and the results %+v", r, results)
	}
	for token, want := range map[string]string{"": "unauthenticated", s.Owner("pat"): "not_found"} {
		if got := s.Do(http.MethodGet, path+"/report", token, nil).Code(); got != want {
			t.Errorf("somebody else got %q, want %q", got, want)
		}
	}
}

// longRoom has more events than a Report reads at a time.
func (s site) longRoom(name string) string {
	// With no seat free, the house starts at once.
	settings := map[string]any{"name": name, "seats": 3, "house": []string{"solid", "caller", "random"}, "hands": 150}
	path := "/v1/rooms/" + s.Room(s.token, settings)
	testenv.Eventually(s.t, "the Room to finish", func() bool {
		var room struct{ Status string }
		s.JSON(http.MethodGet, path, "", nil, &room)
		return room.Status == "finished"
	})
	return path
}

func TestALongRoomAddsUp(t *testing.T) {
	s := start(t)
	r := s.report(s.longRoom("")+"/report", "")
	for _, p := range r.Players {
		if w := p.Winnings; p.Counts.Hands != 150 || w.Low == nil || w.Net != *p.Outcomes[0].Net || len(p.Positions) != 4 {
			t.Errorf("%s has %+v", p.Name, p)
		}
	}
	account := r.Checks[4]
	derived := r.Checks[5]
	if fraction(account.Passed) != "150/150" || fraction(derived.Passed) != "3/3" {
		t.Errorf("the checks are %+v", r.Checks)
	}
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	s := start(t)
	empty := "/v1/rooms/" + s.Room(s.token, "{}") + "/report"
	for path, want := range map[string]string{
		empty + "?format=text":             "Nobody has played yet",
		"/v1/agents/ada/report":            `"players":[]`,
		empty + "?format=xml":              "json or text or csv or html",
		empty + "?policy=kind":             "standard, strict or lenient",
		empty + "?repairs=-1":              "whole number from 0",
		empty + "?repairable=luck":         "the classes are schema",
		empty + "?agent=bo":                "nobody called",
		"/v1/agents/ada/report?sessions=0": "from 1 to 10000",
		"/v1/agents/%00/report":            "not_found",
		"/v1/sessions/%00/report":          "not_found",
		"/v1/rooms/00000000/report":        "not_found",
		"/rooms/00000000/report":           "Nothing here",
		"/matches/abcdefghijkl/report":     "/signin?next=",
	} {
		if reply := s.Do(http.MethodGet, path, "", nil); !bytes.Contains(reply.Body, []byte(want)) {
			t.Errorf("%s got %d %s, want %q", path, reply.Status, reply.Body, want)
		}
	}
}
