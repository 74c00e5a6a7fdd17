package phh

import (
	"fmt"

	"cardroom/observation"
	"cardroom/room/holdem"
)

// replay plays a history through the engine. The engine can be ahead of the
// history, since it deals each street, and pays, as soon as the betting allows.
type replay struct {
	hand    holdem.Hand
	verdict *Verdict
	players []replayed
	due     int // cards of the board that the engine has dealt
	dealt   int // cards of the board that the history has dealt
	awards  []holdem.Event
}

type replayed struct {
	cards          int
	folded, mucked bool
	acted          bool // on this street
}

func (h *history) replay(v *Verdict) error {
	actions, d, readErr := h.readActions()
	r := replay{verdict: v, players: make([]replayed, len(h.setup.Players))}
	hand, events := holdem.Start(d.withCards(h.setup, actions))
	r.hand = hand
	r.follow(events)

	failAt := func(i int, err error) error {
		v.Action = i + 1
		return fmt.Errorf("action %d, %.60q: %w", i+1, h.actions[i], err)
	}
	for i, a := range actions {
		if err := r.step(a); err != nil {
			return failAt(i, err)
		}
	}
	if readErr != nil {
		return failAt(len(actions), readErr)
	}
	return r.settle(d, h.finishing)
}

// readActions reads up to the first action that is malformed or deals an impossible card.
func (h *history) readActions() ([]action, *deal, error) {
	actions := make([]action, 0, len(h.actions))
	d := new(deal)
	for _, text := range h.actions {
		a, err := readAction(text, len(h.setup.Players))
		if err == nil {
			err = d.gather(a)
		}
		if err != nil {
			return actions, d, err
		}
		actions = append(actions, a)
	}
	return actions, d, nil
}

func (r *replay) follow(events []holdem.Event) {
	for _, e := range events {
		switch e.Type {
		case holdem.BoardDealt:
			r.due += len(e.Cards)
		case holdem.PotAwarded:
			r.awards = append(r.awards, e)
		}
	}
}

func (r *replay) step(a action) error {
	switch a.verb {
	case comment:
		return nil
	case dealHole:
		r.players[a.player].cards += len(a.cards)
		return nil
	}
	for i, p := range r.players {
		if p.cards < 2 {
			return violated("p%d has not been dealt two cards", i+1)
		}
	}
	switch a.verb {
	case dealBoard:
		return r.dealBoard(len(a.cards))
	case show, muck:
		return r.showDown(a)
	}
	return r.bet(a)
}

func (r *replay) dealBoard(count int) error {
	if r.dealt == r.due {
		if turn := r.hand.ToAct(); turn != holdem.Nobody {
			return violated("the betting is not over: p%d is to act", turn+1)
		}
		return violated("the hand is over")
	}
	r.dealt += count
	for i := range r.players {
		r.players[i].acted = false
	}
	return nil
}

func (r *replay) showDown(a action) error {
	if turn := r.hand.ToAct(); turn != holdem.Nobody {
		return violated("cards are shown or mucked only once the betting is over: p%d is to act", turn+1)
	}
	p := &r.players[a.player]
	p.mucked = p.mucked || a.verb == muck && len(r.contenders()) > 1
	return nil
}

func (r *replay) bet(a action) error {
	p := &r.players[a.player]
	turn := r.hand.ToAct()
	switch {
	case p.folded:
		return violated("p%d has folded", a.player+1)
	case turn == holdem.Nobody && a.verb == checkOrCall && r.mayCheckUnasked(a.player):
		p.acted = true
		return nil
	case turn == holdem.Nobody:
		return violated("the betting is over: fewer than two players have a decision left")
	case r.dealt < r.due:
		return violated("the street's betting is over, and the board should have %d cards, not %d", r.due, r.dealt)
	case turn != a.player:
		return violated("out of turn: p%d is to act", turn+1)
	}
	legal := r.hand.Legal()
	r.verdict.Decisions = append(r.verdict.Decisions, Decision{Player: turn + 1, Legal: observation.Choices(legal)})
	move := holdem.Action{Type: holdem.Check}
	switch {
	case a.verb == fold:
		move.Type = holdem.Fold
	case a.verb == raise:
		move = holdem.Action{Type: holdem.Raise, To: a.to}
	case legal.Call > 0:
		move.Type = holdem.Call
	}
	events, err := r.hand.Act(move)
	if err != nil {
		return violation(err.Error())
	}
	p.folded = a.verb == fold
	p.acted = true
	r.follow(events)
	return nil
}

// mayCheckUnasked allows the check that some recorders write for the last
// player with chips, who owes nothing and whom the engine does not ask.
func (r *replay) mayCheckUnasked(player int) bool {
	return !r.players[player].acted && r.behind(player) > 0 && len(r.contenders()) > 1
}

// behind is a player's stack before any pot is paid.
func (r *replay) behind(player int) int64 {
	stack := r.hand.Stack(player)
	for _, e := range r.awards {
		if e.Seat == player {
			stack -= e.Amount
		}
	}
	return stack
}

func (r *replay) contenders() (players []int) {
	for i, p := range r.players {
		if !p.folded && !p.mucked {
			players = append(players, i)
		}
	}
	return players
}
