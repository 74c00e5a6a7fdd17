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
	offers[0].Max = min(offers[0].Max, balance-balance%2)
	return slices.DeleteFunc(offers, func(o record.Offer) bool { return o.Amount > balance || o.Min > o.Max })
}

// price returns what an action wagers, or why it cannot be taken.
func (r *round) price(a attempt.Action, tab *game.Tab) (int64, error) {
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
		return o.Amount, tab.Afford(o.Amount)
	}
	err := tab.Afford(a.Amount)
	if err == nil && (a.Amount < o.Min || a.Amount > o.Max || a.Amount%2 != 0) {
		err = problem.New(problem.AmountOutOfRange, "cannot bet %d: a bet is an even number from %d to %d", a.Amount, o.Min, o.Max)
	}
	return a.Amount, err
}

func (r *round) Act(a attempt.Action, tab *game.Tab) error {
	wager, err := r.price(a, tab)
	if err != nil {
		return err
	}
	r.actions = append(r.actions, a)
	r.tell(tab, record.BlackjackEvent{Type: "acted", Hand: new(r.active), Action: a.Type, Amount: wager})
	tab.Wager(wager)
	switch a.Type {
	case bet:
		r.open(wager, tab)
	case hit:
		r.give(tab, r.draw())
	case stand:
		r.active++
	case double:
		r.hands[r.active].Bet += wager
		r.give(tab, r.draw())
		r.active++
	case split:
		pair := r.hands[r.active].Cards
		r.hands = slices.Replace(r.hands, r.active, r.active+1, newHand(wager, pair[0]), newHand(wager, pair[1]))
	case surrender:
		r.hands[0].Outcome = surrender
		r.active++
	}
	r.advance(tab)
	return nil
}

func (r *round) Yield(tab *game.Tab) {
	for r.hands != nil && !r.over {
		r.tell(tab, record.BlackjackEvent{Type: "acted", Hand: new(r.active), Action: stand, Passive: true})
		r.active++
		r.advance(tab)
	}
}

// open deals in turn to the Agent and the dealer, who then peeks.
func (r *round) open(wager int64, tab *game.Tab) {
	first, up, second, hole := r.draw(), r.draw(), r.draw(), r.draw()
	r.hands, r.dealer = []record.BlackjackHand{newHand(wager)}, []cards.Card{up, hole}
	r.give(tab, first, second)
	r.show(tab, 0, 1)
	if natural(r.dealer) {
		r.active++
	}
}

// advance moves on to the next hand that has a decision to make, or to the end.
func (r *round) advance(tab *game.Tab) {
	for ; r.active < len(r.hands); r.active++ {
		h := &r.hands[r.active]
		if len(h.Cards) == 1 {
			r.give(tab, r.draw())
		}
		if splitAce := len(r.hands) > 1 && value(h.Cards[0]) == 1; h.Total < 21 && !splitAce {
			return
		}
	}
	r.finish(tab)
}

func (r *round) draw() cards.Card {
	if r.shoe == nil {
		r.shoe = shoe(r.deal.Seed)
	}
	card := r.shoe[0]
	r.shoe = r.shoe[1:]
	return card
}

// give deals cards to the active hand.
func (r *round) give(tab *game.Tab, run ...cards.Card) {
	h := &r.hands[r.active]
	h.Cards = append(h.Cards, run...)
	h.Total, h.Soft = total(h.Cards)
	r.tell(tab, record.BlackjackEvent{Type: "cards_dealt", Hand: new(r.active), Cards: run, Total: h.Total})
}

// show turns some of the dealer's cards face up.
func (r *round) show(tab *game.Tab, from, to int) {
	sum, _ := total(r.dealer[:to])
	r.tell(tab, record.BlackjackEvent{Type: "dealer_showed", Cards: r.dealer[from:to], Total: sum})
}

func (r *round) tell(tab *game.Tab, e record.BlackjackEvent) {
	e.Round = r.deal.Round
	tab.Tell(e)
}

func (r *round) Over() bool { return r.over }

func (r *round) Table() any {
	t := record.BlackjackTable{Phase: "bet", Dealer: []cards.Card{}, Hands: append([]record.BlackjackHand{}, r.hands...)}
	if r.over {
		t.Phase, t.Dealer = "over", r.dealer
	} else if r.hands != nil {
		t.Phase, t.Dealer, t.ActiveHand = "play", r.dealer[:1:1], new(r.active)
	}
	t.DealerTotal, _ = total(t.Dealer)
	return t
}

func (r *round) Save() []byte {
	data, _ := json.Marshal(r.actions)
	return data
}

func newHand(wager int64, run ...cards.Card) record.BlackjackHand {
	h := record.BlackjackHand{Cards: run, Bet: wager}
	h.Total, h.Soft = total(run)
	return h
}
