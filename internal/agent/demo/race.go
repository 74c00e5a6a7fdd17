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

// Race plays so many hands at full speed, and prints each agent's result.
func (d Demo) Race(ctx context.Context, hands int64) error {
	config := table(fastName)
	config.Hands = hands
	r, err := d.room(ctx, config)
	if err != nil {
		return err
	}
	fmt.Fprintf(d.Out, "Playing %d hands at %s/rooms/%s\n", hands, d.URL, r.Code)

	redraw := 2 * time.Second // in a log, each drawing stays
	if text.IsTerminal(d.Progress) {
		redraw = 100 * time.Millisecond
	}
	bar := progressbar.NewOptions64(hands, progressbar.OptionSetWriter(d.Progress), progressbar.OptionThrottle(redraw),
		progressbar.OptionShowCount(), progressbar.OptionShowIts(), progressbar.OptionSetItsString("hands"), progressbar.OptionSetWidth(30))
	bar.StartWithoutRender() // or its clock starts with the first hand's end, and the first rate is absurd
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
	if r, err = client.New(d.URL, d.Token).Room(ctx, r.Code); err != nil {
		return err
	}
	d.results(r, took)
	return nil
}

func (d Demo) results(r observation.Room, took time.Duration) {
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
