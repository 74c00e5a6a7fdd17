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
	out   io.Writer
	total int64

	mu       sync.Mutex
	bar      *progressbar.ProgressBar // nil without a terminal
	lastLine time.Time
}

// NewProgress returns the Progress of a match of so many hands.
func NewProgress(out io.Writer, total int64) *Progress {
	p := &Progress{out: out, total: total, lastLine: time.Now()}
	if text.IsTerminal(out) {
		p.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(out), progressbar.OptionSetWidth(16),
			progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionShowDescriptionAtLineEnd())
	}
	return p
}

// Show gives the hands played so far, and how the first entrant stands.
func (p *Progress) Show(hands int64, results *matchapi.Results) {
	p.mu.Lock()
	defer p.mu.Unlock()
	standing := ""
	if first := results.Entrants[0]; first.Low != nil {
		standing = fmt.Sprintf("%.16s %s bb/100", text.Sanitize(first.Name), withMargin(first.Estimate))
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
