package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"iter"
	"math/big"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"cardroom/internal/contract/problem"
)

// MaxInteger is the last integer that JavaScript holds exactly.
const MaxInteger = 1<<53 - 1

// Object reads a JSON object into its members. The subject names it in errors.
func Object(subject string, data []byte, nesting int) (map[string]json.RawMessage, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff")) // Editors on Windows start files with a byte-order mark.
	if DeeperThan(data, nesting) {
		return nil, problem.Invalid("%s nests deeper than %d levels", subject, nesting)
	}
	var members map[string]json.RawMessage
	err := json.Unmarshal(data, &members)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, problem.Invalid("%s is not valid JSON: %v, at byte %d", subject, syntax, syntax.Offset)
	}
	if members == nil {
		return nil, problem.Invalid("%s must be a JSON object", subject)
	}
	return members, nil
}

// Text reads a JSON string that is safe to store: valid UTF-8, with no NUL.
func Text(field string, value json.RawMessage) (string, error) {
	var text string
	switch {
	case Absent(value):
		return "", problem.Invalid("%s is missing; it must be a string", field)
	case !utf8.Valid(value):
		return "", problem.Invalid("%s is not valid UTF-8", field)
	case json.Unmarshal(value, &text) != nil:
		return "", problem.Invalid("%s must be a string", field)
	case strings.ContainsRune(text, 0):
		return "", problem.Invalid("%s holds a NUL character", field)
	}
	return text, nil
}

// Count reads a whole number from 0 to MaxInteger. 300.0 and 3e2 are 300.
func Count(field string, value json.RawMessage) (int64, error) {
	if Absent(value) {
		return 0, problem.Invalid("%s is missing; it must be a whole number", field)
	}
	if value[0] == '"' {
		return 0, problem.Invalid("%s must be a whole number, with no quotes", field)
	}
	if value[0] == '{' || value[0] == '[' { // The error does not quote it, since it may hold any bytes.
		return 0, problem.Invalid("%s must be a whole number, not a list or an object", field)
	}
	n, ok := integer(string(value))
	if !ok || n < 0 || n > MaxInteger {
		return 0, problem.Invalid("%s is %.32s; it must be a whole number from 0 to %d", field, value, MaxInteger)
	}
	return n, nil
}

// Absent reports whether a member is missing or null.
func Absent(value json.RawMessage) bool { return len(value) == 0 || string(value) == "null" }

// NotGiven reports whether an optional member is missing, null or an empty string.
func NotGiven(value json.RawMessage) bool { return Absent(value) || string(value) == `""` }

// The exponent is bounded, so that a number such as 1e999999 costs nothing.
var plainNumber = regexp.MustCompile(`^-?\d{1,20}(\.\d{1,20})?([eE][+-]?\d{1,2})?$`)

func integer(number string) (int64, bool) {
	if n, err := strconv.ParseInt(number, 10, 64); err == nil {
		return n, true
	}
	if !plainNumber.MatchString(number) {
		return 0, false
	}
	r, _ := new(big.Rat).SetString(number)
	return r.Num().Int64(), r.IsInt() && r.Num().IsInt64()
}

// Decode reads a request body over the defaults already in v. It refuses a
// member that v has no field for, since that is most often a misspelt setting.
// A member that is an empty string is read as null, which means that it was not given.
func Decode(data []byte, nesting int, v any) error {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil
	}
	members, err := Object("the body", data, nesting)
	if err != nil {
		return err
	}
	if err := Storable(members); err != nil {
		return err
	}
	for name, value := range members {
		if n, ok := integer(string(value)); ok {
			members[name] = strconv.AppendInt(nil, n, 10)
		}
		if NotGiven(value) {
			members[name] = json.RawMessage("null")
		}
	}
	data, err = json.Marshal(members)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(v)
	if err == nil {
		return nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		// The path runs through embedded Go types, which mean nothing to a client.
		field := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
		return problem.Invalid("%s must be %s", field, mismatch(wrong))
	}
	if unknown := unknownField(members, reflect.TypeOf(v)); unknown != nil {
		return unknown
	}
	return problem.Invalid("%.200s", strings.TrimPrefix(err.Error(), "json: "))
}

// escapedNUL matches \u0000 unless its backslash is itself escaped.
var escapedNUL = regexp.MustCompile(`(^|[^\\])(\\\\)*\\u0000`)

// Storable refuses an object with invalid UTF-8 or a NUL anywhere in it.
func Storable(members map[string]json.RawMessage) error {
	for name, value := range members {
		switch {
		case strings.ContainsRune(name, 0) || strings.ContainsRune(name, utf8.RuneError):
			return problem.Invalid("the field name %.40q holds a NUL or invalid UTF-8", name)
		case !utf8.Valid(value):
			return problem.Invalid("%.40s is not valid UTF-8", name)
		case bytes.Contains(value, []byte(`\u0000`)) && escapedNUL.Match(value):
			return problem.Invalid("%.40s holds a NUL character", name)
		}
	}
	return nil
}

// DeeperThan reports whether JSON nests more than limit levels. It need not be valid.
func DeeperThan(data []byte, limit int) bool {
	for _, depth := range Punctuation(data) {
		if depth > limit {
			return true
		}
	}
	return false
}

// Punctuation yields the place of each comma and opening bracket that is outside
// a string, and how many brackets are open there. The JSON need not be valid.
func Punctuation(data []byte) iter.Seq2[int, int] {
	return func(yield func(place, depth int) bool) {
		depth := 0
		quoted := false
		more := true
		for i := 0; more && i < len(data); i++ {
			c := data[i]
			switch {
			case c == '"':
				quoted = !quoted
			case quoted && c == '\\':
				i++
			case quoted:
			case c == '{' || c == '[':
				depth++
				more = yield(i, depth)
			case c == '}' || c == ']':
				depth--
			case c == ',':
				more = yield(i, depth)
			}
		}
	}
}
