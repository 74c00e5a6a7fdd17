package conformance

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"cardroom/client"
	"cardroom/internal/contract/problem"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

// openRooms opens Rooms of one hand, in which an Agent that does not fold has four turns.
func (tb *table) openRooms(count int) (codes []string) {
	for range count {
		codes = append(codes, tb.open(object{"hands": 1}).code)
	}
	return codes
}

func (tb *table) in(code string) *table {
	there := *tb
	there.code = code
	return &there
}

// rejectInFrame answers in the server's place the only action of a frame.
func (pair *socketPair) rejectInFrame(t *testing.T, frame message, why *problem.Error) {
	for _, m := range decode[[]object](t, []byte(frame.text)) {
		if m["type"] == "act" {
			rejection := object{"type": "rejected", "room": m["room"], "idempotency_key": m["idempotency_key"], "error": why}
			pair.tellClient(string(encode(t, []object{rejection})))
		}
	}
}

func TestManyRoomsArePlayedOverOneSocketThroughTrouble(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		codes := tb.openRooms(3)
		userAgent := map[string]string{python.name: "cardroom-python/", javascript.name: "cardroom-js/", golang.name: "cardroom-go/"}[tb.name]
		acts := 0
		upgrades := 0
		r := tb.through(&relay{
			onCall: func(w http.ResponseWriter, call *http.Request) bool {
				if !strings.HasPrefix(call.UserAgent(), userAgent) {
					t.Errorf("%s has the User-Agent %q", call.URL, call.UserAgent())
				}
				if !isUpgrade(call) {
					return false
				}
				upgrades++
				if upgrades == 2 {
					refuse(w, problem.New(problem.NotFound, "the Agent was lost in a restore"))
				}
				return upgrades == 2
			},
			onMessage: func(pair *socketPair, m message) bool {
				if m.count("act") != 1 {
					return false
				}
				acts++
				switch acts {
				case 3:
					pair.rejectInFrame(t, m, unavailable)
				case 14:
					pair.cut()
				}
				return acts == 3 || acts == 14
			},
		})
		typed := []string{codes[0], strings.ToLower(codes[1][:4] + "-" + codes[1][4:]), codes[2], codes[1]}
		p := tb.puppet(object{"call": "all", "options": object{"rooms": typed}})
		mistaken := p.turn().Room
		p.answer(object{"type": "raise", "to": 1})
		last := decode[map[string]turn](t, p.playOut())

		if r.sockets() != 2 || len(reported[turn](p, "turn")) != 13 {
			t.Errorf("it was asked %d times, over %d sockets", len(reported[turn](p, "turn")), r.sockets())
		}
		for _, code := range codes {
			got := tally(tb.in(code).audit())
			if got["accepted"] != 4 || (got["amount_out_of_range"] == 1) != (code == mistaken) {
				t.Errorf("after a mistake in %s, the audit of %s has %v", mistaken, code, got)
			}
			if !tb.isGo() && last[code].Status != observation.Finished {
				t.Errorf("the last Observation of %s is %+v", code, last[code])
			}
		}
	})
}

func TestEverySeatThatAnAgentHasOrGainsIsPlayed(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		codes := tb.openRooms(2)
		tb.in(codes[0]).sit()
		p := tb.puppet(object{"call": "all"})
		for i, code := range codes {
			if i > 0 {
				tb.in(code).sit()
			}
			for range 4 {
				o := p.turn()
				if o.Room != code {
					t.Fatalf("asked about %q, want %s", o.Room, code)
				}
				p.answer(o.checkOrCall())
			}
			testenv.Eventually(t, "the Room to finish", func() bool { return tb.in(code).view().Status == observation.Finished })
			tb.in(code).wantAudit(map[string]int{"accepted": 4})
		}
	})
}

func TestTheTurnsThatWaitAreDecidedAsABatchAndSentInOneFrame(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		codes := tb.openRooms(4)
		// The relay joins the server's frames until every Room's first turn is there.
		var held []string
		turns := 0
		r := tb.through(&relay{onMessage: func(pair *socketPair, m message) bool {
			if turns == len(codes) || m.count("sit") > 0 {
				return false
			}
			if messages := strings.TrimSpace(m.text); messages != "[]" {
				held = append(held, messages[1:len(messages)-1])
			}
			turns += strings.Count(m.text, `"legal"`)
			if turns == len(codes) {
				pair.tellClient("[" + strings.Join(held, ",") + "]")
			}
			return true
		}})
		p := tb.puppet(object{"call": "batch", "options": object{"rooms": codes}})
		p.playOut()
		if batches := reported[int](p, "batch"); batches[0] != 4 || !slices.Equal(batches, r.framesWith("act")) {
			t.Errorf("decided batches of %v, and sent frames of %v", batches, r.framesWith("act"))
		}
		for _, code := range codes {
			tb.in(code).wantAudit(map[string]int{"accepted": 4})
		}
	})
}

func TestASeatThatIsLostLeavesTheOthersPlaying(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		codes := tb.openRooms(2)
		p := tb.puppet(object{"call": "all", "options": object{"rooms": codes}})
		o := p.turn()
		rival := tb.Dial("/v1/rooms/"+o.Room+"/play?agent="+tb.agent, tb.token)
		rival.Turn()
		p.answer(o.checkOrCall())
		other := codes[1-slices.Index(codes, o.Room)]
		for played := 0; played < 4; {
			o := p.turn()
			p.answer(o.checkOrCall())
			if o.Room == other {
				played++
			}
		}
		if tb.isGo() {
			p.fails(noCode, client.ErrReplaced.Error())
		} else {
			p.fails("closed", o.Room+": the server ended the seat with 4000")
		}
		tb.in(other).wantAudit(map[string]int{"accepted": 4})
	})
}

func TestARoomThatRefusesTheAgentEndsPlayAtOnce(t *testing.T) {
	inEach(t, func(_ *testing.T, tb *table) {
		waiting := tb.open(object{"seats": 3, "min_players": 3}).code
		tb.openSeededForGuest()
		tb.puppet(object{"call": "all", "options": object{"rooms": []string{waiting, tb.code}}}).fails(problem.Forbidden, "every card")
		tb.puppet(object{"call": "all", "options": object{"rooms": []string{tb.code}, tb.consentOption(): true}}).playOut()
	})
}
