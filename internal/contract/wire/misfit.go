package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

const exampleTime = "2027-01-01T00:00:30Z"

// Misfit names the member that keeps JSON from being decoded as a T, and says what it should be.
// The tree is that JSON decoded into maps and slices, and path is its name, or empty for a whole document.
func Misfit[T any](path string, tree any) error {
	return misfit(path, tree, func(value any) error {
		data, err := json.Marshal(value)
		if err != nil {
			return err
		}
		return json.Unmarshal(data, new(T))
	})
}

// misfit tries each part of a value alone, since encoding/json names no index, and no member that decodes itself.
// try decodes a document that has nothing but its argument in the value's place.
func misfit(path string, value any, try func(any) error) error {
	switch value := value.(type) {
	case map[string]any:
		if try(map[string]any{}) != nil {
			break
		}
		for _, name := range slices.Sorted(maps.Keys(value)) {
			tryMember := func(member any) error { return try(map[string]any{name: member}) }
			if tryMember(value[name]) != nil {
				return misfit(MemberPath(path, name), value[name], tryMember)
			}
		}
	case []any:
		if try([]any{}) != nil {
			break
		}
		tryItem := func(item any) error { return try([]any{item}) }
		for i, item := range value {
			if tryItem(item) != nil {
				return misfit(fmt.Sprintf("%s[%d]", path, i), item, tryItem)
			}
		}
	}
	if path == "" {
		path = "it"
	}
	err := try(value)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && describe(wrong.Type) != jsonKinds[wrong.Value] {
		return fmt.Errorf("%s must be %s", path, mismatch(wrong))
	}
	shown, _ := json.Marshal(value)
	if try(exampleTime) == nil {
		return fmt.Errorf("%s must be a time such as %s, not %.60s", path, exampleTime, shown)
	}
	return fmt.Errorf("%s cannot be %.60s", path, shown)
}

// MemberPath adds a member's name to a path, in a form that is safe to print whatever the name holds.
func MemberPath(path, name string) string {
	quoted := strconv.QuoteToASCII(name)
	name = fmt.Sprintf("%.40s", quoted[1:len(quoted)-1])
	if path == "" {
		return name
	}
	return path + "." + name
}
