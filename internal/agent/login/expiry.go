package login

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Expiry reads when a token should end, as people type it: a span such as 30d, 2w
// or 1h30m, a date (meaning its end, in now's zone), or an RFC 3339 time.
func Expiry(typed string, now time.Time) (time.Time, error) {
	text := strings.ToLower(strings.ReplaceAll(typed, " ", ""))
	if span, err := time.ParseDuration(text); err == nil {
		return now.Add(span), nil
	}
	for unit, days := range map[string]int{"d": 1, "day": 1, "days": 1, "w": 7, "week": 7, "weeks": 7} {
		count, hasUnit := strings.CutSuffix(text, unit)
		if n, err := strconv.ParseUint(count, 10, 16); hasUnit && err == nil {
			return now.AddDate(0, 0, int(n)*days), nil
		}
	}
	if day, err := time.ParseInLocation(time.DateOnly, text, now.Location()); err == nil {
		return day.AddDate(0, 0, 1), nil
	}
	at, err := time.Parse(time.RFC3339, strings.ToUpper(text))
	if err != nil {
		return at, fmt.Errorf("%q is not a span such as 12h or 30d, a date such as 2030-01-31, or an RFC 3339 time", typed)
	}
	return at, nil
}
