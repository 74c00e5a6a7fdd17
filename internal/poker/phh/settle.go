package phh

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"cardroom/room/holdem"
)

// settlement checks the results that a history records against a finished replay.
type settlement struct {
	*replay
	payout *payout
	// doubt says why the record may rightly pay the showdown otherwise than we do. It is empty if it may not.
	doubt string
	rake  float64 // in chips, by the winnings
}

// settle gives the verdict the engine's stacks, and checks the recorded results against them.
func (r *replay) settle(d *deal) error {
	if r.hand.ToAct() != holdem.Nobody || r.dealt < r.due && len(r.contenders()) > 1 || r.stopsAtShowdown() {
		return r.settleUnfinished()
	}
	doubt, err := r.checkShowdown(d)
	if err != nil {
		return err
	}
	r.verdict.FinishingStacks = r.scale.amounts(r.stacks(r.hand.Stack))
	s := settlement{replay: r, doubt: doubt, payout: newPayout(r.awards, len(r.players), r.smallestChip)}
	s.payout.bigBlind = float64(r.setup.MinBet)
	s.payout.oddChipsAreFree = s.payout.oddChipsAreFree || r.isForMoney
	if err := s.checkWinnings(); err != nil {
		return err
	}
	return s.checkFinishingStacks()
}

func (r *replay) stacks(of func(player int) int64) []int64 {
	stacks := make([]int64, len(r.players))
	for i := range stacks {
		stacks[i] = of(i)
	}
	return stacks
}

// paidByFinishingStacks returns what each player must have taken from the pots, in
// chips. Nothing can be told from an unknown stack, so its player is taken to have had what is due.
func (r *replay) paidByFinishingStacks(due []float64) []float64 {
	paid := make([]float64, len(r.players))
	for i, stack := range r.finishing {
		paid[i] = r.scale.shift(stack) - float64(r.behind(i))
		if r.setup.Players[i].Stack == unknownStack {
			paid[i] = due[i]
		}
	}
	return paid
}

func (r *replay) paysNothing() bool {
	return !slices.ContainsFunc(r.paidByFinishingStacks(make([]float64, len(r.players))), isNotZero)
}

func isNotZero(n float64) bool { return n != 0 }

// stopsAtShowdown reports whether the history ends before every hand is shown, with the stacks as they then stand.
func (r *replay) stopsAtShowdown() bool {
	contenders := r.contenders()
	isUndecided := slices.ContainsFunc(contenders, func(i int) bool { return !r.players[i].showed })
	return len(contenders) > 1 && isUndecided && r.finishing != nil && !r.hasUnknownStack() && r.paysNothing()
}

func (r *replay) settleUnfinished() error {
	r.note("the actions stop before the hand is over, so no pot is paid")
	stacks := r.scale.amounts(r.stacks(r.behind))
	r.verdict.FinishingStacks = stacks
	if r.finishing != nil {
		if !r.paysNothing() {
			return violated("finishing_stacks is %s, but the actions stop before the hand is over, at %s",
				spellAmounts(r.finishing), spellAmounts(stacks))
		}
		r.verdict.Checked = append(r.verdict.Checked, "finishing_stacks")
	}
	if slices.ContainsFunc(r.winnings, isNotZero) {
		return fmt.Errorf("winnings is %s, which cannot be judged: the actions stop before the hand is over", spellAmounts(r.winnings))
	}
	return nil
}

// checkShowdown makes sure that the history has the cards that decide it, and says if they leave room for doubt.
func (r *replay) checkShowdown(d *deal) (doubt string, _ error) {
	if slices.ContainsFunc(r.awards, func(e holdem.Event) bool { return r.players[e.Seat].triedToMuck }) && r.unfolded() > 1 {
		doubt = "every hand that could win one of the pots is mucked"
	}
	contenders := r.contenders()
	if len(contenders) < 2 {
		return doubt, nil
	}
	hidden := slices.DeleteFunc(slices.Clone(contenders), func(i int) bool { return known(d.holes[i], 2) })
	if len(hidden) == len(contenders) || !known(d.board, 5) {
		return "", errors.New("the showdown cannot be judged: the board, or every hand in it, has unknown cards")
	}
	// The engine does not mention a winner whose share comes to nothing.
	if slices.ContainsFunc(r.awards, func(e holdem.Event) bool { return e.Amount == 1 }) {
		doubt = "one of the pots may have fewer chips than winners"
	}
	for _, i := range contenders {
		if r.players[i].heldBack {
			doubt = fmt.Sprintf("p%d does not show both cards", i+1)
		}
	}
	for _, i := range hidden {
		r.note(fmt.Sprintf("p%d reaches the showdown with unknown cards, which count as mucked", i+1))
		doubt = fmt.Sprintf("p%d's cards are unknown", i+1)
	}
	return doubt, nil
}

func (s *settlement) checkWinnings() error {
	if s.winnings == nil {
		return nil
	}
	if !slices.ContainsFunc(s.winnings, isNotZero) {
		s.note("winnings is all zeros, as some recorders leave it, so it was not checked")
		return nil
	}
	paid := make([]float64, len(s.players))
	due := make([]int64, len(s.players))
	for i, n := range s.winnings {
		due[i] = int64(s.payout.won[i])
		paid[i] = s.scale.shift(n)
	}
	how, short := s.payout.compare(paid)
	if how == wrong {
		how, short = s.payout.compare(s.withoutReturnedBets(paid))
		if how != wrong {
			s.note("winnings includes a bet that nobody called")
		}
	}
	if how == wrong {
		return s.disagree(paid, spellDifference("winnings", s.winnings, s.scale.amounts(due)), short)
	}
	s.rake = short
	s.agree("winnings", how, short)
	return nil
}

// withoutReturnedBets is for the recorders that count a bet which nobody called as part of the pot.
func (s *settlement) withoutReturnedBets(paid []float64) []float64 {
	paid = slices.Clone(paid)
	for i, p := range s.players {
		if paid[i] != 0 {
			paid[i] -= float64(p.returned)
		}
	}
	return paid
}

func (s *settlement) checkFinishingStacks() error {
	if s.finishing == nil {
		return nil
	}
	paid := s.paidByFinishingStacks(s.payout.won)
	how, short := s.payout.compare(paid)
	difference := spellDifference("finishing_stacks", s.finishing, s.verdict.FinishingStacks)
	hasWinnings := slices.Contains(s.verdict.Checked, "winnings")
	switch {
	case how == wrong:
		return s.disagree(paid, difference, short)
	case how == raked && hasWinnings && math.Abs(short-s.rake) >= tolerance:
		return violated("%s; it is short by %v in all, and winnings by %v", difference, s.spellChips(short), s.spellChips(s.rake))
	case how == raked && !hasWinnings && !s.isForMoney:
		return fmt.Errorf("%s; it is short by %v in all, which cannot be judged: that could be a rake, "+
			"but the hand has no winnings, currency or venue to say so", difference, s.spellChips(short))
	}
	if s.hasUnknownStack() {
		s.note("finishing_stacks was not checked for the players whose stacks are unknown")
	}
	s.agree("finishing_stacks", how, short)
	return nil
}

func (s *settlement) agree(field string, how fit, short float64) {
	s.verdict.Checked = append(s.verdict.Checked, field)
	switch how {
	case cutChips:
		s.note("the record splits a pot into half chips or other fractions; here odd chips go whole, from the button's left")
	case otherOddChips:
		s.note("the record shares out a split pot's odd chips otherwise; here they go one each, from the button's left")
	case raked:
		pot := s.spellChips(s.payout.pot)
		s.note(fmt.Sprintf("the record pays %v less than the pot of %v, which is taken for a rake", s.spellChips(short), pot))
	}
}

// disagree returns a violation, unless cards that the history lacks could explain the difference.
func (s *settlement) disagree(paid []float64, difference string, short float64) error {
	couldBeRight := s.doubt != "" && sum(paid) < s.payout.pot+tolerance
	for i, p := range s.players {
		couldBeRight = couldBeRight && paid[i] >= 0 && (paid[i] == 0 || !p.folded)
	}
	switch {
	case couldBeRight:
		return fmt.Errorf("the showdown cannot be judged, since %s: %s", s.doubt, difference)
	case short >= tolerance:
		return violated("%s; the record is short by %v in all, which no rake explains", difference, s.spellChips(short))
	case slices.ContainsFunc(paid, func(n float64) bool { return n != math.Trunc(n) }):
		return violated("%s; the record has fractions of a chip that no split pot explains", difference)
	}
	return violation(difference)
}

func spellDifference(field string, recorded []float64, due []Amount) string {
	return fmt.Sprintf("%s is %s, but the rules give %s", field, spellAmounts(recorded), spellAmounts(due))
}

func (s *settlement) spellChips(chips float64) string {
	return decimal(chips / math.Pow10(int(s.scale)))
}

func (r *replay) note(text string) {
	if !slices.Contains(r.verdict.Notes, text) {
		r.verdict.Notes = append(r.verdict.Notes, text)
	}
}
