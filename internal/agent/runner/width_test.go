package runner

import (
	"testing"
	"time"

	"cardroom/internal/matchapi"
)

func TestOnlyQuickSmallFreeProgramsWidenAMatch(t *testing.T) {
	for name, c := range map[string]struct {
		change func(r *Runner)
		took   time.Duration
		want   width
	}{
		"quick and small":  {change: func(*Runner) {}, want: width{lives: 40, rooms: 40}},
		"in two waves":     {change: func(r *Runner) { r.match.Hands = 30_000 }, want: width{lives: 30, rooms: 30}},
		"at many tables":   {change: func(r *Runner) { r.Tables = 64 }, want: width{lives: 8, rooms: 512}},
		"slow":             {change: func(*Runner) {}, took: 6 * time.Millisecond, want: width{lives: 8, rooms: 8}},
		"with short turns": {change: func(r *Runner) { r.match.TurnMS = 100 }, took: time.Millisecond, want: width{lives: 8, rooms: 8}},
		"large":            {change: func(r *Runner) { r.Entrants[0].memory = 1 << 30 }, want: width{lives: 8, rooms: 8}},
		"of unknown size":  {change: func(r *Runner) { r.Entrants[0].memory = 0 }, want: width{lives: 8, rooms: 8}},
		"stopping early":   {change: func(r *Runner) { r.match.UntilDecided = true }, want: width{lives: 8, rooms: 8}},
		"with --parallel":  {change: func(r *Runner) { r.Parallel = 3 }, want: width{lives: 3, rooms: 3}},
		"a model": {want: width{lives: 8, rooms: 128}, change: func(r *Runner) {
			r.Entrants[0].priced = new(false)
			r.Entrants[0].hello.Tables = 64
		}},
	} {
		r := &Runner{Entrants: []*Entrant{agent(""), housePlayer("solid")}}
		r.Entrants[0].memory = 5 << 20
		r.match.Declaration = matchapi.Declaration{
			Entrants: make([]matchapi.Entrant, 2), Hands: 20_000, RoomHands: 500, ProcessHands: 500, TurnMS: 30_000,
		}
		c.change(r)
		l := r.newLimiter(r.rotations(&r.match.Declaration))
		for range 2 * sampleAnswers {
			l.sample(r.Entrants[0], c.took, false)
		}
		var got width
		for l.lives.TryAcquire(1) {
			got.lives++
		}
		for l.rooms.TryAcquire(1) {
			got.rooms++
		}
		if got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
