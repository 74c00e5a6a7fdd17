package testenv

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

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

func TestRedisFallsBackUnlessStrict(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("CARDROOM_TEST_STRICT", "1")
	if got := verdictOf(t, func(t testing.TB) { Redis(t) }); !strings.HasPrefix(got, "fail: redis-server") {
		t.Errorf("when strict: %q", got)
	}

	t.Setenv("CARDROOM_TEST_STRICT", "")
	client := redis.NewClient(&redis.Options{Addr: strings.TrimPrefix(Redis(t), "redis://")})
	defer client.Close()
	if err := client.Set(t.Context(), "key", "value", 20*time.Millisecond).Err(); err != nil {
		t.Fatal(err)
	}
	Eventually(t, "the stand-in's key to expire", func() bool {
		n, err := client.Exists(t.Context(), "key").Result()
		return err == nil && n == 0
	})
}
