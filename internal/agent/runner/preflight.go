package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"cardroom/internal/agent/program"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/playout"
	"cardroom/internal/remote"
	"cardroom/room"
	"cardroom/room/cards"
)

// Preflight shows each program one turn of a hand that is no part of the match.
// A program that cannot be started, or exits instead of answering, gives an error
// that carries its stderr. One that only stays silent is let in, and will forfeit.
func (r *Runner) Preflight(ctx context.Context, d matchapi.Declaration) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, e := range r.Entrants {
		if e.Command == nil {
			continue
		}
		group.Go(func() error {
			if err := r.preflight(ctx, e, d); err != nil {
				return fmt.Errorf("entrant %s cannot start: %w", e.Name, err)
			}
			return nil
		})
	}
	return group.Wait()
}

func (r *Runner) preflight(ctx context.Context, e *Entrant, d matchapi.Declaration) error {
	options := r.options(e, d.TurnMS)
	p, err := program.Start(e.Command, options)
	if err != nil {
		return err
	}
	defer p.Stop()
	turn, err := sampleTurn(d.Rules(), e.Name, time.Duration(d.TurnMS)*time.Millisecond)
	if err != nil {
		return err
	}
	_, err = p.Decide(ctx, turn)
	if fault, ok := errors.AsType[*program.Fault](err); ok && fault.Kind == program.Hung {
		options.Warn(fault.Error())
		return nil
	}
	return err
}

// sampleTurn makes up the first turn of a hand, in which the named entrant is to act.
func sampleTurn(rules room.Rules, name string, turnTime time.Duration) (*remote.Message, error) {
	// If the blinds put everybody all in, nobody would have a turn.
	rules.Stack = max(rules.Stack, rules.Ante+2*rules.BigBlind)
	opening := room.Opening{Cards: room.CardsFrom(cards.Derive("audition", 0))}
	for seat := range rules.Seats {
		opening.Seats = append(opening.Seats, room.Seat{Name: fmt.Sprint("stand-in-", seat), Stack: rules.Stack})
	}
	// The first deal only finds out which seat acts first.
	hand, _ := playout.Deal(rules, opening)
	opening.Seats[hand.ToAct()].Name = name
	hand, dealt := playout.Deal(rules, opening)

	turn := hand.Observe(hand.ToAct())
	turn.Deadline = time.Now().Add(turnTime).Truncate(time.Millisecond).UTC()
	encoded, err := json.Marshal(turn)
	return &remote.Message{Type: "observation", Version: dealt.Version, JSON: encoded}, err
}
