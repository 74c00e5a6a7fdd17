package phh

import (
	"fmt"
	"math"
	"slices"

	"cardroom/room/holdem"
)

// history is a hand as recorded. A player's Seat is its index, from 0.
type history struct {
	scale scale
	setup holdem.Setup
	posts []bool // whether each player's blind is a newcomer's post

	texts   []string
	actions []action // as many of the texts as could be read
	stop    error    // why the next could not
	deal    deal

	// The results are as written, or nil if they are not recorded.
	finishing []float64
	winnings  []float64

	smallestChip int64 // the largest that all the forced bets and raises could be made with
	isForMoney   bool  // whether anything suggests a cash game, which may have a rake
}

func readHistory(t table) (*history, error) {
	f := fields{values: t.fields, err: t.err}
	f.checkVariant()
	stacks := f.numbers("starting_stacks")
	if f.err == nil && (len(stacks) < 2 || len(stacks) > holdem.MaxPlayers) {
		return nil, fmt.Errorf("starting_stacks has %d players; a hand takes 2 to %d", len(stacks), holdem.MaxPlayers)
	}
	f.players = len(stacks)
	antes := f.numbers("antes")
	blinds := f.numbers("blinds_or_straddles")
	minBet := f.number("min_bet", f.required("min_bet"))
	h := &history{texts: f.actions(), finishing: f.result("finishing_stacks"), winnings: f.result("winnings")}
	h.setup.PooledAntes = !f.flag("ante_trimming_status")
	if f.err != nil {
		return nil, f.err
	}
	h.readActions(f.players)

	amounts := slices.Concat(stacks, antes, blinds, []float64{minBet})
	for _, a := range h.actions {
		amounts = append(amounts, a.amount)
	}
	h.scale = scaleOf(amounts)
	f.scale = h.scale
	h.isForMoney = h.scale > 0 || f.values["currency"] != nil || f.values["currency_symbol"] != nil || f.values["venue"] != nil
	h.setup.MinBet = f.chips("min_bet", minBet, 1)
	h.seatPlayers(&f, stacks, antes, blinds)
	h.convertRaises()
	return h, f.err
}

// readActions reads up to the first action that is malformed or deals an impossible card.
func (h *history) readActions(players int) {
	for _, text := range h.texts {
		a, err := readAction(text, players)
		if err == nil {
			err = h.deal.gather(a)
		}
		if isViolation(err) {
			err = impossibleCard{err}
		}
		if err != nil {
			h.stop = err
			return
		}
		h.actions = append(h.actions, a)
	}
}

func (h *history) seatPlayers(f *fields, stacks, antes, blinds []float64) {
	if len(stacks) == 2 {
		slices.Reverse(antes)
		slices.Reverse(blinds)
	}
	for i, stack := range stacks {
		p := holdem.Player{Seat: i, Stack: unknownStack}
		if !math.IsInf(stack, 1) {
			p.Stack = f.chips("starting_stacks", stack, 1)
		}
		p.Ante = f.chips("antes", antes[i], 0)
		// PokerKit writes a newcomer's post as a negative blind.
		p.Blind = f.chips("blinds_or_straddles", math.Abs(blinds[i]), 0)
		h.posts = append(h.posts, blinds[i] < 0)
		h.setup.Players = append(h.setup.Players, p)
		h.smallestChip = gcd(h.smallestChip, gcd(p.Ante, p.Blind))
	}
	last := lastOfLargestBlinds(h.setup.Players, h.posts)
	if len(stacks) == 2 && blinds[0] == blinds[1] && blinds[0] != 0 {
		last = 0 // The button's blind is never the big one.
	}
	h.setup.Players[last].ActsLast = true
}

// convertRaises puts each raise into chips, and cuts the actions off at the first that cannot be.
func (h *history) convertRaises() {
	h.smallestChip = gcd(h.smallestChip, h.setup.MinBet)
	for i := range h.actions {
		to, err := h.scale.chips(h.actions[i].amount, 0)
		if err != nil {
			h.actions = h.actions[:i]
			h.stop = err
			return
		}
		h.actions[i].to = to
		h.smallestChip = gcd(h.smallestChip, to)
	}
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
