// Package runner owns playing a match or a comparison from the entrants' side: it opens the
// Rooms, runs the programs, keeps the clock of their turns, and follows the results. It uses
// only the API, derives no figure, and must never hand an entrant the seed or a token.
package runner

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"sync/atomic"
	"time"

	"cardroom/internal/matchapi"
	"cardroom/internal/remote"
)

// resultsInterval is the pause between two requests for the results.
const resultsInterval = 200 * time.Millisecond

// Runner plays one match. Call Preflight, Declare and Play, in that order.
type Runner struct {
	Server   *remote.Server
	Entrants []*Entrant
	Parallel int // how many Rooms are played at once, which changes no result
	// StartTimeout is how long a process may take to load and answer its first turn. By default, a minute more than a turn.
	StartTimeout time.Duration
	// IgnoredFiles are left out of the fingerprints.
	IgnoredFiles []string
	// Stderr, if set, gets the programs' stderr as it comes.
	Stderr io.Writer
	// Warn is told of an entrant's troubles, from any goroutine.
	Warn func(string)
	// Progress is called a few times a second with the hands played and the latest results.
	Progress func(hands int64, results *matchapi.Results)

	match     matchapi.Match
	played    atomic.Int64  // hands, in all Rooms
	hangGrace time.Duration // replaces defaultHangGrace in tests
}

// Path is the path of a match, or of one of its routes such as "/results".
func Path(id, route string) string { return "/v1/matches/" + url.PathEscape(id) + route }

// Play plays the declared match until it is complete, decided, or too much has been
// forfeited for any verdict, and ends it. After an error the match stays open, to be resumed.
func (r *Runner) Play(ctx context.Context) (matchapi.Results, error) {
	playing, stop := context.WithCancel(ctx)
	defer stop()
	rooms := &background{done: make(chan struct{})}
	go func() {
		defer close(rooms.done)
		rooms.err = r.playRooms(playing)
	}()

	results, err := r.follow(ctx, rooms)
	// In a complete match the Rooms end by themselves, once each program has been told that the game has finished.
	if err != nil || results.Status != matchapi.Complete {
		stop()
	}
	<-rooms.done
	if err != nil {
		return results, err
	}
	if err := r.Server.Do(ctx, http.MethodDelete, Path(r.match.ID, ""), nil, nil); err != nil {
		return results, err
	}
	return r.results(ctx, "")
}

// background is work that another goroutine does. Its error may be read once done is closed.
type background struct {
	done chan struct{}
	err  error
}

// follow reports progress until the results say that there is nothing more to play.
func (r *Runner) follow(ctx context.Context, rooms *background) (matchapi.Results, error) {
	for {
		query := "?within_ms=300"
		allPlayed := false
		select {
		case <-rooms.done:
			if rooms.err != nil {
				return matchapi.Results{}, rooms.err
			}
			query = ""
			allPlayed = true
		case <-time.After(resultsInterval):
		}
		results, err := r.results(ctx, query)
		if err != nil {
			return results, err
		}
		r.Progress(max(r.played.Load(), results.Hands), &results)
		if results.Status != matchapi.Unfinished || noVerdictPossible(&results) {
			return results, nil
		}
		if allPlayed || results.Stopped != "" {
			why := cmp.Or(results.Stopped, "a Room of it finished early")
			return results, fmt.Errorf("match %s cannot go past deal %d: %s; start again with --fresh", r.match.ID, results.Deals, why)
		}
	}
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
