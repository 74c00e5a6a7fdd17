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
	// The most versions that one action of the Agent can lead to: the house's actions, and perhaps a deal.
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

func (b *benchmark) spectators(ctx context.Context, n *node) (Result, error) {
	var runs [2][]Audience
	for round := range b.Rounds {
		for i, size := range []int{1, b.Spectators} {
			run, err := b.watchRun(ctx, n, size)
			if err != nil {
				return nil, err
			}
			runs[i] = append(runs[i], run)
		}
		fmt.Fprintf(b.progress, "round %d of %d: p99 %.0f ms\n", round+1, b.Rounds, runs[1][round].P99MS)
	}
	s := Spectators{One: summarise(runs[0]), Many: summarise(runs[1])}
	// Later rounds reuse the memory of the first, so only that one shows the cost.
	s.Many.IdleKiB = runs[1][0].IdleKiB
	s.Many.IdleResidentKiB = runs[1][0].IdleResidentKiB
	return s, nil
}

func summarise(runs []Audience) Audience {
	a := Audience{
		Spectators:      runs[0].Spectators,
		Complete:        runs[0].Complete,
		EventsPerSecond: medianOf(runs, func(a *Audience) float64 { return a.EventsPerSecond }),
		P50MS:           medianOf(runs, func(a *Audience) float64 { return a.P50MS }),
		P99MS:           medianOf(runs, func(a *Audience) float64 { return a.P99MS }),
	}
	for _, run := range runs {
		a.Complete = min(a.Complete, run.Complete)
	}
	return a
}

// pacedRoom is a Room of one Agent and the house that plays at a fixed rate. It
// notes when the action was sent that led to each version.
type pacedRoom struct {
	length time.Duration
	began  time.Time
	sentAt []atomic.Int64 // The time since began, by version.

	started, finished     chan struct{}
	startOnce, finishOnce sync.Once
}

func newPacedRoom(length time.Duration) *pacedRoom {
	return &pacedRoom{
		length:   length,
		sentAt:   make([]atomic.Int64, length/versionEvery+mostPerAction+1),
		started:  make(chan struct{}),
		finished: make(chan struct{}),
	}
}

func (p *pacedRoom) start() {
	p.startOnce.Do(func() {
		p.began = time.Now()
		close(p.started)
	})
}

// turn holds the Agent back until its action is due.
func (p *pacedRoom) turn(c *crowd, version int64) {
	<-p.started
	due := time.Duration(version) * versionEvery
	if due > p.length {
		p.finishOnce.Do(func() { close(p.finished) })
		<-c.Done()
		return
	}
	time.Sleep(due - time.Since(p.began))
	now := int64(time.Since(p.began))
	for made := version + 1; made <= version+mostPerAction; made++ {
		p.sentAt[made].Store(now)
	}
}

type viewer struct {
	seq  atomic.Int64
	lags []time.Duration
}

// receive checks that a message starts where the last one ended. A thorough viewer
// also counts the events inside it, which is too slow for all of them to do.
func (v *viewer) receive(p *pacedRoom, message []byte, thorough bool) error {
	const key = `{"seq":`
	if bytes.HasPrefix(message, []byte(`{"type":"snapshot"`)) {
		v.seq.Store(numberAfter(message, `"seq":`))
		return nil
	}
	first := numberAfter(message, key)
	last := numberAfter(message[bytes.LastIndex(message, []byte(key)):], key)
	if first != v.seq.Load()+1 || thorough && int64(bytes.Count(message, []byte(key))) != last-first+1 {
		return fmt.Errorf("a spectator at seq %d was sent %d to %d", v.seq.Load(), first, last)
	}
	if version := numberAfter(message, `"version":`); version > 1 && version < int64(p.length/versionEvery) {
		<-p.started
		v.lags = append(v.lags, time.Since(p.began)-time.Duration(p.sentAt[version].Load()))
	}
	v.seq.Store(last)
	return nil
}

// addViewers connects the viewers to a Room that has not started, and measures the memory that each costs.
func (n *node) addViewers(c *crowd, path string, paced *pacedRoom, viewers []viewer) (Audience, error) {
	liveBefore, err := n.liveBytes(c)
	if err != nil {
		return Audience{}, err
	}
	residentBefore := memoryOf(n.pid)
	for i := range viewers {
		thorough := i%50 == 0
		err := c.join(n.url+path+"/watch", "", func(_ *client, message []byte) error {
			return viewers[i].receive(paced, message, thorough)
		})
		if err != nil {
			return Audience{}, cmp.Or(context.Cause(c), err)
		}
	}
	live, err := n.liveBytes(c)
	size := float64(len(viewers))
	return Audience{
		Spectators:      len(viewers),
		IdleKiB:         (live - liveBefore) / 1024 / size,
		IdleResidentKiB: (memoryOf(n.pid) - residentBefore) * 1024 / size,
	}, err
}

func (b *benchmark) watchRun(ctx context.Context, n *node, size int) (Audience, error) {
	c := newCrowd(ctx)
	defer c.close()
	paced := newPacedRoom(b.length())
	defer paced.start() // After an early return, this frees the clients that wait for the start.
	path, err := n.seatCallers(c, 1, "&updates=turns&acks=none", func(version int64) { paced.turn(c, version) })
	if err != nil {
		return Audience{}, err
	}
	viewers := make([]viewer, size)
	a, err := n.addViewers(c, path, paced, viewers)
	if err != nil {
		return a, err
	}

	first := viewers[0].seq.Load()
	paced.start()
	select {
	case <-paced.finished:
	case <-c.Done():
	}
	took := time.Since(paced.began)
	var room struct{ Seq int64 }
	if err := cmp.Or(context.Cause(c), n.Do(ctx, http.MethodGet, path, nil, &room)); err != nil {
		return a, err
	}
	a.EventsPerSecond = float64(room.Seq-first) / took.Seconds()
	a.Complete = caughtUp(c, viewers, room.Seq)
	if err := context.Cause(c); err != nil {
		return a, err
	}

	c.close()
	var lags []time.Duration
	for i := range viewers {
		lags = append(lags, viewers[i].lags...)
	}
	a.P50MS = ms(quantile(lags, 0.5))
	a.P99MS = ms(quantile(lags, 0.99))
	return a, nil
}

// caughtUp counts the viewers that reach seq within catchUpTime.
func caughtUp(ctx context.Context, viewers []viewer, seq int64) (n int) {
	ctx, cancel := context.WithTimeout(ctx, catchUpTime)
	defer cancel()
	for i := range viewers {
		for viewers[i].seq.Load() < seq && ctx.Err() == nil {
			time.Sleep(10 * time.Millisecond)
		}
		if viewers[i].seq.Load() == seq {
			n++
		}
	}
	return n
}
