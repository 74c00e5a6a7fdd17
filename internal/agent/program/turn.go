package program

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/remote"
)

const (
	// firstHintDelay is when a program that has never answered is reminded to flush.
	firstHintDelay = 3 * time.Second

	flushAdvice = "print one action a line, and flush stdout after it (in Python: print(..., flush=True))"
)

// See gives the program an Observation that needs no answer.
func (p *Program) See(ctx context.Context, view View, m *remote.Message) error {
	if p.tables != nil {
		p.tables.tell(view.show(m))
		return nil
	}
	p.rejected = false
	return p.write(ctx, view.show(m))
}

// ask gives the program the line of a turn and waits for its answer. It goes on
// waiting past the deadline, or a late line would be taken for the next turn's.
func (p *Program) ask(ctx context.Context, table string, line []byte, m *remote.Message) (Answer, error) {
	if p.tables != nil {
		return p.tables.ask(ctx, table, line, m.Deadline)
	}
	asked := time.Now()
	again := p.rejected && m.Version == p.version
	p.rejected = false
	if !again {
		p.version = m.Version
		p.answerTimeout = p.options.answerTimeout(m.Deadline)
	}
	// A program that printed more after the rejected line has answered already.
	// If it were asked again, it would answer twice.
	alreadyAnswered := again && p.stdout.waiting()
	if !alreadyAnswered {
		for _, unasked := range p.stdout.takeAll() {
			p.warnOnce("the program printed %.60q when it was not asked to act; such lines are dropped", unasked)
		}
		if err := p.write(ctx, line); err != nil {
			return Answer{}, err
		}
	}
	reply, late, err := p.readAnswer(ctx, m.Deadline)
	if err != nil {
		return Answer{}, err
	}
	p.answered = true
	answer := p.parse(reply)
	answer.Took = time.Since(asked)
	if late && p.options.OwnsClock && answer.Outcome == Acted {
		answer.Outcome = Late
	}
	return answer, nil
}

func (p *Program) parse(line []byte) Answer {
	answer := parseAnswer(line)
	if len(answer.Action) > 0 && answer.Action[0] == '"' && !json.Valid(line) {
		p.warnOnce("the program printed %.60q, which is not JSON; stdout is for actions, and stderr for anything else", line)
	}
	return answer
}

// reject gives the program the line of a rejection. A line that was no action at all
// may be debugging text with the action still to come, so it then waits to find out.
func (p *Program) reject(ctx context.Context, line []byte, why *problem.Error) error {
	if p.tables != nil {
		p.tables.tell(line)
		return nil
	}
	p.rejected = true
	if why.Class != problem.ClassSchema {
		return p.write(ctx, line)
	}
	// Let it read the Observation first, so that a later read shows that it has come back for the rejection.
	p.awaitReading(ctx)
	err := p.write(ctx, line)
	p.awaitReading(ctx)
	return err
}

// awaitReading returns when the program has printed more, or is back for more input.
func (p *Program) awaitReading(ctx context.Context) {
	// A program that reads ahead, as Node's do, may take this long to print what it had in hand.
	const inTransit = 30 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, p.answerTimeout)
	defer cancel()
	var pause growingPause
	unreadAt := time.Now()
	for !p.stdout.waiting() && !p.stdout.ended && ctx.Err() == nil && time.Since(unreadAt) < inTransit {
		p.stdout.await(ctx, pause.end())
		if p.stdin.unread() {
			unreadAt = time.Now()
		}
	}
}

// write gives the program one line.
func (p *Program) write(ctx context.Context, line []byte) error {
	return p.writeLines(ctx, slices.Concat(line, []byte("\n")), p.answerTimeout)
}

func (p *Program) writeLines(ctx context.Context, lines []byte, limit time.Duration) error {
	if p.braceSent.Swap(false) {
		lines = lines[1:]
	}
	err := p.stdin.write(ctx, lines, limit)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case p.exitsWithin(time.Millisecond):
		return p.Exit()
	}
	return p.fault(Hung, "the program has not read its stdin for %v; it must read every line, also when it need not act", limit)
}

func (p *Program) readAnswer(ctx context.Context, deadline time.Time) (line []byte, late bool, err error) {
	asked := time.Now()
	hungAt := asked.Add(p.answerTimeout)
	var hintAt time.Time
	if !p.answered {
		hintAt = asked.Add(firstHintDelay)
	}
	for {
		until := earliest(hungAt, hintAt, deadline)
		line, err := p.stdout.next(ctx, until)
		switch {
		case errors.Is(err, io.EOF):
			return nil, late, p.endOfOutput()
		case !errors.Is(err, errTimeUp):
			return line, late, err
		case until.Equal(deadline):
			late = true
			deadline = time.Time{}
			p.warn("the turn timed out, so the server checked or folded: %s", p.describeSilence())
		case until.Equal(hintAt):
			hintAt = time.Time{}
			p.warnOnce("still waiting for the program's first action: %s", p.describeSilence())
		default:
			return nil, late, p.diagnose(p.answerTimeout)
		}
	}
}

// earliest ignores those of the other times that are zero.
func earliest(first time.Time, others ...time.Time) time.Time {
	for _, other := range others {
		if !other.IsZero() && other.Before(first) {
			first = other
		}
	}
	return first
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
	line, err := p.stdout.next(context.Background(), time.Now().Add(exitTimeout))
	if err == nil && hadRead {
		return p.fault(Hung, "the program did not flush: %.60q came out only when its stdin was closed; %s", line, flushAdvice)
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
