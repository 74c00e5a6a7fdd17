package owner

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"cardroom/internal/contract/problem"
)

const maxLabel = 100

// CheckLabel checks a name that a person typed, in any script.
func CheckLabel(what, text string) (string, error) {
	text = strings.TrimSpace(text)
	n := utf8.RuneCountInString(text)
	switch {
	case n == 0 || n > maxLabel:
		return "", problem.Invalid("%s must have 1 to %d characters, not %d", what, maxLabel, n)
	case !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return "", problem.Invalid("%s must be one line of UTF-8 with no control characters", what)
	}
	return text, nil
}

// Tidy makes a name that another program chose safe to store and show. It repairs
// the name instead of refusing it, because the person may be unable to change it.
func Tidy(name, fallback string) string {
	printable := func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}
	runes := []rune(cmp.Or(strings.TrimSpace(strings.Map(printable, name)), strings.Map(printable, fallback)))
	return string(runes[:min(len(runes), maxLabel)])
}
