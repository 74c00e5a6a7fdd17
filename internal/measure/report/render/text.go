package render

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"cardroom/internal/measure/report"
	"cardroom/internal/text"
)

const proseWidth = 100

// terminal keeps the first error of its writes for Flush to return.
type terminal struct{ *bufio.Writer }

// line writes one sanitized line. All output goes through it, so that no user's text can control the terminal.
func (t terminal) line(words string) { fmt.Fprintln(t, strings.TrimRight(text.Sanitize(words), " ")) }

// prose wraps a text after a lead, and indents what follows to match.
func (t terminal) prose(lead, words string) {
	line := lead
	empty := true
	for word := range strings.FieldsSeq(text.Sanitize(words)) {
		if !empty && width(line)+width(word) > proseWidth {
			t.line(line)
			line = strings.Repeat(" ", width(lead))
		}
		line += word + " "
		empty = false
	}
	t.line(line)
}

func (t terminal) heading(title string) {
	t.line("")
	t.line(strings.ToUpper(title))
}

func writeText(w io.Writer, r *report.Report) error {
	t := terminal{bufio.NewWriter(w)}
	t.line(textTitle(r))
	t.line(r.Notice)
	t.prose("Recovery policy, "+r.Policy.Name+": ", r.Policy.Text)
	t.line("")
	if len(r.Players) == 0 {
		t.line("Nobody has played yet.")
	}
	for i := range r.Players {
		if p := &r.Players[i]; p.Winnings != nil {
			t.prose(label(r, p)+": ", spaced(p.Winnings.Verdict)+", at "+verdict(p.Winnings))
		}
	}
	for _, note := range r.Notes {
		t.prose("* ", note)
	}
	for _, part := range tables(r) {
		t.table(part)
	}
	t.heading("Check-list")
	for _, c := range r.Checks {
		t.checkLine(c)
	}
	for _, s := range r.Scope {
		t.heading("Scope")
		for _, f := range scopeFacts(s, s.Settings()) {
			t.prose(fmt.Sprintf("%-14s", f.Name), f.Text)
		}
	}
	return t.Flush()
}

func textTitle(r *report.Report) string {
	title := Title(r)
	if r.Subject.Name != "" {
		title += ` "` + r.Subject.Name + `"`
	}
	if r.Subject.Status != "" {
		title += ", " + r.Subject.Status
	}
	if !r.Blind {
		title += ", blind: false"
	}
	return title
}

func (t terminal) checkLine(c report.Check) {
	status := spaced(c.Status)
	if c.Status == report.Fail {
		status = "FAIL"
	}
	t.line(fmt.Sprintf("%-18s%-42s%s", status, c.Title, rate(c.Passed).Aside))
	if c.Status == report.Fail {
		t.prose(strings.Repeat(" ", 18), c.Detail)
	}
}

func (t terminal) table(part *table) {
	t.heading(part.Title)
	t.prose("", part.Caption)
	lines := [][]string{append([]string{"", part.Item}, part.Columns...)}
	for _, r := range part.Rows {
		line := []string{r.Player, r.Item}
		if r.Follows {
			line[0] = ""
		}
		for _, c := range r.Cells {
			if c.Aside != "" {
				c.Text += " (" + c.Aside + ")"
			}
			line = append(line, c.Text)
		}
		lines = append(lines, line)
	}
	t.grid(lines)
	for _, examples := range part.Replays {
		t.prose("* ", examples.Spot)
		for _, hand := range examples.Hands {
			t.line("  " + hand.URL + "  " + hand.Label)
		}
	}
	for _, note := range part.Notes {
		t.prose("* ", note)
	}
}

// grid sets the two columns of labels to the left, and the figures to the right.
func (t terminal) grid(lines [][]string) {
	widths := make([]int, len(lines[0]))
	for _, line := range lines {
		for i, text := range line {
			widths[i] = max(widths[i], width(text))
		}
	}
	for _, line := range lines {
		var b strings.Builder
		for i, text := range line {
			switch {
			case widths[i] == 0:
			case i < 2:
				fmt.Fprintf(&b, "%-*s  ", widths[i], text)
			default:
				fmt.Fprintf(&b, "%*s  ", widths[i], text)
			}
		}
		t.line(b.String())
	}
}

func width(text string) int { return utf8.RuneCountInString(text) }
