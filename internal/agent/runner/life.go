package runner

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"cardroom/internal/agent/program"
	"cardroom/internal/remote"
)

// These limits keep a faulty entrant from stopping a match or slowing it down.
const (
	// maxLostTurns is how many turns in a row may be lost to rejections before the program is given up on.
	maxLostTurns = 10
	// maxFalseStarts is how many processes in a row may end without having answered a turn that counts.
	maxFalseStarts = 3
	// answersPerHang is how many answers earn a restart after each hang but the first.
	answersPerHang = 50
	// maxHungLives is how many lives in a row may be forfeited to hangs before all later ones are.
	maxHungLives = 4
)

// life is an entrant's program through the Rooms that one process of it may play. It starts another
// process when one fails, until it gives up. It knows no Room, and no socket. All its tables may use it at once.
type life struct {
	runner  *Runner
	entrant *Entrant

	roomsLeft atomic.Int64 // that have not finished
	stopping  sync.WaitGroup

	mu       sync.Mutex
	process  *program.Program // nil before the first turn, after a fault, and once given up on
	answered bool             // whether that process has answered a turn that counts
	gaveUp   bool
	stopped  error // why the whole match must stop

	lostTurns   int // in a row
	falseStarts int // in a row
	answers     int
	hangs       int
}

// running returns the process, or nil if there is none just now.
func (l *life) running() *program.Program {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.process
}

// show passes on an Observation that needs no answer. Only the end of the life's last Room is shown as finished.
func (l *life) show(ctx context.Context, view program.View, m *remote.Message, lastOfRoom bool) error {
	l.mu.Lock()
	if lastOfRoom {
		l.roomsLeft.Add(-1)
	}
	view.MoreToPlay = l.roomsLeft.Load() > 0
	process := l.process
	var err error
	if process != nil {
		err = process.See(ctx, view, m)
	}
	l.mu.Unlock()
	return l.survive(process, err)
}

// ready returns a process that can be given a turn, or nil if the entrant forfeits the rest of this life.
func (l *life) ready(ctx context.Context) (*program.Program, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stopped == nil {
		err := l.launch(ctx)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		l.stopped = err
	}
	if l.stopped != nil {
		return nil, l.stopped
	}
	return l.process, nil
}

// launch starts a process, unless there is one or the life is forfeited.
func (l *life) launch(ctx context.Context) error {
	for l.process == nil && !l.gaveUp && l.entrant.hungLives.Load() < maxHungLives {
		process, err := l.runner.launch(ctx, l.entrant)
		l.process = process
		l.answered = false
		if ctx.Err() != nil {
			l.dropProcess()
			return context.Cause(ctx)
		}
		// This comes after the start, since only then has the process read its files.
		if path := l.entrant.changedFile(); path != "" {
			return fmt.Errorf("%s has changed, so %s stopped before the changed %s played a hand. "+
				"Undo the change and the same command goes on, or keep it and the command begins again. "+
				"If the program writes that file itself, name it with --ignore-file", path, l.runner.subject(), l.entrant.Name)
		}
		if err == nil {
			break
		}
		// An exit is the program's own failure. Slow loading is not, and neither is a machine that can start no more processes.
		if fault, ok := errors.AsType[*program.Fault](err); !ok || fault.Kind != program.Exited {
			return fmt.Errorf("%s stopped, with nothing forfeited, because a process of %s did not start. "+
				"The same command goes on, and a lower --parallel starts fewer at once. The cause: %w", l.runner.subject(), l.entrant.Name, err)
		}
		l.countFault(err)
	}
	return nil
}

func (l *life) countAnswer() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.answered = true
	l.answers++
}

// countTurn counts a turn that has ended, and says whether it was lost to rejections.
func (l *life) countTurn(lost bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !lost {
		l.lostTurns = 0
		return
	}
	l.lostTurns++
	if l.lostTurns == maxLostTurns {
		l.giveUp("its actions keep being rejected")
	}
}

// survive returns nil for a fault that costs the program no more than its process, and any other error for the match to stop with.
func (l *life) survive(process *program.Program, err error) error {
	fault, isFault := errors.AsType[*program.Fault](err)
	if !isFault {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case process != l.process: // Another table has met the same fault, or the life was given up.
	case fault.Kind == program.OutOfStep:
		l.stopped = fmt.Errorf("%s stopped, with nothing forfeited, because the lines of %s no longer match its turns: %w",
			l.runner.subject(), l.entrant.Name, err)
	default:
		l.countFault(err)
	}
	return l.stopped
}

func (l *life) countFault(err error) {
	l.warn(err.Error())
	l.dropProcess()
	if l.answered {
		l.falseStarts = 0
	} else {
		l.falseStarts++
	}
	if fault, ok := errors.AsType[*program.Fault](err); ok && fault.Kind == program.Hung {
		l.countHang()
	} else if l.falseStarts >= maxFalseStarts {
		l.giveUp("it keeps exiting before it answers")
	}
}

func (l *life) countHang() {
	l.hangs++
	if l.answers > 0 && l.hangs <= 1+l.answers/answersPerHang {
		return
	}
	l.giveUp("it keeps hanging")
	hungLives := l.entrant.hungLives.Add(1)
	if hungLives == maxHungLives {
		l.warn("it has hung in one process after another, and forfeits the rest of the match")
	}
}

func (l *life) giveUp(why string) {
	l.gaveUp = true
	l.dropProcess()
	l.warn(why + "; it forfeits the rest of that process's hands")
}

func (l *life) warn(message string) { l.entrant.warner(l.runner.Warn)(message) }

// dropProcess stops the process in the background, so that play need not wait for it.
func (l *life) dropProcess() {
	if l.process != nil {
		l.stopping.Go(l.process.Stop)
		l.process = nil
	}
}

// end stops the program, and waits until all of its processes have gone. No table may use the life any more.
func (l *life) end() {
	l.dropProcess()
	l.stopping.Wait()
	if !l.gaveUp && l.answers > 0 {
		l.entrant.hungLives.Store(0)
	}
}

// subject is what a message calls the play that the Runner is in. A probe has no id.
func (r *Runner) subject() string {
	if r.match.ID == "" {
		return "the probe"
	}
	return "match " + r.match.ID
}
