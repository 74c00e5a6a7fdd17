package runner

import (
	"context"
	"net/http"
	"slices"
	"time"

	"cardroom/internal/agent/program"
	"cardroom/internal/matchapi"
	"cardroom/internal/remote"
)

// saveTimeout bounds the last call of a command that was interrupted.
const saveTimeout = 5 * time.Second

// spentIn is all that a match has cost so far, by results that were asked for with their usage.
func spentIn(results *matchapi.Results) (spent program.Spending) {
	for _, e := range results.Entrants {
		if e.Usage != nil {
			spent = spent.Plus(program.Spending{Tokens: e.Usage.InputTokens + e.Usage.OutputTokens, Cost: e.Usage.Cost})
		}
	}
	for _, u := range results.Match.Unrecorded {
		spent = spent.Plus(program.Spending{Tokens: u.Tokens, Cost: u.Cost})
	}
	return spent
}

// Results returns a match's results once every deal that has been played is counted. It asks
// for the entrants' usage only if the match has any, since the server reads the whole Record for that.
func Results(ctx context.Context, server *remote.Server, id string) (results matchapi.Results, err error) {
	err = server.Do(ctx, http.MethodGet, Path(id, "/results"), nil, &results)
	if err != nil || len(results.Match.Unrecorded) == 0 && !results.Match.League { // A league shows legal-action rates.
		return results, err
	}
	var withUsage matchapi.Results
	err = server.Do(ctx, http.MethodGet, Path(id, "/results?usage=true"), nil, &withUsage)
	return withUsage, err
}

// noteUnrecorded counts an answer that never reaches the server as an Attempt.
func (e *Entrant) noteUnrecorded(answer *program.Answer) {
	spent, _ := answer.Spending()
	more := matchapi.Unrecorded{Tokens: spent.Tokens, Cost: spent.Cost}
	if answer.Outcome == program.Forfeited {
		more.UnanswerableTurns = 1
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.unrecorded = e.unrecorded.Plus(more)
}

// saveUnrecorded has the server keep what the Record cannot show, so that the next run and the results know it.
// It makes a call only when that has changed, or to say that the match has usage at all.
func (r *Runner) saveUnrecorded(ctx context.Context) error {
	totals := make([]matchapi.Unrecorded, len(r.Entrants))
	copy(totals, r.match.Unrecorded)
	for i, e := range r.Entrants {
		e.mu.Lock()
		totals[i] = totals[i].Plus(e.unrecorded)
		e.mu.Unlock()
	}
	anything := r.sawUsage.Load() || slices.ContainsFunc(totals, func(u matchapi.Unrecorded) bool { return u != matchapi.Unrecorded{} })
	if !anything || slices.Equal(totals, r.savedUnrecorded) {
		return nil
	}
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), saveTimeout)
		defer cancel()
	}
	err := r.Server.Do(ctx, http.MethodPut, Path(r.match.ID, "/unrecorded"), matchapi.UnrecordedRequest{Entrants: totals}, nil)
	if err == nil {
		r.savedUnrecorded = totals
	}
	return err
}
