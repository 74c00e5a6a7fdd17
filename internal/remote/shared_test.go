package remote

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/problem"
)

var check = Decision{Action: []byte(`{"type":"check"}`)}

func opened(room string) string { return fmt.Sprintf(`{"type":"seat_opened","room":%q}`, room) }

func turnIn(room string, version int) string {
	return fmt.Sprintf(`{"type":"observation","room":%q,"version":%d,"legal":[{"type":"check"}]}`, room, version)
}

func ended(room string, code int) string {
	return fmt.Sprintf(`{"type":"seat_ended","room":%q,"code":%d,"reason":"scripted"}`, room, code)
}

func withError(kind, room, key string, e *problem.Error) string {
	body, _ := json.Marshal(e)
	return fmt.Sprintf(`{"type":%q,"room":%q,"idempotency_key":%q,"error":%s}`, kind, room, key, body)
}

func (p *peer) frame(messages ...string) { p.send("[%s]", strings.Join(messages, ",")) }

// expectFrame reads one frame, whose messages must read like "act A 3, observe B 0" once sorted by Room.
func (p *peer) expectFrame(want string) []received {
	var messages []received
	_, data, err := p.conn.Read(context.Background())
	if err == nil {
		err = json.Unmarshal(data, &messages)
	}
	slices.SortStableFunc(messages, func(a, b received) int { return strings.Compare(a.Room, b.Room) })
	var got []string
	for _, m := range messages {
		got = append(got, fmt.Sprint(m.Type, " ", m.Room, " ", m.Version))
	}
	if err != nil || strings.Join(got, ", ") != want {
		p.t.Errorf("want %q, got %s (%v)", want, data, err)
		return make([]received, 8)
	}
	return messages
}

// runShared plays until the script closes the socket, and compares the events with want. onTurn may be nil, to check at once.
func runShared(t *testing.T, sit []string, onTurn func(*Shared, *Message), want string, handlers ...http.HandlerFunc) {
	t.Helper()
	ctx, server := scripted(t, handlers...)
	sh := server.Share(SharedOptions{Agent: "ada"})
	for _, code := range sit {
		sh.Sit(Seat{Code: code})
	}
	names := map[EventKind]string{Opened: "opened", Seen: "seen", Turn: "turn", Rejected: "rejected", Ended: "ended"}
	var notes []string
	err := sh.Run(ctx, func(events []Event) error {
		for _, e := range events {
			note := names[e.Kind] + " " + e.Room
			if e.Err != nil {
				note += fmt.Sprintf(" (%.17s)", e.Err)
			}
			notes = append(notes, note)
			if e.Kind == Turn && onTurn != nil {
				onTurn(sh, e.Message)
			} else if e.Kind == Turn {
				sh.Answer(e.Message, check)
			}
		}
		return nil
	})
	if got := strings.Join(notes, ", "); err != nil || got != want {
		t.Errorf("got  %q (%v)\nwant %q", got, err, want)
	}
}

func TestSharedSeatsAnswerInOneFrameAndEndAlone(t *testing.T) {
	t.Parallel()
	want := "opened A, opened B, ended C (no seat is free), turn A, turn B, rejected B, turn A, turn B, ended A (scripted), ended B"
	runShared(t, []string{"A", "C"}, nil, want, socket(t, func(p *peer) {
		p.expectFrame("sit A 0, sit C 0")
		p.frame(opened("A"), turnIn("A", 1), opened("B"), turnIn("B", 1), turnIn("B", 2),
			withError("seat_ended", "C", "", problem.New(problem.RoomFull, "no seat is free")))
		acts := p.expectFrame("act A 1, act B 2")
		p.frame()
		p.frame(withError("rejected", "B", acts[1].Key, problem.New(problem.ActionNotLegal, "no")), turnIn("A", 3))
		p.expectFrame("act A 3, observe B 0")
		p.frame(turnIn("B", 2))
		p.expectFrame("act B 2")
		p.frame(ended("A", 4000), ended("B", 1000))
		p.close(websocket.StatusNormalClosure)
	}))
}

func TestSharedSeatsComeBackAfterADrop(t *testing.T) {
	t.Parallel()
	first := make(chan []received, 1)
	want := "opened A, opened B, opened C, turn A, turn B, ended C (this Room or Sess), turn B"
	runShared(t, nil, nil, want,
		socket(t, func(p *peer) {
			p.frame(opened("A"), turnIn("A", 1), opened("B"), turnIn("B", 1), opened("C"))
			first <- p.expectFrame("act A 1, act B 1")
		}),
		refuse(problem.New(problem.NotFound, "no such Agent")),
		answer("{}"),
		socket(t, func(p *peer) {
			if sits := p.expectFrame("sit A 0, sit B 0, sit C 0"); !sits[0].Rejoin {
				t.Error("a seat that was left would be taken again")
			}
			p.frame(opened("A"), turnIn("A", 1), opened("B"), turnIn("B", 5),
				withError("seat_ended", "C", "", problem.New(problem.NotFound, "no seat")))
			if again := p.expectFrame("act A 1, act B 5"); again[0] != (<-first)[0] {
				t.Errorf("sent %+v in place of the first action", again[0])
			}
			p.close(websocket.StatusNormalClosure)
		}))
}

func TestSharedSeatsWaitOutPassingTrouble(t *testing.T) {
	t.Parallel()
	away := problem.New(problem.Unavailable, "away")
	runShared(t, []string{"A"}, nil, "opened A, turn A", socket(t, func(p *peer) {
		p.expectFrame("sit A 0")
		p.frame(withError("seat_ended", "A", "", away))
		p.expectFrame("sit A 0")
		p.frame(opened("A"), turnIn("A", 1))
		first := p.expectFrame("act A 1")[0]
		p.frame(withError("rejected", "A", first.Key, away))
		if again := p.expectFrame("act A 1")[0]; again != first {
			t.Errorf("sent %+v in place of %+v", again, first)
		}
		p.close(websocket.StatusNormalClosure)
	}))
}

func TestALateAnswerIsNotPlayedAfterARewind(t *testing.T) {
	t.Parallel()
	var held *Message
	onTurn := func(sh *Shared, turn *Message) {
		switch {
		case held == nil:
			held = turn
		case turn.Room == "B":
			sh.Answer(held, check)
		default:
			sh.Answer(turn, Decision{TimeOut: true})
		}
	}
	otherCards := strings.Replace(turnIn("A", 7), `"legal"`, `"hole":["As","Ks"],"legal"`, 1)
	runShared(t, nil, onTurn, "opened A, turn A, opened B, turn B, turn A", socket(t, func(p *peer) {
		p.frame(opened("A"), turnIn("A", 7))
		p.frame(opened("A"), otherCards, opened("B"), turnIn("B", 1))
		p.expectFrame("observe A 0")
		p.frame(otherCards)
		p.expectFrame("time_out A 7")
		p.close(websocket.StatusNormalClosure)
	}))
}

func TestABigActionHasItsOwnFrameAndIsRejectedAlone(t *testing.T) {
	t.Parallel()
	onTurn := func(sh *Shared, turn *Message) {
		if turn.Room == "A" {
			sh.Answer(turn, Decision{Action: fmt.Appendf(nil, "%q", strings.Repeat("x", frameBytes))})
			return
		}
		sh.Answer(turn, check)
	}
	runShared(t, nil, onTurn, "opened A, opened B, turn A, turn B, rejected A",
		socket(t, func(p *peer) {
			p.frame(opened("A"), turnIn("A", 1), opened("B"), turnIn("B", 1))
			p.expectFrame("act A 1")
			p.expectFrame("act B 1")
			p.close(websocket.StatusMessageTooBig)
		}),
		socket(t, func(p *peer) {
			p.expectFrame("sit A 0, sit B 0")
			p.frame(opened("B"), turnIn("B", 1))
			p.expectFrame("act B 1")
			p.close(websocket.StatusNormalClosure)
		}))
}

func TestASilentServerIsLeft(t *testing.T) {
	t.Parallel()
	left := make(chan struct{})
	ctx, server := scripted(t,
		socket(t, func(*peer) { <-left }), // It never reads, so it answers no ping.
		socket(t, func(p *peer) {
			close(left)
			_ = p.conn.Close(websocket.StatusNormalClosure, "")
		}))
	server.livenessTick = 50 * time.Millisecond
	var why error
	server.Notify = func(err error) { why = err }
	if err := server.Play(ctx, "/play", new(recordingPlayer)); err != nil || !strings.Contains(why.Error(), "silent") {
		t.Errorf("got %v after %v", err, why)
	}
}

func TestASlowReaderDoesNotTakeTheServerForSilent(t *testing.T) {
	t.Parallel()
	read := make(chan struct{})
	ctx, server := scripted(t, socket(t, func(p *peer) {
		p.send("1")
		<-read
		p.close(websocket.StatusNormalClosure)
	}))
	server.livenessTick = 50 * time.Millisecond
	err := server.Watch(ctx, "CODE", FromNow, func(json.RawMessage) (int64, error) {
		time.Sleep(2 * ticksToGiveUp * server.livenessTick)
		close(read)
		return 1, nil
	})
	if err != nil {
		t.Error(err)
	}
}
