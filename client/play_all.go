package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"cardroom/internal/remote"
	"cardroom/observation"
	"cardroom/room/holdem"
)

// PlayAll plays many seats of the named Agent over one socket. The agent is asked
// about one turn at a time, on the caller's goroutine, and each Observation has
// the code of its Room.
//
// With [InRooms] it sits in those Rooms, and returns when all have ended. Otherwise it
// plays every seat that the Agent has or gains, until ctx ends. A Room that refuses the
// Agent ends all play, and so does an action that is not legal unless [OnRejected] is given.
// If a seat is lost later, the others play on: see [OnSeatEnded].
func (c *Client) PlayAll(ctx context.Context, name string, agent Agent, options ...Option) error {
	return c.playAll(ctx, name, newPlayer(agent, options))
}

// PlayAllBatch is [Client.PlayAll] for an agent that is given all the turns that
// are waiting, and returns their actions in the same order.
func (c *Client) PlayAllBatch(
	ctx context.Context, name string, agent func([]*observation.Observation) []holdem.Action, options ...Option,
) error {
	return c.playAll(ctx, name, newBatchPlayer(agent, options))
}

// InRooms makes [Client.PlayAll] sit in these Rooms, and play in no others.
func InRooms(codes ...string) Option {
	return func(p *preferences) { p.rooms = append([]string{}, codes...) }
}

// InLeague keeps [Client.PlayAll] to the seats in one league, which the Agent must have entered. It returns when the league has closed.
func InLeague(code string) Option { return func(p *preferences) { p.league = code } }

// OnSeatEnded tells ended of each seat of [Client.PlayAll] that ends, with what [Client.Play] would
// have returned for it. With [InRooms], PlayAll also returns the first such error once the rest have ended.
func OnSeatEnded(ended func(room string, err error)) Option {
	return func(p *preferences) { p.onSeatEnded = ended }
}

// frameBacklog is how many frames may wait while the agent thinks. The rest wait on the server's side.
const frameBacklog = 1024

func (c *Client) playAll(ctx context.Context, name string, p *player[observation.Observation, holdem.Action]) error {
	if p.rooms != nil && p.league != "" {
		return errors.New("give either InRooms or InLeague, since a league chooses its own Rooms")
	}
	if err := c.server.Register(ctx, name); err != nil {
		return public(err)
	}
	p.see = p.onObservation
	socket := c.server.Share(remote.SharedOptions{Agent: name, Asked: p.rooms != nil, League: p.league, TurnsOnly: p.see == nil})
	t := &tables{player: p, socket: socket, opened: map[string]bool{}}
	for _, code := range p.rooms {
		if socket.Sit(remote.Seat{Code: code, AcceptKnownSeed: p.acceptKnownSeed}) {
			t.unfinished++
		}
	}

	reading, stopReading := context.WithCancel(ctx)
	frames := make(chan []remote.Event, frameBacklog)
	var closed error
	go func() {
		defer close(frames)
		closed = socket.Run(reading, func(events []remote.Event) error {
			frames <- slices.Clone(events)
			return nil
		})
	}()
	defer func() {
		stopReading()
		for range frames {
		}
	}()

	for p.rooms == nil || t.unfinished > 0 {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if len(t.due) > 0 && len(frames) == 0 {
			if err := t.answer(); err != nil {
				return err
			}
			continue
		}
		events, open := <-frames
		if !open {
			return public(closed)
		}
		for _, event := range events {
			if err := t.receive(ctx, event); err != nil {
				return err
			}
		}
	}
	return t.firstLoss
}

// tables is the state of one call of [Client.PlayAll].
type tables struct {
	player *player[observation.Observation, holdem.Action]
	socket *remote.Shared

	opened     map[string]bool   // the Rooms whose seats were taken and have not ended
	due        []*remote.Message // the turns that wait for a decision, the longest first
	unfinished int               // how many of the named Rooms have not ended
	firstLoss  error
}

func (t *tables) receive(ctx context.Context, event remote.Event) error {
	switch event.Kind {
	case remote.Opened:
		t.opened[event.Room] = true
	case remote.Seen:
		return t.player.See(ctx, event.Message)
	case remote.Turn:
		t.due = append(t.due, event.Message)
	case remote.Rejected:
		return public(t.player.Rejected(ctx, event.Message))
	case remote.Ended:
		return t.end(event.Room, public(event.Err))
	}
	return nil
}

func (t *tables) end(room string, err error) error {
	var named error
	if err != nil {
		named = fmt.Errorf("in the Room %s: %w", room, err)
	}
	if err != nil && !t.opened[room] && t.player.rooms != nil {
		return named
	}
	delete(t.opened, room)
	t.unfinished--
	t.firstLoss = cmp.Or(t.firstLoss, named)
	if t.player.onSeatEnded != nil {
		t.player.onSeatEnded(room, err)
	}
	return nil
}

// answer decides the turn that has waited longest, or all of them for a batched agent. It skips those that have passed.
func (t *tables) answer() error {
	defer t.socket.Flush()
	var turns []*remote.Message
	for len(t.due) > 0 && (t.player.isBatched || len(turns) == 0) {
		turn := t.due[0]
		t.due = t.due[1:]
		if t.socket.Passed(turn) {
			t.socket.Answer(turn, remote.Decision{})
		} else {
			turns = append(turns, turn)
		}
	}
	if len(turns) == 0 {
		return nil
	}
	decisions, err := t.player.decideAll(turns)
	for i, decision := range decisions {
		t.socket.Answer(turns[i], decision)
	}
	return err
}
