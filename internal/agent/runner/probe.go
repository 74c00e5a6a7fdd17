package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"cardroom/internal/agent/program"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/playout"
	"cardroom/internal/poker/probe"
	"cardroom/internal/poker/ranges"
	"cardroom/internal/remote"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// actionNesting is how deep the JSON of an action may be, as on a server by default.
const actionNesting = 32

// PreflightProbe is [Runner.Preflight] for a probe of the Runner's one entrant, which then plays with no server.
// It adds that entrant and the responder to the request, in that order.
func (r *Runner) PreflightProbe(ctx context.Context, request *matchapi.Request) error {
	e := r.Entrants[0]
	if e.ACPC {
		return errors.New("a probe does not cover acpc: bots, since that protocol has no way to ask about other holdings")
	}
	request.Entrants = []matchapi.Entrant{e.Entrant, {Name: probe.ResponderName}}
	r.Entrants = append(r.Entrants, &Entrant{Entrant: request.Entrants[1]})
	if err := r.Preflight(ctx, request); err != nil {
		return err
	}
	if e.priced != nil && r.Budget.Limit == (program.Spending{}) {
		return fmt.Errorf("%s spends tokens, and a probe asks it hundreds of questions a hand; give --max-tokens or --max-cost", e.Name)
	}
	r.match.Declaration = request.Declaration
	r.limiter = r.newLimiter(r.rotations(&request.Declaration))
	e.agent = program.Agent{Name: e.Name, Budget: r.Budget, Transcript: r.Transcript, Warn: r.Warn}
	return nil
}

// Probed is a program in one of a probe's two seats. One process plays the hands, just as in a match. Another
// answers the questions, so that they neither disturb the first nor get answers that tell of its real cards.
type Probed struct {
	runner    *Runner
	entrant   *Entrant
	player    *seat
	asked     *life
	questions int64 // so far
}

// NewProbed returns the program of a Runner that has passed [Runner.PreflightProbe]. The caller must stop it.
func (r *Runner) NewProbed() *Probed {
	p := &Probed{runner: r, entrant: r.Entrants[0]}
	p.beginLives()
	return p
}

// beginLives starts no process yet. Each is started at its first turn.
func (p *Probed) beginLives() {
	p.asked = &life{runner: p.runner, entrant: p.entrant}
	playing := &life{runner: p.runner, entrant: p.entrant}
	playing.roomsLeft.Store(1)
	p.player = p.newSeat(playing, 0, "probe")
}

func (p *Probed) newSeat(l *life, table int, game string) *seat {
	turnTime := time.Duration(p.runner.match.TurnMS) * time.Millisecond
	return &seat{life: l, place: program.Seat{View: p.runner.view(p.entrant, table), Game: game}, turnTime: turnTime}
}

// Stop ends the program's processes.
func (p *Probed) Stop() { endAll(map[int]*life{0: p.player.life, 1: p.asked}) }

// Act asks for an action until one is legal, or the turn is lost.
func (p *Probed) Act(ctx context.Context, turn *observation.Observation, _ cards.Seed) (*holdem.Action, error) {
	m, err := turnMessage(*turn)
	if err != nil {
		return nil, err
	}
	for {
		decision, err := p.player.Decide(ctx, m)
		if err != nil || decision.TimeOut {
			return nil, err
		}
		action, refusal := judge(decision, turn)
		if refusal == nil {
			return &action, nil
		}
		rejection, err := messageOf(attempt.Outcome{Err: problem.From(refusal)}.Message())
		if err != nil {
			return nil, err
		}
		if err := p.player.Rejected(ctx, rejection); err != nil {
			return nil, err
		}
	}
}

// See passes on the end of a hand. After the last hand of a life, new processes take over.
func (p *Probed) See(ctx context.Context, o *observation.Observation) error {
	d := &p.runner.match.Declaration
	end := *o
	lastOfLife := o.Hand%d.ProcessHands == 0 || o.Hand == d.Deals()
	if lastOfLife {
		end.Status = observation.Finished
	}
	m, err := messageOf(end)
	if err != nil {
		return err
	}
	// A hand can end before the program has had a turn.
	if _, err := p.player.life.ready(ctx); err != nil {
		return err
	}
	err = p.player.See(ctx, m)
	if lastOfLife {
		p.Stop()
		p.beginLives()
	}
	return err
}

// Chances asks once about each holding, at as many tables as the program can play, so each chance is 0 or 1.
func (p *Probed) Chances(
	ctx context.Context, turn *observation.Observation, action holdem.Action, holdings []ranges.Holding,
) ([]float32, error) {
	chances := make([]float32, len(holdings))
	tables := min(p.runner.tables(p.entrant), len(holdings))
	// Each question is a hand of its own, so that no program takes it for the same turn again.
	first := p.questions + 1
	p.questions += int64(len(holdings))
	var group errgroup.Group
	for table := range tables {
		group.Go(func() error {
			for i := table; i < len(holdings); i += tables {
				question := *turn
				question.Hole = holdings[i].Cards[:]
				question.Hand = first + int64(i)
				question.Version = question.Hand
				answer, err := p.ask(ctx, table, &question)
				if err != nil {
					return err
				}
				if playout.Alike(answer, action) { // A program may draw its sizes at random.
					chances[i] = 1
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return chances, err
}

// ask takes a question that gets no legal answer for one that timed out.
func (p *Probed) ask(ctx context.Context, table int, question *observation.Observation) (holdem.Action, error) {
	m, err := turnMessage(*question)
	if err != nil {
		return holdem.Action{}, err
	}
	decision, err := p.newSeat(p.asked, table, "question").Decide(ctx, m)
	action, refusal := judge(decision, question)
	if refusal != nil {
		action = playout.LegalOf(question).Passive()
	}
	return action, err
}

// judge reads an action and checks it, as a server would.
func judge(decision remote.Decision, turn *observation.Observation) (holdem.Action, error) {
	request := slices.Concat([]byte(`{"expected_version":0,"idempotency_key":"probe","action":`), decision.Action, []byte("}"))
	submitted := attempt.Read(request, attempt.Holdem, actionNesting)
	if submitted.Malformed != nil {
		return holdem.Action{}, submitted.Malformed
	}
	action := holdem.Action{Type: holdem.Move(submitted.Action.Type), To: submitted.Action.To}
	return action, playout.LegalOf(turn).Allow(action)
}

// turnMessage gives a turn a deadline and a remaining_ms, which the seat's clock then replaces.
func turnMessage(turn observation.Observation) (*remote.Message, error) {
	turn.Deadline = time.Unix(0, 0).UTC()
	turn.RemainingMS = 1
	return messageOf(turn)
}

// messageOf gives a value the form in which it would have come from a server.
func messageOf(value any) (*remote.Message, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return remote.ParseMessage(encoded)
}
