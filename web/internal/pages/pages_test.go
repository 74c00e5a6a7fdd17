package pages_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

func TestAnswers(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("owner", "ada")
	code := node.Room(token, object{"name": "<i>Mine</i>"})
	enter := func(typed string) string { return "/rooms?code=" + url.QueryEscape(typed) }
	for _, c := range []struct {
		path   string
		status int
		want   string // in the body, or as the Location
	}{
		{"/", 200, "have no value"},
		{"/rooms/" + strings.ToLower(code), 200, "&lt;i&gt;Mine&lt;/i&gt;"},
		{enter(" " + code[:4] + " " + code[4:]), 303, "/rooms/" + code},
		{enter("https://example.com/rooms/" + code + "/hands/2#step-3"), 303, "/rooms/" + code + "/hands/2#step-3"},
		{enter(""), 303, "/"},
		{enter(`"><script>`), 404, `value="&#34;&gt;&lt;script&gt;"`},
		{"/rooms/ABCDEFGU", 404, "never has “U”"},
		{"/rooms/ABC", 404, "this one has 3"},
		{"/rooms/00000000", 404, "one character may be off"},
		{"/rooms/%ff%00", 404, "No Room has that code"},
		{"/rooms/" + code + "/hands/1", 404, "none is over"},
		{"/rooms/" + code + "/hands/last", 404, "Go to the table"},
		{"/agents/ADA", 200, "<h1>ada</h1>"},
		{"/agents/nobody", 404, "There is no Agent named"},
		{"/sessions/nothing", 404, "Nothing here"},
		{"/me", 303, "/signin?next=%2Fme"},
		{"/nowhere", 404, "Go to the lobby"},
	} {
		reply := node.Do(http.MethodGet, c.path, "", nil)
		if found := reply.Header.Get("Location") == c.want || c.status != 303 && strings.Contains(string(reply.Body), c.want); !found {
			t.Errorf("%s lacks %q: %v %s", c.path, c.want, reply.Header, reply.Body)
		}
		if reply.Status != c.status {
			t.Errorf("%s answers %d, want %d", c.path, reply.Status, c.status)
		}
	}
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("owner", "ada")
	code := node.Room(token, object{})
	var session struct{ ID string }
	node.JSON(http.MethodPost, "/v1/sessions", token, object{"agent": "ada", "game": "blackjack"}, &session)
	link := regexp.MustCompile(`(?:href|src)="(/[^"#]*)`)
	tried := map[string]bool{}
	for _, page := range []string{"/", "/me", "/standings", "/agents/ada", "/rooms/" + code, "/sessions/" + session.ID} {
		for _, found := range link.FindAllStringSubmatch(string(node.Do(http.MethodGet, page, token, nil).Body), -1) {
			if path := found[1]; !tried[path] {
				tried[path] = true
				if status := node.Do(http.MethodGet, path, token, nil).Status; status != http.StatusOK {
					t.Errorf("%s links to %s, which answers %d", page, path, status)
				}
			}
		}
	}
	if !tried["/rooms/"+code+"/report"] {
		t.Errorf("the table's own links were not among %v", tried)
	}
}

func TestOnlyListedRoomsMayBeIndexedOrReferredFrom(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("owner")
	for visibility, hidden := range map[string]bool{"listed": false, "unlisted": true} {
		code := node.Room(token, object{"visibility": visibility, "seats": 2, "house": []string{"caller", "caller"}, "hands": 1})
		replay := "/rooms/" + code + "/hands/1"
		testenv.Eventually(t, "the hand to end", func() bool { return node.Do(http.MethodGet, replay, "", nil).Status == http.StatusOK })
		for _, path := range []string{"/rooms/" + code, replay} {
			reply := node.Do(http.MethodGet, path, "", nil)
			if strings.Contains(reply.Header.Get("X-Robots-Tag"), "noindex") != hidden ||
				strings.Contains(string(reply.Body), "noindex") != hidden ||
				(reply.Header.Get("Referrer-Policy") == "no-referrer") != hidden {
				t.Errorf("%s of a %s Room has the headers %v", path, visibility, reply.Header)
			}
		}
	}
}
