package holdem

import "cardroom/room/cards"

// EventType says what an Event tells of.
type EventType string

// What can happen in a hand, and the fields that each event sets.
const (
	AntePosted  EventType = "ante_posted"  // Seat, Amount
	BlindPosted EventType = "blind_posted" // Seat, Amount
	Acted       EventType = "acted"        // Seat, Action
	BetReturned EventType = "bet_returned" // Seat, Amount
	BoardDealt  EventType = "board_dealt"  // Cards
	CardsShown  EventType = "cards_shown"  // Seat, Cards
	PotAwarded  EventType = "pot_awarded"  // Seat, Amount, Pot
)

// Event is something that the whole table saw happen.
type Event struct {
	Type   EventType
	Seat   int
	Action Action
	Amount int64
	Pot    int // 0 is the main pot
	Cards  []cards.Card
}
