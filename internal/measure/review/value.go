package review

import (
	"math/rand/v2"
	"slices"

	"cardroom/internal/poker/house"
	"cardroom/internal/poker/playout"
	"cardroom/internal/poker/ranges"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

const (
	// rangeLimit is the most holdings that an opponent's range keeps once there is a board.
	rangeLimit = 120
	// allInBoards is how many boards share out a pot in which the betting ended before the river.
	allInBoards = 12
	// A huge raise is played out this many times more often, since its worth hangs on a call that seldom comes.
	hugePlayOuts = 5
)

// valuer finds what actions are worth to the Agent, by playing the rest of the hand many times. It must be shown a hand's
// decisions in order.
//
// Heads-up, a house player's cards are drawn from its exact range. Other opponents keep their real cards, which
// are a fair draw from their ranges too. That leaves more luck in one decision's value, but no bias in the sum of many.
type valuer struct {
	reviewer *Reviewer
	hand     *hand
	rng      *ranges.RNG

	ranged    bool       // whether the opponent's cards are drawn from its range
	begun     bool       // whether the range is of this hand
	unweighed []decision // the opponent's, since the range was last needed
	opponent  ranges.Range
	choices   ranges.Choices
}

// follow takes in the next decision, and reports whether it is the Agent's.
func (v *valuer) follow(d *decision) (own bool) {
	plan := &v.reviewer.plan
	if d.hand != v.hand {
		v.hand = d.hand
		v.rng = ranges.NewRNG(d.hand.deal*room.MaxSeats+int64(d.hand.seat), ranges.ReviewStream)
		v.ranged = plan.Rules.Seats == 2 && plan.Entrants[d.hand.entrants[1-d.hand.seat]].House != ""
		v.begun = false
		v.unweighed = v.unweighed[:0]
	}
	own = d.seen.Seat == d.hand.seat
	if !own && v.ranged {
		v.unweighed = append(v.unweighed, *d)
	}
	return own
}

// updateRange allows for all that the opponent has done, and for the board.
func (v *valuer) updateRange(board []cards.Card) {
	seat := 1 - v.hand.seat
	actual := v.hand.hole(seat)
	if !v.begun {
		v.begun = true
		v.opponent.Reset(v.hand.hole(v.hand.seat))
	}
	for _, d := range v.unweighed {
		preflop := len(d.seen.Board) == 0
		if !preflop {
			v.opponent.Drop(cards.SetOf(d.seen.Board...))
			v.opponent.Thin(rangeLimit, actual)
		}
		v.choices.Clear()
		v.choices.Ask(house.NewDecision(v.style(seat), d.seen), preflop, v.opponent.Holdings)
		// The scorer has counted this hand, so it has checked that the house player could act so with its real cards.
		v.opponent.Narrow(&v.choices, slices.Index(v.choices.Actions, d.action))
	}
	v.unweighed = v.unweighed[:0]
	v.opponent.Drop(cards.SetOf(board...))
}

func (v *valuer) style(seat int) string { return v.reviewer.styles[v.hand.entrants[seat]] }

// gains returns what each of some actions is worth beyond the Agent's own, in big blinds. All are played
// out with the same cards and the same draws, so that only the action differs.
func (v *valuer) gains(d *decision, actions []holdem.Action, playOuts int) ([]float64, error) {
	if v.ranged {
		v.updateRange(d.seen.Board)
	}
	if d.isHugeRaise() {
		playOuts *= hugePlayOuts
	}
	gains := make([]float64, len(actions))
	unit := 1 / float64(int64(playOuts)*d.seen.BigBlind)
	offset := v.rng.Fraction()
	for i := range playOuts {
		w := v.imagine(d.seen.Board, (float64(i)+offset)/float64(playOuts))
		own, err := v.playOut(d.table, d.action, &w)
		if err != nil {
			return nil, err
		}
		for j, action := range actions {
			if playout.Alike(action, d.action) || slices.Index(actions, action) < j {
				continue
			}
			other, err := v.playOut(d.table, action, &w)
			if err != nil {
				return nil, err
			}
			gains[j] += (other - own) * unit
		}
	}
	for j, action := range actions { // One that is listed twice was played out once.
		gains[j] = gains[slices.Index(actions, action)]
	}
	return gains, nil
}

// world is one way that the unseen cards and the players' draws could fall.
type world struct {
	holes [room.MaxSeats][2]cards.Card
	held  cards.Set
	board [5]cards.Card
	seed  int64
}

// imagine takes the opponent's cards from the given fraction of its range, if it has one.
func (v *valuer) imagine(board []cards.Card, fraction float64) world {
	w := world{seed: int64(v.rng.Uint64())}
	for seat := range v.reviewer.plan.Rules.Seats {
		w.holes[seat] = v.hand.cards.Hole(seat)
		if v.ranged && seat != v.hand.seat {
			w.holes[seat] = v.opponent.At(fraction).Cards
		}
		w.held |= cards.SetOf(w.holes[seat][:]...)
	}
	out := w.held | cards.SetOf(board...)
	random := rand.New(v.rng)
	for dealt := copy(w.board[:], board); dealt < len(w.board); {
		c := cards.Card(random.IntN(52))
		if out&cards.SetOf(c) == 0 {
			out |= cards.SetOf(c)
			w.board[dealt] = c
			dealt++
		}
	}
	return w
}

// playOut returns the chips that the Agent wins in the whole hand. The table only keeps the betting, and the cards are the world's.
func (v *valuer) playOut(from *playout.Hand, action holdem.Action, w *world) (float64, error) {
	table := from.Clone()
	var draws *ranges.RNG
	shown := -1
	for {
		actor := table.ToAct()
		if _, err := table.Act(action); err != nil {
			return 0, err
		}
		if table.Over() || actor == v.hand.seat && action.Type == holdem.Fold {
			return v.winnings(new(table.Observe(v.hand.seat)), w), nil
		}
		o := table.Observe(table.ToAct())
		if len(o.Board) != shown { // Each street has draws of its own, so that lines which parted can still play it alike.
			shown = len(o.Board)
			draws = ranges.NewRNG(w.seed+int64(shown), ranges.ReviewStream)
		}
		o.Board = w.board[:shown]
		action = house.Pick(house.NewDecision(v.style(o.Seat), &o).Policy(w.holes[o.Seat]), draws.Fraction())
	}
}

var boardSizes = map[string]int{"preflop": 0, "flop": 3, "turn": 4, "river": 5}

// winnings needs no side pots, since every hand of a match starts from equal stacks.
func (v *valuer) winnings(end *observation.Observation, w *world) float64 {
	stack := v.reviewer.plan.Rules.Stack
	var live []int
	contested := end.Pot // less what the folded seats put in
	for _, s := range end.Seats {
		switch {
		case s.Status != observation.Folded:
			live = append(live, s.Seat)
		case s.Seat == end.Seat:
			return float64(s.Stack - stack)
		default:
			contested -= stack - s.Stack
		}
	}
	if len(live) == 1 {
		return float64(end.Seats[end.Seat].Stack - stack)
	}
	shown := boardSizes[end.History[len(end.History)-1].Street]
	board := cards.SetOf(w.board[:shown]...)
	boards := allInBoards
	if shown == len(w.board) {
		boards = 1
	}
	var share float64
	for range boards {
		share += w.shareOfPot(end.Seat, live, board|v.rng.Cards(len(w.board)-shown, w.held|board)) / float64(boards)
	}
	return share*float64(end.Pot) - float64(contested)/float64(len(live))
}

func (w *world) shareOfPot(seat int, live []int, board cards.Set) float64 {
	own := (cards.SetOf(w.holes[seat][:]...) | board).Strength()
	winners := 0
	for _, other := range live {
		strength := (cards.SetOf(w.holes[other][:]...) | board).Strength()
		if strength > own {
			return 0
		}
		if strength == own {
			winners++
		}
	}
	return 1 / float64(winners)
}
