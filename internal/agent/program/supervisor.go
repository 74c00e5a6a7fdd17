package program

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"cardroom/internal/remote"
)

// Supervisor runs a command in one Room or Session, and applies a [Policy] to
// the faults that its [Program] reports. It is a [remote.Player].
type Supervisor struct {
	Command []string
	Options Options
	Policy  Policy
	// HungRooms counts the Rooms in a row that the command has forfeited to hangs.
	// The Supervisors of one entrant share it. Only a Policy with Forfeit needs it.
	HungRooms *atomic.Int64
	// OnResult, if set, is called at the end of each hand.
	OnResult func()

	program  *Program // nil after a fault, until the next turn
	stopping sync.WaitGroup
	gaveUp   bool
	gameOver bool

	version     int64 // of the turn under way
	rejections  int   // in that turn
	lostTurns   int   // in a row
	falseStarts int   // in a row
	answers     int
	hangs       int
}

// Start makes sure that the command is running, unless it has been given up on.
// The caller must call [Supervisor.Stop].
func (s *Supervisor) Start() error {
	if s.program != nil || s.forfeitsEverything() {
		return nil
	}
	p, err := Start(s.Command, s.Options)
	if err != nil && s.Policy.Forfeit {
		s.giveUp(err.Error())
		return nil
	}
	s.program = p
	return err
}

// Play seats the started program on the socket at path until that game is over.
// If the program is why play ended early, the error is a [*Fault].
func (s *Supervisor) Play(ctx context.Context, server *remote.Server, path string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if !s.Policy.Forfeit {
		go cancelOnExit(ctx, s.program, cancel)
	}
	err := server.Play(ctx, path, s)
	if _, isFault := errors.AsType[*Fault](err); isFault && s.gameOver {
		return nil
	}
	return err
}

// cancelOnExit ends play shortly after the program exits. The delay lets its
// last line be submitted, since the game may end with that action.
func cancelOnExit(ctx context.Context, p *Program, cancel context.CancelCauseFunc) {
	select {
	case <-ctx.Done():
	case <-p.exited:
		time.AfterFunc(exitTimeout/2, func() { cancel(p.Exit()) })
	}
}

// Stop ends the program, and waits until all of its processes have gone.
func (s *Supervisor) Stop() {
	s.dropProgram()
	s.stopping.Wait()
	if s.Policy.Forfeit && !s.gaveUp && s.answers > 0 {
		s.HungRooms.Store(0)
	}
}

// See passes on an Observation that needs no answer.
func (s *Supervisor) See(ctx context.Context, m *remote.Message) error {
	if m.Over() {
		s.gameOver = true
	}
	if m.Result != nil && s.OnResult != nil {
		s.OnResult()
	}
	if s.program == nil {
		return nil
	}
	return s.handleFault(s.program.See(ctx, m))
}

// Decide asks the program for an action, unless the Policy says that the turn is lost.
func (s *Supervisor) Decide(ctx context.Context, m *remote.Message) (remote.Decision, error) {
	if m.Version != s.version {
		if s.rejections < s.Policy.MaxRejections {
			s.lostTurns = 0
		}
		s.version = m.Version
		s.rejections = 0
	}
	if s.rejections >= s.Policy.MaxRejections {
		return s.loseTurn(m)
	}
	if err := s.Start(); err != nil {
		return remote.Decision{}, err
	}
	if s.forfeitsEverything() {
		return remote.Decision{TimeOut: true}, nil
	}
	decision, err := s.program.Decide(ctx, m)
	if err != nil {
		return remote.Decision{TimeOut: true}, s.handleFault(err)
	}
	s.answers++
	return decision, nil
}

// Rejected counts a rejection, and passes it on.
func (s *Supervisor) Rejected(ctx context.Context, m *remote.Message) error {
	s.rejections++
	if s.rejections == s.Policy.MaxRejections {
		s.lostTurns++
		if s.Policy.Forfeit && s.lostTurns == s.Policy.MaxLostTurns {
			s.giveUp("its actions keep being rejected")
		}
	}
	if s.program == nil {
		return nil
	}
	return s.handleFault(s.program.Rejected(ctx, m))
}

// loseTurn answers a turn in which the program has been rejected too often.
func (s *Supervisor) loseTurn(m *remote.Message) (remote.Decision, error) {
	if s.Policy.Forfeit {
		return remote.Decision{TimeOut: true}, nil
	}
	hasClock := !m.Deadline.IsZero()
	if !hasClock || s.lostTurns >= s.Policy.MaxLostTurns {
		return remote.Decision{}, s.program.fault(Stuck, "the program was rejected %d times in one turn; it must choose from legal", s.rejections)
	}
	s.program.warn("the program was rejected %d times in one turn, which is now left to the clock", s.rejections)
	return remote.Decision{}, nil
}

// handleFault returns nil for a fault that the Policy lets play survive, and any other error as it is.
func (s *Supervisor) handleFault(err error) error {
	fault, isFault := errors.AsType[*Fault](err)
	if !isFault || !s.Policy.Forfeit {
		return err
	}
	s.Options.Warn(fault.Error())
	if s.program.answered {
		s.falseStarts = 0
	} else {
		s.falseStarts++
	}
	s.dropProgram()
	if fault.Kind == Hung {
		s.countHang()
	} else if s.falseStarts == s.Policy.MaxFalseStarts {
		s.giveUp("it keeps exiting before it answers")
	}
	return nil
}

func (s *Supervisor) countHang() {
	s.hangs++
	if s.answers > 0 && s.hangs <= 1+s.answers/s.Policy.AnswersPerHang {
		return
	}
	s.giveUp("it keeps hanging")
	hungRooms := s.HungRooms.Add(1)
	if hungRooms == s.Policy.MaxHungRooms {
		s.Options.Warn("it has hung in one Room after another, and forfeits the rest of the match")
	}
}

func (s *Supervisor) forfeitsEverything() bool {
	return s.Policy.Forfeit && (s.gaveUp || s.HungRooms.Load() >= s.Policy.MaxHungRooms)
}

func (s *Supervisor) giveUp(why string) {
	s.gaveUp = true
	s.dropProgram()
	s.Options.Warn(why + "; it forfeits the rest of that Room")
}

// dropProgram stops the program in the background, so that play need not wait for it.
func (s *Supervisor) dropProgram() {
	if s.program != nil {
		s.stopping.Go(s.program.Stop)
		s.program = nil
	}
}
