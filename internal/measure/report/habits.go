package report

import (
	"cardroom/internal/poker/position"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// habits are the counts behind [Habits].
type habits struct {
	hands, net int64

	// Hands in which the player made a decision, put chips in by choice, and raised, before the flop.
	decided, entered, raised int64
	// Actions from the flop on: its bets and raises, and all but its checks.
	aggressive, nonChecks int64
	// Hands in which it saw a flop, showed its cards, and then won a share of a pot.
	flops, showdowns, showdownsWon int64
}

// habitsIn reads one seat's habits from a finished hand.
func habitsIn(events []observation.Event, seat int) habits {
	h := habits{hands: 1}
	var flopped, folded bool
	for i := range events {
		e := &events[i]
		if e.Type == holdem.BoardDealt {
			flopped = true
			if !folded {
				h.flops = 1
			}
		}
		if e.Seat == nil || *e.Seat != seat {
			continue
		}
		switch e.Type {
		case holdem.CardsShown:
			h.showdowns = 1
		case holdem.PotAwarded:
			h.showdownsWon = h.showdowns
		case holdem.Acted:
			folded = e.Action.Type == holdem.Fold
			if !*e.TimedOut && !e.Passive {
				h.addDecision(e.Action.Type, flopped)
			}
		}
	}
	return h
}

func (h *habits) addDecision(move holdem.Move, flopped bool) {
	if flopped {
		if move == holdem.Raise {
			h.aggressive++
		}
		if move != holdem.Check {
			h.nonChecks++
		}
		return
	}
	h.decided = 1
	if move == holdem.Call || move == holdem.Raise {
		h.entered = 1
	}
	if move == holdem.Raise {
		h.raised = 1
	}
}

func (h *habits) add(other habits) {
	h.hands += other.hands
	h.net += other.net
	h.decided += other.decided
	h.entered += other.entered
	h.raised += other.raised
	h.aggressive += other.aggressive
	h.nonChecks += other.nonChecks
	h.flops += other.flops
	h.showdowns += other.showdowns
	h.showdownsWon += other.showdownsWon
}

func (h *habits) figures() *Habits {
	return &Habits{
		Hands:        h.hands,
		Net:          h.net,
		VPIP:         ratio(h.entered, h.decided),
		PFR:          ratio(h.raised, h.decided),
		Aggression:   ratio(h.aggressive, h.nonChecks),
		Showdowns:    ratio(h.showdowns, h.flops),
		ShowdownsWon: ratio(h.showdownsWon, h.showdowns),
	}
}

// countHand adds a finished hand to the run of each of its players. runOf
// returns nil for a player that the Report leaves out.
func countHand(events []observation.Event, runOf func(agent string) *run) {
	started := &events[0]
	results := events[len(events)-1].Results
	var names [room.MaxSeats]string
	for _, s := range started.Seats {
		names[s.Seat] = s.Agent
	}
	dealtIn := make([]int, len(results))
	for i, result := range results {
		dealtIn[i] = result.Seat
	}
	for _, result := range results {
		r := runOf(names[result.Seat])
		if r == nil {
			continue
		}
		h := habitsIn(events, result.Seat)
		h.net = result.Net
		r.habits[position.Anywhere].add(h)
		r.habits[position.Of(dealtIn, *started.Button, result.Seat)].add(h)
		r.settle(result.Net)
	}
}
