package bench

import (
	"context"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

var limitName = regexp.MustCompile(`--max-[a-z-]+`)

// tally makes a heavy use's calls, with no retries, and counts what became of them.
type tally struct {
	client *http.Client

	mu                      sync.Mutex
	served, refused, broken int
	slowestRefusal          time.Duration
	limits                  map[string]bool // that refusals named
}

func newTally() *tally {
	return &tally{client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 10_000}}, limits: map[string]bool{}}
}

// heavyCall is one call of a heavy use.
type heavyCall struct {
	url, token string
	body       string // makes it a POST
	unread     bool   // the reply's body is left unread until the context ends
}

// call reports whether the call was refused for a limit. Any other answer counts as served.
func (t *tally) call(ctx context.Context, c heavyCall) (refused bool) {
	method := http.MethodGet
	if c.body != "" {
		method = http.MethodPost
	}
	req, _ := http.NewRequestWithContext(ctx, method, c.url, strings.NewReader(c.body)) // The URL is the benchmark's own.
	if c.token != "" {
		req.Header.Set("Authorization", "Bearer "+c.token)
	}
	began := time.Now()
	resp, err := t.client.Do(req)
	if err != nil {
		if ctx.Err() == nil {
			t.count(&t.broken)
		}
		return false
	}
	defer resp.Body.Close()
	if resp.StatusCode == http.StatusTooManyRequests {
		t.countRefusal(resp.Body, time.Since(began))
		return true
	}
	t.count(&t.served)
	if c.unread {
		<-ctx.Done()
		return false
	}
	_, _ = io.Copy(io.Discard, resp.Body)
	return false
}

func (t *tally) count(outcome *int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	*outcome++
}

func (t *tally) countRefusal(body io.Reader, took time.Duration) {
	text, err := io.ReadAll(body)
	if err != nil {
		return // The run ended while it was being read.
	}
	name := string(limitName.Find(text))
	if name == "" {
		name = "(none)"
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.refused++
	t.slowestRefusal = max(t.slowestRefusal, took)
	t.limits[name] = true
}

// report must come after the last call has returned.
func (t *tally) report(run *Beside) {
	run.Served = t.served
	run.Refused = t.refused
	run.Broken = t.broken
	run.SlowestRefusalMS = ms(t.slowestRefusal)
	run.Limits = slices.Sorted(maps.Keys(t.limits))
}
