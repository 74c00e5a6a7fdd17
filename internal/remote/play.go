package remote

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/coder/websocket"

	"cardroom/internal/contract/problem"
)

// Player is whoever decides for a seat. Its methods are called one at a time,
// and an error from any of them ends play.
type Player interface {
	// See takes an Observation that needs no action. No result is shown twice.
	See(ctx context.Context, observation *Message) error
	// Decide answers an Observation that has legal actions. It is asked again
	// about the same version only after Rejected, on a new socket if it gave no
	// action, or if the server has lost the action.
	Decide(ctx context.Context, observation *Message) (Decision, error)
	// Rejected takes a rejection that repeating the request would not cure.
	// A fresh Observation follows.
	Rejected(ctx context.Context, rejection *Message) error
}

// Decision is what to submit. Action and Usage are valid JSON, and are sent as they are.
type Decision struct {
	Action []byte // nil leaves the turn to the clock
	Usage  []byte // optional
	// TimeOut gives the turn up at once, as a time-out and not as an Attempt.
	// If the socket drops before that has taken effect, the Player is asked again.
	TimeOut bool
}

// Seat names a seat in a Room, and says what it wants to be sent.
type Seat struct {
	Code      string
	Agent     string
	Number    *int // nil for any free seat
	TurnsOnly bool // only the seat's turns and the ends of hands
	Text      bool // each Observation also in words
	// AcceptKnownSeed allows a seat in another Owner's seeded Room, whose creator can work out every card.
	AcceptKnownSeed bool
}

// Path is the path of the seat's socket.
func (s Seat) Path() string {
	query := url.Values{"agent": {s.Agent}}
	if s.Number != nil {
		query.Set("seat", strconv.Itoa(*s.Number))
	}
	if s.TurnsOnly {
		query.Set("updates", "turns")
	}
	if s.Text {
		query.Set("text", "true")
	}
	if s.AcceptKnownSeed {
		query.Set("accept_known_seed", "true")
	}
	return RoomPath(s.Code, "/play?"+query.Encode())
}

// Play runs a Player on the socket at path, a Room's or a Session's, through any
// number of reconnections. It returns nil once the game is over or the Agent has
// left, not_found if the game no longer exists, and a wire.Closure if the server
// forbade it to come back.
func (s *Server) Play(ctx context.Context, path string, player Player) error {
	own := &ownSocket{server: s, player: player, seat: newSeatState("")}
	game, query, _ := strings.Cut(path, "/play")
	inRoom := strings.HasPrefix(path, "/v1/rooms/")
	connected := false
	registeredAgain := false
	nextPath := func() string {
		if connected && inRoom {
			// An Agent that has left in the meantime stays away, but one whose seat the server has lost sits again.
			return path + "&sit=false&rejoin=true"
		}
		return path
	}
	for {
		err := s.reconnectLoop(ctx, nextPath, func(conn *connection) (bool, error) {
			connected = true
			registeredAgain = false
			return own.follow(ctx, conn)
		})
		if connected && problem.Is(err, problem.Finished) {
			return nil
		}
		if !connected || !problem.Is(err, problem.NotFound) {
			return err
		}
		if err := s.Do(ctx, http.MethodGet, game, nil, nil); err != nil {
			return explainGone(err)
		}
		if !inRoom || registeredAgain {
			return nil // the Agent has left
		}
		// The server may have lost the Agent along with its seat.
		values, _ := url.ParseQuery(strings.TrimPrefix(query, "?"))
		if err := s.Register(ctx, values.Get("agent")); err != nil {
			return err
		}
		registeredAgain = true
	}
}

// explainGone rewords not_found for a game that was there a moment ago, and so was not mistyped.
func explainGone(err error) error {
	if !problem.Is(err, problem.NotFound) {
		return err
	}
	return problem.New(problem.NotFound,
		"this Room or Session no longer exists: it was deleted, or the server lost it in a fail-over or a restore")
}

// ownSocket drives a seat that has a socket to itself, and whose Player may block.
type ownSocket struct {
	server *Server
	player Player
	seat   *seatState
}

// follow plays on one socket until it ends.
func (o *ownSocket) follow(ctx context.Context, conn *connection) (delivered bool, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// The Player goes on deciding when the socket drops, but is stopped when it is closed for good.
	thinking, stopDeciding := context.WithCancel(ctx)
	in := &inbox{messages: make(chan *Message, 512)}
	go func() {
		in.fill(ctx, conn)
		if !isDrop(in.ended) {
			stopDeciding()
		}
	}()

	defer o.seat.detach()
	for m := range in.messages {
		delivered = true
		if err := o.react(ctx, m, o.seat.receive(m)); err != nil {
			return true, err
		}
		o.flush(conn)
		if o.seat.turn == nil || o.seat.turn.Version != in.newest.Load() {
			continue
		}
		err := o.decide(thinking)
		stopped := thinking.Err() != nil && errors.Is(err, context.Canceled)
		if err != nil && !stopped {
			return true, err
		}
		o.flush(conn)
	}
	if websocket.CloseStatus(in.ended) == websocket.StatusMessageTooBig && o.seat.unanswered != nil {
		m := o.seat.tooBig()
		if err := o.react(ctx, m, o.seat.receive(m)); err != nil {
			return true, err
		}
	}
	return delivered, in.ended
}

func (o *ownSocket) react(ctx context.Context, m *Message, r reaction) error {
	switch {
	case r.kind == Seen:
		return o.player.See(ctx, m)
	case r.kind == Rejected:
		return o.player.Rejected(ctx, m)
	case r.kind == Ended:
		return m.Error
	case r.retryAfter > 0:
		if err := o.server.pause(ctx, r.retryAfter, m.Error); err != nil {
			return err
		}
		o.seat.retry()
	}
	return nil
}

func (o *ownSocket) decide(ctx context.Context) error {
	turn := o.seat.takeTurn()
	if turn == nil {
		return nil
	}
	d, err := o.player.Decide(ctx, turn)
	if err != nil {
		d = Decision{}
	}
	o.seat.answer(turn, d)
	return err
}

func (o *ownSocket) flush(conn *connection) {
	for _, message := range o.seat.takeOutgoing() {
		conn.write(message)
	}
}

// inbox reads a socket ahead of its Player, so that the server's pings are answered while
// the Player thinks and a turn that has already passed can be told from a live one.
type inbox struct {
	messages chan *Message
	newest   atomic.Int64 // the version of the last Observation read
	ended    error        // why messages was closed; see classifyClose
}

// fill reads until the socket ends.
func (in *inbox) fill(ctx context.Context, conn *connection) {
	defer close(in.messages)
	for {
		data, err := conn.read()
		if err != nil {
			in.ended = classifyClose(err)
			return
		}
		m, err := ParseMessage(data)
		if err != nil {
			in.ended = err
			return
		}
		if m.Type == "observation" {
			in.newest.Store(m.Version)
		}
		select {
		case in.messages <- m:
		case <-ctx.Done():
		}
	}
}
