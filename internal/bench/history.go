package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"text/tabwriter"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"
)

const (
	samples    = 100 // of each operation, in each round
	weighEvery = 50 * time.Millisecond
)

// Comparison is one figure, with a short history and with one ten times as long.
type Comparison struct {
	What  string  `json:"what"`
	Short float64 `json:"short"`
	Long  float64 `json:"long"`
}

// History is the result of the history benchmark.
type History struct {
	Hands   int          `json:"hands"`
	Figures []Comparison `json:"figures"`
}

// Print implements Result.
func (h History) Print(w io.Writer) {
	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(t, "\t%d hands\t%d hands\tratio\n", h.Hands/10, h.Hands)
	for _, f := range h.Figures {
		fmt.Fprintf(t, "%s\t%.2f\t%.2f\t%.2f\n", f.What, f.Short, f.Long, f.Long/f.Short)
	}
	_ = t.Flush()
}

// past is a server with one listed Room, and a Session, that have been played for a while.
type past struct {
	*node
	path string
	seat *client
	turn int64 // the version at which the seat must act
	seq  int64
}

func (r *rig) history(ctx context.Context, n *node) (Result, error) {
	other, err := r.startNode(ctx)
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(r.progress, "playing %d and %d hands\n", r.Hands/10, r.Hands)
	pasts := [2]*past{{node: n}, {node: other}}
	var playing errgroup.Group
	for i, hands := range []int{r.Hands / 10, r.Hands} {
		playing.Go(func() error { return pasts[i].play(ctx, hands) })
	}
	if err := playing.Wait(); err != nil {
		return nil, err
	}

	h := History{Hands: r.Hands}
	for _, op := range []struct {
		what string
		time func(*past, context.Context) (time.Duration, error)
	}{
		{"act, ms", (*past).act},
		{"wake, ms", (*past).wake},
		{"resume a stream, ms", (*past).resume},
		{"list the lobby, ms", get("/v1/rooms")},
		{"list the standings, ms", get("/v1/standings")},
	} {
		var times [2][]time.Duration
		for i := range 2 * samples * r.Rounds {
			took, err := op.time(pasts[i%2], ctx)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", op.what, err)
			}
			times[i%2] = append(times[i%2], took)
		}
		h.Figures = append(h.Figures, Comparison{op.what, ms(quantile(times[0], 0.5)), ms(quantile(times[1], 0.5))})
	}

	for _, read := range []struct{ what, route string }{{"an export", "/hands.phhs"}, {"a report", "/report"}} {
		var live [2]float64
		for i, p := range pasts {
			if live[i], err = p.liveDuring(ctx, read.route); err != nil {
				return nil, fmt.Errorf("%s: %w", read.what, err)
			}
		}
		h.Figures = append(h.Figures, Comparison{"live memory during " + read.what + ", MiB", live[0], live[1]})
	}
	return h, nil
}

// liveDuring reads one of the Room's routes, and meanwhile keeps weighing what the server
// holds. Each weighing also catches some fresh garbage, so the greatest of them would grow
// with their number alone. It returns the median of the later half, where growth would show.
func (p *past) liveDuring(ctx context.Context, route string) (mib float64, err error) {
	done := make(chan error, 1)
	go func() {
		_, err := get(p.path+route+"?agent="+agents[0])(p, ctx)
		done <- err
	}()
	for weights := []float64{}; err == nil; {
		var live float64
		live, err = p.liveBytes(ctx)
		weights = append(weights, live/(1<<20))
		select {
		case errRead := <-done:
			return quantile(weights[len(weights)/2:], 0.5), errors.Join(err, errRead)
		case <-time.After(weighEvery):
		}
	}
	return 0, err
}

// play folds the given number of hands against five house players, and plays a
// tenth as many rounds of a Session, which gives the standings their history.
func (p *past) play(ctx context.Context, hands int) (err error) {
	if err := p.playSession(ctx, hands/10); err != nil {
		return err
	}
	house := []string{"caller", "caller", "caller", "caller", "caller"}
	if p.path, err = p.createRoom(ctx, map[string]any{"visibility": "listed", "house": house, "turn_ms": 3_600_000}); err != nil {
		return err
	}
	if err = p.sit(ctx); err == nil {
		context.AfterFunc(ctx, func() { _ = p.seat.CloseNow() })
	}
	for i := 0; i < hands && err == nil; i++ {
		_, err = p.act(ctx)
	}
	var room struct{ Seq int64 }
	err = errors.Join(err, p.Do(ctx, http.MethodGet, p.path, nil, &room))
	p.seq = room.Seq
	return err
}

func (p *past) playSession(ctx context.Context, rounds int) error {
	settings := map[string]any{"rounds": rounds, "house": []string{"caller"}, "small_blind": 1, "big_blind": 2}
	var session struct{ ID string }
	request := map[string]any{"agent": agents[0], "game": "holdem", "mode": "simulation", "config": settings}
	if err := p.Do(ctx, http.MethodPost, "/v1/sessions", request, &session); err != nil {
		return err
	}
	seat, err := dial(ctx, p.url+"/v1/sessions/"+session.ID+"/play?acks=none", p.token)
	for err == nil {
		var message []byte
		if message, err = seat.next(); err == nil {
			_ = seat.send(appendAction(nil, "fold", numberAfter(message, `"version":`))) // the last one finds it closed
		}
	}
	if websocket.CloseStatus(err) == websocket.StatusNormalClosure {
		return nil
	}
	return err
}

func (p *past) sit(ctx context.Context) (err error) {
	if p.seat, err = dial(ctx, p.url+p.path+"/play?updates=turns&acks=none&agent="+agents[0], p.token); err != nil {
		return err
	}
	return p.awaitTurn()
}

func (p *past) awaitTurn() (err error) {
	for p.turn = 0; p.turn == 0 && err == nil; {
		var message []byte
		if message, err = p.seat.next(); err == nil {
			p.turn, err = turnIn(message)
		}
	}
	return err
}

func (p *past) act(context.Context) (time.Duration, error) {
	began := time.Now()
	if err := p.seat.send(appendAction(nil, "fold", p.turn)); err != nil {
		return 0, err
	}
	err := p.awaitTurn()
	return time.Since(began), err
}

// wake leaves, which ends the hand and lets the Room sleep, and times sitting down again up to the first turn.
func (p *past) wake(ctx context.Context) (time.Duration, error) {
	err := errors.Join(p.Do(ctx, http.MethodDelete, p.path+"/seats?agent="+agents[0], nil, nil), p.seat.CloseNow())
	for awake := true; awake && err == nil; {
		err = errors.Join(rest(ctx, 25*time.Millisecond), p.db.QueryRow(ctx, `SELECT node_id IS NOT NULL FROM leases`).Scan(&awake))
	}
	began := time.Now()
	err = errors.Join(err, p.sit(ctx))
	return time.Since(began), err
}

// resume times the first message of a stream taken up half way through the history.
func (p *past) resume(ctx context.Context) (time.Duration, error) {
	began := time.Now()
	viewer, err := dial(ctx, fmt.Sprint(p.url, p.path, "/watch?after=", p.seq/2), "")
	if err != nil {
		return 0, err
	}
	_, err = viewer.next()
	return time.Since(began), errors.Join(err, viewer.CloseNow(), rest(ctx, 10*time.Millisecond))
}

func get(path string) func(*past, context.Context) (time.Duration, error) {
	return func(p *past, ctx context.Context) (time.Duration, error) {
		began := time.Now()
		body, err := p.Open(ctx, path)
		if err != nil {
			return 0, err
		}
		defer body.Close()
		_, err = io.Copy(io.Discard, body)
		return time.Since(began), err
	}
}
