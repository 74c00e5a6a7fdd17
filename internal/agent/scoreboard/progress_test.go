package scoreboard

import (
	"strings"
	"testing"
	"time"

	"cardroom/internal/matchapi"
)

func TestProgressCountsTheScoredHandsOnceAllArePlayed(t *testing.T) {
	t.Parallel()
	results := &matchapi.Results{Hands: 400, Entrants: make([]matchapi.EntrantResult, 2)}
	for played, want := range map[int64]string{600: "600 of 1000 hands", 1000: "1000 of 1000 hands  400 scored"} {
		var out strings.Builder
		p := NewProgress(&out, &matchapi.Match{Declaration: matchapi.Declaration{Hands: 1000}})
		p.lastLine = time.Time{} // so that a line is due
		p.Show(played, results, 0, 0)
		if got := strings.TrimSpace(out.String()); got != want {
			t.Errorf("after %d hands it shows %q, want %q", played, got, want)
		}
	}
}
