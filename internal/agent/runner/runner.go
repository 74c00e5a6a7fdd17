// Package runner owns playing a match or a comparison from the entrants' side: it opens the
// Rooms, runs the programs, keeps the clock of their turns, and follows the results. It uses
// only the API, derives no figure, and must never hand an entrant the seed or a token.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"cardroom/internal/agent/program"
	"cardroom/internal/matchapi"
	"cardroom/internal/remote"
)

// These are the pauses between two requests for the results. They are shorter where the results may
// stop the match, and where the house's Rooms are opened as the results come in.
const (
	resultsInterval         = time.Second
	stoppingResultsInterval = 250 * time.Millisecond
	houseResultsInterval    = 100 * time.Millisecond
)

// Runner plays one match. Call Preflight, Declare and Play, in that order.
type Runner struct {
	Server   *remote.Server
	Entrants []*Entrant
	// Parallel is how many processes of each program play at once, or 0 for the default. It changes no result.
	Parallel int
	// Tables is how many tables one process plays at once. If it is 0, each program's hello line decides.
	Tables int
	// Text says whether Observations are given in words too. If it is nil, each program's hello line decides.
	Text *bool
	// Anonymous hides the names of a program's opponents.
	Anonymous bool
	// Budget counts what the programs have spent in the whole match. Preflight makes one with no limit if it is nil.
	Budget *program.Budget
	// Transcript, if set, gets every turn and its answer.
	Transcript *program.Transcript
	// StartTimeout is how long a process may take to load and answer its first turn. By default, a minute more than a turn.
	StartTimeout time.Duration
	// IgnoredFiles are left out of the fingerprints.
	IgnoredFiles []string
	// Stderr, if set, gets the programs' stderr as it comes.
	Stderr io.Writer
	// Warn is told of an entrant's troubles, from any goroutine.
	Warn func(string)
	// Progress is called at least once a second or so with the hands played and the latest results.
	Progress func(hands int64, results *matchapi.Results)

	match           matchapi.Match
	choseRoomHands  bool // whether the length of the Rooms is the runner's own choice, which changes no result
	openings        *semaphore.Weighted
	limiter         *limiter
	played          atomic.Int64 // hands, in the Rooms that have a program
	scored          *dealCount
	heldBack        atomic.Bool           // whether a pause has left a Room unfinished
	sawUsage        atomic.Bool           // whether any answer has had usage
	savedUnrecorded []matchapi.Unrecorded // as this run last sent it
	hangGrace       time.Duration         // replaces defaultHangGrace in tests
}

// Path is the path of a match, or of one of its routes such as "/results".
func Path(id, route string) string { return "/v1/matches/" + url.PathEscape(id) + route }

// Play plays the declared match until it is complete, decided, or too much has been forfeited for any verdict, and
// ends it. After an error the match stays open, to be resumed. With a [*program.Paused] come the results so far.
func (r *Runner) Play(ctx context.Context) (matchapi.Results, error) {
	firstRound, err := r.resume(ctx)
	if err != nil {
		return matchapi.Results{}, err
	}
	playing, stop := context.WithCancel(ctx)
	defer stop()
	rooms := &background{done: make(chan struct{})}
	go func() {
		defer close(rooms.done)
		rooms.err = r.playRooms(playing, firstRound)
		if rooms.err == nil {
			// Scoring may be far behind, and follow goes on reporting until it has caught up. It then makes this call too, and sees any error.
			_, _ = r.results(playing, "")
		}
	}()

	results, err := r.follow(ctx, rooms)
	// In a complete match the Rooms end by themselves, once each program has been told that the game has finished.
	if err != nil || results.Status != matchapi.Complete {
		stop()
	}
	<-rooms.done
	saveErr := r.saveUnrecorded(ctx)
	if _, paused := errors.AsType[*program.Paused](err); paused && saveErr == nil {
		results, resultsErr := Results(ctx, r.Server, r.match.ID)
		return results, cmp.Or(resultsErr, err)
	}
	if err := cmp.Or(err, saveErr); err != nil {
		return results, err
	}
	if err := r.Server.Do(ctx, http.MethodDelete, Path(r.match.ID, ""), nil, nil); err != nil {
		return results, err
	}
	return Results(ctx, r.Server, r.match.ID)
}

// resume takes in what earlier runs of the match have played and spent, and returns the first round that is not yet scored.
func (r *Runner) resume(ctx context.Context) (firstRound int64, err error) {
	r.openings = semaphore.NewWeighted(maxOpenings)
	r.scored = newDealCount()
	for _, e := range r.programs() {
		e.agent = program.Agent{Name: e.Name, Match: r.match.ID, Budget: r.Budget, Transcript: r.Transcript, Warn: r.Warn}
	}
	if r.match.RoomsOpened == 0 {
		return 0, nil
	}
	query := ""
	if len(r.match.Unrecorded) > 0 || r.Budget.Limit != (program.Spending{}) {
		query = "?usage=true"
	}
	results, err := r.results(ctx, query)
	if err != nil {
		return 0, err
	}
	r.Budget.Add(spentIn(&results))
	r.sawUsage.Store(results.AlwaysFold != nil)
	r.scored.set(results.Deals)
	firstRound = results.Deals / r.match.RoomHands
	if results.Status != matchapi.Unfinished {
		firstRound = r.match.Rounds()
	}
	r.played.Store(firstRound * r.match.RoomHands * (r.match.Rotations() - r.houseRotations()))
	return firstRound, nil
}

// background is work that another goroutine does. Its error may be read once done is closed.
type background struct {
	done chan struct{}
	err  error
}

// follow reports progress until the results say that there is nothing more to play.
func (r *Runner) follow(ctx context.Context, rooms *background) (matchapi.Results, error) {
	houseRotations := r.houseRotations()
	interval := resultsInterval
	switch {
	case houseRotations == r.match.Rotations():
		interval = houseResultsInterval
	case houseRotations > 0 || r.match.UntilDecided || r.match.Gate != nil:
		interval = stoppingResultsInterval
	}
	for {
		query := "?within_ms=300"
		allPlayed := false
		select {
		case <-rooms.done:
			if _, paused := errors.AsType[*program.Paused](rooms.err); rooms.err != nil && !paused {
				return matchapi.Results{}, rooms.err
			}
			query = ""
			allPlayed = true
		case <-time.After(interval):
		}
		results, err := r.results(ctx, query)
		if err := cmp.Or(err, r.saveUnrecorded(ctx)); err != nil {
			return results, err
		}
		r.scored.set(results.Deals)
		r.Progress(max(r.played.Load()+results.Deals*houseRotations, results.Hands), &results)
		if results.Status != matchapi.Unfinished || noVerdictPossible(&results) {
			return results, nil
		}
		if allPlayed && rooms.err != nil {
			return results, rooms.err
		}
		if allPlayed || results.Stopped != "" {
			why := cmp.Or(results.Stopped, "a Room of it finished early")
			return results, fmt.Errorf("match %s cannot go past deal %d: %s; start again with --fresh", r.match.ID, results.Deals, why)
		}
	}
}

// houseRotations is in how many of the match's rotations only the house plays.
func (r *Runner) houseRotations() int64 {
	all := r.rotations(&r.match.Declaration)
	return r.match.Rotations() - int64(len(slices.DeleteFunc(all, isHouseOnly)))
}

func (r *Runner) results(ctx context.Context, query string) (results matchapi.Results, err error) {
	err = r.Server.Do(ctx, http.MethodGet, Path(r.match.ID, "/results"+query), nil, &results)
	return results, err
}

// noVerdictPossible reports whether an entrant would be over the limit on forfeits even if it played every hand that is left.
func noVerdictPossible(results *matchapi.Results) bool {
	m := &results.Match
	return results.Deals > 0 && slices.ContainsFunc(results.Entrants, func(e matchapi.EntrantResult) bool {
		handsInAll := e.Played / results.Deals * m.Deals()
		return float64(e.Forfeits)*100 > m.MaxForfeits*float64(handsInAll)
	})
}
