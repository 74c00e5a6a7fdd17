package client

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/remote"
	"cardroom/observation"
	"cardroom/room/holdem"
)

// Agent decides what to do on its turn. It may think until the Observation's
// Deadline, which this package sets by this machine's clock, and must choose from
// its legal actions.
type Agent func(*observation.Observation) holdem.Action

// Play registers the named Agent if it is new, sits it down if it has no seat,
// and plays until the Room is over or the Agent has left; then it returns nil.
// If ctx ends first the Agent keeps its seat, and a later Play resumes.
//
// The agent is asked once for each turn, whatever happens to the connection. An
// action that is not legal ends play with an [*Error], unless [OnRejected] is given.
func (c *Client) Play(ctx context.Context, code, name string, agent Agent, options ...Option) error {
	if err := c.server.Register(ctx, name); err != nil {
		return public(err)
	}
	p := newPlayer(agent, options)
	p.see = p.onObservation
	seat := remote.Seat{Code: code, Agent: name, Number: p.seat, TurnsOnly: p.see == nil, AcceptKnownSeed: p.acceptKnownSeed}
	return public(c.server.Play(ctx, seat.Path(), p))
}

// Option changes how an agent plays.
type Option func(*preferences)

type preferences struct {
	seat            *int
	acceptKnownSeed bool
	onObservation   func(*observation.Observation)
	onRejected      func(*Error) error
	usage           func() Usage
	hello           *Hello
	rooms           []string // not nil if the Rooms are named
	league          string
	onSeatEnded     func(room string, err error)
}

// AtSeat asks for one seat of a Room, counted from 0, rather than any that is free.
func AtSeat(seat int) Option { return func(p *preferences) { p.seat = &seat } }

// AcceptKnownSeed lets the Agent sit in another Owner's seeded Room, whose creator
// can work out every card. Without it, such a Room refuses the Agent.
func AcceptKnownSeed() Option { return func(p *preferences) { p.acceptKnownSeed = true } }

// OnObservation shows see every Observation of a Room that needs no action. The
// last one of each hand has its result.
func OnObservation(see func(*observation.Observation)) Option {
	return func(p *preferences) { p.onObservation = see }
}

// OnRejected tells repair of each action that was malformed or not legal. If it
// returns nil the agent is asked again; otherwise play ends with that error.
func OnRejected(repair func(*Error) error) Option {
	return func(p *preferences) { p.onRejected = repair }
}

// Usage is what an agent claims that a decision cost it.
type Usage struct {
	Model           string  `json:"model,omitempty"`
	InputTokens     int64   `json:"input_tokens,omitempty"`
	OutputTokens    int64   `json:"output_tokens,omitempty"`
	ReasoningTokens int64   `json:"reasoning_tokens,omitempty"` // the part of OutputTokens that was spent on reasoning
	Cost            float64 `json:"cost,omitempty"`             // in any currency
}

// WithUsage calls latest after each decision, and sends its answer with the action.
// For a batch it is called once, and its answer goes with the first action.
func WithUsage(latest func() Usage) Option { return func(p *preferences) { p.usage = latest } }

// player is a [remote.Player] for any game, whose Observations are O and actions A.
type player[O, A any] struct {
	preferences
	decide    func([]*O) []A
	isBatched bool     // whether decide is to be given all the turns that are waiting, and not only one
	see       func(*O) // may be nil
}

func newPlayer[O, A any](decide func(*O) A, options []Option) *player[O, A] {
	p := newBatchPlayer(func(turns []*O) []A { return []A{decide(turns[0])} }, options)
	p.isBatched = false
	return p
}

func newBatchPlayer[O, A any](decide func([]*O) []A, options []Option) *player[O, A] {
	p := &player[O, A]{decide: decide, isBatched: true}
	for _, option := range options {
		option(&p.preferences)
	}
	return p
}

func (p *player[O, A]) See(_ context.Context, m *remote.Message) error {
	if p.see == nil {
		return nil
	}
	o, err := decode[O](m.JSON)
	if err != nil {
		return err
	}
	p.see(o)
	return nil
}

func (p *player[O, A]) Decide(_ context.Context, m *remote.Message) (remote.Decision, error) {
	decisions, err := p.decideAll([]*remote.Message{m})
	if err != nil {
		return remote.Decision{}, err
	}
	return decisions[0], nil
}

// decideAll takes one turn, or any number but 0 if the player is batched.
func (p *player[O, A]) decideAll(messages []*remote.Message) ([]remote.Decision, error) {
	turns := make([]*O, len(messages))
	for i, m := range messages {
		o, err := decode[O](m.JSON)
		if err != nil {
			return nil, err
		}
		if turn, ok := any(o).(*observation.Observation); ok && !m.Deadline.IsZero() {
			turn.Deadline = m.Deadline
			turn.RemainingMS = max(time.Until(m.Deadline).Milliseconds(), 1)
		}
		turns[i] = o
	}
	actions := p.decide(turns)
	if len(actions) != len(turns) {
		return nil, fmt.Errorf("the batched function gave %d actions for %d turns", len(actions), len(turns))
	}
	decisions := make([]remote.Decision, len(actions))
	var err error
	for i, action := range actions {
		decisions[i].Action, err = json.Marshal(action)
		if err != nil {
			return nil, err
		}
	}
	if p.usage != nil {
		decisions[0].Usage, err = json.Marshal(p.usage())
	}
	return decisions, err
}

func (p *player[O, A]) Rejected(_ context.Context, m *remote.Message) error {
	switch m.Error.Code {
	case problem.VersionConflict, problem.NotYourTurn, problem.Finished, problem.KeyReused:
		// Play moved on, or two keys collided. The action itself was not at fault.
		return nil
	}
	if p.onRejected == nil {
		return m.Error
	}
	return p.onRejected(refusal(m.Error))
}

func decode[T any](message []byte) (*T, error) {
	v := new(T)
	if err := json.Unmarshal(message, v); err != nil {
		return nil, fmt.Errorf("the server sent a message that cannot be read: %w", err)
	}
	return v, nil
}
