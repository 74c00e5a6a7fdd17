package program

import (
	"context"
	"encoding/json"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/remote"
)

const (
	// maxRejections is how often a program may be wrong in one turn.
	maxRejections = 20
	// maxTurnsLost is how many turns in a row it may lose in that way.
	maxTurnsLost = 3
	// firstHint is when a program that has never answered is reminded to flush.
	firstHint = 3 * time.Second

	flushAdvice = "print one action a line, and flush stdout after it (in Python: print(..., flush=True))"
)

// See gives the program an Observation that needs no answer.
func (p *Program) See(ctx context.Context, m *remote.Message) error {
	p.over, p.rejected = p.over || m.Over(), false
	return p.write(ctx, m)
}

// Decide gives the program an Observation and waits for its line. It goes on
// waiting past the deadline, or a late line would be taken for the next turn's.
func (p *Program) Decide(ctx context.Context, m *remote.Message) (remote.Decision, error) {
	again := p.rejected && m.Version == p.version
	if !again {
		if p.rejections < maxRejections {
			p.turnsLost = 0
		}
		p.version, p.rejections, p.patience = m.Version, 0, p.options.patience(m.Deadline)
	}
	p.rejected = false
	switch {
	case p.rejections >= maxRejections:
		return remote.Decision{}, p.loseTurn(m)
	case again && len(p.stdout.lines) > 0:
		// The rejected line was not all that it had to say. Asked again, it would answer twice.
	default:
		p.dropUnasked()
		if err := p.write(ctx, m); err != nil {
			return remote.Decision{}, err
		}
	}
	line, err := p.await(ctx, m.Deadline)
	if err != nil {
		return remote.Decision{}, err
	}
	p.answered = true
	if !json.Valid(line) {
		p.advise("the program printed %.60q, which is not JSON; stdout is for actions, and stderr for anything else", line)
	}
	return decision(line), nil
}

// loseTurn leaves a turn to the clock, unless there is none or it keeps happening.
func (p *Program) loseTurn(m *remote.Message) error {
	if p.turnsLost++; m.Deadline.IsZero() || p.turnsLost >= maxTurnsLost {
		return p.fault(Stuck, "the program was rejected %d times in one turn; it must choose from legal", p.rejections)
	}
	p.warn("the program was rejected %d times in one turn, which is now left to the clock", p.rejections)
	return nil
}

// Rejected gives the program the rejection. A line that was no action at all may
// be debugging text with the action still to come, so it then waits to find out.
func (p *Program) Rejected(ctx context.Context, m *remote.Message) error {
	p.rejected = true
	if p.rejections++; p.rejections <= 3 {
		p.warn("rejected: %s (%s)", m.Error.Detail, m.Error.Code)
	}
	if m.Error.Class != problem.ClassSchema {
		return p.write(ctx, m)
	}
	p.awaitReading(ctx) // of the Observation, so that the rejection takes a read of its own
	err := p.write(ctx, m)
	p.awaitReading(ctx)
	return err
}

// awaitReading returns when the program has printed more, or is back for more input.
func (p *Program) awaitReading(ctx context.Context) {
	const inTransit = 30 * time.Millisecond // for a line printed just before the read
	ctx, cancel := context.WithTimeout(ctx, p.patience)
	defer cancel()
	for unreadAt := time.Now(); len(p.stdout.lines) == 0 && time.Since(unreadAt) < inTransit; {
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
		p.advise("the program printed %.60q when it was not asked to act; such lines are dropped", <-p.stdout.lines)
	}
}

func (p *Program) write(ctx context.Context, m *remote.Message) error {
	err := p.stdin.writeLine(ctx, m.JSON, p.patience)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case p.exitsWithin(time.Millisecond):
		return p.Exit()
	}
	return p.fault(Hung, "the program has not read its stdin for %v; it must read every line, also when it need not act", p.patience)
}

func (p *Program) await(ctx context.Context, deadline time.Time) ([]byte, error) {
	var hint, late <-chan time.Time
	if !p.answered {
		hint = time.After(firstHint)
	}
	if !deadline.IsZero() {
		late = time.After(time.Until(deadline))
	}
	for hung := time.After(p.patience); ; {
		select {
		case line, open := <-p.stdout.lines:
			if open {
				return line, nil
			}
			if p.exitsWithin(exitTime) {
				return nil, p.Exit()
			}
			return nil, p.fault(Exited, "the program closed its stdout before the game was over")
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-hint:
			p.advise("still waiting for the program's first action: %s", p.silence())
		case <-late:
			p.warn("the turn timed out, so the server checked or folded: %s", p.silence())
		case <-hung:
			return nil, p.diagnose()
		}
	}
}

// silence says what can be seen of a program that has not answered.
func (p *Program) silence() string {
	switch {
	case p.stdin.unread():
		return "it has not read the Observation on its stdin"
	case p.answered:
		return "the program has not answered"
	}
	return "it has read the Observation and printed no line; " + flushAdvice
}

// diagnose ends the program's input, which makes most programs exit and flush.
func (p *Program) diagnose() *Fault {
	silence, hadRead := p.silence(), !p.stdin.unread()
	p.stdin.close()
	select {
	case line, open := <-p.stdout.lines:
		if open && hadRead {
			return p.fault(Hung, "the program did not flush: %.60q came out only when its stdin was closed; %s", line, flushAdvice)
		}
	case <-time.After(exitTime):
	}
	return p.fault(Hung, "the program hangs, with no action in %v: %s", p.patience, silence)
}

func (o Options) patience(deadline time.Time) time.Duration {
	switch {
	case o.Patience > 0:
		return o.Patience
	case deadline.IsZero():
		return 5 * time.Minute
	}
	return max(3*time.Until(deadline), 10*time.Second).Round(time.Second)
}

// decision submits a line as it is. Text that is not JSON goes as a string, so
// that it reaches the audit. Usage may stand inside the action or beside it.
func decision(line []byte) remote.Decision {
	if !json.Valid(line) {
		text, _ := json.Marshal(string(line[:min(len(line), 2000)]))
		return remote.Decision{Action: text}
	}
	var members map[string]json.RawMessage
	_ = json.Unmarshal(line, &members)
	if inner := members["action"]; len(inner) > 0 && inner[0] == '{' {
		return remote.Decision{Action: inner, Usage: members["usage"]}
	}
	return remote.Decision{Action: line, Usage: members["usage"]}
}
