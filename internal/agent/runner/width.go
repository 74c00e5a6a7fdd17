package runner

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"cardroom/internal/matchapi"
)

// This file decides how much is played at once. None of it changes a result.
//
// The more Rooms are under way, the more actions share a frame and a commit. But many processes of a
// program that thinks hard would slow each other into time-outs, many of a large one would fill the
// memory, and many that call an endpoint would flood it. So a match starts narrow, and
// widens only once its programs have shown that they are none of those.

const (
	// narrowProcesses is how many processes of each program a match starts with.
	narrowProcesses = 8
	// wideProcesses and wideMemory bound a match that has widened.
	wideProcesses = 48
	wideMemory    = 512 << 20
	// maxOpenRooms keeps an entrant's seats well within what one socket carries.
	maxOpenRooms = 2000

	// sampleAnswers is how many answers show whether a program is quick.
	sampleAnswers = 400
	// quickAnswer is the most that those may take on average. A turn must also have time for quickShare of them.
	quickAnswer = 5 * time.Millisecond
	quickShare  = 200
)

// width is how many lives and how many Rooms may be under way.
type width struct {
	lives, rooms int64
}

// widths returns what a match starts with, and what it may widen to.
func (r *Runner) widths(rotations []rotation) (narrow, wide width) {
	tables := int64(mostTables(rotations))
	if r.Parallel != 0 {
		given := width{lives: int64(r.Parallel), rooms: min(int64(r.Parallel)*tables, maxOpenRooms)}
		return given, given
	}
	narrow = width{lives: narrowProcesses, rooms: max(narrowProcesses, 2*tables)}
	// A model's answers are quick too while they come from its cache, or while its endpoint refuses them.
	if slices.ContainsFunc(r.Entrants, func(e *Entrant) bool { return e.priced != nil }) {
		return narrow, narrow
	}
	lives := int64(wideProcesses)
	if r.match.UntilDecided || r.match.Gate != nil {
		// Nothing can be decided until a life has ended in every rotation, and later lives would only delay that.
		lives = min(lives, r.match.Rotations())
	}
	for _, rotation := range rotations {
		lives = min(lives, r.livesThatFit(rotation))
	}
	lives = min(lives, (wideProcesses+tables-1)/tables)
	lives = max(narrowProcesses, evenWaves(&r.match.Declaration, max(1, lives)))
	return narrow, width{lives: lives, rooms: min(lives*tables, maxOpenRooms)}
}

// livesThatFit is how many lives of a rotation's programs the memory allows. It is 0 if their size is not known.
func (r *Runner) livesThatFit(rotation rotation) int64 {
	var memory int64
	for _, i := range rotation.programs {
		if r.Entrants[i].memory == 0 {
			return 0
		}
		memory += r.Entrants[i].memory
	}
	return wideMemory / max(1, memory)
}

// evenWaves lowers a number of lives at once, so that the match does not end with a few that play by themselves.
func evenWaves(d *matchapi.Declaration, most int64) int64 {
	waves := (d.Processes() + most - 1) / most
	return (d.Processes() + waves - 1) / waves
}

// limiter keeps a match within its width.
type limiter struct {
	lives, rooms *semaphore.Weighted
	reserve      width // held back until the match widens
	quick        time.Duration
	unproven     atomic.Int64 // the programs that have not shown that they are quick
}

func (r *Runner) newLimiter(rotations []rotation) *limiter {
	narrow, wide := r.widths(rotations)
	l := &limiter{
		lives:   semaphore.NewWeighted(wide.lives),
		rooms:   semaphore.NewWeighted(wide.rooms),
		reserve: width{lives: wide.lives - narrow.lives, rooms: wide.rooms - narrow.rooms},
		quick:   min(quickAnswer, time.Duration(r.match.TurnMS)*time.Millisecond/quickShare),
	}
	_ = l.lives.Acquire(context.Background(), l.reserve.lives) // Neither can fail, or has to wait.
	_ = l.rooms.Acquire(context.Background(), l.reserve.rooms)
	l.unproven.Store(int64(len(r.programs())))
	return l
}

// sample notes how long an entrant took over an answer, and whether any answer so far has cost something. It may widen the match.
func (l *limiter) sample(e *Entrant, took time.Duration, paid bool) {
	total := time.Duration(e.answerTime.Add(int64(took)))
	provesQuick := e.answers.Add(1) == sampleAnswers && !paid && total <= sampleAnswers*l.quick
	if provesQuick && l.unproven.Add(-1) == 0 {
		l.lives.Release(l.reserve.lives)
		l.rooms.Release(l.reserve.rooms)
	}
}
