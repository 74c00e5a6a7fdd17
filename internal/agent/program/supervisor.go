package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"cardroom/internal/remote"
)

const (
	// maxRejections is how many rejections lose a turn, which is then left to the server's clock.
	maxRejections = 20
	// maxLostTurns is how many turns in a row may be lost before play ends.
	maxLostTurns = 3
	// loadTimeout is how long a program may load before it is seated anyway.
	loadTimeout = time.Minute
)

// Supervisor runs a program where the server keeps the clock, for a person who would rather be
// told of a fault than have the game go on without the program. The first fault ends play.
type Supervisor struct {
	Agent
	Command   []string
	Options   Options
	Text      *bool // whether to give Observations in words too; if nil, the hello line decides
	Anonymous bool
	Tables    int // how many turns [Supervisor.PlayAll] sends at once; if 0, the hello line decides
	// OnResult, if set, is given the last Observation of each hand, from any goroutine.
	OnResult func(game string, m *remote.Message)

	program *Program
}

// Start runs the command and waits for it to load. If it succeeds, the caller must call [Supervisor.Stop],
// and may then call Start again.
func (s *Supervisor) Start(ctx context.Context) (err error) {
	s.program, err = Start(s.Command, s.Options)
	if err != nil {
		return err
	}
	hello, err := s.program.AwaitLoading(ctx, min(loadTimeout, s.Options.answerTimeout(time.Time{})))
	if err == nil && s.Budget.Limit.Cost > 0 && (hello.Priced == nil || !*hello.Priced) {
		err = NoPrice("the program")
	}
	if err != nil {
		s.Stop()
	}
	return err
}

// NoPrice is the refusal of a cost limit that could not be kept.
func NoPrice(who string) error {
	return fmt.Errorf(`--max-cost needs a price, and none is known for %s. Give cardroom llm a --price, `+
		`or have a program of your own say "priced": true in its hello line; or else use --max-tokens`, who)
}

// Stop ends the program, and waits until all of its processes have gone.
func (s *Supervisor) Stop() { s.program.Stop() }

// Play seats the started program on the socket at path until the game, a Room or a Session, is over.
// If the program is why play ended early, the error is a [*Fault] or a [*Paused].
func (s *Supervisor) Play(ctx context.Context, server *remote.Server, game, path string) error {
	ctx, cancel := s.untilExit(ctx)
	defer cancel(nil)
	seat := &supervisedSeat{supervisor: s, game: game}
	err := server.Play(ctx, path, seat)
	if _, isFault := errors.AsType[*Fault](err); isFault && seat.gameOver {
		return nil
	}
	return err
}

// TableLimit is how many tables the started program can play at once.
func (s *Supervisor) TableLimit() int {
	hello, _ := s.program.Hello() // Start has checked it
	return cmp.Or(s.Tables, hello.Tables, 1)
}

// PlayAll has the started program play every seat that a shared socket brings, each as a table of its own.
// It goes on until ctx ends, the socket is closed for good, or the program is why play ends, as for Play.
func (s *Supervisor) PlayAll(ctx context.Context, server *remote.Server, options remote.SharedOptions) error {
	ctx, cancel := s.untilExit(ctx)
	var seats sync.WaitGroup
	defer seats.Wait()
	defer cancel(nil)
	s.program.PlayTables(s.TableLimit())

	players := server.SharePlayers(options)
	var pausing sync.Once
	return players.Run(ctx, func(code string) {
		seats.Go(func() {
			err := players.Play(ctx, remote.Seat{Code: code}, &supervisedSeat{supervisor: s, game: code, table: code})
			_, isFault := errors.AsType[*Fault](err)
			_, isPaused := errors.AsType[*Paused](err)
			switch {
			case isFault:
				cancel(err)
			case isPaused:
				pausing.Do(func() {
					s.Budget.awaitIdle(ctx)
					time.AfterFunc(lastLineDelay, func() { cancel(err) })
				})
			case err != nil && ctx.Err() == nil:
				s.program.warn("the seat in Room %s has ended: %v", code, err)
			}
		})
	})
}

// lastLineDelay lets a program's last lines be submitted before play ends, since the game may end with them.
const lastLineDelay = exitTimeout / 2

// untilExit returns a context that ends shortly after the program exits.
func (s *Supervisor) untilExit(ctx context.Context) (context.Context, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		select {
		case <-ctx.Done():
		case <-s.program.exited:
			time.AfterFunc(lastLineDelay, func() { cancel(s.program.Exit()) })
		}
	}()
	return ctx, cancel
}

// supervisedSeat is one seat of a Supervisor's program. It is a [remote.Player].
type supervisedSeat struct {
	supervisor *Supervisor
	game       string
	table      string // empty if it is the program's only seat
	gameOver   bool

	version    int64 // of the turn under way
	rejections int   // in that turn
	lostTurns  int   // in a row
}

// seat follows a hello line that came late, from the next message on.
func (s *supervisedSeat) seat() Seat {
	hello, _ := s.supervisor.program.Hello()
	view := View{Table: s.table, Text: hello.Text, Anonymous: s.supervisor.Anonymous, MoreToPlay: s.table != ""}
	if s.supervisor.Text != nil {
		view.Text = *s.supervisor.Text
	}
	if view.Table == "" && hello.Tables > 0 {
		view.Table = TableName(0)
	}
	return Seat{View: view, Game: s.game}
}

// See passes on an Observation that needs no answer.
func (s *supervisedSeat) See(ctx context.Context, m *remote.Message) error {
	if m.Over() {
		s.gameOver = true
	}
	if m.Result != nil && s.supervisor.OnResult != nil {
		s.supervisor.OnResult(s.game, m)
	}
	return s.supervisor.program.See(ctx, s.seat().View, m)
}

// Decide asks the program for an action, unless it has been rejected too often in this turn.
func (s *supervisedSeat) Decide(ctx context.Context, m *remote.Message) (remote.Decision, error) {
	if m.Version != s.version {
		if s.rejections < maxRejections {
			s.lostTurns = 0
		}
		s.version = m.Version
		s.rejections = 0
	}
	if s.rejections < maxRejections {
		return s.ask(ctx, m)
	}
	p := s.supervisor.program
	hasClock := !m.Deadline.IsZero()
	if !hasClock || s.lostTurns >= maxLostTurns {
		return remote.Decision{}, p.fault(Stuck, "the program was rejected %d times in one turn; it must choose from legal", s.rejections)
	}
	p.warn("the program was rejected %d times in one turn, which is now left to the clock", s.rejections)
	return remote.Decision{}, nil
}

// ask asks an unavailable program again for as long as the server's clock allows. Nothing is ever played in its name.
func (s *supervisedSeat) ask(ctx context.Context, m *remote.Message) (remote.Decision, error) {
	hasClock := !m.Deadline.IsZero()
	for {
		answer, err := s.supervisor.Ask(ctx, s.supervisor.program, s.seat(), m, 0)
		switch {
		case err != nil:
			return remote.Decision{}, err
		case answer.Outcome == Acted:
			return answer.Decision(), nil
		case answer.Outcome == Forfeited && hasClock:
			return remote.Decision{TimeOut: true}, nil
		case answer.Outcome == Forfeited:
			return remote.Decision{}, &Paused{Reason: "the program cannot answer this turn, and a Session has no time-out: " + answer.Detail}
		case answer.Outcome != Unavailable || hasClock && answer.RetryAfter >= time.Until(m.Deadline):
			return remote.Decision{}, nil
		}
		if err := s.supervisor.Budget.Sleep(ctx, answer.RetryAfter); err != nil {
			return remote.Decision{}, err
		}
		if hasClock {
			m = withTimeLeft(m, time.Until(m.Deadline))
		}
	}
}

// Rejected counts a rejection, and passes it on.
func (s *supervisedSeat) Rejected(ctx context.Context, m *remote.Message) error {
	s.rejections++
	if s.rejections == maxRejections {
		s.lostTurns++
	}
	return s.supervisor.Rejected(ctx, s.supervisor.program, s.seat(), m, s.rejections)
}
