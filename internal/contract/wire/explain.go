package wire

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"cardroom/internal/contract/problem"
)

// mismatch says what a member should have been, and what it was.
func mismatch(wrong *json.UnmarshalTypeError) string {
	want := describe(wrong.Type)
	if number, ok := strings.CutPrefix(wrong.Value, "number "); ok {
		return fmt.Sprintf("%s in range, not %.32s", want, number)
	}
	got, ok := jsonKinds[wrong.Value]
	if !ok {
		return want
	}
	return want + ", not " + got
}

var jsonKinds = map[string]string{
	"string": "a string", "number": "a number", "bool": "true or false", "array": "a list", "object": "an object",
}

func describe(t reflect.Type) string {
	kind := t.Kind()
	switch {
	case kind == reflect.String:
		return "a string"
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.Slice:
		return "a list"
	case kind >= reflect.Int && kind <= reflect.Uint64:
		return "a whole number"
	case kind == reflect.Float64:
		return "a number"
	}
	return "an object"
}

// unknownField refuses the first member, by name, that the struct t has no field
// for. It returns nil if there is none. Like encoding/json, it ignores letter case.
func unknownField(members map[string]json.RawMessage, t reflect.Type) error {
	fields := fieldNames(t)
	if len(fields) == 0 {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		known := slices.ContainsFunc(fields, func(field string) bool { return strings.EqualFold(field, name) })
		if !known {
			return problem.Invalid("unknown field %.180q; the fields are %s", name, strings.Join(fields, ", "))
		}
	}
	return nil
}

func fieldNames(t reflect.Type) (names []string) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name != "" && name != "-" {
			names = append(names, name)
		}
	}
	return names
}
