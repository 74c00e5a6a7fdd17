package match

import (
	"context"
	"iter"

	"cardroom/hub"
	"cardroom/internal/auth/owner"
	"cardroom/internal/matchapi"
	"cardroom/observation"
)

// Played is a hand that counts in a match, with every entrant's cards. Every
// seat but the house's is the Owner's, so no other Owner's cards are among them.
type Played struct {
	observation.Hand
	Deal int64 // from 1, over the whole match
	Room matchapi.Room
	View *observation.Room // the public view of that Room
}

// read streams a table's hands after one number and up to another. They are known
// to have been played, so it fails if one is missing: the Room is then being deleted.
func (m *stored) read(ctx context.Context, t *table, after, last int64, audit bool) iter.Seq2[Played, error] {
	return func(yield func(Played, error) bool) {
		if t.record == nil {
			yield(Played{}, m.prunedError())
			return
		}
		next := after + 1
		for hand, err := range t.record.Hands(ctx, m.host(), hub.HandsQuery{After: after, Audit: audit, HouseCards: true}) {
			if err != nil {
				yield(Played{}, m.explainLoss(err))
				return
			}
			if hand.Hand != next {
				break
			}
			if !yield(Played{Hand: hand, Deal: t.FirstDeal + next - 1, Room: t.Room, View: t.view}, nil) || next == last {
				return
			}
			next++
		}
		yield(Played{}, m.prunedError())
	}
}

// visitor is given each hand that counts, and may end the visit with an error.
type visitor func(*Played) error

// VisitHands goes through the hands that the results count, Room by Room. Each has the entrants' Attempts.
func (s *Store) VisitHands(ctx context.Context, caller owner.Caller, results *matchapi.Results, visit func(*Played) error) error {
	return s.visitByRoom(ctx, caller, results, true, visit)
}

// VisitFirstDeals is [Store.VisitHands] for only so many of the deals that count, and without the Attempts.
func (s *Store) VisitFirstDeals(ctx context.Context, caller owner.Caller, results *matchapi.Results, deals int64, visit visitor) error {
	first := *results
	first.Deals = min(deals, results.Deals)
	return s.visitByRoom(ctx, caller, &first, false, visit)
}

func (s *Store) visitByRoom(ctx context.Context, caller owner.Caller, results *matchapi.Results, audit bool, visit visitor) error {
	return s.visitRounds(ctx, caller, results, func(m *stored, tables []table, hands int64) error {
		for i := range tables {
			for hand, err := range m.read(ctx, &tables[i], 0, hands, audit) {
				if err != nil {
					return err
				}
				if err := visit(&hand); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// visitByDeal goes through the hands that count deal by deal, each in all its rotations and with its Attempts.
func (s *Store) visitByDeal(ctx context.Context, caller owner.Caller, results *matchapi.Results, visit visitor) error {
	return s.visitRounds(ctx, caller, results, func(m *stored, tables []table, hands int64) error {
		var rotations []func() (Played, error, bool)
		for i := range tables {
			next, stop := iter.Pull2(m.read(ctx, &tables[i], 0, hands, true))
			defer stop()
			rotations = append(rotations, next)
		}
		for range hands {
			for _, next := range rotations {
				hand, err, _ := next() // read gives every hand that it was asked for, or an error
				if err != nil {
					return err
				}
				if err := visit(&hand); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// visitRounds gives visit the Rooms of each round, and how many hands of each of them count.
func (s *Store) visitRounds(
	ctx context.Context, caller owner.Caller, results *matchapi.Results, visit func(m *stored, tables []table, hands int64) error,
) error {
	m, err := findWhole(ctx, s.pool, caller, results.Match.ID)
	if err != nil {
		return err
	}
	for round := range m.RoundsOf(results.Deals) {
		tables, _, err := m.round(ctx, s.pool, s.rooms, round)
		if err != nil {
			return err
		}
		if err := visit(&m, tables, min(m.RoomHands, results.Deals-round*m.RoomHands)); err != nil {
			return err
		}
	}
	// A Room that went while its last hands were read may have lost only their Attempts.
	_, err = findWhole(ctx, s.pool, caller, m.ID)
	return err
}
