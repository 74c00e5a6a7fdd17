// Package holdem owns one hand of no-limit Texas Hold'em: betting, pots and the
// showdown. It is handed its cards and stacks, and knows no other hand.
package holdem

import (
	"slices"

	"cardroom/internal/contract/problem"
	"cardroom/room/cards"
)

// MaxPlayers is the most that can be dealt in.
const MaxPlayers = 9

// Nobody stands where a seat is expected and there is none.
const Nobody = -1

// Player is one player as a hand begins.
type Player struct {
	Seat  int
	Stack int64 // more than 0
	Ante  int64
	Blind int64
	Hole  [2]cards.Card

	// Only hands that were recorded elsewhere need these.
	Mucks    bool // gives up at a showdown
	ActsLast bool // before the flop, even if another player's blind is as large, as a newcomer's post can be
}

// Setup is everything that decides a hand, apart from the players' actions.
type Setup struct {
	// Players lists 2 to 9 from the button's left, so the button comes last.
	Players []Player
	Board   [5]cards.Card
	MinBet  int64
	// PooledAntes puts every ante in the main pot. Otherwise a player short of
	// the ante wins only that much from each opponent.
	PooledAntes bool
	// ActionLimit is the number of actions after which nobody may raise. Zero is no limit.
	ActionLimit int
}

type player struct {
	Player
	antePaid int64
	bet      int64 // on this street
	wagered  int64 // on all streets, without the ante
	folded   bool
	acted    bool  // on this street
	actedAt  int64 // the table's bet just after that action
}

func (p *player) canBet() bool { return !p.folded && p.Stack > 0 }

func (p *player) put(chips int64) {
	p.Stack -= chips
	p.bet += chips
	p.wagered += chips
}

// Hand is a hand under way. A copy of it is an independent hand.
type Hand struct {
	players     [MaxPlayers]player
	size        int
	board       [5]cards.Card
	dealt       int // cards of the board that are face up
	minBet      int64
	pooledAntes bool
	bet         int64 // the total to match on this street
	fullRaise   int64 // the street's largest full bet or raise
	turn        int   // index into players, or Nobody once the hand is over
	actions     int   // taken so far, on all streets
	actionLimit int
	events      []Event
}

// Start posts the antes and blinds, and plays on to the first decision. If they
// leave nobody with one to make, the hand is over already.
func Start(s Setup) (Hand, []Event) {
	h := Hand{size: len(s.Players), board: s.Board, minBet: s.MinBet, fullRaise: s.MinBet, pooledAntes: s.PooledAntes}
	h.actionLimit = s.ActionLimit
	antes := 0
	opener := h.size - 1
	for i, p := range s.Players {
		h.players[i].Player = p
		if p.Ante > 0 {
			antes++
		}
		// Heads-up the button comes last, yet its blind is never the big one.
		if p.Blind > h.bet || p.Blind == h.bet && h.size > 2 {
			h.bet = p.Blind
			opener = i
		}
	}
	for i := range s.Players {
		if s.Players[i].ActsLast {
			opener = i
		}
	}
	// A single ante is the big blind's, and a short stack pays its blind before that.
	if antes == 1 {
		h.postBlinds()
		h.postAntes()
	} else {
		h.postAntes()
		h.postBlinds()
	}
	h.advance(opener)
	events := h.takeEvents()
	return h, events
}

func (h *Hand) postAntes() {
	for i := range h.size {
		p := &h.players[i]
		p.antePaid = min(p.Ante, p.Stack)
		if p.antePaid > 0 {
			p.Stack -= p.antePaid
			h.emit(Event{Type: AntePosted, Seat: p.Seat, Amount: p.antePaid})
		}
	}
}

func (h *Hand) postBlinds() {
	for i := range h.size {
		if h.size == 2 {
			i = 1 - i // Heads-up the button, which comes last, posts first.
		}
		p := &h.players[i]
		if chips := min(p.Blind, p.Stack); chips > 0 {
			p.put(chips)
			h.emit(Event{Type: BlindPosted, Seat: p.Seat, Amount: chips})
		}
	}
}

// SetActionLimit replaces [Setup.ActionLimit] for the rest of the hand.
func (h *Hand) SetActionLimit(limit int) { h.actionLimit = limit }

// ToAct is the seat that must act, or Nobody once the hand is over.
func (h *Hand) ToAct() int {
	if h.size == 0 || h.turn == Nobody {
		return Nobody
	}
	return h.players[h.turn].Seat
}

// Stack is what a seat has behind, winnings included once the hand is over.
func (h *Hand) Stack(seat int) int64 {
	for i := range h.size {
		if h.players[i].Seat == seat {
			return h.players[i].Stack
		}
	}
	return 0
}

// Legal is what the seat to act may do.
func (h *Hand) Legal() Legal {
	if h.ToAct() == Nobody {
		return Legal{}
	}
	p := &h.players[h.turn]
	legal := Legal{Call: min(h.owed(p), p.Stack)}
	if h.whyNoRaise(p) == "" {
		allIn := p.bet + p.Stack
		legal.MinRaise = min(h.bet+h.fullRaise, allIn)
		legal.MaxRaise = allIn
	}
	return legal
}

// whyNoRaise names the rule that keeps p from raising, if one does.
func (h *Hand) whyNoRaise(p *player) string {
	exceeds := func(q *player) bool { return q.bet+q.Stack > h.bet }
	switch {
	case !exceeds(p):
		return "this player has no chips beyond the bet"
	case !h.anyOpponent(p, exceeds):
		return "no opponent could put in more"
	case p.acted && h.bet-p.actedAt < h.fullRaise:
		return "a short all-in does not reopen the betting, and the bet has not grown by a full raise since this player acted"
	case h.actionLimit > 0 && h.actions >= h.actionLimit:
		return "the hand has reached its limit of actions"
	}
	return ""
}

// Act plays the action of the seat to act, and goes on to the next decision or
// to the end. An illegal action changes nothing.
func (h *Hand) Act(a Action) ([]Event, error) {
	if h.ToAct() == Nobody {
		return nil, problem.New(problem.NotYourTurn, "the hand is over")
	}
	legal := h.Legal()
	p := &h.players[h.turn]
	done := Action{Type: a.Type}
	if a.Type == Raise && legal.MaxRaise == 0 {
		return nil, legal.refuseRaise(h.whyNoRaise(p))
	}
	if err := legal.Allow(a); err != nil {
		return nil, err
	}
	switch a.Type {
	case Fold:
		p.folded = true
	case Check:
	case Call:
		done.Amount = legal.Call
		p.put(legal.Call)
	case Raise:
		done.To = a.To
		p.put(a.To - p.bet)
		h.fullRaise = max(h.fullRaise, a.To-h.bet)
		h.bet = a.To
	}
	h.actions++
	p.acted = true
	p.actedAt = h.bet
	h.emit(Event{Type: Acted, Seat: p.Seat, Action: done})
	h.advance(h.turn)
	return h.takeEvents(), nil
}

// advance gives the turn to the next player after players[last] who has a decision
// to make, closing streets until there is one or the hand is over.
func (h *Hand) advance(last int) {
	for h.count(func(p *player) bool { return !p.folded }) > 1 {
		for step := 1; step <= h.size; step++ {
			i := (last + step) % h.size
			if h.mustAct(&h.players[i]) {
				h.turn = i
				return
			}
		}
		h.closeStreet()
		if h.dealt == len(h.board) || h.count((*player).canBet) < 2 {
			h.showDown()
			return
		}
		h.dealStreet()
		last = h.size - 1
	}
	h.closeStreet()
	h.awardPots()
}

func (h *Hand) mustAct(p *player) bool {
	return p.canBet() && (h.owed(p) > 0 || !p.acted && h.anyOpponent(p, (*player).canBet))
}

// owed is what p must add to stay in. A short big blind still costs the full
// blind, except to the last player with chips, who owes only real bets.
func (h *Hand) owed(p *player) int64 {
	if h.anyOpponent(p, (*player).canBet) {
		return h.bet - p.bet
	}
	var largest int64
	for i := range h.size {
		largest = max(largest, h.players[i].bet)
	}
	return largest - p.bet
}

// closeStreet gives back a bet that nobody called, and clears the betting.
func (h *Hand) closeStreet() {
	top := &h.players[0]
	called := int64(0)
	for i := 1; i < h.size; i++ {
		p := &h.players[i]
		called = max(called, min(p.bet, top.bet))
		if p.bet > top.bet {
			top = p
		}
	}
	if uncalled := top.bet - called; uncalled > 0 {
		top.put(-uncalled)
		h.emit(Event{Type: BetReturned, Seat: top.Seat, Amount: uncalled})
	}
	for i := range h.size {
		h.players[i].bet = 0
		h.players[i].acted = false
	}
	h.bet = 0
	h.fullRaise = h.minBet
}

func (h *Hand) dealStreet() {
	from := h.dealt
	h.dealt = max(3, from+1)
	h.emit(Event{Type: BoardDealt, Cards: slices.Clone(h.board[from:h.dealt])})
}

// anyOpponent reports whether some live opponent of p passes the test.
func (h *Hand) anyOpponent(p *player, test func(*player) bool) bool {
	for i := range h.size {
		q := &h.players[i]
		if q != p && !q.folded && test(q) {
			return true
		}
	}
	return false
}

func (h *Hand) count(test func(*player) bool) (n int) {
	for i := range h.size {
		if test(&h.players[i]) {
			n++
		}
	}
	return n
}

func (h *Hand) emit(e Event) { h.events = append(h.events, e) }

func (h *Hand) takeEvents() []Event {
	events := h.events
	h.events = nil
	return events
}
