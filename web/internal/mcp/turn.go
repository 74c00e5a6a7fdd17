package mcp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"cardroom/hub"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/text/prompt"
	"cardroom/observation"
	"cardroom/session/record"
)

// turn is an Observation as a tool returns it. Some clients show a model only
// the structured result and others only the text, so the text is in both.
type turn struct {
	Text string `json:"text"`
	Place
	Accepted    any             `json:"accepted,omitempty"`
	Observation json.RawMessage `json:"observation,omitempty"`
}

func (t turn) text() string { return t.Text }

func (c call) newTurn(at Place, seen []byte) turn {
	return turn{Text: c.timeOutNotice(at, seen) + prompt.Text(seen) + "\n" + nextStep(at, seen), Place: at, Observation: seen}
}

// unseenTurn tells the model that its call succeeded, but that the Observation after it could not be read.
func unseenTurn(at Place, done string, why *problem.Error) turn {
	return turn{Text: fmt.Sprintf("%s Reading your next turn failed (%s). Call wait_for_turn with %s.", done, why.Detail, at), Place: at}
}

// String gives the arguments as a model should repeat them.
func (p Place) String() string {
	if p.Session != "" {
		return fmt.Sprintf("session %q", p.Session)
	}
	return fmt.Sprintf("room %q, agent %q", p.Room, p.Agent)
}

// nextStep tells the model which tool to call next, and with which arguments.
func nextStep(at Place, seen []byte) string {
	var o observation.Observation // a Session's has the members that matter here, too
	_ = json.Unmarshal(seen, &o)
	mine := slices.IndexFunc(o.Seats, func(s observation.Seat) bool { return s.Seat == o.Seat })
	switch {
	case len(o.Legal) > 0 && o.RemainingMS == 0:
		return fmt.Sprintf("Call act with %s, expected_version %d, position %q and your action.", at, o.Version, wire.Position(seen))
	case len(o.Legal) > 0:
		return fmt.Sprintf("Call act within %.0f seconds, with %s, expected_version %d, position %q and your action.",
			float64(o.RemainingMS)/1000, at, o.Version, wire.Position(seen))
	case o.Status == observation.Finished:
		return "Stop here. get_room has the final score."
	case at.Session != "" && record.Status(o.Status) != record.Active:
		return "Stop here. list_sessions has the net result."
	case mine >= 0 && o.Seats[mine].Status == observation.Out:
		return "You have no chips left, and are out. Stop here."
	case o.Status == observation.Waiting:
		return fmt.Sprintf("The Room is waiting for players. Call wait_for_turn with %s.", at)
	}
	return fmt.Sprintf("Call wait_for_turn with %s.", at)
}

// maxPrevious bounds the hands read for one turn. More than one can end between
// two turns, as when everybody folds to the big blind.
const maxPrevious = 3

// withPrevious adds the member "previous", which a Session's Observation already has: the hands
// that ended since the seat last decided. Without it, a caller that only waits for its turn
// would never learn how a hand ended.
func (c call) withPrevious(room *hub.Room, agent string, seen []byte) []byte {
	var now observation.Observation
	if json.Unmarshal(seen, &now) != nil || now.Hand < 2 || decided(&now) {
		return seen
	}
	var previous []observation.Observation
	for hand, err := range room.Hands(c.Context(), c.Caller, hub.HandsQuery{After: max(now.Hand-1-maxPrevious, 0), Agent: agent}) {
		if err != nil || hand.Hand >= now.Hand {
			break // after an error, the turn is still worth returning
		}
		if len(hand.Hole) == 0 { // the Agent was not dealt in
			continue
		}
		ended := finalObservation(hand, room.Config(), now.Blind == nil)
		if decided(&ended) {
			previous = nil // it heard of the earlier hands at its turn in this one
		}
		previous = append(previous, ended)
	}
	if len(previous) == 0 {
		return seen
	}
	encoded, _ := json.Marshal(previous) // Observations always encode
	return slices.Concat(seen[:bytes.LastIndexByte(seen, '}')], []byte(`,"previous":`), encoded, []byte("}"))
}

// decided reports whether the seat has made a decision in the Observation's hand.
func decided(o *observation.Observation) bool {
	return slices.ContainsFunc(o.History, func(h observation.HistoryItem) bool { return h.Seat == o.Seat && !h.TimedOut })
}

// finalObservation returns the last Observation of a hand, for the one seat whose cards the hand holds.
func finalObservation(hand observation.Hand, config observation.Config, blind bool) observation.Observation {
	view := observation.NewView(config.Rules, blind)
	own := hand.Hole[0]
	for i := range hand.Events {
		view.Apply(&hand.Events[i])
	}
	private := observation.Private{Seat: own.Seat, DealtIn: true}
	copy(private.Hole[:], own.Cards)
	return view.Observe(private)
}
