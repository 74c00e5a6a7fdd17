package house

import (
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// startScore orders starting hands by high cards, pairs, suits and connection.
func startScore(a, b cards.Card) int {
	high := max(a.Rank(), b.Rank())
	low := min(a.Rank(), b.Rank())
	if high == low {
		return 49 + 7*high/2
	}
	score := 3*high + 2*low + max(0, 8-2*(high-low))
	if a.Suit() == b.Suit() {
		score += 10
	}
	if high == ace {
		score += 6
	}
	return score
}

// atLeast is the percentage of the 1,326 starting hands that reach each score.
var atLeast = func() (table [100]float64) {
	var hands [len(table)]int
	for a := range cards.Card(52) {
		for b := range a {
			hands[startScore(a, b)]++
		}
	}
	sum := 0
	for score := len(table) - 1; score >= 0; score-- {
		sum += hands[score]
		table[score] = float64(sum) * 100 / 1326
	}
	return table
}()

// percentile places a starting hand: under 1 for aces, 100 for the worst.
func percentile(a, b cards.Card) float64 { return atLeast[startScore(a, b)] }

// opens is the percentage of hands that solid opens, by opponents still to act.
var opens = [holdem.MaxPlayers]float64{35, 50, 42, 27, 21, 17, 15, 13, 12}

// shortStack is the depth, in big blinds, at which any raise is all in.
const shortStack = 12

func (s *spot) solidPreflop(top float64) []Option {
	if s.raises == 0 {
		return s.open(top)
	}
	reraise, call := s.defence()
	raise := s.shoveIfCommitted(s.raiseBy(1))
	switch {
	case top <= reraise:
		return s.sometimes(0.9, raise, s.checkOrCall())
	case top <= call:
		return s.always(s.checkOrCall())
	case top <= 1.25*call && s.raises == 1 && s.calls == 0 && 10*s.toMatch() < s.depth:
		return s.sometimes(0.2, raise, s.legal.Passive()) // Bluff with the best hands that would fold.
	}
	return s.always(s.legal.Passive())
}

// open plays a pot that nobody has raised.
func (s *spot) open(top float64) []Option {
	playable := opens[max(0, s.opponents-s.calls)]
	if s.opponents == 1 && s.actingAfter == 0 && s.calls == 0 {
		playable = 80 // heads-up on the button
	}
	raise := s.shoveIfCommitted(s.raiseTo(s.bigBlind*5/2 + s.bigBlind*int64(2*s.calls)))
	if s.depth <= shortStack*s.bigBlind {
		raise = s.allIn()
		playable = min(playable, 55)
	}
	switch {
	case top <= 10*playable/float64(10+3*s.calls):
		return s.always(raise)
	case s.calls > 0 && top <= 9/max(s.price(), 0.01):
		return s.always(s.checkOrCall())
	}
	return s.always(s.legal.Passive())
}

// defence gives the percentages of hands that raise again and that go on at
// all. Both shrink with each raise, and the second grows as the price falls.
func (s *spot) defence() (reraise, call float64) {
	reraise = 2.2
	call = 5
	switch s.raises {
	case 1:
		reraise = 5
		call = 13
	case 2:
		reraise = 3
		call = 9
	}
	if s.opponents == 1 {
		reraise = 1.6 * reraise
		call = 2 * call
	}
	if s.actingAfter == 0 {
		call *= 1.25
	}
	if s.depth > 2*shortStack*s.bigBlind && 3*s.legal.Call > s.depth {
		call *= 0.6 // too much of a deep stack to see a flop with
	}
	bargain := 0.4 / max(s.price(), 0.05)
	return reraise, max(reraise, call*bargain*bargain)
}

// shoveIfCommitted turns a raise that would leave little behind into an all-in.
func (s *spot) shoveIfCommitted(a holdem.Action) holdem.Action {
	if 2*a.To > s.depth {
		return s.allIn()
	}
	return a
}
