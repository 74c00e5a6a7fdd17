package schema

import (
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"cardroom/internal/contract/attempt"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
	"cardroom/session/record"
)

const textMember = "text"

// roomMember is added to the bytes of each message that a shared socket sends.
const roomMember = "room"

// amendments say what a struct tag cannot. Each may be applied more than once.
var amendments = map[reflect.Type]func(*huma.Schema){
	// Settings share their fields with Config, which is always sent whole.
	reflect.TypeFor[observation.Settings]():        func(s *huma.Schema) { s.Required = nil },
	reflect.TypeFor[observation.Observation]():     addTextAndRoom,
	reflect.TypeFor[record.HoldemObservation]():    addText,
	reflect.TypeFor[record.BlackjackObservation](): addText,
	reflect.TypeFor[observation.Event]():           nameEvents,
	reflect.TypeFor[attempt.Accepted]():            addRoom,
	reflect.TypeFor[attempt.Rejected]():            addRoom,
	reflect.TypeFor[attempt.SeatOpened]():          addRoom,
	reflect.TypeFor[attempt.SeatWaiting]():         addRoom,
	reflect.TypeFor[attempt.SeatEnded]():           addRoom,
}

func addText(s *huma.Schema) {
	s.Properties[textMember] = &huma.Schema{Type: huma.TypeString, Description: "With text=true: all this in words, for a language model."}
}

func addRoom(s *huma.Schema) {
	s.Properties[roomMember] = &huma.Schema{Type: huma.TypeString, Description: "On a shared socket: the code of the Room that this is about."}
}

func addTextAndRoom(s *huma.Schema) {
	addText(s)
	addRoom(s)
}

// nameEvents gives examples rather than an enum, so that a new type of event breaks no client.
func nameEvents(s *huma.Schema) {
	s.Properties["type"].Examples = []any{
		room.SeatTaken, room.SeatLeaving, room.SeatLeft, room.SatOut, room.SatIn,
		room.HandStarted, holdem.AntePosted, holdem.BlindPosted, holdem.Acted, holdem.BetReturned,
		holdem.BoardDealt, holdem.CardsShown, holdem.PotAwarded, room.HandEnded,
		room.RoomClosing, room.RoomFinished, room.EngineChanged,
	}
}

// card stands in for cards.Card, whose package imports no library.
type card string

func (card) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Title: "card", Pattern: "^[2-9TJQKA][cdhs]$"}
}
