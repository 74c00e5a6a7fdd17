package program

import (
	"cmp"
	"context"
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

// actionPattern finds an action, well formed or not, also after other text that had no line ending.
var actionPattern = regexp.MustCompile(`(?i)["'](type|action)["']\s*:\s*["'](fold|check|call|raise|bet|all.?in)["']`)

// WarmUp gives a program that has just started a turn that is no part of any game, and returns
// once it has answered. The answer is dropped, along with all that the program printed while it loaded.
//
// Text that is no action may be news of the loading, or else a wrong answer. To find out which, WarmUp
// sends idle, an Observation that needs no answer. A program that reads it and stays silent has answered.
func (p *Program) WarmUp(ctx context.Context, turn, idle *remote.Message, timeout time.Duration) error {
	if err := p.write(ctx, turn); err != nil {
		return err
	}
	hint := time.After(firstHintDelay)
	tooSlow, stop := alarm(timeout)
	defer stop()
	var (
		checks     <-chan time.Time // nil until it has read the turn and printed something
		quietSince time.Time        // zero until idle has been sent
	)
	for !p.answered {
		select {
		case line, open := <-p.stdout.lines:
			if !open {
				return p.endOfOutput()
			}
			if checks == nil && p.stdin.unread() {
				continue
			}
			p.answered = actionPattern.Match(line)
			checks = time.Tick(quietCheckInterval)
			if !quietSince.IsZero() {
				quietSince = time.Now()
			}
		case <-checks:
			if quietSince.IsZero() {
				if err := p.write(ctx, idle); err != nil {
					return err
				}
			}
			if quietSince.IsZero() || p.stdin.unread() {
				quietSince = time.Now()
			}
			p.answered = time.Since(quietSince) > cmp.Or(p.options.QuietTime, defaultQuietTime)
		case <-hint:
			p.warn("play waits until it has loaded and answered one turn, which does not count: %s", p.describeLoading(checks != nil))
		case <-tooSlow:
			if checks != nil {
				return p.fault(Hung, "the program gave no action in %v: %s", timeout, p.describeLoading(true))
			}
			return p.diagnose(timeout)
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

func (p *Program) describeLoading(printed bool) string {
	if printed {
		return `it has printed only text that is no action such as {"type": "call"}`
	}
	return p.describeSilence()
}
