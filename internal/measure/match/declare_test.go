package match_test

import (
	"bytes"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/observation"
)

func (s site) similar(body string) []matchapi.Similar {
	s.t.Helper()
	var page wire.Page[matchapi.Similar, string]
	s.JSON(http.MethodPost, "/v1/matches/similar", s.token, body, &page)
	return page.Items
}

func TestAnOpenMatchOfTheSameFolderSaysWhatDiffers(t *testing.T) {
	s := newSite(t)
	const request = `{"entrants": [{"name": "a", "fingerprint": "f1"}, {"house": "solid"}],
		"hands": 10, "seed": "s1", "folder": "here", "resume_key": "k1"}`
	m := s.declare(request)
	for _, c := range []struct {
		from, to string
		want     []matchapi.Change
	}{
		{want: []matchapi.Change{}},
		{from: "f1", to: "f2", want: []matchapi.Change{{Member: "fingerprint", Entrant: "a", Was: "f1", Now: "f2"}}},
		{from: "10", to: "12", want: []matchapi.Change{{Member: "hands", Was: "10", Now: "12"}}},
		{from: "s1", to: "s2", want: []matchapi.Change{{Member: "seed", Was: "a chosen seed", Now: "another seed"}}},
		{from: "s1", to: "", want: []matchapi.Change{{Member: "seed", Was: "a chosen seed"}}},
		{from: "k1", to: "k2", want: []matchapi.Change{{Member: "resume_key", Was: "one key", Now: "another key"}}},
		{from: "solid", to: "caller", want: []matchapi.Change{{Member: "entrants", Was: "a house:solid", Now: "a house:caller"}}},
	} {
		changed := strings.Replace(request, c.from, c.to, 1)
		if list := s.similar(changed); len(list) != 1 || list[0].Match.ID != m.ID || !reflect.DeepEqual(list[0].Changes, c.want) {
			t.Errorf("with %q for %q, got %+v", c.to, c.from, list)
		}
		again := s.declare(changed)
		if resumed := again.ID == m.ID; resumed != (len(c.want) == 0) {
			t.Fatalf("with %q for %q, resumed is %v", c.to, c.from, resumed)
		}
		if again.ID != m.ID {
			s.end(again)
		}
	}
	if list := s.similar(strings.NewReplacer("here", "there", "k1", "k2").Replace(request)); len(list) != 0 {
		t.Errorf("another folder has %+v", list)
	}
}

func TestAMatchWithNoSeedHasBlindRoomsAndItsOwnCards(t *testing.T) {
	s := newSite(t)
	seeds := map[string]bool{}
	for _, seed := range []string{``, `, "seed": ""`, `, "seed": ""`} {
		m := s.declare(`{"entrants": [{"house": "solid"}, {"house": "caller"}], "hands": 2` + seed + `}`)
		var room observation.Room
		s.JSON(http.MethodGet, "/v1/rooms/"+s.open(m, 1).Code, s.token, nil, &room)
		if m.SeedKnownBy != "nobody" || !room.Environment.Blind || !s.playAll(m).Environment.Blind {
			t.Errorf("with %q, the seed is known by %s, and a Room has %+v", seed, m.SeedKnownBy, room.Environment)
		}
		seeds[*s.end(m).Seed] = true
	}
	if len(seeds) != 3 {
		t.Errorf("three matches had the seeds %v", seeds)
	}
}

func TestATokenLimitedToOneAgentPlaysItAgainstTheHouseAndSeesNoOtherMatch(t *testing.T) {
	s := newSite(t)
	s.Agents(s.token, "bot", "other")
	limitedTo := func(agent string) site {
		var made struct{ Token string }
		s.JSON(http.MethodPost, "/v1/me/tokens", s.token, fmt.Sprintf(`{"name": "ci", "agent": %q}`, agent), &made)
		return site{Node: s.Node, t: t, token: made.Token, pool: s.pool}
	}
	limited := limitedTo("bot")
	const request = `{"entrants": [{"name": "bot"}, {"house": "solid"}], "hands": 2, "folder": "here", "resume_key": "k"}`
	hidden := []matchapi.Match{s.declare(request), limitedTo("other").declare(request)}
	if list := limited.similar(request); len(list) != 0 {
		t.Errorf("it finds %+v", list)
	}
	m := limited.declare(request)
	limited.foldThrough(m, 0, 1)
	if r := limited.play(m, 0, 1); r.Status != matchapi.Complete || s.get(m, "/results").Status != http.StatusOK {
		t.Errorf("its match is %s, or its Owner cannot see it", r.Status)
	}
	limited.verify(m)
	list := limited.Do(http.MethodGet, "/v1/matches", limited.token, nil).Body
	for _, other := range hidden {
		for _, call := range append([]string{"GET ", "DELETE ", "PUT /rooms/0"}, readings...) {
			method, route, _ := strings.Cut(call, " ")
			if code := s.Do(method, "/v1/matches/"+other.ID+route, limited.token, nil).Code(); code != "not_found" {
				t.Errorf("%s of another match gave %q", call, code)
			}
		}
		if bytes.Contains(list, []byte(other.ID)) || !bytes.Contains(list, []byte(m.ID)) {
			t.Errorf("its list is %s", list)
		}
	}

	versions := limited.declare(`{"compare": true, "entrants": [{"name": "new"}, {"name": "old"}, {"house": "solid"}]}`)
	if versions.Entrants[0].Agent != "bot" || versions.Entrants[1].Agent != "bot" {
		t.Errorf("its comparison has %+v", versions.Entrants)
	}
	for _, entrants := range []string{`{"name": "bot"}, {"name": "other"}`, `{"house": "solid"}, {"house": "caller"}`} {
		if code := s.Do(http.MethodPost, "/v1/matches", limited.token, `{"entrants": [`+entrants+`]}`).Code(); code != "forbidden" {
			t.Errorf("a match of %s gave %q", entrants, code)
		}
	}
}
