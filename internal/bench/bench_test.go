package bench

import (
	"io"
	"strings"
	"testing"

	"cardroom/internal/testkit/testenv"
)

// These runs are far too small to time anything. They hold the clients to the server's wire.
func TestEachWorkRunsToItsEnd(t *testing.T) {
	t.Parallel()
	for work, sound := range map[string]func(Result) bool{
		"play": func(r Result) bool {
			p := r.(Play)
			return p.ActionsPerSecond > 0 && p.RelayActionsPerSecond > 0 && p.Acknowledged.ActionsPerSecond > 0 && p.DiskBytesPerAction > 0
		},
		"spectators": func(r Result) bool { return r.(Spectators).Many.Complete == 40 },
		"idle":       func(r Result) bool { return r.(Idle).Many.Rooms == 2 && r.(Idle).Many.Goroutines > 0 },
		"history":    func(r Result) bool { return len(r.(History).Figures) == 7 && r.(History).Figures[0].Long > 0 },
	} {
		t.Run(work, func(t *testing.T) {
			t.Parallel()
			o := Options{Work: work, Rooms: 2, Updates: "all", Seconds: 2, Rounds: 1, Spectators: 40, Hands: 100}
			result, err := Run(t.Context(), o, testenv.Binary(t), io.Discard)
			if err != nil {
				t.Fatal(err)
			}
			var printed strings.Builder
			if result.Print(&printed); !sound(result) {
				t.Fatal(printed.String())
			}
		})
	}
}
