package evidence

import (
	"errors"
	"fmt"

	"cardroom/internal/matchapi"
	"cardroom/internal/measure/tally"
	"cardroom/internal/poker/house"
	"cardroom/internal/poker/playout"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// replay deals a line's hand from the seed, plays its actions, and insists on the same cards and events.
func (c *checker) replay(r matchapi.Room, line *handLine) (*observation.Hand, error) {
	hand := &observation.Hand{Hand: line.Deal - r.FirstDeal + 1}
	if line.Hand != hand.Hand {
		return nil, fmt.Errorf("it is hand %d of its Room, and the line says %d", hand.Hand, line.Hand)
	}
	if len(line.Events) == 0 || len(line.Events[0].Seats) != c.match.Seats() {
		return nil, errors.New("its events do not begin with a hand_started that has every seat")
	}
	roomSeed, firstDeal := c.schedule.Cards(r)
	deal := firstDeal + hand.Hand - 1
	seed := cards.Derive(roomSeed, deal)
	started := &line.Events[0]
	opening := room.Opening{
		Version: started.Version, Hand: hand.Hand, Button: room.ButtonOfDeal(deal, c.match.Seats()), Cards: room.CardsFrom(seed),
	}
	agents := c.match.Agents(r)
	for seat, agent := range agents {
		// A seat's running net is the file's own word. It bears on no rule and no figure.
		opening.Seats = append(opening.Seats, room.Seat{Name: agent, Stack: c.match.Stack, Net: started.Seats[seat].Net})
		hole := opening.Cards.Hole(seat)
		hand.Hole = append(hand.Hole, observation.Shown{Seat: seat, Cards: hole[:]})
	}
	if err := sameJSON("hole", line.Hole, hand.Hole); err != nil {
		return nil, fmt.Errorf("the cards do not follow from the seed: %w", err)
	}

	table, dealt := playout.Deal(c.match.Rules(), opening)
	hand.Events = observation.AppendEvents(nil, &dealt)
	for i := range line.Events {
		if line.Events[i].Type != holdem.Acted {
			continue
		}
		transition, err := c.act(table, &line.Events[i], agents, seed)
		if err != nil {
			return nil, fmt.Errorf("it does not replay: events[%d]: %w", i, err)
		}
		hand.Events = observation.AppendEvents(hand.Events, &transition)
	}
	if !table.Over() {
		return nil, fmt.Errorf("it does not replay: its actions end with seat %d still to act", table.ToAct())
	}
	// A Room's other events, such as a change of build, can come between those of a hand.
	for i := range min(len(hand.Events), len(line.Events)) {
		hand.Events[i].Seq = line.Events[i].Seq
	}
	if err := sameJSON("events", line.Events, hand.Events); err != nil {
		return nil, fmt.Errorf("it does not replay: %w", err)
	}
	return hand, nil
}

// act takes again the turn that an event tells of. A house player's action follows from the seed, so it is checked too.
func (c *checker) act(table *playout.Hand, acted *observation.Event, agents []string, seed cards.Seed) (room.Transition, error) {
	if acted.Seat == nil || acted.Action == nil || acted.TimedOut == nil {
		return room.Transition{}, errors.New("it lacks its seat, action or timed_out")
	}
	if table.Over() || *acted.Seat != table.ToAct() {
		return room.Transition{}, fmt.Errorf("seat %d acts out of turn", *acted.Seat)
	}
	agent := agents[*acted.Seat]
	if style, isHouse := house.StyleOf(agent); isHouse && tally.KnowsHouse(c.match) {
		chosen := house.Choose(style, new(table.Observe(*acted.Seat)), seed)
		if *acted.TimedOut || acted.Action.Type != chosen.Type || acted.Action.To != chosen.To {
			return room.Transition{}, fmt.Errorf("with this seed, %s chooses %s", agent, encode(chosen))
		}
	}
	return table.Replay(acted)
}
