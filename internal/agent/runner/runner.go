// Package runner owns playing a match from the entrants' side: it opens the
// Rooms, runs a process for each seat, and follows the results. It uses only the
// API, and must never hand an entrant the seed or a token.
package runner

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"cardroom/internal/agent/program"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/remote"
)

// Runner plays one match.
type Runner struct {
	Server   *remote.Server
	Entrants []*Entrant
	Parallel int // Rooms at once, which changes no result
	// Stderr, if set, gets the programs' stderr as it comes.
	Stderr io.Writer
	// Warn hears of an entrant's troubles, from any goroutine.
	Warn func(string)
	// Progress hears, a few times a second, of the hands played and the latest results.
	Progress func(hands int64, results *matchapi.Results)

	match  matchapi.Match
	played atomic.Int64
}

// Declare begins the match, or resumes the open one that has the same request,
// programs and folder. If fresh, it ends that one instead.
func (r *Runner) Declare(ctx context.Context, request matchapi.Request, fresh bool) (matchapi.Match, error) {
	folder, _ := os.Getwd()
	identity := []any{folder}
	for _, e := range r.Entrants {
		identity = append(identity, e.Command)
	}
	whole, _ := json.Marshal(identity)
	request.ResumeKey = hex.EncodeToString(new(sha256.Sum256(whole))[:])

	r.match = matchapi.Match{}
	err := r.Server.DoKeyed(ctx, http.MethodPost, "/v1/matches", request, &r.match)
	if err != nil || !fresh || r.match.RoomsOpened == 0 {
		return r.match, err
	}
	if err := r.Server.Do(ctx, http.MethodDelete, Path(r.match.ID, ""), nil, nil); err != nil {
		return r.match, err
	}
	return r.Declare(ctx, request, false)
}

// Path is the path of a match, or of one of its routes such as "/results".
func Path(id, route string) string { return "/v1/matches/" + url.PathEscape(id) + route }

// Play plays the declared match until it is complete or decided, and ends it.
// After an error the match stays open, to be resumed.
func (r *Runner) Play(ctx context.Context) (results matchapi.Results, err error) {
	playing, stop := context.WithCancel(ctx)
	outcome, over := error(nil), make(chan struct{})
	go func() {
		defer close(over)
		outcome = r.playRooms(playing)
	}()
	defer func() { stop(); <-over }()

	for results.Status != matchapi.Complete && results.Status != matchapi.Decided {
		before, played := results.Deals, false
		select {
		case <-over:
			if played = true; outcome != nil {
				return results, outcome
			}
		case <-time.After(200 * time.Millisecond):
		}
		results = matchapi.Results{}
		if err := r.Server.Do(ctx, http.MethodGet, Path(r.match.ID, "/results?within_ms=300"), nil, &results); err != nil {
			return results, err
		}
		r.Progress(max(r.played.Load(), results.Hands), &results)
		if played && results.Status == matchapi.Unfinished && results.Deals == before {
			return results, fmt.Errorf("match %s cannot go past deal %d: somebody closed a Room of it or left a seat; start again with --fresh",
				r.match.ID, results.Deals)
		}
	}
	if results.Status == matchapi.Decided {
		stop()
	}
	<-over // so that each program hears that its Room has finished
	return results, r.Server.Do(ctx, http.MethodDelete, Path(r.match.ID, ""), nil, &results.Match)
}

func (r *Runner) playRooms(ctx context.Context) error {
	rooms, playing := errgroup.WithContext(ctx)
	rooms.SetLimit(r.Parallel)
	for number := int64(0); number < r.match.Rooms && playing.Err() == nil; number++ {
		rooms.Go(func() error { return r.playRoom(playing, number) })
	}
	return errors.Join(rooms.Wait(), ctx.Err())
}

func (r *Runner) playRoom(ctx context.Context, number int64) error {
	room, err := r.open(ctx, number, 0)
	if err != nil || room.Finished {
		return err
	}
	seats, seated := errgroup.WithContext(ctx)
	onHand, programs := func() { r.played.Add(1) }, 0
	for i, e := range r.Entrants {
		if e.Command == nil {
			continue
		}
		s := &seat{entrant: e, options: r.options(e, r.match.TurnMS)}
		if programs++; programs == 1 {
			s.onHand = onHand
		}
		place := remote.Seat{Code: room.Code, Agent: r.match.Entrants[i].Agent, Number: &room.Seats[i], TurnsOnly: true}
		seats.Go(func() error {
			defer s.stop()
			s.start()
			return explain(r.Server.Play(seated, place.Path(), s))
		})
	}
	if programs > 0 {
		return seats.Wait()
	}
	for err == nil && !room.Finished { // the house plays by itself
		time.Sleep(20 * time.Millisecond)
		room, err = r.open(ctx, number, room.Played)
	}
	return err
}

// options make a program's patience run past the turn, so that the server's
// clock decides, and a program that is only late need not be restarted.
func (r *Runner) options(e *Entrant, turnMS int64) program.Options {
	return program.Options{Patience: time.Duration(turnMS)*time.Millisecond + grace, Stderr: r.Stderr, Warn: e.warner(r.Warn)}
}

// open asks for a Room, and counts its hands beyond those counted already.
func (r *Runner) open(ctx context.Context, number, counted int64) (room matchapi.Room, err error) {
	if err = r.Server.Do(ctx, http.MethodPut, Path(r.match.ID, fmt.Sprint("/rooms/", number)), nil, &room); err == nil {
		r.played.Add(room.Played - counted)
	}
	return room, err
}

func explain(err error) error {
	if closure, _ := errors.AsType[wire.Closure](err); closure.Code == wire.Replaced.Code {
		return errors.New("another command has taken this match over, and is playing it now")
	}
	return err
}
