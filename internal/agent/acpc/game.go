// Package acpc owns the dealer's side of the Annual Computer Poker Competition's
// protocol, version 2.0.0, so that a bot written for it can take a seat in a Room,
// or enter a match, unchanged. It sees only its own seat's Observations.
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

// gameFor returns the game that has these rules, and every reason why ACPC cannot describe it.
func gameFor(r room.Rules) (g game, reasons []string) {
	refuseIf := func(unfit bool, format string, args ...any) {
		if unfit {
			reasons = append(reasons, fmt.Sprintf(format, args...))
		}
	}
	refuseIf(r.Stacks != room.Reset, "its stacks carry over, and ACPC resets them every hand (use --stacks reset)")
	refuseIf(r.Ante > 0, "it has an ante, and ACPC has none (use --ante 0)")
	refuseIf(r.Stack > maxStack, "its stack of %d is too much for ACPC's 32-bit sums (use --stack %d or less)", r.Stack, maxStack)
	refuseIf(r.Stack <= r.BigBlind, "its stack is no more than the big blind, which leaves no betting (use a larger --stack)")
	return game{players: r.Seats, smallBlind: r.SmallBlind, bigBlind: r.BigBlind, stack: r.Stack}, reasons
}

// gameOf returns the game that the Agent would play in a Room, or every reason
// why there is none.
func gameOf(r observation.Room, agent string) (game, error) {
	c := r.Config
	g, reasons := gameFor(c.Rules)
	players := 1
	for _, s := range r.Seats {
		if !strings.EqualFold(s.Agent, agent) {
			players++
		}
	}
	if players < c.Seats && (c.MinPlayers < c.Seats || r.Hand > 0) {
		reasons = append(reasons, fmt.Sprintf(
			"it would deal to %d of its %d seats, and ACPC needs a full table (use --min-players %d, or fill the other seats first)",
			max(players, 2), c.Seats, c.Seats))
	}
	if len(reasons) > 0 {
		return game{}, refusal("Room "+r.Code, reasons)
	}
	return g, nil
}

func refusal(where string, reasons []string) error {
	return errors.New("an ACPC bot cannot play in " + where + ": " + strings.Join(reasons, "; "))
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
