package attempt

import (
	"bytes"
	"encoding/json"
	"iter"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// This file has what a shared socket adds to a seat's messages: frames, and the member room.

// The types of message that only a Room's seat sends. Sit needs a shared socket.
const (
	TypeTimeOut = "time_out"
	TypeSit     = "sit"
)

// Sit asks a shared socket to carry a seat.
type Sit struct {
	Type            string `json:"type" enum:"sit"`
	Room            string `json:"room" doc:"The Room's code."`
	Seat            *int   `json:"seat,omitempty" doc:"The seat to take; the first that is free by default."`
	Sit             *bool  `json:"sit,omitempty" doc:"With false, only go back to a seat that the Agent has."`
	Rejoin          bool   `json:"rejoin,omitempty" doc:"As sit: false, but sit again if the Record does not show that the Agent ever sat here."`
	AcceptKnownSeed bool   `json:"accept_known_seed,omitempty" doc:"Sit in another Owner's seeded Room, whose creator can work out every card."`
}

// SeatOpened comes before the first Observation of each attachment of a seat.
type SeatOpened struct {
	Type string `json:"type" enum:"seat_opened" doc:"Means for this seat what a new socket means in a Room."`
}

// SeatWaiting says why a seat is not open yet.
type SeatWaiting struct {
	Type  string         `json:"type" enum:"seat_waiting" doc:"The server goes on trying by itself."`
	Error *problem.Error `json:"error"`
}

// SeatEnded says that a shared socket no longer carries a seat.
type SeatEnded struct {
	Type   string         `json:"type" enum:"seat_ended"`
	Code   int            `json:"code" doc:"The close code that a Room's own socket would have had, or 4002 if the seat was refused."`
	Reason string         `json:"reason"`
	Error  *problem.Error `json:"error,omitempty" doc:"Why the seat was refused."`
}

// Refused ends a seat that a Room's own socket would have been refused for. It closes no socket.
var Refused = wire.Closure{Code: 4002, Reason: "refused; the error says why"}

// Addressed is a message of a shared socket.
type Addressed struct {
	Room string // as it was typed, or empty if it could not be read
	Type string // as [ReadMessage] gives it
	Submission
}

// ReadAddressed is [ReadMessage] for a message of a shared socket.
func ReadAddressed(data []byte, nesting, maxBytes int) Addressed {
	if room, r, ok := readCompact(data, Holdem); ok && room != "" && len(data) <= maxBytes {
		return Addressed{Room: room, Type: TypeAct, Submission: Submission{Request: r, Raw: keptBytes(data)}}
	}
	return readAnyAddressed(data, nesting, maxBytes)
}

func readAnyAddressed(data []byte, nesting, maxBytes int) Addressed {
	members, err := wire.Object("the message", data, nesting)
	if err != nil {
		_ = json.Unmarshal(data, &members) // A message that only nests too deep still names its Room.
		room, _ := wire.Text("room", members["room"])
		return Addressed{Room: room, Type: TypeAct, Submission: Unreadable(data, err)}
	}
	var m Addressed
	m.Type, m.Submission = readMembers(data, members, Holdem, []string{TypeTimeOut, TypeSit})
	m.Room, err = wire.Text("room", members["room"])
	if len(data) > maxBytes {
		err = problem.Invalid("the message has %d bytes; --max-message-bytes allows %d", len(data), maxBytes)
	}
	if err != nil {
		m.Type = TypeAct
		m.Submission = readAct(data, members, Holdem)
		m.Malformed = problem.From(err)
	}
	return m
}

const jsonSpace = " \t\r\n"

// SplitFrame returns the messages of a shared socket's frame. It only follows quotes
// and brackets, so that a message which is not valid JSON does not spoil the others.
func SplitFrame(frame []byte, binary bool) (iter.Seq[[]byte], error) {
	if binary {
		return nil, errBinary()
	}
	list, opens := bytes.CutPrefix(bytes.Trim(frame, jsonSpace), []byte{'['})
	list, closes := bytes.CutSuffix(list, []byte{']'})
	if !opens || !closes {
		return nil, problem.Invalid("the frame must be a JSON array of messages, even if it has only one")
	}
	return func(yield func([]byte) bool) {
		for rest := list; len(rest) > 0; {
			end := endOfItem(rest)
			message := bytes.Trim(rest[:end], jsonSpace)
			if len(message) > 0 && !yield(message) {
				return
			}
			rest = rest[min(end+1, len(rest)):]
		}
	}, nil
}

// endOfItem returns the place of the first comma that is outside all quotes and brackets, or else the length.
func endOfItem(list []byte) int {
	for place, depth := range wire.Punctuation(list) {
		if depth <= 0 && list[place] == ',' {
			return place
		}
	}
	return len(list)
}
