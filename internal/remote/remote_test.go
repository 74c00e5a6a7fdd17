package remote

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"cardroom/internal/contract/problem"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestACallWaitsOutPassingTrouble(t *testing.T) {
	badGateway := func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "<html>", http.StatusBadGateway) }
	ctx, server := scripted(t,
		refuse(problem.New(problem.Unavailable, "away")), refuse(problem.Limited(time.Millisecond, "slow down")), badGateway, answer("7"))
	var got int
	if err := server.Do(ctx, http.MethodGet, "/", nil, &got); err != nil || got != 7 {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestALostPOSTIsRepeatedOnlyUnderAKey(t *testing.T) {
	ctx, server := scripted(t, hangUp)
	if err := server.Do(ctx, http.MethodPost, "/", 1, nil); err == nil || !strings.Contains(err.Error(), "may or may not") {
		t.Errorf("got %v", err)
	}

	keys := make(chan string, 2)
	noting := func(next http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			keys <- r.Header.Get("Idempotency-Key")
			next(w, r)
		}
	}
	ctx, server = scripted(t, noting(hangUp), noting(answer("{}")))
	if err := server.DoKeyed(ctx, http.MethodPost, "/", 1, nil); err != nil {
		t.Fatal(err)
	}
	first := <-keys
	second := <-keys
	if first == "" || first != second {
		t.Errorf("the keys were %q and %q", first, second)
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	usual := firstContactTimeout
	firstContactTimeout = 100 * time.Millisecond
	defer func() { firstContactTimeout = usual }()

	ctx, redirecting := scripted(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/elsewhere", http.StatusFound) })
	_, foreign := scripted(t, http.NotFound)
	dead := httptest.NewServer(http.HandlerFunc(hangUp))
	defer dead.Close()
	for want, server := range map[string]*Server{
		"redirects to":              redirecting,
		"is that a cardroom server": foreign,
		"no server answers at":      New(dead.URL, ""),
		"not a server's address":    New("ftp://127.0.0.1", ""),
		"copy it again":             New(dead.URL, "two words"),
	} {
		if err := server.Do(ctx, http.MethodGet, "/", nil, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestRetriesStartFastAndSlowToASecond(t *testing.T) {
	var delays backoff
	var waits []time.Duration
	for range 40 {
		wait, _ := delays.after(outage{io.EOF})
		waits = append(waits, wait)
	}
	late := waits[10:]
	if waits[0] > 50*time.Millisecond || slices.Max(waits) > time.Second ||
		slices.Min(late) < time.Second/2 || slices.Min(late) == slices.Max(late) {
		t.Errorf("got %v", waits)
	}
}

func TestListFollowsEitherKindOfCursor(t *testing.T) {
	page := func(query, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if r.URL.RawQuery != query {
				t.Errorf("got the query %q, want %q", r.URL.RawQuery, query)
			}
			answer(body)(w, r)
		}
	}
	ctx, server := scripted(t, page("a=b", `{"items":[1],"next":1}`),
		page("a=b&after=1", `{"items":[2],"next":"x&y"}`), page("a=b&after=x%26y", `{"items":[3],"next":null}`))
	var got []int
	for item, err := range List[int](ctx, server, "/?a=b") {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, item)
	}
	if !slices.Equal(got, []int{1, 2, 3}) {
		t.Errorf("got %v", got)
	}
}

func TestWatchResumesAndTakesLargeMessages(t *testing.T) {
	ctx, server := scripted(t,
		socket(t, func(p *peer) { p.send(`"%s"`, strings.Repeat("x", 1<<20-2)) }),
		socket(t, func(p *peer) {
			if p.query != "after=1048576" {
				t.Errorf("resumed with %q", p.query)
			}
			p.close(websocket.StatusNormalClosure)
		}))
	if err := server.Watch(ctx, "CODE", FromNow, func(m json.RawMessage) (int64, error) { return int64(len(m)), nil }); err != nil {
		t.Error(err)
	}
}
