package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"

	"cardroom/client"
	"cardroom/internal/poker/blueprint"
	"cardroom/internal/poker/blueprint/train"
	"cardroom/internal/poker/house"
	"cardroom/internal/text"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

const checkpointEvery = 5 * time.Minute

type trainCommand struct {
	File       string `arg:"" type:"path" help:"Where to write the strategy."`
	Deals      int64  `default:"536870912" help:"Stop once this many deals have been learnt from, counting those in the checkpoint."`
	Seed       uint64 `default:"1" help:"Decides the whole result, on any number of cores."`
	Checkpoint string `type:"path" placeholder:"FILE" help:"Where to keep the training, so that it can go on (default: the strategy's file with .checkpoint added)."`
}

func (c *trainCommand) Validate() error {
	if c.Deals < 1 {
		return errors.New("--deals must be at least 1")
	}
	return nil
}

func (c *trainCommand) Run(ctx context.Context) error {
	c.Checkpoint = cmp.Or(c.Checkpoint, c.File+".checkpoint")
	if err := checkOutputFiles(c.File, c.Checkpoint); err != nil {
		return err
	}
	run, err := c.resumeOrStart()
	if err != nil {
		return err
	}
	bar := progressbar.NewOptions64(c.Deals, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionThrottle(time.Second),
		progressbar.OptionSetVisibility(text.IsTerminal(os.Stderr)), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish())
	saved := time.Now()
	for run.Deals() < c.Deals && ctx.Err() == nil {
		gain, err := run.Step()
		if err != nil {
			return err
		}
		if gain != nil {
			_ = bar.Clear()
			fmt.Printf("After %s deals it wins %+.1f ± %.1f bb/100 from itself after half as many.\n",
				humanize.Comma(run.Deals()), gain.BBPer100, gain.Margin)
		}
		if time.Since(saved) > checkpointEvery {
			_ = bar.Clear()
			if err := c.save(run); err != nil {
				return err
			}
			saved = time.Now()
		}
		_ = bar.Set64(min(run.Deals(), c.Deals))
	}
	_ = bar.Clear()
	if err := c.save(run); err != nil {
		return err
	}
	if ctx.Err() != nil {
		return errors.New("interrupted; the same command goes on from the checkpoint")
	}
	return nil
}

func (c *trainCommand) resumeOrStart() (*train.Run, error) {
	file, err := os.Open(c.Checkpoint)
	if errors.Is(err, fs.ErrNotExist) {
		fmt.Fprintln(os.Stderr, "Grouping the holdings into buckets.")
		return train.Start(c.Seed), nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	run, err := train.Load(file)
	if err != nil {
		return nil, fmt.Errorf("cannot go on from %s, which is left as it is: %w", c.Checkpoint, err)
	}
	if run.Seed() != c.Seed {
		return nil, fmt.Errorf("%s was started with --seed %d; give that, or another --checkpoint", c.Checkpoint, run.Seed())
	}
	fmt.Fprintf(os.Stderr, "Going on from %s deals.\n", humanize.Comma(run.Deals()))
	return run, nil
}

func (c *trainCommand) save(run *train.Run) error {
	if err := writeFile(c.Checkpoint, run.Save); err != nil {
		return err
	}
	err := writeFile(c.File, func(out io.Writer) error {
		_, err := io.WriteString(out, run.Strategy())
		return err
	})
	if err == nil {
		fmt.Fprintf(os.Stderr, "Saved the strategy after %s deals.\n", humanize.Comma(run.Deals()))
	}
	return err
}

type trainedCommand struct {
	File string `arg:"" type:"existingfile" help:"A strategy that cardroom train wrote."`
}

func (c *trainedCommand) Run() error {
	data, err := os.ReadFile(c.File)
	if err != nil {
		return err
	}
	strategy, err := blueprint.Open(string(data))
	if err != nil {
		return fmt.Errorf("%s is not from this build's cardroom train: %w", c.File, err)
	}
	return client.Run(func(o *observation.Observation) holdem.Action {
		// The same cards draw the same way, so a seeded match repeats exactly.
		return house.ChooseTrained(strategy, o, cards.Derive(fmt.Sprint(o.Hole), o.Hand))
	})
}
