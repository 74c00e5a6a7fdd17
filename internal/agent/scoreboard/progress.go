package scoreboard

import (
	"fmt"
	"io"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"

	"cardroom/internal/matchapi"
	"cardroom/internal/matchapi/verdict"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/text"
)

// Progress shows a match as it is played: as a bar on a terminal, and as a line
// every ten seconds anywhere else. It is safe for concurrent use.
type Progress struct {
	out     io.Writer
	total   int64
	divisor int64 // 2 in a comparison, whose hands are counted for each version

	mu       sync.Mutex
	bar      *progressbar.ProgressBar // nil without a terminal
	lastLine time.Time
}

// NewProgress returns the Progress of a match.
func NewProgress(out io.Writer, m *matchapi.Match) *Progress {
	p := &Progress{out: out, divisor: 1, lastLine: time.Now()}
	if m.Compare {
		p.divisor = 2
	}
	p.total = m.Hands / p.divisor
	if text.IsTerminal(out) {
		p.bar = progressbar.NewOptions64(p.total, progressbar.OptionSetWriter(out), progressbar.OptionSetWidth(16),
			progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionShowDescriptionAtLineEnd())
	}
	return p
}

// Show gives the hands played so far, how the first entrant or the new version stands, and what the programs have spent.
// Once all are played, it also says how many of them are scored.
func (p *Progress) Show(hands int64, results *matchapi.Results, tokens int64, cost float64) {
	name := results.Entrants[0].Name
	rate := results.Entrants[0].Estimate
	if results.Comparison != nil {
		name = "difference"
		rate = results.Comparison.Difference.Estimate
	}
	scoring := ""
	if hands >= p.total*p.divisor && results.Hands < hands {
		scoring = fmt.Sprintf("%d scored  ", results.Hands/p.divisor)
	}
	p.show(hands, scoring+p.describe(hands, name, rate, tokens, cost))
}

// ShowRate is [Progress.Show] for one named rate of winning.
func (p *Progress) ShowRate(hands int64, name string, rate estimate.Estimate, tokens int64, cost float64) {
	p.show(hands, p.describe(hands, name, rate, tokens, cost))
}

func (p *Progress) describe(hands int64, name string, rate estimate.Estimate, tokens int64, cost float64) string {
	standing := ""
	if rate.Low != nil {
		standing = fmt.Sprintf("%.16s %s bb/100", text.Sanitize(name), verdict.WithMargin(rate))
	}
	if tokens > 0 || cost > 0 {
		standing = strings.TrimSpace(standing + "  " + describeSpending(tokens, cost, float64(hands)/float64(p.total*p.divisor)))
	}
	return standing
}

func (p *Progress) show(hands int64, standing string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	hands /= p.divisor
	if p.bar != nil {
		p.bar.Describe(standing)
		_ = p.bar.Set64(min(hands, p.total-1)) // A full bar would stop drawing.
		return
	}
	if time.Since(p.lastLine) > 10*time.Second {
		p.lastLine = time.Now()
		fmt.Fprintf(p.out, "%d of %d hands  %s\n", min(hands, p.total), p.total, standing)
	}
}

// describeSpending says what is spent, and what the whole match is likely to take, given the share of it that has been played.
func describeSpending(tokens int64, amount, played float64) string {
	inTokens := func(n float64) string {
		return strings.ReplaceAll(humanize.SIWithDigits(math.Round(n), 1, ""), " ", "")
	}
	words := inTokens(float64(tokens)) + " tokens"
	played = min(played, 1)
	switch {
	case amount > 0 && played > 0:
		return fmt.Sprintf("%s, cost %s (likely %s in all)", words, text.Cost(amount), text.Cost(amount/played))
	case amount > 0:
		return fmt.Sprintf("%s, cost %s", words, text.Cost(amount))
	case played > 0:
		return fmt.Sprintf("%s (likely %s in all)", words, inTokens(float64(tokens)/played))
	}
	return words
}

// Clear erases the bar, so that something else can be printed in its place.
func (p *Progress) Clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
