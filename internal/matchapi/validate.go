package matchapi

import (
	"cmp"
	"slices"
	"strings"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
	"cardroom/room"
)

const maxRooms = 25_000

// Settle refuses a request that cannot be played, and fills in what it left out.
func (r *Request) Settle() error {
	if err := r.nameEntrants(); err != nil {
		return err
	}
	if err := r.checkRanges(); err != nil {
		return err
	}
	r.Hands = divideUp(r.Hands, r.Rotations()) * r.Rotations()
	if r.RoomHands == 0 {
		// About eight rounds, in Rooms of 25 to 500 hands.
		r.RoomHands = min(max(divideUp(r.Deals(), 8), 25), 500)
	}
	if rooms := r.Rounds() * r.Rotations(); rooms > maxRooms {
		return problem.Invalid("room_hands of %d makes %d Rooms; the most is %d", r.RoomHands, rooms, maxRooms)
	}
	return r.Rules().Validate()
}

func (r *Request) checkRanges() error {
	if err := wire.CheckRange("hands", r.Hands, 1, room.MaxHands); err != nil {
		return err
	}
	if r.RoomHands != 0 {
		if err := wire.CheckRange("room_hands", r.RoomHands, 1, room.MaxHands); err != nil {
			return err
		}
	}
	if !slices.Contains(estimate.Estimators(), r.Headline) {
		return problem.Invalid("headline is %.40q; it must be one of %q", r.Headline, estimate.Estimators())
	}
	if err := wire.CheckTurnMS(r.TurnMS); err != nil {
		return err
	}
	return wire.CheckSeed(r.Seed)
}

// nameEntrants checks the entrants' names, and gives each house player its name at the table.
func (d *Declaration) nameEntrants() error {
	if n := len(d.Entrants); n < 2 || n > room.MaxSeats {
		return problem.Invalid("a match takes 2 to %d entrants, and this has %d", room.MaxSeats, n)
	}
	houseNames, err := house.Names(d.HouseStyles())
	if err != nil {
		return err
	}
	d.Entrants = slices.Clone(d.Entrants)
	taken := map[string]bool{}
	for i := range d.Entrants {
		e := &d.Entrants[i]
		e.Agent = "" // only the server chooses it
		if e.House != "" {
			e.Agent = houseNames[0]
			houseNames = houseNames[1:]
			e.Name = cmp.Or(e.Name, e.Agent)
		}
		// A house player's own name has a colon, which no other name may have.
		hasHouseName := e.House != "" && e.Name == e.Agent
		if err := wire.CheckName(e.Name); err != nil && !hasHouseName {
			return problem.Invalid("entrant %d: %v", i+1, err)
		}
		if taken[strings.ToLower(e.Name)] {
			return problem.Invalid("two entrants are called %s; give each a name of its own", e.Name)
		}
		taken[strings.ToLower(e.Name)] = true
	}
	return nil
}
