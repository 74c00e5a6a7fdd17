package match

import (
	"context"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/matchapi"
)

// Place is where a Room stands in its match.
type Place struct {
	Match     string
	FirstDeal int64              // the deal of its first hand
	Entrants  []matchapi.Entrant // those that sit in it, in the order of the declaration
}

// PlaceOf finds the match that a Room belongs to. It returns nil if there is none that the caller may see.
func (s *Store) PlaceOf(ctx context.Context, caller owner.Caller, code string) (*Place, error) {
	mayLook := mayUseMatches(caller) == nil
	if !mayLook {
		return nil, nil
	}
	rows := selectMatches(ctx, s.pool, caller, "id = (SELECT match_id FROM match_rooms WHERE code = $3)", code)
	found, err := pgx.CollectRows(rows, scanMatch)
	if len(found) == 0 {
		return nil, err
	}
	var number int64
	err = s.pool.QueryRow(ctx, "SELECT number FROM match_rooms WHERE code = $1", code).Scan(&number)
	m := &found[0]
	r := m.schedule().Room(number)
	place := &Place{Match: m.ID, FirstDeal: r.FirstDeal}
	for entrant, seat := range r.Seats {
		if seat != matchapi.NotSeated {
			place.Entrants = append(place.Entrants, m.Entrants[entrant])
		}
	}
	return place, err
}
