package phh

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cardroom/room/holdem"
)

// settle gives the verdict the engine's stacks, and checks the recorded ones against them.
func (r *replay) settle(d *deal, recorded []float64) error {
	stack := r.hand.Stack
	source := "the rules give"
	if r.hand.ToAct() != holdem.Nobody || r.dealt < r.due && len(r.contenders()) > 1 {
		r.note("the actions stop before the hand is over, so no pot is paid")
		stack = r.behind
		source = "the actions stop before the hand is over, at"
	} else if err := r.checkShowdown(d); err != nil {
		return err
	}
	stacks := make([]float64, len(r.players))
	for i := range stacks {
		r.verdict.FinishingStacks = append(r.verdict.FinishingStacks, stack(i))
		stacks[i] = float64(stack(i))
	}
	if recorded == nil || slices.Equal(recorded, stacks) {
		return nil
	}
	cause := ""
	if slices.ContainsFunc(recorded, func(n float64) bool { return n != math.Trunc(n) }) {
		// Thirds of a chip are written to two places or more.
		if slices.EqualFunc(recorded, r.splitEvenly(), func(a, b float64) bool { return math.Abs(a-b) < 0.01 }) {
			r.note("the record splits a pot into half chips or other fractions; here odd chips go whole, from the button's left")
			return nil
		}
		cause = "; the record has fractions of a chip that no split pot explains"
	} else if missing := sum(stacks) - sum(recorded); missing > 0 {
		cause = fmt.Sprintf("; the record is short by %.0f in all, and no rake is taken here", missing)
	}
	return violated("finishing_stacks is %s, but %s %s%s", spellStacks(recorded), source, spellStacks(stacks), cause)
}

// checkShowdown makes sure that the history has the cards that decide it.
func (r *replay) checkShowdown(d *deal) error {
	contenders := r.contenders()
	if len(contenders) < 2 {
		return nil
	}
	hidden := slices.DeleteFunc(slices.Clone(contenders), func(i int) bool { return known(d.holes[i], 2) })
	if len(hidden) == len(contenders) || !known(d.board, 5) {
		return errors.New("the showdown cannot be judged: the board, or every hand in it, has unknown cards")
	}
	for _, i := range hidden {
		r.note(fmt.Sprintf("p%d reaches the showdown with unknown cards, which count as mucked", i+1))
	}
	return nil
}

// splitEvenly returns the finishing stacks as they would be if chips could be cut.
func (r *replay) splitEvenly() []float64 {
	var chips, winners [holdem.MaxPlayers]float64
	for _, e := range r.awards {
		chips[e.Pot] += float64(e.Amount)
		winners[e.Pot]++
	}
	stacks := make([]float64, len(r.players))
	for i := range stacks {
		stacks[i] = float64(r.behind(i))
	}
	for _, e := range r.awards {
		stacks[e.Seat] += chips[e.Pot] / winners[e.Pot]
	}
	return stacks
}

func (r *replay) note(text string) { r.verdict.Notes = append(r.verdict.Notes, text) }

func sum(stacks []float64) (total float64) {
	for _, s := range stacks {
		total += s
	}
	return total
}

func spellStacks(stacks []float64) string {
	words := make([]string, len(stacks))
	for i, s := range stacks {
		words[i] = strconv.FormatFloat(s, 'f', -1, 64)
	}
	return "[" + strings.Join(words, ", ") + "]"
}
