package server_test

import (
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"cardroom/internal/auth/provider"
	"cardroom/internal/contract/problem"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

func TestBadSettingsAreRefusedByName(t *testing.T) {
	t.Parallel()
	database := pgtest.URL(t)
	for mentions, spoil := range map[string]func(*server.Config){
		"--trusted-proxies": func(c *server.Config) { c.TrustedProxies = []string{"the proxy"} },
		"--metrics-from":    func(c *server.Config) { c.MetricsFrom = []string{"prometheus"} },
		"--allow anyone":    func(c *server.Config) { c.SignIn.OIDC = provider.OIDC{Issuer: "https://id.test", ClientID: "x"} },
		"--public-url":      func(c *server.Config) { c.PublicURL = "cards.example.com" },
		"--advertise":       func(c *server.Config) { c.Advertise = "node-1" },
		"--pprof":           func(c *server.Config) { c.Pprof = ":0" },
		"--max-page-size":   func(c *server.Config) { c.Limits.PageSize = 0 },
		"--write-timeout":   func(c *server.Config) { c.Limits.WriteTimeout = -1 },
		"--session-idle":    func(c *server.Config) { c.SessionIdle = -1 },
		"Redis URL":         func(c *server.Config) { c.RedisURL = "localhost:6379" },
	} {
		c := server.DefaultConfig()
		c.Listen = "127.0.0.1:0"
		c.Store.Data = t.TempDir()
		c.Store.DatabaseURL = database
		spoil(&c)
		if _, err := server.Start(t.Context(), c); err == nil || !strings.Contains(err.Error(), mentions) {
			t.Errorf("got %v, want an error that mentions %s", err, mentions)
		}
	}
}

func TestTheProfilerHasAPortOfItsOwn(t *testing.T) {
	t.Parallel()
	var log logs
	n := servertest.Start(t, log.keep, func(c *server.Config) { c.Pprof = "0" })
	url := regexp.MustCompile(`http://127\.0\.0\.1:\d+/debug/pprof/`).FindString(log.String())
	resp, err := http.Get(url + "goroutine?debug=1")
	must(t, err)
	defer resp.Body.Close()
	profile, _ := io.ReadAll(resp.Body)
	want(t, "the profile has the node's goroutines", strings.Contains(string(profile), "keepBeating"), true)
	want(t, "on the main port", n.Do(http.MethodGet, "/debug/pprof/", "", nil).Status, http.StatusNotFound)
}

func TestMetricsAndLogsNameNobody(t *testing.T) {
	t.Parallel()
	var log logs
	n := servertest.Start(t, log.keep)
	tb := newTable(t, n, `{"seats":2,"turn_ms":600000,"seed":"the secret seed"}`).sit(n)
	tb.play(n, 9)
	n.Do(http.MethodPost, tb.path+"/actions?agent=ada", n.Token, `the secret request`)
	n.Do(http.MethodGet, "/v1/the-secret-path?token="+n.Token, "cr_the-secret-token", nil)
	n.Do("SECRET", tb.path, "", nil)

	metrics := string(n.Do(http.MethodGet, "/metrics", "", nil).Body)
	for _, line := range []string{
		`cardroom_room_attempts_total{outcome="accepted"} `, `cardroom_room_attempts_total{outcome="invalid_request"} `,
		`route="/v1/rooms/{code}/actions"`, "cardroom_commit_seconds_count", "cardroom_sockets", "go_goroutines",
	} {
		want(t, "the metrics have "+line, strings.Contains(metrics, line), true)
	}
	want(t, "what the metrics give away", regexp.MustCompile(`(?i)secret|\bada\b|`+tb.code).FindString(metrics), "")
	must(t, n.Stop())
	wantNoSecrets(t, log.String(), "draining", n.Token, "secret", tb.code)
}

func TestPruneDeletesOnlyOldFinishedRoomsAndOnlyIfAsked(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	var tables []*table
	for range 3 {
		tb := newTable(t, n, `{"seats":2,"turn_ms":600000,"hands":1}`).sit(n)
		n.Do(http.MethodPost, tb.path+"/actions?agent=ada", n.Token, `a Refusal`)
		tables = append(tables, tb)
	}
	old := tables[0]
	recent := tables[1]
	unfinished := tables[2]
	old.play(n, 8)
	recent.play(n, 8)
	sql(t, n, `UPDATE rooms SET created_at = now() - interval '99 days'`)
	sql(t, n, `UPDATE rooms SET finished_at = now() - interval '31 days' WHERE id = `+old.id())
	prune := func(flags ...string) string {
		flags = append([]string{"prune", "--days", "30", "--database-url", n.Config.Store.DatabaseURL}, flags...)
		output, err := exec.CommandContext(t.Context(), testenv.Binary(t), flags...).CombinedOutput()
		must(t, err)
		return strings.TrimSpace(string(output))
	}

	want(t, "a count", prune(), "Rooms that --delete would delete: 1\nSessions' audits that --delete would delete: 0")
	want(t, "the old Room", old.view(n).Status, observation.Finished)
	want(t, "a deletion", prune("--delete"), "Rooms deleted: 1\nSessions' audits deleted: 0")
	wantRefusal(t, n.Do(http.MethodGet, old.path, "", nil), problem.Pruned, "")
	var rooms int
	sql(t, n, `SELECT count(*) FROM (SELECT room_id FROM transitions UNION SELECT room_id FROM refusals
		UNION SELECT room_id FROM seatings UNION SELECT room_id FROM leases) AS r`, &rooms)
	want(t, "Rooms with any row left", rooms, 2)
	want(t, "the recent Room", recent.view(n).Status, observation.Finished)
	unfinished.play(n, 1)
}

func TestEveryDocumentGivesTheSameAddressForTheSite(t *testing.T) {
	t.Parallel()
	for publicURL, address := range map[string]string{"": "https://localhost", "http://Cards.Example:80/": "http://cards.example"} {
		n := servertest.Start(t, func(c *server.Config) { c.PublicURL = publicURL })
		for _, path := range []string{"/llms.txt", "/.well-known/oauth-protected-resource/mcp"} {
			reply := untilClosed(t, send(t, n, "GET "+path+" HTTP/1.0\r\nHost: localhost\r\nX-Forwarded-Proto: https\r\n\r\n"))
			want(t, path+" has "+address, strings.Contains(reply, address+"/mcp"), true)
		}
	}
}

func TestANodeOnLoopbackAnswersOnlyToThisMachinesNames(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	for host, status := range map[string]string{
		"LocalHost:80": "200", "127.0.0.1": "200", "[::1]:8080": "200", "[::1]": "200",
		"cards.example": "403", "localhost.example:80": "403", "127.0.0.1.example": "403",
	} {
		reply := untilClosed(t, send(t, n, "GET /healthz HTTP/1.0\r\nHost: "+host+"\r\n\r\n"))
		want(t, host, strings.Fields(reply)[1], status)
	}
}
