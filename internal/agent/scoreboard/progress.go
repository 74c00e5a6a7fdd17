package scoreboard

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"cardroom/internal/matchapi"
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

// Show gives the hands played so far, and how the first entrant or the new version stands.
func (p *Progress) Show(hands int64, results *matchapi.Results) {
	p.mu.Lock()
	defer p.mu.Unlock()
	hands /= p.divisor
	name := results.Entrants[0].Name
	rate := results.Entrants[0].Estimate
	if results.Comparison != nil {
		name = "difference"
		rate = results.Comparison.Difference.Estimate
	}
	standing := ""
	if rate.Low != nil {
		standing = fmt.Sprintf("%.16s %s bb/100", text.Sanitize(name), withMargin(rate))
	}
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

// Clear erases the bar, so that something else can be printed in its place.
func (p *Progress) Clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
