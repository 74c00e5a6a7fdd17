package program

import (
	"context"
	"slices"
	"sync"
	"time"
)

// tables lets one process play many tables at once. One goroutine writes what the
// tables have queued, and another, in tables_read.go, hands each answer to its turn.
//
// An answer that names its table is played at once. Other answers can be matched to their turns only by
// counting, where one line too many or too few would shift them all. Such a program is therefore
// sent one batch of turns at a time, and none of its answers is played until the count has been checked.
type tables struct {
	program *Program
	limit   int // of turns that have been sent and not played
	stop    context.CancelCauseFunc
	flushed chan struct{} // closed when the writer has ended

	mu      sync.Mutex
	changed sync.Cond // wakes the writer
	queue   []queued
	probe   []byte // a line that goes ahead of the queue, even during a batch
	writing bool
	named   bool         // whether the program names the table in its answers
	waiting []*tableTurn // sent and not answered, oldest first
	held    []*tableTurn // answered without a name, while their batch is being counted
	closing bool
	fault   error
	blamed  bool // whether a turn has been lost to the fault
}

// queued is a line to write. Its turn is nil if it needs no answer.
type queued struct {
	line []byte
	turn *tableTurn
}

// tableTurn is a turn of one of the tables.
type tableTurn struct {
	table    string
	line     []byte
	deadline time.Time     // as the Observation states it; zero if there is no clock
	allowed  time.Duration // for an answer, once its clock runs
	timeout  time.Duration // after which the program counts as hung

	// A turn's clock runs only while it is the oldest that waits, so time spent behind others is never charged.
	oldestSince time.Time
	overdue     bool // whether the reader has looked after its time ran out, and found no answer

	answer Answer
	err    error
	done   chan struct{} // closed once those two are final
}

// PlayTables lets the program be asked about up to limit tables at once, from as many
// goroutines. Each must use a [View] with a Table of its own. Call it before the first turn that counts.
func (p *Program) PlayTables(limit int) {
	ctx, stop := context.WithCancelCause(context.Background())
	t := &tables{program: p, limit: limit, stop: stop, flushed: make(chan struct{}), named: p.namesTables}
	t.changed.L = &t.mu
	p.tables = t
	p.stdout.takeAll()
	go t.writeAll(ctx)
	go func() { t.fail(t.readAll(ctx)) }()
}

// tell queues a line that needs no answer. If the program has failed, the next turn finds that out.
func (t *tables) tell(line []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.fault == nil {
		t.queue = append(t.queue, queued{line: line})
		t.changed.Signal()
	}
}

// ask queues a turn and waits for its answer. Of the turns that meet one fault, all but one are Interrupted.
func (t *tables) ask(ctx context.Context, table string, line []byte, deadline time.Time) (Answer, error) {
	turn := t.newTurn(table, line, deadline)
	t.mu.Lock()
	t.enqueue(turn)
	t.mu.Unlock()
	select {
	case <-turn.done:
		return turn.answer, turn.err
	case <-ctx.Done():
		return Answer{}, context.Cause(ctx)
	}
}

func (t *tables) newTurn(table string, line []byte, deadline time.Time) *tableTurn {
	return &tableTurn{
		table: table, line: line, deadline: deadline, allowed: time.Until(deadline),
		timeout: t.program.options.answerTimeout(deadline), done: make(chan struct{}),
	}
}

func (t *tables) enqueue(turn *tableTurn) {
	if t.fault != nil {
		t.abandon(turn)
		return
	}
	t.queue = append(t.queue, queued{line: turn.line, turn: turn})
	t.changed.Signal()
}

func (t *tables) writeAll(ctx context.Context) {
	defer close(t.flushed)
	var lines []byte
	for {
		lines = t.awaitLines(lines[:0])
		if len(lines) == 0 {
			return
		}
		if err := t.program.writeLines(ctx, lines, t.writeTimeout()); err != nil {
			t.fail(err)
		}
	}
}

// writeTimeout lets a program think for as long as all its turns allow before it reads again.
func (t *tables) writeTimeout() time.Duration {
	return time.Duration(t.limit+1) * t.program.options.answerTimeout(time.Time{})
}

// awaitLines appends the next lines to write, and appends nothing once there will be no more.
func (t *tables) awaitLines(lines []byte) []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.writing = false
	for t.fault == nil {
		lines = t.takeLines(lines)
		if len(lines) > 0 || t.closing {
			t.writing = true
			break
		}
		t.changed.Wait()
	}
	return lines
}

func (t *tables) takeLines(lines []byte) []byte {
	if t.probe != nil {
		lines = append(append(lines, t.probe...), '\n')
		t.probe = nil
		return lines
	}
	if !t.named && len(t.waiting)+len(t.held) > 0 {
		return lines
	}
	now := time.Now()
	taken := 0
	for _, next := range t.queue {
		if next.turn != nil && len(t.waiting) == t.limit {
			break
		}
		taken++
		if next.turn == nil || t.start(next.turn, now) {
			lines = append(append(lines, next.line...), '\n')
		}
	}
	t.queue = slices.Delete(t.queue, 0, taken)
	return lines
}

// start makes a turn wait for its answer, unless the server has timed it out while it was queued.
func (t *tables) start(turn *tableTurn, now time.Time) bool {
	if !t.program.options.OwnsClock && !turn.deadline.IsZero() && now.After(turn.deadline) {
		t.program.warnOnce("a turn timed out while the program was busy at other tables")
		turn.answer.Outcome = Late
		close(turn.done)
		return false
	}
	if len(t.waiting) == 0 {
		turn.oldestSince = now
	}
	t.waiting = append(t.waiting, turn)
	return true
}

// fail ends every turn with the first fault. The one that the program was due to answer takes the blame.
func (t *tables) fail(fault error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.fault != nil {
		return
	}
	t.fault = fault
	for _, turn := range slices.Concat(t.waiting, t.held) {
		t.abandon(turn)
	}
	for _, next := range t.queue {
		if next.turn != nil {
			t.abandon(next.turn)
		}
	}
	t.waiting = nil
	t.held = nil
	t.queue = nil
	t.changed.Signal()
}

// abandon keeps the usage of an answer that was held, since that has been spent.
func (t *tables) abandon(turn *tableTurn) {
	turn.answer = Answer{Usage: turn.answer.Usage, Note: turn.answer.Note}
	turn.err = t.fault
	if t.blamed {
		turn.answer.Outcome = Interrupted
	}
	t.blamed = true
	close(turn.done)
}

// close gives the writer a moment to send what is queued, such as the last results.
func (t *tables) close() {
	t.mu.Lock()
	t.closing = true
	t.changed.Signal()
	t.mu.Unlock()
	select {
	case <-t.flushed:
	case <-time.After(exitTimeout):
	}
	t.stop(t.program.fault(Exited, "the program was stopped")) // for any table that still waits
}
