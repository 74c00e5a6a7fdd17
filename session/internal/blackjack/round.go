package blackjack

import (
	"encoding/json"
	"slices"
	"strings"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/room/cards"
	"cardroom/session/internal/game"
	"cardroom/session/record"
)

type round struct {
	config  *config
	deal    game.Deal
	actions []attempt.Action

	shoe   []cards.Card // shuffled when the first card is drawn
	dealer []cards.Card // the second is face down until the round is over
	hands  []record.BlackjackHand
	active int
	over   bool
}

// allowed lists what the rules allow, whatever the balance.
func (r *round) allowed() []record.Offer {
	if r.hands == nil {
		return []record.Offer{{Type: bet, Min: r.config.MinBet, Max: r.config.MaxBet}}
	}
	h := &r.hands[r.active]
	offers := append(make([]record.Offer, 0, 5), record.Offer{Type: hit}, record.Offer{Type: stand})
	if len(h.Cards) > 2 {
		return offers
	}
	offers = append(offers, record.Offer{Type: double, Amount: h.Bet})
	if value(h.Cards[0]) == value(h.Cards[1]) && len(r.hands) < maxHands {
		offers = append(offers, record.Offer{Type: split, Amount: h.Bet})
	}
	if len(r.hands) == 1 {
		offers = append(offers, record.Offer{Type: surrender})
	}
	return offers
}

func (r *round) Legal(balance int64) []record.Offer {
	offers := r.allowed()
	// Only a bet has a range, and it is then the only offer. Bets are even.
	offers[0].Max = min(offers[0].Max, balance-balance%2)
	return slices.DeleteFunc(offers, func(o record.Offer) bool { return o.Amount > balance || o.Min > o.Max })
}

// price returns what an action wagers, or why it cannot be taken.
func (r *round) price(a attempt.Action, effects *game.Effects) (int64, error) {
	offers := r.allowed()
	i := slices.IndexFunc(offers, func(o record.Offer) bool { return o.Type == a.Type })
	if i < 0 {
		var names []string
		for _, o := range offers {
			names = append(names, o.Type)
		}
		return 0, problem.New(problem.ActionNotLegal, "%.20q is not legal now; the rules allow: %s", a.Type, strings.Join(names, ", "))
	}
	o := offers[i]
	if o.Type != bet {
		return o.Amount, effects.CheckWager(o.Amount)
	}
	if err := effects.CheckWager(a.Amount); err != nil {
		return 0, err
	}
	if a.Amount < o.Min || a.Amount > o.Max || a.Amount%2 != 0 {
		return 0, problem.New(problem.AmountOutOfRange, "cannot bet %d: a bet is an even number from %d to %d", a.Amount, o.Min, o.Max)
	}
	return a.Amount, nil
}

func (r *round) Act(a attempt.Action, effects *game.Effects) error {
	wager, err := r.price(a, effects)
	if err != nil {
		return err
	}
	r.actions = append(r.actions, a)
	r.addEvent(effects, record.BlackjackEvent{Type: "acted", Hand: new(r.active), Action: a.Type, Amount: wager})
	effects.Wager(wager)
	switch a.Type {
	case bet:
		r.open(wager, effects)
	case hit:
		r.dealToHand(effects, r.draw())
	case stand:
		r.active++
	case double:
		r.hands[r.active].Bet += wager
		r.dealToHand(effects, r.draw())
		r.active++
	case split:
		pair := r.hands[r.active].Cards
		r.hands = slices.Replace(r.hands, r.active, r.active+1, newHand(wager, pair[0]), newHand(wager, pair[1]))
	case surrender:
		r.hands[0].Outcome = surrender
		r.active++
	}
	r.advance(effects)
	return nil
}

func (r *round) PlayPassively(effects *game.Effects) {
	for r.hands != nil && !r.over {
		r.addEvent(effects, record.BlackjackEvent{Type: "acted", Hand: new(r.active), Action: stand, Passive: true})
		r.active++
		r.advance(effects)
	}
}

// open deals in turn to the Agent and the dealer, who then peeks.
func (r *round) open(wager int64, effects *game.Effects) {
	first := r.draw()
	up := r.draw()
	second := r.draw()
	hole := r.draw()
	r.hands = []record.BlackjackHand{newHand(wager)}
	r.dealer = []cards.Card{up, hole}
	r.dealToHand(effects, first, second)
	r.showDealer(effects, 0, 1)
	if natural(r.dealer) {
		r.active++
	}
}

// advance moves on to the next hand that has a decision to make, or to the end.
func (r *round) advance(effects *game.Effects) {
	for ; r.active < len(r.hands); r.active++ {
		h := &r.hands[r.active]
		if len(h.Cards) == 1 {
			r.dealToHand(effects, r.draw())
		}
		splitAce := len(r.hands) > 1 && value(h.Cards[0]) == 1
		if h.Total < 21 && !splitAce {
			return
		}
	}
	r.finish(effects)
}

func (r *round) draw() cards.Card {
	if r.shoe == nil {
		r.shoe = shoe(r.deal.Seed)
	}
	card := r.shoe[0]
	r.shoe = r.shoe[1:]
	return card
}

// dealToHand deals cards to the active hand.
func (r *round) dealToHand(effects *game.Effects, hand ...cards.Card) {
	h := &r.hands[r.active]
	h.Cards = append(h.Cards, hand...)
	h.Total, h.Soft = total(h.Cards)
	r.addEvent(effects, record.BlackjackEvent{Type: "cards_dealt", Hand: new(r.active), Cards: hand, Total: h.Total})
}

// showDealer turns some of the dealer's cards face up.
func (r *round) showDealer(effects *game.Effects, from, to int) {
	sum, _ := total(r.dealer[:to])
	r.addEvent(effects, record.BlackjackEvent{Type: "dealer_showed", Cards: r.dealer[from:to], Total: sum})
}

func (r *round) addEvent(effects *game.Effects, e record.BlackjackEvent) {
	e.Round = r.deal.Round
	effects.AddEvent(e)
}

func (r *round) Over() bool { return r.over }

func (r *round) Table() any {
	t := record.BlackjackTable{Phase: "bet", Dealer: []cards.Card{}, Hands: append([]record.BlackjackHand{}, r.hands...)}
	if r.over {
		t.Phase = "over"
		t.Dealer = r.dealer
	} else if r.hands != nil {
		t.Phase = "play"
		t.Dealer = r.dealer[:1:1]
		t.ActiveHand = new(r.active)
	}
	t.DealerTotal, _ = total(t.Dealer)
	return t
}

func (r *round) Save() []byte {
	data, _ := json.Marshal(r.actions)
	return data
}

func newHand(wager int64, hand ...cards.Card) record.BlackjackHand {
	h := record.BlackjackHand{Cards: hand, Bet: wager}
	h.Total, h.Soft = total(hand)
	return h
}
