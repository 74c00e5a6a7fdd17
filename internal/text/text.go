// Package text owns the small pieces of wording that every output shares. Its
// subpackages put events, Observations and audits into words.
package text

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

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

// Plural counts a noun whose plural takes an s: "1 hand", "2 hands".
func Plural(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// IsTerminal reports whether out is a terminal, and so is probably read by a person.
func IsTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
