package matchapi

import (
	"encoding/hex"
	"slices"

	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
	"cardroom/room/cards"
)

// The versions of the schedule. A stored match keeps the one that it was declared with.
const (
	ScheduleByRound = 1 // each round has a seed of its own, and the entrants keep their order round the table
	ScheduleByDeal  = 2 // a deal's cards depend only on the seed and its number, and seatings are balanced
)

const (
	// versions is how many of a comparison's entrants are being compared. They come first, the new one before the old.
	versions = 2
	// RotationsPerOpponent is how often a comparison plays a deal against one opponent:
	// with the new version in seat 0 and in seat 1, and then with the old one likewise.
	RotationsPerOpponent = versions * 2
)

// Seats is the size of the match's tables.
func (d *Declaration) Seats() int {
	if d.Compare || d.League {
		return 2
	}
	return len(d.Entrants)
}

// Rotations is how often each deal is played.
func (d *Declaration) Rotations() int64 {
	switch {
	case d.Compare:
		return int64(RotationsPerOpponent * (len(d.Entrants) - versions))
	case d.League:
		return 2 * d.Pairs()
	case d.ScheduleVersion == ScheduleByRound:
		return int64(len(d.Entrants))
	}
	return int64(estimate.Rotations(len(d.Entrants)))
}

// Pairs is how many pairs the entrants make.
func (d *Declaration) Pairs() int64 { return int64(len(d.Entrants) * (len(d.Entrants) - 1) / 2) }

// DrawsSeatings reports whether each round draws its own order of the seats.
func (d *Declaration) DrawsSeatings() bool {
	return d.ScheduleVersion != ScheduleByRound && estimate.SeatingsAreDrawn(d.Seats())
}

// Deals is the number of deals in the match if it runs to its end.
func (d *Declaration) Deals() int64 { return d.Hands / d.Rotations() }

// Rounds is the number of rounds in the match. A round is one Room for each rotation, all with the same deals.
func (d *Declaration) Rounds() int64 { return d.RoundsOf(d.Deals()) }

// RoundsOf is how many rounds it takes to play the given number of deals.
func (d *Declaration) RoundsOf(deals int64) int64 { return divideUp(deals, d.RoomHands) }

// DealsIn is the number of deals in one round.
func (d *Declaration) DealsIn(round int64) int64 {
	return min(d.RoomHands, d.Deals()-round*d.RoomHands)
}

// Processes is how many values [Room.Process] takes. They count from 0, in the order of their deals.
func (d *Declaration) Processes() int64 { return divideUp(d.Deals(), d.ProcessHands) * d.Rotations() }

// RoomsOf lists, in order, the numbers of the Rooms that have the given [Room.Process].
func (d *Declaration) RoomsOf(process int64) []int64 {
	first := process / d.Rotations() * d.roundsPerProcess()
	var numbers []int64
	for round := first; round < min(first+d.roundsPerProcess(), d.Rounds()); round++ {
		numbers = append(numbers, round*d.Rotations()+process%d.Rotations())
	}
	return numbers
}

func (d *Declaration) roundsPerProcess() int64 { return d.ProcessHands / d.RoomHands }

// Schedule says which deals are played by whom. It takes the seed, so only the server has one before a match has ended.
type Schedule struct {
	Declaration
	Seed string
}

// Seatings returns the seat of every entrant in each rotation of a round.
func (s *Schedule) Seatings(round int64) []estimate.Seating {
	switch {
	case s.Compare:
		return s.headsUpSeatings(s.comparisonPairs())
	case s.League:
		return s.headsUpSeatings(estimate.RoundRobinPairs(len(s.Entrants)))
	case s.ScheduleVersion == ScheduleByRound:
		return estimate.CyclicSeatings(len(s.Entrants))
	}
	return estimate.Seatings(len(s.Entrants), s.Seed, round)
}

func (s *Schedule) comparisonPairs() [][2]int {
	var pairs [][2]int
	for opponent := versions; opponent < len(s.Entrants); opponent++ {
		for version := range versions {
			pairs = append(pairs, [2]int{version, opponent})
		}
	}
	return pairs
}

// headsUpSeatings has two rotations for each pair: with its first entrant in seat 0, and then in seat 1.
func (s *Schedule) headsUpSeatings(pairs [][2]int) []estimate.Seating {
	var seatings []estimate.Seating
	for _, pair := range pairs {
		for seat := range 2 {
			seating := slices.Repeat(estimate.Seating{NotSeated}, len(s.Entrants))
			seating[pair[0]] = seat
			seating[pair[1]] = 1 - seat
			seatings = append(seatings, seating)
		}
	}
	return seatings
}

// Round returns what the schedule fixes about each Room of a round, in the order of the rotations.
func (s *Schedule) Round(round int64) []Room {
	var rooms []Room
	for rotation, seating := range s.Seatings(round) {
		rooms = append(rooms, Room{
			Number:    round*s.Rotations() + int64(rotation),
			Round:     round,
			Rotation:  rotation,
			Seats:     seating,
			Process:   round/s.roundsPerProcess()*s.Rotations() + int64(rotation),
			FirstDeal: round*s.RoomHands + 1,
			Hands:     s.DealsIn(round),
		})
	}
	return rooms
}

// Room returns what the schedule fixes about the Room with the given number.
func (s *Schedule) Room(number int64) Room {
	return s.Round(number / s.Rotations())[number%s.Rotations()]
}

// Cards returns the seed of a Room, and which of that seed's deals its first hand plays.
func (s *Schedule) Cards(r Room) (seed string, firstDeal int64) {
	switch {
	case s.Compare: // Each opponent has cards of its own, so that the results against them are independent.
		derived := cards.Derive("opponents of "+s.Seed, int64(r.Rotation/RotationsPerOpponent))
		return hex.EncodeToString(derived[:]), r.FirstDeal
	case s.ScheduleVersion == ScheduleByRound:
		derived := cards.Derive(s.Seed, r.Round)
		return hex.EncodeToString(derived[:]), 1
	}
	return s.Seed, r.FirstDeal
}

// Agents returns the name at the table of whoever is in each seat of a Room.
// The house numbers its players Room by Room, so in a comparison or a league that may not be the entrant's own.
func (d *Declaration) Agents(r Room) []string {
	agents := make([]string, d.Seats())
	seated := map[string]int{}
	for entrant, seat := range r.Seats {
		e := &d.Entrants[entrant]
		switch {
		case seat == NotSeated:
		case e.House == "":
			agents[seat] = e.Agent
		default:
			seated[e.House]++
			agents[seat] = house.Name(e.House, seated[e.House])
		}
	}
	return agents
}

func divideUp(a, b int64) int64 { return (a + b - 1) / b }
