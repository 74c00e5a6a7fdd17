package reference

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/web/internal/api"
)

type pageData struct {
	Overview  string
	FirstHand string
	Games     []pageGame
	Sections  []pageSection
	Remedies  []remedy
	Closures  []wire.Closure
	Types     []pageType
}

type pageSection struct {
	Title  string
	Routes []pageRoute
}

type pageRoute struct {
	entry
	Verb, Needs     string
	Inputs, Members []member
	Gives           []word
	Flows           []pageFlow
}

type pageFlow struct {
	flow
	Messages []word
}

type pageType struct {
	Name    string
	Members []member
}

// member is a row of a table: a parameter, or a member of an object.
type member struct {
	Name, Note, Doc string
	Type            []word
	Values          []any
	Open            bool // later versions may add other values
}

// word is a piece of a type's description, and links to that type if it is Named.
type word struct {
	Text  string
	Named bool
}

// remedy is what to do about one class of error.
type remedy struct {
	Advice string
	Errors []*problem.Error
}

func advise(advice string, codes ...problem.Code) remedy {
	r := remedy{Advice: advice}
	for _, code := range codes {
		r.Errors = append(r.Errors, problem.New(code, ""))
	}
	return r
}

var remedies = []remedy{
	advise("Correct the fields.", problem.InvalidRequest, problem.KeyReused),
	advise("Stop.", problem.Unauthenticated, problem.Forbidden),
	advise("Read the Observation again, then decide again under a new key.", problem.VersionConflict),
	advise("Choose from legal.",
		problem.NotYourTurn, problem.ActionNotLegal, problem.AmountOutOfRange, problem.InsufficientPoints, problem.Finished),
	advise("Wait for retry_after_ms.", problem.RateLimited),
	advise("Repeat the same request.", problem.Unavailable),
	advise("Ask for something else.", problem.NotFound, problem.NameTaken, problem.RoomFull, problem.LimitReached),
}

func (c *catalogue) page() pageData {
	p := pageData{Overview: overview, Games: c.games(), Remedies: remedies, Closures: closures}
	for _, s := range c.Sections {
		shown := pageSection{Title: s.Title}
		for _, e := range s.Entries {
			shown.Routes = append(shown.Routes, c.pageRoute(e))
		}
		p.Sections = append(p.Sections, shown)
	}
	for _, name := range slices.Sorted(maps.Keys(c.types.Named())) {
		p.Types = append(p.Types, pageType{Name: name, Members: c.members(name)})
	}
	return p
}

var needs = map[api.Access]string{api.SignedIn: "token needed", api.Optional: "token optional", api.Public: "public"}

func (c *catalogue) pageRoute(e entry) pageRoute {
	r := pageRoute{entry: e, Verb: e.Method, Needs: needs[e.Access]}
	if e.Socket {
		r.Verb = "WS"
	}
	for _, p := range e.Parameters {
		input := member{Name: p.Name, Note: p.In, Doc: p.Description, Type: words(p.Schema)}
		if p.Required && p.In != "path" {
			input.Note += ", required"
		}
		r.Inputs = append(r.Inputs, input)
	}
	if e.body != nil && e.body.Ref != "" {
		r.Members = c.members(strings.TrimPrefix(e.body.Ref, componentPrefix))
	}
	if e.reply != nil {
		r.Gives = words(e.reply)
	} else {
		r.Gives = []word{{Text: cmp.Or(e.ContentType, "no body")}}
	}
	for _, s := range e.streams {
		r.Flows = append(r.Flows, pageFlow{flow: s.flow, Messages: words(s.schema)})
	}
	return r
}

func (c *catalogue) members(name string) (members []member) {
	whole := c.types.Named()[name]
	for _, key := range c.types.Members(name) {
		s := whole.Properties[key]
		m := member{Name: key, Doc: s.Description, Type: words(s), Values: slices.Concat(s.Enum, s.Examples), Open: s.Enum == nil}
		if key == "type" && (name == actionTypeName || name == "Offer") {
			m.Values = actionTypes()
		}
		if s.Default != nil {
			m.Note = fmt.Sprintf("default %v", s.Default)
		} else if !slices.Contains(whole.Required, key) {
			m.Note = "optional"
		}
		members = append(members, m)
	}
	return members
}

// words describes a type as in "list of Seat" or "integer or null".
func words(s *huma.Schema) (described []word) {
	values, isMap := s.AdditionalProperties.(*huma.Schema)
	switch {
	case s.Ref != "":
		return []word{{Text: strings.TrimPrefix(s.Ref, componentPrefix), Named: true}}
	case len(s.AnyOf) > 0:
		for _, option := range s.AnyOf {
			described = slices.Concat(described, []word{{Text: " or "}}, words(option))
		}
		return described[1:]
	case s.Items != nil:
		return append([]word{{Text: "list of "}}, words(s.Items)...)
	case isMap:
		return append([]word{{Text: "map of "}}, words(values)...)
	}
	name := cmp.Or(s.Title, s.Type, "any JSON")
	if s.Format == "date-time" {
		name = "time"
	}
	if s.Minimum != nil && s.Maximum != nil {
		name += fmt.Sprintf(", %.0f to %.0f", *s.Minimum, *s.Maximum)
	}
	if s.Nullable {
		name += " or null"
	}
	return []word{{Text: name}}
}
