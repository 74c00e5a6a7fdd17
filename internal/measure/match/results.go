package match

import (
	"context"
	"fmt"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
	"cardroom/observation"
)

// Results derives a match's results from every deal that has been played.
// A node remembers how far it has read, so asking again is cheap.
func (s *Store) Results(ctx context.Context, caller owner.Caller, id string) (matchapi.Results, error) {
	return s.ResultsWithin(ctx, caller, id, 0)
}

// ResultsWithin is like [Store.Results], but answers with the deals that it has
// read after about the given time. A limit of 0 means no limit.
func (s *Store) ResultsWithin(ctx context.Context, caller owner.Caller, id string, limit time.Duration) (matchapi.Results, error) {
	m, err := s.get(ctx, caller, id)
	if err != nil {
		return matchapi.Results{}, err
	}
	r := s.readerOf(&m)
	select {
	case r.lock <- struct{}{}:
		defer func() { <-r.lock }()
	case <-ctx.Done():
		return matchapi.Results{}, ctx.Err()
	}
	began := time.Now()
	for limit == 0 || time.Since(began) < limit {
		advanced, err := r.advance(ctx, s, caller, &m)
		if err != nil {
			return matchapi.Results{}, err
		}
		if !advanced {
			break
		}
	}
	results := matchapi.Results{
		Match:    m.Match,
		Derived:  true,
		Status:   r.status(&m),
		Deals:    r.deals,
		Hands:    r.deals * m.Rotations(),
		Headline: r.plan.Headline,
		Entrants: r.sum.Results(),
	}
	results.Notes = notes(&results, r)
	results.Environment, err = s.environment(ctx, &m)
	return results, err
}

// environment is that of the match's first Room, or nil if that has not been opened.
func (s *Store) environment(ctx context.Context, m *stored) (*observation.Environment, error) {
	first, err := s.findRoom(ctx, m, 0)
	if err != nil || first == nil {
		return nil, err
	}
	view, err := first.View(ctx)
	return &view.Environment, err
}

// plan says how to sum up the match.
func (m *stored) plan() estimate.Plan {
	plan := estimate.Plan{Rules: m.Rules(), Headline: m.Headline, UntilDecided: m.UntilDecided, MaxForfeits: 100}
	for _, e := range m.Entrants {
		plan.Entrants = append(plan.Entrants, e.Name)
	}
	return plan
}

// scorer knows how the house plays only if this build has the version of it that the match declared.
func (m *stored) scorer() estimate.Scorer {
	return estimate.Scorer{Rules: m.Rules(), UnknownHouse: m.HouseVersion != house.Version(m.HouseStyles()...)}
}

func notes(results *matchapi.Results, r *reader) []string {
	m := &results.Match
	list := []string{"Nobody knew the seed during play: the server drew it."}
	if m.SeedKnownBy != "nobody" {
		list[0] = "The match's Owner chose the seed, so play was not blind. No entrant was given it."
	}
	list = append(list, "Every deal is played once in each rotation. An Agent that shares memory between rotations voids the result.")
	if m.ValueVersion != estimate.Version || m.HouseVersion != house.Version(m.HouseStyles()...) {
		list = append(list, fmt.Sprintf("The match declared value function %s and house %s, and is scored by this build's, %s and %s.",
			m.ValueVersion, m.HouseVersion, estimate.Version, house.Version(m.HouseStyles()...)))
	}
	if r.stopped != "" {
		list = append(list, "Counting stopped for good: "+r.stopped+".")
	}
	if m.UntilDecided {
		list = append(list, "The headline's interval is wider, so as to hold wherever the match stops. The others assume a fixed length.")
	} else if results.Status == matchapi.Unfinished {
		list = append(list, "The match is unfinished. Its intervals hold only if where it stopped did not depend on them.")
	}
	return list
}
