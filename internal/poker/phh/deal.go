package phh

import (
	"errors"
	"slices"

	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// deal is all that a history reveals of its cards. The engine takes its cards
// before the first bet, so they are gathered in a pass of their own.
type deal struct {
	holes [holdem.MaxPlayers][]cards.Card
	board []cards.Card
	seen  cards.Set
}

var errSecondBoard = errors.New("this begins a second board, and a hand that is run twice or has two boards cannot be judged")

// impossibleCard is a violation in the dealing, which no stack or rule book can explain.
type impossibleCard struct{ error }

func (c impossibleCard) Unwrap() error { return c.error }

func (d *deal) gather(a action) error {
	hole := &d.holes[a.player]
	switch a.verb {
	case dealHole:
		*hole = append(*hole, a.cards...)
		if len(*hole) > 2 {
			return violated("p%d is dealt more than two cards", a.player+1)
		}
		return d.markDealt(a.cards...)
	case dealBoard:
		if len(d.board) == 5 || len(d.board) == 3 && len(a.cards) == 3 {
			return errSecondBoard
		}
		if len(d.board)+len(a.cards) > min(5, max(3, len(d.board)+1)) {
			return violated("the board comes as three cards, then one, then one")
		}
		d.board = append(d.board, a.cards...)
		return d.markDealt(a.cards...)
	case show:
		return d.reveal(a)
	}
	return nil
}

// markDealt refuses a card that has been dealt before.
func (d *deal) markDealt(run ...cards.Card) error {
	for _, c := range run {
		if c == unknown {
			continue
		}
		if d.seen&cards.SetOf(c) != 0 {
			return violated("duplicate card: %s is dealt already", c)
		}
		d.seen |= cards.SetOf(c)
	}
	return nil
}

// reveal checks shown cards against those dealt, and fills in the unknown ones.
func (d *deal) reveal(a action) error {
	hole := d.holes[a.player]
	if len(a.cards) > 2 {
		return violated("p%d shows more than two cards", a.player+1)
	}
	if len(a.cards) == 2 && a.cards[0] == a.cards[1] && a.cards[0] != unknown {
		return violated("duplicate card: p%d shows %s twice", a.player+1, a.cards[0])
	}
	for _, c := range a.cards {
		if c == unknown || slices.Contains(hole, c) {
			continue
		}
		gap := slices.Index(hole, unknown)
		if gap < 0 {
			return violated("p%d shows %s, but was not dealt it", a.player+1, c)
		}
		if err := d.markDealt(c); err != nil {
			return err
		}
		hole[gap] = c
	}
	return nil
}

func known(run []cards.Card, size int) bool {
	return len(run) == size && !slices.Contains(run, unknown)
}

// withCards returns the setup with its cards filled in. A hand that stays unknown cannot win a
// showdown, and the last player left cannot give the pot up.
func (d *deal) withCards(setup holdem.Setup, actions []action) holdem.Setup {
	setup.Players = slices.Clone(setup.Players)
	left := len(setup.Players)
	var out [holdem.MaxPlayers]bool
	for _, a := range actions {
		if (a.verb == fold || a.verb == muck) && !out[a.player] && left > 1 {
			out[a.player] = true
			left--
		}
	}
	for i := range setup.Players {
		p := &setup.Players[i]
		p.Mucks = out[i] || left > 1 && !known(d.holes[i], 2)
		if known(d.holes[i], 2) {
			p.Hole = [2]cards.Card(d.holes[i])
		}
	}
	for i, c := range d.board[:min(len(d.board), len(setup.Board))] {
		setup.Board[i] = max(c, 0)
	}
	return setup
}
