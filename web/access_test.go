package web_test

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"cardroom/internal/server/servertest"
	"cardroom/web"
	"cardroom/web/internal/api"
)

// statuses are what a stranger, another Owner and the right Owner get.
type statuses [3]int

func all(status int) statuses { return statuses{status, status, status} }

var (
	open     = all(200)
	anyOwner = statuses{401, 200, 200}
	creates  = statuses{401, 201, 201}
	private  = statuses{401, 403, 200}
	hidden   = statuses{401, 404, 200}
)

const noneUnrecorded = `{"entrants":[{"unanswerable_turns":0,"tokens":0,"cost":0},{"unanswerable_turns":0,"tokens":0,"cost":0}]}`

// accessRows has a row for every route. They run in order, so those that end something come last.
var accessRows = []struct {
	route, query, body string
	want               statuses
}{
	{route: "GET /healthz", want: open},
	{route: "GET /readyz", want: open},
	{route: "GET /metrics", want: open},
	{route: "GET /internal/peer", want: all(404)},
	{route: "POST /internal/peer", body: `{}`, want: all(404)},

	{route: "POST /v1/agents", body: `{"name":"ada"}`, want: statuses{401, 409, 200}},
	{route: "GET /v1/agents/{name}", want: open},
	{route: "GET /v1/agents/{name}/rooms", want: open},
	{route: "GET /v1/agents/{name}/sessions", want: open},
	{route: "GET /v1/agents/{name}/ledger", want: open},
	{route: "GET /v1/agents/{name}/report", want: open},
	{route: "POST /v1/agents/{name}/top-up", want: statuses{401, 403, 409}},
	{route: "GET /v1/me", want: anyOwner},
	{route: "GET /v1/me/agents", want: anyOwner},
	{route: "GET /v1/me/rooms", want: anyOwner},
	{route: "GET /v1/me/attempts", want: anyOwner},
	{route: "GET /v1/me/storage", want: anyOwner},
	{route: "GET /v1/me/storage/deletable", want: anyOwner},
	{route: "GET /v1/me/tokens", want: anyOwner},
	{route: "POST /v1/me/tokens", body: `{"name":"another","agent":"ada"}`, want: statuses{401, 403, 201}},
	{route: "DELETE /v1/me/tokens/{id}", want: statuses{401, 404, 204}},

	{route: "POST /v1/rooms", body: `{}`, want: creates},
	{route: "GET /v1/rooms", want: open},
	{route: "GET /v1/rooms/{code}", want: open},
	{route: "GET /v1/rooms/{code}/events", want: open},
	{route: "GET /v1/rooms/{code}/curve", want: open},
	{route: "GET /v1/rooms/{code}/hands", want: open},
	{route: "GET /v1/rooms/{code}/hands", query: "agent=ada&holding=AA", want: statuses{403, 403, 200}},
	{route: "GET /v1/rooms/{code}/hands/{hand}", want: open},
	{route: "GET /v1/rooms/{code}/hands.phhs", want: open},
	{route: "GET /v1/rooms/{code}/hands.phhs", query: "agent=ada", want: private},
	{route: "GET /v1/rooms/{code}/report", want: open},
	{route: "GET /v1/rooms/{code}/watch", want: all(101)},
	{route: "GET /v1/rooms/{code}/play", query: "agent=ada", want: statuses{401, 403, 101}},
	{route: "GET /v1/play", query: "agent=ada&seats=asked", want: statuses{401, 403, 101}},
	{route: "POST /v1/rooms/{code}/seats", body: `{"agent":"ada"}`, want: private},
	{route: "GET /v1/rooms/{code}/observation", query: "agent=ada", want: private},
	{route: "POST /v1/rooms/{code}/actions", query: "agent=ada", body: servertest.Act(`{"type":"fold"}`, 1, "hush-key"), want: private},
	{route: "GET /v1/rooms/{code}/audit", query: "agent=ada", want: private},

	{route: "POST /v1/rooms/{code}/start", want: private},
	{route: "POST /v1/rooms/{code}/invitations", body: `{"names":["hush-guest"]}`, want: private},
	{route: "GET /v1/rooms/{code}/invitations", want: private},
	{route: "DELETE /v1/rooms/{code}/invitations", query: "name=hush-guest", want: statuses{401, 403, 204}},
	{route: "POST /v1/invitations/accept", body: `{"link":"guess"}`, want: statuses{401, 404, 404}},
	{route: "GET /invitations/{secret}", want: all(404)},
	{route: "POST /invitations/{secret}", want: statuses{303, 404, 404}},
	{route: "DELETE /v1/agents/{name}", want: statuses{401, 403, 403}},

	{route: "GET /v1/games", want: open},
	{route: "GET /v1/standings", want: open},
	{route: "POST /v1/sessions", body: `{"agent":"ada","game":"holdem","mode":"simulation"}`, want: statuses{401, 403, 201}},
	{route: "GET /v1/sessions/{id}", want: open},
	{route: "GET /v1/sessions/{id}/observation", want: private},
	{route: "GET /v1/sessions/{id}/play", want: statuses{401, 403, 101}},
	{route: "POST /v1/sessions/{id}/actions", body: servertest.Act(`{"type":"bet","amount":2}`, 1, "hush-key"), want: private},
	{route: "GET /v1/sessions/{id}/audit", want: open},
	{route: "GET /v1/sessions/{id}/balances", want: open},
	{route: "GET /v1/sessions/{id}/report", want: open},
	{route: "POST /v1/sessions/{id}/publish", want: private},
	{route: "DELETE /v1/sessions/{id}/publish", want: private},

	{route: "POST /v1/matches", body: `{"entrants":[{"name":"c","house":"caller"},{"name":"r","house":"random"}],"hands":4}`, want: creates},
	{route: "GET /v1/matches", want: anyOwner},
	{route: "GET /v1/me/matches", want: anyOwner},
	{route: "GET /v1/matches/{id}", want: hidden},
	{route: "GET /v1/matches/{id}/overview", want: hidden},
	{route: "GET /v1/matches/{id}/starting-hands", want: hidden},
	{route: "PUT /v1/matches/{id}/rooms/{number}", want: hidden},
	{route: "PUT /v1/matches/{id}/unrecorded", body: noneUnrecorded, want: hidden},
	{route: "GET /v1/matches/{id}/results", want: hidden},
	{route: "GET /v1/matches/{id}/report", want: hidden},
	{route: "GET /v1/matches/{id}/review", want: hidden},
	{route: "GET /v1/matches/{id}/hands", want: hidden},
	{route: "GET /v1/matches/{id}/hands.phhs", want: hidden},
	{route: "GET /v1/matches/{id}/decisions.jsonl", want: hidden},
	{route: "GET /v1/matches/{id}/evidence.jsonl", want: statuses{401, 404, 400}},
	{route: "POST /v1/matches/similar", body: `{"entrants":[{"house":"caller"},{"house":"random"}]}`, want: anyOwner},

	{route: "POST /v1/leagues", body: `{}`, want: creates},
	{route: "GET /v1/leagues", want: open},
	{route: "GET /v1/me/leagues", want: anyOwner},
	{route: "POST /v1/leagues/{code}/entries", body: `{"agent":"ada"}`, want: statuses{401, 403, 201}},
	{route: "POST /v1/leagues/{code}/invitations", body: `{"names":["hush-guest"]}`, want: private},
	{route: "GET /v1/leagues/{code}/invitations", want: private},
	{route: "GET /v1/leagues/{code}", want: open},
	{route: "GET /v1/leagues/{code}/me", want: anyOwner},
	{route: "GET /v1/leagues/{code}/tables", want: open},
	{route: "GET /v1/leagues/{code}/ratings.csv", want: open},
	{route: "GET /v1/leagues/{code}/pairs.csv", want: open},
	{route: "DELETE /v1/leagues/{code}/invitations", query: "name=hush-guest", want: statuses{401, 403, 204}},
	{route: "DELETE /v1/leagues/{code}/entries", query: "agent=ada", want: statuses{401, 403, 204}},
	{route: "DELETE /v1/leagues/{code}", want: private},

	{route: "POST /mcp", body: `{}`, want: statuses{401, 400, 400}},
	{route: "GET /mcp", want: statuses{401, 405, 405}},
	{route: "DELETE /mcp", want: statuses{401, 405, 405}},
	{route: "POST /mcp/", body: `{}`, want: statuses{401, 400, 400}},
	{route: "GET /mcp/", want: statuses{401, 405, 405}},
	{route: "DELETE /mcp/", want: statuses{401, 405, 405}},

	{route: "GET /", want: open},
	{route: "GET /rooms", query: "code={code}", want: all(303)},
	{route: "GET /rooms/{code}", want: open},
	{route: "GET /rooms/{code}/hands", want: open},
	{route: "GET /rooms/{code}/hands/{hand}", want: open},
	{route: "GET /matches", want: statuses{303, 200, 200}},
	{route: "GET /matches/{id}", want: statuses{303, 404, 200}},
	{route: "GET /matches/{id}/hands", want: statuses{303, 404, 200}},
	{route: "GET /rooms/{code}/report", want: open},
	{route: "GET /sessions/{id}", want: open},
	{route: "GET /sessions/{id}/report", want: open},
	{route: "GET /agents/{name}", want: open},
	{route: "GET /agents/{name}/report", want: open},
	{route: "GET /matches/{id}/report", want: statuses{303, 404, 200}},
	{route: "GET /leagues", want: open},
	{route: "GET /leagues/{code}", want: open},
	{route: "GET /standings", want: open},
	{route: "GET /me", want: statuses{303, 200, 200}},
	{route: "GET /docs", want: open},
	{route: "GET /openapi.json", want: open},
	{route: "GET /llms.txt", want: open},
	{route: "GET /favicon.ico", want: open},
	{route: "GET /schemas/{file}", want: all(404)},
	{route: "GET /static/layout/{file}", want: all(404)},
	{route: "GET /static/matches/{file}", want: all(404)},
	{route: "GET /static/pages/{file}", want: all(404)},
	{route: "GET /static/reference/{file}", want: all(404)},
	{route: "GET /static/reports/{file}", want: all(404)},

	{route: "GET /signin", want: statuses{200, 303, 303}},
	{route: "POST /signin", want: all(403)},
	{route: "GET /signin/link", query: "code=guess", want: statuses{401, 303, 303}},
	{route: "GET /signin/{provider}", want: all(404)},
	{route: "GET /signin/{provider}/callback", want: all(404)},
	{route: "POST /signout", want: all(403)},
	{route: "GET /oauth/authorize", want: statuses{303, 400, 400}},
	{route: "POST /oauth/authorize", want: statuses{303, 400, 400}},
	{route: "POST /oauth/register", body: `{}`, want: all(400)},
	{route: "POST /oauth/token", want: all(400)},
	{route: "GET /.well-known/oauth-authorization-server", want: open},
	{route: "GET /.well-known/oauth-protected-resource", want: open},
	{route: "GET /.well-known/oauth-protected-resource/mcp", want: open},
	{route: "GET /.well-known/oauth-protected-resource/mcp/", want: open},
	{route: "OPTIONS /oauth/register", want: all(204)},
	{route: "OPTIONS /oauth/token", want: all(204)},
	{route: "OPTIONS /.well-known/oauth-authorization-server", want: all(204)},
	{route: "OPTIONS /.well-known/oauth-protected-resource", want: all(204)},
	{route: "OPTIONS /.well-known/oauth-protected-resource/mcp", want: all(204)},
	{route: "OPTIONS /.well-known/oauth-protected-resource/mcp/", want: all(204)},

	{route: "DELETE /v1/rooms/{code}/seats", query: "agent=ada", want: statuses{401, 403, 204}},
	{route: "DELETE /v1/rooms/{code}", want: private},
	{route: "DELETE /v1/matches/{id}", want: hidden},
	{route: "DELETE /v1/sessions/{id}", want: private},
	{route: "GET /v1/sessions/{id}/evidence", want: open},

	{route: "DELETE /v1/rooms/{code}/record", want: statuses{401, 403, 204}},
	{route: "DELETE /v1/matches/{id}/record", want: statuses{401, 404, 204}},
	{route: "DELETE /v1/leagues/{code}/record", want: statuses{401, 403, 204}},
	{route: "DELETE /v1/sessions/{id}/audit", want: statuses{401, 403, 204}},
	{route: "DELETE /v1/me/attempts", want: statuses{401, 204, 204}},
}

// belongings gives an Owner one of everything, and returns what fills the routes' parameters in.
// Whatever is private among them has "hush" in it.
func belongings(n *servertest.Node, token string) *strings.Replacer {
	room := "/v1/rooms/" + n.Room(token, `{"seats":2,"house":["caller"],"seed":"hush-seed","invite":["hush-friend"]}`)
	n.JSON(http.MethodPost, room+"/seats", token, `{"agent":"ada"}`, nil)
	n.JSON(http.MethodPost, room+"/actions?agent=ada", token, servertest.Act(`{"type":"fold"}`, 1, "hush-key"), nil)
	var session, match struct{ ID any }
	var spare struct{ ID int64 }
	n.JSON(http.MethodPost, "/v1/sessions", token, `{"agent":"ada","game":"blackjack","mode":"simulation"}`, &session)
	n.JSON(http.MethodPost, "/v1/matches", token,
		`{"entrants":[{"name":"hush","house":"solid"},{"name":"b","house":"caller"}],"hands":4}`, &match)
	n.JSON(http.MethodPost, "/v1/me/tokens", token, `{"name":"hush-token"}`, &spare)
	var league struct{ Code string }
	n.JSON(http.MethodPost, "/v1/leagues", token, `{}`, &league)
	return strings.NewReplacer(
		"leagues/{code}", "leagues/"+league.Code,
		"{code}", strings.TrimPrefix(room, "/v1/rooms/"), "{name}", "ada", "{hand}", "1", "{number}", "0",
		"sessions/{id}", fmt.Sprint("sessions/", session.ID), "matches/{id}", fmt.Sprint("matches/", match.ID),
		"tokens/{id}", fmt.Sprint("tokens/", spare.ID), "{secret}", "guess", "{file}", "no-such-file", "{provider}", "no-such-provider",
	)
}

func TestEveryRouteAsAStrangerAnotherOwnerAndTheRightOwner(t *testing.T) {
	t.Parallel()
	routes, err := web.Routes()
	if err != nil {
		t.Fatal(err)
	}
	n := servertest.Start(t)
	tokens := [3]string{"", n.Owner("somebody-else"), n.Owner("hush-owner", "ada")}
	fill := belongings(n, tokens[2])
	covered := map[string]bool{}

	for _, row := range accessRows {
		i := slices.IndexFunc(routes, func(r api.Route) bool { return r.Method+" "+r.Path == row.route })
		covered[row.route] = true
		if i < 0 {
			t.Errorf("%s has a row, and is not a route", row.route)
			continue
		}
		var got statuses
		for who, token := range tokens {
			var reply servertest.Reply
			path := fill.Replace(routes[i].Path + "?" + row.query)
			if routes[i].Socket {
				_, reply = n.TryDial(path, token)
			} else {
				reply = n.Do(routes[i].Method, path, token, row.body)
			}
			got[who] = reply.Status
			echoesItsKey := strings.Contains(row.body, "hush-key")
			if who < 2 && !echoesItsKey && bytes.Contains(reply.Body, []byte("hush")) {
				t.Errorf("%s told somebody else something private: %s", row.route, reply.Body)
			}
		}
		if got != row.want {
			t.Errorf("%s?%s: got %v, want %v", row.route, row.query, got, row.want)
		}
	}
	for _, r := range routes {
		if !covered[r.Method+" "+r.Path] {
			t.Errorf("%s %s has no row in accessRows", r.Method, r.Path)
		}
	}
}

func TestHeadAnswersAsGetDoesAndAWrongMethodIsToldTheRightOnes(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	fill := belongings(n, n.Owner("hush-owner", "ada"))
	for _, path := range []string{
		"/", "/rooms/{code}", "/me", "/signin", "/docs", "/favicon.ico", "/healthz", "/readyz", "/openapi.json", "/no-such-page",
		"/v1/rooms/{code}", "/v1/rooms/{code}/hands.phhs", "/v1/me", "/.well-known/oauth-authorization-server",
	} {
		get := n.Do(http.MethodGet, fill.Replace(path), "", nil)
		head := n.Do(http.MethodHead, fill.Replace(path), "", nil)
		if head.Status != get.Status || head.Header.Get("Content-Type") != get.Header.Get("Content-Type") {
			t.Errorf("%s: HEAD gave %d %v, and GET %d %v", path, head.Status, head.Header, get.Status, get.Header)
		}
	}
	for call, want := range map[string]string{
		"POST /":                            "GET, HEAD",
		"PUT /v1/rooms/{code}":              "GET, HEAD, DELETE",
		"GET /oauth/token":                  "POST, OPTIONS",
		"PROPFIND /v1/agents":               "POST",
		"HEAD /v1/rooms/{code}/observation": "GET",
		"HEAD /v1/rooms/{code}/watch":       "GET",
	} {
		method, path, _ := strings.Cut(fill.Replace(call), " ")
		if reply := n.Do(method, path, n.Token, nil); reply.Status != http.StatusMethodNotAllowed || reply.Header.Get("Allow") != want {
			t.Errorf("%s: got %d and Allow %q, want %q", call, reply.Status, reply.Header.Get("Allow"), want)
		}
	}
}
