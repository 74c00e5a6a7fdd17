package wire

import (
	"crypto/rand"
	"strings"
	"unicode"
)

// IDKind says what a code or an id names.
type IDKind int

// Every IDKind.
const (
	UnknownID IDKind = iota
	RoomCode
	MatchID
	SessionID
	LeagueCode
)

// The kinds are told apart by their lengths, so each needs a length of its own.
const (
	RoomCodeLength   = 8
	LeagueCodeLength = 10
	MatchIDLength    = 12
	SessionIDLength  = 16
)

// codeAlphabet is Crockford's base 32, in which no two characters look alike.
const codeAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

// NewRoomCode returns a code of 40 random bits.
func NewRoomCode() string { return newCode(RoomCodeLength) }

// NewLeagueCode returns a code of 50 random bits.
func NewLeagueCode() string { return newCode(LeagueCodeLength) }

func newCode(length int) string {
	code := make([]byte, length)
	_, _ = rand.Read(code) // It never fails.
	for i, b := range code {
		code[i] = codeAlphabet[int(b)%len(codeAlphabet)]
	}
	return string(code)
}

// NewMatchID returns a random id for a match.
func NewMatchID() string { return strings.ToLower(rand.Text()[:MatchIDLength]) }

// NewSessionID returns a random id for a Session.
func NewSessionID() string { return strings.ToLower(rand.Text()[:SessionIDLength]) }

// ParseRoomCode returns a code as it is stored, from one as people type it: in
// any case, with spaces or dashes, and with O for 0 and I or L for 1.
func ParseRoomCode(typed string) (code string, ok bool) { return parseCode(typed, RoomCodeLength) }

// ParseLeagueCode is [ParseRoomCode] for a league's code.
func ParseLeagueCode(typed string) (code string, ok bool) { return parseCode(typed, LeagueCodeLength) }

func parseCode(typed string, length int) (code string, ok bool) {
	code = strings.Map(func(r rune) rune {
		r = unicode.ToUpper(r)
		switch {
		case unicode.IsSpace(r), unicode.Is(unicode.Pd, r):
			return -1
		case r == 'O':
			return '0'
		case r == 'I', r == 'L':
			return '1'
		}
		return r
	}, typed)
	return code, len(code) == length && strings.Trim(code, codeAlphabet) == ""
}

// ParseID says by its form what somebody typed. It returns a code as it
// is stored, and anything else without the spaces around it. Only the server
// can say whether the thing exists.
func ParseID(typed string) (kind IDKind, id string) {
	if code, ok := ParseRoomCode(typed); ok {
		return RoomCode, code
	}
	if code, ok := ParseLeagueCode(typed); ok {
		return LeagueCode, code
	}
	id = strings.TrimSpace(typed)
	switch len(id) {
	case MatchIDLength:
		return MatchID, id
	case SessionIDLength:
		return SessionID, id
	}
	return UnknownID, id
}
