package ratelimit

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"cardroom/internal/contract/problem"
)

func TestOnlyWhatIsAllowedIsSpent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := New(2, "too many")
		ada := netip.MustParseAddr("192.0.2.1")
		bo := netip.MustParseAddr("192.0.2.2")
		want := func(what string, err error, waitMS int64) {
			t.Helper()
			if (err == nil) != (waitMS == 0) || err != nil && problem.From(err).RetryAfterMS != waitMS {
				t.Errorf("%s: got %v, want a wait of %d ms", what, err, waitMS)
			}
		}
		for range 2 {
			want("a check", a.Check(ada), 0)
			want("a take", a.Take(ada), 0)
		}
		for range 2 {
			want("a check past the limit", a.Check(ada), 30_001)
			want("a take past the limit", a.Take(ada), 30_001)
		}
		want("another address", a.Take(bo), 0)
		time.Sleep(30_001 * time.Millisecond)
		want("a take after the wait", a.Take(ada), 0)
	})
}

func TestOnlyUnusedAddressesAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := New(1, "too many")
		used := netip.MustParseAddr("192.0.2.1")
		unused := netip.MustParseAddr("192.0.2.2")
		_ = a.Take(used)
		_ = a.Take(unused)
		other := netip.MustParseAddr("2001:db8::")
		for range maxAddresses {
			other = other.Next()
			_ = a.Take(other)
			_ = a.Check(used)
		}
		if a.Check(used) == nil || a.Check(unused) != nil {
			t.Errorf("the address in use gets %v, and the other %v", a.Check(used), a.Check(unused))
		}
	})
}
