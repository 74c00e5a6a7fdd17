package conformance

import (
	"context"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"cardroom/internal/contract/problem"
	"cardroom/observation"
)

// A rewinder plays a server whose Postgres goes backwards. It passes a client's
// calls on to another Room, which stands for another history of the first.
type rewinder struct {
	*relay
	from, to string
}

func (tb *table) throughRewinder() *rewinder {
	r := &rewinder{relay: &relay{}, from: tb.code, to: tb.code}
	r.onCall = func(_ http.ResponseWriter, call *http.Request) bool {
		call.URL.Path = strings.Replace(call.URL.Path, r.from, r.to, 1)
		return false
	}
	tb.through(r.relay)
	return r
}

func (r *rewinder) switchTo(code string) {
	r.mu.Lock()
	r.to = code
	r.mu.Unlock()
	r.cutAll()
}

func (tb *table) sit() {
	tb.Agents(tb.token, tb.agent)
	tb.call(http.MethodPost, "/v1/rooms/"+tb.code+"/seats", object{"agent": tb.agent}, nil)
}

// The fold is decided in the lost history, so it must not appear in the other one's audit.
func TestPlayGoesOnInAnotherHistory(t *testing.T) {
	t.Parallel()
	n := startServer(t)
	for name, c := range map[string]struct {
		turnsLost int
		seed      string
		keepsSeat bool
	}{
		"at a lower version of the same deal": {turnsLost: 5, seed: "first", keepsSeat: true},
		"at the same version of another deal": {seed: "second", keepsSeat: true},
		"where the Agent never sat down":      {turnsLost: 1, seed: "second"},
	} {
		t.Run(name, func(t *testing.T) {
			n.in(t, languages, func(_ *testing.T, tb *table) {
				r := tb.open(object{"seed": "first"}).throughRewinder()
				p := tb.puppet(nil)
				for range c.turnsLost {
					p.answer(p.turn().checkOrCall())
				}
				p.turn()
				tb.open(object{"seed": c.seed})
				if c.keepsSeat {
					tb.sit()
				}
				r.switchTo(tb.code)
				p.answer(object{"type": "fold"})
				p.playOut()
				tb.wantAudit(map[string]int{"accepted": 8})
			})
		})
	}
}

func TestAnAcceptedActionThatWasLostIsDecidedAgain(t *testing.T) {
	inEach(t, func(_ *testing.T, tb *table) {
		r := tb.open(object{"seed": "s"}).throughRewinder()
		tb.open(object{"seed": "s"}).sit()
		r.onMessage = first(1, "accepted", func(pair *socketPair, m message) {
			r.to = tb.code
			_ = pair.client.Write(context.Background(), websocket.MessageText, []byte(m.text))
			pair.cut()
		})
		tb.puppet(object{"code": r.from}).playOut()
		tb.wantAudit(map[string]int{"accepted": 8})
	})
}

func TestALowerVersionOnALiveSocketIsTheTruth(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		const lostTurn = `{"type":"observation","version":99,"hand":9,"legal":[{"type":"fold"},{"type":"check"}]}`
		var firstTurn string
		tb.open(nil).sit()
		tb.through(&relay{onMessage: func(pair *socketPair, m message) bool {
			var send string
			switch {
			case firstTurn == "":
				firstTurn = m.text
				send = lostTurn
			case strings.Contains(strings.ReplaceAll(m.text, " ", ""), `"expected_version":99`):
				send = firstTurn
			default:
				return false
			}
			return pair.client.Write(context.Background(), websocket.MessageText, []byte(send)) == nil
		}})
		p := tb.puppet(nil)
		p.playOut()
		if asked := reported[turn](p, "turn"); asked[0].Version != 99 {
			t.Errorf("the first turn was at version %d", asked[0].Version)
		}
		tb.wantAudit(map[string]int{"accepted": 8})
	})
}

func TestAGameThatNoLongerExistsIsAnError(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		r := tb.open(nil).throughRewinder()
		p := tb.puppet(nil)
		o := p.turn()
		watcher := tb.puppet(object{"call": "watch"})
		watcher.expect("event")
		r.switchTo("AAAAAAAA")
		p.answer(o.checkOrCall())
		p.fails(problem.NotFound, "no longer exists")
		watcher.fails(problem.NotFound, "no longer exists")

		p = tb.puppet(object{"call": "session", "game": "holdem", "config": object{"rounds": 9, "house": []string{"caller"}}})
		o = p.turn()
		id := list[struct{ ID string }](tb, "/v1/agents/"+tb.agent+"/sessions")[0].ID
		r.mu.Lock()
		r.from = id
		r.mu.Unlock()
		r.switchTo(strings.Repeat("a", len(id)))
		p.answer(o.checkOrCall())
		p.fails(problem.NotFound, "no longer exists")
	})
}

func TestASpectatorOfALostHistoryIsToldAndStartsAgain(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		tb.open(nil).sit()
		r := tb.throughRewinder()
		watcher := tb.puppet(object{"call": "watch"})
		watcher.expect("event")

		// This history has as many events as the first, so a seq cannot tell them apart.
		tb.open(object{"stack": 5000}).sit()
		r.switchTo(tb.code)
		again := decode[struct {
			Reset bool
			Room  observation.Room
		}](t, watcher.expect("event"))
		if !again.Reset || again.Room.Code != tb.code {
			t.Fatalf("after the server went back, got %+v", again)
		}
		tb.puppet(nil).playOut()
		watcher.expect("done")
		if got := reported[observation.Event](watcher, "event")[2:]; !reflect.DeepEqual(got, tb.events()[again.Room.Seq:]) {
			t.Errorf("after a snapshot at %d, got the events %+v", again.Room.Seq, got)
		}
	})
}

func TestTheWatchCommandSaysThatItStartsAgain(t *testing.T) {
	t.Parallel()
	tb := startServer(t).table(t, golang).open(nil)
	tb.puppet(nil).playOut()
	output := tb.succeed(tb.cardroom("watch", tb.code, "--after", "9999", "--json"), "starting again after event")
	if !strings.Contains(output, `"reset":true`) {
		t.Errorf("no line tells a program of the reset:\n%s", output)
	}
}
