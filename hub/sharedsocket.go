package hub

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

const (
	// maxSilence is the longest that a shared socket sends nothing, so that its client can tell a silent server from a quiet one.
	maxSilence = 2 * time.Second
	// queuedBytesPerSeat is how much further a shared socket may fall behind for each of its seats.
	queuedBytesPerSeat = 64 << 10
	// maxWaitingStrays bounds the Attempts that name no seat of a socket, and are waiting to be stored.
	maxWaitingStrays = 256
)

// SharedOptions say which seats a shared socket carries, and what they are sent.
type SharedOptions struct {
	Link LinkOptions // for every seat; a sit message adds where to sit
	// AskedOnly keeps the socket to the seats that its client names.
	AskedOnly bool
	// League, if set, is the code of the one league whose seats the socket finds.
	League string
	// Find looks up a code that the client has sent, which may be a guess.
	Find func(ctx context.Context, code string) (*Room, error)
}

// SharedSocket is the hubs' end of a socket that carries many seats of one Agent.
// One goroutine may call Send and then Close, while another calls Receive.
type SharedSocket struct {
	out      *sendQueue
	node     *Node
	caller   owner.Caller
	agent    owner.Agent
	options  SharedOptions
	openedAt int64 // by Postgres's clock, which all nodes share
	life     context.Context
	endLife  context.CancelFunc

	silence    *time.Timer
	strays     backlog        // Attempts that name no seat here
	finding    backlog        // looking up the seats that the server has found
	firstSeats sync.WaitGroup // done once those that the Agent had at the start are among seats
	attaching  chan struct{}  // has an item for each attach that began a moment ago

	mu    sync.Mutex
	seats map[string]*attachment // by code
	// seen has the seats that need no finding, with when each was last known to be held. It is nil under AskedOnly.
	seen map[string]time.Time
}

// OpenShared returns a shared socket of an Agent's. It keeps ctx's values, but does not end with it.
func (n *Node) OpenShared(ctx context.Context, caller owner.Caller, name string, o SharedOptions) (*SharedSocket, error) {
	agent, err := n.ownAgent(ctx, caller, name)
	if err != nil {
		return nil, err
	}
	openedAt, err := n.journal.Now(ctx)
	if err != nil {
		return nil, err
	}
	s := &SharedSocket{
		out: newSendQueue(), node: n, caller: caller, agent: agent, options: o, openedAt: openedAt,
		attaching: make(chan struct{}, maxAttaching), seats: map[string]*attachment{},
	}
	s.life, s.endLife = context.WithCancel(context.WithoutCancel(ctx))
	s.silence = time.AfterFunc(maxSilence, s.out.askForWrite)
	if o.AskedOnly {
		return s, nil
	}
	if err := s.startFinding(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Receive waits for the next messages to the Agent, which are valid until the next Receive. After the last
// message it returns why the socket must end. It returns none if the socket has been silent for too long.
func (s *SharedSocket) Receive() ([][]byte, error) {
	s.silence.Reset(min(maxSilence, 2*s.node.timing.Heartbeat))
	return s.out.Receive()
}

// Send passes on a frame of messages from the Agent. It never waits for a Room, and does not keep the bytes.
func (s *SharedSocket) Send(frame []byte, binary bool) {
	now := time.Now()
	messages, err := attempt.SplitFrame(frame, binary)
	if err != nil {
		s.refuseStray("", attempt.Unreadable(frame, err))
		return
	}
	for message := range messages {
		s.sendMessage(message, now)
	}
}

func (s *SharedSocket) sendMessage(message []byte, now time.Time) {
	limits := &s.node.limits
	m := attempt.ReadAddressed(message, limits.Nesting, limits.MessageBytes)
	if m.Type == attempt.TypeSit {
		s.sit(canonical(m.Room), message)
		return
	}
	a, reopening := s.seatIn(m.Room)
	if a == nil {
		s.firstSeats.Wait() // A client may act as soon as it has connected.
		a, reopening = s.seatIn(canonical(m.Room))
	}
	switch {
	case a == nil && m.Type == attempt.TypeAct:
		s.refuseStray(canonical(m.Room), m.Submission)
	case a == nil:
		s.reject(canonical(m.Room), attempt.Outcome{Err: errNotCarried()})
	case reopening && m.Type == attempt.TypeTimeOut:
		// The client will be asked about the turn again, if that is still there.
	case reopening && m.Type == attempt.TypeAct:
		// It may have been decided on what the Record has lost, which only the next Observation can show.
		s.reject(a.code, m.Rejected(problem.New(problem.Unavailable,
			"this seat is being attached again; wait for seat_opened, and go on from the Observation after it")))
	case !a.send(seatMessage{op: op(m.Type), submission: m.Submission, at: now}):
		s.reject(a.code, m.Rejected(errBacklogFull()))
	}
}

func (s *SharedSocket) seatIn(code string) (_ *attachment, reopening bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	a := s.seats[code]
	return a, a != nil && a.reopening
}

// sit takes a sit message.
func (s *SharedSocket) sit(code string, message []byte) {
	var asked attempt.Sit
	err := wire.Decode(message, s.node.limits.Nesting, &asked)
	s.mu.Lock()
	defer s.mu.Unlock()
	carried := s.seats[code]
	switch {
	case err != nil && carried == nil:
		s.sendEnded(openingOf(code), attempt.Refused, problem.From(err))
	case err != nil:
		s.reject(code, attempt.Outcome{Err: problem.From(err)})
	case carried != nil && carried.length() >= maxBacklog:
		s.reject(code, attempt.Outcome{Err: errBacklogFull()})
	default:
		options := s.options.Link
		options.Seat = asked.Seat
		options.Resume = asked.Sit != nil && !*asked.Sit
		options.Rejoin = asked.Rejoin
		options.AcceptKnownSeed = asked.AcceptKnownSeed
		s.attach(code, &attachment{options: options, claim: claim{Socket: s.openedAt}, find: s.options.Find, announced: true})
	}
}

// refuseStray rejects an Attempt that names no seat of this socket, and keeps it among its Owner's strays.
func (s *SharedSocket) refuseStray(code string, submission attempt.Submission) {
	if s.strays.length() >= maxWaitingStrays {
		s.reject(code, submission.Rejected(errBacklogFull()))
		return
	}
	target := "a shared socket of Agent " + s.agent.Name
	if _, isCode := wire.ParseRoomCode(code); isCode {
		target = "Room " + code + ", Agent " + s.agent.Name
	}
	s.strays.add(func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(s.life), s.node.timing.PostgresTimeout)
		defer cancel()
		s.reject(code, s.node.strays.Refuse(ctx, s.caller.Owner, target, submission, errNotCarried()))
	})
}

func (s *SharedSocket) reject(code string, outcome attempt.Outcome) {
	opening := ""
	if code != "" {
		opening = openingOf(code)
	}
	s.out.push(opening, encodeOutcome(outcome))
}

func (s *SharedSocket) sendEnded(opening string, why wire.Closure, refusal *problem.Error) {
	s.out.push(opening, encodeMessage(attempt.SeatEnded{Type: "seat_ended", Code: why.Code, Reason: why.Reason, Error: refusal}))
}

// Close says that the socket is gone. The Agent keeps its seats.
func (s *SharedSocket) Close() {
	s.out.end(wire.Trouble)
	s.endLife()
	s.silence.Stop()
	s.node.sharedSockets.remove(s)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, a := range s.seats {
		a.remove()
	}
}

// canonical returns a Room's code as the server writes it. Anything else is only cut short, so that it can be sent back.
func canonical(typed string) string {
	if code, ok := wire.ParseRoomCode(typed); ok {
		return code
	}
	return fmt.Sprintf("%.40s", typed)
}

// openingOf returns the start of every message about a Room.
func openingOf(code string) string { return `{"room":` + string(encodeMessage(code)) + `,` }

func encodeMessage(message any) []byte {
	encoded, _ := json.Marshal(message) // It holds only strings and numbers, so this cannot fail.
	return encoded
}

func errNotCarried() *problem.Error {
	return problem.New(problem.Forbidden, "this socket carries no seat in that Room; send sit first")
}

func errBacklogFull() *problem.Error {
	return problem.New(problem.Unavailable, "too many of your messages are waiting for the server; repeat this one shortly")
}
