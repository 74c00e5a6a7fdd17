package journal

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAnyRequestUnpacksToItsOwnBytes(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		key := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"type", "a", `"`})).Draw(t, "key")
		piece := rapid.OneOf(rapid.SampledFrom(append(phrases[:], `"`+key, "\x00", "\x01", "\x10", "\xff")), rapid.String())
		raw := strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), "")
		if got, ok := unpack(appendPacked(nil, []byte(raw), key), key); !ok || string(got) != raw {
			t.Fatalf("%q came back as %q", raw, got)
		}
	})
}

func TestAUsualRequestPacksSmall(t *testing.T) {
	t.Parallel()
	const key = "1f0e3dad-9990-4345-b743-9f8ffabdffc4"
	raw := `{"type": "act", "action": {"type": "call"}, "expected_version": 12, "idempotency_key": "` + key + `"}`
	const want = "\x14call\"}, \x12 12, \x13 \x01\"}"
	if got := string(appendPacked(nil, []byte(raw), key)); got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}
