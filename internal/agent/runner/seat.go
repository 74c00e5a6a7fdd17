package runner

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"time"

	"cardroom/internal/remote"
)

// maxRejections is how many rejections lose a turn.
const maxRejections = 3

// seat is an entrant's place in one Room, and keeps the clock of its turns. It is a [remote.Player].
type seat struct {
	life     *life
	turnTime time.Duration // 0 where the server keeps the clock
	lastRoom bool          // whether the life ends with this Room
	onResult func()        // if set, is called at the end of each hand

	turn turn
}

// turn is the decision under way. Only the program's own time is spent: not its loading, and not the server's.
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
	if s.life.process == nil {
		return nil
	}
	if m.Over() && !s.lastRoom {
		// A program may exit when it is told that the game has finished, and this one has more to play.
		goesOn := *m
		goesOn.JSON = bytes.Replace(m.JSON, []byte(`"status":"finished"`), []byte(`"status":"playing"`), 1)
		m = &goesOn
	}
	return s.life.survive(s.life.process.See(ctx, m))
}

// Decide asks the program for an action, and gives the turn up if none comes in time.
func (s *seat) Decide(ctx context.Context, m *remote.Message) (remote.Decision, error) {
	if m.Version != s.turn.version {
		if s.turn.version != 0 && s.turn.rejections < maxRejections {
			s.life.lostTurns = 0
		}
		s.turn = turn{version: m.Version}
	}
	if s.turn.lost || s.turnTime > 0 && s.turn.spent >= s.turnTime {
		return timeOut, nil
	}
	process, err := s.life.ready(ctx)
	if process == nil {
		return timeOut, err
	}
	if s.turnTime > 0 {
		m = withTimeLeft(m, s.turnTime-s.turn.spent)
	}
	asked := time.Now()
	decision, err := process.Decide(ctx, m)
	s.turn.spent += time.Since(asked)
	s.turn.lost = err != nil || decision.TimeOut
	if err != nil {
		return timeOut, s.life.survive(err)
	}
	s.life.countAnswer()
	return decision, nil
}

// Rejected counts a rejection, and passes it on.
func (s *seat) Rejected(ctx context.Context, m *remote.Message) error {
	s.turn.rejections++
	if s.turn.rejections == maxRejections {
		s.turn.lost = true
		s.life.countLostTurn()
	}
	if s.life.process == nil {
		return nil
	}
	told := time.Now()
	err := s.life.process.Rejected(ctx, m)
	s.turn.spent += time.Since(told)
	return s.life.survive(err)
}

// These cannot match inside a JSON string, where a quotation mark has a backslash before it.
var (
	deadlineMember  = regexp.MustCompile(`"deadline":"[^"]*"`)
	remainingMember = regexp.MustCompile(`"remaining_ms":\d+`)
)

// withTimeLeft returns a turn whose time runs from now, on the clock of the machine that the program runs on.
func withTimeLeft(m *remote.Message, left time.Duration) *remote.Message {
	timed := *m
	timed.Deadline = time.Now().Add(left)
	deadline := timed.Deadline.Truncate(time.Millisecond).UTC().Format(time.RFC3339Nano)
	timed.JSON = deadlineMember.ReplaceAllLiteral(timed.JSON, fmt.Appendf(nil, `"deadline":%q`, deadline))
	timed.JSON = remainingMember.ReplaceAllLiteral(timed.JSON, fmt.Appendf(nil, `"remaining_ms":%d`, max(1, left.Milliseconds())))
	return &timed
}
