package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"cardroom/internal/agent/program"
	"cardroom/internal/matchapi"
	"cardroom/internal/remote"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
)

// Entrant is a house player or a program.
type Entrant struct {
	matchapi.Entrant
	Command []string // nil for a house player

	hungRooms atomic.Int64 // in a row, in which it hung until it was given up on
	mu        sync.Mutex
	warned    map[string]bool
}

// ParseEntrant reads NAME=PROGRAM, house:STYLE or NAME=house:STYLE.
func ParseEntrant(text string) (*Entrant, error) {
	name, what, named := strings.Cut(text, "=")
	if !named {
		name, what = "", text
	}
	e := &Entrant{Entrant: matchapi.Entrant{Name: strings.TrimSpace(name)}}
	if style, ok := strings.CutPrefix(strings.ToLower(strings.TrimSpace(what)), "house:"); ok && style != "" {
		e.House = style
		return e, nil
	}
	if !named {
		return nil, fmt.Errorf("%q is not an entrant: write 'NAME=PROGRAM ARGUMENTS', in quotes, or house:STYLE", text)
	}
	var err error
	if e.Command, err = program.Words(what); err != nil {
		return nil, fmt.Errorf("entrant %s: %w", e.Name, err)
	}
	return e, nil
}

// Audition shows each program one turn of a hand that is no part of the match.
// One that cannot be started, or exits instead of answering, is an error that
// carries its stderr. One that only stays silent is let in, and will forfeit.
func (r *Runner) Audition(ctx context.Context, d matchapi.Declaration) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, e := range r.Entrants {
		if e.Command == nil {
			continue
		}
		group.Go(func() error {
			if err := e.audition(ctx, d.Rules(), r.options(e, d.TurnMS)); err != nil {
				return fmt.Errorf("entrant %s cannot start: %w", e.Name, err)
			}
			return nil
		})
	}
	return group.Wait()
}

func (e *Entrant) audition(ctx context.Context, rules room.Rules, options program.Options) error {
	p, err := program.Start(e.Command, options)
	if err != nil {
		return err
	}
	defer p.Stop()
	_, err = p.Decide(ctx, sampleTurn(rules, e.Name, options.Patience-grace))
	if fault, ok := errors.AsType[*program.Fault](err); ok && fault.Kind == program.Hung {
		options.Warn(fault.Error())
		return nil
	}
	return err
}

func sampleTurn(rules room.Rules, name string, limit time.Duration) *remote.Message {
	rules.Stack = max(rules.Stack, rules.Ante+2*rules.BigBlind) // so that somebody has a turn
	opening := room.Opening{Seq: 1, Version: 1, Hand: 1, Cards: room.CardsFrom(cards.Derive("audition", 0))}
	for seat := range rules.Seats {
		opening.Seats = append(opening.Seats, room.Seat{Name: fmt.Sprint("stand-in-", seat), Stack: rules.Stack})
	}
	table, _ := room.Open(rules, opening)
	opening.Seats[table.ToAct()].Name = name
	table, deal := room.Open(rules, opening)
	view := observation.NewView(rules, false)
	view.Follow(&deal)
	private := observation.PrivateOf(table, table.ToAct())
	private.Deadline = time.Now().Add(limit).Truncate(time.Millisecond)
	m := &remote.Message{Type: "observation", Version: deal.Version}
	m.JSON, _ = json.Marshal(view.Observe(private))
	return m
}

// maxWarnings keeps an entrant that goes wrong in every hand from flooding the terminal.
const maxWarnings = 8

// warner passes each of the entrant's troubles on once, under its name.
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
		if e.warned[message] = true; len(e.warned) > maxWarnings {
			message = "further trouble is not shown; the match's report counts it"
		}
		warn(e.Name + ": " + message)
	}
}
