package blackjack

import (
	"slices"

	"cardroom/room/cards"
	"cardroom/session/internal/game"
	"cardroom/session/record"
)

// finish plays the dealer's hand, and settles each of the Agent's.
func (r *round) finish(tab *game.Tab) {
	r.over = true
	if slices.ContainsFunc(r.hands, r.live) {
		for sum, _ := total(r.dealer); sum < 17; sum, _ = total(r.dealer) {
			r.dealer = append(r.dealer, r.draw())
		}
	}
	r.show(tab, 1, len(r.dealer))
	for i := range r.hands {
		h := &r.hands[i]
		h.Outcome, h.Paid = r.judge(*h)
		r.tell(tab, record.BlackjackEvent{Type: "hand_settled", Hand: new(i), Outcome: h.Outcome, Amount: h.Paid})
		if h.Outcome == "push" {
			tab.Refund(h.Paid)
		} else {
			tab.Settle(h.Paid)
		}
	}
}

// live reports whether the dealer has to draw against a hand.
func (r *round) live(h record.BlackjackHand) bool {
	return h.Outcome != surrender && h.Total <= 21 && !r.blackjack(h)
}

func (r *round) blackjack(h record.BlackjackHand) bool { return len(r.hands) == 1 && natural(h.Cards) }

// judge needs no case for the dealer's blackjack: the peek ends the round at
// once, when the Agent's only 21 is a blackjack too.
func (r *round) judge(h record.BlackjackHand) (outcome string, paid int64) {
	switch dealer, _ := total(r.dealer); {
	case h.Outcome == surrender:
		return surrender, h.Bet / 2
	case h.Total > 21:
		return "bust", 0
	case r.blackjack(h) && !natural(r.dealer):
		return "blackjack", h.Bet + h.Bet/2*3
	case dealer > 21 || h.Total > dealer:
		return "win", 2 * h.Bet
	case h.Total == dealer:
		return "push", h.Bet
	}
	return "loss", 0
}

func natural(run []cards.Card) bool {
	sum, _ := total(run)
	return sum == 21 && len(run) == 2
}
