package program

import (
	"cmp"
	"context"
	"errors"
	"io"
	"regexp"
	"time"

	"cardroom/internal/remote"
)

const (
	// defaultQuietTime is how long a program that is reading again must stay silent
	// before text that was no action is taken for its answer.
	defaultQuietTime = 10 * time.Second
	// quietCheckInterval is how often such a program is looked at.
	quietCheckInterval = 50 * time.Millisecond
)

// answerPattern finds an answer, well formed or not, also after other text that had no line ending.
var answerPattern = regexp.MustCompile(`(?i)["'](type|action)["']\s*:\s*["'](fold|check|call|raise|bet|all.?in|unavailable|forfeit)["']`)

// WarmUp gives a program that has just started a turn that is no part of any game, and returns its
// answer, which must not be played. All that the program printed while it loaded is dropped.
// The timeout runs from when the program was started.
//
// Text that is no action may be news of the loading, or else a wrong answer. To find out which, WarmUp
// sends the same Observation with nothing to answer. A program that reads it and stays silent has answered.
func (p *Program) WarmUp(ctx context.Context, view View, turn *remote.Message, started time.Time, timeout time.Duration) (Answer, error) {
	shown := view.show(turn)
	if err := p.write(ctx, shown); err != nil {
		return Answer{}, err
	}
	hintAt := time.Now().Add(firstHintDelay)
	tooSlowAt := started.Add(timeout)
	var (
		answer     Answer
		checkAt    time.Time // zero until it has read the turn and printed something
		quietSince time.Time // zero until the second Observation has been sent
	)
	for !p.answered {
		until := earliest(tooSlowAt, hintAt, checkAt)
		line, err := p.stdout.next(ctx, until)
		printed := !checkAt.IsZero()
		switch {
		case err == nil && !printed && p.stdin.unread():
		case err == nil:
			answer = parseAnswer(line)
			p.answered = answerPattern.Match(line)
			checkAt = time.Now().Add(quietCheckInterval)
			if !quietSince.IsZero() {
				quietSince = time.Now()
			}
		case errors.Is(err, io.EOF):
			return Answer{}, p.endOfOutput()
		case !errors.Is(err, errTimeUp):
			return Answer{}, err
		case until.Equal(checkAt):
			checkAt = time.Now().Add(quietCheckInterval)
			quietSince, err = p.checkQuiet(ctx, shown, quietSince)
			if err != nil {
				return Answer{}, err
			}
		case until.Equal(hintAt):
			hintAt = time.Time{}
			p.warn("play waits until it has loaded and answered one turn, which does not count: %s", p.describeLoading(printed))
		case printed:
			return Answer{}, p.fault(Hung, "the program gave no action in %v: %s", timeout, p.describeLoading(true))
		default:
			return Answer{}, p.diagnose(timeout)
		}
	}
	p.namesTables = answer.table != ""
	return answer, nil
}

// checkQuiet returns since when the program has been both reading and silent, and notes if that is long enough.
func (p *Program) checkQuiet(ctx context.Context, turn []byte, since time.Time) (time.Time, error) {
	if since.IsZero() {
		return time.Now(), p.write(ctx, withoutTurn(turn))
	}
	if p.stdin.unread() {
		return time.Now(), nil
	}
	p.answered = time.Since(since) > cmp.Or(p.options.QuietTime, defaultQuietTime)
	return since, nil
}

func (p *Program) describeLoading(printed bool) string {
	if printed {
		return `it has printed only text that is no action such as {"type": "call"}`
	}
	return p.describeSilence()
}
