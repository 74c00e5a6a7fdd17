package bench

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

const (
	eventsPerSecond = 1000
	// A check-and-call hand has 25 versions and, if one seat wins it, 38 events.
	versionEvery = time.Second / eventsPerSecond * 38 / 25
	// One action of the Agent brings the house's after it, and perhaps a deal.
	mostPerAction = 16
	catchUpTime   = 10 * time.Second
)

// Audience is how a number of spectators fared. Lag runs from sending an action to
// a spectator's having it, and is taken from the oldest action of each message.
type Audience struct {
	Spectators      int     `json:"spectators"`
	Complete        int     `json:"got_every_event"`
	EventsPerSecond float64 `json:"events_per_second"`
	P50MS           float64 `json:"lag_p50_ms"`
	P99MS           float64 `json:"lag_p99_ms"`
	IdleKiB         float64 `json:"live_kib_per_idle_spectator,omitempty"`
	IdleResidentKiB float64 `json:"resident_kib_per_idle_spectator,omitempty"`
}

// Spectators is the result of the spectators benchmark: many of them, beside one.
type Spectators struct {
	One  Audience `json:"one"`
	Many Audience `json:"many"`
}

// Print implements Result.
func (s Spectators) Print(w io.Writer) {
	for _, a := range []Audience{s.One, s.Many} {
		fmt.Fprintf(w, "%d watching %.0f events a second: %d got every event; behind by %.0f ms (p50), %.0f ms (p99)\n",
			a.Spectators, a.EventsPerSecond, a.Complete, a.P50MS, a.P99MS)
	}
	fmt.Fprintf(w, "An idle spectator holds %.1f KiB of heap and stack, and adds %.1f KiB of resident memory\n",
		s.Many.IdleKiB, s.Many.IdleResidentKiB)
}

func (r *rig) spectators(ctx context.Context, n *node) (Result, error) {
	var runs [2][]Audience
	for round := range r.Rounds {
		for i, size := range []int{1, r.Spectators} {
			run, err := r.watchRun(ctx, n, size)
			if err != nil {
				return nil, err
			}
			runs[i] = append(runs[i], run)
		}
		fmt.Fprintf(r.progress, "round %d of %d: p99 %.0f ms\n", round+1, r.Rounds, runs[1][round].P99MS)
	}
	s := Spectators{One: summarise(runs[0]), Many: summarise(runs[1])}
	// Later rounds reuse the memory of the first, so only that one shows the cost.
	s.Many.IdleKiB, s.Many.IdleResidentKiB = runs[1][0].IdleKiB, runs[1][0].IdleResidentKiB
	return s, nil
}

func summarise(runs []Audience) Audience {
	a := Audience{
		Spectators: runs[0].Spectators, Complete: runs[0].Complete,
		EventsPerSecond: medianOf(runs, func(a *Audience) float64 { return a.EventsPerSecond }),
		P50MS:           medianOf(runs, func(a *Audience) float64 { return a.P50MS }),
		P99MS:           medianOf(runs, func(a *Audience) float64 { return a.P99MS }),
	}
	for _, run := range runs {
		a.Complete = min(a.Complete, run.Complete)
	}
	return a
}

// show is a Room of one Agent and the house that plays to a timetable. It notes
// when the action was sent that led to each version.
type show struct {
	curtain chan struct{}
	began   time.Time
	length  time.Duration
	sentAt  []atomic.Int64 // since began, by version
	over    chan struct{}
	end     sync.Once
}

func (s *show) turn(c *crowd, version int64) {
	<-s.curtain
	due := time.Duration(version) * versionEvery
	if due > s.length {
		s.end.Do(func() { close(s.over) })
		<-c.Done()
		return
	}
	time.Sleep(due - time.Since(s.began))
	now := int64(time.Since(s.began))
	for made := version + 1; made <= version+mostPerAction; made++ {
		s.sentAt[made].Store(now)
	}
}

type viewer struct {
	seq  atomic.Int64
	lags []time.Duration
}

// hear checks that a message starts where the last one ended. One viewer in fifty
// also counts the events inside it; all doing so would take the server's cores.
func (v *viewer) hear(s *show, message []byte, thorough bool) error {
	const key = `{"seq":`
	if bytes.HasPrefix(message, []byte(`{"type":"snapshot"`)) {
		v.seq.Store(numberAfter(message, `"seq":`))
		return nil
	}
	first, last := numberAfter(message, key), numberAfter(message[bytes.LastIndex(message, []byte(key)):], key)
	if first != v.seq.Load()+1 || thorough && int64(bytes.Count(message, []byte(key))) != last-first+1 {
		return fmt.Errorf("a spectator at seq %d was sent %d to %d", v.seq.Load(), first, last)
	}
	if version := numberAfter(message, `"version":`); version > 1 && version < int64(s.length/versionEvery) {
		<-s.curtain
		v.lags = append(v.lags, time.Since(s.began)-time.Duration(s.sentAt[version].Load()))
	}
	v.seq.Store(last)
	return nil
}

func (r *rig) watchRun(ctx context.Context, n *node, size int) (a Audience, err error) {
	c := newCrowd(ctx)
	defer c.disperse()
	s := &show{curtain: make(chan struct{}), over: make(chan struct{}), length: r.length()}
	s.sentAt = make([]atomic.Int64, s.length/versionEvery+mostPerAction+1)
	raise := sync.OnceFunc(func() { s.began = time.Now(); close(s.curtain) })
	defer raise()
	path, err := n.seatCallers(c, 1, "&updates=turns&acks=none", func(version int64) { s.turn(c, version) })
	if err != nil {
		return a, err
	}

	viewers := make([]viewer, size)
	liveBefore, err := n.liveBytes(ctx)
	residentBefore := memoryOf(n.pid)
	for i := 0; i < size && err == nil; i++ {
		err = c.join(n.url+path+"/watch", "", func(_ *client, message []byte) error { return viewers[i].hear(s, message, i%50 == 0) })
	}
	live, errLive := n.liveBytes(ctx)
	resident := memoryOf(n.pid)
	if err = cmp.Or(err, errLive); err != nil {
		return a, err
	}
	a.Spectators = size
	a.IdleKiB, a.IdleResidentKiB = (live-liveBefore)/1024/float64(size), (resident-residentBefore)*1024/float64(size)

	first := viewers[0].seq.Load()
	raise()
	select {
	case <-s.over:
	case <-c.Done():
	}
	took := time.Since(s.began)
	var room struct{ Seq int64 }
	if err := cmp.Or(context.Cause(c), n.Do(ctx, http.MethodGet, path, nil, &room)); err != nil {
		return a, err
	}
	a.EventsPerSecond, a.Complete = float64(room.Seq-first)/took.Seconds(), caughtUp(c, viewers, room.Seq)
	if err := context.Cause(c); err != nil {
		return a, err
	}

	c.disperse()
	var lags []time.Duration
	for i := range viewers {
		lags = append(lags, viewers[i].lags...)
	}
	a.P50MS, a.P99MS = ms(quantile(lags, 0.5)), ms(quantile(lags, 0.99))
	return a, nil
}

func caughtUp(ctx context.Context, viewers []viewer, seq int64) (n int) {
	giveUp := time.Now().Add(catchUpTime)
	for i := range viewers {
		for viewers[i].seq.Load() < seq && time.Now().Before(giveUp) && rest(ctx, 10*time.Millisecond) == nil {
			continue
		}
		if viewers[i].seq.Load() == seq {
			n++
		}
	}
	return n
}
