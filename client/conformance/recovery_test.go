package conformance

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"cardroom/client"
	"cardroom/internal/contract/problem"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
	"cardroom/session/record"
)

var unavailable = problem.New(problem.Unavailable, "not just now")

func TestAnActionIsRepeatedAsItWasUntilItIsAnswered(t *testing.T) {
	t.Parallel()
	n := startServer(t)
	for name, c := range map[string]struct {
		kind    string
		trouble func(*socketPair, message)
		audit   map[string]int
	}{
		"the request is lost": {"act", cut, map[string]int{"accepted": 8}},
		"the answer is lost":  {"accepted", cut, map[string]int{"accepted": 8, "replayed": 2}},
		"it is unavailable":   {"act", func(pair *socketPair, m message) { pair.reject(m, unavailable) }, map[string]int{"accepted": 8}},
	} {
		t.Run(name, func(t *testing.T) {
			n.in(t, languages, func(t *testing.T, tb *table) {
				r := tb.open(nil).through(&relay{onMessage: first(2, c.kind, c.trouble)})
				p := tb.puppet(nil)
				p.playOut()
				if sent := r.seen("act"); len(sent) != 10 || sent[0] != sent[1] || sent[0] != sent[2] {
					t.Errorf("want the first of 8 actions three times, but sent\n%s", strings.Join(sent, "\n"))
				}
				tb.wantEachDecisionPlayedOnce(p)
				tb.wantAudit(c.audit)
			})
		})
	}
}

func TestPlayEndsWellWhenTheLastAnswerIsLost(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		tb.open(object{"hands": 1}).through(&relay{onMessage: first(1, "accepted", cut)})
		p := tb.puppet(nil)
		p.turn()
		p.answer(object{"type": "fold"})
		if last := decode[turn](t, p.expect("done")); last.Status != observation.Finished {
			t.Errorf("the last Observation is %s", last.Status)
		}
	})
}

func TestRetryAfterIsHonoured(t *testing.T) {
	inPythonAndJavaScript(t, func(t *testing.T, tb *table) {
		limited := func(ms int64) *problem.Error {
			return problem.Limited(time.Duration(ms-1)*time.Millisecond, "slow down")
		}
		refused := map[bool]bool{}
		tb.open(nil).through(&relay{
			onCall: func(w http.ResponseWriter, call *http.Request) bool {
				if refused[isUpgrade(call)] {
					return false
				}
				refused[isUpgrade(call)] = true
				refuse(w, limited(1000*int64(len(refused))))
				return true
			},
			onMessage: first(1, "act", func(pair *socketPair, m message) { pair.reject(m, limited(3000)) }),
		})
		p := tb.puppet(object{"skip_pauses": true})
		p.playOut()
		tb.wantEachDecisionPlayedOnce(p)
		pauses := reported[float64](p, "pause")
		if len(pauses) != 3 {
			t.Fatalf("paused for %v ms, want once each for the call, the socket and the action", pauses)
		}
		for i, ms := range pauses {
			if asked := 1000 * float64(i+1); ms < asked || ms > asked+50 {
				t.Errorf("paused for %v ms when asked for %v", ms, asked)
			}
		}
	})
}

func TestReconnectingBacksOffWithJitterAndStartsAfresh(t *testing.T) {
	inPythonAndJavaScript(t, func(t *testing.T, tb *table) {
		ceilings := []float64{50, 100, 200, 400, 800, 1000, 1000, 1000, 50}
		tries := 0
		tb.open(nil).through(&relay{
			onCall: func(w http.ResponseWriter, call *http.Request) bool {
				if !isUpgrade(call) || tries == len(ceilings)-1 {
					return false
				}
				tries++
				switch tries % 3 {
				case 0:
					refuse(w, unavailable)
				case 1:
					http.Error(w, "<h1>Bad Gateway</h1>", http.StatusBadGateway)
				case 2:
					hangUp(w)
				}
				return true
			},
			onMessage: first(1, "act", cut),
		})
		p := tb.puppet(object{"skip_pauses": true})
		p.playOut()
		pauses := reported[float64](p, "pause")
		if len(pauses) != len(ceilings) || pauses[5] == pauses[6] {
			t.Fatalf("paused for %v ms, want jitter under %v", pauses, ceilings)
		}
		for i, ms := range pauses {
			if ms < ceilings[i]/2 || ms > ceilings[i] {
				t.Errorf("pause %d is %v ms, want from half of %v to all of it", i, ms, ceilings[i])
			}
		}
	})
}

func hangUp(w http.ResponseWriter) {
	if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
		conn.Close()
	}
}

func TestALateActionIsFollowedByReadingAgain(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		r := tb.open(nil).through(&relay{})
		p := tb.puppet(nil)
		late := p.turn()
		// Play moves on by three of the Agent's turns while it thinks about the first.
		now := late
		for i := range 3 {
			act := object{"action": now.checkOrCall(), "expected_version": now.Version, "idempotency_key": string(rune('a' + i))}
			tb.call(http.MethodPost, "/v1/rooms/"+tb.code+"/actions?agent="+tb.agent, act, nil)
			tb.call(http.MethodGet, "/v1/rooms/"+tb.code+"/observation?wait_ms=20000&agent="+tb.agent, nil, &now)
		}
		p.answer(late.checkOrCall())

		next := p.turn()
		if next.Version != now.Version || len(next.Rejections) > 0 || len(r.seen("observe")) != 1 {
			t.Errorf("asked at version %d with %v after %d observes; want version %d afresh after one",
				next.Version, next.Rejections, len(r.seen("observe")), now.Version)
		}
		p.answer(next.checkOrCall())
		p.playOut()
		tb.wantAudit(map[string]int{"accepted": 8, "version_conflict": 1})
	})
}

func TestAnAgentMayThinkThroughPingsAndALostSocket(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		r := tb.open(nil).through(&relay{})
		p := tb.puppet(object{"block": true}) // JavaScript's event loop stands still
		o := p.turn()
		r.cutAll()
		testenv.Eventually(t, "the seat to be absent", func() bool { return !tb.view().Seats[o.Seat].Present })
		p.answer(o.checkOrCall())
		p.playOut()
		tb.wantEachDecisionPlayedOnce(p)
	})
}

func TestARejectionIsHandedBackABoundedNumberOfTimes(t *testing.T) {
	inPythonAndJavaScript(t, func(t *testing.T, tb *table) {
		p := tb.open(nil).puppet(nil)
		o := p.turn()
		for i, mistake := range []struct {
			action any
			code   problem.Code
		}{
			{object{"type": "raise", "to": 101}, problem.AmountOutOfRange},
			{object{"type": "shove"}, problem.InvalidRequest},
			{nil, problem.InvalidRequest},
		} {
			p.answer(mistake.action)
			again := p.turn()
			if again.Version != o.Version || len(again.Rejections) != i+1 || again.Rejections[i].Error.Code != mistake.code ||
				string(encode(t, decode[any](t, again.Rejections[i].Action))) != string(encode(t, mistake.action)) {
				t.Fatalf("after %v, asked at version %d with %+v", mistake.action, again.Version, again.Rejections)
			}
		}
		p.answer(o.checkOrCall())

		for i := range 4 {
			o = p.turn()
			if len(o.Rejections) != i {
				t.Fatalf("try %d of a new turn has %d rejections", i+1, len(o.Rejections))
			}
			p.answer(object{"type": "raise", "to": 1})
		}
		p.fails(problem.AmountOutOfRange, "rejection 4 on one turn")
		tb.wantAudit(map[string]int{"accepted": 1, "amount_out_of_range": 5, "invalid_request": 2})
	})
}

func TestPlayStops(t *testing.T) {
	t.Parallel()
	n := startServer(t)
	for name, test := range map[string]func(*testing.T, *table){
		"at a wrong token": func(_ *testing.T, tb *table) {
			tb.puppet(object{"client": object{"token": "wrong"}}).fails(problem.Unauthenticated, "")
		},
		"at a socket that is forbidden": func(_ *testing.T, tb *table) {
			tb.open(object{"invited": []string{"other"}}).puppet(nil).fails(problem.Forbidden, "")
		},
		"at an action that is forbidden": func(_ *testing.T, tb *table) {
			forbid := func(pair *socketPair, m message) { pair.reject(m, problem.New(problem.Forbidden, "not yours")) }
			tb.through(&relay{onMessage: first(1, "act", forbid)})
			p := tb.puppet(nil)
			p.answer(p.turn().checkOrCall())
			p.fails(problem.Forbidden, "not yours")
		},
		"at an unknown code": func(_ *testing.T, tb *table) {
			tb.puppet(object{"code": "no/such room?"}).fails(problem.NotFound, "")
		},
		"when a newer socket has the seat": func(_ *testing.T, tb *table) {
			older := tb.puppet(nil)
			o := older.turn()
			tb.puppet(nil).playOut()
			older.answer(o.checkOrCall())
			if tb.isGo() {
				older.fails(noCode, client.ErrReplaced.Error())
				return
			}
			older.fails("closed", "4000: replaced")
		},
		"when the Agent has left": func(t *testing.T, tb *table) {
			p := tb.open(object{"hands": 0}).puppet(nil)
			o := p.turn()
			tb.puppet(object{"call": "leave"}).expect("done")
			p.answer(o.checkOrCall())
			p.expect("done")
		},
		"when the Agent left while its socket was down": func(_ *testing.T, tb *table) {
			r := tb.through(&relay{})
			p := tb.puppet(object{"block": true})
			o := p.turn()
			r.cutAll()
			tb.call(http.MethodDelete, "/v1/rooms/"+tb.code+"/seats?agent="+tb.agent, nil, nil)
			p.answer(o.checkOrCall())
			p.expect("done")
		},
		"at an exception in the agent": func(t *testing.T, tb *table) {
			p := tb.puppet(nil)
			p.turn()
			fmt.Fprintln(p.stdin, "not JSON, so the puppet's agent throws")
			if _, exited := errors.AsType[*exec.ExitError](p.exit()); !exited {
				t.Error("the exception did not end the program")
			}
			tb.wantAudit(map[string]int{})
		},
	} {
		t.Run(name, func(t *testing.T) {
			n.in(t, languages, func(t *testing.T, tb *table) { test(t, tb.open(nil)) })
		})
	}
}

func TestPlayStopsAtAnActionTooBigToSend(t *testing.T) {
	inPythonAndJavaScript(t, func(_ *testing.T, tb *table) {
		p := tb.open(nil).puppet(nil)
		p.turn()
		p.answer(object{"type": "fold", "thoughts": strings.Repeat("hm", 10_000)})
		p.fails("closed", "1009")
	})
}

func TestPlayStopsWhenPatienceRunsOut(t *testing.T) {
	inPythonAndJavaScript(t, func(_ *testing.T, tb *table) {
		tb.open(nil).through(&relay{onCall: func(w http.ResponseWriter, _ *http.Request) bool {
			hangUp(w)
			return true
		}})
		tb.puppet(object{"client": object{"patience": 0.1}}).fails("unreachable", "cannot reach "+tb.via)
	})
}

func TestASignalStopsJavaScriptAndKeepsTheSeat(t *testing.T) {
	t.Parallel()
	tb := startServer(t).table(t, javascript).open(nil)
	p := tb.puppet(object{"abort": true})
	p.answer(p.turn().checkOrCall())
	p.fails("aborted", "")
	tb.wantAudit(map[string]int{})
	if len(tb.view().Seats) != 2 {
		t.Errorf("the seats are %v", tb.view().Seats)
	}
}

func TestALostAnswerNeverCreatesASecondRoomOrSession(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		var posted []string
		r := &relay{}
		r.onCall = func(w http.ResponseWriter, call *http.Request) bool {
			path := call.URL.Path
			if path != "/v1/rooms" && path != "/v1/sessions" {
				return false
			}
			if slices.Contains(posted, path) {
				return false
			}
			posted = append(posted, path)
			r.server.ServeHTTP(httptest.NewRecorder(), call)
			hangUp(w)
			return true
		}
		tb.through(r)
		lost := problem.Code("unreachable")
		if tb.isGo() {
			lost = noCode
		}
		tb.puppet(object{"call": "create", "config": object{}}).fails(lost, "")
		tb.puppet(object{"call": "session", "game": "holdem", "config": object{"rounds": 1}}).playOut()

		rooms := list[object](tb, "/v1/me/rooms")
		sessions := list[record.Session](tb, "/v1/agents/"+tb.agent+"/sessions")
		if len(rooms) != 1 || len(sessions) != 1 || sessions[0].Status != record.Completed {
			t.Errorf("there are %d Rooms, and the Sessions %+v", len(rooms), sessions)
		}
	})
}
