package pages_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"cardroom/internal/contract/wire"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
)

func TestLiveTablesComeFirstInTheLobby(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("owner", "ada")
	var live, idle []string // newest first
	for range 2 {
		code := node.Room(token, object{"visibility": "listed", "house": []string{"caller"}, "turn_ms": 600_000})
		node.Dial("/v1/rooms/"+code+"/play?agent=ada", token).Turn()
		live = slices.Insert(live, 0, code)
	}
	node.Dial("/v1/rooms/"+node.Room(token, object{"house": []string{"caller"}})+"/play?agent=ada", token).Turn() // unlisted
	for range 28 {
		idle = slices.Insert(idle, 0, node.Room(token, object{"visibility": "listed"}))
	}
	// This Room is awake, yet nobody plays in it.
	node.Dial("/v1/rooms/"+idle[3]+"/play?agent=ada", token).Next()
	want := slices.Concat(live, idle)

	for _, limit := range []int{1, 2, 3, 30} {
		var got []string
		pages := 0
		for after := new(""); after != nil; pages++ {
			var page wire.Page[observation.Room, string]
			node.JSON(http.MethodGet, fmt.Sprintf("/v1/rooms?order=live&limit=%d&after=%s", limit, *after), "", nil, &page)
			for _, room := range page.Items {
				got = append(got, room.Code)
			}
			after = page.Next
		}
		if !slices.Equal(got, want) || pages != len(want)/limit {
			t.Errorf("%d pages of %d give %v, want %v", pages, limit, got, want)
		}
	}

	b := newBrowser(t)
	b.open(node.URL)
	const shown = `[...document.querySelectorAll(".tile")].map((e) => e.pathname.slice("/rooms/".length)).join() === %s.join()`
	b.until(shown, want[:24])
	b.fits("lobby")
	showMore := func() {
		b.click("#rooms button")
		b.until(shown, want)
		b.until(`document.activeElement.pathname === "/rooms/" + %s`, want[24])
	}
	showMore()

	// The button's own read is never answered, so a refresh brings its page.
	b.open(node.URL)
	eval[any](b, `{
		const fetchOnce = fetch;
		window.fetch = (path, options) => {
			if (!path.includes("after=")) return fetchOnce(path, options);
			window.fetch = fetchOnce;
			return new Promise(() => {});
		};
	}; 0`)
	showMore()
}
