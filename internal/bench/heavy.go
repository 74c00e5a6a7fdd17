package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"text/tabwriter"
	"time"
)

// Beside is how one Owner's table fared beside one heavy use. An action is timed from its sending to its acknowledgement.
type Beside struct {
	Use              string   `json:"use"`
	Actions          int      `json:"actions"`
	TimeOuts         int      `json:"time_outs"`
	SocketMS         float64  `json:"socket_p50_ms"`
	HTTPMS           float64  `json:"http_p50_ms"`
	SlowestMS        float64  `json:"slowest_action_ms"`
	PeakMiB          float64  `json:"peak_mib"`
	Served           int      `json:"served"`
	Refused          int      `json:"refused"`
	Broken           int      `json:"broken"`
	SlowestRefusalMS float64  `json:"slowest_refusal_ms"`
	Limits           []string `json:"limits"`
}

// Heavy is the result of the heavy benchmark. Its first run is the table alone.
type Heavy struct {
	Runs []Beside `json:"runs"`
}

// Print implements Result.
func (h Heavy) Print(w io.Writer) {
	fmt.Fprintf(w, "One Owner's table, with turns of %v, alone and beside each heavy use\n\n", heavyTurn)
	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(t, "beside\tactions\ttime-outs\tsocket p50 ms\tHTTP p50 ms\tslowest ms\tpeak MiB\t"+
		"served\trefused\tbroken\tslowest refusal ms\tlimits named")
	alone := h.Runs[0]
	for _, r := range h.Runs {
		fmt.Fprintf(t, "%s\t%d\t%d\t%.1f (%.1fx)\t%.1f (%.1fx)\t%.0f\t%.0f\t%d\t%d\t%d\t%.0f\t%s\n",
			r.Use, r.Actions, r.TimeOuts, r.SocketMS, r.SocketMS/alone.SocketMS, r.HTTPMS, r.HTTPMS/alone.HTTPMS, r.SlowestMS, r.PeakMiB,
			r.Served, r.Refused, r.Broken, r.SlowestRefusalMS, strings.Join(r.Limits, " "))
	}
	_ = t.Flush()
}

func (b *benchmark) heavy(ctx context.Context, n *node) (Result, error) {
	fmt.Fprintln(b.progress, "preparing the heavy Owner's Rooms")
	user, err := b.newHeavyUser(ctx, n)
	if err != nil {
		return nil, err
	}
	var result Heavy
	for _, use := range user.uses() {
		fmt.Fprintln(b.progress, "playing beside", use.name)
		run, err := b.playBeside(ctx, n, use)
		if err != nil {
			return nil, fmt.Errorf("beside %s: %w", use.name, err)
		}
		result.Runs = append(result.Runs, run)
	}
	return result, nil
}

// playBeside starts the use once the table is seated, so that the use's first rush is timed too.
func (b *benchmark) playBeside(ctx context.Context, n *node, use heavyUse) (Beside, error) {
	duel, err := n.seatDuel(ctx)
	if err != nil {
		return Beside{}, err
	}
	during, stop := context.WithTimeout(ctx, b.length())
	defer stop()
	calls := newTally()
	defer calls.client.CloseIdleConnections()
	run := Beside{Use: use.name}
	var useErr error
	var running sync.WaitGroup
	running.Go(func() { useErr = use.run(during, calls) })
	running.Go(func() { run.PeakMiB = peakMemory(during, n.pid) })
	playErr := duel.play(ctx, during.Done())
	stop()
	running.Wait()
	if err := cmp.Or(useErr, playErr); err != nil {
		return run, err
	}
	calls.report(&run)
	if len(duel.bySocket) == 0 || len(duel.byHTTP) == 0 {
		return run, errors.New("a seat completed no action; give it more --seconds")
	}
	run.Actions = len(duel.bySocket) + len(duel.byHTTP)
	run.SocketMS = ms(quantile(duel.bySocket, 0.5))
	run.HTTPMS = ms(quantile(duel.byHTTP, 0.5))
	run.SlowestMS = ms(max(quantile(duel.bySocket, 1), quantile(duel.byHTTP, 1)))
	run.TimeOuts, err = duel.timeOuts(ctx)
	return run, err
}

// peakMemory samples a process's resident memory until the context ends, and returns the most, in MiB.
func peakMemory(ctx context.Context, pid int) float64 {
	peak := memoryOf(pid)
	for sleep(ctx, 20*time.Millisecond) == nil {
		peak = max(peak, memoryOf(pid))
	}
	return peak
}
