package text

import "regexp"

var (
	// A spreadsheet makes a formula, a number, a truth value or a date of these.
	convertible = regexp.MustCompile(`(?i)^\PL|^(true|false)$|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\pL*[-./, \d]+$`)
	// In some locales a semicolon begins a new cell, so a formula could start after one.
	laterFormula = regexp.MustCompile(`;([ "]*[-+=@])`)
)

// Cell makes a text fit for a CSV file. It puts an apostrophe before whatever a spreadsheet would not leave as text.
func Cell(value string) string {
	value = laterFormula.ReplaceAllString(Sanitize(value), ";'$1")
	if convertible.MatchString(value) {
		return "'" + value
	}
	return value
}
