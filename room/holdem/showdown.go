package holdem

import (
	"cmp"
	"math"
	"slices"

	"cardroom/room/cards"
)

// showDown turns the live hands over, deals what is left of the board and pays.
func (h *Hand) showDown() {
	for i := range h.size {
		if p := &h.players[i]; !p.folded && !p.Mucks {
			h.emit(Event{Type: CardsShown, Seat: p.Seat, Cards: slices.Clone(p.Hole[:])})
		}
	}
	for h.dealt < len(h.board) {
		h.dealStreet()
	}
	h.awardPots()
}

// level is how much of each opponent's bets and ante a player can win.
type level struct{ wagered, ante int64 }

const unlimited = math.MaxInt64

func compareLevels(a, b level) int {
	return cmp.Or(cmp.Compare(a.wagered, b.wagered), cmp.Compare(a.ante, b.ante))
}

func (h *Hand) levelOf(p *player) level {
	if p.antePaid < p.Ante && p.wagered == 0 && !h.pooledAntes {
		return level{wagered: 0, ante: p.antePaid}
	}
	return level{wagered: p.wagered, ante: unlimited}
}

// awardPots cuts a pot at each live player's level, and splits each on its own.
func (h *Hand) awardPots() {
	levels := make([]level, 0, MaxPlayers)
	for i := range h.size {
		if p := &h.players[i]; !p.folded {
			levels = append(levels, h.levelOf(p))
		}
	}
	slices.SortFunc(levels, compareLevels)
	levels = slices.Compact(levels)

	var paid int64
	pot := 0
	for i, lowest := range levels {
		reach := lowest
		if i == len(levels)-1 {
			reach = level{wagered: unlimited, ante: unlimited} // The last pot takes any dead chips above it.
		}
		if chips := h.chipsWithin(reach) - paid; chips > 0 {
			h.split(pot, chips, lowest)
			paid += chips
			pot++
		}
	}
	h.turn = Nobody
}

func (h *Hand) chipsWithin(l level) (chips int64) {
	for i := range h.size {
		chips += min(h.players[i].wagered, l.wagered) + min(h.players[i].antePaid, l.ante)
	}
	return chips
}

// split pays one pot to the best hands that reach its level. Odd chips go one
// each, from the button's left.
func (h *Hand) split(pot int, chips int64, lowest level) {
	board := cards.SetOf(h.board[:]...)
	winners := make([]*player, 0, MaxPlayers)
	var best cards.Strength
	for i := range h.size {
		p := &h.players[i]
		if p.folded || compareLevels(h.levelOf(p), lowest) < 0 {
			continue
		}
		var strength cards.Strength
		if !p.Mucks {
			strength = (board | cards.SetOf(p.Hole[:]...)).Strength()
		}
		if strength > best {
			best = strength
			winners = winners[:0]
		}
		if strength == best {
			winners = append(winners, p)
		}
	}
	for i, p := range winners {
		share := chips / int64(len(winners))
		if int64(i) < chips%int64(len(winners)) {
			share++
		}
		if share > 0 {
			p.Stack += share
			h.emit(Event{Type: PotAwarded, Seat: p.Seat, Amount: share, Pot: pot})
		}
	}
}
