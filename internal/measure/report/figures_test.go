package report

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/session/record"
)

func TestClaimedTokensCannotOverflow(t *testing.T) {
	var c costs
	for range 2000 {
		c.add(&step{Record: attempt.Record{Usage: &attempt.Usage{InputTokens: wire.MaxInteger}}})
	}
	if got := *c.tokens(false).Input; got != wire.MaxInteger {
		t.Errorf("the sum is %d", got)
	}
}

func TestAFloodCountsInFullAndAnOutageNotAtAll(t *testing.T) {
	rejected := func(code problem.Code, count int64) *step {
		return &step{Record: attempt.Record{
			Status: attempt.StatusRejected, Error: problem.New(code, ""), Count: count, Action: &attempt.Action{}, ExpectedVersion: new(int64),
		}}
	}
	accepted := &step{Record: attempt.Record{Status: attempt.StatusAccepted, Action: &attempt.Action{}, ExpectedVersion: new(int64)}}
	b := &builder{}
	b.policy, _ = PolicyChoice{}.Policy()
	sum := b.add(Player{Visibility: VisibilityAudit})
	for _, steps := range [][]*step{
		{rejected(problem.RateLimited, 0), rejected(problem.RateLimited, 50), accepted},
		{rejected(problem.Unavailable, 0), accepted},
	} {
		r := sum.start("")
		for _, s := range steps {
			r.addAttempt(s)
		}
		r.end(reachedEnd)
	}
	p := sum.figures()
	flood := p.Rejections[3]
	outage := p.Rejections[4]
	got := []int64{
		*p.Counts.Attempts, *p.LegalActionRate.Denominator, *flood.Count, *flood.Otherwise, *flood.Untold,
		*outage.Recovered.Numerator, *p.Runs.BeyondPolicy, *p.Runs.Clean,
	}
	if want := []int64{54, 53, 51, 50, 1, 1, 1, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHowARunInARoomEnds(t *testing.T) {
	seat := func(status observation.SeatStatus, net int64) *observation.PublicSeat {
		return &observation.PublicSeat{Seat: observation.Seat{Status: status}, Net: net}
	}
	for name, c := range map[string]struct {
		rules  room.Rules
		status observation.Status
		seat   *observation.PublicSeat
		want   ending
	}{
		"left a Room with no end":    {room.Rules{}, observation.Playing, nil, reachedEnd},
		"left before the last hand":  {room.Rules{Hands: 9}, observation.Finished, nil, abandoned},
		"was sat out at the end":     {room.Rules{Hands: 9}, observation.Finished, seat(observation.SittingOut, 0), abandoned},
		"may yet come back":          {room.Rules{Hands: 9}, observation.Playing, seat(observation.SittingOut, 0), underWay},
		"lost its one stack":         {room.Rules{Stacks: room.Carry, Stack: 500}, observation.Playing, seat(observation.Out, -500), reachedEnd},
		"lost a stack that is reset": {room.Rules{Stacks: room.Reset, Stack: 500}, observation.Playing, seat(observation.Active, -500), underWay},
	} {
		r := roomReader{view: &observation.Room{Status: c.status, Config: observation.Config{Rules: c.rules}}}
		if got := r.endingOf(c.seat); got != c.want {
			t.Errorf("a player that %s has the ending %d, want %d", name, got, c.want)
		}
	}
}

func TestAPolicyIsPrintedAsItWasChosen(t *testing.T) {
	for want, choice := range map[string]PolicyChoice{
		"strict: no rejection and no time-out.": {Name: " Strict "},
		"custom: at most 1 rejection for each decision (schema, rate_limit) and any number of time-outs.": {
			Repairable: "rate_limit, Schema", Repairs: "1", TimeOuts: "any",
		},
		"standard: at most 3 rejections for each decision (schema, illegal_action, version_conflict, rate_limit) and no time-out.": {},
	} {
		p, err := choice.Policy()
		if _, terms, _ := strings.Cut(p.Text, " with "); err != nil || p.Name+": "+terms != want {
			t.Errorf("%+v gives %s: %s, %v", choice, p.Name, p.Text, err)
		}
	}
}

func TestMemoryDoesNotGrowWithTheRecord(t *testing.T) {
	heap := func() int64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	f := soundFacts()
	var early, late int64
	err := newSeries(&builder{}, &f.frame.Session).read(&f.frame, func(yield func(record.Step, error) bool) {
		for i := range 30_000 {
			if i == 3000 {
				early = heap()
			}
			yield(f.steps[i%len(f.steps)], nil)
		}
		late = heap()
	})
	if grown := late - early; err != nil || grown > 64<<10 {
		t.Errorf("27,000 more Attempts took %d more bytes: %v", grown, err)
	}
}
