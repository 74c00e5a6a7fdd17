package layout_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"go.uber.org/zap"

	"cardroom/internal/base/limits/limitstest"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
)

func site() *api.Router {
	kit := layout.NewKit("test", fstest.MapFS{
		"templates/page.html":      {Data: []byte(`<p>{{template "word" .}}</p>`)},
		"templates/word.part.html": {Data: []byte(`{{define "word"}}{{.}}{{end}}`)},
		"static/page.js":           {Data: []byte(`export {};`)},
	})
	r := &api.Router{
		Log:  zap.NewNop(),
		Work: share.NewQueue(limitstest.Default()),
	}
	layout.Mount(r)
	kit.Mount(r)
	layout.Get(r, "/page", func(c *api.Call) error {
		return kit.Render(c, "page.html", layout.Page{Data: "<b>", Modules: []string{"page.js"}, FormTargets: c.R.Header["Target"]})
	})
	layout.Get(r, "/broken", func(*api.Call) error { return errors.New("password=hunter2") })
	layout.Get(r, "/busy", func(*api.Call) error { return problem.Limited(1925*time.Millisecond, "too much to do") })
	layout.Get(r, "/missing", func(*api.Call) error {
		return problem.New(problem.NotFound, "you have no match of that name; GET /v1/matches lists yours")
	})
	return r
}

func get(t *testing.T, path string, header http.Header) *httptest.ResponseRecorder {
	req := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil)
	reply := httptest.NewRecorder()
	req.Header = header
	site().ServeHTTP(reply, req)
	return reply
}

func TestFrame(t *testing.T) {
	body := get(t, "/page?a=1&b=2", nil).Body.String()
	for _, want := range []string{"<p>&lt;b&gt;</p>", `src="/static/test/page.js"`, "/signin?next=%2fpage%3fa%3d1%26b%3d2", "have no value"} {
		if !strings.Contains(body, want) {
			t.Errorf("the page lacks %s:\n%s", want, body)
		}
	}
}

func TestAFormTargetWidensOnlyFormAction(t *testing.T) {
	for target, want := range map[string]string{
		"":                              "",
		"https://Example.com:8/back?a":  " https://example.com:8",
		"http://[::1]:9/back":           " http:",
		"editor://back":                 " editor:",
		"https://a;script-src,b.c/back": " https:",
	} {
		policy := get(t, "/page", http.Header{"Target": {target}}).Header().Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none';") || !strings.HasSuffix(policy, "; form-action 'self'"+want) {
			t.Errorf("%q gives the policy %s", target, policy)
		}
	}
}

func TestStaticFilesAreValidated(t *testing.T) {
	first := get(t, "/static/test/page.js", nil)
	if first.Body.String() != "export {};" || !strings.HasPrefix(first.Header().Get("Content-Type"), "text/javascript") {
		t.Fatalf("got %v %s", first.Header(), first.Body)
	}
	held := http.Header{"If-None-Match": {first.Header().Get("ETag")}}
	for path, want := range map[string]int{"/static/test/page.js": 304, "/favicon.ico": 200, "/static/test/..%2ftemplates%2fpage.html": 404} {
		if got := get(t, path, held).Code; got != want {
			t.Errorf("%s answers %d, want %d", path, got, want)
		}
	}
}

func TestTheServersOwnTroubleIsMasked(t *testing.T) {
	reply := get(t, "/broken", nil)
	if body := reply.Body.String(); reply.Code != 503 || strings.Contains(body, "hunter2") || !strings.Contains(body, "Back shortly") {
		t.Errorf("got %d %s", reply.Code, body)
	}
}

func TestAPageThatIsNotFoundSendsNobodyToTheAPI(t *testing.T) {
	if body := get(t, "/missing", nil).Body.String(); !strings.Contains(body, "You have no match of that name.<") {
		t.Error(body)
	}
}

func TestABusyPageTriesAgainByItself(t *testing.T) {
	reply := get(t, "/busy", nil)
	if body := reply.Body.String(); reply.Header().Get("Refresh") != "2" || !strings.Contains(body, "tries again by itself in 2 s.") {
		t.Errorf("got %v %s", reply.Header(), body)
	}
}
