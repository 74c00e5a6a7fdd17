package server_test

import (
	"net/http"
	"slices"
	"testing"

	"cardroom/hub/handlist"
	"cardroom/internal/matchapi"
	"cardroom/internal/server/servertest"
)

func TestHandsOfTheFirstReleaseAreSortedAndFiltered(t *testing.T) {
	t.Parallel()
	url, kept := loadFixture(t, "testdata/first.sql")
	n := servertest.Start(t, neverIdle, withDatabase(url))
	list := func(query string) []handlist.Item {
		var page handlist.Page
		n.JSON(http.MethodGet, kept.Finished[0]+"/hands?"+query, n.Token, nil, &page)
		return page.Items
	}
	all := list("")
	byPot := list("sort=pot")
	want(t, "there are several hands, and all are sorted", len(all) > 1 && len(byPot) == len(all), true)
	want(t, "the biggest pot is first", slices.IsSortedFunc(byPot, func(a, b handlist.Item) int { return int(b.Pot - a.Pot) }), true)
	hole := all[1].Hole[0].Cards
	want(t, "the hand with her cards", list("holding=" + hole[0].String() + hole[1].String())[0].Hand.Hand, 2)
}

func TestAMatchOfTheFirstReleaseListsTheHandsOfItsResults(t *testing.T) {
	t.Parallel()
	url, _ := loadFixture(t, "testdata/first-match.sql")
	n := servertest.Start(t, neverIdle, withDatabase(url))
	var matches struct{ Items []matchapi.Match }
	n.JSON(http.MethodGet, "/v1/matches", n.Token, nil, &matches)
	want(t, "there are matches", len(matches.Items) > 0, true)
	for _, m := range matches.Items {
		var results matchapi.Results
		var page handlist.Page
		first := m.Entrants[0].Name
		n.JSON(http.MethodGet, "/v1/matches/"+m.ID+"/results", n.Token, nil, &results)
		n.JSON(http.MethodGet, "/v1/matches/"+m.ID+"/hands?sort=lost&limit=1000&agent="+first, n.Token, nil, &page)
		var nets []int64
		var sum int64
		for _, hand := range page.Items {
			net := hand.Seats[slices.IndexFunc(hand.Seats, func(s handlist.Seat) bool { return s.Agent == first })].Net
			nets = append(nets, net)
			sum += net
		}
		want(t, "there are hands, and the worst is first", len(nets) > 1 && slices.IsSorted(nets), true)
		want(t, "the hands", int64(len(nets)), results.Hands)
		want(t, "the first entrant's net", sum, results.Entrants[0].Net)
	}
}
