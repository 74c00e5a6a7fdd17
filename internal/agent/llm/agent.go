// Package llm owns the agent that asks a language model for its actions, at any endpoint
// of OpenAI's chat API. It is a program on stdin and stdout, like a user's own. It never
// acts in the model's name, never sleeps, and knows no server: its caller keeps the clock.
package llm

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
)

const (
	// tablesAtOnce is how many calls one process offers to have in flight.
	tablesAtOnce = 64
	// processHands is how long a process asks to live. It learns nothing from hand to hand, and short lives let a gate stop early.
	processHands = 100
	// callsPerTurn is an answer and the two repairs that a match allows.
	callsPerTurn = 3
	// turnSlack is the part of a turn that is not spent in calls.
	turnSlack = 10 * time.Second
	// maxLineBytes is far more than any Observation takes.
	maxLineBytes = 16 << 20
)

// Agent plays for one model.
type Agent struct {
	config   Config
	endpoint *endpoint
	cache    cache

	printing sync.Mutex
}

// New checks a Config. It makes no call.
func New(config Config) (*Agent, error) {
	e, err := newEndpoint(config)
	if err != nil {
		return nil, err
	}
	c, err := openCache(config.CacheDir)
	if err != nil {
		return nil, err
	}
	return &Agent{config: config, endpoint: e, cache: c}, nil
}

// input is a line that the agent reads: an Observation, or the rejection of its last action.
type input struct {
	Type        string            `json:"type"`
	Table       json.RawMessage   `json:"table"`
	Game        string            `json:"game"` // only in a Session
	Hand        *int64            `json:"hand"`
	Legal       []json.RawMessage `json:"legal"`
	Result      json.RawMessage   `json:"result"`
	Text        string            `json:"text"`
	RemainingMS int64             `json:"remaining_ms"`
	Error       *problem.Error    `json:"error"`

	line     []byte
	received time.Time
}

// output is a line that the agent prints. Its Type is that of an action, of a mistake, or of one of the lines below.
type output struct {
	attempt.Action
	Detail       string          `json:"detail,omitempty"`
	RetryAfterMS int64           `json:"retry_after_ms,omitempty"`
	Table        json.RawMessage `json:"table,omitempty"`
	Usage        *usage          `json:"usage,omitempty"`
	Note         *note           `json:"note,omitempty"`
}

// The lines that are no decision.
const (
	typeUnavailable = "unavailable"
	typeForfeit     = "forfeit"
)

// Play answers the turns on in until it ends or ctx does. The turns of different tables
// are answered side by side, and each answer names its table, so a slow call holds up no other.
func (a *Agent) Play(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	turnTime := callsPerTurn*a.config.Timeout + turnSlack
	err := a.print(out, map[string]any{
		"type": "hello", "tables": tablesAtOnce, "process_hands": processHands, "turn_ms": turnTime.Milliseconds(),
		"text": true, "priced": a.config.Price != nil,
	})
	if err != nil {
		return err
	}
	// A read of stdin cannot be interrupted, so it has a goroutine of its own.
	ended := make(chan error, 1)
	go func() {
		ended <- a.serve(ctx, in, func(o output) {
			if err := a.print(out, o); err != nil {
				cancel(err)
			}
		})
	}()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// serve gives each line to its table, and returns once every turn has been answered.
func (a *Agent) serve(ctx context.Context, in io.Reader, answer func(output)) error {
	var working sync.WaitGroup
	defer working.Wait()
	tables := map[string]*table{}
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLineBytes)
	for lines.Scan() {
		m := &input{line: bytes.Clone(bytes.TrimSpace(lines.Bytes())), received: time.Now()}
		if len(m.line) == 0 {
			continue
		}
		if err := json.Unmarshal(m.line, m); err != nil {
			return fmt.Errorf("%.60q is not an Observation; cardroom llm is a program to name in cardroom play, match or compare", m.line)
		}
		t := tables[string(m.Table)]
		if t == nil {
			t = &table{agent: a}
			tables[string(m.Table)] = t
		}
		// A table takes its lines in order, so each waits for the one before it.
		previous := t.lastLineDone
		done := make(chan struct{})
		t.lastLineDone = done
		working.Go(func() {
			defer close(done)
			if previous != nil {
				<-previous
			}
			o, isTurn := t.handle(ctx, m)
			if isTurn && ctx.Err() == nil {
				o.Table = m.Table
				answer(o)
			}
		})
	}
	return lines.Err()
}

func (a *Agent) print(out io.Writer, line any) error {
	a.printing.Lock()
	defer a.printing.Unlock()
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false) // People read the transcript, which is full of <think>.
	return encoder.Encode(line)
}
