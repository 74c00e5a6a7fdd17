package render

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"cardroom/internal/measure/report"
	"cardroom/internal/text"
)

// This file writes the HTML's numbers and names as the site's other pages do. The text and the CSV
// keep plain digits and the API's names, since programs read them too.

var (
	anyNumber = regexp.MustCompile(`-?\d+(\.\d+)?`)
	// Prose also has ids and versions, so only a number that counts something is changed there.
	countInProse = regexp.MustCompile(`\b\d+ (more )?(hand|deal|round|run|Room|Session)s\b`)
)

// withCommas groups the thousands of every number in a text, and gives it a true minus sign.
func withCommas(figures string) string {
	return anyNumber.ReplaceAllStringFunc(figures, func(number string) string {
		digits, negative := strings.CutPrefix(number, "-")
		whole, _, _ := strings.Cut(digits, ".")
		n, err := strconv.ParseInt(whole, 10, 64)
		if err != nil {
			return number
		}
		written := humanize.Comma(n) + digits[len(whole):]
		if negative {
			return "−" + written
		}
		return written
	})
}

func proseWithCommas(prose string) string {
	return countInProse.ReplaceAllStringFunc(prose, withCommas)
}

// Figure is the cell's text on a page.
func (c cell) Figure() string {
	if !c.numeric {
		return c.Text
	}
	return withCommas(c.Text)
}

// withGameNames returns a copy of a Report in which games have the names that people write.
func withGameNames(r *report.Report) *report.Report {
	named := *r
	named.Players = slices.Clone(r.Players)
	for i := range named.Players {
		named.Players[i].Game = text.Name(named.Players[i].Game)
	}
	named.Scope = slices.Clone(r.Scope)
	for i := range named.Scope {
		named.Scope[i].Game = text.Name(named.Scope[i].Game)
	}
	return &named
}

// pageFacts is [scopeFacts] with the settings and the number of runs in a page's words.
func pageFacts(s report.Scope) []fact {
	facts := scopeFacts(s, strings.Join(settingWords(s.Config), " · "))
	runs := &facts[len(facts)-1]
	runs.Text = withCommas(runs.Text)
	return facts
}
