package program

import (
	"context"
	"errors"
	"time"

	"cardroom/internal/remote"
)

const (
	// maxRejections is how many rejections lose a turn, which is then left to the server's clock.
	maxRejections = 20
	// maxLostTurns is how many turns in a row may be lost before play ends.
	maxLostTurns = 3
)

// Supervisor runs a program in one Room or Session, for a person who would rather be told of
// a fault than have the game go on without the program. The first fault ends play. It is a [remote.Player].
type Supervisor struct {
	Command []string
	Options Options

	program  *Program
	gameOver bool

	version    int64 // of the turn under way
	rejections int   // in that turn
	lostTurns  int   // in a row
}

// Start runs the command. If it succeeds, the caller must call [Supervisor.Stop].
func (s *Supervisor) Start() (err error) {
	s.program, err = Start(s.Command, s.Options)
	return err
}

// Play seats the started program on the socket at path until that game is over.
// If the program is why play ended early, the error is a [*Fault].
func (s *Supervisor) Play(ctx context.Context, server *remote.Server, path string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go cancelOnExit(ctx, s.program, cancel)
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
func (s *Supervisor) Stop() { s.program.Stop() }

// See passes on an Observation that needs no answer.
func (s *Supervisor) See(ctx context.Context, m *remote.Message) error {
	if m.Over() {
		s.gameOver = true
	}
	return s.program.See(ctx, m)
}

// Decide asks the program for an action, unless it has been rejected too often in this turn.
func (s *Supervisor) Decide(ctx context.Context, m *remote.Message) (remote.Decision, error) {
	if m.Version != s.version {
		if s.rejections < maxRejections {
			s.lostTurns = 0
		}
		s.version = m.Version
		s.rejections = 0
	}
	if s.rejections < maxRejections {
		return s.program.Decide(ctx, m)
	}
	hasClock := !m.Deadline.IsZero()
	if !hasClock || s.lostTurns >= maxLostTurns {
		return remote.Decision{}, s.program.fault(Stuck, "the program was rejected %d times in one turn; it must choose from legal", s.rejections)
	}
	s.program.warn("the program was rejected %d times in one turn, which is now left to the clock", s.rejections)
	return remote.Decision{}, nil
}

// Rejected counts a rejection, and passes it on.
func (s *Supervisor) Rejected(ctx context.Context, m *remote.Message) error {
	s.rejections++
	if s.rejections == maxRejections {
		s.lostTurns++
	}
	return s.program.Rejected(ctx, m)
}
