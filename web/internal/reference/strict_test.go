package reference_test

import (
	"bytes"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"cardroom/internal/server/servertest"
)

// validator checks JSON against the schemas that a node serves. It is stricter than they
// are: a member or a type of event that they do not list is a fault.
type validator struct {
	t        *testing.T
	node     *servertest.Node
	compiler *jsonschema.Compiler
}

func newValidator(t *testing.T, node *servertest.Node) *validator {
	v := &validator{t: t, node: node, compiler: jsonschema.NewCompiler()}
	v.compiler.AssertFormat()
	v.compiler.UseLoader(v)
	return v
}

func (v *validator) Load(address string) (any, error) {
	served := v.node.Do(http.MethodGet, strings.TrimPrefix(address, v.node.URL), "", nil)
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(served.Body))
	v.tighten(document)
	return document, err
}

func (v *validator) tighten(node any) {
	object, _ := node.(map[string]any)
	for _, child := range object {
		v.tighten(child)
	}
	if object["additionalProperties"] == false {
		v.t.Errorf("a schema refuses added members: %v", object)
	}
	if object["type"] == "object" && object["properties"] != nil {
		object["additionalProperties"] = false
	}
	if examples := object["examples"]; examples != nil {
		object["enum"] = examples
	}
}

// validate checks data against the schema at the given steps into a document.
func (v *validator) validate(data []byte, document string, steps ...string) {
	v.t.Helper()
	pointer := ""
	for _, step := range steps {
		pointer += "/" + url.PathEscape(strings.ReplaceAll(step, "/", "~1"))
	}
	schema, err := v.compiler.Compile(v.node.URL + document + "#" + pointer)
	if err != nil {
		v.t.Fatal(err)
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err == nil {
		err = schema.Validate(value)
	}
	if err != nil {
		v.t.Errorf("%s %v: %v\nin %.600s", document, steps, err, data)
	}
}
