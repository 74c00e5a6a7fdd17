package mcp_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cardroom/internal/contract/problem"
	"cardroom/observation"
)

// model is the official Go client, with an Owner's token.
type model struct {
	t *testing.T
	*sdk.ClientSession
}

type bearer string

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(r)
}

func connect(t *testing.T, url, token string) model {
	t.Helper()
	transport := &sdk.StreamableClientTransport{Endpoint: url + "/mcp", HTTPClient: &http.Client{Transport: bearer(token)}}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return model{t: t, ClientSession: session}
}

// result is the members of any tool's result that the tests read.
type result struct {
	words       string
	Session     any
	Code        string
	Status      string
	Error       problem.Error
	Accepted    struct{ Replayed bool }
	Items       []json.RawMessage
	Next        json.RawMessage
	Observation struct {
		observation.Observation
		Previous []observation.Observation
	}
}

// try calls a tool with JSON arguments, formatted as by fmt.Sprintf.
func (m model) try(tool, format string, args ...any) (r result) {
	m.t.Helper()
	got, err := m.CallTool(m.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(fmt.Sprintf(format, args...))})
	if err != nil {
		m.t.Fatalf("%s: %v", tool, err)
	}
	structured, _ := json.Marshal(got.StructuredContent)
	if err := json.Unmarshal(structured, &r); err != nil || got.IsError != (r.Error.Code != "") {
		m.t.Fatalf("%s gave %s with isError %v: %v", tool, structured, got.IsError, err)
	}
	r.words = got.Content[0].(*sdk.TextContent).Text
	return r
}

func (m model) must(tool, format string, args ...any) result {
	m.t.Helper()
	r := m.try(tool, format, args...)
	if r.Error.Code != "" {
		m.t.Fatalf("%s: %s", tool, r.words)
	}
	return r
}

func (m model) refused(code problem.Code, mention, tool, format string, args ...any) result {
	m.t.Helper()
	r := m.try(tool, format, args...)
	if r.Error.Code != code || !strings.Contains(r.words, mention) {
		m.t.Errorf("%s %.200s: got %q, want %s and a mention of %q", tool, fmt.Sprintf(format, args...), r.words, code, mention)
	}
	return r
}

var (
	advisedTool      = regexp.MustCompile(`Call (\w+) `)
	advisedArguments = regexp.MustCompile(`(room|agent|session|position|expected_version) ("\S+"|\d+)`)
	cheapAction      = regexp.MustCompile(`\{"type":"(check|call|stand)"\}|\{"type":"bet","amount":N\}`)
)

// obey plays on by doing what each result's text advises, until it says to stop. It returns all the text that it read.
func (m model) obey(r result) string {
	m.t.Helper()
	read := r.words
	for {
		advice := r.words[strings.LastIndexByte(r.words, '\n')+1:]
		if strings.Contains(advice, "Stop here") {
			return read
		}
		var members []string
		for _, pair := range advisedArguments.FindAllStringSubmatch(advice, -1) {
			members = append(members, fmt.Sprintf("%q:%s", pair[1], pair[2]))
		}
		if action := cheapAction.FindString(r.words); action != "" {
			members = append(members, `"action":`+strings.Replace(action, "N", "10", 1))
		}
		r = m.must(advisedTool.FindStringSubmatch(advice)[1], "{%s}", strings.Join(members, ","))
		read += "\n\n" + r.words
	}
}
