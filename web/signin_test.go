package web_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/wire"
	"cardroom/internal/server/servertest"
)

func TestEndingATokenClosesItsSocketsOnAnotherNode(t *testing.T) {
	t.Parallel()
	here := servertest.Start(t)
	there := here.Beside()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for _, name := range []string{"browser", "program"} {
		here.JSON(http.MethodPost, "/v1/agents", here.Token, map[string]string{"name": name}, nil)
	}
	seat := there.URL + "/v1/rooms/" + there.Room(here.Token, map[string]int{"min_players": 3}) + "/play?agent="

	link, err := here.SignInLink(ctx)
	if err != nil {
		t.Fatal(err)
	}
	cookie, _, _ := strings.Cut(here.Do(http.MethodGet, strings.TrimPrefix(link, here.URL), "", nil).Header.Get("Set-Cookie"), ";")
	_, page, _ := strings.Cut(string(here.Do(http.MethodGet, "/", here.Token, nil).Body), `data-owner="`)
	pageOwner, _, _ := strings.Cut(page, `"`)
	var made struct {
		ID    int64
		Token string
	}
	here.JSON(http.MethodPost, "/v1/me/tokens", here.Token, map[string]string{"name": "x", "agent": "program"}, &made)

	dial := func(agent string, header http.Header, want int) *websocket.Conn {
		t.Helper()
		conn, resp, err := websocket.Dial(ctx, seat+agent, &websocket.DialOptions{HTTPHeader: header})
		if resp == nil || resp.StatusCode != want {
			t.Fatalf("sitting down as %s: %v, want %d", agent, err, want)
		}
		return conn
	}
	bearer := http.Header{"Authorization": {"Bearer " + made.Token}}
	dial("browser", bearer, http.StatusForbidden)
	dial("browser", http.Header{"Cookie": {cookie}, "Origin": {"https://else.example"}}, http.StatusForbidden)
	sockets := []*websocket.Conn{
		dial("browser&page_owner="+pageOwner, http.Header{"Cookie": {cookie}, "Origin": {there.URL}}, http.StatusSwitchingProtocols),
		dial("program", bearer, http.StatusSwitchingProtocols),
	}

	here.JSON(http.MethodDelete, fmt.Sprint("/v1/me/tokens/", made.ID), here.Token, nil, nil)
	signOut, _ := http.NewRequestWithContext(ctx, http.MethodPost, here.URL+"/signout?page_owner="+pageOwner, nil)
	signOut.Header = http.Header{"Cookie": {cookie}, "Origin": {here.URL}}
	resp, err := http.DefaultTransport.RoundTrip(signOut)
	if err != nil {
		t.Fatal(err)
	}
	resp.Body.Close()

	for i, conn := range sockets {
		var err error
		for err == nil {
			_, _, err = conn.Read(ctx)
		}
		if int(websocket.CloseStatus(err)) != wire.Revoked.Code {
			t.Errorf("socket %d ended with %v", i, err)
		}
	}
}
