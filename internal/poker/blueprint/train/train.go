// Package train owns the making of a blueprint's strategy: grouping holdings into
// buckets, running the solver, measuring its progress, and checkpoints. It must
// know nothing of how a real hand is translated or played.
package train

import (
	"cmp"
	"compress/gzip"
	"encoding/gob"
	"fmt"
	"io"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"cardroom/internal/poker/blueprint"
	"cardroom/internal/poker/solver"
	"cardroom/room/cards"
)

const (
	shardDeals = 32
	// firstComparison is the number of deals from which the strategy is compared with itself at each doubling.
	firstComparison = 1 << 20
	// A comparison has one deal for this many that were learnt from, so it grows as the gains shrink, and adds a few percent.
	learntPerCompared = 256
)

// Run is a training under way.
type Run struct {
	solver  *solver.Solver
	buckets blueprint.Buckets
	earlier string // the strategy at the latest doubling
}

// Start groups the holdings into buckets, which takes some tens of seconds, and returns a Run that has learnt nothing.
func Start(seed uint64) *Run { return startWith(makeBuckets(seed), seed) }

func startWith(buckets blueprint.Buckets, seed uint64) *Run {
	r := &Run{buckets: buckets}
	r.solver = solver.New(blueprint.Game(), r.settings(), seed)
	return r
}

func (r *Run) settings() solver.Settings {
	return solver.Settings{Deal: r.deal, ShardDeals: shardDeals}
}

func (r *Run) deal(random *rand.Rand) solver.Deal {
	var drawn [9]cards.Card
	var out cards.Set
	for i := 0; i < len(drawn); {
		drawn[i] = cards.Card(random.IntN(52))
		if card := cards.SetOf(drawn[i]); card&out == 0 {
			out |= card
			i++
		}
	}
	holes := [2][2]cards.Card{{drawn[0], drawn[1]}, {drawn[2], drawn[3]}}
	board := drawn[4:]
	var deal solver.Deal
	for street, shown := range [...]int{0, 3, 4, 5} {
		read := blueprint.ReadBoard(board[:shown])
		for player, hole := range holes {
			deal.Buckets[player][street] = r.buckets.Of(&read, hole)
		}
	}
	shared := cards.SetOf(board...)
	first := (shared | cards.SetOf(holes[0][:]...)).Strength()
	second := (shared | cards.SetOf(holes[1][:]...)).Strength()
	deal.Showdown = float32(cmp.Compare(first, second))
	return deal
}

// Seed is what the Run was started from.
func (r *Run) Seed() uint64 { return r.solver.Seed }

// Deals is how many deals the Run has learnt from.
func (r *Run) Deals() int64 { return r.solver.Deals() }

// Strategy returns what has been learnt so far, as [blueprint.Open] reads it.
func (r *Run) Strategy() string { return blueprint.Encode(r.buckets, r.solver.Average) }

// Gain is what a strategy wins in the simplified game from itself as it was after half as many deals.
type Gain struct {
	BBPer100 float64
	Margin   float64 // half of the 95% interval
}

// Step learns from a few thousand more deals. Each time that their number has doubled, it returns the Gain.
func (r *Run) Step() (*Gain, error) {
	r.solver.Step()
	deals := r.Deals()
	if deals < firstComparison || deals&(deals-1) != 0 {
		return nil, nil
	}
	earlier := r.earlier
	r.earlier = r.Strategy()
	if earlier == "" {
		return nil, nil
	}
	return r.compare(r.earlier, earlier, int(deals/learntPerCompared))
}

// compare plays each deal from both seats, and takes the mean over both players' choices.
func (r *Run) compare(newer, older string, deals int) (*Gain, error) {
	a, err := blueprint.Open(newer)
	if err != nil {
		return nil, err
	}
	b, err := blueprint.Open(older)
	if err != nil {
		return nil, err
	}
	game := blueprint.Game()
	random := rand.New(rand.NewPCG(^r.Seed(), uint64(r.Deals())))
	won := make([]float64, deals)
	for i := range won {
		deal := r.deal(random)
		onButton := game.Value(&deal, [2]solver.Policy{a.Mix, b.Mix})
		offButton := -game.Value(&deal, [2]solver.Policy{b.Mix, a.Mix})
		won[i] = 100 * float64(onButton+offButton) / 2
	}
	mean, deviation := stat.MeanStdDev(won, nil)
	return &Gain{BBPer100: mean, Margin: 1.96 * deviation / math.Sqrt(float64(deals))}, nil
}

// checkpoint is stored with gob inside gzip, whose checksum shows any damage.
type checkpoint struct {
	Tables  solver.Tables
	Buckets blueprint.Buckets
	Earlier string
}

// Save writes a checkpoint.
func (r *Run) Save(out io.Writer) error {
	zipped, err := gzip.NewWriterLevel(out, gzip.NoCompression)
	if err != nil {
		return err
	}
	if err := gob.NewEncoder(zipped).Encode(checkpoint{Tables: r.solver.Tables, Buckets: r.buckets, Earlier: r.earlier}); err != nil {
		return err
	}
	return zipped.Close()
}

// Load goes on from a checkpoint, exactly as the Run that saved it would have.
func Load(in io.Reader) (*Run, error) {
	saved, err := readCheckpoint(in)
	if err != nil {
		return nil, fmt.Errorf("it is damaged, or is no checkpoint: %w", err)
	}
	r := &Run{buckets: saved.Buckets, earlier: saved.Earlier}
	r.solver, err = solver.Resume(blueprint.Game(), r.settings(), saved.Tables)
	if err != nil {
		return nil, fmt.Errorf("another build made it: %w", err)
	}
	if _, classes := blueprint.Classes(blueprint.River); len(r.buckets) != classes {
		return nil, fmt.Errorf("another build made it: it has %d classes of holdings, and this build has %d", len(r.buckets), classes)
	}
	return r, nil
}

func readCheckpoint(in io.Reader) (saved checkpoint, err error) {
	zipped, err := gzip.NewReader(in)
	if err != nil {
		return saved, err
	}
	if err := gob.NewDecoder(zipped).Decode(&saved); err != nil {
		return saved, err
	}
	_, err = io.Copy(io.Discard, zipped) // The checksum is at the end.
	return saved, err
}
