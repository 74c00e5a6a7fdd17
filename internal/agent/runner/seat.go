package runner

import (
	"context"
	"time"

	"cardroom/internal/agent/program"
	"cardroom/internal/remote"
)

// maxRejections is how many rejections lose a turn.
const maxRejections = 3

// seat is an entrant's place in one Room, and keeps the clock of its turns. It is a [remote.Player].
type seat struct {
	life     *life
	place    program.Seat
	turnTime time.Duration // 0 where the server keeps the clock
	onResult func()        // if set, is called at the end of each hand

	turn     turn
	finished bool // whether the Room has
}

// turn is the decision under way. Only the program's own time is spent: not its
// loading, its other tables, the server's time, or that of a service which failed it.
type turn struct {
	version    int64
	rejections int
	spent      time.Duration
	lost       bool
}

var timeOut = remote.Decision{TimeOut: true}

// See passes on an Observation that needs no answer.
func (s *seat) See(ctx context.Context, m *remote.Message) error {
	if m.Result != nil && s.onResult != nil {
		s.onResult()
	}
	lastOfRoom := m.Over() && !s.finished
	s.finished = m.Over()
	return s.life.show(ctx, s.place.View, m, lastOfRoom)
}

// Decide asks the program for an action, and gives the turn up if none comes in time.
func (s *seat) Decide(ctx context.Context, m *remote.Message) (remote.Decision, error) {
	if m.Version != s.turn.version {
		if s.turn.version != 0 && s.turn.rejections < maxRejections {
			s.life.countTurn(false)
		}
		s.turn = turn{version: m.Version}
	}
	for !s.turn.lost && (s.turnTime == 0 || s.turn.spent < s.turnTime) {
		answer, err := s.ask(ctx, m)
		switch {
		case err != nil:
			return remote.Decision{}, err
		case answer.Outcome == program.Acted:
			return answer.Decision(), nil
		case answer.Outcome == program.Unavailable:
			if err := s.life.runner.Budget.Sleep(ctx, answer.RetryAfter); err != nil {
				return remote.Decision{}, err
			}
		case answer.Outcome != program.Interrupted:
			s.turn.lost = true
		}
	}
	return timeOut, nil
}

// ask puts the turn to the program once. An Answer with no Outcome means that the program failed on it, or was given up on.
func (s *seat) ask(ctx context.Context, m *remote.Message) (program.Answer, error) {
	process, err := s.life.ready(ctx)
	if process == nil {
		return program.Answer{}, err
	}
	r := s.life.runner
	entrant := s.life.entrant
	answer, err := entrant.agent.Ask(ctx, process, s.place, m, max(0, s.turnTime-s.turn.spent))
	if answer.Usage != nil {
		r.sawUsage.Store(true)
	}
	if answer.Outcome != program.Acted {
		entrant.noteUnrecorded(&answer)
	}
	if err != nil {
		return answer, s.life.survive(process, err)
	}
	if answer.Outcome != program.Unavailable {
		s.turn.spent += answer.Took
	}
	s.life.countAnswer()
	r.limiter.sample(entrant, answer.Took, r.sawUsage.Load())
	return answer, nil
}

// Rejected counts a rejection, and passes it on.
func (s *seat) Rejected(ctx context.Context, m *remote.Message) error {
	s.turn.rejections++
	if s.turn.rejections == maxRejections {
		s.turn.lost = true
		s.life.countTurn(true)
	}
	process := s.life.running()
	if process == nil {
		return nil
	}
	told := time.Now()
	err := s.life.entrant.agent.Rejected(ctx, process, s.place, m, s.turn.rejections)
	s.turn.spent += time.Since(told)
	return s.life.survive(process, err)
}
