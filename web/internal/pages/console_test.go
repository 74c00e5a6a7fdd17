package pages_test

import (
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// timelyRefusal is how Chromium logs an answer that any call may get when the server has moved on since the page last
// looked: its Owner has signed out, its subject has ended or gone, or the server is busy. A page reads in the background,
// so only timing decides whether a test meets one. Tests check what the page then shows.
var timelyRefusal = regexp.MustCompile(`^Failed to load resource: .* status of (401|404|409|410|429|503) |^WebSocket connection to `)

// isFault reports whether a message of the console shows that something is wrong with the page or the server.
func isFault(message chromedp.ConsoleMessage) bool {
	if message.Type != chromedp.ConsoleError {
		return message.IsException()
	}
	callsTheAPI := strings.Contains(message.URL+message.Text, "/v1/")
	return !callsTheAPI || !timelyRefusal.MatchString(message.Text)
}

// expect allows faults with any of these in their text, for a test that brings them about on purpose.
func (b *browser) expect(parts ...string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.expected = append(b.expected, parts...)
}

func (b *browser) expects(text string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.ContainsFunc(b.expected, func(part string) bool { return strings.Contains(text, part) })
}

func TestTheConsoleCheckTellsFaultsFromRefusals(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if status, err := strconv.Atoi(path.Base(r.URL.Path)); err == nil {
			w.WriteHeader(status)
		}
	}))
	t.Cleanup(site.Close)
	b := newBrowser(t)
	b.expect("")
	b.open(site.URL)
	want := map[string]bool{
		`fetch("/v1/410")`: false,
		`fetch("/v1/401")`: false,
		`new WebSocket("ws://" + location.host + "/v1/404")`: false,
		`fetch("/v1/400")`:            true,
		`fetch("/v1/500")`:            true,
		`fetch("/static/404")`:        true,
		`console.error("a fault")`:    true,
		`setTimeout(() => missing())`: true,
	}
	for cause, fault := range want {
		console := chromedp.Console(b.ctx)
		eval[any](b, "void "+cause)
		for message, err := range console {
			if err != nil || isFault(message) != fault {
				t.Errorf("%s logs %q, which should be a fault: %t; %v", cause, message, fault, err)
			}
			break
		}
	}
}
