// Package render owns how a Report is shown: as text for a terminal, as JSON,
// as CSV and as HTML. All but the JSON are drawn from one list of tables, so
// they cannot disagree. It derives nothing, and trusts none of a Report's text.
package render

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"cardroom/internal/measure/report"
)

// Format is one way to write a Report.
type Format struct {
	Name, Extension, ContentType string
	Write                        func(io.Writer, *report.Report) error
}

var formats = []Format{
	{Name: "json", Extension: ".json", ContentType: "application/json", Write: writeJSON},
	{Name: "text", Extension: ".txt", ContentType: "text/plain; charset=utf-8", Write: writeText},
	{Name: "csv", Extension: ".csv", ContentType: "text/csv; charset=utf-8", Write: writeCSV},
	{Name: "html", Extension: ".html", ContentType: "text/html; charset=utf-8", Write: writeHTML},
}

// Names lists the formats, with the API's default first.
func Names() []string {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = f.Name
	}
	return names
}

// Find returns the format with a name, or with a file's extension such as ".csv".
func Find(name string) (Format, bool) {
	i := slices.IndexFunc(formats, func(f Format) bool { return strings.EqualFold(name, f.Name) || strings.EqualFold(name, f.Extension) })
	if i < 0 {
		return Format{}, false
	}
	return formats[i], true
}

// writeJSON escapes every character that does not print, since JSON too is read in terminals.
func writeJSON(w io.Writer, r *report.Report) error {
	encoded, err := json.Marshal(r)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	for _, c := range string(encoded) {
		if unicode.IsGraphic(c) {
			_, _ = out.WriteRune(c) // Flush returns the first error
			continue
		}
		for _, unit := range utf16.AppendRune(nil, c) {
			fmt.Fprintf(out, `\u%04x`, unit)
		}
	}
	fmt.Fprintln(out)
	return out.Flush()
}

// Title names a Report's subject.
func Title(r *report.Report) string {
	s := r.Subject
	switch s.Kind {
	case report.OfMatch:
		return "Match " + s.ID
	case report.OfRoom:
		return "Room " + s.ID
	case report.OfSession:
		return "Session " + s.ID
	}
	return "Sessions of " + r.Subject.ID
}

func spaced[Text ~string](name Text) string { return strings.ReplaceAll(string(name), "_", " ") }
