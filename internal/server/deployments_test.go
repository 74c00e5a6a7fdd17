//go:build faults

package server_test

import (
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"cardroom/internal/contract/wire"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

// behindNginx runs the manual's own nginx.conf in front of the nodes, and returns a way to call it.
func behindNginx(t *testing.T, nodes ...*node) *node {
	t.Helper()
	program := testenv.Program(t, "nginx", "/usr/sbin/nginx")
	page, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "operating", "deploy.md"))
	must(t, err)
	_, example, _ := strings.Cut(string(page), "```nginx\n")
	example, _, _ = strings.Cut(example, "```")

	dir := t.TempDir()
	transport := writeCertificate(t, dir)
	// What nginx would otherwise keep under /var goes into the test's folder.
	ownPaths := "http {\naccess_log off;\n"
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		ownPaths += kind + "_temp_path " + kind + ";\n"
	}
	var upstreams string
	for _, n := range nodes {
		upstreams += strings.Replace(lineWith(t, example, "127.0.0.1:8080"), "127.0.0.1:8080", n.Config.Listen, 1)
	}
	daemon := testenv.StartDaemon(t, "start worker process ", func(port string) []string {
		file := example
		for from, to := range map[string]string{
			lineWith(t, example, "127.0.0.1:8080"): upstreams,

			"listen 443":             "listen 127.0.0.1:" + port,
			"/etc/ssl/cards.pem":     "cards.pem",
			"/etc/ssl/cards.key":     "cards.key",
			"worker_processes auto;": "worker_processes 1;", // The limit on connections is for each worker.
			"http {\n":               ownPaths,
		} {
			want(t, "the example has "+from, strings.Contains(file, from), true)
			file = strings.Replace(file, from, to, 1)
		}
		must(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(file), 0o600))
		return []string{program, "-p", dir, "-c", "nginx.conf", "-e", "stderr", "-g", "daemon off; pid nginx.pid; error_log stderr notice;"}
	})
	return &node{Server: nodes[0].Server, Caller: servertest.CallerOf(t, "https://"+daemon.Address, transport)}
}

func lineWith(t *testing.T, text, part string) string {
	for line := range strings.Lines(text) {
		if strings.Contains(line, part) {
			return line
		}
	}
	t.Fatalf("no line has %q", part)
	return ""
}

// writeCertificate saves the one that httptest uses, and returns a transport that trusts it.
func writeCertificate(t *testing.T, dir string) http.RoundTripper {
	source := httptest.NewTLSServer(nil)
	source.Close()
	key, err := x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey)
	must(t, err)
	for name, block := range map[string]*pem.Block{
		"cards.pem": {Type: "CERTIFICATE", Bytes: source.Certificate().Raw},
		"cards.key": {Type: "PRIVATE KEY", Bytes: key},
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(block), 0o600))
	}
	return source.Client().Transport
}

// playOnSockets checks or calls so many times, each on a new socket. Only the node may turn one away.
func (tb *table) playOnSockets(n *node, actions int) {
	tb.t.Helper()
	for range actions {
		agent := []string{"ada", "bo"}[*tb.observe(n, "ada").ToAct]
		action := passive(tb.observe(n, agent), rand.Text())
		retryOnReconnect(tb.t, func() error {
			seat := tb.dial(n, "/play?agent="+agent)
			defer seat.CloseNow()
			answer, err := answerOn(seat, action)
			if err == nil {
				want(tb.t, "the answer", answer.Type, "accepted")
			}
			return err
		})
	}
}

func TestARollingRestartBehindTheManualsNginx(t *testing.T) {
	t.Parallel()
	first := servertest.Start(t)
	second := first.Beside()
	site := behindNginx(t, first, second)
	tb := newTable(t, site, `{"seats":2,"turn_ms":600000}`).sit(site)
	closeCodes := make(chan int, 8)
	for _, n := range []*node{first, second, first, second} {
		for range 2 { // The nodes take turns, so each gets one.
			spectator := tb.dial(site, "/watch")
			go func() { closeCodes <- int(spectator.Closed().Code) }()
		}
		must(t, n.Stop())
		testenv.Eventually(t, "a spectator to be told to reconnect", func() bool { return len(closeCodes) > 0 })
		want(t, "the close code", <-closeCodes, wire.Restarting.Code)
		tb.playOnSockets(site, 2)
		n.Restart()
	}
	want(t, "the hand", tb.view(site).Hand, 2)
	want(t, "a peer's route is hidden", site.Do(http.MethodPost, "/internal/peer", "", nil).Header.Get("Content-Type"), "text/html")

	// Each takes two of nginx's connections, of which it has 768 as it comes.
	for range 400 {
		tb.dial(site, "/watch")
	}
}

func TestASentinelFailOverInTheMiddleOfPlay(t *testing.T) {
	t.Parallel()
	primary := testenv.OwnRedis(t, "--repl-diskless-sync-delay", "0")
	replica := testenv.OwnRedis(t, "--replicaof", strings.Replace(primary.Address, ":", " ", 1))
	testenv.Eventually(t, "the replica to follow", func() bool { return strings.Contains(replica.Log(), "Finished with success") })
	sentinel := testenv.Sentinel(t, primary, "")
	testenv.Eventually(t, "the Sentinel to see the replica", func() bool { return strings.Contains(sentinel.Log(), "+slave") })

	var log logs
	home := servertest.Start(t, withRedis(sentinel.URL+"?master_name=main"), withQuickFeeds, log.keep)
	other := home.Beside()
	tb := newTable(t, home, `{"seats":2,"turn_ms":600000}`).sit(home)
	far := tb.watch(other)
	testenv.Eventually(t, "the spectator to be counted", func() bool { return tb.view(home).Watching == 1 })

	primary.Stop()
	promoted := redisClient(t, replica)
	testenv.Eventually(t, "a node to subscribe at the new primary", func() bool {
		tb.play(other, 1)
		tb.catchUp(home, far)
		return strings.Contains(sentinel.Log(), "+switch-master") && hasSubscriber(t, promoted)
	})
	late := tb.watch(other)
	testenv.Eventually(t, "a new spectator to be counted", func() bool { return tb.view(home).Watching == 2 })
	tb.play(other, 2)
	tb.catchUp(home, far, late)
	want(t, "the log says that Redis is back", strings.Contains(log.String(), "redis is back"), true)
}

func hasSubscriber(t *testing.T, client *redis.Client) bool {
	return len(client.PubSubChannels(t.Context(), "cardroom:*").Val()) > 0
}
