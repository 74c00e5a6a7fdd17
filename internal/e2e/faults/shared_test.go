//go:build faults

package faults

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"

	"cardroom/internal/contract/wire"
	"cardroom/internal/server/servertest"
)

// sharedAgent plays all its seats over one socket.
const sharedAgent = "dee"

// sharedSocket is that Agent's client. It sits down over HTTP, and names no seat on its socket while play goes on.
// So the server must find every seat, and attach it again after each fault.
type sharedSocket struct {
	*route
	recorder // of what concerns no one Room
	ws       atomic.Pointer[websocket.Conn]
	seats    sync.Map // by code, the channel of each seat that has not ended
}

// keepConnected passes each message to its seat, until the run is over.
func (s *sharedSocket) keepConnected() {
	for ; ; s.tryAnother() {
		ws := s.dial("/v1/play?agent=" + sharedAgent)
		if ws == nil {
			return
		}
		ws.SetReadLimit(1 << 20)
		s.ws.Store(ws)
		if s.closing.Load() { // A Room that has finished meanwhile is not found.
			for code := range s.seats.Range {
				s.send(code.(string), `{"type":"sit","rejoin":true}`)
			}
		}
		err := s.read(ws)
		_ = ws.CloseNow()
		if code := websocket.CloseStatus(err); code == websocket.StatusNormalClosure || code >= 4000 {
			s.surprised(fmt.Sprintf("a shared socket was told not to reconnect: %v", err))
		}
	}
}

func (s *sharedSocket) read(ws *websocket.Conn) error {
	for {
		ctx, cancel := context.WithTimeout(s.ctx, silenceTimeout)
		_, frame, err := ws.Read(ctx)
		cancel()
		if err != nil {
			return err
		}
		messages, err := servertest.ParseFrame(frame)
		if err != nil {
			s.surprised(fmt.Sprintf("a shared socket was sent %.200q: %v", frame, err))
		}
		for _, m := range messages {
			if inbox, ok := s.seats.Load(m.Room); ok {
				select {
				case inbox.(chan servertest.SeatMessage) <- m:
				case <-s.ctx.Done():
				}
			}
		}
	}
}

func (s *sharedSocket) send(code, message string) {
	_ = s.ws.Load().Write(s.ctx, websocket.MessageText, []byte("["+servertest.In(code, message)+"]")) // the read tells of a failure
}

func (s *seat) playOnSharedSocket() {
	code := s.table.code
	inbox := make(chan servertest.SeatMessage, 1024)
	s.shared.seats.Store(code, inbox)
	defer s.shared.seats.Delete(code)
	_, refusal := s.retry(http.MethodPost, s.table.path+"/seats", fmt.Sprintf(`{"agent":%q}`, s.agent), nil)
	if refusal != nil {
		s.table.surprised(fmt.Sprintf("%s was refused a seat: %v", s.agent, refusal))
	}
	send := func(message string) { s.shared.send(code, message) }
	for {
		var m servertest.SeatMessage
		select {
		case m = <-inbox:
		case <-s.ctx.Done():
			return
		}
		switch m.Type {
		case "seat_waiting":
		case "seat_opened":
			s.resume(send)
			s.table.note(func(n *notes) { n.openings++ })
		case "seat_ended":
			if m.Code != wire.Finished.Code || m.Reason != wire.Finished.Reason {
				s.table.surprised(fmt.Sprintf("%s's seat ended with %s", s.agent, m.JSON))
			}
			return
		default:
			s.hear(&m.Message, m.JSON, send)
		}
	}
}
