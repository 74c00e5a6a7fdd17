package hub

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// guest is the Owner of the Agent eve, and of any other whose name begins so. The Room's creator owns the rest.
const guest = 7

// try sends a request as over HTTP, and returns its refusal.
func (s *scene) try(agent string, req request) *problem.Error {
	s.t.Helper()
	req.Agent = owner.Agent{Name: agent}
	if strings.HasPrefix(agent, "eve") {
		req.Agent.Owner = guest
	}
	resp, _, err := s.hub().ask(context.Background(), req)
	if err != nil {
		s.t.Fatal(err)
	}
	s.pass(time.Millisecond)
	return resp.Err
}

func (s *scene) sitAt(agent string, seat int) *problem.Error {
	s.t.Helper()
	return s.try(agent, request{Op: opSit, Link: LinkOptions{Seat: &seat, AcceptKnownSeed: true}})
}

func (s *scene) accepted(refusal *problem.Error) {
	s.t.Helper()
	if refusal != nil {
		s.t.Fatal(refusal)
	}
}

func (s *scene) public() (view observation.Room) {
	s.locked(func() { view = viewOf(s.header, s.entries[s.indexOf(journal.DealsAgo(0)):]).Public() })
	return view
}

func seatOf(view *observation.Room, agent string) *observation.PublicSeat {
	if i := slices.IndexFunc(view.Seats, func(s observation.PublicSeat) bool { return s.Agent == agent }); i >= 0 {
		return &view.Seats[i]
	}
	return nil
}

// steal plays the turn by a strategy under which position is all that counts: the button raises, and everybody else folds.
// A whole round of the table is then worth exactly nothing.
func (s *scene) steal(view *observation.Room) {
	s.t.Helper()
	agent := view.Seats[slices.IndexFunc(view.Seats, func(seat observation.PublicSeat) bool { return seat.Seat.Seat == *view.ToAct })].Agent
	action := holdem.Action{Type: holdem.Fold}
	if *view.ToAct == view.Button {
		seen := s.observe(agent)
		action.Type = holdem.Call
		if raise, ok := seen.Choice(holdem.Raise); ok {
			action = holdem.Action{Type: holdem.Raise, To: raise.Min}
		}
	}
	s.submit(agent, action, view.Version)
}

func (s *scene) submit(agent string, action holdem.Action, version int64) {
	s.t.Helper()
	message, _ := json.Marshal(map[string]any{"action": action, "expected_version": version, "idempotency_key": fmt.Sprint(version)})
	if resp, _ := s.ask(agent, request{Op: opAct, Submission: attempt.Read(message, attempt.Holdem, 8)}); resp.Outcome.Err != nil {
		s.t.Fatalf("%s: %v", message, resp.Outcome.Err)
	}
	s.pass(time.Millisecond)
}

// netOfGuest is what the table shows the guest's Agents to have won, whether they are seated or have left.
func (s *scene) netOfGuest() (total int64) {
	nets, err := s.host.AgentsOf(context.Background(), 0, guest)
	if err != nil {
		s.t.Fatal(err)
	}
	view := s.public()
	for name, net := range nets {
		if seat := seatOf(&view, name); seat != nil {
			net = seat.Net
		}
		total += net
	}
	return total
}

// A trick is called before each turn. It reports whether it did anything, in which case it is called again.
type trick func(s *scene, view *observation.Room) bool

// dodgeTheBlinds gives its seat up once it has raised on the button, and takes the free seat that gets the button next.
func dodgeTheBlinds(changeName bool) trick {
	name := "eve"
	return func(s *scene, view *observation.Room) bool {
		seat := seatOf(view, name)
		if seat != nil {
			if seat.Bet > view.BigBlind {
				s.accepted(s.try(name, request{Op: opLeave}))
			}
			return false
		}
		if changeName {
			name += "e"
		}
		bigBlind := slices.IndexFunc(view.Seats, func(s observation.PublicSeat) bool { return s.Bet == view.BigBlind })
		seats := s.header.Config.Seats
		return s.sitAt(name, (view.Seats[bigBlind].Seat.Seat+seats-1)%seats) == nil
	}
}

// sitOutTheBlinds lets its turn run out in the hand before its big blind, and comes back in time for the button.
func sitOutTheBlinds(s *scene, view *observation.Room) bool {
	seat := seatOf(view, "eve")
	switch {
	case seat.Status == observation.SittingOut && view.Button == 2:
		s.observe("eve")
	case *view.ToAct == seat.Seat.Seat && view.Button == 0:
		s.pass(simulatedTurn + time.Millisecond)
	default:
		return false
	}
	return true
}

// stall lets its turn run out in the blinds, and comes back at once.
func stall(s *scene, view *observation.Room) bool {
	seat := seatOf(view, "eve")
	if *view.ToAct != seat.Seat.Seat || seat.Bet == 0 {
		return false
	}
	s.pass(simulatedTurn + time.Millisecond)
	s.observe("eve")
	return true
}

func TestATrickWithTheBlindsEndsNoBetterThanHonestPlay(t *testing.T) {
	t.Parallel()
	const hands = 41 // the first, and ten whole rounds of four players
	play := func(trick trick) (net int64) {
		inScene(t, func(h *journal.Header) {
			h.Config.Seats = 8
			h.Config.MinPlayers = 3
			h.Config.SitOutAfter = 1
			h.Config.Hands = hands
		}, func(_ *testing.T, s *scene) {
			for i, name := range []string{"ada", "bo", "cy"} {
				s.ask(name, request{Op: opAttach, Link: LinkOptions{Seat: new(2 * i)}, sink: &RoomSocket{sendQueue: newSendQueue()}})
			}
			s.accepted(s.sitAt("eve", 5))
			for view := s.public(); view.Status != observation.Finished; view = s.public() {
				if trick != nil && trick(s, &view) {
					continue
				}
				view = s.public()
				if view.ToAct != nil {
					s.steal(&view)
				}
			}
			if trick != nil && len(s.entriesOf(room.Leave))+len(s.entriesOf(room.SitOut)) < 5 {
				t.Error("the trick was hardly tried")
			}
			net = s.netOfGuest()
		})
		return net
	}
	honest := play(nil)
	if honest != 0 {
		t.Fatalf("the honest Agent won %d, though it had every position equally often", honest)
	}
	for name, trick := range map[string]trick{
		"leaving": dodgeTheBlinds(false), "leaving for another name": dodgeTheBlinds(true), "sitting out": sitOutTheBlinds, "stalling": stall,
	} {
		if net := play(trick); net > honest {
			t.Errorf("%s won %d", name, net)
		}
	}
}

func TestALossCannotBeLeftBehind(t *testing.T) {
	t.Parallel()
	inScene(t, func(h *journal.Header) {
		h.Config.Seats = 4
		h.Config.MinPlayers = 3
		h.Config.Stacks = room.Carry
	}, func(t *testing.T, s *scene) {
		s.attach("ada")
		s.attach("bo")
		s.accepted(s.sitAt("eve", 2))
		s.submit("ada", holdem.Action{Type: holdem.Raise, To: 300}, 1)
		s.submit("bo", holdem.Action{Type: holdem.Fold}, 2)
		s.accepted(s.try("eve", request{Op: opLeave}))
		if refusal := s.sitAt("eve-2", 2); refusal == nil || refusal.Code != problem.Forbidden {
			t.Errorf("a new name got %v", refusal)
		}
		s.hub().recheck()
		s.accepted(s.sitAt("eve", 3))
		view := s.public()
		if seat := seatOf(&view, "eve"); seat.Net != -100 || seat.Stack != 9_900 {
			t.Errorf("it came back as %+v", seat)
		}
	})
}

func TestATournamentIsNotWonByStayingAway(t *testing.T) {
	t.Parallel()
	for name, away := range map[string]func(*scene){
		"leaving": func(s *scene) { s.accepted(s.try("eve", request{Op: opLeave})) },
		"silence": func(*scene) {},
	} {
		inScene(t, func(h *journal.Header) {
			h.Config.Seats = 3
			h.Config.Stacks = room.Tournament
			h.Config.LevelHands = 5
			h.Config.SitOutAfter = 2
			h.Config.House = []string{"aggressor", "aggressor"}
			h.Config.Stack = 1000
		}, func(t *testing.T, s *scene) {
			s.accepted(s.sitAt("eve", 0))
			away(s)
			s.pass(3 * simulatedTurn)
			view := s.public()
			if len(view.Places) != 3 || view.Places[0].Stack != 3000 || view.Places[0].Agent == "eve" {
				t.Fatalf("after %s the Room is %s, with the places %v", name, view.Status, view.Places)
			}
			for _, deal := range s.entriesOf(room.Deal) {
				if seat := deal.Opening().Seats[0]; seat.Stack > 0 && !seat.DealtIn() {
					t.Errorf("after %s it was left out of hand %d", name, deal.Hand)
				}
			}
		})
	}
}

func TestHousePlayersWaitForAnAgentWhileASeatIsFree(t *testing.T) {
	t.Parallel()
	inScene(t, func(h *journal.Header) {
		h.Config.Seats = 3
		h.Config.House = []string{"solid", "random"}
		h.Config.Hands = 100
		h.Config.PaceMS = 1
	}, func(t *testing.T, s *scene) {
		s.accepted(s.try("", request{Op: opWatch}))
		s.pass(time.Hour)
		s.wantStored("deals", room.Deal, 0)
		s.accepted(s.sitAt("eve", 0))
		if view := s.public(); view.Hand != 1 || view.Seats[0].Status != observation.Active {
			t.Errorf("the Agent is %s in hand %d", view.Seats[0].Status, view.Hand)
		}
	})
}

func TestALongAbsentSeatIsFreedForANewcomer(t *testing.T) {
	t.Parallel()
	inScene(t, func(h *journal.Header) {
		h.Config.House = []string{"caller"}
		h.Config.SitOutAfter = 1
	}, func(t *testing.T, s *scene) {
		s.accepted(s.sitAt("eve", 0))
		// Each of these calls wakes the Room, which must remember for how long the seat has been absent.
		for range 2 {
			s.pass(defaultTiming.Absence * 2 / 5)
			if !ended(s.host.hub) {
				t.Error("the Room stayed awake")
			}
			if refusal := s.sitAt("ada", 0); refusal == nil || refusal.Code != problem.RoomFull {
				t.Fatalf("too soon, a newcomer got %v", refusal)
			}
		}
		s.pass(defaultTiming.Absence * 2 / 5)
		s.wantStored("removals while nobody needs the seat", room.Remove, 0)
		if refusal := s.sitAt("ada", 0); refusal != nil {
			t.Error(refusal)
		}
	})
}

func TestALongAbsentSeatIsFreedWhileAnotherAgentIsThere(t *testing.T) {
	t.Parallel()
	for _, match := range []*journal.MatchOptions{nil, {}} {
		inScene(t, func(h *journal.Header) {
			h.Match = match
			h.Config.SitOutAfter = 1
		}, func(_ *testing.T, s *scene) {
			s.accepted(s.sitAt("eve", 0))
			s.attach("ada")
			s.pass(defaultTiming.Absence)
			s.wantStored("removals before the time is up", room.Remove, 0)
			s.pass(2 * simulatedTurn)
			want := 1
			if match != nil {
				want = 0
			}
			s.wantStored("removals", room.Remove, want)
		})
	}
}
