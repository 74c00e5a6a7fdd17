package remote

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// seatState decides when a seat is asked for an action, and what it sends. It does no I/O
// and never waits, so that a seat's own socket and a shared socket can both drive it.
//
// A driver hands it each message with receive, and then asks takeTurn whether a decision is
// due. It hands the decision to answer at any later time. After each of these calls it sends
// whatever takeOutgoing returns. It calls detach when the seat's connection to its game is lost.
type seatState struct {
	// room is set on a shared socket. There every message names it, and a
	// newer Observation is the only sign that an action was accepted.
	room string

	attached    bool     // whether the present connection has delivered an Observation
	latest      *Message // the newest Observation
	turn        *Message // the newest Observation, if it still waits for a decision
	asked       *Message // the turn that is being decided
	askedIsLost bool     // whether the server has since lost that turn's position
	decided     int64    // the newest version decided and not rejected
	resultSeen  int64    // the version of the newest result shown
	leftToClock bool     // whether a turn of this hand was left to time out
	unanswered  *act     // decided, and neither accepted nor rejected yet
	retryIsDue  bool     // whether the server has asked for something to be sent again later
	delays      backoff
	outgoing    [][]byte
}

type act struct {
	key     string
	version int64
	message []byte
}

// reaction is what a driver must do about a message. The zero value is nothing.
type reaction struct {
	kind       EventKind     // Seen, Rejected, or Ended if the seat may not act at all
	retryAfter time.Duration // if not 0, how long to wait before calling retry
}

func newSeatState(room string) *seatState {
	return &seatState{room: room, decided: -1, resultSeen: -1}
}

// detach keeps the seat from sending anything until its next Observation,
// since only that shows whether an earlier decision still applies.
func (s *seatState) detach() {
	s.attached = false
	s.turn = nil
	s.outgoing = nil
}

func (s *seatState) receive(m *Message) reaction {
	switch {
	case m.Type == "observation":
		return s.observe(m)
	case m.Type == "accepted" && s.unanswered != nil && m.Key == s.unanswered.key:
		s.settle()
	case m.Type == "rejected" && m.Error != nil:
		return s.reject(m)
	}
	return reaction{}
}

func (s *seatState) observe(m *Message) reaction {
	if s.wentBack(m) {
		s.settle()
		s.askedIsLost = s.asked != nil
		s.decided = -1
		s.resultSeen = -1
	}
	if s.room != "" && s.unanswered != nil && m.Version > s.unanswered.version {
		s.settle()
	}
	s.latest = m
	if !s.attached {
		s.resume()
	}
	s.turn = nil
	if len(m.Legal) > 0 {
		if m.Version > s.decided {
			s.turn = m
		}
		return reaction{}
	}
	if m.Result != nil {
		if m.Version <= s.resultSeen {
			return reaction{}
		}
		s.resultSeen = m.Version
		if s.leftToClock {
			// The time-out may have sat the seat out, and any message brings it back in.
			s.leftToClock = false
			s.askForObservation()
		}
	}
	return reaction{kind: Seen}
}

// wentBack reports whether the server has lost the position that it showed last.
func (s *seatState) wentBack(m *Message) bool {
	return s.latest != nil && m.Version <= s.latest.Version && wire.Position(m.JSON) != wire.Position(s.latest.JSON)
}

func (s *seatState) resume() {
	s.attached = true
	s.retryIsDue = false
	switch {
	case s.unanswered != nil:
		s.send(s.unanswered.message)
	case s.asked == nil:
		// If the seat is to act, the server has no action for this turn, whatever it once accepted.
		s.decided = -1
	}
}

func (s *seatState) reject(m *Message) reaction {
	if m.Error.Class == problem.ClassAuthorization {
		return reaction{kind: Ended}
	}
	// A rejection has no key if the server could not read that far, or if it is not of an action.
	if m.Key != "" && (s.unanswered == nil || m.Key != s.unanswered.key) {
		return reaction{}
	}
	if wait, again := s.delays.after(m.Error); again {
		s.retryIsDue = true
		return reaction{retryAfter: wait}
	}
	if s.unanswered == nil {
		return reaction{}
	}
	s.decided = s.unanswered.version - 1
	s.turn = nil
	s.settle()
	s.askForObservation()
	return reaction{kind: Rejected}
}

// settle forgets the unanswered action.
func (s *seatState) settle() {
	s.unanswered = nil
	s.retryIsDue = false
	s.delays = backoff{}
}

// retry repeats what the server could not take a moment ago, unless that has been settled or sent since.
func (s *seatState) retry() {
	if !s.retryIsDue {
		return
	}
	s.retryIsDue = false
	if s.unanswered != nil {
		s.send(s.unanswered.message)
		return
	}
	s.askForObservation()
}

// takeTurn returns the Observation to decide on, or nil. It returns no other until that one is answered.
func (s *seatState) takeTurn() *Message {
	if s.turn == nil || s.asked != nil || s.unanswered != nil {
		return nil
	}
	s.asked = s.turn
	s.turn = nil
	s.decided = s.asked.Version
	return s.asked
}

// answer takes the decision on a turn that takeTurn returned.
func (s *seatState) answer(turn *Message, d Decision) {
	if turn != s.asked {
		return
	}
	s.asked = nil
	switch {
	case s.askedIsLost:
		s.askedIsLost = false
	case d.TimeOut:
		s.decided-- // If the socket drops before the time-out takes effect, the turn is decided again.
		s.send(fmt.Appendf(s.startMessage("time_out", 0), `,"expected_version":%d}`, turn.Version))
	case d.Action == nil:
		s.leftToClock = true
	default:
		s.unanswered = s.newAct(turn.Version, d)
		s.send(s.unanswered.message)
		return
	}
	if s.turn != nil {
		// A newer turn came meanwhile. Only a message leads the driver to take it, and none is due.
		s.askForObservation()
	}
}

func (s *seatState) newAct(version int64, d Decision) *act {
	key := newKey()
	message := s.startMessage("act", len(d.Action)+len(d.Usage))
	message = append(message, `,"action":`...)
	message = append(message, d.Action...)
	message = append(message, `,"expected_version":`...)
	message = strconv.AppendInt(message, version, 10)
	message = append(message, `,"idempotency_key":`...)
	message = strconv.AppendQuote(message, key)
	if d.Usage != nil {
		message = append(message, `,"usage":`...)
		message = append(message, d.Usage...)
	}
	return &act{key: key, version: version, message: append(message, '}')}
}

func (s *seatState) askForObservation() { s.send(append(s.startMessage("observe", 0), '}')) }

// startMessage returns a JSON object that is still open, with room for its usual members and extra bytes more.
func (s *seatState) startMessage(kind string, extra int) []byte {
	message := append(make([]byte, 0, 128+extra), `{"type":`...)
	message = strconv.AppendQuote(message, kind)
	if s.room != "" {
		message = append(message, `,"room":`...)
		message = strconv.AppendQuote(message, s.room)
	}
	return message
}

func (s *seatState) send(message []byte) {
	if s.attached {
		s.outgoing = append(s.outgoing, message)
	}
}

// takeOutgoing returns the messages to send, in a slice that is valid until the next call of any method.
func (s *seatState) takeOutgoing() [][]byte {
	messages := s.outgoing
	s.outgoing = s.outgoing[:0]
	return messages
}

// tooBig stands in for the rejection of the unanswered action, when that has made the server hang up.
func (s *seatState) tooBig() *Message {
	m := &Message{Type: "rejected", Room: s.room, Key: s.unanswered.key}
	m.Error = problem.Invalid("the action came to %d bytes, more than the server takes", len(s.unanswered.message))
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
