package sessions

import (
	"context"
	"encoding/json"
	"sync"

	"cardroom/internal/base/share"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/session"
	"cardroom/web/internal/api"
	"cardroom/web/internal/socket"
)

// player is the socket of a Session's Agent.
type player struct {
	conn    *socket.Conn
	grammar attempt.Grammar
	nesting int
	render  func([]byte) []byte
	acks    bool

	mu     sync.Mutex // held from a call on the Socket until its answer is written
	socket *session.Socket
}

func (s routes) play(c *api.Call) error {
	acks, err := c.OneOf("acks", "all", "none")
	if err != nil {
		return err
	}
	p := &player{nesting: s.router.Limits.Nesting, acks: acks == "all"}
	p.render, err = renderer(c)
	if err != nil {
		return err
	}
	p.socket, err = s.sessions.NewSocket(c.Context(), c.Caller, c.Path("id"))
	if err != nil {
		return err
	}
	if refusal := s.router.Quota.Check(c.Caller.Owner); refusal != nil {
		return refusal
	}
	p.grammar, err = s.sessions.Grammar(c.Context(), c.Path("id"))
	if err != nil {
		return err
	}
	p.conn, err = s.sockets.Admit(c)
	if err != nil {
		return err
	}
	if p.conn.Upgrade(c) {
		ctx := share.For(context.Background(), c.Party())
		go func() { p.conn.Close(p.serve(ctx)) }()
	}
	return nil
}

// serve answers messages until the socket must close, and returns why.
func (p *player) serve(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if err := p.socket.Attach(ctx); err != nil {
		return err
	}
	defer p.socket.Detach()
	if err := p.show(ctx, p.socket.Observe); err != nil {
		return err
	}
	go p.follow(ctx)
	for {
		message, binary, err := p.conn.Read()
		if err != nil {
			return err
		}
		kind, sub := attempt.ReadMessage(message, binary, p.grammar, p.nesting)
		switch kind {
		case attempt.TypeObserve:
			err = p.show(ctx, p.socket.Observe)
		case attempt.TypeLeave:
			err = p.show(ctx, p.socket.Leave)
		default:
			err = p.act(ctx, sub)
		}
		if err != nil {
			return err
		}
	}
}

// follow passes on what happens to the Session other than through this socket.
func (p *player) follow(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-p.socket.Changed():
		}
		if err := p.show(ctx, p.socket.CatchUp); err != nil {
			if ctx.Err() == nil {
				p.conn.Close(err)
			}
			return
		}
	}
}

func (p *player) show(ctx context.Context, look func(context.Context) (session.Snapshot, error)) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	snapshot, err := look(ctx)
	if err != nil {
		return err
	}
	return p.send(snapshot)
}

func (p *player) act(ctx context.Context, sub attempt.Submission) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	outcome, next := p.socket.Act(ctx, sub)
	if outcome.Err != nil && outcome.Err.Code == problem.LimitReached {
		// An Agent would take a rejection for its own mistake, and try again for ever. Its reconnection is told why.
		return wire.NoStorage
	}
	if outcome.Moved() && !p.acks {
		return p.send(next)
	}
	answer, err := json.Marshal(outcome.Message())
	if err != nil {
		return err
	}
	return p.send(next, answer)
}

// send writes any messages, and then the Observation if there is one.
func (p *player) send(snapshot session.Snapshot, messages ...[]byte) error {
	if snapshot.JSON != nil {
		messages = append(messages, p.render(snapshot.JSON))
	}
	if len(messages) == 0 {
		return nil
	}
	if err := p.conn.Write(messages...); err != nil || !snapshot.Final {
		return err
	}
	return wire.Finished
}
