package server_test

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"net/http"
	"syscall"
	"testing"

	"github.com/coder/websocket"

	"cardroom/hub"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

// A dial that a node has given up on must do nothing at the Room's node, however
// late that gets to it: it would replace the socket that its client has opened since.

// peerMessage has the members of the nodes' own type that an attach needs.
type peerMessage struct {
	Kind string
	ID   uint64
	JSON []byte
}

// dialAsPeer opens a socket to the only node there is, as another node would. Attach asks it for ada's seat.
func (tb *table) dialAsPeer(n *node) (ws *websocket.Conn, attach func()) {
	var secret, ada string
	sql(tb.t, n, `SELECT secret FROM nodes`, &secret)
	sql(tb.t, n, `SELECT json_build_object('id', id, 'name', name, 'owner', owner_id)::text FROM agents WHERE name = 'ada'`, &ada)
	ws, _, err := websocket.Dial(tb.t.Context(), n.URL+hub.PeerPath, &websocket.DialOptions{
		HTTPHeader: http.Header{"Cardroom-Node-Secret": {secret}},
	})
	must(tb.t, err)
	tb.t.Cleanup(func() { _ = ws.CloseNow() })
	envelope := fmt.Appendf(nil, `{"Code":%q,"Request":{"Op":"attach","Agent":%s}}`, tb.code, ada)
	var batch bytes.Buffer
	must(tb.t, gob.NewEncoder(&batch).Encode([]peerMessage{{Kind: "attach", ID: 1, JSON: envelope}}))
	return ws, func() { must(tb.t, ws.Write(tb.t.Context(), websocket.MessageBinary, batch.Bytes())) }
}

// wantOnlyALiveDialSeated also shows that the dials before it failed for being late, and for nothing else.
func (tb *table) wantOnlyALiveDialSeated(n *node) {
	tb.dial(n, "/play?agent=bo") // which waits for as long as any dial before it
	want(tb.t, "seats taken", len(tb.view(n).Seats), 1)
	testenv.Eventually(tb.t, "a dial that is kept up to take a seat", func() bool {
		ws, attach := tb.dialAsPeer(n)
		attach()
		_, _, _ = ws.Read(tb.t.Context())
		return len(tb.view(n).Seats) == 2
	})
}

func TestALateDialTakesNoSeatOnASlowNode(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	tb := newTable(t, n, `{"seats":2}`)
	ws, attach := tb.dialAsPeer(n)
	unlock := lockTable(t, n, "rooms") // which holds the attach up, as it looks for the code
	attach()
	must(t, ws.Close(websocket.StatusGoingAway, ""))
	unlock()
	tb.wantOnlyALiveDialSeated(n)
}

func TestALateDialTakesNoSeatOnANodeThatThaws(t *testing.T) {
	t.Parallel()
	database := pgtest.EmptyURL(t)
	frozen := servertest.StartProcess(t, "--database-url", database)
	n := &node{Caller: frozen.Caller, Server: &server.Server{URL: frozen.URL, Token: frozen.Token}}
	n.Config.Store.DatabaseURL = database
	tb := newTable(t, n, `{"seats":2}`)
	tb.view(n) // so that it has nothing left to look up

	var giveUps []func()
	for range 50 {
		ws, attach := tb.dialAsPeer(n)
		giveUps = append(giveUps, func() {
			attach()
			_ = ws.CloseNow()
		})
	}
	frozen.Signal(syscall.SIGSTOP)
	testenv.Eventually(t, "its lease to run out", func() (lapsed bool) {
		sql(t, n, `SELECT expires_at < now() FROM nodes`, &lapsed)
		return lapsed
	})
	for _, giveUp := range giveUps {
		giveUp()
	}
	frozen.Signal(syscall.SIGCONT)
	testenv.Eventually(t, "the node to be ready", func() bool { return n.Do(http.MethodGet, "/readyz", "", nil).Status == http.StatusOK })
	tb.wantOnlyALiveDialSeated(n)
}
