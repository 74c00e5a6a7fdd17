package client

import (
	"bufio"
	"context"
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
	actions, err := takeStdout()
	if err != nil {
		return fmt.Errorf("keep stdout for actions: %w", err)
	}
	defer actions.Close()
	// This ends any line that the program left unfinished while it loaded.
	if _, err := fmt.Fprintln(actions); err != nil {
		return err
	}
	p := newPlayer(agent, options)
	p.see, _ = any(p.onObservation).(func(*O)) // nil for a game other than Hold'em
	if p.onRejected == nil {
		p.onRejected = func(*Error) error { return nil }
	}
	lines := bufio.NewReader(os.Stdin)
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := answerLine(p, line, actions); err != nil {
			return err
		}
	}
}

func answerLine(p remote.Player, line []byte, actions io.Writer) error {
	ctx := context.Background()
	m, err := remote.ParseMessage(line)
	switch {
	case err != nil:
		return err
	case m.Type == "rejected" && m.Error != nil:
		return p.Rejected(ctx, m)
	case m.Type != "observation":
		return nil
	case len(m.Legal) == 0:
		return p.See(ctx, m)
	}
	d, err := p.Decide(ctx, m)
	if err != nil {
		return err
	}
	if d.Usage != nil {
		d.Action = fmt.Appendf(nil, `{"action":%s,"usage":%s}`, d.Action, d.Usage)
	}
	_, err = fmt.Fprintf(actions, "%s\n", d.Action)
	return err
}
