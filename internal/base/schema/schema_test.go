package schema_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"cardroom/internal/base/schema"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
	"cardroom/observation"
)

func TestWhatASchemaAllows(t *testing.T) {
	for _, c := range []struct {
		of    any
		json  string
		valid bool
	}{
		{observation.Shown{}, `{"seat":1,"cards":["As","Td"]}`, true},
		{observation.Shown{}, `{"seat":1,"cards":[],"added_later":1}`, true},
		{observation.Shown{}, `{"seat":1,"cards":["10d"]}`, false},
		{observation.Shown{}, `{"seat":1,"cards":null}`, false},
		{observation.Shown{}, `{"cards":[]}`, false},
		{observation.Event{}, `{"seq":1,"type":"added_later"}`, true},
		{observation.Settings{}, `{}`, true},
		{observation.Settings{}, `{"seats":10}`, false},
		{observation.Config{}, `{}`, false},
		{wire.Page[observation.Shown, int64]{}, `{"items":[{"seat":1,"cards":[],"more":1}],"next":null}`, true},
		{attempt.Request{}, `{"action":{},"expected_version":1,"idempotency_key":"k"}`, false},
	} {
		for form, made := range map[string]any{"alone": schema.Alone(c.of), "inline": schema.Inline(c.of)} {
			encoded, _ := json.Marshal(made)
			if form == "inline" && bytes.Contains(encoded, []byte("$ref")) {
				t.Errorf("the inline schema of %T has a reference: %s", c.of, encoded)
			}
			document, _ := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
			compiler := jsonschema.NewCompiler()
			_ = compiler.AddResource("schema.json", document)
			value, _ := jsonschema.UnmarshalJSON(strings.NewReader(c.json))
			if err := compiler.MustCompile("schema.json").Validate(value); (err == nil) != c.valid {
				t.Errorf("%T %s of %s: got %v, want valid = %v", c.of, form, c.json, err, c.valid)
			}
		}
	}
}

func TestNamesAndOrder(t *testing.T) {
	type Shown struct{}
	set := schema.NewSet("#/")
	set.AnyOf(wire.Page[observation.Shown, int64]{}, Shown{}, &Shown{})
	want := []string{"Schema_testShown", "Shown", "ShownPage"}
	if got := slices.Sorted(maps.Keys(set.Named())); !slices.Equal(got, want) {
		t.Errorf("got the names %v, want %v", got, want)
	}
	if got := set.Members("Shown"); !slices.Equal(got, []string{"seat", "cards"}) {
		t.Errorf("got the members %v", got)
	}
}
