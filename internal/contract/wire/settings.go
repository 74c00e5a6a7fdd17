package wire

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"cardroom/internal/contract/problem"
)

// These limits are the same for Rooms, Sessions and matches.
const (
	maxNameRunes = 80
	maxSeedBytes = 1024
	maxTurnMS    = 24 * 60 * 60 * 1000
)

// CheckListing refuses a name or a visibility that a Room or a league cannot have.
func CheckListing(name, visibility string) error {
	switch {
	case visibility != "listed" && visibility != "unlisted":
		return problem.Invalid(`visibility is %.40q; it must be "listed" or "unlisted"`, visibility)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return problem.Invalid("name holds a line break or another control character")
	case utf8.RuneCountInString(name) > maxNameRunes:
		return problem.Invalid("name has %d characters; the most is %d", utf8.RuneCountInString(name), maxNameRunes)
	}
	return nil
}

// GivenSeed returns nil for an empty seed, which means that none was given.
func GivenSeed(seed *string) *string {
	if seed != nil && *seed == "" {
		return nil
	}
	return seed
}

// CheckSeed refuses a seed that cannot be stored. A nil seed was left out, which is allowed.
func CheckSeed(seed *string) error {
	if seed == nil {
		return nil
	}
	return CheckText("seed", *seed, maxSeedBytes)
}

// CheckTurnMS refuses a time for a turn that is under a millisecond or over a day.
func CheckTurnMS(ms int64) error { return CheckRange("turn_ms", ms, 1, maxTurnMS) }

// CheckRange refuses a field whose value is not from least to most.
func CheckRange(field string, value, least, most int64) error {
	if value < least || value > most {
		return problem.Invalid("%s is %d; it must be from %d to %d", field, value, least, most)
	}
	return nil
}

// CheckText refuses a field that is too long, or that Postgres cannot store as text.
func CheckText(field, text string, maxBytes int) error {
	if len(text) > maxBytes || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return problem.Invalid("%s must be text of at most %d bytes, with no NUL", field, maxBytes)
	}
	return nil
}
