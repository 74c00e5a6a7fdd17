package report

import (
	"context"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"

	"cardroom/internal/auth/owner"
	"cardroom/internal/base/share"
	"cardroom/internal/matchapi"
	"cardroom/internal/measure/match"
	"cardroom/internal/measure/review"
	matchtally "cardroom/internal/measure/tally"
)

const (
	// maxReviews is how many programs a match's Report reviews, since each takes some seconds.
	maxReviews = 3
	// cachedReviews is how many a node remembers. Each takes a few kilobytes.
	cachedReviews = 512
)

// ReviewCache remembers reviews, since the same deals always give the same one. It is safe for concurrent use.
type ReviewCache struct {
	generation atomic.Int64
	reviews    *lru.Cache[reviewKey, *review.Review]
}

type reviewKey struct {
	generation int64
	match      string
	entrant    int
	deals      int64
	partial    bool // whether the match has more deals than those, which the review then says
}

// NewReviewCache returns an empty cache.
func NewReviewCache() *ReviewCache {
	reviews, _ := lru.New[reviewKey, *review.Review](cachedReviews) // fails only for a size below 1
	return &ReviewCache{reviews: reviews}
}

// Forget must be called when the database may have gone backwards, since the same deals
// may then be played again in another way. It also covers the reviews that are under way.
func (c *ReviewCache) Forget() { c.generation.Add(1) }

// ReviewRequest says whose hands to review.
type ReviewRequest struct {
	Match string
	Agent string // as for [matchapi.Match.FindEntrant]
	// Stepwise is as in a [review.Plan].
	Stepwise bool
}

// Review finds the costliest spots of an entrant in one of the caller's matches. The caller must not change it.
func (s *Sources) Review(ctx context.Context, caller owner.Caller, q ReviewRequest) (*review.Review, error) {
	results, err := s.Matches.Results(ctx, caller, q.Match)
	if err != nil {
		return nil, err
	}
	entrant, err := results.Match.FindEntrant(q.Agent)
	if err != nil {
		return nil, err
	}
	plan := reviewPlan(&results, entrant)
	plan.Stepwise = q.Stepwise
	return s.review(ctx, caller, &results, plan)
}

// addReviews reviews the first few programs of a match for its Report.
func (s *Sources) addReviews(ctx context.Context, caller owner.Caller, results *matchapi.Results, r *Report) (err error) {
	count := 0
	for i, e := range results.Match.Entrants {
		if e.House != "" || count == maxReviews {
			continue
		}
		count++
		r.Players[i].Review, err = s.review(ctx, caller, results, reviewPlan(results, i))
		if err != nil {
			return err
		}
	}
	return nil
}

// review takes results that were read as the caller, which shows that the caller may have the review.
func (s *Sources) review(ctx context.Context, caller owner.Caller, results *matchapi.Results, plan review.Plan) (*review.Review, error) {
	reviewer := review.New(plan)
	pause := func() error { return share.Yield(ctx) }
	deals := reviewer.Deals()
	if deals == 0 { // It is too short, which takes no time to say.
		return reviewer.Review(pause)
	}
	key := reviewKey{
		generation: s.Reviews.generation.Load(), match: plan.Match, entrant: plan.Agent, deals: deals, partial: deals < plan.Deals,
	}
	found, cached := s.Reviews.reviews.Get(key)
	if cached {
		return found, nil
	}
	err := s.Matches.VisitFirstDeals(ctx, caller, results, deals, func(hand *match.Played) error {
		reviewer.Add(&hand.Hand, hand.Deal, hand.Room.Code, hand.Room.Seats)
		return nil
	})
	if err != nil {
		return nil, err
	}
	found, err = reviewer.Review(pause)
	if err == nil {
		s.Reviews.reviews.Add(key, found)
	}
	return found, err
}

func reviewPlan(results *matchapi.Results, entrant int) review.Plan {
	m := &results.Match
	plan := review.Plan{Match: m.ID, Rules: m.Rules(), Agent: entrant, Deals: results.Deals}
	for _, e := range m.Entrants {
		player := review.Entrant{Name: e.Name}
		if matchtally.KnowsHouse(m) {
			player.House = e.House
		}
		plan.Entrants = append(plan.Entrants, player)
	}
	// Without the seed the seats may be the wrong ones, but the same entrants have one.
	schedule := matchapi.Schedule{Declaration: m.Declaration}
	for _, seating := range schedule.Seatings(0) {
		if seating[entrant] != matchapi.NotSeated {
			plan.HandsPerDeal++
		}
	}
	return plan
}
