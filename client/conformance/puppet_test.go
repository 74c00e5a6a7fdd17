package conformance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

// testTimeout is reached only by a test that fails.
const testTimeout = 2 * time.Minute

type object = map[string]any

type language struct {
	name, folder, extension string
	agent                   string // the name that its examples play under
	command                 func(t testing.TB, script string, args ...string) *exec.Cmd
}

var (
	python     = language{name: "Python", folder: "client/python", extension: ".py", agent: "ada", command: testenv.Python}
	javascript = language{name: "JavaScript", folder: "client/js", extension: ".mjs", agent: "bo", command: testenv.Node}
	golang     = language{name: "Go", agent: "cy", command: goPuppetCommand}

	scriptLanguages = []language{python, javascript}
	languages       = []language{python, javascript, golang}
)

func (l language) isGo() bool { return l.name == golang.name }

func (l language) example(name string) string { return l.folder + "/examples/" + name + l.extension }

// inEach runs a test once for each language, at a table of that language's own.
func inEach(t *testing.T, test func(*testing.T, *table)) {
	t.Parallel()
	startServer(t).in(t, languages, test)
}

// inEachWithNoServer runs a test once for each language.
func inEachWithNoServer(t *testing.T, test func(*testing.T, language)) {
	t.Parallel()
	for _, l := range languages {
		t.Run(l.name, func(t *testing.T) {
			t.Parallel()
			test(t, l)
		})
	}
}

// inPythonAndJavaScript is inEach for a feature that the Go client does not have.
func inPythonAndJavaScript(t *testing.T, test func(*testing.T, *table)) {
	t.Parallel()
	startServer(t).in(t, scriptLanguages, test)
}

func (n node) in(t *testing.T, languages []language, test func(*testing.T, *table)) {
	for _, l := range languages {
		t.Run(l.name, func(t *testing.T) {
			t.Parallel()
			test(t, n.table(t, l))
		})
	}
}

// A puppet is a program that makes one call of a client. It reports all that the
// client gives it, and the test decides its actions.
type puppet struct {
	t       *testing.T
	stdin   io.Writer
	reports chan report
	past    []report
	exit    func() error
}

type report struct {
	Kind  string
	Value json.RawMessage
}

// turn is what an agent is asked to decide on.
type turn struct {
	observation.Observation
	Text       string
	Rejections []struct {
		Action json.RawMessage
		Error  problem.Error
	}
}

func (o turn) checkOrCall() attempt.Action { return attempt.Action{Type: string(o.Legal[1].Type)} }

func startPuppet(t *testing.T, l language, order object, env ...string) *puppet {
	t.Helper()
	cmd := l.command(t, l.folder+"/testdata/puppet"+l.extension, string(encode(t, order)))
	var stderr bytes.Buffer
	cmd.Env = append(cmd.Env, env...)
	cmd.Stderr = &stderr
	stdin, err := cmd.StdinPipe()
	must(t, err)
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())

	p := &puppet{t: t, stdin: stdin, reports: make(chan report, 1<<14)}
	var exited error
	go func() {
		defer close(p.reports)
		decoder := json.NewDecoder(stdout)
		for {
			var r report
			if decoder.Decode(&r) != nil {
				exited = cmd.Wait()
				return
			}
			p.reports <- r
		}
	}()
	p.exit = func() error {
		for range p.reports {
		}
		return exited
	}
	t.Cleanup(func() {
		_ = p.exit()
		if t.Failed() && stderr.Len() > 0 {
			t.Logf("the %s puppet's stderr:\n%s", l.name, &stderr)
		}
	})
	return p
}

// next returns the next turn or ending, or the next report of one of the other kinds.
func (p *puppet) next(kinds ...string) report {
	p.t.Helper()
	limit := time.After(testTimeout)
	for {
		select {
		case r, open := <-p.reports:
			if !open {
				p.t.Fatalf("the puppet ended early: %v", p.exit())
			}
			p.past = append(p.past, r)
			if r.Kind == "turn" || r.Kind == "done" || r.Kind == "error" || slices.Contains(kinds, r.Kind) {
				return r
			}
		case <-limit:
			p.t.Fatalf("the puppet is silent after %d reports", len(p.past))
		}
	}
}

func (p *puppet) expect(kind string) json.RawMessage {
	p.t.Helper()
	r := p.next(kind)
	if r.Kind != kind {
		p.t.Fatalf("expected %s, but got %s: %s", kind, r.Kind, r.Value)
	}
	if kind == "done" || kind == "error" {
		must(p.t, p.exit())
	}
	return r.Value
}

func (p *puppet) turn() turn {
	p.t.Helper()
	return decode[turn](p.t, p.expect("turn"))
}

func (p *puppet) answer(action any) {
	p.t.Helper()
	_, err := fmt.Fprintf(p.stdin, "%s\n", encode(p.t, action))
	must(p.t, err)
}

// playOut checks or calls to the end, and returns what the call returned.
func (p *puppet) playOut() json.RawMessage {
	p.t.Helper()
	r := p.next()
	for ; r.Kind == "turn"; r = p.next() {
		p.answer(decode[turn](p.t, r.Value).checkOrCall())
	}
	if r.Kind != "done" {
		p.t.Fatalf("play failed: %s", r.Value)
	}
	must(p.t, p.exit())
	return r.Value
}

// fails expects the call to end with an error, before any further turn.
func (p *puppet) fails(code problem.Code, inDetail string) {
	p.t.Helper()
	e := decode[problem.Error](p.t, p.expect("error"))
	if e.Code != code || !strings.Contains(e.Detail, inDetail) {
		p.t.Errorf("failed with %s: %s\nwant %s, with %q", e.Code, e.Detail, code, inDetail)
	}
}

// reported lists the values of one kind that have been read so far.
func reported[T any](p *puppet, kind string) (values []T) {
	for _, r := range p.past {
		if r.Kind == kind {
			values = append(values, decode[T](p.t, r.Value))
		}
	}
	return values
}

// versions fails the test unless the reports of a kind came once for each version, in order.
func (p *puppet) versions(kind string) (versions []int64) {
	p.t.Helper()
	for i, o := range reported[struct{ Version int64 }](p, kind) {
		if i > 0 && o.Version <= versions[i-1] {
			p.t.Errorf("%s at version %d, after %v", kind, o.Version, versions)
		}
		versions = append(versions, o.Version)
	}
	return versions
}

func encode(t testing.TB, v any) []byte {
	t.Helper()
	data, err := json.Marshal(v)
	must(t, err)
	return data
}

func decode[T any](t testing.TB, data []byte) (v T) {
	t.Helper()
	if err := json.Unmarshal(data, &v); err != nil {
		t.Fatalf("%v: %s", err, data)
	}
	return v
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
