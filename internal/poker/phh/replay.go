package phh

import (
	"errors"
	"fmt"
	"strings"

	"cardroom/observation"
	"cardroom/room/holdem"
)

// replay plays a history through the engine. The engine can be ahead of the
// history, since it deals each street, and pays, as soon as the betting allows.
type replay struct {
	*history
	hand    holdem.Hand
	verdict *Verdict
	players []replayed
	due     int // cards of the board that the engine has dealt
	dealt   int // cards of the board that the history has dealt
	awards  []holdem.Event
	raises  raises
	// isRunOut says that the betting ended before the river, so that the rest of the board could be dealt twice.
	isRunOut bool
}

type replayed struct {
	cards          int
	folded, mucked bool
	acted          bool  // on this street
	returned       int64 // bets that nobody called
	triedToMuck    bool  // even if the hand was the last, and so could not be given up
	showed         bool
	heldBack       bool // whether the player's latest show left a card hidden
}

func (h *history) replay(setup holdem.Setup, v *Verdict) error {
	r := replay{history: h, verdict: v, players: make([]replayed, len(setup.Players))}
	hand, events := holdem.Start(h.deal.withCards(setup, h.actions))
	r.hand = hand
	r.follow(events)
	for _, p := range setup.Players {
		r.raises.bet = max(r.raises.bet, p.Blind)
	}

	failAt := func(i int, err error) error {
		v.Action = i + 1
		return fmt.Errorf("action %d, %.60q: %w", i+1, h.texts[i], err)
	}
	for i, a := range h.actions {
		if err := r.step(a); err != nil {
			return failAt(i, err)
		}
	}
	if errors.Is(h.stop, errSecondBoard) && r.dealt == 5 && !r.isRunOut {
		return failAt(len(h.actions), violated("the board has its five cards, and the river was bet on"))
	}
	if h.stop != nil {
		return failAt(len(h.actions), h.stop)
	}
	return r.settle(&h.deal)
}

func (r *replay) follow(events []holdem.Event) {
	for _, e := range events {
		switch e.Type {
		case holdem.BoardDealt:
			r.due += len(e.Cards)
			r.isRunOut = r.hand.ToAct() == holdem.Nobody
		case holdem.BetReturned:
			r.players[e.Seat].returned += e.Amount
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
	r.passOverEmptyTurns(a)
	switch a.verb {
	case dealBoard:
		return r.dealBoard(len(a.cards))
	case show, muck:
		return r.showDown(a)
	}
	return r.bet(a)
}

// passOverEmptyTurns checks for each player who owes nothing and cannot raise, unless the
// next action is that player's own. Some recorders leave such a check out.
func (r *replay) passOverEmptyTurns(next action) {
	isBet := next.verb == fold || next.verb == checkOrCall || next.verb == raise
	for r.hand.ToAct() != holdem.Nobody && r.hand.Legal() == (holdem.Legal{}) && (!isBet || next.player != r.hand.ToAct()) {
		events, _ := r.hand.Act(holdem.Action{Type: holdem.Check}) // it is legal, since nothing is owed
		r.follow(events)
	}
}

func (r *replay) dealBoard(count int) error {
	if r.dealt == r.due {
		if turn := r.hand.ToAct(); turn != holdem.Nobody {
			return violated("the betting is not over: p%d is to act", turn+1)
		}
		return violated("the hand is over")
	}
	r.dealt += count
	r.raises = raises{}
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
	p.triedToMuck = p.triedToMuck || a.verb == muck
	p.showed = true
	p.heldBack = a.cards != nil && !known(a.cards, 2)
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
	case turn == holdem.Nobody && a.verb == fold && r.mayCheckUnasked(a.player):
		return errors.New("the last player with chips owes nothing and has no turn here, so this fold cannot be judged")
	case turn == holdem.Nobody:
		return violated("the betting is over: fewer than two players have a decision left")
	case r.dealt < r.due:
		return violated("the street's betting is over, and the board should have %d cards, not %d", r.due, r.dealt)
	case turn != a.player:
		return violated("out of turn: p%d is to act", turn+1)
	}
	return r.act(a)
}

// act plays the action of the player whose turn it is.
func (r *replay) act(a action) error {
	legal := r.hand.Legal()
	r.addDecision(a.player, legal)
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
	if err != nil && strings.Contains(err.Error(), "does not reopen") && r.raises.areOpenTo(a.player) {
		return errors.New("rule books differ on whether the short all-in reopens the betting here, so this raise cannot be judged")
	}
	if err != nil {
		return violation(r.scale.reword(err.Error()))
	}
	if a.verb == raise {
		r.raises.add(a.to, a.to == legal.MaxRaise)
	}
	r.raises.acted[a.player] = true
	r.players[a.player].folded = a.verb == fold
	r.players[a.player].acted = true
	r.follow(events)
	return nil
}

func (r *replay) addDecision(player int, legal holdem.Legal) {
	decision := Decision{Player: player + 1}
	for _, c := range observation.Choices(legal) {
		choice := Choice{Type: c.Type, Amount: r.scale.amount(c.Amount), Min: r.scale.amount(c.Min), Max: r.scale.amount(c.Max)}
		decision.Legal = append(decision.Legal, choice)
	}
	r.verdict.Decisions = append(r.verdict.Decisions, decision)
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

func (r *replay) unfolded() (count int) {
	for _, p := range r.players {
		if !p.folded {
			count++
		}
	}
	return count
}
