// Package reference owns the API's description of itself: OpenAPI, the JSON
// Schemas of socket messages, a page to browse and /llms.txt. All of it is made
// from the table of routes and the wire types, so it knows no handler.
package reference

import (
	"cmp"
	"embed"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"cardroom/internal/base/schema"
	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
)

//go:embed templates static
var files embed.FS

var kit = layout.NewKit("reference", files)

const componentPrefix = "#/components/schemas/"

// Mount adds the routes. Each document is made on first use, and so covers routes
// that are added later.
func Mount(r *api.Router) {
	read := sync.OnceValue(func() *catalogue { return newCatalogue(r.Routes()) })
	document := sync.OnceValues(func() ([]byte, error) { return json.MarshalIndent(read().openAPI(), "", " ") })
	page := sync.OnceValue(func() pageData { return read().page() })

	kit.Mount(r)
	layout.Get(r, "/docs", func(c *api.Call) error {
		script, err := firstHand(r.Origin(c.R))
		if err != nil {
			return err
		}
		data := page()
		data.FirstHand = script
		return kit.Render(c, "docs.html", layout.Page{Title: "API reference", Data: data, Styles: []string{"docs.css"}, Wide: true})
	})
	publish(r, "/openapi.json", "Read this reference as OpenAPI 3.1", "application/json",
		func(*api.Call) ([]byte, error) { return document() })
	publish(r, "/schemas/{file}", "Read the JSON Schema of a socket's messages", "application/schema+json", socketSchema)
	publish(r, "/llms.txt", "Read a guide for language models", "text/plain; charset=utf-8",
		func(c *api.Call) ([]byte, error) { return read().guide(r.Origin(c.R)) })
}

// publish adds a document that a viewer or a generator on any site may read.
func publish(r *api.Router, path, summary, contentType string, content func(*api.Call) ([]byte, error)) {
	route := api.Route{Method: http.MethodGet, Path: path, Summary: summary, Access: api.Public, ContentType: contentType}
	r.Handle(route, func(c *api.Call) error {
		body, err := content(c)
		if err != nil {
			return err
		}
		c.W.Header().Set("Access-Control-Allow-Origin", "*")
		c.W.Header().Set("Cache-Control", "no-cache")
		return c.Stream(contentType, func(w io.Writer) error {
			_, err := w.Write(body)
			return err
		})
	})
}

func socketSchema(c *api.Call) ([]byte, error) {
	var names []string
	for _, f := range flows {
		if f.File() == c.Path("file") {
			root := schema.Alone(f.messages...)
			root.Title = f.Title
			return json.MarshalIndent(root, "", " ")
		}
		names = append(names, f.File())
	}
	return nil, problem.New(problem.NotFound, "there is no schema %.40q; there are %s", c.Path("file"), strings.Join(names, ", "))
}

// catalogue is the listed routes with their schemas. It is not changed once made.
type catalogue struct {
	Sections []*section
	types    *schema.Set
	problem  *huma.Schema
}

type section struct {
	Title   string
	Entries []entry
}

type entry struct {
	api.Route
	ID          string
	Parameters  []parameter
	body, reply *huma.Schema
	streams     []stream
}

// stream is a flow with its messages' schema in the catalogue.
type stream struct {
	flow
	schema *huma.Schema
}

// sectionOrder puts first what a newcomer needs first. Any other section follows.
var sectionOrder = []string{"Agents", "Rooms", "Sessions", "Matches", "Leagues", "Account", "Server"}

func newCatalogue(routes []api.Route) *catalogue {
	c := &catalogue{types: schema.NewSet(componentPrefix)}
	c.problem = c.types.Of(api.Problem{})
	for _, title := range sectionOrder {
		c.section(title)
	}
	for _, route := range routes {
		if !route.Unlisted {
			s := c.section(sectionOf(route.Path))
			s.Entries = append(s.Entries, c.entry(route))
		}
	}
	c.Sections = slices.DeleteFunc(c.Sections, func(s *section) bool { return len(s.Entries) == 0 })
	return c
}

func (c *catalogue) section(title string) *section {
	if i := slices.IndexFunc(c.Sections, func(s *section) bool { return s.Title == title }); i >= 0 {
		return c.Sections[i]
	}
	c.Sections = append(c.Sections, &section{Title: title})
	return c.Sections[len(c.Sections)-1]
}

func sectionOf(path string) string {
	rest, versioned := strings.CutPrefix(path, "/v1/")
	if !versioned {
		return "Server"
	}
	first, _, _ := strings.Cut(rest, "/")
	sectionByPrefix := map[string]string{"me": "Account", "play": "Rooms", "games": "Sessions", "standings": "Sessions"}
	return cmp.Or(sectionByPrefix[first], strings.ToUpper(first[:1])+first[1:])
}

func (c *catalogue) entry(route api.Route) entry {
	words := strings.FieldsFunc(strings.TrimPrefix(route.Path, "/v1"), func(r rune) bool { return strings.ContainsRune("/{}.-", r) })
	e := entry{Route: route, ID: strings.ToLower(route.Method) + "_" + strings.Join(words, "_"), Parameters: parametersOf(route)}
	e.Status = cmp.Or(route.Status, http.StatusOK)
	if route.Body != nil {
		e.body = c.types.Of(route.Body)
	}
	if _, ok := route.Body.(matchapi.Request); ok {
		// A request may leave out whatever has a default, though the same fields are always present in a reply.
		c.types.Named()["MatchRequest"].Required = []string{"entrants"}
		c.types.Named()["Entrant"].Required = nil
	}
	if _, ok := route.Body.(matchapi.LeagueRequest); ok {
		c.types.Named()["LeagueRequest"].Required = nil
	}
	if route.Path == sessionObservationPath {
		e.reply = c.types.AnyOf(sessionObservations...)
	} else if route.Reply != nil && !route.Socket {
		e.reply = c.types.Of(route.Reply)
	}
	for _, f := range flows {
		if f.Path == route.Path {
			e.streams = append(e.streams, stream{flow: f, schema: c.types.AnyOf(f.messages...)})
		}
	}
	return e
}
