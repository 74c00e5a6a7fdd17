package hub

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/base/build"
	"cardroom/observation"
	"cardroom/room"
)

var errAway = errors.New("the journal is away")

// stored is one Room's Record and lease, as Postgres would keep them.
type stored struct {
	mu         sync.Mutex
	entries    []journal.Entry
	refusals   []journal.Refusal
	seatings   []journal.Seating
	departures []observation.Departed
	absences   map[string]time.Time
	epoch      int64
	holder     *faulty // nil while the Room sleeps, or once its node's lease has run out
	inDoubt    []journal.Batch
	counts     map[string]int

	calm       bool
	outageEnds time.Time
	hangs      bool // in this outage, calls wait and do not fail at once
}

func (s *stored) away() bool { return time.Now().Before(s.outageEnds) }

func (s *stored) write(b *journal.Batch) error {
	if b.Lease.Epoch != s.epoch {
		s.counts["fenced"]++
		return journal.ErrFenced
	}
	// There is no primary key here, so a second Transition at a position is left for the checks to find.
	s.entries = append(s.entries, b.Entries...)
	s.refusals = append(s.refusals, b.Refusals...)
	s.seatings = append(s.seatings, b.Seatings...)
	s.departures = append(s.departures, b.Departures...)
	return nil
}

// land lets the commits that were given up on arrive at last.
func (s *stored) land() {
	for i := range s.inDoubt {
		if s.write(&s.inDoubt[i]) == nil {
			s.counts["landed late"]++
		}
	}
	s.inDoubt = nil
}

// faulty is one node's way to the Record.
type faulty struct {
	*stored
	rng *rand.Rand
}

// call runs a statement, which may be slow, be lost, or have its reply lost.
func (f *faulty) call(what string, statement func() error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	roll := f.rng.IntN(100)
	if f.calm {
		roll = 100
	}
	f.sleep(time.Duration(1 + f.rng.Int64N(int64(time.Millisecond))))
	if roll < 10 {
		f.sleep(time.Duration(f.rng.Int64N(int64(time.Second))))
	}
	if f.away() && f.hangs {
		f.sleep(min(time.Until(f.outageEnds), defaultTiming.PostgresTimeout))
	}
	if f.away() || roll == 10 || roll == 11 {
		f.counts[what+" lost"]++
		return errAway
	}
	err := statement()
	if roll == 12 || roll == 13 {
		f.counts[what+"'s reply lost"]++
		return errAway
	}
	return err
}

func (f *faulty) sleep(d time.Duration) {
	f.mu.Unlock()
	defer f.mu.Lock()
	time.Sleep(d)
}

func (f *faulty) Commit(b *journal.Batch) error {
	return f.call("commit", func() error {
		if !f.calm && f.rng.IntN(50) == 0 {
			f.inDoubt = append(f.inDoubt, journal.Batch{Lease: b.Lease, Entries: slices.Clone(b.Entries), Refusals: b.Refusals})
			return errAway
		}
		return f.write(b)
	})
}

func (f *faulty) Claim(_ context.Context, id int64) (l journal.Lease, err error) {
	err = f.call("claim", func() error {
		if f.holder != nil && f.holder != f {
			return journal.HeldError{}
		}
		if f.rng.IntN(2) == 0 {
			f.land()
		}
		f.epoch++
		f.holder = f
		l = journal.Lease{Room: id, Epoch: f.epoch, Build: build.ID(), Absences: f.absences}
		f.absences = nil
		return nil
	})
	return l, err
}

func (f *faulty) Release(_ context.Context, l journal.Lease) error {
	return f.call("release", func() error {
		if l.Epoch == f.epoch {
			f.holder = nil
			f.absences = l.Absences
		}
		return nil
	})
}

func (f *faulty) Entries(_ context.Context, _ int64, from journal.Mark, limit int) (entries []journal.Entry, err error) {
	err = f.call("read", func() error {
		entries = f.entries[f.indexOf(from):]
		entries = slices.Clone(entries[:min(limit, len(entries))])
		return nil
	})
	return entries, err
}

func (s *stored) indexOf(m journal.Mark) int {
	for i, e := range slices.Backward(s.entries) {
		deal := e.Verb == room.Deal
		switch {
		case m.Kind == journal.MarkAtSeq && e.Seq <= m.N,
			m.Kind == journal.MarkDealOfVersion && deal && e.Version <= m.N,
			m.Kind == journal.MarkDealsAgo && deal && e.Hand == s.entries[len(s.entries)-1].Hand-m.N:
			return i
		}
	}
	return 0
}

func (f *faulty) Refusals(_ context.Context, _, after, before int64, limit int) (found []journal.Refusal, err error) {
	err = f.call("read", func() error {
		for _, r := range f.refusals {
			if r.Attempt.ID > after && r.Attempt.ID < before && len(found) < limit {
				found = append(found, r)
			}
		}
		return nil
	})
	return found, err
}

// FirstSeating finds every Agent seated, since no two of the simulation's share a name.
func (*faulty) FirstSeating(context.Context, int64, int64) (int64, error) { return 1, nil }

func (f *faulty) AgentsOf(_ context.Context, _, owner int64) (nets map[string]int64, err error) {
	nets = map[string]int64{}
	err = f.call("read", func() error {
		for _, s := range f.seatings {
			if s.Agent.Owner == owner {
				nets[s.Agent.Name] = 0
			}
		}
		for _, d := range f.departures {
			if _, owned := nets[d.Agent]; owned {
				nets[d.Agent] = d.Net
			}
		}
		return nil
	})
	return nets, err
}

func (*faulty) NoteLoss(context.Context, int64, journal.Tail) error {
	panic("a hub took the Record to have lost a commit, which this one never does")
}
