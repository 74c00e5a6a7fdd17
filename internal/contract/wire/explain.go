package wire

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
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
	switch kind := t.Kind(); {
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

// advice lists the fields of t, if the fault is a member that is none of them.
// An unknown field further down is not t's, and gets none.
func advice(fault string, members map[string]json.RawMessage, t reflect.Type) string {
	name, err := strconv.Unquote(strings.TrimPrefix(fault, "unknown field "))
	if _, top := members[name]; err != nil || !top {
		return ""
	}
	if names := fieldNames(t); len(names) > 0 {
		return "; the fields are " + strings.Join(names, ", ")
	}
	return ""
}

func fieldNames(t reflect.Type) (names []string) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			names = append(names, name)
		}
	}
	return names
}
