package main

import (
	"context"
	"fmt"
	"os"
	"text/tabwriter"

	"cardroom/internal/poker/calibrate"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
	"cardroom/room"
)

type calibrateCommand struct {
	Honesty honestyCommand `cmd:"" help:"Count how often intervals and --until-decided are wrong about a player against itself."`
	Savings savingsCommand `cmd:"" help:"Measure how many times fewer hands each estimator needs than raw, against house:solid."`
}

type honestyCommand struct {
	Matches int    `default:"1000" help:"Matches to play."`
	Hands   int64  `default:"1000" help:"Hands in each."`
	Style   string `default:"random" enum:"random,solid" help:"The randomising player: random or solid."`
	Seed    string `default:"calibrate" help:"Decides every card and every choice."`
}

func (c *honestyCommand) Run(ctx context.Context) error {
	if c.Matches < 1 || c.Matches > 1e6 || c.Hands < 2*estimate.MinSamples {
		return fmt.Errorf("it takes 1 to 1000000 --matches, of at least %d --hands", 2*estimate.MinSamples)
	}
	fmt.Printf("%d matches of %d hands: %s, as a black box, against house:%[3]s\n", c.Matches, c.Hands, c.Style)
	h, err := calibrate.MeasureHonesty(ctx, c.Seed, c.Style, c.Matches, c.Hands/2)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "estimator\tcovers zero\t--until-decided names a winner")
	percent := 100 / float64(h.Matches)
	for _, e := range estimate.Estimators() {
		fmt.Fprintf(table, "%s\t%.1f%%\t%.1f%%\n", e, percent*float64(h.Covered[e]), percent*float64(h.Stopped[e]))
	}
	return table.Flush()
}

type savingsCommand struct {
	Seats int    `default:"2" help:"Seats at the table."`
	Hands int64  `default:"100000" help:"Hands for each style."`
	Seed  string `default:"calibrate" help:"Decides every card and every choice."`
}

func (c *savingsCommand) Run(ctx context.Context) error {
	if c.Seats < 2 || c.Seats > room.MaxSeats || c.Hands/int64(c.Seats) < estimate.MinSamples {
		return fmt.Errorf("it takes 2 to %d --seats, and at least %d --hands for each", room.MaxSeats, estimate.MinSamples)
	}
	fmt.Printf("%d hands a style, %d seats: bb/100 ± the 95%% interval (times fewer hands than raw)\n", c.Hands, c.Seats)
	savings, err := calibrate.MeasureSavings(ctx, c.Seed, append(house.Styles(), calibrate.Outsider), c.Seats, c.Hands/int64(c.Seats))
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "black box\traw\tduplicate\tall_in\tcontrol_variate\tagree")
	for _, s := range savings {
		fmt.Fprint(table, s.Style)
		for _, e := range s.Estimates {
			fmt.Fprintf(table, "\t%.1f ± %.1f (%.1f)", e.BBPer100, *e.High-e.BBPer100, s.Factor(e))
		}
		fmt.Fprintf(table, "\t%t\n", s.Agrees())
	}
	fmt.Fprintf(table, "median of the house's styles: %.1f\n", calibrate.MedianFactor(savings[:len(house.Styles())]))
	return table.Flush()
}
