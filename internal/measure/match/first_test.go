package match_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"cardroom/internal/matchapi"
)

// The first release stored a match in these words.
const (
	firstEntrants = `"entrants":[{"name":"house:solid","house":"solid","agent":"house:solid"},` +
		`{"name":"house:random","house":"random","agent":"house:random"},{"name":"house:caller","house":"caller","agent":"house:caller"}]`
	firstDeclaration = firstEntrants + `,"hands":12,"room_hands":2,"headline":"control_variate","until_decided":false,` +
		`"small_blind":50,"big_blind":100,"ante":0,"stack":10000,"turn_ms":30000`
	firstMethod = `{"seed_known_by":"owner","value_version":"1","house_version":"1"}`
)

func TestAMatchOfTheFirstReleaseResumesWithItsSeatingsAndCards(t *testing.T) {
	s := newSite(t)
	key := sha256.Sum256([]byte(`[{` + firstDeclaration + `,"seed":"first","resume_key":"k"},` + firstMethod + `]`))
	s.exec(`INSERT INTO matches (name, owner_id, declaration, method, seed, resume_key)
		SELECT 'firstrelease', id, $1, $2, 'first', $3 FROM owners WHERE name = 'ada'`, "{"+firstDeclaration+"}", firstMethod, key[:])

	const request = `{"entrants": [{"house": "solid"}, {"house": "random"}, {"house": "caller"}],
		"hands": %d, "seed": "first", "clock": "runner", "resume_key": %q}`
	if list := s.similar(fmt.Sprintf(request, 24, "k")); len(list) != 1 || len(list[0].Changes) != 1 || list[0].Changes[0].Member != "hands" {
		t.Errorf("a longer match finds %+v", list)
	}
	if list := s.similar(fmt.Sprintf(request, 12, "another")); len(list) != 0 {
		t.Errorf("another key finds %+v", list)
	}
	m := s.declare(fmt.Sprintf(request, 12, "k"))
	if m.ID != "firstrelease" || m.Rooms != 6 || m.ProcessHands != 2 || m.Clock != matchapi.ServerClock {
		t.Fatalf("the same request gives %+v", m)
	}
	results := s.playAll(m)
	var nets []int64
	for _, e := range results.Entrants {
		nets = append(nets, e.Net)
	}
	if want := []int64{8866, -3817, -5049}; !slices.Equal(nets, want) { // as the first release played it
		t.Errorf("the nets are %v, want %v", nets, want)
	}
	if notes := strings.Join(results.Notes, " "); !strings.Contains(notes, "version 1 of the estimators, and is scored by this build's") {
		t.Errorf("the notes are %q", notes)
	}
	s.verify(m)
}

func TestAMatchThatTheFirstReleaseStoppedKeepsEveryWholeDeal(t *testing.T) {
	s := newSite(t)
	m := s.declare(`{"entrants": [{"house": "solid"}, {"house": "caller"}], "hands": 300, "until_decided": true, "seed": "s"}`)
	s.exec(`UPDATE matches SET declaration = declaration - 'schedule_version'`)
	if today := s.playAll(m); today.Status != matchapi.Decided || today.Deals == 150 {
		t.Fatalf("today's rule leaves it %s after %d deals", today.Status, today.Deals)
	}
	s.exec("UPDATE matches SET ended_at = now()")
	if verdict := s.verify(m); verdict.Status != matchapi.Decided || verdict.Deals != 150 {
		t.Errorf("the evidence gives %+v", verdict)
	}
}
