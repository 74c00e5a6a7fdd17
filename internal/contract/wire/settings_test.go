package wire

import (
	"strings"
	"testing"

	"cardroom/internal/contract/problem"
)

func TestTheLimitsOfASeed(t *testing.T) {
	for _, seed := range []*string{nil, new(""), new(strings.Repeat("é", 512))} {
		if err := CheckSeed(seed); err != nil {
			t.Errorf("a good seed gives %v", err)
		}
	}
	for _, seed := range []string{strings.Repeat("x", 1025), "a\x00", "\xff"} {
		if err := CheckSeed(&seed); !problem.Is(err, problem.InvalidRequest) {
			t.Errorf("%.10q gives %v", seed, err)
		}
	}
}

func TestTheLimitsOfATurn(t *testing.T) {
	for ms, allowed := range map[int64]bool{0: false, 1: true, 86_400_000: true, 86_400_001: false} {
		if err := CheckTurnMS(ms); (err == nil) != allowed {
			t.Errorf("%d ms gives %v", ms, err)
		}
	}
}
