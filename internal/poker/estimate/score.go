package estimate

import (
	"fmt"

	"cardroom/internal/poker/ranges"
	"cardroom/observation"
	"cardroom/room"
)

// Scorer turns the hands of a match into their [Values].
type Scorer struct {
	Rules room.Rules
	// UnknownHouse treats house players as it does Agents. It is for hands that another
	// version of them played. The estimates stay unbiased, and are wider.
	UnknownHouse bool
}

// Score values a hand in which every seat was dealt in. The hand must have every seat's
// hole cards. The deal's number seeds the sampling, so two rotations that were played
// alike get the same values, and equal players cancel exactly.
func (s Scorer) Score(hand *observation.Hand, deal int64) (Values, error) {
	record, err := readHand(hand)
	if err != nil {
		return Values{}, err
	}
	if record.dealtIn != 1<<s.Rules.Seats-1 {
		return Values{}, fmt.Errorf("hand %d was dealt to %d seats of %d", hand.Hand, record.dealtIn.count(), s.Rules.Seats)
	}
	if s.UnknownHouse {
		record.names = [room.MaxSeats]string{}
	}
	var sum valuation
	if err := controlVariate(s.Rules, record, deal, &sum); err != nil {
		return Values{}, fmt.Errorf("hand %d: %w", hand.Hand, err)
	}
	v := Values{seats: make([]seatValues, s.Rules.Seats), timedOut: record.timedOut, wagered: record.wagered, actions: record.actions}
	allIn, _ := record.allInCorrection(deal)
	for seat := range v.seats {
		v.seats[seat].net = record.net[seat]
		sum.payout[seat] -= allIn[seat]
	}
	v.setTerm(allInTerm, &allIn, s.Rules.BigBlind)
	v.setTerm(payoutTerm, &sum.payout, s.Rules.BigBlind)
	v.setTerm(checkDownTerm, &sum.checkDown, s.Rules.BigBlind)
	v.setTerm(bettingTerm, &sum.betting, s.Rules.BigBlind)
	for part := range sum.bettingParts {
		v.setTerm(wholeTerms+part, &sum.bettingParts[part], s.Rules.BigBlind)
	}
	return v, nil
}

// allInBoards is how many boards are sampled to find an all-in's equity. The
// sampling is unbiased, and adds back a two-thousandth of the variance that it removes.
const allInBoards = 2000

// allInCorrection is each seat's equity in all-in pots, less what it took from them.
// It also says whether an all-in was priced without knowing some folded cards.
func (h *handRecord) allInCorrection(deal int64) (correction chips, unseenFolds bool) {
	if h.end.live.count() < 2 || h.boardSeen == len(h.board) {
		return correction, false
	}
	var expected chips
	random := ranges.NewRNG(deal, ranges.AllInStream)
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
		correction[seat] = expected[seat] - actual[seat]
		unseenFolds = unseenFolds || h.holes[seat] == nil
	}
	return correction, unseenFolds
}

// evenShares is what each seat would have taken from the pots if odd chips could be divided.
func (h *handRecord) evenShares() (won chips) {
	sample := h.actualCards()
	sample.rank(h.end.live)
	h.end.pots().share(&sample, 1, &won)
	return won
}
