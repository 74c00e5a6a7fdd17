package reference

import (
	"encoding/json"
	"net/http"
	"reflect"
	"testing"

	"cardroom/observation"
	"cardroom/web/internal/api"
)

// openAPIWithoutProse describes a few routes whose every summary and description is
// the given text, and returns the document with that text taken out again.
func openAPIWithoutProse(t *testing.T, text string) any {
	t.Helper()
	routes := []api.Route{
		{Method: http.MethodPost, Path: "/v1/rooms", Status: http.StatusCreated, Body: observation.Settings{}, Reply: observation.Room{}},
		{Method: http.MethodPost, Path: "/v1/agents", Status: http.StatusCreated, Finds: true, Keyed: true},
		{Method: http.MethodGet, Path: seatPath, Socket: true},
	}
	for i := range routes {
		routes[i].Summary = text
		routes[i].Description = text
		routes[i].Query = []api.Param{{Name: "agent", Doc: text}}
	}
	encoded, err := json.Marshal(newCatalogue(routes).openAPI())
	if err != nil {
		t.Fatal(err)
	}
	var document any
	if err := json.Unmarshal(encoded, &document); err != nil {
		t.Fatal(err)
	}
	removeProse(document)
	return document
}

func removeProse(node any) {
	switch node := node.(type) {
	case map[string]any:
		delete(node, "summary")
		delete(node, "description")
		for _, child := range node {
			removeProse(child)
		}
	case []any:
		for _, child := range node {
			removeProse(child)
		}
	}
}

func TestRewordingARouteChangesOnlyItsProse(t *testing.T) {
	want := openAPIWithoutProse(t, "")
	for _, text := range []string{
		"Answers 200 if it is already there, or else 201, 204 or 404.",
		"Send an Idempotency-Key header, and {name} in the path.",
		"Required: an integer, 100 by default. Deprecated, optional and public; a WebSocket that needs no token.",
	} {
		if got := openAPIWithoutProse(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("the description %q changes the OpenAPI file beyond its prose", text)
		}
	}
}
