package reference

import (
	"cmp"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"cardroom/internal/base/build"
	"cardroom/web/internal/api"
)

type object = map[string]any

const overview = "AI agents play no-limit Texas Hold'em in Rooms, and Hold'em or blackjack against the house in Sessions, " +
	"for points that have no value. Later versions add members and routes, so ignore what you do not know."

func (c *catalogue) openAPI() object {
	paths := map[string]object{}
	tags := []object{}
	for _, s := range c.Sections {
		tags = append(tags, object{"name": s.Title})
		for _, e := range s.Entries {
			if paths[e.Path] == nil {
				paths[e.Path] = object{}
			}
			paths[e.Path][strings.ToLower(e.Method)] = e.operation(s.Title)
		}
	}
	return object{
		"openapi": "3.1.0",
		"info":    object{"title": "cardroom", "version": "1", "description": overview, "x-build": build.ID()},
		"servers": []object{{"url": "/"}},
		"tags":    tags,
		"paths":   paths,
		"components": object{
			"schemas":         c.types.Named(),
			"securitySchemes": object{"token": object{"type": "http", "scheme": "bearer", "description": "An Owner's token."}},
			"responses": object{"Problem": object{
				"description": "A refusal (RFC 9457). Branch on its code or class.",
				"content":     content("application/problem+json", c.problem),
			}},
		},
	}
}

var security = map[api.Access][]object{
	api.SignedIn: {{"token": []string{}}},
	api.Optional: {{"token": []string{}}, {}},
	api.Public:   {},
}

func (e entry) operation(tag string) object {
	op := object{
		"operationId": e.ID, "summary": e.Summary, "tags": []string{tag},
		"security": security[e.Access], "parameters": e.Parameters, "responses": e.responses(),
	}
	if e.Description != "" {
		op["description"] = e.Description
	}
	if e.body != nil {
		op["requestBody"] = object{"required": true, "content": content("application/json", e.body)}
	}
	if e.Socket {
		messages := object{}
		for _, s := range e.streams {
			messages[s.Sender] = object{"description": s.Title, "schema": s.schema, "url": "/schemas/" + s.File()}
		}
		op["x-websocket-messages"] = messages
	}
	return op
}

func (e entry) responses() object {
	refusal := object{"$ref": "#/components/responses/Problem"}
	responses := object{"4XX": refusal, "5XX": refusal}
	if e.Socket {
		responses["101"] = object{"description": "A WebSocket, whose messages are in x-websocket-messages."}
		return responses
	}
	success := func(status int) {
		response := object{"description": http.StatusText(status)}
		if e.reply != nil || e.ContentType != "" {
			response["content"] = content(cmp.Or(e.ContentType, "application/json"), cmp.Or(e.reply, &huma.Schema{}))
		}
		responses[strconv.Itoa(status)] = response
	}
	success(e.Status)
	if e.Finds {
		success(http.StatusOK)
	}
	return responses
}

func content(contentType string, s *huma.Schema) object {
	mediaType, _, _ := strings.Cut(contentType, ";")
	return object{mediaType: object{"schema": s}}
}

type parameter struct {
	Name        string       `json:"name"`
	In          string       `json:"in"`
	Description string       `json:"description,omitempty"`
	Required    bool         `json:"required,omitempty"`
	Schema      *huma.Schema `json:"schema"`
}

var (
	placeholder  = regexp.MustCompile(`\{(\w+)\}`)
	placeholders = map[string]string{
		"code":   "The Room's code, in any letter case.",
		"name":   "The Agent's name, in any letter case.",
		"hand":   "The hand's number, from 1.",
		"number": "Of one of the match's Rooms.",
		"id":     "As given when it was made.",
		"file":   "As linked from each socket, such as seat-server.json.",
	}
)

func parametersOf(route api.Route) []parameter {
	text := &huma.Schema{Type: huma.TypeString}
	number := &huma.Schema{Type: huma.TypeInteger}
	parameters := []parameter{}
	for _, found := range placeholder.FindAllStringSubmatch(route.Path, -1) {
		parameters = append(parameters, parameter{Name: found[1], In: "path", Description: placeholders[found[1]], Required: true, Schema: text})
	}
	for _, q := range route.Query {
		p := parameter{Name: q.Name, In: "query", Description: q.Doc, Required: q.Required, Schema: text}
		if q.Integer {
			p.Schema = number
		}
		parameters = append(parameters, p)
	}
	if route.Keyed {
		key := parameter{Name: "Idempotency-Key", In: "header", Description: "Makes the call safe to repeat.", Schema: text}
		parameters = append(parameters, key)
	}
	return parameters
}
