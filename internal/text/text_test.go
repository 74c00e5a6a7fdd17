package text

import "testing"

func TestDurationsArePlain(t *testing.T) {
	for ms, want := range map[float64]string{
		0: "0 ms", 0.234: "0.23 ms", 1.26: "1.3 ms", 16.6: "17 ms", 99.7: "0.1 s", 504: "0.5 s", 1926: "1.9 s", 2000: "2 s",
		59_990: "1 min", 150_000: "2 min 30 s", 3_900_000: "1 h 5 min",
	} {
		if got := Duration(ms); got != want {
			t.Errorf("%v ms is written %q, want %q", ms, got, want)
		}
	}
}

func TestOnlyOneThingIsSingular(t *testing.T) {
	for n, want := range []string{"0 entries", "1 entry", "2 entries"} {
		if got := Plural(int64(n), "entry"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
