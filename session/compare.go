package session

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
)

// part is one object of an evidence file.
type part[T any] struct {
	where  string
	tree   map[string]any // without its digest
	value  T
	digest string
}

// readPart takes a part's digest off it, and adds that to the seal.
func readPart[T any](where string, tree any, s seal) (p part[T], _ error) {
	p.where = where
	if p.tree, _ = tree.(map[string]any); p.tree == nil {
		return p, fault{where, "it is missing, or is not an object"}
	}
	p.digest, _ = p.tree["digest"].(string)
	delete(p.tree, "digest")
	s.add(p.digest)
	if err := json.Unmarshal(encode(p.tree), &p.value); err != nil {
		return p, fault{where, fmt.Sprintf("it is malformed: %+.200q", err)}
	}
	return p, nil
}

func (p *part[T]) intact() error {
	if digestOf(p.tree) != p.digest {
		return fault{p.where, "it does not match its digest, so something in it was changed"}
	}
	return nil
}

// differ locates the first difference between two trees of JSON, if there is one.
func differ(where string, got, want any) error {
	if reflect.DeepEqual(got, want) {
		return nil
	}
	switch got := got.(type) {
	case map[string]any:
		if want, ok := want.(map[string]any); ok {
			names := slices.AppendSeq(slices.Sorted(maps.Keys(want)), maps.Keys(got))
			for _, name := range names {
				quoted := strconv.QuoteToASCII(name) // a name from the file may hold anything
				if err := differ(fmt.Sprintf("%s.%.40s", where, quoted[1:len(quoted)-1]), got[name], want[name]); err != nil {
					return err
				}
			}
		}
	case []any:
		if want, ok := want.([]any); ok {
			for i := range min(len(got), len(want)) {
				if err := differ(fmt.Sprintf("%s[%d]", where, i), got[i], want[i]); err != nil {
					return err
				}
			}
			return fault{where, fmt.Sprintf("the file lists %d, and replay gives %d", len(got), len(want))}
		}
	}
	return fault{where, fmt.Sprintf("the file has %.200s, and replay gives %.200s", encode(got), encode(want))}
}
