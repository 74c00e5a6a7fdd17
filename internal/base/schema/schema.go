// Package schema owns how a wire type becomes a JSON Schema (draft 2020-12).
// Every object allows members that it does not list, since later versions add
// them freely. It knows no route and no message by name.
package schema

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"cardroom/internal/contract/attempt"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// dialect is the version of JSON Schema in use.
const dialect = "https://json-schema.org/draft/2020-12/schema"

// Set gathers the schemas of named types, which refer to one another under a prefix.
type Set struct {
	registry huma.Registry
	types    map[string]reflect.Type
}

// NewSet returns an empty Set, whose references begin with prefix.
func NewSet(prefix string) *Set {
	s := &Set{types: map[string]reflect.Type{}}
	s.registry = huma.NewMapRegistry(prefix, s.name)
	s.registry.RegisterTypeAlias(reflect.TypeFor[cards.Card](), reflect.TypeFor[card]())
	return s
}

// Of returns the schema of a value's type: for a struct, a reference into the Set.
func (s *Set) Of(value any) *huma.Schema {
	root := s.registry.Schema(reflect.TypeOf(value), true, "Object")
	tidy(root)
	for name, named := range s.Named() {
		tidy(named)
		if amend := amendments[s.types[name]]; amend != nil {
			amend(named)
		}
	}
	return root
}

// Named returns every schema that a reference can lead to, by name.
func (s *Set) Named() map[string]*huma.Schema { return s.registry.Map() }

// Members lists a named schema's members in the order that they are sent in.
func (s *Set) Members(name string) []string {
	properties := s.Named()[name].Properties
	var members []string
	add := func(member string) {
		if properties[member] != nil && !slices.Contains(members, member) {
			members = append(members, member)
		}
	}
	for _, field := range reflect.VisibleFields(s.types[name]) {
		member, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		add(member)
	}
	add(textMember)
	add(roomMember)
	return members
}

// Alone returns a schema that carries its own definitions, for a value of any of the given types.
func Alone(values ...any) *huma.Schema {
	s := NewSet("#/$defs/")
	root := s.AnyOf(values...)
	root.Extensions = map[string]any{"$schema": dialect, "$defs": s.Named()}
	return root
}

// AnyOf is [Set.Of] for a value of any of the given types.
func (s *Set) AnyOf(values ...any) *huma.Schema {
	if len(values) == 1 {
		return s.Of(values[0])
	}
	union := &huma.Schema{}
	for _, value := range values {
		union.AnyOf = append(union.AnyOf, s.Of(value))
	}
	return union
}

// Inline returns a schema with no reference in it, for readers that follow none.
// The type must not contain itself.
func Inline(value any) *huma.Schema {
	s := NewSet("#/")
	root := s.Of(value)
	walk(root, func(part *huma.Schema) {
		if part.Ref != "" {
			description := part.Description
			*part = *s.registry.SchemaFromRef(part.Ref)
			part.Description = description
		}
		if part.Type == huma.TypeInteger {
			part.Format = "" // int64 is OpenAPI's word, which strict validators refuse
		}
	})
	return root
}

// selfNamed is a type that says what its schema is called.
type selfNamed interface{ SchemaName() string }

// renamed has the types whose Go names are clear only together with their package's name.
var renamed = map[reflect.Type]string{
	reflect.TypeFor[attempt.Record]():  "Attempt",
	reflect.TypeFor[attempt.Request](): "ActionRequest",
	reflect.TypeFor[holdem.Action]():   "HoldemAction",
}

// name calls a wire.Page[Room, int64] a RoomPage, and tells two types of one name apart by package.
func (s *Set) name(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name := huma.DefaultSchemaNamer(t, hint)
	if t.Kind() != reflect.Struct {
		return name
	}
	if better, ok := renamed[t]; ok {
		name = better
	} else if named, ok := reflect.Zero(t).Interface().(selfNamed); ok {
		name = named.SchemaName()
	} else if items, ok := t.FieldByName("Items"); ok && strings.HasPrefix(t.Name(), "Page[") {
		name = s.name(items.Type.Elem(), hint) + "Page"
	}
	for s.types[name] != nil && s.types[name] != t {
		qualifier := path.Base("Other/" + t.PkgPath())
		name = strings.ToUpper(qualifier[:1]) + qualifier[1:] + name
	}
	s.types[name] = t
	return name
}

// tidy lets objects have members that they do not list. It also makes lists non-null,
// since only Go has nil lists, and the server sends them as empty ones.
func tidy(root *huma.Schema) {
	walk(root, func(part *huma.Schema) {
		if part.AdditionalProperties == false {
			part.AdditionalProperties = nil
		}
		if part.Type == huma.TypeArray {
			part.Nullable = false
		}
	})
}

func walk(s *huma.Schema, visit func(*huma.Schema)) {
	if s == nil {
		return
	}
	visit(s)
	walk(s.Items, visit)
	for _, member := range s.Properties {
		walk(member, visit)
	}
	if values, ok := s.AdditionalProperties.(*huma.Schema); ok {
		walk(values, visit)
	}
}
