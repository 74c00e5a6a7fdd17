package runner

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/remote"
)

// playRooms plays every Room that has not finished.
func (r *Runner) playRooms(ctx context.Context) error {
	group, playing := errgroup.WithContext(ctx)
	group.SetLimit(r.Parallel)
	for process := int64(0); process < r.match.Processes() && playing.Err() == nil; process++ {
		group.Go(func() error { return r.playLives(playing, r.match.RoomsOf(process)) })
	}
	return errors.Join(group.Wait(), ctx.Err())
}

// playLives plays some Rooms that share no deal, one after another, with one life of each program.
func (r *Runner) playLives(ctx context.Context, numbers []int64) error {
	lives := make([]*life, len(r.Entrants))
	for i, e := range r.Entrants {
		lives[i] = &life{runner: r, entrant: e}
		defer lives[i].end()
	}
	for i, number := range numbers {
		if err := r.playRoom(ctx, number, lives, i == len(numbers)-1); err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) playRoom(ctx context.Context, number int64, lives []*life, last bool) error {
	room, err := r.open(ctx, number, 0)
	if err != nil || room.Finished {
		return err
	}
	seats, seated := errgroup.WithContext(ctx)
	programs := 0
	for i, e := range r.Entrants {
		if e.Command == nil || room.Seats[i] == matchapi.NotSeated {
			continue
		}
		s := &seat{life: lives[i], lastRoom: last}
		if r.match.Clock == matchapi.RunnerClock {
			s.turnTime = time.Duration(r.match.TurnMS) * time.Millisecond
		}
		if programs == 0 { // Every seat sees every hand end, so only one of them counts.
			s.onResult = func() { r.played.Add(1) }
		}
		programs++
		place := remote.Seat{Code: room.Code, Agent: r.match.Entrants[i].Agent, Number: &room.Seats[i], TurnsOnly: true}
		seats.Go(func() error { return r.playSeat(seated, place, s) })
	}
	if programs == 0 {
		return r.awaitHouse(ctx, number, room)
	}
	return seats.Wait()
}

// playSeat sits down once the program has loaded, and stays until the Room has finished.
func (r *Runner) playSeat(ctx context.Context, place remote.Seat, s *seat) error {
	if _, err := s.life.ready(ctx); err != nil {
		return err
	}
	err := r.Server.Play(ctx, place.Path(), s)
	if closure, _ := errors.AsType[wire.Closure](err); closure.Code == wire.Replaced.Code {
		return errors.New("another command has taken this match over, and is playing it now")
	}
	return err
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

// open creates or finds a Room of the match, and counts its hands beyond those counted already.
func (r *Runner) open(ctx context.Context, number, counted int64) (matchapi.Room, error) {
	var room matchapi.Room
	if err := r.Server.Do(ctx, http.MethodPut, Path(r.match.ID, fmt.Sprint("/rooms/", number)), nil, &room); err != nil {
		return room, err
	}
	r.played.Add(room.Played - counted)
	return room, nil
}
