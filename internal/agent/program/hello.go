package program

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"cardroom/internal/contract/wire"
)

// MaxTables is the most tables that one process is given.
const MaxTables = 1000

// Hello is what a program's optional first line asks for. A member that it left out is zero.
type Hello struct {
	Tables       int   `json:"tables"`        // how many it can play at once
	TurnMS       int64 `json:"turn_ms"`       // the time that it needs for a turn
	ProcessHands int64 `json:"process_hands"` // how many hands one process should play
	Text         bool  `json:"text"`          // whether it wants each Observation in words too
	Priced       *bool `json:"priced"`        // whether its usage has a cost; nil if it does not say
}

func isHello(line []byte) bool {
	if !bytes.Contains(line, []byte(`"hello"`)) {
		return false
	}
	var message struct{ Type string }
	return json.Unmarshal(line, &message) == nil && message.Type == "hello"
}

func parseHello(line []byte) (Hello, error) {
	var h Hello
	err := json.Unmarshal(line, &h)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return Hello{}, fmt.Errorf("in the program's hello line, %s is a JSON %s; it must be of type %s", wrong.Field, wrong.Value, wrong.Type)
	}
	err = cmp.Or(err, wire.CheckRange("tables", int64(cmp.Or(h.Tables, 1)), 1, wire.MaxInteger),
		wire.CheckRange("process_hands", cmp.Or(h.ProcessHands, 1), 1, wire.MaxInteger))
	if err == nil && h.TurnMS != 0 {
		err = wire.CheckTurnMS(h.TurnMS)
	}
	if err != nil {
		return Hello{}, fmt.Errorf("in the program's hello line, %w", err)
	}
	h.Tables = min(h.Tables, MaxTables)
	return h, nil
}

// noteHello keeps the first hello line.
func (p *Program) noteHello(line []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.greeted {
		p.greeted = true
		p.hello, p.helloErr = parseHello(line)
	}
}

// Hello returns what the program has asked for so far, or what is wrong with its hello line.
func (p *Program) Hello() (Hello, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.hello, p.helloErr
}

// AwaitLoading returns once a program that has just started is reading its stdin, or after the timeout.
// Its hello line has been printed by then, so even its first Observation can be as that asks.
// Whatever else it has printed is dropped.
func (p *Program) AwaitLoading(ctx context.Context, timeout time.Duration) (Hello, error) {
	// Every line begins with a brace, so that one byte can go ahead of the first.
	if err := p.stdin.write(ctx, []byte("{"), timeout); err != nil {
		return Hello{}, err
	}
	p.braceSent.Store(true)
	started := time.Now()
	var pause growingPause
	for p.stdin.unread() && time.Since(started) < timeout {
		_, err := p.stdout.next(ctx, pause.end())
		switch {
		case errors.Is(err, io.EOF):
			return Hello{}, p.endOfOutput()
		case ctx.Err() != nil:
			return Hello{}, context.Cause(ctx)
		case time.Since(started) > firstHintDelay:
			p.warnOnce("play waits until the program has loaded, and reads its stdin")
		}
	}
	p.stdout.takeAll()
	return p.Hello()
}
