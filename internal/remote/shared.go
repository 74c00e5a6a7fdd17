package remote

import (
	"context"
	"encoding/json"
	"net/url"
	"sync"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// frameBytes is the size at which queued messages go on in another frame. It is
// well within what a server takes, and holds more than a hundred actions.
const frameBytes = 16000

// SharedOptions say which of an Agent's seats a [Shared] carries, and what they are sent.
type SharedOptions struct {
	Agent string
	// Asked keeps to the seats given to [Shared.Sit]. Otherwise the socket also
	// carries every seat that the Agent has or gains, except in matches.
	Asked     bool
	League    string // if set, only the seats in that league's Rooms
	TurnsOnly bool   // only each seat's turns and the ends of hands
	Text      bool   // each Observation also in words
}

func (o SharedOptions) path() string {
	query := url.Values{"agent": {o.Agent}, "acks": {"none"}}
	if o.Asked {
		query.Set("seats", "asked")
	}
	if o.League != "" {
		query.Set("league", o.League)
	}
	if o.TurnsOnly {
		query.Set("updates", "turns")
	}
	if o.Text {
		query.Set("text", "true")
	}
	return "/v1/play?" + query.Encode()
}

// EventKind says what has happened at a seat.
type EventKind int

// The events of one seat come in order. Opened is the first, unless the seat is refused, and Ended is the last.
const (
	// Opened says that the seat is taken. It is not repeated after a reconnection.
	Opened EventKind = iota + 1
	// Seen has an Observation that needs no action, as for [Player.See].
	Seen
	// Turn has an Observation to pass to [Shared.Answer] with a decision, as for
	// [Player.Decide]. Until then the seat gets no other Turn, but may get the other events.
	Turn
	// Rejected has a rejection, as for [Player.Rejected]. A fresh Observation follows.
	Rejected
	// Ended has no Message. Its Err is what [Server.Play] would have returned.
	Ended
)

// Event is one thing that has happened at one seat of a [Shared].
type Event struct {
	Kind    EventKind
	Room    string // the Room's code, as the server spells it
	Message *Message
	Err     error
}

// Shared plays many seats of one Agent over one socket. It is safe for concurrent use.
type Shared struct {
	server  *Server
	options SharedOptions

	writing sync.Mutex // is held from taking the queue until it is written, which keeps frames in order

	mu    sync.Mutex
	conn  *connection // nil between sockets
	seats map[string]*sharedSeat
	queue [][]byte
}

// Share returns a socket for an Agent's seats. [Shared.Run] opens it.
func (s *Server) Share(options SharedOptions) *Shared {
	return &Shared{server: s, options: options, seats: map[string]*sharedSeat{}}
}

// Run plays through any number of reconnections, until ctx ends, handle returns an
// error, or the server closes the socket for good. It does not return when the last seat ends.
//
// It calls handle with the events of each frame, and then flushes. Nothing is read meanwhile,
// so handle must not think. It may call any method, and may keep the Messages but not the slice.
func (sh *Shared) Run(ctx context.Context, handle func([]Event) error) error {
	for {
		dropped := false
		err := sh.server.reconnectLoop(ctx, sh.options.path, func(conn *connection) (bool, error) {
			delivered, err := sh.follow(conn, handle)
			dropped = isDrop(err)
			return delivered, err
		})
		if !dropped || !problem.Is(err, problem.NotFound) {
			return err
		}
		// The server may have lost the Agent in a fail-over or a restore.
		if err := sh.server.Register(ctx, sh.options.Agent); err != nil {
			return err
		}
	}
}

// Sit asks for a seat, or goes back to the one that the Agent has. Only the Code,
// Number and AcceptKnownSeed of place count. It takes effect at the next flush.
// It returns false, and does nothing, if the socket has that seat already.
func (sh *Shared) Sit(place Seat) bool {
	if code, ok := wire.ParseRoomCode(place.Code); ok {
		place.Code = code
	}
	sh.mu.Lock()
	defer sh.mu.Unlock()
	if sh.seats[place.Code] != nil {
		return false
	}
	sh.enqueue(sh.addSeat(place).sitMessage())
	return true
}

// Answer gives the decision on the Message of a Turn. It takes effect at the next
// flush. It does nothing if the seat has ended or the server has lost that turn.
func (sh *Shared) Answer(turn *Message, d Decision) {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	if seat := sh.seats[turn.Room]; seat != nil {
		seat.answer(turn, d)
		sh.enqueue(seat.takeOutgoing()...)
	}
}

// Passed reports whether a decision on the Message of a Turn would come too late. The turn must still be answered.
func (sh *Shared) Passed(turn *Message) bool {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	seat := sh.seats[turn.Room]
	return seat == nil || seat.asked != turn || seat.askedIsLost || seat.latest.Version != turn.Version
}

// Flush sends all that is queued, in as few frames as it can. It blocks only if the
// server has stopped reading. What is lost with a socket is sent again on the next.
func (sh *Shared) Flush() {
	sh.mu.Lock()
	idle := len(sh.queue) == 0
	sh.mu.Unlock()
	if idle {
		return
	}
	sh.writing.Lock()
	defer sh.writing.Unlock()
	sh.mu.Lock()
	conn := sh.conn
	messages := sh.queue
	sh.queue = nil
	sh.mu.Unlock()
	for len(messages) > 0 {
		frame, count := packFrame(messages)
		conn.write(frame)
		messages = messages[count:]
	}
}

// packFrame makes a frame of the first message and as many more as fit, and says how many it holds.
func packFrame(messages [][]byte) (frame []byte, count int) {
	size := len("[]") + len(messages[0])
	for count = 1; count < len(messages) && size+1+len(messages[count]) <= frameBytes; count++ {
		size += 1 + len(messages[count])
	}
	frame = append(make([]byte, 0, size), '[')
	for _, message := range messages[:count] {
		frame = append(frame, message...)
		frame = append(frame, ',')
	}
	frame[size-1] = ']'
	return frame, count
}

// enqueue drops the messages if there is no socket. The next one starts from each seat's state.
func (sh *Shared) enqueue(messages ...[]byte) {
	if sh.conn != nil {
		sh.queue = append(sh.queue, messages...)
	}
}

// sharedSeat is a seat that has not ended.
type sharedSeat struct {
	*seatState
	place     Seat
	opened    bool    // whether the server has ever attached it
	sitDelays backoff // between tries to sit
}

func (sh *Shared) addSeat(place Seat) *sharedSeat {
	seat := &sharedSeat{seatState: newSeatState(place.Code), place: place}
	sh.seats[place.Code] = seat
	return seat
}

func (s *sharedSeat) sitMessage() []byte {
	sit := map[string]any{"type": "sit", "room": s.place.Code}
	if s.place.Number != nil {
		sit["seat"] = *s.place.Number
	}
	if s.place.AcceptKnownSeed {
		sit["accept_known_seed"] = true
	}
	if s.opened {
		// An Agent that has left in the meantime stays away, but one whose seat the server has lost sits again.
		sit["sit"] = false
		sit["rejoin"] = true
	}
	message, _ := json.Marshal(sit) // these types cannot fail
	return message
}
