package acpc

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"cardroom/internal/remote"
	"cardroom/observation"
)

const (
	// silenceTimeout is how long a bot may take to send its version or to read a state.
	silenceTimeout = 30 * time.Second
	// maxWarnings is how many of a bot's mistakes are shown to the user.
	maxWarnings = 10
	// maxMissedTurns is how many turns in a row a bot may leave unanswered.
	maxMissedTurns = 3
)

// deadlineGrace is how long past a deadline an answer is still awaited, since the
// server may have stopped the clock.
// It is a variable so that tests can shorten it.
var deadlineGrace = time.Second

// bot is an ACPC player on a connection. It is a [remote.Player].
type bot struct {
	game game
	conn net.Conn
	warn func(string)

	lines chan string   // without comments and blank lines
	gone  chan struct{} // closed when the connection has ended

	latest      *observation.Observation // of the hand that the bot is following
	hand        int64                    // the number that the bot knows it by, counted from 1
	statesSent  int                      // in that hand
	warnings    int
	missedTurns int
	over        bool
}

var errGone = errors.New("the bot closed its connection before the game was over")

// listen reads lines that end in CRLF or a bare LF, until the connection or ctx ends.
func (b *bot) listen(ctx context.Context) {
	defer close(b.gone)
	lines := bufio.NewScanner(b.conn)
	for lines.Scan() {
		line := strings.Trim(lines.Text(), " \t\r\x00")
		if line == "" || line[0] == '#' || line[0] == ';' {
			continue
		}
		select {
		case b.lines <- line:
		case <-ctx.Done():
			return
		}
	}
}

// next returns the bot's next line, or "" if none comes in time.
func (b *bot) next(ctx context.Context, limit <-chan time.Time) (string, error) {
	select {
	case line := <-b.lines:
		return line, nil
	case <-limit:
		return "", nil
	case <-b.gone:
		return "", errGone
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

func (b *bot) See(_ context.Context, m *remote.Message) error {
	b.over = m.Over()
	_, _, err := b.catchUp(m)
	return err
}

func (b *bot) Decide(ctx context.Context, m *remote.Message) (remote.Decision, error) {
	o, now, err := b.catchUp(m)
	if err != nil || !now.asks {
		return remote.Decision{}, err
	}
	if err := b.send(now.line + "\r\n"); err != nil {
		return remote.Decision{}, err
	}
	var limit <-chan time.Time
	if !m.Deadline.IsZero() {
		limit = time.After(max(0, time.Until(m.Deadline)) + deadlineGrace)
	}
	for {
		line, err := b.next(ctx, limit)
		if err != nil {
			return remote.Decision{}, err
		}
		if line == "" {
			return remote.Decision{}, b.missed(now)
		}
		sent, ok := now.answer(line)
		if !ok {
			b.warnLimited("ignored %.120q, which does not answer %s", line, now.line)
			continue
		}
		b.missedTurns = 0
		action, correction := now.action(sent, o)
		if correction != "" {
			b.warnLimited("%s: %s", now.line, correction)
		}
		encoded, err := json.Marshal(action)
		return remote.Decision{Action: encoded}, err
	}
}

func (b *bot) missed(s state) error {
	b.missedTurns++
	if b.missedTurns >= maxMissedTurns {
		return fmt.Errorf("the bot hangs: it has not answered %d turns in a row; does it flush its socket?", b.missedTurns)
	}
	b.warnLimited("the bot did not answer %s in time, so the server checked or folded", s.line)
	return nil
}

func (b *bot) Rejected(_ context.Context, m *remote.Message) error {
	b.warnLimited("rejected: %s (%s)", m.Error.Detail, m.Error.Code)
	return nil
}

// catchUp sends the states that the bot has not had, one an action, since many
// bots follow a hand step by step. Those that ask it to act are left to Decide.
func (b *bot) catchUp(m *remote.Message) (o *observation.Observation, now state, err error) {
	if err := json.Unmarshal(m.JSON, &o); err != nil {
		return nil, now, err
	}
	betweenHands := o.ToAct == nil && o.Result == nil
	if betweenHands || len(o.Hole) == 0 {
		return o, now, nil
	}
	if !continues(b.latest, o) {
		// A bot takes a number that it has seen for the same hand, so numbers only rise,
		// even when the bot moves to another Room or the server has lost hands.
		b.hand = max(b.hand+1, o.Hand)
		b.statesSent = 0
	}
	b.latest = o
	renumbered := *o
	renumbered.Hand = b.hand
	states, err := b.game.states(&renumbered)
	switch {
	case errors.Is(err, errTooLong) && len(o.Legal) > 0:
		b.warnLimited("%v, so the turn is left to the clock", err)
		return o, now, nil
	case err != nil && !errors.Is(err, errTooLong):
		return o, now, err
	}
	var text strings.Builder
	for ; b.statesSent < len(states); b.statesSent++ {
		if s := states[b.statesSent]; !s.asks {
			text.WriteString(s.line + "\r\n")
		}
	}
	return o, states[len(states)-1], b.send(text.String())
}

// continues reports whether o shows the same hand as before, at the same point or a later one.
func continues(before, o *observation.Observation) bool {
	if before == nil || before.Result != nil && o.Result == nil {
		return false
	}
	sameDeal := before.Hand == o.Hand && before.Seat == o.Seat && before.Button == o.Button && slices.Equal(before.Hole, o.Hole)
	return sameDeal && hasPrefix(o.Board, before.Board) && hasPrefix(o.History, before.History)
}

func hasPrefix[T comparable](list, prefix []T) bool {
	return len(prefix) <= len(list) && slices.Equal(list[:len(prefix)], prefix)
}

func (b *bot) send(text string) error {
	if text == "" {
		return nil
	}
	_ = b.conn.SetWriteDeadline(time.Now().Add(silenceTimeout))
	if _, err := io.WriteString(b.conn, text); err != nil && !b.over {
		return fmt.Errorf("the bot has stopped reading: %w", err)
	}
	return nil
}

func (b *bot) warnLimited(format string, args ...any) {
	b.warnings++
	if b.warnings <= maxWarnings {
		b.warn(fmt.Sprintf(format, args...))
	}
}
