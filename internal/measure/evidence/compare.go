package evidence

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
)

// tolerance allows for processors that round a sum differently. Counts and chips must be exact.
const tolerance = 1e-6

// sameJSON names the first member in which what the file has differs from what follows from it.
func sameJSON[T any](path string, inFile, derived T) error {
	if reflect.DeepEqual(inFile, derived) {
		return nil
	}
	var got, want any
	if err := json.Unmarshal(encode(inFile), &got); err != nil {
		return err
	}
	if err := json.Unmarshal(encode(derived), &want); err != nil {
		return err
	}
	return sameValue(path, got, want)
}

// encode returns nothing for a value that has no JSON.
func encode(v any) []byte {
	data, _ := json.Marshal(v)
	return data
}

func sameValue(path string, got, want any) error {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			return sameMembers(path, got, want)
		}
	case []any:
		if got, ok := got.([]any); ok {
			return sameItems(path, got, want)
		}
	case float64:
		if got, ok := got.(float64); ok && sameNumber(got, want) {
			return nil
		}
	default:
		if got == want {
			return nil
		}
	}
	return fmt.Errorf("%s is %.80s, and should be %.80s", path, encode(got), encode(want))
}

func sameNumber(got, want float64) bool {
	if got == math.Trunc(got) && want == math.Trunc(want) {
		return got == want
	}
	return math.Abs(got-want) <= tolerance*max(1, math.Abs(want))
}

func sameMembers(path string, got, want map[string]any) error {
	both := maps.Clone(want)
	maps.Copy(both, got)
	delete(both, "note") // An estimate's note is words, which another build may choose otherwise.
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if err := sameValue(path+"."+name, got[name], want[name]); err != nil {
			return err
		}
	}
	return nil
}

func sameItems(path string, got, want []any) error {
	for i := range min(len(got), len(want)) {
		if err := sameValue(fmt.Sprintf("%s[%d]", path, i), got[i], want[i]); err != nil {
			return err
		}
	}
	if len(got) != len(want) {
		return fmt.Errorf("%s has %d items, and should have %d", path, len(got), len(want))
	}
	return nil
}
