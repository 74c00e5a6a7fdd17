package testenv

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/redis/go-redis/v9"
)

// verdict notes how a test would have been ended.
type verdict struct {
	testing.TB
	text string
}

func (v *verdict) Skipf(format string, args ...any)  { v.end("skip: "+format, args...) }
func (v *verdict) Fatalf(format string, args ...any) { v.end("fail: "+format, args...) }

func (v *verdict) end(format string, args ...any) {
	v.text = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func verdictOf(t *testing.T, test func(testing.TB)) string {
	v := &verdict{TB: t}
	var running sync.WaitGroup
	running.Go(func() { test(v) })
	running.Wait()
	return v.text
}

func TestMissingProgramSkipsUnlessStrict(t *testing.T) {
	if path := Program(t, "no-such-program", "sh"); !strings.HasSuffix(path, "/sh") {
		t.Errorf("found %q", path)
	}
	t.Setenv("PATH", t.TempDir())
	for strict, want := range map[string]string{"": "skip: ", "1": "fail: "} {
		t.Setenv("CARDROOM_TEST_STRICT", strict)
		got := verdictOf(t, func(t testing.TB) { Program(t, "chromium") })
		if !strings.HasPrefix(got, want) || !strings.Contains(got, "chromium") {
			t.Errorf("with CARDROOM_TEST_STRICT=%s: %q", strict, got)
		}
	}
}

func TestMissingRedisSkipsUnlessStrict(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for strict, want := range map[string]string{"": "skip: ", "1": "fail: "} {
		t.Setenv("CARDROOM_TEST_STRICT", strict)
		got := verdictOf(t, func(t testing.TB) { Redis(t) })
		if !strings.HasPrefix(got, want) || !strings.Contains(got, "redis-server") {
			t.Errorf("with CARDROOM_TEST_STRICT=%s: %q", strict, got)
		}
	}
}

func TestRedisComesBackEmpty(t *testing.T) {
	server := OwnRedis(t)
	client := redis.NewClient(&redis.Options{Addr: strings.TrimPrefix(server.URL, "redis://")})
	defer client.Close()
	must(t, client.Set(t.Context(), "key", "value", 0).Err())
	server.Freeze()
	server.Stop()
	server.Start()
	if n, err := client.Exists(t.Context(), "key").Result(); err != nil || n != 0 {
		t.Errorf("after a restart Redis has %d keys: %v", n, err)
	}
}
