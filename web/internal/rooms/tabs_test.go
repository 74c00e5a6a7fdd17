package rooms_test

import (
	"net/http"
	"strings"
	"testing"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/server/servertest"
)

const slowHeadsUp = `{"seats":2,"house":["caller"],"turn_ms":600000}`

func (tb *table) tab(query string) *servertest.Socket {
	tb.t.Helper()
	return tb.Dial(tb.path+"/play?agent=ada&tab="+query, tb.tokens["ada"])
}

func wantClosed(t *testing.T, what string, s *servertest.Socket, why wire.Closure) {
	t.Helper()
	want(t, "the close code of "+what, int(s.Closed().Code), why.Code)
}

func TestATabReplacesOnlyItselfUnlessItTakesOver(t *testing.T) {
	t.Parallel()
	tb := newTable(t, slowHeadsUp)
	first := tb.tab("one")
	version := first.Turn().Version
	wantClosed(t, "another tab", tb.tab("two"), wire.Replaced)
	reloaded := tb.tab("one")
	want(t, "the version after a reload", reloaded.Turn().Version, version)
	wantClosed(t, "the socket from before the reload", first, wire.Replaced)

	program := tb.seat("ada")
	wantClosed(t, "the tab that a program replaced", reloaded, wire.Replaced)
	// The rule is the hub's, so it holds on a node that only relays.
	relayed := tb.node.Beside().Dial(tb.path+"/play?agent=ada&tab=one", tb.tokens["ada"])
	wantClosed(t, "the tab that came back", relayed, wire.Replaced)
	program.Send(act(call, version, "k"))
	want(t, "the program's action", program.Answer().Type, "accepted")

	tb.tab("one&take_over=true").Turn()
	wantClosed(t, "the program", program, wire.Replaced)
}

func TestATabLeavesASeatWithAProgramThatPlaysByHTTP(t *testing.T) {
	t.Parallel()
	tb := newTable(t, slowHeadsUp)
	tb.JSON(http.MethodPost, tb.path+"/seats", tb.tokens["ada"], `{"agent":"ada"}`, nil)
	tab := tb.tab("one")
	tab.Turn()
	_ = tab.CloseNow()
	tb.until("the seat is away once its tab has gone", func(r roomView) bool { return !r.Seats[0].Present })

	tb.as("ada", http.MethodGet, "/observation", nil)
	wantClosed(t, "the tab that came back", tb.tab("one"), wire.Replaced)
	tb.tab("one&take_over=true").Turn()
}

func TestASharedSocketFindsASeatThatATabHasNotTakenOver(t *testing.T) {
	t.Parallel()
	tb := newTable(t, slowHeadsUp)
	program := tb.DialShared("agent=ada", tb.tokens["ada"])
	tab := tb.tab("one")
	tb.JSON(http.MethodPost, tb.path+"/seats", tb.tokens["ada"], `{"agent":"ada"}`, nil)
	program.Turn(tb.view().Code)
	wantClosed(t, "the tab", tab, wire.Replaced)
}

func TestATabIsToldOnItsSocketWhyItIsRefused(t *testing.T) {
	t.Parallel()
	tb := newTable(t, slowHeadsUp)
	tab := tb.tab("one&sit=false")
	want(t, "the error", tab.Next().Error.Code, problem.NotFound)
	wantClosed(t, "the tab", tab, attempt.Refused)

	_, refusal := tb.TryDial(tb.path+"/play?agent=ada&tab="+strings.Repeat("x", 65), tb.tokens["ada"])
	want(t, "the status for a long name", refusal.Status, http.StatusBadRequest)
}
