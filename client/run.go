package client

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"cardroom/internal/remote"
)

// Run plays for the command that started this program: `cardroom play`, `match`
// or `compare`. It takes the same agent as [Client.Play] and [PlaySession], and
// returns nil when the command closes stdin. From the call on, whatever the
// program prints goes to stderr.
//
// After an action that is not legal the agent is asked again, as often as the
// command allows. The command also chooses the seat.
func Run[O, A any](agent func(*O) A, options ...Option) error {
	return newPlayer(agent, options).run()
}

// RunBatch is [Run] for an agent that is given all the turns that are waiting, and
// returns their actions in the same order. Ask for many tables with [WithHello].
func RunBatch[O, A any](agent func([]*O) []A, options ...Option) error {
	return newBatchPlayer(agent, options).run()
}

// Hello is what a program can take and needs. The flags of the command that started it win.
type Hello struct {
	Tables       int   `json:"tables,omitempty"`        // how many tables this process can play at once
	TurnMS       int64 `json:"turn_ms,omitempty"`       // the time that a turn needs
	ProcessHands int64 `json:"process_hands,omitempty"` // how many hands of a match the process should live for
	Text         bool  `json:"text,omitempty"`          // adds the member "text", for an Observation type that has one
	Priced       bool  `json:"priced,omitempty"`        // says that every [Usage] has a Cost
}

// WithHello makes [Run] and [RunBatch] tell the command what the program can take and needs.
func WithHello(hello Hello) Option { return func(p *preferences) { p.hello = &hello } }

func (p *player[O, A]) run() error {
	actions, err := takeStdout()
	if err != nil {
		return fmt.Errorf("keep stdout for actions: %w", err)
	}
	defer actions.Close()
	// This ends any line that the program left unfinished while it loaded.
	if _, err := fmt.Fprintln(actions); err != nil {
		return err
	}
	if p.hello != nil {
		line := struct {
			Type string `json:"type"`
			Hello
		}{"hello", *p.hello}
		if err := json.NewEncoder(actions).Encode(line); err != nil {
			return err
		}
	}
	p.see, _ = any(p.onObservation).(func(*O)) // nil for a game other than Hold'em
	if p.onRejected == nil {
		p.onRejected = func(*Error) error { return nil }
	}
	return p.answerLines(bufio.NewReaderSize(os.Stdin, 1<<16), actions)
}

func (p *player[O, A]) answerLines(lines *bufio.Reader, actions io.Writer) error {
	var due []*remote.Message
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		m, err := remote.ParseMessage(line)
		switch {
		case err != nil:
		case m.Type == "rejected" && m.Error != nil:
			err = p.Rejected(context.Background(), m)
		case m.Type == "observation" && len(m.Legal) == 0:
			err = p.See(context.Background(), m)
		case m.Type == "observation":
			due = append(due, m)
		}
		if err != nil {
			return err
		}
		// Outside a batch, an answer that was held back would be charged for the time of the next one.
		if len(due) == 0 || p.isBatched && lines.Buffered() > 0 {
			continue
		}
		if err := p.printAnswers(due, actions); err != nil {
			return err
		}
		due = due[:0]
	}
}

func (p *player[O, A]) printAnswers(turns []*remote.Message, actions io.Writer) error {
	decisions, err := p.decideAll(turns)
	if err != nil {
		return err
	}
	var lines []byte
	for i, d := range decisions {
		lines = appendAnswer(lines, d, turns[i].Table)
	}
	_, err = actions.Write(lines)
	return err
}

// appendAnswer names the table, if there is one, so that the command can play the action without waiting for the others.
func appendAnswer(lines []byte, d remote.Decision, table string) []byte {
	if d.Usage == nil && table == "" {
		return fmt.Appendf(lines, "%s\n", d.Action)
	}
	line, _ := json.Marshal(struct { // its members are valid JSON already
		Action json.RawMessage `json:"action"`
		Usage  json.RawMessage `json:"usage,omitempty"`
		Table  string          `json:"table,omitempty"`
	}{d.Action, d.Usage, table})
	return fmt.Appendf(lines, "%s\n", line)
}
