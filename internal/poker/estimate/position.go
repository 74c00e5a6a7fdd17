package estimate

import (
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// playStyle is a set of flags for how a seat has played. An Agent's come from the
// current hand alone, so that no hand's value depends on another hand.
type playStyle uint8

const (
	raised     playStyle = 1 << iota
	stayed               // checked or called
	loose                // put chips in with junk
	playStyles = 8
)

// housePlayStyles gives each house player's flags. An Agent that is loose has
// also raised or stayed, so loose alone is free to stand for the players who choose by their cards.
var housePlayStyles = map[string]playStyle{
	"caller": stayed | loose, "random": raised | stayed | loose, "aggressor": raised | loose, "solid": loose, "expert": loose,
}

func (m playStyle) after(move holdem.Move, holding grade) playStyle {
	switch move {
	case holdem.Fold:
		return m
	case holdem.Check:
		return m | stayed
	case holdem.Call:
		m |= stayed
	case holdem.Raise:
		m |= raised
	}
	if holding == junk {
		m |= loose
	}
	return m
}

// position is a point in a hand, as the value function sees it.
type position struct {
	stakes
	dealtIn   seats
	house     seats
	button    int
	checked   bool // somebody has checked or called on this street
	raises    int  // on this street
	playStyle [room.MaxSeats]playStyle
	mostPut   int64 // the most that any seat has put in
	behind    int64 // what is left of a full stack after putting in that much
	over      bool
}

func startingPosition(rules room.Rules, record *handRecord) position {
	p := position{stakes: stakes{live: record.dealtIn}, dealtIn: record.dealtIn, button: *record.hand.Events[0].Button, behind: rules.Stack}
	for seat := range record.dealtIn.all {
		if style, ok := house.StyleOf(record.names[seat]); ok {
			p.house = p.house.with(seat)
			p.playStyle[seat] = housePlayStyles[style]
		}
	}
	return p
}

// after returns the position that some events lead to.
func (p position) after(events []observation.Event) position {
	for i := range events {
		e := &events[i]
		p.follow(e)
		switch {
		case e.Type == room.HandEnded:
			p.over = true
		case e.Type == holdem.BoardDealt:
			p.checked = false
			p.raises = 0
		case e.Type == holdem.Acted && e.Action.Type == holdem.Raise:
			p.raises++
		case e.Type == holdem.Acted && e.Action.Type != holdem.Fold:
			p.checked = true
		}
	}
	stack := p.mostPut + p.behind
	for _, put := range p.put {
		p.mostPut = max(p.mostPut, put)
	}
	p.behind = max(0, stack-p.mostPut)
	return p
}

// stance tells apart how far the betting of this street has gone, whether a seat
// must answer it, and whether that seat acts last once the flop is out.
func (p *position) stance(seat int) int {
	stance := 0
	switch {
	case p.raises > 0 && p.put[seat] < p.mostPut:
		stance = 2 * min(p.raises, 2)
	case p.raises > 0:
		stance = 2*min(p.raises, 2) + 1
	case p.checked:
		stance = 1
	}
	last := p.button
	for !p.live.has(last) {
		last = (last + room.MaxSeats - 1) % room.MaxSeats
	}
	if seat == last {
		stance += stances / 2
	}
	return stance
}

// staying guesses which seats will reach the showdown. With two players both do,
// and the weights allow for folds. With more, a seat that faces a bet stays only
// if its cards are good enough or it plays loosely.
func (p *position) staying(sample *cardSample) seats {
	staying := p.live
	if p.over || staying.count() == 2 {
		return staying
	}
	for seat := range p.live.all {
		playsLoosely := p.playStyle[seat] > loose
		if p.put[seat] < p.mostPut && !playsLoosely && sample.grade[p.street][seat] < p.gradeToStay() && staying.count() > 1 {
			staying = staying.without(seat)
		}
	}
	return staying
}

func (p *position) gradeToStay() grade {
	switch {
	case p.street == preflop && 16*p.mostPut > p.behind:
		return strong
	case p.street == preflop || 2*p.mostPut > p.behind:
		return good
	}
	return fair
}
