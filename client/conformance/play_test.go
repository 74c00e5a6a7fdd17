package conformance

import (
	"net/http"
	"reflect"
	"strings"
	"testing"

	"cardroom/internal/contract/attempt"
	"cardroom/observation"
	"cardroom/session/record"
)

func TestARoomWithEveryOption(t *testing.T) {
	inPythonAndJavaScript(t, func(t *testing.T, tb *table) {
		settings := object{"house": []string{"caller"}, "hands": 2, "turn_ms": testTimeout.Milliseconds()}
		tb.code = decode[observation.Room](t, tb.puppet(object{"call": "create", "config": settings}).expect("done")).Code
		typed := " " + strings.ToLower(tb.code[:4]+" "+tb.code[4:]) + "\n"
		p := tb.puppet(object{"code": typed, "options": object{"seat": 3, "text": true, "updates": "all"}})

		o := p.turn()
		if o.Seat != 3 || !strings.Contains(o.Text, "Your cards: "+o.Hole[0].String()) {
			t.Errorf("sat at %d, with the text %q", o.Seat, o.Text)
		}
		usage := attempt.Usage{Model: "m", InputTokens: 7, OutputTokens: 2}
		p.answer(object{"type": o.checkOrCall().Type, "usage": usage})
		last := decode[turn](t, p.playOut())

		if last.Status != observation.Finished || last.Hand != 2 {
			t.Errorf("the last Observation is %s, at hand %d", last.Status, last.Hand)
		}
		if seen := p.versions("seen"); int64(len(seen)) != last.Version-seen[0]+1 || len(seen) < 16 {
			t.Errorf("saw the versions %v, of %d", seen, last.Version)
		}
		if got := tb.audit()[0].Usage; got == nil || *got != usage {
			t.Errorf("the audit has the usage %v", got)
		}
		tb.wantEachDecisionPlayedOnce(p)
	})
}

func TestASessionGoesOnThroughALostAnswerAndARepair(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		tb.through(&relay{onMessage: first(1, "accepted", cut)})
		config := object{"rounds": 3, "seed": "s", "house": []string{"caller"}}
		p := tb.puppet(object{"call": "session", "game": "holdem", "config": config, "options": object{"text": true}})
		o := p.turn()
		if !tb.isGo() && !strings.HasPrefix(o.Text, "Session round 1 of 3.") {
			t.Errorf("the text is %q", o.Text)
		}
		p.answer(object{"type": "raise", "to": 1})

		s := decode[record.Session](t, p.playOut())
		if s.Status != record.Completed || s.Mode != record.Deterministic || s.RoundsPlayed != 3 {
			t.Errorf("the Session ended as %+v", s)
		}
		want := map[string]int{"accepted": 12, "replayed": 1, "amount_out_of_range": 1}
		if got := tally(tb.auditAt("/v1/sessions/" + s.ID + "/audit")); !reflect.DeepEqual(got, want) {
			t.Errorf("the audit has %v, want %v", got, want)
		}
	})
}

func TestASpectatorStartsFromASnapshotAndResumesWithoutAToken(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		player := tb.open(nil).puppet(nil)
		o := player.turn()
		tb.through(&relay{
			onCall: func(_ http.ResponseWriter, call *http.Request) bool {
				if call.Header.Get("Authorization") != "" {
					t.Errorf("%s has a token", call.URL)
				}
				return false
			},
			onMessage: first(2, "events", cut),
		})
		watcher := tb.puppet(object{"call": "watch"})
		snapshot := decode[struct{ Room observation.Room }](t, watcher.expect("event")).Room
		player.answer(o.checkOrCall())
		player.playOut()
		watcher.expect("done")
		if got := reported[observation.Event](watcher, "event")[1:]; snapshot.Code != tb.code ||
			!reflect.DeepEqual(got, tb.events()[snapshot.Seq:]) {
			t.Errorf("after a snapshot of %q at %d, got the events %+v", snapshot.Code, snapshot.Seq, got)
		}
	})
}

func TestPlayersAndSpectatorsGoOnThroughRestarts(t *testing.T) {
	t.Parallel()
	for _, l := range languages {
		t.Run(l.name, func(t *testing.T) {
			t.Parallel()
			tb := startServer(t).table(t, l).open(object{"hands": 10})
			watcher := tb.puppet(object{"call": "watch", "options": object{"after": 0}})
			p := tb.puppet(nil)
			session := tb.puppet(object{"call": "session", "game": "holdem", "config": object{"rounds": 3, "house": []string{"caller"}}})
			sessionTurn := session.turn()
			watcher.expect("event")
			for i := range 20 {
				o := p.turn()
				if i == 5 {
					tb.Restart() // while the agent thinks
				}
				p.answer(o.checkOrCall())
				if i == 13 {
					tb.Restart() // while its action is on the way
				}
			}
			p.playOut()
			tb.wantEachDecisionPlayedOnce(p)

			session.answer(sessionTurn.checkOrCall())
			if s := decode[record.Session](t, session.playOut()); s.RoundsPlayed != 3 || int64(len(session.versions("turn"))) != 12 {
				t.Errorf("after deciding at %v, the Session ended as %+v", session.versions("turn"), s)
			}

			watcher.expect("done")
			got := reported[observation.Event](watcher, "event")
			want := tb.events()
			if !reflect.DeepEqual(got, want) {
				t.Errorf("the spectator's %d events are not the Room's %d", len(got), len(want))
			}
		})
	}
}
