package runner

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"cardroom/internal/agent/program"
	"cardroom/internal/matchapi"
	"cardroom/internal/remote"
)

// Entrant is a house player or a program.
type Entrant struct {
	matchapi.Entrant
	Command []string // nil for a house player
	ACPC    bool     // whether the program speaks that protocol, and not lines of JSON

	hello      program.Hello // as it was printed before play
	priced     *bool         // whether its usage has a cost; nil if it gave no sign of spending anything
	memory     int64         // the bytes that one process held after its first turn; 0 if that is not known
	agent      program.Agent
	socket     *remote.Players // carries all its seats
	files      []namedFile     // those in its fingerprint, as they were before play
	answers    atomic.Int64
	answerTime atomic.Int64 // nanoseconds, in those answers
	hungLives  atomic.Int64 // how many lives in a row it has forfeited by hanging
	mu         sync.Mutex
	warned     map[string]bool
	unrecorded matchapi.Unrecorded // in this run
}

// ParseEntrants reads each text as [ParseEntrant] does.
func ParseEntrants(texts []string) ([]*Entrant, error) {
	var entrants []*Entrant
	for _, text := range texts {
		e, err := ParseEntrant(text)
		if err != nil {
			return nil, err
		}
		entrants = append(entrants, e)
	}
	return entrants, nil
}

// ParseEntrant reads NAME=PROGRAM, NAME=acpc:PROGRAM, house:STYLE or NAME=house:STYLE.
func ParseEntrant(text string) (*Entrant, error) {
	name, what, named := strings.Cut(text, "=")
	if !named {
		name = ""
		what = text
	}
	e := &Entrant{Entrant: matchapi.Entrant{Name: strings.TrimSpace(name)}}
	if style, ok := strings.CutPrefix(strings.ToLower(strings.TrimSpace(what)), "house:"); ok && style != "" {
		e.House = style
		return e, nil
	}
	if !named {
		return nil, fmt.Errorf("%q is not an entrant: write 'NAME=PROGRAM ARGUMENTS', in quotes, or house:STYLE", text)
	}
	what, e.ACPC = strings.CutPrefix(strings.TrimSpace(what), "acpc:")
	command, err := program.Words(what)
	if err != nil {
		return nil, fmt.Errorf("entrant %s: %w", e.Name, err)
	}
	e.Command = command
	return e, nil
}

// maxWarnings keeps an entrant that goes wrong in every hand from flooding the terminal.
const maxWarnings = 8

// warner returns a function that passes each distinct warning on once, under the entrant's name.
func (e *Entrant) warner(warn func(string)) func(string) {
	return func(message string) {
		e.mu.Lock()
		defer e.mu.Unlock()
		if e.warned[message] || len(e.warned) > maxWarnings {
			return
		}
		if e.warned == nil {
			e.warned = map[string]bool{}
		}
		e.warned[message] = true
		if len(e.warned) > maxWarnings {
			message = "further trouble is not shown; the match's report counts it"
		}
		warn(e.Name + ": " + message)
	}
}
