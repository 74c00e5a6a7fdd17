package hub

import (
	"context"
	"slices"
	"testing"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/room"
)

// poll starts a long poll, and returns a channel that closes when it is answered or abandoned.
func (s *scene) poll(ctx context.Context, agent string) <-chan struct{} {
	h := s.hub()
	over := make(chan struct{})
	go func() {
		defer close(over)
		_, _, _ = h.ask(ctx, request{Op: opObserve, Agent: owner.Agent{Name: agent}, Wait: time.Minute})
	}()
	s.pass(0)
	return over
}

func isOver(poll <-chan struct{}) bool {
	select {
	case <-poll:
		return true
	default:
		return false
	}
}

func TestOneSeatsPollsDoNotUseUpAnothers(t *testing.T) {
	inScene(t, nil, func(t *testing.T, s *scene) {
		s.header.Config.Seats = 3
		s.header.Config.MinPlayers = 3
		s.ask("ada", request{Op: opSit})
		s.ask("bo", request{Op: opSit})
		var polls []<-chan struct{}
		for range 100 {
			polls = append(polls, s.poll(t.Context(), "ada"))
		}
		if isOver(s.poll(t.Context(), "bo")) {
			t.Error("Bo's poll did not wait")
		}
		for i, poll := range polls {
			if isOver(poll) != (i < len(polls)-maxLongPolls) {
				t.Errorf("Ada's poll %d is over: %v", i, isOver(poll))
			}
		}
	})
}

func TestAnAbandonedPollIsLetGoAtOnce(t *testing.T) {
	inScene(t, nil, func(t *testing.T, s *scene) {
		s.ask("ada", request{Op: opSit})
		ctx, abandon := context.WithCancel(t.Context())
		s.poll(ctx, "ada")
		abandon()
		s.pass(simulatedTurn + time.Second)
		if !ended(s.hubs[0]) {
			t.Error("an abandoned poll kept its seat present, and the hub awake")
		}
	})
}

func TestAnActionThatWaitsForThePaceOutlivesItsSocket(t *testing.T) {
	for name, end := range map[string]func(*scene, *RoomSocket){
		"breaks":      func(_ *scene, link *RoomSocket) { link.Close() },
		"leaves":      func(_ *scene, link *RoomSocket) { link.Send([]byte(`{"type":"leave"}`), false) },
		"is replaced": func(s *scene, _ *RoomSocket) { s.attach("ada") },
		"gives up":    func(_ *scene, link *RoomSocket) { link.Send([]byte(`{"type":"time_out","expected_version":1}`), false) },
		"is drained":  func(s *scene, _ *RoomSocket) { s.host.drain() },
		"breaks before a reload": func(s *scene, link *RoomSocket) {
			link.Close()
			s.pass(0)
			s.hub().recheck()
		},
	} {
		t.Run(name, func(t *testing.T) {
			inScene(t, paced(time.Second), func(t *testing.T, s *scene) {
				ada := s.attach("ada")
				s.attach("bo")
				ada.Send(actMessage("check", 1), false)
				ada.Send(actMessage("call", 1), false)
				s.pass(time.Millisecond)
				s.wantStored("actions during the pause", room.Act, 0)
				end(s, ada)
				s.pass(2 * time.Second)
				s.wantStored("actions", room.Act, 1)
				s.locked(func() {
					if len(s.refusals) != 1 || s.refusals[0].Attempt.Key != "check" {
						t.Errorf("the rejected Attempts are %+v", s.refusals)
					}
				})
			})
		})
	}
}

func TestAnAttemptThatNoSeatCanKeepIsPassedOn(t *testing.T) {
	inScene(t, nil, func(t *testing.T, s *scene) {
		ada := s.attach("ada")
		ada.Send([]byte(`{"type":"leave"}`), false)
		ada.Send(actMessage("call", 0), false)
		s.pass(time.Minute)
		ada.Send(actMessage("fold", 0), false) // The hub has ended by now.
		ada.Close()
		if !slices.Equal(s.host.resubmitted, []string{"call", "fold"}) {
			t.Errorf("passed on %q", s.host.resubmitted)
		}
	})
}
