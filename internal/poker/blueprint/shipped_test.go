package blueprint

import "testing"

func TestTheShippedStrategyIsWholeAndSmall(t *testing.T) {
	if _, err := Open(shipped); err != nil {
		t.Error(err)
	}
	if len(shipped) > 12_000_000 {
		t.Errorf("it has %d bytes", len(shipped))
	}
}

// The first use of a strategy costs one tree, and nothing more.
func BenchmarkFirstUse(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		newTree()
	}
}
