package handlist

import (
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// Outcome is how a hand ended. All of it is public.
type Outcome struct {
	Pot      int64        `json:"pot" doc:"The chips awarded. A bet that nobody called is not among them."`
	Board    []cards.Card `json:"board"`
	Showdown bool         `json:"showdown"`
	Seats    []Seat       `json:"seats" doc:"Those that were dealt in."`
}

// Seat is how a hand ended for one player.
type Seat struct {
	Seat    int    `json:"seat"`
	Agent   string `json:"agent" doc:"In a match, the entrant's name."`
	Net     int64  `json:"net" doc:"Won or lost in this hand."`
	Awarded int64  `json:"awarded" doc:"Its part of the pot."`
}

// Summary is what the index is built from. It has every seat's cards, so it must not be sent on.
type Summary struct {
	Outcome
	Cards room.Cards
}

// OutcomeOf reads a finished hand's events.
func OutcomeOf(events []observation.Event) Outcome {
	outcome := Outcome{Board: []cards.Card{}}
	var seats [room.MaxSeats]Seat
	for i := range events {
		e := &events[i]
		switch e.Type {
		case room.HandStarted:
			for _, s := range e.Seats {
				seats[s.Seat] = Seat{Seat: s.Seat, Agent: s.Agent}
			}
		case holdem.BoardDealt:
			outcome.Board = append(outcome.Board, e.Cards...)
		case holdem.CardsShown:
			outcome.Showdown = true
		case holdem.PotAwarded:
			outcome.Pot += e.Amount
			seats[*e.Seat].Awarded += e.Amount
		case room.HandEnded:
			for _, result := range e.Results {
				seats[result.Seat].Net = result.Net
				outcome.Seats = append(outcome.Seats, seats[result.Seat])
			}
		}
	}
	return outcome
}

// SchemaName is what the OpenAPI file calls a Seat.
func (Seat) SchemaName() string { return "ListedSeat" }
