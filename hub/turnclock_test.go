package hub

import (
	"fmt"
	"testing"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/room"
)

func ofMatch(o journal.MatchOptions) func(*journal.Header) {
	return func(h *journal.Header) { h.Match = &o }
}

func paced(pace time.Duration) func(*journal.Header) {
	return func(h *journal.Header) { h.Config.PaceMS = pace.Milliseconds() }
}

func TestRemainingTimeIsTrueWhenItIsSent(t *testing.T) {
	inScene(t, nil, func(t *testing.T, s *scene) {
		s.attach("ada")
		bo := s.attach("bo")
		s.pass(5 * time.Second)
		// Bo's first mistake keeps the hub busy, so that the second shares a slow commit with Ada's read.
		s.locked(func() { s.host.commitDelay = 2 * time.Second })
		bo.Send([]byte("nonsense"), false)
		s.pass(time.Second)
		bo.Send([]byte("nonsense"), false)
		remaining := time.Duration(s.observe("ada").RemainingMS) * time.Millisecond
		s.locked(func() { s.host.commitDelay = 0 })
		if remaining > 15*time.Second {
			t.Errorf("%v remained after more than 5 s of %v", remaining, simulatedTurn)
		}
		s.wantTimeOutIn(remaining)
	})
}

func TestAnActionThatTheServerHoldsUpIsNotTimedOut(t *testing.T) {
	inScene(t, nil, func(_ *testing.T, s *scene) {
		s.attach("ada")
		s.attach("bo")
		s.pass(simulatedTurn - time.Second)
		held := s.host.arrivals.add(s.header.Code, "ADA")
		s.pass(10 * time.Second)
		s.ask("ada", actRequest("call", 1))
		held.finish()
		s.wantStored("actions", room.Act, 1)
		s.wantStored("time-outs", room.TimeOut, 0)
		s.wantTimeOutIn(simulatedTurn)
	})
}

func TestAnActionInASeatsBacklogIsNotTimedOut(t *testing.T) {
	inScene(t, nil, func(_ *testing.T, s *scene) {
		ada := &s.attach("ada").seat
		s.attach("bo")
		ada.add(func() { time.Sleep(simulatedTurn + 10*time.Second) })
		ada.send(seatMessage{op: opAct, submission: actRequest("call", 1).Submission, at: time.Now()})
		s.pass(simulatedTurn + 11*time.Second)
		s.wantStored("actions", room.Act, 1)
		s.wantStored("time-outs", room.TimeOut, 0)
	})
}

func TestTheTimeThatARefusedActionWaitedIsGivenBack(t *testing.T) {
	for name, refuse := range map[string]func(*scene){
		"before it reached the hub": func(s *scene) {
			held := s.host.arrivals.add(s.header.Code, "ada")
			s.pass(10 * time.Second)
			held.finish()
		},
		"by the hub, before the deadline": func(s *scene) {
			s.pass(2 * time.Second)
			illegal := actRequest("check", 1)
			illegal.Waited = 2 * time.Second
			s.ask("ada", illegal)
		},
		"after a slow commit": func(s *scene) {
			s.locked(func() { s.host.commitDelay = 4 * time.Second })
			s.ask("ada", actRequest("check", 1))
			s.locked(func() { s.host.commitDelay = 0 })
		},
	} {
		t.Run(name, func(t *testing.T) {
			inScene(t, nil, func(_ *testing.T, s *scene) {
				s.attach("ada")
				s.attach("bo")
				s.pass(simulatedTurn - 3*time.Second)
				refuse(s)
				s.wantTimeOutIn(3 * time.Second)
			})
		})
	}
}

func TestThePaceTakesNoTimeFromAnActionThatWaitsForIt(t *testing.T) {
	inScene(t, paced(2*simulatedTurn), func(_ *testing.T, s *scene) {
		s.attach("ada")
		s.attach("bo")
		s.pass(time.Second)
		s.ask("ada", actRequest("check", 1))
		s.wantTimeOutIn(simulatedTurn - time.Second)
	})
}

func TestOthersAndMistakesCannotHoldATurnForEver(t *testing.T) {
	inScene(t, nil, func(_ *testing.T, s *scene) {
		ada := s.attach("ada")
		s.attach("bo")
		defer s.host.arrivals.add(s.header.Code, "bo").finish()
		s.wantTimeOutIn(simulatedTurn)

		s.ask("bo", actRequest("call", 3))
		s.locked(func() { s.host.commitDelay = time.Second })
		for range (simulatedTurn+maxServerWait)/time.Second + 4 {
			ada.Send([]byte("nonsense"), false)
			s.pass(time.Second)
		}
		s.wantStored("time-outs", room.TimeOut, 2)
	})
}

func TestAMatchsClockStopsWhileTheSeatIsAway(t *testing.T) {
	inScene(t, ofMatch(journal.MatchOptions{}), func(t *testing.T, s *scene) {
		ada := s.attach("ada")
		bo := s.attach("bo")
		s.pass(simulatedTurn - time.Second)
		ada.Close()
		s.pass(time.Hour)
		bo.Close()
		s.pass(time.Hour)
		s.wantStored("time-outs while away", room.TimeOut, 0)
		if !ended(s.hubs[0]) {
			t.Error("the hub stayed awake with nobody there")
		}
		s.attach("ada")
		s.wantTimeOutIn(simulatedTurn)

		// Over HTTP, a turn's time runs once the seat has fetched it.
		s.pass(time.Hour)
		s.observe("bo")
		s.wantTimeOutIn(simulatedTurn)
	})
}

func TestUnderTheRunnersClockOnlyTheRunnerOrClosingEndsATurn(t *testing.T) {
	inScene(t, ofMatch(journal.MatchOptions{FirstDeal: 1, RunnerClock: true}), func(t *testing.T, s *scene) {
		ada := s.attach("ada")
		s.attach("bo")
		s.pass(time.Hour)
		s.wantStored("time-outs by the server", room.TimeOut, 0)
		seen := s.observe("ada")
		if seen.RemainingMS != simulatedTurn.Milliseconds() || !seen.Deadline.After(time.Now()) {
			t.Errorf("the turn has %d ms, until %v", seen.RemainingMS, seen.Deadline)
		}
		ada.Send(fmt.Appendf(nil, `{"type":"time_out","expected_version":%d}`, seen.Version), false)
		s.pass(time.Hour)
		s.wantStored("time-outs by the runner", room.TimeOut, 1)
		s.ask("", request{Op: opClose})
		s.wantTimeOutIn(simulatedTurn)
	})
}
