package observation

import (
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// Event is one item of a Room's public stream. Its Type says which fields it has.
type Event struct {
	Seq      int64            `json:"seq" doc:"Runs 1, 2, 3 with no gap or repeat."`
	Type     holdem.EventType `json:"type"`
	Hand     int64            `json:"hand,omitempty" doc:"On the events of a hand."`
	Version  int64            `json:"version,omitempty" doc:"On hand_started and acted: the version afterwards."`
	Seat     *int             `json:"seat,omitempty"`
	Agent    string           `json:"agent,omitempty" doc:"On seat_taken and seat_left."`
	Stack    int64            `json:"stack,omitempty" doc:"On seat_taken."`
	Net      int64            `json:"net,omitempty" doc:"On seat_taken: what a player who comes back had won or lost here."`
	Action   *holdem.Action   `json:"action,omitempty" doc:"On acted."`
	TimedOut *bool            `json:"timed_out,omitempty" doc:"On acted."`
	Passive  bool             `json:"passive,omitempty" doc:"On acted, in a Session: the server did it, because the Session was abandoned."`
	Amount   int64            `json:"amount,omitempty" doc:"On ante_posted, blind_posted, bet_returned and pot_awarded."`
	Pot      *int             `json:"pot,omitempty" doc:"On pot_awarded; 0 is the main pot."`
	Cards    []cards.Card     `json:"cards,omitempty" doc:"On board_dealt and cards_shown."`
	Button   *int             `json:"button,omitempty" doc:"On hand_started."`
	Seats    []Standing       `json:"seats,omitempty" doc:"On hand_started: every seat that is taken."`
	Results  []SeatResult     `json:"results,omitempty" doc:"On hand_ended: every seat that was dealt in."`
	Reason   string           `json:"reason,omitempty" doc:"On room_finished and seat_removed."`
	Places   []room.Place     `json:"places,omitempty" doc:"On room_finished, in a tournament."`
	Build    string           `json:"build,omitempty" doc:"On engine_changed."`
	ToAct    *int             `json:"to_act,omitempty" doc:"On the event after which a seat must act."`
}

// Standing is a seat as a hand begins, before antes and blinds.
type Standing struct {
	Seat   int        `json:"seat"`
	Agent  string     `json:"agent"`
	Stack  int64      `json:"stack"`
	Net    int64      `json:"net" doc:"Over all its hands in this Room."`
	Status SeatStatus `json:"status" enum:"active,waiting,sitting_out,out" doc:"Only an active seat is dealt in."`
	Place  int        `json:"place,omitempty" doc:"In a tournament, once it is out."`
}

// SeatResult is how a hand ended for one seat.
type SeatResult struct {
	Seat  int   `json:"seat"`
	Net   int64 `json:"net" doc:"Won or lost in this hand."`
	Stack int64 `json:"stack"`
}

// AppendEvents appends the public events of a Transition.
func AppendEvents(events []Event, tr *room.Transition) []Event {
	for i := range tr.Events {
		events = append(events, publicEvent(tr, i))
	}
	if tr.IsPlay() && tr.ToAct != holdem.Nobody {
		events[len(events)-1].ToAct = new(tr.ToAct)
	}
	return events
}

func publicEvent(tr *room.Transition, i int) Event {
	from := &tr.Events[i]
	e := Event{Seq: tr.Seq + int64(i), Type: from.Type}
	if tr.IsPlay() {
		e.Hand = tr.Hand
	}
	switch from.Type {
	case room.SeatTaken:
		e.Seat = new(from.Seat)
		e.Agent = from.Text
		e.Stack = from.Amount
		e.Net = tr.Net
	case room.SeatRemoved:
		e.Seat = new(from.Seat)
		e.Reason = from.Text
	case room.SeatLeaving, room.SeatLeft, room.SatOut, room.SatIn:
		e.Seat = new(from.Seat)
		e.Agent = from.Text
	case room.HandStarted:
		e.Version = tr.Version
		e.Button = new(from.Seat)
		e.Seats = standings(from.Seats)
	case holdem.AntePosted, holdem.BlindPosted, holdem.BetReturned:
		e.Seat = new(from.Seat)
		e.Amount = from.Amount
	case holdem.Acted:
		e.Version = tr.Version
		e.Seat = new(from.Seat)
		e.Action = new(from.Action)
		e.TimedOut = new(tr.Verb == room.TimeOut)
	case holdem.BoardDealt:
		e.Cards = from.Cards
	case holdem.CardsShown:
		e.Seat = new(from.Seat)
		e.Cards = from.Cards
	case holdem.PotAwarded:
		e.Seat = new(from.Seat)
		e.Amount = from.Amount
		e.Pot = new(from.Pot)
	case room.HandEnded:
		e.Results = make([]SeatResult, len(from.Results))
		for i, r := range from.Results {
			e.Results[i] = SeatResult{Seat: r.Seat, Net: r.Net, Stack: r.Stack}
		}
	case room.RoomFinished:
		e.Reason = from.Text
		e.Places = from.Places
	case room.EngineChanged:
		e.Build = from.Text
	}
	return e
}

func standings(seats []room.Seat) []Standing {
	list := make([]Standing, 0, len(seats))
	for i, s := range seats {
		status := Active
		switch {
		case s.Name == "":
			continue
		case s.Stack == 0:
			status = Out
		case s.SittingOut:
			status = SittingOut
		case s.Waiting:
			status = SeatWaiting
		}
		list = append(list, Standing{Seat: i, Agent: s.Name, Stack: s.Stack, Net: s.Net, Status: status, Place: s.Place})
	}
	return list
}
