package conformance

import (
	"testing"
	"time"

	"cardroom/internal/testkit/testenv"
)

// This waits through the clients' real limit of five seconds, which costs no processor time.
func TestASilentServerIsLeftButAQuietOneIsNot(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		healthy := tb.open(object{"hands": 1}).through(&relay{})
		thinker := tb.puppet(object{"block": true})
		thought := thinker.turn()
		idleWatcher := tb.puppet(object{"call": "watch"})
		idleWatcher.expect("event")

		silent := tb.through(&relay{})
		watcher := tb.puppet(object{"call": "watch"})
		watcher.expect("event")
		players := []*puppet{
			tb.open(object{"hands": 1}).puppet(nil),
			tb.puppet(object{"call": "all", "options": object{"rooms": []string{tb.open(object{"hands": 1}).code}}}),
			tb.puppet(object{"call": "session", "game": "holdem", "config": object{"rounds": 1, "house": []string{"caller"}}}),
		}
		var turns []turn
		for _, p := range players {
			turns = append(turns, p.turn())
		}
		silent.silenceAll()
		since := time.Now()
		for i, p := range players {
			p.answer(turns[i].checkOrCall())
		}
		testenv.Eventually(t, "all four to connect again", func() bool { return silent.sockets() == 8 })
		// The bound is loose for a loaded machine's sake.
		if waited := time.Since(since); waited > 15*time.Second {
			t.Errorf("the last one took %v to connect again", waited)
		}
		t.Logf("the last one connected again after %v", time.Since(since))
		for _, p := range players {
			p.playOut()
			p.versions("turn")
		}

		thinker.answer(thought.checkOrCall())
		thinker.playOut()
		watcher.expect("done")
		idleWatcher.expect("done")
		if healthy.sockets() != 2 {
			t.Errorf("a player and a spectator of a healthy server opened %d sockets", healthy.sockets())
		}
	})
}
