//go:build faults

package faults

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/coder/websocket"

	"cardroom/observation"
)

// watch follows a Room to its end. The first spectator starts at the beginning, and the other from a snapshot.
func (tb *table) watch(r *route, nth int) {
	tb.note(func(t *notes) { t.streams[nth] = []stream{{began: time.Now()}} })
	var mark string
	for seq := int64(-nth); ; r.tryAnother() {
		path := tb.path + "/watch"
		if seq >= 0 {
			path += fmt.Sprint("?after=", seq, "&mark=", mark)
		}
		ws := r.dial(path)
		if ws == nil {
			return
		}
		_, message, err := ws.Read(r.ctx)
		for ; err == nil; _, message, err = ws.Read(r.ctx) {
			seq, mark = tb.noteFrame(nth, message)
		}
		_ = ws.CloseNow()
		if websocket.CloseStatus(err) == websocket.StatusNormalClosure {
			return
		}
	}
}

func (tb *table) noteFrame(nth int, message []byte) (seq int64, mark string) {
	var frame struct {
		Seq    int64
		Mark   string
		Reset  bool
		Room   *observation.Observation // the members that the two have in common
		Events []json.RawMessage
	}
	if err := json.Unmarshal(message, &frame); err != nil {
		tb.surprised("a spectator got " + err.Error())
	}
	if frame.Room != nil {
		tb.saw(-1, frame.Room, message)
		tb.note(func(t *notes) {
			if !frame.Reset {
				t.streams[nth] = nil
			}
			t.streams[nth] = append(t.streams[nth], stream{after: frame.Seq, began: time.Now()})
		})
	}
	for _, event := range frame.Events {
		_ = json.Unmarshal(event, &struct{ Seq *int64 }{&frame.Seq})
		tb.note(func(t *notes) {
			s := &t.streams[nth][len(t.streams[nth])-1]
			s.times = append(s.times, time.Now())
			s.seqs = append(s.seqs, frame.Seq)
			s.digests = append(s.digests, digest(event))
		})
	}
	return frame.Seq, frame.Mark
}
