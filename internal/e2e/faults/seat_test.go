//go:build faults

package faults

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	mathrand "math/rand/v2"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/problem"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
)

type seat struct {
	*route
	table        *table
	agent        string
	key, pending string     // the action that has had no answer yet
	answered     int64      // the latest version that it has decided on
	decidedOn    surprising // the version of the pending action, and when it was seen
	reconnected  bool       // After a lost socket it acts at once, so that any pause is the server's.
}

func think() { time.Sleep(mathrand.N(maxThinkTime)) }

// see notes an Observation, and reports whether it made a new action pending.
func (s *seat) see(o *observation.Observation, message []byte) bool {
	s.table.saw(o.Seat, o, message)
	if len(o.Legal) == 0 || s.pending != "" || o.Version == s.answered {
		return false
	}
	s.decidedOn = surprising{by: s.agent, version: o.Version, seenAt: time.Now()}
	if !s.reconnected {
		think()
	}
	choice := o.Legal[[]int{0, 1, 1, len(o.Legal) - 1}[mathrand.IntN(4)]]
	s.key = rand.Text()
	s.answered = o.Version
	s.reconnected = false
	s.pending = servertest.Act(fmt.Sprintf(`{"type":%q,"to":%d}`, choice.Type, choice.Min), o.Version, s.key)
	return true
}

func (s *seat) answer(key string, version int64, refusal *problem.Error) {
	if refusal != nil && refusal.Code != problem.VersionConflict {
		s.decidedOn.what = fmt.Sprintf("%s's action got %s: %s", s.agent, refusal.Code, refusal.Detail)
		s.table.refused(s.decidedOn)
	}
	s.table.told(s.agent, key, version)
	if key == s.key {
		s.pending = ""
	}
}

func (s *seat) playOnSockets() {
	for ; ; s.tryAnother() {
		ws := s.dial(s.table.path + "/play?agent=" + s.agent)
		if ws == nil {
			return
		}
		err := s.play(ws)
		_ = ws.CloseNow()
		code := websocket.CloseStatus(err)
		switch {
		case code == websocket.StatusNormalClosure:
			return
		case code >= 4000:
			s.table.surprised(fmt.Sprintf("%s was told not to reconnect: %v", s.agent, err))
		}
	}
}

func (s *seat) play(ws *websocket.Conn) error {
	send := func(message string) {
		_ = ws.Write(s.ctx, websocket.MessageText, []byte(message)) // the read tells of a failure
	}
	s.resume(send)
	for {
		ctx, cancel := context.WithTimeout(s.ctx, silenceTimeout)
		_, message, err := ws.Read(ctx)
		cancel()
		var m servertest.Message
		if err == nil {
			err = json.Unmarshal(message, &m)
		}
		if err != nil {
			return err
		}
		s.hear(&m, message, send)
	}
}

// resume starts on a new attachment of the seat.
func (s *seat) resume(send func(string)) {
	s.answered = 0
	s.reconnected = s.key != ""
	if s.pending != "" {
		send(s.pending)
	}
}

// hear takes a message that came on a socket.
func (s *seat) hear(m *servertest.Message, message []byte, send func(string)) {
	switch {
	case m.Type == "observation":
		if s.see(&m.Observation, message) {
			send(s.pending)
		}
	case m.Error != nil && (m.Error.Code == problem.Unavailable || m.Error.Code == problem.RateLimited):
		time.Sleep(retryAfter)
		if s.pending != "" {
			send(s.pending)
		}
	case m.Error != nil && m.Error.Code == problem.Forbidden && s.agent == sharedAgent:
		// It was sent on a new shared socket before the seat had been found, and is sent again once that is open.
	default:
		s.answer(m.Key, m.Version, m.Error)
		if m.Replayed || m.Error != nil { // an Observation may have been passed over while it waited
			send(`{"type":"observe"}`)
		}
	}
}

func (s *seat) playByCalls() {
	message, refusal := s.retry(http.MethodPost, s.table.path+"/seats", fmt.Sprintf(`{"agent":%q}`, s.agent), nil)
	for refusal == nil {
		var m servertest.Message
		_ = json.Unmarshal(message, &m)
		if s.see(&m.Observation, message) {
			var accepted struct{ Version int64 }
			message, refusal = s.retry(http.MethodPost, s.table.path+"/actions?agent="+s.agent, s.pending, nil)
			_ = json.Unmarshal(message, &accepted)
			if s.ctx.Err() == nil {
				s.answer(s.key, accepted.Version, refusal)
			}
			s.answered = 0 // it asks for each Observation, so none is a repeat
		} else if m.Status == observation.Finished {
			return
		}
		message, refusal = s.retry(http.MethodGet, s.table.path+"/observation?wait_ms=1000&agent="+s.agent, "", nil)
	}
	if s.ctx.Err() == nil {
		s.table.surprised(fmt.Sprintf("%s's call got %s: %s", s.agent, refusal.Code, refusal.Detail))
	}
}
