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

// memoryInterval is how often memory is measured during a long read.
const memoryInterval = 50 * time.Millisecond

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

// playedNode is a server with one listed Room, and a Session, that have been played for a while.
type playedNode struct {
	*node
	path string
	seat *client
	turn int64 // the version at which the seat must act
	seq  int64
}

func (b *benchmark) history(ctx context.Context, n *node) (Result, error) {
	other, err := b.startNode(ctx)
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(b.progress, "playing %d and %d hands\n", b.Hands/10, b.Hands)
	nodes := [2]*playedNode{{node: n}, {node: other}}
	var playing errgroup.Group
	for i, hands := range []int{b.Hands / 10, b.Hands} {
		playing.Go(func() error { return nodes[i].play(ctx, hands) })
	}
	if err := playing.Wait(); err != nil {
		return nil, err
	}

	h := History{Hands: b.Hands}
	for _, op := range []struct {
		what string
		time func(*playedNode, context.Context) (time.Duration, error)
	}{
		{"act, ms", (*playedNode).act},
		{"wake, ms", (*playedNode).wake},
		{"resume a stream, ms", (*playedNode).resume},
		{"list the lobby, ms", get("/v1/rooms")},
		{"list the standings, ms", get("/v1/standings")},
	} {
		var times [2][]time.Duration
		for i := range 2 * b.samples * b.Rounds {
			took, err := op.time(nodes[i%2], ctx)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", op.what, err)
			}
			times[i%2] = append(times[i%2], took)
		}
		h.Figures = append(h.Figures, Comparison{What: op.what, Short: ms(quantile(times[0], 0.5)), Long: ms(quantile(times[1], 0.5))})
	}

	for _, read := range []struct{ what, route string }{{"an export", "/hands.phhs"}, {"a report", "/report"}} {
		var live [2]float64
		for i, p := range nodes {
			live[i], err = p.liveDuring(ctx, read.route)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", read.what, err)
			}
		}
		h.Figures = append(h.Figures, Comparison{What: "live memory during " + read.what + ", MiB", Short: live[0], Long: live[1]})
	}
	return h, nil
}

// liveDuring reads one of the Room's routes, and meanwhile samples the server's live
// memory. Each sample includes some fresh garbage, so their maximum would rise with
// their number alone. It returns the median of the later half, where growth would show.
func (p *playedNode) liveDuring(ctx context.Context, route string) (mib float64, err error) {
	done := make(chan error, 1)
	go func() {
		_, err := get(p.path+route+"?agent="+agents[0])(p, ctx)
		done <- err
	}()
	var samples []float64
	for {
		live, err := p.liveBytes(ctx)
		if err != nil {
			return 0, err
		}
		samples = append(samples, live/(1<<20))
		select {
		case err := <-done:
			return quantile(samples[len(samples)/2:], 0.5), err
		case <-time.After(memoryInterval):
		}
	}
}

// play folds the given number of hands against five house players, and plays a
// tenth as many rounds of a Session, which gives the standings their history.
func (p *playedNode) play(ctx context.Context, hands int) (err error) {
	if err := p.playSession(ctx, hands/10); err != nil {
		return err
	}
	house := []string{"caller", "caller", "caller", "caller", "caller"}
	p.path, err = p.createRoom(ctx, map[string]any{"visibility": "listed", "house": house, "turn_ms": 3_600_000})
	if err != nil {
		return err
	}
	if err := p.sit(ctx); err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = p.seat.CloseNow() })
	for range hands {
		if _, err := p.act(ctx); err != nil {
			return err
		}
	}
	var room struct{ Seq int64 }
	err = p.Do(ctx, http.MethodGet, p.path, nil, &room)
	p.seq = room.Seq
	return err
}

func (p *playedNode) playSession(ctx context.Context, rounds int) error {
	settings := map[string]any{"rounds": rounds, "house": []string{"caller"}, "small_blind": 1, "big_blind": 2}
	var session struct{ ID string }
	request := map[string]any{"agent": agents[0], "game": "holdem", "mode": "simulation", "config": settings}
	if err := p.Do(ctx, http.MethodPost, "/v1/sessions", request, &session); err != nil {
		return err
	}
	seat, err := dial(ctx, p.url+"/v1/sessions/"+session.ID+"/play?acks=none", p.token)
	if err != nil {
		return err
	}
	for {
		message, err := seat.next()
		if websocket.CloseStatus(err) == websocket.StatusNormalClosure {
			return nil
		}
		if err != nil {
			return err
		}
		// The last send fails, because the Session has ended.
		_ = seat.send(appendAction(nil, "fold", numberAfter(message, `"version":`)))
	}
}

func (p *playedNode) sit(ctx context.Context) (err error) {
	p.seat, err = dial(ctx, p.url+p.path+"/play?updates=turns&acks=none&agent="+agents[0], p.token)
	if err != nil {
		return err
	}
	return p.awaitTurn()
}

func (p *playedNode) awaitTurn() error {
	for {
		message, err := p.seat.next()
		if err != nil {
			return err
		}
		p.turn, err = turnIn(message)
		if err != nil || p.turn != 0 {
			return err
		}
	}
}

func (p *playedNode) act(context.Context) (time.Duration, error) {
	began := time.Now()
	if err := p.seat.send(appendAction(nil, "fold", p.turn)); err != nil {
		return 0, err
	}
	err := p.awaitTurn()
	return time.Since(began), err
}

// wake leaves, which ends the hand and lets the Room sleep, and times sitting down again up to the first turn.
func (p *playedNode) wake(ctx context.Context) (time.Duration, error) {
	err := errors.Join(p.Do(ctx, http.MethodDelete, p.path+"/seats?agent="+agents[0], nil, nil), p.seat.CloseNow())
	if err != nil {
		return 0, err
	}
	for awake := true; awake; {
		if err := sleep(ctx, 25*time.Millisecond); err != nil {
			return 0, err
		}
		if err := p.db.QueryRow(ctx, `SELECT node_id IS NOT NULL FROM leases`).Scan(&awake); err != nil {
			return 0, err
		}
	}
	began := time.Now()
	err = p.sit(ctx)
	return time.Since(began), err
}

// resume times the first message of a stream taken up half way through the history.
func (p *playedNode) resume(ctx context.Context) (time.Duration, error) {
	began := time.Now()
	viewer, err := dial(ctx, fmt.Sprint(p.url, p.path, "/watch?after=", p.seq/2), "")
	if err != nil {
		return 0, err
	}
	_, err = viewer.next()
	return time.Since(began), errors.Join(err, viewer.CloseNow(), sleep(ctx, 10*time.Millisecond))
}

func get(path string) func(*playedNode, context.Context) (time.Duration, error) {
	return func(p *playedNode, ctx context.Context) (time.Duration, error) {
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
