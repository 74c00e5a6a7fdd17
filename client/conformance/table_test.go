package conformance

import (
	"fmt"
	"maps"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/remote"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
)

type node struct {
	*servertest.Node
	tokens map[string]string // of each language's Owner
}

func startServer(t *testing.T) node {
	started := servertest.Start(t, func(c *server.Config) { c.Limits.PingInterval = 50 * time.Millisecond })
	n := node{Node: started, tokens: map[string]string{}}
	for _, l := range languages {
		n.tokens[l.name] = n.Owner(l.name)
	}
	return n
}

// A table is one language's Owner, Agent and latest Room on a server.
type table struct {
	language
	node
	t           *testing.T
	token, code string
	via         string // the address that programs are given
}

func (n node) table(t *testing.T, l language) *table {
	return &table{language: l, node: n, t: t, token: n.tokens[l.name], via: n.URL}
}

func (tb *table) call(method, path string, body, reply any) {
	tb.t.Helper()
	must(tb.t, remote.New(tb.URL, tb.token).Do(tb.t.Context(), method, path, body, reply))
}

// open makes a Room of two hands against a house player who only calls, so
// that an Agent which does not fold has eight turns.
func (tb *table) open(changes object) *table {
	tb.t.Helper()
	settings := object{"seats": 2, "house": []string{"caller"}, "hands": 2, "turn_ms": testTimeout.Milliseconds()}
	maps.Copy(settings, changes)
	var created observation.Room
	tb.call(http.MethodPost, "/v1/rooms", settings, &created)
	tb.code = created.Code
	return tb
}

func (tb *table) view() (r observation.Room) {
	tb.t.Helper()
	tb.call(http.MethodGet, "/v1/rooms/"+tb.code, nil, &r)
	return r
}

func (tb *table) env() []string {
	return []string{"CARDROOM_SERVER=" + tb.via, "CARDROOM_TOKEN=" + tb.token}
}

// puppet starts one that plays in the Room, unless the order says otherwise.
func (tb *table) puppet(changes object) *puppet {
	tb.t.Helper()
	order := object{"call": "play", "code": tb.code, "agent": tb.agent}
	maps.Copy(order, changes)
	return startPuppet(tb.t, tb.language, order, tb.env()...)
}

// run runs a program to its end, and returns all that it printed.
func (tb *table) run(cmd *exec.Cmd) (string, error) {
	tb.t.Helper()
	var output strings.Builder
	cmd.Env = append(cmd.Env, tb.env()...)
	cmd.Stdout = &output
	cmd.Stderr = &output
	must(tb.t, cmd.Start())
	killer := time.AfterFunc(testTimeout, func() { _ = cmd.Process.Kill() })
	defer killer.Stop()
	err := cmd.Wait()
	return output.String(), err
}

func (tb *table) succeed(cmd *exec.Cmd, want string) string {
	tb.t.Helper()
	output, err := tb.run(cmd)
	if err != nil || !strings.Contains(output, want) {
		tb.t.Fatalf("%v: %v, and printed\n%s\nwant %q", cmd.Args, err, output, want)
	}
	return output
}

func list[T any](tb *table, path string) (items []T) {
	tb.t.Helper()
	for item, err := range remote.List[T](tb.t.Context(), remote.New(tb.URL, tb.token), path) {
		must(tb.t, err)
		items = append(items, item)
	}
	return items
}

func (tb *table) events() []observation.Event {
	return list[observation.Event](tb, "/v1/rooms/"+tb.code+"/events")
}

func (tb *table) audit() []attempt.Record {
	return tb.auditAt(fmt.Sprintf("/v1/rooms/%s/audit?agent=%s", tb.code, tb.agent))
}

func (tb *table) auditAt(path string) (records []attempt.Record) {
	for _, item := range list[struct{ Attempt attempt.Record }](tb, path) {
		records = append(records, item.Attempt)
	}
	return records
}

// wantAudit checks how many Attempts had each outcome: a status, or an error's code.
func (tb *table) wantAudit(want map[string]int) {
	tb.t.Helper()
	if got := tally(tb.audit()); !maps.Equal(got, want) {
		tb.t.Errorf("the audit has %v, want %v", got, want)
	}
}

func tally(records []attempt.Record) map[string]int {
	counts := map[string]int{}
	for _, r := range records {
		if r.Status == attempt.StatusRejected {
			counts[string(r.Error.Code)]++
		} else {
			counts[string(r.Status)]++
		}
	}
	return counts
}

// wantEachDecisionPlayedOnce checks that no decision was lost, doubled or asked for twice.
func (tb *table) wantEachDecisionPlayedOnce(p *puppet) {
	tb.t.Helper()
	var played []int64
	for _, r := range tb.audit() {
		if r.Status == attempt.StatusAccepted {
			played = append(played, *r.ExpectedVersion)
		}
	}
	if decided := p.versions("turn"); len(decided) == 0 || !slices.Equal(decided, played) {
		tb.t.Errorf("decided at versions %v, but played at %v", decided, played)
	}
	p.versions("seen")
}
