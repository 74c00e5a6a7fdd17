// Package clients_test seats every kind of client at one table, on a server in
// a process of its own.
package clients_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"syscall"
	"testing"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

const hands = 200

// The server is killed outright in one hand, and stopped politely in another.
var restarts = []struct {
	hand   int64
	signal os.Signal
}{{hand: 70, signal: syscall.SIGKILL}, {hand: 140, signal: syscall.SIGTERM}}

func TestEveryClientPlaysOneRoomThroughRestarts(t *testing.T) {
	s := newSite(t)
	s.code = s.Room(s.addOwner("host"), map[string]int{"seats": 5, "min_players": 5, "hands": hands, "turn_ms": 600_000})

	// The Go player calls for each restart and plays on, so that actions are in
	// flight. It then holds the game back until that restart is over.
	due := make(chan struct{}, len(restarts))
	over := make(chan struct{}, len(restarts))
	var called, awaited int
	s.seatGo(func(hand int64) {
		if called < len(restarts) && hand >= restarts[called].hand {
			called++
			due <- struct{}{}
		}
		if awaited < called && hand >= restarts[awaited].hand+30 {
			awaited++
			select {
			case <-over:
			case <-t.Context().Done():
			}
		}
	})
	began := time.Now()
	s.seatPython()
	s.seatJavaScript()
	s.seatStdio()
	s.seatMCP()
	for _, r := range restarts {
		s.await(due)
		s.restart(r.signal)
		over <- struct{}{}
	}
	s.await(s.allDone())
	t.Logf("%d hands took %v, with signing in and the restarts", hands, time.Since(began).Round(time.Millisecond))

	played := s.checkRecord()
	for _, p := range s.players {
		decided := p.decisions()
		accepted := s.checkAudit(p)
		if len(decided) < hands/2 {
			t.Errorf("%s made only %d decisions", p.agent, len(decided))
		}
		expectDecisions(t, p.agent+"'s audit", accepted, decided)
		expectDecisions(t, p.agent+"'s actions in the Record", played[p.agent], decided)
	}
}

// decision is spelt the same by every player.
func decision(version int64, move string, to int64) string {
	return fmt.Sprint("decided ", version, " ", move, " ", to)
}

func expectDecisions(t *testing.T, what string, got, decided []string) {
	t.Helper()
	for i := range min(len(got), len(decided)) {
		if got[i] != decided[i] {
			t.Errorf("%s: item %d is %q, but the player %s", what, i, got[i], decided[i])
			return
		}
	}
	if len(got) != len(decided) {
		t.Errorf("%s: %d items for %d decisions", what, len(got), len(decided))
	}
}

// checkRecord reads the public events, and returns each Agent's actions.
func (s *site) checkRecord() map[string][]string {
	played := map[string][]string{}
	agents := map[int]string{}
	var version, ended int64
	events := list[observation.Event](s, "/v1/rooms/"+s.code+"/events?", "")
	for i, e := range events {
		if e.Seq != int64(i+1) || e.Version != 0 && e.Version != version+1 {
			s.t.Fatalf("event %d, after version %d, is %+v", i+1, version, e)
		}
		version = cmp.Or(e.Version, version)
		switch e.Type {
		case room.SeatTaken:
			agents[*e.Seat] = e.Agent
		case room.HandEnded:
			ended++
			if len(e.Results) != len(s.players) {
				s.t.Errorf("hand %d had %d players", e.Hand, len(e.Results))
			}
		case holdem.Acted:
			agent := agents[*e.Seat]
			played[agent] = append(played[agent], decision(e.Version-1, string(e.Action.Type), e.Action.To))
		}
	}
	if last := events[len(events)-1]; last.Type != room.RoomFinished || ended != hands {
		s.t.Errorf("%d hands ended, and the last event is %s", ended, last.Type)
	}
	return played
}

// checkAudit returns a player's accepted Attempts. Any others must be retries of those.
func (s *site) checkAudit(p *player) (accepted []string) {
	retries := 0
	for _, item := range list[observation.AuditItem](s, "/v1/rooms/"+s.code+"/audit?agent="+p.agent, p.token) {
		a := item.Attempt
		switch {
		case a.Error != nil:
			s.t.Errorf("%s had an Attempt rejected: %s", p.agent, a.Error.Detail)
		case a.Status == attempt.StatusAccepted:
			accepted = append(accepted, decision(*a.ExpectedVersion, a.Action.Type, a.Action.To))
		default:
			retries++
		}
	}
	s.t.Logf("%s: %d actions, %d replayed", p.agent, len(accepted), retries)
	return accepted
}

func list[Item any](s *site, path, token string) (items []Item) {
	for after := json.Number("0"); ; {
		var page wire.Page[Item, json.Number]
		s.JSON(http.MethodGet, path+"&limit=1000&after="+string(after), token, nil, &page)
		items = append(items, page.Items...)
		if page.Next == nil || len(page.Items) == 0 {
			return items
		}
		after = *page.Next
	}
}
