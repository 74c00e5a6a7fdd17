//go:build faults

package faults

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	mathrand "math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/problem"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
)

const (
	spectators   = 2 // in each Room
	maxThinkTime = 200 * time.Millisecond
	// A seat that hears nothing for this long takes its node for frozen, and tries another.
	silenceTimeout = 2 * time.Second
)

var agents = []string{"ada", "bob", "cyd"}

// crowd is every client of a cluster.
type crowd struct {
	ctx    context.Context
	token  string
	client *http.Client
	urls   []string

	rooms    []*table
	sessions []*sessionPlayer
	clients  sync.WaitGroup
	present  atomic.Int64 // the clients that have not ended
	closing  atomic.Bool
}

type table struct {
	recorder
	code, path string
	agents     []string
}

func (c *crowd) run(client func()) {
	c.present.Add(1)
	c.clients.Go(func() {
		defer c.present.Add(-1)
		client()
	})
}

// join seats Agents in a Room, the third of them over HTTP, and adds its spectators.
func (c *crowd) join(code string, agents []string) {
	tb := &table{code: code, path: "/v1/rooms/" + code, agents: agents}
	c.rooms = append(c.rooms, tb)
	for i, name := range agents {
		s := &seat{route: c.newRoute(), table: tb, agent: name}
		if i < 2 {
			c.run(s.playOnSockets)
		} else {
			c.run(s.playByCalls)
		}
	}
	for i := range spectators {
		c.run(func() { tb.watch(c.newRoute(), i) })
	}
}

type seat struct {
	*route
	table        *table
	agent        string
	key, pending string // the action that has had no answer yet
	answered     int64  // the latest version that it has decided on
	reconnected  bool   // After a lost socket it acts at once, so that any pause is the server's.
}

func think() { time.Sleep(mathrand.N(maxThinkTime)) }

// see notes an Observation, and reports whether it made a new action pending.
func (s *seat) see(o *observation.Observation, message []byte) bool {
	s.table.saw(o.Seat, o, message)
	if len(o.Legal) == 0 || s.pending != "" || o.Version == s.answered {
		return false
	}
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
		s.table.surprised(fmt.Sprintf("%s's action got %s: %s", s.agent, refusal.Code, refusal.Detail))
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
		s.answered = 0
		s.reconnected = true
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
	send := s.pending != ""
	for {
		if send {
			_ = ws.Write(s.ctx, websocket.MessageText, []byte(s.pending)) // the read tells of a failure
		}
		ctx, cancel := context.WithTimeout(s.ctx, silenceTimeout)
		_, message, err := ws.Read(ctx)
		cancel()
		var m servertest.Message
		if err == nil {
			err = json.Unmarshal(message, &m)
		}
		send = false
		switch {
		case err != nil:
			return err
		case m.Type == "observation":
			send = s.see(&m.Observation, message)
		case m.Error != nil && (m.Error.Code == problem.Unavailable || m.Error.Code == problem.RateLimited):
			time.Sleep(retryAfter)
			send = s.pending != ""
		default:
			s.answer(m.Key, m.Version, m.Error)
			if m.Replayed || m.Error != nil { // an Observation may have been passed over while it waited
				_ = ws.Write(s.ctx, websocket.MessageText, []byte(`{"type":"observe"}`))
			}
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

// watch follows a Room to its end. The first spectator starts at the beginning, and the other from a snapshot.
func (tb *table) watch(r *route, nth int) {
	for seq := int64(-nth); ; r.tryAnother() {
		path := tb.path + "/watch"
		if seq >= 0 {
			path += fmt.Sprint("?after=", seq)
		}
		ws := r.dial(path)
		if ws == nil {
			return
		}
		_, message, err := ws.Read(r.ctx)
		for ; err == nil; _, message, err = ws.Read(r.ctx) {
			seq = tb.noteFrame(nth, message)
		}
		_ = ws.CloseNow()
		if websocket.CloseStatus(err) == websocket.StatusNormalClosure {
			return
		}
	}
}

func (tb *table) noteFrame(nth int, message []byte) (seq int64) {
	var frame struct {
		Seq    int64
		Room   *observation.Observation // the members that the two have in common
		Events []json.RawMessage
	}
	if err := json.Unmarshal(message, &frame); err != nil {
		tb.surprised("a spectator got " + err.Error())
	}
	if frame.Room != nil {
		tb.saw(-1, frame.Room, message)
		tb.note(func(t *notes) { t.streams[nth].after = frame.Seq })
	}
	for _, event := range frame.Events {
		_ = json.Unmarshal(event, &struct{ Seq *int64 }{&frame.Seq})
		tb.note(func(t *notes) {
			s := &t.streams[nth]
			s.seqs = append(s.seqs, frame.Seq)
			s.digests = append(s.digests, digest(event))
		})
	}
	return frame.Seq
}
