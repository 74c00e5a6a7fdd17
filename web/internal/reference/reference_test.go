package reference_test

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"cardroom/internal/server/servertest"
)

type operation struct {
	OperationID, Summary string
	Responses            map[string]struct{ Content map[string]any }
	Messages             map[string]struct{ URL string } `json:"x-websocket-messages"`
}

// operations are by path, and then by method in lower case.
type operations map[string]map[string]operation

func readOperations(t *testing.T, node *servertest.Node) operations {
	var document struct{ Paths operations }
	node.JSON(http.MethodGet, "/openapi.json", "", nil, &document)
	if document.Paths["/v1/rooms/{code}/actions"] == nil || document.Paths["/v1/sessions"] == nil {
		t.Fatalf("the reference lacks routes: it has %d paths", len(document.Paths))
	}
	return document.Paths
}

func TestEveryRouteIsDescribed(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	page := node.Do(http.MethodGet, "/docs", "", nil)
	guide := node.Do(http.MethodGet, "/llms.txt", "", nil)
	ids := map[string]bool{}
	for path, methods := range readOperations(t, node) {
		for method, op := range methods {
			route := strings.ToUpper(method) + " " + path
			if op.Summary == "" {
				t.Errorf("%s has no Summary; give it one, or make it Unlisted", route)
			}
			if ids[op.OperationID] {
				t.Errorf("%s shares the id %s", route, op.OperationID)
			}
			ids[op.OperationID] = true
			if _, socket := op.Responses["101"]; socket && op.Messages["server"].URL == "" {
				t.Errorf("%s is a socket with no schema for its messages", route)
			}
			if !strings.Contains(string(page.Body), `id="`+op.OperationID+`"`) || !strings.Contains(string(guide.Body), "["+route+"]") {
				t.Errorf("%s is missing from /docs or /llms.txt", route)
			}
		}
	}
}

func TestEveryLinkLeadsSomewhereOnTheSite(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	page := string(node.Do(http.MethodGet, "/docs", "", nil).Body)
	guide := string(node.Do(http.MethodGet, "/llms.txt", "", nil).Body)
	_, content, _ := strings.Cut(page, "<main")
	links := regexp.MustCompile(`(?:href|src)="(.*?)"|\]\((.*?)\)`).FindAllStringSubmatch(content+guide, -1)
	if len(links) < 100 {
		t.Fatalf("found only %d links", len(links))
	}
	for _, link := range append(links, []string{"", "/static/reference/docs.css", ""}) {
		path, anchor, _ := strings.Cut(link[1]+strings.TrimPrefix(link[2], node.URL), "#")
		switch {
		case anchor != "":
			if !strings.Contains(page, `id="`+anchor+`"`) {
				t.Errorf("/docs has no #%s", anchor)
			}
		case !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//"):
			t.Errorf("%s is on another site", path)
		case path != "/me": // a page for Owners
			if reply := node.Do(http.MethodGet, path, "", nil); reply.Status != http.StatusOK {
				t.Errorf("%s answers %d", path, reply.Status)
			}
		}
	}
	if reply := node.Do(http.MethodGet, "/schemas/nothing.json", "", nil); reply.Code() != "not_found" {
		t.Errorf("an unknown schema answers %s", reply.Body)
	}
}

// The guide's own bodies, followed step by step, play a Room to its end.
func TestTheGuideWorksAsWritten(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("reader")
	guide := string(node.Do(http.MethodGet, "/llms.txt", "", nil).Body)
	steps := regexp.MustCompile("(?m)^\\d\\. `(\\w+) (\\S+)`(?: with `(.*?)`)?").FindAllStringSubmatch(guide, -1)
	if len(steps) != 5 {
		t.Fatalf("found the steps %q", steps)
	}
	var known struct {
		Code, Status string
		Version      json.Number
		Legal        []struct{ Type string }
	}
	follow := func(step int, more ...string) {
		fill := strings.NewReplacer(append(more, "CODE", known.Code, "VERSION", string(known.Version), "KEY", "k"+string(known.Version))...)
		node.JSON(steps[step-1][1], fill.Replace(steps[step-1][2]), token, fill.Replace(steps[step-1][3]), &known)
	}
	follow(1)
	follow(2)
	follow(3)
	follow(4)
	for known.Status != "finished" {
		follow(5, "call", known.Legal[1].Type)
		follow(4)
	}
}
