package hub

import (
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/observation"
	"cardroom/room"
)

// play is the only place where a hub changes its table. It applies a move, adds the
// Transition to the commit under way, and puts what each viewer is owed in the outbox.
// submitted is the Attempt that asked for the move, or nil if there was none.
// After an error nothing has changed. The Entry is valid until the next move.
func (h *hub) play(move room.Command, submitted *command) (*journal.Entry, error) {
	var leaver room.Seat
	if move.Verb == room.Leave || move.Verb == room.Remove {
		leaver = h.table.Seat(move.Seat)
	}
	transition, err := h.table.Apply(move)
	if err != nil {
		return nil, err
	}
	h.batch.Entries = append(h.batch.Entries, journal.Entry{Transition: transition, At: time.Now()})
	entry := &h.batch.Entries[len(h.batch.Entries)-1]
	if submitted != nil {
		h.accept(submitted, entry) // First, so that the acknowledgement comes before the Observation.
	}
	h.stageEvents(entry)

	if entry.Verb == room.Deal {
		h.seed = entry.Seed
		h.keys.nextHand(entry.Version)
	}
	if entry.IsPlay() {
		h.clock.startTurn(entry.At, entry.EndsHand())
	} else {
		h.agents.matchSeats(h.table)
		h.awaitingGuests = false
	}
	if entry.FreesSeat() {
		h.noteDeparture(&leaver)
	}
	h.stageObservations(entry)
	return entry, nil
}

// mustPlay plays a move that the hub chose itself. An illegal one is a bug, and stops this Room.
func (h *hub) mustPlay(move room.Command) {
	if _, err := h.play(move, nil); err != nil {
		panic(err)
	}
}

// stageEvents puts an Entry's public events in the outbox, and brings the view up to date with them.
func (h *hub) stageEvents(entry *journal.Entry) {
	first := len(h.out.events)
	h.out.events = observation.AppendEvents(h.out.events, &entry.Transition)
	for i := first; i < len(h.out.events); i++ {
		h.view.Apply(&h.out.events[i])
	}
}

func (h *hub) stageObservations(entry *journal.Entry) {
	for seat, agent := range h.agents.bySeat {
		if agent != nil && agent.link != nil && h.owesObservation(agent.link, seat, entry) {
			h.out.send(agent.link, h.observation(seat))
		}
	}
}

func (h *hub) owesObservation(link *localLink, seat int, entry *journal.Entry) bool {
	if seat == entry.ToAct {
		return entry.IsPlay() // It must not be asked twice just because somebody else came or went.
	}
	return !link.options.TurnsOnly || entry.EndsHand() || h.table.Finished()
}

// answerWithObservation answers a command with what a seat may know now.
func (h *hub) answerWithObservation(c *command, seat int) {
	if !c.fromSocket() {
		h.agents.bySeat[seat].fetched = h.table.Version()
	}
	h.answer(c, response{Observation: h.observation(seat)})
}

// observation encodes what a seat may know now, and notes that the seat was given this version.
// The bytes are valid until the outbox is reset.
func (h *hub) observation(seat int) []byte {
	private := observation.PrivateOf(h.table, seat)
	if seat == h.table.ToAct() {
		private.Deadline, private.Remaining = h.clock.state()
	}
	h.agents.bySeat[seat].delivered = h.table.Version()
	start := len(h.out.buffer)
	h.out.buffer = h.view.AppendObservation(h.out.buffer, private)
	return h.out.buffer[start:]
}
