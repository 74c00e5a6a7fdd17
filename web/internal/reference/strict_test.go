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

// judge holds JSON to the schemas that a node serves. It is stricter than they
// are: a member or a type of event that they do not list is a fault.
type judge struct {
	t        *testing.T
	node     *servertest.Node
	compiler *jsonschema.Compiler
}

func newJudge(t *testing.T, node *servertest.Node) *judge {
	j := &judge{t, node, jsonschema.NewCompiler()}
	j.compiler.AssertFormat()
	j.compiler.UseLoader(j)
	return j
}

func (j *judge) Load(address string) (any, error) {
	served := j.node.Do(http.MethodGet, strings.TrimPrefix(address, j.node.URL), "", nil)
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(served.Body))
	j.tighten(document)
	return document, err
}

func (j *judge) tighten(node any) {
	object, _ := node.(map[string]any)
	for _, child := range object {
		j.tighten(child)
	}
	if object["additionalProperties"] == false {
		j.t.Errorf("a schema refuses added members: %v", object)
	}
	if object["type"] == "object" && object["properties"] != nil {
		object["additionalProperties"] = false
	}
	if examples := object["examples"]; examples != nil {
		object["enum"] = examples
	}
}

// hold checks data against the schema at the given steps into a document.
func (j *judge) hold(data []byte, document string, steps ...string) {
	j.t.Helper()
	pointer := ""
	for _, step := range steps {
		pointer += "/" + url.PathEscape(strings.ReplaceAll(step, "/", "~1"))
	}
	schema, err := j.compiler.Compile(j.node.URL + document + "#" + pointer)
	if err != nil {
		j.t.Fatal(err)
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err == nil {
		err = schema.Validate(value)
	}
	if err != nil {
		j.t.Errorf("%s %v: %v\nin %.600s", document, steps, err, data)
	}
}
