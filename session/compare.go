package session

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"cardroom/internal/contract/wire"
)

// part is one object of an evidence file.
type part[T any] struct {
	where  string
	tree   map[string]any // without its digest
	value  T
	digest string
}

// readPart decodes one part of a file. It removes the part's digest and adds it to the seal.
func readPart[T any](where string, tree any, s seal) (p part[T], _ error) {
	p.where = where
	p.tree, _ = tree.(map[string]any)
	if p.tree == nil {
		return p, mismatch{where, "it is missing, or is not an object"}
	}
	p.digest, _ = p.tree["digest"].(string)
	delete(p.tree, "digest")
	s.add(p.digest)
	if err := json.Unmarshal(encode(p.tree), &p.value); err != nil {
		return p, wire.Misfit[T](where, p.tree)
	}
	return p, nil
}

func (p *part[T]) checkDigest() error {
	if digestOf(p.tree) != p.digest {
		return mismatch{p.where, "it does not match its digest, so something in it was changed"}
	}
	return nil
}

// firstDifference returns a mismatch for the first place where two JSON trees differ, or nil.
// A value of the wrong kind, such as a number in quotes, is no mismatch: it makes the file unreadable.
func firstDifference(where string, got, want any) error {
	if reflect.DeepEqual(got, want) {
		return nil
	}
	if got != nil && want != nil && kindOf(got) != kindOf(want) {
		return fmt.Errorf("%s must be %s, not %s", where, kindOf(want), kindOf(got))
	}
	switch got := got.(type) {
	case map[string]any:
		if want, ok := want.(map[string]any); ok {
			names := slices.AppendSeq(slices.Sorted(maps.Keys(want)), maps.Keys(got))
			for _, name := range names {
				if err := firstDifference(wire.MemberPath(where, name), got[name], want[name]); err != nil {
					return err
				}
			}
		}
	case []any:
		if want, ok := want.([]any); ok {
			for i := range min(len(got), len(want)) {
				if err := firstDifference(fmt.Sprintf("%s[%d]", where, i), got[i], want[i]); err != nil {
					return err
				}
			}
			return mismatch{where, fmt.Sprintf("the file lists %d, and replay gives %d", len(got), len(want))}
		}
	}
	return mismatch{where, fmt.Sprintf("the file has %.200s, and replay gives %.200s", encode(got), encode(want))}
}

func kindOf(tree any) string {
	switch tree.(type) {
	case string:
		return "a string"
	case float64:
		return "a number"
	case bool:
		return "true or false"
	case []any:
		return "a list"
	}
	return "an object"
}

// mismatch is a part of the evidence that is wrong, as opposed to unreadable.
type mismatch struct{ where, what string }

func (f mismatch) Error() string { return f.where + ": " + f.what }
