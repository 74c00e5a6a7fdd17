package estimate

import (
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// manner is what a seat has shown of its way of playing. For an Agent it comes
// from this hand alone, so nothing is learned from one hand for another.
type manner uint8

const (
	raised  manner = 1 << iota
	stayed         // checked or called
	loose          // put chips in with junk
	manners = 8
)

// houseManners has solid under the one value that no Agent can reach.
var houseManners = map[string]manner{
	"caller": stayed | loose, "random": raised | stayed | loose, "aggressor": raised | loose, "solid": loose,
}

func (m manner) after(move holdem.Move, holding grade) manner {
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
	dealtIn seats
	manner  [room.MaxSeats]manner
	most    int64 // that any seat has put in
	behind  int64 // of a stack that has put in that much
	over    bool
}

func startingPosition(rules room.Rules, s *story) position {
	p := position{stakes: stakes{live: s.dealtIn}, dealtIn: s.dealtIn, behind: rules.Stack}
	for seat := range s.dealtIn.all {
		if style, ok := house.StyleOf(s.names[seat]); ok {
			p.manner[seat] = houseManners[style]
		}
	}
	return p
}

// after returns the position that a Transition leads to.
func (p position) after(tr *room.Transition) position {
	var scratch [8]observation.Event
	events := observation.AppendEvents(scratch[:0], tr)
	for i := range events {
		p.follow(&events[i])
	}
	stack := p.most + p.behind
	for _, put := range p.put {
		p.most = max(p.most, put)
	}
	p.behind, p.over = max(0, stack-p.most), tr.EndsHand()
	return p
}

// staying guesses who sees the showdown. Of two players both do, and the
// weights allow for folds. Of more, those who owe need cards or a loose manner.
func (p *position) staying(w *world) seats {
	staying := p.live
	if p.over || staying.count() == 2 {
		return staying
	}
	for seat := range p.live.all {
		careless := p.manner[seat] > loose
		if p.put[seat] < p.most && !careless && w.grade[p.street][seat] < p.gradeToStay() && staying.count() > 1 {
			staying = staying.without(seat)
		}
	}
	return staying
}

func (p *position) gradeToStay() grade {
	switch {
	case p.street == preflop && 16*p.most > p.behind:
		return strong
	case p.street == preflop || 2*p.most > p.behind:
		return good
	}
	return fair
}
