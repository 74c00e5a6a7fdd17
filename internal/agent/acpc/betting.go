package acpc

import (
	"slices"
	"strconv"
)

const (
	lastRound = 3
	// maxActions is the most actions in one round that ACPC's code has room for.
	maxActions = 64
)

// betting follows a hand as a bot does, from the betting string alone.
type betting struct {
	game   game
	text   string
	spent  []int64 // by position, over the whole hand
	folded []bool
	acted  []bool // in this round, since the last raise

	round    int
	actions  int   // in this round
	floor    int64 // what each live player had spent when this round began
	toAct    int
	finished bool
}

func newBetting(g game) *betting {
	return &betting{game: g, spent: g.blinds(), folded: make([]bool, g.players), acted: make([]bool, g.players), toAct: g.firstToAct()}
}

func (b *betting) facesBet() bool { return b.spent[b.toAct] < slices.Max(b.spent) }

func (b *betting) canRaise() bool { return b.actions+b.game.players <= maxActions }

func (b *betting) fold() {
	b.folded[b.toAct] = true
	b.advance("f")
}

func (b *betting) call() {
	b.spent[b.toAct] = slices.Max(b.spent)
	b.advance("c")
}

// raise takes a total for the street, and writes ACPC's total for the hand.
func (b *betting) raise(to int64) {
	b.spent[b.toAct] = b.floor + to
	clear(b.acted)
	b.advance("r" + strconv.FormatInt(b.floor+to, 10))
}

func (b *betting) advance(action string) {
	b.text += action
	b.acted[b.toAct] = true
	b.actions++

	var live, withChips, waiting int
	for p := range b.game.players {
		if !b.folded[p] {
			live++
		}
		if b.canAct(p) {
			withChips++
		}
		if b.canAct(p) && !b.acted[p] {
			waiting++
		}
	}
	switch {
	case live == 1:
		b.finished = true
	case waiting > 0:
		b.passTurn(b.toAct)
	case withChips > 1 && b.round < lastRound:
		b.nextRound()
		b.passTurn(b.game.players - 1)
	default:
		b.finished = true
		for b.round < lastRound {
			b.nextRound()
		}
	}
}

func (b *betting) nextRound() {
	b.text += "/"
	b.round++
	b.actions = 0
	b.floor = slices.Max(b.spent)
	clear(b.acted)
}

func (b *betting) canAct(p int) bool { return !b.folded[p] && b.spent[p] < b.game.stack }

func (b *betting) passTurn(after int) {
	b.toAct = (after + 1) % b.game.players
	for !b.canAct(b.toAct) {
		b.toAct = (b.toAct + 1) % b.game.players
	}
}
