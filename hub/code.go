package hub

import (
	"crypto/rand"
	"strings"
	"sync"
	"time"
	"unicode"

	"cardroom/hub/internal/journal"
)

// A code is 40 random bits, in Crockford's alphabet: nothing in it sounds or looks like anything else.
const (
	codeLength   = 8
	codeAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
)

func newCode() string {
	var code [codeLength]byte
	_, _ = rand.Read(code[:]) // it never fails
	for i, b := range code {
		code[i] = codeAlphabet[int(b)%len(codeAlphabet)]
	}
	return string(code[:])
}

// ReadCode returns a code as it is stored, from one as people type it: in any
// case, with spaces or dashes, and with O for 0 and I or L for 1.
func ReadCode(typed string) (code string, ok bool) {
	code = strings.Map(func(r rune) rune {
		switch r = unicode.ToUpper(r); {
		case unicode.IsSpace(r), unicode.Is(unicode.Pd, r):
			return -1
		case r == 'O':
			return '0'
		case r == 'I', r == 'L':
			return '1'
		}
		return r
	}, typed)
	return code, len(code) == codeLength && strings.Trim(code, codeAlphabet) == ""
}

const (
	headersFor = time.Minute // so that a pruned Room is soon forgotten
	maxHeaders = 50_000
)

// headerCache spares a call its look-up of the code. Headers never change.
type headerCache struct {
	mu     sync.Mutex
	byCode map[string]*journal.Header
	since  time.Time
}

func (c *headerCache) get(code string) *journal.Header {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.since) > headersFor {
		c.byCode = nil
	}
	return c.byCode[code]
}

func (c *headerCache) put(h *journal.Header) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byCode == nil || len(c.byCode) >= maxHeaders {
		c.byCode, c.since = map[string]*journal.Header{}, time.Now()
	}
	c.byCode[h.Code] = h
}
