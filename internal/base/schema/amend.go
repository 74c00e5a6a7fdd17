package schema

import (
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
	"cardroom/session/record"
)

const textMember = "text"

// amendments say what a struct tag cannot. Each may be applied more than once.
var amendments = map[reflect.Type]func(*huma.Schema){
	// Settings share their fields with Config, which is always sent whole.
	reflect.TypeFor[observation.Settings]():        func(s *huma.Schema) { s.Required = nil },
	reflect.TypeFor[observation.Observation]():     addText,
	reflect.TypeFor[record.HoldemObservation]():    addText,
	reflect.TypeFor[record.BlackjackObservation](): addText,
	reflect.TypeFor[observation.Event]():           nameEvents,
}

func addText(s *huma.Schema) {
	s.Properties[textMember] = &huma.Schema{Type: huma.TypeString, Description: "With text=true: all this in words, for a language model."}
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
