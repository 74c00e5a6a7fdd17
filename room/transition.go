package room

import (
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// Verb says what a Command asks for.
type Verb int

// The verbs, and the fields of Command that each reads. Their numbers are stored.
const (
	Sit     Verb = iota + 1 // Name, Net, WaitsForBlind; Seat, or holdem.Nobody for the first that is free
	Leave                   // Seat
	SitOut                  // Seat
	SitIn                   // Seat, WaitsForBlind
	Deal                    // Seed
	Act                     // Seat, Action
	TimeOut                 // Seat: checks or folds for it
	Forfeit                 // Seat: folds for one that is leaving
	Close                   // ends the table after the current hand
	Upgrade                 // Name: the engine build that plays from here on
	Remove                  // Seat, Name (the reason): frees a seat once it has played out its hand
)

// Command is an input to a table.
type Command struct {
	Verb   Verb
	Seat   int
	Name   string
	Action holdem.Action
	Seed   cards.Seed
	// Net is what a player who sits down again had won or lost here when it left.
	Net int64
	// WaitsForBlind keeps a player who has missed a hand out of play until the big blind reaches its seat.
	WaitsForBlind bool
}

// Why a seat is removed.
const (
	ByCreator = "creator"
	Absent    = "absent"
)

// What can happen at a table besides the events of package holdem, and the
// fields that each event sets.
const (
	SeatTaken     holdem.EventType = "seat_taken"     // Seat, Text (the name), Amount (the stack)
	SeatLeaving   holdem.EventType = "seat_leaving"   // Seat
	SeatLeft      holdem.EventType = "seat_left"      // Seat, Text (the name)
	SeatRemoved   holdem.EventType = "seat_removed"   // Seat, Text (the reason)
	SatOut        holdem.EventType = "sat_out"        // Seat
	SatIn         holdem.EventType = "sat_in"         // Seat
	HandStarted   holdem.EventType = "hand_started"   // Seat (the button), Seats
	HandEnded     holdem.EventType = "hand_ended"     // Results
	RoomClosing   holdem.EventType = "room_closing"   //
	RoomFinished  holdem.EventType = "room_finished"  // Text (the reason), Places
	EngineChanged holdem.EventType = "engine_changed" // Text (the build)
)

// Event is something that the whole table saw happen.
type Event struct {
	holdem.Event
	Text    string
	Seats   []Seat // every seat of the table, before antes and blinds
	Results []Result
	Places  []Place // of a tournament that has begun
}

// Result is how a hand ended for one seat that was dealt in.
type Result struct {
	Seat  int
	Net   int64
	Stack int64
}

// Cards are the secret cards of a hand: two for each of the nine seats, and
// then the board. Empty seats get cards too, so that no seat's cards depend on
// who else is there.
type Cards [2*MaxSeats + 5]cards.Card

// Hole is a seat's two cards.
func (c *Cards) Hole(seat int) [2]cards.Card { return [2]cards.Card(c[2*seat:]) }

// Board is all five cards of the board, dealt yet or not.
func (c *Cards) Board() [5]cards.Card { return [5]cards.Card(c[2*MaxSeats:]) }

// Transition is one change of a table: its input and all its outputs.
// It holds secrets, so it is never sent to a client.
type Transition struct {
	Command
	Offered holdem.Legal // what the seat could do, if the Command was a turn
	Cards   Cards        // if the Command was a Deal
	Events  []Event      // at least one
	Seq     int64        // the number of the first event
	Version int64        // afterwards
	Hand    int64        // the latest hand dealt
	ToAct   int          // afterwards
}

// IsPlay reports whether play moved, and with it the version.
func (t *Transition) IsPlay() bool { return t.Verb == Deal || t.IsTurn() }

// IsTurn reports whether a seat took its turn, or had it taken for it.
func (t *Transition) IsTurn() bool { return t.Verb == Act || t.Verb == TimeOut || t.Verb == Forfeit }

// EndsHand reports whether a hand was over with this Transition.
func (t *Transition) EndsHand() bool { return t.IsPlay() && t.ToAct == holdem.Nobody }

// FreesSeat reports whether the player in Seat was gone with this Transition.
func (t *Transition) FreesSeat() bool { return t.Events[len(t.Events)-1].Type == SeatLeft }

// LastSeq is the number of the last event.
func (t *Transition) LastSeq() int64 { return t.Seq + int64(len(t.Events)) - 1 }

func (t *Transition) emit(e Event) { t.Events = append(t.Events, e) }
