package program

import (
	"context"
	"fmt"
	"sync"
	"time"

	"cardroom/internal/remote"
)

const (
	// maxRejectionWarnings is how many of one turn's rejections are shown to the user.
	maxRejectionWarnings = 3
	// outageWarningInterval keeps many tables that fail together from each saying so.
	outageWarningInterval = 30 * time.Second
)

// Agent is what all the processes of one program share, in a match and elsewhere
// alike: every turn is asked through it, within the Budget and into the Transcript.
type Agent struct {
	Name       string
	Match      string // the id of the match that it plays, if any
	Budget     *Budget
	Transcript *Transcript  // may be nil
	Warn       func(string) // is told when the program is unavailable

	spender spender

	mu       sync.Mutex
	warnedAt time.Time
}

// Seat is where a turn comes from, and how it is shown.
type Seat struct {
	View
	Game string // a Room's code or a Session's id
}

// Ask puts a turn to one of the Agent's processes. The error is a [*Fault] if that process cannot play on,
// and a [*Paused] if the Budget is spent or the program is unavailable until somebody sees to it.
//
// If turnTime is not 0, the turn has that long from the moment that it is asked.
func (a *Agent) Ask(ctx context.Context, p *Program, seat Seat, m *remote.Message, turnTime time.Duration) (Answer, error) {
	reserved, err := a.Budget.begin(ctx, &a.spender)
	if err != nil {
		return Answer{}, err
	}
	if turnTime != 0 {
		m = withTimeLeft(m, turnTime)
	}
	asked := time.Now()
	line := seat.show(m)
	answer, err := p.ask(ctx, seat.Table, line, m)
	spent, priced := answer.Spending()
	if spent.Tokens > 0 && !priced && a.Budget.Limit.Cost > 0 {
		// The answer is paid for, so it is still played. The next turn meets the pause.
		_ = a.Budget.pause(a.Name + " reports tokens but no cost, so --max-cost cannot be kept; give it a price, or use --max-tokens")
	}
	// An answer whose usage is nothing, as one from a cache, does not show what the next call will cost.
	showsPrice := answer.Outcome == Acted && (answer.Usage == nil || spent != Spending{})
	a.Budget.end(&a.spender, reserved, spent, showsPrice)
	if err != nil {
		return answer, err
	}
	a.record(transcriptLine{
		Game: seat.Game, Outcome: answer.Outcome, Observation: line, Action: answer.Action, Detail: answer.Detail,
		Usage: answer.Usage, Note: answer.Note, TookMS: time.Since(asked).Milliseconds(),
	})
	switch {
	case answer.Outcome == Forfeited:
		p.warn("it gave a turn up, through no fault of its own: %s", answer.Detail)
	case answer.Outcome == Unavailable && answer.RetryAfter == 0:
		return answer, a.Budget.pause(fmt.Sprintf("%s is unavailable: %s", a.Name, answer.Detail))
	case answer.Outcome == Unavailable:
		a.warnOfOutage(answer.Detail)
	}
	return answer, nil
}

// Rejected passes on the rejection that is the given one of its turn, counted from 1.
func (a *Agent) Rejected(ctx context.Context, p *Program, seat Seat, m *remote.Message, count int) error {
	if count <= maxRejectionWarnings {
		p.warn("rejected: %s (%s)", m.Error.Detail, m.Error.Code)
	}
	line := seat.show(m)
	a.record(transcriptLine{Game: seat.Game, Outcome: "rejected", Rejection: line})
	return p.reject(ctx, line, m.Error)
}

// record pauses play if the Transcript cannot be written, so that answers which are paid for are still played.
func (a *Agent) record(line transcriptLine) {
	line.Agent = a.Name
	line.Match = a.Match
	if err := a.Transcript.write(line); err != nil {
		_ = a.Budget.pause(err.Error())
	}
}

func (a *Agent) warnOfOutage(detail string) {
	a.mu.Lock()
	due := time.Since(a.warnedAt) > outageWarningInterval
	if due {
		a.warnedAt = time.Now()
	}
	a.mu.Unlock()
	if due && a.Warn != nil {
		a.Warn(fmt.Sprintf("%s is unavailable, and will be asked again: %s", a.Name, detail))
	}
}
