package attempt

import "bytes"

// readCompact reads the commonest form of an act without building a JSON tree: the
// contract's members in the contract's order, with plain numbers and a plain key. The member
// room may be first, second or last. For anything else it returns false, and the general reader decides.
func readCompact(data []byte, g Grammar) (room string, r Request, ok bool) {
	s := scanner{rest: data, ok: true}
	s.expect(`{`)
	s.leadingRoom()
	s.expect(`"type":`, `"act",`)
	s.leadingRoom()
	s.expect(`"action":`, `{"type":`)
	kind := s.text()
	number, known := g[string(kind)]
	if number == "to" {
		s.expect(`,`, `"to":`)
		r.Action.To = s.number()
	}
	s.expect(`},`, `"expected_version":`)
	r.ExpectedVersion = s.number()
	s.expect(`,`, `"idempotency_key":`)
	key := s.text()
	if s.take(`,`) {
		s.expect(`"room":`)
		s.room = s.text()
	}
	s.expect(`}`)
	if !s.ok || len(s.rest) > 0 || !known || number == "amount" || len(key) == 0 || len(key) > maxKeyBytes {
		return "", Request{}, false
	}
	r.Action.Type = string(kind)
	r.Key = string(key)
	return string(s.room), r, true
}

// scanner takes tokens off the front of a message. Once it has failed it stays failed.
type scanner struct {
	rest []byte
	room []byte
	ok   bool
}

// take takes a token if it comes next, and one space after it if there is one.
func (s *scanner) take(token string) bool {
	if len(s.rest) < len(token) || string(s.rest[:len(token)]) != token {
		return false
	}
	s.rest = bytes.TrimPrefix(s.rest[len(token):], []byte{' '})
	return true
}

// expect takes each token, or fails.
func (s *scanner) expect(tokens ...string) {
	for _, token := range tokens {
		s.ok = s.ok && s.take(token)
	}
}

// leadingRoom takes the member room and its comma, if they come next.
func (s *scanner) leadingRoom() {
	if s.take(`"room":`) {
		s.room = s.text()
		s.expect(`,`)
	}
}

// text takes a string of printable ASCII with no escape in it.
func (s *scanner) text() []byte {
	if len(s.rest) == 0 || s.rest[0] != '"' {
		s.ok = false
		return nil
	}
	for i := 1; i < len(s.rest) && isPlain(s.rest[i]); i++ {
		if s.rest[i] == '"' {
			text := s.rest[1:i]
			s.rest = s.rest[i+1:]
			return text
		}
	}
	s.ok = false
	return nil
}

func isPlain(c byte) bool { return c >= ' ' && c <= '~' && c != '\\' }

// number takes up to 15 digits, which is always in range.
func (s *scanner) number() (n int64) {
	digits := 0
	for ; digits < min(len(s.rest), 15) && s.rest[digits] >= '0' && s.rest[digits] <= '9'; digits++ {
		n = n*10 + int64(s.rest[digits]-'0')
	}
	leadingZero := digits > 1 && s.rest[0] == '0'
	if digits == 0 || leadingZero {
		s.ok = false
	}
	s.rest = s.rest[digits:]
	return n
}
