package rooms

import (
	"context"
	"sync"
	"time"

	"cardroom/hub"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/web/internal/socket"
)

var frames = sync.Pool{New: func() any { return new([]byte) }}

// eventStream writes a spectator's events to their socket.
type eventStream struct {
	conn      *socket.Conn
	spectator *hub.Spectator
	work      *share.Queue
	party     share.Party
}

// run returns why the stream ended.
func (s eventStream) run(ctx context.Context) error {
	for {
		send := s.sendNext
		if s.spectator.CatchingUp() {
			send = s.catchUp
		}
		if err := send(ctx); err != nil {
			return err
		}
	}
}

// catchUp sends old events as bulk work, like an export. The socket is open
// already, so where a call would be refused it only waits, and returns to try again.
func (s eventStream) catchUp(ctx context.Context) error {
	inTurn, turn, err := s.work.Begin(ctx, s.party, func(error) { go s.conn.Close(wire.TooSlow) })
	if problem.Is(err, problem.RateLimited) {
		time.Sleep(time.Duration(problem.From(err).RetryAfterMS) * time.Millisecond)
		return ctx.Err()
	}
	if err != nil {
		return err
	}
	defer turn.End()
	for s.spectator.CatchingUp() {
		if err := share.Yield(inTurn); err != nil {
			return err
		}
		if err := s.sendNext(inTurn); err != nil {
			return err
		}
	}
	return nil
}

func (s eventStream) sendNext(ctx context.Context) error {
	events, err := s.spectator.Next()
	if err != nil {
		return err
	}
	if len(events) == 0 {
		share.PauseToReply(ctx)
		return sendSnapshot(s.conn, s.spectator)
	}
	frame := frames.Get().(*[]byte)
	defer frames.Put(frame)
	*frame = append((*frame)[:0], `{"type":"events","events":[`...)
	*frame = append(*frame, events...)
	*frame = append(*frame, `],"mark":"`...)
	*frame = s.spectator.AppendMark(*frame)
	*frame = append(*frame, `"}`...)
	share.PauseToReply(ctx)
	return s.conn.Write(*frame)
}
