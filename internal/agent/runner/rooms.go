package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"cardroom/internal/agent/program"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/remote"
)

// maxOpenings is how many Rooms are being opened at a time. The server would only make more of them wait.
const maxOpenings = 4

// playRooms plays every Room that has not finished, from the given round on. If play
// is paused, it lets each Room come to its next turn, so that no answer is paid for and lost.
func (r *Runner) playRooms(ctx context.Context, firstRound int64) error {
	ctx, stop := context.WithCancelCause(ctx)
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer stop(nil)
	for i, e := range r.Entrants {
		if e.Command == nil {
			continue
		}
		e.socket = r.Server.SharePlayers(remote.SharedOptions{Agent: r.match.Entrants[i].Agent, Asked: true, TurnsOnly: true})
		helpers.Go(func() { stop(cmp.Or(e.socket.Run(ctx, nil), errors.New("the server closed the socket of "+e.Name))) })
	}
	rotations := r.rotations(&r.match.Declaration)
	house := make(chan struct{})
	helpers.Go(func() {
		defer close(house)
		if err := r.openHouseRooms(ctx, rotations, firstRound); err != nil {
			stop(err)
		}
	})

	err := r.playLives(ctx, rotations, firstRound)
	if err == nil && r.heldBack.Load() {
		err = r.Budget.Paused()
	}
	if err == nil {
		<-house
	}
	return cmp.Or(context.Cause(ctx), err)
}

// playLives starts the programs' lives in the order of their deals, as processes and Rooms come free.
func (r *Runner) playLives(ctx context.Context, rotations []rotation, firstRound int64) error {
	group, ctx := errgroup.WithContext(ctx)
	r.limiter = r.newLimiter(rotations)
	for process := int64(0); process < r.match.Processes() && !r.heldBack.Load(); process++ {
		rotation := rotations[process%r.match.Rotations()]
		numbers := slices.DeleteFunc(r.match.RoomsOf(process), func(n int64) bool { return n/r.match.Rotations() < firstRound })
		if len(numbers) == 0 || len(rotation.programs) == 0 {
			continue
		}
		if r.limiter.lives.Acquire(ctx, 1) != nil {
			break
		}
		lives := r.newLives(rotation, len(numbers))
		queue := queueOf(numbers)
		var tables sync.WaitGroup
		for table := range min(rotation.tables, len(numbers)) {
			if r.limiter.rooms.Acquire(ctx, 1) != nil {
				break
			}
			tables.Add(1)
			group.Go(func() error {
				defer tables.Done()
				defer r.limiter.rooms.Release(1)
				return r.playTable(ctx, table, queue, lives)
			})
		}
		group.Go(func() error {
			defer r.limiter.lives.Release(1)
			tables.Wait()
			endAll(lives)
			return nil
		})
	}
	return group.Wait()
}

// newLives returns a life for each program of a rotation, by its place among the entrants.
func (r *Runner) newLives(rotation rotation, rooms int) map[int]*life {
	lives := map[int]*life{}
	for _, i := range rotation.programs {
		lives[i] = &life{runner: r, entrant: r.Entrants[i]}
		lives[i].roomsLeft.Store(int64(rooms))
	}
	return lives
}

func endAll(lives map[int]*life) {
	var ending sync.WaitGroup
	for _, l := range lives {
		ending.Go(l.end)
	}
	ending.Wait()
}

func queueOf(numbers []int64) <-chan int64 {
	queue := make(chan int64, len(numbers))
	for _, number := range numbers {
		queue <- number
	}
	close(queue)
	return queue
}

// playTable plays Rooms that share no deal, one after another, at one table of each life.
func (r *Runner) playTable(ctx context.Context, table int, queue <-chan int64, lives map[int]*life) error {
	for number := range queue {
		err := r.Budget.Paused()
		if err == nil {
			err = r.playRoom(ctx, number, table, lives)
		}
		if _, paused := errors.AsType[*program.Paused](err); paused {
			r.heldBack.Store(true)
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) playRoom(ctx context.Context, number int64, table int, lives map[int]*life) error {
	room, err := r.open(ctx, number)
	if err != nil {
		return err
	}
	r.played.Add(room.Played)
	if room.Finished {
		for _, l := range lives {
			l.roomsLeft.Add(-1)
		}
		return nil
	}
	seats, seated := errgroup.WithContext(ctx)
	onResult := func() { r.played.Add(1) }
	for i, l := range lives {
		s := &seat{life: l, place: program.Seat{View: r.view(l.entrant, table), Game: room.Code}, onResult: onResult}
		onResult = nil // Every seat sees every hand end, so only one of them counts.
		if r.match.Clock == matchapi.RunnerClock {
			s.turnTime = time.Duration(r.match.TurnMS) * time.Millisecond
		}
		seats.Go(func() error { return playSeat(seated, remote.Seat{Code: room.Code, Number: &room.Seats[i]}, s) })
	}
	return seats.Wait()
}

// playSeat sits down once the program has loaded, and stays until the Room has finished.
func playSeat(ctx context.Context, place remote.Seat, s *seat) error {
	if _, err := s.life.ready(ctx); err != nil {
		return err
	}
	err := s.life.entrant.socket.Play(ctx, place, s)
	if closure, _ := errors.AsType[wire.Closure](err); closure.Code == wire.Replaced.Code {
		return errors.New("another command has taken this match over, and is playing it now")
	}
	return err
}

// open creates or finds a Room of the match.
func (r *Runner) open(ctx context.Context, number int64) (room matchapi.Room, err error) {
	if err := r.openings.Acquire(ctx, 1); err != nil {
		return room, context.Cause(ctx)
	}
	defer r.openings.Release(1)
	err = r.Server.Do(ctx, http.MethodPut, Path(r.match.ID, fmt.Sprint("/rooms/", number)), nil, &room)
	return room, err
}
