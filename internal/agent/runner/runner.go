// Package runner owns playing a match from the entrants' side: it opens the
// Rooms, runs a process for each seat, and follows the results. It uses only the
// API, and must never hand an entrant the seed or a token.
package runner

import (
	"cmp"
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

// defaultHangGrace is how long after its turn has timed out a program counts as hung.
const defaultHangGrace = 2 * time.Second

// Runner plays one match.
type Runner struct {
	Server   *remote.Server
	Entrants []*Entrant
	Parallel int // how many Rooms are played at once, which changes no result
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

// Declare begins the match, or resumes the open one that has the same request,
// programs and folder. If fresh, it ends that one instead.
func (r *Runner) Declare(ctx context.Context, request matchapi.Request, fresh bool) (matchapi.Match, error) {
	request.ResumeKey = r.resumeKey()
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

// resumeKey is the same whenever the same commands are run in the same folder.
func (r *Runner) resumeKey() string {
	folder, _ := os.Getwd()
	identity := []any{folder}
	for _, e := range r.Entrants {
		identity = append(identity, e.Command)
	}
	encoded, _ := json.Marshal(identity)
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:])
}

// Path is the path of a match, or of one of its routes such as "/results".
func Path(id, route string) string { return "/v1/matches/" + url.PathEscape(id) + route }

// Play plays the declared match until it is complete or decided, and ends it.
// After an error the match stays open, to be resumed.
func (r *Runner) Play(ctx context.Context) (results matchapi.Results, err error) {
	playing, stop := context.WithCancel(ctx)
	var roomsErr error
	roomsDone := make(chan struct{})
	go func() {
		defer close(roomsDone)
		roomsErr = r.playRooms(playing)
	}()
	defer func() {
		stop()
		<-roomsDone
	}()

	for results.Status != matchapi.Complete && results.Status != matchapi.Decided {
		dealsBefore := results.Deals
		allPlayed := false
		select {
		case <-roomsDone:
			if roomsErr != nil {
				return results, roomsErr
			}
			allPlayed = true
		case <-time.After(200 * time.Millisecond):
		}
		results = matchapi.Results{}
		if err := r.Server.Do(ctx, http.MethodGet, Path(r.match.ID, "/results?within_ms=300"), nil, &results); err != nil {
			return results, err
		}
		r.Progress(max(r.played.Load(), results.Hands), &results)
		if allPlayed && results.Status == matchapi.Unfinished && results.Deals == dealsBefore {
			return results, fmt.Errorf("match %s cannot go past deal %d: somebody closed a Room of it or left a seat; start again with --fresh",
				r.match.ID, results.Deals)
		}
	}
	if results.Status == matchapi.Decided {
		stop()
	}
	// Wait, so that each program is told that its Room has finished.
	<-roomsDone
	err = r.Server.Do(ctx, http.MethodDelete, Path(r.match.ID, ""), nil, &results.Match)
	return results, err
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
	programs := 0
	for i, e := range r.Entrants {
		if e.Command == nil {
			continue
		}
		supervisor := &program.Supervisor{
			Command:   e.Command,
			Options:   r.options(e, r.match.TurnMS),
			Policy:    program.MatchPolicy,
			HungRooms: &e.hungRooms,
		}
		if programs == 0 { // Every seat sees every hand end, so only one of them counts.
			supervisor.OnResult = func() { r.played.Add(1) }
		}
		programs++
		seat := remote.Seat{Code: room.Code, Agent: r.match.Entrants[i].Agent, Number: &room.Seats[i], TurnsOnly: true}
		seats.Go(func() error {
			defer supervisor.Stop()
			if err := supervisor.Start(); err != nil {
				return err
			}
			return explainTakeover(supervisor.Play(seated, r.Server, seat.Path()))
		})
	}
	if programs == 0 {
		return r.awaitHouse(ctx, number, room)
	}
	return seats.Wait()
}

// awaitHouse waits for the end of a Room in which only house players sit.
func (r *Runner) awaitHouse(ctx context.Context, number int64, room matchapi.Room) error {
	for !room.Finished {
		time.Sleep(20 * time.Millisecond)
		latest, err := r.open(ctx, number, room.Played)
		if err != nil {
			return err
		}
		room = latest
	}
	return nil
}

// options give a program longer than its turn to answer. The server's clock then
// decides the turn, and a program that is only late need not be restarted.
func (r *Runner) options(e *Entrant, turnMS int64) program.Options {
	return program.Options{
		AnswerTimeout: time.Duration(turnMS)*time.Millisecond + cmp.Or(r.hangGrace, defaultHangGrace),
		Stderr:        r.Stderr,
		Warn:          e.warner(r.Warn),
	}
}

// open creates or finds a Room of the match, and counts its hands beyond those counted already.
func (r *Runner) open(ctx context.Context, number, counted int64) (matchapi.Room, error) {
	var room matchapi.Room
	if err := r.Server.Do(ctx, http.MethodPut, Path(r.match.ID, fmt.Sprint("/rooms/", number)), nil, &room); err != nil {
		return room, err
	}
	r.played.Add(room.Played - counted)
	return room, nil
}

func explainTakeover(err error) error {
	if closure, _ := errors.AsType[wire.Closure](err); closure.Code == wire.Replaced.Code {
		return errors.New("another command has taken this match over, and is playing it now")
	}
	return err
}
