package rooms_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/wire"
	"cardroom/internal/server"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

func TestAGuestSitsInASeededRoomOnlyByAccepting(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"seed":"s","min_players":6}`)
	tb.Agents(tb.node.Token, "host")
	sit := func(token, body string) string { return tb.Do(http.MethodPost, tb.path+"/seats", token, body).Code() }

	want(t, "the creator's Agent", sit(tb.node.Token, `{"agent":"host"}`), "")
	want(t, "a guest", sit(tb.tokens["ada"], `{"agent":"ada"}`), "forbidden")
	_, refusal := tb.TryDial(tb.path+"/play?agent=bo", tb.tokens["bo"])
	want(t, "the refusal says how to accept", strings.Contains(string(refusal.Body), "accept_known_seed=true"), true)
	want(t, "seats taken", len(tb.view().Seats), 1)

	want(t, "a guest who accepts", sit(tb.tokens["ada"], `{"agent":"ada","accept_known_seed":true}`), "")
	tb.Dial(tb.path+"/play?agent=bo&accept_known_seed=true", tb.tokens["bo"])
	back := tb.Dial(tb.path+"/play?agent=ada&text=true", tb.tokens["ada"])
	back.Next()
	want(t, "the text warns", strings.Contains(string(back.Received[0]), "can work out every card"), true)
}

func TestEmptySettingsAreLeftOut(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"seed":"","visibility":"","stacks":"","turn_ms":""}`)
	view := tb.view()
	want(t, "blind", view.Environment.Blind, true)
	want(t, "rules", view.Config.Rules, room.DefaultRules())
	want(t, "turn", view.Config.TurnMS, observation.DefaultConfig().TurnMS)
}

func TestTheLongestHandIsReadInBoundedPieces(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"seats":2,"hands":1,"stack":100000000}`)
	raise := func(m message) string {
		if choice, ok := m.Choice(holdem.Raise); ok {
			return fmt.Sprintf(`{"type":"raise","to":%d}`, choice.Min)
		}
		return passive(m)
	}
	const quiet = "/play?updates=turns&acks=none&agent="
	ada := playOut(t, tb.Dial(tb.path+quiet+"ada", tb.tokens["ada"]), raise)
	bo := playOut(t, tb.Dial(tb.path+quiet+"bo", tb.tokens["bo"]), raise)
	<-ada
	<-bo

	var hand observation.Hand
	tb.JSON(http.MethodGet, tb.path+"/hands/1", tb.tokens["ada"], nil, &hand)
	want(t, "the hand is small", len(tb.Do(http.MethodGet, tb.path+"/hands/1", tb.tokens["ada"], nil).Body) < 1200_000, true)
	attempts := hand.Audit
	pages := 0
	for after := hand.AuditNext; after != nil; pages++ {
		var page wire.Page[observation.AuditItem, int64]
		tb.JSON(http.MethodGet, fmt.Sprintf("%s/audit?agent=ada&limit=1000&after=%d", tb.path, *after), tb.tokens["ada"], nil, &page)
		attempts = append(attempts, page.Items...)
		after = page.Next
	}
	want(t, "pages for the rest", pages, 2)
	// She makes half of the raises, then calls, and checks three times.
	want(t, "Ada's Attempts", len(attempts), room.ActionLimit/2+4)
}

func TestHousePlayersAloneStopWhenTheirOwnerIsRevoked(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{}`)
	tb.path = "/v1/rooms/" + tb.Room(tb.tokens["ada"], `{"seats":2,"house":["caller","caller"],"hands":10000000,"pace_ms":1}`)
	tb.until("the house to play", func(r roomView) bool { return r.Hand > 1 })
	pool, release, err := tb.node.Config.Store.Borrow(t.Context(), nil)
	want(t, "opening the database", err, nil)
	defer release() //nolint:errcheck // it only closes the pool
	owners := owner.New(pool, owner.Limits{})
	defer owners.Close()
	ada, err := owners.Find(t.Context(), "owner-of-ada")
	want(t, "finding the Owner", err, nil)
	_, err = owners.RevokeAll(t.Context(), ada.Owner)
	want(t, "revoking", err, nil)
	tb.until("the Room to finish", isFinished)
}

func TestATurnWaitsForATokenCheckOnAnyNode(t *testing.T) {
	t.Parallel()
	const turn = time.Second
	for _, via := range []string{"the Room's node", "another node", "MCP"} {
		t.Run(via, func(t *testing.T) {
			t.Parallel()
			tb := newTable(t, fmt.Sprintf(`{"seats":2,"hands":1,"turn_ms":%d}`, turn.Milliseconds()), func(c *server.Config) {
				c.Timing.Heartbeat = 50 * time.Millisecond
			})
			caller := tb.Caller
			if via == "another node" {
				caller = tb.node.Beside().Caller
			}
			var unused struct{ Token string } // which no node has cached
			tb.JSON(http.MethodPost, "/v1/me/tokens", tb.tokens["ada"], `{"name":"unused"}`, &unused)
			conn, err := pgx.Connect(t.Context(), tb.node.Config.Store.DatabaseURL)
			want(t, "connecting", err, nil)
			defer conn.Close(t.Context())
			ada := tb.seat("ada")
			tb.seat("bo")
			deadline := ada.Turn().Deadline
			_, err = conn.Exec(t.Context(), `BEGIN; LOCK tokens`)
			want(t, "locking the tokens", err, nil)
			if time.Until(deadline) < turn/2 {
				t.Skip("the machine is too slow to send the action in time")
			}

			var unlocking sync.WaitGroup
			defer unlocking.Wait()
			unlocking.Go(func() {
				time.Sleep(time.Until(deadline) + turn/4)
				_, _ = conn.Exec(t.Context(), `ROLLBACK`)
			})
			if via == "MCP" {
				actOverMCP(t, tb, unused.Token)
			} else {
				caller.Do(http.MethodPost, tb.path+"/actions?agent=ada", unused.Token, act(fold, 1, "k"))
			}
			want(t, "the action was held past the deadline", time.Now().After(deadline), true)
			want(t, "timed out", ada.Until("the hand's end", func(m message) bool { return m.Result != nil }).History[0].TimedOut, false)
		})
	}
}

func actOverMCP(t *testing.T, tb *table, token string) {
	body := fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"act","arguments":`+
		`{"room":%q,"agent":"ada","action":%s,"expected_version":1,"idempotency_key":"","wait_ms":""}}}`,
		strings.TrimPrefix(tb.path, "/v1/rooms/"), fold)
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, tb.node.URL+"/mcp", strings.NewReader(body))
	want(t, "making the request", err, nil)
	req.Header.Set("Authorization", "Bearer "+token)
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json, text/event-stream")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	_ = resp.Body.Close()
}
