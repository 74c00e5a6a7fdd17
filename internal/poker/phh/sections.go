package phh

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxSectionBytes = 1 << 20
	maxNesting      = 32
	maxKeys         = 2000 // in a section; the TOML reader takes quadratic time over them
)

// section is the text of one hand. The TOML reader needs a whole document, so
// a file is cut at its table headers, and memory stays flat however long it is.
type section struct {
	firstLine int
	header    string // between the brackets
	text      []byte
}

// table is the fields of one hand, or the reason that they cannot be read.
type table struct {
	key    string
	fields map[string]any
	err    error
}

func sections(r io.Reader) iter.Seq2[section, error] {
	return func(yield func(section, error) bool) {
		// Bytes that are not UTF-8 become U+FFFD. In a valid file they can only be in names and comments.
		lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
		lines.Buffer(nil, maxSectionBytes)
		lines.Split(scanLine)
		s := section{firstLine: 1, header: "1"}
		open := nesting{}
		n := 1
		for ; lines.Scan(); n++ {
			// Files that were joined end to end can each start with a byte-order mark.
			line := bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff"))
			if header, ok := handHeader(line); ok && open.depth == 0 && open.quote == "" {
				if !yield(s, nil) {
					return
				}
				s = section{firstLine: n, header: header, text: s.text[:0]}
				open = nesting{}
			}
			s.text = append(s.text, line...)
			s.text = append(s.text, '\n')
			open.follow(line)
			if err := s.checkLimits(line, &open); err != nil {
				yield(section{}, fmt.Errorf("line %d: %w", n, err))
				return
			}
		}
		err := lines.Err()
		if errors.Is(err, bufio.ErrTooLong) {
			err = fmt.Errorf("line %d: longer than the 1 MiB that a hand may take", n)
		}
		yield(s, err)
	}
}

func (s *section) checkLimits(line []byte, open *nesting) error {
	switch {
	case bytes.IndexByte(line, 0) >= 0:
		return errors.New("a NUL byte: this is not text, or is UTF-32, or UTF-16 with no byte-order mark; save it as UTF-8")
	case open.deepest > maxNesting:
		return fmt.Errorf("brackets nest more than %d deep", maxNesting)
	case len(s.text) > maxSectionBytes || open.keys > maxKeys:
		return fmt.Errorf("the hand from line %d passes 1 MiB or %d keys; is a bracket or a quote left open?", s.firstLine, maxKeys)
	}
	return nil
}

// scanLine splits at LF, CRLF or a lone CR.
func scanLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	i := bytes.IndexAny(data, "\r\n")
	switch {
	case i >= 0 && bytes.HasPrefix(data[i:], []byte("\r\n")):
		return i + 2, data[:i], nil
	case i >= 0 && (data[i] == '\n' || i+1 < len(data) || atEOF):
		return i + 1, data[:i], nil
	case atEOF && len(data) > 0:
		return len(data), data, nil
	}
	return 0, nil, nil
}

// handHeader recognises [key], but not a table of notes such as [_tags] or [1._tags].
func handHeader(line []byte) (key string, ok bool) {
	rest, ok := bytes.CutPrefix(bytes.TrimSpace(line), []byte("["))
	if !ok {
		return "", false
	}
	rest, _, _ = bytes.Cut(rest, []byte("]"))
	key = strings.Trim(string(rest), " \t[\"'")
	return key, !strings.HasPrefix(key, "_") && !strings.Contains(key, "._")
}

// nesting follows just enough TOML to tell a header from a line inside an array or a string.
type nesting struct {
	depth, deepest int
	keys           int
	quote          string // what will close the string under way
}

func (n *nesting) follow(line []byte) {
	for i := 0; i < len(line); i++ {
		c := line[i]
		switch {
		case n.quote != "":
			i += n.inString(line[i:])
		case c == '#':
			return
		case c == '"' || c == '\'':
			n.quote = string(c)
			if bytes.HasPrefix(line[i:], []byte{c, c, c}) {
				n.quote = string(line[i : i+3])
				i += 2
			}
		case c == '[' || c == '{':
			n.depth++
			n.deepest = max(n.deepest, n.depth)
			n.keys++
		case c == ']' || c == '}':
			n.depth = max(0, n.depth-1)
		case c == '=' || c == '.':
			n.keys++
		}
	}
	if len(n.quote) == 1 {
		n.quote = "" // an error, which the TOML reader will name
	}
}

// inString takes one step, and returns how many bytes it took beyond the first.
func (n *nesting) inString(rest []byte) (extra int) {
	quote := n.quote
	switch {
	case rest[0] == '\\' && quote[0] == '"':
		return 1
	case rest[0] != quote[0]:
	case len(quote) == 1:
		n.quote = ""
	case bytes.HasPrefix(rest, []byte(quote)):
		n.quote = ""
		return len(rest) - len(bytes.TrimLeft(rest, quote[:1])) - 1
	}
	return 0
}

// tables decodes a section: one hand as a rule, and none if it is only a heading.
func (s *section) tables() (tables []table) {
	var top map[string]any
	if err := toml.Unmarshal(s.text, &top); err != nil {
		return []table{{key: s.header, err: s.explain(err)}}
	}
	if top["variant"] != nil || top["actions"] != nil || top["starting_stacks"] != nil {
		return []table{{key: "1", fields: top}}
	}
	for _, key := range slices.Sorted(maps.Keys(top)) {
		if strings.HasPrefix(key, "_") {
			continue
		}
		switch value := top[key].(type) {
		case map[string]any:
			tables = append(tables, table{key: key, fields: value})
		case []any:
			tables = append(tables, table{key: key, err: errors.New("this is an array, but each hand is a table: [1], [2] and so on")})
		}
	}
	return tables
}

func (s *section) explain(err error) error {
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	line := s.firstLine
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		row, _ := at.Position()
		line += row - 1
	}
	if bytes.ContainsAny(s.text, "‘’“”\u00a0") {
		cause += " (TOML takes only straight quotes and plain spaces)"
	}
	if bytes.Contains(s.text, []byte("```")) {
		cause += " (take out the Markdown fence)"
	}
	return fmt.Errorf("line %d is not TOML: %.200s", line, cause)
}
