package runner

import (
	"context"
	"errors"
	"sync"
	"time"

	"cardroom/internal/agent/program"
	"cardroom/internal/remote"
)

// How much a program may go wrong. Past these its turns are forfeited at once,
// so that it cannot slow the match down.
const (
	maxRejections  = 3  // in one turn
	maxLostTurns   = 10 // in a row, to rejections; then the Room is forfeited
	maxFalseStarts = 3  // processes in a row that end with no answer; likewise
	answersPerHang = 50 // that earn a restart after a hang, beyond the first
	maxHungRooms   = 4  // in a row; then the rest of the match is forfeited

	grace = 2 * time.Second // after a turn has timed out, before the program counts as hung
)

// seat is one entrant in one Room, where it has a process of its own. It is a
// [remote.Player] that outlasts the program's faults.
type seat struct {
	entrant *Entrant
	options program.Options
	onHand  func() // may be nil

	program  *program.Program // nil after a fault, until the next turn
	answered bool             // by this process
	givenUp  bool
	stopping sync.WaitGroup

	version                     int64 // of the turn under way
	rejections, lostTurns       int
	answers, hangs, falseStarts int
}

// start makes sure of a process, unless the program has been given up on.
func (s *seat) start() bool {
	if s.givenUp || s.entrant.hungRooms.Load() >= maxHungRooms {
		return false
	}
	if s.program == nil {
		p, err := program.Start(s.entrant.Command, s.options)
		if err != nil {
			s.giveUp(err.Error())
			return false
		}
		s.program, s.answered = p, false
	}
	return true
}

func (s *seat) stop() {
	s.dropProgram()
	s.stopping.Wait()
	if !s.givenUp && s.answers > 0 {
		s.entrant.hungRooms.Store(0)
	}
}

func (s *seat) dropProgram() {
	if s.program != nil {
		s.stopping.Go(s.program.Stop)
		s.program = nil
	}
}

func (s *seat) giveUp(why string) {
	s.givenUp = true
	s.dropProgram()
	s.options.Warn(why + "; it forfeits the rest of that Room")
}

// survive takes a program's fault out of play's way. Any other error stands.
func (s *seat) survive(err error) error {
	fault, ok := errors.AsType[*program.Fault](err)
	if !ok {
		return err
	}
	s.options.Warn(fault.Error())
	s.dropProgram()
	if s.falseStarts++; s.answered {
		s.falseStarts = 0
	}
	if fault.Kind == program.Hung {
		if s.hangs++; s.answers == 0 || s.hangs > 1+s.answers/answersPerHang {
			s.giveUp("it keeps hanging")
			if s.entrant.hungRooms.Add(1) == maxHungRooms {
				s.options.Warn("it has hung in one Room after another, and forfeits the rest of the match")
			}
		}
	} else if s.falseStarts == maxFalseStarts {
		s.giveUp("it keeps exiting before it answers")
	}
	return nil
}

func (s *seat) See(ctx context.Context, m *remote.Message) error {
	if m.Result != nil && s.onHand != nil {
		s.onHand()
	}
	if s.program == nil {
		return nil
	}
	return s.survive(s.program.See(ctx, m))
}

func (s *seat) Decide(ctx context.Context, m *remote.Message) (remote.Decision, error) {
	forfeit := remote.Decision{TimeOut: true}
	if m.Version != s.version {
		if s.rejections < maxRejections {
			s.lostTurns = 0
		}
		s.version, s.rejections = m.Version, 0
	}
	if s.rejections >= maxRejections || !s.start() {
		return forfeit, nil
	}
	d, err := s.program.Decide(ctx, m)
	if err != nil {
		return forfeit, s.survive(err)
	}
	s.answered, s.answers = true, s.answers+1
	return d, nil
}

func (s *seat) Rejected(ctx context.Context, m *remote.Message) error {
	if s.rejections++; s.rejections == maxRejections {
		if s.lostTurns++; s.lostTurns == maxLostTurns {
			s.giveUp("its actions keep being rejected")
		}
	}
	if s.program == nil {
		return nil
	}
	return s.survive(s.program.Rejected(ctx, m))
}
