package testenv

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Redis returns the URL of an empty Redis that lasts until the test ends.
// The test is skipped if Redis is not installed.
func Redis(t testing.TB) string {
	t.Helper()
	return OwnRedis(t).URL
}

// RedisServer is a real Redis. All that it holds is lost when it stops.
type RedisServer struct {
	*Daemon
	// URL stays the same across restarts.
	URL string
}

// OwnRedis starts a redis-server with any further flags, which lasts until the test ends.
// The test is skipped if Redis is not installed.
func OwnRedis(t testing.TB, flags ...string) *RedisServer {
	t.Helper()
	program := Program(t, "redis-server", "valkey-server")
	dir := t.TempDir()
	daemon := StartDaemon(t, "Ready to accept connections", func(port string) []string {
		return append([]string{program, "--bind", "127.0.0.1", "--port", port, "--dir", dir, "--save", "", "--appendonly", "no"}, flags...)
	})
	return &RedisServer{Daemon: daemon, URL: "redis://" + daemon.Address}
}

// Sentinel starts a Sentinel that watches a primary under the name "main", and fails it over by
// itself. If the primary has a password, the Sentinel has it too.
func Sentinel(t testing.TB, primary *RedisServer, password string) *RedisServer {
	t.Helper()
	program := Program(t, "redis-sentinel", "valkey-sentinel")
	file := filepath.Join(t.TempDir(), "sentinel.conf")
	settings := fmt.Sprintf(`
		sentinel monitor main %s 1
		sentinel down-after-milliseconds main 1000
		sentinel failover-timeout main 5000
		sentinel auth-pass main %[2]q
		requirepass %[2]q
	`, strings.Replace(primary.Address, ":", " ", 1), password)
	daemon := StartDaemon(t, "+monitor", func(port string) []string {
		must(t, os.WriteFile(file, []byte(settings), 0o600))
		return []string{program, file, "--bind", "127.0.0.1", "--port", port}
	})
	return &RedisServer{Daemon: daemon, URL: "redis://" + daemon.Address}
}
