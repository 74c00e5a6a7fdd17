package mcp

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"cardroom/internal/contract/wire"
)

// zeroIsAChoice lists the arguments for which 0 means something other than their default.
var zeroIsAChoice = []string{"wait_ms", "sit_out_after"}

// tidy undoes what clients do to a tool's arguments. Some send an object, a list or a number as JSON text,
// and some make the model fill every argument, so that it gives "", 0 or an empty list for one that it has no use for.
// Anything that tidy cannot read is left as it is, for the tool to refuse.
func tidy(raw json.RawMessage, s *huma.Schema, nesting int) json.RawMessage {
	members, err := wire.Object("the arguments", unquote(raw), nesting)
	if err != nil {
		return raw
	}
	for name, value := range members {
		property := s.Properties[name]
		if property == nil {
			continue
		}
		if property.Type != huma.TypeString {
			value = unquote(value)
		}
		value = withoutBlanks(value)
		members[name] = value
		hasOtherDefault := property.Default != nil && !slices.Contains(zeroIsAChoice, name)
		if isBlank(value) || string(value) == "0" && hasOtherDefault {
			delete(members, name)
		}
	}
	tidied, _ := json.Marshal(members) // they came from JSON
	return tidied
}

// unquote returns the JSON that a string holds, and any other value as it is.
func unquote(value json.RawMessage) json.RawMessage {
	var text string
	if json.Unmarshal(value, &text) != nil || !json.Valid([]byte(text)) {
		return value
	}
	return bytes.TrimSpace([]byte(text))
}

// withoutBlanks drops the blank items of a list, or the blank members of an object. It leaves the others
// as they are: a number in quotes inside an action is the model's own mistake, and is audited as one.
func withoutBlanks(value json.RawMessage) json.RawMessage {
	var items []json.RawMessage
	var members map[string]json.RawMessage
	switch {
	case wire.Absent(value):
	case json.Unmarshal(value, &items) == nil:
		value, _ = json.Marshal(slices.DeleteFunc(items, isBlank))
	case json.Unmarshal(value, &members) == nil:
		maps.DeleteFunc(members, func(_ string, member json.RawMessage) bool { return isBlank(member) })
		value, _ = json.Marshal(members)
	}
	return value
}

func isBlank(value json.RawMessage) bool {
	return wire.NotGiven(value) || string(value) == "[]" || string(value) == "{}"
}
