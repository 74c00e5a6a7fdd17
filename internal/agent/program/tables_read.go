package program

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"cardroom/internal/text"
)

const (
	// idleReadTime is how long the reader waits before it looks for a turn that has been sent meanwhile.
	idleReadTime = 250 * time.Millisecond
	// burstTime is how close together answers come if the program worked them out as one batch.
	burstTime = 50 * time.Millisecond

	countAdvice = "at many tables it must print exactly one line for each Observation that has legal, and anything else on stderr"
)

// readAll hands out answers until the program fails or is stopped, and says which.
func (t *tables) readAll(ctx context.Context) error {
	for {
		until := t.nextLook()
		line, err := t.program.stdout.next(ctx, until)
		switch {
		case err == nil:
			err = t.receive(ctx, line)
		case errors.Is(err, errTimeUp):
			err = t.checkClock(ctx, until)
		}
		if errors.Is(err, io.EOF) {
			return t.program.endOfOutput()
		}
		if err != nil {
			return err
		}
	}
}

// nextLook returns when the oldest turn will be late, or else when the program will count as hung.
func (t *tables) nextLook() time.Time {
	oldest, _ := t.oldest()
	if oldest == nil {
		return time.Now().Add(idleReadTime)
	}
	if t.canBeLate(oldest) {
		return oldest.oldestSince.Add(min(oldest.allowed, oldest.timeout))
	}
	return oldest.oldestSince.Add(oldest.timeout)
}

func (t *tables) canBeLate(turn *tableTurn) bool {
	return t.program.options.OwnsClock && !turn.deadline.IsZero() && !turn.overdue
}

// checkClock follows a look at the given time that found no answer.
func (t *tables) checkClock(ctx context.Context, looked time.Time) error {
	oldest, unanswered := t.oldest()
	if oldest == nil {
		return nil
	}
	waited := looked.Sub(oldest.oldestSince)
	if t.canBeLate(oldest) && waited >= oldest.allowed {
		oldest.overdue = true
	}
	if waited < oldest.timeout {
		return nil
	}
	// A program may be working on all its turns as one batch, and has the time of them all for that.
	// But one that comes back for more input is not working, and so has left a turn out.
	timeOfOthers := time.Duration(unanswered-1) * max(0, oldest.allowed)
	line, err := t.awaitNextRead(ctx, oldest, timeOfOthers+exitTimeout)
	switch {
	case line != nil:
		return t.receive(ctx, line)
	case errors.Is(err, errTimeUp):
		return t.program.fault(Hung, "the program hangs, with no action in %v", oldest.timeout+timeOfOthers)
	case err != nil:
		return err
	}
	return t.program.fault(OutOfStep, "the program printed too few lines: it reads on, but has left %s unanswered for %v; %s, and flush",
		text.Plural(int64(unanswered), "turn"), oldest.timeout, countAdvice)
}

// timeTaken returns what to charge for an answer that has just come, and names the given table or none.
// Answers that come together were worked out together, so they share the time that they took.
func (t *tables) timeTaken(table string) (took time.Duration, late bool) {
	oldest, _ := t.oldest()
	if oldest == nil || table != "" && table != oldest.table {
		return 0, false
	}
	took = time.Since(oldest.oldestSince)
	if !oldest.overdue {
		return took, false
	}
	time.Sleep(burstTime)
	took /= time.Duration(1 + t.program.stdout.count())
	return took, took >= oldest.allowed
}

// oldest returns the turn whose clock runs, or nil, and how many turns are waiting.
func (t *tables) oldest() (*tableTurn, int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.waiting) == 0 {
		return nil, 0
	}
	return t.waiting[0], len(t.waiting)
}

// receive takes one line of the program's.
func (t *tables) receive(ctx context.Context, line []byte) error {
	answer := t.program.parse(line)
	took, late := t.timeTaken(answer.table)
	answer.Took = took
	if late && answer.Outcome == Acted {
		answer.Outcome = Late
		t.program.warn("the turn timed out, so the server checked or folded: the program answered too late")
	}
	lastOfBatch, err := t.match(answer, line)
	if err != nil || lastOfBatch == nil {
		return err
	}
	extra, err := t.awaitNextRead(ctx, lastOfBatch, lastOfBatch.timeout)
	switch {
	case extra != nil:
		return t.tooMany(extra)
	case errors.Is(err, errTimeUp):
		return t.program.fault(Hung, "the program has not read its stdin for %v; it must read every line, also when it need not act",
			lastOfBatch.timeout)
	case err != nil && !errors.Is(err, io.EOF): // After the end of its output, the count can no longer change.
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, turn := range t.held {
		close(turn.done)
	}
	t.held = nil
	t.changed.Signal()
	return nil
}

// match gives an answer to its turn. If that completes a batch, it returns the turn.
func (t *tables) match(answer Answer, line []byte) (lastOfBatch *tableTurn, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.waiting) == 0 {
		return nil, t.tooMany(line)
	}
	named := answer.table != ""
	if named && len(t.held) > 0 || !named && t.named {
		return nil, t.program.fault(OutOfStep, "the program printed %.60q, and only some of its lines name their table, "+
			"so it may have printed too many lines; %s", line, countAdvice)
	}
	index := 0
	if named {
		index = slices.IndexFunc(t.waiting, func(turn *tableTurn) bool { return turn.table == answer.table })
	}
	if index < 0 {
		return nil, t.tooMany(line)
	}
	turn := t.waiting[index]
	t.waiting = slices.Delete(t.waiting, index, index+1)
	turn.answer = answer
	if index == 0 && len(t.waiting) > 0 {
		t.waiting[0].oldestSince = time.Now()
	}
	if named {
		t.named = true
		close(turn.done)
		t.changed.Signal()
		return nil, nil
	}
	t.held = append(t.held, turn)
	if len(t.waiting) > 0 {
		return nil, nil
	}
	return turn, nil
}

func (t *tables) tooMany(line []byte) error {
	return t.program.fault(OutOfStep, "the program printed too many lines: no turn was waiting for %.60q; %s", line, countAdvice)
}

// awaitNextRead returns once the program has finished with all that it was sent, or has printed a line. It waits
// until the pipe is empty, sends a turn's Observation again with nothing to answer, and waits until that is read too.
// A program asks for more input only when it has dealt with what it had, so all its lines have been printed by then.
func (t *tables) awaitNextRead(ctx context.Context, turn *tableTurn, timeout time.Duration) (line []byte, err error) {
	giveUpAt := time.Now().Add(timeout)
	probed := false
	var pause growingPause
	for {
		switch {
		case !t.hasReadAll():
			if time.Now().After(giveUpAt) {
				return nil, errTimeUp
			}
		case probed && !t.program.stdout.waiting():
			return nil, nil
		case !probed:
			probed = true
			t.sendProbe(withoutTurn(turn.line))
		}
		line, err := t.program.stdout.next(ctx, pause.end())
		if !errors.Is(err, errTimeUp) {
			return line, err
		}
	}
}

func (t *tables) hasReadAll() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.probe == nil && !t.writing && !t.program.stdin.unread()
}

func (t *tables) sendProbe(line []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.probe = line
	t.changed.Signal()
}
