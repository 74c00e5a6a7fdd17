package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"cardroom/internal/agent/acpc"
	"cardroom/internal/agent/program"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/playout"
	"cardroom/internal/remote"
	"cardroom/room"
	"cardroom/room/cards"
)

const (
	// defaultLoadTime is how long a process may take to start, beyond the time for its first turn.
	defaultLoadTime = time.Minute
	// defaultHangGrace is how long after its turn has timed out a program counts as hung.
	defaultHangGrace = 2 * time.Second
)

// Preflight starts each program once, and gives the request their fingerprints. A program that cannot
// be started, or does not answer a turn, gives an error that carries its stderr. The request must be settled.
func (r *Runner) Preflight(ctx context.Context, request *matchapi.Request) error {
	group, ctx := errgroup.WithContext(ctx)
	for i, e := range r.Entrants {
		if e.Command == nil {
			continue
		}
		group.Go(func() error {
			if err := r.preflight(ctx, e, &request.Declaration); err != nil {
				return fmt.Errorf("entrant %s cannot start: %w", e.Name, err)
			}
			request.Entrants[i].Fingerprint = e.fingerprint()
			return nil
		})
	}
	return group.Wait()
}

// preflight also finds the files that the command names. A file that changes
// in each of two trial runs is the program's own output, and no part of it.
func (r *Runner) preflight(ctx context.Context, e *Entrant, d *matchapi.Declaration) error {
	outputs, err := r.trialRun(ctx, e, d)
	if err == nil && len(outputs) > 0 {
		var again []string
		again, err = r.trialRun(ctx, e, d)
		outputs = slices.DeleteFunc(outputs, func(path string) bool { return !slices.Contains(again, path) })
	}
	if err != nil {
		return err
	}
	e.files, err = digestFiles(namedFiles(e.Command), slices.Concat(outputs, r.IgnoredFiles))
	return err
}

// trialRun starts a process and stops it, and returns the named files that changed meanwhile.
func (r *Runner) trialRun(ctx context.Context, e *Entrant, d *matchapi.Declaration) ([]string, error) {
	before := namedFiles(e.Command)
	p, err := r.launch(ctx, e, d)
	if err != nil {
		return nil, err
	}
	p.Stop()
	var changed []string
	for _, file := range namedFiles(e.Command) {
		if !slices.ContainsFunc(before, file.isUntouchedSince) {
			changed = append(changed, file.path)
		}
	}
	return changed, nil
}

// launch returns a process of the entrant that has loaded, and has answered a turn that does not count.
func (r *Runner) launch(ctx context.Context, e *Entrant, d *matchapi.Declaration) (*program.Program, error) {
	turnTime := time.Duration(d.TurnMS) * time.Millisecond
	options := program.Options{
		// A program that is only late loses the turn, and need not be restarted.
		AnswerTimeout: turnTime + cmp.Or(r.hangGrace, defaultHangGrace),
		OwnsClock:     d.Clock == matchapi.RunnerClock,
		Stderr:        r.Stderr,
		Warn:          e.warner(r.Warn),
	}
	turn, idle, err := warmUpTurn(d.Rules(), e.Name, turnTime)
	if err == nil && e.ACPC {
		options.Spawn, err = acpc.Spawner(d.Rules(), options.Warn)
	}
	if err != nil {
		return nil, err
	}
	p, err := program.Start(e.Command, options)
	if err != nil {
		return nil, err
	}
	err = p.WarmUp(ctx, turn, idle, cmp.Or(r.StartTimeout, defaultLoadTime+turnTime))
	if err == nil {
		return p, nil
	}
	p.Stop()
	if fault, ok := errors.AsType[*program.Fault](err); ok && fault.Kind == program.Hung {
		fault.Detail += "; if it needs longer to load, raise --start-timeout"
	}
	return nil, err
}

// warmUpTurn makes up the first turn of a hand, in which the named entrant is to act, and the same
// Observation with nothing to answer. Their hand is number 0, by which a program can tell that they do not count.
func warmUpTurn(rules room.Rules, name string, turnTime time.Duration) (turn, idle *remote.Message, err error) {
	// If the blinds put everybody all in, nobody would have a turn.
	rules.Stack = max(rules.Stack, rules.Ante+2*rules.BigBlind)
	opening := room.Opening{Cards: room.CardsFrom(cards.Derive("warm-up", 0))}
	for seat := range rules.Seats {
		opening.Seats = append(opening.Seats, room.Seat{Name: fmt.Sprint("stand-in-", seat), Stack: rules.Stack})
	}
	// The first deal only finds out which seat acts first.
	hand, _ := playout.Deal(rules, opening)
	opening.Seats[hand.ToAct()].Name = name
	hand, _ = playout.Deal(rules, opening)

	asks := hand.Observe(hand.ToAct())
	asks.Hand = 0
	asks.Version = 0
	asks.Blind = nil
	waits := asks
	waits.Legal = nil
	asks.Deadline = time.Now().Add(turnTime).Truncate(time.Millisecond).UTC()
	asks.RemainingMS = turnTime.Milliseconds()

	turnJSON, turnErr := json.Marshal(asks)
	idleJSON, idleErr := json.Marshal(waits)
	return &remote.Message{JSON: turnJSON}, &remote.Message{JSON: idleJSON}, errors.Join(turnErr, idleErr)
}
