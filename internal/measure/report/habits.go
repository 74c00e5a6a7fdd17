package report

import (
	"slices"

	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

type position int

const (
	anywhere position = iota
	early
	middle
	cutoff
	button
	smallBlind
	bigBlind
	positions
)

var positionNames = [positions]string{"all", "early", "middle", "cutoff", "button", "small_blind", "big_blind"}

// positionOf places a seat among those dealt in, which are in ascending order.
func positionOf(dealtIn []int, buttonSeat, seat int) position {
	n, from, to := len(dealtIn), slices.Index(dealtIn, buttonSeat), slices.Index(dealtIn, seat)
	if from < 0 || to < 0 {
		return anywhere
	}
	switch after := (to - from + n) % n; {
	case after == 0:
		return button
	case after == 2 || n == 2:
		return bigBlind
	case after == 1:
		return smallBlind
	case after == n-1:
		return cutoff
	case 2*(after-3) < n-4: // the first half of the seats between the big blind and the cutoff
		return early
	}
	return middle
}

func positionIn(seats []observation.Seat, buttonSeat, seat int) position {
	var dealtIn []int
	for _, s := range seats {
		if s.Status == observation.Active || s.Status == observation.Folded || s.Status == observation.AllIn {
			dealtIn = append(dealtIn, s.Seat)
		}
	}
	return positionOf(dealtIn, buttonSeat, seat)
}

// habits counts hands, except for attacks and choices, which count actions.
type habits struct {
	hands, net                     int64
	decided, entered, raised       int64 // before the flop
	attacks, choices               int64 // from the flop on
	flops, showdowns, showdownsWon int64
}

// habitsIn reads one seat's habits from a finished hand.
func habitsIn(events []observation.Event, seat int) habits {
	h, flopped, folded := habits{hands: 1}, false, false
	for i := range events {
		switch e := &events[i]; {
		case e.Type == holdem.BoardDealt:
			if flopped = true; !folded {
				h.flops = 1
			}
		case e.Seat == nil || *e.Seat != seat:
		case e.Type == holdem.CardsShown:
			h.showdowns = 1
		case e.Type == holdem.PotAwarded:
			h.showdownsWon = h.showdowns
		case e.Type == holdem.Acted:
			if folded = e.Action.Type == holdem.Fold; !*e.TimedOut {
				h.decide(e.Action.Type, flopped)
			}
		}
	}
	return h
}

func (h *habits) decide(move holdem.Move, flopped bool) {
	switch {
	case !flopped && move == holdem.Raise:
		h.decided, h.entered, h.raised = 1, 1, 1
	case !flopped && move == holdem.Call:
		h.decided, h.entered = 1, 1
	case !flopped:
		h.decided = 1
	case move == holdem.Raise:
		h.attacks, h.choices = h.attacks+1, h.choices+1
	case move != holdem.Check:
		h.choices++
	}
}

func (h *habits) add(o habits) {
	*h = habits{
		h.hands + o.hands, h.net + o.net,
		h.decided + o.decided, h.entered + o.entered, h.raised + o.raised,
		h.attacks + o.attacks, h.choices + o.choices,
		h.flops + o.flops, h.showdowns + o.showdowns, h.showdownsWon + o.showdownsWon,
	}
}

func (h *habits) figures() *Habits {
	return &Habits{
		Hands: h.hands, Net: h.net, VPIP: ratio(h.entered, h.decided), PFR: ratio(h.raised, h.decided),
		Aggression: ratio(h.attacks, h.choices), Showdowns: ratio(h.showdowns, h.flops), ShowdownsWon: ratio(h.showdownsWon, h.showdowns),
	}
}

// play takes in a finished hand, for each player in it that has a run.
func play(events []observation.Event, runOf func(agent string) *run) {
	started, results := &events[0], events[len(events)-1].Results
	var names [room.MaxSeats]string
	for _, s := range started.Seats {
		names[s.Seat] = s.Agent
	}
	dealtIn := make([]int, len(results))
	for i, result := range results {
		dealtIn[i] = result.Seat
	}
	for _, result := range results {
		if r := runOf(names[result.Seat]); r != nil {
			h := habitsIn(events, result.Seat)
			h.net = result.Net
			r.habits[anywhere].add(h)
			r.habits[positionOf(dealtIn, *started.Button, result.Seat)].add(h)
			r.settle(result.Net)
		}
	}
}
