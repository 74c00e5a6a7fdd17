package blackjack

import (
	"slices"

	"cardroom/room/cards"
	"cardroom/session/internal/game"
	"cardroom/session/record"
)

// finish plays the dealer's hand, and settles each of the Agent's.
func (r *round) finish(effects *game.Effects) {
	r.over = true
	if slices.ContainsFunc(r.hands, r.live) {
		for sum, _ := total(r.dealer); sum < 17; sum, _ = total(r.dealer) {
			r.dealer = append(r.dealer, r.draw())
		}
	}
	r.showDealer(effects, 1, len(r.dealer))
	for i := range r.hands {
		h := &r.hands[i]
		h.Outcome, h.Paid = r.outcome(*h)
		r.addEvent(effects, record.BlackjackEvent{Type: "hand_settled", Hand: new(i), Outcome: h.Outcome, Amount: h.Paid})
		if h.Outcome == "push" {
			effects.Refund(h.Paid)
		} else {
			effects.Settle(h.Paid)
		}
	}
}

// live reports whether the dealer has to draw against a hand.
func (r *round) live(h record.BlackjackHand) bool {
	return h.Outcome != surrender && h.Total <= 21 && !r.blackjack(h)
}

func (r *round) blackjack(h record.BlackjackHand) bool { return len(r.hands) == 1 && natural(h.Cards) }

// outcome compares a hand with the dealer's. A dealer's blackjack needs no case of
// its own: it ends the round after two cards, when only another blackjack has 21.
func (r *round) outcome(h record.BlackjackHand) (outcome string, paid int64) {
	dealer, _ := total(r.dealer)
	switch {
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

func natural(hand []cards.Card) bool {
	sum, _ := total(hand)
	return sum == 21 && len(hand) == 2
}
