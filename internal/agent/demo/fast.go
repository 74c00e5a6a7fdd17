package demo

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/schollz/progressbar/v3"

	"cardroom/client"
	"cardroom/internal/text"
	"cardroom/observation"
)

// PlayFast plays so many hands at full speed, and prints each agent's result.
func (d Demo) PlayFast(ctx context.Context, hands int64) error {
	config := table(fastName)
	config.Hands = hands
	r, err := d.findOrCreateRoom(ctx, config)
	if err != nil {
		return err
	}
	fmt.Fprintf(d.Out, "Playing %d hands at %s/rooms/%s\n", hands, d.Server.URL, r.Code)

	redraw := 2 * time.Second // In a log, every redrawing takes a new line.
	if text.IsTerminal(d.Progress) {
		redraw = 100 * time.Millisecond
	}
	bar := progressbar.NewOptions64(hands, progressbar.OptionSetWriter(d.Progress), progressbar.OptionThrottle(redraw),
		progressbar.OptionShowCount(), progressbar.OptionShowIts(), progressbar.OptionSetItsString("hands"), progressbar.OptionSetWidth(30))
	// Otherwise its clock would start when the first hand ends, and the first rate would be far too high.
	bar.StartWithoutRender()
	start := time.Now()
	var took time.Duration
	err = d.play(ctx, r.Code, func(u client.Update) {
		for _, e := range u.Events {
			if e.Results != nil {
				_ = bar.Add(1)
				took = time.Since(start)
			}
		}
	})
	fmt.Fprintln(d.Progress)
	if err != nil {
		return err
	}
	r, err = client.FromRemote(d.Server).Room(ctx, r.Code)
	if err != nil {
		return err
	}
	d.printResults(r, took)
	return nil
}

func (d Demo) printResults(r observation.Room, took time.Duration) {
	fmt.Fprintf(d.Out, "\n%d hands and %d actions in %.1f s, each committed to Postgres before anyone saw it.\n\n",
		r.Hand, r.Version-r.Hand, took.Seconds())
	fmt.Fprintf(d.Out, "%-12s %-22s %10s %9s\n", "AGENT", "STYLE", "NET", "BB/100")
	slices.SortStableFunc(r.Seats, func(a, b observation.PublicSeat) int { return cmp.Compare(b.Net, a.Net) })
	for _, s := range r.Seats {
		rate := 100 * float64(s.Net) / float64(r.Config.BigBlind*max(r.Hand, 1))
		fmt.Fprintf(d.Out, "%-12s %-22s %+10d %+9.1f\n", s.Agent, examples[s.Seat.Seat].style, s.Net, rate)
	}
	fmt.Fprintf(d.Out, "\nMuch of that is luck. To measure skill, with error bars: %s match --help\n", d.Program)
}
