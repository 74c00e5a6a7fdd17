package remote

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/coder/websocket"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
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
// left, not_found if the game no longer exists, and a [wire.Closure] if the server
// forbade it to come back.
func (s *Server) Play(ctx context.Context, path string, player Player) error {
	t := &seatState{server: s, player: player, decided: -1, resultSeen: -1}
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
		err := s.reconnectLoop(ctx, nextPath, func(conn *websocket.Conn) (bool, error) {
			connected = true
			registeredAgain = false
			return t.follow(ctx, conn)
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

// seatState is what a seat remembers from one socket to the next.
type seatState struct {
	server *Server
	player Player
	conn   *websocket.Conn

	latest      *Message // the newest Observation
	opening     bool     // whether this socket has yet to deliver an Observation
	turn        *Message // the newest Observation, if it still waits for a decision
	decided     int64    // the newest version decided and not rejected
	resultSeen  int64    // the version of the newest result shown
	leftToClock bool     // whether a turn of this hand was left to time out
	unanswered  *act     // sent, and neither accepted nor rejected yet
	delays      backoff
}

var observeMessage = []byte(`{"type":"observe"}`)

type act struct {
	key     string
	version int64
	message []byte
}

// follow plays on one socket until it ends.
func (t *seatState) follow(ctx context.Context, conn *websocket.Conn) (delivered bool, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// The Player goes on deciding when the socket drops, but is stopped when it is closed for good.
	thinking, stopDeciding := context.WithCancel(ctx)
	in := &inbox{messages: make(chan *Message, 512)}
	go func() {
		in.fill(ctx, conn)
		if _, dropped := errors.AsType[outage](in.ended); !dropped {
			stopDeciding()
		}
	}()

	t.conn = conn
	t.turn = nil
	t.opening = true
	for m := range in.messages {
		delivered = true
		if err := t.handle(ctx, m); err != nil {
			return true, err
		}
		if t.turn == nil || t.unanswered != nil || t.turn.Version != in.newest.Load() {
			continue
		}
		err := t.decide(thinking)
		stopped := thinking.Err() != nil && errors.Is(err, context.Canceled)
		if err != nil && !stopped {
			return true, err
		}
	}
	if websocket.CloseStatus(in.ended) == websocket.StatusMessageTooBig && t.unanswered != nil {
		if err := t.reject(ctx, tooBig(t.unanswered)); err != nil {
			return true, err
		}
	}
	return delivered, in.ended
}

func (t *seatState) handle(ctx context.Context, m *Message) error {
	// A rejection has no key if the server could not read that far.
	answers := t.unanswered != nil && (m.Key == t.unanswered.key || m.Key == "")
	switch {
	case m.Type == "observation":
		return t.observe(ctx, m)
	case m.Type == "accepted" && answers:
		t.unanswered = nil
		t.delays = backoff{}
	case m.Type != "rejected" || m.Error == nil:
		// Nothing else needs a response.
	case m.Error.Class == problem.ClassAuthorization:
		return m.Error
	case answers:
		return t.reject(ctx, m)
	}
	return nil
}

// wentBack reports whether the server has lost the position that it showed last.
func (t *seatState) wentBack(m *Message) bool {
	return t.latest != nil && m.Version <= t.latest.Version && wire.Position(m.JSON) != wire.Position(t.latest.JSON)
}

// resume runs on a socket's first Observation, since only that shows whether an earlier decision still applies.
func (t *seatState) resume(ctx context.Context) {
	t.opening = false
	if t.unanswered != nil {
		t.send(ctx, t.unanswered.message)
		return
	}
	// If the seat is to act, the server has no action for this turn, whatever it once accepted.
	t.decided = -1
}

func (t *seatState) observe(ctx context.Context, m *Message) error {
	if t.wentBack(m) {
		t.unanswered = nil
		t.decided = -1
		t.resultSeen = -1
	}
	t.latest = m
	if t.opening {
		t.resume(ctx)
	}
	t.turn = nil
	if len(m.Legal) > 0 {
		if m.Version > t.decided {
			t.turn = m
		}
		return nil
	}
	if m.Result != nil {
		if m.Version <= t.resultSeen {
			return nil
		}
		t.resultSeen = m.Version
		if t.leftToClock {
			// The time-out may have sat the seat out, and any message brings it back in.
			t.leftToClock = false
			t.send(ctx, observeMessage)
		}
	}
	return t.player.See(ctx, m)
}

func (t *seatState) decide(ctx context.Context) error {
	turn := t.turn
	t.turn = nil
	t.decided = turn.Version
	d, err := t.player.Decide(ctx, turn)
	if err == nil && d.TimeOut {
		t.decided-- // If the socket drops before the time-out takes effect, the Player is asked again.
		t.send(ctx, fmt.Appendf(nil, `{"type":"time_out","expected_version":%d}`, turn.Version))
		return nil
	}
	if err != nil || d.Action == nil {
		t.leftToClock = true
		return err
	}
	a := &act{key: newKey(), version: turn.Version}
	a.message = fmt.Appendf(nil, `{"type":"act","action":%s,"expected_version":%d,"idempotency_key":%q`, d.Action, a.version, a.key)
	if d.Usage != nil {
		a.message = fmt.Appendf(a.message, `,"usage":%s`, d.Usage)
	}
	a.message = append(a.message, '}')
	t.unanswered = a
	t.send(ctx, a.message)
	return nil
}

func (t *seatState) reject(ctx context.Context, m *Message) error {
	if wait, again := t.delays.after(m.Error); again {
		if err := t.server.pause(ctx, wait, m.Error); err != nil {
			return err
		}
		t.send(ctx, t.unanswered.message)
		return nil
	}
	t.decided = t.unanswered.version - 1
	t.unanswered = nil
	t.turn = nil
	t.delays = backoff{}
	if err := t.player.Rejected(ctx, m); err != nil {
		return err
	}
	t.send(ctx, observeMessage)
	return nil
}

// send ignores a failure: the inbox finds that out too, along with the reason.
func (t *seatState) send(ctx context.Context, message []byte) {
	_ = t.conn.Write(ctx, websocket.MessageText, message)
}

// tooBig stands in for the rejection of an act that made the server hang up.
func tooBig(a *act) *Message {
	m := &Message{Type: "rejected", Key: a.key}
	m.Error = problem.Invalid("the action came to %d bytes, more than the server takes", len(a.message))
	m.JSON, _ = json.Marshal(map[string]any{"type": m.Type, "idempotency_key": m.Key, "error": m.Error})
	return m
}

// newKey is short because the Record stores one with every action. 48 bits are
// plenty for a key that need only be unique to one Agent in one game.
func newKey() string {
	var bits [6]byte
	_, _ = rand.Read(bits[:])
	return base64.RawURLEncoding.EncodeToString(bits[:])
}
