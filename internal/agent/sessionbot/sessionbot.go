// Package sessionbot owns the built-in player of Sessions: basic strategy at blackjack,
// and a house style at Hold'em. It sees only Observations.
package sessionbot

import (
	"cardroom/internal/contract/attempt"
	"cardroom/session/record"
)

// Choose bets the least that is offered, and plays a hand by the book for six
// decks, a dealer who stands on soft 17, doubling after splits and late surrender.
func Choose(o *record.BlackjackObservation) attempt.Action {
	if offer, ok := o.Offer("bet"); ok {
		return attempt.Action{Type: "bet", Amount: offer.Min}
	}
	may := func(action string) bool {
		_, ok := o.Offer(action)
		return ok
	}
	h := o.Hands[*o.ActiveHand]
	up := o.DealerTotal
	switch {
	case may("split") && splits(h, up):
		return attempt.Action{Type: "split"}
	case may("surrender") && !h.Soft && (h.Total == 16 && up >= 9 || h.Total == 15 && up == 10):
		return attempt.Action{Type: "surrender"}
	case may("double") && doubles(h, up):
		return attempt.Action{Type: "double"}
	case stands(h, up):
		return attempt.Action{Type: "stand"}
	}
	return attempt.Action{Type: "hit"}
}

// upCards is a range of the dealer's up card, where an ace is 11.
type upCards struct{ least, most int }

func (r upCards) has(up int) bool { return r.least <= up && up <= r.most }

// When to split and to double, by the hand's total.
var (
	pairSplits  = map[int]upCards{4: {2, 7}, 6: {2, 7}, 8: {5, 6}, 12: {2, 6}, 14: {2, 7}, 16: {2, 11}, 18: {2, 9}}
	hardDoubles = map[int]upCards{9: {3, 6}, 10: {2, 9}, 11: {2, 10}}
	softDoubles = map[int]upCards{13: {5, 6}, 14: {5, 6}, 15: {4, 6}, 16: {4, 6}, 17: {3, 6}, 18: {3, 6}}
)

func splits(pair record.BlackjackHand, up int) bool {
	aces := pair.Soft
	ninesAgainstSeven := pair.Total == 18 && up == 7
	return aces || pairSplits[pair.Total].has(up) && !ninesAgainstSeven
}

func doubles(h record.BlackjackHand, up int) bool {
	if h.Soft {
		return softDoubles[h.Total].has(up)
	}
	return hardDoubles[h.Total].has(up)
}

func stands(h record.BlackjackHand, up int) bool {
	if h.Soft {
		return h.Total >= 19 || h.Total == 18 && up <= 8
	}
	return h.Total >= 17 || h.Total >= 13 && up <= 6 || h.Total == 12 && upCards{least: 4, most: 6}.has(up)
}
