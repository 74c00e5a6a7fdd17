package program

import (
	"context"
	"encoding/json"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/remote"
)

const (
	// maxRejectionWarnings is how many of one turn's rejections are shown to the user.
	maxRejectionWarnings = 3
	// maxTextBytes is how much is submitted of a line that is not JSON.
	maxTextBytes = 2000
	// firstHintDelay is when a program that has never answered is reminded to flush.
	firstHintDelay = 3 * time.Second

	flushAdvice = "print one action a line, and flush stdout after it (in Python: print(..., flush=True))"
)

// See gives the program an Observation that needs no answer.
func (p *Program) See(ctx context.Context, m *remote.Message) error {
	p.rejected = false
	return p.write(ctx, m)
}

// Decide gives the program an Observation and waits for its line. It goes on
// waiting past the deadline, or a late line would be taken for the next turn's.
func (p *Program) Decide(ctx context.Context, m *remote.Message) (remote.Decision, error) {
	again := p.rejected && m.Version == p.version
	p.rejected = false
	if !again {
		p.version = m.Version
		p.rejections = 0
		p.answerTimeout = p.options.answerTimeout(m.Deadline)
	}
	// A program that printed more after the rejected line has answered already.
	// If it were asked again, it would answer twice.
	alreadyAnswered := again && len(p.stdout.lines) > 0
	if !alreadyAnswered {
		p.dropUnasked()
		if err := p.write(ctx, m); err != nil {
			return remote.Decision{}, err
		}
	}
	line, late, err := p.readAnswer(ctx, m.Deadline)
	if err != nil {
		return remote.Decision{}, err
	}
	p.answered = true
	if late && p.options.OwnsClock {
		return remote.Decision{TimeOut: true}, nil
	}
	if !json.Valid(line) {
		p.warnOnce("the program printed %.60q, which is not JSON; stdout is for actions, and stderr for anything else", line)
	}
	return parseDecision(line), nil
}

// Rejected gives the program the rejection. A line that was no action at all may
// be debugging text with the action still to come, so it then waits to find out.
func (p *Program) Rejected(ctx context.Context, m *remote.Message) error {
	p.rejected = true
	p.rejections++
	if p.rejections <= maxRejectionWarnings {
		p.warn("rejected: %s (%s)", m.Error.Detail, m.Error.Code)
	}
	if m.Error.Class != problem.ClassSchema {
		return p.write(ctx, m)
	}
	// Let it read the Observation first, so that a later read shows that it has come back for the rejection.
	p.awaitReading(ctx)
	err := p.write(ctx, m)
	p.awaitReading(ctx)
	return err
}

// awaitReading returns when the program has printed more, or is back for more input.
func (p *Program) awaitReading(ctx context.Context) {
	// A line that it printed just before reading may take this long to arrive.
	const inTransit = 30 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, p.answerTimeout)
	defer cancel()
	unreadAt := time.Now()
	for len(p.stdout.lines) == 0 && time.Since(unreadAt) < inTransit {
		if ctx.Err() != nil || p.exitsWithin(time.Millisecond) {
			return
		}
		if p.stdin.unread() {
			unreadAt = time.Now()
		}
	}
}

func (p *Program) dropUnasked() {
	for range len(p.stdout.lines) {
		line := <-p.stdout.lines
		p.warnOnce("the program printed %.60q when it was not asked to act; such lines are dropped", line)
	}
}

func (p *Program) write(ctx context.Context, m *remote.Message) error {
	err := p.stdin.writeLine(ctx, m.JSON, p.answerTimeout)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case p.exitsWithin(time.Millisecond):
		return p.Exit()
	}
	return p.fault(Hung, "the program has not read its stdin for %v; it must read every line, also when it need not act", p.answerTimeout)
}

func (p *Program) readAnswer(ctx context.Context, deadline time.Time) (line []byte, late bool, err error) {
	var hint <-chan time.Time
	if !p.answered {
		hint = time.After(firstHintDelay)
	}
	var timeUp <-chan struct{}
	if !deadline.IsZero() {
		rings, stop := alarm(max(0, time.Until(deadline)))
		defer stop()
		timeUp = rings
	}
	hung, stop := alarm(p.answerTimeout)
	defer stop()
	for {
		select {
		case line, open := <-p.stdout.lines:
			if !open {
				return nil, late, p.endOfOutput()
			}
			return line, late, nil
		case <-ctx.Done():
			return nil, late, context.Cause(ctx)
		case <-hint:
			p.warnOnce("still waiting for the program's first action: %s", p.describeSilence())
		case <-timeUp:
			late = true
			p.warn("the turn timed out, so the server checked or folded: %s", p.describeSilence())
		case <-hung:
			return nil, late, p.diagnose(p.answerTimeout)
		}
	}
}

// alarm rings once, after the wait. If this process was itself suspended meanwhile, as by Ctrl-Z,
// it rings a moment after that ends, so that an answer which came in time is read first.
func alarm(wait time.Duration) (rings <-chan struct{}, stop func() bool) {
	const suspended = 200 * time.Millisecond
	ring := make(chan struct{}, 1)
	due := time.Now().Add(wait)
	timer := time.AfterFunc(wait, func() {
		if time.Since(due) > suspended {
			time.Sleep(suspended)
		}
		ring <- struct{}{}
	})
	return ring, timer.Stop
}

// endOfOutput says why the program's stdout has ended.
func (p *Program) endOfOutput() *Fault {
	if p.exitsWithin(exitTimeout) {
		return p.Exit()
	}
	return p.fault(Exited, "the program closed its stdout before the game was over")
}

// describeSilence says what can be seen of a program that has not answered.
func (p *Program) describeSilence() string {
	switch {
	case p.stdin.unread():
		return "it has not read the Observation on its stdin"
	case p.answered:
		return "the program has not answered"
	}
	return "it has read the Observation and printed no line; " + flushAdvice
}

// diagnose tells a program that hangs from one that forgot to flush. It closes
// the program's stdin, which makes most programs exit and flush.
func (p *Program) diagnose(waited time.Duration) *Fault {
	silence := p.describeSilence()
	hadRead := !p.stdin.unread()
	p.stdin.close()
	select {
	case line, open := <-p.stdout.lines:
		if open && hadRead {
			return p.fault(Hung, "the program did not flush: %.60q came out only when its stdin was closed; %s", line, flushAdvice)
		}
	case <-time.After(exitTimeout):
	}
	return p.fault(Hung, "the program hangs, with no action in %v: %s", waited, silence)
}

func (o Options) answerTimeout(deadline time.Time) time.Duration {
	switch {
	case o.AnswerTimeout > 0:
		return o.AnswerTimeout
	case deadline.IsZero():
		return 5 * time.Minute
	}
	return max(3*time.Until(deadline), 10*time.Second).Round(time.Second)
}

// parseDecision leaves judging a line to the server. Text that is not JSON goes as a string, so
// that it reaches the audit. Usage may stand inside the action or beside it.
func parseDecision(line []byte) remote.Decision {
	if !json.Valid(line) {
		text, _ := json.Marshal(string(line[:min(len(line), maxTextBytes)]))
		return remote.Decision{Action: text}
	}
	var members map[string]json.RawMessage
	_ = json.Unmarshal(line, &members)
	if inner := members["action"]; len(inner) > 0 && inner[0] == '{' {
		return remote.Decision{Action: inner, Usage: members["usage"]}
	}
	return remote.Decision{Action: line, Usage: members["usage"]}
}
