// Package text owns the small pieces of wording that every output shares. Its
// subpackages put events, Observations and audits into words.
package text

import (
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/term"
)

// Sanitize replaces whatever in a text could move the cursor, start a line or
// reorder what is shown.
func Sanitize(text string) string {
	return strings.Map(func(r rune) rune {
		const zeroWidthJoiner = '\u200d' // holds emoji together
		if unicode.IsGraphic(r) || r == zeroWidthJoiner {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}

// Plural counts a noun: "1 hand", "2 hands", "2 entries".
func Plural(n int64, noun string) string {
	return fmt.Sprintf("%d %s", n, english.PluralWord(int(n), noun, ""))
}

// Duration writes milliseconds as the pages do: "12 ms", "0.5 s", "30 s", "2 min 30 s" or "1 h 5 min".
func Duration(ms float64) string {
	seconds := int64(math.Round(ms / 1000))
	switch {
	case ms < 1:
		return fmt.Sprintf("%v ms", math.Round(ms*100)/100)
	case ms < 99.5:
		return fmt.Sprintf("%.2g ms", ms)
	case ms < 1000:
		return fmt.Sprintf("%v s", math.Round(ms/10)/100)
	case ms < 59_950:
		return fmt.Sprintf("%v s", math.Round(ms/100)/10)
	case seconds < 3600:
		return inTwoUnits(seconds, "min", "s")
	}
	return inTwoUnits((seconds+30)/60, "h", "min")
}

// inTwoUnits writes a number of the small unit, of which 60 make the large one.
func inTwoUnits(n int64, large, small string) string {
	if n%60 == 0 {
		return fmt.Sprintf("%d %s", n/60, large)
	}
	return fmt.Sprintf("%d %s %d %s", n/60, large, n%60, small)
}

// Cost writes what an Agent claims to have paid, or "-" if it claims nothing.
func Cost(amount float64) string {
	switch {
	case amount == 0:
		return "-"
	case amount < 1:
		return fmt.Sprintf("%.4f", amount)
	}
	return fmt.Sprintf("%.2f", amount)
}

// Name writes the API's name for a game or a status as a page does: "Hold'em", "Blackjack", "Finished".
func Name(name string) string {
	if name == "holdem" {
		return "Hold'em"
	}
	_, size := utf8.DecodeRuneInString(name)
	return strings.ToUpper(name[:size]) + name[size:]
}

// IsTerminal reports whether out is a terminal, and so is probably read by a person.
func IsTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
