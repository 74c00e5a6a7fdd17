package match_test

import (
	"cmp"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cardroom/hub/handlist"
	"cardroom/internal/matchapi"
	"cardroom/internal/testkit/testenv"
)

// hands follows a list of a match's hands to its end.
func (s site) hands(m matchapi.Match, query string) (items []handlist.Item) {
	s.t.Helper()
	for after := new(int64(0)); after != nil; {
		var page handlist.Page
		s.JSON(http.MethodGet, fmt.Sprintf("/v1/matches/%s/hands?%s&after=%d", m.ID, query, *after), s.token, nil, &page)
		items = append(items, page.Items...)
		after = page.Next
	}
	return items
}

func (s site) indexedBlocks() (count int) {
	s.t.Helper()
	if err := s.pool.QueryRow(s.t.Context(), "SELECT count(*) FROM hand_index").Scan(&count); err != nil {
		s.t.Fatal(err)
	}
	return count
}

func netOf(hand handlist.Item, entrant string) int64 {
	return hand.Seats[slices.IndexFunc(hand.Seats, func(s handlist.Seat) bool { return s.Agent == entrant })].Net
}

func TestAMatchListsTheHandsThatCount(t *testing.T) {
	s := newSite(t)
	m := s.declare(threeWay)
	s.play(m, 0, 1, 2, 3, 4, 5, 6) // The second round is not whole.
	if listed := len(s.hands(m, "sort=pot")); listed != 120 {
		t.Errorf("%d hands are listed, where 120 count", listed)
	}
	results := s.playAll(m)
	all := s.hands(m, "")
	var net int64
	for i, hand := range all {
		if hand.Deal != int64(i/6+1) || *hand.Rotation != i%6 || len(hand.Hole) != 3 {
			t.Fatalf("hand %d of the list is %+v", i, hand)
		}
		net += netOf(hand, "wild")
	}
	if net != results.Entrants[1].Net || all[203].Room != s.open(m, 11).Code || all[203].Hand.Hand != 14 {
		t.Errorf("wild won %d in the list and %d in the results, and the last hand is %+v", net, results.Entrants[1].Net, all[203])
	}
	worst := slices.SortedStableFunc(slices.Values(all[17*6:23*6]), func(a, b handlist.Item) int {
		return cmp.Compare(netOf(a, "wild"), netOf(b, "wild"))
	})
	if !reflect.DeepEqual(s.hands(m, "sort=lost&agent=wild&from=18&to=23&limit=10"), worst) {
		t.Error("the worst hands of deals 18 to 23, which span two rounds, are not those of the whole list")
	}
	hole := all[0].Hole[0].Cards
	if held := s.hands(m, fmt.Sprintf("agent=wild&to=1&holding=%s%s", hole[0], hole[1])); len(held) != 2 {
		t.Errorf("wild held the first seat's cards in %d of the six rotations", len(held))
	}
	if reply := s.get(m, "/hands?agent=tame"); !strings.Contains(string(reply.Body), "it has house:solid, wild") {
		t.Errorf("an unknown entrant gave %.200s", reply.Body)
	}
}

func TestAMatchThatWasEndedEarlyIsIndexedOnlyOnce(t *testing.T) {
	s := newSite(t)
	m := s.declare(threeWay)
	s.play(m, 0, 1, 2, 3, 4, 5)
	s.hands(m, "sort=pot")
	if stored := s.indexedBlocks(); stored != 0 {
		t.Errorf("%d blocks are stored while the first may still grow", stored)
	}
	s.end(m)
	if listed := len(s.hands(m, "sort=pot")); listed != 120 || s.indexedBlocks() != 1 {
		t.Errorf("after its end, %d hands are listed from %d stored blocks", listed, s.indexedBlocks())
	}
}

func TestAMatchIsIndexedAsItIsScoredAndTheIndexGoesWithItsRooms(t *testing.T) {
	s := newSite(t)
	m := s.declare(`{"entrants": [{"house": "random"}, {"house": "random"}], "hands": 510, "room_hands": 200, "headline": "raw"}`)
	s.playAll(m)
	testenv.Eventually(t, "a block is stored with nobody asking", func() bool { return s.indexedBlocks() == 1 })
	if last := s.hands(m, "sort=pot&from=250&to=251"); len(last) != 4 {
		t.Errorf("two deals on either side of the block's end have %d hands", len(last))
	}
	s.exec(deleteRoom, s.open(m, 3).Code)
	if left := s.indexedBlocks(); left != 0 {
		t.Errorf("%d blocks outlive a Room of the match", left)
	}
}
