package rooms_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/wire"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
	"cardroom/room/holdem"
)

func TestANewerSocketReplacesTheOlder(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"seats":2,"house":["caller"]}`)
	first := tb.seat("ada")
	turn := first.Turn()
	second := tb.seat("ada")
	want(t, "the first's close code", int(first.Closed().Code), wire.Replaced.Code)
	_ = first.CloseNow()

	want(t, "the second's version", second.Turn().Version, turn.Version)
	second.Send(act(call, turn.Version, "k"))
	want(t, "the second's action", second.Answer().Type, "accepted")
	want(t, "present", tb.view().Seats[0].Present, true)

	_ = second.CloseNow()
	tb.until("she is away, and keeps her seat", func(r observation.Room) bool { return r.Seats[0].Agent == "ada" && !r.Seats[0].Present })
}

func TestAtTheDeadlineTheActionOrTheTimeOutCountsOnce(t *testing.T) {
	t.Parallel()
	const turnTime = 40 * time.Millisecond
	const minTurns = 24
	tb := newTable(t, `{"seats":2,"house":["caller"],"turn_ms":40,"hands":300,"sit_out_after":0}`)
	ada := tb.seat("ada")
	accepted := map[int64]bool{}
	deadlines := map[int64]time.Time{}
	closing := false
	for {
		m, err := ada.TryNext()
		if err != nil {
			break
		}
		if m.Type == "accepted" {
			accepted[m.Version] = true
		}
		// On a busy machine it can take many turns for an action to arrive in time.
		if !closing && len(deadlines) >= minTurns && len(accepted) > 0 {
			closing = true
			tb.JSON(http.MethodDelete, tb.path, tb.node.Token, nil, nil)
		}
		if len(m.Legal) == 0 {
			continue
		}
		deadlines[m.Version] = m.Deadline
		// She lets her first turn run out, answers every eighth at once, and the rest at about the deadline.
		if len(deadlines) == 1 {
			continue
		}
		if len(deadlines)%8 != 0 {
			time.Sleep(time.Until(m.Deadline) + time.Duration(m.Version%5-1)*time.Millisecond)
		}
		_ = ada.Write(t.Context(), websocket.MessageText, []byte(act(passive(m), m.Version, fmt.Sprint(m.Version))))
	}
	turns := 0
	for _, e := range tb.events() {
		if e.Type == holdem.Acted && *e.Seat == 0 {
			turns++
			want(t, fmt.Sprint("timed out at version ", e.Version), *e.TimedOut, !accepted[e.Version])
		}
	}
	want(t, "some turns ended in an action", len(accepted) > 0, true)
	want(t, "some turns timed out", turns > len(accepted), true)
	want(t, "turns taken", turns, len(deadlines))
	for _, item := range tb.audit("ada") {
		if item.Result == nil {
			continue
		}
		for version, deadline := range deadlines {
			if version >= item.Result.Version && deadline.Sub(item.Attempt.At) < turnTime-time.Millisecond {
				t.Errorf("the turn at version %d was short of its time", version)
			}
		}
	}
}

func TestASeatThatKeepsTimingOutSitsOutUntilItComesBack(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"seats":2,"house":["caller"],"turn_ms":20,"hands":1000}`)
	ada := tb.seat("ada")
	out := ada.Until("sitting out", func(m servertest.Message) bool { return m.Seats[0].Status == observation.SittingOut })
	want(t, "status", out.Status, observation.Waiting)
	want(t, "Attempts", len(tb.audit("ada")), 0)
	ada.Send(`{"type":"observe"}`)
	want(t, "the hand that she comes back to", ada.Turn().Hand, out.Hand+1)
}

func TestComingAndGoingSpoilsNoDecision(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"house":["caller"]}`)
	ada := tb.seat("ada")
	turn := ada.Turn()
	bo := tb.seat("bo")
	want(t, "the newcomer", bo.Next().Seats[1].Status, observation.SeatWaiting)
	bo.Send(`{"type":"leave"}`)
	want(t, "the leaver's close code", bo.Closed().Code, 1000)

	ada.Send(act(call, turn.Version, "k"))
	want(t, "her next message", ada.Next().Type, "accepted")
	_, refusal := tb.TryDial(tb.path+"/play?agent=bo&sit=false", tb.tokens["bo"])
	want(t, "resuming after leaving", refusal.Code(), "not_found")
}

func TestLeavingFoldsWhenTheTurnComes(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"seats":2}`)
	ada := tb.seat("ada")
	tb.seat("bo")
	turn := ada.Turn()
	want(t, "leaving", tb.as("bo", http.MethodDelete, "/seats", nil).Status, http.StatusNoContent)
	want(t, "seats while the hand goes on", len(tb.view().Seats), 2)
	ada.Send(act(call, turn.Version, "k"))
	end := ada.Until("the result", func(m servertest.Message) bool { return m.Result != nil })
	want(t, "nets", fmt.Sprint(end.Result.Net), "[100 -100]")
	alone := ada.Next()
	want(t, "seats afterwards", len(alone.Seats), 1)
	want(t, "the result, again", alone.Result, nil)
}

func TestSeatsAreGivenOnlyAsTheRoomAllows(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{}`)
	tb.Agents(tb.tokens["bo"], "cy", "di")
	tb.path = "/v1/rooms/" + tb.Room(tb.node.Token, `{"seats":3,"house":["solid"],"seats_per_owner":2,"invited":["ADA","bo","cy"]}`)
	for _, c := range []struct{ body, code string }{
		{`{"agent":"di"}`, "forbidden"},
		{`{"agent":"nobody"}`, "not_found"},
		{`{}`, "invalid_request"},
		{`{"agent":"bo","seat":3}`, "invalid_request"},
		{`{"agent":"bo","seat":-1}`, "invalid_request"},
		{`{"agent":"bo","seat":2}`, "room_full"},
		{`{"agent":"bo","seat":1}`, ""},
		{`{"agent":"bo"}`, ""},
		{`{"agent":"cy"}`, ""},
	} {
		want(t, c.body, tb.Do(http.MethodPost, tb.path+"/seats", tb.tokens["bo"], c.body).Code(), c.code)
	}
	_, refusal := tb.TryDial(tb.path+"/play?agent=ada", tb.tokens["ada"])
	want(t, "a socket at a full table", refusal.Code(), "room_full")
}

func TestAWholeGameOverHTTP(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"seats":2,"hands":3}`)
	bo := tb.Dial(tb.path+"/play?agent=bo&updates=turns&acks=none", tb.tokens["bo"])
	closed := playOut(t, bo, passive)
	tb.JSON(http.MethodPost, tb.path+"/seats", tb.tokens["ada"], `{"agent":"ada"}`, nil)
	for {
		var m servertest.Message
		tb.JSON(http.MethodGet, tb.path+"/observation?agent=ada&wait_ms=60000", tb.tokens["ada"], nil, &m)
		if m.Status == observation.Finished {
			break
		}
		want(t, "her action", tb.as("ada", http.MethodPost, "/actions", act(passive(m), m.Version, fmt.Sprint(m.Version))).Status, http.StatusOK)
	}
	<-closed
	want(t, "messages for one connection, 12 turns and 3 results", len(bo.Received), 16)
}

func TestClosingEndsTheRoomAfterItsHand(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"house":["caller"]}`)
	ada := tb.seat("ada")
	turn := ada.Turn()
	want(t, "closing another's Room", tb.Do(http.MethodDelete, tb.path, tb.tokens["ada"], nil).Code(), "forbidden")
	tb.JSON(http.MethodDelete, tb.path, tb.node.Token, nil, nil)
	want(t, "status in the hand", tb.view().Status, observation.Playing)
	ada.Send(act(fold, turn.Version, "k"))
	last := ada.Until("the end", func(m servertest.Message) bool { return m.Status == observation.Finished })
	want(t, "her loss", last.Result.Net[0], -50)
	want(t, "close code", ada.Closed().Code, 1000)
	want(t, "a later socket", tb.seat("ada").Next().Status, observation.Finished)
	want(t, "a later seat", tb.Do(http.MethodPost, tb.path+"/seats", tb.tokens["bo"], `{"agent":"bo"}`).Code(), "finished")
}

func TestCardsDependOnlyOnSeedHandAndSeat(t *testing.T) {
	t.Parallel()
	holes := func(settings string) (all []string) {
		tb := newTable(t, settings)
		<-playOut(t, tb.seat("ada"), passive)
		for _, hand := range allPages[observation.Hand](tb, "/hands?limit=2", tb.tokens["ada"]) {
			all = append(all, fmt.Sprint(hand.Hole))
		}
		return all
	}
	one := holes(`{"seed":"s","hands":5,"house":["caller"]}`)
	want(t, "hands", len(one), 5)
	want(t, "the same against others", slices.Equal(one, holes(`{"seed":"s","hands":5,"house":["random","solid"],"min_players":3}`)), true)
	want(t, "the same with no seed", slices.Equal(one, holes(`{"hands":5,"house":["caller"]}`)), false)
}
