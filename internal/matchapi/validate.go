package matchapi

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
	"cardroom/room"
)

const (
	maxRooms            = 25_000
	maxFingerprintBytes = 128
	maxRoundRobin       = 32 // entrants, who make 992 Rooms a round

	// DefaultProcessHands is long enough for a program to learn its opponent in.
	DefaultProcessHands = 500
	// drawnOrderRoomHands keeps Rooms short where each round draws an order of the seats, so that a match has many orders.
	drawnOrderRoomHands = 10
)

// Settle refuses a request that cannot be played, and fills in what it left out.
func (r *Request) Settle() error {
	r.ScheduleVersion = ScheduleByDeal
	r.Clock = cmp.Or(r.Clock, ServerClock)
	r.Seed = wire.GivenSeed(r.Seed)
	if err := cmp.Or(r.nameEntrants(), wire.CheckSeed(r.Seed), r.checkRanges(), r.checkStopping()); err != nil {
		return err
	}
	r.Hands = r.wholeDeals(r.Hands)
	r.settleLengths()
	return r.Validate()
}

// wholeDeals rounds a number of hands up, so that every deal is played in every rotation.
func (d *Declaration) wholeDeals(hands int64) int64 {
	return divideUp(hands, d.Rotations()) * d.Rotations()
}

// settleLengths gives processes and Rooms their lengths. That of a process never depends on that of the match.
func (d *Declaration) settleLengths() {
	d.ProcessHands = cmp.Or(d.ProcessHands, d.RoomHands, DefaultProcessHands)
	if d.RoomHands != 0 {
		return
	}
	d.RoomHands = d.ProcessHands
	if !d.DrawsSeatings() {
		return
	}
	// Only a very long match needs longer Rooms than the first that are tried.
	for hands := int64(drawnOrderRoomHands); hands < d.ProcessHands; hands++ {
		if d.ProcessHands%hands == 0 && divideUp(d.Deals(), hands)*d.Rotations() <= maxRooms {
			d.RoomHands = hands
			return
		}
	}
}

// Validate refuses a settled declaration that no schedule can follow from.
func (d *Declaration) Validate() error {
	if err := cmp.Or(d.checkEntrants(), d.checkStopping(), wire.CheckRange("room_hands", d.RoomHands, 1, room.MaxHands)); err != nil {
		return err
	}
	switch {
	case d.ScheduleVersion != ScheduleByRound && d.ScheduleVersion != ScheduleByDeal:
		return problem.Invalid("schedule_version is %d, which this build does not know", d.ScheduleVersion)
	case !slices.Contains(estimate.Estimators(), d.Headline):
		return problem.Invalid("headline is %.40q; it must be one of %q", d.Headline, estimate.Estimators())
	case d.Hands < 1 || d.Hands%d.Rotations() != 0:
		return problem.Invalid("hands is %d, which is not a whole number of deals in %d rotations", d.Hands, d.Rotations())
	case d.ProcessHands < 1 || d.ProcessHands%d.RoomHands != 0:
		return problem.Invalid("process_hands is %d; it must be a multiple of room_hands, which is %d", d.ProcessHands, d.RoomHands)
	case d.Rounds()*d.Rotations() > maxRooms:
		return problem.Invalid("room_hands of %d makes %d Rooms; the most is %d", d.RoomHands, d.Rounds()*d.Rotations(), maxRooms)
	}
	return d.Rules().Validate()
}

// checkRanges checks the members that a request gives, before anything is worked out from them.
func (d *Declaration) checkRanges() error {
	if d.Clock != ServerClock && d.Clock != RunnerClock {
		return problem.Invalid("clock is %.40q; it must be %q or %q", d.Clock, ServerClock, RunnerClock)
	}
	return cmp.Or(
		wire.CheckRange("hands", d.Hands, 1, room.MaxHands),
		wire.CheckRange("room_hands", cmp.Or(d.RoomHands, 1), 1, room.MaxHands),
		wire.CheckRange("process_hands", cmp.Or(d.ProcessHands, 1), 1, room.MaxHands),
		wire.CheckTurnMS(d.TurnMS),
	)
}

// checkStopping checks the rules that stop a match early or withhold its verdict. Each test also fails for NaN.
func (d *Declaration) checkStopping() error {
	if err := checkMaxForfeits(d.MaxForfeits); err != nil {
		return err
	}
	if d.League && (d.Compare || d.UntilDecided) {
		return problem.Invalid("a league has every pair play all its hands, so it takes neither compare nor until_decided")
	}
	if d.Gate == nil {
		return nil
	}
	if !d.Compare {
		return problem.Invalid("only a comparison has a gate; set compare, or leave gate out")
	}
	if d.UntilDecided {
		return problem.Invalid("gate and until_decided are two rules for stopping; give one of them")
	}
	if ordered := d.Gate.Low < d.Gate.High; !ordered || math.IsInf(d.Gate.High-d.Gate.Low, 0) {
		return problem.Invalid("the gate is %v,%v; it takes two numbers, the lower one first, such as 0,20", d.Gate.Low, d.Gate.High)
	}
	return nil
}

func checkMaxForfeits(percent float64) error {
	if inRange := percent >= 0 && percent <= 100; !inRange {
		return problem.Invalid("max_forfeits is %v; it must be a percentage from 0 to 100", percent)
	}
	return nil
}

func (d *Declaration) checkEntrants() error {
	n := len(d.Entrants)
	if d.Compare && (n <= versions || n > room.MaxSeats) {
		return problem.Invalid("a comparison takes a new version, an old one and 1 to %d opponents, and this has %d entrants in all",
			room.MaxSeats-versions, n)
	}
	if d.League && (n < 2 || n > maxRoundRobin) {
		return problem.Invalid("a league takes 2 to %d entrants, and this has %d", maxRoundRobin, n)
	}
	if !d.League && (n < 2 || n > room.MaxSeats) {
		return problem.Invalid("a match takes 2 to %d entrants, and this has %d", room.MaxSeats, n)
	}
	for i, e := range d.Entrants {
		if len(e.Fingerprint) > maxFingerprintBytes || strings.ContainsFunc(e.Fingerprint, unicode.IsControl) {
			return problem.Invalid("entrant %d: a fingerprint is one line of at most %d bytes", i+1, maxFingerprintBytes)
		}
	}
	return nil
}

// nameEntrants checks the entrants' names, and gives each house player its name at the table.
func (d *Declaration) nameEntrants() error {
	if err := d.checkEntrants(); err != nil {
		return err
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
			e.Fingerprint = "house-" + house.Version(e.House)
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
