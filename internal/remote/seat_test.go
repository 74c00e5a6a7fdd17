package remote

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// recordingPlayer always checks, and notes every call that it gets.
type recordingPlayer struct {
	notes  []string
	think  func(context.Context) error
	passes bool
}

func (d *recordingPlayer) See(_ context.Context, m *Message) error {
	d.notes = append(d.notes, fmt.Sprint("see ", m.Version))
	return nil
}

func (d *recordingPlayer) Decide(ctx context.Context, m *Message) (_ Decision, err error) {
	d.notes = append(d.notes, fmt.Sprint("decide ", m.Version))
	if d.think != nil {
		err = d.think(ctx)
	}
	if d.passes {
		return Decision{}, err
	}
	return Decision{Action: []byte(`{"type":"check"}`)}, err
}

func (d *recordingPlayer) Rejected(_ context.Context, m *Message) error {
	d.notes = append(d.notes, string(m.Error.Code))
	return nil
}

func (d *recordingPlayer) plays(t *testing.T, want string, handlers ...http.HandlerFunc) error {
	t.Helper()
	ctx, server := scripted(t, handlers...)
	err := server.Play(ctx, Seat{Code: "CODE", Agent: "ada"}.Path(), d)
	if got := strings.Join(d.notes, ", "); got != want {
		t.Errorf("the player was asked to %q, want %q (%v)", got, want, err)
	}
	return err
}

func playsToTheEnd(t *testing.T, want string, handlers ...http.HandlerFunc) {
	t.Helper()
	if err := new(recordingPlayer).plays(t, want, handlers...); err != nil {
		t.Error(err)
	}
}

func TestAnUnansweredActionIsResentAndNotDecidedAgain(t *testing.T) {
	first := make(chan received, 1)
	playsToTheEnd(t, "decide 1, decide 3",
		socket(t, func(p *peer) {
			p.turn(1)
			first <- p.expect("act", 1)
		}),
		refuse(problem.New(problem.Unavailable, "starting")),
		socket(t, func(p *peer) {
			p.turn(1)
			again := p.expect("act", 1)
			if again != <-first || len(again.Key) > 8 || !strings.Contains(p.query, "sit=false") {
				t.Errorf("resent %+v on a socket with %q", again, p.query)
			}
			p.accept(again)
			p.turn(3)
			if next := p.expect("act", 3); next.Key == again.Key {
				t.Error("a key served two decisions")
			}
			p.close(websocket.StatusNormalClosure)
		}))
}

func TestPassingRejectionsAreRetriedUnderTheSameKey(t *testing.T) {
	playsToTheEnd(t, "decide 1", socket(t, func(p *peer) {
		p.turn(1)
		first := p.expect("act", 1)
		p.reject(first, problem.New(problem.Unavailable, "away"))
		second := p.expect("act", 1)
		limited := time.Now()
		p.reject(second, problem.Limited(150*time.Millisecond, "too fast"))
		third := p.expect("act", 1)
		if waited := time.Since(limited); first != second || first != third || waited < 150*time.Millisecond {
			t.Errorf("sent %v, %v and, after %v, %v", first, second, waited, third)
		}
		p.close(websocket.StatusNormalClosure)
	}))
}

func TestARejectionLeadsToReadingAgain(t *testing.T) {
	playsToTheEnd(t, "decide 1, version_conflict, decide 2, invalid_request, decide 2", socket(t, func(p *peer) {
		p.turn(1)
		p.reject(p.expect("act", 1), problem.New(problem.VersionConflict, "old"))
		p.expect("observe", 0)
		p.turn(2)
		p.expect("act", 2)
		p.reject(received{}, problem.Invalid("not even the key could be read"))
		p.expect("observe", 0)
		p.turn(2)
		p.expect("act", 2)
		p.close(websocket.StatusNormalClosure)
	}))
}

func TestAnActionThatIsTooBigIsNotResent(t *testing.T) {
	playsToTheEnd(t, "decide 1, invalid_request, decide 1",
		socket(t, func(p *peer) {
			p.turn(1)
			p.expect("act", 1)
			p.close(websocket.StatusMessageTooBig)
		}),
		socket(t, func(p *peer) {
			p.turn(1)
			p.expect("act", 1)
			p.close(websocket.StatusNormalClosure)
		}))
}

func TestASeatThatLetATurnRunOutAsksToComeBack(t *testing.T) {
	asked := make(chan struct{})
	d := &recordingPlayer{passes: true, think: func(context.Context) error {
		close(asked)
		return nil
	}}
	err := d.plays(t, "decide 1, see 2", socket(t, func(p *peer) {
		p.turn(1)
		<-asked
		p.send(`{"type":"observation","version":2,"result":{}}`)
		p.expect("observe", 0)
		p.close(websocket.StatusNormalClosure)
	}))
	if err != nil {
		t.Error(err)
	}
}

func TestAResultIsShownOnce(t *testing.T) {
	result := func(code websocket.StatusCode) http.HandlerFunc {
		return socket(t, func(p *peer) {
			p.send(`{"type":"observation","version":4,"result":{"net":[1,-1]}}`)
			p.close(code)
		})
	}
	playsToTheEnd(t, "see 4", result(websocket.StatusServiceRestart), result(websocket.StatusNormalClosure))
}

func TestPingsAreAnsweredAndPastTurnsSkippedWhileThePlayerThinks(t *testing.T) {
	thinking := make(chan struct{}, 3)
	pinged := make(chan struct{})
	d := &recordingPlayer{think: func(context.Context) error {
		thinking <- struct{}{}
		<-pinged
		return nil
	}}
	err := d.plays(t, "decide 1, version_conflict, decide 9", socket(t, func(p *peer) {
		p.turn(1)
		<-thinking
		p.turn(5)
		p.turn(9)
		go func() {
			if err := p.conn.Ping(t.Context()); err != nil {
				t.Error(err)
			}
			close(pinged)
		}()
		p.reject(p.expect("act", 1), problem.New(problem.VersionConflict, "old"))
		p.expect("observe", 0)
		p.turn(9)
		p.expect("act", 9)
		p.close(websocket.StatusNormalClosure)
	}))
	if err != nil {
		t.Error(err)
	}
}

func TestPlayStopsWhenToldTo(t *testing.T) {
	t.Run("replaced while thinking", func(t *testing.T) {
		thinking := make(chan struct{})
		d := &recordingPlayer{think: func(ctx context.Context) error {
			close(thinking)
			<-ctx.Done()
			return ctx.Err()
		}}
		err := d.plays(t, "decide 1", socket(t, func(p *peer) {
			p.turn(1)
			<-thinking
			p.close(4000)
		}))
		if closure, _ := errors.AsType[wire.Closure](err); closure.Code != 4000 {
			t.Errorf("got %v", err)
		}
	})
	t.Run("forbidden to act", func(t *testing.T) {
		err := new(recordingPlayer).plays(t, "decide 1", socket(t, func(p *peer) {
			p.turn(1)
			p.reject(p.expect("act", 1), problem.New(problem.Forbidden, "no"))
			_, _, _ = p.conn.Read(context.Background())
		}))
		if !problem.Is(err, problem.Forbidden) {
			t.Errorf("got %v", err)
		}
	})
	t.Run("refused on reconnecting", func(t *testing.T) {
		err := new(recordingPlayer).plays(t, "", socket(t, func(*peer) {}), refuse(problem.New(problem.Unauthenticated, "no")))
		if !problem.Is(err, problem.Unauthenticated) {
			t.Errorf("got %v", err)
		}
	})
}
