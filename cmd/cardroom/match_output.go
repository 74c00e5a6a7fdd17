package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"github.com/schollz/progressbar/v3"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/text"
)

// matchProgress is a bar on a terminal, and a line every ten seconds anywhere else.
type matchProgress struct {
	mu       sync.Mutex
	total    int64
	bar      *progressbar.ProgressBar // nil without a terminal
	lastLine time.Time
}

func newMatchProgress(total int64) *matchProgress {
	p := &matchProgress{total: total, lastLine: time.Now()}
	if text.IsTerminal(os.Stderr) {
		p.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(16),
			progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionShowDescriptionAtLineEnd())
	}
	return p
}

func (p *matchProgress) show(hands int64, results *matchapi.Results) {
	p.mu.Lock()
	defer p.mu.Unlock()
	running, first := "", results.Entrants[0]
	if first.Low != nil {
		running = fmt.Sprintf("%.16s %s bb/100", text.Sanitize(first.Name), withMargin(first.Estimate))
	}
	if p.bar != nil {
		p.bar.Describe(running)
		_ = p.bar.Set64(min(hands, p.total-1)) // a full bar would stop drawing
	} else if time.Since(p.lastLine) > 10*time.Second {
		p.lastLine = time.Now()
		fmt.Fprintf(os.Stderr, "%d of %d hands  %s\n", min(hands, p.total), p.total, running)
	}
}

func (p *matchProgress) warn(message string) {
	p.clear()
	noteLines(message)
}

// noteLines is note for a message that may end with a program's stderr.
func noteLines(message string) {
	lines := strings.Split(message, "\n")
	for i := range lines {
		lines[i] = text.Sanitize(lines[i])
	}
	fmt.Fprintln(os.Stderr, "cardroom:", strings.Join(lines, "\n    "))
}

func (p *matchProgress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

func withMargin(e estimate.Estimate) string {
	if e.Low == nil {
		return fmt.Sprintf("%+.1f", e.BBPer100)
	}
	return fmt.Sprintf("%+.1f ± %.1f", e.BBPer100, *e.High-e.BBPer100)
}

func printMatch(out io.Writer, results *matchapi.Results, where string) error {
	m := &results.Match
	fmt.Fprintf(out, "Match %s, %s: %s, which are %s in %d rotations.\n\n",
		text.Sanitize(m.ID), text.Sanitize(results.Status),
		text.Plural(results.Hands, "hand"), text.Plural(results.Deals, "deal"), m.Rotations())
	for _, r := range results.Entrants {
		fmt.Fprintln(out, text.Sanitize(verdictOf(r)))
	}
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	row := []string{"\nbb/100, 95% interval"}
	for _, e := range results.Entrants[0].Estimates {
		if row = append(row, text.Sanitize(string(e.Estimator))); e.Estimator == results.Headline {
			row[len(row)-1] += " (headline)"
		}
	}
	fmt.Fprintln(table, strings.Join(append(row, "forfeits"), "\t"))
	for _, r := range results.Entrants {
		row = []string{text.Sanitize(r.Name)}
		for _, e := range r.Estimates {
			row = append(row, withMargin(e))
		}
		fmt.Fprintf(table, "%s\t%d\n", strings.Join(row, "\t"), r.Forfeits)
	}
	fmt.Fprintln(table)
	for _, line := range results.Notes {
		fmt.Fprintln(table, text.Sanitize(line))
	}
	if m.Seed != nil && m.SeedKnownBy == "nobody" {
		fmt.Fprintln(table, "To repeat it, add --seed", text.Sanitize(*m.Seed))
	}
	fmt.Fprintln(table, "For the full report: cardroom report", text.Sanitize(m.ID+where))
	return table.Flush()
}

func verdictOf(r estimate.Result) string {
	verdict := fmt.Sprintf("%s: %s, at %s bb/100", r.Name, strings.ReplaceAll(string(r.Verdict), "_", " "), withMargin(r.Estimate))
	switch {
	case r.Low == nil:
		verdict += "; " + r.Note
	case r.Verdict != estimate.NotYetKnown:
	case r.HandsNeeded == nil:
		verdict += "; at that rate no number of hands would tell"
	default:
		verdict += fmt.Sprintf("; at that rate it takes about %d more hands", *r.HandsNeeded)
	}
	if r.Forfeits > 0 {
		verdict += fmt.Sprintf("; it forfeited %d of %d hands", r.Forfeits, r.Played)
	}
	return verdict + "."
}
