package calibrate

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
	"cardroom/room/cards"
)

// Experiment says how much to measure. Playing is slow and summing is fast, so each
// pairing plays one pool of deals, and every run draws its deals from that pool. The
// pool's own mean is then the true result, which a run's interval should hold.
type Experiment struct {
	Seed      string
	Runs      int
	PoolDeals int64
	// Folder, if it is not empty, keeps the pools from one experiment to the next.
	Folder string
}

// deal is one deal of a pool, scored.
type deal struct {
	seatings []estimate.Seating
	hands    []estimate.Values
}

type pool []deal

func (p pool) draw(random *rand.Rand) deal { return p[random.IntN(len(p))] }

// truthPasses is how often a pool is summed to find its mean, so that the regression's first weights count for little.
const truthPasses = 10

// sum adds up the whole pool in order, some number of times.
func (p pool) sum(plan estimate.Plan, passes int) *estimate.Match {
	match := estimate.NewMatch(plan)
	for range passes {
		for _, d := range p {
			match.Add(d.seatings, d.hands)
		}
	}
	return match
}

// truth is the first entrant's true result in matches that are drawn from the pool.
func (p pool) truth(plan estimate.Plan) map[estimate.Estimator]float64 {
	match := p.sum(plan, truthPasses)
	truth := map[estimate.Estimator]float64{}
	for _, estimator := range estimate.Estimators() {
		truth[estimator] = match.Estimate(0, estimator).BBPer100
	}
	return truth
}

func (e Experiment) pool(ctx context.Context, t Table) (pool, error) {
	hands, err := e.loadOrPlay(ctx, t)
	if err != nil {
		return nil, err
	}
	var p pool
	for rotations := range slices.Chunk(hands, estimate.Rotations(len(t.Players))) {
		p = append(p, deal{seatings: t.Seatings(int64(len(p) + 1)), hands: rotations})
	}
	return p, nil
}

func (e Experiment) loadOrPlay(ctx context.Context, t Table) ([]estimate.Values, error) {
	if e.Folder == "" {
		return e.play(ctx, t)
	}
	key := fmt.Sprintf("%#v %d %s %s", t, e.PoolDeals, estimate.Version, house.Version(house.Styles()...))
	path := filepath.Join(e.Folder, fmt.Sprintf("%x.pool", sha256.Sum256([]byte(key))))
	saved, err := os.ReadFile(path)
	if err == nil {
		hands, err := estimate.ParseValues(saved)
		if err != nil || int64(len(hands)) != e.PoolDeals*int64(estimate.Rotations(len(t.Players))) {
			return nil, fmt.Errorf("%s is damaged; delete it to have it played again", path)
		}
		return hands, nil
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	hands, err := e.play(ctx, t)
	if err != nil {
		return nil, err
	}
	return hands, os.WriteFile(path, estimate.AppendValues(nil, hands...), 0o600)
}

func (e Experiment) play(ctx context.Context, t Table) ([]estimate.Values, error) {
	deals, err := inParallel(ctx, int(e.PoolDeals), func(i int) ([]estimate.Values, error) { return t.Deal(int64(i + 1)) })
	return slices.Concat(deals...), err
}

// eachRun does the experiment's runs, each with random numbers of its own.
func eachRun[T any](ctx context.Context, e Experiment, run func(*rand.Rand) T) ([]T, error) {
	return inParallel(ctx, e.Runs, func(i int) (T, error) {
		return run(rand.New(rand.NewChaCha8(cards.Derive(e.Seed+" run", int64(i))))), nil
	})
}

// inParallel runs n jobs on every core, and returns their results in order.
func inParallel[T any](ctx context.Context, n int, job func(i int) (T, error)) ([]T, error) {
	results := make([]T, n)
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < n && running.Err() == nil; i++ {
		group.Go(func() (err error) {
			results[i], err = job(i)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return results, ctx.Err()
}

// percent is the share of the items that pass a test.
func percent[T any](items []T, test func(T) bool) float64 {
	count := 0
	for _, item := range items {
		if test(item) {
			count++
		}
	}
	return 100 * float64(count) / float64(len(items))
}

func median[T any](items []T, figure func(T) float64) float64 {
	figures := make([]float64, len(items))
	for i, item := range items {
		figures[i] = figure(item)
	}
	slices.Sort(figures)
	return (figures[(len(figures)-1)/2] + figures[len(figures)/2]) / 2
}
