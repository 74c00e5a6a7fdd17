// Package acpc owns the dealer's side of the Annual Computer Poker Competition's
// protocol, version 2.0.0, so that a bot written for it can take a seat in a Room
// unchanged. It sees only that seat's Observations.
package acpc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cardroom/observation"
	"cardroom/room"
)

// maxStack keeps twice a stack, which ACPC's code computes, within 32 bits.
const maxStack = 1_000_000_000

// game is a Room's rules as ACPC can state them. Players are numbered by their
// position in the hand, from 0 on the button's left.
type game struct {
	players                     int
	smallBlind, bigBlind, stack int64
}

// gameOf returns the game that the Agent would play in a Room, or every reason
// why there is none.
func gameOf(r observation.Room, agent string) (game, error) {
	c := r.Config
	others := 0
	for _, s := range r.Seats {
		if !strings.EqualFold(s.Agent, agent) {
			others++
		}
	}
	var reasons []string
	refuseIf := func(unfit bool, format string, args ...any) {
		if unfit {
			reasons = append(reasons, fmt.Sprintf(format, args...))
		}
	}
	refuseIf(c.Stacks != room.Reset, "its stacks carry over, and ACPC resets them every hand (use --stacks reset)")
	refuseIf(c.Ante > 0, "it has an ante, and ACPC has none (use --ante 0)")
	refuseIf(c.Stack > maxStack, "its stack of %d is too much for ACPC's 32-bit sums (use --stack %d or less)", c.Stack, maxStack)
	refuseIf(c.Stack <= c.BigBlind, "its stack is no more than the big blind, which leaves no betting (use a larger --stack)")
	refuseIf(others+1 < c.Seats && (c.MinPlayers < c.Seats || r.Hand > 0),
		"it would deal to %d of its %d seats, and ACPC needs a full table (use --min-players %d, or fill the other seats first)",
		max(others+1, 2), c.Seats, c.Seats)
	if reasons != nil {
		return game{}, errors.New("an ACPC bot cannot play in Room " + r.Code + ": " + strings.Join(reasons, "; "))
	}
	return game{players: c.Seats, smallBlind: c.SmallBlind, bigBlind: c.BigBlind, stack: c.Stack}, nil
}

// blinds lists each position's. Heads-up the button, which comes last, posts the small one.
func (g game) blinds() []int64 {
	if g.players == 2 {
		return []int64{g.bigBlind, g.smallBlind}
	}
	return append([]int64{g.smallBlind, g.bigBlind}, make([]int64, g.players-2)...)
}

// firstToAct is the position that acts first before the flop.
func (g game) firstToAct() int { return min(2, g.players-1) }

// file is the game definition that an ACPC bot reads. It counts players from 1.
func (g game) file() string {
	list := func(chips []int64) string { return strings.Trim(fmt.Sprint(chips), "[]") }
	return fmt.Sprintf(`GAMEDEF
nolimit
numPlayers = %d
numRounds = 4
stack = %s
blind = %s
firstPlayer = %d 1 1 1
numSuits = 4
numRanks = 13
numHoleCards = 2
numBoardCards = 0 3 1 1
END GAMEDEF
`, g.players, list(slices.Repeat([]int64{g.stack}, g.players)), list(g.blinds()), g.firstToAct()+1)
}
