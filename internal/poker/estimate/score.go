package estimate

import (
	"fmt"
	"slices"

	"cardroom/observation"
	"cardroom/room"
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
// every seat's hole cards. The deal and the rotation only seed the sampling, so
// the same hand always gets the same score.
func (p Plan) Score(hand *observation.Hand, deal int64, rotation int) (Outcomes, error) {
	record, err := readHand(hand)
	if err != nil {
		return Outcomes{}, err
	}
	random := newRNG(deal, rotation)
	outcomes, _ := record.outcomes(random)
	if !slices.Contains(p.Estimators, ControlVariate) {
		return outcomes, nil
	}
	controlled, err := controlVariate(p.Rules, record, random, valuation{})
	if err != nil {
		return Outcomes{}, fmt.Errorf("hand %d: %w", hand.Hand, err)
	}
	for seat := range outcomes {
		outcomes[seat].Controlled = controlled[seat]
	}
	return outcomes, nil
}

// allInBoards is how many boards are sampled to find an all-in's equity. The
// sampling is unbiased, and adds back a two-thousandth of the variance that it removes.
const allInBoards = 2000

// outcomes gives the raw and all-in values, and says whether an all-in was
// priced without knowing some folded cards.
func (h *handRecord) outcomes(random *rng) (outcomes Outcomes, unseenFolds bool) {
	for seat := range h.dealtIn.all {
		outcomes[seat] = Outcome{Net: h.net[seat], AllIn: float64(h.net[seat]), TimedOut: h.timedOut.has(seat)}
	}
	if h.end.live.count() < 2 || h.boardSeen == len(h.board) {
		return outcomes, false
	}
	var expected chips
	sample := h.actualCards()
	known := h.knownCards(h.boardSeen)
	pots := h.end.pots()
	for range allInBoards {
		known.finishBoard(&sample, known.out, random)
		sample.rank(h.end.live)
		pots.share(&sample, 1.0/allInBoards, &expected)
	}
	actual := h.evenShares()
	for seat := range h.dealtIn.all {
		outcomes[seat].AllIn += expected[seat] - actual[seat]
		unseenFolds = unseenFolds || h.holes[seat] == nil
	}
	return outcomes, unseenFolds
}

// evenShares is what each seat would have taken from the pots if odd chips could be divided.
func (h *handRecord) evenShares() (won chips) {
	sample := h.actualCards()
	sample.rank(h.end.live)
	h.end.pots().share(&sample, 1, &won)
	return won
}
