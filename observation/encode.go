package observation

import (
	"encoding/json"
	"strconv"
	"time"

	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// encoded caches the JSON of the hand's history, so that each item is encoded once.
type encoded struct {
	history []byte // the items encoded so far, each followed by a comma
	items   int    // how many those are
}

// AppendObservation appends the same bytes as marshalling [View.Observe] would.
func (v *View) AppendObservation(b []byte, p Private) []byte {
	b = appendInt(b, `{"type":"observation","seat":`, int64(p.Seat))
	var hole []cards.Card
	if p.DealtIn {
		hole = p.Hole[:]
	}
	b = appendCards(b, `,"hole":`, hole)
	if v.toAct == p.Seat {
		b = appendLegal(b, p.Legal)
		if !p.Deadline.IsZero() {
			b = append(b, `,"deadline":"`...)
			b = p.Deadline.UTC().AppendFormat(b, time.RFC3339Nano)
			b = appendInt(b, `","remaining_ms":`, p.remainingMS())
		}
	}
	return v.appendShared(b)
}

func appendLegal(b []byte, l holdem.Legal) []byte {
	b = append(b, `,"legal":[{"type":"fold"},`...)
	if l.Call > 0 {
		b = appendInt(b, `{"type":"call","amount":`, l.Call)
	} else {
		b = append(b, `{"type":"check"`...)
	}
	if l.MaxRaise > 0 {
		b = appendInt(b, `},{"type":"raise","min":`, l.MinRaise)
		b = appendInt(b, `,"max":`, l.MaxRaise)
	}
	return append(b, `}]`...)
}

// appendShared appends the members that are the same for every seat.
func (v *View) appendShared(b []byte) []byte {
	b = appendInt(b, `,"version":`, v.version)
	b = appendWord(b, `,"status":`, string(v.Status()))
	b = appendInt(b, `,"hand":`, v.hand)
	b = appendWord(b, `,"street":`, v.street())
	b = appendInt(b, `,"button":`, int64(v.button))
	if v.toAct == holdem.Nobody {
		b = append(b, `,"to_act":null`...)
	} else {
		b = appendInt(b, `,"to_act":`, int64(v.toAct))
	}
	b = appendInt(b, `,"small_blind":`, v.blinds.Small)
	b = appendInt(b, `,"big_blind":`, v.blinds.Big)
	b = appendUnlessZero(b, `,"ante":`, v.blinds.Ante)
	if level := v.level(); level != nil {
		b = appendInt(b, `,"tournament":{"level":`, level.Level)
		b = appendInt(b, `,"last_hand":`, level.LastHand)
		b = append(b, '}')
	}
	b = appendCards(b, `,"board":`, v.board)
	b = appendInt(b, `,"pot":`, v.pot)
	b = append(b, `,"seats":[`...)
	b = v.appendSeats(b)
	b = append(b, `,"history":[`...)
	b = v.appendHistory(b)
	if r := v.result(); r != nil {
		b = appendResult(b, r)
	}
	if !v.blind {
		b = append(b, `,"blind":false`...)
	}
	return append(b, '}')
}

func (v *View) appendSeats(b []byte) []byte {
	for s := range v.taken {
		b = appendInt(b, `{"seat":`, int64(s.Seat.Seat))
		b = appendText(b, `,"agent":`, s.Agent)
		b = appendInt(b, `,"stack":`, s.Stack)
		b = appendInt(b, `,"bet":`, s.Bet)
		b = appendWord(b, `,"status":`, string(s.Status))
		b = append(b, `},`...)
	}
	return endList(b)
}

func (v *View) appendHistory(b []byte) []byte {
	h := v.encoded.history
	for _, item := range v.history[v.encoded.items:] {
		h = appendWord(h, `{"street":`, item.Street)
		h = appendInt(h, `,"seat":`, int64(item.Seat))
		h = appendWord(h, `,"type":`, string(item.Type))
		h = appendUnlessZero(h, `,"to":`, item.To)
		h = appendUnlessZero(h, `,"amount":`, item.Amount)
		if item.TimedOut {
			h = append(h, `,"timed_out":true`...)
		}
		h = append(h, `},`...)
	}
	v.encoded.history = h
	v.encoded.items = len(v.history)
	return endList(append(b, h...))
}

func appendResult(b []byte, r *Result) []byte {
	b = append(b, `,"result":{"net":[`...)
	for _, net := range r.Net {
		b = strconv.AppendInt(b, net, 10)
		b = append(b, ',')
	}
	b = endList(b)
	b = append(b, `,"shown":[`...)
	for _, s := range r.Shown {
		b = appendInt(b, `{"seat":`, int64(s.Seat))
		b = appendCards(b, `,"cards":`, s.Cards)
		b = append(b, `},`...)
	}
	return append(endList(b), '}')
}

func appendCards(b []byte, key string, run []cards.Card) []byte {
	b = append(b, key...)
	b = append(b, '[')
	for _, c := range run {
		b = append(b, '"')
		b, _ = c.AppendText(b)
		b = append(b, `",`...)
	}
	return endList(b)
}

// endList closes a list whose items were each written with a comma after.
func endList(b []byte) []byte {
	if b[len(b)-1] == ',' {
		b = b[:len(b)-1]
	}
	return append(b, ']')
}

func appendInt(b []byte, key string, n int64) []byte {
	return strconv.AppendInt(append(b, key...), n, 10)
}

func appendUnlessZero(b []byte, key string, n int64) []byte {
	if n == 0 {
		return b
	}
	return appendInt(b, key, n)
}

// appendWord is for strings that are known to need no escaping.
func appendWord(b []byte, key, word string) []byte {
	b = append(b, key...)
	b = append(b, '"')
	b = append(b, word...)
	return append(b, '"')
}

// appendText leaves any string that might need escaping to encoding/json.
func appendText(b []byte, key, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < '-' || c > 'z' || c == '\\' || c == '<' || c == '>' {
			quoted, _ := json.Marshal(text)
			b = append(b, key...)
			return append(b, quoted...)
		}
	}
	return appendWord(b, key, text)
}
