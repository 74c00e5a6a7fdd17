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

// Preflight starts each program once, and then settles the request and gives it their fingerprints.
// Their hello lines choose whichever of turn_ms, process_hands and room_hands the request leaves at 0.
// A program that cannot be started, or does not answer a turn, gives an error that carries its stderr.
func (r *Runner) Preflight(ctx context.Context, request *matchapi.Request) error {
	if r.Budget == nil {
		r.Budget = &program.Budget{}
	}
	// This copy finds what is wrong with the request before any program is started.
	trial := *request
	trial.TurnMS = cmp.Or(trial.TurnMS, defaultTurnMS)
	if err := trial.Settle(); err != nil {
		return err
	}
	trial.TurnMS = request.TurnMS

	group, starting := errgroup.WithContext(ctx)
	group.SetLimit(max(r.Parallel, room.MaxSeats))
	for _, e := range r.programs() {
		group.Go(func() error {
			if err := r.preflight(starting, e, &trial.Declaration); err != nil {
				return fmt.Errorf("entrant %s cannot start: %w", e.Name, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if err := r.checkPrices(); err != nil {
		return err
	}
	for i, e := range r.Entrants {
		if e.Command != nil {
			request.Entrants[i].Fingerprint = e.fingerprint(r.view(e, 0))
		}
	}
	return r.settle(request)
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
	p, err := r.start(e, d)
	if err != nil {
		return nil, err
	}
	err = r.learnNeeds(ctx, e, p, *d)
	e.memory = p.Memory()
	p.Stop()
	if err != nil {
		return nil, err
	}
	var changed []string
	for _, file := range namedFiles(e.Command) {
		if !slices.ContainsFunc(before, file.isUntouchedSince) {
			changed = append(changed, file.path)
		}
	}
	return changed, nil
}

// learnNeeds reads the hello line of a process that has just started, and warms it up as that asks.
func (r *Runner) learnNeeds(ctx context.Context, e *Entrant, p *program.Program, d matchapi.Declaration) (err error) {
	started := time.Now()
	e.hello, err = p.AwaitLoading(ctx, r.startTimeout(cmp.Or(d.TurnMS, defaultTurnMS)))
	if err != nil {
		return err
	}
	d.TurnMS = cmp.Or(d.TurnMS, e.hello.TurnMS, defaultTurnMS)
	answer, err := r.warmUp(ctx, e, p, &d, started)
	if err != nil {
		return err
	}
	e.hello, err = p.Hello() // A program that reads in another thread may have printed it only now.
	e.priced = e.hello.Priced
	spent, priced := answer.Spending()
	if e.priced == nil && (priced || spent.Tokens > 0) {
		e.priced = &priced
	}
	return err
}

// launch returns a process of the entrant that has loaded, and has answered a turn that does not count.
func (r *Runner) launch(ctx context.Context, e *Entrant) (*program.Program, error) {
	p, err := r.start(e, &r.match.Declaration)
	if err != nil {
		return nil, err
	}
	if _, err := r.warmUp(ctx, e, p, &r.match.Declaration, time.Now()); err != nil {
		p.Stop()
		return nil, err
	}
	if tables := r.tables(e); tables > 1 {
		p.PlayTables(tables)
	}
	return p, nil
}

func (r *Runner) start(e *Entrant, d *matchapi.Declaration) (_ *program.Program, err error) {
	options := program.Options{
		// A program that is only late loses the turn, and need not be restarted.
		AnswerTimeout: time.Duration(d.TurnMS)*time.Millisecond + cmp.Or(r.hangGrace, defaultHangGrace),
		OwnsClock:     d.Clock == matchapi.RunnerClock,
		Stderr:        r.Stderr,
		Warn:          e.warner(r.Warn),
	}
	if e.ACPC {
		options.Spawn, err = acpc.Spawner(d.Rules(), options.Warn)
	}
	if err != nil {
		return nil, err
	}
	return program.Start(e.Command, options)
}

func (r *Runner) startTimeout(turnMS int64) time.Duration {
	return cmp.Or(r.StartTimeout, defaultLoadTime+time.Duration(turnMS)*time.Millisecond)
}

func (r *Runner) warmUp(
	ctx context.Context, e *Entrant, p *program.Program, d *matchapi.Declaration, started time.Time,
) (program.Answer, error) {
	turn, err := warmUpTurn(d.Rules(), e.Name, time.Duration(d.TurnMS)*time.Millisecond)
	if err != nil {
		return program.Answer{}, err
	}
	answer, err := p.WarmUp(ctx, r.view(e, 0), turn, started, r.startTimeout(d.TurnMS))
	if fault, ok := errors.AsType[*program.Fault](err); ok && fault.Kind == program.Hung {
		fault.Detail += "; if it needs longer to load, raise --start-timeout"
	}
	spent, _ := answer.Spending()
	r.Budget.Add(spent)
	e.noteUnrecorded(&program.Answer{Usage: answer.Usage}) // No hand is forfeited, whatever it answered.
	return answer, err
}

// warmUpTurn makes up the first turn of a hand, in which the named entrant is to act.
// Its hand is number 0, by which a program can tell that it does not count.
func warmUpTurn(rules room.Rules, name string, turnTime time.Duration) (*remote.Message, error) {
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
	asks.Deadline = time.Now().Add(turnTime).Truncate(time.Millisecond).UTC()
	asks.RemainingMS = turnTime.Milliseconds()
	encoded, err := json.Marshal(asks)
	return &remote.Message{JSON: encoded}, err
}
