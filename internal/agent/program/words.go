package program

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// Words splits a command line as a shell would, at spaces outside quotes. It
// expands nothing and runs nothing; for that, name the shell: sh -c '...'.
func Words(line string) ([]string, error) {
	var (
		words   []string
		word    strings.Builder
		quote   rune
		started bool
		escaped bool
	)
	for _, r := range line {
		switch {
		case escaped:
			if quote == '"' && !strings.ContainsRune("\"\\$`", r) {
				word.WriteByte('\\')
			}
			word.WriteRune(r)
			escaped = false
		case r == '\\' && quote != '\'':
			started = true
			escaped = true
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			started = true
			quote = r
		case quote == 0 && unicode.IsSpace(r):
			if started {
				words = append(words, word.String())
			}
			word.Reset()
			started = false
		default:
			word.WriteRune(r)
			started = true
		}
	}
	switch {
	case quote != 0:
		return nil, fmt.Errorf("the command %q opens a %c and does not close it", line, quote)
	case escaped:
		return nil, fmt.Errorf("the command %q ends in a backslash", line)
	case started:
		words = append(words, word.String())
	}
	if len(words) == 0 {
		return nil, errors.New("the command is empty")
	}
	return words, nil
}
