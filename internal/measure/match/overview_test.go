package match_test

import (
	"bytes"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

func (s site) overview(m matchapi.Match) (o matchapi.Overview) {
	s.t.Helper()
	s.JSON(http.MethodGet, "/v1/matches/"+m.ID+"/overview", s.token, nil, &o)
	return o
}

// wantState waits until a match's own overview has a state, and then expects the same in the list, where it is the newest.
func (s site) wantState(m matchapi.Match, state string) matchapi.Overview {
	s.t.Helper()
	var o matchapi.Overview
	testenv.Eventually(s.t, "the match is "+state, func() bool {
		o = s.overview(m)
		return o.State == state
	})
	if listed := s.newest(); listed.State != state || listed.Hands != o.Hands || !reflect.DeepEqual(listed.Verdict, o.Verdict) {
		s.t.Fatalf("the list has %+v, and the match itself %+v", listed, o)
	}
	return o
}

func (s site) newest() matchapi.Overview {
	s.t.Helper()
	var page wire.Page[matchapi.Overview, string]
	s.JSON(http.MethodGet, "/v1/me/matches?limit=1", s.token, nil, &page)
	return page.Items[0]
}

func TestAnOverviewFollowsAMatchThroughItsStates(t *testing.T) {
	s := newSite(t)
	m := s.declare(`{"entrants": [{"name": "a"}, {"house": "aggressor"}], "hands": 8, "room_hands": 2, "seed": "s"}`)
	s.foldThrough(m, 0, 1)
	s.play(m) // An overview waits only a second for the scorer.
	seat := s.sit(m, 2)
	seat.Turn()
	s.exec(`UPDATE matches SET created_at = now() - interval '1 hour';
		UPDATE rooms SET created_at = now() - interval '1 hour', finished_at = finished_at - interval '1 hour'`)
	o := s.wantState(m, matchapi.Running)
	if len(o.Tables) != 1 || o.Tables[0].Number != 2 || o.Hands != 4 || !strings.HasPrefix(o.Verdict[0], "a: not yet known") {
		t.Errorf("with a seat taken, the overview is %+v", o)
	}
	_ = seat.CloseNow()
	s.wantState(m, matchapi.Paused)
	s.end(m)
	s.wantState(m, matchapi.Stopped)
	if reply := s.Do(http.MethodDelete, "/v1/matches/"+m.ID+"/record", s.token, nil); !bytes.Contains(reply.Body, []byte("30 s a turn")) {
		t.Errorf("with a hand still under way, deleting gave %s", reply.Body)
	}

	m = s.declare(headsUp)
	s.playAll(m)
	s.exec("UPDATE matches SET created_at = now() + interval '1 hour'") // However slow the test is, the match has just been active.
	s.wantState(m, matchapi.Running)
	s.end(m)
	s.exec("TRUNCATE match_values, match_sums")
	if listed := s.newest(); listed.State != matchapi.Counting {
		t.Errorf("with no scores, the match is listed as %s", listed.State)
	}
	if o := s.wantState(m, matchapi.Finished); o.Results.Hands != 80 || o.Match.RoomsOpened != 4 {
		t.Errorf("the finished match is %+v", o)
	}
	s.exec(deleteRoom, s.open(m, 3).Code)
	if o := s.wantState(m, matchapi.Pruned); o.Results != nil || o.Match.ID != m.ID {
		t.Errorf("the pruned match is %+v", o)
	}
}

func TestTheStartingHandsAreThoseOfTheDealsThatCount(t *testing.T) {
	s := newSite(t)
	m := s.declare(`{"entrants": [{"name": "a"}, {"house": "aggressor"}], "hands": 40, "room_hands": 10, "seed": "s"}`)
	s.foldThrough(m, 0, 1, 2)
	read := func() (got matchapi.StartingHands) {
		s.JSON(http.MethodGet, "/v1/matches/"+m.ID+"/starting-hands", s.token, nil, &got)
		return got
	}
	got := read()
	first := got.Grids[0]
	var folds int64
	for _, cell := range first.Cells {
		folds += cell.Fold
	}
	// The third Room's deals have not been played in the other rotation, so its cards must not show.
	if got.Agent != "a" || got.Deals != 10 || first.Position != "button" || first.Facing != "unopened" || first.Hands != 10 || folds != 10 {
		t.Errorf("%s has %d deals, and %d folds in %d hands as %s, %s", got.Agent, got.Deals, folds, first.Hands, first.Position, first.Facing)
	}
	s.exec("TRUNCATE match_sums")
	if !reflect.DeepEqual(read(), got) {
		t.Error("the values that were kept give other grids")
	}
	reply := s.get(m, "/starting-hands?agent=b")
	if reply.Code() != "not_found" || !strings.Contains(string(reply.Body), "a, house:aggressor") {
		t.Errorf("an unknown entrant gave %s", reply.Body)
	}
}

func TestAnOwnersRoomsLeaveOutThoseOfMatchesUnlessAsked(t *testing.T) {
	s := newSite(t)
	var own observation.Room
	s.JSON(http.MethodPost, "/v1/rooms", s.token, "{}", &own)
	s.playAll(s.declare(headsUp))
	for query, want := range map[string]int{"": 1, "?all=true": 5} {
		var page wire.Page[observation.Room, string]
		s.JSON(http.MethodGet, "/v1/me/rooms"+query, s.token, nil, &page)
		if len(page.Items) != want || page.Items[want-1].Code != own.Code {
			t.Errorf("/v1/me/rooms%s has %d Rooms, want %d", query, len(page.Items), want)
		}
	}
}

func TestAReviewIsRememberedUntilTheDatabaseMayHaveGoneBackwards(t *testing.T) {
	s := newSite(t)
	m := s.declare(`{"entrants": [{"house": "random"}, {"house": "aggressor"}], "hands": 1000, "seed": "s"}`)
	s.playAll(m)
	first := s.get(m, "/review")
	s.exec("DELETE FROM transitions WHERE room_id IN (SELECT id FROM rooms JOIN match_rooms USING (code) WHERE number > 0)")
	if again := s.get(m, "/review"); first.Status != http.StatusOK || !bytes.Equal(again.Body, first.Body) {
		t.Fatalf("with its hands gone, the review is %.200s", again.Body)
	}
	if stranger := s.Do(http.MethodGet, "/v1/matches/"+m.ID+"/review", s.Owner("bo"), nil); stranger.Code() != "not_found" {
		t.Errorf("another Owner got %.200s", stranger.Body)
	}
	s.exec("VACUUM FULL transitions") // This gives the table a new file, as a restore does.
	testenv.Eventually(t, "the hands are read again", func() bool { return s.get(m, "/review").Code() == "pruned" })
}
