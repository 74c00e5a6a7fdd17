package server_test

import (
	"net/http"
	"slices"
	"testing"

	"cardroom/hub/handlist"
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
