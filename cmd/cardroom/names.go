package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"cardroom/internal/text"
)

const (
	maxListBytes = 1 << 20
	maxListNames = 1000
	// maxTitleRows is how many rows may stand above the headings.
	maxTitleRows = 5
)

// nameHeadings head a column of names, the likeliest first.
var nameHeadings = []string{"name", "names", "full name", "student", "students", "owner", "owners", "player", "players"}

// loneHeading matches the other headings that a single column of names may have, such as "Student name:" or "Participants".
// Among several columns it could choose the wrong one, such as "First name".
var loneHeading = regexp.MustCompile(
	`(?i)^(.*(\b|_|user|nick|full)names?|(participant|member|entrant|guest|user|pupil)s?|people|person|e-?mail)\W*$`)

// separatorHint is the first line by which Excel is told a file's separator.
var separatorHint = regexp.MustCompile(`(?i)^"?sep=."?\n`)

// listRow is a row of a list that is not empty.
type listRow struct {
	line  int
	cells []string
}

// readNames reads people's names from a file, or from stdin for "-". It has one name a line, or is a
// spreadsheet's CSV whose column of names has the given heading, or by default one of nameHeadings.
func readNames(path, column string) ([]string, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		file, err = os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
	}
	names, err := parseNames(file, column)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return names, nil
}

func parseNames(file io.Reader, column string) ([]string, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, utf.BOMOverride(encoding.Nop.NewDecoder())), maxListBytes+1))
	list := string(data)
	switch {
	case err != nil:
		return nil, err
	case len(list) > maxListBytes:
		return nil, errors.New("it is larger than 1 MiB, which no list of names is")
	case !utf8.ValidString(list) || strings.ContainsRune(list, 0):
		return nil, errors.New(`it is not UTF-8 text; save it as "CSV UTF-8"`)
	}
	list = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "").Replace(norm.NFC.String(list))
	list = separatorHint.ReplaceAllString(list, "\n")

	headings := nameHeadings
	if column != "" {
		headings = []string{tidyCell(column)}
	}
	rows := splitRows(list, headings)
	heading, index := findHeading(rows, headings)
	if heading < 0 && column != "" {
		return nil, fmt.Errorf("no column has the heading %q", column)
	}
	if heading < 0 {
		return namesOfPlainList(rows)
	}
	if heading > 0 {
		note(fmt.Sprintf("left out %s above the headings on line %d", text.Plural(int64(heading), "row"), rows[heading].line))
	}
	return namesOfColumn(rows[heading], rows[heading+1:], index)
}

// splitRows splits at the separator that gives the headings the most columns or, with no headings, gives the most cells.
func splitRows(list string, headings []string) (best []listRow) {
	var most [2]int
	// The first separator is in no file. It is for a single column, in which a name may hold any of the others.
	for _, separator := range []rune{'\x1f', ',', ';', '\t'} {
		rows := splitAt(list, separator)
		var score [2]int
		if heading, _ := findHeading(rows, headings); heading >= 0 {
			score[0] = len(rows[heading].cells)
		} else {
			for _, row := range rows {
				score[1] += len(row.cells) - 1
			}
		}
		if best == nil || slices.Compare(score[:], most[:]) > 0 {
			best = rows
			most = score
		}
	}
	return best
}

func splitAt(list string, separator rune) (rows []listRow) {
	reader := csv.NewReader(strings.NewReader(list))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t'
	for {
		cells, err := reader.Read()
		if err != nil {
			return rows // With lazy quotes and any number of cells, the only error is the end.
		}
		for i := range cells {
			cells[i] = tidyCell(cells[i])
		}
		if strings.Trim(strings.Join(cells, ""), ",;") != "" {
			line, _ := reader.FieldPos(0)
			rows = append(rows, listRow{line: line, cells: cells})
		}
	}
}

// tidyCell keeps line breaks, since a name that has one comes from a quote that was never closed.
func tidyCell(cell string) string {
	lines := strings.Split(strings.TrimSpace(cell), "\n")
	for i, line := range lines {
		lines[i] = strings.Join(strings.Fields(line), " ")
	}
	return strings.Join(lines, "\n")
}

// findHeading returns the row and the column of the names' heading, or -1 for both.
func findHeading(rows []listRow, headings []string) (row, column int) {
	for _, heading := range headings {
		for i, r := range rows[:min(len(rows), maxTitleRows+1)] {
			if at := slices.IndexFunc(r.cells, func(cell string) bool { return strings.EqualFold(cell, heading) }); at >= 0 {
				return i, at
			}
		}
	}
	return -1, -1
}

func namesOfPlainList(rows []listRow) ([]string, error) {
	var list nameList
	for i, row := range rows {
		filled := slices.DeleteFunc(row.cells, func(cell string) bool { return cell == "" })
		if i == 0 && len(filled) == 1 && loneHeading.MatchString(filled[0]) {
			note(fmt.Sprintf("took %q on line %d for a heading", filled[0], row.line))
			continue
		}
		if len(filled) > 1 {
			return nil, fmt.Errorf(`line %d has both %q and %q; put the heading "name" above the names, or give their heading with --column`,
				row.line, filled[0], filled[1])
		}
		if err := list.add(filled[0], row.line); err != nil {
			return nil, err
		}
	}
	return list.result()
}

func namesOfColumn(headings listRow, rows []listRow, column int) ([]string, error) {
	var list nameList
	for _, row := range rows {
		switch {
		case slices.Equal(row.cells, headings.cells):
			continue // Two files were joined.
		case len(row.cells) > len(headings.cells) && strings.Join(row.cells[len(headings.cells):], "") != "":
			return nil, fmt.Errorf("line %d has more cells than there are headings; put quotes around a name that holds the separator", row.line)
		case column >= len(row.cells) || row.cells[column] == "":
			return nil, fmt.Errorf("line %d has nothing under %q; fill that in, or delete the row", row.line, headings.cells[column])
		}
		if err := list.add(row.cells[column], row.line); err != nil {
			return nil, err
		}
	}
	return list.result()
}

// nameList gathers names that differ by more than letter case.
type nameList struct {
	names []string
	lines map[string]int
}

func (l *nameList) add(name string, line int) error {
	if l.lines == nil {
		l.lines = map[string]int{}
	}
	key := strings.ToLower(name)
	switch {
	case strings.Contains(name, "\n"):
		return fmt.Errorf("the name on line %d goes on to the next line; look for a quote that is not closed", line)
	case strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("the name %q on line %d has a control character; type it again", name, line)
	case l.lines[key] > 0:
		return fmt.Errorf("%q is on both line %d and line %d; delete one, or tell the two people apart", name, l.lines[key], line)
	case len(l.names) == maxListNames:
		return fmt.Errorf("it has more than %d names; split it", maxListNames)
	}
	l.lines[key] = line
	l.names = append(l.names, name)
	return nil
}

func (l *nameList) result() ([]string, error) {
	if len(l.names) == 0 {
		return nil, errors.New("it has no names")
	}
	return l.names, nil
}

// printCSV prints rows for a spreadsheet, in which every cell stays text.
func printCSV(rows [][]string) error {
	for _, row := range rows {
		for i := range row {
			row[i] = text.Cell(row[i])
		}
	}
	return csv.NewWriter(os.Stdout).WriteAll(rows)
}
