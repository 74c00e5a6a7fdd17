package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"

	"cardroom/internal/poker/calibrate"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
	"cardroom/room"
)

type calibrateCommand struct {
	Honesty  honestyCommand  `cmd:"" help:"Count how often the interval of a match holds the true result."`
	Stopping stoppingCommand `cmd:"" help:"Count how often --until-decided is wrong, and the hands that it takes."`
	Gate     gateCommand     `cmd:"" help:"Count how often the gate of compare is wrong, and the hands that it takes."`
	Lives    livesCommand    `cmd:"" help:"Count how often the interval holds for a program whose lives differ."`
	Seatings seatingsCommand `cmd:"" help:"Count how often the interval holds where each round draws its seatings."`
	Savings  savingsCommand  `cmd:"" help:"Measure how many times fewer hands each estimator needs than raw, against a house player."`
}

type poolFlags struct {
	Seed  string `default:"calibrate" help:"Decides every card and every choice."`
	Pools string `type:"existingdir" placeholder:"DIR" help:"Keep the played deals in this folder, so that other runs can use them."`
}

type resamplingFlags struct {
	poolFlags
	Matches   int   `default:"2000" help:"Matches to draw, for each figure."`
	PoolHands int64 `default:"40000" help:"Hands to play for each pairing. Matches draw their deals from those."`
}

// The bounds keep a mistyped number from filling the memory.
const (
	maxCalibrationMatches = 1_000_000
	minCalibrationHands   = 2 * estimate.MinSamples
)

func checkCalibrationHands(flag string, hands ...int64) error {
	if slices.ContainsFunc(hands, func(n int64) bool { return n < minCalibrationHands || n > room.MaxHands }) {
		return fmt.Errorf("%s must be from %d to %d", flag, minCalibrationHands, room.MaxHands)
	}
	return nil
}

// experiment also checks the given lengths of matches.
func (f *resamplingFlags) experiment(seats int, hands ...int64) (calibrate.Experiment, error) {
	e := calibrate.Experiment{Seed: f.Seed, Runs: f.Matches, PoolDeals: f.PoolHands / int64(estimate.Rotations(seats)), Folder: f.Pools}
	if f.Matches < 1 || f.Matches > maxCalibrationMatches {
		return e, fmt.Errorf("--matches must be from 1 to %d", maxCalibrationMatches)
	}
	return e, cmp.Or(checkCalibrationHands("--pool-hands", f.PoolHands), checkCalibrationHands("--hands", hands...))
}

func newCalibrationTable(heading string) *tabwriter.Writer {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, heading)
	return table
}

const estimatorHeadings = "raw\tduplicate\tall_in\tcontrol_variate\tregression"

type honestyCommand struct {
	resamplingFlags
	Hands []int64 `default:"100,400,2000" help:"The lengths of the matches."`
	Style string  `default:"random" enum:"random,solid" help:"The randomising player that meets itself: random or solid."`
}

func (c *honestyCommand) Run(ctx context.Context) error {
	experiment, err := c.experiment(2, c.Hands...)
	if err != nil {
		return err
	}
	fmt.Printf("How often the 95%% interval holds the truth, in %d matches\n", c.Matches)
	table := newCalibrationTable("pairing\thands\t" + estimatorHeadings)
	for _, players := range append(experiment.OrdinaryTables(c.Style), experiment.SeldomDifferingTables()...) {
		pairing, err := experiment.Pairing(ctx, players)
		if err != nil {
			return err
		}
		for _, hands := range c.Hands {
			coverage, err := pairing.Coverage(ctx, hands)
			if err != nil {
				return err
			}
			fmt.Fprintf(table, "%s\t%d", pairing.Name, hands)
			for _, estimator := range estimate.Estimators() {
				fmt.Fprintf(table, "\t%.1f%%", coverage[estimator])
			}
			fmt.Fprintln(table)
		}
	}
	return table.Flush()
}

type lifeFlag struct {
	ProcessHands int64 `default:"500" help:"The hands of one life of a program. With 0, play may stop after any deal."`
}

func (f lifeFlag) Validate() error {
	if f.ProcessHands < 0 {
		return errors.New("--process-hands must not be negative")
	}
	return nil
}

type stoppingCommand struct {
	resamplingFlags
	lifeFlag
	Hands int64 `default:"20000" help:"The most hands in a match."`
}

func (c *stoppingCommand) Run(ctx context.Context) error {
	experiment, err := c.experiment(2, c.Hands)
	if err != nil {
		return err
	}
	fmt.Printf("%d matches of up to %d hands\n", c.Matches, c.Hands)
	table := newCalibrationTable("pairing\ttrue bb/100\tever leaves out the truth\tdecided\tmedian hands")
	for _, players := range append(experiment.OrdinaryTables("random"), experiment.SeldomDifferingTables()...) {
		pairing, err := experiment.Pairing(ctx, players)
		if err != nil {
			return err
		}
		s, err := pairing.Stopping(ctx, c.Hands, c.ProcessHands)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%.1f\t%.1f%%\t%.1f%%\t%.0f\n", pairing.Name, s.Truth, s.FalseVerdicts, s.Decided, s.MedianHands)
	}
	return table.Flush()
}

type gateCommand struct {
	resamplingFlags
	lifeFlag
	Against []string `default:"solid" help:"The styles of the house that the versions play."`
	Width   float64  `default:"20" help:"HIGH less LOW, in bb/100."`
	Hands   int64    `default:"200000" help:"The most hands for each version."`
}

func (c *gateCommand) Run(ctx context.Context) error {
	experiment, err := c.experiment(2, c.Hands)
	if err != nil {
		return err
	}
	if _, err := house.Names(c.Against); err != nil {
		return err
	}
	if positive := c.Width > 0; !positive || len(c.Against) == 0 {
		return errors.New("it takes a --width above 0, and a style to play --against")
	}
	fmt.Printf("%d comparisons with the true difference at each end of a gate %v wide\n", c.Matches, c.Width)
	table := newCalibrationTable("new v old\tdeals that differ\ttruth at\tpassed\tfailed\tmedian hands\tinterval holds")
	for _, styles := range [][2]string{
		{calibrate.Crowd, "solid"}, {calibrate.RiverBettor, calibrate.Opener}, {calibrate.Shover, calibrate.Opener},
	} {
		versions, err := experiment.Versions(ctx, styles[0], styles[1], c.Against)
		if err != nil {
			return err
		}
		for i, end := range []string{"LOW", "HIGH"} {
			low := versions.Truth - float64(i)*c.Width
			o, err := versions.Gate(ctx, estimate.Gate{Low: low, High: low + c.Width}, c.Hands, c.ProcessHands)
			if err != nil {
				return err
			}
			fmt.Fprintf(table, "%s v %s\t%.1f%%\t%s\t%.1f%%\t%.1f%%\t%.0f\t%.1f%%\n",
				styles[0], styles[1], versions.Differed, end, o.Passed, o.Failed, o.MedianHands, o.Coverage)
		}
	}
	return table.Flush()
}

const dependenceHeadings = "interval holds\tif deals were independent\tmedian times wider"

func dependenceCells(d calibrate.Dependence) string {
	return fmt.Sprintf("%.1f%%\t%.1f%%\t%.2f", d.Coverage, d.NaiveCoverage, d.MedianWidth)
}

type livesCommand struct{ resamplingFlags }

func (c *livesCommand) Run(ctx context.Context) error {
	const lifeDeals = 500
	experiment, err := c.experiment(2)
	if err != nil {
		return err
	}
	learner, err := experiment.Learner(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("%d matches, in lives of %d hands\n", c.Matches, lifeDeals)
	table := newCalibrationTable("spread\tlives\t" + dependenceHeadings)
	for _, spread := range []float64{0, 0.5, 1} {
		for _, lives := range []int64{2, 4, 10} {
			d, err := learner.Lives(ctx, lives, lifeDeals, spread)
			if err != nil {
				return err
			}
			fmt.Fprintf(table, "%v\t%d\t%s\n", spread, lives, dependenceCells(d))
		}
	}
	return table.Flush()
}

type seatingsCommand struct{ resamplingFlags }

func (c *seatingsCommand) Run(ctx context.Context) error {
	const seats, roundDeals = 4, 10
	experiment, err := c.experiment(seats)
	if err != nil {
		return err
	}
	order, err := experiment.DrawnOrder(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("%d matches of %d seats, in rounds of %d deals\n", c.Matches, seats, roundDeals)
	table := newCalibrationTable("hands\t" + dependenceHeadings)
	for _, rounds := range []int64{5, 25, 125} {
		d, err := order.Rounds(ctx, rounds, roundDeals)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%d\t%s\n", rounds*roundDeals*int64(estimate.Rotations(seats)), dependenceCells(d))
	}
	return table.Flush()
}

type savingsCommand struct {
	poolFlags
	Against string `default:"solid" placeholder:"STYLE" help:"The house player in every other seat: ${house_styles}."`
	Seats   int    `default:"2" help:"Seats at the table."`
	Hands   int64  `default:"40000" help:"Hands for each style."`
}

func (c *savingsCommand) Run(ctx context.Context) error {
	if c.Seats < 2 || c.Seats > room.MaxSeats {
		return fmt.Errorf("--seats must be from 2 to %d", room.MaxSeats)
	}
	if _, err := house.Names([]string{c.Against}); err != nil {
		return fmt.Errorf("--against: %w", err)
	}
	rotations := int64(estimate.Rotations(c.Seats))
	if c.Hands < estimate.MinSamples*rotations || c.Hands > room.MaxHands {
		return fmt.Errorf("at %d seats, --hands must be from %d to %d", c.Seats, estimate.MinSamples*rotations, room.MaxHands)
	}
	experiment := calibrate.Experiment{Seed: c.Seed, PoolDeals: c.Hands / rotations, Folder: c.Pools}
	fmt.Printf("%d hands a style, %d seats: bb/100 ± the 95%% interval (times fewer hands than raw)\n", c.Hands, c.Seats)
	table := newCalibrationTable("black box\t" + estimatorHeadings + "\tagree")
	var savings []calibrate.Saving
	for _, style := range append(house.Styles(), calibrate.Outsider, calibrate.CardBlind) {
		s, err := experiment.Savings(ctx, style, c.Against, c.Seats)
		if err != nil {
			return err
		}
		savings = append(savings, s)
		fmt.Fprint(table, style)
		for _, e := range s.Estimates {
			fmt.Fprintf(table, "\t%.1f ± %.1f (%.1f)", e.BBPer100, *e.High-e.BBPer100, s.Factor(e))
		}
		fmt.Fprintf(table, "\t%t\n", s.Agrees())
	}
	fmt.Fprintf(table, "median of the house's styles: %.1f\n", calibrate.MedianFactor(savings[:len(house.Styles())]))
	return table.Flush()
}
