package estimate

import (
	"fmt"
	"slices"

	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// Outcome is what one hand was worth to one seat, in chips.
type Outcome struct {
	Net        int64
	AllIn      float64
	Controlled float64
	TimedOut   bool
}

// Outcomes holds a hand's Outcome for each seat.
type Outcomes [room.MaxSeats]Outcome

// Score values one rotation of a deal by the plan's estimators. The hand must have
// every seat's hole cards. The two numbers only seed its sampling,
// so the same hand always scores the same.
func (p Plan) Score(hand *observation.Hand, deal int64, rotation int) (Outcomes, error) {
	story, err := read(hand)
	if err != nil {
		return Outcomes{}, err
	}
	dice := newDice(deal, rotation)
	outcomes, _ := story.outcomes(dice)
	if !slices.Contains(p.Estimators, ControlVariate) {
		return outcomes, nil
	}
	controlled, err := control(p.Rules, story, dice, valuation{})
	if err != nil {
		return Outcomes{}, fmt.Errorf("hand %d: %w", hand.Hand, err)
	}
	for seat := range outcomes {
		outcomes[seat].Controlled = controlled[seat]
	}
	return outcomes, nil
}

// story is a finished hand, read from its events.
type story struct {
	hand     *observation.Hand
	dealtIn  seats
	names    [room.MaxSeats]string
	holes    [room.MaxSeats][]cards.Card // nil where unknown
	board    []cards.Card
	seen     int // cards of the board that were out when the betting ended
	end      stakes
	net      [room.MaxSeats]int64
	timedOut seats
}

func read(hand *observation.Hand) (*story, error) {
	events := hand.Events
	if len(events) < 2 || events[0].Type != room.HandStarted || events[len(events)-1].Type != room.HandEnded {
		return nil, fmt.Errorf("hand %d does not run from hand_started to hand_ended", hand.Hand)
	}
	s := &story{hand: hand}
	for _, own := range hand.Hole {
		s.holes[own.Seat] = own.Cards
	}
	for _, standing := range events[0].Seats {
		s.names[standing.Seat] = standing.Agent
	}
	for _, r := range events[len(events)-1].Results {
		s.dealtIn, s.net[r.Seat] = s.dealtIn.with(r.Seat), r.Net
	}
	s.end.live = s.dealtIn
	for i := range events {
		e := &events[i]
		switch s.end.follow(e); e.Type {
		case holdem.Acted:
			if s.seen = len(s.board); *e.TimedOut {
				s.timedOut = s.timedOut.with(*e.Seat)
			}
		case holdem.BoardDealt:
			s.board = append(s.board, e.Cards...)
		case holdem.CardsShown:
			s.holes[*e.Seat] = e.Cards
		}
	}
	return s, nil
}

// allInBoards is how many boards price an all-in. What noise they leave is
// unbiased, and a two-thousandth of the variance that they remove.
const allInBoards = 2000

// outcomes gives the raw and all-in values, and says whether an all-in was
// priced without knowing some folded cards.
func (s *story) outcomes(dice *dice) (outcomes Outcomes, unseenFolds bool) {
	for seat := range s.dealtIn.all {
		outcomes[seat] = Outcome{Net: s.net[seat], AllIn: float64(s.net[seat]), TimedOut: s.timedOut.has(seat)}
	}
	if s.end.live.count() < 2 || s.seen == len(s.board) {
		return outcomes, false
	}
	var expected chips
	w, known, pots := s.world(), s.knowledge(s.seen), s.end.pots()
	for range allInBoards {
		known.finishBoard(&w, known.out, dice)
		w.rank(s.end.live)
		pots.share(&w, 1.0/allInBoards, &expected)
	}
	actual := s.evenShares()
	for seat := range s.dealtIn.all {
		outcomes[seat].AllIn += expected[seat] - actual[seat]
		unseenFolds = unseenFolds || s.holes[seat] == nil
	}
	return outcomes, unseenFolds
}

// evenShares is what each seat took from the pots, were odd chips divisible.
func (s *story) evenShares() (won chips) {
	w := s.world()
	w.rank(s.end.live)
	s.end.pots().share(&w, 1, &won)
	return won
}

// world is the cards as they really fell, as far as they are known.
func (s *story) world() (w world) {
	for seat, hole := range s.holes {
		w.holes[seat] = cards.SetOf(hole...)
	}
	for street := flop; street <= river; street++ {
		w.board[street] = cards.SetOf(s.board[:min(street+2, len(s.board))]...)
	}
	return w
}

// knowledge is every known hole card, and the first n cards of the board.
func (s *story) knowledge(n int) knowledge {
	k := knowledge{shown: n, out: cards.SetOf(s.board[:n]...)}
	for _, hole := range s.holes {
		k.out |= cards.SetOf(hole...)
	}
	return k
}
